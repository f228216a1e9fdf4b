"""Turns a table's rows into entries like any other: the title's cell, then labelled lines."""

import itertools
from collections.abc import Iterator, Sequence

from papershelf.sources.audit import is_no_title
from papershelf.sources.mapping import match_columns
from papershelf.sources.prose.blocks import SUMMARY_LEVEL, Cell, ShownBlock
from papershelf.sources.prose.labels import key_of
from papershelf.sources.prose.titles import title_candidates
from papershelf.sources.recognise.identifiers import leads_to_paper
from papershelf.sources.recognise.labels import words_of
from papershelf.sources.values import Columns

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
        # With nothing to set a part of it off, the title is all of its cell.
        is_whole = key_of(header[title]) == "title" and [
            line.text.marks for line in cells[title]
        ] == [()]
        first = [
            line._replace(label="title" * (is_whole and line.text.plain[0].isalnum()))
            for line in cells[title]
        ]
        yield ShownBlock("row", row.depth, first + others)


def _targets(cells: Sequence[Cell]) -> Iterator[str]:
    return (mark.target for cell in cells for line in cell for mark in line.text.marks)


def _title_score(name: str, cells: Sequence[Cell]) -> float:
    """How well a column reads as titles. Its header counts for less than its cells."""
    key = key_of(name) if name else None
    best = [(cell, next(iter(title_candidates(cell)), None)) for cell in cells[:50]]
    titles = {
        cell[one.pattern[0]].text.plain[one.start : one.end]: one for cell, one in best if one
    }
    score = sum(one.score for title, one in titles.items() if not is_no_title(title)) / len(best)
    if key == "title":
        return score + NAMED_COLUMN_BONUS * (1 + ("title" in name.lower())) * bool(score)
    is_marked = sum(one.style in ("quoted", "link") for one in titles.values()) > len(best) / 2
    return score if key is None or (is_marked and key == "venue") else score - 1
