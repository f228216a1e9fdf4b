"""Joins the batches' tokens into one sorted list of where each term occurs."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from papershelf.search.acronyms import find_phrases, usual_meanings
from papershelf.search.tokens import AUTHORS, BODY, FIELDS, TITLE, TokenisedBatch, is_key, numbering

TITLE_WEIGHT = 2
"""A title counts as if it were written this many times. score.js has the same number."""


class InvertedIndex(Struct, frozen=True):
    """A document is a paper's rank by length of text, so that no posting need store that length.

    Its text is its body and its title, and a slot is one of its fields:
    `field * documents + document`.
    """

    order: NDArray[np.intp]
    """Each document's paper."""
    text_lengths: NDArray[np.int32]
    author_lengths: NDArray[np.int32]
    vocabulary: dict[str, int]
    """How often each word occurs."""
    terms: list[str]
    occurrences: NDArray[np.int64]
    """Sorted; each is `(term * slots + slot) * span + position`."""
    span: int

    @property
    def slots(self) -> int:
        return len(FIELDS) * len(self.order)


def invert(batches: Sequence[TokenisedBatch]) -> InvertedIndex:
    lengths = np.concatenate([batch.lengths for batch in batches]).reshape(-1, len(FIELDS))
    text_lengths = lengths[:, BODY] + TITLE_WEIGHT * lengths[:, TITLE]
    order = np.argsort(text_lengths, kind="stable")
    slots = (np.argsort(order)[:, None] + np.arange(len(FIELDS)) * len(order)).ravel()
    sizes = np.concatenate([batch.sizes for batch in batches])
    span = int(sizes.max(initial=1))

    vocabulary, terms, stream, shared = _join(batches)
    stacked_terms, stacked_places = np.hstack([shared, _spelled_out(batches, terms, stream)])
    # The slot and position of each place in the stream.
    occurrences = np.repeat(slots * span - (np.cumsum(sizes) - sizes), sizes)
    occurrences += np.arange(len(stream))
    stride = np.int64(len(slots) * span)
    stacked = occurrences[stacked_places] + stacked_terms * stride
    occurrences += stream * stride
    occurrences = np.concatenate([occurrences[stream > 0], stacked])
    occurrences.sort()
    by_document = text_lengths[order], lengths[order, AUTHORS]
    return InvertedIndex(order, *by_document, vocabulary, list(terms), occurrences, span)


def _join(
    batches: Sequence[TokenisedBatch],
) -> tuple[dict[str, int], dict[str, int], NDArray[np.int32], NDArray[np.int64]]:
    """Each word's count, each term's number, and one stream and one set of stacked tokens."""
    words, terms = numbering(), numbering()
    term_numbers = [0]
    streams, stacked, start = [], [], 0
    for batch in batches:
        numbers = _numbers_of(batch.words, words)
        fresh = np.flatnonzero(numbers >= len(term_numbers)).tolist()
        term_numbers += [terms[batch.terms[number]] for number in fresh]
        streams.append(numbers[batch.stream])
        stacked.append(np.array([numbers[batch.stacked[0]], batch.stacked[1] + start], np.int64))
        start += len(batch.stream)
    stream, (stacked_words, places) = np.concatenate(streams), np.concatenate(stacked, axis=1)
    counts = np.bincount(stream, minlength=len(words)) + np.bincount(
        stacked_words, minlength=len(words)
    )
    counted = zip(words, counts.tolist(), strict=True)
    vocabulary = {word: count for word, count in counted if word and not is_key(word)}
    to_term = np.array(term_numbers, np.int32)
    return vocabulary, terms, to_term[stream], np.array([to_term[stacked_words], places])


def _spelled_out(
    batches: Sequence[TokenisedBatch], numbers: dict[str, int], stream: NDArray[np.int32]
) -> NDArray[np.int64]:
    """Stacked tokens that file each spelled-out form under its acronym's term and a ` ^`."""
    definitions = usual_meanings(found for batch in batches for found in batch.definitions)
    # Looking back from a bracket can cut a word in two, and so name a term that is nowhere.
    definitions = [found for found in definitions if all(part in numbers for part in found[1])]
    if not definitions:
        return np.empty((2, 0), np.int64)
    phrases = [[numbers[part] for part in spelled] for _, spelled in definitions]
    places, which = find_phrases(stream, phrases)
    keys = _numbers_of([f"{acronym} ^" for acronym, _ in definitions], numbers)
    return np.array([keys[which], places], np.int64)


def _numbers_of(keys: list[str], numbers: dict[str, int]) -> NDArray[np.int32]:
    return np.fromiter(map(numbers.__getitem__, keys), np.int32, len(keys))
