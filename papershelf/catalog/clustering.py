"""Decides which records are one paper. The result never depends on their order.

The records that share a blocking key are a block. A connected component of blocks is one cluster,
unless that would join two DOIs or two curator's records; then only unambiguous links count.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from papershelf.catalog.keys import Key, KeyedRecord, KeyKind
from papershelf.core.problems import Problem

Cluster = list[KeyedRecord]


class Ambiguity(Struct, frozen=True):
    """Records that match several papers, and so stay apart from all of them."""

    cluster: Cluster
    candidates: list[Cluster]

    def problem(self) -> Problem:
        here, *places = (
            min(keyed.record.source for keyed in one) for one in (self.cluster, *self.candidates)
        )
        named = ", ".join(map(str, sorted(places)[:4]))
        remedy = "give it the DOI, or the title and authors, of the one that it is"
        return Problem(
            here, f"this record matches different papers ({named}) and stays apart", remedy
        )


def cluster_records(records: Sequence[KeyedRecord]) -> tuple[list[Cluster], list[Ambiguity]]:
    clusters, ambiguities = [], []
    blocks = _blocks(records)
    for linked in _components(records, _links(blocks)):
        parts, found = _split(linked) if linked[1:] and _in_conflict(linked) else ([linked], [])
        clusters += parts
        ambiguities += found
    disputes = [block for key, block in blocks.items() if _is_disputed(key, block)]
    clusters, found = _place_untitled(clusters, disputes)
    return clusters, ambiguities + found


def _blocks(records: Iterable[KeyedRecord]) -> dict[Key, Cluster]:
    holders = defaultdict(list)
    for keyed in records:
        for key in keyed.blocking:
            holders[key].append(keyed)
    return {key: block for key, block in holders.items() if len(block) > 1}


def _is_disputed(key: Key, block: Cluster) -> bool:
    """One abstract under several titles may be boilerplate, and says nothing across them."""
    return key.kind is KeyKind.ABSTRACT and len({keyed.title for keyed in block} - {""}) > 1


def _links(blocks: dict[Key, Cluster]) -> Iterator[Cluster]:
    for key, block in blocks.items():
        by_title = defaultdict(list)
        disputed = _is_disputed(key, block)
        for keyed in block:
            by_title[keyed.title if disputed else ""].append(keyed)
        yield from by_title.values()


def _place_untitled(
    clusters: list[Cluster], disputes: list[Cluster]
) -> tuple[list[Cluster], list[Ambiguity]]:
    """A bare abstract joins its titles if they proved to be one paper's, and else stays apart."""
    if not disputes:
        return clusters, []
    cluster_of = {keyed: cluster for cluster in clusters for keyed in cluster}
    ambiguities = []
    for block in disputes:
        titled = _distinct(cluster_of[keyed] for keyed in block if keyed.title)
        for loose in _distinct(cluster_of[keyed] for keyed in block if not keyed.title):
            if not loose or any(keyed.title or keyed.record.id for keyed in loose):
                continue
            if len(titled) == 1 and not _in_conflict(titled[0] + loose):
                titled[0] += loose
                loose.clear()
            else:
                ambiguities.append(Ambiguity(loose, titled))
    return [cluster for cluster in clusters if cluster], ambiguities


def _distinct(clusters: Iterable[Cluster]) -> list[Cluster]:
    return list({id(cluster): cluster for cluster in clusters}.values())


def _components(records: Iterable[KeyedRecord], links: Iterable[Cluster]) -> list[Cluster]:
    cluster_of = {keyed: [keyed] for keyed in records}
    for first, *rest in links:
        for keyed in rest:
            small, large = sorted((cluster_of[keyed], cluster_of[first]), key=len)
            if small is not large:
                large += small
                cluster_of.update(dict.fromkeys(small, large))
    return _distinct(cluster_of.values())


def _dois(cluster: Iterable[KeyedRecord]) -> set[str]:
    return {keyed.record.doi for keyed in cluster} - {""}


def _in_conflict(cluster: Cluster) -> bool:
    return len(_dois(cluster)) > 1 or sum(bool(keyed.record.id) for keyed in cluster) > 1


def _split(linked: Cluster) -> tuple[list[Cluster], list[Ambiguity]]:
    """Make a paper of each curator's record and each DOI, and give the rest to whom they match."""
    links = list(_links(_blocks(linked)))
    papers = _curated(linked, links)
    taken = {keyed for paper in papers for keyed in paper}
    by_doi: dict[str, Cluster] = {}
    for keyed in linked:
        if keyed not in taken and keyed.record.doi:
            by_doi.setdefault(keyed.record.doi, []).append(keyed)
    papers += by_doi.values()
    paper_of = {keyed: paper for paper in papers for keyed in paper}

    matched: dict[KeyedRecord, list[Cluster]] = defaultdict(list)
    for link in links:
        reached = [paper_of[keyed] for keyed in link if keyed in paper_of]
        for keyed in link:
            if keyed not in paper_of:
                matched[keyed] += reached

    ambiguities = []
    loose_links = ([keyed for keyed in link if keyed not in paper_of] for link in links)
    for loose in _components(matched, filter(None, loose_links)):
        candidates = _distinct(paper for keyed in loose for paper in matched[keyed])
        if len(candidates) == 1:
            candidates[0] += loose
        else:
            papers.append(loose)
            ambiguities.append(Ambiguity(loose, candidates))
    return papers, ambiguities


def _curated(linked: Cluster, links: list[Cluster]) -> list[Cluster]:
    """Each curator's record, with the imports that match it better than any other."""
    papers = {keyed: [keyed] for keyed in linked if keyed.record.id}
    holders = defaultdict(set)
    for link in links:
        curators = [keyed for keyed in link if keyed in papers]
        for keyed in link:
            holders[keyed].update(curators)
    for keyed in linked:
        fitting = [c for c in holders[keyed] if keyed not in papers and len(_dois((c, keyed))) < 2]
        shared = {c: [key in c.blocking for key in keyed.blocking] for c in fitting}
        best = [c for c in fitting if shared[c] == max(shared.values())]
        if len(best) == 1:
            papers[best[0]].append(keyed)
    # A curator's record without a DOI cannot choose between imports with different ones.
    return [paper if len(_dois(paper)) < 2 else paper[:1] for paper in papers.values()]
