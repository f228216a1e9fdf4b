"""Writes an abstract's possible titles, the best first."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from papershelf.analysis.titles.lexicon import Word, look_up
from papershelf.analysis.titles.naming import method_name
from papershelf.analysis.titles.ranking import ranked
from papershelf.analysis.titles.reading import Passage, read
from papershelf.analysis.titles.sentences import SENTENCE_END, shortened
from papershelf.text import Text

ALTERNATIVES = 3
LONGEST_OPENING = 90
LONGEST_HEADLINE = 20
MINOR_WORDS = frozenset(
    "a an the and or nor but of to for in on with from via by at as into over under vs".split()
)
# English has about three of these in ten words, and other languages hardly any.
ENGLISH = frozenset("the of and to we that is for with this are by from which on be".split())
LEAST_ENGLISH = 0.06


def titles_for(text: Text) -> tuple[Text, ...]:
    passage = read(text)
    found: list[Text] = []
    if _is_english(passage):
        name = method_name(passage)
        prefix = [name + ":"] if name else []
        drafts = (draft.words() for draft in ranked(passage, name))
        found += [_written(_title_case(words), passage) for words in _headline(passage)]
        found += [_written(prefix + _title_case(w), passage) for w in islice(drafts, ALTERNATIVES)]
    return (*found, _opening(text))


def _is_english(passage: Passage) -> bool:
    keys = [word.key for word in passage.words]
    return sum(key in ENGLISH for key in keys) > LEAST_ENGLISH * len(keys)


def _headline(passage: Passage) -> Iterable[list[Word]]:
    """An opening with no verb is a title already."""
    opening = passage.tags.partition(".")[0]
    if 3 <= len(opening) <= LONGEST_HEADLINE and re.fullmatch("[^bmwvzk:()x]*[nsG]", opening):
        if not re.search("[ns]e[dqn]|^q", opening) and passage.tags[len(opening) :] != "":
            yield passage.words[: len(opening)]


def _opening(text: Text) -> Text:
    """The first sentence, for a text that is not English or has no phrase to offer."""
    end = SENTENCE_END.search(text.plain, 12)
    sentence = text.slice(0, end.end()) if end else text
    sentence = sentence.slice(0, len(sentence.plain.rstrip(" .。"))) or sentence
    return shortened(sentence, LONGEST_OPENING)


def _title_case(words: Sequence[Word]) -> list[str]:
    return [
        word.key if place and word.key in MINOR_WORDS else _capitalised(word.text)
        for place, word in enumerate(words)
    ]


def _capitalised(text: str) -> str:
    parts = text.split("-")
    for place, part in enumerate(parts):
        is_inner_link = 0 < place < len(parts) - 1 and part in MINOR_WORDS
        # A lone letter is a symbol, as in k-means, and mRNA keeps its case.
        if part.islower() and part[0].isascii() and (len(part) > 1 or text == "a"):
            parts[place] = part if is_inner_link else part[0].upper() + part[1:]
    return "-".join(parts)


def _written(words: list[str], passage: Passage) -> Text:
    """The words as one text, with the formulas back in their places."""
    parts = re.split("([\ue000-\uf8ff])", " ".join(words).replace(" ,", ","))
    return sum((passage.formulas.get(part) or Text(part) for part in parts), Text())
