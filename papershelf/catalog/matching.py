"""Finds each entity's entry in the lock, in passes from the surest evidence to the weakest."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec import Struct

from papershelf.catalog.entity import Entity, short_id
from papershelf.catalog.keys import WEAK, Key, key_kind, locked_keys, of_kind
from papershelf.catalog.likeness import Likeness, is_generic
from papershelf.catalog.merging import preference
from papershelf.catalog.recognition import (
    IDENTIFIERS,
    Comparison,
    compare,
    is_edited_under_its_key,
    is_same_paper,
    may_be_retitled,
)
from papershelf.lock.entries import FORMAT, KeyKind, Lock, LockedPaper

WEIGHTS = {KeyKind.DOI: 1000, KeyKind.ARXIV: 100, KeyKind.TITLE_AND_AUTHOR: 20, KeyKind.ABSTRACT: 5}
# A key that more papers have, such as a placeholder abstract, identifies none of them.
LARGEST_BLOCK = 50
MOST_PAIRS_WITHOUT_KEYS = 400


class _Pair(Struct, frozen=True):
    entity: Entity
    entry: LockedPaper
    found: Comparison

    def rank(self) -> tuple[object, ...]:
        """When a page splits, this leaves its URL with the paper that it described."""
        entity, entry, first = self.entity, self.entry, self.entity.members[0]
        leading = locked_keys(first)
        # The lock lists first the keys of the record whose citation the page showed.
        was_shown = entry.keys[: len(leading)] == leading
        weight = sum(WEIGHTS.get(kind, 1) for kind in self.found.shared)
        described = (short_id(entity) != entry.id, self.found.titles, not was_shown)
        seniority = (entry.gone, entry.first_seen, entry.id)
        return (
            self.found.cost,
            not self.found.same_key,
            described,
            -weight,
            seniority,
            preference(first.record),
        )


def match(
    entities: Sequence[Entity], lock: Lock, curated: Mapping[str, Entity]
) -> tuple[dict[Entity, LockedPaper], dict[str, Entity]]:
    """Pair entities with entries, and say which entity absorbed each entry that is left over.

    `curated` gives the curator's entity for each id that one names.
    """
    if not lock.papers:
        return {}, {}
    passes = _Passes(entities, lock.papers, curated)
    passes.unchanged()
    passes.restored()
    passes.by_blocking_keys()
    passes.by_first_title()
    passes.by_weak_keys()
    passes.by_own_key()
    passes.by_misspelt_title()
    passes.still_hidden()
    absorbed = passes.absorbed()
    if lock.format < FORMAT:
        absorbed |= passes.misread(absorbed)
    return passes.found, absorbed


class _Passes:
    def __init__(
        self,
        entities: Sequence[Entity],
        locked: Sequence[LockedPaper],
        curated: Mapping[str, Entity],
    ) -> None:
        self.found: dict[Entity, LockedPaper] = {}
        self._entities, self._curated = entities, curated
        self._locked = {entry.id: entry for entry in locked}
        self._free = dict(self._locked)

    def unchanged(self) -> None:
        """Nearly every paper of nearly every build, found without weighing alternatives."""
        same = defaultdict(list)
        for entry in self._free.values():
            if entry.has_page:
                same[entry.id if entry.own_keys else "", entry.keys, entry.own_keys].append(entry)
        for entity in self._entities:
            entries = same.get((entity.curated_id, entity.keys, entity.own_keys), ())
            for entry in entries:
                # Format 1 has no citations.
                if entry.citations in (entity.citations, ()) and self._take(entity, entry):
                    break

    def restored(self) -> None:
        """A paper that is exactly as it once was, whatever became of it since."""
        states = defaultdict(list)
        for entry in sorted(self._free.values(), key=lambda entry: entry.gone):
            if not entry.moved_to and self._keys(entry):
                for state in (entry.state, *entry.was):
                    states[state].append(entry)
        for entity in self._unmatched() if states else ():
            for entry in states.get(entity.state, ()) if entity.has_content else ():
                self._take(entity, entry)

    def by_blocking_keys(self) -> None:
        pairs = self._sharing(self._unmatched(), self._free.values(), set(KeyKind) - WEAK)
        # When a merged page comes apart, each part goes back to the entry that it had before.
        merged_into = {(pair.entity, pair.entry.moved_to) for pair in pairs}
        pages = [pair for pair in pairs if not pair.entry.moved_to]
        self._take_best(pair for pair in pages if (pair.entity, pair.entry.id) not in merged_into)
        self._take_best(pages)
        self._take_best(pairs)

    def by_first_title(self) -> None:
        """An id still names the title and author that it was made from, where `was` does not."""
        for entity in self._unmatched() if self._free else ():
            entry = self._free.get(short_id(entity))
            if entry and entry.keys and not entry.was and not entity.curated_id:
                found = compare(entity, entry)
                if found.titles is not Likeness.SAME and found.cost == 0:
                    self._take(entity, entry)

    def by_weak_keys(self) -> None:
        pairs = self._sharing(self._unmatched(), self._free.values(), WEAK)
        self._take_best(pair for pair in pairs if not pair.entry.moved_to)
        self._take_best(pair for pair in pairs if pair.found.titles is Likeness.SAME)

    def by_own_key(self) -> None:
        """A BibTeX key, a table's id or a page's file name."""
        called = defaultdict(list)
        for entry in self._free.values():
            for name in entry.called.split() if not entry.moved_to else ():
                called[name].append(entry)
        pairs = (
            _Pair(entity, entry, compare(entity, entry))
            for entity in (self._unmatched() if called else ())
            for name in entity.called
            for entry in called.get(name, [])[:LARGEST_BLOCK]
        )
        self._take_best(p for p in pairs if is_edited_under_its_key(p.entity, p.entry, p.found))

    def by_misspelt_title(self) -> None:
        """A title that was all that a paper had, or that was corrected together with a name."""
        new = self._unmatched()
        lost = [entry for entry in self._free.values() if entry.has_page and self._keys(entry)]
        if len(new) * len(lost) <= MOST_PAIRS_WITHOUT_KEYS:
            pairs = self._recognised(itertools.product(new, lost))
            self._take_best(pair for pair in pairs if pair.found.titles is Likeness.MISSPELT)

    def still_hidden(self) -> None:
        """A hidden paper keeps its records, and one that it lost is looked for among the new."""
        parts = {entry.id: list[Entity]() for entry in self._locked.values() if entry.hides}
        for entity, entry in self.found.items() if parts else ():
            parts.get(entry.id, []).append(entity)
        new = [one for one in self._unmatched() if not one.curated_id] if parts else []
        for id_, own in parts.items():
            entry, hider = self._locked[id_], self._curated.get(id_)
            keys, citations = set(entry.keys), set(entry.citations)
            own += [e for e in new if keys.issuperset(e.keys) and citations.issuperset(e.citations)]
            every = {*own, hider} if hider else {*own}
            if not any(entity.hidden for entity in every):
                continue
            if sum(len(entity.imports) for entity in every) < entry.hides:
                pairs = (_Pair(one, entry, compare(one, entry)) for one in new if one not in every)
                likely = sorted((p for p in pairs if may_be_retitled(p.found)), key=_Pair.rank)
                own += [pair.entity for pair in likely[:1]]
            if own:
                self.found |= dict.fromkeys(own, entry)
                self._free.pop(id_, None)
                new = [entity for entity in new if entity not in self.found]

    def absorbed(self) -> dict[str, Entity]:
        """The entries whose papers are now part of another, and did not leave."""
        left = [entry for entry in self._free.values() if entry.id not in self._curated]
        pairs = filter(self._absorbs, self._sharing(self._entities, left, set(KeyKind)))
        return {pair.entry.id: pair.entity for pair in sorted(pairs, key=_Pair.rank)[::-1]}

    def misread(self, absorbed: Container[str]) -> dict[str, Entity]:
        """An earlier release read the same files, so facts that differ are its mistakes.

        A page goes to the one paper that has its title or, if it had no authors, its link.
        Returns those of them that have a page already.
        """
        holders = defaultdict(set)
        for entity in self._entities:
            for key in entity.keys:
                holders[key].add(entity)
        heirs = {}
        for entry in list(self._free.values()):
            if not entry.has_page or entry.id in absorbed or entry.id in self._curated:
                continue
            kinds = set() if is_generic(entry.title) else {KeyKind.TITLE}
            if not of_kind(KeyKind.AUTHORS, entry.keys):
                kinds |= {*IDENTIFIERS, KeyKind.URL}
            found = {one for key in entry.keys if key_kind(key) in kinds for one in holders[key]}
            if len(found) == 1 and not (heir := found.pop()).hidden and not self._take(heir, entry):
                heirs[entry.id] = heir
        return heirs

    def _absorbs(self, pair: _Pair) -> bool:
        entity, entry, found = pair.entity, pair.entry, pair.found
        own = self.found.get(entity) or self._locked.get(entity.curated_id)
        before = own.keys + own.own_keys if own else ()
        gained = {*entity.keys, *entity.own_keys}.difference(before)
        if any(key in gained and key_kind(key) not in WEAK for key in self._keys(entry)):
            return True
        if not entry.has_page or found.cost:
            return False
        if not own or not own.has_page:
            return True
        # A duplicate whose title or author was corrected has lost its keys, and is in its twin.
        is_twin = found.titles is Likeness.SAME and not found.other_author
        is_fixed = found.titles <= Likeness.MISSPELT and not is_generic(entry.title)
        return len(entity.members) > 1 and (is_twin or is_fixed)

    def _sharing(
        self, entities: Sequence[Entity], entries: Iterable[LockedPaper], kinds: Iterable[KeyKind]
    ) -> list[_Pair]:
        """The pairs that share a key of these kinds, and are one paper."""
        blocks: dict[Key, list[LockedPaper]] = defaultdict(list)
        for entry in entries if entities else ():
            for key in self._keys(entry):
                if key_kind(key) in kinds:
                    blocks[key].append(entry)
        candidates = {
            (entity, entry.id): (entity, entry)
            for entity in (entities if blocks else ())
            for key in entity.keys + entity.own_keys
            if len(block := blocks.get(key, ())) <= LARGEST_BLOCK or key.startswith(KeyKind.CONTENT)
            for entry in block[:LARGEST_BLOCK]
        }
        return self._recognised(candidates.values())

    def _recognised(self, candidates: Iterable[tuple[Entity, LockedPaper]]) -> list[_Pair]:
        pairs = [_Pair(*two, compare(*two)) for two in candidates if self._may_take(*two)]
        if any(KeyKind.URL in pair.found.shared for pair in pairs):
            self._discount_common_links(pairs)
        return [pair for pair in pairs if is_same_paper(pair.entity, pair.entry, pair.found)]

    def _discount_common_links(self, pairs: Iterable[_Pair]) -> None:
        """A link that several papers have, such as their journal's, identifies none of them."""
        now = Counter(key for entity in self._entities for key in of_kind(KeyKind.URL, entity.keys))
        then = Counter(key for e in self._locked.values() if not e.moved_to for key in e.keys)
        for pair in pairs:
            links = of_kind(KeyKind.URL, pair.entity.keys)
            if any(now[link] > 1 or then[link] > 1 for link in links):
                pair.found.shared.discard(KeyKind.URL)

    def _unmatched(self) -> list[Entity]:
        return [entity for entity in self._entities if entity not in self.found]

    def _keys(self, entry: LockedPaper) -> tuple[Key, ...]:
        # While the curator's record is there, it speaks for itself.
        return entry.keys if entry.id in self._curated else entry.keys + entry.own_keys

    def _may_take(self, entity: Entity, entry: LockedPaper) -> bool:
        return not entity.curated_id or self._curated.get(entry.id, entity) is entity

    def _take_best(self, pairs: Iterable[_Pair]) -> None:
        """Greedy matching."""
        for pair in sorted(pairs, key=_Pair.rank):
            self._take(pair.entity, pair.entry)

    def _take(self, entity: Entity, entry: LockedPaper) -> bool:
        if entity in self.found or entry.id not in self._free or not self._may_take(entity, entry):
            return False
        own = self._locked.get(entity.curated_id)
        # A curator's record that had its id in the last build is not looking for another.
        is_settled = own and not own.moved_to and (entity.hidden or not own.gone)
        if is_settled and self._curated.get(entry.id) is not entity:
            return False
        self.found[entity] = self._free.pop(entry.id)
        return True
