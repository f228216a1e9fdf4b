"""A paper before it has an id: a cluster of records, with the keys that the lock will hold."""

import itertools
import operator
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.catalog.edits import bare_fingerprint
from papershelf.catalog.evidence import first_number
from papershelf.catalog.keys import WEAK, Key, KeyedRecord, key_kind, locked_keys, of_kind
from papershelf.catalog.merging import content, is_preprint, preference
from papershelf.core.model import Record
from papershelf.core.problems import Location
from papershelf.lock.entries import Citation, KeyKind, short_hash, state_of, tag
from papershelf.text.folding import slugify

SLUG_LENGTH = 44


class Entity(Struct, frozen=True, eq=False, gc=False):
    members: Sequence[KeyedRecord]
    """In order of preference, so a curator's record comes first."""
    keys: tuple[Key, ...]
    """The imported records' keys, weak ones included."""
    own_keys: tuple[Key, ...]
    """Those of the curator's record, and of the abstracts in its `claims`."""
    fingerprint: str
    """Set for a bare abstract."""
    citations: tuple[Citation, ...]
    curated_id: str
    """That of its curator's record, if it has one."""
    hidden: bool

    @property
    def records(self) -> list[Record]:
        return [keyed.record for keyed in self.members]

    @property
    def title(self) -> str:
        for keyed in self.members:
            if keyed.record.title.plain:
                return keyed.record.title.plain
        return ""

    @property
    def has_content(self) -> bool:
        """False for a curator's record that only annotates a paper."""
        return any(
            r.title or r.abstract or r.summary or r.doi or r.arxiv or r.url for r in self.records
        )

    @property
    def imports(self) -> list[Record]:
        return [k.record for k in self.members if not (k.record.id or k.is_supplement)]

    @property
    def called(self) -> list[str]:
        """The tags of the keys by which its sources call it."""
        return sorted({tag(k.record.key) for k in self.members if k.record.key and not k.record.id})

    @property
    def state(self) -> str:
        return state_of(self.keys or self.own_keys, self.citations)

    @property
    def place(self) -> Location:
        return min(keyed.record.source for keyed in self.members)


def entity_of(cluster: Sequence[KeyedRecord]) -> Entity:
    members = _by_preference(cluster) if len(cluster) > 1 else cluster
    first = members[0]
    curated_id = first.record.id
    claims = set(of_kind(KeyKind.CLAIM, first.blocking)) if curated_id else None
    keys: list[Key] = []
    own_keys: list[Key] = []
    hidden = False
    for keyed in members:
        hidden |= keyed.record.hidden
        is_own = keyed.record.id or (claims and not claims.isdisjoint(keyed.blocking))
        (own_keys if is_own else keys).extend(locked_keys(keyed))
    if first.is_supplement and not (keys or own_keys):  # It stayed apart.
        return entity_of([replace(keyed, is_supplement=False) for keyed in members])
    imported, own = _distinct(keys), _distinct(own_keys) if own_keys else ()
    bare = bare_fingerprint(first)
    return Entity(members, imported, own, bare, _citations(members), curated_id, hidden)


def join(entities: Sequence[Entity]) -> Entity:
    """A curator's record together with the paper whose id it gives."""
    if len(entities) == 1:
        return entities[0]
    members = _by_preference(keyed for entity in entities for keyed in entity.members)
    return Entity(
        members,
        _distinct(key for entity in entities for key in entity.keys),
        tuple(key for entity in entities for key in entity.own_keys),
        next((entity.fingerprint for entity in entities if entity.fingerprint), ""),
        _citations(members),
        members[0].record.id,
        any(entity.hidden for entity in entities),
    )


def in_steady_order(entities: Iterable[Entity]) -> list[Entity]:
    """Where two papers would get one id, this order decides rather than that of the files."""

    def tiebreak(entity: Entity) -> tuple[object, ...]:
        only_weak = not entity.keys or key_kind(entity.keys[0]) in WEAK
        return (content(entity.records[0]),) if only_weak else preference(entity.records[0])

    by_keys = operator.attrgetter("curated_id", "keys")
    ordered: list[Entity] = []
    for _, run in itertools.groupby(sorted(entities, key=by_keys), by_keys):
        tied = list(run)
        ordered += sorted(tied, key=tiebreak) if len(tied) > 1 else tied
    return ordered


def short_id(entity: Entity) -> str:
    """The hash keeps namesakes apart without making an id depend on what else is there."""
    if entity.fingerprint:
        return entity.fingerprint
    first, title = entity.members[0].record, entity.title
    author = first.authors[0].family if first.authors else ""
    slug = slugify(title or first.arxiv or first.doi, SLUG_LENGTH) or "paper"
    return f"{slug}-{short_hash(slugify(f'{author} {title}', 999))[:4]}"


def _citations(members: Sequence[KeyedRecord]) -> tuple[Citation, ...]:
    """Those of the imports, if there are any. A preprint's is expected to change, and left out."""
    found: dict[Citation, None] = {}
    for r in [keyed.record for keyed in members if not keyed.record.id] or [members[0].record]:
        if (r.venue or ((r.year or r.pages) and not r.arxiv)) and not is_preprint(r):
            place = first_number(r.volume), first_number(r.issue), first_number(r.pages)
            found[Citation(r.year, r.venue, *place)] = None
    return tuple(found)


def _by_preference(members: Iterable[KeyedRecord]) -> list[KeyedRecord]:
    return sorted(members, key=lambda keyed: preference(keyed.record))


def _distinct(keys: Iterable[Key]) -> tuple[Key, ...]:
    return tuple(dict.fromkeys(keys))
