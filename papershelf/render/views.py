"""The values that templates get. docs/theming.md lists them, and they never lose a field.

They are cheap to make, since the preview may plan the whole site after a save. Whatever costs
more is a property, worked out only when a page is rendered.
"""

import re
from urllib.parse import quote, quote_plus

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.table import Column
from papershelf.core.times import day_name, day_of, zone_name
from papershelf.text import Text

PLAIN_WORDS = re.compile(r"[A-Za-z .-]*")
LONGEST_GIST = 195
INDEXES_OF_PAPERS = (paths.COLLECTIONS, paths.VENUES, paths.YEARS, paths.FIELDS)
"""The navigation has no link to these, which are reached from the list of all papers."""


class Link(Struct, frozen=True, gc=False, array_like=True, tag=0):
    label: str
    path: str
    """From the site's root."""


class SearchLink(Struct, frozen=True, gc=False, array_like=True, tag=1):
    """Stands in for the `Link` of a name that has no page."""

    label: str
    _field: str

    @property
    def path(self) -> str:
        words = self.label.replace('"', " ")
        words = words.replace(" ", "+") if PLAIN_WORDS.fullmatch(words) else quote_plus(words)
        return f"{paths.SEARCH}?q={self._field}:%22{words}%22"


AnyLink = Link | SearchLink


class Address(Struct, frozen=True, gc=False, array_like=True):
    """A link that may leave the site."""

    label: str
    url: str
    in_site: bool = False
    """Whether `url` is a path from the site's root."""


def address(label: str, link: str) -> Address:
    """Of a paper's link, which may be a local file."""
    return Address(label, quote(link), True) if paths.is_local(link) else Address(label, link)


class Count(Struct, frozen=True, gc=False, array_like=True):
    link: AnyLink
    count: int


class Chip(Struct, frozen=True, gc=False, array_like=True):
    label: str
    path: str
    hue: str
    """The end of the class that colours it: `0` to `11`, or `none`."""


class SlotView(Struct, frozen=True, gc=False, array_like=True):
    start: str
    end: str
    room: str
    session: Link | None
    _time_zone: str
    _locale: str

    @property
    def day(self) -> str:
        return day_name(day_of(self.start), self._locale)

    @property
    def zone(self) -> str:
        return zone_name(self.start, self._time_zone)


class Menu(Struct, frozen=True, gc=False):
    links: tuple[Address, ...]
    current: str
    """The `url` of the section that the page is in."""
    is_exact: bool


class Site(Struct, frozen=True, gc=False, array_like=True):
    """What every page shows. It holds no count or date, so a new paper does not change it."""

    title: str
    description: str
    language: str
    base_url: str
    footer: str
    navigation: tuple[Address, ...]
    feed: str
    map: str
    programme: str
    has_remote_images: bool
    is_preview: bool
    """Only the owner sees it."""
    columns: tuple[Column, ...]
    """Those of its tables; none where lists are rows."""
    _logo: str

    @property
    def logo(self) -> str:
        return paths.STATIC + quote(self._logo) if self._logo else ""

    def menu(self, path: str) -> Menu:
        """The navigation as the page at `path` shows it."""
        current = ""
        for link in self.navigation:
            if link.in_site and path.startswith(link.url) and len(link.url) > len(current):
                current = link.url
        if not current and path.startswith(paths.PAGES):
            urls = (link.url for link in self.navigation if link.url.startswith(paths.PAGES))
            current = next(urls, "")
        elif not current and path.startswith(INDEXES_OF_PAPERS):
            current = paths.PAPERS
        return Menu(self.navigation, current, current == path)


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
    slug: str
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
