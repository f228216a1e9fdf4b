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
    anchor: str
    """The id that the title had as the file's first heading."""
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
    """In reading order."""
    home: str = paths.PAGES
    """Where the navigation leads: to the first page if the owner chose one, else the contents."""
    intro: OwnPage | None = None
    """The home page's introduction."""
    files: dict[str, bytes] = {}
    problems: tuple[Problem, ...] = ()

    def pages(self, site: Site) -> Iterator[Page]:
        links = tuple(Link(entry.title, entry.path) for entry in self.entries)
        context = {"site": site, "heading": self.label, "pages": links}
        if links:
            yield Page(paths.file_of(paths.PAGES), "pages.html", context)
        neighbours = zip((None, *links), (*links[1:], None), strict=False)
        for entry, (previous, next_) in zip(self.entries, neighbours, strict=False):
            own = {"page": entry, "previous_page": previous, "next_page": next_}
            yield Page(paths.file_of(entry.path), "page.html", context | own)


def skim(source: str) -> tuple[str, str, tuple[str, ...]]:
    """A page's opening heading, that heading's anchor, and each of its links as written."""
    from papershelf.render.converter import convert

    links: list[str] = []
    converted = convert(source, lambda url: links.append(url), is_page=True)
    return converted.title, converted.anchor, tuple(dict.fromkeys(links))
