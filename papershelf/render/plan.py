"""Every file of the site, as values that are cheap to make and to compare."""

import functools
from collections.abc import Callable, Iterator
from urllib.parse import urlsplit

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.core.problems import Problem, error
from papershelf.render.assets import logo_name, static_files, templates_of
from papershelf.render.data import data_pages
from papershelf.render.documents import OwnPages
from papershelf.render.feeds import feed_pages, sitemap_pages
from papershelf.render.groups import Groups, group_papers
from papershelf.render.home import home_page
from papershelf.render.indexes import index_pages
from papershelf.render.lists import group_pages, new_pages
from papershelf.render.markup import SCHEME, checked_url
from papershelf.render.papers import paper_page
from papershelf.render.theme import Page, Templates, Theme
from papershelf.render.topics import top_level, topic_pages, topic_views
from papershelf.render.views import Address, Site


class Pages:
    """A paper's page can be had without planning the rest, so a preview shows a save sooner."""

    def __init__(self, groups: Groups, site: Site, plan_all: Callable[[], list[Page]]) -> None:
        self._groups, self._site = groups, site
        self._papers = {paths.file_of(paper.path): paper for paper in groups.papers}
        self.all = functools.cache(plan_all)

    def find(self, path: str) -> Page | None:
        if paper := self._papers.get(path):
            return paper_page(paper, self._groups, self._site)
        return self._by_path.get(path)

    @functools.cached_property
    def _by_path(self) -> dict[str, Page]:
        return {page.path: page for page in self.all()}


class Plan(Struct, frozen=True):
    pages: Pages
    templates: Templates
    files: dict[str, bytes]
    problems: tuple[Problem, ...]


def plan_site(catalog: Catalog, config: Config, theme: Theme, documents: OwnPages) -> Plan:
    dated = any(paper.first_seen for paper in catalog.papers)
    groups = group_papers(catalog, config)
    site = Site(
        title=config.title,
        description=config.description,
        language=config.language,
        base_url=config.base_url,
        footer=config.footer,
        navigation=_navigation(catalog, groups, documents, config, dated),
        feed=paths.FEED if dated and config.base_url else "",
        _logo=logo_name(theme, config),
    )
    files = static_files(theme, config) | documents.files
    pages = Pages(groups, site, lambda: _every_page(catalog, groups, documents, site, dated))
    return Plan(pages, templates_of(theme), files, documents.problems + theme.problems)


def _every_page(
    catalog: Catalog, groups: Groups, documents: OwnPages, site: Site, dated: bool
) -> list[Page]:
    topics = topic_views(catalog, groups)
    pages = [
        home_page(catalog, groups, top_level(catalog, topics), site),
        *topic_pages(catalog, groups, topics, site),
        *index_pages(groups, site),
        *group_pages(groups, site),
        *(new_pages(groups, site) if dated else ()),
        *documents.pages(site),
        *(paper_page(paper, groups, site) for paper in groups.papers),
    ]
    if site.base_url:
        pages += list(sitemap_pages(pages, site))
    if site.feed:
        pages += feed_pages(catalog, groups, site)
    pages += [*_tool_pages(catalog, site), *data_pages(catalog, groups)]
    pages += _redirect_pages(catalog, {page.path for page in pages}, site)
    return pages


def _navigation(
    catalog: Catalog, groups: Groups, documents: OwnPages, config: Config, dated: bool
) -> tuple[Address, ...]:
    own = []
    for link in config.navigation:
        if (url := checked_url(link.url)) is None:
            remedy = "give an http, https or mailto address, or a path in the site"
            raise error(config.locate("navigation", link.url), f"cannot link to {link.url}", remedy)
        own.append(Address(link.label, url.lstrip("/") or "./", not SCHEME.match(url)))
    sections = (
        ("Topics", paths.TOPICS, catalog.topics),
        ("Authors", paths.AUTHORS, groups.authors.rows),
        ("Map", paths.MAP, catalog.positions),
        ("New", paths.NEW, dated),
        ("Saved", paths.SAVED, True),
        (documents.label, documents.home, documents.entries),
    )
    taken = {link.url for link in own}
    built_in = (
        Address(label, url, True) for label, url, exists in sections if exists and url not in taken
    )
    return (*built_in, *own)


def _tool_pages(catalog: Catalog, site: Site) -> Iterator[Page]:
    yield Page(paths.file_of(paths.SEARCH), "search.html", {"site": site})
    yield Page(paths.file_of(paths.SAVED), "saved.html", {"site": site})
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
