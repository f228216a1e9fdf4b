"""`add`, from top to bottom. One request's failure is told, and stops no other."""

import contextlib
import datetime
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from papershelf.commands.add import arxiv, crossref
from papershelf.commands.add.connection import Connection, Service, ServiceError
from papershelf.commands.add.feeds import DAILY_COLLECTION, Checkpoints
from papershelf.commands.add.harvesting import Harvester
from papershelf.commands.add.huggingface import HUGGING_FACE
from papershelf.commands.add.identifiers import Identifier, Scheme
from papershelf.commands.add.identifying import Identification
from papershelf.commands.add.messages import Message, Outcome, Status, failed
from papershelf.commands.add.misses import Misses
from papershelf.commands.add.outages import Outages
from papershelf.commands.add.request import Request
from papershelf.commands.add.storing import RecordStore, lacks_citation, outcome_for
from papershelf.core.clock import today
from papershelf.core.config import Config, Feed
from papershelf.core.model import Record
from papershelf.core.problems import Location, Problem, error

SERVICE_OF: dict[Scheme, Service] = {"arxiv": arxiv.ARXIV, "doi": crossref.CROSSREF}


def fetch_and_store(
    request: Request,
    feeds: dict[Feed, Location],
    store: RecordStore,
    mailto: str,
) -> Iterator[Message]:
    with contextlib.ExitStack() as stack:
        connections = {
            service: stack.enter_context(contextlib.closing(Connection(service)))
            for service in (*SERVICE_OF.values(), HUGGING_FACE)
        }
        run = _Run(connections, store, mailto, today())
        if request.place:
            yield from run.confirm(request.identifiers[0], request.place)
        else:
            yield from run.add_identifiers(request.identifiers)
        since = str(request.since or "")
        for query in request.queries:
            yield from run.harvest(Feed(arxiv=query, since=since))
        if request.daily:
            yield from run.add_daily(request.daily, since)
        if feeds:
            checkpoints, outages = Checkpoints(), Outages(feeds, run.today)
            for feed, where in feeds.items():
                yield from outages.watch(feed, run.harvest(feed, checkpoints, where))
        if request.identify:
            yield from Identification(connections, store, mailto).run()
        if request.missing:
            yield from run.add_abstracts()


def check_mailto(config: Config) -> None:
    if config.mailto and not re.fullmatch(r"[^@\s]+@[^@\s]+", config.mailto):
        raise error(config.locate("mailto"), "bad mailto", "give one e-mail address")


