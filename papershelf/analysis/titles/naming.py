"""Finds the name that the authors gave their method, such as `ReMax`."""

import re
from collections.abc import Iterator

from papershelf.analysis.titles.reading import Passage
from papershelf.english.lexicon import is_name_shaped, table, wordset

CALLS = wordset("called named termed dubbed coined call name")
OURS = wordset("our proposed resulting")
SHORTEST_NAME = 3
OBJECT = re.compile("(?:[dhnsaGer]|(?<=[ah]),?c?)*")
APPOSITION = re.compile("[naG]{1,2}[nsG](?=[,:]d)")


def method_name(passage: Passage) -> str:
    """The first name that the abstract introduces as its own; empty if there is none."""
    texts = [word.text for word in passage.words]
    spelled_at = {span.start: acronym for acronym, span in passage.acronyms.items()}
    for place, expected in _places(passage):
        if acronym := spelled_at.get(place):
            if _is_new(acronym) or (expected and texts[place][0].isupper()):
                name = acronym.removesuffix("s") if acronym[:-1].isupper() else acronym
                return name if len(name) >= SHORTEST_NAME else ""
        elif expected and (name := _long_name(passage, place)):
            return name
        elif _stands_as_name(passage, texts, place, expected):
            return texts[place]
    return _unannounced_name(passage, texts)


def _places(passage: Passage) -> Iterator[tuple[int, bool]]:
    """Where a name may stand, and whether the grammar there leads one to expect it."""
    words, tags = passage.words, passage.tags
    for proposal in passage.proposals:
        offered = OBJECT.match(tags, proposal.start)
        for place in proposal:
            before = words[place - 1]
            is_first = place == proposal.start + (words[proposal.start].key == "the")
            if is_first or before.key in CALLS or before.key == "namely":
                yield place, True
            elif (offered and place < offered.end()) or before.tag in ",:" or before.key == "as":
                yield place, False
    for place in range(passage.main.start, len(words) - 1):
        if words[place].key in CALLS:
            yield place + 1, True


def _long_name(passage: Passage, place: int) -> str:
    """A name of a few capitalised words, which the abstract goes on to explain."""
    found = APPOSITION.match(passage.tags, place)
    texts = [word.text for word in passage.words[place : found.end()]] if found else []
    return " ".join(texts) if all(text[0].isupper() for text in texts) else ""


def _stands_as_name(passage: Passage, texts: list[str], place: int, expected: bool) -> bool:
    text = texts[place]
    if passage.tags[place] not in "nsa" or not _could_be_name(text):
        return False
    if any(after[0].isupper() for after in texts[place + 1 : place + 2]):
        return False
    alone = passage.tags[place + 1 : place + 2] not in ("n", "s", "a", "G")
    recurs = texts.index(text) == place and texts.count(text) > 1
    if is_name_shaped(text):
        is_known = text in table() or not passage.acronyms.keys().isdisjoint((text, text[:-1]))
        is_explained = passage.tags[place + 1 : place + 3] == ",d"
        is_apposed = alone and (passage.tags[place - 1] in "n," and texts[place - 2].islower())
        return (expected and is_explained) or (not is_known and (expected or recurs or is_apposed))
    if text[0].isupper() and not texts[place - 1][0].isupper():
        return (expected and alone) or (_is_new(text) and (expected or (alone and recurs)))
    return expected and alone and recurs and _is_new(text)


def _unannounced_name(passage: Passage, texts: list[str]) -> str:
    """A new word that first shows as the authors' own: "the proposed X", "our method, X"."""
    for place in range(max(passage.main.start, 3), len(texts)):
        text = texts[place]
        if text[0].isupper() and (is_name_shaped(text) or passage.tags[place - 1] == ","):
            is_apposed = passage.tags[place - 1 : place + 2 : 2] == ",,"
            lead = {word.key for word in passage.words[place - 2 - is_apposed : place]}
            span = passage.acronyms.get(text) or passage.acronyms.get(text[:-1])
            # An acronym that the abstract spells in lower case is more often its field's.
            is_term = span is not None and texts[span.start].islower()
            is_ours = not OURS.isdisjoint(lead) or (texts.count(text) > 3 and not is_term)
            first_use = span.start if span else texts.index(text)
            if (
                is_ours
                and first_use >= passage.main.start
                and _is_new(text)
                and _could_be_name(text)
            ):
                return text
    return ""


def _could_be_name(text: str) -> bool:
    describes = re.search(r"-[a-z]+ed$|-(?:like|style|type|free|aware)$|['’]s$", text)
    return len(text) >= SHORTEST_NAME and not describes


def _is_new(name: str) -> bool:
    return (name if is_name_shaped(name) else name.lower()) not in table()
