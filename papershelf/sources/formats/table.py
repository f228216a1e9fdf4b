"""Rows under a header, from a CSV file or a workbook."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias

from papershelf.sources.entry import Complaint, Items, UnreadableError, quoted
from papershelf.sources.formats.columns import match_columns
from papershelf.sources.formats.flat import flat_entry, layout_of, values_of
from papershelf.sources.formats.programs import program_of
from papershelf.sources.values import Columns, Object, bare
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
    names = [bare(name) for name in header]
    layout = layout_of(header, columns, program_of(names))
    records: list[tuple[int, Object, Object]] = []
    for line, raw in rows:
        cells = _realigned([cell.strip() for cell in raw], names)
        if _is_blank(cells) or _is_header_again(cells, names):
            continue
        if any(cells[len(names) :]):
            cause = f"{len(cells)} cells under a header of {len(names)}, so some may be misplaced"
            yield line, Complaint(cause, "put cells that hold the separator in quotes")
        row = _row(header, cells)
        records.append((line, values_of(row, layout), row))
    _settle_authors([values for _, values, _ in records], names)
    for line, values, row in records:
        if "uid" in names and "abstract" in values:
            values["abstract"] = _SPELLED_LINE_BREAK.sub(" ", values["abstract"])
        if values.get("doi") == "0":  # Web of Science's formula for a link, never run
            del values["doi"]
        is_last = line == records[-1][0]
        if is_last and _FOOTER.fullmatch(values.get("title", "")) and _has_only_numbers(values):
            yield line, Complaint("the last row is read as a total", "remove it")
        else:
            yield line, flat_entry(values, row, layout)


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


def _row(header: Sequence[str], cells: Sequence[str]) -> Object:
    """Of two columns with one name, the first counts."""
    row: Object = {}
    for name, cell in zip_longest(header, cells[: len(header)], fillvalue=""):
        row.setdefault(name, "" if cell in ("NA", "#N/A") else _unguarded(cell))
    return row


def _unguarded(cell: str) -> str:
    """Take off what tells a spreadsheet that a cell is text."""
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1]
    return cell[1:] if _FORMULA_GUARD.match(cell) else cell


def _settle_authors(records: Sequence[dict[str, str]], names: Sequence[str]) -> None:
    """One cell may not show whether a comma parts two names, but the whole table does."""
    cells = [record.get("authors", "") for record in records]
    always_inverted = "itemtype" in names
    if always_inverted:
        for record in records:
            record["editors"] = f"{record.get('editors', '')};"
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
