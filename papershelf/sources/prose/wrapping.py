"""Tells the line ends that wrapping made from those that part an entry or end one."""

import re
from collections.abc import Iterator
from dataclasses import replace

from papershelf.sources.prose.blocks import ShownBlock, ShownLine
from papershelf.sources.prose.description import is_prose
from papershelf.sources.prose.entry import NUMBER, ListEntry, starts_reference
from papershelf.sources.prose.links import GAP, masked
from papershelf.sources.prose.titles import (
    UNFINISHED,
)
from papershelf.sources.recognise.nameruns import byline_at
from papershelf.sources.recognise.venues import has_date, is_imprint
from papershelf.text import Text

LONGEST_LINE = 5000
"""Joining stops here, since each join copies the line."""
_DIVIDER = re.compile(r"([-=*~—–])\1+ ?\w.{0,60}?\1{2,}")


def parted(block: ShownBlock) -> Iterator[ShownBlock]:
    """Join lines that were only wrapped, and part entries that no blank line parts."""
    if len(block.lines) < 2 or block.kind == "row":
        yield block
        return
    if _DIVIDER.fullmatch(block.lines[0].text.plain):
        yield from parted(replace(block, lines=block.lines[1:]))
        return
    first = ListEntry(replace(block, lines=block.lines[:1]), [])
    is_reference = starts_reference(block.lines[0].text)
    lines = [block.lines[0]]
    for line in block.lines[1:]:
        is_joinable = line.is_wrapped and len(lines[-1].text.plain) < LONGEST_LINE
        if _starts_another(first, lines, ListEntry(replace(block, lines=[line]), []), is_reference):
            yield replace(block, lines=lines)
            lines = [line]
        elif is_joinable and (is_reference or _runs_on(lines[-1].text, line.text)):
            space = "" if re.search(r"\w-$", lines[-1].text.plain[-2:]) else " "
            text, badges = lines[-1].text + Text(space) + line.text, lines[-1].badges + line.badges
            lines[-1] = lines[-1]._replace(text=text, badges=badges)
        else:
            lines.append(line)
    yield replace(block, lines=lines)


def _starts_another(
    first: ListEntry, lines: list[ShownLine], line: ListEntry, is_reference: bool
) -> bool:
    text = line.block.lines[0].text
    if NUMBER.match(first.block.lines[0].text.plain):
        return bool(NUMBER.match(masked(text))) and not has_date(text.plain[:6])
    if is_reference:
        if UNFINISHED.search(lines[-1].text.plain[-10:]) or not starts_reference(text):
            return False
        above = " ".join(one.text.plain for one in lines[-3:])
        goes_on = has_date(text.plain) or text.plain.endswith(",") or line.words > 3
        return goes_on and (has_date(above) or ". (" in above)
    if first.block.kind != "paragraph" or not first.title or line.style != first.style:
        return False
    if first.is_marked:
        return line.is_marked and line.words > 2
    return first.opening.has_details and line.opening.has_details and line.words > 2


def _runs_on(above: Text, line: Text) -> bool:
    first_word = line.plain.split()[0]
    is_lower = first_word.isalpha() and first_word.islower() and not is_imprint(line.plain[:20])
    starts_marked = any(mark.start <= 1 for mark in line.marks)
    ends_marked = any(mark.end >= len(above.plain) - 1 for mark in above.marks)
    is_unfinished = UNFINISHED.search(above.plain[-10:])
    is_paragraph = is_prose(above.plain) and is_prose(line.plain) and len(above.plain) > 60
    words, gap, _ = masked(line).partition(GAP)
    is_long_title = len(above.plain) > 60 and not above.marks and above.plain[-1].isalpha()
    is_its_end = (
        is_long_title
        and gap
        and words.count(" ") > 1
        and not (byline_at(words) or has_date(words + above.plain))
    )
    goes_on = is_lower or is_unfinished or is_paragraph or (is_its_end and not is_imprint(words))
    return not starts_marked and not ends_marked and bool(goes_on)
