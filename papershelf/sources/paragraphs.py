"""Cuts pasted text into paragraphs and the short lines above them, however it was wrapped."""

import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

LONGEST_TITLE = 250
SHORTEST_WHOLE_ABSTRACT = 500

_MARKER = re.compile(r"(?:(\d{1,5})[.)]|\[(\d{1,5})\]|\((\d{1,5})\)|[-*•+])(?:\s+|$)")
_HEADING = re.compile(r"(#{1,6})\s+")
_LABEL = re.compile(r"\**(title|authors?|abstract)\**(?:\s*[:—]\**\s*|$)", re.I)
_RULE = re.compile(r"([-=*_~] ?){3,}")
_SENTENCE_END = re.compile(r"[.!?。][\"'”’)\]}*$]{0,3}$|://\S+$")
_FULL_STOP = re.compile(r"[.。][\"'”’)\]}*$]{0,3}$")
_TWO_SENTENCES = re.compile(r"[a-z)]{3}[.!?] [A-Z]")


class Line(NamedTuple):
    number: int
    text: str
    indent: int


class Paragraph(NamedTuple):
    line: int
    text: str
    is_short: bool
    """A heading, a title or a list of authors."""
    touches_next: bool
    is_item: bool
    is_indented: bool
    level: int
    """The number of `#` before it."""
    label: str

    @property
    def style(self) -> tuple[int, bool, bool]:
        return self.level, self.is_item, self.touches_next and not self.level


def paragraphs(text: str) -> list[Paragraph]:
    blocks = list(_blocks(text))
    long_blocks = [block for block in blocks if not all(_is_short(line.text) for line in block)]
    is_one_block = len(long_blocks) == 1
    line_a_paper = is_one_block or sum(map(_has_line_a_paper, long_blocks)) > len(long_blocks) / 2
    found: list[Paragraph] = []
    for block in blocks:
        if _has_whole_abstracts(block) or (line_a_paper and _has_sentence_ends(block)):
            runs = [[line] for line in block]
        else:
            pieces = _cut_at_markers(block)
            if is_one_block and len(pieces) == 1:
                pieces = _cut_at_short_ends(block)
            runs = [run for piece in pieces for run in _cut_off_heads(piece)]
        found += (_paragraph(run, run is not runs[-1]) for run in runs)
    return [paragraph for paragraph in _mark_dotted_titles(found) if paragraph.text]


def _blocks(text: str) -> Iterator[list[Line]]:
    block: list[Line] = []
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.strip().strip("\u200b")
        if line and not _RULE.fullmatch(line):
            block.append(Line(number, line, len(raw) - len(raw.lstrip())))
        elif block:
            yield block
            block = []
    if block:
        yield block


def _is_short(text: str) -> bool:
    if _HEADING.match(text):
        return True
    text = text[marker.end() :] if (marker := _MARKER.match(text)) else text
    if label := _LABEL.match(text):
        return label[1].lower() != "abstract" or label.end() == len(text)
    if len(text) > LONGEST_TITLE or _FULL_STOP.search(text):
        return False
    return len(text) < 120 or not re.search(r"[a-z]{3}\. [A-Z]", text)


def _has_sentence_ends(block: Sequence[Line]) -> bool:
    """Whether lines end where sentences do, which wrapped lines seldom do."""
    ends = [bool(_SENTENCE_END.search(line.text)) for line in block]
    prose = [end for end, line in zip(ends, block, strict=True) if not _is_short(line.text)]
    runs_on = sum(line.text[0].islower() for line in block[1:])
    return len(prose) > 1 and sum(prose) >= 0.7 * len(prose) and runs_on <= len(block) / 10


def _has_line_a_paper(block: Sequence[Line]) -> bool:
    several = sum(bool(_TWO_SENTENCES.search(line.text)) for line in block)
    return _has_sentence_ends(block) and several >= max(2, len(block) / 3)


def _has_whole_abstracts(block: Sequence[Line]) -> bool:
    lengths = [len(line.text) for line in block if not _is_short(line.text)]
    return _has_sentence_ends(block) and statistics.median_low(lengths) >= SHORTEST_WHOLE_ABSTRACT


def _marker(line: Line) -> int | None:
    """An item's number, and 0 for a bullet."""
    found = _MARKER.match(line.text)
    return int(found[found.lastindex]) if found and found.lastindex else 0 if found else None


