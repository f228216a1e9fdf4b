"""Stores what a fetched record adds to the catalog.

No file is ever changed. What a paper gains goes into a small record of its own, which the build
merges with the paper and which is too slight to be preferred to any record that was there.
"""

from collections import defaultdict

from msgspec.structs import replace

from papershelf.catalog.lookup import KnownPaper, PaperLookup
from papershelf.catalog.merging import is_preprint
from papershelf.commands.add.files import write_record
from papershelf.commands.add.identifiers import Identifier, Scheme
from papershelf.commands.add.messages import Outcome, Status
from papershelf.core.model import Record
from papershelf.text.folding import slugify


def outcome_for(paper: KnownPaper, status: Status, by: Identifier, remark: str = "") -> Outcome:
    return Outcome(status, by.value, paper.work.title.plain, "hidden" if paper.hidden else remark)


class RecordStore:
    def __init__(self, lookup: PaperLookup) -> None:
        self._lookup = lookup

    def find(self, identifier: Identifier) -> KnownPaper | None:
        return next(iter(self._lookup.with_key(identifier.key)), None)

    def without_abstract(self, kind: Scheme) -> dict[Identifier, list[KnownPaper]]:
        """The shown papers that have this kind of identifier and no abstract."""
        lacking = defaultdict(list)
        for paper in self._lookup.papers:
            work = paper.work
            if (value := getattr(work, kind)) and not (paper.hidden or work.abstract):
                lacking[Identifier(kind, value)].append(paper)
        return lacking

    def take(self, record: Record, by: Identifier, collection: str = "") -> Outcome:
        """Store as much of a fetched record as is new."""
        record = replace(record, collections=(collection,) if collection else ())
        if paper := self.find(by):
            return self._join_collection(paper, record, by)
        joined, rivals = self._lookup.matches(record)
        # Between two published versions the build could not choose, and would make a third page.
        if there := rivals or [paper for paper in joined if paper.hidden]:
            return outcome_for(there[0], Status.THERE, by)
        write_record(record)
        self._lookup.add(record, joined[0] if joined else None)
        if not joined:
            return Outcome(Status.ADDED, by.value, record.title.plain)
        gain = "arXiv id" if by.kind == "arxiv" else "DOI"
        return outcome_for(joined[0], Status.THERE, by, f"gained its {gain}")

    def complete(self, paper: KnownPaper, fetched: Record, by: Identifier) -> Outcome:
        """Give a paper the abstract of a fetched record."""
        if not fetched.abstract:
            return outcome_for(paper, Status.NO_ABSTRACT, by)
        reference, work = self._reference_to(paper), paper.work
        if reference is None:
            return outcome_for(paper, Status.NO_ABSTRACT, by, "two papers have this id")
        if work.title:
            record = replace(reference, abstract=fetched.abstract)
            write_record(record, "abstract", f"The abstract of: {work.title.plain}")
        else:
            record = replace(fetched, doi=work.doi, arxiv=work.arxiv)
            write_record(record)
        self._lookup.add(record, paper)
        return outcome_for(paper, Status.COMPLETED, by)

    def _join_collection(self, paper: KnownPaper, fetched: Record, by: Identifier) -> Outcome:
        work = paper.work
        present = {name.casefold() for name in work.collections}
        missing = [name for name in fetched.collections if name.casefold() not in present]
        reference = self._reference_to(paper) if missing and not paper.hidden else None
        if reference is None:
            return outcome_for(paper, Status.THERE, by)
        record = replace(reference, title=work.title or fetched.title, collections=(missing[0],))
        write_record(record, slugify(missing[0], 30), "Puts this paper in a collection.")
        self._lookup.add(record, paper)
        return outcome_for(paper, Status.THERE, by, f"now in {missing[0]}")

    def _reference_to(self, paper: KnownPaper) -> Record | None:
        """The least that a record must say to merge with this paper and no other."""
        work = paper.work
        # A DOI alone would pass for the published version, which is preferred.
        by_doi = Record(doi=work.doi, kind="preprint" if is_preprint(work) else "")
        references = (Record(arxiv=work.arxiv), by_doi)
        return next((one for one in references if self._lookup.matches(one)[0] == [paper]), None)
