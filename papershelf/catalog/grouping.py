"""Decides which records are one paper. The result never depends on their order.

Records that share a key are linked. A set of linked records is one paper, unless that would join
two DOIs or two curator's records; then only the links that leave no doubt count.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from papershelf.catalog.identity import kind_of
from papershelf.core.model import Record
from papershelf.core.problems import Problem


class Entry(Struct, frozen=True, eq=False, gc=False):
    """A record, and what identifies it."""

    record: Record
    keys: tuple[str, ...]
    hints: tuple[str, ...]

    @property
    def name(self) -> str:
        """Equal for equal titles; empty without one."""
        return self.hints[0] if self.record.title and self.hints else ""


Group = list[Entry]


def group_entries(entries: Sequence[Entry]) -> tuple[list[Group], list[Problem]]:
    groups, problems = [], []
    shared = _shared_keys(entries)
    for linked in _connected(entries, _links(shared)):
        if len(linked) == 1 or not _in_conflict(linked):
            groups.append(linked)
        else:
            parts, doubts = _split(linked)
            groups += parts
            problems += doubts
    groups, doubts = _place_untitled(groups, [s for k, s in shared.items() if _is_disputed(k, s)])
    return groups, problems + doubts


def _shared_keys(entries: Iterable[Entry]) -> dict[str, Group]:
    holders = defaultdict(list)
    for entry in entries:
        for key in entry.keys:
            holders[key].append(entry)
    return {key: sharing for key, sharing in holders.items() if len(sharing) > 1}


def _is_disputed(key: str, sharing: Group) -> bool:
    """One abstract under several titles may be boilerplate, and says nothing across them."""
    return kind_of(key) == "abstract" and len({entry.name for entry in sharing} - {""}) > 1


def _links(shared: dict[str, Group]) -> Iterator[Group]:
    for key, sharing in shared.items():
        by_title = defaultdict(list)
        disputed = _is_disputed(key, sharing)
        for entry in sharing:
            by_title[entry.name if disputed else ""].append(entry)
        yield from by_title.values()


def _place_untitled(
    groups: list[Group], disputes: list[Group]
) -> tuple[list[Group], list[Problem]]:
    """A bare abstract joins its titles if they proved to be one paper's, and else stays apart."""
    if not disputes:
        return groups, []
    group_of = {entry: group for group in groups for entry in group}
    problems = []
    for sharing in disputes:
        titled = _distinct(group_of[entry] for entry in sharing if entry.name)
        for loose in _distinct(group_of[entry] for entry in sharing if not entry.name):
            if not loose or any(entry.name or entry.record.id for entry in loose):
                continue
            if len(titled) == 1 and not _in_conflict(titled[0] + loose):
                titled[0] += loose
                loose.clear()
            else:
                problems.append(_doubt(loose, titled))
    return [group for group in groups if group], problems


def _distinct(groups: Iterable[Group]) -> list[Group]:
    return list({id(group): group for group in groups}.values())


def _connected(entries: Iterable[Entry], links: Iterable[Group]) -> list[Group]:
    group_of = {entry: [entry] for entry in entries}
    for first, *rest in links:
        for entry in rest:
            small, large = sorted((group_of[entry], group_of[first]), key=len)
            if small is not large:
                large += small
                group_of.update(dict.fromkeys(small, large))
    return _distinct(group_of.values())


def _dois(group: Iterable[Entry]) -> set[str]:
    return {entry.record.doi for entry in group} - {""}


def _in_conflict(group: Group) -> bool:
    return len(_dois(group)) > 1 or sum(bool(entry.record.id) for entry in group) > 1


def _split(linked: Group) -> tuple[list[Group], list[Problem]]:
    """Make a paper of each curator's record and each DOI, and give the rest to whom they match."""
    links = list(_links(_shared_keys(linked)))
    papers = _curated(linked, links)
    taken = {entry for paper in papers for entry in paper}
    by_doi: dict[str, Group] = {}
    for entry in linked:
        if entry not in taken and entry.record.doi:
            by_doi.setdefault(entry.record.doi, []).append(entry)
    papers += by_doi.values()
    paper_of = {entry: paper for paper in papers for entry in paper}

    matched: dict[Entry, list[Group]] = defaultdict(list)
    for link in links:
        reached = [paper_of[entry] for entry in link if entry in paper_of]
        for entry in link:
            if entry not in paper_of:
                matched[entry] += reached

    problems = []
    loose_links = ([entry for entry in link if entry not in paper_of] for link in links)
    for loose in _connected(matched, filter(None, loose_links)):
        candidates = _distinct(paper for entry in loose for paper in matched[entry])
        if len(candidates) == 1:
            candidates[0] += loose
        else:
            papers.append(loose)
            problems.append(_doubt(loose, candidates))
    return papers, problems


def _curated(linked: Group, links: list[Group]) -> list[Group]:
    """Each curator's record, with the imports that match it better than any other."""
    papers = {entry: [entry] for entry in linked if entry.record.id}
    holders = defaultdict(set)
    for link in links:
        curators = [entry for entry in link if entry in papers]
        for entry in link:
            holders[entry].update(curators)
    for entry in linked:
        fitting = [c for c in holders[entry] if entry not in papers and len(_dois((c, entry))) < 2]
        shared = {c: [key in c.keys for key in entry.keys] for c in fitting}
        best = [c for c in fitting if shared[c] == max(shared.values())]
        if len(best) == 1:
            papers[best[0]].append(entry)
    # A curator's record without a DOI cannot choose between imports with different ones.
    return [paper if len(_dois(paper)) < 2 else paper[:1] for paper in papers.values()]


def _doubt(loose: Group, papers: list[Group]) -> Problem:
    places = sorted(min(entry.record.source for entry in paper) for paper in papers)
    return Problem(
        min(entry.record.source for entry in loose),
        f"this record matches different papers ({', '.join(map(str, places[:4]))}) and stays apart",
        "give it the DOI, or the title and authors, of the one that it is",
    )
