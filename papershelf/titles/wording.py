"""Writes an abstract's possible titles, the best first.

Each is one stretch of the authors' own words. The best has most of the words that the abstract
dwells on, is short, comes early and ends cleanly.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from papershelf.english.lexicon import Word, is_known, is_name_shaped, look_up, wordset
from papershelf.english.sentences import POINTER, SENTENCE_END, capitalised, gist, shortened
from papershelf.text import EMPTY, Text
from papershelf.titles.cutting import OPEN_NOUNS, VAGUE_NOUNS, cuts
from papershelf.titles.naming import method_name
from papershelf.titles.reading import Abstract, read
from papershelf.titles.statement import Statement, statements

ALTERNATIVES = 2
USUAL_LENGTH = 12
"""Longer than most real titles, since a reader minds a vague title more than a long one."""
ROUGH_CUT, LATER, CLAIM, VAGUE = 0.85, 0.72, 0.85, 0.75
"""What is left of a score after a rougher cut, for each statement before it, for a clause, and for
each word that it lacks to be more than the name of a field."""
SPECIFIC_WORDS = 5
SURE = 0.08
"""Below this score, the gist says more, unless it is cut short, background or a pointer."""
SHORTEST_CUT, LONGEST_TITLE = 60, 150
LONGEST_OPENING = 90
# An opening sentence with no sign of a verb is a title already.
HEADLINE = re.compile(
    r"(?![^.]*(?:s[nar]|[ns]e[^pt]|[ns][dh]))[dhnsaGg][dhnsaGgeoptc,]{1,18}[nsG](?:\.|$)"
)
SUBJECT = re.compile("(?:^|(?<=[po,]))d?([naG]{1,4}[nsG])(?=[bzmpk,.])")
LEAD_IN = re.compile(r"(?:In (?:this|the \w+) \w+,?|Here,?|[^,]{4,120},(?= we )) (?=.{20})")
CLAUSE = re.compile(
    r"; |, (?:which|where|but|while|\w+ing|and (?:we|then))\b"
    r"| (?:by \w+ing|using|while|based on|in order|which) "
)
GENRES = {"survey": "a survey of", "review": "a review of", "tutorial": "a tutorial on"}
MINOR_WORDS = wordset(
    "a an the and or nor but of to for in on with from via by at as into over under vs"
)
# English has about three of these in ten words, and other languages hardly any.
ENGLISH = wordset("the of and to we that for with this are by from which")
LEAST_ENGLISH = 0.06


def titles_for(text: Text) -> tuple[Text, ...]:
    abstract = read(text)
    if not _is_english(abstract):
        return (_opening(text),)
    plain = _first_words(gist(text, EMPTY))
    is_own = abstract.main.start > 0 or "w" in abstract.tags[: abstract.main.stop]
    is_whole = is_own and not (plain.plain.endswith("…") or POINTER.search(plain.plain))
    return (*islice(_titles(abstract, SURE if is_whole else SURE / 3), ALTERNATIVES), plain)


def _first_words(sentence: Text) -> Text:
    """A gist from its subject on, up to the last clause that fits."""
    lead = LEAD_IN.match(sentence.plain)
    end = len(sentence.plain.rstrip(" .")) or len(sentence.plain)
    sentence = capitalised(sentence.slice(lead.end() if lead else 0, end))
    if len(sentence.plain) > LONGEST_TITLE:
        breaks = [
            one.start() for one in CLAUSE.finditer(sentence.plain, SHORTEST_CUT, LONGEST_TITLE)
        ]
        for at in reversed(breaks):
            kept = sentence.plain[:at]
            in_formula = any(mark.start < at < mark.end for mark in sentence.formulas())
            ends_in_noun = look_up(kept.rpartition(" ")[2]).tag in "nsNS"
            if ends_in_noun and not in_formula and kept.count("(") == kept.count(")"):
                return sentence.slice(0, at)
    return shortened(sentence, LONGEST_TITLE)


def _titles(abstract: Abstract, least: float) -> Iterator[Text]:
    if HEADLINE.match(abstract.tags):
        yield _written(title_case(abstract.words[: abstract.opening.stop]), abstract)
    name, chances = method_name(abstract), _chances(abstract)
    subject = _subject(abstract, name)
    if subject and not name and (genre := _genre(abstract)):
        yield _written(title_case([*map(look_up, genre.split()), *subject]), abstract)
    scored = []
    for prior, statement in _offers(abstract, name):
        for end, roughness in cuts(statement):
            for words in _wordings(abstract, statement, end, name, subject):
                scored.append((prior * ROUGH_CUT**roughness * _aptness(words, chances), words))
    for score, words in sorted(scored, key=lambda one: -one[0]):
        titled = title_case(words)
        title = _written([f"{name}:", *titled] if name and name not in titled else titled, abstract)
        if score >= least and not title.plain.endswith("…"):
            yield title


def _offers(abstract: Abstract, name: str) -> Iterator[tuple[float, Statement]]:
    """What a title may be cut from, and how likely each is to say what the paper is about."""
    places: dict[int, int] = {}
    for statement in statements(abstract, name):
        earlier = places.setdefault(statement.place, len(places))
        yield LATER**earlier * CLAIM**statement.is_claim, statement


def _chances(abstract: Abstract) -> dict[str, float]:
    """For each stem, roughly its chance of being in the authors' title, against the likeliest."""
    uses = Counter([stem for word in abstract.words for stem in word.stems])
    for acronym, span in abstract.acronyms.items():
        spelled = [stem for word in abstract.words[span.start : span.stop] for stem in word.stems]
        uses.update(dict.fromkeys(spelled, 1 + sum(w.text == acronym for w in abstract.words)))
    chances = {
        stem: 1 / (1 + math.exp(0.6 * (8.5 - word.usage.in_title)) / uses[stem] ** 0.9)
        for word in abstract.words
        for stem in word.stems
        if word.tag not in "qbmwrh" and word.key not in VAGUE_NOUNS
    }
    best = sum(sorted(chances.values())[-USUAL_LENGTH:])
    return {stem: chance / best for stem, chance in chances.items()}


