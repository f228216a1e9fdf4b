"""Joins the batches' tokens into one sorted list of where each word occurs."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from papershelf.search.acronyms import find_phrases, usual_meanings
from papershelf.search.tokens import AUTHORS, BODY, FIELDS, TITLE, TokenisedBatch, is_key, numbering

TITLE_WEIGHT = 2
"""A title counts as if it were written this many times. score.js has the same number."""
MISSING_BODY = 0.1
"""The share of an average body's length that a paper without one is taken to have. BM25 takes a
short text to be all about its few words, which overrates a bare title."""


class InvertedIndex(Struct, frozen=True):
    """A document is a paper's rank by length of text, so that no posting need store that length.

    Its text is its body and its title, and a slot is one of its fields:
    `field * documents + document`.
    """

    order: NDArray[np.intp]
    """Each document's paper."""
    text_lengths: NDArray[np.int32]
    author_lengths: NDArray[np.int32]
    words: list[str]
    """With the keys among them."""
    terms: list[str]
    """Each word's."""
    term_numbers: NDArray[np.int32]
    """Each word's, equal for words with the same term. Acronyms' keys have none."""
    vocabulary: dict[str, int]
    """How often each word occurs. Its uses in names are counted apart, under the word and ` @`."""
    occurrences: NDArray[np.int64]
    """Sorted; each is `(word * slots + slot) * span + position`."""
    span: int

    @property
    def slots(self) -> int:
        return len(FIELDS) * len(self.order)


def invert(batches: Sequence[TokenisedBatch]) -> InvertedIndex:
    lengths = np.concatenate([batch.lengths for batch in batches]).reshape(-1, len(FIELDS))
    bodies = lengths[:, BODY]
    imputed = int(MISSING_BODY * bodies.sum() / max(1, np.count_nonzero(bodies)))
    text_lengths = np.where(bodies, bodies, imputed) + TITLE_WEIGHT * lengths[:, TITLE]
    order = np.argsort(text_lengths, kind="stable")
    slots = (np.argsort(order)[:, None] + np.arange(len(FIELDS)) * len(order)).ravel()
    sizes = np.concatenate([batch.sizes for batch in batches])
    span = int(sizes.max(initial=1))

    words, terms, stream, stacked = _join(batches)
    in_names = np.repeat(np.arange(len(sizes)) % len(FIELDS) == AUTHORS, sizes)
    vocabulary = _vocabulary(
        words, np.r_[stream, stacked[0]], np.r_[in_names, in_names[stacked[1]]]
    )
    numbers = numbering()
    term_numbers = _numbers_of(terms, numbers)
    acronyms, which, places = _spelled_out(batches, numbers, term_numbers[stream])
    stacked_words, stacked_places = np.hstack([stacked, [which + len(words), places]])

    # The slot and position of each place in the stream.
    occurrences = np.repeat(slots * span - (np.cumsum(sizes) - sizes), sizes)
    occurrences += np.arange(len(stream))
    stride = np.int64(len(slots) * span)
    stacked_occurrences = occurrences[stacked_places] + stacked_words * stride
    occurrences += stream * stride
    occurrences = np.concatenate([occurrences[stream > 0], stacked_occurrences])
    occurrences.sort()
    return InvertedIndex(
        order=order,
        text_lengths=text_lengths[order],
        author_lengths=lengths[order, AUTHORS],
        words=words + acronyms,
        terms=terms + acronyms,
        term_numbers=term_numbers,
        vocabulary=vocabulary,
        occurrences=occurrences,
        span=span,
    )


def _join(
    batches: Sequence[TokenisedBatch],
) -> tuple[list[str], list[str], NDArray[np.int32], NDArray[np.int64]]:
    """The words, their terms, the stream and the stacked tokens, all under one numbering."""
    words, terms = numbering(), [""]
    streams, stacked, start = [], [], 0
    for batch in batches:
        numbers = _numbers_of(batch.words, words)
        terms += map(batch.terms.__getitem__, np.flatnonzero(numbers >= len(terms)).tolist())
        streams.append(numbers[batch.stream])
        stacked.append(np.array([numbers[batch.stacked[0]], batch.stacked[1] + start], np.int64))
        start += len(batch.stream)
    return list(words), terms, np.concatenate(streams), np.concatenate(stacked, axis=1)


def _vocabulary(
    words: list[str], tokens: NDArray[np.int64], in_names: NDArray[np.bool_]
) -> dict[str, int]:
    name_counts = np.bincount(tokens[in_names], minlength=len(words))
    text_counts = np.bincount(tokens, minlength=len(words)) - name_counts
    return {
        word + ending: count
        for ending, counts in (("", text_counts), (" @", name_counts))
        for word, count in zip(words, counts.tolist(), strict=True)
        if count and word and not is_key(word)
    }


def _spelled_out(
    batches: Sequence[TokenisedBatch], numbers: dict[str, int], stream: NDArray[np.int32]
) -> tuple[list[str], NDArray[np.int64], NDArray[np.intp]]:
    """The acronyms' keys, `rlhf ^`; and which is spelled out where in a stream of terms."""
    definitions = usual_meanings(found for batch in batches for found in batch.definitions)
    # Looking back from a bracket can cut a word in two, and so name a term that is nowhere.
    definitions = [found for found in definitions if all(part in numbers for part in found[1])]
    if not definitions:
        return [], np.empty(0, np.int64), np.empty(0, np.intp)
    phrases = [[numbers[part] for part in spelled] for _, spelled in definitions]
    places, which = find_phrases(stream, phrases)
    keys, owners = np.unique([f"{acronym} ^" for acronym, _ in definitions], return_inverse=True)
    return keys.tolist(), owners[which], places


def _numbers_of(keys: list[str], numbers: dict[str, int]) -> NDArray[np.int32]:
    return np.fromiter(map(numbers.__getitem__, keys), np.int32, len(keys))
