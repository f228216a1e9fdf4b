"""Writes an abstract's possible titles, the best first.

Each is one stretch of the authors' own words. The best has most of the words that the abstract
repeats, is short but specific, comes early and ends cleanly.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from papershelf.english.lexicon import Word, is_known, look_up, pair_title_rate, wordset
from papershelf.english.sentences import SENTENCE_END, capitalised, gist, shortened
from papershelf.text import EMPTY, Text
from papershelf.titles.cutting import OPEN_NOUNS, cuts
from papershelf.titles.naming import method_name
from papershelf.titles.reading import CALLS, Abstract, read, tags_of
from papershelf.titles.statement import VAGUE_NOUNS, Statement, statements

ALTERNATIVES = 2
USUAL_LENGTH = 9
ROUGH_CUT, LATER, ASIDE = 0.9, 0.66, 0.8
"""What is left of a score for a rougher cut, each earlier statement, and each comma or colon."""
KINDS = {"offer": 1, "report": 0.9, "action": 0.9, "claim": 0.65, "step": 0.5}
SPECIFIC = 22
"""The summed rarity of about five technical words. With less, a title may only name a field."""
SURE = 0.03
"""Below this score, the authors' own sentence says more."""
LONGEST_TITLE, LONGEST_OPENING = 150, 90
# An opening sentence with no sign of a verb is a title already.
HEADLINE = re.compile(
    r"(?![^.]*(?:s[nar]|[ns]e[^pt]|[ns][dh]))[dhnsaGg][dhnsaGgeoptc,]{1,18}[nsG](?:\.|$)"
)
SUBJECT = re.compile("(?:^|(?<=[po,]))[dh]?([naG]{1,4}[nsG])(?=[bzmpkrv,.])")
BARE = re.compile("[dhnsaGge,:]+(?:o[dnsaG]+)?(?<!G)")
"""A phrase that does not say yet what it is for."""
LEAD_IN = re.compile(r"(?:In (?:this|the \w+) \w+,?|Here,?|[^,]{4,120},(?= we )) (?=.{20})")
ASIDES = CALLS | wordset(", : which where")
KEEPS_THE = wordset("first most best same problem")
GENRES = {"survey": "a survey of", "review": "a review of", "tutorial": "a tutorial on"}
MINOR_WORDS = wordset(
    "a an the and or nor but of to for in on with from via by at as into over under vs"
)
# English has about three of these in ten words, and other languages hardly any.
ENGLISH = wordset("the of and to we that for with this are by from which")
LEAST_ENGLISH = 0.06


def titles_for(text: Text) -> tuple[Text, ...]:
    abstract = read(text)
    if sum([word.key in ENGLISH for word in abstract.words]) <= LEAST_ENGLISH * len(abstract.words):
        end = SENTENCE_END.search(text.plain, 12)
        return (_clipped(text, 0, end.end() if end else None, LONGEST_OPENING),)
    titles = tuple(islice(_titles(abstract), ALTERNATIVES))
    if len(titles) == ALTERNATIVES:
        return titles
    lead = LEAD_IN.match((sentence := gist(text, EMPTY)).plain)
    return (
        *titles,
        capitalised(_clipped(sentence, lead.end() if lead else 0, None, LONGEST_TITLE)),
    )


def _clipped(text: Text, start: int, end: int | None, longest: int) -> Text:
    return shortened(text.slice(start, len(text.plain[:end].rstrip(" .。"))) or text, longest)


def _titles(abstract: Abstract) -> Iterator[Text]:
    if HEADLINE.match(abstract.tags) and "w" not in abstract.tags[abstract.main.start :][:5]:
        yield _written(abstract.words[: abstract.opening.stop], abstract)
    name, chances = method_name(abstract), _chances(abstract)
    subjects = list(_subjects(abstract, name))
    for this, kind in pairwise(abstract.words if subjects and not name else ()):
        if kind.key in GENRES and this.key == "this":
            yield _written([*map(look_up, GENRES[kind.key].split()), *subjects[0]], abstract)
    scored = []
    ranks: dict[int, int] = {}
    for statement in statements(abstract, name):
        is_before = "." in abstract.tags[statement.place : abstract.main.start]
        rank = 1 if is_before else ranks.setdefault(statement.place, len(ranks))
        for end, roughness in cuts(statement):
            prior = LATER**rank * KINDS[statement.kind] * ROUGH_CUT**roughness
            for words in _wordings(abstract, statement, end, name, subjects):
                scored.append((prior * _aptness(words, chances), words))
    for score, words in sorted(scored, key=lambda one: -one[0]):
        if score >= SURE and not (title := _written(words, abstract, name)).plain.endswith("…"):
            yield title


def _chances(abstract: Abstract) -> dict[str, float]:
    """For each stem, roughly its chance of being in the authors' title, against the likeliest."""
    uses = Counter([stem for word in abstract.words for stem in word.stems])
    for acronym, span in abstract.acronyms.items():
        spelled = [stem for word in abstract.words[span.start : span.stop] for stem in word.stems]
        uses.update(dict.fromkeys(spelled, 1 + [w.text for w in abstract.words].count(acronym)))
    chances = {
        stem: 1 / (1 + math.exp(4.8 - 0.45 * word.usage.in_title) / uses[stem] ** 1.4)
        for word in abstract.words
        if word.tag not in "qbmwrh" and word.key not in VAGUE_NOUNS
        for stem in word.stems
    }
    best = sum(sorted(chances.values())[-USUAL_LENGTH:])
    return {stem: chance / best for stem, chance in chances.items()}


