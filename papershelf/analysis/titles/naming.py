"""Finds the name that the authors gave their method, such as `ReMax`."""

import re
from collections.abc import Iterator

from papershelf.analysis.titles.lexicon import Word, is_name_shaped, table
from papershelf.analysis.titles.reading import Passage

PROPOSES = re.compile(r"(?:propos|present|introduc|develop|design|devis|releas)(?:e|es|s|ing)?")
CALLS = frozenset(("called", "named", "termed", "dubbed", "coined", "namely", "call", "name"))
OURS = frozenset(("our", "proposed", "resulting"))
# Words that more abstracts than this share, such as "CNN", name nobody's own method.
MOST_COMMON_NAME = 1


def proposals(passage: Passage) -> Iterator[range]:
    """What follows each verb with which the authors propose something, to the sentence's end."""
    words, tags = passage.words, passage.tags + "."
    for verb in re.finditer("[vzg]|(?<=[wc])[hn]|(?<=wr)h", tags):
        place = verb.start()
        if PROPOSES.fullmatch(words[place].key):
            opening = tags.rfind(".", 0, place) + 1
            if place in passage.main or any(word.key == "we" for word in words[opening:place]):
                yield range(place + 1, tags.index(".", place))


def method_name(passage: Passage) -> str:
    """The first name that the abstract introduces as its own; empty if there is none."""
    spelled_at = {span.start: acronym for acronym, span in passage.acronyms.items()}
    texts = [word.text for word in passage.words]
    for place, certain in _places(passage):
        name = spelled_at.get(place) or texts[place]
        is_first_use = place in spelled_at or texts.index(name) == place
        if place in spelled_at:
            if _is_rare(name) or (certain and texts[place][0].isupper()):
                return name.removesuffix("s") if name[:-1].isupper() else name
        elif is_first_use and _stands_as_name(passage, place, certain, texts.count(name)):
            return name
    return _most_used_name(passage, texts)


def _places(passage: Passage) -> Iterator[tuple[int, bool]]:
    """Where a name may stand, and whether the grammar there calls for one."""
    words, tags = passage.words, passage.tags
    for proposal in proposals(passage):
        in_object = True
        for place in proposal:
            before = words[place - 1]
            called = before.key in CALLS or (before.key == "as" and "refer" in _keys(words, place))
            if called or (before.tag == "d" and words[place - 2].key in CALLS):
                yield place, True
            elif place == proposal.start or (place == proposal.start + 1 and before.key == "the"):
                yield place, True
            elif in_object or before.tag in ",:":
                yield place, False
            in_object = in_object and tags[place] in "dhnsaGer"
    for place in range(max(passage.main.start, 1), len(words)):
        if words[place - 1].key in CALLS and words[place - 1].key != "namely":
            yield place, True


def _keys(words: list[Word], place: int) -> str:
    return " ".join(word.key for word in words[max(0, place - 4) : place])


def _stands_as_name(passage: Passage, place: int, certain: bool, uses: int) -> bool:
    word = passage.words[place]
    following = passage.words[place + 1 : place + 2]
    if word.tag in ",:.()xdq" or len(word.text) < 2 or word.key.endswith(("-based", "'s", "’s")):
        return False
    if following and following[0].text[0].isupper():
        return False
    alone = passage.tags[place + 1 : place + 2] not in ("n", "s", "a", "G")
    if is_name_shaped(word.text):
        return (certain and alone) or (_is_rare(word.text) and uses > 1)
    capital = word.text[0].isupper() and not passage.words[place - 1].text[0].isupper()
    if capital:
        return (certain and alone) or (_is_rare(word.text) and (certain or (alone and uses > 1)))
    return certain and alone and uses > 1 and word.key not in table() and word.tag == "n"


def _most_used_name(passage: Passage, texts: list[str]) -> str:
    """A name that nothing introduces, but that follows "our method" or "the proposed"."""
    for place in range(passage.main.start + 3, len(texts)):
        name = texts[place]
        if name[0].isupper() and _is_rare(name) and texts.index(name) == place:
            ours = any(word.key in OURS for word in passage.words[place - 4 : place])
            if ours and passage.tags[place - 1 : place + 2 : 2] == ",,":
                return name
    return ""


def _is_rare(name: str) -> bool:
    entry = table().get(name.lower())
    return not entry or entry.common <= MOST_COMMON_NAME
