"""Papers' text as one long array of words, with acronyms spelled out."""

import functools
import itertools
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence, Sized
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from papershelf.analysis.arrays import Flags, Ints, ranges
from papershelf.english.chunks import ChunkBatch
from papershelf.english.lexicon import (
    FOREIGN_FUNCTION_WORDS,
    FUNCTION_WORDS,
    UNKNOWN,
    WordUsage,
    tag_by_ending,
    usage_of,
)
from papershelf.english.stemmer import base_form

# Scripts without spaces are read a character at a time.
UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
PREFIXES = "[Mm]ulti|[Nn]on|[Pp]re|[Rr]e|[Cc]o|[Ss]emi|[Ss]ub|[Aa]nti|[Bb]i|[Ii]nter|[Hh]yper"
_LETTERS = rf"[^\W_{UNSPACED}]+"
_PLAIN_WORD = "[a-z]++(?=[ ,.]|$)"
"""Most tokens are these, and trying for one first halves the time."""
_NAME = r"[A-Z][a-z]++['’]s\b|[A-Z]{2,}+-\d++\b"
"""As in "Parkinson's disease" and "COVID-19"."""
TOKEN = re.compile(rf" *+({_PLAIN_WORD}|(?:{_NAME}|(?:(?:{PREFIXES})-)?{_LETTERS})(?:-(?=\w))?|\S)")
MOST_USES_PER_DEFINITION = 25
LEAST_AGREEMENT = 0.7
"""The share of an acronym's definitions that must give its usual meaning."""
LEAST_NOUN_CLOSES = 2
LEAST_MODIFIER_FOCUS = {"n": 0, "s": 0, "a": 2, "e": 3, "N": 3, "S": 3, "G": 3, "r": 5, "g": 7}
"""By part of speech. "Weakly" says enough of a subject to be in a term, and "highly" does not."""
FOREIGN = frozenset(FOREIGN_FUNCTION_WORDS.split())
OTHER_SCRIPT = re.compile(f"[\u0370-\u1dff\uac00-\ud7a3]{{2}}|[{UNSPACED}]")


class Part(IntEnum):
    BREAK = 0
    """Punctuation, numbers and function words."""
    FILLER = 1
    """Counts as a word, but is in no phrase: verbs, adverbs and empty adjectives."""
    LINK = 2
    """A function word inside a term, such as the "of" of "mixture-of-experts"."""
    MODIFIER = 3
    """May be in a phrase, but not at its end."""
    NOUN = 4


class Token(NamedTuple):
    shown: str
    """As it stands in the middle of a sentence."""
    form: str
    """Its base form."""
    part: Part
    focus: float
    """From 0 for a word that papers on any subject use, to 1."""
    title_rate: float
    """From 0 for a word that abstracts use and titles don't, to 1."""


class TokenisedText(Struct, frozen=True):
    """A stream whose tokens are still as the papers wrote them."""

    spellings: list[str]
    codes: Ints
    """Indexes into `spellings`."""
    sections: Ints
    definitions: list[tuple[int, str, str]]


class Stream(Struct, frozen=True):
    words: list[Token]
    codes: Ints
    """Indexes into `words`."""
    sections: Ints
    """For each code, twice its paper's row, plus one in the body."""
    papers: int

    def holds(self, test: Callable[[Token], bool], places: Ints) -> Flags:
        """Whether the word at each place passes. Each distinct word there is tried once."""
        codes, passes = self.codes[places], np.zeros(len(self.words), bool)
        passes[codes] = True
        passes[passes] = [test(self.words[code]) for code in np.flatnonzero(passes).tolist()]
        return passes[codes]

    def number_forms(self) -> tuple[dict[str, int], Ints]:
        """A number for each base form, and the stream in those numbers."""
        numbers: dict[str, int] = {}
        forms = [numbers.setdefault(word.form, len(numbers)) for word in self.words]
        return numbers, np.array(forms, np.int32)[self.codes]


