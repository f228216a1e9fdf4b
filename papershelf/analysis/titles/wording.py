"""Writes an abstract's possible titles, the best first."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from papershelf.analysis.titles.naming import method_name
from papershelf.analysis.titles.phrases import VAGUE_NOUNS, with_article
from papershelf.analysis.titles.ranking import (
    Candidate,
    MeasuredPhrase,
    expected_overlap,
    ranked,
    score,
)
from papershelf.analysis.titles.reading import Abstract, read
from papershelf.analysis.titles.statement import MINOR_WORDS, Statement, statement
from papershelf.english.lexicon import Word, is_known, is_name_shaped, look_up, wordset
from papershelf.english.sentences import SENTENCE_END, shortened
from papershelf.text import Text

ALTERNATIVES = 2
NEARLY_AS_APT = 0.8
"""The authors' own words must say nearly as much, as "our aim is twofold" does not."""
JOIN_DOUBT = 1
"""Two phrases may be joined wrongly, so they must score this much more."""
SURE, FAIR = 4.2, 2.8
"""The scores from which a ranked title beats the authors' own statement, and any other sentence.
They go with weights.toml."""
LONGEST_TITLE = 160
LONGEST_OPENING = 90
# An opening sentence with no sign of a verb is a title already.
HEADLINE = re.compile(
    r"(?![^.]*(?:s[nar]|[ns]e[^pt]|[ns][dh]))[dhnsaGg][dhnsaGgeoptc,]{1,18}[nsG](?:\.|$)"
)
GENRES = {"survey": "a survey of", "review": "a review of", "tutorial": "a tutorial on"}
# English has about three of these in ten words, and other languages hardly any.
ENGLISH = wordset("the of and to we that for with this are by from which")
LEAST_ENGLISH = 0.06


def titles_for(text: Text) -> tuple[Text, ...]:
    abstract = read(text)
    titles = islice(_titles(text, abstract), ALTERNATIVES) if _is_english(abstract) else ()
    return (*titles, _opening(text))


def _titles(text: Text, abstract: Abstract) -> Iterator[Text]:
    if HEADLINE.match(abstract.tags):
        yield _written(title_case(abstract.words[: abstract.opening.stop]), abstract)
    name = method_name(abstract)
    candidates = ranked(abstract, name)
    if not name and (genre := _genre(abstract)):
        subjects = [candidate.head for candidate in candidates if _is_plain_subject(candidate.head)]
        if subject := max(subjects, key=lambda head: head.mass / (head.length + 2), default=None):
            yield _written(
                title_case([*map(look_up, genre.split()), *subject.phrase.words]), abstract
            )
    if not candidates:
        yield statement(text, name).title
    elif not _is_sure(best := candidates[0], name, SURE + JOIN_DOUBT * bool(best.tail)):
        plain = statement(text, name)
        if _is_better(plain, best, abstract, name):
            yield plain.title
    for candidate in candidates:
        words = title_case([*_article(abstract, candidate), *candidate.words()])
        yield _written([f"{name}:", *words] if name else words, abstract)


def _is_better(plain: Statement, best: Candidate, abstract: Abstract, name: str) -> bool:
    titles = plain.title.plain, " ".join([name, *(word.text for word in best.words())])
    own, other = (expected_overlap(abstract, name, title) for title in titles)
    if plain.is_announced:
        said, known = (
            {s for word in t.lower().split() for s in look_up(word).stems} for t in titles
        )
        return own >= NEARLY_AS_APT * other and not said <= known
    is_restated = abstract.word_at(best.head.phrase.start - 1).key == "we"
    return own >= NEARLY_AS_APT * other and not (is_restated or _is_sure(best, name, FAIR))


def _is_sure(candidate: Candidate, name: str, least: float) -> bool:
    """Whether it scores well, and is more than the name of a field."""
    own = candidate.head.features.is_own or (candidate.tail and candidate.tail.features.is_own)
    is_specific = candidate.head.features.spells_name or len(candidate.words()) + bool(name) > 4
    return bool(score(candidate) >= least and own and is_specific)


def _is_plain_subject(measured: MeasuredPhrase) -> bool:
    phrase = measured.features
    return measured.is_subject and not (phrase.has_and or phrase.opens_with_verb)


def _genre(abstract: Abstract) -> str:
    pairs = pairwise(word.key for word in abstract.words)
    return next((GENRES[kind] for this, kind in pairs if this == "this" and kind in GENRES), "")


def _article(abstract: Abstract, candidate: Candidate) -> list[Word]:
    """A title that offers "a framework for" something keeps its article."""
    phrase, before = candidate.head.phrase, abstract.word_at(candidate.head.phrase.start - 1)
    noun = abstract.words[phrase.groups[0][-1]]
    is_offer = noun.key in VAGUE_NOUNS and noun in phrase.words and not phrase.opens_with_verb
    return with_article([before], phrase.words) if is_offer and before.key in ("a", "an") else []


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
