"""Finds a catalog's topics, and files new papers under topics found earlier."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np
from msgspec import Struct

from papershelf.analysis.arrays import Floats, Ints, users_of
from papershelf.analysis.related import Neighbours
from papershelf.analysis.space import Space
from papershelf.analysis.terms import Terms, key_of
from papershelf.analysis.topics.choosing import Incumbents, choose
from papershelf.analysis.topics.gathering import NONE, Gathering, gather, membership, settle
from papershelf.analysis.topics.group import Group
from papershelf.analysis.topics.names import free_slug, key_phrases, merits, title_case
from papershelf.model import OTHER, LockedTopic

MOST_TOPICS = 48
MOST_OTHER = 0.15
SUBTOPICS_FROM = 2000
MOST_SUBTOPICS = 6
SMALLEST_SUBTOPIC = 10
STRICTNESS = 0.5
SUBTOPIC_STRICTNESS = 1.0


class Found(Struct, frozen=True):
    topics: tuple[LockedTopic, ...]
    assigned: list[tuple[str, ...]]
    """Slugs for each row."""


class Past(Struct, frozen=True):
    """The topics of the last fit."""

    topics: tuple[LockedTopic, ...]
    required: tuple[str, ...]
    """The slugs that the curator refers to."""
    overlap: float
    """The share of the papers, then and now, that both fits have."""


def fit_topics(space: Space, neighbours: Neighbours, past: Past) -> Found:
    group = Group.of(space, neighbours)
    fit = _Fit(space.terms, group, past)
    names = choose(group, space.terms, fit.merit, topic_count(len(group)), fit.incumbents(""))
    names, main, further = _cover_most(group, names, fit.merit)
    slugs = fit.add_topics(names, np.arange(len(group)), main, "")
    assigned = _slugs(slugs, main, further)
    if len(group) > SUBTOPICS_FROM:
        for place, parent in enumerate(slugs):
            for row, slug in fit.divide(parent, np.flatnonzero(main == place)):
                assigned[row] = (slug, *assigned[row][1:])
    return Found(tuple(fit.topics.values()), assigned)


def file_newcomers(space: Space, neighbours: Neighbours, found: Found) -> list[tuple[str, ...]]:
    """Give topics to the rows that have none, and leave the others as they are."""
    group = Group.of(space, neighbours)
    parents = {topic.slug: topic.parent or topic.slug for topic in found.topics}
    mains = [slugs[0] if slugs else "" for slugs in found.assigned]
    tops = [topic for topic in found.topics if not topic.parent and topic.slug != OTHER]
    if not tops:
        return [slugs or (OTHER,) for slugs in found.assigned]
    gathering = _regather(group, space.terms, tops, [parents.get(slug, "") for slug in mains])
    main = gathering.main(STRICTNESS)
    guessed = _slugs([topic.slug for topic in tops], main, gathering.further(main))
    assigned = [locked or guess for locked, guess in zip(found.assigned, guessed, strict=True)]

    families = np.array([parents.get(slugs[0], "") for slugs in assigned])
    for parent in {assigned[row][0] for row, slug in enumerate(mains) if not slug}:
        if children := [topic for topic in found.topics if topic.parent == parent]:
            rows = np.flatnonzero(families == parent)
            inner = _regather(group.within(rows), space.terms, children, [mains[r] for r in rows])
            for row, place in zip(rows, inner.main(SUBTOPIC_STRICTNESS), strict=True):
                if place != NONE and not mains[row]:
                    assigned[row] = (children[place].slug, *assigned[row][1:])
    return assigned


def topic_count(papers: int) -> int:
    return round(min(1.15 * papers**0.5, 4.2 * papers**0.22, MOST_TOPICS))


class _Fit:
    """The topics of a fit, as they are added."""

    def __init__(self, terms: Terms, group: Group, past: Past) -> None:
        self.terms, self.group, self.past = terms, group, past
        self.merit = merits(terms, group)
        self.mass = group.mentions.sum(axis=0)
        self.before = dict(zip(_columns(terms, past.topics), past.topics, strict=True))
        self.before.pop(NONE, None)
        self.topics = {OTHER: LockedTopic(slug=OTHER, name="Other", found=True)}
        self.names: list[int] = []

    def incumbents(self, parent: str) -> Incumbents:
        old = {c: t for c, t in self.before.items() if t.parent == parent and c not in self.names}
        required = [column for column, topic in old.items() if topic.slug in self.past.required]
        return Incumbents(tuple(old), tuple(required), self.past.overlap**0.5)

    def add_topics(self, names: list[int], rows: Ints, main: Ints, parent: str) -> list[str]:
        sums = membership(main, len(names)) @ self.group.mentions[rows]
        for place, name in enumerate(names):
            inside = sums[[place]].toarray()[0]
            phrases = key_phrases(self.terms, self.merit, name, inside, self.mass)
            if old := self.before.get(name):
                slug, title = old.slug, old.name
            else:
                title = title_case(phrases[0])
                slug = free_slug(title, {*self.topics, *(t.slug for t in self.before.values())})
            self.topics[slug] = LockedTopic(
                slug=slug, name=title, phrases=phrases, parent=parent, found=True
            )
        self.names += names
        return list(self.topics)[len(self.topics) - len(names) :]

    def divide(self, parent: str, rows: Ints) -> Iterator[tuple[int, str]]:
        """Add a topic's subtopics, and yield the rows that belong in one."""
        if len(rows) < 4 * SMALLEST_SUBTOPIC:
            return
        group = self.group.within(rows)
        # A subtopic's name must be at home in its topic.
        at_home = group.mentions.sum(axis=0) / (self.mass + 1)
        merit = self.merit * np.clip((at_home - 0.2) / 0.3, 0, 1)
        merit[users_of(group.mentions) < SMALLEST_SUBTOPIC // 2] = 0
        merit[self.names] = 0
        count = min(round(0.3 * len(rows) ** 0.5), MOST_SUBTOPICS)
        names = choose(group, self.terms, merit, count, self.incumbents(parent))
        if len(names) > 1:
            main = settle(group, names).main(SUBTOPIC_STRICTNESS)
            slugs = self.add_topics(names, rows, main, parent)
            yield from ((row, slugs[p]) for row, p in zip(rows, main, strict=True) if p != NONE)


def _cover_most(group: Group, names: list[int], merit: Floats) -> tuple[list[int], Ints, Ints]:
    """Gather the papers. While too many fit no topic, add the name that most of those mention."""
    most = 2 * topic_count(len(group)) + 4
    main, further = np.full(len(group), NONE), np.full((len(group), 0), NONE)
    while True:
        if names:
            gathering = settle(group, names)
            main = gathering.main(STRICTNESS)
            further = gathering.further(main)
        left = np.flatnonzero(main == NONE)
        promise = group.mentions[left].sum(axis=0) * merit
        promise[names] = 0
        if len(left) <= MOST_OTHER * len(group) or len(names) >= most or not promise.any():
            return names, main, further
        names = [*names, int(promise.argmax())]


def _regather(
    group: Group, terms: Terms, topics: Sequence[LockedTopic], mains: Collection[str]
) -> Gathering:
    places = {topic.slug: place for place, topic in enumerate(topics)}
    members = np.array([places.get(slug, NONE) for slug in mains])
    return gather(group, _columns(terms, topics), members)


def _columns(terms: Terms, topics: Sequence[LockedTopic]) -> list[int]:
    """The term that names each topic, if any paper still uses it."""
    keys = (np.uint64(key_of(topic.phrases[0] if topic.phrases else "")) for topic in topics)
    return [int(next(iter(np.flatnonzero(terms.keys == key)), NONE)) for key in keys]


def _slugs(slugs: list[str], main: Ints, further: Ints) -> list[tuple[str, ...]]:
    places = np.column_stack((main, further)).tolist()
    return [tuple(slugs[place] for place in row if place != NONE) or (OTHER,) for row in places]
