"""The home page, which answers "what is in here?"."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import OTHER, Catalog, Paper
from papershelf.core.problems import Problem
from papershelf.core.wording import Wording
from papershelf.render.documents import OwnPage
from papershelf.render.groups import Groups
from papershelf.render.theme import Page
from papershelf.render.views import Count, Link, Site, TopicView

FEW_PAPERS = 100
NEWEST_PAPERS = 12
MOST_NAMES = 12
MOST_DOTS = 1500
FEWEST_DOTS = 30


class Totals(Struct, frozen=True):
    papers: int
    topics: int
    authors: int
    collections: int
    venues: int
    years: int


class Excerpt(Struct, frozen=True):
    """The first few entries of an index."""

    index: Link
    entries: Sequence[Count]
    is_whole: bool


def home_page(
    catalog: Catalog,
    groups: Groups,
    topics: tuple[TopicView, ...],
    all_papers: Page,
    intro: OwnPage | None,
    config: Config,
    site: Site,
) -> Page:
    groupings = (groups.authors, groups.collections, groups.venues, groups.years)
    sections, topic_count = _sections(groups, config), sum(t.slug != OTHER for t in topics)
    context = {
        "site": site,
        "intro": intro,
        "sections": sections,
        "totals": Totals(len(groups.papers), topic_count, *(len(g.rows) for g in groupings)),
        "topics": topics,
        "rows": [groups.rows[paper.id] for paper in groups.latest_additions[:NEWEST_PAPERS]],
        "newest_heading": _newest_heading(groups.latest_additions, groups.wording),
        "search": all_papers.context["search"],
        "selected": [groups.rows[paper.id] for paper in groups.papers if paper.selected],
        "listed": all_papers.context["sections"] if "all" in sections else (),
        "pager": all_papers.context["pager"],
        "collections": groups.collections.largest_first()[:MOST_NAMES],
        "venues": groups.venues.largest_first()[:MOST_NAMES],
        "years": groups.years.counts()[:MOST_NAMES],
        "excerpts": _excerpts(groups),
        "dots": _dots(catalog, groups),
    }
    return Page(paths.file_of(paths.HOME), "home.html", context)


def home_problems(catalog: Catalog, config: Config) -> tuple[Problem, ...]:
    if "selected" not in (config.home.sections or ()) or any(p.selected for p in catalog.papers):
        return ()
    where, cause = config.locate("home", "sections", "selected"), "no paper is selected"
    return (Problem(where, cause, "give some records `selected = true`", "notice"),)


def _sections(groups: Groups, config: Config) -> tuple[str, ...]:
    if config.home.sections is not None:
        chosen: tuple[str, ...] = tuple(dict.fromkeys(config.home.sections))
    elif len(groups.papers) > FEW_PAPERS:
        chosen = ("selected", "topics", "newest")
    elif groups.has_topics and not groups.topic_order[0].found:
        chosen = ("selected", "topics", "all")
    else:
        chosen = ("selected", "all", "topics")
    filled = {"selected": any(p.selected for p in groups.papers), "topics": groups.has_topics}
    return tuple(name for name in chosen if filled.get(name, True))


def _newest_heading(latest_additions: Sequence[Paper], wording: Wording) -> str:
    """Years alone do not say which papers are the newest."""
    shown = latest_additions[:NEWEST_PAPERS]
    years = sorted({paper.year or 0 for paper in shown})
    if shown and shown[0].first_seen != latest_additions[-1].first_seen:
        return wording.say("Recently added")
    if all(paper.month or paper.arxiv for paper in shown):
        return wording.say("Newest papers")
    if not years[0]:
        return wording.say("Some of the papers")
    if years[1:]:
        return wording.say("Papers from {first} to {last}", first=years[0], last=years[-1])
    return wording.say("Papers from {year}", year=years[0])


def _excerpts(groups: Groups) -> list[Excerpt]:
    authors = groups.authors
    people = [
        Count(authors.links[name], len(authors.rows[name]))
        for name, person in groups.people.items()
        if person.highlight
    ]
    # A lab's bibliography may have a long name for the venue of every paper.
    venues_recur = len(groups.venues.rows) * 2 <= len(groups.papers)
    listed = [
        *((field.index, field.counts()) for field in groups.filters.values()),
        (groups.collections.index, groups.collections.largest_first()),
        (groups.venues.index, groups.venues.largest_first() if venues_recur else []),
        (groups.years.index, groups.years.counts()),
    ]
    # An index that holds few of the papers comes last.
    listed.sort(key=lambda one: sum(entry.count for entry in one[1]) * 2 < len(groups.papers))
    index = Link(
        groups.wording.say("People"), paths.PEOPLE if groups.has_profiles else paths.AUTHORS
    )
    excerpts = [Excerpt(index, people[:MOST_NAMES], not people[MOST_NAMES:])] if people else []
    return excerpts + [
        Excerpt(index, entries[:MOST_NAMES], len(entries) <= MOST_NAMES)
        for index, entries in listed
        # One entry that holds every paper is no way to choose among them.
        if any(entry.count < len(groups.papers) for entry in entries)
    ]


def _dots(catalog: Catalog, groups: Groups) -> dict[str, list[tuple[int, int]]]:
    """A sample of the map, by hue, from 0 to 255 on both axes."""
    placed = [paper.id for paper in catalog.papers if paper.id in catalog.positions]
    if len(placed) < FEWEST_DOTS:
        return {}
    dots = defaultdict(list)
    for paper_id in placed[:: len(placed) // MOST_DOTS + 1]:
        chips, (x, y) = groups.rows[paper_id].topics, catalog.positions[paper_id]
        dots[chips[0].hue if chips else "none"].append((x // 16, y // 16))
    return dict(dots)
