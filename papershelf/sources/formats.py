"""Which syntax a file is in, told by its content first and by its name second.

A `Format` pairs a test of a file's first lines with a reader. Each reader imports what it needs
when it runs, so that a catalog of JSON lines never waits for the Markdown parser.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeAlias

from papershelf.sources import prose
from papershelf.sources.decoding import decode
from papershelf.sources.dialects import Dialect
from papershelf.sources.dialects.usual import by_keys
from papershelf.sources.entry import Complaint, Entry, Item, Items, Object, UnreadableError, broken
from papershelf.sources.inference import settled, with_likely_keys
from papershelf.sources.mapping import entries, plain_entry, read_object
from papershelf.sources.nesting import records_in
from papershelf.sources.syntax import frontmatter, json, yaml
from papershelf.sources.syntax.tagged import Tagging, read_tag_table, read_tagged
from papershelf.sources.values import Columns, string

HEAD = 65_536
_ZIP_ARCHIVE = b"PK\x03\x04"
_FENCED = re.compile(r"```[\w-]*(\n.*\n)```\s*", re.S)
"""A whole file in a Markdown code block, as it is copied from a chat."""
_EXPORT_IT = "export the papers as BibTeX, RIS or CSV"

Raw: TypeAlias = Item | str
"""A string is a line of JSON, left to be parsed with its batch, on any core and only once."""
Reader: TypeAlias = Callable[[str, Columns], Items]


class Format(NamedTuple):
    suffixes: str
    fits: str | Callable[[str], Any]
    """A pattern for the start of a file's text, or a test of it."""
    read: Reader


def of_object(found: Object) -> Dialect:
    """The dialect of an object of JSON or YAML, or of a page's front matter."""
    dialect, is_sure = by_keys(tuple(found))
    if is_sure and not (
        "id" in found and ":" in string(found["id"])
    ):  # Manubot's ids have a colon.
        return dialect
    from papershelf.sources.dialects.known import producer_of

    return producer_of(found) or dialect


def _json(text: str, columns: Columns) -> Items:
    records = (record for value in json.read_json(text) for record in records_in(value))
    return entries(enumerate(records, 1), of_object, columns)


def read_json_line(line: str, columns: Columns, *, explains: bool = False) -> list[Item]:
    flat = None if explains else json.flat_object(line)
    if flat and not columns and (plain := plain_entry(flat)):
        return [plain]
    if flat and ("title" in flat or "abstract" in flat) and (dialect := of_object(flat)).own:
        items = read_object(flat, dialect, columns)
    else:
        try:
            records = [record for value in json.read_json(line) for record in records_in(value)]
        except UnreadableError as failure:
            return [broken(failure.cause, failure.remedy)]
        found = enumerate(records or ([{}] if line.strip() == "{}" else []))
        items = [item for _, item in entries(found, of_object, columns, explains=explains)]
    return [with_likely_keys([one])[0] if isinstance(one, Entry) else one for one in items]


def _yaml(text: str, columns: Columns) -> Items:
    documents = yaml.load_yaml(text)
    if documents.values and not any(isinstance(v, dict | list | None) for v in documents.values):
        raise UnreadableError("no records in this YAML", "start each with `- title:`")
    line, found = 1, []
    for record in (record for value in documents.values for record in records_in(value)):
        found.append((line := documents.lines.get(id(record), line), record))
    return entries(found, of_object, columns)


def _page(text: str, columns: Columns) -> Items:
    from papershelf.sources.pages import with_body

    page, body = frontmatter.split_front_matter(text)
    if not isinstance(page, dict):
        return entries(enumerate(records_in([page]), 1), of_object, columns)
    dialect = of_object(page)
    page = with_body(page, body, is_ours=dialect.own) if body else page
    return entries([(1, page)], lambda _: dialect, columns)


def _bibtex(text: str, columns: Columns) -> Items:
    from papershelf.sources.dialects.bibtex import BIBTEX
    from papershelf.sources.syntax.bibtex import read_bibtex

    return entries(read_bibtex(text), lambda _: BIBTEX, columns)


def _is_bibtex(head: str) -> bool:
    first = re.search(r"^[ \t]*@[A-Za-z_]+\s*[{(]", head, re.M)
    # Scopus and al-folio put a few lines first; a page of prose that quotes an entry is no .bib.
    return bool(first and len(re.sub(r"%.*|\s", "", head[: first.start()])) < 200)


def _xml(text: str, columns: Columns) -> Items:
    from papershelf.sources.dialects.xml import BY_ROOT
    from papershelf.sources.syntax.xml import read_xml

    if re.match(r"\s*<(!doctype )?html", text, re.I):
        raise UnreadableError("a web page, not a list of papers", _EXPORT_IT)
    (root,) = tree = read_xml(text)
    found = list(entries([(1, tree)], lambda _: BY_ROOT[root], columns)) if root in BY_ROOT else []
    if not found and root != "feed":
        known = "an Atom feed, nor papers from the ACL Anthology, PubMed, EndNote, DBLP or Zotero"
        raise UnreadableError(f"this XML is not {known}", _EXPORT_IT)
    return iter(found)


