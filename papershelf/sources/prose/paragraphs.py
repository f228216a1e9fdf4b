"""Cuts pasted text into paragraphs and the short lines above them, however it was wrapped.

One block seldom shows its layout for certain, so it is read the way most of the file is.
"""

import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from papershelf.text.names import PARTICLES

LONGEST_TITLE = 250
SHORTEST_WHOLE_ABSTRACT = 500

DETAILS = {
    **{label: label for label in ("url", "pdf", "doi", "arxiv", "year", "date", "venue")},
    **dict.fromkeys(("keyword", "subject", "tag"), "keywords"),
    "link": "url",
    "journal": "venue",
    "comment": "notes",
}
"""From the label of a line about a paper to our key for it."""
_NAME_WORD = r"[^\Wa-z\d][\w.'’*-]*"
NAME = rf"{_NAME_WORD}(?: (?:{_NAME_WORD}|{'|'.join(sorted(PARTICLES))})){{1,4}}"
BYLINE = re.compile(rf"{NAME}(?:(?:[,;] (?:and )?| and | · ){NAME})*")

_MARKER = re.compile(
    r"(\d{1,5}[.)]|\[\d{1,5}\]|\(\d{1,5}\)|[-*•+]|\d{1,5}(?=\t)"
    r"|(?:Abstract|Paper) #?\d{1,5}(?:[:.]|$))(?:\s+|$|(?<=\d[.)])(?=[A-Z][a-z]))"
)
_HEADING = re.compile(r"(#{1,6})\s+")
# What follows the colon tells a label from a title such as "LINK: Learning in Networks".
_LABEL = re.compile(
    r"""\**( title | authors? | abstract
           | (?:url|links?|pdf)(?=[*:\ ]+<?(?:https?:|www\.))
           | (?:doi|arxiv|year|date)(?=\**:.{0,30}\d{4})
           | (?:keywords|subjects|tags|comments|venue|journal)(?=\**:)
        )\**(?:\s*[:—]\**\s*|$)""",
    re.I | re.X,
)
_ADDRESS = re.compile(
    r"(?P<url><?https?://\S+)|(?P<doi>10\.\d{4,9}/\S+)|(?P<arxiv>\d{4}\.\d{4,5}(?:v\d+)?)"
)
_COMMENT = re.compile(r"<!--.*-->")
_RULE = re.compile(r"([-=*_~] ?){3,}")
_SENTENCE_END = re.compile(r"[.!?。][\"'”’)\]}*$]{0,3}$|://\S+$")
_FULL_STOP = re.compile(r"\.[\"'”’)\]}*$]{0,3}$")
_TWO_SENTENCES = re.compile(r"[a-z)]{3}[.!?] [A-Z]")
_UNFINISHED = re.compile(
    r"([,;:-]|\b(?<![-/])(an?|the|of|and|in|for|from|on|to|using|via|with))$", re.I
)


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
    is_wrapped: bool
    level: int
    """The number of `#` before it."""
    label: str

    @property
    def style(self) -> tuple[int, bool, bool]:
        return self.level, self.is_item, self.touches_next and not self.level


def paragraphs(text: str) -> list[Paragraph]:
    blocks = list(_blocks(text))
    prose = [block for block in blocks if not all(_is_short(line.text) for line in block)]
    width = _wrapping_width(prose)
    is_dense = len(prose) == 1
    line_a_paper = is_dense or sum(map(_has_line_a_paper, prose)) > len(prose) / 2
    cut = [_pieces(block, width, line_a_paper, is_dense) for block in blocks]
    long = [piece for pieces in cut for piece in pieces if not _is_short(_joined(piece))]
    expects_titles = sum(bool(_head_size(piece[:5], width)) for piece in long) > len(long) / 2
    found: list[Paragraph] = []
    for pieces in cut:
        runs = [run for piece in pieces for run in _cut_off_heads(piece, width, expects_titles)]
        found += (_paragraph(run, run is not runs[-1]) for run in runs)
    return [paragraph for paragraph in _mark_dotted_titles(found) if paragraph.text]


def _blocks(text: str) -> Iterator[list[Line]]:
    block: list[Line] = []
    # Word processors end lines and paragraphs with characters of their own.
    text = text.replace("\u2029", "\n\n").replace("\u2028", "\n")
    is_quoted = False
    for number, raw in enumerate(text.split("\n"), 1):
        line = raw.replace("\u200b", "").strip()
        # Further down a paragraph, the sign means "greater than".
        may_quote = is_quoted or not block or block[-1].text.startswith(("#", "**"))
        if is_quoted := may_quote and f"{line} ".startswith("> "):
            line = line[1:].strip()
        if line and not _RULE.fullmatch(line) and not _COMMENT.fullmatch(line):
            block.append(Line(number, line, len(raw) - len(raw.lstrip())))
        elif block:
            yield block
            block = []
    if block:
        yield block


