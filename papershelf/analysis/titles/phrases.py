"""Lists the stretches of an abstract that could stand in a title as they are.

A phrase is one to three noun groups with the links between them, such as "convergence rates for
linear TD under arbitrary features". It may open with a verb, which takes its -ing form.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.analysis.titles.lexicon import Word, gerund, look_up
from papershelf.analysis.titles.reading import Passage

MOST_GROUPS = 3
MOST_WORDS = 13

GROUP = re.compile(r"(?:h,?c?|r(?=a)|a,?c?(?=r?[ah])|a,|[anG])*[nsG]")
LINK = re.compile(r"[pot]d?|cd?|p[gG]d?|e[pt]d?|tvd?")
OPENING_VERB = re.compile(r"[gvz]d?$")
# After these, a phrase that stops is missing its other half.
UNFINISHED = frozenset(("of", "between", "than"))

# Nouns for the kind of thing that any paper offers.
VAGUE_NOUNS = frozenset(
    "method methods approach approaches framework frameworks technique techniques algorithm "
    "problem problems task tasks setting settings scheme strategy paradigm procedure "
    "methodology solution way pipeline scenario scenarios module mechanism".split()
)
# Nouns with which an abstract speaks of itself, or that only count or point.
EMPTY_NOUNS = frozenset(
    "paper work article study report authors author results result experiments contribution "
    "contributions purpose aim goal focus order terms respect number variety range series lot "
    "class family kind type types set case cases means use lens context presence field area "
    "issue issues challenge challenges limitation limitations gap end fact idea insight ability "
    "attention years literature success version variant variants extension lack need".split()
)
# Verbs that report on the research instead of naming it.
REPORTING = re.compile(
    "(?:propos|present|introduc|develop|stud|investigat|describ|consider|provid|giv|show|us|utiliz"
    "|demonstrat|achiev|employ|address|examin|conduct|perform|offer|obtain|yield|requir|includ"
    "|involv|mak|tak|allow|enabl|outperform|report|discuss|appl|adopt|contain|find(?=s)|remain"
    "|becom|suffer|play|need|deriv|establish|prov|devis|design(?!ing)|call|lead|result|help)"
    "(?:e|es|s|y|ies|ying|ing)?"
)


class Phrase(NamedTuple):
    words: tuple[Word, ...]
    start: int
    end: int
    """Its place in the passage."""
    groups: tuple[range, ...]
    opens_with_verb: bool


def phrases(passage: Passage, name: str) -> Iterator[Phrase]:
    tags = passage.tags
    groups = [range(*group.span()) for group in GROUP.finditer(tags)]
    written = [_group_words(passage, group, name) for group in groups]
    for first, group in enumerate(groups):
        if not written[first]:
            continue
        verb = _opening_verb(passage, group, written[first])
        words: list[Word] = []
        for last in range(first, min(first + MOST_GROUPS, len(groups))):
            if last > first:
                link = _link(passage, groups[last - 1].stop, groups[last].start, written[last])
                if not link:
                    break
                words += link
            words += written[last]
            if len(words) > MOST_WORDS:
                break
            chain = tuple(groups[first : last + 1])
            if ending := _finished(passage, words, chain[-1], len(written[last])):
                if len(ending) > 1 and _opens_well(written[first], last > first):
                    yield Phrase(tuple(ending), group.start, chain[-1].stop, chain, False)
                if verb:
                    yield Phrase(
                        (*verb, *ending), group.start - len(verb), chain[-1].stop, chain, True
                    )


def _group_words(passage: Passage, group: range, name: str) -> list[Word]:
    """A noun group without its praise; empty if it is the method's name or says nothing."""
    words: list[Word] = []
    for place in group:
        word, tag = passage.words[place], passage.tags[place]
        if word.text == name:
            return []
        if tag == "h" or (tag in ",c" and (not words or passage.tags[place + 1] == "h")):
            continue
        words += _spelled_out(passage, word, place == group[-1])
    return [] if words[-1].key in EMPTY_NOUNS and len(words) == 1 else words


def _spelled_out(passage: Passage, word: Word, is_last: bool) -> list[Word]:
    """An acronym's words, where they fit the grammar; else the word itself."""
    span = passage.acronyms.get(word.text)
    if not span:
        return [word]
    words = passage.words[span.start : span.stop]
    is_simple = len(words) <= 3 and all(word.tag not in "opct" for word in words)
    return words if is_last or (is_simple and words[-1].tag not in "sS") else [word]


def _link(passage: Passage, start: int, end: int, following: list[Word]) -> list[Word]:
    if not following or not LINK.fullmatch(passage.tags, start, end):
        return []
    return _with_article(passage.words[start:end], following)


def _opening_verb(passage: Passage, group: range, following: list[Word]) -> list[Word]:
    found = OPENING_VERB.search(passage.tags, max(0, group.start - 2), group.start)
    if not found:
        return []
    verb, *article = passage.words[found.start() : group.start]
    if REPORTING.fullmatch(verb.key):
        return []
    form = verb.key if found[0][0] == "g" else gerund(verb.key)
    return _with_article([look_up(form), *article], following) if form else []


def _with_article(words: list[Word], following: list[Word]) -> list[Word]:
    """Mend "a" or "an" for a group that may have lost its first word."""
    if words[-1].key not in ("a", "an"):
        return words
    text = following[0].text
    is_initials = text[:2].isupper() and text[0] in "AEFHILMNORSX"
    is_vowel = re.match("(?!uni(?![dmn])|us[ae]|eu|one|util)[aeiou]", text.lower())
    return [*words[:-1], look_up("an" if is_initials or is_vowel else "a")]


def _opens_well(group: list[Word], continues: bool) -> bool:
    return group[-1].key not in EMPTY_NOUNS and (len(group) > 1 or group[0].key not in VAGUE_NOUNS)


def _finished(passage: Passage, words: list[Word], group: range, length: int) -> list[Word]:
    """The words as the end of a phrase, less a vague last noun; empty if they cannot end one."""
    following = passage.words[group.stop].key if group.stop < len(passage.words) else ""
    if following in UNFINISHED and (length == 1 or following != "of"):
        return []
    if words[-1].key in EMPTY_NOUNS:
        return []
    if words[-1].key in VAGUE_NOUNS:
        if length == 1:
            return []
        if length > 2 and words[-2].entry.closes >= 4 and words[-2].tag in "nNG":
            return words[:-1]
    return words[:]
