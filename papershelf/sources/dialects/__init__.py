"""What each producer of files calls each field.

A `Dialect` is a table: the keys by which its objects are known, and for each field the place that
holds it. `mapping` does all the work. The few functions here turn one producer's values into what
a field expects, and see only the values that the table names.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from papershelf.sources.entry import Found, Object, Objects
from papershelf.sources.recognise.identifiers import arxiv_named_in
from papershelf.sources.values import string, strings
from papershelf.text import Dialect as Markup


class Made:
    """A value that a function makes of what some places hold. It is None for an empty place."""

    def __init__(self, function: Callable[..., Any], *places: str) -> None:
        self.function, self.places = function, places


Place: TypeAlias = str | Made
"""Paths with spaces between them, of which the first that leads to a value counts.

`a.b` is a key inside another, through any lists, and `a.*` every key inside. `a[b=x|y]` and
`a[b!=x]` keep only such items. A path's first key matches whatever its case and punctuation.
After a `?`, the keys are looked at without counting as used.
"""


class Unless(NamedTuple):
    """A way of saying that a record is not public."""

    place: str
    value: str
    """A pattern."""


class Dialect(Struct, frozen=True, eq=False):
    name: str
    signs: str = ""
    """Keys of which any shows an object to be in this dialect; `a+b` stands for both together."""
    fields: Mapping[str, Place] = {}
    usual: bool = False
    """Also reads the usual keys of each field, and those that `[columns]` names."""
    otherwise: Mapping[str, Place] = {}
    """For the fields to which nothing else gives a value."""
    markup: Markup = "mixed"
    bookkeeping: str = ".*"
    """A pattern for the unread keys that an owner does not miss."""
    unless: tuple[Unless, ...] = ()
    fits: Callable[[Object], Any] | None = None
    """A further test, where the signs are not enough."""
    prepare: Callable[[list[Found]], Objects] = iter
    """Sees all of a file's objects first, where one depends on another or needs unpacking."""
    own: bool = False
    issuer: str = ""
    """The publisher's place, if a thesis's school or a report's institution stands there."""
    is_dated_by_name: bool = False


def always(value: str) -> Made:
    return Made(lambda: value)


def every(*places: str) -> Made:
    return Made(lambda *values: strings(values), *places)


def filled(template: str, place: str) -> Made:
    return Made(lambda value: (text := string(value)) and template.format(text), place)


def links_at(**places: str) -> Made:
    """By label, the place of the links that have it."""

    def links(*values: Any) -> list[tuple[str, str]]:
        pairs = zip(places, values, strict=True)
        return [(label, link) for label, value in pairs for link in strings(value)]

    return Made(links, *places.values())


def arxiv_in(*places: str) -> Made:
    return Made(lambda *values: arxiv_named_in(" ".join(strings(values))), *places)


def with_subtitle(title: Any, subtitle: Any) -> str:
    title, subtitle = string(title), string(subtitle)
    is_new = title and subtitle.lower() not in title.lower()
    return f"{title}{':' * (title[-1] not in '.?!:')} {subtitle}" if is_new else title


def each(change: Callable[[Object], Object]) -> Callable[[list[Found]], Iterator[Found]]:
    return lambda found: ((line, change(one)) for line, one in found)
