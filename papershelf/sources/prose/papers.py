"""Reads a paper list from end to end, and makes an `Entry` of each paper."""

import itertools
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from papershelf.sources.decisions import role_of
from papershelf.sources.entry import Entry, Explanation, Items, UnreadableError, broken, quoted
from papershelf.sources.prose.affiliations import with_affiliations
from papershelf.sources.prose.blocks import ESCAPED, ShownBlock, shown_blocks
from papershelf.sources.prose.checks import REMEDY, doubts, guesses, left_out, patterns
from papershelf.sources.prose.description import Description
from papershelf.sources.prose.families import separate_families
from papershelf.sources.prose.grouping import ListEntry, list_entries
from papershelf.sources.prose.links import ListedLink, document_at, is_other_media
from papershelf.sources.prose.outline import ListHeading, Placement, placements
from papershelf.sources.prose.parts import parts_of
from papershelf.sources.prose.sections import sorted_out
from papershelf.sources.prose.spans import SAME_AUTHORS
from papershelf.sources.prose.tables import with_rows_as_lines
from papershelf.sources.recognise.identifiers import (
    arxiv_named_in,
    doi_in_link,
    leads_to_paper,
    web_address,
)
from papershelf.sources.recognise.labels import names_a_link
from papershelf.sources.values import Columns, entry_of
from papershelf.text import Mark, Text

SHORTEST_ABSTRACT = 400
FEWEST_SUMMARY_WORDS = 6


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
        raise UnreadableError(cause, REMEDY, unread[0].line)
    placed = placements([one.headings for one in papers], outline)
    for above, one in itertools.pairwise(papers):
        if SAME_AUTHORS.match(one.paper.values.get("authors", "")):
            one.paper.values["authors"] = above.paper.values.get("authors", "")
    unsure_names = separate_families(papers)
    yield 1, Explanation("a list of papers", "", "format")
    read = [_entry(one.paper, placed[one.headings]) for one in papers]
    decided = [one.paper for one in papers if any(map(role_of, one.paper.fields))]
    if decided and all(paper.has_distinction for paper in decided):
        # That a few papers are orals does not leave the others undecided.
        read = [replace(one, raw={"decision": ("accepted",)} | one.raw) for one in read]
    yield from _each_once([(one.line, entry) for one, entry in zip(papers, read, strict=True)])
    yield from patterns(papers, read)
    for one in unread:
        yield one.line, broken(f"no title in {quoted(one.shown)}", REMEDY)
    yield from doubts(text, entries, papers, read, unread + others)
    yield from guesses(papers, unsure_names)
    yield from left_out(papers, others)


def read_reference(text: str, title: str) -> Entry | None:
    """One formatted reference, whose title may be known."""
    lines = [line for block in shown_blocks(text) for line in block.lines]
    if title and lines and (at := lines[0].text.plain.lower().find(title.lower())) >= 0:
        # In bold, it is sure to be taken for the title.
        plain, marks = lines[0].text.plain, lines[0].text.marks
        bold = Mark(at, at + len(title), "strong")
        lines[0] = lines[0]._replace(text=Text(plain, (bold, *marks)))
    (part,) = parts_of([ShownBlock("item", 1, lines)])
    return _entry(part.opening, Placement()) if part.opening.title else None


def _each_once(found: Sequence[tuple[int, Entry]]) -> Items:
    """A line that is repeated is one paper, though it says too little for a merge."""
    first: dict[object, tuple[int, Entry]] = {}
    for at, (line, entry) in enumerate(found):
        is_bare = not (entry.authors or entry.url or entry.pdf or entry.doi or entry.arxiv)
        key = repr(replace(entry, source_topics=())) if is_bare else at
        line, held = first.get(key, (line, entry))
        topics = tuple(dict.fromkeys(held.source_topics + entry.source_topics))
        first[key] = line, replace(held, source_topics=topics)
    return iter(first.values())


def _entries(text: str, columns: Columns) -> tuple[list[ListEntry], list[ListHeading]]:
    blocks = list(with_rows_as_lines(shown_blocks(text), columns))
    return list_entries(parts_of(with_affiliations(blocks)))


def with_placements(items: Items, text: str) -> Items:
    """Give a listing of bare titles its headings' topics and years, and a list's notices."""
    found = list(items)
    urls = (item.url for _, item in found if isinstance(item, Entry) and item.url)
    has_other_links = not all(map(leads_to_paper, urls))
    entries, outline = _entries(text, {}) if "# " in text or has_other_links else ([], [])
    placed = placements([entry.headings for entry in entries], outline)
    by_line = {line.number: placed[entry.headings] for entry in entries for line in entry.lines}
    for line, item in found:
        if isinstance(item, Entry) and (placement := by_line.get(line)):
            topics = (placement.topic,) if placement.topic else ()
            yield line, replace(item, source_topics=topics, date=item.date or placement.date)
        else:
            yield line, item
    if has_other_links:
        lines = {line for line, item in found if isinstance(item, Entry)}
        yield from guesses([one for one in entries if one.line in lines], ())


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
    values.setdefault("kind", "article" if "issue" in values else "")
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
    named = [link for link in links if link.is_scholarly and not names_a_link(link.label)]
    own = own or named[:1]
    return sorted((link.url for link in own), key=is_other_media)


def _field_name(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label.lower()).strip("_")


def _is_pdf(url: str) -> bool:
    return bool(re.search(r"\.pdf(?:$|[?#])|/pdf[/?]", url, re.I))


def _remarks(remarks: Sequence[str]) -> Iterator[tuple[str, str]]:
    words = " ".join(remarks)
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
