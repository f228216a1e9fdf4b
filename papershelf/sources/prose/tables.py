"""Turns a table's rows into entries like any other: the title's cell, then labelled lines."""

import itertools
from collections.abc import Iterator, Sequence

from papershelf.sources.audit import is_no_title
from papershelf.sources.mapping import match_columns
from papershelf.sources.prose.blocks import SUMMARY_LEVEL, Cell, ShownBlock
from papershelf.sources.prose.labels import key_of
from papershelf.sources.prose.parts import parts_of
from papershelf.sources.recognise.identifiers import leads_to_paper
from papershelf.sources.recognise.labels import words_of
from papershelf.sources.recognise.venues import has_date
from papershelf.sources.values import Columns
from papershelf.text import Text

SAMPLE = 12
"""This many rows tell which column has the titles."""
FULL_WORDS = 5
"""More words than these make a title no likelier."""
NAMED_COLUMN_BONUS = 0.4
"""Added to the mean score of the titles in a column whose header says that it holds them."""


def with_rows_as_lines(blocks: Sequence[ShownBlock], columns: Columns) -> Iterator[ShownBlock]:
    numbers = itertools.accumulate(block.starts_table or block.kind != "row" for block in blocks)
    for _, run in itertools.groupby(zip(numbers, blocks, strict=True), lambda pair: pair[0]):
        rows = [block for _, block in run]
        yield from (block for block in rows if block.kind != "row")
        yield from _table([row for row in rows if any(row.cells)], columns)


def _table(rows: list[ShownBlock], columns: Columns) -> Iterator[ShownBlock]:
    header: list[str] = []
    if rows and rows[0].is_header and not any(map(leads_to_paper, _targets(rows[0].cells))):
        header = [
            words_of(" ".join(line.text.plain for line in cell)) for cell in rows.pop(0).cells
        ]
    width = max((len(row.cells) for row in rows), default=0)
    if not width:
        return
    header = (header + [""] * width)[:width]
    for key, positions in match_columns(header, columns).items():
        if key in columns:
            header[positions[0]] = key
    # A cell that spans rows is missing from the start of all but the first.
    grid: list[list[Cell]] = [
        [[] for _ in range(width - len(row.cells))] + row.cells for row in rows
    ]
    title = max(
        range(width), key=lambda at: _title_score(header[at], [cells[at] for cells in grid])
    )
    for row, cells in zip(rows, grid, strict=True):
        filled = [cell for cell in cells if cell]
        is_name = len(filled) == len(filled[0]) == 1 and not any(_targets(cells))
        is_spanning = (
            len(row.cells) == 1 or not cells[title] or len(filled[0][0].text.plain.split()) < 3
        )
        if width > 1 and is_name and is_spanning:
            yield ShownBlock("heading", SUMMARY_LEVEL + 1, filled[0])
            continue
        others = [
            line._replace(label=header[at])
            for at, cell in enumerate(cells)
            for line in cell
            if at != title
        ]
        first = cells[title]
        if key_of(header[title]) == "title" and len(first) == 1 and _is_bare(first[0].text):
            first = [first[0]._replace(label="title")]
        yield ShownBlock("row", row.depth, first + others)


def _is_bare(cell: Text) -> bool:
    """With nothing to set a part of it off, the title is all of its cell."""
    return not cell.marks and cell.plain[0].isalnum() and not has_date(cell.plain)


def _targets(cells: Sequence[Cell]) -> Iterator[str]:
    return (mark.target for cell in cells for line in cell for mark in line.text.marks)


def _title_score(name: str, cells: Sequence[Cell]) -> float:
    """How well a column reads as titles. Its header counts for less than its cells."""
    key, sample = key_of(name) if name else None, cells[:: len(cells) // SAMPLE + 1]
    parts = parts_of([ShownBlock("row", 1, cell) for cell in sample if cell])
    scores = {
        title: min(len(title.split()), FULL_WORDS) / FULL_WORDS * (1 if one.has_title else 0.2)
        for one in parts
        if not is_no_title(title := one.opening.title.plain)
    }
    score = sum(scores.values()) / len(sample)
    marked = sum(one.is_marked for one in parts) / len(sample)
    if key == "title":
        score += NAMED_COLUMN_BONUS * (1 + ("title" in name.lower())) * bool(score)
    elif key is not None and not (marked > 0.5 and key == "venue"):
        return score - 1
    return score * (1 + marked / 2)
