"""Finds the acronyms that a text defines, after the method of Schwartz and Hearst.

Either form may stand in the brackets: "electroencephalography (EEG)" and "SLAM (simultaneous
localization and mapping)". The long form is the fewest words that have the acronym's letters in
order, as initials if possible.
"""

import re
from collections.abc import Iterator, Sequence

from papershelf.english.lexicon import CLOSED

BRACKETED = re.compile(r"\(([^(),;]{2,120})[),;]")
ACRONYM = re.compile(r"(?=(?:[^A-Z]*[A-Z]){2})[A-Za-z0-9][A-Za-z0-9-]{1,15}")
CLAUSE_END = re.compile(r"[.;:()\n]")
WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")
LOOK_BACK = 120
SPARE_WORDS = 4
"""How many more words than letters a long form may have."""
SHORTENING = 4
"""How many times as long as its acronym a lone word must be: a detector is no DETR."""


def find_acronyms(text: str) -> Iterator[tuple[str, str]]:
    """Each acronym and its long form, both as the text writes them."""
    for bracket in BRACKETED.finditer(text):
        before = text[max(0, bracket.start() - LOOK_BACK) : bracket.start()].rstrip()
        inside, last = bracket[1].strip(), before.rpartition(" ")[2]
        acronym, clause = (inside, before) if ACRONYM.fullmatch(inside) else (last, inside)
        if ACRONYM.fullmatch(acronym) and (long_form := _long_form(acronym, clause)):
            yield acronym, long_form


def spells(acronym: str, words: Sequence[str]) -> bool:
    """Whether words in lower case open with the acronym's first letter and have the rest."""
    letters, spelled = _letters(acronym), "".join(words)
    return spelled[:1] == letters[:1] and _is_subsequence(letters, spelled)


def _long_form(acronym: str, text: str) -> str:
    """The end of the text that spells the acronym; empty if none does."""
    letters, clause = _letters(acronym), CLAUSE_END.split(text)[-1]
    run: list[str] = []
    by_inner_letters = ""
    for word in reversed(list(WORD.finditer(clause))[-len(letters) - SPARE_WORDS :]):
        first = word[0].lower()
        # The "in" of "in-context learning" is no link, though the "to" of "text-to-image" is.
        opens_compound = clause.startswith("-", word.end()) and clause[word.start() - 1] != "-"
        tag = CLOSED.get(first, "n") if word[0].islower() and not opens_compound else "n"
        if first == letters or tag in "bwk":
            break
        run.insert(0, first)
        if first[0] != letters[0] or tag in "dopct":
            continue
        long_form = clause[word.start() :]
        # Two letters are found in almost any words, so they may skip only links.
        content = [each for each in run if CLOSED.get(each, "n") not in "dopct"]
        if len(letters) == 2 and len(content) > len(acronym.removesuffix("s")):
            break
        if _is_subsequence(letters, "".join([each[0] for each in run])):
            return long_form
        is_shortened = len(letters) > 2 and (len(run) > 1 or len(first) > SHORTENING * len(letters))
        if is_shortened and not by_inner_letters and "," not in long_form and spells(acronym, run):
            by_inner_letters = long_form
    return by_inner_letters


def _letters(acronym: str) -> str:
    """Without a plural's s, or a digit that may stand for a word, as in T2I."""
    return (acronym[:1] + "".join(filter(str.isalpha, acronym[1:].removesuffix("s")))).lower()


def _is_subsequence(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
