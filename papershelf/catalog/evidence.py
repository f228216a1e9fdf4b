"""Weighs what two records disagree on against what links them."""

import re
from collections.abc import Iterator

from papershelf.catalog.keys import KeyedRecord, key_kind, of_kind, surname
from papershelf.catalog.likeness import (
    Likeness,
    authors_agree,
    compare_titles,
    given_names_agree,
    is_generic,
    shared_wording,
    title_words,
    venues_differ,
)
from papershelf.catalog.merging import is_preprint
from papershelf.core.model import Record, Work
from papershelf.lock.entries import KeyKind

# The weights of differences. Any one outweighs a shared title, and `DECISIVE` an identifier.
SLIGHT, SERIOUS, DECISIVE = 1, 2, 3
# Online first and in print; a record without a venue may be an unmarked preprint.
YEARS_TO_PRINT, YEARS_TO_PUBLISH = 1, 3
# Stock phrases give any two abstracts a few word trigrams in common.
UNRELATED_ABSTRACTS = 0.06
_MONOGRAPHS = {"book", "thesis"}

Difference = tuple[str, int]


def conflicts(first: KeyedRecord, second: KeyedRecord) -> list[str]:
    """What sets two records apart, such as "years"; nothing if they may be one paper."""
    a, b = first.record, second.record
    if a.id and b.id:
        return ["ids"]
    if a.doi and b.doi and a.doi != b.doi:
        return ["DOIs"]
    same_doi, same_arxiv = a.doi and a.doi == b.doi, a.arxiv and a.arxiv == b.arxiv
    if a.arxiv and b.arxiv and not (same_arxiv or (same_doi and first.title == second.title)):
        return ["arXiv ids"]
    same_title = bool(first.title) and first.title == second.title
    identified = bool(same_doi or same_arxiv)
    if (a.id or b.id) and (identified or not same_title):
        # A curator's record is there to correct the other, but not in everything at once.
        is_other = identified and authors_agree(a.authors, b.authors) is False
        is_other = is_other and compare_titles(a.title.plain, b.title.plain) is Likeness.DIFFERENT
        return ["authors", "titles"] if is_other else []

    found = list(_in_publication(a, b))
    if identified or same_title:
        found += _in_content(first, second)
    if a.id or b.id:
        needed = SERIOUS
    elif identified:
        # Chapters often carry the DOI of their book.
        needed = SERIOUS if a.kind == b.kind == "chapter" else DECISIVE
    else:
        needed = SLIGHT if same_title else DECISIVE
    return [name for name, _ in found] if sum(weight for _, weight in found) >= needed else []


def are_unrelated(a: Work, b: Work) -> bool:
    """Whether more than the title says that two works have nothing to do with each other."""
    same_authors = authors_agree(a.authors, b.authors)
    if compare_titles(a.title.plain, b.title.plain) is not Likeness.DIFFERENT:
        return False
    if any(x and y and x != y for x, y in ((a.doi, b.doi), (a.arxiv, b.arxiv))):
        return not same_authors or (a.year, a.venue) != (b.year, b.venue)
    if a.abstract and b.abstract:
        return shared_wording(a.abstract, b.abstract) <= UNRELATED_ABSTRACTS
    return same_authors is False or (
        same_authors is None and bool(a.year and b.year and a.year != b.year)
    )


def _in_content(first: KeyedRecord, second: KeyedRecord) -> Iterator[Difference]:
    a, b = first.record, second.record
    same_authors = authors_agree(a.authors, b.authors)
    titles = compare_titles(a.title.plain, b.title.plain)
    namesakes = titles is Likeness.SAME and is_generic(a.title.plain)
    if same_authors is False or _other_person(first, second, namesakes=namesakes):
        yield "authors", SERIOUS

    abstracts = [of_kind(KeyKind.ABSTRACT, keyed.blocking) for keyed in (first, second)]
    if (titles > Likeness.UNKNOWN or namesakes) and all(abstracts):
        if shared_wording(a.abstract, b.abstract) > UNRELATED_ABSTRACTS:
            titles = min(titles, Likeness.REWORDED)
        elif _is_early(a, b) == _is_early(b, a):
            yield "abstracts", SLIGHT

    if titles is Likeness.REWORDED:
        yield "titles", SLIGHT
    elif titles is Likeness.SEQUEL:
        yield "titles", DECISIVE
    elif titles is Likeness.DIFFERENT:
        yield "titles", SERIOUS if _may_be_renamed(a, b, bool(same_authors)) else DECISIVE


def _may_be_renamed(a: Work, b: Work, same_authors: bool) -> bool:
    """A paper may be published under a new title, and a list may give only its short name."""
    ours, theirs = title_words(a.title.plain), title_words(b.title.plain)
    signs = (same_authors, _is_early(a, b) != _is_early(b, a), not ours.isdisjoint(theirs))
    return sum(signs) > 1 or bool(a.doi) != bool(b.doi) or min(len(ours), len(theirs)) < 2


def _in_publication(a: Record, b: Record) -> Iterator[Difference]:
    """A preprint or a technical report may become anything, at any time."""
    if is_preprint(a) or is_preprint(b) or (a.kind == "report") != (b.kind == "report"):
        return
    for name, weight, ours, theirs in (
        ("pages", SERIOUS, first_number(a.pages), first_number(b.pages)),
        ("volumes", SLIGHT, first_number(a.volume), first_number(b.volume)),
        ("issues", SLIGHT, first_number(a.issue), first_number(b.issue)),
    ):
        if ours and theirs and ours != theirs:
            yield name, weight
    page = first_number(a.pages)
    if a.volume and page and (a.volume, page) == (b.volume, first_number(b.pages)):
        return

    kinds = {a.kind, b.kind} - {""}
    gap = abs(a.year - b.year) if a.year and b.year else 0
    is_reused = "book" in kinds or is_generic(a.title.plain) or is_generic(b.title.plain)
    usual_gap = YEARS_TO_PUBLISH if _is_early(a, b) or _is_early(b, a) else YEARS_TO_PRINT
    if gap > (0 if is_reused else usual_gap):
        yield "years", SLIGHT
    # Exports are careless with kinds, and a venue has many names: neither is enough alone.
    other_kind = len(kinds) > 1 and "article" in kinds
    if (gap or other_kind or is_reused) and venues_differ(a.venue, b.venue):
        yield "venues", SLIGHT
    if len(kinds) > 1 and kinds & _MONOGRAPHS:
        yield "kinds", SLIGHT


def _is_early(work: Work, other: Work) -> bool:
    """Whether a work may be the preprint of another."""
    is_unplaced = not work.venue and (work.year or 0) <= (other.year or 0)
    return is_preprint(work) or (is_unplaced and bool(other.venue or other.doi))


def _other_person(first: KeyedRecord, second: KeyedRecord, *, namesakes: bool) -> bool:
    """Whether the first authors share only a family name, and nothing says Bill is William."""
    ours, theirs = first.record.authors, second.record.authors
    if not (ours and theirs) or surname(ours[0]) != surname(theirs[0]):
        return False
    if given_names_agree(ours[0].given, theirs[0].given):
        return False
    links = {key_kind(key) for key in set(first.blocking).intersection(second.blocking)}
    same_coauthor = not set(map(surname, ours[1:])).isdisjoint(map(surname, theirs[1:]))
    return namesakes or not (same_coauthor or links - {KeyKind.TITLE_AND_AUTHOR})


def first_number(text: str) -> str:
    found = re.search(r"[1-9]\d*", text) if text else None
    return found[0] if found else ""
