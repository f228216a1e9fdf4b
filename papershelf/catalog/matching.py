"""Finds, for each of today's papers, the entry that the lock has for it."""

import difflib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from papershelf.catalog.identity import HINT_KINDS, kind_of
from papershelf.catalog.lock import LockedPaper
from papershelf.core.model import Record

WEIGHTS = {"doi": 1000, "arxiv": 100, "title": 20, "abstract": 5}
# A key that this many papers have, such as a placeholder abstract, identifies none of them.
MOST_HOLDERS = 50
CORRECTED_TITLE = 0.6
CORRECTED_TITLE_WITHOUT_AUTHORS = 0.9
# Unrelated papers share shorter titles, such as "Guest Editorial".
DISTINCT_TITLE_WORDS = 4
_NUMBER = re.compile(r"\d+|\b[IVX]+\b")


class Draft(Struct, frozen=True, eq=False, gc=False):
    """A paper that has no id yet. Its keys are split as in `LockedPaper`, and include hints."""

    records: tuple[Record, ...]
    """In order of preference, so a curator's record comes first."""
    keys: tuple[str, ...]
    own_keys: tuple[str, ...]
    fingerprint: str

    @property
    def curated_id(self) -> str:
        return self.records[0].id

    @property
    def title(self) -> str:
        return next((record.title.plain for record in self.records if record.title), "")


def match(
    drafts: Sequence[Draft], locked: Sequence[LockedPaper], curated: dict[str, Draft]
) -> tuple[dict[Draft, LockedPaper], dict[str, Draft]]:
    """Pair drafts with entries, and say which draft swallowed each entry that is left over.

    `curated` gives the curator's draft for each id that one lays claim to.
    """
    found = _unchanged(drafts, locked)
    taken = {entry.id for entry in found.values()}
    pairs = list(_sharing_keys(drafts, [e for e in locked if e.id not in taken], curated))
    # When a merged page comes apart, each part goes back to the entry that it had before.
    left_for = {(draft, entry.moved_to) for _, draft, entry in pairs if entry.moved_to}
    pairs.sort(
        key=lambda pair: (
            bool(pair[2].moved_to),
            (pair[1], pair[2].id) in left_for,
            -pair[0],
            pair[2].gone,
            pair[2].first_seen,
            pair[2].id,
        )
    )
    for _, draft, entry in pairs:
        if draft not in found and entry.id not in taken:
            found[draft] = entry
            taken.add(entry.id)

    swallowed = {
        entry.id: draft
        for _, draft, entry in reversed(pairs)
        if entry.id not in taken and _swallowed(entry, draft, found.get(draft))
    }
    known = {entry.id for entry in locked}
    lost = [e for e in locked if e.id not in taken and e.id not in swallowed and not e.moved_to]
    new = [draft for draft in drafts if draft not in found and draft.curated_id not in known]
    found |= (hinted := _match_by_hints(new, lost, curated))
    taken = {entry.id for entry in hinted.values()}
    left = [e for e in lost if not e.gone and e.id not in taken and e.id not in curated]
    return found, swallowed | _merged_by_correction(drafts, left)


def _unchanged(drafts: Sequence[Draft], locked: Sequence[LockedPaper]) -> dict[Draft, LockedPaper]:
    """Nearly every paper of nearly every build, found without weighing alternatives."""
    entries = defaultdict(list)
    for entry in reversed(locked):
        if not entry.gone and not entry.moved_to:
            entries[entry.id if entry.own_keys else "", entry.keys, entry.own_keys].append(entry)
    return {
        draft: same.pop()
        for draft in drafts
        if (same := entries.get((draft.curated_id, draft.keys, draft.own_keys)))
    }


def _keys_of(entry: LockedPaper, curated: Collection[str]) -> tuple[str, ...]:
    # While the curator's record is there, it speaks for itself.
    return entry.keys if entry.id in curated else entry.keys + entry.own_keys


def _sharing_keys(
    drafts: Sequence[Draft], locked: Sequence[LockedPaper], curated: dict[str, Draft]
) -> Iterator[tuple[int, Draft, LockedPaper]]:
    holders = defaultdict(list)
    for entry in locked:
        for key in _keys_of(entry, curated):
            if not key.startswith(HINT_KINDS):
                holders[key].append(entry)
    held = set(holders)
    for draft in drafts:
        keys = {*draft.keys, *draft.own_keys}
        if keys.isdisjoint(held):
            continue
        sharing = (holders[key] for key in keys if 0 < len(holders.get(key, ())) <= MOST_HOLDERS)
        for entry in {entry.id: entry for entries in sharing for entry in entries}.values():
            if _may_take(draft, entry, curated) and not (entry.gone and _contradict(draft, entry)):
                shared = keys.intersection(_keys_of(entry, curated))
                yield sum(WEIGHTS.get(kind_of(key), 1) for key in shared), draft, entry


