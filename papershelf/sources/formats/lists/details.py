"""Reads what stands around an entry's title: authors, imprint, links, keywords and remarks."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from papershelf.sources.formats.lists.blocks import ESCAPED, ShownLine
from papershelf.sources.formats.lists.bylines import (
    SAME_AUTHORS,
    byline_at,
    is_byline,
    is_organisation,
)
from papershelf.sources.formats.lists.imprints import VENUE_WORD, has_date, is_imprint, read_imprint
from papershelf.sources.formats.lists.labels import key_of, split_label
from papershelf.sources.formats.lists.links import (
    GAP,
    ListedLink,
    gapped,
    is_count,
    is_label,
    listed_link,
    masked,
    names_a_link,
    words_of,
)
from papershelf.sources.formats.lists.titles import TitleCandidate
from papershelf.sources.identifiers import arxiv_named_in, find_doi
from papershelf.sources.values import split_list
from papershelf.text import EMPTY, Text

SHORTEST_ABSTRACT = 400
LONGEST_VENUE = 25
"""In words."""

_IDENTIFIER = re.compile(
    r"(?:\bdoi:? ?)?\b10\.\d{4,9}/[^\s\x1f]+|(?:(?<=arxiv)[: ] ?|abs/)\d{4}\.\d{4,5}(?:v\d+)?", re.I
)
_COUNT = re.compile(
    r"[⭐★🌟]\ufe0f? ?[\d.,]+k?\+?|\b\d[\d.,]*k?\+? (?:stars|citations)|\(\x1f+: [\d,]+\)"
    r"|\b(?:cited by|citations?:|stars:) ?[\d,]+"
    r"|\b(?:available(?: at| from)?|retrieved from|url):?(?= \x1f)"
    r"|\(\w+ ed\.\)|\bPMC?ID: ?\w+|\[(?:[JCMD]|Online|[ x]|\d+)\]|^\d+[.)] ",
    re.I,
)
_PIECE = re.compile(rf"(?:(?! [-–—]+ )[^{GAP}|·•\[\]【】])+")
_NAMES_START = re.compile(rf"(?:^|[{GAP}|·(\[\]]|[.,;:)] | [-–—] )[^\w(\[]{{0,6}}(?:by )?(?=\w)")
_AFTER_NAMES = re.compile(r" \((?:[Ee]ds?\.?|[*†‡§¶✉#][^()]*)\)$")
"""That they are editors, or what their marks mean."""
_NOTHING = re.compile(r"[\W_]*|n/?a|none|tb[ad]|(?:coming )?soon|暂无", re.I)


@dataclass
class Description:
    """All that a list says of one paper."""

    title: Text = EMPTY
    values: dict[str, str] = field(default_factory=dict)
    """By our keys."""
    links: list[ListedLink] = field(default_factory=list)
    """The title's own has no label."""
    resources: list[ListedLink] = field(default_factory=list)
    """Links in the owner's fields, which may lead to other papers."""
    keywords: list[str] = field(default_factory=list)
    fields: dict[str, list[str]] = field(default_factory=dict)
    remarks: list[Text] = field(default_factory=list)
    byline_line: int | None = None
    """Which of the entry's lines is only its authors."""

    @property
    def is_cited(self) -> bool:
        """Whether it has two of a reference's authors, venue and date."""
        return len(self.values.keys() & {"authors", "venue", "date"}) > 1

    @property
    def is_scholarly(self) -> bool:
        has_id = "doi" in self.values or "arxiv" in self.values
        return has_id or self.is_cited or any(link.is_scholarly for link in self.links)

    @property
    def has_details(self) -> bool:
        return bool(self.links or self.values.keys() & {"authors", "date", "doi", "arxiv"})

    def put(self, key: str, value: str) -> None:
        if value:
            self.values.setdefault(key, value)


