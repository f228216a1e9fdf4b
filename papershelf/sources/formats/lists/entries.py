"""Groups a file's blocks into entries, each under its headings.

An entry starts at a block with a title, and goes on through the blocks that only add details to
it. A title above other titles is a heading, and a heading above details is a title.
"""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from papershelf.sources.formats.lists.blocks import SUMMARY_LEVEL, ShownBlock, ShownLine
from papershelf.sources.formats.lists.bylines import byline_at, is_byline
from papershelf.sources.formats.lists.details import Description, describe, is_prose
from papershelf.sources.formats.lists.imprints import YEAR, has_date, is_imprint
from papershelf.sources.formats.lists.links import masked
from papershelf.sources.formats.lists.titles import (
    UNFINISHED,
    UNLIKELY,
    TitleCandidate,
    title_candidates,
)
from papershelf.text import Text

BELOW_HEADINGS = SUMMARY_LEVEL + 2
"""The level of a paragraph that serves as a heading; an item's is its depth more."""

_NUMBER = re.compile(r"(?:\[\w{1,12}\]|\(?\d{1,4}[.)]) ")
_ADDRESSES_READER = re.compile(r"\b(?:we|our|your|please|this|these|here|see|also)\b", re.I)


@dataclass(frozen=True)
class Heading:
    line: int
    level: float
    text: Text


@dataclass
class ListEntry:
    block: ShownBlock
    """The one that it starts with."""
    lines: list[ShownLine]
    headings: tuple[Heading, ...] = ()
    is_parted: bool = False
    """It shares its paragraph with the entry above."""

    @functools.cached_property
    def candidates(self) -> list[TitleCandidate]:
        return title_candidates(self.block.lines)

    @functools.cached_property
    def title(self) -> TitleCandidate | None:
        """The likeliest, before the list's pattern is known."""
        likely = (
            one
            for one in self.candidates
            if one.score > UNLIKELY or one.style in ("strong", "link")
        )
        return next(likely, None)

    @functools.cached_property
    def opening(self) -> Description:
        """What its first block says."""
        return describe(self.block.lines, self.title)

    @property
    def style(self) -> str:
        return self.title.style if self.title else ""

    @property
    def words(self) -> int:
        return len(self.opening.title.plain.split())

    @functools.cached_property
    def is_prose(self) -> bool:
        """Whether it is sentences, even if some of their words are marked or linked."""
        first = self.block.lines[0].text.plain
        if self.block.kind == "row" or self.opening.values.keys() >= {"authors", "date"}:
            return False
        if self.title and re.search(r"\b[a-z]+ [a-z]+ $", first[: self.title.start][-40:]):
            return "authors" not in self.opening.values
        if not is_prose(first):
            return False
        if (
            self.block.kind == "paragraph"
            and _ADDRESSES_READER.search(first)
            and not self.opening.is_scholarly
        ):
            return True
        if not self.title or self.style == "plain":
            is_sentence = first.endswith((".", "!", ":", "。")) or self.block.kind == "paragraph"
            is_alone = "authors" not in self.opening.values
            is_linked = self.opening.is_scholarly and not _ADDRESSES_READER.search(first)
            is_said = self.opening.is_cited and not self.opening.remarks
            return is_sentence and is_alone and not is_linked and not is_said
        before, after = first[: self.title.start], first[self.title.end :]
        is_subject = re.match(r" [a-z]+ [a-z]", after) and not self.opening.is_scholarly
        is_inside = re.search(r"\b[a-z]+ \W*$", before[-20:]) or is_subject
        return bool(is_inside) and "authors" not in self.opening.values

    @property
    def is_marked(self) -> bool:
        is_likely = self.title is not None and self.title.score > UNLIKELY
        return is_likely and self.style in ("strong", "link", "quoted") and not self.is_prose

    @property
    def stands_alone(self) -> bool:
        """Whether it is a paper even below another's title."""
        if self.is_parted or self.is_reference:
            return True
        is_whole = self.opening.is_scholarly and self.words > 2 and not self.is_prose
        return is_whole and (self.is_marked or "authors" in self.opening.values)

    @property
    def is_reference(self) -> bool:
        """Whether it has authors, then a title, and a venue."""
        has_parts = self.title is not None and self.opening.values.keys() >= {"authors", "venue"}
        return has_parts and _starts_reference(self.block.lines[0].text)


