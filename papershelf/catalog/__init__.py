"""From records to papers: one paper, one page, and the same URL as last time."""

import datetime
from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.catalog import identity
from papershelf.catalog.edits import follow_edits
from papershelf.catalog.grouping import Entry, Group, group_entries
from papershelf.catalog.ids import lock_papers, name_drafts
from papershelf.catalog.lock import Lock, LockedAbstract, LockedPaper
from papershelf.catalog.matching import Draft
from papershelf.catalog.merging import by_preference, content, merge
from papershelf.catalog.people import apply_aliases, unify_spellings
from papershelf.core import paths
from papershelf.core.model import Paper, Reading, Record
from papershelf.core.problems import BuildError, Location, Problem
from papershelf.core.runner import Runner

NOWHERE = Location("")


class Counts(Struct, frozen=True):
    """What became of the records: each was merged, skipped or hidden, or is a paper."""

    read: int = 0
    merged: int = 0
    skipped: int = 0
    hidden: int = 0
    papers: int = 0


class Merged(Struct, frozen=True):
    """The papers that the records come to, before any analysis."""

    papers: list[Paper]
    """Sorted by id."""
    redirects: dict[str, str]
    lock: Lock
    dropped: list[LockedPaper]
    """Papers that had a page, and now have no record. Hidden ones are not among them."""
    counts: Counts
    problems: tuple[Problem, ...]


def merge_records(
    reading: Reading,
    lock: Lock,
    aliases: Mapping[str, str],
    runner: Runner,
    today: datetime.date | None,
) -> Merged:
    """Merge the records and name the papers. Without `today`, papers get no first-seen day."""
    records = reading.records
    if repeats := list(_repeats(records)):
        raise BuildError(*reading.problems, *repeats)
    entries, abstracts = _entries(apply_aliases(records, aliases), lock, runner)
    groups, problems = group_entries(entries)
    drafts = sorted(map(_draft, groups), key=_steady_order)
    naming = name_drafts(drafts, lock.papers)

    hidden = {id_ for id_, draft in naming.drafts.items() if any(r.hidden for r in draft.records)}
    empty = [id_ for id_, draft in naming.drafts.items() if id_ not in hidden and _is_empty(draft)]
    problems += [_applies_to_nothing(naming.drafts[id_].records[0]) for id_ in empty]
    shown = naming.drafts.keys() - hidden - set(empty)
    locked = lock_papers(naming, lock.papers, shown, today or datetime.date.min)
    papers = [
        _paper(entry, naming.drafts[entry.id], dated=today is not None)
        for entry in locked
        if entry.id in shown
    ]
    had_page = {entry.id for entry in lock.papers if not entry.gone and not entry.moved_to}
    return Merged(
        papers=unify_spellings(papers),
        redirects={
            paths.paper(old): paths.paper(new) for old, new in naming.moved.items() if new in shown
        },
        lock=replace(lock, papers=locked, abstracts=abstracts),
        dropped=[e for e in locked if e.gone and e.id in had_page and e.id not in hidden],
        counts=Counts(
            read=len(records) + reading.skipped,
            merged=len(records) - len(naming.drafts),
            skipped=reading.skipped + len(empty),
            hidden=len(hidden),
            papers=len(papers),
        ),
        problems=(*reading.problems, *sorted(problems)),
    )


def _identify(records: Sequence[Record]) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    return [(identity.keys(record), identity.hints(record)) for record in records]


def _entries(
    records: Sequence[Record], lock: Lock, runner: Runner
) -> tuple[list[Entry], tuple[LockedAbstract, ...]]:
    batches = runner.map(_identify, [replace(record, source=NOWHERE) for record in records])
    identities = (found for batch in batches for found in batch)
    entries = [Entry(record, *found) for record, found in zip(records, identities, strict=True)]

    bare = {entry: name for entry in entries if (name := _bare_fingerprint(entry))}
    abstracts = follow_edits(lock.abstracts, {bare[entry]: entry.record.abstract for entry in bare})

    def with_claims(entry: Entry) -> Entry:
        """A claim is a key that only the curator's record and its bare abstracts have."""
        if entry not in bare:
            claims = tuple(f"claim:{claim}" for claim in entry.record.claims)
            return replace(entry, keys=claims + entry.keys) if claims else entry
        earlier = abstracts[bare[entry]].was
        claims = tuple(f"claim:{name}" for name in (bare[entry], *earlier))
        return replace(
            entry, keys=(*claims, *entry.keys, *(f"abstract:{name}" for name in earlier))
        )

    return list(map(with_claims, entries)), tuple(abstracts.values())


def _bare_fingerprint(entry: Entry) -> str:
    """Empty unless the record is a bare abstract."""
    if entry.record.title or entry.record.id:
        return ""
    return next(key for key in entry.keys if key.startswith("abstract:")).partition(":")[2]


def _draft(group: Group) -> Draft:
    if len(group) > 1:
        entry_of = {id(entry.record): entry for entry in group}
        group = [entry_of[id(record)] for record in by_preference(e.record for e in group)]
    first = group[0]
    claims = {key for key in first.keys if key.startswith("claim:")} if first.record.id else None
    keys: tuple[str, ...] = ()
    own_keys: tuple[str, ...] = ()
    for entry in group:
        found = entry.keys + entry.hints
        if entry.record.claims or not entry.record.title:
            found = tuple(key for key in found if not key.startswith("claim:"))
        if entry.record.id or (claims and not claims.isdisjoint(entry.keys)):
            own_keys = tuple(dict.fromkeys(own_keys + found))
        else:
            keys = tuple(dict.fromkeys(keys + found))
    return Draft(tuple([entry.record for entry in group]), keys, own_keys, _bare_fingerprint(first))


def _steady_order(draft: Draft) -> tuple[object, ...]:
    """Where two papers would get one id, this decides between them rather than the files do."""
    has_only_hints = not draft.keys or draft.keys[0].startswith(identity.HINT_KINDS)
    return draft.curated_id, draft.keys, content(draft.records[0]) if has_only_hints else b""


def _paper(entry: LockedPaper, draft: Draft, *, dated: bool) -> Paper:
    paper = merge(draft.records, id=entry.id, first_seen=str(entry.first_seen) if dated else "")
    if paper.title or not paper.abstract:
        return paper
    return replace(paper, fingerprint=identity.fingerprint(paper.abstract))


def _is_empty(draft: Draft) -> bool:
    return bool(draft.curated_id) and not any(
        record.title
        or record.abstract
        or record.summary
        or record.doi
        or record.arxiv
        or record.url
        for record in draft.records
    )


def _applies_to_nothing(record: Record) -> Problem:
    cause = f"no paper has the id `{record.id}`, and this record has nothing to show"
    return Problem(record.source, cause, "correct the id, or give the record a title")


def _repeats(records: Sequence[Record]) -> Iterator[Problem]:
    first: dict[tuple[str, str], Location] = {}
    for record in records:
        if not record.id:
            continue
        names = [("id", id_) for id_ in (record.id, *record.former_ids)]
        for name in dict.fromkeys(names + [("claim", claim) for claim in record.claims]):
            if name in first:
                cause = f"the {name[0]} `{name[1]}` is already used at {first[name]}"
                yield Problem(record.source, cause, "keep it in one of the two records", "error")
            first.setdefault(name, record.source)
