"""The words of a batch of papers, as numbers. This is the costly step, so it is cached."""

import itertools
import zlib
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from lunr.stop_word_filter import WORDS as STOP_WORDS
from msgspec import Struct
from numpy.typing import NDArray

from papershelf.core.model import Paper
from papershelf.search.acronyms import Definition, find_definitions
from papershelf.search.words import marked_words, term

FIELDS = ("body", "title", "authors")
BODY, TITLE, AUTHORS = range(len(FIELDS))

SearchedText = tuple[tuple[str, ...], ...]
"""For each of a paper's fields, its passages. No phrase runs from one passage into the next."""

# Follows each passage, as word number 0. filters.js counts on its length to keep names apart.
POSITION_GAP = ["", "", ""]


class TokenisedBatch(Struct, frozen=True):
    words: list[str]
    """The distinct words, and then the keys, each of which stands for a whole title or name."""
    terms: list[str]
    stream: np.ndarray
    """Every field of every paper in turn, as indexes into `words`."""
    sizes: np.ndarray
    """How much of the stream each field takes."""
    lengths: np.ndarray
    """How many tokens each field has: its words and its joined pairs."""
    stacked: np.ndarray
    """Tokens that share a word's place. Two rows: a joined pair or a key, and that place."""
    definitions: list[Definition]


def searched_fields(paper: Paper) -> SearchedText:
    texts = (paper.abstract, paper.summary, *paper.other_abstracts)
    body = (*(text.plain for text in texts if text), *paper.keywords)
    return body, (paper.title.plain,), tuple(map(str, paper.authors))


def tokenise(papers: Sequence[SearchedText]) -> TokenisedBatch:
    marked: list[str] = []
    sizes: list[int] = []
    exact: list[tuple[int, int, list[str]]] = []
    for fields in papers:
        for field, passages in enumerate(fields):
            start = len(marked)
            for passage in passages:
                found = marked_words(passage)
                if found and field != BODY:
                    exact.append((field, len(marked), found))
                marked += found
                marked += POSITION_GAP
            sizes.append(len(marked) - start)

    numbers = numbering()
    stream, hyphenated = _number(marked, numbers)
    pairs, pair_places = _joined_pairs(stream, hyphenated, numbers)
    terms = list(map(term, numbers))
    keys = _keys(exact, dict(zip(numbers, np.bincount(stream).tolist(), strict=False)))
    key_places = [place for _, place, _ in exact]
    stacked = [pairs + [numbers[key] for key in keys], pair_places + key_places]
    words = list(numbers)

    owners = np.repeat(np.arange(len(sizes)), np.array(sizes, np.intp))
    lengths = np.bincount(np.r_[owners[stream > 0], owners[pair_places]], minlength=len(sizes))
    texts = (passage for fields in papers for passage in fields[BODY] + fields[TITLE])
    return TokenisedBatch(
        words=words,
        terms=terms + words[len(terms) :],
        stream=stream.astype(np.min_scalar_type(len(terms))),
        sizes=np.array(sizes, np.int32),
        lengths=lengths.astype(np.int32),
        stacked=np.array(stacked, np.int32),
        definitions=[found for text in texts for found in find_definitions(text)],
    )


def is_key(word: str) -> bool:
    return word[0] == "@" or " " in word


def numbering() -> dict[str, int]:
    """A dict that gives each new key the next number."""
    return defaultdict(itertools.count(1).__next__, {"": 0})


def _number(
    marked: list[str], numbers: dict[str, int]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each word's number, and the places of those that a hyphen ties to the word before."""
    distinct = numbering()
    indexes = np.fromiter(map(distinct.__getitem__, marked), np.intp, len(marked))
    stream = np.array([numbers[word.lstrip("-")] for word in distinct])[indexes]
    is_hyphenated = np.array([word[:1] == "-" for word in distinct])[indexes]
    return stream, np.flatnonzero(is_hyphenated[1:] & (stream[:-1] > 0)) + 1


def _joined_pairs(
    stream: NDArray[np.intp], hyphenated: NDArray[np.intp], numbers: dict[str, int]
) -> tuple[list[int], list[int]]:
    """`pre-training` is also indexed as `pretraining`, in the place of `pre`."""
    known = list(numbers)
    pairs = zip(stream[hyphenated - 1].tolist(), stream[hyphenated].tolist(), strict=True)
    return [numbers[known[left] + known[right]] for left, right in pairs], (hyphenated - 1).tolist()


def _keys(exact: list[tuple[int, int, list[str]]], counts: dict[str, int]) -> list[str]:
    """A title's key is filed beside its rarest word, whose shard the query fetches anyway."""
    keys = []
    for field, _, marked in exact:
        spelled = " ".join(marked).replace("-", "")
        checksum = f"{zlib.crc32(spelled.encode()):x}"
        if field == TITLE:
            rarest = min(spelled.split(), key=lambda word: (word in STOP_WORDS, counts[word]))
            keys.append(f"{term(rarest)} ={checksum}")
        else:
            keys.append(f"@{checksum}")
    return keys
