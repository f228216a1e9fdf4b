"""The words of a batch of papers, as numbers. This is the costly step, so it is cached."""

import itertools
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from lunr.stop_word_filter import WORDS as STOP_WORDS
from msgspec import Struct
from numpy.typing import NDArray

from papershelf.core.model import Paper
from papershelf.search.acronyms import Definition, find_definitions
from papershelf.search.words import marked_words, name_spellings, term

FIELDS = ("body", "title", "authors", "details")
BODY, TITLE, AUTHORS, DETAILS = range(len(FIELDS))

POSITION_GAP = (0, 0, 0)
"""Follows each passage, as word number 0. names.js counts on its length to keep names apart."""
SENTENCE_END = re.compile(
    r"""[.!?。](?<!\b\w\.)(?<!\b(?:al|vs|cf|St|Dr|Eq)\.)(?<!\bFig\.)["”')\]]*(?:\s|(?<=。))"""
)
"""One place is left empty there, so that no phrase runs across it unless it has the stop too."""
PLAIN_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+")
NOT_IN_KEYS = re.compile(r'[\0-\x1f\s"“”„«»\\]+')


class SearchedText(Struct, frozen=True, array_like=True, gc=False):
    """A paper's fields, as passages. No phrase runs from one passage into the next."""

    body: list[str]
    title: str
    authors: list[str]
    """Those of the byline, who are the editors if there are no authors."""
    editors: list[str]
    details: list[str]
    identifiers: list[str]


class TokenisedBatch(Struct, frozen=True):
    words: list[str]
    """The distinct words, and then the keys: each stands for a whole title, name or identifier."""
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
    published = f"{paper.venue} {paper.year or ''}"
    return SearchedText(
        body=[text.plain for text in texts if text] + list(paper.keywords),
        title=paper.title.plain,
        authors=list(map(str, paper.authors or paper.editors)),
        editors=list(map(str, paper.editors)) if paper.authors else [],
        details=[published, *paper.collections, *itertools.chain(*paper.fields.values())],
        identifiers=list(filter(None, (paper.arxiv, paper.doi))),
    )


def tokenise(papers: Sequence[SearchedText]) -> TokenisedBatch:
    marked = numbering()
    indexes: list[int] = []
    ends: list[int] = []
    titles: dict[int, str] = {}
    keys: list[tuple[int, str]] = []

    def add(passage: str) -> list[str]:
        found = marked_words(passage)
        indexes.extend(map(marked.__getitem__, found))
        indexes.extend(POSITION_GAP)
        return found

    def add_prose(passage: str) -> None:
        for sentence in SENTENCE_END.split(passage):
            indexes.extend(map(marked.__getitem__, marked_words(sentence)))
            indexes.append(0)
        indexes.extend(POSITION_GAP[1:])

    def add_name(name: str, role: str = "") -> None:
        for spelling in name_spellings(name):
            place = len(indexes)
            keys.append((place, _name_key(spelling, add(spelling), name + role)))

    for paper in papers:
        for passage in paper.body:
            add_prose(passage)
        ends.append(place := len(indexes))
        titles[place] = _spelled(marked_words(paper.title))
        add_prose(paper.title)
        ends.append(len(indexes))
        for name in paper.authors:
            add_name(name)
        for name in paper.editors:
            add_name(name, " (ed.)")
        ends.append(place := len(indexes))
        for identifier in paper.identifiers:
            keys.append((place, f"#{_checksum(_spelled(marked_words(identifier)))}"))
        for passage in paper.details:
            add(passage)
        ends.append(len(indexes))

    numbers = numbering()
    stream, hyphenated = _unmark(list(marked), np.fromiter(indexes, np.intp, len(indexes)), numbers)
    pairs, pair_places = _joined_pairs(stream, hyphenated, numbers)
    terms = list(map(term, numbers))
    counts = np.bincount(stream).tolist()
    keys += [(at, _title_key(title, numbers, counts)) for at, title in titles.items() if title]
    stacked = [pairs + [numbers[key] for _, key in keys], pair_places + [at for at, _ in keys]]
    words = list(numbers)

    sizes = np.diff(np.array([0, *ends], np.int32)).astype(np.int32)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    lengths = np.bincount(np.r_[owners[stream > 0], owners[pair_places]], minlength=len(sizes))
    texts = (text for paper in papers for text in (*paper.body, paper.title) if "(" in text)
    return TokenisedBatch(
        words=words,
        terms=terms + words[len(terms) :],
        stream=stream.astype(np.min_scalar_type(len(terms))),
        sizes=sizes,
        lengths=lengths.astype(np.int32),
        stacked=np.array(stacked, np.int32),
        definitions=[found for text in texts for found in find_definitions(text)],
    )


def is_key(word: str) -> bool:
    return word[0] in "@#" or " " in word


def numbering() -> dict[str, int]:
    """A dict that gives each new key the next number."""
    return defaultdict(itertools.count(1).__next__, {"": 0})


def _unmark(
    marked: list[str], indexes: NDArray[np.intp], numbers: dict[str, int]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each word's number, and the places of those that a hyphen ties to the word before."""
    stream = np.array([numbers[word.lstrip("-")] for word in marked])[indexes]
    is_hyphenated = np.array([word[:1] == "-" for word in marked])[indexes]
    return stream, np.flatnonzero(is_hyphenated[1:] & (stream[:-1] > 0)) + 1


def _joined_pairs(
    stream: NDArray[np.intp], hyphenated: NDArray[np.intp], numbers: dict[str, int]
) -> tuple[list[int], list[int]]:
    """`pre-training` is also indexed as `pretraining`, in the place of `pre`."""
    known = list(numbers)
    pairs = zip(stream[hyphenated - 1].tolist(), stream[hyphenated].tolist(), strict=True)
    return [numbers[known[left] + known[right]] for left, right in pairs], (hyphenated - 1).tolist()


def _title_key(title: str, numbers: dict[str, int], counts: list[int]) -> str:
    """It is filed beside the title's rarest word, whose shard the query fetches anyway."""
    words = title.split()
    content_words = [word for word in words if word not in STOP_WORDS] or words
    rarest = min(content_words, key=lambda word: counts[numbers[word]])
    return f"{term(rarest)} ={_checksum(title)}"


def _name_key(spelling: str, marked: list[str], printed: str) -> str:
    """A name is filed under its first and last parts, so that Eric P. Xing is beside Eric Xing.

    The printed name follows, unless those two words say it all.
    """
    if PLAIN_NAME.fullmatch(printed):
        return f"@{_checksum(_spelled(marked))}"
    parts = spelling.split()
    spelled_out = [part for part in parts if not part.endswith(".")]
    parts = spelled_out if len(spelled_out) > 1 else parts
    ends = marked_words(f"{parts[0]} {parts[-1]}") if len(parts) > 1 else marked
    return f"@{_checksum(_spelled(ends))} {NOT_IN_KEYS.sub(' ', printed).strip()}"


def _spelled(marked: list[str]) -> str:
    return " ".join(marked).replace("-", "")


def _checksum(spelled: str) -> str:
    return f"{zlib.crc32(spelled.encode()):x}"