def _wrapping_width(blocks: Sequence[list[Line]]) -> int:
    """How long a line may be; in text that is not wrapped, longer than any title."""
    pairs = [pair for block in blocks for pair in itertools.pairwise(block)]
    overflows = sorted(_with_next_word(*pair) for pair in pairs if _runs_on(pair[1]))
    if len(overflows) <= sum(map(len, blocks)) / 5:
        return 2 * LONGEST_TITLE
    longest = max(line.indent + len(line.text) for line, _ in pairs)
    return min(overflows[len(overflows) // 50] - 1, longest)


def _runs_on(line: Line) -> bool:
    return line.text[0].islower() and not _stands_alone(line)


def _stands_alone(line: Line) -> bool:
    return bool(_ADDRESS.fullmatch(line.text)) or (
        ":" in line.text[:10] and bool(_label(line.text))
    )


def _with_next_word(line: Line, below: Line) -> int:
    """A line that would still have fitted at this length was ended on purpose."""
    return line.indent + len(line.text) + 1 + len(below.text.split(maxsplit=1)[0])


def _joined(lines: Sequence[Line]) -> str:
    text = "\n".join(line.text for line in lines)
    # A line may break after a hyphen, but "pre- and post-" keeps its space.
    return re.sub(r"(?<=\w-)\n(?!(?:and|or|to) )", "", text).replace("\n", " ")


def _is_short(text: str) -> bool:
    if _HEADING.match(text):
        return True
    text = text[marker.end() :] if (marker := _MARKER.match(text)) else text
    if label := _LABEL.match(text):
        if _label(text) in DETAILS:
            # A structured abstract has labels too.
            return len(text) <= LONGEST_TITLE and not _TWO_SENTENCES.search(text)
        return label[1].lower() != "abstract" or label.end() == len(text)
    if len(text) > LONGEST_TITLE or _FULL_STOP.search(text) or "。" in text:
        return False
    return len(text) < 80 or not re.search(r"[a-z]{3}\. [A-Z]", text)


def _pieces(block: list[Line], width: int, line_a_paper: bool, is_dense: bool) -> list[list[Line]]:
    """Part the papers that no blank line parts."""
    if _has_sentence_ends(block):
        lengths = (len(line.text) for line in block if not _is_short(line.text))
        if line_a_paper or statistics.median_low(lengths) >= SHORTEST_WHOLE_ABSTRACT:
            return [[line] for line in block]
    if len(block) == 2 and len(block[0].text) < LONGEST_TITLE < len(block[1].text) / 2:
        return [[line] for line in block]
    pieces = _cut_at_markers(block, width)
    return _cut_at_short_ends(block, width) if is_dense and len(pieces) == 1 else pieces


def _has_sentence_ends(block: Sequence[Line]) -> bool:
    """Whether lines end where sentences do, which wrapped lines seldom do."""
    prose = [bool(_SENTENCE_END.search(line.text)) for line in block if not _is_short(line.text)]
    runs_on = sum(map(_runs_on, block[1:]))
    return len(prose) > 1 and sum(prose) >= 0.7 * len(prose) and runs_on <= len(block) / 10


def _has_line_a_paper(block: Sequence[Line]) -> bool:
    several = sum(bool(_TWO_SENTENCES.search(line.text)) for line in block)
    return _has_sentence_ends(block) and several >= max(2, len(block) / 3)


def _label(text: str) -> str:
    return found[1].lower().removesuffix("s") if (found := _LABEL.match(text)) else ""


def _marker(line: Line) -> str:
    return found[1] if (found := _MARKER.match(line.text)) else ""


def _cut_at_markers(block: list[Line], width: int) -> list[list[Line]]:
    """Part numbered items, but not the numbered points inside an abstract."""
    pieces, item = [[block[0]]], block[0]
    for above, line in itertools.pairwise(block):
        if last := _marker(item):
            following = re.sub(r"\d+", lambda number: str(int(number[0]) + 1), last)
            starts = _marker(line) == following and line.indent <= item.indent + 1
        else:
            is_below_heading = above is block[0] and len(above.text) < len(line.text)
            starts = is_below_heading and _marker(line).strip("[()].") in ("1", *"-*•+")
        starts = starts and not _UNFINISHED.search(above.text[-10:].removesuffix(":"))
        label = "" if line.text[0].islower() else _label(line.text)
        if label in DETAILS and not _label(pieces[-1][0].text):
            # Wrapping may bring an abstract's own "Link: https://..." to the start of a line.
            label = "" if len(above.text) <= width < _with_next_word(above, line) else label
        if starts or _HEADING.match(line.text) or label:
            pieces.append([])
            item = line if starts else item
        pieces[-1].append(line)
    return pieces


def _cut_at_short_ends(block: list[Line], width: int) -> list[list[Line]]:
    pieces = [[block[0]]]
    for above, line in itertools.pairwise(block):
        stops_early = _with_next_word(above, line) <= width or line.indent > above.indent
        if stops_early and _SENTENCE_END.search(above.text) and len(pieces[-1]) > 2:
            pieces.append([])
        pieces[-1].append(line)
    return pieces


def _cut_off_heads(lines: list[Line], width: int, expects_titles: bool) -> Iterator[list[Line]]:
    """Part a heading, a title and authors from the paragraph right below them."""
    start = 0
    while size := _head_size(lines[start : start + 5], width):
        yield lines[start : start + size]
        start += size
    # A title that fills its line shows only by its words. A heading may be above it.
    lacks_title = start == 0 or (start == 1 and lines[0].number == 1 and _is_title_case(lines[1]))
    if expects_titles and lacks_title and (size := _likely_title_size(lines[start:])):
        yield lines[start : start + size]
        start += size
    yield lines[start:]


def _head_size(lines: Sequence[Line], width: int) -> int:
    """How many lines at the start are set apart by a break that wrapping did not make."""
    if len(lines) > 1 and _HEADING.match(lines[0].text):
        return 1
    for size in _title_sizes(lines):
        last, below = lines[size - 1], lines[size]
        # A number may have been put before a line that was wrapped already.
        is_unwrapped = len(last.text) - len(_marker(last)) > width + 2 > len(below.text)
        is_above_names = ", " in below.text and BYLINE.fullmatch(below.text)
        if _with_next_word(last, below) <= width or is_unwrapped or is_above_names:
            return size
    return 0


def _title_sizes(lines: Sequence[Line]) -> Iterator[int]:
    """Each number of lines after which a title could end."""
    for size in range(1, min(4, len(lines))):
        title = _joined(lines[:size])
        if not _is_short(title) or (size > 1 and re.search(r"[a-z]{3}\. ", title)):
            return
        first_word = lines[size].text.split(maxsplit=1)[0]
        goes_on = first_word.islower() and not _stands_alone(lines[size])
        if not _UNFINISHED.search(title.removesuffix(":")) and not goes_on:
            yield size


def _likely_title_size(lines: Sequence[Line]) -> int:
    if _is_short(_joined(lines)):
        return 0
    sizes = list(_title_sizes(lines))
    return min(sizes, key=lambda size: _is_title_case(lines[size]), default=0)


def _is_title_case(line: Line) -> bool:
    words = [word for word in line.text.split() if len(word) > 4 and word[0].isalpha()]
    return not any(word[0].islower() for word in words)


def _paragraph(lines: Sequence[Line], touches_next: bool) -> Paragraph:
    text = _joined(lines)
    is_short = _is_short(text)
    heading = _HEADING.match(text)
    text = text[heading.end() :].rstrip("# ") if heading else text
    marker = _MARKER.match(text)
    text = text[marker.end() :] if marker else text
    label = _label(text)
    if label and (label not in DETAILS or (is_short and not heading)):
        text = _LABEL.sub("", text, 1)
    else:
        label = str(address.lastgroup) if (address := _ADDRESS.fullmatch(text)) else ""
    if is_short:
        text = re.sub(r"^(\*\*|__|[=-]{2,} )(.+?) ?(?:\1|[=-]{2,})$", r"\2", text).removesuffix(":")
    return Paragraph(
        lines[0].number,
        text,
        is_short,
        touches_next,
        is_item=bool(marker),
        is_indented=lines[0].indent > 0,
        is_wrapped=len(lines) > 1,
        level=len(heading[1]) if heading else 0,
        label=label,
    )


def _mark_dotted_titles(found: list[Paragraph]) -> list[Paragraph]:
    """One short sentence right above a whole abstract, as PubMed's titles are, is a title too."""
    marked = list(found)
    for index, (paragraph, below) in enumerate(itertools.pairwise(found)):
        is_brief = len(paragraph.text) < 160 and not _TWO_SENTENCES.search(paragraph.text)
        if is_brief and paragraph.touches_next and len(below.text) >= SHORTEST_WHOLE_ABSTRACT:
            marked[index] = paragraph._replace(is_short=True)
    return marked
