"""One reader for each format, and the choice between them.

A `Format` pairs a test of a file's first lines with a reader, which turns the file's text into
entries and complaints. A file's format is told by its content first and by its name second.
"""

import importlib
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from papershelf.sources.decoding import decode
from papershelf.sources.entry import Complaint, Entry, Item, Items, UnreadableError
from papershelf.sources.formats import jsonfile
from papershelf.sources.recognise.dates import day_comes_first, year_first
from papershelf.sources.values import Columns

HEAD = 65_536
_ZIP_ARCHIVE = b"PK\x03\x04"
_FENCED = re.compile(r"```[\w-]*(\n.*\n)```\s*", re.S)
"""A whole file in a Markdown code block, as it is copied from a chat."""

Raw: TypeAlias = Item | str
"""A string is a line of JSON, left to be parsed with its batch, on any core and only once."""


class Format(NamedTuple):
    """Its two functions are given by name, so that a run imports only the formats that it tries."""

    suffixes: str
    module: str
    test: str
    reader: str

    def fits(self, head: str) -> bool:
        """Whether the start of a file's text is in this format."""
        return bool(self._function(self.test)(head))

    def read(self, text: str, columns: Columns) -> Items:
        yield from self._function(self.reader)(text, columns)

    def _function(self, name: str) -> Any:
        return getattr(importlib.import_module(f"{__name__}.{self.module}"), name)


FORMATS = (
    Format(".json .jsonl .ndjson", "jsonfile", "is_json", "read_json"),
    Format(".xml .atom .rdf", "xmlfile", "is_xml", "read_xml"),
    Format(".ris", "ris", "is_ris", "read_ris"),
    Format(".nbib .medline", "databases", "is_medline", "read_medline"),
    Format(".enw", "databases", "is_endnote", "read_endnote"),
    Format(".ciw .isi", "databases", "is_web_of_science", "read_web_of_science"),
    Format("", "frontmatter", "has_front_matter", "read_front_matter"),
    Format(".yaml .yml", "yamlfile", "is_yaml", "read_yaml"),
    Format(".bib .bibtex", "bibtex", "is_bibtex", "read_bibtex"),
    Format(".csv .tsv .tab", "delimited", "is_delimited", "read_delimited"),
    Format(". .txt .text .md .markdown", "lists", "has_markdown_table", "read_text"),
)

# Exports saved as .txt. Read as listings, they would publish their addresses and notes as papers.
_NOT_READ = {
    "RefWorks' tagged format": r"\A\s*RT \w.*\n[A-Z][A-Z\d] ",
    "PubMed's Abstract format": r"(?s)\A\s*1\. (?=.*?\nAuthor information:).*?\nPMID: \d",
}


def suffix_of(name: str) -> str:
    """The extension under any `.gz` or `.xz`; a lone dot where there is none."""
    _, dot, suffix = name.lower().removesuffix(".gz").removesuffix(".xz").rpartition(".")
    is_extension = dot and suffix.isascii() and suffix.isalnum() and suffix[0].isalpha()
    return f".{suffix}" if is_extension else "."


def read_content(content: bytes, suffix: str, columns: Columns) -> Iterator[tuple[int, Raw]]:
    """Everything in a decompressed file, with its line."""
    if content.startswith(_ZIP_ARCHIVE):
        from papershelf.sources.formats.workbook import read_workbook

        yield from _with_clear_dates(read_workbook(content, columns))
        return
    text, encoding = decode(content)
    if encoding:
        remedy = "if its accents come out wrong, save it as UTF-8"
        yield 1, Complaint(f"not UTF-8, so read as {encoding}", remedy, severity="notice")
    if fenced := _FENCED.fullmatch(text) if text.startswith("```") else None:
        text = fenced[1]
    if not text or text.isspace():
        yield 1, Complaint("the file is empty", "export it again, or remove it")
        return
    if jsonfile.is_json_lines(text[:HEAD], suffix):
        yield from ((number, line) for number, line in enumerate(text.split("\n"), 1) if line)
    else:
        yield from _with_clear_dates(_format(text[:HEAD], suffix).read(text, columns))


def utf8_json_lines(content: bytes, suffix: str) -> list[tuple[int, Raw]]:
    """The lines of such a file, else none. As one string, it could take four times its size."""
    head = content[:HEAD].decode("utf-8-sig", "replace")
    if "\0" in head or "\x1b" in head or not jsonfile.is_json_lines(head, suffix):
        return []
    try:
        lines = enumerate(content.splitlines(), 1)
        return [(number, line.decode().strip("\ufeff\x1a")) for number, line in lines if line]
    except UnicodeDecodeError:
        return []


def _with_clear_dates(found: Items) -> Items:
    """Read 01/02/2024 the way round that the file's other dates must be read."""
    items = list(found)
    day_first = day_comes_first([item.date for _, item in items if isinstance(item, Entry)])
    for line, item in items:
        if day_first is not None and isinstance(item, Entry):
            yield line, replace(item, date=year_first(item.date, day_first))
        else:
            yield line, item


def _format(head: str, suffix: str) -> Format:
    named = [format for format in FORMATS if suffix in format.suffixes.split()]
    for format in (*named, *FORMATS):
        if format.fits(head):
            return format
    for name, sign in _NOT_READ.items():
        if re.search(sign, head):
            remedy = "export the papers as RIS, BibTeX, MEDLINE or CSV"
            raise UnreadableError(f"papershelf does not read {name}", remedy)
    if named:
        return named[0]
    remedy = "move it away, export it as BibTeX, RIS or CSV, or name a listing .txt"
    raise UnreadableError("not in a format that papershelf reads", remedy)