def list_entries(blocks: Sequence[ShownBlock]) -> tuple[list[ListEntry], list[Heading]]:
    """The entries, and all of the file's own headings."""
    parts = [
        ListEntry(part, list(part.lines), is_parted=index > 0)
        for block in blocks
        for index, part in enumerate(_parted(block))
    ]
    title_levels = _title_levels(parts)
    entries: list[ListEntry] = []
    outline: list[Heading] = []
    above: tuple[Heading, ...] = ()
    current: ListEntry | None = None
    for part, below in itertools.zip_longest(parts, parts[1:]):
        block = part.block
        if block.kind == "heading" and not (block.depth in title_levels and part.title):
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


def _heading(block: ShownBlock, level: float) -> Heading:
    return (
        Heading(block.lines[0].number, level, block.lines[0].text)
        if block.lines
        else Heading(0, level, Text())
    )


def _is_below_its_peer(
    block: ShownBlock, above: tuple[Heading, ...], entries: list[ListEntry]
) -> bool:
    """Whether a year heads part of a topic, though both headings are of one level."""
    is_year = bool(block.lines) and re.fullmatch(rf"{YEAR}:?", block.lines[0].text.plain)
    peers = [one for one in above if one.level == block.depth and not has_date(one.text.plain)]
    has_entries = entries and set(peers) & set(entries[-1].headings)
    levels = [one.level for one in above]
    return bool(is_year and peers) and not (has_entries and block.depth + 0.5 not in levels)


def _outside(headings: tuple[Heading, ...], level: float) -> tuple[Heading, ...]:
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
            has_many = sum(link.is_scholarly for one in details for link in one.links) > 4
            is_paper = heading.opening.is_scholarly or (is_described and not has_many)
            votes[heading.block.depth] += (
                1 if is_paper and heading.words > 2 and not has_papers else -1
            )
    return {level for level, vote in votes.items() if vote > 0}


def _is_titled(part: ListEntry) -> bool:
    is_plain_title = part.style == "plain" and part.words > 2 and bool(part.opening.links)
    return part.is_marked or (is_plain_title and not part.is_prose and not part.opening.is_cited)


def _continues(current: ListEntry, part: ListEntry) -> bool:
    first, block = current.block, part.block
    if block.kind in ("heading", "row") or first.kind == "row" or part.stands_alone:
        return False
    if first.kind == "heading":
        return True
    if block.depth > first.depth:
        is_like_it = part.is_marked and part.style == current.style and part.words > 2
        return not (is_like_it and block.kind == "item")
    if block.kind == "item":
        is_labelled = not part.candidates and ":" in block.lines[0].text.plain[:20].replace(
            "://", ""
        )
        return block.depth == first.depth and is_labelled
    if part.is_prose:
        is_remark = current.is_marked and not part.opening.is_scholarly
        return is_remark and first.kind == "paragraph" and block.depth == first.depth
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


def _parted(block: ShownBlock) -> Iterator[ShownBlock]:
    """Join lines that were only wrapped, and part entries that no blank line parts."""
    if len(block.lines) < 2 or block.kind == "row":
        yield block
        return
    first = ListEntry(replace(block, lines=block.lines[:1]), [])
    is_reference = _starts_reference(block.lines[0].text)
    lines = [block.lines[0]]
    for line in block.lines[1:]:
        if _starts_another(first, lines, ListEntry(replace(block, lines=[line]), []), is_reference):
            yield replace(block, lines=lines)
            lines = [line]
        elif line.is_wrapped and (is_reference or _runs_on(lines[-1].text, line.text)):
            space = "" if re.search(r"\w-$", lines[-1].text.plain[-2:]) else " "
            lines[-1] = lines[-1]._replace(text=lines[-1].text + Text(space) + line.text)
        else:
            lines.append(line)
    yield replace(block, lines=lines)


def _starts_reference(text: Text) -> bool:
    """Whether a line starts with authors, and goes on."""
    plain = masked(text)
    start = number.end() if (number := _NUMBER.match(plain)) else 0
    byline = byline_at(plain, start)
    is_only_names = byline and (not plain[byline.end :].strip(" .") or is_byline(plain))
    return bool(byline and not is_only_names and (byline.is_sure or has_date(plain)))


def _starts_another(
    first: ListEntry, lines: list[ShownLine], line: ListEntry, is_reference: bool
) -> bool:
    text = line.block.lines[0].text
    if _NUMBER.match(first.block.lines[0].text.plain):
        return bool(_NUMBER.match(text.plain)) and not has_date(text.plain[:6])
    if is_reference:
        above = " ".join(one.text.plain for one in lines)
        is_ended = not UNFINISHED.search(above[-10:]) and (has_date(above) or ". (" in above)
        return (
            is_ended
            and _starts_reference(text)
            and (has_date(text.plain) or text.plain.endswith(",") or line.words > 3)
        )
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
    return not starts_marked and not ends_marked and bool(is_lower or is_unfinished or is_paragraph)