def tokenise(batches: Sequence[ChunkBatch]) -> TokenisedText:
    """Put batches end to end, and replace each chunk with its tokens."""
    chunks: dict[str, int] = defaultdict(itertools.count().__next__)
    codes = np.concatenate([_numbers_of(b.chunks.split(), chunks)[b.codes] for b in batches])
    lengths = [length for batch in batches for length in batch.lengths]
    sections = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)

    spellings: dict[str, int] = defaultdict(itertools.count().__next__)
    readings = list(map(TOKEN.findall, chunks))
    tokens = _numbers_of(list(itertools.chain.from_iterable(readings)), spellings)
    places, sizes = _expand(readings, codes)
    firsts = itertools.accumulate((len(batch.lengths) // 2 for batch in batches), initial=0)
    definitions = [
        (first + row, acronym, long_form)
        for first, batch in zip(firsts, batches, strict=False)
        for row, acronym, long_form in batch.definitions
    ]
    return TokenisedText(list(spellings), tokens[places], np.repeat(sections, sizes), definitions)


def agreed_acronyms(text: TokenisedText) -> dict[str, str]:
    """The acronyms that papers agree on. One that few bother to define, such as RGB, is a word."""
    meanings: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for _, acronym, long_form in text.definitions:
        meanings[_bare(acronym)][_meaning(long_form)].append(long_form)
    uses: Counter[str] = Counter()
    for token, count in zip(text.spellings, np.bincount(text.codes).tolist(), strict=True):
        if token[0].isupper():
            uses[_bare(token)] += count
    agreed = {}
    for acronym, by_meaning in meanings.items():
        usual = max(by_meaning.values(), key=len)
        defined = sum(map(len, by_meaning.values()))
        if len(usual) >= max(
            2, LEAST_AGREEMENT * defined, uses[acronym] / MOST_USES_PER_DEFINITION
        ):
            agreed[acronym] = Counter(usual).most_common(1)[0][0]
    return agreed


def read_stream(text: TokenisedText, acronyms: dict[str, str]) -> Stream:
    """Look each token up, and replace each acronym with its words.

    A paper's own definition comes first, if it departs from the usual one or is shared.
    """
    readings = [_spell_out(token, acronyms.get(_bare(token))) for token in text.spellings]
    numbers = {token: code for code, token in enumerate(text.spellings)}
    uses = Counter(long_form.lower() for _, _, long_form in text.definitions)
    headings = np.arange(0, text.sections[-1] + 2, 2, dtype=np.int32)
    bounds: Ints = np.searchsorted(text.sections, headings)
    codes = text.codes.copy()
    for row, acronym, long_form in text.definitions:
        usual = acronyms.get(bare := _bare(acronym))
        if _meaning(usual) != _meaning(long_form) if usual else uses[long_form.lower()] > 1:
            own = codes[bounds[row] : bounds[row + 1]]
            for token in filter(numbers.__contains__, (bare, f"{bare}s", f"{bare}-")):
                own[own == numbers[token]] = len(readings)
                readings.append(_spell_out(token, long_form))
    places, sizes = _expand(readings, codes)
    return Stream(
        words=[word for reading in readings for word in reading],
        codes=places,
        sections=np.repeat(text.sections, sizes),
        papers=int(text.sections[-1]) // 2 + 1,
    )


@functools.lru_cache(maxsize=1 << 12)
def read_token(token: str) -> Token:
    """Look a token up. One that ends with a hyphen is joined to the next."""
    spelling = token.removesuffix("-")
    hyphen = token[len(spelling) :]
    lower = spelling.lower()
    if lower in FUNCTION_WORDS or not any(map(str.isalpha, spelling)):
        return Token(lower + hyphen, lower, Part.LINK if hyphen else Part.BREAK, 0, 0)
    if lower.endswith(("'s", "’s")):
        owner = read_token(spelling[:-2])
        return owner._replace(shown=token, part=min(owner.part, Part.MODIFIER))
    usage = usage_of(lower)
    usual, tag = (
        (spelling, tag_by_ending(lower)) if usage is UNKNOWN else (usage.spellings[0], usage.tag)
    )
    # Only the first letter is uncertain: "Learning" may open a sentence, and "reynolds" is a name.
    shown = (usual if spelling[1:] == usual[1:] else spelling) + hyphen
    part = _part("a" if len(lower) == 1 and lower.isascii() else tag, usage)
    return Token(shown, base_form(spelling), part, usage.focus / 9, usage.title_rate / 9)


def english_rows(stream: Stream) -> Ints:
    """The papers whose function words and script are English, or say nothing among such papers."""
    signs = np.array([_language_sign(word.form) for word in stream.words], np.int8)
    firsts = np.searchsorted(stream.sections, np.arange(stream.papers, dtype=np.int32) * 2)
    balance = np.add.reduceat(signs[stream.codes], firsts, dtype=np.int32)
    return np.flatnonzero(balance >= (balance.sum() < 0))


def _language_sign(form: str) -> int:
    if form in FOREIGN or OTHER_SCRIPT.match(form):
        return -1
    return form in FUNCTION_WORDS


def forms_of(phrase: str, acronyms: dict[str, str] | None = None) -> tuple[str, ...]:
    tokens, known = TOKEN.findall(phrase), acronyms or {}
    return tuple(w.form for token in tokens for w in _spell_out(token, known.get(_bare(token))))


def phrase_of(words: Iterable[str]) -> str:
    phrase = " ".join(words).replace("- ", "-").removesuffix("-")
    return phrase if phrase.isascii() else re.sub(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])", "", phrase)


def _part(tag: str, usage: WordUsage) -> Part:
    """A noun that titles hardly ever end a phrase with, such as "ground", only modifies."""
    if tag in "nsNSG" and usage.closes >= LEAST_NOUN_CLOSES:
        return Part.NOUN
    return Part.MODIFIER if usage.focus >= LEAST_MODIFIER_FOCUS.get(tag, math.inf) else Part.FILLER


def _numbers_of(keys: Sequence[str], numbers: dict[str, int]) -> Ints:
    return np.fromiter(map(numbers.__getitem__, keys), np.int32, len(keys))


def _expand(readings: Sequence[Sized], codes: Ints) -> tuple[Ints, Ints]:
    """Replace each code with its reading: the places in the readings end to end, and the sizes."""
    sizes = np.array(list(map(len, readings)), np.int32)
    starts, sizes = (np.cumsum(sizes, dtype=np.int32) - sizes)[codes], sizes[codes]
    return ranges(starts, sizes), sizes


def _bare(acronym: str) -> str:
    return acronym.removesuffix("-").removesuffix("s")


@functools.lru_cache(maxsize=1 << 14)
def _meaning(long_form: str) -> str:
    return "".join(forms_of(long_form))


def _spell_out(token: str, long_form: str | None) -> list[Token]:
    if not long_form:
        return [read_token(token)]
    # Having an acronym proves that the words make a term, whatever they are elsewhere.
    *first, last = map(read_token, TOKEN.findall(long_form))
    is_plural = token.endswith("s") and " of " not in long_form
    shown = _plural(last.shown) if is_plural else last.shown + "-" * token.endswith("-")
    inner = {Part.BREAK: Part.LINK, Part.FILLER: Part.MODIFIER}
    return [
        *(word._replace(part=inner.get(word.part, word.part)) for word in first),
        last._replace(part=Part.NOUN, shown=shown),
    ]


def _plural(noun: str) -> str:
    if noun.endswith(("ss", "x", "ch", "sh")):
        return noun + "es"
    return re.sub(r"(?<![aeo])y$", "ie", noun).removesuffix("s") + "s"
