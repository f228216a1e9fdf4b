"""The words and noun phrases of a catalog, and how often each paper uses them.

A term is known by a hash of its words' base forms, so papers read apart agree on their terms.
"""

import functools
import hashlib
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis.arrays import NONE, TINY, Flags, Floats, Ints, Sparse, ranges, users_of
from papershelf.analysis.tokens import (
    LONGEST_TERM,
    Part,
    Stream,
    Token,
    TokenBatch,
    forms_of,
    join,
    phrase_of,
)
from papershelf.english.lexicon import look_up, pair_title_rate, tag_by_ending, title_rate

HASH_BASE = 0x9E3779B97F4A7C15
HEADING_WEIGHT = 3.0
"""A mention in the title or the keywords counts as this many in the abstract."""
OPENING_WEIGHT = 1.0
OPENING_WORDS = 40
PLURAL = re.compile("(?<!ion)(?<!ing)(?<![isu])s$")
"""Of a thing. An activity, such as "segmentation", is named in the singular."""
PLURAL_BONUS = 3
SHELL_NOUNS = {"algorithm", "approach", "method", "problem", "setting", "task", "technique"}
"""A phrase that one of these follows is whole without it."""
FREE_START, FREE_END = 0.5, 0.55
"""A term is whole if these shares of its uses are not bound to the word before, and after."""
PROMINENT = 0.15
"""A term is fully prominent in two headings, and in one for this share of its abstracts."""
LONGEST_PHRASE = 4
"""Only a term with an acronym may be longer."""
UNKNOWN_PAIR_DISCOUNT = 0.9
KNOWN_PAIR_FLOOR = 0.75
"""The corpus may know a pair, such as "coral reef", only from asides."""
FREE_START_SHARE = 0.5
FREE_END_SHARE = 0.55
"""A term is whole when nothing binds its start, and its end, in these shares of its uses."""


class Terms(Struct, frozen=True):
    keys: Ints
    """Every other field is in the same order."""
    labels: list[str]
    sizes: Ints
    """In words."""
    focus: Floats
    """From 0 to 1, how much the term says about a subject."""
    title_rate: Floats
    """From 0 to 1, how ready authors are to put its words in a title."""
    prominence: Floats
    """From 0 to 1, whether enough titles or keywords have it, as far as the catalog has any."""
    wholeness: Floats
    """From 0 for a verb or a piece of a longer phrase, to 1 for a phrase that stands alone."""


class Spans(NamedTuple):
    """Where terms stand in a stream."""

    starts: Ints
    sizes: Ints
    keys: Ints


class Grammar(NamedTuple):
    """What each place in a stream can be in a phrase."""

    part: Ints
    hyphenated: Flags
    opens: Flags
    closes: Flags


def columns_of(phrases: Sequence[str], terms: Terms) -> Ints:
    """The term that each phrase is, or NONE if no paper uses it."""
    keys = list(map(_key_of, phrases))
    known = np.flatnonzero(np.isin(terms.keys, np.array(keys, np.uint64)))
    columns = dict(zip(terms.keys[known].tolist(), known.tolist(), strict=True))
    return np.array([columns.get(key, NONE) for key in keys])


def _key_of(phrase: str) -> int:
    hashes = map(_hash, forms_of(phrase))
    return functools.reduce(lambda key, word: (key * HASH_BASE + word) % 2**64, hashes, 0)


def distinct(labels: Iterable[str], count: int) -> tuple[str, ...]:
    """The first labels of which none is part of another."""
    chosen: dict[str, str] = {}
    for label in labels:
        stem = label.lower().removesuffix("s")
        for other in chosen:
            if stem in other or other in stem:
                break
        else:
            chosen[stem] = label
            if len(chosen) == count:
                break
    return tuple(chosen.values())


def count_terms(stream: Stream, fewest_papers: int, also: Ints) -> tuple[Terms, Sparse]:
    """Count every word, the phrases that enough papers use, and those with keys in `also`."""
    grammar = _grammar(stream)
    places = Spans(*map(np.concatenate, zip(*_places(stream, grammar), strict=True)))
    keys, columns = _unique(places.keys, stream, places)
    rows = stream.sections[places.starts] // 2
    counts = csr_array(
        (_weights(stream)[places.starts], (rows, columns.astype(np.int32))),
        shape=(stream.papers, len(keys)),
    )
    kept = np.bincount(counts.indices, minlength=len(keys)) >= fewest_papers
    kept |= np.isin(keys, also, assume_unique=True)
    kept[columns[places.sizes == 1]] = True

    places = Spans(*(field[kept[columns]] for field in places))
    columns = (np.cumsum(kept) - 1)[columns[kept[columns]]]
    examples = _usual_spellings(stream, grammar, places, columns)
    sizes = places.sizes[examples]
    flat = [stream.words[c] for c in stream.codes[ranges(places.starts[examples], sizes)].tolist()]
    words = [flat[start:end] for start, end in itertools.pairwise([0, *np.cumsum(sizes).tolist()])]
    own_rates, prominence = _use_in_headings(stream, places, columns)
    terms = Terms(
        keys=keys[kept],
        labels=[phrase_of([word.shown for word in term]) for term in words],
        sizes=sizes,
        focus=np.array([max([word.focus for word in term]) for term in words], np.float32),
        title_rate=np.maximum(
            [_corpus_title_rate(term) for term in words], own_rates, dtype=np.float32
        ),
        prominence=prominence,
        wholeness=_wholeness(stream, grammar, places, columns),
    )
    return terms, counts[:, np.flatnonzero(kept)]


