"""The words and noun phrases of a catalog, and how often each paper uses them.

A term is known by a hash of its words' base forms, so papers read apart agree on their terms.
"""

import hashlib
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis.arrays import (
    TINY,
    Flags,
    Floats,
    Ints,
    Sparse,
    ranges,
    renumber,
    users_of,
)
from papershelf.analysis.tokens import (
    Part,
    Stream,
    Token,
    phrase_of,
)
from papershelf.english.chunks import LONGEST_TERM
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
    columns: Ints
    """Which term each is, as an index into `keys`."""
    keys: Ints


class Grammar(NamedTuple):
    """What each place in a stream can be in a phrase."""

    part: Ints
    hyphenated: Flags
    opens: Flags
    closes: Flags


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
    places = _find_terms(stream, grammar, fewest_papers, also)
    counts = csr_array(
        (_weights(stream)[places.starts], (stream.sections[places.starts] // 2, places.columns)),
        shape=(stream.papers, len(places.keys)),
    )
    examples = _usual_spellings(stream, grammar, places)
    sizes = places.sizes[examples]
    codes = stream.codes[ranges(places.starts[examples], sizes)]
    firsts = np.cumsum(sizes) - sizes
    shown = [stream.words[code].shown for code in codes.tolist()]
    bounds = itertools.pairwise([*firsts.tolist(), len(codes)])
    focus = np.array([word.focus for word in stream.words], np.float32)
    own_rates, prominence = _use_in_headings(stream, places)
    terms = Terms(
        keys=places.keys,
        labels=[phrase_of(shown[start:end]) for start, end in bounds],
        sizes=sizes,
        focus=np.maximum.reduceat(focus[codes], firsts),
        title_rate=np.maximum(
            _corpus_title_rates(stream.words, codes, sizes), own_rates, dtype=np.float32
        ),
        prominence=prominence,
        wholeness=_wholeness(stream, grammar, places),
    )
    return terms, counts


def _hash(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())


def _grammar(stream: Stream) -> Grammar:
    part = np.array([word.part for word in stream.words], np.int8)[stream.codes]
    hyphenated = np.array([word.shown.endswith("-") for word in stream.words])[stream.codes]
    hyphenated &= part > Part.BREAK
    continues = np.roll(hyphenated, 1)
    part[(hyphenated | continues) & (part == Part.FILLER)] = Part.MODIFIER
    # "Health" mostly stands before other nouns, but in "public health," it can only be one.
    is_last = (np.roll(part, -1) == Part.BREAK) & (np.roll(part, 1) >= Part.MODIFIER) & ~continues
    lasts = np.flatnonzero(is_last & (part == Part.MODIFIER))
    part[lasts[stream.holds(lambda word: tag_by_ending(word.form) not in "ae", lasts)]] = Part.NOUN
    opens = ~continues & (hyphenated | (part >= Part.MODIFIER))
    return Grammar(part, hyphenated, opens, part == Part.NOUN)


def _find_terms(stream: Stream, grammar: Grammar, fewest_papers: int, also: Ints) -> Spans:
    """Every word, and then the phrases that are kept, the shortest first."""
    hashes = np.array([_hash(word.form) for word in stream.words], np.uint64)
    words = np.flatnonzero((grammar.part != Part.BREAK) & (grammar.part != Part.LINK))
    used, which = renumber(stream.codes[words])
    # For each size: the starts, the keys, and which of those keys each start has.
    found: list[tuple[Ints, Ints, Ints]] = [(words.astype(np.int32), hashes[used], which)]
    for starts, keys in _phrases(stream, grammar, hashes):
        keys, which = np.unique(keys, return_inverse=True)
        users = csr_array(
            (np.ones(len(starts), bool), (stream.sections[starts] // 2, which)),
            shape=(stream.papers, len(keys)),
        )
        is_kept = (users_of(users) >= fewest_papers) | np.isin(keys, also, assume_unique=True)
        kept = is_kept[which]
        found.append((starts[kept], keys[is_kept], renumber(which[kept])[1]))

    keys = np.unique(np.concatenate([own for _, own, _ in found]))
    counts = [len(starts) for starts, _, _ in found]
    columns = [np.searchsorted(keys, own).astype(np.int32)[which] for _, own, which in found]
    return Spans(
        starts=np.concatenate([starts for starts, _, _ in found]),
        sizes=np.repeat(np.arange(1, LONGEST_TERM + 1, dtype=np.int8), counts),
        columns=np.concatenate(columns),
        keys=keys,
    )


def _phrases(stream: Stream, grammar: Grammar, hashes: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The starts and keys of every phrase of two words, then of three, and so on."""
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
        yield starts[whole], keys[whole]


def _weights(stream: Stream) -> Floats:
    """What a mention counts for at each place. An abstract names its field early."""
    firsts = np.searchsorted(stream.sections, np.arange(2 * stream.papers)).astype(np.int32)
    depth = np.arange(len(stream.codes), dtype=np.int32) - firsts[stream.sections]
    in_body = 1 + np.float32(OPENING_WEIGHT) * (depth < OPENING_WORDS)
    return np.where(stream.sections % 2, in_body, np.float32(HEADING_WEIGHT))


def _usual_spellings(stream: Stream, grammar: Grammar, places: Spans) -> Ints:
    """For each term, a place with its usual spelling. A fairly common plural beats the singular."""
    spelling, columns = _number_spellings(stream, places), places.columns
    examples = np.full(spelling.max(initial=-1) + 1, len(spelling))
    np.minimum.at(examples, spelling, np.arange(len(spelling)))
    # Before another noun, as in "wing flutter", even a word that is mostly plural is singular.
    is_last = grammar.part[places.starts + places.sizes] != Part.NOUN
    lasts = places.starts[examples] + places.sizes[examples] - 1
    is_plural = stream.holds(lambda word: bool(PLURAL.search(word.shown)), lasts)
    votes = np.bincount(spelling, is_last + TINY) * (1 + PLURAL_BONUS * is_plural)
    examples = examples[np.lexsort((-votes, columns[examples]))]
    return examples[np.flatnonzero(np.diff(columns[examples], prepend=-1))]


def _number_spellings(stream: Stream, places: Spans) -> Ints:
    """A number for each way to write a term, as its first and last words tell them apart."""
    first = np.array([_hash(word.shown) for word in stream.words], np.uint64)
    tied = [n for n, word in enumerate(stream.words) if word.shown.endswith("-")]
    last = first.copy()
    last[tied] = [_hash(stream.words[n].shown[:-1]) for n in tied]
    # Most places are words, which need only be sorted once each.
    words = np.count_nonzero(places.sizes == 1)
    used, which = renumber(stream.codes[places.starts[:words]])
    starts, sizes = places.starts[words:], places.sizes[words:]
    phrases = places.keys[places.columns[words:]] + first[stream.codes[starts]]
    phrases += last[stream.codes[starts + (sizes - 1)]]
    lone = np.zeros(len(used), np.uint64)
    lone[which] = places.keys[places.columns[:words]]
    numbers = np.unique(np.append(lone + last[used], phrases), return_inverse=True)[1]
    return np.append(numbers[which], numbers[len(used) :])


def _corpus_title_rates(words: Sequence[Token], codes: Ints, sizes: Ints) -> Floats:
    """Each term's title rate in the lexicon's corpus, which its last two words mostly decide."""
    ends = np.cumsum(sizes)
    rates = np.array([word.title_rate for word in words])[codes]
    is_content = np.array([word.part > Part.LINK for word in words])[codes]
    least = np.minimum.reduceat(np.where(is_content, rates, np.inf), ends - sizes)
    rates, phrases = rates[ends - 1], np.flatnonzero(sizes > 1)
    guesses = UNKNOWN_PAIR_DISCOUNT * (np.nan_to_num(least, posinf=0) + rates)[phrases] / 2
    pair = ([words[code].form for code in codes[ends[phrases] - back].tolist()] for back in (2, 1))
    known = list(map(pair_title_rate, *pair, guesses.tolist()))
    rates[phrases] = np.maximum(known, KNOWN_PAIR_FLOOR * guesses)
    return rates


def _use_in_headings(stream: Stream, places: Spans) -> tuple[Floats, Floats]:
    """Each term's title rate in this catalog, which may be of any field, and its prominence."""
    sections, columns = stream.sections[places.starts], places.columns
    shape = (stream.papers, len(places.keys))
    headings, bodies = (
        csr_array((np.ones(part.sum(), bool), (sections[part] // 2, columns[part])), shape)
        for part in (sections % 2 == 0, sections % 2 == 1)
    )
    # A paper with no abstract would have its title's terms in one.
    untold = users_of(headings[np.flatnonzero(np.diff(bodies.indptr) == 0)])
    in_both = users_of(csr_array(headings.multiply(bodies))) + untold
    in_body = users_of(bodies) + untold
    own = np.zeros(shape[1], np.float32)
    often = np.flatnonzero(in_both > 1)
    own[often] = list(map(title_rate, in_both[often], in_body[often]))
    headed = np.mean(np.diff(headings.indptr) > 0)
    shortfall = 1 - (users_of(headings) + 0.5) / np.maximum(PROMINENT * in_body, 2.5)
    return own, (1 - headed * np.maximum(shortfall, 0)).astype(np.float32)


def _wholeness(stream: Stream, grammar: Grammar, places: Spans) -> Floats:
    """A piece shows itself by its neighbours.

    "Markov decision" never ends a run of nouns, and "decision process" always follows one word.
    """
    columns = places.columns
    uses, forms = np.bincount(columns), stream.number_forms()[1]

    def most_bound(is_bound: Flags, beside: Ints) -> Ints:
        """Any neighbour counts against a lone word, but only the commonest against a phrase."""
        others = forms[beside[is_bound]] * (places.sizes[is_bound] > 1)
        pairs, counts = np.unique(
            columns[is_bound] * np.int64(len(stream.words)) + others, return_counts=True
        )
        most = np.zeros(len(uses), int)
        np.maximum.at(most, pairs // len(stream.words), counts)
        return most

    before, after = places.starts - 1, places.starts + places.sizes
    # An empty adjective is in no term, yet "energy physics" is not whole without its "high".
    follows, phrases = grammar.part[before] >= Part.LINK, np.flatnonzero(places.sizes > 1)
    follows[phrases] |= stream.holds(
        lambda word: word.part == Part.FILLER and look_up(word.form).tag == "a", before[phrases]
    )
    # Nor is "attack" without its "angle of".
    is_owned = stream.holds(lambda word: word.form == "of", before)
    is_shell = np.array([word.form in SHELL_NOUNS for word in stream.words])[stream.codes]
    continues = (grammar.part >= Part.LINK) & ~is_shell
    goes_on = grammar.hyphenated[after - 1] | continues[after] | ~grammar.closes[after - 1]
    ends, starts = np.bincount(columns, ~goes_on), np.bincount(columns, ~follows)
    left = 1 - most_bound(follows | is_owned, before - is_owned) / (uses + 0.5)
    # "Label learning" follows many words, and hardly ever stands without one.
    left = np.minimum(left, starts / np.sqrt(2 * uses))
    right = ends / (ends + most_bound(goes_on, after))
    wholeness: Floats = np.minimum(left / FREE_START, 1) * np.minimum(right / FREE_END, 1) ** 2
    return wholeness.astype(np.float32)
