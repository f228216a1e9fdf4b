"""Picks, one at a time, the term that best describes the papers that none describes yet."""

import heapq
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from msgspec import Struct

from papershelf.analysis.arrays import Floats, Ints, Sparse, unit_rows, users_of
from papershelf.analysis.terms import Terms
from papershelf.analysis.tokens import forms_of
from papershelf.analysis.topics.group import Group

CANDIDATES = 600
LARGEST_SAMPLE = 4000
LEAST_MERIT = 0.15
INCUMBENCY = 1.5
SYNONYM = 0.9
"""Two terms mean the same when their papers are this alike."""
SYNONYM_SHARING_WORDS = 0.6
W = dict(cos=0.3, near=0.5, own=0.2, floor=0.1)


class Incumbents(Struct, frozen=True):
    """The terms that named topics before."""

    columns: tuple[int, ...] = ()
    required: tuple[int, ...] = ()
    """Those that the curator refers to."""
    share: float = 0
    """At least this share of them stays."""


def choose(
    group: Group, terms: Terms, merit: Floats, count: int, incumbents: Incumbents
) -> list[int]:
    """The columns of up to `count` terms that cover the papers, no two meaning the same."""
    columns = _candidates(group, merit, incumbents.columns)
    old = np.flatnonzero(np.isin(columns, incumbents.columns)).tolist()
    mentions = group.mentions_of(columns.tolist())
    centres = unit_rows(mentions.T @ group.vectors)
    cover = _Cover(_affinities(group, mentions, centres) * merit[columns, None], old)

    for candidate in np.flatnonzero(np.isin(columns, incumbents.required)).tolist():
        cover.take(candidate)
    staying = int(np.ceil(incumbents.share * len(old)))
    for candidate in cover.best_first(old):
        if len(cover.chosen) >= staying:
            break
        cover.take(candidate)

    def repeats(one: int, other: int) -> bool:
        likeness = centres[one] @ centres[other]
        return bool(likeness > SYNONYM) or (
            likeness > SYNONYM_SHARING_WORDS
            and _nested(terms.labels[columns[one]], terms.labels[columns[other]])
        )

    for candidate in cover.best_first(range(len(columns))):
        if len(cover.chosen) >= count or cover.gain(candidate) <= 0:
            break
        if not any(repeats(candidate, other) for other in cover.chosen):
            cover.take(candidate)
    return [int(columns[candidate]) for candidate in cover.chosen]


class _Cover:
    """How well the candidates chosen so far describe each paper."""

    def __init__(self, affinities: Floats, favoured: Sequence[int]) -> None:
        self.affinities = affinities
        self.favoured = set(favoured)
        self.covered = np.zeros(affinities.shape[1], np.float32)
        self.chosen: list[int] = []

    def gain(self, candidate: int) -> float:
        gain = float(np.maximum(self.affinities[candidate] - self.covered, 0).sum())
        return gain * (INCUMBENCY if candidate in self.favoured else 1)

    def take(self, candidate: int) -> None:
        self.chosen.append(candidate)
        self.covered = np.maximum(self.covered, self.affinities[candidate])

    def best_first(self, candidates: Iterable[int]) -> Iterator[int]:
        """Gains only fall as candidates are taken, so only the leader's needs a second look."""
        queue = [(-self.gain(one), one) for one in candidates if one not in self.chosen]
        heapq.heapify(queue)
        while queue:
            _, leader = heapq.heappop(queue)
            current = (-self.gain(leader), leader)
            if queue and current > queue[0]:
                heapq.heappush(queue, current)
            else:
                yield leader


def _candidates(group: Group, merit: Floats, incumbents: Sequence[int]) -> Ints:
    users = users_of(group.mentions)
    fewest = 3 if len(group) > 60 else 2
    able = np.flatnonzero((users >= fewest) & (merit > LEAST_MERIT) & (users <= 0.5 * len(group)))
    promise = merit[able] ** 2 * group.mentions.sum(axis=0)[able]
    best = able[np.argsort(-promise, kind="stable")[:CANDIDATES]]
    return np.union1d(best, np.array([one for one in incumbents if users[one]], int))


def _affinities(group: Group, mentions: Sparse, centres: Floats) -> Floats:
    """How well each term describes each of a sample of the papers.

    It helps that the paper is like those that use the term, that its neighbours use the term, and
    that it does so itself.
    """
    sample = np.arange(0, len(group), -(-len(group) // LARGEST_SAMPLE))
    mass = mentions.sum(axis=0)
    alike = group.vectors[sample] @ centres.T * (mass / (mass + 3))
    near = group.graph @ mentions.sqrt()
    near = np.sqrt((near[sample] + group.graph[sample] @ near).toarray() / 2)
    total = W["cos"] * alike + W["near"] * near + W["own"] * mentions[sample].toarray()
    return np.ascontiguousarray(np.maximum(total - W["floor"], 0).T, np.float32)


def _nested(one: str, other: str) -> bool:
    words, other_words = set(forms_of(one)), set(forms_of(other))
    return words <= other_words or other_words <= words
