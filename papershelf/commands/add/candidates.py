"""Judges whether one of the records that a search found is the paper that was sought."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from papershelf.catalog.keys import plain_title, surname
from papershelf.catalog.likeness import is_generic
from papershelf.catalog.merging import is_preprint
from papershelf.commands.add.wording import compare_texts
from papershelf.core.model import Record, Work
from papershelf.text import Name
from papershelf.text.folding import folded_words

CLOSE_SHARE = 0.2
CLEAR_LEAD = 0.1
"""By how much an abstract must be more alike than the next, unless it alone is word for word."""


class Verdict(NamedTuple):
    candidate: Record | None = None
    """The closest, if any is close."""
    refusal: str = ""

    @property
    def is_accepted(self) -> bool:
        return self.candidate is not None and not self.refusal


def by_abstract(work: Work, candidates: Sequence[Record]) -> Verdict:
    compared = [(compare_texts(work.abstract, one.abstract), one) for one in candidates]
    compared.sort(key=lambda pair: pair[0].share, reverse=True)
    if not compared or compared[0][0].share < CLOSE_SHARE:
        return Verdict()
    (best, closest), *others = compared
    if not best.is_same:
        return Verdict(closest, f"its abstract differs, with {best.share:.0%} of the same wording")
    if best.says_otherwise:
        return Verdict(closest, "its abstract has other findings, so it may be a sequel")
    for other, rival in others[:1]:
        if best.share - other.share < CLEAR_LEAD and not best.share == 1 > other.share:
            return Verdict(closest, f"{rival.arxiv} has much the same abstract")
    return Verdict(closest)


def by_title(work: Work, candidates: Sequence[Record], joins: Callable[[Record], bool]) -> Verdict:
    """`joins` says whether the build would merge a record with the paper."""
    title = plain_title(work.title.plain)
    namesakes = [one for one in candidates if title and plain_title(one.title.plain) == title]
    verdicts = [Verdict(one, _doubt(work, one, joins)) for one in namesakes]
    fitting = [one for one, doubt in verdicts if one and not doubt]
    # Of several versions, the owner means the published one, and that of the year that they give.
    fitting = [one for one in fitting if is_preprint(one) == is_preprint(work)] or fitting
    fitting = [one for one in fitting if one.year == work.year] or fitting
    if fitting[1:]:
        return Verdict(fitting[0], f"{fitting[1].arxiv or fitting[1].doi} fits as well")
    return Verdict(fitting[0]) if fitting else next(iter(verdicts), Verdict())


def _doubt(work: Work, namesake: Record, joins: Callable[[Record], bool]) -> str:
    if compare_texts(work.abstract, namesake.abstract).is_same and not work.authors:
        return ""
    if not work.authors:
        return "the title is the same, but yours has no author to confirm it"
    if not namesake.authors or not _may_be_one_person(work.authors[0], namesake.authors[0]):
        return f"its first author is {namesake.authors[0] if namesake.authors else 'not given'}"
    if is_generic(work.title.plain) and not (work.year and work.year == namesake.year):
        return "so short a title needs the same year too"
    return "" if joins(namesake) else "its year, venue, pages or abstract differ"


def _may_be_one_person(ours: Name, theirs: Name) -> bool:
    """Either may have only initials, or go by a middle name."""
    given = [folded_words(name.given) for name in (ours, theirs)]
    return surname(ours) == surname(theirs) and (
        not all(given)
        or any(a.startswith(b) or b.startswith(a) for a in given[0] for b in given[1])
    )
