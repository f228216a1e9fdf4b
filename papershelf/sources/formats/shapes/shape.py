"""A shape says how to know one kind of object, and where it keeps each of our keys."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec.structs import replace

from papershelf.sources.entry import Entry
from papershelf.sources.recognise.identifiers import arxiv_named_in
from papershelf.sources.values import Object, dig, entry_of, listed, raw_of, string
from papershelf.text import Dialect

Field: TypeAlias = str | Callable[[Object], Any]
"""Dotted paths, of which the first that leads to a value is taken; or a function."""
_BULKY = ("abstract", "abstract_inverted_index", "reference", "references", "referenced_works")


class Shape(NamedTuple):
    fits: Callable[[Object], bool]
    fields: Mapping[str, Field]
    dialect: Dialect = "mixed"
    known: str = ".*"
    """A pattern for the keys that are read here, or are bookkeeping. Any other is the owner's."""
    keys: Callable[[Object], Object] = lambda record: record
    """The record's keys, as the configuration names them."""

    def entry(self, record: Object) -> Entry:
        values = {
            key: first(record, field) if isinstance(field, str) else field(record)
            for key, field in self.fields.items()
        }
        keys = self.keys(record)
        unread = (key for key in keys if not re.fullmatch(self.known, key[:100], re.S))
        raw = raw_of({key: value for key, value in keys.items() if key not in _BULKY})
        return replace(entry_of(values, self.dialect), raw=raw, unread=tuple(map(string, unread)))


def first(record: Object, paths: str) -> Any:
    return next(filter(None, (dig(record, path) for path in paths.split())), None)


def has(*keys: str) -> Callable[[Object], bool]:
    return lambda record: not record.keys().isdisjoint(keys)


def links_at(**paths: str) -> Field:
    """By label, the paths of the links that have it."""
    return lambda record: [(label, string(first(record, at))) for label, at in paths.items()]


def arxiv_in(paths: str) -> Field:
    def find(record: Object) -> str:
        values = (item for path in paths.split() for item in listed(dig(record, path)))
        return arxiv_named_in(" ".join(map(string, values)))

    return find


def filled(template: str, paths: str) -> Field:
    return lambda record: (value := string(first(record, paths))) and template.format(value)
