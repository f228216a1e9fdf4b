"""Writes where each word occurs as a string of numbers, which static/js/search/postings.js reads.

Hosts compress text and not binary files, so numbers are delta-coded and written as variable-length
integers in printable characters. For each slot that holds the word, the string has twice the gap
from the last slot, plus one if a count follows; the count, unless it is 1; the slot's length if it
is a list of authors; and the gaps between the positions.

Each word has an entry of its own, since a name or a phrase is matched as written. The entries of
one term lie side by side, and a plain query reads them all.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from papershelf.search.inverted import InvertedIndex
from papershelf.search.tokens import AUTHORS, is_key

# A number ends with one of 57 characters, after any of 34 others. JSON escapes none of them.
LAST_DIGIT, LAST_BASE = ord("#"), 57
LEAD_DIGIT, LEAD_BASE = ord("]"), 34

FREQUENT = 3000
"""Past this many occurrences in bodies, a term's positions there go to a table of their own."""
_OCCURRENCES_AT_ONCE = 200_000


def write_postings(index: InvertedIndex) -> tuple[dict[str, str], dict[str, str]]:
    """The table of terms, and that of the frequent terms' positions in bodies.

    In place of those, the first table has one entry of counts alone, under the term and ` !`.
    """
    keys = list(map(_key, index.words, index.terms))
    stride = index.slots * index.span
    # The body is the first field, so each word's occurrences start with those there.
    firsts = np.arange(len(keys)) * stride
    starts, ends = np.searchsorted(
        index.occurrences, [firsts, firsts + len(index.order) * index.span]
    )

    terms: dict[str, str] = {}
    is_moved = np.zeros(len(index.occurrences), bool)
    for term, words in _frequent_terms(index, ends - starts).items():
        bodies = [slice(starts[word], ends[word]) for word in words]
        for body in bodies:
            is_moved[body] = True
        occurrences = np.concatenate([index.occurrences[body] for body in bodies])
        terms[f"{term} !"] = _counts_alone(occurrences % stride // index.span)

    positions: dict[str, str] = {}
    cuts = np.unique(index.occurrences[::_OCCURRENCES_AT_ONCE] // stride)
    # A few words at a time take little memory to work on.
    for start, end in itertools.pairwise([*starts[cuts], len(is_moved)]):
        run, moved = index.occurrences[start:end], is_moved[start:end]
        terms.update(_entries(index, keys, run[~moved]))
        positions.update(_entries(index, keys, run[moved]))
    return terms, positions


def write_numbers(numbers: ArrayLike) -> str:
    return _digits(np.asarray(numbers, np.int32))[0]


def _key(word: str, term: str) -> str:
    """`learn`, `learn -ing`, or for a word that does not start with its term, `studi study`."""
    if word == term:
        return term
    return f"{term} -{word[len(term) :]}" if word.startswith(term) else f"{term} {word}"


def _frequent_terms(index: InvertedIndex, counts: NDArray[np.intp]) -> dict[str, list[int]]:
    """The numbers of each one's words, given how often each word occurs in bodies."""
    owners = index.term_numbers
    totals = np.bincount(owners, counts[: len(owners)])
    frequent = defaultdict(list)
    for word in np.flatnonzero(totals[owners] > FREQUENT).tolist():
        if not is_key(index.words[word]):
            frequent[index.terms[word]].append(word)
    return frequent


def _counts_alone(slots: NDArray[np.int64]) -> str:
    slots, counts = np.unique(slots, return_counts=True)
    numbers = np.c_[np.diff(slots, prepend=0) * 2 + (counts > 1), counts]
    return write_numbers(numbers[np.c_[counts > 0, counts > 1]])


def _entries(
    index: InvertedIndex, keys: list[str], occurrences: NDArray[np.int64]
) -> Iterator[tuple[str, str]]:
    postings, positions = np.divmod(occurrences, index.span)
    starts = np.flatnonzero(np.diff(postings, prepend=-1))
    counts = np.diff(starts, append=len(postings))
    words, slots = np.divmod(postings[starts], index.slots)
    firsts = np.flatnonzero(np.diff(words, prepend=-1))

    fields, documents = np.divmod(slots, len(index.order))
    is_authors, is_repeated = fields == AUTHORS, counts > 1
    sizes = 1 + is_repeated + is_authors + counts
    ends = np.cumsum(sizes)
    heads = ends - sizes
    numbers = np.empty(sizes.sum(), np.int32)
    numbers[heads] = _gaps(slots, firsts) * 2 + is_repeated
    numbers[heads[is_repeated] + 1] = counts[is_repeated]
    numbers[(ends - counts - 1)[is_authors]] = index.author_lengths[documents[is_authors]]
    places = np.repeat(ends - counts - starts, counts) + np.arange(len(positions))
    numbers[places] = _gaps(positions, starts)

    text, offsets = _digits(numbers)
    bounds = itertools.pairwise([*offsets[heads[firsts]].tolist(), len(text)])
    names = map(keys.__getitem__, words[firsts].tolist())
    return zip(names, [text[start:end] for start, end in bounds], strict=True)


def _gaps(values: NDArray[np.int64], restarts: NDArray[np.intp]) -> NDArray[np.int64]:
    gaps = np.diff(values, prepend=0)
    gaps[restarts] = values[restarts]
    return gaps


def _digits(numbers: NDArray[np.int32]) -> tuple[str, NDArray[np.intp]]:
    """The numbers as text, and where each starts in it."""
    leads = numbers // LAST_BASE
    long = np.flatnonzero(leads)
    places, rest = [], leads[long]
    widths = np.ones(len(numbers), np.intp)
    while len(long):
        widths[long] += 1
        places.append((long, rest % LEAD_BASE))
        rest = rest // LEAD_BASE
        long, rest = long[rest > 0], rest[rest > 0]
    ends = np.cumsum(widths)
    text = np.empty(widths.sum(), np.uint8)
    text[ends - 1] = LAST_DIGIT + numbers - leads * LAST_BASE
    for back, (which, digits) in enumerate(places, 2):
        text[ends[which] - back] = LEAD_DIGIT + digits
    return text.tobytes().decode("ascii"), ends - widths
