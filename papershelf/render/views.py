"""The values that templates get. docs/theming.md lists them, and they never lose a field.

They are cheap to make, since the preview may plan the whole site after a save. Whatever costs
more is a property, worked out only when a page is rendered.
"""

import re
from datetime import date
from urllib.parse import quote, quote_plus

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.model import venue_and_year
from papershelf.text import Text

PLAIN_WORDS = re.compile(r"[A-Za-z .-]*")
ROW_AUTHORS = 4
LONGEST_GIST = 195
MONTHS = "January February March April May June July August September October November December"


class Link(Struct, frozen=True, gc=False):
    label: str
    path: str
    """From the site's root."""


class SearchLink(Struct, frozen=True, gc=False):
    """Stands in for the `Link` of a name that has no page."""

    label: str
    _field: str

    @property
    def path(self) -> str:
        words = self.label.replace('"', " ")
        words = words.replace(" ", "+") if PLAIN_WORDS.fullmatch(words) else quote_plus(words)
        return f"{paths.SEARCH}?q={self._field}:%22{words}%22"


AnyLink = Link | SearchLink


class Address(Struct, frozen=True, gc=False):
    """A link that may leave the site."""

    label: str
    url: str
    in_site: bool = False
    """Whether `url` is a path from the site's root."""


class Count(Struct, frozen=True, gc=False):
    link: AnyLink
    count: int


class Chip(Struct, frozen=True, gc=False):
    label: str
    path: str
    hue: str
    """The end of the class that colours it: `0` to `11`, or `none`."""


class Site(Struct, frozen=True, gc=False):
    """What every page shows. It holds no count or date, so a new paper does not change it."""

    title: str
    description: str
    language: str
    base_url: str
    footer: str
    navigation: tuple[Address, ...]
    feed: str
    _logo: str

    @property
    def logo(self) -> str:
        return paths.STATIC + quote(self._logo) if self._logo else ""


class Row(Struct, frozen=True, gc=False):
    """A paper in a list."""

    id: str
    title: Text
    title_derived: bool
    names: tuple[str, ...]
    venue: str
    year: int | None
    _gist: Text
    topics: tuple[Chip, ...]

    @property
    def path(self) -> str:
        return paths.paper(self.id)

    @property
    def authors(self) -> str:
        names = self.names
        return ", ".join(names) if len(names) <= ROW_AUTHORS else f"{', '.join(names[:3])} et al."

    @property
    def published(self) -> str:
        return venue_and_year(self.venue, self.year)

    @property
    def gist(self) -> Text:
        return shortened(self._gist)


class ListSection(Struct, frozen=True, gc=False):
    """Rows under one heading, such as a day's. Most lists have one, with no heading."""

    day: str
    rows: tuple[Row, ...]

    @property
    def heading(self) -> str:
        if not self.day:
            return ""
        day = date.fromisoformat(self.day)
        return f"{day.day} {MONTHS.split()[day.month - 1]} {day.year}"


class Pager(Struct, frozen=True, gc=False):
    number: int
    last: int
    _first_path: str

    def path(self, number: int) -> str:
        return paths.numbered(self._first_path, number)

    @property
    def nearby(self) -> list[int]:
        near = {1, self.number - 2, self.number - 1, self.number, self.number + 1, self.number + 2}
        return sorted(number for number in near | {self.last} if 1 <= number <= self.last)


class Chart(Struct, frozen=True, gc=False):
    """Papers by year."""

    first_year: int
    counts: tuple[int, ...]

    @property
    def last_year(self) -> int:
        return self.first_year + len(self.counts) - 1

    @property
    def peak_year(self) -> int:
        return self.first_year + self.counts.index(max(self.counts))


class TopicView(Struct, frozen=True, gc=False):
    label: str
    path: str
    hue: str
    count: int
    phrases: tuple[str, ...]
    description: str
    chart: Chart | None
    subtopics: tuple[Count, ...]


def shortened(text: Text, length: int = LONGEST_GIST) -> Text:
    if len(text.plain) <= length:
        return text
    space = text.plain.rfind(" ", length // 2, length)
    return text.slice(0, space if space > 0 else length) + Text("…")
