"""The tagged formats besides RIS: MEDLINE, EndNote's .enw and Web of Science's text."""

import re
from collections.abc import Iterator

from papershelf.sources.entry import Entry, Items
from papershelf.sources.formats.layouts import exported_entry, gather
from papershelf.sources.formats.tagged import Tags, TagSyntax, read_records, tagged_records, tags_of
from papershelf.sources.kinds import kind_named
from papershelf.sources.values import Columns, Object
from papershelf.text import Name
from papershelf.text.names import parse_indexed_name, parse_name

_MEDLINE = {
    "title": "TI BTI TT",
    "editors": "FED ED",
    "abstract": "AB OAB",
    "types": "PT",
    "date": "DP",
    "venue": "JT TA BTI",
    "volume": "VI",
    "issue": "IP",
    "pages": "PG",
    "publisher": "PB",
    "pmid": "PMID",
    "keywords": "OT",
}
_ENDNOTE = {
    "title": "%T",
    "authors": "%A",
    "editors": "%E",
    "abstract": "%X",
    "kind": "%0",
    "genre": "%9",
    "date": "%8",
    "year": "%D",
    "venue": "%J %B",
    "volume": "%V",
    "issue": "%N",
    "pages": "%P",
    "publisher": "%I",
    "doi": "%R",
    "url": "%U",
    "keywords": "%K",
}
_WEB_OF_SCIENCE = {
    "title": "TI",
    "authors": "AF AU",
    "editors": "BE",
    "abstract": "AB",
    "types": "DT",
    "date": "PD EA",
    "year": "PY EY",
    "venue": "SO CT",
    "volume": "VL",
    "issue": "IS",
    "pages": "AR",
    "first_page": "BP",
    "last_page": "EP",
    "publisher": "PU",
    "doi": "DI",
    "pmid": "PM",
    "keywords": "DE ID",
}


_MEDLINE_SYNTAX = TagSyntax(
    re.compile(r"(?=.{2,4}[-–])([A-Z][A-Z0-9]{1,3})\s*[-–](?:\s+(.*)|$)"),
    "PMID",
    titles=("TI",),
    openers=("PMID", "TI", "OWN"),
    lists=(),
)
_ENDNOTE_SYNTAX = TagSyntax(
    re.compile(r" {0,4}(%\S)(?:\s+(.*)|$)"),
    "%0",
    titles=(),  # Some libraries put it before the kind.
    openers=("%0", "%T", "%A"),
    lists=("%K", "%U", "%A", "%E"),
)
_WEB_OF_SCIENCE_SYNTAX = TagSyntax(
    re.compile(r"(?!FN\s|VR\s)([A-Z][A-Z0-9])(?:\s(.*)|$)"),
    "PT",
    titles=("TI",),
    openers=(),
    lists=("AU", "AF", "BE", "CA"),
)


def is_medline(head: str) -> bool:
    return bool(re.search(r"^PMID- *\d", head[:2000], re.M))


def is_endnote(head: str) -> bool:
    return bool(re.match(r"\s*%[0AT]\s\S.*\n%[\w@]\s", head))


def is_web_of_science(head: str) -> bool:
    return bool(re.match(r"\s*(FN\s.*\nVR\s\d|PT\s[A-Z]\s*\n[A-Z]{2}\s|PT\tAU\t)", head))


def read_medline(text: str, _columns: Columns) -> Items:
    return read_records(list(tagged_records(text, _MEDLINE_SYNTAX)), "PMID- ", _medline_entry)


def read_endnote(text: str, _columns: Columns) -> Items:
    return read_records(list(tagged_records(text, _ENDNOTE_SYNTAX)), "%0 ", _endnote_entry)


def read_web_of_science(text: str, _columns: Columns) -> Items:
    is_table = text.lstrip().startswith("PT\t")
    records = _rows(text) if is_table else tagged_records(text, _WEB_OF_SCIENCE_SYNTAX)
    return read_records(list(records), "PT ", _web_of_science_entry)


def _rows(text: str) -> Iterator[Tags]:
    """Web of Science's other text file has the tags in a row, and no quotes."""
    header, *rows = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line)
    for number, row in rows:
        cells = zip(header[1].split(), map(str.strip, row.split("\t")), strict=False)
        lines = [
            (tag, cell.split("; ") if tag in _WEB_OF_SCIENCE_SYNTAX.lists else [cell])
            for tag, cell in cells
        ]
        yield tags_of(number, lines, _WEB_OF_SCIENCE_SYNTAX)


def _medline_entry(record: Tags) -> Entry:
    raw = record.raw()
    fields = gather(_MEDLINE, lambda tag: raw.get(tag, ()))
    headings = [heading.partition("/")[0] for heading in raw.get("MH", ()) if "*" in heading]
    ids = raw.get("LID", ()) + raw.get("AID", ())
    defaults: Object = {
        "authors": list(_medline_authors(record, "FAU" if "FAU" in raw else "AU")),
        "kind": "chapter" if "BTI" in raw else "article",
        "doi": [value for value in ids if value.endswith("[doi]")],
        "keywords": headings,
    }
    return exported_entry(defaults | fields, raw)


def _medline_authors(record: Tags, person_tag: str) -> Iterator[Name]:
    for tag, written in record.values:
        if tag == person_tag:
            yield (parse_name if tag == "FAU" else parse_indexed_name)(written)
        elif tag == "CN":
            yield Name("", written)


def _endnote_entry(record: Tags) -> Entry:
    raw = record.raw()
    return exported_entry(gather(_ENDNOTE, lambda tag: raw.get(tag, ())), raw)


def _web_of_science_entry(record: Tags) -> Entry:
    raw = record.raw()
    fields = gather(_WEB_OF_SCIENCE, lambda tag: raw.get(tag, ()))
    types = [one for written in fields.get("types", ()) for one in written.split("; ")]
    by_source = {"J": "article", "C": "conference", "B": "book"}.get(raw.get("PT", "J")[0], "")
    people = [name for name in fields.get("authors", ()) if name != "[Anonymous]"]
    fields |= {
        "kind": "chapter"
        if "Book Chapter" in types
        else next(filter(kind_named, types), by_source),
        "types": types,
        "authors": people + [Name("", group) for group in raw.get("CA", ())],
        "pages": fields.get("pages", "").removeprefix("UNSP "),
    }
    return exported_entry(fields, raw)
