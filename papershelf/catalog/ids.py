"""Gives each paper its id: the curator's, else the lock's, else one made from its content."""

import datetime
import itertools
from collections import defaultdict
from collections.abc import Container, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.catalog.identity import short_hash
from papershelf.catalog.lock import LockedPaper
from papershelf.catalog.matching import Draft, match
from papershelf.catalog.merging import by_preference
from papershelf.text.folding import slugify

SLUG_LENGTH = 44


class Naming(Struct, frozen=True):
    drafts: dict[str, Draft]
    """By id, each curator's record now joined with the paper that it applies to."""
    moved: dict[str, str]
    """From ids that were given up to the ones that replace them."""


def name_drafts(drafts: Sequence[Draft], locked: Sequence[LockedPaper]) -> Naming:
    curated = {
        id_: draft
        for draft in drafts
        if draft.curated_id
        for id_ in (draft.curated_id, *draft.records[0].former_ids)
    }
    found, swallowed = match(drafts, locked, curated)
    # A curator's record may have been written before the import that it applies to.
    used = {entry.id for entry in locked if entry.keys or entry.id not in curated}
    id_of, parts = {}, defaultdict(list)
    for draft in drafts:
        id_ = draft.curated_id or (found[draft].id if draft in found else _new_id(draft, used))
        if not draft.curated_id:
            used.add(id_)
        id_of[draft] = curated[id_].curated_id if id_ in curated else id_
        parts[id_of[draft]].append(draft)

    moved = {entry.id: entry.moved_to for entry in locked if entry.moved_to}
    moved |= {id_: id_of[draft] for id_, draft in swallowed.items()}
    moved |= {entry.id: id_of[draft] for draft, entry in found.items()}
    moved |= {id_: draft.curated_id for id_, draft in curated.items()}
    moved = {old: new for old, new in moved.items() if old not in parts}
    return Naming(
        {id_: _join(parts[id_]) for id_ in sorted(parts)},
        {old: _last_stop(old, moved) for old in moved},
    )


def lock_papers(
    naming: Naming, locked: Sequence[LockedPaper], shown: Container[str], today: datetime.date
) -> tuple[LockedPaper, ...]:
    """The lock's entries after this build. None is ever removed."""
    old = {entry.id: entry for entry in locked}
    # A renamed paper keeps its day and its topics.
    heirs = {
        naming.moved[entry.id]: entry
        for entry in sorted(locked, key=lambda entry: entry.first_seen, reverse=True)
        if entry.id in naming.moved and not entry.moved_to
    }
    entries = {}
    for id_, draft in naming.drafts.items():
        before = old.get(id_) or heirs.get(id_) or LockedPaper(id_, today)
        entries[id_] = replace(
            before,
            id=id_,
            title=draft.title or before.title,
            # A curator's record that is left alone must know its import when that returns.
            keys=draft.keys or (before.keys if draft.curated_id == before.id else ()),
            own_keys=draft.own_keys,
            gone=id_ not in shown,
            moved_to="",
        )
    for id_, target in naming.moved.items():
        before = old.get(id_) or LockedPaper(id_, today)
        entries[id_] = replace(before, moved_to=target, gone=target not in shown)
    gone = {id_: replace(entry, gone=True) for id_, entry in old.items() if id_ not in entries}
    return tuple(entry for _, entry in sorted((entries | gone).items()))


def _new_id(draft: Draft, used: Container[str]) -> str:
    """The hash keeps namesakes apart without making an id depend on what else is there."""
    first = draft.records[0]
    author = first.authors[0].family if first.authors else ""
    slug = slugify(draft.title or first.arxiv or first.doi, SLUG_LENGTH) or "paper"
    short = draft.fingerprint or f"{slug}-{short_hash(slugify(f'{author} {draft.title}', 999))[:4]}"
    if short not in used:
        return short
    long = f"{short}-{short_hash(' '.join(draft.keys))[:4]}"
    numbered = (f"{long}-{number}" for number in itertools.count(2))
    return next(id_ for id_ in itertools.chain([long], numbered) if id_ not in used)


def _join(drafts: list[Draft]) -> Draft:
    if len(drafts) == 1:
        return drafts[0]
    return Draft(
        tuple(by_preference(record for draft in drafts for record in draft.records)),
        tuple(dict.fromkeys(key for draft in drafts for key in draft.keys)),
        tuple(key for draft in drafts for key in draft.own_keys),
        next((draft.fingerprint for draft in drafts if draft.fingerprint), ""),
    )


def _last_stop(id_: str, moved: dict[str, str]) -> str:
    passed = set()
    while id_ in moved and id_ not in passed:
        passed.add(id_)
        id_ = moved[id_]
    return id_
