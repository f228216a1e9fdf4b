"""Lists the stretches of an abstract that could stand in a title as they are.

A phrase is one to three noun groups with the links between them, such as "convergence rates for
linear TD under arbitrary features". It may open with a verb, which takes its -ing form.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from papershelf.analysis.titles.reading import Abstract
from papershelf.english.lexicon import Word, gerund, look_up, wordset

MOST_GROUPS = 3
MOST_WORDS = 12

# Modifiers, which may be listed, and then a noun. No tag matches in two ways, or this would crawl.
MODIFIERS = ("h,?c?", "(?<=[ah,c])r(?=a)", "a(?:,c?|c)(?=r?[ah])", "a,(?=n)", "[anG]")
GROUP = re.compile(f"(?:{'|'.join(MODIFIERS)})*[nsG]")
LINK = re.compile(r"r?[pot]d?|cd?|pr?[gG]d?|e[pt]d?|e?tr?vd?|kr?[zv]d?")
OPENING_VERB = re.compile(r"[gvz]d?$")
# Where a noun group cannot be cut off: before the rest of a term, a pair or a comparison.
RUNS_ON = re.compile(r"(?<=s)[anGd]|c[nsG][^anGs]|[(]")

# After a noun, these mostly belong to an earlier verb: "we apply [it] to", "improves [it] by".
VERB_LINKS = wordset("to by as into at against towards toward along about within during after")
TAKES_TO = wordset("approach approaches solution solutions application introduction alternative")
METHOD_NOUNS = wordset("""
    method methods approach approaches framework frameworks technique techniques algorithm scheme
    strategy paradigm procedure methodology pipeline
""")
VAGUE_NOUNS = METHOD_NOUNS | wordset("""
    problem problems task tasks setting settings solution scenario scenarios module mechanism model
    system version variant variants extension number
""")
# Nouns with which an abstract speaks of itself, or that only point at something else.
EMPTY_NOUNS = wordset("""
    paper work article report authors author results result experiments contribution contributions
    purpose aim goal focus order terms respect amount lot kind type types case cases means use lens
    context presence field area issue issues challenge challenges limitation limitations gap end
    fact idea insight insights years literature success lack need example practice form fashion
    manner way ways look component components advances progress interest question part addition
    role act performance elements forms view topic investigation output difficulty community
""")
# Verbs that report on the research instead of naming it.
REPORTING = re.compile(
    "(?:propos|present|introduc|develop|stud|investigat|describ|consider|provid|giv|show|us|utiliz"
    "|demonstrat|achiev|employ|address|examin|conduct|perform|offer|obtain|yield|requir|includ"
    "|involv|mak|tak|allow|enabl|outperform|report|discuss|adopt|contain|remain|becom|suffer|play"
    "|need|deriv|establish|prov|devis|design|call|lead|result|help|pos|fac|lack|assum|exhibit"
    "|ignor|highlight|suggest|indicat|illustrat|validat|confirm|follow|serv|compris|featur|review|consist"
    "|cover|assess)"
    "(?:e|es|s|y|ies|ying|ing)?"
)


class Phrase(NamedTuple):
    words: tuple[Word, ...]
    start: int
    end: int
    """Its place in the abstract."""
    groups: tuple[range, ...]
    opens_with_verb: bool


def phrases(abstract: Abstract, name: str) -> Iterator[Phrase]:
    for span in _telling_spans(abstract):
        groups = [range(*g.span()) for g in GROUP.finditer(abstract.tags, span.start, span.stop)]
        written = [(group, _group_words(abstract, group, name)) for group in groups]
        for first, (_, words) in enumerate(written):
            if words:
                yield from _chains(abstract, written[first : first + MOST_GROUPS])


def _telling_spans(abstract: Abstract) -> list[range]:
    """The abstract up to two sentences past the main one, and later proposals. Details follow."""
    tags = abstract.tags + "..."
    end = tags.index(".", tags.index(".", abstract.main.stop) + 1)
    return [range(end), *(proposal for proposal in abstract.proposals if proposal.start > end)]


def _chains(abstract: Abstract, written: list[tuple[range, list[Word]]]) -> Iterator[Phrase]:
    """The phrases that start with the first of some consecutive groups."""
    first, words = written[0]
    verb = _opening_verb(abstract, first, words)
    stands_alone = len(words) > 1 or words[0].key not in VAGUE_NOUNS - {"variant", "extension"}
    groups: tuple[range, ...] = ()
    for group, own in written:
        if groups:
            link = _link(abstract, groups[-1].stop, group.start, own)
            if not link or len(words) + len(link) + len(own) > MOST_WORDS:
                return
            stands_alone = stands_alone and not _points_back(abstract, first, words[-1], link)
            words = words + link + own
        groups += (group,)
        if ending := _finished(abstract, words, group, len(own)):
            if stands_alone and len(ending) > 1:
                yield Phrase(ending, first.start, group.stop, groups, False)
            if verb:
                yield Phrase((*verb, *ending), first.start - len(verb), group.stop, groups, True)
        elif len(groups) > 1 and len(own) == 1 and own[0].key in VAGUE_NOUNS - {"number"}:
            return


def _group_words(abstract: Abstract, group: range, name: str) -> list[Word]:
    """A noun group without its praise; empty if it is the method's name or says nothing."""
    words: list[Word] = []
    tags = abstract.tags
    for place in group:
        word, tag = abstract.words[place], tags[place]
        if word.text == name:
            return words if len(words) > 1 and place == group[-1] else []
        if (
            tag == "h"
            or word.key == "used"
            or (tag in ",cr" and (not words or "h" in tags[place - 1 : place + 2]))
        ):
            continue
        if words and words[-1].text in VAGUE_NOUNS and word.text[0].isupper():
            words = []  # "the algorithm Quick Sort" is about the latter
        if word.text in abstract.acronyms:
            words += _spelled_out(abstract, word, place == group[-1])
        else:
            words.append(word)
    is_name = " " in name and name.lower() in " ".join([word.key for word in words])
    return [] if is_name or not words or words[-1].key in EMPTY_NOUNS else words


