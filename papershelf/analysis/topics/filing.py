"""Which of the topics that a paper is about it shows, and in what order."""

import itertools
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from papershelf.analysis.arrays import Sparse, row_of_each
from papershelf.analysis.mentions import HEADING
from papershelf.analysis.space import Space
from papershelf.analysis.tokens import forms_of
from papershelf.analysis.topics.evidence import mentions_of
from papershelf.core.model import OTHER, LockedTopic, lineages


def file_papers(
    space: Space, topics: Sequence[LockedTopic], members: Sparse, evidence: Sparse, graph: Sparse
) -> list[tuple[str, ...]]:
    """Each paper's narrowest topics. The main one is in the family that most neighbours are in."""
    if not members.nnz:
        return [(OTHER,)] * members.shape[0]
    members = _in_their_sense(space, topics, members)
    lines, slugs = lineages(topics), [topic.slug for topic in topics]
    roots = np.array([slugs.index(lines[slug][0]) for slug in slugs], int)
    rows, columns = row_of_each(members), members.indices
    families = csr_array((members.data, (rows, roots[columns])), members.shape).minimum(1)
    votes = csr_array(graph @ families)[rows, roots[columns]]
    order = np.lexsort((columns, -evidence[rows, columns], -votes, rows))
    ranked = [slugs[column] for column in columns[order].tolist()]
    filed = []
    for start, end in itertools.pairwise(members.indptr.tolist()):
        wider = {above for slug in ranked[start:end] for above in lines[slug][:-1]}
        filed.append(tuple(slug for slug in ranked[start:end] if slug not in wider) or (OTHER,))
    return filed


def _in_their_sense(space: Space, topics: Sequence[LockedTopic], members: Sparse) -> Sparse:
    """Where "policy optimization" is no subtopic of "optimization", its papers use that word in
    another sense. Only their titles can then file them there."""
    lines, names = lineages(topics), [forms_of(topic.name) for topic in topics]
    columns = {name: column for column, name in enumerate(names)}
    senses = np.zeros((len(topics), len(topics)), bool)
    for phrase, name in enumerate(names):
        word = columns.get(name[-1:], phrase)
        senses[phrase, word] = topics[word].slug not in lines[topics[phrase].slug]
    words = [t.spellings if senses[:, at].any() else () for at, t in enumerate(topics)]
    doubted = (members @ csr_array(senses) > 0) > (mentions_of(space, words) >= HEADING)
    return csr_array((members > 0) > doubted).astype(np.float32)
