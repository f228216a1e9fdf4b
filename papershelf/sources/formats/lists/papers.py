"""Decides which entries are papers, and makes an `Entry` of each."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from papershelf.sources.entry import Complaint, Entry, Items, UnreadableError, broken, quoted
from papershelf.sources.formats.lists.blocks import ESCAPED, shown_blocks
from papershelf.sources.formats.lists.bylines import SAME_AUTHORS
from papershelf.sources.formats.lists.details import SHORTEST_ABSTRACT, Description, describe
from papershelf.sources.formats.lists.entries import (
    BELOW_HEADINGS,
    Heading,
    ListEntry,
    list_entries,
)
from papershelf.sources.formats.lists.imprints import KNOWN_VENUE, kind_of
from papershelf.sources.formats.lists.links import is_aside, names_a_link
from papershelf.sources.formats.lists.outline import (
    ABOUT_THE_LIST,
    OTHER_MEDIA,
    OTHER_RESOURCES,
    Placement,
    name_of,
    placements,
    unnumbered,
)
from papershelf.sources.formats.lists.tables import with_rows_as_lines
from papershelf.sources.formats.lists.titles import TitleCandidate, chosen_titles
from papershelf.sources.identifiers import arxiv_named_in, doi_in_link, web_address
from papershelf.sources.values import Columns, entry_of
from papershelf.text import Text

USUAL_SHARE = 0.1
"""A shape of entry that this share of a file's papers have is one of its patterns."""

_REMEDY = "write it as `- [Title](link), Authors, Year`, or fetch it with `papershelf add`"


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
        if self.entry.is_prose and not self.paper.title:
            return False
        if (
            links
            and OTHER_MEDIA.search(self.heading)
            and not KNOWN_VENUE.match(self.paper.values.get("venue", ""))
        ):
            return any(link.is_scholarly for link in links)
        return self.paper.is_scholarly

    @property
    def shape(self) -> tuple[str, str]:
        return self.entry.block.kind, self.entry.style


def read_list(text: str, columns: Columns) -> Items:
    entries, outline = _entries(text, columns)
    runs = itertools.groupby(entries, lambda entry: (entry.headings, entry.block.kind))
    sections = _described([some for _, run in runs if (some := list(filter(_may_be_paper, run)))])
    kept, others = _papers_and_others(sections)
    # With no link, name or year among them, a few short lines are a README's own bullets.
    if not any(one.paper.has_details or one.entry.is_marked for one in kept):
        kept = kept if len(kept) > len(entries) * 2 / 3 else []
    papers = [one for one in kept if one.paper.title]
    unread = [one for one in kept if not one.paper.title]
    if len(unread) >= len(papers):
        cause = (
            f"{len(unread)} of its {len(kept)} entries have no title"
            if kept
            else "no list of papers is in it"
        )
        raise UnreadableError(
            cause,
            _REMEDY if kept else "give each paper a bullet or a table row, with its title and link",
            unread[0].line if unread else 1,
        )
    placed = placements([one.entry.headings for one in papers], outline)
    for above, one in itertools.pairwise(papers):
        if SAME_AUTHORS.match(one.paper.values.get("authors", "") + "."):
            one.paper.values["authors"] = above.paper.values.get("authors", "")
    for one in kept:
        if one.paper.title:
            yield one.line, _entry(one.paper, placed[one.entry.headings])
        else:
            shown = " ".join(line.text.plain for line in one.entry.lines).replace(ESCAPED, "")
            yield one.line, broken(f"no title in {quoted(shown)}", _REMEDY)
    if others:
        yield others[0].line, _left_out(others)


def _entries(text: str, columns: Columns) -> tuple[list[ListEntry], list[Heading]]:
    return list_entries(list(with_rows_as_lines(shown_blocks(text), columns)))


def with_placements(items: Items, text: str) -> Items:
    """Give a listing of bare titles the topics and years that its headings name."""
    entries, outline = _entries(text, {}) if "# " in text else ([], [])
    placed = placements([entry.headings for entry in entries], outline)
    by_line = {line.number: placed[entry.headings] for entry in entries for line in entry.lines}
    for line, item in items:
        if isinstance(item, Entry) and (placement := by_line.get(line)):
            topics = (placement.topic,) if placement.topic else ()
            yield line, replace(item, source_topics=topics, date=item.date or placement.date)
        else:
            yield line, item


def _may_be_paper(entry: ListEntry) -> bool:
    """Whether it is neither running text nor part of the contents, the news or the licence."""
    if entry.is_prose and entry.block.kind == "paragraph":
        return False
    targets = [mark.target for mark in entry.lines[0].text.marks if mark.kind == "link"]
    if targets and all(target.startswith("#") for target in targets) and not entry.opening.is_cited:
        return False
    # What follows at a deeper level of heading is more often a slip than a part of the contents.
    nearest = [one for one in entry.headings if one.level < BELOW_HEADINGS][-1:]
    names = (unnumbered(name_of(one)).rstrip("!?") for one in (*nearest, *entry.headings[-1:]))
    return not any(map(ABOUT_THE_LIST.fullmatch, names))


