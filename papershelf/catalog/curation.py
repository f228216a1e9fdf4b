"""What can be wrong with a curator's record."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from papershelf.catalog.entity import Entity
from papershelf.catalog.lock import LockedPaper
from papershelf.core import paths
from papershelf.core.model import Record
from papershelf.core.problems import Location, Problem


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
        for name in dict.fromkeys(names + [("claim", claim) for claim in record.claims]):
            if name in first:
                cause = f"the {name[0]} `{name[1]}` is already used at {first[name]}"
                yield Problem(record.source, cause, "keep it in one of the two records", "error")
            first.setdefault(name, record.source)


def applies_to_nothing(entity: Entity) -> Problem | None:
    if not entity.curated_id or entity.hidden or entity.has_content:
        return None
    cause = f"no paper has the id `{entity.curated_id}`, and this record has nothing to show"
    return Problem(entity.records[0].source, cause, "correct the id, or give the record a title")
