"""Checks a reading of a file: what of the file is in no paper, and what about the papers is odd.

A reader that can read a file in more than one way scores each, and keeps the best. The owner
hears only of what is still odd then.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from papershelf.sources.entry import Complaint, Entry, Item, quoted
from papershelf.sources.recognise.identifiers import arxiv_named_in, doi_in_link, find_doi
from papershelf.sources.recognise.venues import KNOWN_VENUE, is_imprint
from papershelf.text import Name, parse_text

FEWEST_ODD = 3
"""Fewer odd papers than this may well be right: there are real ones named "Go" or "1984"."""
ODD_SHARE = 0.02
"""And so may fewer than this share of a long file."""
SHORT = 40
EXPLAIN = "see how the file was read with `papershelf build --explain FILE`"

_ADDRESS = re.compile(
    r"https?://(?:[^\s<>\"\[\]()|]|\([^\s()]*\))+|\b10\.\d{4,9}/[^\s<>\"\]|]+|(?i:arxiv: ?)[\w./-]+"
)
_PAPER_LINK = re.compile(
    r"\.pdf$|openreview\.net/(forum|pdf)|aclanthology\.org/\w+[.-]\w|mlr\.press/v\d+/\w"
    r"|ieeexplore\.ieee\.org/.*\d{5}|/articles?/\w"
)
_NO_TITLE = re.compile(
    r"[\W\d]*|[\d.,]+ ?[kmb]|(?:(?:c|c\+\+|c#|go|java|javascript|python|rust|php|sql|matlab|r"
    r"|english|chinese|german|french|spanish|multilingual|yes|no|true|false)(?:[, /]+|$))+",
    re.I,
)
_LABEL = re.compile(
    "paper|pdf|html|preprint|arxiv|code|github|link|url|slides|poster|video|website|project|demo"
    "|data|dataset|bibtex|abs",
    re.I,
)
"""Not "Page" or "Blog", which are also names."""
_LEFT_IN_TITLE = re.compile(r"\bet al\b|\]\(|https?://|\[(?i:paper|pdf|code)\]|, [A-Z]\.,")
_NAMES_IN_TITLE = re.compile(r"[a-z]{3}\. (?:[A-Z][\w.-]+ ){1,2}[A-Z]\w+(?:,| \().*,")
_NO_NAME = re.compile(r"\d\d|[<>\[\]{}:;=/&]| and ")
_REGULAR_TITLE = re.compile(r"editor|introduction|preface|foreword|reply|errat|correction", re.I)


class Facts(NamedTuple):
    """As much of a paper as shows whether it was read rightly."""

    line: int
    title: str
    authors: tuple[Name, ...] = ()
    venue: str = ""


def implausible(papers: Sequence[Facts]) -> Iterator[tuple[list[int], Complaint]]:
    """Each kind of oddity that too many of a file's papers have, with their lines."""
    titles = Counter(paper.title for paper in papers)
    fewest = max(min(FEWEST_ODD, max(2, len(papers))), ODD_SHARE * len(papers))
    most = max(FEWEST_ODD, len(papers) / 5)
    shared = {title for title in titles if titles[title] > most and not _REGULAR_TITLE.match(title)}
    # Each gives the value that is odd, if one is.
    checks: dict[str, Callable[[Facts], object]] = {
        "have a label, a number, a venue or a language as their title": lambda one: (
            is_no_title(one.title) and one.title
        ),
        "share one title": lambda one: (
            one.title in shared and not is_no_title(one.title) and one.title
        ),
        "have authors, a venue or a link in their title": lambda one: (
            _has_details(one) and one.title
        ),
        "have a link's label as their author": lambda one: (
            one.authors and _LABEL.fullmatch(one.authors[0].family) and one.authors[0]
        ),
        "have an author that is no name": _odd_name,
    }
    for fault, check in checks.items():
        odd = [(one.line, value) for one in papers if (value := check(one))]
        if len(odd) >= fewest:
            cause = f"{len(odd):,} papers {fault}, such as {quoted(str(odd[0][1]))}"
            yield [line for line, _ in odd], Complaint(cause, EXPLAIN)
    # Only a notice: `[[people]]` may turn them into names.
    if len(keys := [(one.line, key) for one in papers if (key := _author_key(one))]) >= fewest:
        cause = f"{len(keys):,} papers have a key as their author, such as {quoted(keys[0][1])}"
        remedy = "write the names out, or make each key an alias in [[people]]"
        yield [line for line, _ in keys], Complaint(cause, remedy, severity="notice")


