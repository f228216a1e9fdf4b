"""Which words of an entry are its title.

Each entry offers candidates: what is bold, linked, quoted or in italics, and the plain words
before the details begin. A candidate is judged by itself and by how well the same choice does in
all the entries of its list, since a list repeats one pattern.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from papershelf.sources.prose.blocks import ESCAPED, ShownLine
from papershelf.sources.prose.labels import split_label
from papershelf.sources.prose.links import GAP, masked
from papershelf.sources.recognise.dates import DATE
from papershelf.sources.recognise.identifiers import leads_to_paper
from papershelf.sources.recognise.labels import names_a_link
from papershelf.sources.recognise.nameruns import SAME_AUTHORS, byline_at, is_byline
from papershelf.sources.recognise.venues import KNOWN_VENUE, VENUE_WORD, has_date, is_imprint
from papershelf.text import Text

FULL_WORDS = 5
"""More words than these make a candidate no likelier."""
LONGEST_TITLE = 300
STYLE_WEIGHTS = {"strong": 1.0, "link": 1.0, "quoted": 1.0, "em": 0.75, "plain": 0.7}
AFTER_PLAIN_WEIGHTS = {"strong": 0.8, "link": 0.8, "quoted": 0.8, "em": 0.4}
"""For a candidate that comes after plain words that could be the title."""
SECOND_LINE_WEIGHT = 0.6
LABELLED = 2
USUAL_SCORE = 0.35
"""The mean score from which a pattern is that of a list's titles."""
MOST_MARKS = 30
UNLIKELY = 0.05
"""The score of what looks like names or a venue, which only the list's pattern makes a title."""

_QUOTED = re.compile(
    r'["“]([^"“”]{2,400})["”]|(?<![\w)])[‘\'](\w.{2,400}?)[’\'](?=[,.]? |[,.]?$)|《(.{2,200}?)》'
)
_BRACKETED = re.compile(r"\[([^\[\]]{20,})\]")
_TAG = re.compile(r"[\[(【]([^\[\]()【】\u2060]{0,60})[\])】]")
_FILLER = re.compile(r"[^\w\"“‘'《\[(【$¿¡#@<\\]*")
_NUMBER = re.compile(r"\d{1,4}[.)] ")
_LEADING_IMPRINT = re.compile(
    rf"(?:{DATE.pattern}(?:[ ,_-]{{1,2}}"
    rf"(?:{KNOWN_VENUE.pattern}|[\w&+/-]{{2,16}}(?: [A-Z]+)?(?= [-–—|] )))?"
    rf"|(?:{KNOWN_VENUE.pattern}|[A-Z]{{2,9}}(?=[ '’-]?(?:20)?\d\d[.:,]? [-–—|]))"
    r"[ '’-]?\d{2,4}(?:[./]\d\d?)?)(?=[.:,] | [-–—|]|[-–—] )"
)
_LAST_VENUE = (
    rf"(?<=[a-z]{{3}})(?<!the|for|rom) (?=[A-Z]){KNOWN_VENUE.pattern}"
    rf" ?20\d\d(?= ?(?:[【\[{GAP}]|$))"
)
_BOUNDARY = re.compile(
    rf"(?P<hard>{GAP}|, [\"“]|\[[JCMD]\]| [|｜] |{_LAST_VENUE})|"
    r"(?P<stop>(?<![A-Z]\.[A-Z])(?<! [A-Z])(?<!\bvs)(?<!e\.g)(?<!i\.e)[.。](?: |$))"
    r"|(?P<soft>[,;，] | ?[|｜·•] ?|(?<=[?!]) | ?(?=[(\[（])| [-–—]{1,2} |—| by | in (?=[A-Z]))"
)
_SUBTITLE = re.compile(r"(?::| [-–—]) [A-Z][\w-]*(?: [a-z]{1,4}){0,2} [A-Z]")
_IN_VENUE = re.compile(r", [Ii]n:? ")
UNFINISHED = re.compile(r"(?:[,&]|\w-|\b(?:an?|the|of|and|in|for|from|on|to|using|via|with))$")
_EDGE = re.compile(r"[\s,;:|·\ufe0f\u200d\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff–—-]")


