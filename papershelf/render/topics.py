"""The topic index, and each topic's list."""

from collections import Counter
from collections.abc import Iterator, Sequence

from papershelf.core import paths
from papershelf.core.model import Catalog
from papershelf.render.groups import Groups
from papershelf.render.headings import Headings
from papershelf.render.lists import ROWS_A_PAGE, list_pages
from papershelf.render.rows import Row
from papershelf.render.theme import Page
from papershelf.render.views import Chart, Count, Link, Site, TopicView
from papershelf.search.facets import search_path

MOST_YEARS_CHARTED = 30


def topic_views(groups: Groups) -> dict[str, TopicView]:
    """By slug, in the order in which they are shown."""
    years, topics = _charted_years(groups), groups.topic_order
    sizes = {slug: len(rows) for slug, rows in groups.topics.items()}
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
            subtopics=tuple(
                Count(Link(sub.name, groups.chips[sub.slug].path), sizes[sub.slug])
                for sub in topics
                if sub.parent == topic.slug
            ),
        )
        for topic in topics
    }


def top_level(catalog: Catalog, views: dict[str, TopicView]) -> tuple[TopicView, ...]:
    subtopics = {topic.slug for topic in catalog.topics if topic.parent}
    return tuple(view for slug, view in views.items() if slug not in subtopics)


def topic_pages(
    catalog: Catalog, groups: Groups, views: dict[str, TopicView], headings: Headings, site: Site
) -> Iterator[Page]:
    yield Page(
        paths.file_of(paths.TOPICS),
        "topics.html",
        {"site": site, "topics": top_level(catalog, views)},
    )
    for topic in catalog.topics:
        view, rows = views[topic.slug], groups.topics[topic.slug]
        parents = [Link("Topics", paths.TOPICS)]
        if topic.parent:
            parents.append(Link(views[topic.parent].label, views[topic.parent].path))
        if view.subtopics and groups.is_large:
            # Past the first page, the subtopics' papers are left to the subtopics' own lists.
            chip = groups.chips[topic.slug]
            rows = rows[:ROWS_A_PAGE] + [row for row in rows[ROWS_A_PAGE:] if chip in row.topics]
        keys = [key for key in headings.keys if key != "topic"]
        context = {
            "site": site,
            "heading": topic.name,
            "parents": tuple(parents),
            "topic": view,
            "search": search_path("topic", topic.slug),
        }
        yield from list_pages(view.path, "topic.html", headings.arrange(rows, keys), context)


def _charted_years(groups: Groups) -> range:
    years = [int(year) for year in groups.years.rows]
    if len(years) < 2:
        return range(0)
    return range(min(years), max(years) + 1)[-MOST_YEARS_CHARTED:]


def _chart(rows: Sequence[Row], years: range) -> Chart | None:
    by_year = Counter([row.year for row in rows])
    counts = tuple(by_year[year] for year in years)
    return Chart(years.start, counts) if any(counts) else None