def _may_take(draft: Draft, entry: LockedPaper, curated: dict[str, Draft]) -> bool:
    return not draft.curated_id or curated.get(entry.id, draft) is draft


def _contradict(draft: Draft, entry: LockedPaper, kind: str = "doi:") -> bool:
    ours = {key for key in draft.keys + draft.own_keys if key.startswith(kind)}
    theirs = {key for key in entry.keys + entry.own_keys if key.startswith(kind)}
    return bool(ours and theirs and ours.isdisjoint(theirs))


def _swallowed(entry: LockedPaper, draft: Draft, own: LockedPaper | None) -> bool:
    """Whether the entry's paper is now part of the draft, rather than a namesake that left."""
    theirs = [key for key in entry.keys + entry.own_keys if not key.startswith(HINT_KINDS)]
    ours = {*draft.keys, *draft.own_keys}
    gained = ours.difference(own.keys + own.own_keys) if own else ours
    return theirs[0] in ours or not gained.isdisjoint(theirs)


def _match_by_hints(
    new: Sequence[Draft], lost: Sequence[LockedPaper], curated: dict[str, Draft]
) -> dict[Draft, LockedPaper]:
    """Pair what is left where one hint names exactly one draft and one entry."""
    found: dict[Draft, LockedPaper] = {}
    for kind in (*HINT_KINDS, "") if lost else ():
        taken = {entry.id for entry in found.values()}
        sides: dict[str, tuple[list[Draft], list[LockedPaper]]] = defaultdict(lambda: ([], []))
        for draft in new:
            for hint in () if draft in found else _hints(draft.keys + draft.own_keys, kind):
                sides[hint][0].append(draft)
        for entry in lost:
            # A paper that left in an earlier build comes back only as it was.
            if entry.id not in taken and (kind == "same:" or not entry.gone):
                for hint in _hints(_keys_of(entry, curated), kind):
                    sides[hint][1].append(entry)
        for drafts, entries in sides.values():
            if kind == "same:" or len(drafts) == len(entries) == 1:
                for draft, entry in zip(drafts, entries, strict=False):
                    if entry.id not in taken and _plausible(draft, entry, kind, curated):
                        found.setdefault(draft, entry)
                        taken.add(entry.id)
    return found


def _merged_by_correction(drafts: Sequence[Draft], left: Sequence[LockedPaper]) -> dict[str, Draft]:
    """A duplicate whose title or author was mended has none of its keys, and is in its twin."""
    holders = defaultdict(list)
    for draft in drafts if left else ():
        if sum(not record.id for record in draft.records) > 1:
            for hint in _hints(draft.keys, "name:") + _hints(draft.keys, "by:"):
                holders[hint].append(draft)
    merged = {}
    for entry in left:
        twins = {draft for key in entry.keys for draft in holders.get(key, ())}
        fitting = [draft for draft in twins if _is_twin(draft, entry)]
        if len(fitting) == 1:
            merged[entry.id] = fitting[0]
    return merged


def _is_twin(draft: Draft, entry: LockedPaper) -> bool:
    return (
        len(entry.title.split()) >= DISTINCT_TITLE_WORDS
        and _NUMBER.findall(entry.title) == _NUMBER.findall(draft.title)
        and not (_contradict(draft, entry) or _contradict(draft, entry, "arxiv:"))
        and _likeness(draft.title, entry.title) >= CORRECTED_TITLE_WITHOUT_AUTHORS
    )


def _hints(keys: tuple[str, ...], kind: str) -> list[str]:
    """The last resort, with no kind, puts everything under one hint."""
    return list(dict.fromkeys(key if kind else "" for key in keys if key.startswith(kind)))


def _plausible(draft: Draft, entry: LockedPaper, kind: str, curated: dict[str, Draft]) -> bool:
    if _contradict(draft, entry) or _contradict(draft, entry, "arxiv:"):
        return False
    least = {"by:": CORRECTED_TITLE, "": CORRECTED_TITLE_WITHOUT_AUTHORS}.get(kind)
    if least and not (entry.title and _likeness(draft.title, entry.title) >= least):
        return False
    return _may_take(draft, entry, curated)


def _likeness(first: str, second: str) -> float:
    return difflib.SequenceMatcher(None, first.lower(), second.lower()).ratio()
