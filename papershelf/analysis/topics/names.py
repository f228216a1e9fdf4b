"""Which terms could name a topic, and how names and slugs are written."""

import re
from collections.abc import Container

import numpy as np

from papershelf.analysis.arrays import TINY, Floats, Ints, users_of
from papershelf.analysis.terms import Terms, distinct
from papershelf.analysis.topics.group import Group
from papershelf.analysis.words import FUNCTION_WORDS
from papershelf.text.folding import slugify

KEY_PHRASES = 8
ONE_WORD = 0.7
THING = 0.4
FIELD_OF_STUDY = re.compile(r"(ing|[ts]ion|ness|ity|ics|ism|[gpm]h?y|sis|[A-Z\d]{2}s?)$")
"""One word can name an activity, as "Planning" and "SLAM" do. A thing, "Robot", is too vague."""


def merits(terms: Terms, group: Group) -> Floats:
    """From 0 to 1, how good a name each term is."""
    aboutness = group.mentions.sum(axis=0) / (users_of(group.mentions) + TINY)
    merit: Floats = (
        terms.wholeness
        * np.minimum(terms.focus / 0.6, 1)
        * np.minimum(terms.billing / 0.75, 1)
        * np.minimum(aboutness / 0.45, 1)
    )
    words = np.flatnonzero((terms.sizes == 1) & (merit > 0))
    is_field = np.array([bool(FIELD_OF_STUDY.search(terms.labels[word])) for word in words], bool)
    merit[words] *= ONE_WORD * terms.focus[words] * np.where(is_field, 1, THING)
    return merit.astype(np.float32)


def key_phrases(
    terms: Terms, merit: Floats, name: int, inside: Floats, everywhere: Floats
) -> tuple[str, ...]:
    """The term that names a topic, then those that its papers use much and others little."""
    used = np.flatnonzero(inside > min(1, inside.max() / 2))
    scores = inside[used] ** 1.5 / np.sqrt(everywhere[used] + 1) * merit[used] ** 2
    best: Ints = used[
        np.argsort(-scores, kind="stable")[: min(4 * KEY_PHRASES, (scores > 0).sum())]
    ]
    others = [terms.labels[column] for column in best if column != name]
    own = terms.labels[name]
    return (own, *distinct((label for label in others if label not in own), KEY_PHRASES - 1))


def title_case(phrase: str) -> str:
    def capital(word: re.Match[str]) -> str:
        is_link = word.start() > 0 and word[0] in FUNCTION_WORDS
        return word[0] if is_link or not word[0].islower() else word[0][0].upper() + word[0][1:]

    return re.sub(r"\w+", capital, phrase)


def free_slug(name: str, taken: Container[str]) -> str:
    base = slug = slugify(name) or "topic"
    number = 1
    while slug in taken:
        number += 1
        slug = f"{base}-{number}"
    return slug
