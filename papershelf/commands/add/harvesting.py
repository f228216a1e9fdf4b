"""Fetches an arXiv query or the daily lists from some day on, storing each page as it arrives."""

import contextlib
import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from papershelf.commands.add import arxiv, huggingface
from papershelf.commands.add.connection import Connection
from papershelf.commands.add.feeds import (
    FIRST_ARXIV_DAY,
    FIRST_DAILY_DAY,
    Checkpoint,
    Checkpoints,
    first_day,
)
from papershelf.commands.add.huggingface import DAY, TooEarlyError
from papershelf.commands.add.identifiers import Identifier
from papershelf.commands.add.messages import Message, Status
from papershelf.commands.add.storing import RecordStore
from papershelf.core.config import Feed
from papershelf.core.model import Reading
from papershelf.core.problems import Location, Problem

ARXIV_OVERLAP = 14 * DAY
"""arXiv announces a paper days after its submission, and out of order."""
DAILY_OVERLAP = 2 * DAY
"""A day's list keeps growing."""
FIRST_DAILY_DAYS = 7


@dataclass
class Harvester:
    feed: Feed
    connection: Connection
    store: RecordStore
    today: datetime.date
    checkpoints: Checkpoints = field(default_factory=lambda: Checkpoints(of_feeds=False))
    _seen: set[str] = field(default_factory=set)

    def catch_up(self) -> Iterator[Message]:
        checkpoint = self.checkpoints.of(self.feed)
        first = checkpoint.first if checkpoint else first_day(self.feed)
        since = first
        if checkpoint:
            overlap = DAILY_OVERLAP if self.feed.daily else ARXIV_OVERLAP
            since = max(checkpoint.first, min(checkpoint.reached, self.today) - overlap)
        if self.feed.daily:
            week_ago = self.today - (FIRST_DAILY_DAYS - 1) * DAY
            yield from self._daily_lists(first or week_ago, since or week_ago)
        else:
            yield from self._matches(first, since) if first and since else self._newest_matches()
        self.checkpoints.finish(self.feed)

    def one_list(self, day: datetime.date | None) -> Iterator[Message]:
        """One day's list; without a day, the latest that there is."""
        asked, empty_days = day or self.today, 0
        while asked >= FIRST_DAILY_DAY and empty_days < FIRST_DAILY_DAYS:
            try:
                for number, page in enumerate(self._pages_of(asked)):
                    if number == 0:
                        yield f"Hugging Face: the daily papers of {asked}"
                    yield from self._store(page)
                asked, empty_days = asked - DAY, empty_days + 1
            except TooEarlyError as refusal:
                asked = refusal.instead
            if self._seen:
                return
            if day:
                break
        yield f"Hugging Face has no daily papers {f'for {day}' if day else f'since {asked + DAY}'}"

    def _daily_lists(self, first: datetime.date, since: datetime.date) -> Iterator[Message]:
        yield f"Hugging Face: the daily papers since {since}"
        with contextlib.suppress(TooEarlyError):
            for day in (since + n * DAY for n in range((self.today - since).days + 1)):
                has_list = False
                for page in self._pages_of(day):
                    yield from self._store(page)
                    has_list = True
                if has_list:
                    self._advance(first, day)

    def _pages_of(self, day: datetime.date) -> Iterator[Reading]:
        return huggingface.daily_list(self.connection, day, self.today)

    def _matches(self, first: datetime.date, since: datetime.date) -> Iterator[Message]:
        yield f"arXiv: {self.feed.arxiv}, submitted since {since}"
        if since > self.today:
            return
        days: list[datetime.date] = []
        for page in arxiv.search(self.connection, self.feed.arxiv, since, self.today):
            yield from self._store(page.since(first))
            days += page.days
            # Before the last page, only the promised order shows that nothing older is to come.
            if days and days == sorted(days) and days[0] < days[-1]:
                self._advance(first, days[-1])
        if days:
            self._advance(first, max(days))

    def _newest_matches(self) -> Iterator[Message]:
        yield f"arXiv: {self.feed.arxiv}, up to the newest {arxiv.NEWEST}"
        page = arxiv.newest(self.connection, self.feed.arxiv)
        yield from self._store(page.reading)
        is_cut = page.total > page.size
        if is_cut:
            option = "`since`" if self.checkpoints.of_feeds else "--since"
            yield f"{page.total - page.size:,} older papers match too; {option} reaches them"
        if days := page.days:
            # The oldest day may have been cut in two, so the feed starts after it.
            self._advance(min(days) + DAY if is_cut else FIRST_ARXIV_DAY, max(days))

    def _store(self, page: Reading) -> Iterator[Message]:
        nameless = sum(not record.arxiv for record in page.records)
        if unusable := page.skipped + nameless:
            cause = f"{unusable} of a page's entries had no title or no arXiv id, and are left out"
            yield Problem(Location(self.connection.service.name), cause, "add them by their ids")
        for record in page.records:
            if record.arxiv and record.arxiv not in self._seen:
                self._seen.add(record.arxiv)
                identifier = Identifier("arxiv", record.arxiv)
                outcome = self.store.take(record, identifier, self.feed.collection)
                is_routine = outcome.status is Status.THERE and outcome.remark in ("", "hidden")
                yield replace(outcome, routine=is_routine)

    def _advance(self, first: datetime.date, reached: datetime.date) -> None:
        self.checkpoints.advance(Checkpoint(self.feed, first, min(reached, self.today)))
