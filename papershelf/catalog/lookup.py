"""Says where the next build would put one more record, by clustering it with its neighbours."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from papershelf.catalog.clustering import cluster_records
from papershelf.catalog.keys import Key, KeyedRecord, keys_of
from papershelf.catalog.merging import merge, preference
from papershelf.catalog.people import apply_aliases
from papershelf.core.model import Record, Work
from papershelf.text import Name


@dataclass(eq=False)
class KnownPaper:
    members: list[KeyedRecord]

    @property
    def work(self) -> Work:
        return merge(sorted((keyed.record for keyed in self.members), key=preference))

    @property
    def hidden(self) -> bool:
        return any(keyed.record.hidden for keyed in self.members)


class PaperLookup:
    """A catalog's papers, hidden ones included, by blocking key."""

    def __init__(self, papers: Iterable[list[KeyedRecord]], aliases: Mapping[str, Name]) -> None:
        self.papers = list(map(KnownPaper, papers))
        self._aliases = aliases
        self._blocks: dict[Key, dict[KnownPaper, None]] = defaultdict(dict)
        for paper in self.papers:
            self._index(paper)

    def with_key(self, key: Key) -> list[KnownPaper]:
        return list(self._blocks.get(key, ()))

    def matches(self, record: Record) -> tuple[list[KnownPaper], list[KnownPaper]]:
        """The papers that a record would merge with, and those that it could not choose between."""
        new = self._keyed(record)
        neighbours = (paper for key in new.blocking for paper in self.with_key(key))
        paper_of = {keyed: paper for paper in neighbours for keyed in paper.members}
        clusters, ambiguities = cluster_records([*paper_of, new])

        def papers(records: Iterable[KeyedRecord]) -> list[KnownPaper]:
            return list(dict.fromkeys(paper_of[keyed] for keyed in records if keyed is not new))

        joined = papers(next(cluster for cluster in clusters if new in cluster))
        rivals = (one for found in ambiguities if found.keyed is new for one in found.candidates)
        return joined, [] if joined else papers(rivals)

    def add(self, record: Record, paper: KnownPaper | None) -> None:
        """Add a record to a paper, or as a new one."""
        if not paper:
            self.papers.append(paper := KnownPaper([]))
        paper.members.append(self._keyed(record))
        self._index(paper)

    def _keyed(self, record: Record) -> KeyedRecord:
        (record,) = apply_aliases([record], self._aliases)
        return KeyedRecord(record, *keys_of(record))

    def _index(self, paper: KnownPaper) -> None:
        for keyed in paper.members:
            for key in keyed.blocking:
                self._blocks[key][paper] = None
