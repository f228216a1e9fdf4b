"""Selects the terms that name topics, by lazy greedy facility location.

Each step takes the term that best describes the papers that none describes yet.
"""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from msgspec import Struct

from papershelf.analysis.arrays import NONE, Floats, Ints, users_of, with_values
from papershelf.analysis.topics.group import Group
from papershelf.analysis.topics.names import is_within, same_meaning

CANDIDATES = 600
LARGEST_SAMPLE = 4000
LEAST_MERIT = 0.29
INCUMBENCY = 1.5
CENTROID_WEIGHT, NEIGHBOUR_WEIGHT, MENTION_WEIGHT = 0.45, 0.35, 0.2
SMALL_CATALOG_SHIFT = 0.8
TRUSTED_MASS = 6
"""The mentions at which the direction of a term's papers is half believed."""


class Incumbents(Struct, frozen=True):
    """The terms that named topics before."""

    names: tuple[int, ...]
    required: tuple[int, ...]
    """Those that the curator refers to."""
    share: float
    """At least this share of them stays."""


def select_names(
    group: Group, merit: Floats, count: int, incumbents: Incumbents, taken: Sequence[int] = ()
) -> list[int]:
    """Up to `count` terms that cover the papers, no two meaning the same.

    None is a synonym of a taken one either, or a broader form of it.
    """
    users = users_of(group.mentions)
    old = [name for name in incumbents.names if users[name]]
    candidates = sorted({*_candidates(group, merit, users).tolist(), *old})
    if not candidates:
        return []
    affinities = _affinities(group, candidates) * merit[candidates, None]
    cover = _FacilityLocation(dict(zip(candidates, affinities, strict=True)), old)

    for name in old:
        if name in incumbents.required:
            cover.take(name)
    for name in cover.best_first(old):
        if len(cover.chosen) >= math.ceil(incumbents.share * len(old)):
            break
        cover.take(name)
    labels = group.terms.labels
    for name in cover.best_first(candidates):
        if len(cover.chosen) >= count or cover.gain(name) <= 0:
            break
        is_taken = any(
            is_within(labels[name], labels[other]) or same_meaning(labels[name], labels[other], 0)
            for other in taken
        )
        if not is_taken and not _repeats(group, name, cover.chosen):
            cover.take(name)
    return cover.chosen


def first_fresh(group: Group, scores: Floats, names: Sequence[int]) -> int:
    """The term with the best positive score that means none of the names, or NONE."""
    able = np.flatnonzero(scores > 0)
    ranked: list[int] = able[np.argsort(-scores[able], kind="stable")].tolist()
    return next((term for term in ranked if not _repeats(group, term, names)), NONE)


def _repeats(group: Group, name: int, others: Sequence[int]) -> bool:
    own, *centres = group.centres_of([name, *others])
    labels = group.terms.labels
    # One paper's direction shows nothing about what a term means.
    is_shared = group.mentions[:, [name]].nnz > 1
    return any(
        same_meaning(labels[name], labels[other], float(own @ centre) * is_shared)
        for other, centre in zip(others, centres, strict=True)
    )


class _FacilityLocation:
    """How well the terms chosen so far describe each paper."""

    def __init__(self, affinities: dict[int, Floats], favoured: Sequence[int]) -> None:
        self.affinities = affinities
        self.favoured = favoured
        self.covered: Floats = np.zeros(1, np.float32)
        self.chosen: list[int] = []

    def gain(self, name: int) -> float:
        gain = float(np.maximum(self.affinities[name] - self.covered, 0).sum())
        return gain * (INCUMBENCY if name in self.favoured else 1)

    def take(self, name: int) -> None:
        self.chosen.append(name)
        self.covered = np.maximum(self.covered, self.affinities[name])

    def best_first(self, names: Iterable[int]) -> Iterator[int]:
        """Gains only fall as terms are taken, so only the leader's needs a second look."""
        queue = [(-self.gain(name), name) for name in names if name not in self.chosen]
        heapq.heapify(queue)
        while queue:
            _, leader = heapq.heappop(queue)
            current = (-self.gain(leader), leader)
            if queue and current > queue[0]:
                heapq.heappush(queue, current)
            else:
                yield leader


def _candidates(group: Group, merit: Floats, users: Ints) -> Ints:
    fewest = 3 if len(group) > 60 else 2
    able = np.flatnonzero((users >= fewest) & (users <= 0.5 * len(group)) & (merit > LEAST_MERIT))
    promise = merit[able] ** 2 * group.mentions.sum(axis=0)[able]
    return able[np.argsort(-promise, kind="stable")[:CANDIDATES]]


def _affinities(group: Group, names: list[int]) -> Floats:
    """How well each term describes each of a sample of the papers.

    It helps that the paper is like those that use the term, that its neighbours and theirs use
    the term, and that it does so itself.
    """
    sample = np.arange(0, len(group), math.ceil(len(group) / LARGEST_SAMPLE))
    mentions = group.mentions_of(names)
    mass = mentions.sum(axis=0)
    alike = group.vectors[sample] @ group.centres_of(names).T * (mass / (mass + TRUSTED_MASS))
    near = group.graph @ with_values(mentions, np.sqrt(mentions.data))
    around = np.sqrt((near[sample] + group.graph[sample] @ near).toarray() / 2)
    own = mentions[sample].toarray()
    total = CENTROID_WEIGHT * alike + NEIGHBOUR_WEIGHT * around + MENTION_WEIGHT * own
    total += SMALL_CATALOG_SHIFT * group.smallness * (np.sqrt(own) - total)
    return np.ascontiguousarray(np.maximum(total, 0).T, np.float32)
