"""Where a statement may end, so that what is left is whole."""

import re
from collections.abc import Iterator

from papershelf.english.lexicon import Word, wordset
from papershelf.titles.reading import CALLS, PRIVATE_USE, tags_of
from papershelf.titles.statement import REPORTS, Statement

FEWEST_WORDS, MOST_WORDS = 3, 22
AS_NOUN = 6
"""The least `closes` of a doubtful word that may end a title: "learning", not "operating"."""
POINTER_REACH = 5
"""Among so many first words, "it" stands for something outside the title."""
CLEAN, FAIR, ROUGH = 0, 1, 2
"""A cut at the end of a clause, before a means or an aim, and before any other preposition."""
OPENS_CLAUSE = wordset("which where wherein while whereas because whose so thereby thus but such")
OPENS_ASIDE = wordset("that by using via without through based when including given despite")
BINDS = wordset("between as into or nor than")
COUNTS = wordset("two three four five several")
# Nouns that wait for what follows them: "the fact that", "the ability to".
OPEN_NOUNS = wordset("""
    fact idea insight observation assumption constraint condition property ability need order way
    ways case cases terms respect addition use means lens context presence purpose aim goal step
    question issue challenge gap result results part role form type kind number set sense extent
    paper work effect effects impact influence relationship difference setting scenario capability
    environments
""")
UNFINISHED = re.compile(
    r"\b(?:between|both)\b(?!.* and )|\b(?:effects?|impact|influence) of(?!.* [io]n )"
    r"|\bnot only\b(?!.* but )|\beither\b(?!.* or )"
    r"|\b(?:combin|integrat|compar|align|appl[yi]|extend|transform|convert|adapt|map|cast|formulat"
    r"|treat|view|decompos|allow|enabl)(?:es|s|ing)(?: (?!to |into |as |with |and )\S+){1,4}$"
)
# What a title cannot hold: the speakers, words that point elsewhere, and stray signs.
BARRED = re.compile(
    r"we|our|us|this|these|those|aforementioned|latter|former|above|following|proposing"
    r"|e\.g|i\.e|et|great|though|findings|respectively|\w+fold|o|omega|math(?:cal|rm)|\W+"
)
NEXT_CLAUSE = re.compile(",[kw]|,?cr?[wvz]|,?chd|,r?[gG][dpq]|,r?e[pt]|,cd|prp")
FINITE_VERB = re.compile("[bmz]|[nsr]v|s[nae]?d|se")


def cuts(statement: Statement) -> Iterator[tuple[int, int]]:
    """How many words to keep, and how rough that cut is."""
    words, tags = statement.words, tags_of(statement.words)
    for end, last in enumerate(words[:MOST_WORDS], 1):
        if last.tag not in ",:" and BARRED.fullmatch(last.key) and not PRIVATE_USE.match(last.key):
            return
        if last.tag == ":" and not re.fullmatch("[naGs]+:d", tags[: end + 1]):
            return
        if end > 1 and _leaves_the_subject(words[: end - 1], last):
            return
        if end >= FEWEST_WORDS and last.tag not in "dqopctkxbmw,:":
            roughness = _roughness(words[:end], words[end : end + 4])
            if roughness is not None and _is_whole(statement, end):
                yield end, roughness


def _leaves_the_subject(kept: list[Word], word: Word) -> bool:
    """At a next step, as in "we study the ice and propose a model", or at a pointer."""
    if kept[-1].key == "and" and word.tag in "vzh":
        has_verb = any(earlier.tag in "tkmbvz" for earlier in kept)
        return bool(re.fullmatch(REPORTS, word.key)) or (word.tag != "h" and not has_verb)
    if word.key in ("a", "an") and re.fullmatch("[dhnsaG]*[ns]", tags_of(kept)):
        return True  # an apposition that lacks its comma
    is_early = len(kept) < POINTER_REACH and word.key in ("it", "them", "work", "fact")
    return is_early or (kept[-1].key == "such" and word.key not in ("as", "that"))


def _roughness(kept: list[Word], rest: list[Word]) -> int | None:
    if not rest or rest[0].key in (";", ":", "—", "–", "-", "["):
        # "By answering two questions:" announces a list.
        announces = rest and any(word.key in COUNTS for word in kept[-4:])
        return None if announces or kept[-1].tag == "v" else CLEAN
    tags = tags_of(rest)
    if kept[-1].tag not in "nsG" or (kept[-1].tag == "G" and rest[0].tag != ","):
        is_noun = kept[-1].tag in "Gvza" and kept[-1].usage.closes >= AS_NOUN
        return ROUGH if is_noun and tags[0] in "pk" else None
    # "In scenarios" and "of the plan" wait for what narrows them.
    is_bare = kept[1:] and kept[-2].tag in ("d" if tags[0] in "pc" else "dp") and tags[0] != ","
    if kept[-1].key in OPEN_NOUNS or (is_bare and rest[0].key not in ("using", "without")):
        return None
    opens_clause = rest[tags[0] == "," and len(rest) > 1].key in OPENS_CLAUSE
    if opens_clause or rest[0].key in CALLS or NEXT_CLAUSE.match(tags):
        return CLEAN
    if rest[0].key in OPENS_ASIDE or re.match(",[dpgxert]|tr?v|e[pt]", tags):
        return FAIR
    is_break = re.match("[pd]|x[^dnsaG]|cr?g|g[dq]", tags) and rest[0].key not in BINDS
    return ROUGH if is_break else None


def _is_whole(statement: Statement, end: int) -> bool:
    words = statement.words[:end]
    tags, keys = tags_of(words), " ".join([word.key for word in words])
    if end < len(statement.words) and UNFINISHED.search(keys):
        return False
    following = tags_of(statement.words[end : end + 8])
    if re.search(",[naG]*[nsG]$", tags) and re.match("k|,(?:c|[naG]*[nsG][,c])", following):
        return False  # within a list
    if re.search("k[^bmzveGg]*$", tags) and following:
        return False
    # A clause that has begun needs its verb, and is not cut short before a preposition.
    subordinate = (at for at, word in enumerate(words) if word.key in ("where", "when", "whose"))
    clause = max(subordinate, default=0 if statement.kind == "claim" else None)
    if clause is not None:
        return bool(FINITE_VERB.search(tags, clause)) and not re.match("[pte]", following)
    return True
