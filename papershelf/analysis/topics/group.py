"""Some papers, in the form in which topics are fitted to them."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis.arrays import NONE, Columns, Floats, Ints, Sparse, unit_rows, with_values
from papershelf.analysis.related import Neighbours
from papershelf.analysis.space import Space
from papershelf.analysis.terms import Terms

FULL_MENTION = 5.0
"""A count, such as the title and the opening of the abstract, that makes a paper about a term."""
SMOOTHING = 3.0
SMALL_CATALOG = 300


class Group(Struct, frozen=True):
    terms: Terms
    weighted: Sparse
    mentions: Columns
    """From 0 to 1, how much each paper is about each term."""
    mention_rows: Sparse
    """The same, for taking out papers rather than terms."""
    vectors: Floats
    graph: Sparse

    @classmethod
    def of(cls, space: Space, neighbours: Neighbours) -> "Group":
        counts, graph = space.counts.matrix, neighbours.graph
        mentions = with_values(counts, np.minimum(counts.data / FULL_MENTION, 1))
        # A paper's neighbours say more about its field than its own choice of words does.
        vectors = unit_rows(space.vectors + SMOOTHING * (graph @ space.vectors))
        return cls(space.terms, space.weighted, mentions.tocsc(), mentions, vectors, graph)

    def __len__(self) -> int:
        return len(self.vectors)

    @property
    def smallness(self) -> float:
        """From 0 to 1: the fewer the papers, the more their own words count over their vectors."""
        return 1 / (1 + (len(self) / SMALL_CATALOG) ** 2)

    def within(self, rows: Ints) -> "Group":
        """Some of the papers, with what they all have in common taken away."""
        vectors = unit_rows(self.vectors[rows] - self.vectors[rows].mean(axis=0))
        graph, mentions = self.graph[rows][:, rows], self.mention_rows[rows]
        return Group(self.terms, self.weighted[rows], mentions.tocsc(), mentions, vectors, graph)

    def mentions_of(self, names: Sequence[int]) -> Sparse:
        """Papers by the given terms, of which some may be NONE."""
        columns = np.array(names, int)
        return csr_array(self.mentions[:, columns].multiply(columns != NONE))

    def centres_of(self, names: Sequence[int]) -> Floats:
        """For each term, the direction of the papers that mention it."""
        return unit_rows(self.mentions[:, np.array(names, int)].T @ self.vectors)
