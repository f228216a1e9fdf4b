"""Each document's topics, collections, venue, year and date, for filters, counts and sorting."""

from collections.abc import Mapping, Sequence

from papershelf.core.model import Paper, Topic
from papershelf.search.postings import write_numbers


def write_facets(papers: Sequence[Paper], topics: Sequence[Topic]) -> dict[str, object]:
    """`Facets` in static/js/search/facets.js describes the result."""
    named = {topic.slug: (topic.name, topic.parent) for topic in topics}
    columns = {
        "topic": _column([tuple(filter(named.__contains__, p.topics)) for p in papers], named),
        "collection": _column([paper.collections for paper in papers], {}),
        "venue": _column([(paper.venue,) if paper.venue else () for paper in papers], {}),
        "year": _column([(str(paper.year),) if paper.year else () for paper in papers], {}),
    }
    days = [(paper.month or 0) * 32 + (paper.day or 0) for paper in papers]
    return {"columns": columns, "days": write_numbers(days)}


def _column(
    cells: Sequence[tuple[str, ...]], named: Mapping[str, tuple[str, str]]
) -> dict[str, object]:
    """`named` gives a value its label and parent; any other value is its own label."""
    values = sorted({value for cell in cells for value in cell}.union(named))
    numbers = {value: number for number, value in enumerate(values)}
    return {
        "values": [(value, *named.get(value, (value, ""))) for value in values],
        "sizes": write_numbers([len(cell) for cell in cells]),
        "cells": write_numbers([numbers[value] for cell in cells for value in cell]),
    }
