"""What the catalog has already, and what a fetched record adds to it.

No file is ever changed. What a paper gains goes into a small record of its own, which the build
merges with the paper and which is too slight to be preferred to any record that was there.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from papershelf.build.project import Project
from papershelf.catalog import identity, merge_records
from papershelf.catalog.merging import PREPRINT_VENUE
from papershelf.commands.add.files import write_record
from papershelf.commands.add.identifiers import Identifier, Scheme
from papershelf.commands.add.news import Fate, Outcome
from papershelf.core.config import Config
from papershelf.core.model import Record, Work
from papershelf.core.runner import Runner
from papershelf.sources import read_sources
from papershelf.text.folding import slugify


@dataclass(eq=False)
class Holding:
    work: Work
    hidden: bool = False

    def outcome(self, fate: Fate, identifier: str, remark: str = "") -> Outcome:
        return Outcome(fate, identifier, self.work.title.plain, "hidden" if self.hidden else remark)


class Holdings:
    def __init__(self, project: Project, config: Config, runner: Runner) -> None:
        self._all: list[Holding] = []
        self._by_key: dict[str, list[Holding]] = defaultdict(list)
        reading = read_sources(project.source_files(), config, runner)
        merged = merge_records(reading, project.lock(), config.aliases, runner, None)
        locked = {entry.id: entry.keys + entry.own_keys for entry in merged.lock.papers}
        for paper in merged.papers:
            self._hold(Holding(paper), locked[paper.id])
        shown = {source for paper in merged.papers for source in paper.sources}

        for record in reading.records:
            # A curator's record that is neither shown nor hidden applies to nothing.
            if record.hidden or (record.source not in shown and not record.id):
                remembered = locked.get(record.id, ())
                self._hold(Holding(record, hidden=True), identity.keys(record) + remembered)

    def find(self, identifier: Identifier) -> Holding | None:
        return next(iter(self._by_key.get(identifier.key, ())), None)

    def without_abstract(self, kind: Scheme) -> dict[Identifier, list[Holding]]:
        """The shown papers that have this kind of identifier and no abstract."""
        lacking = defaultdict(list)
        for held in self._all:
            if (value := getattr(held.work, kind)) and not (held.hidden or held.work.abstract):
                lacking[Identifier(kind, value)].append(held)
        return lacking

    def take(self, record: Record, by: Identifier, collection: str = "") -> Outcome:
        """Store as much of a fetched record as is new."""
        record = replace(record, collections=(collection,) if collection else ())
        if held := self.find(by):
            return self._join_collection(held, record, by)
        namesakes = list(self._namesakes(record))
        held = namesakes[0] if namesakes else None
        # Between two published versions the build could not choose, and would make a third page.
        if held and (held.hidden or len({one.work.doi for one in namesakes} - {""}) > 1):
            return held.outcome(Fate.THERE, by.value)
        write_record(record)
        if not held:
            self._hold(Holding(record), identity.keys(record))
            return Outcome(Fate.ADDED, by.value, record.title.plain)
        self._merge(held, record)
        gain = "arXiv id" if by.kind == "arxiv" else "DOI"
        return held.outcome(Fate.THERE, by.value, f"gained its {gain}")

    def complete(self, held: Holding, fetched: Record, by: Identifier) -> Outcome:
        """Give a paper the abstract of a fetched record."""
        if not fetched.abstract:
            return held.outcome(Fate.NO_ABSTRACT, by.value)
        anchor = self._anchor(held)
        if anchor is None:
            return held.outcome(Fate.NO_ABSTRACT, by.value, "two papers have this id")
        if held.work.title:
            record = replace(anchor, abstract=fetched.abstract)
            write_record(record, "abstract", f"The abstract of: {held.work.title.plain}")
        else:
            record = replace(fetched, doi=held.work.doi, arxiv=held.work.arxiv)
            write_record(record)
        self._merge(held, record)
        return held.outcome(Fate.COMPLETED, by.value)

    def _join_collection(self, held: Holding, fetched: Record, by: Identifier) -> Outcome:
        present = {name.casefold() for name in held.work.collections}
        missing = [name for name in fetched.collections if name.casefold() not in present]
        anchor = self._anchor(held) if missing and not held.hidden else None
        if anchor is None:
            return held.outcome(Fate.THERE, by.value)
        record = replace(anchor, title=held.work.title or fetched.title, collections=(missing[0],))
        write_record(record, slugify(missing[0], 30), "Puts this paper in a collection.")
        self._merge(held, record)
        return held.outcome(Fate.THERE, by.value, f"now in {missing[0]}")

    def _anchor(self, held: Holding) -> Record | None:
        """The least that a record must say to merge with this paper and no other."""
        work = held.work
        if self._by_key.get(Identifier("arxiv", work.arxiv).key) == [held]:
            return Record(arxiv=work.arxiv)
        if self._by_key.get(Identifier("doi", work.doi).key) == [held]:
            # A DOI alone would pass for the published version, which is preferred.
            is_preprint = work.kind == "preprint" or PREPRINT_VENUE.match(work.venue)
            return Record(doi=work.doi, kind="preprint" if is_preprint else "")
        return None

    def _namesakes(self, record: Record) -> Iterator[Holding]:
        """The papers that the build would merge this record with."""
        for key in identity.keys(record):
            for held in self._by_key.get(key, ()):
                dois = {held.work.doi, record.doi} - {""}
                titles = {identity.title_key(work.title) for work in (held.work, record)} - {""}
                if len(dois) < 2 and (len(titles) < 2 or identity.kind_of(key) != "abstract"):
                    yield held

    def _merge(self, held: Holding, record: Record) -> None:
        """Keep up with what the next build will make of the paper, as far as this run needs it."""
        work = held.work
        held.work = replace(
            work,
            title=work.title or record.title,
            abstract=work.abstract or record.abstract,
            doi=work.doi or record.doi,
            arxiv=work.arxiv or record.arxiv,
            collections=work.collections + record.collections,
        )
        self._index(held, identity.keys(record))

    def _hold(self, held: Holding, keys: Iterable[str]) -> None:
        self._all.append(held)
        self._index(held, keys)

    def _index(self, held: Holding, keys: Iterable[str]) -> None:
        for key in keys:
            if held not in self._by_key[key]:
                self._by_key[key].append(held)
