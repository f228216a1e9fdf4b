"""Decides which entries are papers. A section is a run of like entries under the same headings.

One entry seldom shows whether it is a paper or a tool, so it is judged along with its section.
"""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from papershelf.sources.prose.description import Description
from papershelf.sources.prose.details import describe
from papershelf.sources.prose.entry import ListEntry
from papershelf.sources.prose.grouping import BELOW_HEADINGS
from papershelf.sources.prose.links import is_aside
from papershelf.sources.prose.outline import (
    ABOUT_THE_LIST,
    OTHER_EVENTS,
    OTHER_MEDIA,
    OTHER_RESOURCES,
    name_of,
    unnumbered,
)
from papershelf.sources.prose.titles import TitleCandidate, chosen_titles
from papershelf.sources.recognise.identifiers import web_address
from papershelf.sources.recognise.labels import names_a_link
from papershelf.sources.recognise.venues import KNOWN_VENUE

USUAL_SHARE = 0.1
"""A shape of entry that this share of a file's papers have is one of its patterns."""
RARE_SHARE = 0.05

_ANCHOR = re.compile(r"#|https://github\.com/[^/]+/[^/#]+/?(?:blob/\w+/README\.md)?#(?!readme)")
_PLACEHOLDER = re.compile(r"\W*(?:coming soon|to be |tb[ad]\b|more to come|$)", re.I)

Shape = tuple[str, str]
"""The kind of an entry's first block, and the style of its title."""


class DescribedEntry(NamedTuple):
    entry: ListEntry
    title: TitleCandidate | None
    paper: Description

    @property
    def line(self) -> int:
        return self.entry.lines[0].number

    @property
    def heading(self) -> str:
        return name_of(self.entry.headings[-1]) if self.entry.headings else ""

    @property
    def is_scholarly(self) -> bool:
        """A blog post has an author and a date too."""
        links = self.paper.links
        if not self.paper.title and (self.entry.is_prose or OTHER_RESOURCES.search(self.heading)):
            return False
        headings = (name_of(one) for one in self.entry.headings[-2:] if one.level > 1)
        if links and "authors" not in self.paper.values and any(map(OTHER_EVENTS.search, headings)):
            return any(link.is_scholarly for link in links)
        has_venue = KNOWN_VENUE.match(self.paper.values.get("venue", ""))
        if links and OTHER_MEDIA.search(self.heading) and not has_venue:
            return any(link.is_scholarly for link in links)
        return self.paper.is_scholarly

    @property
    def is_nested(self) -> bool:
        return self.entry.block.kind == "item" and self.entry.block.depth > 1

    @property
    def shape(self) -> Shape:
        return self.entry.block.kind, self.entry.style


def sorted_out(entries: Sequence[ListEntry]) -> tuple[list[DescribedEntry], list[DescribedEntry]]:
    """The papers, read or not, and the linked entries that are something else, such as tools."""
    runs = itertools.groupby(entries, lambda entry: (entry.headings, entry.block.kind))
    sections = [list(filter(_may_be_paper, run)) for _, run in runs]
    listed = [section for section in sections if section and not _is_about_the_list(section)]
    papers, others = _papers_and_others(_described(listed))
    # With no link, name or year among them, a few short lines are a README's own bullets.
    if not any(one.paper.has_details or one.entry.is_marked for one in papers):
        talk = sum(entry.is_prose or entry.block.kind == "paragraph" for entry in entries)
        papers = papers if len(papers) > 2 * talk else []
    return papers, others


def _may_be_paper(entry: ListEntry) -> bool:
    """Whether it is neither running text nor a line of the contents."""
    if entry.is_prose and entry.block.kind == "paragraph":
        return False
    targets = [mark.target for mark in entry.lines[0].text.marks if mark.kind == "link"]
    is_contents = targets and all(map(_ANCHOR.match, targets))
    return not is_contents or "authors" in entry.opening.values


def _is_about_the_list(section: Sequence[ListEntry]) -> bool:
    """Whether it is the news, the licence or the like, rather than papers on News or Copyright."""
    headings = section[0].headings
    nearest = [one for one in headings if one.level < BELOW_HEADINGS][-1:]
    names = (unnumbered(name_of(one)).rstrip("!?") for one in (*nearest, *headings[-1:]))
    if not any(map(ABOUT_THE_LIST.fullmatch, names)):
        return False
    # News puts a date or a sentence before a title, and "Citation" has one plain reference.
    starts_with_titles = all(one.is_marked and one.title and one.title.start < 3 for one in section)
    are_references = len(section) > 1 and all(one.is_reference for one in section)
    return not (are_references or (starts_with_titles and section[0].opening.is_scholarly))


def _described(sections: Sequence[list[ListEntry]]) -> list[list[DescribedEntry]]:
    """Read each entry by the pattern of its list's titles, and of the file's bylines."""
    described = list(map(_with_titles, sections))
    byline_lines: dict[Shape, Counter[int | None]] = defaultdict(Counter)
    for one in itertools.chain(*described):
        byline_lines[one.shape][one.paper.byline_line] += len(one.entry.lines) > 1
    for section in described:
        for at, one in enumerate(section):
            ((usual, _),) = byline_lines[one.shape].most_common(1)
            if usual is None and _has_line_for_names(one):
                usual = 1
            if one.paper.byline_line is None and usual is not None:
                section[at] = one._replace(paper=describe(one.entry.lines, one.title, usual))
    everything = list(itertools.chain(*described))
    if sum("authors" in one.paper.values for one in everything) < RARE_SHARE * len(everything):
        described = [list(map(_without_names, section)) for section in described]
    if sum(one.paper.links_its_venue for one in everything) > len(everything) / 2:
        for one in itertools.chain(*described):
            _take_linked_venue(one.paper)
    return described


