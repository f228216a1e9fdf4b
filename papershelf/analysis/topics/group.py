"""Some papers, in the form in which topics are fitted to them."""

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis.arrays import Floats, Ints, Sparse, unit_rows, with_values
from papershelf.analysis.related import Neighbours
from papershelf.analysis.space import Space

FULL_MENTION = 5.0
"""A count, such as the title and the opening of the abstract, that makes a paper about a term."""
SMOOTHING = 3.0


class Group(Struct, frozen=True):
    weighted: Sparse
    mentions: Sparse
    """From 0 to 1, how much each paper is about each term."""
    vectors: Floats
    graph: Sparse

    @classmethod
    def of(cls, space: Space, neighbours: Neighbours) -> "Group":
        counts, graph = space.counts.matrix, neighbours.graph
        mentions = with_values(counts, np.minimum(counts.data / FULL_MENTION, 1))
        # A paper's neighbours say more about its field than its own choice of words does.
        vectors = unit_rows(space.vectors + SMOOTHING * (graph @ space.vectors))
        return cls(space.weighted, mentions, vectors, graph)

    def __len__(self) -> int:
        return len(self.vectors)

    def within(self, rows: Ints) -> "Group":
        """Some of the papers, with what they all have in common taken away."""
        vectors = unit_rows(self.vectors[rows] - self.vectors[rows].mean(axis=0))
        return Group(self.weighted[rows], self.mentions[rows], vectors, self.graph[rows][:, rows])

    def mentions_of(self, columns: list[int]) -> Sparse:
        """Papers by the given terms. Nobody mentions the term -1."""
        known = [(column, place) for place, column in enumerate(columns) if column >= 0]
        where = np.array(known, np.int32).reshape(-1, 2).T
        shape = (self.mentions.shape[1], len(columns))
        return self.mentions @ csr_array((np.ones(len(known), np.float32), tuple(where)), shape)
