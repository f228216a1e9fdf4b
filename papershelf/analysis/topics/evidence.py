"""How well papers bear out phrases: by their own words, and by the papers near them."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis import arrays
from papershelf.analysis.arrays import NONE, Floats, Ints, Sparse, unit_rows, users_of
from papershelf.analysis.related import Neighbours
from papershelf.analysis.space import Space
from papershelf.analysis.terms import Terms, columns_of
from papershelf.analysis.topics.names import stems_of
from papershelf.english.stemmer import stem

BLOCK = 4000
FULL_MENTION = 5.0
"""A count, such as the title and the opening of the abstract, that makes a paper about a term."""
SMOOTHING = 3.0
SCATTERED = 0.6
"""What a phrase's words count for when they stand apart, or have other endings."""
OWN_WEIGHT, NEIGHBOUR_WEIGHT, CENTROID_WEIGHT = 0.3, 0.35, 0.45
LEAST_FIT = 0.07
"""A mention that fits worse than this is an aside, or another sense of the words."""


class Group(Struct, frozen=True):
    """Some papers, in the form in which topics are fitted to them."""

    terms: Terms
    stems: dict[str, int]
    mentions: Sparse
    """From 0 to 1, how much each paper is about each term."""
    stem_mentions: Sparse
    vectors: Floats
    graph: Sparse

    @classmethod
    def of(cls, space: Space, neighbours: Neighbours) -> "Group":
        terms, counts, graph = space.terms, space.counts.matrix, neighbours.graph
        mentions = arrays.with_values(counts, np.minimum(counts.data / FULL_MENTION, 1))
        stems, stem_of = {"": 0}, np.full(len(terms.keys), NONE)
        rare = 1 + len(space.vectors) // 2500
        for word in np.flatnonzero((terms.sizes == 1) & (users_of(counts) > rare)).tolist():
            spelling = terms.labels[word].lower().replace("-", "")
            stem_of[word] = stems.setdefault(stem(spelling), len(stems))
        stem_mentions = csr_array(mentions @ arrays.membership(stem_of, len(stems)).T)
        # A paper's neighbours say more about its field than its own choice of words does.
        vectors = unit_rows(space.vectors + SMOOTHING * (graph @ space.vectors))
        return cls(terms, stems, mentions, stem_mentions, vectors, graph)

    def __len__(self) -> int:
        return len(self.vectors)

    def within(self, rows: Ints) -> "Group":
        """Some of the papers, with what they all have in common taken away."""
        vectors = unit_rows(self.vectors[rows] - self.vectors[rows].mean(axis=0))
        mentions, graph = self.mentions[rows], self.graph[rows][:, rows]
        return Group(self.terms, self.stems, mentions, self.stem_mentions[rows], vectors, graph)


class Evidence:
    """What a group of papers says about some phrases. Each table has a column for each phrase."""

    def __init__(self, group: Group, phrases: Sequence[str]) -> None:
        self.group, columns = group, columns_of(phrases, group.terms)
        stated = csr_array(group.mentions @ arrays.membership(columns, len(group.terms.keys)))
        stated.sort_indices()
        # Squared, so that scattered words say little unless the paper dwells on them all.
        scattered = (SCATTERED * _least_mentioned_word(group, phrases)).power(2)
        self.own, weights = csr_array(stated.sqrt().maximum(scattered)), stated.maximum(scattered)
        self.usage: Floats = users_of(stated) / np.maximum(users_of(self.own), 1)
        """Of the papers that have a phrase's words, the share that has the phrase itself."""
        self.base_rate: Floats = self.own.mean(axis=0)
        self.mass, selves = weights.sum(axis=0), weights.power(2).sum(axis=0)
        sums = weights.T @ group.vectors
        self.centroids = unit_rows(sums) * (self.mass / (self.mass + 1))[:, None]
        pairs = np.maximum((sums**2).sum(axis=1) - selves, 0)
        self.cohesion: Floats = np.sqrt(pairs / (self.mass**2 - selves + 1))
        """The root of the mean cosine between two of a phrase's papers."""

    def around(self, rows: slice) -> Floats:
        """How much more each paper's neighbours use each phrase than papers at large do."""
        around: Floats = (self.group.graph[rows] @ self.own).toarray() - self.base_rate
        return around

    def fit(self, rows: slice) -> Floats:
        """How well each phrase describes each paper; 0 unless it has the words."""
        own = self.own[rows].toarray()
        fit: Floats = OWN_WEIGHT * own - LEAST_FIT
        fit += NEIGHBOUR_WEIGHT * np.sqrt(np.maximum(self.around(rows), 0))
        fit += CENTROID_WEIGHT * np.maximum(self.group.vectors[rows] @ self.centroids.T, 0)
        return np.maximum(fit, 0) * (own > 0)


def _least_mentioned_word(group: Group, phrases: Sequence[str]) -> Sparse:
    words = [[group.stems.get(word, 0) for word in stems_of(phrase)] or [0] for phrase in phrases]
    longest = max(map(len, words))
    used, places = np.unique([(own * longest)[:longest] for own in words], return_inverse=True)
    by_stem = csr_array(group.stem_mentions[:, used].T).minimum(1)
    first, *others = places.reshape(len(words), longest).T
    least = by_stem[first]
    for stems in others:
        least = least.minimum(by_stem[stems])
    return csr_array(least.T)
