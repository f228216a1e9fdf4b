"""Finds a catalog's topics, and files each paper under the names that it bears out."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from papershelf.analysis.arrays import NONE, Floats, Ints, blocks, membership, users_of
from papershelf.analysis.related import Neighbours
from papershelf.analysis.space import Space
from papershelf.analysis.terms import columns_of
from papershelf.analysis.topics import names
from papershelf.analysis.topics.evidence import BLOCK, Evidence, Group
from papershelf.analysis.topics.names import LEAST_MERIT, Phrases, parts_of
from papershelf.analysis.topics.selection import LARGE_TOPIC, select_names
from papershelf.core.model import OTHER, LockedTopic

FEWEST_PAPERS = 4
MOST_CANDIDATES = (500, 80)
"""For topics, and for the subtopics of one."""
ROUNDS = 3
LEAST_VOTE = 0.18
"""The share of its neighbours that files a paper under a name whose words it lacks."""
FURTHER_TOPICS, FURTHER_FIT = 2, 0.22
LEAST_PHRASE_MERIT = 0.4
GOOD_WORD = 0.55
"""A lone word of less merit than this needs more papers, in proportion."""
SUBTOPIC_MERIT, WIDEST_SUBTOPIC = 0.5, 0.6
STRANGER, NATIVE = 0.2, 0.5
"""Between these shares of its mentions inside a topic, a phrase comes to belong under it."""


class Found(Struct, frozen=True):
    topics: tuple[LockedTopic, ...]
    assigned: list[tuple[str, ...]]
    """Slugs for each row."""


class Past(Struct, frozen=True):
    topics: tuple[LockedTopic, ...]
    """All that the lock has."""
    required: tuple[str, ...]
    """The slugs that the curator refers to."""


def fit_topics(space: Space, neighbours: Neighbours, past: Past) -> Found:
    fit = _Fit(Group.of(space, neighbours), space.english, past)
    assigned = [slugs or (OTHER,) for slugs in fit.divide(fit.group, fit.merit, "")]
    mains = np.array([slugs[0] for slugs in assigned])
    for parent in list(fit.topics):
        rows = np.flatnonzero(mains == parent)
        is_required = any(t.parent == parent and t.slug in past.required for t in past.topics)
        if len(rows) >= (1 if is_required else LARGE_TOPIC):
            group = fit.group.within(rows)
            for row, inner in zip(rows, fit.divide(group, fit.at_home(group), parent), strict=True):
                assigned[row] = (*(inner[:1] or [parent]), *assigned[row][1:])
    other = LockedTopic(slug=OTHER, name="Other", found=True)
    return Found((other, *fit.topics.values()), assigned)


def file_newcomers(space: Space, neighbours: Neighbours, found: Found) -> Found:
    """Give topics to the rows that have none, and leave the others as they are."""

    def guess(papers: Group, parent: str) -> list[tuple[str, ...]]:
        topics = [t for t in found.topics if t.parent == parent and t.slug != OTHER]
        places = _file(papers, _fits(papers, [parts_of(t.name, t.phrases) for t in topics]), parent)
        return _slugs([topic.slug for topic in topics], places)

    guessed = guess(group := Group.of(space, neighbours), "")
    assigned = [old or new or (OTHER,) for old, new in zip(found.assigned, guessed, strict=True)]
    parents = {topic.slug: topic.parent or topic.slug for topic in found.topics}
    families = np.array([parents[slugs[0]] for slugs in assigned])
    for parent in set(families[[not slugs for slugs in found.assigned]].tolist()):
        rows = np.flatnonzero(families == parent)
        for row, inner in zip(rows, guess(group.within(rows), parent), strict=True):
            if inner and not found.assigned[row]:
                assigned[row] = (inner[0], *assigned[row][1:])
    return Found(found.topics, assigned)


class _Fit:
    """The topics of a fit, as they are added."""

    def __init__(self, group: Group, english: Ints, past: Past) -> None:
        self.group, self.past = group, past
        self.merit = names.merits(group.terms, group.mentions[english])
        self.mass = group.mentions.sum(axis=0).astype(np.float32)
        self.topics: dict[str, LockedTopic] = {}
        self.taken: dict[tuple[str, str], frozenset[str]] = {}

    def at_home(self, group: Group) -> Floats:
        """The merits of names for subtopics, which belong in their topic and are narrower."""
        users, share = users_of(group.mentions), group.mentions.sum(axis=0) / (self.mass + 1)
        merit: Floats = self.merit * np.clip((share - STRANGER) / (NATIVE - STRANGER), 0, 1)
        is_narrower = (users >= FEWEST_PAPERS) & (users <= WIDEST_SUBTOPIC * len(group))
        return merit * (is_narrower & (self.merit > SUBTOPIC_MERIT))

    def divide(self, group: Group, merit: Floats, parent: str) -> list[tuple[str, ...]]:
        """Add topics for the whole catalog, or subtopics for a topic. Return each row's slugs."""
        merits, old = self._candidates(group, merit, parent)
        required = [name for name, topic in old.items() if topic.slug in self.past.required]
        chosen = select_names(group, merits, list(old), required, parent)
        fits = _fits(group, chosen)
        scale = [max(names.is_word(name[0]) * GOOD_WORD / merits[name[0]], 1) for name in chosen]
        fewest = FEWEST_PAPERS * np.array(scale) * [name not in required for name in chosen]
        while True:
            members = membership((places := _file(group, fits, parent))[:, 0], len(chosen))
            lack = fewest - np.diff(members.indptr)
            if lack.max(initial=0) <= 0:
                break
            chosen.pop(worst := lack.argmax())
            fits, fewest = np.delete(fits, worst, axis=1), np.delete(fewest, worst)
        if parent and len(chosen) < 2 and not required:
            return [()] * len(group)

        slugs, sums = [], members @ group.mentions
        for place, name in enumerate(chosen):
            inside = sums[place : place + 1]
            phrases = names.key_phrases(group.terms, self.merit, name, inside, self.mass)
            title = old[name].name if name in old else names.written(name)
            slugs.append(slug := old[name].slug if name in old else self._slug(title))
            self.topics[slug] = LockedTopic(
                slug=slug, name=title, phrases=phrases, parent=parent, found=True
            )
            self.taken |= {names.ends_of(phrase): names.stems_of(phrase) for phrase in name}
        return _slugs(slugs, places)

    def _candidates(
        self, group: Group, merit: Floats, parent: str
    ) -> tuple[dict[str, float], dict[Phrases, LockedTopic]]:
        """Phrases with their merits, and the last fit's topics that are still sound or required."""
        least = np.where(group.terms.sizes > 1, LEAST_PHRASE_MERIT, LEAST_MERIT)
        able = np.flatnonzero(merit > least)
        promise = merit[able] ** 2 * group.mentions.sum(axis=0)[able]
        best = able[np.argsort(-promise, kind="stable")[: MOST_CANDIDATES[bool(parent)]]]
        merits = {group.terms.labels[term]: float(merit[term]) for term in best}
        merits = {phrase: merit for phrase, merit in merits.items() if not self._is_taken(phrase)}
        old = {}
        for topic in self.past.topics:
            if topic.found and topic.parent == parent and topic.slug not in (OTHER, *self.topics):
                terms = columns_of(name := parts_of(topic.name, topic.phrases), group.terms)
                own = np.array([merit[term] if term != NONE else 0 for term in terms])
                is_sound = own.min() > LEAST_MERIT / 2 and not any(map(self._is_taken, name))
                if is_sound or (topic.slug in self.past.required and terms.max() != NONE):
                    old[name] = topic
                    merits |= zip(name, np.maximum(own, LEAST_MERIT).tolist(), strict=True)
        return merits, old

    def _is_taken(self, phrase: str) -> bool:
        """Whether a phrase is in a topic's name already, or is a wider form of one that is."""
        is_wider = names.stems_of(phrase).issubset
        return names.ends_of(phrase) in self.taken or any(map(is_wider, self.taken.values()))

    def _slug(self, name: str) -> str:
        """A name that the lock knows gets its address back."""
        taken = (t.slug for t in self.past.topics if t.name.casefold() != name.casefold())
        return names.free_slug(name, {OTHER, *self.topics, *taken})


