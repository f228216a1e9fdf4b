"""A paper before it has an id: a cluster of records, with the keys that the lock will hold."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from papershelf.catalog.edits import bare_fingerprint
from papershelf.catalog.keys import WEAK, Key, KeyedRecord, KeyKind, of_kind
from papershelf.catalog.merging import content, preference
from papershelf.core.model import Record


class Entity(Struct, frozen=True, eq=False, gc=False):
    members: Sequence[KeyedRecord]
    """In order of preference, so a curator's record comes first."""
    keys: tuple[Key, ...]
    """The imported records' keys, weak ones included."""
    own_keys: tuple[Key, ...]
    """Those of the curator's record, and of the abstracts that it claims."""
    fingerprint: str
    """Set for a bare abstract."""

    @property
    def records(self) -> list[Record]:
        return [keyed.record for keyed in self.members]

    @property
    def curated_id(self) -> str:
        return self.members[0].record.id

    @property
    def title(self) -> str:
        return next((record.title.plain for record in self.records if record.title), "")

    @property
    def hidden(self) -> bool:
        return any(keyed.record.hidden for keyed in self.members)


def entity_of(cluster: Sequence[KeyedRecord]) -> Entity:
    members = _by_preference(cluster) if len(cluster) > 1 else cluster
    first = members[0]
    claims = set(of_kind(KeyKind.CLAIM, first.blocking)) if first.record.id else set()
    keys: list[Key] = []
    own_keys: list[Key] = []
    for keyed in members:
        is_own = keyed.record.id or not claims.isdisjoint(keyed.blocking)
        found = (key for key in keyed.blocking + keyed.weak if key.kind is not KeyKind.CLAIM)
        (own_keys if is_own else keys).extend(found)
    return Entity(members, _distinct(keys), _distinct(own_keys), bare_fingerprint(first))


def join(entities: Sequence[Entity]) -> Entity:
    """A curator's record together with the paper whose id it gives."""
    if len(entities) == 1:
        return entities[0]
    return Entity(
        _by_preference(keyed for entity in entities for keyed in entity.members),
        _distinct(key for entity in entities for key in entity.keys),
        tuple(key for entity in entities for key in entity.own_keys),
        next((entity.fingerprint for entity in entities if entity.fingerprint), ""),
    )


def precedence(entity: Entity) -> tuple[object, ...]:
    """Where two papers would get one id, this order decides rather than that of the files."""
    only_weak = not entity.keys or entity.keys[0].kind in WEAK
    return entity.curated_id, entity.keys, content(entity.records[0]) if only_weak else b""


def _by_preference(members: Iterable[KeyedRecord]) -> list[KeyedRecord]:
    return sorted(members, key=lambda keyed: preference(keyed.record))


def _distinct(keys: Iterable[Key]) -> tuple[Key, ...]:
    return tuple(dict.fromkeys(keys))
