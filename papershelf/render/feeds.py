"""What needs the site's address: Atom feeds and sitemaps."""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.model import Catalog
from papershelf.render.groups import Groups
from papershelf.render.theme import Page
from papershelf.render.views import Site
from papershelf.text import Text

NO_BASE_URL_NOTE = (
    "without a base URL there are no feeds, sitemap or canonical links, and the 404 page is plain; "
    "set base_url in papershelf.toml or pass --base-url"
)

ENTRIES_A_FEED = 50
URLS_A_SITEMAP = 50_000
ENTRY_NAMESPACE = uuid.UUID("6f1d3c0e-5b7a-4c52-9a44-0d8e7b21c9f3")
"""Never change this: feed readers would show every paper again."""


class FeedEntry(Struct, frozen=True, gc=False):
    _paper_id: str
    title: Text
    title_derived: bool
    authors: tuple[str, ...]
    summary: Text
    day: str

    @property
    def id(self) -> str:
        """Depends on nothing but the paper's id, so it outlives a move to another address."""
        return uuid.uuid5(ENTRY_NAMESPACE, self._paper_id).urn

    @property
    def path(self) -> str:
        return paths.paper(self._paper_id)


def feed_pages(catalog: Catalog, groups: Groups, site: Site) -> Iterator[Page]:
    entries = []
    by_topic = defaultdict(list)
    parents = {topic.slug: topic.parent for topic in catalog.topics}
    for paper in (paper for paper in groups.latest_additions if paper.first_seen):
        names = groups.rows[paper.id].names
        entry = FeedEntry(
            paper.id, paper.title, paper.title_derived, names, paper.gist, paper.first_seen
        )
        entries.append(entry)
        for slug in {*paper.topics, *[parents[slug] for slug in paper.topics]}:
            by_topic[slug].append(entry)
    first_day = entries[-1].day
    yield _feed(paths.HOME, site.title, entries, first_day, site)
    for slug, chip in groups.chips.items():
        yield _feed(chip.path, f"{chip.label} · {site.title}", by_topic[slug], first_day, site)


def _feed(home: str, title: str, entries: list[FeedEntry], first_day: str, site: Site) -> Page:
    day = entries[0].day if entries else first_day
    context = {"site": site, "heading": title, "home": home, "day": day}
    return Page(paths.feed(home), "feed.xml", context | {"entries": entries[:ENTRIES_A_FEED]})


def sitemap_pages(pages: Sequence[Page], site: Site) -> Iterator[Page]:
    urls = sorted(page.path.removesuffix(paths.INDEX_FILE) for page in pages)
    parts = [urls[start : start + URLS_A_SITEMAP] for start in range(0, len(urls), URLS_A_SITEMAP)]
    names = [paths.SITEMAP]
    if len(parts) > 1:
        names = [paths.sitemap_part(number) for number in range(1, len(parts) + 1)]
        yield Page(paths.SITEMAP, "sitemap.xml", {"site": site, "paths": names, "is_index": True})
    for name, part in zip(names, parts, strict=True):
        yield Page(name, "sitemap.xml", {"site": site, "paths": part, "is_index": False})
