"""Which terms could name a topic, and how names and slugs are written."""

import functools
import re
from collections.abc import Container, Sequence

import numpy as np

from papershelf.analysis.arrays import TINY, Floats, users_of
from papershelf.analysis.terms import Terms, distinct
from papershelf.analysis.tokens import forms_of
from papershelf.analysis.topics.group import Group
from papershelf.core import paths
from papershelf.english.lexicon import FUNCTION_WORDS
from papershelf.text.folding import slugify

KEY_PHRASES = 8
BY_SIZE = np.array([0, 0.65, 1, 0.9, 0.8, 0.8, 0.8])
"""What a name of each number of words is worth."""
FIELD_OF_STUDY = re.compile(
    r"(...ing|.{5}[ts]ion|ness|ity|ics|ism|sis|logy|graphy|metry|scopy|omy|[A-Z]{2}s?)$"
)
THING = 0.4
"""One word can name an activity, as "Planning" and "SLAM" do. A thing, "Robot", is too vague."""
ENDING = re.compile(r"(?<=....)(ation|ing|ion|[eo]r|ed|al|ic|e)$")


def merits(group: Group) -> Floats:
    """From 0 to 1, how good a name each term is."""
    terms, users = group.terms, users_of(group.mentions)
    is_word = terms.sizes == 1
    aboutness = group.mentions.sum(axis=0) / (users + TINY)
    merit: Floats = (
        BY_SIZE[terms.sizes]
        * terms.wholeness
        * np.minimum(terms.focus / 0.6, 1)
        * np.minimum(terms.title_rate / np.where(is_word, 0.8, 0.6), 1) ** 1.5
        * np.minimum(aboutness / 0.45, 1)
    )
    # A word that a fifth of the papers use tells too few of them apart.
    merit[is_word & (users > max(0.2 * len(group), 5))] = 0
    words = np.flatnonzero(is_word & (merit > 0))
    is_field = np.array([bool(FIELD_OF_STUDY.search(terms.labels[word])) for word in words], bool)
    merit[words] *= terms.focus[words] * np.where(is_field, 1, THING)
    return merit.astype(np.float32)


def key_phrases(
    terms: Terms, merit: Floats, name: int, inside: Floats, everywhere: Floats
) -> tuple[str, ...]:
    """The term that names a topic, then those that its papers mention much and others little."""
    used = np.flatnonzero((inside > min(0.7, inside.max() / 2)) & (merit > 0.08))
    used = used[inside[used] > 0.15 * everywhere[used]]
    scores = (inside[used] * merit[used]) ** 2 / (everywhere[used] + 1)
    best = (terms.labels[column] for column in used[np.argsort(-scores, kind="stable")])
    own = terms.labels[name]
    return (own, *distinct((label for label in best if label not in own), KEY_PHRASES - 1))


def same_meaning(one: str, other: str, likeness: float) -> bool:
    """Whether two names would be one too many, given how alike the papers that use them are."""
    words, others = _stems(one), _stems(other)
    if is_within(one, other) or is_within(other, one):
        # "Convolutional networks" is short for "convolutional neural networks".
        return (words[0], words[-1]) == (others[0], others[-1]) or likeness > 0.5
    return likeness > (0.8 if words[-1] == others[-1] else 0.92)


def is_within(one: str, other: str) -> bool:
    return set(_stems(one)) <= set(_stems(other))


def title_case(phrase: str) -> str:
    def capital(word: re.Match[str]) -> str:
        is_link = word.start() > 0 and word[0] in FUNCTION_WORDS
        return word[0] if is_link or not word[0].islower() else word[0].capitalize()

    return re.sub(r"\w+", capital, phrase)


def parts_of(name: str, phrases: Sequence[str]) -> list[str]:
    """The phrases that a found topic's name is made of. They lead its key phrases."""
    sizes = range(1, len(phrases) + 1)
    return list(phrases[: next((size for size in sizes if title_case(phrases[0]) == name), 1)])


def free_slug(name: str, taken: Container[str]) -> str:
    base = slugify(name) or "topic"
    slug = paths.portable(base)
    number = 1
    while slug in taken:
        number += 1
        slug = f"{base}-{number}"
    return slug


@functools.lru_cache(maxsize=4096)
def _stems(name: str) -> tuple[str, ...]:
    """Without endings, so that "object detectors" is "object detection"."""
    return tuple(ENDING.sub("", form) for form in forms_of(name))
