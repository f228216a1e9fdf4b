"""Writes where each term occurs as a string of numbers, which static/js/search/postings.js reads.

Hosts compress text and not binary files, so numbers are delta-coded and written as variable-length
integers in printable characters. For each slot that holds the term, the string has the gap from
the last slot, the term frequency, the slot's length if it is a list of authors, and the gaps
between the positions.
"""

import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from papershelf.search.inverted import InvertedIndex
from papershelf.search.tokens import AUTHORS, BODY

# A number ends with one of 57 characters, after any of 34 others. JSON escapes none of them.
LAST_DIGIT, LAST_BASE = ord("#"), 57
LEAD_DIGIT, LEAD_BASE = ord("]"), 34

FREQUENT = 3000
"""A term that occurs more often has a brief entry, without its positions in bodies."""
BRIEF = "!"
"""Starts a brief entry."""
_OCCURRENCES_AT_ONCE = 200_000


def write_postings(index: InvertedIndex) -> tuple[dict[str, str], dict[str, str]]:
    """An entry for every term, and the full entries of those whose first is brief."""
    entries: dict[str, str] = {}
    for occurrences in _runs(index):
        entries.update(_entries(index, occurrences, brief=False))
    full_entries = {}
    stride = index.slots * index.span
    bounds = np.searchsorted(index.occurrences, np.arange(len(index.terms) + 1) * stride)
    for number in np.flatnonzero(np.diff(bounds) > FREQUENT):
        occurrences = index.occurrences[bounds[number] : bounds[number + 1]]
        for term, entry in _entries(index, occurrences, brief=True):
            full_entries[term], entries[term] = entries[term], BRIEF + entry
    return entries, full_entries


def write_numbers(numbers: ArrayLike) -> str:
    return _digits(np.asarray(numbers, np.int32))[0]


def _runs(index: InvertedIndex) -> list[NDArray[np.int64]]:
    """Cut the occurrences between terms, into runs that take little memory to work on."""
    stride = index.slots * index.span
    firsts = index.occurrences[::_OCCURRENCES_AT_ONCE] // stride * stride
    return np.split(index.occurrences, np.searchsorted(index.occurrences, np.unique(firsts)))[1:]


def _entries(
    index: InvertedIndex, occurrences: NDArray[np.int64], *, brief: bool
) -> Iterator[tuple[str, str]]:
    postings = occurrences // index.span
    positions = occurrences - postings * index.span
    starts = np.flatnonzero(np.diff(postings, prepend=-1))
    counts = np.diff(starts, append=len(postings))
    terms, slots = np.divmod(postings[starts], index.slots)
    firsts = np.flatnonzero(np.diff(terms, prepend=-1))

    fields, documents = np.divmod(slots, len(index.order))
    is_authors = fields == AUTHORS
    has_positions = (fields != BODY) | (not brief)
    sizes = 2 + is_authors + counts * has_positions
    ends = np.cumsum(sizes)
    heads = ends - sizes
    numbers = np.empty(ends[-1], np.int32)
    numbers[heads] = _gaps(slots, firsts)
    numbers[heads + 1] = counts
    numbers[heads[is_authors] + 2] = index.author_lengths[documents[is_authors]]
    places = np.repeat(ends - counts - starts, counts) + np.arange(len(positions))
    kept = np.repeat(has_positions, counts)
    numbers[places[kept]] = _gaps(positions, starts)[kept]

    text, offsets = _digits(numbers)
    bounds = itertools.pairwise([*offsets[heads[firsts]].tolist(), len(text)])
    names = map(index.terms.__getitem__, terms[firsts].tolist())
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