class TitleCandidate(NamedTuple):
    score: float
    pattern: tuple[int, str, int]
    """Its line in the entry, its style, and how many of that style come before it.

    Plain words count as the second where they follow the authors."""
    start: int
    end: int

    @property
    def style(self) -> str:
        return self.pattern[1]


def title_candidates(lines: Sequence[ShownLine]) -> list[TitleCandidate]:
    """Best first."""
    found: list[TitleCandidate] = []
    for index, line in enumerate(lines[:3]):
        label, start = split_label(line, is_first=index == 0)
        if label.lower() == "title":
            span = _marked_range(masked(line.text), start, len(line.text.plain))
            return [TitleCandidate(LABELLED, (index, "strong", 0), *span)]
        if not label:
            weight = SECOND_LINE_WEIGHT if any(one.score > UNLIKELY for one in found) else 1
            seen: Counter[str] = Counter()
            for style, score, start, end in _candidates(line.text):
                if style == "after names":
                    style, seen["plain"] = "plain", 1
                found.append(
                    TitleCandidate(score * weight, (index, style, seen[style]), start, end)
                )
                seen[style] += 1
        if any(one.score == 1 for one in found):
            break
    return sorted(found, key=lambda one: -one.score)


def chosen_titles(entries: Sequence[list[TitleCandidate]]) -> list[TitleCandidate | None]:
    """For each entry of a list, the candidate that it and the others agree on."""
    totals: Counter[tuple[int, str, int]] = Counter()
    for candidates in entries:
        totals.update({one.pattern: one.score for one in candidates})

    def support(one: TitleCandidate) -> float:
        return one.score + totals[one.pattern] / len(entries)

    def is_usual(one: TitleCandidate) -> bool:
        """Words that look like names are still the title where the others have theirs."""
        return one.style != "plain" or totals[one.pattern] > USUAL_SCORE * len(entries)

    best = (max(candidates, key=support, default=None) for candidates in entries)
    return [one if one and (one.score > UNLIKELY or is_usual(one)) else None for one in best]


def _candidates(text: Text) -> Iterator[tuple[str, float, int, int]]:
    plain = masked(text)
    lead = 0 if SAME_AUTHORS.match(plain) else _after_tags(text, plain, 0)
    starts = [lead]
    if byline := byline_at(plain, lead):
        after = _after_tags(text, plain, byline.end)
        after = date.end() if (date := DATE.match(plain, after)) else after
        starts.append(_after_tags(text, plain, after))
    unmarked = [_trimmed(plain, start, _plain_end(text, plain, start)) for start in starts]
    # "Our work on [Tides](...)" is a sentence.
    scores = [0 if UNFINISHED.search(plain[a:b]) else _score(plain[a:b]) for a, b in unmarked]
    if byline and byline.is_sure:
        scores[0] = min(scores[0], UNLIKELY) * (plain.count(",", *unmarked[0]) < 2)
    if is_byline(plain) or plain.startswith((', "', ", “"), unmarked[-1][1]):
        scores = [min(score, UNLIKELY) for score in scores]
    spans = [(mark.start, mark.end, str(mark.kind)) for mark in text.marks]
    spans += [(*found.span(found.lastindex or 0), "quoted") for found in _QUOTED.finditer(plain)]
    for opening, closing, style in sorted(spans, key=lambda at: (at[0], -at[1]))[:MOST_MARKS]:
        if style not in STYLE_WEIGHTS or _is_inside_sentence(text, plain, opening, closing, style):
            continue
        start, end = _marked_range(plain, opening, closing)
        if score := _score(plain[start:end]):
            # Whatever is marked right after the authors is the title, however short.
            if byline and byline.is_sure and opening <= starts[-1] + 1 <= closing:
                score = 1
            comes_late = scores[-1] > 0.5 and unmarked[-1][1] <= start
            is_name = (
                opening == lead and closing < unmarked[0][1] and plain.count(" ", lead, closing) < 2
            )
            if (
                is_name
                and scores[0] > 0.3
                and ":" in plain[closing - 1 : closing + 1]
                and _has_subtitle(text, closing)
            ):
                score = UNLIKELY
            # In "[**Short name**] Title", the bold words are a tag.
            if closing <= lead and max(scores) > UNLIKELY:
                score = UNLIKELY
            weights = AFTER_PLAIN_WEIGHTS if comes_late else STYLE_WEIGHTS
            yield style, score * weights[style], start, end
    for style, score, span in zip(("plain", "after names"), scores, unmarked, strict=False):
        if score:
            yield style, score * STYLE_WEIGHTS["plain"], *_unquoted(plain, *span)


