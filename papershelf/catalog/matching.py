"""Finds each entity's entry in the lock, in passes from the surest evidence to the weakest."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from papershelf.catalog.entity import Entity
from papershelf.catalog.keys import WEAK, Key, KeyKind, of_kind, parse_keys, spell
from papershelf.catalog.lock import LockedPaper

WEIGHTS = {KeyKind.DOI: 1000, KeyKind.ARXIV: 100, KeyKind.TITLE_AND_AUTHOR: 20, KeyKind.ABSTRACT: 5}
# A key that more papers have, such as a placeholder abstract, identifies none of them.
LARGEST_BLOCK = 50
CORRECTED_TITLE = 0.6
CORRECTED_TITLE_WITHOUT_AUTHORS = 0.9
# Unrelated papers share shorter titles, such as "Guest Editorial".
DISTINCT_TITLE_WORDS = 4
_NUMBER = re.compile(r"\d+|\b[IVX]+\b")

Pair = tuple[Entity, LockedPaper]


def match(
    entities: Sequence[Entity], locked: Sequence[LockedPaper], curated: Mapping[str, Entity]
) -> tuple[dict[Entity, LockedPaper], dict[str, Entity]]:
    """Pair entities with entries, and say which entity absorbed each entry that is left over.

    `curated` gives the curator's entity for each id that one lays claim to.
    """
    if not locked:
        return {}, {}
    passes = _Passes(entities, locked, curated)
    passes.unchanged()
    passes.by_blocking_keys()
    passes.by_weak_key(KeyKind.CONTENT)
    passes.by_weak_key(KeyKind.TITLE)
    passes.by_weak_key(KeyKind.URL)
    passes.by_weak_key(KeyKind.AUTHORS, CORRECTED_TITLE)
    passes.by_elimination()
    passes.corrected_duplicates()
    return passes.found, passes.absorbed


class _Passes:
    def __init__(
        self,
        entities: Sequence[Entity],
        locked: Sequence[LockedPaper],
        curated: Mapping[str, Entity],
    ) -> None:
        self.found: dict[Entity, LockedPaper] = {}
        self.absorbed: dict[str, Entity] = {}
        self._entities, self._curated = entities, curated
        self._free = {entry.id: entry for entry in locked}
        self._known = set(self._free)

    def unchanged(self) -> None:
        """Nearly every paper of nearly every build, found without weighing alternatives."""
        same = defaultdict(list)
        for entry in reversed(self._free.values()):
            if entry.has_page:
                same[entry.id if entry.own_keys else "", entry.keys, entry.own_keys].append(entry)
        for entity in self._entities:
            if entries := same.get((entity.curated_id, spell(entity.keys), spell(entity.own_keys))):
                self._take([(entity, entries.pop())])

    def by_blocking_keys(self) -> None:
        """Greedy matching by the weight of the shared keys."""
        pairs = self._sharing_keys()
        # When a merged page comes apart, each part goes back to the entry that it had before.
        merged_into = {(entity, entry.moved_to) for entity, entry in pairs}
        pages = [(entity, entry) for entity, entry in pairs if not entry.moved_to]
        own_pages = [pair for pair in pages if (pair[0], pair[1].id) not in merged_into]
        shared_pages = [pair for pair in pages if (pair[0], pair[1].id) in merged_into]
        redirects = [(entity, entry) for entity, entry in pairs if entry.moved_to]
        pairs = own_pages + shared_pages + redirects
        self._take(pairs)
        for entity, entry in pairs:
            if entry.id in self._free and _absorbs(entity, entry, self.found.get(entity)):
                self.absorbed[self._free.pop(entry.id).id] = entity

    def by_weak_key(self, kind: KeyKind, title_similarity: float = 0) -> None:
        """Where one key names exactly one entity and one entry, or they are alike in everything."""
        exact = kind is KeyKind.CONTENT
        blocks: dict[Key, tuple[list[Entity], list[LockedPaper]]] = defaultdict(lambda: ([], []))
        for entity in self._new():
            for key in dict.fromkeys(of_kind(kind, entity.keys + entity.own_keys)):
                blocks[key][0].append(entity)
        for entry in self._free.values():
            # A paper that left in an earlier build comes back only as it was.
            if entry.has_page or (exact and not entry.moved_to):
                for key in dict.fromkeys(of_kind(kind, self._keys(entry))):
                    blocks[key][1].append(entry)
        for entities, entries in blocks.values():
            if exact or len(entities) == len(entries) == 1:
                self._take_plausible(zip(entities, entries, strict=False), title_similarity)

    def by_elimination(self) -> None:
        """One paper came and one went, with nearly the same title."""
        new = [entity for entity in self._new() if entity.keys or entity.own_keys]
        lost = [entry for entry in self._free.values() if entry.has_page and self._keys(entry)]
        if len(new) == len(lost) == 1:
            self._take_plausible([(new[0], lost[0])], CORRECTED_TITLE_WITHOUT_AUTHORS)

    def corrected_duplicates(self) -> None:
        """A duplicate whose title or author was mended has lost its keys, and is in its twin."""
        lost = [e for e in self._free.values() if e.has_page and e.id not in self._curated]
        blocks = defaultdict(list)
        for entity in self._entities if lost else ():
            if sum(not record.id for record in entity.records) > 1:
                for kind in (KeyKind.TITLE, KeyKind.AUTHORS):
                    for key in of_kind(kind, entity.keys):
                        blocks[key].append(entity)
        for entry in lost:
            candidates = {entity for key in parse_keys(entry.keys) for entity in blocks[key]}
            twins = [entity for entity in candidates if _is_twin(entity, entry)]
            if len(twins) == 1:
                self.absorbed[entry.id] = twins[0]

    def _sharing_keys(self) -> list[Pair]:
        """The heaviest first, and among equals the oldest page."""
        blocks = defaultdict(list)
        for entry in self._free.values():
            for key in self._keys(entry):
                if key.kind not in WEAK:
                    blocks[key].append(entry)
        weights = {}
        for entity in self._entities if blocks else ():
            keys = {*entity.keys, *entity.own_keys}
            shared = (blocks[k] for k in keys & blocks.keys() if len(blocks[k]) <= LARGEST_BLOCK)
            for entry in {entry for block in shared for entry in block}:
                is_other = entry.gone and _contradict(entity, entry, KeyKind.DOI)
                if self._may_take(entity, entry) and not is_other:
                    common = keys.intersection(self._keys(entry))
                    weights[entity, entry] = sum(WEIGHTS.get(key.kind, 1) for key in common)
        by_age = sorted(weights, key=lambda pair: (pair[1].gone, pair[1].first_seen, pair[1].id))
        return sorted(by_age, key=weights.__getitem__, reverse=True)

    def _new(self) -> list[Entity]:
        unmatched = (entity for entity in self._entities if entity not in self.found)
        return [entity for entity in unmatched if entity.curated_id not in self._known]

    def _keys(self, entry: LockedPaper) -> tuple[Key, ...]:
        # While the curator's record is there, it speaks for itself.
        return parse_keys(entry.keys if entry.id in self._curated else entry.keys + entry.own_keys)

    def _may_take(self, entity: Entity, entry: LockedPaper) -> bool:
        return not entity.curated_id or self._curated.get(entry.id, entity) is entity

    def _take(self, pairs: Iterable[Pair]) -> None:
        for entity, entry in pairs:
            if entity not in self.found and entry.id in self._free:
                self.found[entity] = self._free.pop(entry.id)

    def _take_plausible(self, pairs: Iterable[Pair], title_similarity: float) -> None:
        self._take(
            (entity, entry)
            for entity, entry in pairs
            if not _contradict(entity, entry, KeyKind.DOI, KeyKind.ARXIV)
            and _similarity(entity.title, entry.title) >= title_similarity
            and self._may_take(entity, entry)
        )


def _contradict(entity: Entity, entry: LockedPaper, *kinds: KeyKind) -> bool:
    sides = entity.keys + entity.own_keys, parse_keys(entry.keys + entry.own_keys)
    values = ([set(of_kind(kind, keys)) for keys in sides] for kind in kinds)
    return any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in values)


def _absorbs(entity: Entity, entry: LockedPaper, own: LockedPaper | None) -> bool:
    """Whether the entry's paper is now part of the entity, rather than a namesake that left."""
    theirs = [key for key in parse_keys(entry.keys + entry.own_keys) if key.kind not in WEAK]
    ours = {*entity.keys, *entity.own_keys}
    gained = ours.difference(parse_keys(own.keys + own.own_keys)) if own else ours
    return theirs[0] in ours or not gained.isdisjoint(theirs)


def _is_twin(entity: Entity, entry: LockedPaper) -> bool:
    return (
        len(entry.title.split()) >= DISTINCT_TITLE_WORDS
        and _NUMBER.findall(entry.title) == _NUMBER.findall(entity.title)
        and not _contradict(entity, entry, KeyKind.DOI, KeyKind.ARXIV)
        and _similarity(entity.title, entry.title) >= CORRECTED_TITLE_WITHOUT_AUTHORS
    )


def _similarity(title: str, locked: str) -> float:
    return difflib.SequenceMatcher(None, title.lower(), locked.lower()).ratio() if locked else 0
