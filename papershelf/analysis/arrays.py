"""The array types of this stage, and the few operations that numpy lacks."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool]
Sparse: TypeAlias = "csr_array[Any, tuple[int, int]]"
Columns: TypeAlias = "csc_array[Any]"

TINY = 1e-9
NONE = -1
"""In place of a term or a topic."""


class Packed(Struct, frozen=True):
    """A sparse matrix in a form that the cache can hold."""

    data: Floats
    indices: Ints
    indptr: Ints
    width: int

    @classmethod
    def of(cls, matrix: Sparse) -> "Packed":
        return cls(matrix.data, matrix.indices, matrix.indptr, matrix.shape[1])

    @property
    def matrix(self) -> Sparse:
        shape = (len(self.indptr) - 1, self.width)
        return csr_array((self.data, self.indices, self.indptr), shape=shape)

    def above(self, other: Sparse) -> "Packed":
        """These rows and then those of a matrix that is at least as wide."""
        indptr = np.concatenate((self.indptr, other.indptr[1:] + self.indptr[-1]))
        indices = np.concatenate((self.indices, other.indices))
        return Packed(np.concatenate((self.data, other.data)), indices, indptr, other.shape[1])


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """Every `range(start, start + size)`, end to end."""
    offsets: Ints = np.repeat(starts - (np.cumsum(sizes, dtype=np.int32) - sizes), sizes)
    offsets += np.arange(len(offsets), dtype=np.int32)
    return offsets


def renumber(numbers: Ints) -> tuple[Ints, Ints]:
    """`np.unique` with the inverse, for small numbers, which need no sorting."""
    is_used = np.zeros(numbers.max(initial=-1) + 1, bool)
    is_used[numbers] = True
    return np.flatnonzero(is_used), (np.cumsum(is_used, dtype=np.int32) - 1)[numbers]


def blocks(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def unit_rows(vectors: Floats) -> Floats:
    lengths: Floats = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.maximum(lengths, TINY)


def membership(members: Ints, sets: int) -> Sparse:
    """A row for each set, with a one for each item that `members` puts in it."""
    items = np.flatnonzero(members != NONE)
    ones = np.ones(len(items), np.float32)
    return csr_array((ones, (members[items], items)), shape=(sets, len(members)))


def row_of_each(matrix: Sparse) -> Ints:
    """The row of each stored value."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def users_of(matrix: "Sparse | Columns") -> Ints:
    """How many rows have a value in each column."""
    if isinstance(matrix, csc_array):
        return np.diff(matrix.indptr)
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape, np.float32)


def largest(matrix: Sparse, count: int) -> tuple[Ints, Floats]:
    """The columns and values of each row's largest positive values, in order; the rest are 0."""
    # One sort of integers does it: row, then falling value to 16 bits, then place in the row.
    firsts, sizes = matrix.indptr[:-1], np.diff(matrix.indptr)
    falling = 0xFFFF - (np.maximum(matrix.data, 0, dtype=np.float32).view(np.uint32) >> 15)
    keys = np.left_shift(falling, 24, dtype=np.int64)
    keys += np.repeat((np.arange(len(sizes)) << 40) - firsts, sizes)
    keys += np.arange(matrix.nnz)
    keys.sort()
    kept = ranges(firsts, np.minimum(sizes, count))
    rows = keys[kept] >> 40
    place, chosen = kept - firsts[rows], firsts[rows] + (keys[kept] & 0xFFFFFF)
    columns = np.zeros((matrix.shape[0], count), np.int32)
    values = np.zeros((matrix.shape[0], count), np.float32)
    columns[rows, place] = matrix.indices[chosen]
    values[rows, place] = np.maximum(matrix.data[chosen], 0)
    return columns, values


def pruned(matrix: Sparse, count: int) -> Sparse:
    """The matrix with only the largest values of each row."""
    columns, values = largest(matrix, count)
    kept = values > 0
    indptr = np.concatenate(([0], np.cumsum(kept.sum(axis=1)))).astype(np.int32)
    return csr_array((values[kept], columns[kept], indptr), shape=matrix.shape)
