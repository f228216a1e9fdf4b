"""CSV and TSV, with any usual separator and with anything above the header."""

import csv
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from papershelf.sources.entry import MAX_RECORD_BYTES, Complaint, broken

Row: TypeAlias = tuple[int, list[str] | Complaint]
"""A line or a row number, and the cells."""

SEPARATORS = ",\t;|"


class Header(NamedTuple):
    score: int
    line: int
    separator: str
    cells: list[str]


def find_header(lines: Sequence[str], score: Callable[[list[str]], int]) -> Header:
    candidates = (
        Header(score(cells), number, separator, cells)
        for number, line in enumerate(lines, 1)
        for separator in SEPARATORS
        for cells in [_cells(line[:10_000], separator)]
    )
    return max(candidates, key=lambda header: (header.score, header.score and len(header.cells)))


def _cells(line: str, separator: str) -> list[str]:
    """One line's cells, forgiving its quotes."""
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def rows_below(header: Header, lines: list[str]) -> Iterator[Row]:
    """Start again after a bad quote, which would otherwise swallow the rows below it."""
    csv.field_size_limit(MAX_RECORD_BYTES)
    start = header.line
    while start < len(lines):
        rest = (f"{lines[at]}\n" for at in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=header.separator, skipinitialspace=True, strict=True)
        try:
            cells: list[str] | None = next(reader)
            length = reader.line_num
        except csv.Error:
            cells, length = _forgiven(lines[start : start + reader.line_num], header)
        if cells is None:
            cause = "a quote is never closed, or a cell is over the limit of 1 MB"
            yield start + 1, broken(cause, 'write a quote inside a cell as ""')
        else:
            yield start + 1, cells
        start += length


def _forgiven(lines: list[str], header: Header) -> tuple[list[str] | None, int]:
    """A row whose quotes are not CSV's, if it still fits the header; and its number of lines."""
    line = lines[0]
    if len(line) > MAX_RECORD_BYTES:
        return None, 1
    plain = line.split(header.separator)
    if header.separator == "\t" and len(plain) == len(header.cells):
        return plain, 1
    if line.count('"') % 2:
        return None, 1
    if len(plain) == len(header.cells):
        return [_without_outer_quotes(cell.strip()) for cell in plain], 1
    return _cells(line, header.separator), 1


def _without_outer_quotes(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if cell.startswith('"') and cell.endswith('"') else cell
