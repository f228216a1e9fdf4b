"""Reads a paper list from end to end, and makes an `Entry` of each paper."""

import itertools
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from papershelf.sources.entry import Complaint, Entry, Items, UnreadableError, broken, quoted
from papershelf.sources.prose.blocks import ESCAPED, shown_blocks
from papershelf.sources.prose.description import Description
from papershelf.sources.prose.entry import ListEntry, ListHeading
from papershelf.sources.prose.grouping import list_entries
from papershelf.sources.prose.links import ListedLink, document_at, is_aside, names_a_link
from papershelf.sources.prose.outline import (
    Placement,
    placements,
)
from papershelf.sources.prose.sections import DescribedEntry, sorted_out
from papershelf.sources.prose.tables import with_rows_as_lines
from papershelf.sources.recognise.identifiers import arxiv_named_in, doi_in_link, web_address
from papershelf.sources.recognise.nameruns import SAME_AUTHORS
from papershelf.sources.recognise.venues import kind_of
from papershelf.sources.values import Columns, entry_of
from papershelf.text import Text

SHORTEST_ABSTRACT = 400
FEWEST_SUMMARY_WORDS = 6

_REMEDY = "write it as `- [Title](link), Authors, Year`, or fetch it with `papershelf add`"


def read_list(text: str, columns: Columns) -> Items:
    entries, outline = _entries(text, columns)
    kept, others = sorted_out(entries)
    if not kept:
        remedy = "give each paper a bullet or a table row, with its title and link"
        raise UnreadableError("no list of papers is in it", remedy)
    papers = [one for one in kept if one.paper.title]
    unread = [one for one in kept if not one.paper.title]
    if len(unread) >= len(papers):
        cause = f"{len(unread)} of its {len(kept)} entries have no title"
        raise UnreadableError(cause, _REMEDY, unread[0].line)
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
    yield from _links_left_out(papers)


def _entries(text: str, columns: Columns) -> tuple[list[ListEntry], list[ListHeading]]:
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


def _links_left_out(papers: Sequence[DescribedEntry]) -> Items:
    lost = [
        (one.line, link.url)
        for one in papers
        for link in one.paper.links + one.paper.resources
        if not (link.url.startswith("#") or web_address(link.url) or document_at(link.url))
    ]
    if lost:
        line, url = lost[0]
        more = f" and {len(lost) - 1:,} more like it are" if lost[1:] else " is"
        cause = (
            f"the link {quoted(url)}{more} left out: a path must lead to a PDF or other document"
        )
        yield line, Complaint(cause, "give an address that starts with https://", severity="notice")


def _documents(paper: Description) -> Iterator[ListedLink]:
    """The repository's own files, which a build publishes beside the paper's page."""
    for link in paper.links + paper.resources:
        if path := document_at(link.url):
            yield ListedLink(link.label or ("PDF" if _is_pdf(path) else "Document"), path)


def _entry(paper: Description, placement: Placement) -> Entry:
    links = [link for link in paper.links if web_address(link.url)]
    own = _own_addresses(links)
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
    labelled += _documents(paper)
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


def _own_addresses(links: Sequence[ListedLink]) -> list[str]:
    """Those that lead to the paper itself, best first. The title's link is the first unlabelled."""
    plain = [link for link in links if not link.label]
    own = plain[:1] + [link for link in plain if link.is_scholarly]
    own += (link for link in links if link.is_of_paper)
    own = own or [link for link in links if link.is_scholarly and not names_a_link(link.label)]
    return sorted((link.url for link in own), key=is_aside)


def _field_name(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label.lower()).strip("_")


def _is_pdf(url: str) -> bool:
    return bool(re.search(r"\.pdf(?:$|[?#])|/pdf[/?]", url, re.I))


def _remarks(remarks: Sequence[Text]) -> Iterator[tuple[str, str]]:
    words = " ".join(remark.plain for remark in remarks).replace(ESCAPED, "")
    # The keeper's own remarks may be long too, but they do not speak as the authors.
    if len(words) >= SHORTEST_ABSTRACT and re.search(r"\b(?:we|our)\b", words, re.I):
        yield "abstract", words
    elif words:
        yield "summary" if len(words.split()) >= FEWEST_SUMMARY_WORDS else "notes", words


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
