"""What to search for to find a text again, and whether what was found is that text.

A copy of an abstract may have lost its TeX, and a later version rewords it. So a search uses only
a run of plain words, and a comparison leaves formulas out.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.english.lexicon import is_known, look_up
from papershelf.english.sentences import SENTENCE_END
from papershelf.text import Text
from papershelf.text.folding import folded_words, squeezed
from papershelf.text.rich import TEX_COMMANDS

RUN_WORDS = 6
FEWEST_RUN_WORDS = 3
SHINGLE_WORDS = 3
FEWEST_SHINGLES = 12
"""Two papers may well share a shorter text, such as "This paper has been withdrawn"."""
SAME_WHOLE = 0.6
SAME_REST = 0.9
"""Authors reuse much of an abstract for their next paper. So apart from the one sentence of each
text that differs most, nearly everything must agree."""

# Search engines differ on hyphens, accents and symbols, and a lone letter may be a formula's.
_PLAIN_WORD = r"(?:[A-Za-z]{2,}|[aA])"
_PLAIN_WORDS = re.compile(rf"(?<!\S){_PLAIN_WORD}(?: {_PLAIN_WORD})*(?=[,.:;?!]?(?!\S))")
_ASIDE = re.compile(
    r"\b(?:https?|github|www|project page|(?:code|data|datasets?|models?)\b.{0,50}"
    r"\b(?:available|public|released))\b"
)
"""A sentence that states no finding, and that versions often add or change."""
_NEGATIONS = ("no", "not", "never", "cannot")

Shingle = tuple[str, ...]


class Resemblance(NamedTuple):
    share: float
    """The Dice coefficient of two texts' shingles."""
    is_same: bool
    says_otherwise: bool = False
    """Though most is the same, the two end differently, or give other figures."""


def distinctive_runs(text: Text) -> list[str]:
    """Each sentence's run of words with the highest IDF, the highest of all first."""
    sentences = SENTENCE_END.split(_without_formulas(text))
    best = (max(_runs(sentence), key=_idf, default=None) for sentence in sentences)
    runs = sorted(filter(None, best), key=_idf, reverse=True)
    return list(dict.fromkeys(" ".join(run).lower() for run in runs))


def plain_phrases(text: Text) -> list[str]:
    """All the stretches of plain words in a title, which has too few to spare hyphenated ones."""
    phrases = _PLAIN_WORDS.findall(_without_formulas(text).replace("-", " "))
    return [one.lower() for one in phrases if any(look_up(word).idf for word in one.split())]


def compare_texts(first: Text, second: Text) -> Resemblance:
    formulas = (text.plain[m.start : m.end] for text in (first, second) for m in text.formulas())
    tex = " ".join((*TEX_COMMANDS.values(), "textit", *map(squeezed, formulas)))
    ours, theirs = (list(map(_shingles, _sentences(text, tex))) for text in (first, second))
    shared = set().union(*ours) & set().union(*theirs)
    if len(shared) < FEWEST_SHINGLES:
        return Resemblance(0, is_same=False)
    unshared = [[len(sentence - shared) for sentence in side] for side in (ours, theirs)]
    in_all, in_worst = sum(map(sum, unshared)), sum(map(max, unshared))
    whole, rest = (2 * len(shared) / (2 * len(shared) + n) for n in (in_all, in_all - in_worst))
    is_same = whole >= SAME_WHOLE and rest >= SAME_REST
    return Resemblance(whole, is_same, is_same and _say_otherwise(first, second, tex))


def _say_otherwise(first: Text, second: Text, tex: str) -> bool:
    """A sequel keeps the motivation and has new findings, which come last and are often figures.

    A new version too may reword them. Nothing in the text tells the two apart, but the owner can.
    """
    ours, theirs = (
        [words for words in _sentences(text, tex) if words and not _ASIDE.search(" ".join(words))]
        for text in (first, second)
    )
    if not (ours and theirs):
        return False
    signs = []
    for side, other in ((ours, theirs), (theirs, ours)):
        known = _shingles(*other)
        new = [one for one in side if 2 * len(_shingles(one) - known) > len(_shingles(one))]
        if new[1:]:
            return True
        # Run together, so that neither a hyphen nor a lost space makes a word new.
        ends_anew = not any(all(word in "".join(one) for word in side[-1]) for one in other)
        figures = (word for words in side for word in words if word.isdigit())
        signs.append((ends_anew, any(all(f not in one for one in other) for f in figures)))
    negations = [sum(word in _NEGATIONS for one in side for word in one) for side in (ours, theirs)]
    is_negated = negations[0] != negations[1] and len(_shingles(*ours) ^ _shingles(*theirs)) < 10
    return is_negated or any(map(all, zip(*signs, strict=True)))


def _without_formulas(text: Text) -> str:
    letters = list(text.plain)
    for mark in text.marks:
        if mark.kind in ("math", "bare"):
            letters[mark.start : mark.end] = "$" * (mark.end - mark.start)
    return "".join(letters)


def _runs(sentence: str) -> Iterator[list[str]]:
    for words in map(str.split, _PLAIN_WORDS.findall(sentence)):
        if len(words) >= FEWEST_RUN_WORDS:
            starts = range(max(1, len(words) - RUN_WORDS + 1))
            yield from (words[start : start + RUN_WORDS] for start in starts)


def _idf(run: list[str]) -> int:
    # An unknown word is rare, but may be what is left of a formula, or a name that has changed.
    return sum(look_up(word).idf if is_known(word) else 1 for word in run)


def _sentences(text: Text, tex: str) -> list[list[str]]:
    """Without the words that are in `tex`, where they may run together as they do once stripped."""
    return [
        [w for w in folded_words(sentence) if (w[1:] or w.isdigit()) and w not in tex]
        for sentence in SENTENCE_END.split(text.plain)
    ]


def _shingles(*sentences: list[str]) -> set[Shingle]:
    return {
        tuple(words[at : at + SHINGLE_WORDS])
        for words in sentences
        for at in range(len(words) - SHINGLE_WORDS + 1)
    }
