"""A shape says how to know one kind of object, and where it keeps each of our keys."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from papershelf.sources.entry import Entry
from papershelf.sources.identifiers import arxiv_named_in
from papershelf.sources.values import Object, dig, entry_of, listed, string
from papershelf.text import Dialect

Field: TypeAlias = str | Callable[[Object], Any]
"""Dotted paths, of which the first that leads to a value is taken; or a function."""


class Shape(NamedTuple):
    fits: Callable[[Object], bool]
    fields: Mapping[str, Field]
    dialect: Dialect = "mixed"

    def entry(self, record: Object) -> Entry:
        values = {
            key: first(record, field) if isinstance(field, str) else field(record)
            for key, field in self.fields.items()
        }
        return entry_of(values, self.dialect)


def first(record: Object, paths: str) -> Any:
    return next(filter(None, (dig(record, path) for path in paths.split())), None)


def has(*keys: str) -> Callable[[Object], bool]:
    return lambda record: not record.keys().isdisjoint(keys)


def every(paths: str) -> Field:
    return lambda record: [item for path in paths.split() for item in listed(dig(record, path))]


def arxiv_in(paths: str) -> Field:
    def find(record: Object) -> str:
        values = (item for path in paths.split() for item in listed(dig(record, path)))
        return arxiv_named_in(" ".join(map(string, values)))

    return find


def filled(template: str, paths: str) -> Field:
    return lambda record: (value := string(first(record, paths))) and template.format(value)
