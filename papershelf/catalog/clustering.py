"""Decides which records are one paper. The result never depends on their order.

Records that share a blocking key are linked. Each connected component is then clustered
agglomeratively, the strongest links first, and two clusters never join if any of their records
conflict. Records that fit two conflicting clusters equally well stay apart from both.
"""

import functools
import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from msgspec import Struct

from papershelf.catalog.evidence import conflicts
from papershelf.catalog.keys import Key, KeyedRecord, key_kind, of_kind
from papershelf.catalog.merging import content
from papershelf.lock.entries import KeyKind

# Comparing every pair of a larger block would take quadratic time.
LARGEST_BLOCK = 40

Item = TypeVar("Item", bound=Hashable)
Cluster = tuple[KeyedRecord, ...]


class Ambiguity(Struct, frozen=True):
    """A record that matches several papers, each given by one of its records."""

    keyed: KeyedRecord
    candidates: list[KeyedRecord]


def cluster_records(records: Sequence[KeyedRecord]) -> tuple[list[Cluster], list[Ambiguity]]:
    counts = Counter(itertools.chain.from_iterable([keyed.blocking for keyed in records]))
    blocks: dict[Key, list[KeyedRecord]] = {key: [] for key, count in counts.items() if count > 1}
    for keyed in records:
        for key in keyed.blocking:
            if key in blocks:
                blocks[key].append(keyed)
    parts = [part for key, block in blocks.items() for part in _linked_parts(key, block)]
    parts_of = defaultdict(list)
    for part in parts:
        parts_of[part[0]].append(part)

    clusters: list[Cluster] = []
    ambiguities: list[Ambiguity] = []
    for linked in _components(records, parts):
        if len(linked) == 1:
            clusters.append(linked)
        else:
            links = (part for keyed in linked for part in parts_of.get(keyed, ()))
            clusters += _agglomerate(linked, links, ambiguities)
    disputed = [block for key, block in blocks.items() if _is_disputed(key, block)]
    return _place_untitled(clusters, disputed, ambiguities), ambiguities


def _is_disputed(key: Key, block: Sequence[KeyedRecord]) -> bool:
    """One abstract under several titles may be boilerplate, and says nothing across them."""
    return key_kind(key) is KeyKind.ABSTRACT and len({keyed.title for keyed in block} - {""}) > 1


def _linked_parts(key: Key, block: list[KeyedRecord]) -> list[list[KeyedRecord]]:
    """In a large block, only records with more in common than the key are linked."""
    parts = _grouped(block, lambda keyed: keyed.title) if _is_disputed(key, block) else [block]

    def citation(keyed: KeyedRecord) -> Hashable:
        record = keyed.record
        return keyed.title, record.authors[:1], record.doi, record.year, record.volume, record.pages

    def copy(keyed: KeyedRecord) -> Hashable:
        return content(keyed.record)

    for shared in (citation, copy):
        parts = [
            smaller
            for part in parts
            for smaller in (_grouped(part, shared) if len(part) > LARGEST_BLOCK else [part])
        ]
    return parts


def _agglomerate(
    records: Cluster, parts: Iterable[list[KeyedRecord]], ambiguities: list[Ambiguity]
) -> list[Cluster]:
    # One of each set of copies is compared for all of them.
    copies = _grouped(records, lambda k: (k.record.id, k.blocking, content(k.record)))
    copies_of = {same[0]: same for same in copies}
    cluster_of: dict[KeyedRecord, Cluster] = {keyed: (keyed,) for keyed in copies_of}
    pairs = {
        pair
        for part in parts
        for pair in itertools.combinations([keyed for keyed in part if keyed in copies_of], 2)
    }

    conflict = functools.cache(_conflict)
    levels = _grouped(pairs, _strength)
    for level in sorted(levels, key=lambda level: _strength(level[0]), reverse=True):
        neighbours: dict[Cluster, set[Cluster]] = defaultdict(set)
        for first, second in ((cluster_of[a], cluster_of[b]) for a, b in level):
            if first is not second and not conflict(first, second):
                neighbours[first] |= {first, second}
                neighbours[second] |= {first, second}
        joined, torn = _cliques(neighbours, conflict)
        for clique in joined:
            cluster = tuple(itertools.chain(*clique))
            cluster_of |= dict.fromkeys(cluster, cluster)
        for cluster in torn:
            rivals = (
                other for other in neighbours[cluster] if other[0] not in cluster_of[cluster[0]]
            )
            ambiguities.append(Ambiguity(cluster[0], [other[0] for other in rivals]))
    return [
        tuple(copy for keyed in cluster for copy in copies_of[keyed])
        for cluster in dict.fromkeys(cluster_of.values())
    ]


