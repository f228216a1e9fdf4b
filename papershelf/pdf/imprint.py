"""What a first page says of its own publication: its DOI and its year."""

import re
from collections.abc import Iterator

from papershelf.pdf.blocks import Block, blocks_of, is_prose, text_of
from papershelf.pdf.pages import MARK, Page
from papershelf.sources.recognise.dates import YEAR, parse_date, year_in
from papershelf.sources.recognise.identifiers import doi_in_link, find_doi
from papershelf.text.folding import squeezed

_REFERENCES = re.compile(
    r"\W*\d*\W*(?:references|bibliography|literature cited|works cited)\W*", re.I
)
_CITATION = re.compile(
    rf"^(?:\[\d+\]|\d+\.? ?[A-Z][a-z.]|{MARK})|\bet al\b|\b[A-Z][a-z]+, [A-Z]\.|\b[Ss]ee\b"
    r"|(?i:original (?:article|version)|erratum|correction to|comment on|reply to|related article)"
)
_NO_PAPER = re.compile(
    # Zenodo, Dryad, figshare, Dataverse, OSF, openICPSR and funders; then what templates hold.
    r"10\.(?:5281|5061|6084|7910|17605|3886|13039|48550)/|.*(?:xxx|nnn|\.v000\.|/1122445\.1122456|/123_4$)"
    r"|.*/dcsupplemental|.*[-_/]$"
)
_YEAR = rf"({YEAR})(?!\d)"
_DATED = [
    re.compile(rf"(?i:published|available)(?: online| in print)?(?: on)?:? [^;]{{0,20}}?{_YEAR}"),
    re.compile(rf"(?:©|Ó|\(c\)|(?i:copyright))[^\d]{{0,60}}{_YEAR}"),
]
_NOT_ITS_DATE = re.compile(r"download|accessed|retrieved|received|revised|accepted|\bUTC\b", re.I)
_DATE_LINE = re.compile(
    rf"(?:[\w ]{{4,20}}: )?(?:\d\d?\w* )?[A-Z]\w+\.?(?: \d\d?\w*)?,? {_YEAR}\W?"
)


def find_own_doi(page: Page, title: str, stated: str) -> str:
    """The one DOI on the page that is not in a citation of something else. `stated` is metadata."""
    found = {doi for doi in _dois(page, squeezed(title)) if not _NO_PAPER.match(doi)}
    # A figure's DOI may be the paper's with a number added.
    found = {doi for doi in found if not any(doi.startswith(f"{other}.") for other in found)}
    in_metadata = find_doi(stated)
    if in_metadata and squeezed(in_metadata) in squeezed("".join(one.text for one in page.lines)):
        return "" if _NO_PAPER.match(in_metadata) else in_metadata
    return found.pop() if len(found) == 1 else ""


def _dois(page: Page, title: str) -> Iterator[str]:
    for block in blocks_of(page.lines):
        for at, line in enumerate(block):
            if _REFERENCES.fullmatch(line.text) and line.baseline < 0.85 * page.height:
                return
            if "10." not in line.text or not line.font:  # A scan's 1 may be read as an l.
                continue
            text = line.text.replace(MARK, " ")
            if re.search(r"10\.\d{4,}(?:/\S*)?(?<=[-/._(])$", text) and block[at + 1 :]:
                following = block[at + 1].text
                text += following if re.match(r"[a-z\d]\S*(?:\s*$|\. )", following) else ""
            around = block[max(0, at - 3) : at + 1]
            is_labelled = re.match(r"(?i:doi|digital object|https?://(dx\.)?doi)", text)
            # A label may start a line by chance, in the middle of a citation.
            is_alone = is_labelled and (not at or block[at - 1].right < _right(block) - 20)
            is_cited = any(_CITATION.search(one.text) for one in around) or is_prose(text)
            is_own = (title and title in squeezed(text_of(block[max(0, at - 6) : at + 1]))) or (
                re.search(r"(?i:to (?:cite|link to) this|©|\bISBN\b)", text_of(around))
            )
            if (doi := doi_in_link(text.split()[-1]) or find_doi(text)) and (
                is_own or not is_cited or (is_alone and not _is_note(block[0].text))
            ):
                yield doi


def _right(block: Block) -> float:
    return max(line.right for line in block)


def _is_note(text: str) -> bool:
    return bool(re.match(rf"\[\d+\]|\d+\.? ?[A-Z][a-z.]|{MARK}", text))


def find_year(page: Page, title_end: float) -> int | None:
    """From the running head, the copyright or the date under the title. Never the file's date."""
    lines = [line for line in page.lines if re.search(_YEAR, line.text)]
    edges = (line for line in lines if not 0.1 < line.baseline / page.height < 0.92)
    # The last line of a column may cite something.
    in_text = [line for block in blocks_of(page.lines) if block[4:] for line in block]
    heads = [one.text for one in edges if one not in in_text and not is_prose(one.text)]
    heads = [text for text in heads if not _is_note(text)]
    found = [
        *(_only_year(text) for text in heads if not _NOT_ITS_DATE.search(text)),
        *(int(one[1]) for rule in _DATED for line in lines if (one := rule.search(line.text))),
    ]
    under = [line.text for line in lines if line.baseline > title_end]
    dates = (parse_date(text[-20:]) for text in under if _DATE_LINE.fullmatch(text))
    found.append(max((date.year for date in dates if date.year and date.month), default=None))
    return next(filter(None, found), None)


def _only_year(text: str) -> int | None:
    """Pages and an ISSN may look like years."""
    years = re.findall(rf"\({_YEAR}\)", text) or re.findall(rf"(?<![\w./–-]){_YEAR}(?![/–-])", text)
    return int(years[0]) if len(set(years)) == 1 and year_in(years[0]) else None
