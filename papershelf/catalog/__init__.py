"""Turns records into papers: one page a paper, at the same URL as last time.

This is record linkage. Each record has *blocking keys*, such as its DOI, and records that share
one are candidates for a *cluster*. A cluster is an *entity*: a paper that has no id yet. The *lock*
remembers the keys of every paper that ever had a page, and *matching* finds each entity there, with
the help of *weak keys* such as the title alone. An entity's records are then *merged* into a paper.

A *curator's record* is one with an `id`. It applies to the paper of that id, and wins over imports.
"""

import datetime
from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.catalog.clustering import cluster_records
from papershelf.catalog.curation import (
    applies_to_nothing,
    changed_hidden,
    hiding_nothing,
    misplaced_ids,
    old_addresses,
    repeated_names,
    with_portable_ids,
)
from papershelf.catalog.duplicates import first_few, likely_duplicates
from papershelf.catalog.edits import with_claims, with_supplements
from papershelf.catalog.entity import Entity, entity_of, in_steady_order
from papershelf.catalog.ids import Assignment, assign_ids, lock_papers, secrets_of
from papershelf.catalog.keys import WEAK, Key, KeyedRecord, fingerprint, key_kind, keys_of
from papershelf.catalog.lookup import PaperLookup
from papershelf.catalog.merging import merge
from papershelf.catalog.people import absent_people, apply_aliases, spellings_in, unify_spellings
from papershelf.catalog.report import (
    Merge,
    ambiguous_records,
    merges,
    overruled_identifiers,
    resolution,
)
from papershelf.catalog.spellings import suggest_people
from papershelf.core.config import Config
from papershelf.core.model import Paper, Reading, Record
from papershelf.core.problems import BuildError, Location, Problem
from papershelf.core.runner import Runner
from papershelf.lock.entries import FORMAT, Lock, LockedPaper
from papershelf.lock.sealing import seal, unseal
from papershelf.text import Name

NOWHERE = Location("")


class Counts(Struct, frozen=True):
    """What became of the records: each is a paper, or merged, skipped, hidden or excluded."""

    read: int = 0
    merged: int = 0
    skipped: int = 0
    hidden: int = 0
    papers: int = 0
    excluded: int = 0


class Merged(Struct, frozen=True):
    """The papers that the records come to, before any analysis."""

    papers: list[Paper]
    """Sorted by id."""
    lock: Lock
    dropped: list[LockedPaper]
    """Papers that had a page, and now have no record. Hidden ones are not among them."""
    counts: Counts
    problems: tuple[Problem, ...]
    old_addresses: dict[str, Location]
    """What `redirect_from` gives now, each with its record."""
    merges: tuple[Merge, ...] = ()
    duplicates: tuple[Problem, ...] = ()
    """A notice for every likely duplicate, of which `problems` has only the first few."""


def merge_records(
    reading: Reading,
    lock: Lock,
    config: Config,
    runner: Runner,
    today: datetime.date | None,
) -> Merged:
    """Merge the records and name the papers. Without `today`, papers get no first-seen day."""
    assignment, lock, problems = _link(reading, lock, spellings_in(config), runner)
    entities = assignment.entities
    hidden = {id_ for id_, entity in entities.items() if entity.hidden}
    empty = {id_: why for id_, entity in entities.items() if (why := applies_to_nothing(entity))}
    shown = entities.keys() - hidden - empty.keys()
    duplicates = likely_duplicates({id_: one for id_, one in entities.items() if id_ in shown})
    locked = lock_papers(assignment, lock.papers, shown, today or datetime.date.min)
    papers = [
        _paper(entry, entities[entry.id], dated=today is not None)
        for entry in locked
        if entry.id in shown
    ]
    problems += [*empty.values(), *overruled_identifiers(entities), *first_few(duplicates)]
    problems += resolution(lock.conflict, entities) if lock.conflict else ()
    papers = unify_spellings(papers)
    problems += [*suggest_people(papers, config), *absent_people(papers, config)]
    had_page = {entry.id for entry in lock.papers if entry.has_page}
    return Merged(
        papers=papers,
        lock=seal(replace(lock, format=FORMAT, papers=locked, conflict=None)),
        dropped=[e for e in locked if e.gone and e.id in had_page and e.id not in hidden],
        counts=Counts(
            read=len(reading.records) + reading.skipped + reading.excluded,
            merged=len(reading.records) - len(entities),
            skipped=reading.skipped + len(empty),
            hidden=len(hidden),
            papers=len(papers),
            excluded=reading.excluded,
        ),
        problems=(*reading.problems, *sorted(problems)),
        old_addresses=old_addresses(entities[paper.id] for paper in papers),
        merges=(*merges(entities),),
        duplicates=tuple(duplicates),
    )


def look_up_papers(reading: Reading, lock: Lock, config: Config, runner: Runner) -> PaperLookup:
    """The papers as a build would make them, for a command that adds to them."""
    aliases = spellings_in(config)
    assignment, lock, _ = _link(reading, lock, aliases, runner)
    entities = assignment.entities
    papers = {
        id_: list(one.members) for id_, one in entities.items() if not applies_to_nothing(one)
    }
    for entry in lock.papers:
        if entry.id in papers and not entities[entry.id].keys:
            # A curator's record stands for its import while that is away.
            keys = tuple(key for key in entry.keys if key_kind(key) not in WEAK)
            curator = papers[entry.id][0]
            papers[entry.id][0] = replace(curator, blocking=curator.blocking + keys)
    return PaperLookup(papers.values(), aliases)


def _link(
    reading: Reading, lock: Lock, aliases: Mapping[str, Name], runner: Runner
) -> tuple[Assignment, Lock, list[Problem]]:
    """Also gives the lock, with its abstracts up to date and any needed entries open."""
    lock = unseal(lock, [record.id for record in reading.records if record.id])
    portable, notices = with_portable_ids(reading.records, lock.papers)
    if repeats := list(repeated_names(portable)):
        raise BuildError(*reading.problems, *repeats)
    records = apply_aliases(portable, aliases)
    # Without its place, a record that only moved is found in the cache.
    batches = runner.map(_keys, [replace(record, source=NOWHERE) for record in records])
    keys = (found for batch in batches for found in batch)
    keyed = [KeyedRecord(record, *found) for record, found in zip(records, keys, strict=True)]
    keyed, abstracts = with_claims(with_supplements(keyed), lock.abstracts)
    clusters, ambiguities = cluster_records(keyed)
    entities = in_steady_order(map(entity_of, clusters))
    lock = unseal(replace(lock, abstracts=abstracts), secrets_of(entities, lock.papers))
    assignment = assign_ids(entities, lock)
    problems = [
        *notices,
        *misplaced_ids(assignment, lock.papers),
        *hiding_nothing(assignment.entities, lock.papers),
    ]
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise BuildError(*reading.problems, *errors)
    problems += changed_hidden(assignment.entities, lock.papers)
    return assignment, lock, [*problems, *ambiguous_records(ambiguities, assignment.entities)]


def _keys(records: Sequence[Record]) -> list[tuple[tuple[Key, ...], tuple[Key, ...]]]:
    return list(map(keys_of, records))


def _paper(entry: LockedPaper, entity: Entity, *, dated: bool) -> Paper:
    paper = merge(entity.records, entry.id, entry.first_seen.isoformat() if dated else "")
    if paper.title.plain or not paper.abstract:
        return paper
    return replace(paper, fingerprint=fingerprint(paper.abstract))