def _score(words: str) -> float:
    if not re.search(r"[^\W\d_]", words) or len(words) > LONGEST_TITLE or names_a_link(words):
        return 0
    byline = byline_at(words, 0)
    is_names = byline is not None and words[byline.end :][:2] in ("", ".", ". ")
    is_aside = re.fullmatch(r"\([^()]*\)", words)
    is_sure = is_names and byline is not None and byline.is_sure
    if is_aside or is_sure or is_imprint(words) or is_byline(words):
        return UNLIKELY
    count = len(words.split()) + len(re.findall("[\u3040-\u9fff]", words)) / 2
    return (1 if is_names else min(count, FULL_WORDS)) / FULL_WORDS


def _after_tags(text: Text, plain: str, start: int) -> int:
    """Skip what comes before a title or its authors: signs, a number, a date, `[ICML 2021]`."""
    while True:
        filler = _FILLER.match(plain, start)
        start = filler.end() if filler else start
        code = [mark.end for mark in text.marks if mark.kind == "code" and mark.start == start]
        found = (
            _TAG.match(plain, start)
            or _NUMBER.match(plain, start)
            or _LEADING_IMPRINT.match(plain, start)
        )
        if not found and not code:
            return start
        start = found.end() if found else code[0]


def _plain_end(text: Text, plain: str, start: int) -> int:
    """Where names, a date, a venue, a link or another sentence begin."""
    if (quoted := _QUOTED.match(plain, start)) and quoted[0][-2] in ".,":
        return quoted.end()
    marked = (
        at
        for mark in text.marks
        if mark.kind in ("em", "strong", "code", "link")
        for at in (mark.start, mark.end)
    )
    limit = next(
        (
            at
            for at in sorted(marked)
            if at > start and _starts_details(plain, at, ":" not in plain[at - 1 : at + 1])
        ),
        len(plain),
    )
    # A link is a thing by itself, unless it is the short name before a title.
    links = (at for mark in text.marks if mark.kind == "link" for at in (mark.start, mark.end))
    limit = min([limit, *(at for at in links if at > start and not _has_subtitle(text, at))])
    if styled := _IN_VENUE.search(plain, start, limit + 1):
        is_italic = any(mark.start == styled.end() and mark.kind != "math" for mark in text.marks)
        limit = styled.start() if is_italic else limit
    for boundary in _BOUNDARY.finditer(plain, start + 1, limit):
        is_set_off = boundary[0] in (" by ", " ") or _is_name_and_venue(plain, boundary)
        if boundary.lastgroup != "soft" or _starts_details(plain, boundary.end(), is_set_off):
            return boundary.start()
    return limit


def _has_subtitle(text: Text, at: int) -> bool:
    """After a short name that links to a paper, any words are the rest of its title."""
    link = next((mark for mark in text.marks if mark.end == at and mark.kind == "link"), None)
    is_short = link and text.plain.count(" ", link.start, at) < 2 and leads_to_paper(link.target)
    return bool(
        _SUBTITLE.match(text.plain, at) or (is_short and ":" in text.plain[at - 1 : at + 1])
    )


