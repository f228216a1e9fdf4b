"""Takes what stands in brackets out of a text, and learns its acronyms on the way."""

import re
from collections.abc import Sequence

from papershelf.english.lexicon import Word, is_name_shaped, look_up


def without_asides(words: list[Word], offset: int, acronyms: dict[str, range]) -> list[Word]:
    """The words outside brackets. Adds to `acronyms`, counting places from `offset`."""
    kept: list[Word] = []
    start = 0
    for aside in re.finditer(r"\([^().]*\)", "".join([word.tag for word in words])):
        kept += words[start : aside.start()]
        start = aside.end()
        inside = words[aside.start() + 1 : aside.end() - 1]
        if not inside or not kept:
            continue
        if is_name_shaped(inside[0].text) and (len(inside) == 1 or inside[1].tag in ",x"):
            if length := _spelled_length(inside[0].text, kept):
                end = offset + len(kept)
                acronyms.setdefault(inside[0].text, range(end - length, end))
        elif len(inside) > 1 and is_spelled_by(kept[-1].text, inside):
            end = offset + len(kept) + len(inside) - 1
            acronyms.setdefault(kept.pop().text, range(end - len(inside), end))
            kept += inside
        elif len(inside) == 1 and len(inside[0].text) == 1 and inside[0].text >= "\ue000":
            kept[-1] = look_up(f"{kept[-1].text}({inside[0].text})")
        elif len(inside) == 1 and len(inside[0].text) <= 3:
            kept.append(look_up(";"))  # an item of a list starts here
    return kept + words[start:]


def _spelled_length(acronym: str, words: list[Word]) -> int:
    """How many of the last words spell the acronym; 0 if none do."""
    letters = _letters(acronym.removesuffix("s"))
    fits = []
    for length in range(1, min(len(letters) + 3, len(words)) + 1):
        run = words[-length:]
        if run[0].tag in ".,:()bwkx":
            break
        initials = "".join(piece[0] for word in run for piece in word.pieces)
        if run[0].tag not in "dopctq" and _spells(letters, run):
            fits.append((not _is_subsequence(letters, initials), length))
    return min(fits)[1] if fits else 0


def is_spelled_by(acronym: str, words: Sequence[Word]) -> bool:
    plain_words = all(word.tag not in ",:x" for word in words)
    return is_name_shaped(acronym) and plain_words and _spells(_letters(acronym), words)


def _letters(acronym: str) -> str:
    return "".join(filter(str.isalpha, acronym.lower()))


def _spells(letters: str, words: Sequence[Word]) -> bool:
    spelled = "".join(word.key for word in words)
    return spelled[:1] == letters[:1] and _is_subsequence(letters, spelled)


def _is_subsequence(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
