"""The pages that list papers: by author, venue, year and collection, and by the day they came."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from papershelf.core import paths
from papershelf.render.groups import LARGE_CATALOG as LARGE_CATALOG
from papershelf.render.groups import Groups
from papershelf.render.theme import Page
from papershelf.render.views import Link, ListSection, Pager, Row, Site

ROWS_A_PAGE = 50
MOST_NEW_PAPERS = 1000


def group_pages(groups: Groups, site: Site) -> Iterator[Page]:
    brief = groups.is_large
    for index, grouping in (
        (Link("Authors", paths.AUTHORS), groups.authors),
        (Link("Collections", paths.COLLECTIONS), groups.collections),
        (Link("Venues", paths.VENUES), groups.venues),
        (Link("Years", paths.YEARS), groups.years),
    ):
        for link, rows in grouping.with_pages():
            context = {"site": site, "heading": link.label, "parents": (index,), "brief": brief}
            yield from list_pages(link.path, "list.html", rows, context)


def list_pages(
    path: str, template: str, rows: Sequence[Row], context: dict[str, Any]
) -> Iterator[Page]:
    for pager, start in _pagers(path, len(rows)):
        sections = (ListSection("", tuple(rows[start : start + ROWS_A_PAGE])),)
        count = len(rows) if pager.number == 1 else None
        own = {"sections": sections, "pager": pager, "count": count}
        yield Page(paths.file_of(pager.path(pager.number)), template, context | own)


def new_pages(groups: Groups, site: Site) -> Iterator[Page]:
    papers = [paper for paper in groups.latest_additions[:MOST_NEW_PAPERS] if paper.first_seen]
    context = {"site": site, "heading": "New", "parents": (), "brief": False, "count": None}
    for pager, start in _pagers(paths.NEW, len(papers)) if papers else ():
        days = groupby(papers[start : start + ROWS_A_PAGE], attrgetter("first_seen"))
        sections = tuple(
            ListSection(day, tuple(groups.rows[p.id] for p in own)) for day, own in days
        )
        own = {"sections": sections, "pager": pager, "capped": len(groups.papers) > len(papers)}
        yield Page(paths.file_of(pager.path(pager.number)), "new.html", context | own)


def _pagers(path: str, count: int) -> Iterator[tuple[Pager, int]]:
    starts = range(0, max(count, 1), ROWS_A_PAGE)
    for number, start in enumerate(starts, 1):
        yield Pager(number, len(starts), path), start
