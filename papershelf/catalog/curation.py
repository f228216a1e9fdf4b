"""What can be wrong with a curator's record."""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from papershelf.catalog.entity import Entity
from papershelf.catalog.evidence import are_unrelated
from papershelf.catalog.ids import Assignment
from papershelf.catalog.keys import of_kind
from papershelf.core import paths
from papershelf.core.model import Record
from papershelf.core.problems import Location, Problem, error
from papershelf.lock.entries import KeyKind, LockedPaper


def with_portable_ids(
    records: Sequence[Record], locked: Sequence[LockedPaper]
) -> tuple[list[Record], list[Problem]]:
    """An id becomes a folder, and Windows has none named `aux`. One that is locked stays."""
    written = {id_ for record in records if record.id for id_ in (record.id, *record.former_ids)}
    changed = {id_: folder for id_ in written if (folder := paths.portable(id_)) != id_}
    for entry in locked if changed else ():
        changed.pop(entry.id, None)
    portable, notices = list(records), []
    for number, record in enumerate(records if changed else ()):
        id_, *former = (changed.get(old, old) for old in (record.id, *record.former_ids))
        portable[number] = replace(record, id=id_, former_ids=tuple(former))
        if id_ != record.id:
            cause = f"Windows can have no folder `{record.id}`, so this paper's id is `{id_}`"
            notices.append(Problem(record.source, cause, "write that id, or another", "notice"))
    return portable, notices


def repeated_names(records: Sequence[Record]) -> Iterator[Problem]:
    first: dict[tuple[str, str], Location] = {}
    for record in records:
        if not record.id:
            continue
        names = [("id", id_) for id_ in (record.id, *record.former_ids)]
        for name in dict.fromkeys(names + [("fingerprint", one) for one in record.claims]):
            if name in first:
                cause = f"the {name[0]} `{name[1]}` is already used at {first[name]}"
                yield Problem(record.source, cause, "keep it in one of the two records", "error")
            first.setdefault(name, record.source)


def applies_to_nothing(entity: Entity) -> Problem | None:
    if not entity.curated_id or entity.hidden or entity.has_content:
        return None
    cause = f"no paper has the id `{entity.curated_id}`, and this record has nothing to show"
    return Problem(entity.records[0].source, cause, "correct the id, or give the record a title")


def misplaced_ids(assignment: Assignment, locked: Sequence[LockedPaper]) -> Iterator[Problem]:
    """A curator's record corrects the paper of its id, and must not replace it with another."""
    stored = {(e.id, e.own_keys) for e in locked if e.keys} if assignment.taken_over else set()
    for curator, paper in assignment.taken_over:
        ours, theirs = ([r for r in e.records if r.title.plain] for e in (curator, paper))
        if ours and theirs and all(are_unrelated(a, b) for a in ours for b in theirs):
            id_ = curator.curated_id
            yield Problem(
                curator.records[0].source,
                f"the id `{id_}` is that of another paper: this is “{curator.title}”,"
                f" and it would replace “{paper.title}” ({paper.place})",
                "give this record another id; if the two are one paper, list this id under its"
                " `former_ids`",
                # An earlier release allowed it, and its catalogs must still build.
                "warning" if (id_, curator.own_keys) in stored else "error",
            )


def hiding_nothing(
    entities: Mapping[str, Entity], locked: Sequence[LockedPaper]
) -> Iterator[Problem]:
    """With a mistyped id, the paper that was meant would be published."""
    idle = [e for e in entities.values() if e.hidden and not (e.has_content or e.imports)]
    known = {entry.id for entry in locked if entry.keys} if idle else set()
    for entity in (entity for entity in idle if entity.curated_id not in known):
        close = difflib.get_close_matches(entity.curated_id, entities.keys() - {entity.curated_id})
        shown = [id_ for id_ in close if not entities[id_].hidden]
        cause = f"no paper has the id `{entity.curated_id}`, so this hides nothing"
        remedy = f"did you mean `{shown[0]}`?" if shown else "correct the id, or remove the record"
        where = entity.records[0].source
        if any(entry.id == entity.curated_id for entry in locked):
            yield Problem(where, cause, remedy, "notice")
        else:
            yield Problem(where, cause, remedy, "error" if shown else "warning")


def old_addresses(entities: Iterable[Entity]) -> dict[str, Location]:
    places: dict[str, Location] = {}
    for entity in entities:
        own = {at: record.source for record in entity.records for at in record.redirect_from}
        for address in own.keys() & places.keys():
            cause = f"the paper at {places[address]} has the old address {address} too"
            raise error(own[address], cause, "put a key in `redirect_from` that tells them apart")
        places |= own
    return places


def changed_hidden(
    entities: Mapping[str, Entity], locked: Sequence[LockedPaper]
) -> Iterator[Problem]:
    """Says what became of a hidden paper whose title is no longer there."""
    hidden = [entry for entry in locked if entry.hides and entry.id in entities]
    known = {entry.id for entry in locked} if hidden else set()
    for entry in hidden:
        entity = entities[entry.id]
        if not entity.hidden:
            continue
        if len(entity.imports) < entry.hides and (new := sorted(entities.keys() - known)):
            cause = f"the paper that this record hid is gone, and {entities[new[0]].place} is new"
            remedy = f"if that is the same paper, hide `{new[0]}` too"
            yield Problem(entity.records[0].source, cause, remedy)
        elif set(of_kind(KeyKind.TITLE, entity.keys)).difference(entry.keys):
            cause = f"this is taken for the hidden paper `{entry.id}` retitled, and stays hidden"
            remedy = "if it is another paper, delete the record that hides that one"
            yield Problem(min(r.source for r in entity.imports), cause, remedy, "notice")
