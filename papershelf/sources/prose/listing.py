"""A listing: pasted abstracts under a heading, which names their collection."""

import itertools
import re
import statistics
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from papershelf.sources.entry import Complaint, Entry, Items, Object, broken, quoted
from papershelf.sources.prose.paragraphs import BYLINE, DETAILS, NAME, Paragraph, paragraphs
from papershelf.sources.values import Columns, entry_of

LINKED_TITLE = re.compile(r"\[.+\]\((https?://\S+)\)")
_UNCLEAR_END = Complaint(
    "no blank lines part these wrapped abstracts, so some may be joined",
    "put a blank line after each",
    once=True,
)


class HeadedAbstracts(NamedTuple):
    """Short lines, and the abstracts that follow them."""

    heads: list[Paragraph]
    bodies: list[Paragraph]
    byline: Paragraph | None = None


Details: TypeAlias = dict[int, list[Paragraph]]
"""By the line of the paragraph that they are about."""


def read_listing(text: str, _columns: Columns) -> Items:
    found, details = _without_details(paragraphs(text))
    sections = _with_authors(list(_sections(found)))
    if not any(section.bodies for section in sections):
        yield from _read_titles(found, details)
    else:
        yield from _read_sections(sections, details)
    for stray in itertools.chain(*details.values()):
        cause = f"{quoted(stray.text)} is beside no title or abstract"
        yield stray.line, broken(cause, "add one, or fetch the paper with `papershelf add`")


def _read_sections(sections: Sequence[HeadedAbstracts], details: Details) -> Items:
    collection: tuple[str, ...] = ()
    file_collection: tuple[str, ...] = ()
    titled = _titled_styles(sections)
    for index, (heads, bodies, byline) in enumerate(sections):
        authors = byline.text if byline else ""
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
        for group in _with_continuations(bodies, title):
            fields = {
                "title": title.text if title else "",
                "authors": authors if title else (),
                "abstract": " ".join(body.text for body in group),
                "collections": list(collection),
            }
            parts = [part for part in (title, title and byline, *group) if part]
            yield parts[0].line, _entry(fields, parts, details)
            title = None


def _entry(fields: Object, parts: Sequence[Paragraph], details: Details) -> Entry:
    """Takes the paper's details out of `details`."""
    linked = LINKED_TITLE.fullmatch(fields["title"])
    links = [linked[1]] if linked else []
    for detail in (detail for part in parts for detail in details.pop(part.line, ())):
        key = DETAILS[detail.label]
        if key == "url":
            links.append(detail.text)
        else:
            fields[key] = f"{fields[key]}; {detail.text}" if key in fields else detail.text
    return entry_of(fields | {"url": links[:1], "links": links[1:]}, own=True)


def _without_details(found: Sequence[Paragraph]) -> tuple[list[Paragraph], Details]:
    """Set aside links and lines such as "Year: 2024", each for the paragraph it is about."""
    kept: list[Paragraph] = []
    details: Details = {}
    come_last = bool(found) and found[-1].label in DETAILS
    for are_details, group in itertools.groupby(
        enumerate(found), lambda at: at[1].label in DETAILS
    ):
        indexes, run = zip(*group, strict=True)
        if not are_details:
            kept += run
            continue
        above = kept[-1] if kept else None
        below = found[indexes[-1] + 1] if indexes[-1] + 1 < len(found) else None
        touches_below = run[-1].touches_next
        if above and (above.touches_next or not below or (come_last and not touches_below)):
            details.setdefault(above.line, []).extend(run)
            kept[-1] = above._replace(touches_next=touches_below)
        elif below and (touches_below or not below.is_short):
            details[below.line] = list(run)
        else:
            details.setdefault(0, []).extend(run)
    return kept, details


def _sections(found: Sequence[Paragraph]) -> Iterator[HeadedAbstracts]:
    heads: list[Paragraph] = []
    for is_short, run in itertools.groupby(found, lambda paragraph: paragraph.is_short):
        if is_short:
            heads = list(run)
        else:
            yield HeadedAbstracts(heads, list(run))
            heads = []
    if heads:
        yield HeadedAbstracts(heads, [])


def _with_authors(sections: list[HeadedAbstracts]) -> list[HeadedAbstracts]:
    """One name, or names a blank line below, are authors only where most papers have them."""
    names = [_names(heads[-1]) if len(heads) > 1 else "" for heads, _, _ in sections]
    is_usual = sum(map(bool, names)) > max(1, len(sections) / 2)
    for index, (heads, bodies, _) in enumerate(sections):
        is_list = names[index] and heads[-2].touches_next and not re.fullmatch(NAME, names[index])
        is_labelled = len(heads) > 1 and heads[-1].label == "author"
        if is_list or is_labelled or (is_usual and names[index] and len(bodies) == 1):
            byline = heads[-1]._replace(text=names[index] or heads[-1].text)
            sections[index] = HeadedAbstracts(heads[:-1], bodies, byline)
    return sections


def _names(line: Paragraph) -> str:
    text = line.text.strip("*_")
    return text if not line.level and line.label != "title" and BYLINE.fullmatch(text) else ""


def _ends_unclearly(body: Paragraph) -> bool:
    return body.is_wrapped and body.touches_next and not body.is_item


def _read_titles(lines: list[Paragraph], details: Details) -> Items:
    """A file without any abstract is a list of titles."""
    if len(lines) == 1 and lines[0].line not in details:
        cause = f"there is no paper below the heading {quoted(lines[0].text)}"
        yield lines[0].line, Complaint(cause, "add abstracts or titles, or remove the file")
        return
    if len(lines) < 2:
        has_heading = False
    else:
        stands_apart = len(lines) > 2 and not lines[0].touches_next and lines[1].touches_next
        has_heading = stands_apart or lines[0].style[:2] != lines[1].style[:2]
    heading = collections = [lines[0].text] if has_heading else []
    has_plain_titles = any(not line.level for line in lines[has_heading:])
    for line in lines[has_heading:]:
        if line.level and has_plain_titles:
            collections = [*heading, line.text] if line.level > lines[0].level else [line.text]
        else:
            fields = {"title": line.text, "collections": collections}
            yield line.line, _entry(fields, [line], details)


def _titled_styles(sections: Sequence[HeadedAbstracts]) -> set[tuple[int, bool, bool]]:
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


def _with_continuations(bodies: list[Paragraph], title: Paragraph | None) -> list[list[Paragraph]]:
    """In a numbered list, an indented paragraph without a number goes on with the item above."""
    groups: list[list[Paragraph]] = []
    for body in bodies:
        in_item = bool(groups) and (groups[-1][0].is_item or bool(title and title.is_item))
        if in_item and body.is_indented and not body.is_item:
            groups[-1].append(body)
        else:
            groups.append([body])
    return groups
