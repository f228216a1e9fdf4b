"""Groups a file's parts into entries, each under its headings.

An entry starts at a part with a title, and goes on through the parts that only add details to
it. A title above other titles is a heading, and a heading above details is a title.
"""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from papershelf.sources.prose.blocks import ESCAPED, SUMMARY_LEVEL, ShownBlock, ShownLine
from papershelf.sources.prose.description import Description
from papershelf.sources.prose.outline import ListHeading, name_of
from papershelf.sources.prose.parts import Part
from papershelf.sources.recognise.dates import YEAR
from papershelf.sources.recognise.identifiers import web_address
from papershelf.sources.recognise.venues import has_date, is_imprint
from papershelf.text import Text

BELOW_HEADINGS = SUMMARY_LEVEL + 2
"""The level of a paragraph that serves as a heading; an item's is its depth more."""
LONGEST_HEADING = 7
"""In words. A longer bullet above unmarked ones is a title above remarks."""
MOST_PAPER_LINKS = 4
"""With more links to papers below it, a heading is not one paper's title."""


@dataclass
class ListEntry:
    parts: list[Part]
    headings: tuple[ListHeading, ...]

    @property
    def first(self) -> Part:
        return self.parts[0]

    @functools.cached_property
    def paper(self) -> Description:
        """All that its parts say."""
        if len(self.parts) == 1:
            return self.first.opening
        paper = Description()
        for part in self.parts:
            part.add_to(paper, is_first=part is self.first)
        return paper

    @property
    def lines(self) -> list[ShownLine]:
        return [line for part in self.parts for line in part.block.lines]

    @property
    def line(self) -> int:
        return self.first.block.lines[0].number

    @property
    def shown(self) -> str:
        return " ".join(line.text.plain for line in self.lines).replace(ESCAPED, "")

    @property
    def starts_with_title(self) -> bool:
        return 0 <= self.shown.find(self.paper.title.plain) < 3

    @property
    def heading(self) -> str:
        return name_of(self.headings[-1]) if self.headings else ""


def list_entries(parts: Sequence[Part]) -> tuple[list[ListEntry], list[ListHeading]]:
    """The entries, and all of the file's own headings."""
    titles = _titles_among_headings(parts)
    entries: list[ListEntry] = []
    outline: list[ListHeading] = []
    above: tuple[ListHeading, ...] = ()
    current: ListEntry | None = None
    for at, part in enumerate(parts):
        block = part.block
        if block.kind == "heading" and at not in titles:
            heading = _heading(block, _level(block, parts[at + 1 : at + 2], above, entries))
            outline.append(heading)
            above, current = (*_outside(above, heading.level), heading), None
        elif _heads(part, parts[at + 1 : at + 2], current):
            heading = _heading(block, BELOW_HEADINGS + block.depth)
            above, current = (*_outside(above, heading.level), heading), None
        elif current and _continues(current.first, part):
            current.parts.append(part)
        elif current and _is_named_by(part, current):
            current.parts.insert(0, part)
        else:
            level = block.depth if block.kind == "heading" else BELOW_HEADINGS + max(block.depth, 1)
            above = _outside(above, level)
            entries.append(ListEntry([part], above))
            is_talk = part.is_prose and block.kind == "paragraph"
            current = None if is_talk else entries[-1]
    return entries, outline


def _heading(block: ShownBlock, level: float) -> ListHeading:
    line = block.lines[0] if block.lines else ShownLine(0, Text())
    return ListHeading(line.number, level, line.text)


def _level(
    block: ShownBlock,
    following: Sequence[Part],
    above: Sequence[ListHeading],
    entries: Sequence[ListEntry],
) -> float:
    """A year may head topics, or part of a topic, though all their headings are of one level."""
    if not (block.lines and re.fullmatch(rf"{YEAR}:?", block.lines[0].text.plain)):
        return block.depth
    below = [one.block for one in following if one.block.kind == "heading" and one.block.lines]
    if below and below[0].depth == block.depth and not has_date(below[0].lines[0].text.plain):
        return block.depth - 0.5
    peers = {one for one in above if one.level == block.depth and not has_date(one.text.plain)}
    is_in_use = entries and peers.intersection(entries[-1].headings)
    is_nested = any(one.level == block.depth + 0.5 for one in above)
    return block.depth + 0.5 * bool(peers and (is_nested or not is_in_use))


def _outside(headings: tuple[ListHeading, ...], level: float) -> tuple[ListHeading, ...]:
    return tuple(heading for heading in headings if heading.level < level)


