"""Rows under a header, from a CSV file or a workbook."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from papershelf.sources.entry import Complaint, Items, UnreadableError, quoted
from papershelf.sources.formats.columns import bare, is_database_export, match_columns
from papershelf.sources.values import Columns, entry_of, split_list
from papershelf.text import Dialect
from papershelf.text.names import SUFFIX

ROWS_ABOVE_HEADER = 50
Row: TypeAlias = tuple[int, list[str]]
"""A line or a row number, and the cells."""

_FORMULA_GUARD = re.compile(r"'+[=+@-]")
# MiniConf's sheets often spell a line break as \n, which also starts some TeX commands.
_SPELLED_LINE_BREAK = re.compile(
    r"\\n(?!(?:u|e|i|eq|eg|ot|otin|abla|orm|mid|leq|geq|atural|icefrac|ew[a-z]+|o[a-z]{5,})"
    r"(?![a-z]))"
)
_RULE = re.compile(r":?-{2,}:?|:-:?|-:")
_PUBMED_INITIALS = re.compile(r" ([A-Z]{1,4})(?=(?: [JS]r| \d\w\w)?(?:;|$))")
_FOOTER = re.compile(r"(grand )?total:?( \(?\d.{0,20})?", re.I)


def header_score(cells: Sequence[str], columns: Columns) -> int:
    """How many of our keys a row names, provided that the title or the abstract is one."""
    found = match_columns([cell[:100] for cell in cells], columns)
    return len(found) if "title" in found or "abstract" in found else 0


def no_header(first_row: Sequence[str], line: int) -> UnreadableError:
    cause = f"no title or abstract column among {quoted(', '.join(first_row))}"
    remedy = (
        'add a header row, or name the column under [columns] in papershelf.toml: title = "..."'
    )
    return UnreadableError(cause, remedy, line)


def read_rows(header: list[str], rows: Iterable[Row], columns: Columns) -> Items:
    found = match_columns(header, columns)
    names = [bare(name) for name in header]
    records: list[tuple[int, dict[str, str]]] = []
    for line, raw in rows:
        cells = _realigned([cell.strip() for cell in raw], names)
        if _is_blank(cells) or _is_header_again(cells, names):
            continue
        if any(cells[len(names) :]):
            cause = f"{len(cells)} cells under a header of {len(names)}, so some may be misplaced"
            yield line, Complaint(cause, "put cells that hold the separator in quotes")
        records.append((line, _fields(cells, found)))
    fields = [record for _, record in records]
    _settle_authors(fields, names)
    # Databases pass on publishers' <i> and <sub>.
    dialect: Dialect = "html" if is_database_export(names) else "mixed"
    for line, record in records:
        if "uid" in names and "abstract" in record:
            record["abstract"] = _SPELLED_LINE_BREAK.sub(" ", record["abstract"])
        if (
            _FOOTER.fullmatch(record.get("title", ""))
            and line == records[-1][0]
            and _has_only_numbers(record)
        ):
            yield line, Complaint("the last row is read as a total", "remove it")
        else:
            yield line, entry_of(record, dialect)


def _has_only_numbers(record: dict[str, str]) -> bool:
    return not any(re.search(r"[^\W\d]", record.get(key, "")) for key in ("authors", "abstract"))


def _is_blank(cells: Sequence[str]) -> bool:
    """Empty, or the rule under the header of a Markdown table."""
    return all(_RULE.fullmatch(cell) for cell in cells if cell)


def _is_header_again(cells: Sequence[str], names: Sequence[str]) -> bool:
    return all(bare(cell[:100]) == name for cell, name in zip(cells, names, strict=False))


def _realigned(cells: list[str], names: Sequence[str]) -> list[str]:
    """Scopus gives each funding text a cell, but heads only as many as its first paper has."""
    surplus = len(cells) - len(names)
    if surplus > 0 and "fundingtext1" in names:
        at = names.index("fundingtext1")
        return cells[:at] + cells[at + surplus :]
    return cells


def _fields(cells: Sequence[str], found: dict[str, list[int]]) -> dict[str, str]:
    fields = {}
    for key, positions in found.items():
        values = [_unguarded(cells[at]) for at in positions if at < len(cells) and cells[at]]
        values = [value for value in values if value not in ("NA", "#N/A")]
        if key == "doi" and values == ["0"]:  # Web of Science's formula for a link, never run
            continue
        if key == "keywords" and len(values) > 1:
            fields[key] = ";".join(word for value in values[:2] for word in split_list(value))
        elif values:
            fields[key] = values[0]
    ends = [fields.pop(key) for key in ("first_page", "last_page") if key in fields]
    return {"pages": "-".join(ends)} | fields


def _unguarded(cell: str) -> str:
    """Take off what tells a spreadsheet that a cell is text."""
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1]
    return cell[1:] if _FORMULA_GUARD.match(cell) else cell


def _settle_authors(records: Sequence[dict[str, str]], names: Sequence[str]) -> None:
    """One cell may not show whether a comma parts two names, but the whole table does."""
    cells = [record.get("authors", "") for record in records]
    always_inverted = "itemtype" in names
    if "journalbook" in names and "pmid" in names:
        # PubMed: "Doe JA, Li B; Study Group."
        for record, cell in zip(records, cells, strict=True):
            listed = cell.removesuffix(".").replace(",", ";")
            record["authors"] = _PUBMED_INITIALS.sub(r", \1", listed) + ";"
    elif "speakersauthors" in names and not any(re.search(r"[;|]| and ", c) for c in cells):
        # The conferences put the given name first, and some people have only one name.
        for record, cell in zip(records, cells, strict=True):
            one, _, other = cell.partition(", ")
            if cell.count(",") == 1 and " " in one + other and not SUFFIX.fullmatch(other):
                record["authors"] = f"{one}; {other}"
    elif always_inverted or any(re.search(r",[^;|]+[;|].*,", cell[:500]) for cell in cells):
        # Other rows say "Family, Given; Family, Given", so a lone comma is inside one name.
        for record, cell in zip(records, cells, strict=True):
            if cell.count(",") == 1 or (always_inverted and cell):
                record["authors"] = f"{cell};"
