"""Stores what a fetched record adds to the catalog.

No file is ever changed. What a paper gains goes into a small record of its own, which the build
merges with the paper and which is too slight to be preferred to any record that was there.
"""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from papershelf.catalog.keys import fingerprint
from papershelf.catalog.lookup import KnownPaper, PaperLookup
from papershelf.catalog.merging import is_preprint
from papershelf.commands.add.files import write_record
from papershelf.commands.add.identifiers import Identifier, Scheme
from papershelf.commands.add.messages import Outcome, Status
from papershelf.core.model import Record, Work
from papershelf.core.problems import Location
from papershelf.text import EMPTY
from papershelf.text.folding import slugify

_TOGETHER = (("year", "month", "day"), ("authors", "more_authors"))
"""Fields that must come from one record, the first being the one that the others depend on."""


def outcome_for(paper: KnownPaper, status: Status, by: Identifier, remark: str = "") -> Outcome:
    return Outcome(status, by.value, paper.work.title.plain, "hidden" if paper.hidden else remark)


def place_of(paper: KnownPaper) -> Location:
    return min(keyed.record.source for keyed in paper.members)


def lacks_citation(paper: KnownPaper, by: Identifier) -> bool:
    """Whether the paper has this DOI only from its arXiv record, which cites the preprint."""
    holders = [keyed.record for keyed in paper.members if keyed.record.doi == by.value]
    is_unpublished = all(one.arxiv and (is_preprint(one) or not one.venue) for one in holders)
    return bool(holders) and is_unpublished and not paper.hidden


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

    def unidentified(self) -> list[KnownPaper]:
        """The shown papers with no identifier: the bare abstracts first, in their files' order."""
        works = {paper: paper.work for paper in self._lookup.papers if not paper.hidden}
        return sorted(
            (p for p, w in works.items() if (w.title or w.abstract) and not (w.arxiv or w.doi)),
            key=lambda p: (bool(works[p].title), place_of(p)),
        )

    def unidentified_at(self, place: str) -> KnownPaper | None:
        papers = [paper for paper in self.unidentified() if str(place_of(paper)) == place]
        return papers[0] if len(papers) == 1 else None

    def joins(self, paper: KnownPaper, fetched: Record) -> bool:
        """Whether nothing that a record says keeps the build from merging it with the paper."""
        work = paper.work
        return paper in self._lookup.matches(replace(fetched, authors=work.authors))[0]

    def refusal_to_join(self, paper: KnownPaper, fetched: Record) -> str:
        """Why the paper cannot be given this record's identifier, if it cannot."""
        # The lookup knows no `claims`, so the abstract itself stands in for one.
        record = replace(self._supplement(paper, fetched), other_abstracts=(paper.work.abstract,))
        joined, _ = self._lookup.matches(record)
        twin = self.find(_identifier_of(fetched))
        if twin and twin.hidden:
            return "you have hidden that paper"
        return "" if paper in joined else "the build would not merge the two"

    def identify(self, paper: KnownPaper, fetched: Record, place: str) -> Outcome:
        """Give a paper the identifier of a fetched record, and whatever else it lacks."""
        by, record = _identifier_of(fetched), self._supplement(paper, fetched)
        remark = f"{place}, merged with the page that it had" if self.find(by) else place
        write_record(record)
        self._lookup.add(record, paper)
        return Outcome(Status.IDENTIFIED, by.value, record.title.plain, remark)

    def take(self, record: Record, by: Identifier, collection: str = "") -> Outcome:
        """Store as much of a fetched record as is new."""
        record = replace(record, collections=(collection,) if collection else ())
        paper = self.find(by)
        if paper and lacks_citation(paper, by):
            if paper not in self._lookup.matches(record)[0]:
                return outcome_for(paper, Status.THERE, by, f"but Crossref has: {record.title}")
            write_record(record)
            self._lookup.add(record, paper)
            return outcome_for(paper, Status.COMPLETED, by, "gained its published citation")
        if paper:
            return self._note_retraction(paper, record, by) or self._join_collection(
                paper, record, by
            )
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

    def attach(self, read: Record, doubts: Sequence[str]) -> tuple[Record, Work | None]:
        """Store what was read from a PDF. Also returns the paper that it has joined, if any."""
        paper = self._paper_of(read)
        work, record, comment = paper.work if paper else None, read, ""
        if paper and work and work.title:
            # What was stated outranks what was read off a page, so this says next to nothing.
            abstract = EMPTY if work.abstract or "abstract" in doubts else read.abstract
            if (work.doi or work.arxiv) and (reference := self._reference_to(paper)):
                record = replace(reference, title=EMPTY if abstract else work.title)
            else:
                record = Record(title=work.title, authors=work.authors, year=work.year)
                if paper not in self._lookup.matches(record)[0]:
                    record, abstract = replace(record, venue=work.venue), work.abstract or abstract
            record = replace(record, abstract=abstract)
            record = replace(record, attachments=read.attachments, checksum=read.checksum)
            comment = f"The PDF of: {work.title.plain}"
        elif doubts:
            comment = f"Check the {' and the '.join(doubts)} against the PDF."
        name = slugify(read.title.plain, 60) or read.checksum
        record = write_record(record, comment=comment, name=f"pdf-{name}")
        self._lookup.add(record, paper)
        return record, work

    def is_hidden(self, record: Record) -> bool:
        return record.hidden or any(paper.hidden for paper in self._lookup.matches(record)[0])

    def _paper_of(self, read: Record) -> KnownPaper | None:
        """A page's year and abstract may be another version's, or misread."""
        for identifier in (Identifier("doi", read.doi), Identifier("arxiv", read.arxiv)):
            if paper := identifier.value and self.find(identifier):
                return paper
        tried = (read, replace(read, year=None, abstract=EMPTY))
        return next((paper for one in tried for paper in self._lookup.matches(one)[0]), None)

    def complete(self, paper: KnownPaper, fetched: Record, by: Identifier) -> Outcome:
        """Give a paper the abstract of a fetched record."""
        retracted = self._note_retraction(paper, fetched, by)
        if not fetched.abstract:
            return retracted or outcome_for(paper, Status.NO_ABSTRACT, by)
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
        return outcome_for(paper, Status.COMPLETED, by, fetched.retraction)

    def _note_retraction(
        self, paper: KnownPaper, fetched: Record, by: Identifier
    ) -> Outcome | None:
        is_news = fetched.retraction and not (paper.work.retraction or paper.hidden)
        reference = self._reference_to(paper) if is_news else None
        if reference is None:
            return None
        title = paper.work.title or fetched.title
        record = replace(reference, title=title, retraction=fetched.retraction)
        write_record(record, fetched.retraction)
        self._lookup.add(record, paper)
        return outcome_for(paper, Status.THERE, by, f"now marked as {fetched.retraction}")

    def _supplement(self, paper: KnownPaper, fetched: Record) -> Record:
        """What a record adds to the owner's facts, with enough of those to merge with them."""
        record, work = fetched, paper.work
        if twin := self.find(_identifier_of(fetched)):
            record = replace(_beyond(twin.work, record), title=twin.work.title or record.title)
        record = _beyond(work, record)
        if not work.title:
            bare = (keyed.record for keyed in paper.members if keyed.record.abstract)
            claims = tuple({fingerprint(one.abstract): 0 for one in bare if not one.id})
            return replace(record, claims=claims, abstract=EMPTY if claims else work.abstract)
        if not work.authors:
            return replace(record, title=work.title, abstract=work.abstract)
        authors = fetched.authors if work.more_authors else work.authors
        return replace(record, title=work.title, authors=authors)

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


def _identifier_of(record: Record) -> Identifier:
    return Identifier("arxiv", record.arxiv) if record.arxiv else Identifier("doi", record.doi)


def _beyond(work: Work, fetched: Record) -> Record:
    """The record without the facts that the work has, which it might otherwise overrule."""
    known = {name for name in Work.__struct_fields__ if getattr(work, name)} - {"arxiv", "fields"}
    known |= {name for names in _TOGETHER if names[0] in known for name in names}
    if not fetched.arxiv:
        known.discard("doi")
    record = replace(fetched, **{name: getattr(Record(), name) for name in known})
    # A record with an arXiv id and no kind reads as a preprint, which only a venue outranks.
    return replace(record, kind=work.kind) if work.kind and not work.venue else record