def _is_name_and_venue(plain: str, dash: re.Match[str]) -> bool:
    """As after the dash in "Mud and Memory - Cy Cedar, ICML 2021"."""
    _, comma, rest = plain[dash.end() : dash.end() + 80].partition(", ")
    return dash[0].strip() in ("-", "–", "—") and bool(comma) and has_date(rest)


def _starts_details(plain: str, at: int, is_set_off: bool) -> bool:
    """One name is enough where it is set off: in italics, after "by" or after a question."""
    rest = plain[at : at + 200].lstrip()
    if rest[:1] in ("(", "[", "（"):
        inside = re.split(r"[)\]）]", rest[1:], maxsplit=1)[0]
        return (
            inside.startswith((GAP, "@"))
            or bool(re.search(r" ed\.$|thesis|dissertation", inside))
            or is_imprint(inside)
            or bool(DATE.search(inside))
        )
    byline = byline_at(rest, 0)
    if byline and (byline.is_sure or (is_set_off and rest[byline.end :][:1] in f".,{GAP}")):
        return True
    piece = re.split(rf"[(\[{GAP}]|[,.] ", rest, maxsplit=1)[0]
    starts_venue = VENUE_WORD.match(piece.removeprefix("in ").removeprefix("In "))
    return bool(
        starts_venue
        or DATE.fullmatch(piece.strip(" ."))
        or (piece[:1].isupper() and is_imprint(piece))
    )


def _is_inside_sentence(text: Text, plain: str, start: int, end: int, style: str) -> bool:
    """Whether marked words are only stressed or quoted among others, as a species is."""
    if style in ("strong", "link"):
        return False
    before, after = plain[: start - (style == "quoted")], plain[end + (style == "quoted") :]
    follows_word = re.search(r"\b[a-z]+ $", before[-30:]) and not before.endswith(" al ")
    is_ended = plain[end - 1] in ",." or re.match(r" (?:by|in) [A-Z]", after)
    return bool(follows_word or (not is_ended and re.match(r" [a-z]|: \w", after)))


def _marked_range(plain: str, start: int, end: int) -> tuple[int, int]:
    """Without the links, the venue and the quotes that are often bold along with the title."""
    start, end = _trimmed(plain, start, end)
    while (tag := _TAG.match(plain, start, end)) and (
        is_imprint(tag[1]) or not tag[1].strip(f"0123456789{GAP}")
    ):
        start, end = _trimmed(plain, tag.end(), end)
    if number := _NUMBER.match(plain, start, end):
        start = number.end()
    for boundary in re.finditer(rf"\[?{GAP}| ?[(\[](?!{ESCAPED})|[,.] | [-–—|] ", plain[start:end]):
        rest = plain[start + boundary.start() : end][:LONGEST_TITLE]
        # A year in brackets goes with the venue beside it, and not with the words before.
        has_year = ESCAPED not in rest and re.match(r" ?[(\[]?[^(\[]*\d\d|.*\(\d{4}\)", rest)
        if GAP in boundary[0] or (has_year and is_imprint(rest)):
            end = start + boundary.start()
            break
    return _unquoted(plain, *_trimmed(plain, start, end))


def _unquoted(plain: str, start: int, end: int) -> tuple[int, int]:
    quoted = _QUOTED.fullmatch(plain, start, end) or _BRACKETED.fullmatch(plain, start, end)
    return _trimmed(plain, *quoted.span(quoted.lastindex or 0)) if quoted else (start, end)


def _trimmed(plain: str, start: int, end: int) -> tuple[int, int]:
    while start < end and _EDGE.match(plain[start]):
        start += 1
    while start < end and (_EDGE.match(plain[end - 1]) or plain[end - 1] in "[("):
        end -= 1
    return start, end - (plain[start:end].endswith(".") and not plain[start:end].endswith(".."))
