"""The catalog's papers as list rows, grouped in each way that the site lists them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.config import BUILT_IN_FIELDS, Config, Person
from papershelf.core.fields import Slot, with_outer
from papershelf.core.model import OTHER, Catalog, Paper, Picture, Topic, lineages, topic_hues
from papershelf.core.rows import RowRules, value_label, value_order
from papershelf.core.slugs import unique_slugs
from papershelf.core.table import Column, Table
from papershelf.core.wording import Wording
from papershelf.lock.lists import AddressBook, Lists
from papershelf.render.ordering import (
    check_lists,
    in_list_order,
    in_topic_order,
    latest_first,
)
from papershelf.render.rows import Byline, Row, role
from papershelf.render.views import AnyLink, Chip, Count, Link, SearchLink, SlotView
from papershelf.text import Name
from papershelf.text.names import parse_name

MOST_VALUE_PAGES = 1000
"""A reference library can have a venue for every other paper, and hosts limit file counts."""


class Grouping(Struct, frozen=True):
    """Papers by author, venue, year or collection, or by one of the owner's fields."""

    key: str
    """Its name in `[lists]` and in a search."""
    index: Link
    rows: dict[str, list[Row]]
    links: dict[str, AnyLink]
    """By every spelling of a name; `rows` has only the one that is shown."""

    def with_pages(self) -> Iterable[tuple[str, Link, list[Row]]]:
        for name, rows in self.rows.items():
            if isinstance(link := self.links[name], Link):
                yield name, link, rows

    def counts(self) -> list[Count]:
        return [Count(self.links[name], len(rows)) for name, rows in self.rows.items()]

    def largest_first(self) -> list[Count]:
        return sorted(self.counts(), key=lambda one: (-one.count, one.link.label))


class Groups(Struct, frozen=True, kw_only=True):
    papers: list[Paper]
    """In the order of every list of rows."""
    latest_additions: list[Paper]
    rules: RowRules
    columns: tuple[Column, ...]
    rows: dict[str, Row]
    chips: dict[str, Chip]
    topic_order: list[Topic]
    topics: dict[str, list[Row]]
    """By slug. A topic has its subtopics' papers too."""
    names: dict[Name, str]
    """Every author's name as it is printed."""
    people: dict[str, Person]
    """The `[[people]]`, by printed name."""
    portraits: dict[str, Picture]
    authors: Grouping
    venues: Grouping
    years: Grouping
    """The latest first."""
    collections: Grouping
    sessions: dict[str, Link]
    field_labels: dict[str, str]
    """Of every field that is declared or in use, the declared ones first."""
    filters: dict[str, Grouping]
    """By name, the fields that have pages, each with its values in order."""

    @property
    def wording(self) -> Wording:
        return self.rules.wording

    @property
    def is_large(self) -> bool:
        return self.rules.is_large

    @property
    def has_topics(self) -> bool:
        """Whether there is any but "Other"."""
        return bool(self.topic_order) and self.topic_order[0].slug != OTHER

    @property
    def has_profiles(self) -> bool:
        return any(person.has_profile for person in self.people.values())

    def slot_view(self, slot: Slot) -> SlotView:
        session = self.sessions.get(slot.session)
        return SlotView(
            slot.start, slot.end, slot.room, session, slot.time_zone, self.wording.locale
        )

    @property
    def groupings(self) -> list[Grouping]:
        """Those that have an index."""
        every = (self.authors, self.collections, self.venues, self.years, *self.filters.values())
        return [grouping for grouping in every if grouping.rows]


class _PrintedNames(dict[Name, str]):
    def __missing__(self, name: Name) -> str:
        self[name] = printed = str(name)
        return printed


def group_papers(catalog: Catalog, config: Config, book: AddressBook) -> Groups:
    """Every list that has a page gets its address from the book."""
    in_use = sorted({name for paper in catalog.papers for name in paper.fields})
    fields = {name: config.field(name) for name in (*config.fields, *BUILT_IN_FIELDS, *in_use)}
    check_lists(config, list(fields))
    wording = config.wording
    by_date = latest_first(catalog.papers)
    papers = in_list_order(by_date, config)
    hues = topic_hues(catalog.topics)
    chips = {t.slug: Chip(t.name, paths.topic(t.slug), hues[t.slug]) for t in catalog.topics}
    rules, table, printed = RowRules(papers, config), Table(catalog, config), _PrintedNames()
    rows = [_row(paper, rules, table, chips, printed) for paper in papers]
    lines = lineages(catalog.topics)
    by_topic = gather(rows, ([slug for own in p.topics for slug in lines[own]] for p in papers))
    topics = {slug: by_topic.get(slug, []) for slug in chips}
    book.place(Lists(index=paths.TOPICS, papers=topics, wanted=topics, slugs=lambda slug: [slug]))
    people = {printed[parse_name(person.name)]: person for person in config.people}
    filters = [name for name in fields if fields[name].filter and name in in_use]
    return Groups(
        papers=papers,
        latest_additions=sorted(by_date, key=attrgetter("first_seen"), reverse=True),
        rules=rules,
        columns=table.columns,
        rows={row.id: row for row in rows},
        chips=chips,
        topic_order=in_topic_order(catalog.topics, {slug: len(topics[slug]) for slug in topics}),
        topics=topics,
        names=printed,
        people=people,
        portraits=catalog.portraits,
        authors=_by_author(rows, people, config.author_pages, book, wording),
        venues=_by_value(
            "venue",
            Link(wording.say("Venues"), paths.VENUES),
            rows,
            [(p.venue,) for p in papers],
            book,
        ),
        years=_by_year(rows, book, wording),
        collections=_by_value(
            "collection",
            Link(wording.say("Collections"), paths.COLLECTIONS),
            rows,
            [paper.collections and with_outer(paper.collections) for paper in papers],
            book,
            most_pages=None,
        ),
        sessions=_sessions(papers, rows, book, wording),
        field_labels={name: field.label for name, field in fields.items()},
        filters={name: by_field(name, papers, rows, config, book) for name in filters},
    )


