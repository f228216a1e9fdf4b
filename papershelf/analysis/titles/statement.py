"""A title in the authors' own words: the start of the gist, up to a clean break.

It is longer and plainer than a ranked title, and safer, since nothing in it is put together.
"""

import re
from typing import NamedTuple

from papershelf.analysis.titles.phrases import EMPTY_NOUNS, VAGUE_NOUNS
from papershelf.english.lexicon import look_up, wordset
from papershelf.english.sentences import capitalised, gist, shortened
from papershelf.text import EMPTY, Text

SHORTEST, ENOUGH, LONGEST = 40, 55, 125
"""In characters. A clause that ends after enough of them ends the title."""
AS_NOUN = 5
"""The least `closes` of an -ing word that may end a title: "learning", not "operating"."""
MINOR_WORDS = wordset(
    "a an the and or nor but of to for in on with from via by at as into over under vs"
)
_PAPER = (
    r"(?:this|the|our) (?:present |current )?"
    r"(?:paper|work|study|article|note|report|review|survey|book|volume|chapter|research|letter)"
)
_SAYS = (
    r"(?:propos|present|introduc|develop|stud[yi]|investigat|describ|consider|provid|giv|address"
    r"|examin|explor|discuss|offer|design|devis|tackl|outlin|revisit|show|demonstrat|prov|argu"
    r"|report|focus|deal|contribut|conduct|concern|establish|deriv|summari[sz]|employ"
    r"|assess|evaluat|determin|analy[sz]|review)(?:e|es|s|ed|ing)?"
)
FRAME = re.compile(
    rf"(?:(?:[^.]{{4,200}}?, |here |in {_PAPER} )?(?:we|{_PAPER}|the authors?)"
    rf"|(?:the|our) (?:\w+ )?(?:aim|purpose|goal|objective)s? "
    rf"(?:of {_PAPER} )?(?:is|was|were|are) to"
    rf"|to(?= {_SAYS} )|it(?= is \w+ that)) "
    r"(?:(?:have|is|will|first|also|instead|\w+ly|(?:aim\w*|sets? out|seeks?|sought) to) )*"
    rf"(?:\w+ and )?(?:{_SAYS}|shown)(?: and \w+)?(?: on| with| that)?,? "
    r"(?:the (?:\w+ )?(?:problem|task) of )?"
    r"(?![^ ]*ly |to |and )",
    re.IGNORECASE,
)
"""What only announces the subject: "In this paper, we propose a novel"."""
SPEAKER = re.compile(
    rf"(?:[^.]{{4,200}}?, |here |in {_PAPER} )(?=we |{_PAPER} )|in {_PAPER},? ", re.IGNORECASE
)
PRAISE = r"(?:novel|new|brand-new|simple (?:yet|but|and) \w+),? (?!yet |but |and )"
PADDING = re.compile(
    rf"(?<=^[Aa] ){PRAISE}|^{PRAISE}|,? and \w+ (?:it|them) .*| \([A-Z]{{2,}}s?\)"
    rf"|(?<=\w)(?<!which)(?<!that) (?:is|are|was|were|has been) {_SAYS}(?=\.$| for | that | which )"
)
BREAK = re.compile(
    r"(?<=[\w)$])(?:(?P<clause>[;—]| - |,? (?:which|where|while|because|such that|so that) "
    rf"|,? and (?:we|then|how|is|illustrates?|evaluate|{_SAYS}(?<!ing)) "
    r"|, (?:an?|the|called|named|termed|but|\w+ing(?= (?:the|an?|on) )|i\.e|e\.g|such|with)\b)"
    r"| (?P<aside>that|by|using|via|without|through|based|when|in order|in which|as well)(?= )"
    r"| (?:with|for|in|on|under|to|from|over|across|among|during|within|including)(?= ))"
)
UNFINISHED = re.compile(
    r"\([^)]*$|\b(?:between|both)\b(?!.* and )|\b(?:effects?|impact|influence) of(?!.* on )"
    r"|\b(?:that|which|whose|how|whether|than|to)(?: \S+){1,3}$|\bfrom(?: \S+){1,2}$"
    r"|\bwhether\b|\bnot only\b(?!.* but )|^(?:Since|While|If|Although|Because)\b"
)


class Statement(NamedTuple):
    title: Text
    is_announced: bool
    """Whether it is what the authors say they offer or study, and is whole."""


def statement(text: Text, name: str) -> Statement:
    sentence = gist(text, Text(f"{name}: ") if name else EMPTY)
    frame = FRAME.match(sentence.plain)
    lead = frame or SPEAKER.match(sentence.plain)
    if lead and len(sentence.plain) - lead.end() >= SHORTEST // 2:
        sentence = _without(sentence, lead)
    named = re.match(rf"{re.escape(name)}(?:[,:] | ?[-–—] ?)(?=an? |the )", sentence.plain)
    sentence = _without(sentence, named if name else None)
    for found in reversed(list(PADDING.finditer(sentence.plain))):
        sentence = _without(sentence, found)
    if re.match("[Aa] (?!uni|us[ae]|eu|one)[aeiou]", sentence.plain):
        sentence = Text("An") + sentence.slice(1, len(sentence.plain))
    title = capitalised(_cut(sentence))
    if not frame or title.plain.endswith("…"):
        return Statement(title, is_announced=False)
    title = _in_title_case(
        _without(title, re.match("The (?!first|most|best)(?=[a-z])", title.plain))
    )
    is_named = not name or name in title.plain
    return Statement(title if is_named else Text(f"{name}: ") + title, is_announced=True)


def _in_title_case(text: Text) -> Text:
    def raised(word: re.Match[str]) -> str:
        in_formula = any(mark.start <= word.start() < mark.end for mark in text.formulas())
        is_minor = word.start() and word[0] in MINOR_WORDS
        return word[0] if in_formula or is_minor else word[0].capitalize()

    return Text(re.sub(r"(?<![^ -])[a-z]{2,}\b", raised, text.plain), text.marks)


def _without(text: Text, found: re.Match[str] | None) -> Text:
    if not found:
        return text
    return text.slice(0, found.start()) + text.slice(found.end(), len(text.plain))


def _cut(sentence: Text) -> Text:
    """At the first clause break after enough words, else at the last of the best breaks."""
    plain = sentence.plain.rstrip(" .")
    ends = [(3, len(plain))] if len(plain) <= LONGEST and "…" not in plain else []
    for found in BREAK.finditer(plain, SHORTEST):
        at = found.start()
        in_formula = any(mark.start < at < mark.end for mark in sentence.formulas())
        if at <= LONGEST and not in_formula and _can_end(plain[:at]):
            if found["clause"] and at >= ENOUGH:
                return sentence.slice(0, at)
            ends.append((bool(found.lastgroup) and at >= ENOUGH, at))
    return sentence.slice(0, max(ends)[1]) if ends else shortened(sentence, LONGEST)


def _can_end(words: str) -> bool:
    last = look_up(words.rpartition(" ")[2].strip("()") or words)
    is_vague = last.key in VAGUE_NOUNS or last.key in EMPTY_NOUNS
    is_noun = last.tag in "nsNS" or (last.tag == "G" and last.usage.closes >= AS_NOUN)
    return is_noun and not is_vague and not UNFINISHED.search(words)