def _described(sections: Sequence[list[ListEntry]]) -> list[list[DescribedEntry]]:
    """Read each entry by the pattern of its list's titles, and of the file's bylines."""
    described = [
        [
            DescribedEntry(entry, title, describe(entry.lines, title))
            for entry, title in zip(
                run,
                chosen_titles(
                    [[] if one.is_prose and len(one.lines) == 1 else one.candidates for one in run]
                ),
                strict=True,
            )
        ]
        for run in sections
    ]
    byline_lines: dict[tuple[str, str], Counter[int | None]] = defaultdict(Counter)
    for one in itertools.chain(*described):
        byline_lines[one.shape][one.paper.byline_line] += len(one.entry.lines) > 1
    for section in described:
        for at, one in enumerate(section):
            ((usual, _),) = byline_lines[one.shape].most_common(1)
            if usual is None and _has_line_for_names(one):
                usual = 1
            if one.paper.byline_line is None and usual is not None:
                section[at] = one._replace(paper=describe(one.entry.lines, one.title, usual))
    return described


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
    """Papers, and the linked entries that are something else, such as tools and blogs."""
    everything = [one for section in sections for one in section]
    shapes = Counter(one.shape for one in everything if one.is_scholarly)
    papers: list[DescribedEntry] = []
    others: list[DescribedEntry] = []
    for section in sections:
        lists_papers = _lists_papers(section, shapes)
        for one in section:
            if _is_paper(one, lists_papers, shapes):
                papers.append(one)
            elif one.paper.title and any(
                web_address(link.url) for link in one.paper.links + one.paper.resources
            ):
                others.append(one)
    return papers, others


def _lists_papers(section: Sequence[DescribedEntry], shapes: Counter[tuple[str, str]]) -> bool:
    names_others = OTHER_RESOURCES.search(section[0].heading)
    if sum(one.is_scholarly for one in section) >= len(section) / (2 if names_others else 3):
        return True
    if names_others and shapes:
        return False
    return sum(_could_be_paper(one, shapes) for one in section) > len(section) / 2


def _could_be_paper(one: DescribedEntry, shapes: Counter[tuple[str, str]]) -> bool:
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


def _is_paper(one: DescribedEntry, lists_papers: bool, shapes: Counter[tuple[str, str]]) -> bool:
    if one.entry.block.kind == "paragraph" and shapes[one.shape] < shapes.total() * USUAL_SHARE:
        # Among lists, most paragraphs only talk about them.
        is_linked = any(link.is_scholarly for link in one.paper.links)
        return bool(one.paper.title) and (is_linked or one.entry.is_reference)
    if one.is_scholarly and (one.paper.title or one.entry.block.kind != "paragraph"):
        return lists_papers or len(one.paper.title.plain.split()) > 2
    if one.entry.block.kind == "paragraph":
        return (
            lists_papers
            and bool(one.paper.title)
            and (one.entry.is_marked or one.paper.has_details)
        )
    return lists_papers and not re.match(
        r"\W*(?:coming soon|to be |tb[ad]\b|more to come|$)", one.entry.lines[0].text.plain, re.I
    )


def _left_out(others: Sequence[DescribedEntry]) -> Complaint:
    names = dict.fromkeys(one.heading for one in others if one.heading)
    under = f" under {', '.join(map(quoted, itertools.islice(names, 6)))}" if names else ""
    count = f"{len(others)} entries{under} are" if len(others) > 1 else f"an entry{under} is"
    cause = f"{count} left out as not papers"
    return Complaint(
        cause,
        "to keep one, give it authors and a year, or a link labelled `paper`",
        severity="notice",
    )


def _entry(paper: Description, placement: Placement) -> Entry:
    links = [link for link in paper.links if web_address(link.url)]
    own = [link.url for link in links if not link.label or link.is_of_paper]
    own = own or [link.url for link in links if link.is_scholarly and not names_a_link(link.label)]
    values = {"date": placement.date, "venue": placement.venue} | paper.values
    values["arxiv"] = values.get("arxiv") or next(filter(None, map(arxiv_named_in, own)), "")
    values["doi"] = values.get("doi") or next(filter(None, map(doi_in_link, own)), "")
    if placement.date.isdigit():
        values.setdefault("year", "" if "date" in paper.values else placement.date)
    values.setdefault("kind", "article" if "issue" in values else kind_of(values["venue"]))
    pdf = next(filter(_is_pdf, own), "")
    url = next((url for url in own if not _is_pdf(url)), "")
    links += (link for link in paper.resources if web_address(link.url))
    labelled = [link for link in links if link.label and link.url != pdf]
    fields = {label: tuple(values) for label, values in paper.fields.items()}
    values |= {"title": _source(paper.title), "url": url, "pdf": pdf}
    return replace(
        entry_of(dict(_remarks(paper.remarks)) | values, own=True),
        links=tuple(link.url for link in links if not link.label),
        labelled_links=tuple((link.label, link.url) for link in labelled),
        keywords=tuple(filter(None, map(str.strip, paper.keywords))),
        source_topics=(placement.topic,) if placement.topic else (),
        fields={_field_name(label): values for label, values in fields.items()},
        raw=fields,
    )


def _field_name(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label.lower()).strip("_")


def _is_pdf(url: str) -> bool:
    return bool(re.search(r"\.pdf(?:$|[?#])|/pdf[/?]", url, re.I))


def _remarks(remarks: Sequence[Text]) -> Iterator[tuple[str, str]]:
    words = " ".join(remark.plain for remark in remarks).replace(ESCAPED, "")
    if words:
        key = (
            "abstract"
            if len(words) >= SHORTEST_ABSTRACT
            else "summary"
            if len(words.split()) > 5
            else "notes"
        )
        yield key, words


def _source(title: Text) -> str:
    """The title as `parse_text` will read it, with the marks that are part of it."""
    whole = len(title.plain)
    marks = [
        m
        for m in title.marks
        if m.kind == "math" or (m.kind not in ("link", "strong") and m.end - m.start < whole)
    ]
    text = Text(title.plain, tuple(marks))
    is_marked = ESCAPED in text.plain or any(mark.kind != "math" for mark in marks)
    return (text.tex if is_marked else text.plain).replace(ESCAPED, "")
