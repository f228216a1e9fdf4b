"""Gathers papers round the terms that name topics."""

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis.arrays import TINY, Flags, Floats, Ints, Sparse, unit_rows
from papershelf.analysis.topics.group import Group

NONE = -1
ROUNDS = 8
ANCHOR = 0.4
"""How firmly a topic's centre is held to the papers that mention its name."""
MOST_OTHER = 0.15
LEAST_OVERLAP = 0.02
W = dict(base=0.1, small=40, cap=0.6)


class Gathering(Struct, frozen=True):
    """Each table has a row for each paper and a column for each topic."""

    scores: Floats
    mentions: Floats
    overlaps: Floats
    """The likeness of a paper's own terms to those of the topic's other papers."""
    typical_overlap: float

    @property
    def best(self) -> Ints:
        best: Ints = self.scores.argmax(axis=1)
        return best

    def main(self, strictness: float) -> Ints:
        """Each paper's best topic, if it mentions it or has that much of the typical overlap."""
        needed = max(strictness * self.typical_overlap, LEAST_OVERLAP)
        fits: Flags = (self.mentions > 0) | (self.overlaps >= needed)
        rows = np.arange(len(fits))
        mentioned = np.where(self.mentions > 0, self.scores, -np.inf).argmax(axis=1)
        fallback = np.where(self.mentions[rows, mentioned] > 0.3, mentioned, NONE)
        return np.where(fits[rows, self.best], self.best, fallback)

    def further(self, main: Ints) -> Ints:
        """Up to two more topics for each paper: ones that it dwells on and is close to."""
        rows = np.arange(len(main))
        close = self.scores >= 0.5 * self.scores[rows, main, None]
        scores = np.where(close & (self.mentions > 0.3) & (main != NONE)[:, None], self.scores, 0)
        scores[rows, main] = 0
        best = np.argsort(-scores, axis=1, kind="stable")[:, :2]
        return np.where(np.take_along_axis(scores, best, axis=1) > 0, best, NONE)


def settle(group: Group, names: list[int]) -> Gathering:
    """Start each topic from the papers that mention its name, then let it find its centre."""
    mentions = group.mentions_of(names).toarray()
    members = np.full(len(group), NONE)
    seeds = unit_rows(mentions.T @ group.vectors)
    for _ in range(ROUNDS):
        scores = _scores(group, mentions, seeds, members)
        members = np.where(scores.max(axis=1) > 0.3, scores.argmax(axis=1), NONE)
    return gather(group, names, members)


def gather(group: Group, names: list[int], members: Ints) -> Gathering:
    """Score every paper against topics whose members are given."""
    mentions = group.mentions_of(names).toarray()
    scores = _scores(group, mentions, unit_rows(mentions.T @ group.vectors), members)
    overlaps = _overlaps(group, members, len(names))
    inside = np.flatnonzero(members != NONE)
    typical = float(np.median(overlaps[inside, members[inside]])) if len(inside) else 0
    return Gathering(scores, mentions, overlaps, typical)


def membership(members: Ints, topics: int) -> Sparse:
    """Topics by papers."""
    rows = np.flatnonzero(members != NONE)
    ones = np.ones(len(rows), np.float32)
    return csr_array((ones, (members[rows], rows)), shape=(topics, len(members)))


def _scores(group: Group, mentions: Floats, seeds: Floats, members: Ints) -> Floats:
    centres = unit_rows(membership(members, len(seeds)) @ group.vectors)
    centres = unit_rows(centres + ANCHOR * seeds)
    # The fewer the papers, the less their vectors can be trusted.
    weight = min(W["base"] + W["small"] / len(group), W["cap"])
    scores: Floats = (1 - weight) * (group.vectors @ centres.T) + weight * np.sqrt(mentions)
    return scores


def _overlaps(group: Group, members: Ints, topics: int) -> Floats:
    sums = membership(members, topics) @ group.weighted
    products = (group.weighted @ sums.T).toarray()
    squares = np.tile(sums.power(2).sum(axis=1), (len(group), 1))
    # Take each paper out of its own topic.
    rows = np.flatnonzero(members != NONE)
    own = group.weighted.power(2).sum(axis=1)[rows]
    products[rows, members[rows]] -= own
    squares[rows, members[rows]] -= 2 * products[rows, members[rows]] + own
    overlaps: Floats = products / np.sqrt(np.maximum(squares, 0.1))
    return overlaps
