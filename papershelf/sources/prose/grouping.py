"""Groups a file's blocks into entries, each under its headings.

An entry starts at a block with a title, and goes on through the blocks that only add details to
it. A title above other titles is a heading, and a heading above details is a title.
"""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

from papershelf.sources.prose.blocks import SUMMARY_LEVEL, ShownBlock, ShownLine
from papershelf.sources.prose.entry import ListEntry, ListHeading
from papershelf.sources.prose.labels import split_label
from papershelf.sources.prose.wrapping import parted
from papershelf.sources.recognise.dates import YEAR
from papershelf.sources.recognise.identifiers import web_address
from papershelf.sources.recognise.venues import has_date, is_imprint
from papershelf.text import Text

BELOW_HEADINGS = SUMMARY_LEVEL + 2
"""The level of a paragraph that serves as a heading; an item's is its depth more."""
MOST_PAPER_LINKS = 4
"""With more links to papers below it, a heading is not one paper's title."""


def list_entries(blocks: Sequence[ShownBlock]) -> tuple[list[ListEntry], list[ListHeading]]:
    """The entries, and all of the file's own headings."""
    parts = [
        ListEntry(part, list(part.lines), is_parted=index > 0)
        for block in blocks
        for index, part in enumerate(parted(block))
    ]
    _mark_siblings(parts)
    title_levels = _title_levels(parts)
    entries: list[ListEntry] = []
    outline: list[ListHeading] = []
    above: tuple[ListHeading, ...] = ()
    current: ListEntry | None = None
    for part, below in itertools.zip_longest(parts, parts[1:]):
        block = part.block
        if block.kind == "heading" and not (block.depth in title_levels and _is_title(part)):
            heading = _heading(block, block.depth + _is_below_its_peer(block, above, entries) / 2)
            outline.append(heading)
            above, current = (*_outside(above, heading.level), heading), None
        elif current and _continues(current, part):
            current.lines += block.lines
        elif below and _heads(part, below):
            heading = _heading(block, BELOW_HEADINGS + block.depth)
            above, current = (*_outside(above, heading.level), heading), None
        else:
            level = block.depth if block.kind == "heading" else BELOW_HEADINGS + max(block.depth, 1)
            part.headings = above = _outside(above, level)
            entries.append(part)
            current = None if part.is_prose and block.kind != "heading" else part
    return entries, outline


def _mark_siblings(parts: Sequence[ListEntry]) -> None:
    """One such item may describe the paper above it. Several side by side are papers."""
    last: dict[int, ListEntry] = {}
    for part in parts:
        depth = 0 if part.block.kind == "heading" else part.block.depth
        last = {at: one for at, one in last.items() if at <= depth}
        if part.block.kind == "item" and part.words > 3 and part.opening.has_paper_link:
            if depth in last and not part.is_prose:
                last[depth].is_sibling = part.is_sibling = True
            last[depth] = part


def _is_title(heading: ListEntry) -> bool:
    return bool(heading.title) and (heading.opening.is_scholarly or not heading.is_prose)


def _heading(block: ShownBlock, level: float) -> ListHeading:
    line = block.lines[0] if block.lines else ShownLine(0, Text())
    return ListHeading(line.number, level, line.text)


def _is_below_its_peer(
    block: ShownBlock, above: tuple[ListHeading, ...], entries: list[ListEntry]
) -> bool:
    """Whether a year heads part of a topic, though both headings are of one level."""
    is_year = bool(block.lines) and re.fullmatch(rf"{YEAR}:?", block.lines[0].text.plain)
    peers = [one for one in above if one.level == block.depth and not has_date(one.text.plain)]
    has_entries = entries and set(peers) & set(entries[-1].headings)
    levels = [one.level for one in above]
    return bool(is_year and peers) and not (has_entries and block.depth + 0.5 not in levels)


def _outside(headings: tuple[ListHeading, ...], level: float) -> tuple[ListHeading, ...]:
    return tuple(heading for heading in headings if heading.level < level)


