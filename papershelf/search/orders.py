"""The orders in which results can be sorted, by their name in the search page's address."""

from collections.abc import Sequence

from papershelf.core.alphabets import natural
from papershelf.core.model import Paper
from papershelf.core.table import Cell, Table, ranks


def find_orders(papers: Sequence[Paper], table: Table, locale: str) -> dict[str, list[int]]:
    """Each document's rank by title, by date, and in each column of the table layout."""
    rows = [table.cells(paper) for paper in papers]
    cells = {
        column.name: [row[place] for row in rows]
        for place, column in enumerate(table.columns)
        if column.can_sort
    }
    cells["title"] = [Cell(key=(0, 0, natural(paper.title.plain, locale))) for paper in papers]
    cells["year"] = [
        Cell(key=(p.year, (p.month or 0) * 32 + (p.day or 0), "") if p.year else None)
        for p in papers
    ]
    return {name: ranks(column) for name, column in cells.items()}
