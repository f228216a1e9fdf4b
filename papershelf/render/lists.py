"""The pages that list papers: all of them, those of one name or value, and the newest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.alphabets import filed
from papershelf.core.fields import WITHIN, with_outer
from papershelf.core.table import ranks
from papershelf.core.times import day_name
from papershelf.render.groups import Groups
from papershelf.render.headings import Headed, Heading, Headings
from papershelf.render.people import profile
from papershelf.render.rows import Row
from papershelf.render.theme import Page
from papershelf.render.views import AnyLink, Link, Pager, Site
from papershelf.search.facets import search_path

ROWS_A_PAGE = 50
ROWS_A_PAGE_OF_ALL = 200
"""A lab's whole list is then one page, and a large catalog's costs few files."""
ROWS_A_TABLE = 500
"""A table on one page can be sorted where it stands."""
MOST_JUMPS_ON_LATER_PAGES = 60
MOST_NEW_PAPERS = 1000
_DEFAULTS = {
    "parents": (),
    "brief": False,
    "count": None,
    "jumps": (),
    "indexes": (),
    "home_page": "",
    "profile": None,
    "search": f"{paths.SEARCH}?",
}

Item = TypeVar("Item")


class ListSection(Struct, frozen=True, gc=False):
    """The rows under one heading. Most lists have one section, with no heading."""

    rows: tuple[Row, ...]
    headings: tuple[Heading, ...] = ()
    """The outermost first."""
    continued: int = 0
    """How many of them the section before has too."""
    day: str = ""
    _locale: str = ""

    @property
    def heading(self) -> str:
        if not self.day:
            return " · ".join(heading.label for heading in self.headings)
        return day_name(self.day, self._locale, "long")


def all_papers_pages(groups: Groups, headings: Headings, site: Site) -> list[Page]:
    rows = list(groups.rows.values())
    headed = headings.arrange(rows, headings.keys_of_all)
    indexes = tuple(grouping.index for grouping in groups.groupings)
    heading = groups.wording.say("Papers")
    context = {"site": site, "heading": heading, "brief": groups.is_large, "indexes": indexes}
    return list(list_pages(paths.PAPERS, "list.html", headed, context, ROWS_A_PAGE_OF_ALL))


def group_pages(groups: Groups, headings: Headings, site: Site) -> Iterator[Page]:
    inner: defaultdict[str, list[Link]] = defaultdict(list)
    for name, link, _ in sorted(
        groups.collections.with_pages(), key=lambda one: filed(one[0], groups.wording.locale)
    ):
        inner[name.rpartition(WITHIN)[0]].append(_innermost(link))
    for grouping in groups.groupings:
        keys = [key for key in headings.keys if key != grouping.key]
        common = {"site": site, "parents": (grouping.index,), "brief": groups.is_large}
        for name, link, rows in grouping.with_pages():
            context = common | {"heading": link.label, "search": search_path(grouping.key, name)}
            own_keys = keys
            if grouping is groups.collections:
                outer = (grouping.links[one] for one in with_outer([name])[:-1])
                context["parents"] = (grouping.index, *map(_innermost, outer))
                context["heading"], context["indexes"] = _innermost(link).label, tuple(inner[name])
            if grouping is groups.venues and len({row.year for row in rows}) > 1:
                own_keys = ["year", *(key for key in keys if key != "year")]
            if grouping is groups.authors:
                own_keys, rows = keys or ["year"], [row.naming(name) for row in rows]
                if name in groups.people:
                    context["home_page"] = groups.people[name].url
                    context["profile"] = profile(name, groups)
            yield from list_pages(link.path, "list.html", headings.arrange(rows, own_keys), context)


def _innermost(collection: AnyLink) -> Link:
    return Link(collection.label.rpartition(WITHIN)[2], collection.path)


def list_pages(
    path: str, template: str, rows: Sequence[Headed], context: dict[str, Any], size: int = 0
) -> Iterator[Page]:
    parts = list(
        _parts(path, rows, ROWS_A_TABLE if context["site"].columns else size or ROWS_A_PAGE)
    )
    starts: dict[Heading, Link] = {}
    for pager, part in parts:
        for heading in dict.fromkeys(above[0] for above, _ in part if above):
            link = Link(heading.label, f"{pager.path(pager.number)}#{heading.anchor}")
            starts.setdefault(heading, link)
    jumps = tuple(starts.values()) if len(starts) > 1 else ()
    for pager, part in parts:
        is_first = pager.number == 1
        own = {
            "sections": sections_of(part),
            "pager": pager,
            "count": len({row.id for _, row in rows}) if is_first else None,
            "jumps": jumps if is_first or len(jumps) <= MOST_JUMPS_ON_LATER_PAGES else (),
        }
        yield _page(pager, template, context | own)


def sections_of(rows: Sequence[Headed]) -> tuple[ListSection, ...]:
    sections = []
    before: tuple[Heading, ...] = ()
    for above, own in groupby(rows, itemgetter(0)):
        continued = sum(a == b for a, b in zip(above, before, strict=False))
        sections.append(ListSection(tuple([row for _, row in own]), above, continued))
        before = above
    return tuple(sections) or (ListSection(()),)


def column_ranks(sections: Sequence[ListSection]) -> dict[str, str]:
    """By id, each row's places in the order of each column, for the script that sorts a table."""
    rows = {row.id: row.cells for section in sections for row in section.rows}
    places = zip(*map(ranks, zip(*rows.values(), strict=True)), strict=True)
    return {id_: " ".join(map(str, own)) for id_, own in zip(rows, places, strict=True)}


def new_pages(groups: Groups, site: Site) -> Iterator[Page]:
    papers = [paper for paper in groups.latest_additions[:MOST_NEW_PAPERS] if paper.first_seen]
    heading, locale = groups.wording.say("New"), groups.wording.locale
    context = {"site": site, "heading": heading, "capped": len(groups.papers) > len(papers)}
    for pager, part in _parts(paths.NEW, papers, ROWS_A_PAGE) if papers else ():
        sections = tuple(
            ListSection(tuple(groups.rows[paper.id] for paper in own), day=day, _locale=locale)
            for day, own in groupby(part, attrgetter("first_seen"))
        )
        yield _page(pager, "new.html", context | {"sections": sections, "pager": pager})


def _parts(path: str, items: Sequence[Item], size: int) -> Iterator[tuple[Pager, Sequence[Item]]]:
    starts = range(0, max(len(items), 1), size)
    for number, start in enumerate(starts, 1):
        yield Pager(number, len(starts), path), items[start : start + size]


def _page(pager: Pager, template: str, context: dict[str, Any]) -> Page:
    return Page(paths.file_of(pager.path(pager.number)), template, _DEFAULTS | context)
