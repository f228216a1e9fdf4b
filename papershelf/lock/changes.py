"""What became of a catalog's papers and addresses between two states of its lock."""

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.lock.entries import FORMAT, KeyKind, Lock, LockedPaper
from papershelf.lock.file import dump_lock, entry_lines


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


def addresses_gone(before: Lock, after: Lock) -> dict[str, str]:
    """Each address that has stopped being a page or a redirect, and where it leads, if anywhere."""
    pages, redirects = set(after.pages()), after.redirects()
    gone = {path: redirects.get(path, "") for path in before.pages() if path not in pages}
    lost = before.redirects().keys() - pages - redirects.keys()
    return dict(sorted((gone | dict.fromkeys(lost, "")).items()))


def first_change(before: Lock, after: Lock) -> int | None:
    """The first line with a change that `--locked` refuses."""
    if before.format < FORMAT and not before.conflict:
        return _first_other_paper(before, after)
    old, new = (dump_lock(_essentials(lock)).splitlines() for lock in (before, after))
    lines = enumerate(zip(old, new, strict=False), 1)
    conflict = before.conflict and before.conflict.line
    return conflict or next((number for number, (was, now) in lines if was != now), None)


def _essentials(lock: Lock) -> Lock:
    """The rest only helps to recognise a paper or a list after an edit."""
    papers = (replace(paper, called="", citations=(), was=(), lists="") for paper in lock.papers)
    return replace(lock, papers=tuple(papers), sealed=())


def _first_other_paper(before: Lock, after: Lock) -> int | None:
    """An earlier release read and merged the same files differently, so only papers count.

    None may lose its address, and a new one must have been part of a page that was there.
    """
    known = {paper.id for paper in before.papers if not paper.gone}
    lost = sorted(known.difference(paper.id for paper in after.papers))
    keys = {key for paper in before.papers if paper.has_page for key in _keys(paper)}
    keys = {key for key in keys if not key.startswith((KeyKind.AUTHORS, KeyKind.URL))}
    new = [p.id for p in after.papers if p.id not in known and keys.isdisjoint(_keys(p))]
    return entry_lines(before).get(paths.paper(min(lost + new)), 1) if lost or new else None
