"""Says what was merged and why, and warns where linked records stayed apart."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from papershelf.catalog.clustering import Ambiguity
from papershelf.catalog.entity import Entity
from papershelf.catalog.evidence import conflicts
from papershelf.catalog.keys import KeyedRecord, key_kind
from papershelf.catalog.likeness import Likeness, compare_titles
from papershelf.core import paths
from papershelf.core.problems import Location, Problem
from papershelf.lock.entries import LOCK_FILE, Conflict, KeyKind

REASONS = {
    KeyKind.CLAIM: "abstract named in `claims`",
    KeyKind.DOI: "same DOI",
    KeyKind.ARXIV: "same arXiv id",
    KeyKind.TITLE_AND_AUTHOR: "same title and first author",
    KeyKind.TITLE_AND_URL: "same title and link",
    KeyKind.ABSTRACT: "same abstract",
}
MOST_NAMED = 4


class Merge(Struct, frozen=True):
    """The records that became one paper."""

    id: str
    title: str
    records: tuple[tuple[Location, str], ...]
    """Each one's place and what links it to the others; the preferred record is first."""

    def __str__(self) -> str:
        heading = f"{self.id}: {self.title}" if self.title else self.id
        lines = [heading, *(f"  {place}: {reason}" for place, reason in self.records)]
        return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def merges(entities: Mapping[str, Entity]) -> Iterator[Merge]:
    for id_, entity in entities.items():
        if len(entity.members) > 1:
            holders = defaultdict(list)
            for keyed in entity.members:
                for key in keyed.blocking:
                    holders[key].append(keyed)
            records = []
            for keyed in entity.members:
                kinds = {key_kind(key) for key in keyed.blocking if len(holders[key]) > 1}
                reason = ", ".join(text for kind, text in REASONS.items() if kind in kinds)
                records.append((keyed.record.source, reason or "joined by a curator's id"))
            yield Merge(id_, entity.title, tuple(records))


def joining_record(ids: Iterable[str], entities: Mapping[str, Entity]) -> str:
    """What the owner writes to make these papers one. A curator's id stays, or else the first."""
    id_, *former = sorted(ids, key=lambda id_: not entities[id_].curated_id)
    former_ids = f"former_ids: {json.dumps(former)}"
    if entities[id_].curated_id:
        return f"add `{former_ids}` to the record at {entities[id_].records[0].source}"
    return f'put `- {{id: "{id_}", {former_ids}}}` in a YAML file'


def overruled_identifiers(entities: Mapping[str, Entity]) -> Iterator[Problem]:
    """One DOI or arXiv id on two pages is wrong on one of them, unless curators say otherwise."""
    holders: dict[tuple[str, str], dict[str, KeyedRecord]] = defaultdict(dict)
    for id_, entity in entities.items():
        for keyed in entity.members:
            for name, value in (("DOI", keyed.record.doi), ("arXiv id", keyed.record.arxiv)):
                if value and not entity.hidden:
                    holders[name, value].setdefault(id_, keyed)
    for (name, value), papers in holders.items():
        if len(papers) < 2 or all(entities[id_].curated_id for id_ in papers):
            continue
        first, second, *more = sorted(papers, key=lambda id_: papers[id_].record.source)
        pairs = itertools.product(entities[first].members, entities[second].members)
        if differences := next(filter(None, itertools.starmap(conflicts, pairs)), None):
            others = f" (and {len(more)} more)" if more else ""
            remedy = f"correct the {name}, or give each paper a record with its id if all is right"
            # Under unlike titles, the likely cause is a miscopied link.
            titles = itertools.combinations((entities[id_].title for id_ in papers), 2)
            is_one = all(compare_titles(*pair) <= Likeness.UNKNOWN for pair in titles)
            if is_one and sum(bool(entities[id_].curated_id) for id_ in papers) < 2:
                remedy += f"; to merge them, {joining_record((first, second, *more), entities)}"
            yield Problem(
                papers[second].record.source,
                f"this record has the {name} {value}, as has {papers[first].record.source}"
                f"{others}, but their {listed(differences)} differ, so they stay apart",
                remedy,
            )


def ambiguous_records(
    ambiguities: Iterable[Ambiguity], entities: Mapping[str, Entity]
) -> Iterator[Problem]:
    if not ambiguities:
        return
    entity_of = {keyed: entity for entity in entities.values() for keyed in entity.members}
    rivals: dict[Entity, set[Entity]] = defaultdict(set)
    for ambiguity in ambiguities:
        rivals[entity_of[ambiguity.keyed]] |= {entity_of[one] for one in ambiguity.candidates}
    for entity, others in rivals.items():
        if entity not in others and len(others) > 1 and not (entity.curated_id or entity.hidden):
            named = ", ".join(map(str, sorted(one.place for one in others)[:MOST_NAMED]))
            cause = f"this record matches different papers ({named}) and stays apart"
            remedy = "give it the DOI, or the title, authors and year, of the one that it is"
            yield Problem(entity.place, cause, remedy)


def resolution(conflict: Conflict, entities: Mapping[str, Entity]) -> Iterator[Problem]:
    """What the build made of a conflict."""
    where = Location(LOCK_FILE, conflict.line)
    cause = "the lock had git's conflict markers, and the entries of both sides are kept"
    yield Problem(where, cause, "commit the lock that a build writes", "notice")
    displaced = {entry.state: entry for entry in conflict.displaced if entry.has_page}
    for id_, entity in entities.items() if displaced else ():
        entry = displaced.get(entity.state)
        if entry and entry.id != id_ and entry.id in entities:
            yield Problem(
                entity.place,
                f"two branches gave {paths.paper(entry.id)} to different papers, so"
                f" {entities[entry.id].place} keeps it and this one is at {paths.paper(id_)}",
                "to change that, give each a record with the id that it should have",
            )


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