def count_phrases(
    batches: Sequence[TokenBatch], acronyms: dict[str, str], lists: Sequence[tuple[str, ...]]
) -> Floats:
    """Papers by lists: how often each uses the phrases, which may be any words, of each list."""
    stream = join(batches, acronyms)
    (numbers, forms), weights = _number_forms(stream), _weights(stream)
    counts = np.zeros((stream.papers, len(lists)), np.float32)
    for column, phrases in enumerate(lists):
        # Mentions that overlap, as of "policy" and "policy gradient", count once.
        mentioned = np.zeros(len(forms) + 1, bool)
        for phrase in phrases:
            first, *rest = [numbers.get(form, -1) for form in forms_of(phrase, acronyms)] or [-1]
            starts = np.flatnonzero(forms[: max(0, len(forms) - len(rest))] == first)
            for offset, form in enumerate(rest, 1):
                starts = starts[forms[starts + offset] == form]
            mentioned[starts[:, None] + np.arange(1, len(rest) + 2)] = True
        starts = np.flatnonzero(mentioned[1:] & ~mentioned[:-1])
        np.add.at(counts[:, column], stream.sections[starts] // 2, weights[starts])
    return counts


@functools.lru_cache(maxsize=1 << 17)
def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())


def _number_forms(stream: Stream) -> tuple[dict[str, int], Ints]:
    """A number for each base form, and the stream in those numbers."""
    numbers: dict[str, int] = {}
    forms = [numbers.setdefault(word.form, len(numbers)) for word in stream.words]
    return numbers, np.array(forms, np.int32)[stream.codes]


def _grammar(stream: Stream) -> Grammar:
    part = np.array([word.part for word in stream.words], np.int8)[stream.codes]
    hyphenated = np.array([word.shown.endswith("-") for word in stream.words])[stream.codes]
    hyphenated &= part > Part.BREAK
    continues = np.roll(hyphenated, 1)
    part[(hyphenated | continues) & (part == Part.FILLER)] = Part.MODIFIER
    # "Health" mostly stands before other nouns, but in "public health," it can only be one.
    may_be_noun = np.array(
        [w.part != Part.NOUN and tag_by_ending(w.form) not in "ae" for w in stream.words]
    )
    is_last = (np.roll(part, -1) == Part.BREAK) & (np.roll(part, 1) >= Part.MODIFIER) & ~continues
    part[is_last & (part == Part.MODIFIER) & may_be_noun[stream.codes]] = Part.NOUN
    opens = ~continues & (hyphenated | (part >= Part.MODIFIER))
    return Grammar(part, hyphenated, opens, part == Part.NOUN)


def _places(stream: Stream, grammar: Grammar) -> Iterator[Spans]:
    """Every word, then every phrase of two words, and so on."""
    hashes = np.array([_hash(word.form) for word in stream.words], np.uint64)
    starts = np.flatnonzero((grammar.part != Part.BREAK) & (grammar.part != Part.LINK))
    yield Spans(
        starts.astype(np.int32), np.ones(len(starts), np.int8), hashes[stream.codes[starts]]
    )

    starts = np.flatnonzero(grammar.opens).astype(np.int32)
    keys = hashes[stream.codes[starts]]
    linked = np.zeros(len(starts), bool)
    for size in range(2, LONGEST_TERM + 1):
        # A stream ends with a stop, so no phrase runs past it.
        goes_on = grammar.part[starts + (size - 1)] >= Part.LINK
        starts, keys, linked = starts[goes_on], keys[goes_on], linked[goes_on]
        ends = starts + (size - 1)
        keys = keys * np.uint64(HASH_BASE) + hashes[stream.codes[ends]]
        linked |= (grammar.part[ends] == Part.LINK) & ~grammar.hyphenated[ends]
        whole = grammar.closes[ends] & (linked | (size <= LONGEST_PHRASE))
        yield Spans(starts[whole], np.full(whole.sum(), size, np.int8), keys[whole])


def _unique(keys: Ints, stream: Stream, places: Spans) -> tuple[Ints, Ints]:
    """`np.unique` with the inverse. Most places are words, which need only be sorted once each."""
    codes = stream.codes[places.starts[places.sizes == 1]]
    by_code = np.zeros(len(stream.words), np.uint64)
    by_code[codes] = keys[: len(codes)]
    used = np.flatnonzero(by_code)
    unique, inverse = np.unique(np.append(by_code[used], keys[len(codes) :]), return_inverse=True)
    return unique, np.append(inverse[(np.cumsum(by_code > 0) - 1)[codes]], inverse[len(used) :])


