"""Each paper's related papers, by approximate nearest-neighbour search in linear time.

Candidates come from a pruned inverted index: a paper's heaviest terms, and those terms' heaviest
users. Only they are scored in full, by a mix of TF-IDF and latent cosine similarity.
"""

import itertools
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis.arrays import (
    Floats,
    Ints,
    Sparse,
    blocks,
    largest,
    pruned,
    users_of,
    with_values,
)
from papershelf.analysis.space import Space
from papershelf.analysis.terms import distinct
from papershelf.core.model import Relative

TERMS_PER_PAPER = 30
PAPERS_PER_TERM = 60
CANDIDATES = 40
NEIGHBOURS = 10
RELATIVES = 5
SHARED_PHRASES = 3
LATENT_SHARE = 0.3
LEAST_SCORE, LEAST_OVERLAP = 0.1, 0.6
"""The floor. That of the overlap in terms is divided by the root of a paper's number of terms,
since one shared word makes two titles more alike than two abstracts."""
PHRASE_BONUS = 4
"""How much better each word of a phrase explains a likeness than a lone word does."""
FRAGMENT_FLOOR, WORD_FLOOR, VAGUE_FLOOR, UNTITLED_FLOOR = 0.01, 0.06, 0.05, 0.2
"""What is left to a phrase or word that never stands alone, is vague, or is never in titles."""
STRAY_WEIGHT = 1.0
LEAST_OF_BEST = 0.05


class Neighbours(Struct, frozen=True):
    """For each paper, others in order of likeness. A score of 0 marks an empty place."""

    rows: Ints
    scores: Floats

    @property
    def graph(self) -> Sparse:
        """Links that run both ways, weighted to add up to nearly one unless they are few."""
        count = len(self.rows)
        indptr = np.arange(count + 1) * NEIGHBOURS
        links = csr_array((self.scores.flatten(), self.rows.flatten(), indptr), (count, count))
        links = links + links.T
        return csr_array(links.multiply(1 / (links.sum(axis=1)[:, None] + STRAY_WEIGHT)))


class Relations(Struct, frozen=True):
    neighbours: Neighbours
    relatives: list[tuple[Relative, ...]]


def relate(space: Space, ids: Sequence[str], first: int = 0) -> Relations:
    """Find, among all the papers, the relatives of those from row `first` on."""
    neighbours = _nearest(space, first)
    relatives: list[tuple[Relative, ...]] = []
    weighted, appeal = space.weighted, _appeal(space)
    for block in blocks(len(neighbours.rows), 1000):
        rows = neighbours.rows[block, :RELATIVES]
        own = np.repeat(np.arange(block.start, block.stop) + first, RELATIVES)
        shared = csr_array(weighted[own].multiply(weighted[rows.ravel()]))
        phrases = _phrases(with_values(shared, shared.data * appeal[shared.indices]), space)
        for others, scores in zip(rows.tolist(), neighbours.scores[block].tolist(), strict=True):
            found = [Relative(ids[other], next(phrases)) for other in others]
            relatives.append(tuple(found[: sum(score > 0 for score in scores)]))
    return Relations(neighbours, relatives)


def admit_newcomers(fitted: Relations, space: Space, ids: Sequence[str]) -> Relations:
    """Add the papers that were folded in. Each may enter the lists of its own relatives only."""
    first = len(fitted.relatives)
    new = relate(space, ids, first)
    offers: dict[int, list[tuple[float, Relative]]] = {}
    for index, relatives in enumerate(new.relatives):
        rows, scores = new.neighbours.rows[index].tolist(), new.neighbours.scores[index].tolist()
        for relative, row, score in zip(relatives, rows, scores, strict=False):
            if row < first:
                offer = Relative(ids[first + index], relative.phrases)
                offers.setdefault(row, []).append((score, offer))

    lists = fitted.relatives + new.relatives
    for row, offered in offers.items():
        own = zip(fitted.neighbours.scores[row].tolist(), lists[row], strict=False)
        ranked = sorted([*own, *offered], key=lambda entry: -entry[0])
        lists[row] = tuple(relative for _, relative in ranked[:RELATIVES])
    neighbours = Neighbours(
        np.vstack((fitted.neighbours.rows, new.neighbours.rows)),
        np.vstack((fitted.neighbours.scores, new.neighbours.scores)),
    )
    return Relations(neighbours, lists)