def _author_key(paper: Facts) -> str:
    """A site may call its people `ada_olm`, and keep their names in another file."""
    first = paper.authors[0] if paper.authors else None
    return first.family if first and not first.given and first.family.islower() else ""


def _odd_name(paper: Facts) -> Name | None:
    """What is not a name mostly stands at either end of a byline."""
    for name in paper.authors[:1] + paper.authors[-1:]:
        is_plain = not name.given or (name.given.isalpha() and name.family.isalpha())
        if not is_plain and (name.given.count(" ") > 5 or _NO_NAME.search(str(name))):
            return name
    return None


def is_no_title(title: str) -> bool:
    if len(title) > SHORT or title.count(" ") > 3:
        return False
    is_venue = KNOWN_VENUE.match(title) and is_imprint(title) and title.count(" ") < 2
    return bool(_NO_TITLE.fullmatch(title) or _LABEL.fullmatch(title) or is_venue)


def _has_details(paper: Facts) -> bool:
    title = paper.title
    has_sign = "]" in title or "/" in title or ".," in title or "et al" in title
    if has_sign and _LEFT_IN_TITLE.search(title):
        return True
    if not paper.authors and ". " in title and _NAMES_IN_TITLE.search(title):
        return True
    # With a venue of its own, a paper may well be the "ICML 2021 Challenge".
    if paper.venue:
        return False
    ends = title[:14], title[-14:]
    return any(re.search(r"(19|20)\d\d", end) and KNOWN_VENUE.search(end) for end in ends)


def score(items: Sequence[tuple[int, Item]], text: str) -> float:
    """From 0 to 1. It only means something beside the score of another reading of that text."""
    found = [(line, item) for line, item in items if isinstance(item, Entry)]
    skipped = sum(item.skips for _, item in items if isinstance(item, Complaint))
    facts = [Facts(line, parse_text(entry.title).plain) for line, entry in found]
    odd = {line for lines, _ in implausible(facts) for line in lines}
    named = papers_named(text)
    kept = named.keys() & papers_in(entry for _, entry in found)
    soundness = (len(found) - len(odd)) / max(len(found) + skipped, 1)
    linked = sum(bool(e.url or e.pdf or e.doi or e.arxiv) for _, e in found) / max(len(found), 1)
    return soundness * (len(kept) + 1) / (len(named) + 1) * (0.5 + 0.5 * linked if named else 1)


def papers_named(text: str, first_line: int = 1) -> dict[str, int]:
    """Each DOI, arXiv id and link to a paper, in one spelling, with the first line that has it."""
    named: dict[str, int] = {}
    for number, line in enumerate(text.split("\n"), first_line):
        for name in filter(None, map(_paper_at, _ADDRESS.findall(line))):
            named.setdefault(name, number)
    return named


def papers_in(entries: Iterable[Entry]) -> set[str]:
    """The same of what entries hold."""
    held = (
        text
        for one in entries
        for text in (
            *(one.doi, f"arXiv:{one.arxiv}", one.url, one.pdf, *one.links, one.title, one.venue),
            *(one.abstract, one.summary, one.notes, *(url for _, url in one.labelled_links)),
        )
    )
    return set(papers_named("\n".join(held)))


def names_a_paper(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text) and _paper_at(text))


def _paper_at(address: str) -> str:
    if arxiv := arxiv_named_in(address):
        return f"arXiv:{arxiv}"
    doi = find_doi(address) if address.startswith("10.") else doi_in_link(address)
    address = address.rstrip(".,;").replace("&amp;", "&").replace("\\", "")
    return doi or (address if _PAPER_LINK.search(address) else "")


def lost(names: dict[str, int], *, is_doubt: bool) -> Iterator[tuple[int, Complaint]]:
    """One complaint of papers that a file names and no entry holds."""
    if names:
        first, lines = min(names, key=names.__getitem__), sorted(set(names.values()))
        where = ", ".join(map(str, lines[1:11])) + " and others" * (len(lines) > 11)
        more = f", nor are {len(names) - 1:,} more" * (len(names) > 1)
        cause = f"{quoted(first)} is in no paper{more}" + f" (lines {where})" * bool(where)
        remedy = "if it is a paper of this catalog, write it like the others"
        yield lines[0], Complaint(cause, remedy, severity="warning" if is_doubt else "notice")


def unread_lines(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, Complaint]]:
    """Of the lines above a table's header."""
    named = {name: number for number, line in lines for name in papers_named(line)}
    return lost(named, is_doubt=len(named) > 1)