def _weights(stream: Stream) -> Floats:
    """What a mention counts for at each place. An abstract names its field early."""
    firsts = np.searchsorted(stream.sections, np.arange(2 * stream.papers)).astype(np.int32)
    depth = np.arange(len(stream.codes), dtype=np.int32) - firsts[stream.sections]
    in_body = 1 + np.float32(OPENING_WEIGHT) * (depth < OPENING_WORDS)
    return np.where(stream.sections % 2, in_body, np.float32(HEADING_WEIGHT))


def _usual_spellings(stream: Stream, grammar: Grammar, places: Spans, columns: Ints) -> Ints:
    """For each term, a place with its usual spelling. A fairly common plural beats the singular."""
    shown = np.array([_hash(word.shown.removesuffix("-")) for word in stream.words], np.uint64)
    plural = np.array([bool(PLURAL.search(word.shown)) for word in stream.words])
    last = stream.codes[places.starts + (places.sizes - 1)]
    first = np.array([_hash(word.shown) for word in stream.words], np.uint64)
    spellings = places.keys + shown[last] + first[stream.codes[places.starts]] * (places.sizes > 1)
    distinct_spellings, spelling = _unique(spellings, stream, places)
    examples = np.full(len(distinct_spellings), len(spelling))
    np.minimum.at(examples, spelling, np.arange(len(spelling)))
    # Before another noun, as in "wing flutter", even a word that is mostly plural is singular.
    is_last = grammar.part[places.starts + places.sizes] != Part.NOUN
    votes = np.bincount(spelling, is_last + TINY) * (1 + PLURAL_BONUS * plural[last[examples]])
    examples = examples[np.lexsort((-votes, columns[examples]))]
    return examples[np.flatnonzero(np.diff(columns[examples], prepend=-1))]


def _corpus_title_rate(words: Sequence[Token]) -> float:
    """A term's title rate in the lexicon's corpus, which its last two words mostly decide."""
    if len(words) == 1:
        return words[0].title_rate
    least = min((word.title_rate for word in words if word.part > Part.LINK), default=0)
    guess = UNKNOWN_PAIR_DISCOUNT * (least + words[-1].title_rate) / 2
    return max(pair_title_rate(words[-2].form, words[-1].form, guess), KNOWN_PAIR_FLOOR * guess)


def _use_in_headings(stream: Stream, places: Spans, columns: Ints) -> tuple[Floats, Floats]:
    """Each term's title rate in this catalog, which may be of any field, and its prominence."""
    sections = stream.sections[places.starts]
    shape = (stream.papers, columns.max(initial=-1) + 1)
    headings, bodies = (
        csr_array((np.ones(part.sum(), bool), (sections[part] // 2, columns[part])), shape)
        for part in (sections % 2 == 0, sections % 2 == 1)
    )
    in_both, in_body = users_of(csr_array(headings.multiply(bodies))), users_of(bodies)
    own = np.zeros(shape[1], np.float32)
    often = np.flatnonzero(in_both > 1)
    own[often] = list(map(title_rate, in_both[often], in_body[often]))
    headed = np.mean(np.diff(headings.indptr) > 0)
    shortfall = 1 - (users_of(headings) + 0.5) / np.maximum(PROMINENT * in_body, 2.5)
    return own, (1 - headed * np.maximum(shortfall, 0)).astype(np.float32)


def _wholeness(stream: Stream, grammar: Grammar, places: Spans, columns: Ints) -> Floats:
    """A piece shows itself by its neighbours.

    "Markov decision" never ends a run of nouns, and "decision process" always follows one word.
    """
    uses, forms = np.bincount(columns), _number_forms(stream)[1]

    def most_bound(is_bound: Flags, beside: Ints) -> Ints:
        """Any neighbour counts against a lone word, but only the commonest against a phrase."""
        others = forms[beside[is_bound]] * (places.sizes[is_bound] > 1)
        pairs, counts = np.unique(
            columns[is_bound] * len(stream.words) + others, return_counts=True
        )
        most = np.zeros(len(uses), int)
        np.maximum.at(most, pairs // len(stream.words), counts)
        return most

    before, after = places.starts - 1, places.starts + places.sizes
    # An empty adjective is in no term, yet "energy physics" is not whole without its "high".
    is_adjective = np.array(
        [word.part == Part.FILLER and look_up(word.form).tag == "a" for word in stream.words]
    )
    follows = grammar.part[before] >= Part.LINK
    follows |= is_adjective[stream.codes[before]] & (places.sizes > 1)
    is_shell = np.array([word.form in SHELL_NOUNS for word in stream.words])[stream.codes]
    continues = ((grammar.part == Part.NOUN) | (grammar.part == Part.LINK)) & ~is_shell
    goes_on = grammar.hyphenated[after - 1] | continues[after] | ~grammar.closes[after - 1]
    ends = np.bincount(columns, ~goes_on)
    left = 1 - most_bound(follows, before) / (uses + 0.5)
    right = ends / (ends + most_bound(goes_on, after))
    wholeness: Floats = np.minimum(left / FREE_START, 1) * np.minimum(right / FREE_END, 1) ** 2
    return wholeness.astype(np.float32)
