"""Chooses the phrase, or the pair of phrases, that is most like a title.

Two linear models do it, with weights from scripts/title_tables.py. One gives each word its chance
of being in the authors' own title. The other scores a draft by those chances and by where its
phrases stand in the abstract.
"""

import functools
import math
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from itertools import permutations
from operator import mul
from typing import NamedTuple

from papershelf.analysis.titles.features import PhraseFeatures, phrase_features, word_features
from papershelf.analysis.titles.phrases import Phrase, phrases
from papershelf.analysis.titles.reading import Passage
from papershelf.english.lexicon import Word, look_up

SHORTLIST = 12
USUAL_LENGTH = 9
FEWEST_WORDS = 5
MOST_WORDS = 13
LINK_CHANCE = 0.2
NAME_CHANCE = 0.7
# A background phrase whose every word is this likely is the paper's theme.
THEME_CHANCE = 0.3
LEAST_MASS = 0.2
NAME_RARITY = 4
SPECIFIC_RARITY = 16
# A word earns its place in a title if its chance is above this.
WORD_COST = 0.2
MAIN_SENTENCE_LEAD = 0.3


class DraftFeatures(NamedTuple):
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


class Candidate(NamedTuple):
    phrase: Phrase
    features: PhraseFeatures
    mass: float
    """How many of its words the authors' title is expected to have."""
    length: int
    rarity: int
    stems: frozenset[str]
    is_offered: bool
    """Whether it names what the authors bring."""
    is_subject: bool
    """Whether it names what the paper is about."""


class Draft(NamedTuple):
    features: DraftFeatures
    head: Candidate
    link: str
    tail: Candidate | None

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

    def score(draft: Draft) -> float:
        whole = _dot("draft", draft.features)
        if not draft.tail:
            return whole + _dot("alone", draft.head.features)
        return whole + _dot("head", draft.head.features) + _dot("tail", draft.tail.features)

    return sorted(drafts(passage, name), key=score, reverse=True)


def drafts(passage: Passage, name: str) -> Iterator[Draft]:
    shortlist = _candidates(passage, name)
    yield from (_draft(name, candidate, "", None) for candidate in shortlist)
    for head, tail in permutations(filter(_can_be_joined, shortlist), 2):
        if head.length + tail.length < MOST_WORDS and head.stems.isdisjoint(tail.stems):
            link = _link(head, tail, name)
            if link and all(word.key != link for word in (*head.phrase.words, *tail.phrase.words)):
                yield _draft(name, head, link, tail)


def _dot(model: str, features: tuple[float, ...]) -> float:
    return float(sum(map(mul, weights()[model], features)))


def _chances(passage: Passage, name: str, found: list[Phrase]) -> dict[str, float]:
    pieces = {piece for phrase in found for word in phrase.words for piece in word.pieces}
    return {
        piece: 1 / (1 + math.exp(-_dot("word", features)))
        for piece, features in word_features(passage, name, pieces).items()
    }


def _candidates(passage: Passage, name: str) -> list[Candidate]:
    """The phrases whose words promise most; only these are worth measuring in full."""
    found = list(phrases(passage, name))
    chances = _chances(passage, name, found)
    # Of several places where the same words stand, the main sentence tells most, then the first.
    measured: dict[tuple[str, ...], tuple[float, float, int, Phrase]] = {}
    for phrase in found:
        key = tuple([piece for word in phrase.words for piece in word.pieces])
        in_main = phrase.start in passage.main
        if in_main or key not in measured:
            mass = sum([chances[piece] for piece in dict.fromkeys(key)])
            promise = mass - WORD_COST * len(key) + MAIN_SENTENCE_LEAD * in_main
            measured[key] = promise, mass, len(key), phrase
    candidates = []
    for _, mass, length, phrase in sorted(measured.values(), key=lambda m: -m[0])[:SHORTLIST]:
        features = phrase_features(phrase, passage, name, chances)
        stems = frozenset([stem for word in phrase.words for stem in word.stems])
        rarity = sum([word.rarity for word in phrase.words])
        roles = _is_offered(features), _is_subject(features)
        candidates.append(Candidate(phrase, features, mass, length, rarity, stems, *roles))
    return candidates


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


def _can_be_joined(candidate: Candidate) -> bool:
    phrase = candidate.features
    is_flawed = phrase.is_rival or phrase.has_clause or phrase.opens_weakly
    return candidate.mass >= LEAST_MASS and not is_flawed


def _link(head: Candidate, tail: Candidate, name: str) -> str:
    """What joins the offer to the subject, in either order; empty if they are not those."""
    start, end = head.features, tail.features
    is_means = end.spells_name or (end.after_means and (end.is_own or end.in_first_person))
    if head.is_offered and tail.is_subject and not (is_means or end.proposed):
        if start.is_known_term and not head.is_subject:
            return ""
        if end.opens_with_verb:
            is_aim = end.after_for or end.after_that or end.opens_abstract
            return "for" if is_aim and not start.opens_with_verb else ""
        is_setting = end.after_in or tail.phrase.words[-1].entry.setting >= 5
        return "in" if is_setting and not end.after_for else "for"
    if head.is_subject and is_means:
        return "by" if end.opens_with_verb else "with" if end.after_with else "via"
    is_subtitle = head.is_subject and tail.is_offered and not start.is_own
    return ":" if is_subtitle and not (name or start.opens_with_verb) else ""


def _draft(name: str, head: Candidate, link: str, tail: Candidate | None) -> Draft:
    mass, length, rarity = head.mass, head.length, head.rarity
    words = len(head.phrase.words) + (len(tail.phrase.words) + 1 if tail else 0) + bool(name)
    if tail:
        mass += LINK_CHANCE * (link != ":") + tail.mass
        length += (link != ":") + tail.length
        rarity += tail.rarity
    if name:
        mass, length, rarity = mass + NAME_CHANCE, length + 1, rarity + NAME_RARITY
    features = DraftFeatures(
        overlap=2 * mass / (length + USUAL_LENGTH),
        length=length / USUAL_LENGTH,
        length_squared=(length / USUAL_LENGTH) ** 2,
        vagueness=max(0, 1 - rarity / SPECIFIC_RARITY),
        words_lacking=max(0, FEWEST_WORDS - words),
        joined_by_colon=link == ":",
        joined_by_for=link == "for",
        joined_by_in=link == "in",
        joined_by_via=link in ("via", "by", "with"),
        in_text_order=tail is not None and head.phrase.start < tail.phrase.start,
    )
    return Draft(features, head, link, tail)
