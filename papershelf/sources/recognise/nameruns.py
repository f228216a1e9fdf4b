"""Finds a byline in running text, in the styles in which references write one.

This only says where the names end. `parse_byline` reads them, as it does in every format.
"""

import functools
import re
from typing import NamedTuple

from papershelf.english.lexicon import FUNCTION_WORDS, usage_of
from papershelf.sources.recognise.venues import KNOWN_VENUE, VENUE_WORD
from papershelf.text.namemarkup import MARK
from papershelf.text.names import ORGANISATION, PARTICLES

ORDINARY = 3
"""From this `log_df` in the lexicon, a word is more likely English than a name."""

SAME_AUTHORS = re.compile(r"(?:[—_]{2,3}|-{3})(?=[.,]|$)")
"""Chicago's rule in place of the authors of the reference above."""

_CAPITAL = "[A-ZÀ-ÖØ-ÞĀ-ŽȘȚΑ-ΩА-Я]"
_WORD = (
    rf"(?!(?:[JS]r|By)\b)(?:[a-z]{{1,2}}['’-])?{_CAPITAL}['’-]?[^\W\d_]++"
    r"(?:['’‐-][^\W\d_]++){0,3}"
)
_PARTICLE = f"(?:{'|'.join(sorted(PARTICLES))}|y|e)"
_INITIALS = rf"{_CAPITAL}\.(?:[ -]?{_CAPITAL}\.|-[a-z]\.){{0,4}}"
_FAMILY = rf"(?:{_PARTICLE} ){{0,2}}{_WORD}(?: (?:{_PARTICLE} )?{_WORD})?"
_FOREPART = rf"(?:{_WORD} |{_INITIALS} ?|{_CAPITAL} |\({_WORD}\) )"
_GIVEN_FIRST = (
    rf"(?!{_WORD}(?: {_CAPITAL}){{2,3}}\.){_FOREPART}(?:{_FOREPART}|{_PARTICLE} ){{0,4}}{_WORD}"
)
_INVERTED = (
    rf"{_FAMILY}, {_WORD}(?: {_WORD})?(?: {_INITIALS}| {_CAPITAL}\b)?(?: {_PARTICLE}\b){{0,2}}"
)
_AFTER = (
    rf"(?:,? [JS]r\b\.?| I{{2,3}}\b)?(?: ?(?:{MARK}|∗)+|\d(?:,\d)*(?!\d))?"
    r"(?: \([^\d()]{2,60}\)(?=,| et| and))?"
    r"(?:(?<=\.)|(?= ?(?:[,.;:()\[\"“|·&…，、\x1f]|$)| (?:['‘]|and |et\b|in [A-Z]|[-–—] |\d)))"
)
_BETWEEN = r"(?:,? (?:and|&) |[,;]? ?(?:\.\.\.|…|\. \. \.),? (?:& )?| ?[,;，、] ?| · )"
_ODD_NAME = re.compile(
    rf"(?:,? and |, ?)((?:[^\W\d_][\w'’-]*+|\(\w+\))(?: ?(?:[^\W\d_][\w'’-]*+|\(\w+\))){{0,3}}+)"
    rf"{MARK}*(?=[,.\x1f]| and |$)"
)
_DATED_VENUE = re.compile(rf"(?<=[a-z]) (?=[A-Za-z&-]{{3,11}}[ '’]?\d\d){KNOWN_VENUE.pattern}")
_ET_AL = re.compile(r",? (?:et\.? ?al\b\.?|and others\b|等)")
_CORPORATE = re.compile(
    rf"(?:(?:{_WORD}|of|for|and|the) ){{1,7}}{_WORD}(?=\.? \(?\d{{4}}\w?\)?\.|[,.] [“\"])"
)
_NOUN_ENDING = re.compile(r"[a-z]{2}(?:ations?|ology|istry|ological)$")
_HAS_INITIALS = re.compile(rf"\b{_CAPITAL}\.|^\S+ {_CAPITAL}{{1,2}}$")


class NameRun(NamedTuple):
    end: int
    is_sure: bool
    """Otherwise it is one name, which may as well be a short title or a venue."""


def _style(first: str, others: str = "", between: str = _BETWEEN) -> tuple[re.Pattern[str], ...]:
    return re.compile(f"({first}){_AFTER}"), re.compile(f"{between}({others or first}){_AFTER}")


