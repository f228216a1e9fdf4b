"""Writes an abstract's possible titles, the best first."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from papershelf.analysis.titles.naming import method_name
from papershelf.analysis.titles.phrases import VAGUE_NOUNS, with_article
from papershelf.analysis.titles.ranking import Candidate, MeasuredPhrase, ranked
from papershelf.analysis.titles.reading import Abstract, read
from papershelf.english.lexicon import Word, is_known, is_name_shaped, look_up, wordset
from papershelf.english.sentences import SENTENCE_END, shortened
from papershelf.text import Text

ALTERNATIVES = 2
LONGEST_TITLE = 160
LONGEST_OPENING = 90
# An opening sentence with no sign of a verb is a title already.
HEADLINE = re.compile(
    r"(?![^.]*(?:s[nar]|[ns]e[^pt]|[ns][dh]))[dhnsaGg][dhnsaGgeoptc,]{1,18}[nsG](?:\.|$)"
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
    wordings = islice(_wordings(abstract), ALTERNATIVES) if _is_english(abstract) else ()
    return (*(_written(words, abstract) for words in wordings), _opening(text))


def _wordings(abstract: Abstract) -> Iterator[list[str]]:
    if HEADLINE.match(abstract.tags):
        yield _title_case(abstract.words[: abstract.opening.stop])
    name = method_name(abstract)
    candidates = ranked(abstract, name)
    if not name and (genre := _genre(abstract)):
        subjects = [candidate.head for candidate in candidates if _is_plain_subject(candidate.head)]
        if subject := max(subjects, key=lambda head: head.mass / (head.length + 2), default=None):
            yield _title_case([*map(look_up, genre.split()), *subject.phrase.words])
    for candidate in candidates:
        words = _title_case([*_article(abstract, candidate), *candidate.words()])
        yield [f"{name}:", *words] if name else words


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


def _title_case(words: Sequence[Word]) -> list[str]:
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
