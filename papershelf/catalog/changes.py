"""What became of a catalog's papers between two states of its lock."""

from msgspec import Struct

from papershelf.catalog.lock import Lock, LockedPaper


class LockChanges(Struct, frozen=True):
    added: list[LockedPaper]
    """New papers, and those that came back."""
    removed: list[LockedPaper]
    """Deleted or hidden."""
    merged: list[tuple[LockedPaper, LockedPaper]]
    """Each page that now redirects, with the paper that it became part of."""
    renamed: list[tuple[LockedPaper, LockedPaper]]
    """The same, where the paper only has a new id."""
    changed: list[LockedPaper]
    """Papers with other keys than before: they were corrected, or another record joined them."""


def compare_locks(before: Lock, after: Lock) -> LockChanges:
    old = {entry.id: entry for entry in before.papers if entry.has_page}
    new = {entry.id: entry for entry in after.papers if entry.has_page}
    moved_to = {entry.id: entry.moved_to for entry in after.papers}
    left = [entry for entry in old.values() if entry.id not in new]
    moves = [(entry, new[moved_to[entry.id]]) for entry in left if moved_to.get(entry.id) in new]
    # Of the pages that lead to a new id, one is renamed and the others merge into it.
    renamed = {target.id: entry for entry, target in reversed(moves) if target.id not in old}
    return LockChanges(
        added=[entry for entry in new.values() if entry.id not in old and entry.id not in renamed],
        removed=[entry for entry in left if moved_to.get(entry.id) not in new],
        merged=[(entry, target) for entry, target in moves if renamed.get(target.id) is not entry],
        renamed=[(entry, target) for entry, target in moves if renamed.get(target.id) is entry],
        changed=[e for e in new.values() if e.id in old and _keys(e) != _keys(old[e.id])],
    )


def _keys(entry: LockedPaper) -> set[str]:
    return {*entry.keys, *entry.own_keys}
