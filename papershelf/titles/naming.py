"""Finds the name that the authors gave their method, such as `ReMax`."""

import re
from collections import Counter
from collections.abc import Iterator

from papershelf.english.lexicon import is_known, is_name_shaped, wordset
from papershelf.titles.reading import CALLS, Abstract

OURS = wordset("our proposed resulting")
DATA = wordset("dataset benchmark corpus")
SHORTEST_NAME = 3
DESCRIBES = re.compile(r"-[a-z]+ed$|-(?:like|style|type|free|aware)$|['’]s$")
OBJECT = re.compile("(?:[dhnsaGer]|(?<=[ah]),?c?)*")


def method_name(abstract: Abstract) -> str:
    """The first name that the abstract introduces as its own; empty if there is none."""
    texts = [word.text for word in abstract.words]
    spelled_at = {span.start: acronym for acronym, span in abstract.acronyms.items()}
    for place, expected in _places(abstract):
        is_later = "." in abstract.tags[abstract.main.start : place]
        if is_later and not DATA.isdisjoint(texts[place - 4 : place + 6]):
            continue
        if acronym := spelled_at.get(place):
            # One that is spelled in lower case is more often the field's, and a later one a part's.
            is_own = texts[place][0].isupper() and (texts.count(acronym) > 1 or not is_later)
            if is_own and (expected or not is_known(acronym)):
                name = acronym.removesuffix("s") if acronym[:-1].isupper() else acronym
                return name if len(name) >= SHORTEST_NAME else ""
        elif _stands_as_name(abstract, texts, place, expected):
            return texts[place]
    return ""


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
        if words[place].key in CALLS or words[place].key in OURS:
            yield place + 1, words[place].key in CALLS
    uses = Counter([word.text for word in words])
    for place in range(abstract.main.start, len(words)):
        if uses[words[place].text] > 3 and is_name_shaped(words[place].text):
            yield place, False


def _stands_as_name(abstract: Abstract, texts: list[str], place: int, expected: bool) -> bool:
    text = texts[place]
    if abstract.tags[place] not in "nsa" or len(text) < SHORTEST_NAME or DESCRIBES.search(text):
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