def describe(
    lines: Sequence[ShownLine], title: TitleCandidate | None, byline_line: int | None = None
) -> Description:
    """`byline_line` is where the list's other entries have their authors."""
    paper = Description()
    labels = [split_label(line, is_first=index == 0) for index, line in enumerate(lines)]
    for index, line in enumerate(lines):
        is_free = not labels[index][0] and not (title and index == title.pattern[0])
        if is_free and _is_only_names(line.text, is_expected=index == byline_line):
            names = _names(line.text, masked(line.text))
            editors, are_editors = re.subn(r" \([Ee]ds?\.?\)$", "", names)
            paper.values["editors" if are_editors else "authors"] = editors
            paper.byline_line = index
            break
    for index, (line, (label, start)) in enumerate(zip(lines, labels, strict=True)):
        text = line.text
        if title and index == title.pattern[0]:
            paper.title = text.slice(title.start, title.end)
            _read_around_title(paper, text, title, start)
        elif label:
            _read_labelled(paper, label, text.slice(start, len(text.plain)))
        elif index == paper.byline_line:
            _take_links(paper, text, masked(text), only_labels=True)
        elif is_prose(text.plain) and not _starts_with_names(masked(text)):
            paper.remarks.append(text)
            _take_links(paper, text, masked(text), only_labels=True)
        else:
            _read_unlabelled(paper, text, masked(text))
    named = [link for link in paper.links if link.label and not names_a_link(link.label)]
    if sum(link.is_scholarly and not is_imprint(link.label) for link in named) > 1:
        paper.resources += named
        paper.links = [link for link in paper.links if link not in named]
    return paper


def is_prose(text: str) -> bool:
    words = re.findall(r"(?<![\w/.-])[^\W\d_]{2,}", text)
    is_lower = len(words) >= 6 and sum(word.islower() for word in words) > 0.6 * len(words)
    is_reference = len(words) <= LONGEST_VENUE and VENUE_WORD.search(text[:60]) and has_date(text)
    return (is_lower and not is_reference) or "。" in text


def _starts_with_names(plain: str) -> bool:
    byline = byline_at(plain, 0)
    return bool(
        byline and byline.is_sure and plain[byline.end :][:2].strip() in ("", ".", ",", "(")
    )


def _is_only_names(text: Text, *, is_expected: bool) -> bool:
    plain = _AFTER_NAMES.sub("", masked(text)).strip(f" .[](){GAP}")
    byline = byline_at(plain, 0)
    if byline and not plain[byline.end :].strip(" ,"):
        return byline.is_sure or is_expected
    ends_otherwise = re.search(r"[a-z]{2}\. \w[^,]*$", plain)
    if not plain or GAP in plain or has_date(plain) or ends_otherwise:
        return False
    is_venue = (VENUE_WORD.search(plain) or is_imprint(plain)) and not is_organisation(plain)
    are_brief = all(len(piece.split()) <= 6 for piece in re.split("[,;]", plain))
    return is_byline(plain) or (is_expected and are_brief and not is_venue)


def _names(text: Text, plain: str, start: int = 0, end: int | None = None) -> str:
    """Without the raised numbers that point to affiliations."""
    for mark in text.marks:
        if mark.kind == "sup" and not re.search("[*†‡]", plain[mark.start : mark.end]):
            plain = gapped(plain, mark.start, mark.end)
    names = re.sub(rf"[\[(]?{GAP}+[\])]?|{ESCAPED}", "", plain[start:end]).strip(" ;:")
    names = re.sub(r",? (?:\.\.\.|…|\. \. \.),? (?:& )?(.*)", r", \1 et al.", names)
    return re.sub(
        r"(?<=\w\w)(?<!\bal)(?<![JS]r)\.$", "", re.sub(r"et\.? ?al\b\.?", "et al.", names)
    )


def _read_around_title(paper: Description, text: Text, title: TitleCandidate, start: int) -> None:
    for mark in text.marks:
        if mark.kind == "link" and mark.start < title.end and title.start < mark.end:
            paper.links.append(ListedLink("", mark.target))
    plain = gapped(gapped(masked(text), title.start, title.end), 0, start)
    around = [mark for mark in text.marks if mark.end <= title.start or mark.start >= title.end]
    _read_unlabelled(paper, Text(text.plain, tuple(around)), plain, title)


