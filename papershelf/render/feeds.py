"""What needs the site's address: Atom feeds, sitemaps and robots.txt."""

import uuid
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.model import Catalog, Paper, lineages
from papershelf.core.wording import Wording
from papershelf.render.groups import Groups
from papershelf.render.theme import Page, Theme
from papershelf.render.views import Site
from papershelf.text import Text

NO_BASE_URL_NOTE = (
    "without a base URL there are no feeds, sitemap or canonical links, and the 404 page is plain; "
    "set base_url in papershelf.toml or pass --base-url"
)

ENTRIES_A_FEED = 50
URLS_A_SITEMAP = 50_000
ID_NAMESPACE = uuid.UUID("6f1d3c0e-5b7a-4c52-9a44-0d8e7b21c9f3")
"""Never change this: feed readers would show every paper again."""


class FeedEntry(Struct, frozen=True, gc=False):
    _name: str
    """A paper's id, or anything else that no other entry has."""
    path: str
    title: Text
    title_derived: bool
    authors: tuple[str, ...]
    summary: Text
    day: str

    @property
    def id(self) -> str:
        """Does not depend on the site's address, so it outlives a move to another."""
        return uuid.uuid5(ID_NAMESPACE, self._name).urn


def feed_pages(catalog: Catalog, groups: Groups, site: Site) -> Iterator[Page]:
    wording, lines = groups.wording, lineages(catalog.topics)
    dated = [paper for paper in groups.latest_additions if paper.first_seen]
    by_topic = defaultdict(list)
    for paper in dated:
        for slug in {slug for own in paper.topics for slug in lines[own]}:
            by_topic[slug].append(paper)

    def entries(papers: list[Paper]) -> list[FeedEntry]:
        return [
            FeedEntry(
                p.id,
                p.path,
                p.title,
                p.title_derived,
                groups.rows[p.id].names,
                p.gist,
                p.first_seen,
            )
            for p in papers[:ENTRIES_A_FEED]
        ]

    first_day = dated[-1].first_seen
    yield _feed(paths.HOME, site.title, entries(dated), first_day, site)
    for slug, chip in groups.chips.items():
        title = f"{chip.label} · {site.title}"
        yield _feed(chip.path, title, entries(by_topic[slug]), first_day, site)
    names = {chip.path: chip.label for chip in groups.chips.values()}
    for old, new in sorted(catalog.redirects.items()):
        if old.startswith(paths.TOPICS) and old not in names:
            notice = _moved(old, new, names.get(new), first_day, site, wording)
            title = wording.say("A former topic")
            yield _feed(old, f"{title} · {site.title}", [notice], first_day, site)


def _moved(
    old: str, new: str, new_name: str | None, day: str, site: Site, wording: Wording
) -> FeedEntry:
    """The one entry of a gone topic's feed. Its day never changes, so it is news only once."""
    title = wording.say("This topic is gone")
    if new_name:
        title = wording.say("This topic is now part of “{topic}”", topic=new_name)
    feed = site.base_url + paths.feed(new if new_name else paths.HOME)
    summary = wording.say("This feed gets no more papers. Follow {feed} instead.", feed=feed)
    return FeedEntry(f"{old} {new}", new, Text(title), False, (), Text(summary), day)


def _feed(home: str, title: str, entries: list[FeedEntry], first_day: str, site: Site) -> Page:
    context = {
        "site": site,
        "id": uuid.uuid5(ID_NAMESPACE, f"{paths.feed(home)} {site.title}").urn,
        "heading": title,
        "home": home,
        "day": entries[0].day if entries else first_day,
        "entries": entries,
    }
    return Page(paths.feed(home), "feed.xml", context)


def robots_file(theme: Theme, site: Site) -> dict[str, bytes]:
    """Crawlers look for it only at a host's root."""
    if (own := theme.own.static.get(paths.ROBOTS)) is not None:
        return {paths.ROBOTS: own}
    if not site.base_url or urlsplit(site.base_url).path != "/":
        return {}
    text = f"User-agent: *\nAllow: /\n\nSitemap: {site.base_url}{paths.SITEMAP}\n"
    return {paths.ROBOTS: text.encode()}


def sitemap_pages(files: Sequence[str], site: Site) -> Iterator[Page]:
    urls = sorted(file.removesuffix(paths.INDEX_FILE) for file in files)
    parts = [urls[start : start + URLS_A_SITEMAP] for start in range(0, len(urls), URLS_A_SITEMAP)]
    names = [paths.SITEMAP]
    if len(parts) > 1:
        names = [paths.sitemap_part(number) for number in range(1, len(parts) + 1)]
        yield Page(paths.SITEMAP, "sitemap.xml", {"site": site, "paths": names, "is_index": True})
    for name, part in zip(names, parts, strict=True):
        yield Page(name, "sitemap.xml", {"site": site, "paths": part, "is_index": False})
