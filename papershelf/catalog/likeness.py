"""Compares two titles, lists of authors, venues or abstracts, as people vary them."""

import difflib
import enum
import re
from collections.abc import Sequence

from papershelf.catalog.keys import plain_title, surname
from papershelf.text import Name, Text
from papershelf.text.folding import folded_words

# Unrelated papers share titles of fewer words, such as "Guest Editorial".
DISTINCTIVE_TITLE_WORDS = 3
# The least Dice coefficient of two titles' words, and difflib's least ratio for a misspelt word.
REWORDED = 0.6
MISSPELT = 0.75
# Only the start of a longer "title" is compared.
LONGEST_TITLE = 400

_MOST_INITIALS = 3
_SMALL_WORDS = frozenset(
    {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "the", "to", "via"}
)
_VENUE_WORDS = _SMALL_WORDS | {"proceedings", "proc", "conference", "international", "journal"}
_NUMBER = re.compile(r"\d+|\b(?:[ivx]{1,4}|one|two|three|first|second|third)\b|(?<=\bpart )\w\b")
_IDEOGRAPH = "[\u3040-\u9fff]"
_LATIN = re.compile("[A-Za-z]")


class Likeness(enum.IntEnum):
    """How one title stands to another, the closest first."""

    SAME = 0
    MISSPELT = 1
    REWORDED = 2
    UNKNOWN = 3
    """One is missing, or may be a translation."""
    SEQUEL = 4
    """Alike but for a number, as "Part I" and "Part II" are."""
    DIFFERENT = 5


def compare_titles(first: str, second: str) -> Likeness:
    if first and plain_title(first) == plain_title(second):
        return Likeness.SAME
    if not _comparable(first, second):
        return Likeness.UNKNOWN
    texts = [" ".join(_words(title)) for title in (first, second)]
    ours, theirs = (set(_NUMBER.sub(" ", text).split()) - _SMALL_WORDS for text in texts)
    left, right = sorted(ours - theirs), sorted(theirs - ours)
    typos = sum(any(_is_misspelt(word, other) for other in right) for word in left)
    shared = len(ours & theirs) + typos
    is_part = 0 < shared == min(len(ours), len(theirs))
    if not is_part and 2 * shared < REWORDED * max(len(ours) + len(theirs), 1):
        return Likeness.DIFFERENT
    numbers = [_NUMBER.findall(text) for text in texts]
    # A number in a subtitle that only one of them has makes no sequel.
    if numbers[0] != numbers[1] and (all(numbers) or abs(len(ours) - len(theirs)) <= 1):
        return Likeness.SEQUEL
    orders = {tuple(word for word in text.split() if word in ours & theirs) for text in texts}
    is_misspelt = typos == len(left) == len(right) and len(orders) == 1
    return Likeness.MISSPELT if is_misspelt else Likeness.REWORDED


def title_words(title: str) -> set[str]:
    return set(_words(title)) - _SMALL_WORDS


def is_generic(title: str) -> bool:
    return len(title_words(title)) < DISTINCTIVE_TITLE_WORDS


def authors_agree(first: Sequence[Name], second: Sequence[Name]) -> bool | None:
    """Whether either list has the other's first author; None if that cannot be told."""
    if not (first and second and _comparable(first[0].family, second[0].family)):
        return None
    return any(
        surname(ours[0]) in folded_words(" ".join(map(str, theirs)))
        for ours, theirs in ((first, second), (second, first))
    )


def given_names_agree(first: str, second: str) -> bool:
    """Whether they may be one person's, one being cut to initials, shortened or respelt."""
    ours, theirs = folded_words(first), folded_words(second)
    if not _comparable(first, second) or not (ours and theirs) or "".join(ours) == "".join(theirs):
        return True
    short, long = sorted((ours[0], theirs[0]), key=len)
    # Some go by their middle name, and some write their initials together.
    if long.startswith(short) or ours[0] in theirs or theirs[0] in ours:
        return True
    if any(len(name) <= _MOST_INITIALS and name.isupper() for name in (first, second)):
        return short[0] == long[0]
    return short[0] == long[0] and difflib.SequenceMatcher(None, short, long).ratio() >= MISSPELT


def venues_differ(first: str, second: str) -> bool:
    """Whether they share no word, and neither could be the other's abbreviation."""
    ours, theirs = (
        [word for word in re.findall("[a-z]+", " ".join(_words(venue))) if word not in _SMALL_WORDS]
        for venue in (first, second)
    )
    short, long = sorted(("".join(ours), "".join(theirs)), key=len)
    letters = iter(long)
    if all(letter in letters for letter in short):
        return False
    ours, theirs = (
        [word for word in words if word not in _VENUE_WORDS] for words in (ours, theirs)
    )
    return 2 * len(set(ours) & set(theirs)) <= min(len(ours), len(theirs))


def shared_wording(first: Text, second: Text) -> float:
    """The overlap coefficient of two abstracts' word trigrams."""
    ours, theirs = (
        set(zip(words, words[1:], words[2:], strict=False))
        for words in (folded_words(first.plain), folded_words(second.plain))
    )
    return len(ours & theirs) / max(1, min(len(ours), len(theirs)))


def _words(text: str) -> list[str]:
    text = text[:LONGEST_TITLE].replace("++", " 2 ")  # "ResNet++" is a sequel.
    return folded_words(text if text.isascii() else re.sub(_IDEOGRAPH, r" \g<0> ", text))


def _comparable(first: str, second: str) -> bool:
    return bool(first and second) and bool(_LATIN.search(first)) == bool(_LATIN.search(second))


def _is_misspelt(word: str, other: str) -> bool:
    # A prefix makes another word: "supervised" and "unsupervised".
    if word.endswith(other) or other.endswith(word):
        return abs(len(word) - len(other)) == 1
    if abs(len(word) - len(other)) > 2 or word[0] != other[0]:
        return False
    return difflib.SequenceMatcher(None, word, other).ratio() >= MISSPELT