def _without_names(one: DescribedEntry) -> DescribedEntry:
    """In a list that gives no authors, what looks like names is a tag or the end of a title."""
    names, title = one.paper.values.get("authors", ""), one.title
    if not names or not title or (one.paper.byline_line is not None and " " in names):
        return one
    line = one.entry.lines[title.pattern[0]].text.plain
    if "et al" in names or f"by {names}" in line or one.entry.is_reference:
        return one
    if title.style == "plain" and line.startswith(f", {names}", title.end):
        title = title._replace(end=title.end + len(f", {names}"))
    return DescribedEntry(one.entry, title, describe(one.entry.lines, title, seeks_names=False))


def _take_linked_venue(paper: Description) -> None:
    """Where most links to papers are named for their venues, so are those of unknown ones."""
    link = next((link for link in paper.links if link.is_scholarly), None)
    if link and link.label and not names_a_link(link.label) and "venue" not in paper.values:
        paper.put("venue", link.label)
        paper.links[paper.links.index(link)] = link._replace(label="Paper")


def _with_titles(run: Sequence[ListEntry]) -> list[DescribedEntry]:
    offered = [[] if one.is_prose and len(one.lines) == 1 else one.candidates for one in run]
    return [
        DescribedEntry(entry, title, describe(entry.lines, title))
        for entry, title in zip(run, chosen_titles(offered), strict=True)
    ]


def _has_line_for_names(one: DescribedEntry) -> bool:
    """Whether a line break parts the title from upright words, which may then be anyone's name."""
    lines = one.entry.block.lines
    if len(lines) < 2 or lines[1].is_wrapped:
        return False
    is_italic = any(mark.kind == "em" and not mark.start for mark in lines[1].text.marks)
    return one.entry.is_marked and not is_italic


def _papers_and_others(
    sections: Sequence[list[DescribedEntry]],
) -> tuple[list[DescribedEntry], list[DescribedEntry]]:
    everything = [one for section in sections for one in section]
    shapes = Counter(one.shape for one in everything if one.is_scholarly)
    papers: list[DescribedEntry] = []
    others: list[DescribedEntry] = []
    is_linked = sum(bool(one.paper.links) for one in everything) > len(everything) / 2
    for section in sections:
        is_summary = is_linked and _is_summary(section)
        lists_papers = _lists_papers(section, shapes) and not is_summary
        for one in section:
            links = one.paper.links + one.paper.resources
            is_listed = lists_papers and one.is_nested and one.entry.words > 3
            if is_summary:
                others.append(one)
            elif _is_paper(one, lists_papers, shapes):
                papers.append(one)
            elif one.paper.title and (is_listed or any(web_address(link.url) for link in links)):
                others.append(one)
    return papers, others


def _is_summary(section: Sequence[DescribedEntry]) -> bool:
    """Whether it only compares methods by their short names, as a table of results does."""
    is_short = sum(len(one.paper.title.plain.split()) < 3 for one in section) > len(section) / 2
    is_bare = not any(one.paper.links or "authors" in one.paper.values for one in section)
    return section[0].entry.block.kind == "row" and is_short and is_bare


def _lists_papers(section: Sequence[DescribedEntry], shapes: Counter[Shape]) -> bool:
    names_others = OTHER_RESOURCES.search(section[0].heading)
    if sum(one.is_scholarly for one in section) >= len(section) / (2 if names_others else 3):
        return True
    if names_others and shapes:
        return False
    return sum(_could_be_paper(one, shapes) for one in section) > len(section) / 2


def _could_be_paper(one: DescribedEntry, shapes: Counter[Shape]) -> bool:
    """For an entry that shows no sign of being scholarly."""
    paper = one.paper
    links = [link.url for link in paper.links if web_address(link.url)]
    if not paper.title or (links and all(map(is_aside, links)) and "authors" not in paper.values):
        return False
    if paper.values.keys() & {"authors", "date", "venue"}:
        return True
    is_long = len(paper.title.plain.split()) > 2
    if one.entry.block.kind == "paragraph" and not one.entry.is_marked:
        return False
    if shapes:
        return is_long and one.shape in shapes and not paper.remarks and one.entry.style != "plain"
    return bool(links) or (is_long and not paper.remarks)


def _is_paper(one: DescribedEntry, lists_papers: bool, shapes: Counter[Shape]) -> bool:
    if one.entry.block.kind == "paragraph" and shapes[one.shape] < shapes.total() * USUAL_SHARE:
        # Among lists, most paragraphs only talk about them.
        is_linked = any(link.is_scholarly for link in one.paper.links)
        return bool(one.paper.title) and (is_linked or one.entry.is_reference)
    if one.is_scholarly and (one.paper.title or one.entry.block.kind != "paragraph"):
        return lists_papers or len(one.paper.title.plain.split()) > 2
    if one.entry.block.kind == "paragraph":
        is_entry = one.entry.is_marked or one.paper.has_details
        return lists_papers and is_entry and bool(one.paper.title)
    is_bare = not (one.paper.has_details or "venue" in one.paper.values)
    if is_bare and one.is_nested and shapes[one.shape] < shapes.total() * USUAL_SHARE:
        return False  # A remark below a paper, in a style that the papers do not have.
    return lists_papers and not _PLACEHOLDER.match(one.entry.lines[0].text.plain)
