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
    r"(?:[\"”’)]*(?= [^a-z]| [a-z]+[A-Z0-9]|$)|(?<= \.)(?= )"
    r"|(?<=[a-z)]{2}\.)(?=[A-Z][a-z]+ |[A-Z][A-Z ]{3,}:)))"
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
        rf"his (?:(?<=This )|(?<=\b(?:[Ii]n|of) this )(?<!uch of this )"
        rf"|(?<=[,.:] this )|(?<=^this )){_PAPER}\b"
    ),
    re.compile(r"To (?:(?<=[A-Z]{3} To )|(?<=[A-Z]{3}: To )|(?<=(?:ve|es|se|im|ms): To ))"),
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
_POINTER = (
    rf"\b(?:[Tt]h(?:is|ese)(?! (?:\w+ )?(?:{_PAPER}|research|letter|volume|trial|project)\b)"
    r"|[Ss]uch(?! as| that)|aforementioned|the (?:above|latter|former))\b"
)
POINTER = re.compile(
    rf"{_POINTER}|^(?:It(?! is| was| has been)|They|Both|Its|Their) |\b(?:two|three)-?fold"
)
"""Words that lean on an earlier sentence."""
DETAIL = re.compile(
    r"[Ww]e (?:\w+ )?(?:also|further|then|evaluat|validat|test|show|demonstrat|hope|compar|conduct)"
    r"|\b(?:[Tt]he proposed|[Oo]ur|[Ee]xperiment)"
)
"""A later sentence with these is about results, and says less than the opening does."""
POINTER_REACH = 90
"""Further into a sentence, they more often point within it."""
DOUBLE_STOP = re.compile(r"[^.]\.\.$")
LABEL = re.compile(
    r"(?:[A-Z][A-Za-z,/]+(?: (?:and|[A-Z][A-Za-z,]+)){0,3}: "
    r"|(?:[A-Z]{3,} )+(?=[A-Z][a-z])|[A-Z][a-z]+ ?(?=To |Th|We ))"
)
SECTIONS = re.compile(
    "(?i)importance|discussion|context|introduction|objective|purpose|aim|background"
    "|method|result|conclusion|abstract|design"
)
CONNECTIVE = re.compile(
    r"(?:Specifically|However|Thus|Therefore|Hence|Then|Next|First(?:ly)?|Further(?:more)?|Moreover"
    r"|Instead|Also|Finally|Accordingly|Consequently|Additionally|Nevertheless|Concretely|Besides"
    r"|More (?:specifically|precisely)|As (?:such|a (?:result|remedy|solution))"
    r"|To (?:this|that) end"
    r"|In (?:particular|contrast|addition|response|turn)(?! to)|By contrast|To do so"
    r"|But|So|Yet|Meanwhile)\b,? "
)
LEAD_IN = re.compile(
    rf"(.{{4,200}}?),? (?:(?:here|in this {_PAPER}),? )?"
    rf"(?=(?:we|this {_PAPER}) )(?<!\bin )(?<!\bof )"
    r"|((?:To|In order to|For|Based|Motivated|Inspired) [^,]{4,80}), (?=an? |the )"
)
BACK_REFERENCE = re.compile(
    rf"{_POINTER}|\b(?:it|them|their|so|that)$|\b(?:them|their)\b"
    r"|\bthe (?:\w+ )?(?:problem|issue|challenge|gap|limitation|question|goal|obstacle)s?$"
)


def gist(text: Text, title: Text) -> Text:
    """The sentence for a list row, cut at a clause or a word if it is too long for one."""
    name, colon, _ = title.plain.partition(": ")
    start, end = main_sentence(text, name if colon else "")
    sentence = text.slice(start, end - bool(DOUBLE_STOP.search(text.plain, end - 3, end)))
    return shortened(capitalised(sentence) if start else sentence, LONGEST_GIST)


def capitalised(text: Text) -> Text:
    """A name such as "mRNA" keeps its case, and so does a formula."""
    if not re.match(r"[a-z]+\b", text.plain) or any(mark.start == 0 for mark in text.formulas()):
        return text
    return Text(text.plain[0].upper() + text.plain[1:], text.marks)


def main_sentence(text: Text, name: str = "") -> tuple[int, int]:
    """Where the first sentence that speaks for the authors and stands alone is, else the opening.

    It starts after any words that only tie it to the sentence before.
    """
    plain, after = _without_formulas(text), 0
    while cue := _first_cue(plain, name, after):
        is_later, (start, after) = after > 0, _sentence_at(plain, cue)
        if is_later and DETAIL.search(plain, start, after):
            break
        own = _without_lead_in(plain, start, after)
        # A pointer's noun must be in view, or "this paper" would pass for one.
        pointer = POINTER.search(plain[own : min(after, own + POINTER_REACH + 30)])
        if not start or not pointer or pointer.start() > POINTER_REACH:
            return own, after
    start, end = _sentence_at(plain, 0)
    return _without_lead_in(plain, start, end), end


def _sentence_at(plain: str, cue: int) -> tuple[int, int]:
    start = 0
    # Looking back from the cue costs less than reading up to it.
    for boundary in SENTENCE_END.finditer(plain, max(0, cue - 2 * LONGEST_GIST), cue + 20):
        if boundary.end() <= cue and boundary.end() < len(plain):
            start = boundary.end() + (plain[boundary.end()] == " ")
    closing = SENTENCE_END.search(plain, max(cue, start + SHORTEST_SENTENCE))
    return start, closing.end() if closing else len(plain)


def _without_lead_in(plain: str, start: int, end: int) -> int:
    """Where a sentence starts without its "OBJECTIVE:", "However," or "To address this issue,"."""
    if plain.startswith(("We ", "This ", "In this paper"), start):  # Most do.
        return start
    is_opening = not start
    if (label := LABEL.match(plain, start, end)) and SECTIONS.match(label[0]):
        start = label.end()
    if not is_opening and (connective := CONNECTIVE.match(plain, start, end)):
        start = connective.end()
    lead = None if is_opening else LEAD_IN.match(plain, start, end)
    return lead.end() if lead and BACK_REFERENCE.search(lead[1] or lead[2]) else start


def shortened(text: Text, limit: int) -> Text:
    """The text, or as many clauses or words of it as fit, with an ellipsis."""
    if len(text.plain) <= limit:
        return text
    head = _without_formulas(text)[:limit]
    cuts = (max(head.rfind(mark) for mark in (", ", "; ", "，", "、")), head.rfind(" "))
    end = next((cut for cut in cuts if cut > limit * 0.6), limit - 1)
    end = next((mark.start for mark in text.formulas() if 0 < mark.start < end < mark.end), end)
    return text.slice(0, len(text.plain[:end].rstrip(" ,;:"))) + ELLIPSIS


def _first_cue(plain: str, name: str, after: int) -> int:
    """A place in the best sentence from `after` on, or 0 if none has a cue."""
    first = len(plain)
    for pattern in STRONG_CUES:
        if found := pattern.search(plain, after, first):
            first = found.end() - 1
    if first < len(plain) and not AFTERTHOUGHT.search(plain, max(0, first - 32), first):
        return first
    if name and (place := plain.find(f"{name} ", after)) >= 0:
        return place + 1
    return next((found.end() - 1 for cue in WEAK_CUES if (found := cue.search(plain, after))), 0)


def _without_formulas(text: Text) -> str:
    """The plain text with each formula blanked, so that no sentence ends inside one."""
    plain = text.plain
    for mark in text.formulas():
        plain = plain[: mark.start] + "X" * (mark.end - mark.start) + plain[mark.end :]
    return plain
