"""Finds the header of a CSV file or a sheet, and makes an object of each row below it."""

import functools
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from papershelf.sources.audit import unread_lines
from papershelf.sources.dialects.known import of_row
from papershelf.sources.entry import Complaint, Items, Object, Objects, UnreadableError, quoted
from papershelf.sources.mapping import entries, match_columns
from papershelf.sources.syntax.delimited import Row, find_header, rows_below
from papershelf.sources.syntax.workbook import read_sheets
from papershelf.sources.values import Columns, bare

ROWS_ABOVE_HEADER = 50

_ENOUGH = ("title", "abstract", "key", "citation")
_OF_PAPERS = ("authors", "year", "venue", "doi", "arxiv", "url", "pdf", "citation")
_FORMULA_GUARD = re.compile(r"'+[=+@-]")
_RULE = re.compile(r":?-{2,}:?|:-:?|-:")
_FOOTER = re.compile(r"(grand )?total:?( \(?\d.{0,20})?", re.I)


def is_delimited(head: str) -> bool:
    header = find_header(head.split("\n", 5)[:5], functools.partial(_header_score, {}))
    return header.score > 1 and max(map(len, header.cells)) < 60


def read_table(content: str | bytes, columns: Columns) -> Items:
    """Text is delimited, and bytes are a workbook."""
    if isinstance(content, str):
        return entries(_delimited(content, columns), of_row, columns)
    return entries(_workbook(content, columns), of_row, columns)


def _delimited(text: str, columns: Columns) -> Objects:
    lines = text.split("\n")
    header = find_header(lines[:ROWS_ABOVE_HEADER], functools.partial(_header_score, columns))
    if not header.score:
        line = next(number for number, line in enumerate(lines, 1) if line.strip())
        raise _no_header([lines[line - 1]], line)
    yield from unread_lines(enumerate(lines[: header.line - 1], 1))
    yield from _objects(header.cells, list(rows_below(header, lines)), columns)


def _workbook(content: bytes, columns: Columns) -> Objects:
    """Every visible sheet with titles, but not the grants or equipment kept beside the papers."""
    sheets = {name: rows for name, rows in read_sheets(content).items() if rows}
    scores = {
        name: [_header_score(columns, cells) for _, cells in rows[:ROWS_ABOVE_HEADER]]
        for name, rows in sheets.items()
    }
    if sheets and not any(map(any, scores.values())):
        line, cells = next(iter(sheets.values()))[0]
        raise _no_header(cells, line)
    headers = {name: some.index(max(some)) for name, some in scores.items() if any(some)}
    signs = {name: _sign_of_papers(sheets[name][at][1], columns) for name, at in headers.items()}
    for name, rows in sheets.items():
        if name in headers and (signs[name] >= 0 or max(signs.values()) < 1):
            at = headers[name]
            yield from unread_lines((line, " ".join(cells)) for line, cells in rows[:at])
            yield from _objects(rows[at][1], rows[at + 1 :], columns)
        elif name in headers:
            cause = f"the sheet {quoted(name)} does not seem to hold papers, and is left out"
            yield 1, Complaint(cause, "if it does, add a column `Authors`; else hide the sheet")
        elif len(rows) > 1:
            cause = f"the sheet {quoted(name)} has no title or abstract column, and is left out"
            yield 1, Complaint(cause, "add a header row, or hide the sheet")


def _sign_of_papers(header: Sequence[str], columns: Columns) -> int:
    """1 with a column that only papers have; else -1 with several that we don't know; else 0."""
    found, names = _fields_in(header, columns), set(map(bare, header)) - {""}
    if "abstract" in names or not found.keys().isdisjoint(_OF_PAPERS):
        return 1
    return -1 if len(names) - len(found) > 1 else 0


def _header_score(columns: Columns, cells: Sequence[str]) -> int:
    """How many of our keys a row names, provided that one says which paper a row is about."""
    found = _fields_in([cell[:100] for cell in cells], columns)
    return 0 if found.keys().isdisjoint(_ENOUGH) else len(found)


