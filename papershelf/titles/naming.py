"""Finds the name that the authors gave their method, such as `ReMax`."""

import re
from collections.abc import Iterator

from papershelf.english.lexicon import is_known, is_name_shaped, wordset
from papershelf.titles.reading import CALLS, Abstract

OURS = wordset("our proposed resulting")
SHORTEST_NAME = 3
OBJECT = re.compile("(?:[dhnsaGer]|(?<=[ah]),?c?)*")
APPOSITION = re.compile("[naG]{1,2}[nsG](?=[,:]d)")


def method_name(abstract: Abstract) -> str:
    """The first name that the abstract introduces as its own; empty if there is none."""
    texts = [word.text for word in abstract.words]
    spelled_at = {span.start: acronym for acronym, span in abstract.acronyms.items()}
    for place, expected in _places(abstract):
        if acronym := spelled_at.get(place):
            if not is_known(acronym) or (expected and texts[place][0].isupper()):
                name = acronym.removesuffix("s") if acronym[:-1].isupper() else acronym
                return name if len(name) >= SHORTEST_NAME else ""
        elif expected and (name := _long_name(abstract, place)):
            return name
        elif _stands_as_name(abstract, texts, place, expected):
            return texts[place]
    return _unannounced_name(abstract, texts)


def _places(abstract: Abstract) -> Iterator[tuple[int, bool]]:
    """Where a name may stand, and whether the grammar there leads one to expect it."""
    words, tags = abstract.words, abstract.tags
    for proposal in abstract.proposals:
        offered = OBJECT.match(tags, proposal.start)
        for place in proposal:
            before = words[place - 1]
            is_first = place == proposal.start + (words[proposal.start].key == "the")
            if is_first or before.key in CALLS:
                yield place, True
            elif (offered and place < offered.end()) or before.tag in ",:" or before.key == "as":
                yield place, False
    for place in range(abstract.main.start, len(words) - 1):
        if words[place].key in CALLS:
            yield place + 1, True


def _long_name(abstract: Abstract, place: int) -> str:
    """A name of a few capitalised words, which the abstract goes on to explain."""
    found = APPOSITION.match(abstract.tags, place)
    texts = [word.text for word in abstract.words[place : found.end()]] if found else []
    return " ".join(texts) if all(text[0].isupper() for text in texts) else ""


def _stands_as_name(abstract: Abstract, texts: list[str], place: int, expected: bool) -> bool:
    text = texts[place]
    if abstract.tags[place] not in "nsa" or not _could_be_name(text):
        return False
    if any(after[0].isupper() for after in texts[place + 1 : place + 2]):
        return False
    alone = abstract.tags[place + 1 : place + 2] not in ("n", "s", "a", "G")
    recurs = texts.index(text) == place and texts.count(text) > 1
    if is_name_shaped(text):
        is_old = is_known(text) or not abstract.acronyms.keys().isdisjoint((text, text[:-1]))
        is_explained = abstract.tags[place + 1 : place + 3] == ",d"
        is_apposed = alone and (abstract.tags[place - 1] in "n," and texts[place - 2].islower())
        return (expected and is_explained) or (not is_old and (expected or recurs or is_apposed))
    if text[0].isupper() and not texts[place - 1][0].isupper():
        return (expected and alone) or (not is_known(text) and (expected or (alone and recurs)))
    return expected and alone and recurs and not is_known(text)


def _unannounced_name(abstract: Abstract, texts: list[str]) -> str:
    """A new word that first shows as the authors' own: "the proposed X", "our method, X"."""
    for place in range(max(abstract.main.start, 3), len(texts)):
        text = texts[place]
        if text[0].isupper() and (is_name_shaped(text) or abstract.tags[place - 1] == ","):
            is_apposed = abstract.tags[place - 1 : place + 2 : 2] == ",,"
            lead = {word.key for word in abstract.words[place - 2 - is_apposed : place]}
            span = abstract.acronyms.get(text) or abstract.acronyms.get(text[:-1])
            # An acronym that the abstract spells in lower case is more often its field's.
            is_term = span is not None and texts[span.start].islower()
            is_ours = not OURS.isdisjoint(lead) or (texts.count(text) > 3 and not is_term)
            first_use = span.start if span else texts.index(text)
            if (
                is_ours
                and first_use >= abstract.main.start
                and not is_known(text)
                and _could_be_name(text)
            ):
                return text
    return ""


def _could_be_name(text: str) -> bool:
    describes = re.search(r"-[a-z]+ed$|-(?:like|style|type|free|aware)$|['’]s$", text)
    return len(text) >= SHORTEST_NAME and not describes