def _tagged(name: str) -> Reader:
    def read(text: str, columns: Columns) -> Items:
        from papershelf.sources.dialects import tagged

        tagging: Tagging = getattr(tagged, f"{name}_TAGS")
        cut = read_tag_table if text.lstrip().startswith("PT\t") else read_tagged
        return entries(cut(text, tagging), lambda _: getattr(tagged, name), columns)

    return read


def _table(content: str | bytes, columns: Columns) -> Items:
    from papershelf.sources.table import read_table

    return read_table(content, columns)


def _is_table(head: str) -> bool:
    from papershelf.sources.table import is_delimited

    return is_delimited(head)


def _unread(name: str) -> Reader:
    """An export saved as .txt. As a listing, its addresses and notes would become papers."""

    def refuse(_text: str, _columns: Columns) -> Items:
        remedy = "export the papers as RIS, BibTeX, MEDLINE or CSV"
        raise UnreadableError(f"papershelf does not read {name}", remedy)

    return refuse


_XML_ROOTS = "feed|collection|PubmedArticleSet|xml|records|result|dblp|dblpperson|RDF"
FORMATS = (
    Format(".json .jsonl .ndjson", r'\s*(\[\s*(\{\s*["}]|\]|null)|\{\s*["}])', _json),
    Format(".xml .atom .rdf", rf"(?i)\s*<(\?xml|!doctype|(html|(\w+:)?({_XML_ROOTS}))[\s>])", _xml),
    Format(".ris", r"(?sm).{0,2000}?^ {0,4}TY[ \t\xa0]{1,3}- ", _tagged("RIS")),
    Format(".nbib .medline", r"(?sm).{0,2000}?^PMID- *\d", _tagged("MEDLINE")),
    Format(".enw", r"\s*%[0AT]\s\S.*\n%[\w@]\s", _tagged("ENDNOTE")),
    Format(
        ".ciw .isi",
        r"\s*(FN\s.*\nVR\s\d|PT\s[A-Z]\s*\n[A-Z]{2}\s|PT\tAU\t)",
        _tagged("WEB_OF_SCIENCE"),
    ),
    Format("", r"\s*(.*\n\s*){0,3}?RT\s\w.*\n\s*[A-Z][A-Z\d]\s", _tagged("REFWORKS")),
    Format("", frontmatter.has_front_matter, _page),
    Format(".yaml .yml", yaml.is_yaml, _yaml),
    Format(".bib .bibtex", _is_bibtex, _bibtex),
    Format(".csv .tsv .tab", _is_table, _table),
    Format(". .txt .text .md .markdown", prose.has_markdown_table, prose.read_text),
    Format(
        "",
        r"(?s)\s*1\. (?=.*?\nAuthor information:).*?\nPMID: \d",
        _unread("PubMed's Abstract format"),
    ),
)


def suffix_of(name: str) -> str:
    """The extension under any `.gz` or `.xz`; a lone dot where there is none."""
    _, dot, suffix = name.lower().removesuffix(".gz").removesuffix(".xz").rpartition(".")
    is_extension = dot and suffix.isascii() and suffix.isalnum() and suffix[0].isalpha()
    return f".{suffix}" if is_extension else "."


def read_content(content: bytes, suffix: str, columns: Columns) -> Iterator[tuple[int, Raw]]:
    """Everything in a decompressed file, with its line."""
    if content.startswith(_ZIP_ARCHIVE):
        yield from settled(_table(content, columns))
        return
    text, encoding = decode(content)
    if encoding:
        word = re.search(r"\w{0,20}[^\0-\x7f]\w{0,20}", text)
        cause = f"not UTF-8, so read as {encoding}" + (f", as in `{word[0]}`" if word else "")
        yield 1, Complaint(cause, "if that is wrong, save it as UTF-8", severity="notice")
    if fenced := _FENCED.fullmatch(text) if text.startswith("```") else None:
        text = fenced[1]
    if not text or text.isspace():
        yield 1, Complaint("the file is empty", "export it again, or remove it")
    elif json.is_json_lines(text[:HEAD], suffix):
        yield from ((number, line) for number, line in enumerate(text.split("\n"), 1) if line)
    else:
        yield from settled(_format(text[:HEAD], suffix).read(text, columns))


def utf8_json_lines(content: bytes, suffix: str) -> list[tuple[int, Raw]]:
    """The lines of such a file, else none. As one string, it could take four times its size."""
    head = content[:HEAD].decode("utf-8-sig", "replace")
    if "\0" in head or "\x1b" in head or not json.is_json_lines(head, suffix):
        return []
    try:
        lines = enumerate(content.splitlines(), 1)
        return [(number, line.decode().strip("\ufeff\x1a")) for number, line in lines if line]
    except UnicodeDecodeError:
        return []


def _format(head: str, suffix: str) -> Format:
    named = [format for format in FORMATS if suffix in format.suffixes.split()]
    for format in (*named, *FORMATS):
        if re.match(format.fits, head) if isinstance(format.fits, str) else format.fits(head):
            return format
    if named:
        return named[0]
    remedy = "move it away, export it as BibTeX, RIS or CSV, or name a listing .txt"
    raise UnreadableError("not in a format that papershelf reads", remedy)
