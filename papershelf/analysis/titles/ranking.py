"""Chooses the phrase, or the pair of phrases, that is most like a title.

Two linear models do it, with weights from scripts/title_tables.py. One gives each word its chance
of being in the authors' own title. The other scores a draft by those chances and by where its
phrases stand in the abstract.
"""

import functools
import math
import tomllib
from collections import Counter
from collections.abc import Iterator
from importlib.resources import files
from operator import mul
from typing import NamedTuple

from papershelf.analysis.titles.lexicon import UNKNOWN, Word, look_up, table
from papershelf.analysis.titles.naming import proposals
from papershelf.analysis.titles.phrases import VAGUE_NOUNS, Phrase, phrases
from papershelf.analysis.titles.reading import Passage

SHORTLIST = 12
USUAL_LENGTH = 9
FEWEST_WORDS = 4
MOST_WORDS = 14
FUNCTION_TAGS = "dopct,"
FUNCTION_WORD_CHANCE = 0.2
MEANS = frozenset(("via", "using", "by", "through", "with", "leveraging", "leverages", "uses"))
STUDIES = frozenset(
    "study studies consider considers investigate investigates address addresses".split()
)


class WordFeatures(NamedTuple):
    bias: float
    in_title: float
    common: float
    unknown: float
    uses: float
    uses_if_common: float
    once: float
    first_place: float
    in_opening: float
    in_main: float
    in_proposal: float
    in_acronym: float
    in_own_acronym: float
    capitalised: float


class PhraseFeatures(NamedTuple):
    in_opening: float
    opens_abstract: float
    in_main: float
    first_place: float
    proposed: float
    studied: float
    spells_name: float
    spells_acronym: float
    after_for: float
    after_in: float
    after_of: float
    after_means: float
    after_pointer: float
    before_of: float
    before_and: float
    before_link: float
    before_stop: float
    opens_with_verb: float
    groups: float
    has_and: float
    first_chance: float
    last_chance: float
    least_chance: float
    weakest_group: float
    ends_on_one_word: float
    closes: float
    ends_vaguely: float
    ends_in_plural: float
    means: float
    repeats: float
    recurs: float


class DraftFeatures(NamedTuple):
    overlap: float
    length: float
    length_squared: float
    joined_by_for: float
    joined_by_in: float
    joined_by_via: float
    in_text_order: float


class Candidate(NamedTuple):
    phrase: Phrase
    features: PhraseFeatures
    mass: float
    """How many of its words the authors' title is expected to have."""
    length: int
    stems: frozenset[str]


class Draft(NamedTuple):
    features: DraftFeatures
    head: Candidate
    link: str = ""
    tail: Candidate | None = None

    def words(self) -> tuple[Word, ...]:
        rest = (look_up(self.link), *self.tail.phrase.words) if self.tail else ()
        return (*self.head.phrase.words, *rest)


@functools.cache
def weights() -> dict[str, tuple[float, ...]]:
    """For the models `word` and `draft`, and for a phrase `alone`, as `head` and as `tail`."""
    models = tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))
    return {model: tuple(values.values()) for model, values in models.items()}


def ranked(passage: Passage, name: str) -> list[Draft]:
    """Every draft, the best first."""
    shortlist = candidates(passage, name)
    role_scores = {
        id(candidate): [_dot(role, candidate.features) for role in ("alone", "head", "tail")]
        for candidate in shortlist
    }

    def score(draft: Draft) -> float:
        alone, head, _ = role_scores[id(draft.head)]
        phrase_score = head + role_scores[id(draft.tail)][2] if draft.tail else alone
        return phrase_score + _dot("draft", draft.features)

    return sorted(drafts(shortlist, name), key=score, reverse=True)


def _dot(model: str, features: tuple[float, ...]) -> float:
    return float(sum(map(mul, weights()[model], features)))


def word_features(passage: Passage, name: str) -> dict[str, WordFeatures]:
    words = passage.words

    def pieces(span: range) -> set[str]:
        return {piece for word in words[span.start : span.stop] for piece in word.pieces}

    sequence = [p for word in words if word.tag in "nNsSaGgevz" for p in word.pieces]
    uses = Counter(sequence)
    defined: set[str] = set()
    for acronym, span in passage.acronyms.items():
        defined |= pieces(span)
        uses.update(dict.fromkeys(pieces(span) & uses.keys(), uses[acronym.lower()]))
    opening = pieces(range((passage.tags + ".").index(".")))
    main = pieces(passage.main)
    proposed = pieces(next(proposals(passage), range(0))[:8])
    own = pieces(passage.acronyms.get(name, range(0)))
    capitalised = {
        piece
        for before, word in zip(words, words[1:], strict=False)
        if word.text != word.key and before.tag != "."
        for piece in word.pieces
    }
    features = {}
    for place, (piece, count) in enumerate(uses.items()):
        entry = table().get(piece, UNKNOWN)
        often = math.log(count + uses.get(piece + "s", 0) / 2)
        features[piece] = WordFeatures(
            1, entry.in_title, entry.common, entry is UNKNOWN, often, often * entry.common,
            count == 1, place / len(uses), piece in opening, piece in main, piece in proposed,
            piece in defined, piece in own, piece in capitalised,
        )  # fmt: skip
    return features


