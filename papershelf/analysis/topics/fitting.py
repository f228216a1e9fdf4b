"""Finds a catalog's topics, and files new papers under topics found earlier."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from papershelf.analysis.arrays import NONE, Floats, Ints, membership, users_of
from papershelf.analysis.related import Neighbours
from papershelf.analysis.space import Space
from papershelf.analysis.terms import Terms, key_of
from papershelf.analysis.topics.clustering import Clustering, score_clusters, spherical_kmeans
from papershelf.analysis.topics.group import Group
from papershelf.analysis.topics.names import free_slug, key_phrases, merits, title_case
from papershelf.analysis.topics.selection import Incumbents, first_fresh, select_names
from papershelf.core.model import OTHER, LockedTopic

MOST_TOPICS = 48
MOST_OTHER = 0.15
SUBTOPICS_FROM = 2000
MOST_SUBTOPICS = 6
SMALLEST_SUBTOPIC = 5
STRICTNESS = 0.35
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


class _Attempt(Struct, frozen=True):
    """One way to get papers out of "Other"."""

    caution: float
    """How much stricter to be in a small catalog, where likeness is often chance."""
    least_merit: float
    fewest_papers: int


ATTEMPTS = (
    _Attempt(0.6, 0.35, 2),
    _Attempt(0.3, 0.35, 2),
    _Attempt(0.1, 0.25, 2),
    _Attempt(0, 0, 1),
)


def fewest_papers(papers: int) -> int:
    """The size of the smallest topic that is worth finding."""
    return 4 if papers >= 50 else 3


def fit_topics(space: Space, neighbours: Neighbours, past: Past) -> Found:
    group = Group.of(space, neighbours)
    fit = _Fit(group, past)
    incumbents = fit.incumbents("")
    names = select_names(group, fit.merit, _topic_count(len(group)), incumbents)
    names, clustering = _with_members(group, names, STRICTNESS, 2, incumbents)
    names, places = _cover_most(group, names, clustering, fit.merit)
    slugs = fit.add_topics(group, names, places[:, 0], "")
    assigned = _slugs(slugs, places)
    if len(group) > SUBTOPICS_FROM:
        for place, parent in enumerate(slugs):
            for row, slug in fit.divide(parent, np.flatnonzero(places[:, 0] == place)):
                assigned[row] = (slug, *assigned[row][1:])
    return Found(tuple(fit.topics.values()), assigned)


def file_newcomers(space: Space, neighbours: Neighbours, found: Found) -> Found:
    """Give topics to the rows that have none, and leave the others as they are."""
    group = Group.of(space, neighbours)
    parents = {topic.slug: topic.parent or topic.slug for topic in found.topics}
    mains = [slugs[0] if slugs else "" for slugs in found.assigned]
    tops = [topic for topic in found.topics if not topic.parent and topic.slug != OTHER]
    if not tops or not space.terms.labels:
        return Found(found.topics, [slugs or (OTHER,) for slugs in found.assigned])
    clustering = _rescore(group, tops, [parents.get(slug, "") for slug in mains])
    places = _places(clustering, STRICTNESS + ATTEMPTS[1].caution * group.smallness)
    guessed = _slugs([topic.slug for topic in tops], places)
    assigned = [locked or guess for locked, guess in zip(found.assigned, guessed, strict=True)]

    families = np.array([parents[slugs[0]] for slugs in assigned])
    for parent in {assigned[row][0] for row, slug in enumerate(mains) if not slug}:
        if children := [topic for topic in found.topics if topic.parent == parent]:
            rows = np.flatnonzero(families == parent)
            inner = _rescore(group.within(rows), children, [mains[row] for row in rows])
            for row, place in zip(rows, inner.main(SUBTOPIC_STRICTNESS), strict=True):
                if place != NONE and not mains[row]:
                    assigned[row] = (children[place].slug, *assigned[row][1:])
    return Found(found.topics, assigned)


class _Fit:
    """The topics of a fit, as they are added."""

    def __init__(self, group: Group, past: Past) -> None:
        self.group, self.past = group, past
        self.merit = merits(group)
        self.mass = group.mentions.sum(axis=0).astype(np.float32)
        self.before = dict(zip(_names_of(past.topics, group.terms), past.topics, strict=True))
        self.before.pop(NONE, None)
        self.topics = {OTHER: LockedTopic(slug=OTHER, name="Other", found=True)}
        self.names: list[int] = []

    def incumbents(self, parent: str) -> Incumbents:
        """The old topics that stood in this place."""
        old = {
            name: topic
            for name, topic in self.before.items()
            if name not in self.names and topic.parent == parent
        }
        required = [name for name, topic in old.items() if topic.slug in self.past.required]
        return Incumbents(tuple(old), tuple(required), self.past.overlap**0.5)

    def add_topics(self, group: Group, names: list[int], main: Ints, parent: str) -> list[str]:
        slugs = []
        sums = (membership(main, len(names)) @ group.mention_rows).toarray()
        for name, inside in zip(names, sums, strict=True):
            phrases = key_phrases(group.terms, self.merit, name, inside, self.mass)
            if old := self.before.get(name):
                slug, title = old.slug, old.name
            else:
                title = title_case(phrases[0])
                slug = free_slug(title, {*self.topics, *(t.slug for t in self.before.values())})
            self.topics[slug] = LockedTopic(
                slug=slug, name=title, phrases=phrases, parent=parent, found=True
            )
            slugs.append(slug)
        self.names += names
        return slugs

    def divide(self, parent: str, rows: Ints) -> Iterator[tuple[int, str]]:
        """Add a topic's subtopics, and yield the rows that belong in one."""
        if len(rows) < 8 * SMALLEST_SUBTOPIC:
            return
        group, incumbents = self.group.within(rows), self.incumbents(parent)
        # A subtopic's name must be at home in its topic.
        at_home = group.mentions.sum(axis=0) / (self.mass + 1)
        merit = self.merit * np.clip((at_home - 0.2) / 0.3, 0, 1)
        merit[users_of(group.mentions) < SMALLEST_SUBTOPIC] = 0
        count = min(round(0.3 * len(rows) ** 0.5), MOST_SUBTOPICS)
        names = select_names(group, merit, count, incumbents, self.names)
        names, clustering = _with_members(
            group, names, SUBTOPIC_STRICTNESS, SMALLEST_SUBTOPIC, incumbents
        )
        if clustering and len(names) > 1:
            main = clustering.main(SUBTOPIC_STRICTNESS)
            slugs = self.add_topics(group, names, main, parent)
            yield from ((row, slugs[p]) for row, p in zip(rows, main, strict=True) if p != NONE)