def _row(
    paper: Paper, rules: RowRules, table: Table, chips: dict[str, Chip], printed: dict[Name, str]
) -> Row:
    names = paper.authors or paper.editors
    marks = tuple([name.marks for name in names])
    byline = Byline(
        tuple([printed[name] for name in names]),
        marks if any(marks) else (),
        role(len(names), rules.wording) if names and not paper.authors else "",
        paper.more_authors,
        rules.byline,
        rules.wording.say("et al."),
    )
    return Row(
        paper.id,
        paper.title,
        paper.title_derived,
        byline,
        paper.venue,
        paper.year,
        paper.retraction,
        rules.facts(paper),
        paper.gist,
        tuple([chips[slug] for slug in paper.topics]),
        paper.thumbnail,
        tuple(paper.fields.items()),
        table.cells(paper),
    )


def gather(rows: Sequence[Row], names: Iterable[Iterable[str]]) -> dict[str, list[Row]]:
    """The rows under each name, given the names of each row."""
    groups: defaultdict[str, list[Row]] = defaultdict(list)
    for row, own_names in zip(rows, names, strict=True):
        for name in own_names:
            group = groups[name]
            if not group or group[-1] is not row:
                group.append(row)
    groups.pop("", None)
    return dict(groups)


def _by_author(
    rows: Sequence[Row],
    people: dict[str, Person],
    most_pages: int,
    book: AddressBook,
    wording: Wording,
) -> Grouping:
    groups = gather(rows, (row.byline.names for row in rows))
    groups |= {name: groups.get(name, []) for name, person in people.items() if person.is_member}
    lists = Lists(
        index=paths.AUTHORS,
        papers=groups,
        wanted=[name for name, own in groups.items() if len(own) > 1 or name in people],
        most=most_pages,
        exempt=people.keys() & groups.keys(),
        are_people=True,
    )
    return Grouping(
        "author", Link(wording.say("Authors"), paths.AUTHORS), groups, _links("author", lists, book)
    )


def _by_year(rows: Sequence[Row], book: AddressBook, wording: Wording) -> Grouping:
    groups = gather(rows, ([str(row.year or "")] for row in rows))
    groups = {year: groups[year] for year in sorted(groups, key=int, reverse=True)}
    links = _links("year", Lists(index=paths.YEARS, papers=groups, wanted=groups), book)
    return Grouping("year", Link(wording.say("Years"), paths.YEARS), groups, links)


def _sessions(
    papers: Sequence[Paper], rows: Sequence[Row], book: AddressBook, wording: Wording
) -> dict[str, Link]:
    groups = gather(rows, ([slot.session for slot in paper.slots] for paper in papers))
    pages = book.place(Lists(index=paths.PROGRAMME, papers=groups, wanted=groups))
    label = wording.say("Session")
    return {name: Link(value_label(label, name, wording), pages[name]) for name in groups}


def by_field(
    name: str, papers: Sequence[Paper], rows: Sequence[Row], config: Config, book: AddressBook
) -> Grouping:
    field = config.field(name)
    slug = name if re.fullmatch(r"[\w-]+", name, re.ASCII) else unique_slugs([name])[name]
    index = Link(field.label, paths.field(slug))
    found = _by_value(name, index, rows, [paper.fields.get(name, ()) for paper in papers], book)
    links: dict[str, AnyLink] = {
        value: Link(value_label(field.label, link.label, config.wording), link.path)
        if isinstance(link, Link)
        else link
        for value, link in found.links.items()
    }
    values = sorted(found.rows, key=value_order(field.order, found.rows, config.wording.locale))
    return Grouping(name, index, {value: found.rows[value] for value in values}, links)


def _by_value(
    key: str,
    index: Link,
    rows: Sequence[Row],
    values: Sequence[Sequence[str]],
    book: AddressBook,
    most_pages: int | None = MOST_VALUE_PAGES,
) -> Grouping:
    """Values that differ only in case go under the commonest spelling."""
    uses = Counter(value for own in values for value in own if value)
    commonest = {value.casefold(): value for value in sorted(uses, key=lambda v: (uses[v], v))}
    shown = {value: commonest[value.casefold()] for value in uses}
    groups = gather(rows, ([shown[value] for value in own if value] for own in values))
    links = _links(
        key, Lists(index=index.path, papers=groups, wanted=groups, most=most_pages), book
    )
    return Grouping(key, index, groups, {value: links[shown[value]] for value in uses})


def _links(key: str, lists: Lists, book: AddressBook) -> dict[str, AnyLink]:
    pages = book.place(replace(lists, search=lambda name: SearchLink(name, key).path))
    return {n: Link(n, pages[n]) if n in pages else SearchLink(n, key) for n in lists.papers}
