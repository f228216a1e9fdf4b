"""`--where NAME=VALUE`: values of one name mean either, and different names mean both."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from papershelf.catalog.people import spellings_in
from papershelf.core.config import BUILT_IN_FIELDS, Config
from papershelf.core.fields import with_outer
from papershelf.core.model import Catalog, Paper, lineages
from papershelf.core.problems import Location, error
from papershelf.text.names import name_key, parse_name

OPTION = "--where"

Conditions = dict[str, list[str]]
"""From a name to the values that it may have."""


def parse_conditions(written: Sequence[str]) -> Conditions:
    conditions = defaultdict(list)
    for condition in written:
        name, _, value = map(str.strip, condition.partition("="))
        if not name or not value:
            cause = f"`{condition}` is not NAME=VALUE"
            raise error(Location(OPTION), cause, 'write it as in --where author="Ada Olm"')
        conditions[name.lower()].append(value)
    return dict(conditions)


def matching(catalog: Catalog, conditions: Conditions, config: Config) -> tuple[Paper, ...]:
    papers = catalog.papers
    for name, values in conditions.items():
        values_of = _values_reader(name, catalog, config)
        wanted = author_keys(values, config) if name == "author" else set(map(_key, values))
        papers = tuple(p for p in papers if not wanted.isdisjoint(map(_key, values_of(p))))
    return papers


def author_keys(written: Iterable[str], config: Config) -> set[str]:
    """Each as the papers spell it, after `[aliases]` and `[[people]]`."""
    shown = spellings_in(config)
    keys = (name_key(parse_name(name)) for name in written)
    return {name_key(shown[key]) if key in shown else key for key in keys}


def _key(value: str) -> str:
    return " ".join(value.casefold().split())


def _values_reader(name: str, catalog: Catalog, config: Config) -> Callable[[Paper], Iterable[str]]:
    names, lines = {topic.slug: topic.name for topic in catalog.topics}, lineages(catalog.topics)

    def topic_names(paper: Paper) -> list[str]:
        slugs = [slug for own in paper.topics for slug in lines.get(own, ())]
        return [*map(names.__getitem__, slugs), *slugs]

    readers: dict[str, Callable[[Paper], Iterable[str]]] = {
        "author": lambda paper: map(name_key, paper.authors or paper.editors),
        "year": lambda paper: [str(paper.year)],
        "venue": lambda paper: [paper.venue],
        "kind": lambda paper: [paper.kind],
        "topic": topic_names,
        "collection": lambda paper: with_outer(paper.collections),
        "keyword": lambda paper: paper.keywords,
        "selected": lambda paper: [str(paper.selected)],
    }
    if name in readers:
        return readers[name]
    used = {field for paper in catalog.papers for field in paper.fields}
    fields = {field.lower(): field for field in sorted({*BUILT_IN_FIELDS, *config.fields, *used})}
    if name in fields:
        return lambda paper: paper.fields.get(fields[name], ())
    close = difflib.get_close_matches(name, [*readers, *fields], n=1)
    remedy = f"use one of {', '.join([*readers, *fields])}, or declare [fields.{name}]"
    raise error(
        Location(OPTION),
        f"`{name}` is not known",
        f"did you mean `{close[0]}`?" if close else remedy,
    )
