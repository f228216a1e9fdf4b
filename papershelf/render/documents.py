"""The owner's own pages: the Markdown files that `pages` in papershelf.toml names."""

from collections.abc import Iterator

from markupsafe import Markup
from msgspec import Struct

from papershelf.core import paths
from papershelf.core.problems import Problem
from papershelf.render.theme import Page
from papershelf.render.views import Link, Site


class OwnPage(Struct, frozen=True):
    title: str
    path: str
    _source: str
    _targets: dict[str, str | None]
    """From each link as written to the one to publish."""

    @property
    def html(self) -> Markup:
        from papershelf.render.converter import convert

        return convert(self._source, self._targets.get, is_page=True).html


class OwnPages(Struct, frozen=True):
    label: str = ""
    entries: tuple[OwnPage, ...] = ()
    files: dict[str, bytes] = {}
    problems: tuple[Problem, ...] = ()

    @property
    def home(self) -> str:
        return self.entries[0].path if len(self.entries) == 1 else paths.PAGES

    def pages(self, site: Site) -> Iterator[Page]:
        links = tuple(Link(entry.title, entry.path) for entry in self.entries)
        context = {"site": site, "heading": self.label, "pages": links}
        if links:
            yield Page(paths.file_of(paths.PAGES), "pages.html", context)
        for entry in self.entries:
            yield Page(paths.file_of(entry.path), "page.html", context | {"page": entry})


def title_and_links(source: str) -> tuple[str, tuple[str, ...]]:
    """A page's opening heading, and each of its links as written."""
    from papershelf.render.converter import convert

    links: list[str] = []
    title = convert(source, lambda url: links.append(url), is_page=True).title
    return title, tuple(dict.fromkeys(links))
