"""Formats 1 and 2 know the addresses of papers and topics alone, and seal nothing.

The other lists' addresses are learnt from the site that was built with the lock, if that is still
there, and else the venues' from the papers' citations. A name that is spelt as it was then keeps
its address either way. Format 1 also lacks `citations` and `was`, which a build fills in.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.slugs import unique_slugs
from papershelf.lock.entries import Lock, LockedList, LockedPaper, tag

LIST_PAGE = re.compile(
    r"((?:authors|venues|years|collections|by/[^/]+)/[^/]+/)(page/\d+/)?index\.html"
)
"""The files of a site that `migrate` needs."""
_PAPER_LINK = re.compile(rb'href="[./]*papers/([^/"]+)/"')
_REDIRECT = re.compile(rb'http-equiv="refresh" content="0; url=[./]*([^"]+)"')
# Those releases gave so many venues a page.
_MOST_VENUES = 1000
_SAMPLE = 10


def migrate(lock: Lock, site: Iterable[tuple[str, bytes]]) -> Lock:
    """`site` has the files that match `LIST_PAGE`. `format` stays, to say where it came from."""
    members = _in_site(site) or _venues(lock.papers)
    lists = {path: LockedList(path) for path in members}
    for entry, ids in _topics(lock):
        lists[entry.path], members[entry.path] = entry, ids
    tags = defaultdict(list)
    for path, ids in sorted(members.items()):
        for id_ in ids:
            tags[id_].append(tag(path))
    known = {entry.tag for entry in lock.lists}  # From the other side of a conflict.
    papers = (
        replace(
            paper,
            lists=" ".join([*paper.lists.split(), *tags[paper.id]]),
            hides=int(paper.gone and bool(paper.keys)),
        )
        for paper in lock.papers
    )
    return replace(
        lock,
        topics=tuple(replace(topic, moved_to="") for topic in lock.topics),
        papers=tuple(papers),
        lists=(*lock.lists, *(one for one in lists.values() if one.tag not in known)),
    )


def _in_site(site: Iterable[tuple[str, bytes]]) -> dict[str, set[str]]:
    members, moved = defaultdict[str, set[str]](set), {}
    for name, content in site:
        if found := LIST_PAGE.fullmatch(name):
            members[found[1]] |= {
                id_.decode(errors="replace") for id_ in _PAPER_LINK.findall(content)
            }
            # `build --locked` writes redirects, and leaves the lock in its format.
            if redirect := _REDIRECT.search(content):
                moved[found[1]] = redirect[1].decode(errors="replace")
    return {path: members.get(moved.get(path, path), set()) for path in members}


def _venues(papers: Iterable[LockedPaper]) -> dict[str, set[str]]:
    members = defaultdict(set)
    for paper in papers:
        if paper.has_page and paper.citations and paper.citations[0].venue:
            members[paper.citations[0].venue].add(paper.id)
    largest = sorted(members, key=lambda venue: (-len(members[venue]), venue))[:_MOST_VENUES]
    slugs = unique_slugs({venue.casefold(): venue for venue in reversed(largest)}.values())
    return {paths.within(paths.VENUES, slug): members[venue] for venue, slug in slugs.items()}


def _topics(lock: Lock) -> Iterable[tuple[LockedList, set[str]]]:
    topics = {topic.slug: topic for topic in lock.topics}
    members = defaultdict[str, set[str]](set)
    for paper in lock.papers:
        for slug in filter(topics.__contains__, paper.topics):
            members[slug].add(paper.id)
            members[topics[slug].parent].add(paper.id)
    shown = {paper.id for paper in lock.papers if paper.has_page}
    for topic in (topic for topic in lock.topics if not topic.unlisted):
        path, ids, target = paths.topic(topic.slug), members[topic.slug], ""
        if topic.gone:
            heir = _last(topic.slug, {t.slug: t.moved_to for t in lock.topics if t.gone})
            target = paths.topic(heir) if heir else paths.TOPICS
            # A refit forgot its papers, so some of its heir's stand in for them.
            ids = ids or set(sorted(members[heir] & shown or shown)[:_SAMPLE])
        yield LockedList(path, tag(paths.TOPICS + topic.slug), target), ids


def _last(slug: str, moved: Mapping[str, str]) -> str:
    for _ in moved:
        slug = moved.get(slug, slug)
    return "" if slug in moved else slug
