"""Finds the concepts that repeat another: a synonym, a needless longer name, or a fragment."""

import functools
import itertools
import re
import tomllib
from collections.abc import Iterator, Sequence
from importlib.resources import files

import numpy as np

from papershelf.analysis.arrays import Flags, Sparse, unit_rows, users_of
from papershelf.analysis.mentions import words_after
from papershelf.analysis.space import Space
from papershelf.analysis.terms import SHELL_NOUNS
from papershelf.analysis.tokens import forms_of
from papershelf.analysis.topics.concepts import Concept, key_of
from papershelf.analysis.topics.evidence import mentions_of, papers_about
from papershelf.english.lexicon import look_up

ALIKE, TWINS = 0.3, 0.9
"""The least cosine between the papers of two synonyms: listed ones, and any others."""
MUTUAL = 0.6
"""Authors vary their words, so this share of the papers on each synonym use the other too."""
CONTAINERS = frozenset({*SHELL_NOUNS, "model", "system", "data"})


def synonyms(
    space: Space, concepts: Sequence[Concept], evidence: Sparse
) -> Iterator[tuple[int, int]]:
    """Pairs that mean the same, each in the order of `concepts`."""
    members = papers_about(evidence)
    centroids = unit_rows(members.T @ space.vectors)
    cosines = np.triu(centroids @ centroids.T, 1)
    using = (members.T @ (evidence > 0)).toarray() / np.maximum(users_of(members), 1)[:, None]
    is_mutual = (cosines >= TWINS) & (np.minimum(using, using.T) >= MUTUAL)
    keys = [_thesaurus_key(concept.name) for concept in concepts]
    for first, second in np.argwhere(cosines >= ALIKE).tolist():
        if keys[first] == keys[second] or (
            is_mutual[first, second] and _same_kind(concepts[first], concepts[second])
        ):
            yield first, second


def needless(space: Space, concepts: Sequence[Concept], members: Sparse) -> Flags:
    """Names whose added words go without saying: "library catalogs", where all are in libraries."""
    names = [forms_of(concept.name) for concept in concepts]
    columns = {name: at for at, name in enumerate(names) if not concepts[at].signs}
    pairs = [(at, columns[name[1:]]) for name, at in columns.items() if name[1:] in columns]
    flags = np.zeros(len(concepts), bool)
    if pairs:
        long, short = np.array(pairs).T
        others = members[:, short] > members[:, long]
        said = others.multiply(mentions_of(space, [[names[at][0]] for at in long]) > 0)
        flags[long] = 2 * said.sum(axis=0) > others.sum(axis=0)
    return flags


def fragments(space: Space, concepts: Sequence[Concept]) -> Flags:
    """Phrases that most titles finish in one way, as "human pose" with "estimation"."""
    phrases = [[forms_of(one, space.acronyms) for one in concept.spellings] for concept in concepts]
    found = (words_after(text, phrases) for text in space.passages)
    endings: list[list[str]] = [[] for _ in concepts]
    for column, word in itertools.chain.from_iterable(found):
        endings[column].append(word)
    flags = np.zeros(len(concepts), bool)
    for at, words in enumerate(endings):
        nouns = (w for w in set(words) - CONTAINERS if look_up(w).tag in "nNG")
        most = max(map(words.count, nouns), default=0)
        flags[at] = most > 1 and 2 * most >= len(words) and not concepts[at].is_vague
    return flags


def _same_kind(one: Concept, other: Concept) -> bool:
    """Two lone words, or two phrases with one head of which neither holds the other."""
    ours, theirs = sorted((forms_of(one.name), forms_of(other.name)), key=len)
    if one.signs or other.signs or len(theirs) == 1:
        return not (one.signs or other.signs)
    return ours[-1] == theirs[-1] and theirs[-len(ours) :] != ours


def _thesaurus_key(name: str) -> str:
    words, table = " ".join(forms_of(name)).replace("robotic ", "robot "), _thesaurus()
    if " " in words:
        words = re.sub(rf"\b(?:{'|'.join(table)})\b", lambda found: table[found[0]], words)
    return key_of(words)


@functools.cache
def _thesaurus() -> dict[str, str]:
    """The first word of its row, for each base form."""
    text = files("papershelf.english").joinpath("synonyms.toml").read_text("utf-8")
    rows = [row.split(", ") for row in tomllib.loads(text)["words"]]
    return {" ".join(forms_of(word)): row[0] for row in rows for word in row}