def _read_labelled(paper: Description, label: str, text: Text) -> None:
    key, plain = key_of(label), masked(text)
    words = text.plain.replace(ESCAPED, "").strip()
    links = [mark for mark in text.marks if mark.kind == "link"]
    if key == "" or (_NOTHING.fullmatch(words) and not links):
        return
    if key in ("venue", "date"):
        _take_links(paper, text, plain)
        _put_imprint(
            paper, read_imprint(words if key == "date" else plain.replace(GAP, "") or words)
        )
    elif key == "authors":
        paper.put("authors", _names(text, plain))
    elif key == "keywords":
        tags = [text.plain[m.start : m.end] for m in text.marks if m.kind == "code"]
        paper.keywords += tags or split_list(words.rstrip("."))
    elif (key in ("summary", "abstract") and plain.strip(f" []{GAP}")) or (
        key and key != "title" and not links
    ):
        paper.put(key, words)
    elif links and (key or not plain.strip(f" ,/|[](){GAP}") or _is_for_links(label)):
        for mark in links:
            link = listed_link(text.plain[mark.start : mark.end], mark.target)
            is_vague = re.match("links?|url|resources?|materials?", label, re.I)
            says_more = link.label and (len(links) > 1 or link.is_of_paper)
            paper.links.append(link if is_vague or says_more else listed_link(label, mark.target))
    elif links or not _is_for_links(label):
        values = [text.plain[mark.start : mark.end] for mark in links if not is_label(text, mark)]
        is_list = not is_prose(words) and all(len(one.split()) <= 4 for one in split_list(words))
        values = split_list(words) if is_list and len(values) < 2 else values or [words]
        paper.fields.setdefault(label, []).extend(value.strip() for value in values)
        paper.resources += (listed_link(text.plain[m.start : m.end], m.target) for m in links)


def _is_for_links(label: str) -> bool:
    return names_a_link(label) and not re.match("data|model|benchmark", label, re.I)


def _take_links(paper: Description, text: Text, plain: str, *, only_labels: bool = False) -> str:
    """Returns the text without the links, but for those whose words are a venue."""
    for mark in text.marks:
        shown = text.plain[mark.start : mark.end]
        if mark.kind != "link" or is_count(mark.target):
            continue
        if is_label(text, mark) or not (only_labels or GAP in plain[mark.start : mark.end]):
            is_venue = has_date(shown) and "://" not in shown and not _IDENTIFIER.search(shown)
            label = "Paper" if is_venue else _label_before(text.plain[: mark.start], shown)
            paper.links.append(listed_link(label, mark.target))
            start = mark.start - (len(label) + 2 if label != shown and not is_venue else 0)
            kept = plain[: mark.start] + shown + plain[mark.end :]
            plain = kept if is_venue else gapped(plain, max(0, start), mark.end)
    return plain


def _label_before(before: str, shown: str) -> str:
    """A bare address may have its label in front: "Code: https://...", "[pdf] (https://...)"."""
    found = re.search(r"(\w+)(?:: ?|\]+ ?\()$", before[-30:]) if "://" in shown else None
    return found[1] if found and names_a_link(found[1]) else shown


def _read_unlabelled(
    paper: Description, text: Text, plain: str, title: TitleCandidate | None = None
) -> None:
    paper.put("arxiv", arxiv_named_in(plain))
    paper.put("doi", find_doi(plain.replace(GAP, " ")))
    for pattern in (_IDENTIFIER, _COUNT):
        plain = pattern.sub(lambda found: GAP * len(found[0]), plain)
    is_reference = False
    if "authors" not in paper.values and (
        names := _find_names(text, plain, title.end if title else 0)
    ):
        paper.values["authors"] = _names(text, plain, *names)
        is_reference = title is not None and names[0] < title.start
        plain = gapped(plain, *names)
    plain = _take_links(paper, text, plain)
    for start, end, style in _pieces(text, plain):
        piece = plain[start:end].replace(ESCAPED, "")
        is_named = style == "em" or (is_reference and title is not None and start >= title.end)
        _read_piece(paper, piece, style, is_named=is_named)


