"""Every file of the site, as values that are cheap to make and to compare."""

import functools
from collections.abc import Iterator
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.core.problems import Problem
from papershelf.lock.entries import Lock
from papershelf.lock.lists import AddressBook
from papershelf.render.assets import logo_name, publish_theme
from papershelf.render.data import data_pages
from papershelf.render.documents import OwnPages
from papershelf.render.feeds import feed_pages, robots_file, sitemap_pages
from papershelf.render.groups import Groups, group_papers
from papershelf.render.headings import Headings
from papershelf.render.home import home_page, home_problems
from papershelf.render.indexes import index_pages
from papershelf.render.lists import all_papers_pages, group_pages, new_pages
from papershelf.render.navigation import check_addresses, site_of
from papershelf.render.papers import paper_page
from papershelf.render.people import old_addresses, people_pages
from papershelf.render.programme import programme_pages, zones
from papershelf.render.theme import Page, Templates, Theme
from papershelf.render.topics import top_level, topic_pages, topic_views
from papershelf.render.views import Site


class Pages:
    """Papers' pages can be had without planning the others, so they need not wait for them."""

    def __init__(
        self, catalog: Catalog, groups: Groups, documents: OwnPages, config: Config, site: Site
    ) -> None:
        self._catalog, self._groups, self._documents = catalog, groups, documents
        self._config, self._site = config, site
        self._papers = {paths.file_of(paper.path): paper for paper in groups.papers}
        self.others = functools.cache(self._plan_others)

    def all(self) -> list[Page]:
        return self.others() + self.of_papers()

    def of_papers(self) -> list[Page]:
        return [paper_page(p, self._groups, self._config, self._site) for p in self._groups.papers]

    def find(self, path: str) -> Page | None:
        if paper := self._papers.get(path):
            return paper_page(paper, self._groups, self._config, self._site)
        return self._by_path.get(path)

    @functools.cached_property
    def _by_path(self) -> dict[str, Page]:
        return {page.path: page for page in self.others()}

    def _plan_others(self) -> list[Page]:
        catalog, groups, config, site = self._catalog, self._groups, self._config, self._site
        topics, headings = topic_views(groups), Headings(groups, config)
        all_papers = all_papers_pages(groups, headings, site)
        intro = self._documents.intro
        pages = [
            home_page(
                catalog, groups, top_level(catalog, topics), all_papers[0], intro, config, site
            ),
            *all_papers,
            *topic_pages(catalog, groups, topics, headings, site),
            *index_pages(groups, site),
            *group_pages(groups, headings, site),
            *people_pages(groups, site),
            *programme_pages(catalog, groups, site),
            *new_pages(groups, site),
            *self._documents.pages(site),
        ]
        if site.base_url:
            pages += sitemap_pages([*(page.path for page in pages), *self._papers], site)
        if site.feed:
            pages += feed_pages(catalog, groups, site)
        pages += [*_tool_pages(catalog, config, site), *data_pages(catalog, groups, config)]
        pages += _redirect_pages(catalog, {*(page.path for page in pages), *self._papers}, site)
        return pages


class Plan(Struct, frozen=True):
    pages: Pages
    templates: Templates
    files: dict[str, bytes]
    problems: tuple[Problem, ...]
    lock: Lock
    """With the address of every list."""
    old_addresses: tuple[str, ...]
    """Those of people."""


def plan_site(
    catalog: Catalog,
    lock: Lock,
    config: Config,
    theme: Theme,
    documents: OwnPages,
    *,
    is_preview: bool = False,
) -> Plan:
    check_addresses(config)
    catalog = catalog.for_readers(config.wording)
    if not config.map:
        catalog = replace(catalog, positions={})
    book = AddressBook(lock)
    groups = group_papers(catalog, config, book)
    lock, redirects = book.close()
    members = old_addresses(groups, config)
    catalog = replace(catalog, redirects=members | redirects)
    site = site_of(catalog, groups, documents, config, logo_name(theme, config), is_preview)
    static, templates = publish_theme(theme, config)
    files = static | documents.files | robots_file(theme, site)
    problems = documents.problems + theme.problems + home_problems(catalog, config)
    problems += config.wording.problems
    pages = Pages(catalog, groups, documents, config, site)
    return Plan(pages, templates, files, problems, lock, tuple(members))


def _tool_pages(catalog: Catalog, config: Config, site: Site) -> Iterator[Page]:
    yield Page(paths.file_of(paths.SEARCH), "search.html", {"site": site})
    yield Page(
        paths.file_of(paths.SAVED),
        "saved.html",
        {
            "site": site,
            "style": config.citation_style,
            "zone": zones(slot for paper in catalog.papers for slot in paper.slots),
        },
    )
    if catalog.positions:
        yield Page(paths.file_of(paths.MAP), "map.html", {"site": site})
    if site.base_url:
        # It is served at any depth, so its links start from the host's root.
        yield Page(
            paths.NOT_FOUND, "404.html", {"site": site, "root": urlsplit(site.base_url).path}
        )
    else:
        yield Page(paths.NOT_FOUND, "404-plain.html", {"site": site})


def _redirect_pages(catalog: Catalog, taken: set[str], site: Site) -> Iterator[Page]:
    for old, new in sorted(catalog.redirects.items()):
        if paths.file_of(old) not in taken:
            yield Page(paths.file_of(old), "redirect.html", {"site": site, "target": new})