def _strength(pair: tuple[KeyedRecord, KeyedRecord]) -> tuple[int, ...]:
    """So a preprint of a conference paper and a journal's joins the one that it is more like."""
    first, second = pair
    shared = {key_kind(key) for key in set(first.blocking).intersection(second.blocking)}
    years = first.record.year, second.record.year
    gap = abs(years[0] - years[1]) if years[0] and years[1] else 0
    teams = {*of_kind(KeyKind.AUTHORS, first.weak + second.weak)}
    return KeyKind.CLAIM in shared, len(shared), len(teams) < 2, -gap


def _cliques(
    neighbours: dict[Cluster, set[Cluster]], conflict: Callable[[Cluster, Cluster], bool]
) -> tuple[list[tuple[Cluster, ...]], list[Cluster]]:
    """The sets of clusters that may join, and the clusters that are torn between others."""

    def agree(clusters: Iterable[Cluster]) -> bool:
        return not any(itertools.starmap(conflict, itertools.combinations(clusters, 2)))

    torn = [cluster for cluster, near in neighbours.items() if not agree(near)]
    links = [
        (cluster, other)
        for cluster, near in neighbours.items()
        for other in near
        if near == neighbours[other] or not (cluster in torn or other in torn)
    ]
    return list(filter(agree, _components(neighbours, links))), torn


def _place_untitled(
    clusters: list[Cluster], disputed: list[list[KeyedRecord]], ambiguities: list[Ambiguity]
) -> list[Cluster]:
    """A bare abstract joins its titles if they proved to be one paper's, and else stays apart."""
    if not disputed:
        return clusters
    cluster_of = {keyed: cluster for cluster in clusters for keyed in cluster}
    titled_with: dict[Cluster, set[Cluster]] = defaultdict(set)
    for block in disputed:
        holders = {cluster_of[keyed] for keyed in block}
        titled = {cluster for cluster in holders if any(keyed.title for keyed in cluster)}
        for loose in holders - titled:
            if not any(keyed.record.id for keyed in loose):
                titled_with[loose] |= titled
    joining = defaultdict(list)
    for loose, titled in titled_with.items():
        if len(titled) == 1:
            joining[titled.pop()].append(loose)
        else:
            ambiguities.append(Ambiguity(loose[0], [cluster[0] for cluster in titled]))
    for target, others in joining.items():
        if not any(itertools.starmap(_conflict, itertools.combinations([target, *others], 2))):
            joined = tuple(itertools.chain(target, *others))
            cluster_of |= dict.fromkeys(joined, joined)
    return list(dict.fromkeys(cluster_of.values()))


def _conflict(first: Cluster, second: Cluster) -> bool:
    return any(itertools.starmap(conflicts, itertools.product(first, second)))


def _components(items: Iterable[Item], links: Iterable[Sequence[Item]]) -> list[tuple[Item, ...]]:
    component_of = {item: [item] for item in items}
    for first, *rest in links:
        for item in rest:
            small, large = sorted((component_of[item], component_of[first]), key=len)
            if small is not large:
                large += small
                component_of.update(dict.fromkeys(small, large))
    return [tuple(found) for item, found in component_of.items() if found[0] is item]


def _grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())
