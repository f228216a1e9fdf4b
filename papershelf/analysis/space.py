"""Papers as vectors: TF-IDF weights, and a few dozen dimensions of latent semantic analysis.

The space is fitted to some of the papers. Others are folded in, which moves none of those.
"""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from scipy.sparse import csr_array

from papershelf.analysis.arrays import (
    TINY,
    Floats,
    Ints,
    Packed,
    Sparse,
    row_of_each,
    unit_rows,
    users_of,
    with_values,
)
from papershelf.analysis.mentions import Passages, read_passages
from papershelf.analysis.terms import Terms, count_terms
from papershelf.analysis.tokens import Stream, agreed_acronyms, english_rows, read_stream, tokenise
from papershelf.english.chunks import ChunkBatch

FEWEST_DIMENSIONS = 20
MOST_DIMENSIONS = 48
DIMENSION_POWER = 0.42
"""Between those bounds, the dimensions grow as this power of the number of papers."""
OVERSAMPLING = 16
POWER_ITERATIONS = 6
IDF_POWER = 0.85
PHRASE_WEIGHT = 0.6
LEAST_FOCUS = 0.6
FEW_PAPERS = 100
"""Up to here, a phrase of just one paper is kept, for a newcomer to share."""
LARGEST_EXACT_DECOMPOSITION = 400


class Projection(Struct, frozen=True):
    columns: Ints
    basis: Floats
    centre: Floats

    def vectors(self, weighted: Sparse) -> Floats:
        return unit_rows(weighted[:, self.columns] @ self.basis - self.centre)


class Space(Struct, frozen=True):
    """Every matrix has a row for each paper: first those fitted, then any folded in."""

    terms: Terms
    acronyms: dict[str, str]
    idf: Floats
    """Each term's inverse document frequency, lowered for phrases and vague words."""
    projection: Projection
    counts: Packed
    weights: Floats
    """What stands for each of the counts in `weighted`."""
    vectors: Floats
    passages: tuple[Passages, ...]
    """Of the fitted papers, and of any folded in."""
    english: Ints
    """The rows of the fitted papers that are in English."""

    @property
    def weighted(self) -> Sparse:
        return with_values(self.counts.matrix, self.weights)


def fit_space(batches: Sequence[ChunkBatch]) -> Space:
    acronyms, stream = _read(batches)
    fewest_papers = 1 if stream.papers <= FEW_PAPERS else 2
    terms, counts = count_terms(stream, fewest_papers, np.zeros(0, np.uint64))
    passages, english = (read_passages(stream),), english_rows(stream)
    del stream  # It takes more memory than all that follows.
    papers, users = counts.shape[0], users_of(counts)
    idf = _idf(terms, users, papers)
    weighted = _tf_idf(counts, idf, terms)

    columns = np.flatnonzero(users >= 2 + papers // 2000)
    basis = _truncated_svd(weighted[:, columns])
    projection = Projection(columns, basis, weighted.mean(axis=0)[columns] @ basis)
    vectors = projection.vectors(weighted)
    packed = Packed.of(counts)
    return Space(
        terms, acronyms, idf, projection, packed, weighted.data, vectors, passages, english
    )


def fold_in(space: Space, batches: Sequence[ChunkBatch]) -> Space:
    """Add papers, and after the known terms any that they bring."""
    known, fitted = space.terms.keys, space.counts.matrix
    stream = read_stream(tokenise(batches), space.acronyms)
    theirs, counts = count_terms(stream, 2, known)
    is_new = ~np.isin(theirs.keys, known, assume_unique=True)
    terms = _extended(space.terms, theirs, np.flatnonzero(is_new))
    columns = np.searchsorted(known, theirs.keys).astype(np.int32)
    columns[is_new] = np.arange(len(known), len(terms.keys))
    shape = (counts.shape[0], len(terms.keys))
    counts = csr_array((counts.data, columns[counts.indices], counts.indptr), shape=shape)
    counts.sort_indices()

    new_idf = _idf(theirs, np.ones(len(is_new), int), fitted.shape[0])[is_new]
    idf = np.concatenate((space.idf, new_idf))
    weighted = _tf_idf(counts, idf, terms)
    return replace(
        space,
        terms=terms,
        idf=idf,
        passages=(*space.passages, read_passages(stream)),
        counts=space.counts.above(counts),
        weights=np.concatenate((space.weights, weighted.data)),
        vectors=np.vstack((space.vectors, space.projection.vectors(weighted))),
    )


def _read(batches: Sequence[ChunkBatch]) -> tuple[dict[str, str], Stream]:
    text = tokenise(batches)
    acronyms = agreed_acronyms(text)
    return acronyms, read_stream(text, acronyms)


def _extended(terms: Terms, others: Terms, chosen: Ints) -> Terms:
    arrays = {
        field: np.concatenate((getattr(terms, field), getattr(others, field)[chosen]))
        for field in Terms.__struct_fields__
        if field != "labels"
    }
    return Terms(labels=terms.labels + [others.labels[i] for i in chosen], **arrays)


def _idf(terms: Terms, users: Ints, papers: int) -> Floats:
    focus = LEAST_FOCUS + (1 - LEAST_FOCUS) * terms.focus
    weights: Floats = np.log((papers + 2) / users) ** IDF_POWER * focus
    return (weights * np.where(terms.sizes > 1, PHRASE_WEIGHT, 1)).astype(np.float32)


def _tf_idf(counts: Sparse, idf: Floats, terms: Terms) -> Sparse:
    values = (1 + np.log(counts.data)) * idf[counts.indices]
    # Only words count towards a paper's length: which of its phrases are kept depends on others.
    rows, is_word = row_of_each(counts), terms.sizes[counts.indices] == 1
    lengths = np.sqrt(np.bincount(rows, values**2 * is_word) + TINY)
    return with_values(counts, values / lengths[rows])


def _truncated_svd(matrix: Sparse) -> Floats:
    """The leading right singular vectors: exact for a small matrix, else by randomised SVD."""
    papers = matrix.shape[0]
    dimensions = min(max(FEWEST_DIMENSIONS, round(papers**DIMENSION_POWER)), MOST_DIMENSIONS)
    if papers <= LARGEST_EXACT_DECOMPOSITION:
        sketch = np.eye(papers, dtype=np.float32)
    else:
        shape = (papers, dimensions + OVERSAMPLING)
        sketch = np.random.default_rng(0).standard_normal(shape, np.float32)
        for _ in range(POWER_ITERATIONS):
            sketch = _orthonormal(matrix @ (matrix.T @ sketch), sketch.shape[1])
    return _orthonormal(matrix.T @ sketch, dimensions)


def _orthonormal(columns: Floats, count: int) -> Floats:
    """The leading left singular vectors of a tall matrix; zero where its rank runs out."""
    precise = columns.astype(np.float64)
    squares, rotation = np.linalg.eigh(precise.T @ precise)
    squares, rotation = squares[::-1][:count], rotation[:, ::-1][:, :count]
    scale = (squares > 1e-6) / np.sqrt(np.maximum(squares, TINY))
    vectors: Floats = columns @ (rotation * scale).astype(np.float32)
    return vectors
