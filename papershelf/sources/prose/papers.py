"""Reads a paper list from end to end, and makes an `Entry` of each paper."""

import itertools
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from papershelf.sources import audit
from papershelf.sources.entry import (
    Complaint,
    Entry,
    Explanation,
    Items,
    UnreadableError,
    broken,
    quoted,
)
from papershelf.sources.prose.blocks import ESCAPED, shown_blocks
from papershelf.sources.prose.description import Description, is_prose
from papershelf.sources.prose.details import describe
from papershelf.sources.prose.entry import ListEntry, ListHeading
from papershelf.sources.prose.grouping import list_entries
from papershelf.sources.prose.links import ListedLink, document_at, is_aside, masked
from papershelf.sources.prose.outline import (
    Placement,
    placements,
)
from papershelf.sources.prose.sections import DescribedEntry, sorted_out
from papershelf.sources.prose.tables import with_rows_as_lines
from papershelf.sources.prose.titles import TitleCandidate, title_candidates
from papershelf.sources.recognise.identifiers import arxiv_named_in, doi_in_link, web_address
from papershelf.sources.recognise.labels import names_a_link
from papershelf.sources.recognise.nameruns import SAME_AUTHORS
from papershelf.sources.recognise.venues import has_date
from papershelf.sources.values import Columns, entry_of
from papershelf.text import Text

SHORTEST_ABSTRACT = 400
FEWEST_SUMMARY_WORDS = 6

_UNSHOWN = re.compile(r"<!--.*?(?:-->|\Z)|^ *```.*?(?:^ *```|\Z)|\bsrc=\S+", re.S | re.M)
_NESTED = re.compile(r"[\s>]{40}")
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
    yield 1, Explanation("a list of papers", "", "format")
    read = [_entry(one.paper, placed[one.entry.headings]) for one in papers]
    yield from _each_once([(one.line, entry) for one, entry in zip(papers, read, strict=True)])
    yield from _patterns(papers, read)
    for one in unread:
        yield one.line, broken(f"no title in {quoted(_shown(one.entry))}", _REMEDY)
    yield from _audited(text, entries, kept + others, papers, read)
    if others:
        yield others[0].line, _left_out(others)
    yield from _links_left_out(papers)


def read_reference(text: str, title: str) -> Entry | None:
    """One formatted reference, whose title may be known."""
    lines = [line for block in shown_blocks(text) for line in block.lines]
    chosen = next(iter(title_candidates(lines)), None)
    if title and lines and (at := lines[0].text.plain.lower().find(title.lower())) >= 0:
        chosen = TitleCandidate(1, (0, "plain", 0), at, at + len(title))
    return _entry(describe(lines, chosen), Placement()) if chosen else None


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


def _shown(entry: ListEntry) -> str:
    return " ".join(line.text.plain for line in entry.lines).replace(ESCAPED, "")


def _patterns(papers: Sequence[DescribedEntry], read: Sequence[Entry]) -> Items:
    """Each way in which the list writes its papers, with the first that is written so."""
    styles = {"strong": "in bold", "link": "as a link", "quoted": "in quotes", "em": "in italics"}
    alike: dict[tuple[str, str], list[DescribedEntry]] = {}
    for one, entry in zip(papers, read, strict=True):
        facts = {"authors": entry.authors, "venue": entry.venue, "date": entry.year or entry.date}
        facts["link"] = entry.url or entry.pdf or entry.doi or entry.arxiv
        style = styles.get(one.entry.style, "plain")
        meaning = ", ".join(["title", *filter(facts.__getitem__, facts)])
        alike.setdefault((f"{one.entry.block.kind}, title {style}", meaning), []).append(one)
    for (subject, meaning), some in sorted(alike.items(), key=lambda pair: -len(pair[1])):
        example = _shown(some[0].entry)
        yield some[0].line, Explanation(f"{len(some):,} × {subject}", meaning, "pattern", example)


def _audited(
    text: str,
    entries: Sequence[ListEntry],
    reported: Sequence[DescribedEntry],
    papers: Sequence[DescribedEntry],
    read: Sequence[Entry],
) -> Items:
    """A paper that only a remark or the news names gets a notice; one in the list, a warning."""
    text = _UNSHOWN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    named, held = audit.papers_named(text), audit.papers_in(read)
    told = {line.number for one in reported for line in one.entry.lines}
    sections = {one.entry.headings for one in papers}
    listed = {
        line.number
        for entry in entries
        if entry.headings in sections and not entry.is_prose
        for line in entry.lines
    }
    within = {line.number for one in papers for line in one.entry.lines}
    said, listed = told - within, listed - told
    lost = {name: at for name, at in named.items() if name not in held and at not in said}
    # The parser drops what is nested too deep, so that no block has its line.
    lines = text.split("\n")
    doubtful = {k: at for k, at in lost.items() if at in listed or _NESTED.match(lines[at - 1])}
    yield from audit.lost(doubtful, is_doubt=True)
    yield from audit.lost({k: v for k, v in lost.items() if k not in doubtful}, is_doubt=False)
    pairs = list(zip(papers, read, strict=True))
    faults = {
        "have no year, though their lines seem to give one": [
            one for one, it in pairs if not (it.year or it.date or it.arxiv) and _is_dated(one)
        ],
        "have the links of three or more papers": [
            one for one in papers if _count_of_preprints(one) > 2
        ],
    }
    for fault, odd in faults.items():
        if len(odd) >= max(audit.FEWEST_ODD, len(papers) / 20):
            yield odd[0].line, Complaint(f"{len(odd):,} papers {fault}", audit.EXPLAIN)


def _count_of_preprints(one: DescribedEntry) -> int:
    links = (link for link in one.paper.links + one.paper.resources if link.is_of_paper)
    return len({arxiv_named_in(link.url) for link in links} - {""})


def _is_dated(one: DescribedEntry) -> bool:
    lines = (masked(line.text) for line in one.entry.lines if not is_prose(line.text.plain))
    return any(has_date(line.replace(one.paper.title.plain, "")) for line in lines)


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
