"""Acronyms that the catalog defines, as in "graph neural networks (GNNs)", and where they are
spelled out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from papershelf.english.acronyms import find_acronyms
from papershelf.search.words import term, words

Definition = tuple[str, tuple[str, ...]]
"""An acronym's term, and the terms that spell it out."""

# A meaning is kept when the commonest one is defined at most this many times as often.
_MOST_FREQUENCY_RATIO = 5


def find_definitions(text: str) -> Iterator[Definition]:
    for acronym, long_form in find_acronyms(text):
        if spelled := tuple(map(term, words(long_form))):
            yield term(acronym.removesuffix("s").replace("-", "").lower()), spelled


def usual_meanings(definitions: Iterable[Definition]) -> list[Definition]:
    counts = Counter(definitions)
    most: dict[str, int] = {}
    for (acronym, _), count in counts.most_common():
        most.setdefault(acronym, count)
    return sorted(
        found for found, count in counts.items() if count * _MOST_FREQUENCY_RATIO >= most[found[0]]
    )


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
