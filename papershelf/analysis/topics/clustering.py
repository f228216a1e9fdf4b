"""Clusters papers by spherical k-means, seeded with the terms that name topics."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from papershelf.analysis.arrays import NONE, Floats, Ints, membership, unit_rows
from papershelf.analysis.topics.group import Group

ROUNDS = 6
MENTION_WEIGHT, SMALL_CATALOG_WEIGHT = 0.05, 0.45
ANCHOR = 0.3
"""How firmly a topic's centre is held to the papers that mention its name."""
CORE_SCORE = 0.3
"""Only the papers that score this much move a topic's centre."""
LEAST_OVERLAP = 0.07
SURE_OVERLAP = 0.25
PASSING_MENTION = 0.3
HEADLINE_MENTION = 0.75
FURTHER_TOPICS = 2


class Clustering(Struct, frozen=True):
    """Each table has a row for each paper and a column for each topic."""

    scores: Floats
    mentions: Floats
    overlaps: Floats
    """The likeness of a paper's own terms to those of the topic's other papers."""
    typical_overlap: float

    def main(self, strictness: float) -> Ints:
        """Each paper's best topic, if it mentions it or has that much of the typical overlap.

        Failing that, the best one that it dwells on, or NONE.
        """
        rows, best = np.arange(len(self.scores)), self.scores.argmax(axis=1)
        needed = np.clip(strictness * self.typical_overlap, LEAST_OVERLAP, SURE_OVERLAP)
        fits = (self.mentions[rows, best] > 0) | (self.overlaps[rows, best] >= needed)
        dwelt_on = self.mentions > PASSING_MENTION
        second = np.where(dwelt_on, self.scores, -np.inf).argmax(axis=1)
        return np.where(fits, best, np.where(dwelt_on.any(axis=1), second, NONE))

    def further(self, main: Ints) -> Ints:
        """Each paper's other topics: those it headlines, or dwells on and is close to."""
        rows = np.arange(len(main))
        close = self.scores >= 0.5 * self.scores[rows, main, None]
        fits = self.mentions > np.where(close, PASSING_MENTION, HEADLINE_MENTION)
        fits[rows, main] = False
        best = np.argsort(np.where(fits, -self.scores, np.inf), kind="stable")[:, :FURTHER_TOPICS]
        return np.where(np.take_along_axis(fits, best, axis=1), best, NONE)


def spherical_kmeans(group: Group, names: Sequence[int]) -> Clustering:
    """Start each topic from the papers that mention its name, then let it find its centre."""
    mentions = group.mentions_of(names).toarray()
    members: Ints = np.full(len(group), NONE)
    for _ in range(ROUNDS):
        scores = _scores(group, mentions, members)
        members = np.where(scores.max(axis=1) > CORE_SCORE, scores.argmax(axis=1), NONE)
    return score_clusters(group, names, members)


def score_clusters(group: Group, names: Sequence[int], members: Ints) -> Clustering:
    """Score every paper against topics whose members are given."""
    mentions = group.mentions_of(names).toarray()
    overlaps = _overlaps(group, members, len(names))
    inside = np.flatnonzero(members != NONE)
    typical = float(np.median(overlaps[inside, members[inside]])) if len(inside) else 0
    return Clustering(_scores(group, mentions, members), mentions, overlaps, typical)


def _scores(group: Group, mentions: Floats, members: Ints) -> Floats:
    centres = unit_rows(membership(members, mentions.shape[1]) @ group.vectors)
    centres = unit_rows(centres + ANCHOR * unit_rows(mentions.T @ group.vectors))
    weight = MENTION_WEIGHT + SMALL_CATALOG_WEIGHT * group.smallness
    scores: Floats = (1 - weight) * (group.vectors @ centres.T) + weight * np.sqrt(mentions)
    return scores


def _overlaps(group: Group, members: Ints, topics: int) -> Floats:
    sums = (membership(members, topics) @ group.weighted).toarray()
    products = group.weighted @ sums.T
    squares = np.tile((sums**2).sum(axis=1), (len(group), 1))
    # Take each paper out of its own topic.
    rows = np.flatnonzero(members != NONE)
    own = group.weighted.power(2).sum(axis=1)[rows]
    products[rows, members[rows]] -= own
    squares[rows, members[rows]] -= 2 * products[rows, members[rows]] + own
    overlaps: Floats = products / np.sqrt(np.maximum(squares, 0.1))
    return overlaps