def candidates(passage: Passage, name: str) -> list[Candidate]:
    chances = {
        piece: 1 / (1 + math.exp(-_dot("word", features)))
        for piece, features in word_features(passage, name).items()
    }
    measured: dict[tuple[str, ...], tuple[float, int, Phrase]] = {}
    for phrase in phrases(passage, name):
        pieces = tuple(piece for word in phrase.words for piece in word.pieces)
        if pieces not in measured or phrase.start in passage.main:
            mass = sum(chances.get(piece, FUNCTION_WORD_CHANCE) for piece in dict.fromkeys(pieces))
            measured[pieces] = mass, len(pieces), phrase
    # A word pays its way in a title if its chance is above about a fifth.
    best = sorted(measured.values(), key=lambda found: found[1] * 0.24 - found[0])[:SHORTLIST]
    context = _Context(passage, name, chances)
    return [
        Candidate(phrase, context.features(phrase), mass, length, frozenset(_stems(phrase)))
        for mass, length, phrase in best
    ]


def _stems(phrase: Phrase) -> list[str]:
    content = (word for word in phrase.words if word.tag not in FUNCTION_TAGS)
    return [piece.removesuffix("s")[:6] for word in content for piece in word.pieces]


class _Context:
    """What the features of all phrases of one abstract share."""

    def __init__(self, passage: Passage, name: str, chances: dict[str, float]) -> None:
        self.passage = passage
        self.chances = chances
        self.own = passage.acronyms.get(name, range(0))
        self.opening_end = (passage.tags + ".").index(".")
        self.proposed = [proposal.start for proposal in proposals(passage)]
        self.name = name
        self.text = " ".join([word.key for word in passage.words])

    def chance(self, word: Word) -> float:
        return max([self.chances.get(p, FUNCTION_WORD_CHANCE) for p in word.pieces], default=0.3)

    def features(self, phrase: Phrase) -> PhraseFeatures:
        words, tags = self.passage.words, self.passage.tags
        lead = len(tags[: phrase.start].rstrip("d"))
        before = words[lead - 1] if lead else look_up(".")
        after = words[phrase.end] if phrase.end < len(words) else look_up(".")
        lead_in = [word.key for word in words[max(0, lead - 4) : lead]]
        chances = [self.chance(word) for word in phrase.words if word.tag not in FUNCTION_TAGS]
        last, stems = phrase.words[-1], _stems(phrase)
        return PhraseFeatures(
            in_opening=phrase.start < self.opening_end,
            opens_abstract=lead == 0,
            in_main=phrase.start in self.passage.main,
            first_place=phrase.start / len(words),
            proposed=lead in self.proposed or self.name.lower() in lead_in[-2:],
            studied=not STUDIES.isdisjoint(lead_in),
            spells_name=bool(self.own) and phrase.start <= self.own.start < phrase.end,
            spells_acronym=any(span.stop == phrase.end for span in self.passage.acronyms.values()),
            after_for=before.key in ("for", "to"),
            after_in=before.key == "in",
            after_of=before.key == "of",
            after_means=before.key in MEANS or lead_in[-2:] == ["based", "on"],
            after_pointer=before.tag == "q",
            before_of=after.key == "of",
            before_and=after.key in ("and", "or"),
            before_link=after.tag in "pt",
            before_stop=after.tag in ".,:kb",
            opens_with_verb=phrase.opens_with_verb,
            groups=len(phrase.groups),
            has_and=any(word.tag == "c" for word in phrase.words),
            first_chance=chances[0] if chances else 0,
            last_chance=self.chance(last),
            least_chance=min(chances, default=0),
            weakest_group=min(
                max(map(self.chance, words[g.start : g.stop])) for g in phrase.groups
            ),
            ends_on_one_word=len(phrase.words) > 1 and phrase.words[-2].tag in FUNCTION_TAGS,
            closes=last.entry.closes / 9,
            ends_vaguely=last.key in VAGUE_NOUNS,
            ends_in_plural=last.tag in "sS",
            means=last.entry.means / 9,
            repeats=len(stems) - len(set(stems)),
            recurs=self.text.count(" ".join([word.key for word in phrase.words[-2:]])) > 1,
        )


def drafts(shortlist: list[Candidate], name: str) -> Iterator[Draft]:
    named = bool(name)
    for head in shortlist:
        yield Draft(_draft_features(head.mass, head.length, named, "", False), head)
        for tail in shortlist:
            length = head.length + 1 + tail.length
            if length > MOST_WORDS or not head.stems.isdisjoint(tail.stems):
                continue
            link = _link(tail)
            if all(word.key != link for word in (*head.phrase.words, *tail.phrase.words)):
                mass = head.mass + FUNCTION_WORD_CHANCE + tail.mass
                in_order = head.phrase.start < tail.phrase.start
                yield Draft(_draft_features(mass, length, named, link, in_order), head, link, tail)


def _link(tail: Candidate) -> str:
    if tail.features.after_means or tail.features.spells_name or tail.features.proposed:
        return "via"
    if tail.phrase.opens_with_verb or tail.features.after_for:
        return "for"
    return "in" if tail.features.after_in or tail.phrase.words[-1].entry.setting >= 5 else "for"


def _draft_features(
    mass: float, length: int, named: bool, link: str, in_order: bool
) -> DraftFeatures:
    length += named
    overlap = 2 * (mass + 0.7 * named) / (length + USUAL_LENGTH)
    size = length / USUAL_LENGTH
    return DraftFeatures(
        overlap, size, size * size, link == "for", link == "in", link == "via", in_order
    )
