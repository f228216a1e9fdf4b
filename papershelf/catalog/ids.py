"""Gives each paper its id: the curator's, else the lock's, else one made from its content."""

import datetime
import itertools
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from papershelf.catalog.entity import Entity, join, short_id
from papershelf.catalog.matching import match
from papershelf.lock.entries import Lock, LockedPaper, short_hash

_HANDED_ON: dict[str, Any] = {
    "topics": (),
    "fitted": False,
    "lists": "",
    "redirect_from": (),
    "hides": 0,
}


class Assignment(Struct, frozen=True):
    entities: dict[str, Entity]
    """By id, each curator's record now joined with the paper that it applies to."""
    moved: dict[str, str]
    """From ids that were given up to the ones that replace them."""
    taken_over: list[tuple[Entity, Entity]]
    """Each curator's record with a paper whose address it takes by its `id` alone."""


def assign_ids(entities: Sequence[Entity], lock: Lock) -> Assignment:
    locked = lock.papers
    curated = {
        id_: entity
        for entity in entities
        if entity.curated_id
        for id_ in (entity.curated_id, *entity.records[0].former_ids)
    }
    found, absorbed = match(entities, lock, curated)
    # A curator's record may have been written before the import that it applies to.
    used = {entry.id for entry in locked if entry.keys or entry.id not in curated}
    id_of, parts, taken_over = {}, defaultdict(list), []
    for entity in entities:
        id_ = entity.curated_id or (found[entity].id if entity in found else _new_id(entity, used))
        if not entity.curated_id:
            used.add(id_)
            if id_ in curated and curated[id_].curated_id == id_:
                taken_over.append((curated[id_], entity))
        id_ = id_of[entity] = curated[id_].curated_id if id_ in curated else id_
        parts[id_].append(entity)

    moved = {entry.id: entry.moved_to for entry in locked if entry.moved_to}
    for id_ in moved.keys() & curated.keys() & parts.keys():
        heirs = parts.get(_final_target(id_, moved), ())
        taken_over += [(curated[id_], heir) for heir in heirs if heir is not curated[id_]]
    moved |= {id_: id_of[entity] for id_, entity in absorbed.items()}
    moved |= {entry.id: id_of[entity] for entity, entry in found.items()}
    moved |= {id_: entity.curated_id for id_, entity in curated.items()}
    moved = {old: new for old, new in moved.items() if old not in parts}
    return Assignment(
        {id_: join(parts[id_]) for id_ in sorted(parts)},
        {old: _final_target(old, moved) for old in moved},
        taken_over,
    )


def secrets_of(entities: Sequence[Entity], locked: Sequence[LockedPaper]) -> Iterator[str]:
    """What may open a sealed entry. A paper that is as it was has nothing to look for."""
    known = Counter(
        (entry.keys, entry.own_keys, entry.citations) for entry in locked if entry.has_page
    )
    for entity in entities:
        known[as_locked := (entity.keys, entity.own_keys, entity.citations)] -= 1
        if entity.curated_id:
            yield from (entity.curated_id, *entity.records[0].former_ids)
        if known[as_locked] < 0:
            yield from (*entity.keys, *entity.own_keys, entity.state, short_id(entity))


def lock_papers(
    assignment: Assignment,
    locked: Sequence[LockedPaper],
    shown: Container[str],
    today: datetime.date,
) -> tuple[LockedPaper, ...]:
    """The lock's entries after this build. None is ever removed."""
    old = {entry.id: entry for entry in locked}
    # A renamed paper keeps its day and its topics.
    left = [entry for entry in locked if entry.id in assignment.moved and not entry.moved_to]
    left.sort(key=lambda entry: entry.first_seen, reverse=True)
    joined = defaultdict(list)
    for entry in left:
        joined[assignment.moved[entry.id]].append(entry)
    given = {at for e in assignment.entities.values() for r in e.records for at in r.redirect_from}
    absent = old.keys() - assignment.entities.keys()
    entries = {id_: replace(old[id_], gone=True, hides=0) for id_ in absent}
    for id_, entity in assignment.entities.items():
        others = joined.get(id_, ())
        before = old.get(id_) or (others[-1] if others else LockedPaper(id_, today))
        # A curator's record that is left alone must know its import when that returns.
        is_waiting = not entity.keys and before.keys and entity.curated_id == before.id
        addresses = [at for one in (before, *others) for at in one.redirect_from if at not in given]
        addresses += [at for record in entity.records for at in record.redirect_from]
        entry = replace(
            before,
            id=id_,
            title=entity.title or before.title,
            keys=before.keys if is_waiting else entity.keys,
            own_keys=entity.own_keys,
            called=before.called if is_waiting else " ".join(entity.called),
            citations=before.citations if is_waiting else entity.citations,
            lists=" ".join([one.lists for one in (before, *others)]).strip(),
            redirect_from=tuple(sorted(set(addresses))) if addresses else (),
            hides=len(entity.imports) if entity.hidden else 0,
            gone=id_ not in shown,
            moved_to="",
        )
        entries[id_] = _succeeding(entry, before)
    for id_, target in assignment.moved.items():
        before = old.get(id_) or LockedPaper(id_, today)
        entries[id_] = replace(before, **_HANDED_ON, moved_to=target, gone=target not in shown)
    return tuple([entries[id_] for id_ in sorted(entries)])


def _succeeding(entry: LockedPaper, before: LockedPaper) -> LockedPaper:
    """The entry, remembering what it was."""
    keys = before.keys or before.own_keys
    is_same = keys == (entry.keys or entry.own_keys) and before.citations in (entry.citations, ())
    if not keys or is_same:
        return entry
    return replace(entry, was=tuple(sorted({*before.was, before.state} - {entry.state})))


def _new_id(entity: Entity, used: Container[str]) -> str:
    short = short_id(entity)
    if short not in used:
        return short
    long = f"{short}-{short_hash(' '.join(entity.keys))[:4]}"
    numbered = (f"{long}-{number}" for number in itertools.count(2))
    return next(id_ for id_ in itertools.chain([long], numbered) if id_ not in used)


def _final_target(id_: str, moved: dict[str, str]) -> str:
    passed = set()
    while id_ in moved and id_ not in passed:
        passed.add(id_)
        id_ = moved[id_]
    return id_
