"""Chooses the phrase, or the pair of phrases, that is most like a title.

Two linear models do it, with weights from scripts/make_tables.py. A logistic regression gives
each word its chance of being in the authors' own title. A softmax ranker scores a candidate by
those chances and by where its phrases stand in the abstract.
"""

import functools
import math
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from itertools import permutations
from operator import mul
from typing import NamedTuple

from papershelf.analysis.titles.features import (
    PhraseFeatures,
    WordFeatures,
    phrase_features,
    word_features,
)
from papershelf.analysis.titles.phrases import Phrase, phrases
from papershelf.analysis.titles.reading import Abstract
from papershelf.english.lexicon import PIECE, Word, look_up

SHORTLIST = 12
USUAL_LENGTH = 9
FEWEST_WORDS = 5
MOST_WORDS = 13
LINK_CHANCE = 0.2
NAME_CHANCE = 0.7
# A background phrase whose every word is this likely is the paper's theme.
THEME_CHANCE = 0.3
LEAST_MASS = 0.2
NAME_IDF = 4
SPECIFIC_IDF = 16
# A word earns its place in a title if its chance is above this.
WORD_COST = 0.2
MAIN_SENTENCE_LEAD = 0.3
LEAST_SETTING = 5


class CandidateFeatures(NamedTuple):
    overlap: float
    length: float
    length_squared: float
    vagueness: float
    words_lacking: float
    joined_by_colon: float
    joined_by_for: float
    joined_by_in: float
    joined_by_via: float
    in_text_order: float


class MeasuredPhrase(NamedTuple):
    phrase: Phrase
    features: PhraseFeatures
    mass: float
    """How many of its words the authors' title is expected to have."""
    length: int
    idf: int
    stems: frozenset[str]
    is_offered: bool
    """Whether it names what the authors bring."""
    is_subject: bool
    """Whether it names what the paper is about."""


class Candidate(NamedTuple):
    features: CandidateFeatures
    head: MeasuredPhrase
    link: str
    tail: MeasuredPhrase | None

    def words(self) -> tuple[Word, ...]:
        rest = (look_up(self.link), *self.tail.phrase.words) if self.tail else ()
        return (*self.head.phrase.words, *rest)


MODELS = {"word": WordFeatures._fields, "candidate": CandidateFeatures._fields}
MODELS |= dict.fromkeys(("alone", "head", "tail"), PhraseFeatures._fields)
"""The features of each table in weights.toml. A phrase has a table for each of its roles."""


@functools.cache
def weights() -> dict[str, tuple[float, ...]]:
    return parse_weights(files(__package__).joinpath("weights.toml").read_text("utf-8"))


def parse_weights(toml: str) -> dict[str, tuple[float, ...]]:
    """Each model's weights, in the order of its features."""
    tables = tomllib.loads(toml)
    given = {f"{model}.{name}" for model, table in tables.items() for name in table}
    wanted = {f"{model}.{name}" for model, names in MODELS.items() for name in names}
    if given != wanted:
        missing, unknown = sorted(wanted - given), sorted(given - wanted)
        raise ValueError(f"weights.toml: missing {missing}, unknown {unknown}; run `make tables`")
    return {model: tuple(tables[model][name] for name in names) for model, names in MODELS.items()}


def ranked(abstract: Abstract, name: str) -> list[Candidate]:
    """Every candidate, the best first."""
    return sorted(candidates(abstract, name), key=score, reverse=True)


def score(candidate: Candidate) -> float:
    whole = _dot("candidate", candidate.features)
    if not candidate.tail:
        return whole + _dot("alone", candidate.head.features)
    return whole + _dot("head", candidate.head.features) + _dot("tail", candidate.tail.features)


def expected_overlap(abstract: Abstract, name: str, title: str) -> float:
    """Any title's likely F1 against the words of the authors' own."""
    pieces = PIECE.findall(title.lower())
    chances = _chances(abstract, name, {piece for piece in pieces if look_up(piece).stems})
    return 2 * math.fsum(chances.values()) / (len(pieces) + USUAL_LENGTH)


def candidates(abstract: Abstract, name: str) -> Iterator[Candidate]:
    shortlist = _shortlist(abstract, name)
    yield from (_candidate(name, measured, "", None) for measured in shortlist)
    for head, tail in permutations(filter(_can_be_joined, shortlist), 2):
        if head.length + tail.length < MOST_WORDS and head.stems.isdisjoint(tail.stems):
            link = _link(head, tail, name)
            if link and all(word.key != link for word in (*head.phrase.words, *tail.phrase.words)):
                yield _candidate(name, head, link, tail)


def _dot(model: str, features: tuple[float, ...]) -> float:
    return float(sum(map(mul, weights()[model], features)))