def _nearest(space: Space, first: int) -> Neighbours:
    weighted, vectors = space.weighted, space.vectors
    wanted = weighted[first:]
    is_shared = users_of(weighted) > 1
    telling = pruned(with_values(wanted, wanted.data * is_shared[wanted.indices]), TERMS_PER_PAPER)
    columns = np.flatnonzero(users_of(telling))
    telling = telling[:, columns]
    postings = pruned(csr_array(weighted[:, columns].T), PAPERS_PER_TERM)
    root_lengths, found = np.sqrt(np.diff(weighted.indptr)), []
    for block in blocks(wanted.shape[0], 250):
        rows = np.arange(block.start, block.stop) + first
        candidates, rough = largest(telling[block] @ postings, CANDIDATES)
        latent = np.einsum("pd,pcd->pc", vectors[rows], vectors[candidates])
        overlap = _dot_products(weighted, rows, candidates)
        scores = (1 - LATENT_SHARE) * overlap + LATENT_SHARE * np.maximum(latent, 0)
        is_weak = (overlap * root_lengths[rows, None] < LEAST_OVERLAP) | (scores < LEAST_SCORE)
        scores[is_weak | (rough == 0) | (candidates == rows[:, None])] = 0
        best = np.argsort(-scores, axis=1, kind="stable")[:, :NEIGHBOURS]
        found.append([np.take_along_axis(table, best, axis=1) for table in (candidates, scores)])
    return Neighbours(*map(np.concatenate, zip(*found, strict=True)))


def _dot_products(matrix: Sparse, rows: Ints, others: Ints) -> Floats:
    """Of each row with its own others. Spreading it out is quicker than merging sparse rows."""
    theirs = matrix[others.ravel()]
    products = np.zeros(theirs.nnz + 1, np.float32)
    spread = np.zeros(matrix.shape[1], np.float32)
    stretches = itertools.pairwise(theirs.indptr[:: others.shape[1]].tolist())
    for row, (start, end) in zip(rows.tolist(), stretches, strict=True):
        own = slice(matrix.indptr[row], matrix.indptr[row + 1])
        columns = matrix.indices[own].astype(np.intp)
        spread[columns] = matrix.data[own]
        # In its default mode, `take` would work on a copy of `out`.
        spread.take(theirs.indices[start:end], out=products[start:end], mode="wrap")
        spread[columns] = 0
    products[:-1] *= theirs.data
    sums: Floats = np.add.reduceat(products, theirs.indptr[:-1]) * (np.diff(theirs.indptr) > 0)
    return sums.reshape(others.shape)


def _appeal(space: Space) -> Floats:
    """How well each term explains a likeness: whole noun phrases do best, and verbs worst."""
    terms = space.terms
    as_phrase = PHRASE_BONUS * terms.sizes * terms.wholeness + FRAGMENT_FLOOR
    size = np.where(terms.sizes > 1, as_phrase, terms.wholeness + WORD_FLOOR)
    appeal: Floats = size * (VAGUE_FLOOR + terms.focus) * (UNTITLED_FLOOR + terms.title_rate)
    return appeal


def _phrases(shared: Sparse, space: Space) -> Iterator[tuple[str, ...]]:
    """For each row, its best terms, unless they are far behind the first."""
    columns, values = largest(shared, 2 * SHARED_PHRASES)
    counts = (values > LEAST_OF_BEST * values[:, :1]).sum(axis=1)
    for row, count in zip(columns.tolist(), counts.tolist(), strict=True):
        yield distinct([space.terms.labels[column] for column in row[:count]], SHARED_PHRASES)
