"""The topic index, and each topic's list."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.alphabets import filed, initial
from papershelf.core.model import OTHER, Catalog, lineages
from papershelf.render.groups import Groups
from papershelf.render.headings import Headings
from papershelf.render.lists import ROWS_A_PAGE, list_pages
from papershelf.render.rows import Row
from papershelf.render.theme import Page
from papershelf.render.views import Chart, Count, Link, Site, TopicView
from papershelf.search.facets import search_path

MOST_YEARS_CHARTED = 30
FEW_TOPICS = 30
"""Up to here a reader takes the topics in at a glance, and needs no A to Z."""
SAME_START = 4
NEARBY_VOTES, MOST_NEARBY = 3, 5


class IndexEntry(Struct, frozen=True, gc=False, array_like=True):
    spelling: str
    """For a cross-reference, the words that lead to the topic."""
    link: Link
    count: int


def topic_views(groups: Groups) -> dict[str, TopicView]:
    """By slug, in the order in which they are shown."""
    years, topics = _charted_years(groups), groups.topic_order
    sizes = {slug: len(rows) for slug, rows in groups.topics.items()}
    children = defaultdict(list)
    for sub in topics:
        children[sub.parent].append(
            Count(Link(sub.name, groups.chips[sub.slug].path), sizes[sub.slug])
        )
    return {
        topic.slug: TopicView(
            slug=topic.slug,
            label=topic.name,
            path=groups.chips[topic.slug].path,
            hue=groups.chips[topic.slug].hue,
            count=sizes[topic.slug],
            phrases=topic.phrases,
            description=topic.description,
            chart=_chart(groups.topics[topic.slug], years),
            subtopics=tuple(children[topic.slug]),
        )
        for topic in topics
    }


def top_level(catalog: Catalog, views: dict[str, TopicView]) -> tuple[TopicView, ...]:
    subtopics = {topic.slug for topic in catalog.topics if topic.parent}
    return tuple(view for slug, view in views.items() if slug not in subtopics)


def topic_pages(
    catalog: Catalog, groups: Groups, views: dict[str, TopicView], headings: Headings, site: Site
) -> Iterator[Page]:
    letters = _a_to_z(catalog, views, groups.wording.locale)
    index = {"site": site, "topics": top_level(catalog, views), "letters": letters}
    yield Page(paths.file_of(paths.TOPICS), "topics.html", index)
    lines = lineages(catalog.topics)
    nearby = _nearby(groups, lines)
    for topic in catalog.topics:
        view, rows = views[topic.slug], groups.topics[topic.slug]
        above = (Link(views[slug].label, views[slug].path) for slug in lines[topic.slug][:-1])
        if view.subtopics and groups.is_large:
            # Past the first page, the subtopics' papers are left to the subtopics' own lists.
            chip = groups.chips[topic.slug]
            rows = rows[:ROWS_A_PAGE] + [row for row in rows[ROWS_A_PAGE:] if chip in row.topics]
        keys = [key for key in headings.keys if key != "topic"]
        context = {
            "site": site,
            "heading": topic.name,
            "parents": (Link(groups.wording.say("Topics"), paths.TOPICS), *above),
            "topic": view,
            "search": search_path("topic", topic.slug),
            "nearby": (),
        }
        *pages, last = list_pages(view.path, "topic.html", headings.arrange(rows, keys), context)
        yield from pages
        yield replace(last, context=last.context | {"nearby": tuple(nearby[topic.slug])})


def _a_to_z(
    catalog: Catalog, views: dict[str, TopicView], locale: str
) -> dict[str, list[IndexEntry]]:
    """By initial, every topic and the spellings that a reader would look for elsewhere."""
    topics = [topic for topic in catalog.topics if topic.slug != OTHER]
    if len(topics) <= FEW_TOPICS:
        return {}
    uses, entries = Counter(topic.name for topic in topics), []
    for topic in topics:
        view, has_namesake = views[topic.slug], uses[topic.name] > 1 and topic.parent
        label = f"{topic.name} ({views[topic.parent].label})" if has_namesake else topic.name
        # "Neural nets" needs no entry beside "Neural Networks".
        starts = {_sort_key(s, locale)[:SAME_START]: s for s in reversed(topic.spellings)}
        starts[_sort_key(topic.name, locale)[:SAME_START]] = ""
        entries += [IndexEntry(s, Link(label, view.path), view.count) for s in starts.values()]
    letters = defaultdict(list)
    for key, entry in sorted(
        ((_sort_key(entry.spelling or entry.link.label, locale), entry) for entry in entries),
        key=itemgetter(0),
    ):
        letters[initial(key, locale)].append(entry)
    return dict(letters)


def _sort_key(name: str, locale: str) -> str:
    return re.sub(r"[\0-/:-`{-\x7f]+", " ", filed(name, locale)).strip()


def _nearby(groups: Groups, lines: dict[str, tuple[str, ...]]) -> dict[str, list[Row]]:
    """For each found topic, papers outside it whose related papers are mostly in it."""
    found = {topic.slug for topic in groups.topic_order if topic.found}
    filed = {p.id: found & {s for own in p.topics for s in lines[own]} for p in groups.papers}
    close = []
    for paper in groups.papers:
        theirs = [s for other in paper.related for s in filed[other.id] - filed[paper.id]]
        close += [(-n, paper.id, s) for s in set(theirs) if (n := theirs.count(s)) >= NEARBY_VOTES]
    nearby: dict[str, list[Row]] = defaultdict(list)
    for _, id, slug in sorted(close):
        if len(nearby[slug]) < MOST_NEARBY:
            nearby[slug].append(groups.rows[id])
    return nearby


def _charted_years(groups: Groups) -> range:
    years = [int(year) for year in groups.years.rows]
    if len(years) < 2:
        return range(0)
    return range(min(years), max(years) + 1)[-MOST_YEARS_CHARTED:]


def _chart(rows: Sequence[Row], years: range) -> Chart | None:
    by_year = Counter([row.year for row in rows])
    counts = tuple(by_year[year] for year in years)
    return Chart(years.start, counts) if any(counts) else None