def _fields_in(header: Sequence[str], columns: Columns) -> dict[str, list[int]]:
    return match_columns(header, columns, of_row(dict.fromkeys(header)))


def _no_header(first_row: Sequence[str], line: int) -> UnreadableError:
    cause = f"no title or abstract column among {quoted(', '.join(first_row))}"
    remedy = (
        'add a header row, or name the column under [columns] in papershelf.toml: title = "..."'
        "; if its rows add to the papers of another file, give it `join` in [[sources]]"
    )
    return UnreadableError(cause, remedy, line)


def _objects(header: list[str], rows: Sequence[Row], columns: Columns) -> Objects:
    if rows and isinstance(below := rows[0][1], list) and _is_subheader(below, header, columns):
        header, rows = (
            [a.strip() or b for a, b in zip_longest(below, header, fillvalue="")],
            rows[1:],
        )
    names, keys = [bare(name) for name in header], _distinct(header)
    filled = [(line, row) for line, row in rows if not (isinstance(row, list) and _is_blank(row))]
    for line, row in filled:
        if isinstance(row, Complaint):
            yield line, row
            continue
        cells = _realigned([cell.strip() for cell in row], names)
        if _is_header_again(cells, names):
            continue
        if any(cells[len(names) :]):
            cause = f"{len(cells)} cells under a header of {len(names)}, so some may be misplaced"
            yield line, Complaint(cause, "put cells that hold the separator in quotes")
        if line == filled[-1][0] and _is_total(cells):
            yield line, Complaint("the last row is read as a total", "remove it")
        else:
            yield line, _object(keys, cells)


def _is_subheader(cells: list[str], header: list[str], columns: Columns) -> bool:
    """A second row of names, under headings that span several columns."""
    found = _fields_in(header, columns)
    at = next(found[field][0] for field in _ENOUGH if field in found)
    return (
        "key" not in found
        and not "".join(cells[at : at + 1]).strip()
        and bool(match_columns(cells, columns))
    )


def _distinct(header: Iterable[str]) -> list[str]:
    """A column with no name, or with an earlier one's, is known by its position."""
    keys: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        is_new = name.strip() and name not in keys
        keys[name if is_new else f"{name.strip() or 'unnamed'} {number}"] = None
    return list(keys)


def _is_total(cells: Sequence[str]) -> bool:
    words = [cell for cell in cells if re.search(r"[^\W\d]", cell)]
    return len(words) == 1 and bool(_FOOTER.fullmatch(words[0]))


def _is_blank(cells: Sequence[str]) -> bool:
    """Empty, or the rule under the header of a Markdown table."""
    return all(_RULE.fullmatch(cell) for cell in map(str.strip, cells) if cell)


def _is_header_again(cells: Sequence[str], names: Sequence[str]) -> bool:
    return all(bare(cell[:100]) == name for cell, name in zip(cells, names, strict=False))


def _realigned(cells: list[str], names: Sequence[str]) -> list[str]:
    """Scopus gives each funding text a cell, but heads only as many as its first paper has."""
    surplus = len(cells) - len(names)
    if surplus > 0 and "fundingtext1" in names:
        at = names.index("fundingtext1")
        return cells[:at] + cells[at + surplus :]
    return cells


def _object(keys: Sequence[str], cells: Sequence[str]) -> Object:
    pairs = zip_longest(keys, cells[: len(keys)], fillvalue="")
    return {key: "" if cell in ("NA", "#N/A") else _unguarded(cell) for key, cell in pairs}


def _unguarded(cell: str) -> str:
    """Take off what tells a spreadsheet that a cell is text."""
    if cell.startswith('="') and cell.endswith('"') and cell.count('"') == 2:
        return cell[2:-1]
    return cell[1:] if _FORMULA_GUARD.match(cell) else cell