def _aptness(words: list[Word], chances: dict[str, float]) -> float:
    stems = dict.fromkeys([stem for word in words for stem in word.stems])
    telling = sum(word.tag in "nsaGgv" and word.key not in VAGUE_NOUNS for word in words)
    length = sum([len(word.pieces) for word in words])
    overlap = sum([chances.get(stem, 0) for stem in stems]) / (1 + length / USUAL_LENGTH)
    return overlap * VAGUE ** max(0, SPECIFIC_WORDS - telling)


def _subject(abstract: Abstract, name: str) -> list[Word]:
    """A term that the first sentence is about, if the abstract comes back to it."""
    for found in SUBJECT.finditer(abstract.tags, 0, abstract.opening.stop + 1):
        span = range(*found.span(1))
        words, rest = abstract.words[span.start : span.stop], abstract.words[span.stop :]
        stems = [word.stems for word in rest]
        recurs = words[-1].tag in "nNG" and (words[-2].stems, words[-1].stems) in pairwise(stems)
        is_opener = not found.start() and all(word.stems in stems for word in words)
        is_own = abstract.acronyms.get(name) == span or any(word.text == name for word in words)
        is_empty = words[-1].key in OPEN_NOUNS or words[-1].key in VAGUE_NOUNS
        if (recurs or is_opener or span in abstract.acronyms.values()) and not (is_own or is_empty):
            return words
    return []


def _wordings(
    abstract: Abstract, statement: Statement, end: int, name: str, subject: list[Word]
) -> Iterator[list[Word]]:
    """With its first acronym spelled out; then also with the subject, if it lacks that."""
    words = statement.words[:end]
    for at, word in enumerate(words):
        if (span := abstract.acronyms.get(word.text)) and word.text != name:
            if span.start < statement.place:
                words[at : at + 1] = abstract.words[span.start : span.stop]
            break
    if words[0].key == "the" and words[1].key not in ("first", "most", "best", "same"):
        words = words[1:]
    words = [_article(word, after) for word, after in pairwise(words)] + words[-1:]
    yield words
    said = {stem for word in words for stem in word.stems}
    if subject and sum(said.issuperset(word.stems) for word in subject) * 2 <= len(subject):
        if not name:
            yield [*subject, look_up(":"), *words]
        elif all(word.tag in "dnsaGe" for word in words) and subject[-1].tag != "s":
            yield [*words, look_up("for"), *subject]


def _article(word: Word, after: Word) -> Word:
    """ "A" or "an", for what follows it now."""
    if word.text not in ("a", "an") and (word.tag, word.key) not in (("d", "a"), ("d", "an")):
        return word
    is_initials = after.text[:2].isupper() and after.text[0] in "AEFHILMNORSX"
    is_vowel = re.match("(?!uni(?![dmn])|us[ae]|eu|one|util|ubi)[aeiou]|hour|hon", after.key)
    return look_up("an" if is_initials or is_vowel else "a")


def _genre(abstract: Abstract) -> str:
    pairs = pairwise(word.key for word in abstract.words)
    return next((GENRES[kind] for this, kind in pairs if this == "this" and kind in GENRES), "")


def _is_english(abstract: Abstract) -> bool:
    telling = [word for word in abstract.words if word.key in ENGLISH]
    return len(telling) > LEAST_ENGLISH * len(abstract.words)


def _opening(text: Text) -> Text:
    """The first sentence, for a text that is not English or has no phrase to offer."""
    end = SENTENCE_END.search(text.plain, 12)
    sentence = text.slice(0, end.end()) if end else text
    sentence = sentence.slice(0, len(sentence.plain.rstrip(" .。"))) or sentence
    return shortened(sentence, LONGEST_OPENING)


def title_case(words: Sequence[Word]) -> list[str]:
    return [
        word.key if before.tag != ":" and word.key in MINOR_WORDS else _capitalised(word)
        for before, word in pairwise((look_up(":"), *words))
    ]


def _capitalised(word: Word) -> str:
    if word.text == "a":
        return "A"
    parts = re.split("([-/])", word.text)
    for place, part in enumerate(parts):
        is_inner_link = 0 < place < len(parts) - 1 and part in MINOR_WORDS
        # A lone letter is a symbol, as in k-means, and mRNA keeps its case.
        if len(part) > 1 and part[0].isascii() and part.islower() and not is_inner_link:
            parts[place] = part[0].upper() + part[1:]
        elif _is_dressed_up(part):
            parts[place] = part.capitalize()
    return "".join(parts)


def _is_dressed_up(text: str) -> bool:
    """Whether an ordinary word has odd capitals that spell an acronym, as in "efFIcient"."""
    is_mixed = is_name_shaped(text) and not text.removesuffix("s").isupper()
    return is_mixed and not is_known(text) and is_known(text.lower())


def _written(words: list[str], abstract: Abstract) -> Text:
    """The words as one text, with the formulas back in their places."""
    parts = re.split("([\ue000-\uf8ff])", " ".join(words).replace(" ,", ",").replace(" :", ":"))
    title = sum((abstract.formulas.get(part) or Text(part) for part in parts), Text())
    return shortened(title, LONGEST_TITLE)
