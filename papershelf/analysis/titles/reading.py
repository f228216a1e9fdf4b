"""Turns an abstract into words, each with its part of speech in its sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.analysis.titles.lexicon import Word, is_name_shaped, look_up
from papershelf.analysis.titles.sentences import SENTENCE_END, main_sentence
from papershelf.text import Text

LONGEST_READ = 2500
LONGEST_FORMULA = 24
FIRST_STAND_IN = 0xE000
PRIVATE_USE = re.compile("[\ue000-\uf8ff]")
STOP = "\n"
TOKEN = re.compile(
    r"https?://\S+|(?:[\w\ue000-\uf8ff]+(?:[-/.@'’–&](?=[\w\ue000-\uf8ff]))?)+\+*|\S|\n"
)
NOISE = str.maketrans({"‑": "-", "‐": "-", "~": " "} | dict.fromkeys('"“”*{}`\\', " "))

# Each rule settles an ambiguous tag by its neighbours; later rules see the earlier ones' results.
CONTEXT_RULES = [
    (re.compile(pattern), tag)
    for pattern, tag in (
        (r"(?<=[wm])[Nnsa]|(?<=[wm]r)N|(?<=[tskr])N(?![o.,])|(?<![dqahe])N(?=[dq])", "v"),
        (r"(?<=[wkrs])S|(?<![dqahe])S(?=[dqhrk])|(?<=[nNG)])S(?=[nNasSG])", "z"),
        (r"(?<=c)S(?=[nNasSG])", "z"),
        (r"(?<![dqah])G(?=[dq])|(?<=[sSr,])G(?=[nNasSGeh])", "g"),
        (r"(?<=[dqah])[ve](?=[nNasSG])|(?<=[pozvg.:])e(?=[nNasSG])|(?<=[dqah]r)e", "a"),
        (r"(?<=[dqah])g(?=[nNasSG])", "a"),
        (r"N", "n"),
        (r"S", "s"),
    )
]
ACRONYM = re.compile(r"(?<=[nsaGe]\()[ns](?=[),])")
SPELLED_OUT = re.compile(r"(?<=[ns]\()[nsaGgeh][nsaGgehpoct]+(?=\))")
LONGEST_ASIDE = 12


class Passage(NamedTuple):
    words: list[Word]
    """Without asides in brackets. A formula is one character that stands in for it."""
    tags: str
    """One for each word."""
    main: range
    """The words of the sentence that says what the paper does."""
    acronyms: dict[str, range]
    """Where each acronym that the abstract defines is spelled out."""
    formulas: dict[str, Text]
    """By stand-in. Subscripts and superscripts count as formulas."""


def read(text: Text) -> Passage:
    text = text.slice(0, LONGEST_READ)
    formulas: dict[str, Text] = {}
    start, end = main_sentence(text)
    parts = (text.slice(0, start), text.slice(start, end), text.slice(end, len(text.plain)))
    before, main, after = (_words(_masked(part, formulas), formulas) for part in parts)
    acronyms: dict[str, range] = {}
    words: list[Word] = []
    bounds = []
    for part in (before, main, after):
        words.extend(_without_asides(part, len(words), acronyms))
        bounds.append(len(words))
    return Passage(words, _tags(words, acronyms), range(*bounds[:2]), acronyms, formulas)


def _masked(text: Text, formulas: dict[str, Text]) -> str:
    """The plain text with a stand-in for each formula, which is added to `formulas`."""
    plain = PRIVATE_USE.sub(" ", text.plain)
    parts, start = [], 0
    for mark in text.marks:
        if mark.kind in ("math", "sub", "sup") and mark.start >= start:
            formula = text.slice(mark.start, mark.end)
            new = chr(FIRST_STAND_IN + len(formulas))
            stand_in = next((key for key, known in formulas.items() if known == formula), new)
            formulas[stand_in] = formula
            fits = len(formula.plain) <= LONGEST_FORMULA and not formula.plain.startswith("$$")
            parts += [plain[start : mark.start], stand_in if fits else " = "]
            start = mark.end
    return "".join((*parts, plain[start:]))


def _words(plain: str, formulas: dict[str, Text]) -> list[Word]:
    plain = SENTENCE_END.sub(STOP, plain.lower() if plain.isupper() else plain).translate(NOISE)
    return [look_up("." if token == STOP else token) for token in TOKEN.findall(plain)]


def _without_asides(words: list[Word], offset: int, acronyms: dict[str, range]) -> list[Word]:
    """Drop what stands in brackets, noting the acronyms that are defined there."""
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
        elif len(inside) > 1 and _is_spelled_by(kept[-1].text, inside):
            end = offset + len(kept) + len(inside) - 1
            acronyms.setdefault(kept.pop().text, range(end - len(inside), end))
            kept += inside
        elif len(inside) == 1 and len(inside[0].text) == 1 and inside[0].text >= "\ue000":
            kept[-1] = look_up(f"{kept[-1].text}({inside[0].text})")
    return kept + words[start:]


def _spelled_length(acronym: str, words: list[Word]) -> int:
    """How many of the last words spell the acronym; 0 if none do."""
    letters = _letters(acronym.removesuffix("s"))
    fits = []
    for length in range(1, min(len(letters) + 3, len(words)) + 1):
        run = words[-length:]
        if run[0].tag in ".,:()bwk":
            break
        initials = "".join(piece[0] for word in run for piece in word.pieces)
        if run[0].tag not in "dopctq" and _spells(letters, run):
            fits.append((not _is_subsequence(letters, initials), length))
    return min(fits)[1] if fits else 0


def _is_spelled_by(acronym: str, words: list[Word]) -> bool:
    plain_words = all(word.tag not in ",:x" for word in words)
    return is_name_shaped(acronym) and plain_words and _spells(_letters(acronym), words)


def _letters(acronym: str) -> str:
    return "".join(filter(str.isalpha, acronym.lower()))


def _spells(letters: str, words: list[Word]) -> bool:
    spelled = "".join(word.key for word in words)
    return spelled[:1] == letters[:1] and _is_subsequence(letters, spelled)


def _is_subsequence(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)


def _tags(words: list[Word], acronyms: dict[str, range]) -> str:
    tags = [word.tag for word in words]
    for place in _in_proper_names(words):
        tags[place] = "a" if tags[place] in "aehr" else "n"
    # A term that has an acronym is one unit, whatever its words.
    for span in acronyms.values():
        plural = tags[span[-1]] in "sS"
        tags[span.start : span.stop] = "j" * (len(span) - 1) + ("s" if plural else "n")
    settled = "." + "".join(tags).replace("j", "a")
    for pattern, tag in CONTEXT_RULES:
        settled = pattern.sub(tag, settled)
    return settled[1:]


def _in_proper_names(words: list[Word]) -> Iterator[int]:
    for place, word in enumerate(words):
        if word.tag in "NSvzgGehr" and word.text[0].isupper() and place:
            if words[place - 1].tag not in ".:":
                yield place
