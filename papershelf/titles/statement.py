"""Finds where the authors say what they offer or study, and words it as a title would.

"In this paper, we propose a novel filter for maps" states "a filter for maps", and "we estimate the
depth of lakes" states "estimating the depth of lakes".
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from papershelf.english.lexicon import Word, gerund, look_up
from papershelf.titles.reading import CALLS, Abstract

PAPER = (
    r"(?:this|the|our) (?:present |current |short )?(?:paper|work|study|article|note|report|review"
    r"|survey|book|volume|chapter|research|letter|thesis|tutorial|trial|project)"
)
REPORTS = (
    r"(?:propos|present|introduc|develop|stud[yi]|investigat|describ|consider|provid|giv|address"
    r"|examin|explor|discuss|offer|design|devis|tackl|outlin|revisit|show|demonstrat|prov|argu"
    r"|report|focus|deal|contribut|conduct|concern|establish|deriv|summari[sz]|employ|perform"
    r"|assess|determin|review|find|cover|obtain|suggest|releas|adopt|look|interest|highlight"
    r"|explain|detail|claim|reveal)"
    r"(?:e|es|s|ed|n)?"
)
"""Verbs that report on the research instead of naming it."""
SPEAKER = re.compile(
    rf"(?:\b(?:we|i)|(?:^|(?<=, ))(?:{PAPER}|the authors?)"
    rf"|\b(?:the|our) (?:\w+ )?(?:aim|purpose|goal|objective)s? (?:of {PAPER} )?(?:is|was|are) to"
    r"|^(?:objective|purpose|aim)s? :? ?to) "
    r"(?:(?:have|has|is|are|will|first|also|instead|here|thus|therefore|then|now|\w+(?<!pp)ly"
    r"|(?:aim|attempt|seek|sought|sets? out|propos|tr[yi]|want|suggest)\w* to|aims? at"
    r"|the first to) )*"
    rf"(?:(?P<reports>(?:\w+ and )?{REPORTS}(?: and \w+)?(?: on| with| at)?) "
    rf"(?:(?:, )?(?:here|in {PAPER}|for the first time) (?:, )?)?(?:both )?)?"
)
PASSIVE = re.compile(
    rf"(?:(?:in {PAPER}|here|to [^,]+|\w+(?= ,)) (?:, )?)?"
    r"(?P<subject>an? .+?|(?!it |in |many |its )[^,]+?) "
    r"(?:is|are|was|were|ha(?:s|ve) been) (?:propos|present|introduc|develop|studi|investigat"
    r"|describ|examin|discuss|report|deriv|analy[sz]|review|outlin|evaluat|consider|design|explor)ed"
    rf"(?: and \w+ed)?(?: here| in {PAPER})? "
    r"(?=$|for |that |which |to |, |using |based |by |with |and )"
)
TRIAL = re.compile(
    r"(?:\S+ ){0,3}(?:experiment|simulations|results (?:on|of|from|that)|the proposed)"
    r"|(?:(?:evaluat|appl|compar|implement|analy|demonstrat)\w+ )?(?:the \w+ of )?(?:the|such an?) "
    r"(?:method|approach|technique|algorithm|model|system|framework|case)s? (?!of |for )"
)
"""After the main sentence, this tells how the work was tried, or points back to it."""
LONG_NAME = re.compile("d[hnaG]*[nsG](?:,?X|[,:])d?([naGe]+[nsG]),?")
BOAST = re.compile(
    r"(?:novel|new|brand-new|innovative|unique|so-called|proposed"
    r"|simple (?:, )?(?:yet|but|and) \w+)"
    r" (?:, |and |yet )?"
)
EMPTY_VERBS = re.compile(
    "(?:tak|mak|hav|do|believ|hop|call|nam|refer|start|begin|go|fill|bridg|overcom|answer|tr[yi]"
    "|not|observ|conclud|assum|need|illustrat|validat|verify|test|achiev|clos|see|ask|includ"
    "|succeed|summariz|point|plan|expect|consist|innovat|seek|propos"
    "|present|introduc|show|demonstrat|discuss|provid)e?ing"
)


class Statement(NamedTuple):
    words: list[Word]
    """To the end of the sentence, each with the part of speech that it has there."""
    place: int
    """Where its sentence starts in the abstract."""
    is_claim: bool = False
    """Whether it is a clause, which is whole only after its verb."""


def statements(abstract: Abstract, name: str) -> Iterator[Statement]:
    for sentence in re.finditer("[^.]+", abstract.tags):
        places = range(*sentence.span())
        words = [abstract.words[at]._replace(tag=abstract.tags[at]) for at in places]
        for stated, is_claim in _stated(words, name, places.start <= abstract.main.start):
            for own in _from_its_name(_without_name(stated, name)):
                yield Statement(_without_boasts(own), places.start, is_claim)


def _stated(words: list[Word], name: str, is_early: bool) -> Iterator[tuple[list[Word], bool]]:
    keys = "".join([f"{word.key} " for word in words])

    def at(offset: int) -> int:
        return keys.count(" ", 0, offset)

    if found := PASSIVE.match(keys):
        subject = words[at(found.start("subject")) : at(found.end("subject")) + 1]
        yield subject + words[at(found.end()) :], False
    if name and (found := re.match(rf"{re.escape(name.lower())} is (?=an? |the )", keys)):
        yield words[at(found.end()) :], False
    for found in SPEAKER.finditer(keys):
        rest = words[at(found.end()) :]
        if len(rest) < 2 or (not is_early and TRIAL.match(keys, found.end())):
            continue
        if not found["reports"]:
            yield _as_action(rest), False
        elif rest[0].key == "that" and rest[1].tag in "dhnsaGge":
            yield rest[1:], True
        elif rest[0].key in ("how", "whether", "why", "when"):
            yield rest, rest[1].tag != "t"
        elif rest[0].tag in "dhnsaGgeqr" or rest[0].key == "using":
            yield rest, False


def _as_action(words: list[Word]) -> list[Word]:
    verb = words[0].key
    form = verb if verb.endswith("ing") else gerund(re.sub("(?<!e)ed$", "", verb))
    form = form or (verb[:-1] + "ing" if verb.endswith(("ize", "ise", "ate")) else "")
    if not form or EMPTY_VERBS.fullmatch(form) or len(words) < 2:
        return []
    if words[1].tag in "kc," or words[1].key == "by":
        return []
    # In "we map the ice and weigh it", the second verb changes too.
    tags = "".join([word.tag for word in words[1:]])
    if second := re.match("[^tkmwx]*?c(?=v)", tags):
        words = words[: second.end() + 1] + _as_action(words[second.end() + 1 :])
    return [look_up(form)._replace(tag="g"), *words[1:]]


def _without_name(words: list[Word], name: str) -> list[Word]:
    """The name leads the title, so "X, a filter" and "a filter, called X," are "a filter"."""
    texts, size = [word.text for word in words], len(name.split())
    places = (at for at in range(len(words)) if texts[at : at + size] == name.split())
    if not name or (start := next(places, None)) is None:
        return words
    before, after = words[:start], words[start + size :]
    if all(word.tag in "dh" for word in before):
        link = re.match("[,:x]?k?", "".join(["," if w.key == "as" else w.tag for w in after[:2]]))
        rest = after[link.end() :] if link else after
        if link and "k" in link[0]:
            return _as_action(rest) if rest and rest[0].tag in "vz" else words
        return rest if rest and (rest[0].tag == "d" or rest != after) else words
    while before and (
        before[-1].key in CALLS or before[-1].tag in ",:wk" or before[-1].key == "as"
    ):
        before = before[:-1]
    if not before or before[-1].tag not in "nsG":
        return words
    return before + after[bool(after) and after[0].tag == "," :]


def _from_its_name(words: list[Word]) -> Iterator[list[Word]]:
    """The words, and for "a method called Lazy Recycling for maps" also its last four."""
    if words[2:] and words[0].text[0].isupper() and (words[1].tag, words[2].tag) == (",", "d"):
        words = [words[0], look_up(":"), *_without_boasts(words[2:])]
    if words and words[0].tag not in "opt," and words[0].key not in ("its", "their", "results"):
        yield words
    if found := LONG_NAME.match("".join(["X" if w.key in CALLS else w.tag for w in words])):
        start, end = found.span(1)
        if all(word.text[0].isupper() for word in (words[start], words[end - 1])):
            yield words[start:end] + words[found.end() :]


def _without_boasts(words: list[Word]) -> list[Word]:
    """Further on, "new" may be meant, as in "a way to learn new words"."""
    start = next((at + 1 for at, word in enumerate(words[:2]) if word.tag == "d"), 0)
    if boast := BOAST.match(" ".join([word.key for word in words[start : start + 6]])):
        words = words[:start] + words[start + boast[0].count(" ") :]
    return words