def _title_levels(parts: Sequence[ListEntry]) -> set[int]:
    """The levels at which most headings are titles, with one paper's details below each."""
    starts = [at for at, part in enumerate(parts) if part.block.kind == "heading"]
    votes: Counter[int] = Counter()
    for start, end in itertools.pairwise([*starts, len(parts)]):
        heading, body = parts[start], parts[start + 1 : end]
        is_file_title = start == starts[0] and heading.block.depth == 1
        if heading.block.lines and not is_file_title and (body or heading.opening.is_scholarly):
            details = [part.opening for part in body if not part.is_prose]
            is_described = any(one.is_scholarly or "authors" in one.values for one in details)
            has_papers = any(part.stands_alone or _is_titled(part) for part in body)
            has_many = (
                sum(link.is_scholarly for one in details for link in one.links) > MOST_PAPER_LINKS
            )
            is_linked = any(web_address(link.url) for link in heading.opening.links)
            is_described |= is_linked and heading.style == "link"
            is_paper = heading.opening.is_scholarly or (is_described and not has_many)
            is_title = is_paper and heading.words > 2 and not has_papers
            votes[heading.block.depth] += 1 if is_title else -1
    return {level for level, vote in votes.items() if vote > 0}


def _is_titled(part: ListEntry) -> bool:
    is_plain_title = part.style == "plain" and part.words > 2 and bool(part.opening.links)
    return part.is_marked or (is_plain_title and not part.is_prose and not part.opening.is_cited)


def _continues(current: ListEntry, part: ListEntry) -> bool:
    first, block = current.block, part.block
    if block.kind in ("heading", "row") or first.kind == "row":
        return False
    # Below a linked title, what has no link and no marked title is its byline, however it reads.
    is_plain = block.depth > first.depth and not (part.is_marked or part.opening.links)
    if (
        is_plain
        and current.opening.links
        and current.words > 2
        and len(current.lines) == len(first.lines)
    ):
        return True
    if part.stands_alone:
        return False
    if first.kind == "heading":
        return True
    is_aside = (
        first.kind == "paragraph" and current.opening.links and not current.opening.is_scholarly
    )
    if is_aside and part.words > 3 and part.opening.has_paper_link and block.kind == "item":
        return False
    if block.depth > first.depth:
        is_like_it = part.is_marked and part.style == current.style and part.words > 2
        is_labelled = (
            split_label(block.lines[0], is_first=False)[0] and not part.opening.is_scholarly
        )
        return bool(is_labelled) or not (is_like_it and block.kind == "item")
    if block.kind == "item":
        label = split_label(block.lines[0], is_first=True)[0]
        return block.depth == first.depth and bool(label) and not part.candidates
    if part.is_prose:
        return current.is_marked and first.kind == "paragraph" and block.depth == first.depth
    if not part.title:
        is_heading = is_imprint(block.lines[0].text.plain) and first.kind == "item"
        is_another = "date" in part.opening.values and "venue" in current.opening.values
        return not is_heading and not is_another
    is_lesser = part.style in ("plain", "em") and first.kind == "paragraph" and current.is_marked
    return is_lesser or (part.style == "em" and not part.opening.title)


def _heads(part: ListEntry, below: ListEntry) -> bool:
    """Whether a paragraph or an item only names the entries that follow it."""
    block, said = part.block, part.opening
    plain = block.lines[0].text.plain
    if block.kind in ("heading", "row") or len(block.lines) > 1 or below.block.kind == "heading":
        return False
    if (said.is_scholarly and said.links) or ("authors" in said.values and part.title):
        return False
    is_above = below.block.depth > block.depth and below.block.kind in ("item", "row")
    is_entry = below.stands_alone or below.is_marked or below.block.kind == "row"
    is_entry |= below.style == "plain" and below.opening.has_details and below.words > part.words
    if block.kind == "item":
        return is_above and is_entry and not (said.links and part.words > 3)
    is_set_off = any(mark.end - mark.start >= len(plain) - 3 for mark in block.lines[0].text.marks)
    is_brief = len(plain.split()) <= (6 if part.style == "strong" else 3)
    if not said.links and is_imprint(plain) and has_date(plain):
        return is_entry
    is_entry |= bool(below.title and below.opening.links) and part.words <= 2
    return is_above and is_entry and is_brief and (is_set_off or plain.endswith(":"))
