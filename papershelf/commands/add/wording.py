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
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")

Shingle = tuple[str, ...]


class Resemblance(NamedTuple):
    share: float
    """The Dice coefficient of two texts' shingles."""
    is_same: bool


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
    ours, theirs = (_shingles_by_sentence(text, tex) for text in (first, second))
    shared = set().union(*ours) & set().union(*theirs)
    if len(shared) < FEWEST_SHINGLES:
        return Resemblance(0, is_same=False)
    unshared = [[len(sentence - shared) for sentence in side] for side in (ours, theirs)]
    in_all, in_worst = sum(map(sum, unshared)), sum(map(max, unshared))
    whole, rest = (2 * len(shared) / (2 * len(shared) + n) for n in (in_all, in_all - in_worst))
    is_same = whole >= SAME_WHOLE and rest >= SAME_REST and not _name_other_years(first, second)
    return Resemblance(whole, is_same)


def _name_other_years(first: Text, second: Text) -> bool:
    """The reports of a yearly challenge may differ in little else."""
    ours, theirs = (set(_YEAR.findall(text.plain)) for text in (first, second))
    return bool(ours - theirs and theirs - ours)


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


def _shingles_by_sentence(text: Text, tex: str) -> list[set[Shingle]]:
    """Without the words that are in `tex`, where they may run together as they do once stripped."""
    sentences = (
        [
            word
            for word in folded_words(sentence)
            if (word[1:] or word.isdigit()) and word not in tex
        ]
        for sentence in SENTENCE_END.split(text.plain)
    )
    return [
        {tuple(words[at : at + SHINGLE_WORDS]) for at in range(len(words) - SHINGLE_WORDS + 1)}
        for words in sentences
    ]
