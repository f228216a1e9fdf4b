"""One entry of a list, and what its first block shows it to be."""

import functools
import re
from dataclasses import dataclass

from papershelf.sources.prose.blocks import ShownBlock, ShownLine
from papershelf.sources.prose.description import Description, is_prose
from papershelf.sources.prose.details import describe
from papershelf.sources.prose.links import masked
from papershelf.sources.prose.titles import (
    UNLIKELY,
    TitleCandidate,
    title_candidates,
)
from papershelf.sources.recognise.nameruns import byline_at, is_byline
from papershelf.sources.recognise.venues import has_date
from papershelf.text import Text

NUMBER = re.compile(r"(?:\[\w{1,12}\]|\(?\d{1,4}[.)]) ")
_ADDRESSES_READER = re.compile(r"\b(?:we|our|your|please|this|these|here|see|also)\b", re.I)


@dataclass(frozen=True)
class ListHeading:
    line: int
    level: float
    text: Text


@dataclass
class ListEntry:
    block: ShownBlock
    """The one that it starts with."""
    lines: list[ShownLine]
    headings: tuple[ListHeading, ...] = ()
    is_sibling: bool = False
    """It has a title and a paper's link, and so has an item beside it."""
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
        first, said = self.block.lines[0].text.plain, self.opening
        is_paragraph, has_authors = self.block.kind == "paragraph", "authors" in said.values
        if is_paragraph and re.fullmatch(r"\([^()]*\)", first):  # A caption.
            return True
        if self.block.kind == "row" or (has_authors and "date" in said.values):
            return False
        if said.is_cited and not _ADDRESSES_READER.search(first) and said.has_paper_link:
            return False
        before = first[: self.title.start][-40:] if self.title else ""
        if re.search(r"\b[a-z]+ [a-z]+ $", before):
            return not has_authors
        if not is_prose(first):
            return False
        addresses_reader = bool(_ADDRESSES_READER.search(first))
        if self.block.kind != "item" and addresses_reader and not said.is_scholarly:
            return True
        if has_authors:
            return False
        if self.title and self.style != "plain":
            is_subject = re.match(r" [a-z]+ [a-z]", first[self.title.end :])
            return bool(
                re.search(r"\b[a-z]+ \W*$", before) or (is_subject and not said.is_scholarly)
            )
        is_paper = (said.is_scholarly and not addresses_reader) or (
            said.is_cited and not said.remarks
        )
        return not is_paper and (is_paragraph or first.endswith((".", "!", ":", "。")))

    @property
    def is_marked(self) -> bool:
        is_likely = self.title is not None and self.title.score > UNLIKELY
        return is_likely and self.style in ("strong", "link", "quoted") and not self.is_prose

    @property
    def stands_alone(self) -> bool:
        """Whether it is a paper even below another's title."""
        if self.is_parted or self.is_sibling or self.is_reference:
            return True
        is_whole = self.opening.is_scholarly and self.words > 2 and not self.is_prose
        return is_whole and (self.is_marked or "authors" in self.opening.values)

    @property
    def is_reference(self) -> bool:
        """Whether it has authors, then a title, and a venue."""
        has_parts = self.title is not None and self.opening.values.keys() >= {"authors", "venue"}
        return has_parts and starts_reference(self.block.lines[0].text)


def starts_reference(text: Text) -> bool:
    """Whether a line starts with authors, and goes on."""
    plain = masked(text)
    start = number.end() if (number := NUMBER.match(plain)) else 0
    byline = byline_at(plain, start)
    is_only_names = byline and (not plain[byline.end :].strip(" .") or is_byline(plain))
    return bool(byline and not is_only_names and (byline.is_sure or has_date(plain)))