def _fits(group: Group, chosen: Sequence[Phrases]) -> Floats:
    """Papers by names: how well the best of the name's phrases describes the paper."""
    if not chosen or not group.terms.labels:
        return np.zeros((len(group), 0))
    evidence = Evidence(group, [phrase for name in chosen for phrase in name])
    firsts = np.cumsum([0, *map(len, chosen[:-1])])
    fits = (evidence.fit(block) for block in blocks(len(group), BLOCK))
    return np.vstack([np.maximum.reduceat(fit, firsts, axis=1) for fit in fits])


def _file(group: Group, fits: Floats, parent: str) -> Ints:
    """For each paper, the places of its topics, the main one first, by label propagation."""
    if not fits.size:
        return np.full((len(group), 1), NONE)
    scores, least_vote = fits, 1 if parent else LEAST_VOTE
    for _ in range(ROUNDS):
        # Only a paper that has its topic's words has a vote, so that no topic drifts from its name.
        main = scores.argmax(axis=1)
        main[fits[np.arange(len(main)), main] == 0] = NONE
        votes = (group.graph @ membership(main, fits.shape[1]).T).toarray()
        scores = np.where(fits > 0, fits + votes, np.maximum(votes - least_vote, 0))
    best = np.argsort(-scores, kind="stable")[:, : 1 + FURTHER_TOPICS]
    is_true = np.take_along_axis(fits, best, axis=1) > FURTHER_FIT
    is_true[:, 0] = scores.any(axis=1)
    return np.where(is_true, best, NONE)


def _slugs(slugs: list[str], places: Ints) -> list[tuple[str, ...]]:
    return [tuple(slugs[place] for place in row if place != NONE) for row in places.tolist()]
