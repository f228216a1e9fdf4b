"""Joins the batches' tokens into one sorted list of where each term occurs."""

import itertools
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from papershelf.search.acronyms import find_phrases, usual_meanings
from papershelf.search.tokens import AUTHORS, BODY, FIELDS, TITLE, Tokens

TITLE_WEIGHT = 2
"""A title counts as if it were written this many times. score.js has the same number."""


class Inverted(Struct, frozen=True):
    """A document is a paper's rank by length of text, so that no posting need store that length.

    Its text is its body and its title, and a slot is one of its fields:
    `field * documents + document`.
    """

    order: NDArray[np.intp]
    """Each document's paper."""
    text_lengths: NDArray[np.int32]
    author_lengths: NDArray[np.int32]
    terms: list[str]
    occurrences: NDArray[np.int64]
    """Sorted; each is `(term * slots + slot) * span + position`."""
    span: int

    @property
    def slots(self) -> int:
        return len(FIELDS) * len(self.order)


def invert(batches: Sequence[Tokens]) -> Inverted:
    lengths = np.concatenate([batch.lengths for batch in batches]).reshape(-1, len(FIELDS))
    text_lengths = lengths[:, BODY] + TITLE_WEIGHT * lengths[:, TITLE]
    order = np.argsort(text_lengths, kind="stable")
    slots = (np.argsort(order)[:, None] + np.arange(len(FIELDS)) * len(order)).ravel()
    sizes = np.concatenate([batch.sizes for batch in batches])
    span = int(sizes.max())

    terms, stream, (extra_terms, extra_places) = _join(batches)
    # The slot and position of each place in the stream.
    occurrences = np.repeat(slots * span - (np.cumsum(sizes) - sizes), sizes)
    occurrences += np.arange(len(stream))
    stride = np.int64(len(slots) * span)
    extras = occurrences[extra_places] + extra_terms * stride
    occurrences += stream * stride
    occurrences = np.concatenate([occurrences[stream > 0], extras])
    occurrences.sort()
    return Inverted(order, text_lengths[order], lengths[order, AUTHORS], terms, occurrences, span)


def count_words(batches: Sequence[Tokens]) -> dict[str, int]:
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    renumbered = [_numbers_of(batch.words, numbers) for batch in batches]
    counts = np.zeros(len(numbers), np.int64)
    for batch, new in zip(batches, renumbered, strict=True):
        counts[new] += np.bincount(np.r_[batch.stream, batch.extras[0]])[: len(new)]
    return dict(zip(list(numbers)[1:], counts[1:].tolist(), strict=True))


def _join(batches: Sequence[Tokens]) -> tuple[list[str], NDArray[np.int32], NDArray[np.int64]]:
    """One list of terms, one stream and one pair of rows of extras for the whole catalog."""
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    streams, extras, start = [], [], 0
    for batch in batches:
        new = _numbers_of(batch.terms, numbers)
        streams.append(new[batch.stream])
        extras.append(np.array([new[batch.extras[0]], batch.extras[1] + start], np.int64))
        start += len(batch.stream)
    stream = np.concatenate(streams)

    definitions = usual_meanings(found for batch in batches for found in batch.definitions)
    # Looking back from a bracket can cut a word in two, and so name a term that is nowhere.
    definitions = [found for found in definitions if all(part in numbers for part in found[1])]
    if definitions:
        phrases = [[numbers[part] for part in spelled] for _, spelled in definitions]
        places, which = find_phrases(stream, phrases)
        spelled_out = _numbers_of([f"{acronym} ^" for acronym, _ in definitions], numbers)
        extras.append(np.array([spelled_out[which], places], np.int64))
    return list(numbers), stream, np.concatenate(extras, axis=1)


def _numbers_of(keys: list[str], numbers: dict[str, int]) -> NDArray[np.int32]:
    return np.fromiter(map(numbers.__getitem__, keys), np.int32, len(keys))
