"""Finds the sentence of an abstract that says what the paper does.

This runs for every paper of a catalog, so it searches for cues and never splits the whole text.
"""

import re

from papershelf.text import Text

LONGEST_GIST = 300
SHORTEST_SENTENCE = 40
ELLIPSIS = Text("…")

_NOT_ABBREVIATED = (
    r"(?<![ .(][A-Za-z]\.)(?<!\b(?:al|cf|vs|[Ee]q|Dr|St|No)\.)"
    r"(?<!\b(?:[Ff]ig|[Rr]ef|etc)\.)(?<!resp\.)(?<!approx\.)"
)
# Besides the usual stop: one set off by spaces, and one that lacks the space after it.
SENTENCE_END = re.compile(
    rf"[.?!。？！](?:(?<=[。？！])|{_NOT_ABBREVIATED}"
    r"(?:[\"”’)]*(?= [^a-z]| [a-z]+[A-Z0-9]|$)|(?<= \.)(?= )|(?<=[a-z)]{2}\.)(?=[A-Z][a-z]+ )))"
)

_PAPER = "(?:paper|work|study|article|note|report|review|survey|thesis|book|chapter|tutorial)"
_DOES = (
    "(?:propos|present|introduc|develop|stud[yi]|investigat|describ|design|deriv|examin|explor"
    "|analy[sz]|consider|provid|giv|prov|establish|report|review|extend|formali[sz]|characteri[sz]"
    "|evaluat|assess|compar|construct|buil[dt]|devis|revisit|formulat|conduct|perform|offer|aim)"
)
# Each pattern starts with plain letters, which is what lets `re` skip ahead quickly.
STRONG_CUES = (
    re.compile(rf"e (?<=\b[Ww]e )(?:\w+ )??{_DOES}"),
    re.compile(
        rf"his (?:(?<=This )|(?<=\b(?:[Ii]n|of) this )|(?<=[,.:] this )|(?<=^this )){_PAPER}\b"
    ),
    re.compile(rf"The (?:authors?|present {_PAPER}|{_PAPER}|aims?|purpose|objectives?)\b(?<!:)"),
)
AFTERTHOUGHT = re.compile(
    r"(?:Finally|Moreover|Furthermore|Additionally|addition), we|e (?:also|further) "
)
WEAK_CUES = (
    re.compile(r"e (?<=\b[Ww]e )"),
    re.compile(r"(?:OBJECTIVE|PURPOSE|AIM|Objective|Purpose|Aim)[Ss]?:"),
    re.compile(r"\. (?<!^)[A-Z][a-z]*[A-Z][\w-]* [a-z]+s\b"),
    re.compile(rf" (?:is|are|was|were|been) {_DOES}e?d\b"),
)


def gist(text: Text, title: Text) -> Text:
    """The sentence for a list row, cut at a clause or a word if it is too long for one."""
    name, colon, _ = title.plain.partition(": ")
    start, end = main_sentence(text, name if colon else "")
    return shortened(text.slice(start, end), LONGEST_GIST)


def main_sentence(text: Text, name: str = "") -> tuple[int, int]:
    """Where the first sentence that speaks for the authors, or uses the method's name, stands."""
    plain = _without_formulas(text)
    cue = _first_cue(plain, name)
    start = 0
    # Looking back from the cue costs less than reading up to it.
    for boundary in SENTENCE_END.finditer(plain, max(0, cue - 2 * LONGEST_GIST), cue + 20):
        if boundary.end() <= cue and boundary.end() < len(plain):
            start = boundary.end() + (plain[boundary.end()] == " ")
    closing = SENTENCE_END.search(plain, max(cue, start + SHORTEST_SENTENCE))
    return start, closing.end() if closing else len(plain)


def shortened(text: Text, limit: int) -> Text:
    """The text, or as many clauses or words of it as fit, with an ellipsis."""
    if len(text.plain) <= limit:
        return text
    head = _without_formulas(text)[:limit]
    cuts = (max(head.rfind(mark) for mark in (", ", "; ", "，", "、")), head.rfind(" "))
    end = next((cut for cut in cuts if cut > limit * 0.6), limit - 1)
    end = next((mark.start for mark in text.formulas() if 0 < mark.start < end < mark.end), end)
    return text.slice(0, len(text.plain[:end].rstrip(" ,;:"))) + ELLIPSIS


def _first_cue(plain: str, name: str) -> int:
    first = len(plain)
    for pattern in STRONG_CUES:
        if found := pattern.search(plain, 0, first):
            first = found.end() - 1
    if first < len(plain) and not AFTERTHOUGHT.search(plain, max(0, first - 32), first):
        return first
    if name and (place := plain.find(f"{name} ")) >= 0:
        return place
    return next((found.end() - 1 for cue in WEAK_CUES if (found := cue.search(plain))), 0)


def _without_formulas(text: Text) -> str:
    """The plain text with each formula blanked, so that no sentence ends inside one."""
    plain = text.plain
    for mark in text.formulas():
        plain = plain[: mark.start] + "X" * (mark.end - mark.start) + plain[mark.end :]
    return plain
