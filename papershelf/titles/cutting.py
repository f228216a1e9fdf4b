"""Where a statement may end, so that what is left is whole."""

import re
from collections.abc import Iterator

from papershelf.english.lexicon import Word, wordset
from papershelf.titles.reading import CALLS
from papershelf.titles.statement import REPORTS, Statement

FEWEST_WORDS, MOST_WORDS = 3, 22
AS_NOUN = 6
"""The least `closes` of a doubtful word that may end a title: "learning", not "operating"."""
POINTER_REACH = 5
"""Among so many first words, "it" stands for something outside the title."""
CLEAN, FAIR, ROUGH = 0, 1, 2
"""A cut at the end of a clause, before a means or an aim, and before any other preposition."""
OPENS_CLAUSE = wordset("which where wherein while whereas because whose so thereby thus but such")
OPENS_ASIDE = wordset("that by using via without through based when")
VAGUE_NOUNS = wordset("""
    method methods approach approaches framework technique techniques algorithm algorithms scheme
    strategy paradigm procedure methodology pipeline problem problems task tasks setting settings
    solution scenario module mechanism model system version variant extension architecture
""")
# Nouns that wait for what follows them: "the fact that", "the ability to".
OPEN_NOUNS = wordset("""
    fact idea insight observation assumption constraint condition property ability need order way
    ways case cases terms respect addition use means lens context presence purpose aim goal step
    question issue challenge gap result results part role form type kind number set sense extent
    paper work effect effects impact influence relationship difference setting scenario capability
    environments
""")
UNFINISHED = re.compile(
    r"\b(?:between|both)\b(?!.* and )|\b(?:effects?|impact|influence) of(?!.* on )"
    r"|\bnot only\b(?!.* but )|\beither\b(?!.* or )"
    r"|\b(?:combin|integrat|compar|align|appl[yi]|extend|transform|convert|adapt|map|cast|formulat"
    r"|treat|view|decompos|allow|enabl)(?:es|s|ing)(?: (?!to |into |as |with |and )\S+){1,4}$"
)
# What a title cannot hold: the speakers, words that point elsewhere, and stray signs.
BARRED = re.compile(
    r"we|our|us|this|these|those|aforementioned|latter|former|above|following|proposing"
    r"|e\.g|i\.e|et|\W+"
)
FINITE_VERB = re.compile("[bmz]|[nsr]v|s[nae]?d|se")


def cuts(statement: Statement) -> Iterator[tuple[int, int]]:
    """How many words to keep, and how rough that cut is."""
    words = statement.words
    for end, last in enumerate(words[:MOST_WORDS], 1):
        if last.key != "," and BARRED.fullmatch(last.key) and last.tag != "n":
            return
        if end > 1 and _leaves_the_subject(words[: end - 1], last):
            return
        roughness = _roughness(words[:end], words[end : end + 4])
        if end >= FEWEST_WORDS and roughness is not None and _is_whole(statement, end):
            yield end, roughness


def _leaves_the_subject(kept: list[Word], word: Word) -> bool:
    """At a next step, as in "we study the ice and propose a model", or at a pointer."""
    if kept[-1].key == "and" and word.tag in "vzh":
        has_verb = any(earlier.tag in "tkmbvz" for earlier in kept)
        return bool(re.fullmatch(REPORTS, word.key)) or (word.tag != "h" and not has_verb)
    is_early = len(kept) < POINTER_REACH and word.key in ("it", "them", "work")
    return is_early or (kept[-1].key == "such" and word.key not in ("as", "that"))


def _roughness(kept: list[Word], rest: list[Word]) -> int | None:
    if not rest or rest[0].key in (";", ":", "—"):
        return CLEAN if kept[-1].tag not in "dqopctkxbmw," else None
    tags = "".join([word.tag for word in rest])
    if kept[-1].tag not in "nsG" or (kept[-1].tag == "G" and rest[0].tag != ","):
        is_noun = kept[-1].tag in "Gvza" and kept[-1].usage.closes >= AS_NOUN
        return ROUGH if is_noun and tags[0] in "pk" else None
    if kept[-1].key in OPEN_NOUNS or (len(kept) > 1 and kept[-2].tag == "d" and tags[0] != ","):
        return None
    opens_clause = rest[tags[0] == "," and len(rest) > 1].key in OPENS_CLAUSE
    if (
        opens_clause
        or rest[0].key in CALLS
        or re.match(",[kw]|,?cr?[wvz]|,?chd|,r?[gG][dpq]|,r?e[pt]|,cd", tags)
    ):
        return CLEAN
    if rest[0].key in OPENS_ASIDE or re.match(",[dpgxer]|tr?v|e[pt]", tags):
        return FAIR
    return ROUGH if tags[0] == "p" and rest[0].key not in ("between", "as", "into") else None


def _is_whole(statement: Statement, end: int) -> bool:
    words = statement.words[:end]
    tags, keys = "".join([word.tag for word in words]), " ".join([word.key for word in words])
    if end < len(statement.words) and UNFINISHED.search(keys):
        return False
    following = "".join([word.tag for word in statement.words[end : end + 8]])
    if re.search(",[naG]*[nsG]$", tags) and re.match(",(?:c|[naG]*[nsG][,c])", following):
        return False  # within a list
    if re.search("k[^bmzveGg]*$", tags) and following:
        return False
    # A clause that has begun needs its verb, and is not cut short before a preposition.
    subordinate = (at for at, word in enumerate(words) if word.key in ("where", "when", "whose"))
    clause = max(subordinate, default=0 if statement.is_claim else None)
    if clause is not None:
        return bool(FINITE_VERB.search(tags, clause)) and not re.match("[pte]", following)
    return True
