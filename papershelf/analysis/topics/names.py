"""Which terms could name a topic, and how names and slugs are written."""

import functools
import re
from collections.abc import Container, Sequence

import numpy as np

from papershelf.analysis.arrays import TINY, Floats, Sparse, users_of
from papershelf.analysis.terms import SHELL_NOUNS, Terms, distinct
from papershelf.analysis.tokens import forms_of
from papershelf.core import paths
from papershelf.english.lexicon import FUNCTION_WORDS, look_up
from papershelf.english.stemmer import base_form, stem
from papershelf.text.folding import slugify

Phrases = tuple[str, ...]
"""The one to three phrases that a name is made of."""

KEY_PHRASES, LEAST_KEY_MASS, LEAST_KEY_SHARE = 8, 0.7, 0.15
LEAST_MERIT = 0.22
BY_SIZE = np.array([0, 0.85, 1, 0.9, 0.8, 0.8, 0.8])
"""What a name of each number of words is worth."""
FULL_FOCUS, FULL_TITLE_RATE, FULL_ABOUTNESS = (0.6, 0.8), (0.7, 0.9), (0.45, 0.55)
"""What a phrase needs for full merit, and what a lone word needs."""
TITLE_RATE_POWER = 1.5
COMMONEST = (0.4, 0.2)
"""The share of the papers past which a phrase, or a word, tells too few of them apart."""
FIELD_OF_STUDY = re.compile(
    r"(...ing|.{4}[ts]ion|-\w+ions|ness|ity|ics|ism|sis|logy|graphy|metry|scopy|omy|[A-Z]{2}s?)$"
)
THING = 0.8
"""One word can name an activity, as "Planning" and "SLAM" do. A thing, "Robot", is vaguer."""
CATCH_ALL = re.compile(
    r"(deep |machine )learning( \w+s)?|(deep )?(neural|deep) net(work)?s?|artificial intelligence"
    r"|AI|(.* )?(stud(y|ies)|approach(es)?|(review|survey|project|report|paper|task|result)s?)"
)
CATCH_ALL_WORTH = 0.25
"""For a phrase that names a kind of paper, or a method that every field has taken up."""


def merits(terms: Terms, mentions: Sparse) -> Floats:
    """From 0 to 1, how good a name each term is."""
    papers, users, lone = mentions.shape[0], users_of(mentions), (terms.sizes == 1).astype(int)
    aboutness = mentions.sum(axis=0) / (users + TINY)
    merit: Floats = (
        BY_SIZE[terms.sizes]
        * terms.prominence
        * terms.wholeness ** (1 / (1 + lone))
        * np.minimum(terms.focus / np.take(FULL_FOCUS, lone), 1)
        * np.minimum(terms.title_rate / np.take(FULL_TITLE_RATE, lone), 1) ** TITLE_RATE_POWER
        * np.minimum(aboutness / np.take(FULL_ABOUTNESS, lone), 1)
        * (users >= 2 + lone)
        * (users <= np.maximum(np.take(COMMONEST, lone) * papers, 2 * papers**0.5))
    )
    for term in np.flatnonzero(merit > LEAST_MERIT / 2).tolist():
        if CATCH_ALL.fullmatch(terms.labels[term]):
            merit[term] *= CATCH_ALL_WORTH * (users[term] < 0.03 * papers)
        elif " " not in terms.labels[term] and not FIELD_OF_STUDY.search(terms.labels[term]):
            merit[term] *= THING if lone[term] else CATCH_ALL_WORTH
    return merit.astype(np.float32)


def key_phrases(
    terms: Terms, merit: Floats, name: Phrases, inside: Sparse, everywhere: Floats
) -> tuple[str, ...]:
    """The phrases of a topic's name, then those that its papers mention much and others little."""
    used, mass = inside.indices, inside.data
    is_typical = mass > np.maximum(LEAST_KEY_MASS, LEAST_KEY_SHARE * everywhere[used])
    used, mass = (
        column[is_typical & (merit[inside.indices] > LEAST_MERIT / 2)] for column in (used, mass)
    )
    scores = (mass * merit[used]) ** 2 / (everywhere[used] + 1)
    best = (terms.labels[column] for column in used[np.lexsort((used, -scores))])
    others = (label for label in best if not any(is_within(label, own) for own in name))
    return (*name, *distinct(others, KEY_PHRASES - len(name)))


@functools.lru_cache(maxsize=1 << 14)
def stems_of(phrase: str) -> frozenset[str]:
    return frozenset(stem(form) for form in forms_of(phrase) if form not in FUNCTION_WORDS)


def is_word(phrase: str) -> bool:
    return len(stems_of(phrase)) == 1


def is_within(one: str, other: str) -> bool:
    return stems_of(one) <= stems_of(other)


@functools.lru_cache(maxsize=1 << 14)
def ends_of(phrase: str) -> tuple[str, str]:
    """The same for "convolutional nets" and "convolutional neural net models", which mean one."""
    words = phrase.lower().replace("-", "").split()
    if len(words) > 1 and base_form(words[-1]) in {*SHELL_NOUNS, "model", "system"}:
        words.pop()
    return stem(words[0]), stem(re.sub("[eo]rs?$", "ing", words[-1]))


def written(name: Phrases) -> str:
    """As in "Walking and Locomotion", or "Academic and Public Libraries"."""
    *firsts, last = map(_title_case, name)
    if len(firsts) == 1:
        modifier, _, head = firsts[0].partition(" ")
        if head and last.partition(" ")[2] == head and look_up(modifier).tag == "a":
            firsts = [modifier]
    return f"{', '.join(firsts)} and {last}" if firsts else last


def parts_of(name: str, phrases: Sequence[str]) -> Phrases:
    """The phrases that a found topic's name is made of. They lead its key phrases."""
    leads = (tuple(phrases[:size]) for size in range(1, len(phrases) + 1))
    return next((lead for lead in leads if written(lead) == name), tuple(phrases[:1]) or (name,))


def free_slug(name: str, taken: Container[str]) -> str:
    base = slugify(name) or "topic"
    slug, number = paths.portable(base), 1
    while slug in taken:
        number += 1
        slug = f"{base}-{number}"
    return slug


def _title_case(phrase: str) -> str:
    def capital(word: re.Match[str]) -> str:
        is_link = word.start() > 0 and word[0] in FUNCTION_WORDS
        return word[0] if is_link or not word[0].islower() else word[0].capitalize()

    return re.sub(r"\w+", capital, phrase)