def _chances(abstract: Abstract, name: str, pieces: set[str]) -> dict[str, float]:
    return {
        piece: 1 / (1 + math.exp(-_dot("word", features)))
        for piece, features in word_features(abstract, name, pieces).items()
    }


def _shortlist(abstract: Abstract, name: str) -> list[MeasuredPhrase]:
    """The phrases whose words promise most; only these are worth measuring in full."""
    found = list(phrases(abstract, name))
    chances = _chances(
        abstract, name, {piece for one in found for word in one.words for piece in word.pieces}
    )
    # Of several places where the same words stand, the main sentence tells most, then the first.
    measured: dict[tuple[str, ...], tuple[float, float, int, Phrase]] = {}
    for phrase in found:
        key = tuple([piece for word in phrase.words for piece in word.pieces])
        in_main = phrase.start in abstract.main
        if in_main or key not in measured:
            mass = sum([chances[piece] for piece in dict.fromkeys(key)])
            promise = mass - WORD_COST * len(key) + MAIN_SENTENCE_LEAD * in_main
            measured[key] = promise, mass, len(key), phrase
    shortlist = []
    for _, mass, length, phrase in sorted(measured.values(), key=lambda m: -m[0])[:SHORTLIST]:
        features = phrase_features(phrase, abstract, name, chances)
        stems = frozenset([stem for word in phrase.words for stem in word.stems])
        idf = sum([word.idf for word in phrase.words])
        roles = _is_offered(features), _is_subject(features)
        shortlist.append(MeasuredPhrase(phrase, features, mass, length, idf, stems, *roles))
    return shortlist


def _is_offered(phrase: PhraseFeatures) -> bool:
    is_action = phrase.opens_with_verb and phrase.is_own
    is_object = phrase.after_we_verb or phrase.studied
    return bool(phrase.proposed or phrase.spells_name or is_action or is_object)


def _is_subject(phrase: PhraseFeatures) -> bool:
    is_purpose = phrase.after_for or phrase.after_in or phrase.opens_with_verb
    is_prominent = phrase.in_opening or phrase.is_own
    is_theme = phrase.least_chance > THEME_CHANCE and not phrase.is_own and not phrase.after_others
    return bool(
        phrase.opens_abstract or phrase.studied or (is_prominent and is_purpose) or is_theme
    )


def _can_be_joined(measured: MeasuredPhrase) -> bool:
    phrase = measured.features
    is_flawed = phrase.is_rival or phrase.has_clause or phrase.opens_weakly
    return measured.mass >= LEAST_MASS and not is_flawed


def _link(head: MeasuredPhrase, tail: MeasuredPhrase, name: str) -> str:
    """What joins the offer to the subject, in either order; empty if they are not those."""
    start, end = head.features, tail.features
    is_means = end.spells_name or (end.after_means and (end.is_own or end.in_first_person))
    if head.is_offered and tail.is_subject and not (is_means or end.proposed):
        if start.is_known_term and not head.is_subject:
            return ""
        if end.opens_with_verb:
            is_aim = end.after_for or end.after_that or end.opens_abstract
            return "for" if is_aim and not start.opens_with_verb else ""
        is_setting = end.after_in or tail.phrase.words[-1].usage.setting >= LEAST_SETTING
        return "in" if is_setting and not end.after_for else "for"
    if head.is_subject and is_means:
        return "by" if end.opens_with_verb else "with" if end.after_with else "via"
    is_subtitle = head.is_subject and tail.is_offered and not start.is_own
    return ":" if is_subtitle and not (name or start.opens_with_verb) else ""


def _candidate(
    name: str, head: MeasuredPhrase, link: str, tail: MeasuredPhrase | None
) -> Candidate:
    mass, length, idf = head.mass, head.length, head.idf
    words = len(head.phrase.words) + (len(tail.phrase.words) + 1 if tail else 0) + bool(name)
    if tail:
        mass += LINK_CHANCE * (link != ":") + tail.mass
        length += (link != ":") + tail.length
        idf += tail.idf
    if name:
        mass, length, idf = mass + NAME_CHANCE, length + 1, idf + NAME_IDF
    features = CandidateFeatures(
        overlap=2 * mass / (length + USUAL_LENGTH),
        length=length / USUAL_LENGTH,
        length_squared=(length / USUAL_LENGTH) ** 2,
        vagueness=max(0, 1 - idf / SPECIFIC_IDF),
        words_lacking=max(0, FEWEST_WORDS - words),
        joined_by_colon=link == ":",
        joined_by_for=link == "for",
        joined_by_in=link == "in",
        joined_by_via=link in ("via", "by", "with"),
        in_text_order=tail is not None and head.phrase.start < tail.phrase.start,
    )
    return Candidate(features, head, link, tail)
