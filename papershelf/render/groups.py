"""The catalog's papers as list rows, grouped in each way that the site lists them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Catalog, Paper, Topic, topic_hues
from papershelf.render.slugs import unique_slugs
from papershelf.render.views import AnyLink, Chip, Count, Link, Row, SearchLink
from papershelf.text import Name

MOST_VENUE_PAGES = 1000
"""A reference library can have a venue for every other paper, and hosts limit file counts."""
LARGE_CATALOG = 25_000
"""Past this many papers, lists and data files say less of each, so that the site fits a host."""
INDEXES = {"author": paths.AUTHORS, "venue": paths.VENUES, "collection": paths.COLLECTIONS}


class Grouping(Struct, frozen=True):
    """Papers by author, venue, year or collection."""

    rows: dict[str, list[Row]]
    links: dict[str, AnyLink]
    """By every spelling of a name; `rows` has only the one that is shown."""

    def with_pages(self) -> Iterable[tuple[Link, list[Row]]]:
        for name, rows in self.rows.items():
            if isinstance(link := self.links[name], Link):
                yield link, rows

    def counts(self) -> list[Count]:
        """The largest first."""
        names = sorted(self.rows, key=lambda name: (-len(self.rows[name]), name))
        return [Count(self.links[name], len(self.rows[name])) for name in names]


class Groups(Struct, frozen=True, kw_only=True):
    papers: list[Paper]
    """The latest publication first, as in every list of rows."""
    latest_additions: list[Paper]
    rows: dict[str, Row]
    chips: dict[str, Chip]
    topics: dict[str, list[Row]]
    """By slug. A topic has its subtopics' papers too."""
    names: dict[Name, str]
    """Every author's name as it is printed."""
    authors: Grouping
    venues: Grouping
    years: Grouping
    collections: Grouping

    @property
    def is_large(self) -> bool:
        return len(self.papers) > LARGE_CATALOG


class _PrintedNames(dict[Name, str]):
    def __missing__(self, name: Name) -> str:
        self[name] = printed = str(name)
        return printed


def group_papers(catalog: Catalog, config: Config) -> Groups:
    papers = sorted(catalog.papers, key=_publication_order, reverse=True)
    chips = _chips(catalog.topics)
    printed = _PrintedNames()
    rows = [_row(paper, chips, printed) for paper in papers]
    parents = {topic.slug: topic.parent for topic in catalog.topics}
    topics = _gather(rows, ([*p.topics, *(parents[s] for s in p.topics)] for p in papers))
    authors = _gather(rows, (row.names for row in rows))
    years = _gather(rows, ([str(paper.year or "")] for paper in papers))
    repeat_authors = [name for name, own in authors.items() if len(own) > 1]
    return Groups(
        papers=papers,
        latest_additions=sorted(papers, key=attrgetter("first_seen"), reverse=True),
        rows={row.id: row for row in rows},
        chips=chips,
        names=printed,
        topics={slug: topics.get(slug, []) for slug in chips},
        authors=_linked(authors, "author", _largest(authors, repeat_authors, config.author_pages)),
        venues=_ignoring_case(rows, [(p.venue,) for p in papers], "venue", MOST_VENUE_PAGES),
        years=Grouping(
            years, {year: Link(year, paths.within(paths.YEARS, year)) for year in years}
        ),
        collections=_ignoring_case(rows, [p.collections for p in papers], "collection", None),
    )


def _publication_order(paper: Paper) -> tuple[int, int, int, str]:
    # An arXiv id starts with its month, and is often the only date finer than the year.
    return paper.year or 0, paper.month or 0, paper.day or 0, paper.arxiv


def _chips(topics: Sequence[Topic]) -> dict[str, Chip]:
    hues = topic_hues(topics)
    return {
        topic.slug: Chip(topic.name, paths.topic(topic.slug), hues[topic.slug]) for topic in topics
    }


def _row(paper: Paper, chips: dict[str, Chip], printed: dict[Name, str]) -> Row:
    return Row(
        paper.id,
        paper.title,
        paper.title_derived,
        tuple([printed[name] for name in paper.authors]),
        paper.venue,
        paper.year,
        paper.gist,
        tuple([chips[slug] for slug in paper.topics]),
    )


def _gather(rows: Sequence[Row], names: Iterable[Iterable[str]]) -> dict[str, list[Row]]:
    groups: defaultdict[str, list[Row]] = defaultdict(list)
    for row, own_names in zip(rows, names, strict=True):
        for name in own_names:
            group = groups[name]
            if not group or group[-1] is not row:
                group.append(row)
    groups.pop("", None)
    return dict(groups)


def _largest(groups: dict[str, list[Row]], names: Iterable[str], most: int | None) -> list[str]:
    return sorted(names, key=lambda name: (-len(groups[name]), name))[:most]


def _linked(groups: dict[str, list[Row]], kind: str, with_pages: list[str]) -> Grouping:
    links: dict[str, AnyLink] = {name: SearchLink(name, kind) for name in groups}
    links |= {
        name: Link(name, paths.within(INDEXES[kind], slug))
        for name, slug in unique_slugs(with_pages).items()
    }
    return Grouping(groups, links)


def _ignoring_case(
    rows: Sequence[Row], names: Sequence[Sequence[str]], kind: str, most_pages: int | None
) -> Grouping:
    """Group names that differ only in case under the commonest spelling."""
    uses = Counter(name for own in names for name in own if name)
    commonest = {name.casefold(): name for name in sorted(uses, key=lambda n: (uses[n], n))}
    groups = _gather(rows, ([commonest[name.casefold()] for name in own if name] for own in names))
    links = _linked(groups, kind, _largest(groups, groups, most_pages)).links
    return Grouping(groups, {name: links[commonest[name.casefold()]] for name in uses})
