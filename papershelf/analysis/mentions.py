"""Where papers use whole phrases, and how much each use says about what the paper is on.

All of it is worked out paper by paper, over arrays of word numbers.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from scipy.sparse import csr_array

from papershelf.analysis.arrays import NONE, Flags, Floats, Ints, Sparse
from papershelf.analysis.tokens import Stream
from papershelf.english.lexicon import wordset

Phrase = tuple[str, ...]
"""The base forms of its words."""

ASIDE, PASSING, LEADING, HEADING = 1 / 64, 1, 2, 100
"""The weight of a mention: in brackets or a comparison; elsewhere in the abstract; in its first
sentence or the first that speaks for the authors; in the title or the keywords."""
STOPS = wordset(". ? ! 。")
AUTHORS = wordset("we our paper article here")
COMPARISONS = wordset(
    "unlike than versus vs compared outperform outperforming surpass surpassing instead without "
    "beyond contrast like including such ranging example"
)
"""What follows, until the sentence ends or the authors speak, is a rival or an example."""


class Passages(Struct, frozen=True):
    """Some papers' words, end to end. Each paper ends with a stop."""

    forms: list[str]
    words: Ints
    """Indexes into `forms`."""
    weights: Floats
    """Of a mention that starts at each place."""
    firsts: Ints
    """Where each paper starts."""


def read_passages(stream: Stream) -> Passages:
    numbers, words = stream.number_forms()

    def among(forms: frozenset[str]) -> Flags:
        return np.isin(np.arange(len(numbers)), [numbers.get(form, NONE) for form in forms])[words]

    def between(opens: Flags, closes: Flags) -> Flags:
        marks = np.flatnonzero(opens | closes)
        return np.repeat(
            np.append(False, opens[marks]), np.diff(marks, prepend=0, append=len(words))
        )

    def first_in_each_body(flags: Flags) -> Flags:
        places = np.flatnonzero(flags & in_body)
        chosen = np.zeros(len(words), bool)
        chosen[places[np.diff(stream.sections[places], prepend=NONE) > 0]] = True
        return chosen

    in_body, stops, authors = stream.sections % 2 == 1, among(STOPS), among(AUTHORS)
    leads = first_in_each_body(np.roll(stops, 1)) | first_in_each_body(authors)
    is_bare = np.bincount(stream.sections)[stream.sections - in_body] == 1
    weights = np.full(len(words), PASSING, np.float16)
    weights[between(leads, stops)] = LEADING
    # With no title, the sentence that speaks for the authors is the nearest thing to one.
    weights[between(first_in_each_body(authors) & is_bare, stops)] += PASSING
    weights[between(among(COMPARISONS), stops | authors)] = ASIDE
    weights[between(among(wordset("(")), stops | among(wordset(")")))] = ASIDE
    weights[~in_body] = HEADING
    firsts = np.searchsorted(stream.sections, 2 * np.arange(stream.papers, dtype=np.int32))
    return Passages(list(numbers), words.astype(np.min_scalar_type(len(numbers))), weights, firsts)


def count_mentions(text: Passages, concepts: Sequence[Sequence[Phrase]]) -> Sparse:
    """Papers by concepts: the summed weight of the mentions of any of the concept's phrases."""
    starts, ends, columns = _find(text, concepts)
    order = np.lexsort((starts, columns))
    starts, ends, columns = starts[order], ends[order], columns[order]
    # Mentions that overlap, as of "policy" and "policy gradient", count once.
    kept = (starts >= np.roll(ends, 1)) | (np.diff(columns, prepend=NONE) > 0)
    rows = np.searchsorted(text.firsts, starts[kept], side="right") - 1
    weights = text.weights[starts[kept]].astype(np.float32)
    return csr_array((weights, (rows, columns[kept])), shape=(len(text.firsts), len(concepts)))


def words_after(text: Passages, concepts: Sequence[Sequence[Phrase]]) -> Iterator[tuple[int, str]]:
    """For each mention in a heading, its concept and the next word but for an "and"."""
    starts, ends, columns = _find(text, concepts)
    is_headed = text.weights[starts] == HEADING
    for end, column in dict.fromkeys(zip(ends[is_headed], columns[is_headed], strict=True)):
        yield column, text.forms[text.words[end + (text.forms[text.words[end]] == "and")]]


def only(text: Passages, papers: Flags) -> Passages:
    """The same rows, with no words in those of the other papers."""
    lengths = np.diff(text.firsts, append=len(text.words))
    kept, sizes = np.repeat(papers, lengths), lengths * papers
    return Passages(text.forms, text.words[kept], text.weights[kept], np.cumsum(sizes) - sizes)


def _find(text: Passages, concepts: Sequence[Sequence[Phrase]]) -> tuple[Ints, Ints, Ints]:
    """Each mention's start, end and concept, by walking a trie from every place at once."""
    numbers = {form: number for number, form in enumerate(text.forms)}
    # A node of the trie is reached by an edge: the node before, and a word.
    nodes: dict[int, int] = {}
    leaves = []
    for column, phrases in enumerate(concepts):
        for phrase in phrases:
            if phrase and all(form in numbers for form in phrase):
                node = 0
                for form in phrase:
                    node = nodes.setdefault(node * len(numbers) + numbers[form], len(nodes) + 1)
                leaves.append((node, column))
    table = np.array(sorted(nodes.items()), np.int64).reshape(-1, 2)
    edges, targets = table[:, 0], table[:, 1]
    at_node, concept = np.array(leaves, np.int32).reshape(-1, 2).T
    ending = csr_array((np.ones(len(leaves)), (at_node, concept)), (len(nodes) + 1, len(concepts)))

    roots, is_first = np.zeros(len(numbers), np.int32), edges < len(numbers)
    roots[edges[is_first]] = targets[is_first]
    starts = np.flatnonzero(roots[text.words])
    reached, size = roots[text.words[starts]].astype(np.int64), 1
    found: list[tuple[Ints, ...]] = [(starts[:0],) * 3]
    while len(starts):
        hits = ending[reached]
        own = np.repeat(starts, np.diff(hits.indptr))
        found.append((own, own + size, hits.indices))
        wanted = reached * len(numbers) + text.words.take(starts + size, mode="clip")
        places = np.minimum(np.searchsorted(edges, wanted), len(edges) - 1)
        goes_on = edges[places] == wanted
        starts, reached, size = starts[goes_on], targets[places[goes_on]], size + 1
    firsts, ends, columns = map(np.concatenate, zip(*found, strict=True))
    return firsts, ends, columns
