"""Each document's topics, venue, date and so on, for filters, counts and sorting."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Literal
from urllib.parse import urlencode

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.alphabets import natural
from papershelf.core.config import Config, Field
from papershelf.core.fields import WITHIN, Slot, with_outer
from papershelf.core.model import Catalog, Paper
from papershelf.core.rows import value_label, value_order
from papershelf.core.times import day_name, day_of
from papershelf.core.wording import Wording
from papershelf.search.postings import write_numbers

BUILT_IN = ("topic", "author", "collection", "venue", "year")
RESERVED_NAMES = ("q", "sort", "n", "title", "id", *BUILT_IN)
"""In the search page's address or in a query, these mean something else than an owner's field."""


class Facet(Struct, frozen=True):
    label: str
    values: list[tuple[str, str, str]]
    """Each with its label and its parent."""
    cells: Sequence[tuple[str, ...]]
    """Each document's values."""
    order: Literal["count", "given"] = "count"
    synonyms: tuple[str, ...] = ()
    renamed: dict[str, str] = {}
    """From a former value, which a saved address may have, to the present one."""


def field_names(papers: Sequence[Paper]) -> list[str]:
    return sorted({name for paper in papers for name in paper.fields})


def facet_name(field: str) -> str:
    """What an owner's field is called in the search page's address."""
    return f"by-{field}" if field.lower() in RESERVED_NAMES else field


def search_path(key: str, value: str) -> str:
    """The search page with one filter set. `key` is one of `BUILT_IN`, or a field's name."""
    return f"{paths.SEARCH}?{urlencode({key if key in BUILT_IN else facet_name(key): value})}"


def find_facets(papers: Sequence[Paper], catalog: Catalog, config: Config) -> dict[str, Facet]:
    """By name, in the order in which they show: the owner's come first."""
    facets, wording = {}, config.wording
    for name in dict.fromkeys([*config.fields, *field_names(papers)]):
        if (field := config.field(name)).filter:
            cells = _in_one_case([paper.fields.get(name, ()) for paper in papers])
            facets[facet_name(name)] = _own(name, field, cells, wording)
    if any(paper.slots for paper in papers):
        facets = _of_slots(papers, wording) | facets
    named = {
        topic.slug: (topic.slug, topic.name, topic.parent)
        for topic in catalog.for_readers(wording).topics
    }
    slugs = [tuple(filter(named.__contains__, paper.topics)) for paper in papers]
    years = [(str(paper.year),) if paper.year else () for paper in papers]
    latest_first = sorted(_distinct(years), key=lambda value: -int(value[0]))
    collections = _in_one_case(
        [paper.collections and with_outer(paper.collections) for paper in papers]
    )
    venues = _in_one_case([(paper.venue,) if paper.venue else () for paper in papers])
    return facets | {
        "topic": Facet(
            wording.say("Topic"), sorted(named.values()), slugs, renamed=renamed_topics(catalog)
        ),
        "collection": Facet(
            wording.say("Collection"), _nested(_distinct(collections)), collections
        ),
        "venue": Facet(wording.say("Venue"), _distinct(venues), venues),
        "year": Facet(wording.say("Year"), latest_first, years, "given"),
    }


def renamed_topics(catalog: Catalog) -> dict[str, str]:
    slugs = {paths.topic(topic.slug): topic.slug for topic in catalog.topics}
    moves = sorted((old, new) for old, new in catalog.redirects.items() if new in slugs)
    return {old.split("/")[1]: slugs[new] for old, new in moves}


def operators(facets: Mapping[str, Facet]) -> dict[str, str]:
    """From what may stand before a colon in a query to the facet that it means."""
    synonyms = {_operator(word): name for name, one in facets.items() for word in one.synonyms}
    return synonyms | {_operator(name): name for name in facets}


def write_facets(papers: Sequence[Paper], facets: Mapping[str, Facet]) -> dict[str, object]:
    """`Facets` in static/js/search/facets.js describes the result."""
    days = [(paper.month or 0) * 32 + (paper.day or 0) for paper in papers]
    columns = [(name, _column(facet)) for name, facet in facets.items()]
    return {"columns": columns, "days": write_numbers(days)}


def _of_slots(papers: Sequence[Paper], wording: Wording) -> dict[str, Facet]:
    locale, session = wording.locale, wording.say("Session")

    def facet(label: str, value: Callable[[Slot], str], shown: Callable[[str], str]) -> Facet:
        cells = [tuple(dict.fromkeys(filter(None, map(value, paper.slots)))) for paper in papers]
        values = sorted(
            {one for cell in cells for one in cell}, key=lambda one: natural(one, locale)
        )
        return Facet(label, [(one, shown(one), "") for one in values], cells, "given")

    facets = {
        "day": facet(
            wording.say("Day"), lambda slot: day_of(slot.start), lambda day: day_name(day, locale)
        ),
        "room": facet(wording.say("Room"), lambda slot: slot.room, str),
        "session": facet(
            session, lambda slot: slot.session, lambda name: value_label(session, name, wording)
        ),
    }
    return {name: one for name, one in facets.items() if one.values}


def _own(name: str, field: Field, cells: Sequence[tuple[str, ...]], wording: Wording) -> Facet:
    order = value_order(field.order, (), wording.locale)
    values = sorted({value for cell in cells for value in cell}, key=order)
    labelled = [(value, value_label(field.label, value, wording), "") for value in values]
    return Facet(field.label, labelled, cells, "given", (name, *field.keys, field.label))


def _in_one_case(cells: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    """Values that differ only in case go under the commonest spelling, as in the site's lists."""
    uses = Counter(value for cell in cells for value in cell)
    commonest = {value.casefold(): value for value in sorted(uses, key=lambda v: (uses[v], v))}
    if len(commonest) == len(uses):
        return cells
    return [tuple(dict.fromkeys(commonest[value.casefold()] for value in cell)) for cell in cells]


def _distinct(cells: Sequence[tuple[str, ...]]) -> list[tuple[str, str, str]]:
    return [(value, value, "") for value in sorted({value for cell in cells for value in cell})]


def _nested(values: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """Each collection below the one that it lies in."""
    parted = ((value, *value.rpartition(WITHIN)) for value, _, _ in values)
    return [(value, name, outer) for value, outer, _, name in parted]


def _operator(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name.lower())


def _column(facet: Facet) -> dict[str, object]:
    numbers = {value: number for number, (value, _, _) in enumerate(facet.values)}
    return {
        "label": facet.label,
        "order": facet.order,
        "values": facet.values,
        "renamed": facet.renamed,
        "sizes": write_numbers([len(cell) for cell in facet.cells]),
        "cells": write_numbers([numbers[value] for cell in facet.cells for value in cell]),
    }