def _cut_at_markers(block: list[Line]) -> list[list[Line]]:
    """Part numbered items, but not the numbered points inside an abstract."""
    pieces = [[block[0]]]
    last = _marker(block[0])
    for index, (above, line) in enumerate(itertools.pairwise(block)):
        number = _marker(line)
        if last is None:
            starts = index == 0 and number in (0, 1) and len(above.text) < len(line.text)
        else:
            starts = number == (last and last + 1) and line.indent <= pieces[-1][0].indent + 1
        label = _LABEL.match(line.text)
        if starts or _HEADING.match(line.text) or (label and label[0].strip("* ") != "abstract"):
            pieces.append([])
            last = number if starts else last
        pieces[-1].append(line)
    return pieces


def _cut_at_short_ends(block: list[Line]) -> list[list[Line]]:
    """Part wrapped abstracts that have no blank line between them."""
    width = max(len(line.text) for line in block)
    pieces = [[block[0]]]
    for above, line in itertools.pairwise(block):
        stops_early = _leaves_room(above, line, width * 0.9) or line.indent > above.indent
        if stops_early and _SENTENCE_END.search(above.text) and len(pieces[-1]) > 3:
            pieces.append([])
        pieces[-1].append(line)
    return pieces


def _leaves_room(line: Line, below: Line, width: float) -> bool:
    return len(line.text) + 1 + len(below.text.split(maxsplit=1)[0]) <= width


def _cut_off_heads(lines: list[Line]) -> Iterator[list[Line]]:
    """Part a heading, a title and authors from the paragraph right below them."""
    for _ in range(3):
        if not (size := _head_size(lines)):
            break
        yield lines[:size]
        lines = lines[size:]
    if len(lines) > 1 and _is_list_of_titles(lines):
        yield from ([line] for line in lines)
    else:
        yield lines


def _is_list_of_titles(lines: Sequence[Line]) -> bool:
    runs_on = sum(line.text[0].islower() for line in lines)
    return runs_on <= len(lines) / 10 and all(_is_short(line.text) for line in lines)


def _head_size(lines: Sequence[Line]) -> int:
    """How many lines at the start are a title, which may itself be wrapped."""
    if len(lines) > 1 and _HEADING.match(lines[0].text):
        return 1
    for size in range(1, min(4, len(lines))):
        title = " ".join(line.text for line in lines[:size])
        last, below = lines[size - 1], lines[size]
        if not _is_short(title) or (size > 1 and re.search(r"[a-z]{3}\. ", title)):
            break
        if below.text[0].islower() or re.search(r"([,;-]|\b(an?|the|of|and|in|for|to))$", title):
            continue
        width = max(len(line.text) for line in lines[size:])
        is_wrapped = len(lines) > size + 2
        if _leaves_room(last, below, width * (0.8 if size == 1 else 0.6)):
            return size if size == 1 or width < LONGEST_TITLE else 0
        if is_wrapped and size == 1 and len(title) > width * 1.15:
            return size
        if _is_title_case(title) and not _is_title_case(" ".join(below.text.split()[:12])):
            return size
    return 0


def _is_title_case(text: str) -> bool:
    words = [word for word in text.split() if len(word) > 4 and word[0].isalpha()]
    return len(words) > 1 and sum(word[0].islower() for word in words) <= len(words) / 6


def _paragraph(lines: Sequence[Line], touches_next: bool) -> Paragraph:
    text = "\n".join(line.text for line in lines)
    # A line may break after a hyphen, but "pre- and post-" keeps its space.
    text = re.sub(r"(?<=\w-)\n(?!(?:and|or|to) )", "", text).replace("\n", " ")
    is_short = _is_short(text)
    heading = _HEADING.match(text)
    text = text[heading.end() :].rstrip("# ") if heading else text
    marker = _MARKER.match(text)
    text = text[marker.end() :] if marker else text
    label = _LABEL.match(text)
    text = text[label.end() :] if label else text
    if is_short:
        text = re.sub(r"^(\*\*|__)(.+)\1$", r"\2", text).removesuffix(":")
    return Paragraph(
        lines[0].number,
        text,
        is_short,
        touches_next,
        is_item=bool(marker),
        is_indented=lines[0].indent > 0,
        level=len(heading[1]) if heading else 0,
        label=label[1].lower().removesuffix("s") if label else "",
    )


def _mark_dotted_titles(found: list[Paragraph]) -> list[Paragraph]:
    """One short sentence among whole abstracts, as PubMed's titles are, is a title too."""
    marked = list(found)
    for index, (paragraph, below) in enumerate(itertools.pairwise(found)):
        is_brief = len(paragraph.text) < 160 and not _TWO_SENTENCES.search(paragraph.text)
        if is_brief and paragraph.touches_next and len(below.text) >= SHORTEST_WHOLE_ABSTRACT:
            marked[index] = paragraph._replace(is_short=True)
    return marked