@dataclass
class _Run:
    connections: dict[Service, Connection]
    store: RecordStore
    mailto: str
    today: datetime.date

    def add_identifiers(self, identifiers: Iterable[Identifier]) -> Iterator[Message]:
        wanted = []
        for identifier in dict.fromkeys(identifiers):
            paper = self.store.find(identifier)
            if paper and not lacks_citation(paper, identifier):
                yield outcome_for(paper, Status.THERE, identifier)
            else:
                wanted.append(identifier)
        for answer in self._look_up(wanted):
            if isinstance(answer, Problem):
                yield answer
                continue
            identifier, record = answer
            if record:
                # Crossref answers for an alias with the work under its main DOI.
                known_as = identifier._replace(value=getattr(record, identifier.kind))
                yield self.store.take(record, known_as)
            elif paper := self.store.find(identifier):
                yield outcome_for(paper, Status.THERE, identifier, "Crossref has no citation of it")
            else:
                yield from _not_found(identifier)

    def add_abstracts(self) -> Iterator[Message]:
        """arXiv first: it answers for many papers at once, and always has the abstract."""
        misses = Misses("without-abstract")
        for kind in SERVICE_OF:
            lacking = self.store.without_abstract(kind)
            earlier = {one: misses.of(one) for one in lacking}
            yield from filter(None, earlier.values())
            for answer in self._look_up(sorted(one for one in lacking if not earlier[one])):
                if isinstance(answer, Problem):
                    yield answer
                    continue
                identifier, record = answer
                for paper in lacking[identifier]:
                    if record and record.abstract:
                        yield self.store.complete(paper, record, identifier)
                    elif record:
                        yield misses.note(
                            identifier, self.store.complete(paper, record, identifier)
                        )
                    elif kind == "doi" or not paper.work.doi:
                        outcome = outcome_for(paper, Status.NOT_FOUND, identifier)
                        yield misses.note(identifier, outcome)
        if not any(connection.is_down for connection in self.connections.values()):
            misses.forget()

    def confirm(self, identifier: Identifier, place: str) -> Iterator[Message]:
        if not (paper := self.store.unidentified_at(place)):
            cause = "no one paper without an arXiv id or a DOI starts here"
            yield Problem(
                Location("--for"), f"{place}: {cause}", "run `add --identify` again", "error"
            )
            return
        for answer in self._look_up([identifier]):
            if isinstance(answer, Problem):
                yield answer
            elif not (record := answer[1]):
                yield from _not_found(identifier)
            elif refusal := self.store.refusal_to_join(paper, record):
                remedy = "write the id into your record"
                yield Problem(Location("--for"), f"{place}: {refusal}", remedy, "error")
            else:
                yield self.store.identify(paper, record, place)

    def add_daily(self, day: datetime.date | Literal["latest"], since: str) -> Iterator[Message]:
        feed = Feed(daily=True, since=since, collection=DAILY_COLLECTION)
        if since and day == "latest":
            return self.harvest(feed)
        harvester = Harvester(feed, self.connections[HUGGING_FACE], self.store, self.today)
        return _guarded(harvester.one_list(None if day == "latest" else day), HUGGING_FACE)

    def harvest(
        self, feed: Feed, checkpoints: Checkpoints | None = None, where: Location | None = None
    ) -> Iterator[Message]:
        service = HUGGING_FACE if feed.daily else arxiv.ARXIV
        checkpoints = checkpoints or Checkpoints(of_feeds=False)
        harvester = Harvester(feed, self.connections[service], self.store, self.today, checkpoints)
        return _guarded(harvester.catch_up(), service, where)

    def _look_up(
        self, identifiers: Sequence[Identifier]
    ) -> Iterator[tuple[Identifier, Record | None] | Problem]:
        """Each identifier with its record, or None if the service has no such paper."""
        for kind, service in SERVICE_OF.items():
            waiting = [identifier for identifier in identifiers if identifier.kind == kind]
            size = arxiv.IDS_A_REQUEST if kind == "arxiv" else 1
            while waiting:
                batch, waiting = waiting[:size], waiting[size:]
                try:
                    found = self._fetch(service, [identifier.value for identifier in batch])
                except ServiceError as failure:
                    if self.connections[service].is_down:
                        batch, waiting = batch + waiting, []
                    others = f" and {len(batch) - 1:,} more" if batch[1:] else ""
                    yield failed(service, failure, f", so {batch[0].value}{others} must wait")
                else:
                    yield from ((identifier, found.get(identifier.value)) for identifier in batch)

    def _fetch(self, service: Service, ids: Sequence[str]) -> dict[str, Record]:
        connection = self.connections[service]
        if service is arxiv.ARXIV:
            return arxiv.look_up(connection, ids)
        found = {doi: crossref.look_up(connection, doi, self.mailto) for doi in ids}
        return {doi: record for doi, record in found.items() if record}


def _not_found(identifier: Identifier) -> Iterator[Message]:
    yield Outcome(Status.NOT_FOUND, identifier.value)
    where = Location(SERVICE_OF[identifier.kind].name)
    remedy = "check the id, or write the paper's record yourself"
    yield Problem(where, f"no paper has the id {identifier.value}", remedy, "error")


def _guarded(
    messages: Iterator[Message], service: Service, where: Location | None = None
) -> Iterator[Message]:
    try:
        yield from messages
    except ServiceError as failure:
        yield failed(service, failure, where=where)
