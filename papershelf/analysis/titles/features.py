"""What the ranking knows of a word and of a phrase. weights.toml has a weight for each field."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from papershelf.analysis.titles.phrases import EMPTY_NOUNS, VAGUE_NOUNS, Phrase
from papershelf.analysis.titles.reading import Abstract
from papershelf.english.acronyms import spells
from papershelf.english.lexicon import UNKNOWN, Word, is_name_shaped, short_stem, usage_of, wordset

MEANS = wordset("via using by through with leveraging leverages uses")
STUDIES = wordset("study studies consider considers investigate investigates address addresses")
WE_VERB = re.compile("wr?(?:vc)?v$")
EARLIER_ITEM = re.compile(",.*[,c]$")
WEAK_CHANCE = 0.08
OTHERS = wordset("as including like unlike than existing previous prior traditional conventional")


class WordFeatures(NamedTuple):
    bias: float
    in_title: float
    log_df: float
    unknown: float
    uses: float
    uses_by_log_df: float
    once: float
    first_place: float
    in_opening: float
    in_main: float
    in_proposal: float
    in_acronym: float
    in_own_acronym: float
    in_closing: float
    in_repeated_pair: float
    capitalised: float
    nominal: float


class PhraseFeatures(NamedTuple):
    """`after_` and `before_` name the words around the phrase. Most fields are 0 or 1."""

    in_opening: float
    opens_abstract: float
    in_main: float
    is_own: float
    """In the main sentence or in a proposal."""
    in_first_person: float
    before_main: float
    first_place: float
    proposed: float
    studied: float
    spells_name: float
    is_known_term: float
    """Nothing but a term with an acronym, which is usually the name of a field."""
    is_rival: float
    in_list: float
    after_for: float
    after_that: float
    after_in: float
    after_means: float
    after_with: float
    after_others: float
    after_and: float
    after_we_verb: float
    after_be: float
    opens_weakly: float
    """Starts with a lone noun that titles seldom have."""
    has_clause: float
    before_of: float
    before_and: float
    before_link: float
    opens_with_verb: float
    groups: float
    has_and: float
    last_chance: float
    least_chance: float
    ends_vaguely: float
    ends_in_plural: float
    closes: float
    leads: float
    means: float
    repeats: float


def word_features(abstract: Abstract, name: str, pieces: Iterable[str]) -> dict[str, WordFeatures]:
    words = abstract.words

    def stems(span: range) -> set[str]:
        return {stem for word in words[span.start : span.stop] for stem in word.stems}

    uses = Counter([stem for word in words for stem in word.stems])
    places = {stem: place / len(uses) for place, stem in enumerate(uses)}
    defined: set[str] = set()
    for acronym, span in abstract.acronyms.items():
        defined |= stems(span)
        uses.update(dict.fromkeys(stems(span), uses[short_stem(acronym.lower())]))
    opening, main = stems(abstract.opening), stems(abstract.main)
    proposed = stems(abstract.proposals[0][:8]) if abstract.proposals else set()
    own = stems(abstract.acronyms.get(name, range(0)))
    closing = stems(range(abstract.tags.rfind(".", 0, -1) + 1, len(words)))
    pairs = Counter([(a.stems, b.stems) for a, b in pairwise(words) if a.stems and b.stems])
    paired = {stem for (a, b), count in pairs.items() if count > 1 for stem in a + b}
    capitals = (b for a, b in pairwise(words) if b.text != b.key and a.tag != ".")
    capitalised = {stem for word in capitals for stem in word.stems}
    features = {}
    for piece in pieces:
        usage, root = usage_of(piece), short_stem(piece)
        often = math.log(uses[root] or 1)
        features[piece] = WordFeatures(
            1, usage.in_title, usage.log_df, usage is UNKNOWN, often, often * usage.log_df,
            not often, places.get(root, 0.5), root in opening, root in main, root in proposed,
            root in defined, root in own, root in closing, root in paired, root in capitalised,
            usage.tag in "nsNSG",
        )  # fmt: skip
    return features


def phrase_features(
    phrase: Phrase, abstract: Abstract, name: str, chances: dict[str, float]
) -> PhraseFeatures:
    words = abstract.words
    lead = len(abstract.tags[: phrase.start].rstrip("d"))
    lead_in = [word.key for word in words[max(0, lead - 3) : lead]]
    before = abstract.word_at(lead - 1)
    after = abstract.word_at(phrase.end)
    own = abstract.acronyms.get(name)
    spells_name = phrase.start <= own.start < phrase.end if own else _spells(phrase, name)
    explains_name = before.tag in ",:x" and _ends_with(lead_in[:-1], name)
    terms = (tuple(words[span.start : span.stop]) for span in abstract.acronyms.values())
    content = [word for word in phrase.words if word.stems]
    likely = [max([chances[piece] for piece in word.pieces]) for word in content] or [0.0]
    stems = [stem for word in content for stem in word.stems]
    last = phrase.words[-1]
    return PhraseFeatures(
        in_opening=phrase.start in abstract.opening,
        opens_abstract=lead == 0 or _repeats_opening(phrase, abstract),
        in_main=phrase.start in abstract.main,
        is_own=phrase.start in abstract.main or any(phrase.start in p for p in abstract.proposals),
        in_first_person=_has_we(abstract, phrase.start),
        before_main=abstract.opening.stop <= phrase.start < abstract.main.start,
        first_place=phrase.start / len(words),
        proposed=explains_name or any(lead == proposal.start for proposal in abstract.proposals),
        studied=phrase.start in abstract.main and not STUDIES.isdisjoint(lead_in),
        spells_name=spells_name,
        is_known_term=phrase.words in terms and not spells_name,
        is_rival=any(_has_words(phrase, words[span.start : span.stop]) for span in abstract.rivals),
        in_list=_is_in_list(abstract.tags, lead, phrase.end),
        after_for=before.key in ("for", "to") and _states_purpose(abstract.word_at(lead - 2)),
        after_that=before.tag == "k",
        after_in=before.key == "in",
        after_means=before.key in MEANS or lead_in[-2:] == ["based", "on"],
        after_with=before.key == "with",
        after_others=before.key in OTHERS or words[phrase.start].key in OTHERS,
        after_and=before.key in ("and", "or"),
        after_we_verb=WE_VERB.search(abstract.tags, max(0, lead - 5), lead) is not None,
        after_be=before.tag == "b",
        opens_weakly=phrase.start + 1 == phrase.groups[0].stop and likely[0] < WEAK_CHANCE,
        has_clause=any(word.tag == "k" for word in phrase.words),
        before_of=after.key == "of",
        before_and=after.key in ("and", "or"),
        before_link=after.tag in "pt",
        opens_with_verb=phrase.opens_with_verb,
        groups=len(phrase.groups),
        has_and=any(word.tag == "c" for word in phrase.words),
        last_chance=likely[-1],
        least_chance=min(likely),
        ends_vaguely=last.key in VAGUE_NOUNS,
        ends_in_plural=last.tag in "sS",
        closes=last.usage.closes / 9,
        leads=_first_head(phrase).usage.leads / 9,
        means=last.usage.means / 9,
        repeats=len(stems) - len(set(stems)),
    )


def _repeats_opening(phrase: Phrase, abstract: Abstract) -> bool:
    opening = abstract.words[abstract.tags[0] == "d" :][: len(phrase.words)]
    return [word.key for word in opening] == [word.key for word in phrase.words]


def _states_purpose(before_link: Word) -> bool:
    """Whether a link leads to a purpose: "a method for" does, and "the need for" does not."""
    return before_link.key not in EMPTY_NOUNS and before_link.tag not in "vz"


def _spells(phrase: Phrase, name: str) -> bool:
    """As in "ROOT, a Robust Orthogonalized Optimizer", where no bracket defines the name."""
    capitals = (word.text[0].isupper() for word in phrase.words if word.stems)
    keys = [word.key for word in phrase.words]
    return is_name_shaped(name) and all(capitals) and "," not in keys and spells(name, keys)


def _has_words(phrase: Phrase, words: list[Word]) -> bool:
    return all(word in phrase.words for word in words)


def _is_in_list(tags: str, start: int, end: int) -> bool:
    return bool(EARLIER_ITEM.search(tags, max(0, start - 6), start)) and tags[end : end + 1] in ",."


def _has_we(abstract: Abstract, place: int) -> bool:
    start = abstract.tags.rfind(".", 0, place) + 1
    return "w" in abstract.tags[start:place]


def _ends_with(keys: list[str], name: str) -> bool:
    return bool(name) and keys[-1:] == name.lower().split()[-1:]


def _first_head(phrase: Phrase) -> Word:
    """The noun that the phrase is about: the last word before its first link."""
    words = phrase.words[2:] if phrase.opens_with_verb else phrase.words
    return next((word for word, after in pairwise(words) if after.tag in "pot"), phrase.words[-1])