def _aptness(words: list[Word], chances: dict[str, float]) -> float:
    stems = dict.fromkeys([stem for word in words for stem in word.stems])
    rarity = sum([w.idf for w in words if w.tag in "nsaGgvz" and w.key not in VAGUE_NOUNS])
    length = sum([len(word.pieces) for word in words])
    overlap = sum([chances.get(stem, 0) for stem in stems]) / (1 + length / USUAL_LENGTH)
    return overlap * min(1, rarity / SPECIFIC) * ASIDE ** sum([w.key in ASIDES for w in words])


def _subjects(abstract: Abstract, name: str) -> Iterator[list[Word]]:
    """The terms that the first sentence is about, if the abstract comes back to them."""
    for found in SUBJECT.finditer(abstract.tags, 0, abstract.opening.stop + 1):
        span = range(*found.span(1))
        first, last = abstract.words[span.stop - 2 : span.stop]
        span = next((long for long in abstract.acronyms.values() if long.stop == span.stop), span)
        words, rest = abstract.words[span.start : span.stop], abstract.words[span.stop :]
        stems = [word.stems for word in rest]
        recurs = (first.stems, last.stems) in pairwise(stems)
        is_term = recurs and pair_title_rate(first.key, last.key, 0) > 0.5
        is_opener = not found.start() and words[0].stems in stems and words[-1].stems in stems
        is_own = abstract.acronyms.get(name) == span or any(word.text == name for word in words)
        is_empty = last.key in OPEN_NOUNS or last.key in VAGUE_NOUNS
        is_spelled = span in abstract.acronyms.values()
        if (is_term or is_opener or is_spelled) and not (is_own or is_empty):
            yield words


def _wordings(
    abstract: Abstract, statement: Statement, end: int, name: str, subjects: list[list[Word]]
) -> Iterator[list[Word]]:
    """With its first acronym spelled out; then also with each subject that it lacks."""
    words, spelled = statement.words[:end], list[Word]()
    for at, word in enumerate(words[:]):
        span = abstract.acronyms.get(word.text) or abstract.acronyms.get(f"{word.text}s")
        if span and word.text != name:
            if not spelled and span.start < statement.place and word.text in abstract.acronyms:
                words[at : at + 1] = abstract.words[span.start : span.stop]
            spelled += abstract.words[span.start : span.stop]
    if words[0].key == "the" and KEEPS_THE.isdisjoint([word.key for word in words[:6]]):
        words = words[1:]
    yield words
    said, tags = {stem for word in words + spelled for stem in word.stems}, tags_of(words)
    for subject in subjects:
        if sum([said.issuperset(word.stems) for word in subject]) * 2 <= len(subject):
            if BARE.fullmatch(tags) and "for" not in [word.key for word in words]:
                yield [*words, look_up("in" if tags[0] == "g" else "for"), *subject]
            elif not name and ":" not in tags:
                yield [*subject, look_up(":"), *words]


def _article(word: Word, after: Word) -> Word:
    """The indefinite article for what follows it now."""
    if word.tag != "d" or word.key == "the":
        return word
    is_initials = re.match("[AEFHILMNORSX](?!L?[AEIOU][A-Z]|.[a-z]{3})[A-Z]|8", after.text)
    is_vowel = re.match("(?!uni(?![dmn])|us[ae]|eu|one|util|ubi)[aeiou]|hour|hon", after.key)
    return look_up("an" if is_initials or is_vowel else "a")


def title_case(words: Sequence[Word]) -> list[str]:
    return [
        word.key if before.tag != ":" and word.key in MINOR_WORDS else _capitalised(word)
        for before, word in pairwise((look_up(":"), *words))
    ]


def _capitalised(word: Word) -> str:
    parts = re.split("([-/])", "A" if word.text == "a" else word.text)
    for place, part in enumerate(parts):
        is_inner_link = 0 < place < len(parts) - 1 and part in MINOR_WORDS
        # A lone letter is a symbol, as in k-means, and mRNA keeps its case.
        if len(part) > 1 and part[0].isascii() and part.islower() and not is_inner_link:
            parts[place] = part[0].upper() + part[1:]
        elif re.search("[a-z][A-Z]|[A-Z]{2}(?!s$)[a-z]", part) and not is_known(part):
            # Odd capitals that spell an acronym, as in "efFIcient".
            parts[place] = part.capitalize() if is_known(part.lower()) else part
    return "".join(parts)


def _written(words: list[Word], abstract: Abstract, name: str = "") -> Text:
    """The words as one text after the method's name, with the formulas back in their places."""
    cased = title_case([_article(word, after) for word, after in pairwise(words)] + words[-1:])
    plain = " ".join([w.text if w.text == name else c for w, c in zip(words, cased, strict=True)])
    if name and name not in [word.text for word in words]:
        plain = f"{name}: {plain.replace(' : A', ', a')}"
    parts = re.split("([\ue000-\uf8ff])", plain.replace(" ,", ",").replace(" :", ":"))
    title = sum((abstract.formulas.get(part) or Text(part) for part in parts), Text())
    return shortened(title, LONGEST_TITLE)
