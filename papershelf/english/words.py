"""What a word is: its usual spelling, its part in a phrase, and how much it says about a subject.

words.tsv and pairs.tsv, which scripts/make_word_table.py counts from a corpus, know the common
words of scholarly English. Any other word is judged by its ending and taken to be a term.
"""

import functools
import math
import re
from collections.abc import Sequence
from enum import IntEnum
from importlib.resources import files
from typing import NamedTuple

from papershelf.english.lexicon import FUNCTION_WORDS as FUNCTION_WORDS
from papershelf.text.folding import fold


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


class Word(NamedTuple):
    shown: str
    """As it stands in the middle of a sentence."""
    form: str
    """The same for singular and plural, either case, and British and American endings."""
    part: Part
    focus: float
    """From 0 for a word that papers on any subject use, to 1."""
    billing: float
    """From 0 for a word that abstracts use and titles don't, to 1."""


PARTS = {"f": Part.FILLER, "m": Part.MODIFIER, "n": Part.NOUN}
ADJECTIVE_ENDING = re.compile(r"...(ed|al|ive|ous|ic|[ai]ble|ul?ar|less|ary)$")
BRITISH_ENDING = re.compile(r"(?<=...[iy])s(?=(ation|e|ed|er|ing)$)|(?<=...o)u(?=r(al)?$)")
UNKNOWN_FOCUS = 0.8
UNKNOWN_BILLING = 0.7
UNKNOWN_PAIR = 0.9
FULL_BILLING = 0.33


@functools.lru_cache(maxsize=1 << 16)
def read_word(token: str) -> Word:
    """Look a token up. One that ends with a hyphen is joined to the next."""
    spelling = token.removesuffix("-")
    hyphen = token[len(spelling) :]
    lower = spelling.lower()
    if lower in FUNCTION_WORDS or not any(map(str.isalpha, spelling)):
        return Word(lower + hyphen, lower, Part.LINK if hyphen else Part.BREAK, 0, 0)
    usual, code = _words().get(lower, (spelling, ""))
    # Only the first letter is in doubt: "Learning" may open a sentence, and "reynolds" is a name.
    shown = (usual if spelling[1:] == usual[1:] else spelling) + hyphen
    if not code:
        return Word(shown, base_form(spelling), _guess_part(lower), UNKNOWN_FOCUS, UNKNOWN_BILLING)
    return Word(shown, base_form(spelling), PARTS[code[0]], int(code[1]) / 9, int(code[2]) / 9)


def billing(in_both: float, in_abstract: float) -> float:
    """From 0 to 1, how often a term that is in an abstract is in the title too."""
    return min(math.sqrt((in_both + 0.5) / (in_abstract + 5) / FULL_BILLING), 1)


def usual_billing(words: Sequence[Word]) -> float:
    """A term's billing in the corpus, which its last two words mostly decide."""
    if len(words) == 1:
        return words[0].billing
    least = min((word.billing for word in words if word.part > Part.LINK), default=0)
    guess = UNKNOWN_PAIR * (least + words[-1].billing) / 2
    # The corpus may know a pair, such as "coral reef", only from asides.
    return max(_pairs().get(f"{words[-2].form} {words[-1].form}", guess), 0.75 * guess)


def base_form(spelling: str) -> str:
    word = spelling.lower() if not spelling[0].isascii() else fold(spelling)
    word = word.replace("-", "")
    if spelling[-1] == "s" and spelling[:-1].isupper():
        return word[:-1]
    return BRITISH_ENDING.sub(_american, _singular(word))


def _american(letter: re.Match[str]) -> str:
    """The s of "optimise" becomes z, and the u of "colour" goes."""
    return "z" if letter[0] == "s" else ""


def _singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is", "bias", "series")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "biases")) else word[:-1]


def _guess_part(word: str) -> Part:
    if word.endswith("ly"):
        return Part.FILLER
    lone_letter = len(word) == 1 and word.isascii()
    return Part.MODIFIER if lone_letter or ADJECTIVE_ENDING.search(word) else Part.NOUN


@functools.cache
def _words() -> dict[str, tuple[str, str]]:
    return {spelling.lower(): (spelling, code) for spelling, code in _rows("words.tsv")}


@functools.cache
def _pairs() -> dict[str, float]:
    return {pair: int(billing) / 9 for pair, billing in _rows("pairs.tsv")}


def _rows(table: str) -> list[list[str]]:
    _, *lines = files(__package__).joinpath(table).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]