def _spelled_out(abstract: Abstract, acronym: Word, is_last: bool) -> list[Word]:
    """An acronym's words, where they fit the grammar; else the acronym itself."""
    span = abstract.acronyms[acronym.text]
    words = abstract.words[span.start : span.stop]
    is_simple = len(words) <= 3 and all(word.tag not in "opct" for word in words)
    return words if is_last or (is_simple and words[-1].tag not in "sS") else [acronym]


def _link(abstract: Abstract, start: int, end: int, following: list[Word]) -> list[Word]:
    if not following or not LINK.fullmatch(abstract.tags, start, end):
        return []
    link = abstract.words[start:end]
    if link[0].tag == "r" or link[0].key in ("designed", "tailored"):
        link = link[1:]
    if link[0].key in ("which", "who") or (link[0].tag == "k" and REPORTING.fullmatch(link[1].key)):
        return []
    return with_article(link, following)


def _points_back(abstract: Abstract, first: range, before: Word, link: list[Word]) -> bool:
    """Whether a link makes sense only with the verb or noun that stands before the phrase."""
    if before.key in METHOD_NOUNS or before.key in TAKES_TO:
        return False
    if link[0].key in VERB_LINKS:
        return True
    if link[0].key == "on" and abstract.tags[: first.start].rstrip("d").endswith("o"):
        return True  # "the effect of [X on Y]"
    found = OPENING_VERB.search(abstract.tags, max(0, first.start - 2), first.start)
    acts = found and not REPORTING.fullmatch(abstract.words[found.start()].key)
    return bool(acts) and link[0].key not in ("of", "and", "in", "for", "between")


def _opening_verb(abstract: Abstract, group: range, following: list[Word]) -> list[Word]:
    found = OPENING_VERB.search(abstract.tags, max(0, group.start - 2), group.start)
    if not found:
        return []
    verb, *article = abstract.words[found.start() : group.start]
    if REPORTING.fullmatch(verb.key):
        return []
    form = verb.key if found[0][0] == "g" else gerund(verb.key)
    return with_article([look_up(form), *article], following) if form else []


def with_article(words: list[Word], following: Sequence[Word]) -> list[Word]:
    """Mend "a" or "an" for a group that may have lost its first word."""
    if words[-1].key not in ("a", "an"):
        return words
    text = following[0].text
    is_initials = text[:2].isupper() and text[0] in "AEFHILMNORSX"
    is_vowel = re.match("(?!uni(?![dmn])|us[ae]|eu|one|util)[aeiou]", text.lower())
    return [*words[:-1], look_up("an" if is_initials or is_vowel else "a")]


def _finished(abstract: Abstract, words: list[Word], group: range, length: int) -> tuple[Word, ...]:
    """The words as the end of a phrase; empty if they cannot end one."""
    last, after = words[-1], abstract.word_at(group.stop)
    if after.key in ("between", "than", "-", "et") or RUNS_ON.match(abstract.tags, group.stop):
        return ()
    if after.key == "of" and last.key in VAGUE_NOUNS:
        return ()
    if length == 1:
        has_article = abstract.word_at(group.start - 1).tag == "d"
        wants_more = after.tag in "ok" or (has_article and after.tag in "pt")
        return () if wants_more or last.key in VAGUE_NOUNS or len(last.key) < 3 else tuple(words)
    # A "convex optimization method" is better called "convex optimization".
    if last.key in METHOD_NOUNS and len(words) == length > 2 and words[-2].tag in "nNG":
        return tuple(words[:-1] if words[-2].usage.closes >= 3 else words)
    return tuple(words)
