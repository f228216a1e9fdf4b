"""Which papers are about which concepts. Each table has a row a paper and a column a concept."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, vstack

from papershelf.analysis.arrays import Sparse, largest, row_of_each, with_values
from papershelf.analysis.mentions import HEADING, LEADING, PASSING, count_mentions
from papershelf.analysis.space import Space
from papershelf.analysis.tokens import forms_of
from papershelf.analysis.topics.concepts import Concept

ABOUT = LEADING + PASSING
"""The evidence that files a paper: a mention where it says what it does, and one more."""
NEIGHBOURS = 4
"""What it adds if all of a paper's neighbours stress a concept. Half make up for a mention."""
NEAR_CERTAIN = 0.65
"""The share of its neighbours that files a paper with no evidence. Ten that agree reach 0.75."""


def mentions_of(space: Space, lists: Sequence[Sequence[str]]) -> Sparse:
    """The summed weight of each paper's mentions of any phrase in each list."""
    if not any(lists):
        return csr_array(np.zeros((len(space.vectors), len(lists)), np.float32))
    phrases = [[forms_of(phrase, space.acronyms) for phrase in own] for own in lists]
    return csr_array(vstack([count_mentions(text, phrases) for text in space.passages]))


def weigh(space: Space, graph: Sparse, concepts: Sequence[Concept]) -> Sparse:
    """Neighbours add to a paper's own mentions, and tell the senses of a word apart."""
    named = mentions_of(space, [concept.spellings for concept in concepts])
    own = named + mentions_of(space, [concept.signs for concept in concepts])
    own = csr_array(own.multiply(own >= PASSING).minimum(ABOUT))
    own.eliminate_zeros()
    near = (graph @ (own >= LEADING)).multiply(own > 0)
    doubt = PASSING * np.array([concept.is_vague for concept in concepts], np.float32)
    doubted = with_values(own, own.data - doubt[own.indices])
    return csr_array(doubted + NEIGHBOURS * near + ABOUT * (named >= HEADING))


def papers_about(evidence: Sparse) -> Sparse:
    about: Sparse = csr_array(evidence >= ABOUT).astype(np.float32)
    return about


def members_of(
    space: Space, evidence: Sparse, graph: Sparse, concepts: Sequence[Concept]
) -> Sparse:
    """Ones for what each paper is about. One with nothing gets its likeliest concept, if any."""
    members = papers_about(evidence)
    # Weak evidence for a lone word is wrong as often as right.
    is_clear = np.array([bool(one.signs) or not one.is_vague for one in concepts], bool)
    weak = with_values(evidence, evidence.data * is_clear[evidence.indices])
    members = csr_array(members + _likeliest(members, weak, LEADING))
    guessed = _likeliest(members, csr_array(graph @ members), NEAR_CERTAIN)
    # Neighbours prove nothing if a name's own words, scattered or in an aside, drew them near.
    counts, labels = space.counts.matrix, space.terms.labels
    for at, row in enumerate(row_of_each(guessed).tolist()):
        terms = counts.indices[counts.indptr[row] : counts.indptr[row + 1]]
        used = {form for term in terms for form in forms_of(labels[term])}
        guessed.data[at] = not used.issuperset(forms_of(concepts[guessed.indices[at]].name))
    return csr_array(members + guessed)


def _likeliest(members: Sparse, scores: Sparse, least: float) -> Sparse:
    """A one for the best score of each paper that is in nothing yet, if it is high enough."""
    columns, values = largest(scores, 1)
    rows = np.flatnonzero((np.diff(members.indptr) == 0) & (values[:, 0] >= least))
    return csr_array((np.ones(len(rows), np.float32), (rows, columns[rows, 0])), members.shape)
