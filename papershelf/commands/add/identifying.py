"""`add --identify`: finds the papers that have no identifier at arXiv, or else at Crossref.

A search only proposes candidates. One is accepted on evidence: the same abstract, or the same title
and first author. Any other that comes close is named, and the owner decides.
"""

import math
import shlex
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from papershelf.catalog.lookup import KnownPaper
from papershelf.commands.add import arxiv, crossref
from papershelf.commands.add.candidates import Verdict, by_abstract, by_title
from papershelf.commands.add.connection import Connection, Service, ServiceError
from papershelf.commands.add.messages import Message, Outcome, Status, failed
from papershelf.commands.add.misses import Misses
from papershelf.commands.add.storing import RecordStore, place_of
from papershelf.commands.add.wording import distinctive_runs, plain_phrases
from papershelf.core.model import Record, Work
from papershelf.text.folding import folded_words

MOST_RUNS = 4
OPENING_WORDS = 8


@dataclass
class Identification:
    connections: Mapping[Service, Connection]
    store: RecordStore
    mailto: str
    _asking: Service = arxiv.ARXIV

    def run(self) -> Iterator[Message]:
        papers, misses = self.store.unidentified(), Misses("not-identified")
        yield _forecast(len(papers), sum(misses.of(_sought(paper)) is None for paper in papers))
        failures: dict[Service, list[ServiceError]] = defaultdict(list)
        for number, paper in enumerate(papers, 1):
            try:
                outcome = misses.of(_sought(paper)) or self._identify(paper, misses)
            except ServiceError as failure:
                failures[self._asking].append(failure)
            else:
                yield replace(outcome, progress=f"{number}/{len(papers)}")
        for service, (first, *more) in failures.items():
            yield failed(service, first, f", so {len(more) + 1:,} of the papers must wait")
        if not any(self.connections[service].is_down for service in failures):
            misses.forget()

    def _identify(self, paper: KnownPaper, misses: Misses) -> Outcome:
        work = paper.work
        verdict = self._by_title(paper) if work.title else self._by_abstract(work)
        place = str(place_of(paper))
        name = work.title.plain or " ".join(work.abstract.plain.split()[:OPENING_WORDS]) + "..."
        if found := verdict.candidate:
            obstacle = self.store.refusal_to_join(paper, found)
            if not (refusal := verdict.refusal or obstacle):
                return self.store.identify(paper, found, place)
            remark = f"{found.arxiv or found.doi} {found.title.plain}: {refusal}"
            words = ("papershelf", "add", found.arxiv or found.doi, "--for", place)
            command = "" if obstacle else shlex.join(words)
            outcome = Outcome(Status.REFUSED, place, name, remark, command=command)
            return misses.note(_sought(paper), outcome)
        return misses.note(_sought(paper), Outcome(Status.NOT_FOUND, place, name))

    def _by_abstract(self, work: Work) -> Verdict:
        """Versions differ, so a run that finds nothing is followed by one from another sentence."""
        candidates: dict[str, Record] = {}
        verdict = Verdict()
        for run in distinctive_runs(work.abstract)[:MOST_RUNS]:
            page = self._ask_arxiv(f'abs:"{run}"')
            candidates |= {record.arxiv: record for record in page.reading.records}
            if (verdict := by_abstract(work, list(candidates.values()))).is_accepted:
                break
        return verdict

    def _by_title(self, paper: KnownPaper) -> Verdict:
        closest = Verdict()
        for candidates in self._namesakes(paper.work):
            verdict = by_title(paper.work, candidates, lambda one: self.store.joins(paper, one))
            if verdict.is_accepted:
                return verdict
            closest = closest if closest.candidate else verdict
        return closest

    def _namesakes(self, work: Work) -> Iterator[Sequence[Record]]:
        family = work.authors[0].family if work.authors else ""
        phrases = plain_phrases(work.title) or [" ".join(folded_words(work.title.plain))]
        if query := " AND ".join(f'ti:"{phrase}"' for phrase in phrases if phrase):
            page = self._ask_arxiv(query)
            # Names are spelled in many ways, so one is sent only if the title is too common.
            if page.total > page.size and (name := " ".join(folded_words(family))):
                page = self._ask_arxiv(f'{query} AND au:"{name}"')
            yield page.reading.records
        self._asking = crossref.CROSSREF
        connection = self.connections[self._asking]
        yield crossref.best_matches(connection, work.title.plain, family, self.mailto)

    def _ask_arxiv(self, query: str) -> arxiv.ResultPage:
        self._asking = arxiv.ARXIV
        return arxiv.best_matches(self.connections[self._asking], query)


def _sought(paper: KnownPaper) -> object:
    work = paper.work
    return place_of(paper), work.title, work.authors, work.year, work.venue, work.abstract


def _forecast(papers: int, left: int) -> str:
    said = f"Papers without an arXiv id or a DOI: {papers:,}"
    if left < papers:
        said += f", of which an unfinished run has tried {papers - left:,}"
    minutes = math.floor(left * arxiv.ARXIV.spacing / 60)
    pace = f". At arXiv's pace this takes {minutes:,} min or more; stop at any time, and it resumes"
    return said + pace * bool(minutes)
