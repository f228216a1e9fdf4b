"""Checks a reading of a source: what of it is in no entry, and what about the entries is odd.

A reader that can read a source in more than one way audits each way, keeps the one with the best
score, and passes that one's doubts on to the owner.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from papershelf.sources.entry import Complaint, Entry, quoted
from papershelf.sources.recognise.identifiers import arxiv_named_in, doi_in_link, find_doi
from papershelf.sources.recognise.labels import label_of

Found = Sequence[tuple[int, Entry]]
"""Entries, each with its line."""

FEWEST_ALIKE = 3
"""Fewer odd entries than this may well be right: there are real papers named "Go" or "1984"."""

_ADDRESS = re.compile(r"https?://[^\s<>\"\])|]+|\b10\.\d{4,9}/[^\s<>\"\]|]+|(?i:arxiv: ?)[\w./-]+")
_PAPER_LINK = re.compile(r"\.pdf$|openreview\.net/(forum|pdf)|aclanthology\.org/\w|mlr\.press/v")
_NO_TITLE = re.compile(
    r"[\W\d]*|[\d.,]+ ?[kmb]|((c|c\+\+|c#|go|java|javascript|python|pytorch|tensorflow|rust|php"
    r"|sql|matlab|r|english|chinese|german|french|spanish|multilingual|link|here|yes|no)[, /]*)+",
    re.I,
)
_REGULAR_TITLE = re.compile(
    r"editorial|introduction|preface|foreword|reply|erratum|correction", re.I
)


class Audit(NamedTuple):
    score: float
    """From 0 to 1. It only means something beside the score of another reading of that source."""
    doubts: list[tuple[int, Complaint]]
    """Warnings, each with its line. A sound reading has none."""


def audit(found: Found, text: str = "", first_line: int = 1) -> Audit:
    """Judge the entries that were read from a text, which starts on that line of its file.

    Blank out first what is rightly no paper, such as a comment or the list's own citation.
    """
    named = _named_in(text, first_line)
    kept = {name for _, entry in found for name in _names_of(entry)} if named else set()
    lost = [(line, name) for name, line in named.items() if name not in kept]
    doubts = [(line, _lost(name)) for line, name in lost]
    odd = 0
    for lines, doubt in _implausible(found):
        odd += len(lines)
        doubts.append((lines[0], doubt))
    fullness = sum(_fullness(entry) for _, entry in found) / max(len(found), 1)
    soundness = max(0, 1 - odd / max(len(found), 1)) * (1 - len(lost) / max(len(named), 1))
    return Audit(soundness * (0.8 + 0.2 * fullness) * bool(found), doubts)


def unread_lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Complaint]]:
    """A warning for each paper that lines name, though no reader takes them."""
    for number, line in lines:
        yield from ((number, _lost(name)) for name in _named_in(line, number))


def paper_named_by(address: str) -> str:
    """The one spelling of a DOI, an arXiv id or a link to a paper; nothing for any other link."""
    if arxiv := arxiv_named_in(address):
        return f"arXiv:{arxiv}"
    doi = find_doi(address) if address.startswith("10.") else doi_in_link(address)
    address = address.rstrip(".,;")
    return doi or (address if _PAPER_LINK.search(address) else "")


def _named_in(text: str, first_line: int) -> dict[str, int]:
    named: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), first_line):
        for name in filter(None, map(paper_named_by, _ADDRESS.findall(line))):
            named.setdefault(name, number)
    return named


def _names_of(entry: Entry) -> Iterator[str]:
    links = (entry.url, entry.pdf, *entry.links, *(url for _, url in entry.labelled_links))
    shown = (entry.doi, f"arXiv:{entry.arxiv}", *links, entry.abstract, entry.summary, entry.notes)
    return map(paper_named_by, _ADDRESS.findall(" ".join((*shown, entry.venue))))


def _lost(name: str) -> Complaint:
    return Complaint(f"{quoted(name)} is in no paper", "give it a line like the other papers'")


def _fullness(entry: Entry) -> float:
    linked = entry.url or entry.pdf or entry.doi or entry.arxiv or entry.labelled_links
    facts = (" " in entry.title, entry.authors, entry.year or entry.date, entry.venue, linked)
    return sum(map(bool, facts)) / len(facts)


def _implausible(found: Found) -> Iterator[tuple[list[int], Complaint]]:
    """Each kind of oddity, with the lines that have it."""
    titles = Counter(entry.title for _, entry in found if entry.title)
    most = max(FEWEST_ALIKE + 1, len(found) // 20)

    def has_no_title(entry: Entry) -> str:
        is_odd = len(entry.title) < 60 and (
            _NO_TITLE.fullmatch(entry.title) or label_of(entry.title)
        )
        return entry.title if is_odd else ""

    def shares_title(entry: Entry) -> str:
        is_odd = titles[entry.title] >= most and not _REGULAR_TITLE.match(entry.title)
        return entry.title if is_odd and not has_no_title(entry) else ""

    def has_label_as_author(entry: Entry) -> str:
        first = entry.authors if isinstance(entry.authors, str) else next(iter(entry.authors), "")
        return first if isinstance(first, str) and len(first) < 30 and label_of(first) else ""

    checks: dict[str, Callable[[Entry], str]] = {
        "have a label, a number or a language as their title": has_no_title,
        "share their title with many others": shares_title,
        "have a link's label as their author": has_label_as_author,
    }
    for fault, check in checks.items():
        odd = [(line, value) for line, entry in found if (value := check(entry))]
        if len(odd) >= min(FEWEST_ALIKE, max(2, len(found))):
            cause = f"{len(odd):,} papers {fault}, such as {quoted(odd[0][1])}"
            remedy = "see how the file was read with `papershelf build --explain FILE`"
            yield [line for line, _ in odd], Complaint(cause, remedy)
