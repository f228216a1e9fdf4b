"""RIS and MEDLINE: one tag a line. They differ in their tags, and in how a record ends."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

from papershelf.sources.dates import parse_date
from papershelf.sources.entry import EXPORTED_ID, Entry, Items, UnreadableError
from papershelf.sources.identifiers import arxiv_named_in, find_doi
from papershelf.sources.values import Columns
from papershelf.text import Name
from papershelf.text.names import parse_indexed_name, parse_name

_RIS_LINE = re.compile(r" {0,4}([A-Z][A-Z0-9])[ \t\xa0]{1,3}[-–](?:\s+(.*)|$)")
_MEDLINE_LINE = re.compile(r"(?=.{2,4}[-–])([A-Z][A-Z0-9]{1,3})\s*[-–](?:\s+(.*)|$)")


class Tags:
    """One record's values: for each time that a tag occurs, its lines."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.values: list[tuple[str, list[str]]] = []

    def index(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = defaultdict(list)
        for tag, lines in self.values:
            # EndNote lists keywords and links on lines of their own, under one tag.
            found[tag] += filter(None, lines if tag in ("KW", "UR") else [" ".join(lines).strip()])
        return found


def is_ris(head: str) -> bool:
    return bool(re.search(r"^ {0,4}TY[ \t\xa0]{1,3}- ", head[:2000], re.M))


def is_medline(head: str) -> bool:
    return bool(re.search(r"^PMID- *\d", head[:2000], re.M))


def read_ris(text: str, _columns: Columns) -> Items:
    return _read(text, _RIS_LINE, "TY", _ris_entry)


def read_medline(text: str, _columns: Columns) -> Items:
    return _read(text, _MEDLINE_LINE, "PMID", _medline_entry)


def _read(text: str, tagged: re.Pattern[str], first: str, entry: Callable[[Tags], Entry]) -> Items:
    records = list(_records(text, tagged, first))
    if not records:
        raise UnreadableError("no tagged record in it", f"start each record with `{first:4}- `")
    return ((record.line, entry(record)) for record in records)


def _records(text: str, tagged: re.Pattern[str], first: str) -> Iterator[Tags]:
    """A record ends at ER, or where the next one plainly starts."""
    record, has_title, after_gap = None, False, False
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := tagged.match(line)):
            if record and line.strip():
                record.values[-1][1].append(line.strip())
            after_gap = not line.strip()
            continue
        tag = found[1]
        # Without its first tag, a MEDLINE record still starts after a blank line.
        restarts = has_title and after_gap and tag in ("TI", "OWN")
        if record and (tag == "ER" or restarts or (tag == first and _has(record, first))):
            yield record
            record, has_title = None, False
        if tag not in ("ER", "EF"):
            record = record or Tags(number)
            record.values.append((tag, [(found[2] or "").strip()]))
            has_title = has_title or tag in ("TI", "T1")
        after_gap = False
    if record:
        yield record


def _has(record: Tags, tag: str) -> bool:
    return any(other in (tag, "TI", "T1") for other, _ in record.values)


def _first(tags: dict[str, list[str]], names: str) -> str:
    return next((value for name in names.split() for value in tags[name]), "")


def _ris_entry(record: Tags) -> Entry:
    tags = record.index()
    date, start, end = _first(tags, "DA Y1"), _first(tags, "SP"), _first(tags, "EP")
    ours = [value.partition(": ") for value in tags["C8"]]
    urls = [url for value in tags["UR"] for url in re.split(r";\s*(?=https?:)", value)]
    return Entry(
        dialect="html",
        title=_first(tags, "TI T1 CT") or (_first(tags, "BT") if tags["TY"] == ["BOOK"] else ""),
        authors=tuple(_ris_authors(record)),
        abstract=" ".join(tags["AB"] or tags["N2"]),
        kind=_first(tags, "TY"),
        date=date if parse_date(date).year else "",  # EndNote's DA is often a month alone
        year=_first(tags, "PY Y1"),
        venue=_first(tags, "JF T2 JO BT C3 JA J2"),
        volume=_first(tags, "VL"),
        issue=_first(tags, "IS"),
        pages=start if not end or start.endswith(f"-{end}") else f"{start}-{end}",
        publisher=_first(tags, "PB"),
        doi=_first(tags, "DO DI") or find_doi(_first(tags, "M3")),
        arxiv=arxiv_named_in(" ".join(tags["AN"] + urls)),
        url=urls[0] if urls else "",
        pdf=_first(tags, "L1"),
        links=(*urls[1:], *tags["L2"], *tags["L3"]),
        keywords=tuple(tags["KW"][0].split("; ") if len(tags["KW"]) == 1 else tags["KW"]),
        collections=tuple(value for key, _, value in ours if key == "collection"),
        id=next((value for key, _, value in ours if key == EXPORTED_ID), ""),
    )


def _ris_authors(record: Tags) -> Iterator[str]:
    for tag, lines in record.values:
        if tag in ("AU", "A1"):
            written = " ".join(lines)
            # Some catalogues put every "Family, Given" on one line.
            is_list = all(name.strip(" ,").count(",") == 1 for name in written.split("; "))
            yield from written.split("; ") if is_list else [written]


def _medline_entry(record: Tags) -> Entry:
    tags = record.index()
    dois = (value for value in tags["LID"] + tags["AID"] if value.endswith("[doi]"))
    pmid = _first(tags, "PMID")
    headings = (heading.partition("/")[0] for heading in tags["MH"] if "*" in heading)
    return Entry(
        dialect="html",
        title=_first(tags, "TI BTI TT"),
        authors=tuple(_medline_authors(record, "FAU" if tags["FAU"] else "AU")),
        abstract=_first(tags, "AB OAB"),
        kind="preprint" if "Preprint" in tags["PT"] else "chapter" if tags["BTI"] else "article",
        date=_first(tags, "DP"),
        venue=_first(tags, "JT TA BTI"),
        volume=_first(tags, "VI"),
        issue=_first(tags, "IP"),
        pages=_first(tags, "PG"),
        publisher=_first(tags, "PB"),
        doi=next(dois, ""),
        url=f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/" if pmid.isdecimal() else "",
        keywords=tuple(keyword.lstrip("*") for keyword in tags["OT"] or headings),
    )


def _medline_authors(record: Tags, person_tag: str) -> Iterator[Name]:
    for tag, lines in record.values:
        if tag == person_tag:
            yield (parse_name if tag == "FAU" else parse_indexed_name)(" ".join(lines))
        elif tag == "CN":
            yield Name("", " ".join(lines))
