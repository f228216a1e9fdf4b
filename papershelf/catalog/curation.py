"""What can be wrong with a curator's record."""

from collections.abc import Iterator, Sequence

from papershelf.catalog.entity import Entity
from papershelf.core.model import Record
from papershelf.core.problems import Location, Problem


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
    if not entity.curated_id or entity.hidden:
        return None
    if any(r.title or r.abstract or r.summary or r.doi or r.arxiv or r.url for r in entity.records):
        return None
    cause = f"no paper has the id `{entity.curated_id}`, and this record has nothing to show"
    return Problem(entity.records[0].source, cause, "correct the id, or give the record a title")