@functools.cache
def _styles() -> tuple[tuple[re.Pattern[str], ...], ...]:
    return (
        _style(_GIVEN_FIRST),  # IEEE and ACL
        _style(rf"{_FAMILY},? {_INITIALS}(?:{_CAPITAL}\b)?"),  # APA and Harvard
        _style(rf"{_FAMILY} {_CAPITAL}(?: ?{_CAPITAL}){{0,2}}"),  # Vancouver and GB/T
        _style(_INVERTED, _GIVEN_FIRST),  # Chicago and MLA
        _style(rf"{_INVERTED}(?![\w-]*:)", between="(?: and |; )"),  # BibTeX
        _style(rf"{_FAMILY}(?=,? et\b)"),
        # Two families look like a title, unless they follow one or a year follows them.
        _style(
            rf"(?:(?<=[\x1f,.] )|(?<=\()|(?=\S+ \S+ \S+ \(?\d{{4}}))"
            rf"{_WORD}(?= (?:and|&) {_WORD}(?:[,.]| \(?\d))",
            _WORD,
        ),
        _style("[\u4e00-\u9fff]{2,3}"),
    )


def byline_at(text: str, start: int = 0) -> NameRun | None:
    """The longest run of names that starts here, in any one style."""
    if venue := _DATED_VENUE.search(text, start):
        text = text[: venue.start()]
    body = SAME_AUTHORS.match(text, start) or _CORPORATE.match(text, start)
    if body and (not body[0][0].isalpha() or ORGANISATION.search(body[0])):
        return NameRun(body.end(), is_sure=True)
    return max(filter(None, (_run(text, start, *style) for style in _styles())), default=None)


def is_byline(text: str) -> bool:
    """Whether all of a text is several names, though a few may be misspelled or single words."""
    text = re.sub(r" ?\([^()\d]*\)", "", _ET_AL.sub("", text)).strip(" .,")
    pieces = re.split(r",? (?:and|&) |[,;，] ?| · ", text)
    if len(pieces) < 2 or any(piece.count(" ") > 5 for piece in pieces):
        return False
    if re.search(r"\d{3}|[:?]|[a-z]{3}\. \w[^,]*$", text):
        return False
    words = text.replace(" and ", " ").split()
    named = sum(" " in piece.strip() and not _is_phrase(piece) for piece in pieces)
    capitals = sum(not word.islower() or word in PARTICLES for word in words)
    return named >= max(2, 0.6 * len(pieces)) and capitals >= 0.8 * len(words)


def _run(text: str, start: int, first: re.Pattern[str], other: re.Pattern[str]) -> NameRun | None:
    names: list[re.Match[str]] = []
    name = first.match(text, start)
    while name:
        names.append(name)
        name = other.match(text, name.end()) or _misspelled(text, names, other)
    # "Will Price" is a name between others, and "Deep Learning" is none after them.
    more = _ET_AL.match(text, names[-1].end()) if names else None
    while names and not more and _is_phrase(names[-1][1]):
        if len(names) > 2 and " and " in names[-1][0] and not VENUE_WORD.search(names[-1][1]):
            break
        names.pop()
    if not names or (not more and sum(_is_phrase(name[1]) for name in names) * 2 > len(names)):
        return None
    has_initials = re.search(rf"\b{_CAPITAL}\.|^\S+(?: {_CAPITAL})+$", names[0][1])
    is_inverted = "," in names[0][1] and text.startswith(". ", names[0].end()) and not start
    is_sure = more or has_initials or is_inverted or len(names) > 1
    return NameRun((more or names[-1]).end(), bool(is_sure))


def _misspelled(
    text: str, names: list[re.Match[str]], other: re.Pattern[str]
) -> re.Match[str] | None:
    """A name in no style, such as "ada olm" or "Ben", counts between others or after "and"."""
    odd = _ODD_NAME.match(text, names[-1].end())
    if not odd or "," in names[0][1] or not FUNCTION_WORDS.isdisjoint(odd[1].split()):
        return None
    following = other.match(text, odd.end())
    is_between = following and not _is_phrase(following[1]) and len(names) + (" " in odd[1]) > 1
    is_last = " and " in odd[0] and len(names) > 1 and text[odd.end() :][:1] in ".\x1f"
    return odd if (is_between or is_last) and not _is_phrase(odd[1]) else None


@functools.lru_cache(4096)
def _is_phrase(name: str) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", name)
    if VENUE_WORD.search(name) or any(len(word) > 3 and word.isupper() for word in words[:1]):
        return True
    if _HAS_INITIALS.search(name):
        return False
    if _NOUN_ENDING.search(name) or name.startswith(("A ", "The ", "In ")):
        return True
    return sum(map(_is_ordinary, words)) > len(words) / 2


@functools.lru_cache(4096)
def _is_ordinary(word: str) -> bool:
    if re.search(r"[a-z]{3}(?:tions?|ics|\w\wings?|ology|ment|ness|ity|ical)$|[a-z][A-Z]{2}", word):
        return True
    is_common = usage_of(word.lower()).log_df >= ORDINARY
    return len(word) > 2 and (is_common or word.lower() in FUNCTION_WORDS - PARTICLES)