def _titles_among_headings(parts: Sequence[Part]) -> set[int]:
    """Those with one paper's details below them, at the levels where that is usual."""
    starts = [at for at, part in enumerate(parts) if part.block.kind == "heading"]
    votes: Counter[int] = Counter()
    possible = []
    for start, end in itertools.pairwise([*starts, len(parts)]):
        heading, body = parts[start], parts[start + 1 : end]
        if start == starts[0] and heading.block.depth == 1:
            continue
        is_linked = heading.is_marked and any(web_address(url) for _, url in heading.opening.links)
        has_papers = any(map(_is_listed, body))
        said = ListEntry([heading, *body], ()).paper if not has_papers else heading.opening
        is_one = sum(link.is_scholarly for link in said.links) <= MOST_PAPER_LINKS
        is_described = said.is_scholarly or "authors" in said.values
        is_paper = heading.words > 1 and (is_linked or is_described)
        if body or is_paper:
            votes[heading.block.depth] += 1 if is_paper and is_one and not has_papers else -1
        if heading.opening.title and (is_linked or (body and not has_papers) or heading.is_whole):
            possible += [start] * (heading.has_title or said.is_scholarly)
    return {at for at in possible if votes[parts[at].block.depth] > 0}


def _is_listed(part: Part) -> bool:
    """Whether it looks like an entry of a list, rather than a detail of one."""
    is_titled = part.words > 2 and not part.label and bool(part.is_marked or part.opening.links)
    return part.block.kind == "row" or part.is_whole or is_titled


def _continues(first: Part, part: Part) -> bool:
    top, block = first.block, part.block
    if block.kind in ("heading", "row") or top.kind == "row" or part.has_labelled_title:
        return False
    is_below = block.depth > top.depth
    if part.is_whole:  # "Dataset: [A Survey of Fens](...)" is a detail all the same.
        return bool(part.label) and is_below and first.is_whole
    if top.kind == "heading":
        return True
    if is_below:
        is_like_it = part.is_marked and part.style == first.style and part.words > 2
        return bool(part.label) or not (is_like_it and block.kind == "item")
    names, said = "authors" in part.details.values, part.details
    if names and "authors" in first.opening.values and "date" in said.values:
        return False
    if block.kind == "item":  # Beside it.
        is_detail = (part.label and not part.opening.is_cited) or (names and not said.links)
        return block.depth == top.depth and not part.has_title and bool(is_detail)
    if part.is_prose:
        return first.is_marked and top.kind == "paragraph"
    if not part.has_title:
        return not ("date" in said.values and "venue" in first.opening.values)
    is_lesser = not part.is_marked and not part.opening.has_details
    return is_lesser and top.kind == "paragraph" and first.is_marked


def _is_named_by(part: Part, current: ListEntry) -> bool:
    """Whether it is a reference below a short name that has its links."""
    name = current.first
    if current.parts[1:] or name.block.kind != "item" or part.block.depth <= name.block.depth:
        return False
    is_name = name.opening.links and not name.opening.is_cited and min(name.words, 3) <= part.words
    has_own_links = part.block.kind == "item" and part.opening.links
    return bool(is_name) and part.is_reference and not has_own_links


def _heads(part: Part, following: Sequence[Part], current: ListEntry | None) -> bool:
    """Whether a paragraph or an item only names the entries that follow it."""
    block = part.block
    if block.kind in ("heading", "row") or len(block.lines) > 1 or not following:
        return False
    below, text = following[0], block.lines[0].text
    is_above = below.block.depth > block.depth and below.block.kind in ("item", "row")
    if below.block.kind == "heading" or not (is_above or block.kind == "paragraph"):
        return False
    said = part.opening
    is_entry = _is_listed(below) or (below.words > 3 and not said.has_details)
    if not is_entry or (said.is_scholarly and (said.links or "authors" in said.values)):
        return False
    if block.kind == "item":
        is_detail = current and current.first.is_whole and block.depth > current.first.block.depth
        is_long = part.words > LONGEST_HEADING and not _is_listed(below)
        return not (part.is_whole or (said.links and part.words > 3) or is_long or is_detail)
    if current and (block.depth or current.first.block.kind == "heading"):
        return False
    if not said.links and is_imprint(text.plain) and has_date(text.plain):
        top = current.first if current else None
        return not top or top.block.kind != "paragraph" or top.opening.is_cited
    is_set_off = any(mark.end - mark.start >= len(text.plain) - 3 for mark in text.marks)
    is_brief = len(text.plain.split()) <= (6 if is_set_off else 3)
    return is_above and is_brief and (is_set_off or text.plain.endswith(":"))
