"""Since when each feed has been failing, so that one that is blocked does not go unnoticed.

This is a file of its own, which exists only during an outage, so that a day without news makes no
commit and every release reads the same checkpoints.
"""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec import Struct

from papershelf.build.output import replace_file
from papershelf.build.project import CONTENT_FOLDER
from papershelf.commands.add.messages import Message
from papershelf.core.config import Feed
from papershelf.core.problems import Location, Problem, error

OUTAGES_FILE = Path(CONTENT_FOLDER, ".papershelf-outages.json")
LONGEST_OUTAGE = datetime.timedelta(days=2)
"""So a daily run may fail three times in a row."""


class Outage(Struct, frozen=True):
    """These fields are a file format."""

    feed: Feed
    since: datetime.date


class Outages:
    def __init__(self, feeds: Mapping[Feed, Location], today: datetime.date) -> None:
        self._feeds, self._today = feeds, today
        try:
            content = OUTAGES_FILE.read_text("utf-8-sig") if OUTAGES_FILE.exists() else "[]"
            stored = msgspec.json.decode(content, type=list[Outage])
        except (ValueError, RecursionError) as invalid:
            where = Location(OUTAGES_FILE.as_posix())
            raise error(where, f"the file is damaged ({invalid})", "delete it") from None
        self._since = {outage.feed: outage.since for outage in stored if outage.feed in feeds}

    def watch(self, feed: Feed, messages: Iterable[Message]) -> Iterator[Message]:
        """A feed counts as failing until it has succeeded, in case the process dies."""
        self._since.setdefault(feed, self._today)
        self._save()
        has_failed = False
        for message in messages:
            has_failed |= isinstance(message, Problem) and message.severity == "error"
            yield message
        if not has_failed:
            del self._since[feed]
            self._save()

    def too_long(self) -> list[Problem]:
        remedy = "run `papershelf add` to see why, and correct or remove the feed"
        return [
            Problem(self._feeds[feed], f"this feed has been failing since {since}", remedy, "error")
            for feed, since in self._since.items()
            if self._today - since > LONGEST_OUTAGE
        ]

    def _save(self) -> None:
        if outages := [Outage(feed, since) for feed, since in self._since.items()]:
            OUTAGES_FILE.parent.mkdir(exist_ok=True)
            replace_file(OUTAGES_FILE, msgspec.json.format(msgspec.json.encode(outages)) + b"\n")
        else:
            OUTAGES_FILE.unlink(missing_ok=True)