def _find_names(text: Text, plain: str, title_end: int) -> tuple[int, int] | None:
    if same := SAME_AUTHORS.match(plain):
        return same.span()
    starts = {found.end() for found in _NAMES_START.finditer(plain)}
    starts |= {mark.start for mark in text.marks if mark.kind == "em"}
    for start in sorted(starts):
        if is_prose(plain[:start]):
            break
        byline = byline_at(plain, start)
        italics = [m.end for m in text.marks if m.kind == "em" and m.start == start]
        if (
            italics
            and is_byline(plain[start : italics[0]])
            and not (byline and plain[byline.end : italics[0]].startswith(". "))
        ):
            return start, italics[0]
        # One name could be a place or a publisher, once the venue has been given.
        is_first = not re.search(
            r"[^\W\d_]{3}",
            re.sub(
                r"\(.*?\)|\[.*?\]|\bby\b", "", plain[title_end if start > title_end else 0 : start]
            ),
        )
        is_editor = re.search(r"\b(?:[Ii]n:?|edited by) $", plain[max(0, start - 12) : start])
        if byline and not is_editor and (is_first or byline.is_sure):
            has_numbers = re.match(r",? \d{1,3}\b| \d{4}", plain[byline.end :])
            if byline.is_sure or not has_numbers:
                return start, byline.end
    return None


def _pieces(text: Text, plain: str) -> Iterator[tuple[int, int, str]]:
    """What is left between separators, each with the style in which it starts."""
    for mark in text.marks:
        if mark.kind == "code" and GAP not in plain[mark.start : mark.end]:
            yield mark.start, mark.end, "tag"
            plain = gapped(plain, mark.start, mark.end)
    for found in _PIECE.finditer(plain):
        if letter := re.search(r"\w", found[0]):
            at = found.start() + letter.start()
            is_italic = any(m.kind == "em" and m.start <= at < m.end for m in text.marks)
            is_tag = plain[found.start() - 1 : found.start()] in ("[", "【")
            yield *found.span(), "tag" if is_tag else "em" if is_italic else ""


def _read_piece(paper: Description, piece: str, style: str, *, is_named: bool) -> None:
    """`is_named` says that a venue is expected here, so that it needs no other sign."""
    sentences = re.split(r"(?<=[\w)]{3}[.!]) (?=[A-Z])", piece)
    cut = next((at for at, one in enumerate(sentences) if is_prose(one)), len(sentences))
    is_named = is_named and "venue" not in paper.values
    cut = max(
        cut, is_named and bool(re.search(r"\d", piece)) and len(piece.split()) <= LONGEST_VENUE
    )
    head, prose = " ".join(sentences[:cut]), " ".join(sentences[cut:])
    imprint = read_imprint(head)
    is_name = not re.match(r"[a-z]+\b", imprint["venue"]) or len(head.split()) <= 2
    is_sure = VENUE_WORD.search(head) or (is_name and imprint.keys() != {"venue"})
    if head and (is_sure or is_named):
        _put_imprint(paper, imprint)
    elif words_of(head).strip(")").lower() in ("retracted", "withdrawn"):
        paper.put("retraction", words_of(head).strip(")"))
    elif style == "tag":
        paper.keywords += split_list(head)
    elif (
        re.search(r"[^\W\d_]{2}", head)
        and not names_a_link(head)
        and words_of(head) not in ("In", "by", "from")
    ):
        prose = piece
    if prose:
        remark = prose.strip(" ,;:").lstrip('.)"” ').rstrip("(")
        paper.remarks.append(Text(remark[1:-1] if re.fullmatch(r"\([^()]*\)", remark) else remark))


def _put_imprint(paper: Description, imprint: dict[str, str]) -> None:
    # The year beside the venue is the paper's; a date elsewhere may be its preprint's.
    if imprint["venue"] and "date" in imprint and "venue" not in paper.values:
        paper.put("year", imprint["date"] if imprint["date"].isdigit() else "")
    if imprint["venue"].lower() == "book":
        imprint = imprint | {"kind": "book", "venue": ""}
    for key, value in imprint.items():
        if key in ("award", "decision"):
            paper.fields.setdefault(key, [value.capitalize()])
        elif key == "date" and len(value) > len(paper.values.get(key, "")):
            paper.values[key] = value
        else:
            paper.put(key, value)
