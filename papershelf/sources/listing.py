"""A listing: pasted abstracts under a heading, which names their collection."""

import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from papershelf.sources.entry import Complaint, Entry, Items, broken, quoted
from papershelf.sources.paragraphs import Paragraph, paragraphs
from papershelf.sources.values import Columns

_NAME = r"[^\Wa-z\d][\w.'’*-]*(?: (?:[^\Wa-z\d][\w.'’*-]*|van|von|der?|da|di)){1,3}"
_BYLINE = re.compile(rf"{_NAME}(?:(?:[,;] (?:and )?| and | · ){_NAME})+")
_UNCLEAR_END = Complaint(
    "no blank lines part these wrapped abstracts, so some may be joined",
    "put a blank line after each",
    once=True,
)


class Section(NamedTuple):
    """Short lines, and the abstracts that follow them."""

    heads: list[Paragraph]
    bodies: list[Paragraph]
    authors: str


def read_listing(text: str, _columns: Columns) -> Items:
    sections = list(_sections(paragraphs(text)))
    if len(sections) == 1 and not sections[0].bodies:
        yield from _read_titles(sections[0].heads)
        return
    collection: tuple[str, ...] = ()
    file_collection: tuple[str, ...] = ()
    titled = _titled_styles(sections)
    for index, (heads, bodies, authors) in enumerate(sections):
        title = heads.pop() if _is_titled(heads, bodies, authors, titled, index == 0) else None
        if heads and bodies:
            collection = (*file_collection, heads[0].text)
            if index == 0 and len(heads) > 1 and heads[1].level > heads[0].level > 0:
                file_collection = (heads.pop(0).text,)
                collection = (*file_collection, heads[0].text)
            heads.pop(0)
        for stray in heads:
            cause = f"{quoted(stray.text)} has no abstract below it"
            yield stray.line, broken(cause, "add the abstract, or remove the line")
        if not (title and (title.is_item or title.level or title.label)):
            yield from ((body.line, _UNCLEAR_END) for body in bodies if _ends_unclearly(body))
        for body in _join_continuations(bodies, title):
            yield (
                (title or body).line,
                Entry(
                    own=True,
                    title=title.text if title else "",
                    authors=authors if title else (),
                    abstract=body.text,
                    collections=collection,
                ),
            )
            title = None


def _sections(found: Sequence[Paragraph]) -> Iterator[Section]:
    heads: list[Paragraph] = []
    authors = ""
    for is_short, run in itertools.groupby(found, lambda paragraph: paragraph.is_short):
        if not is_short:
            yield Section(heads, list(run), authors)
            heads, authors = [], ""
            continue
        heads = list(run)
        last = heads[-1]
        if len(heads) > 1 and (
            last.label == "author" or (heads[-2].touches_next and _BYLINE.fullmatch(last.text))
        ):
            authors = heads.pop().text
    if heads:
        yield Section(heads, [], authors)


def _ends_unclearly(body: Paragraph) -> bool:
    return body.is_wrapped and body.touches_next and not body.is_item


def _read_titles(lines: list[Paragraph]) -> Items:
    """A file without any abstract is a list of titles."""
    first = lines[0]
    stands_apart = len(lines) > 2 and not first.touches_next and lines[1].touches_next
    has_heading = len(lines) == 1 or stands_apart or first.style[:2] != lines[1].style[:2]
    for line in lines[has_heading:]:
        collections = (first.text,) if has_heading else ()
        yield line.line, Entry(own=True, title=line.text, collections=collections)


def _titled_styles(sections: Sequence[Section]) -> set[tuple[int, bool, bool]]:
    """The styles of line that, below the file's first line, mostly stand above one abstract."""
    counts: dict[tuple[int, bool, bool], list[int]] = {}
    for index, (heads, bodies, _) in enumerate(sections):
        if heads and bodies and (index > 0 or len(heads) > 1):
            counts.setdefault(heads[-1].style, []).append(len(bodies))
    return {style for style, sizes in counts.items() if statistics.median_low(sizes) == 1}


def _is_titled(
    heads: list[Paragraph],
    bodies: list[Paragraph],
    authors: str,
    titled: set[tuple[int, bool, bool]],
    is_first: bool,
) -> bool:
    """Whether the last short line is a title, rather than a heading."""
    if not heads or not bodies:
        return False
    line = heads[-1]
    if line.label == "title" or line.is_item or authors:
        return True
    # A first line above several abstracts is their heading, whatever comes later.
    may_be_title = len(bodies) == 1 or not is_first or len(heads) > 1
    if line.style in titled:
        return may_be_title
    is_set_on_top = line.touches_next and not (line.level or bodies[0].is_item)
    return is_set_on_top and may_be_title and not bodies[0].touches_next


def _join_continuations(bodies: list[Paragraph], title: Paragraph | None) -> Iterator[Paragraph]:
    """In a numbered list, an indented paragraph without a number goes on with the item above."""
    groups: list[list[Paragraph]] = []
    for body in bodies:
        in_item = bool(groups) and (groups[-1][0].is_item or bool(title and title.is_item))
        if in_item and body.is_indented and not body.is_item:
            groups[-1].append(body)
        else:
            groups.append([body])
    return (group[0]._replace(text=" ".join(body.text for body in group)) for group in groups)
