"""What the owner is told of a list's reading: its patterns, its doubts and what it left out."""

import itertools
import re
from collections.abc import Sequence

from papershelf.sources import audit
from papershelf.sources.entry import Complaint, Entry, Explanation, Items, quoted
from papershelf.sources.prose.grouping import ListEntry
from papershelf.sources.prose.links import document_at, masked
from papershelf.sources.prose.strays import links_several_papers, unlike_papers
from papershelf.sources.recognise.identifiers import web_address
from papershelf.sources.recognise.nameruns import is_byline
from papershelf.sources.recognise.venues import has_date

REMEDY = "write it as `- [Title](link), Authors, Year`, or fetch it with `papershelf add`"
ODD_SHARE = 0.05
"""A fault is reported once this share of the papers have it."""
MOST_LINES = 30

_UNSHOWN = re.compile(
    r"<!--.*?(?:-->|\Z)|^ *```.*?(?:^ *```|\Z)|\b(?:src|data-\w+)=\S+", re.S | re.M
)
_NESTED = re.compile(r"[\s>]{40}")
_STYLES = {"strong": "in bold", "link": "as a link", "quoted": "in quotes", "em": "in italics"}


def patterns(papers: Sequence[ListEntry], read: Sequence[Entry]) -> Items:
    """Each way in which the list writes its papers, with the first that is written so."""
    alike: dict[tuple[str, str], list[ListEntry]] = {}
    for one, entry in zip(papers, read, strict=True):
        facts = {"authors": entry.authors, "venue": entry.venue, "date": entry.year or entry.date}
        facts["link"] = entry.url or entry.pdf or entry.doi or entry.arxiv
        subject = f"{one.first.block.kind}, title {_STYLES.get(one.first.style, 'plain')}"
        meaning = ", ".join(["title", *filter(facts.__getitem__, facts)])
        alike.setdefault((subject, meaning), []).append(one)
    for (subject, meaning), some in sorted(alike.items(), key=lambda pair: -len(pair[1])):
        example = some[0].shown
        yield some[0].line, Explanation(f"{len(some):,} × {subject}", meaning, "pattern", example)


def doubts(
    text: str,
    entries: Sequence[ListEntry],
    papers: Sequence[ListEntry],
    read: Sequence[Entry],
    reported: Sequence[ListEntry],
) -> Items:
    """A paper that only a remark or the news names gets a notice; one in the list, a warning."""
    text = _UNSHOWN.sub(lambda hidden: "\n" * hidden[0].count("\n"), text)
    named, held = audit.papers_named(text), audit.papers_in(read)
    told = {line.number for one in reported for line in one.lines}
    sections = {one.headings for one in papers}
    listed = {
        line.number
        for entry in entries
        if entry.headings in sections and not entry.first.is_prose
        for line in entry.lines
    } - {line.number for one in papers for line in one.lines}
    lost = {name: at for name, at in named.items() if name not in held and at not in told}
    # The parser drops what is nested too deep, so that no block has its line.
    lines = text.split("\n")
    doubtful = {k: at for k, at in lost.items() if at in listed or _NESTED.match(lines[at - 1])}
    yield from audit.lost(doubtful, is_doubt=True)
    yield from audit.lost({k: v for k, v in lost.items() if k not in doubtful}, is_doubt=False)
    checks = {
        "have no year, though their lines seem to give one": _lacks_its_year,
        "have no authors, though their lines seem to give some": _lacks_its_authors,
    }
    for fault, check in checks.items():
        odd = [one for one, entry in zip(papers, read, strict=True) if check(one, entry)]
        if len(odd) >= max(audit.FEWEST_ODD, ODD_SHARE * len(papers)):
            yield odd[0].line, Complaint(f"{len(odd):,} papers {fault}", audit.EXPLAIN)


def _lacks_its_authors(one: ListEntry, entry: Entry) -> bool:
    said = (entry.venue, *one.paper.remarks[:2])
    return not entry.authors and any(is_byline(words[:300]) for words in said)


def _lacks_its_year(one: ListEntry, entry: Entry) -> bool:
    if entry.year or entry.date or entry.arxiv:
        return False
    lines = (masked(line.text).replace(one.paper.title.plain, "") for line in one.lines)
    return any(has_date(line) for line in lines if len(line) < 200)


def guesses(papers: Sequence[ListEntry], unsure_names: Sequence[ListEntry]) -> Items:
    """Entries that only the owner can settle."""
    yield from _pointed_out(
        list(unlike_papers(papers)),
        "has no link to a paper, and may be a talk, a post or a tool",
        "remove it if it is no paper, or else give it a link labelled `paper`",
    )
    yield from _pointed_out(
        list(filter(links_several_papers, papers)),
        "is read as one paper, but links to several",
        "give each paper an entry of its own, or correct the link",
    )
    yield from _pointed_out(
        unsure_names,
        "is read as having one author, written `Family, Given`",
        "if they are two people, write `and` between their names",
    )


def _pointed_out(some: Sequence[ListEntry], doubt: str, remedy: str) -> Items:
    if some:
        lines = ", ".join(str(one.line) for one in some[1:MOST_LINES])
        lines += f" and {len(some) - MOST_LINES:,} more" * (len(some) > MOST_LINES)
        also = f" (also line{'s' * (len(some) > 2)} {lines})" * bool(lines)
        cause = f"{quoted(some[0].paper.title.plain)} {doubt}{also}"
        yield some[0].line, Complaint(cause, remedy, severity="notice")


def left_out(papers: Sequence[ListEntry], others: Sequence[ListEntry]) -> Items:
    if others:
        names = dict.fromkeys(one.heading for one in others if one.heading)
        under = f" under {', '.join(map(quoted, itertools.islice(names, 6)))}" if names else ""
        count = f"{len(others)} entries{under} are" if others[1:] else f"an entry{under} is"
        remedy = "to keep one, give it authors and a year, or a link labelled `paper`"
        yield (
            others[0].line,
            Complaint(f"{count} left out as not papers", remedy, severity="notice"),
        )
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
