"""Gives each paper its id: the curator's, else the lock's, else one made from its content."""

import datetime
import itertools
from collections import defaultdict
from collections.abc import Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.catalog.entity import Entity, join, short_id
from papershelf.catalog.keys import short_hash
from papershelf.catalog.lock import LockedPaper
from papershelf.catalog.matching import match


class Assignment(Struct, frozen=True):
    entities: dict[str, Entity]
    """By id, each curator's record now joined with the paper that it applies to."""
    moved: dict[str, str]
    """From ids that were given up to the ones that replace them."""


def assign_ids(entities: Sequence[Entity], locked: Sequence[LockedPaper]) -> Assignment:
    curated = {
        id_: entity
        for entity in entities
        if entity.curated_id
        for id_ in (entity.curated_id, *entity.records[0].former_ids)
    }
    found, absorbed = match(entities, locked, curated)
    # A curator's record may have been written before the import that it applies to.
    used = {entry.id for entry in locked if entry.keys or entry.id not in curated}
    id_of, parts = {}, defaultdict(list)
    for entity in entities:
        id_ = entity.curated_id or (found[entity].id if entity in found else _new_id(entity, used))
        if not entity.curated_id:
            used.add(id_)
        id_ = id_of[entity] = curated[id_].curated_id if id_ in curated else id_
        parts[id_].append(entity)

    moved = {entry.id: entry.moved_to for entry in locked if entry.moved_to}
    moved |= {id_: id_of[entity] for id_, entity in absorbed.items()}
    moved |= {entry.id: id_of[entity] for entity, entry in found.items()}
    moved |= {id_: entity.curated_id for id_, entity in curated.items()}
    moved = {old: new for old, new in moved.items() if old not in parts}
    return Assignment(
        {id_: join(parts[id_]) for id_ in sorted(parts)},
        {old: _final_target(old, moved) for old in moved},
    )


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
    renamed = {assignment.moved[entry.id]: entry for entry in left}
    entries = {}
    for id_, entity in assignment.entities.items():
        before = old.get(id_) or renamed.get(id_) or LockedPaper(id_, today)
        # A curator's record that is left alone must know its import when that returns.
        is_waiting = not entity.keys and before.keys and entity.curated_id == before.id
        entry = replace(
            before,
            id=id_,
            title=entity.title or before.title,
            keys=before.keys if is_waiting else entity.keys,
            own_keys=entity.own_keys,
            citations=before.citations if is_waiting else entity.citations,
            gone=id_ not in shown,
            moved_to="",
        )
        entries[id_] = entry.succeeding(before)
    for id_, target in assignment.moved.items():
        before = old.get(id_) or LockedPaper(id_, today)
        entries[id_] = replace(before, moved_to=target, gone=target not in shown)
    gone = {id_: replace(entry, gone=True) for id_, entry in old.items() if id_ not in entries}
    entries |= gone
    return tuple([entries[id_] for id_ in sorted(entries)])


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