def _topic_count(papers: int) -> int:
    return round(min(1.5 * math.sqrt(papers), max(16, 1.67 * papers**0.32), MOST_TOPICS))


def _with_members(
    group: Group, names: list[int], strictness: float, fewest: int, incumbents: Incumbents
) -> tuple[list[int], Clustering | None]:
    """Gather the papers round those names that draw enough of them or were there before."""
    if not names:
        return [], None
    clustering = spherical_kmeans(group, names)
    sizes = membership(clustering.main(strictness), len(names)).sum(axis=1)
    kept = [
        n for n, size in zip(names, sizes, strict=True) if size >= fewest or n in incumbents.names
    ]
    if kept == names:
        return names, clustering
    return kept, spherical_kmeans(group, kept) if kept else None


def _cover_most(
    group: Group, names: list[int], clustering: Clustering | None, merit: Floats
) -> tuple[list[int], Ints]:
    """While too many papers fit no topic, add a name that some of those mention."""
    most = 2 * _topic_count(len(group)) + 4
    places: Ints = np.full((len(group), 1), NONE)
    for attempt in ATTEMPTS:
        while True:
            if clustering:
                places = _places(clustering, STRICTNESS + attempt.caution * group.smallness)
            left = group.mention_rows[np.flatnonzero(places[:, 0] == NONE)]
            if left.shape[0] <= MOST_OTHER * len(group):
                return names, places
            is_able = (merit > attempt.least_merit) & (users_of(left) >= attempt.fewest_papers)
            name = first_fresh(group, left.sum(axis=0) * merit**2 * is_able, names)
            if name == NONE or len(names) >= most:
                break
            names = [*names, name]
            clustering = spherical_kmeans(group, names)
    return names, places


def _places(clustering: Clustering, strictness: float) -> Ints:
    """For each paper, the places of its topics, the main one first."""
    main = clustering.main(strictness)
    return np.column_stack((main, clustering.further(main)))


def _slugs(slugs: list[str], places: Ints) -> list[tuple[str, ...]]:
    return [tuple(slugs[p] for p in row if p != NONE) or (OTHER,) for row in places.tolist()]


def _rescore(group: Group, topics: Sequence[LockedTopic], mains: Sequence[str]) -> Clustering:
    places = {topic.slug: place for place, topic in enumerate(topics)}
    members = np.array([places.get(slug, NONE) for slug in mains])
    return score_clusters(group, _names_of(topics, group.terms), members)


def _names_of(topics: Sequence[LockedTopic], terms: Terms) -> list[int]:
    """The term that names each topic, or NONE if no paper uses it any more."""
    keys = (np.uint64(key_of(topic.phrases[0] if topic.phrases else "")) for topic in topics)
    return [int(next(iter(np.flatnonzero(terms.keys == key)), NONE)) for key in keys]
