"""Acronyms that the catalog defines, as in "graph neural networks (GNNs)", and where they are
spelled out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from lunr.stop_word_filter import WORDS as STOP_WORDS
from numpy.typing import NDArray

from papershelf.search.words import term, words

Definition = tuple[str, tuple[str, ...]]
"""An acronym's term, and the terms that spell it out."""

_BRACKETED = re.compile(r"\(([^(),;]{2,90})[),;]")
_ACRONYM = re.compile(r"(?=(?:[^A-Z]*[A-Z]){2})[A-Za-z0-9][A-Za-z0-9-]{1,9}")
_LOOK_BACK = 120
# A meaning is kept when the commonest one is defined at most this many times as often.
_RIVALRY = 5


def find_definitions(text: str) -> Iterator[Definition]:
    for bracket in _BRACKETED.finditer(text):
        before = text[max(0, bracket.start() - _LOOK_BACK) : bracket.start()]
        if _ACRONYM.fullmatch(bracket[1]):
            short, long = bracket[1], before
        elif _ACRONYM.fullmatch(last := before.rstrip().rpartition(" ")[2]):
            short, long = last, bracket[1]
        else:
            continue
        letters = short.removesuffix("s").replace("-", "").lower()
        candidates = words(long)[-2 * len(letters) :]
        spelled = _by_initials(letters, candidates) or _by_inner_letters(letters, candidates)
        if spelled and letters not in spelled:
            yield term(letters), tuple(map(term, spelled))


def _by_initials(letters: str, candidates: list[str]) -> list[str]:
    left = letters
    for start in reversed(range(len(candidates))):
        if candidates[start][0] == left[-1]:
            left = left[:-1]
        elif candidates[start] not in STOP_WORDS:
            break
        if not left:
            return candidates[start:]
    return []


def _by_inner_letters(letters: str, candidates: list[str]) -> list[str]:
    """The fewest last words with the letters in order, as in "neural radiance field (NeRF)"."""
    if len(letters) < 3:
        return []
    for start in reversed(range(len(candidates))):
        remaining = iter("".join(candidates[start:]))
        opens = candidates[start][0] == letters[0] and candidates[start] not in STOP_WORDS
        if opens and all(letter in remaining for letter in letters):
            # Electroencephalography is EEG, but a detector is no DETR.
            is_shortened = start < len(candidates) - 1 or len(candidates[-1]) > 4 * len(letters)
            return candidates[start:] if is_shortened else []
    return []


def usual_meanings(definitions: Iterable[Definition]) -> list[Definition]:
    counts = Counter(definitions)
    most: dict[str, int] = {}
    for (acronym, _), count in counts.most_common():
        most.setdefault(acronym, count)
    return sorted(found for found, count in counts.items() if count * _RIVALRY >= most[found[0]])


def find_phrases(
    stream: NDArray[np.int32], phrases: Sequence[Sequence[int]]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each place in the stream where a phrase starts, and which phrase that is.

    A phrase is tried only where its rarest term stands, which keeps the work near linear.
    """
    counts = np.bincount(stream, minlength=max(map(max, phrases)) + 1)
    lengths = np.array([len(phrase) for phrase in phrases])
    table = np.array([[*phrase, *[0] * (lengths.max() - len(phrase))] for phrase in phrases])
    padding = np.arange(lengths.max()) >= lengths[:, None]
    offsets = np.where(padding, len(stream), counts[table]).argmin(axis=1)
    anchors = table[np.arange(len(table)), offsets]

    places = np.flatnonzero(np.isin(stream, anchors, kind="table"))
    places = np.sort(stream[places].astype(np.int64) << 32 | places)
    firsts = np.searchsorted(places, anchors << 32)
    found = []
    for phrase, first, count, offset in zip(phrases, firsts, counts[anchors], offsets, strict=True):
        starts = (places[first : first + count] & 0xFFFFFFFF) - offset
        starts = starts[starts >= 0]
        for step, wanted in enumerate(phrase):
            if step != offset:
                starts = starts[stream.take(starts + step, mode="clip") == wanted]
        found.append(starts)
    return np.concatenate(found), np.repeat(np.arange(len(found)), [len(each) for each in found])
