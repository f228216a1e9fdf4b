"""The `[[feeds]]` of papershelf.toml, and the file in which each keeps its checkpoint."""

import contextlib
import datetime
import re
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from papershelf.build.cache import CACHE_FOLDER
from papershelf.build.output import replace_file
from papershelf.build.project import CONTENT_FOLDER
from papershelf.commands.add.queries import check_query
from papershelf.core.config import Config, Feed
from papershelf.core.problems import BuildError, Location, error
from papershelf.text import parse_text

CHECKPOINTS_FILE = f"{CONTENT_FOLDER}/.papershelf-feeds.json"
"""Under content/, so that it is committed with the papers that it vouches for."""
UNFINISHED_FILE = Path(CACHE_FOLDER, "unfinished-feeds.json")
FORMAT = 1
DAILY_COLLECTION = "Daily Papers"
FIRST_ARXIV_DAY = datetime.date(1991, 1, 1)
FIRST_DAILY_DAY = datetime.date(2023, 1, 1)


class Checkpoint(Struct, frozen=True, forbid_unknown_fields=True):
    """These fields are a file format."""

    feed: Feed
    """A feed that changes in any key is a new feed."""
    first: datetime.date
    """The feed takes nothing older."""
    reached: datetime.date
    """The latest day of which it has stored papers."""


class _Header(Struct):
    format: Annotated[int, Meta(ge=1)]


class _Stored(_Header, forbid_unknown_fields=True):
    places: list[Checkpoint]


class Checkpoints:
    """Those of the feeds, or else of the command lines that have not finished."""

    def __init__(self, *, of_feeds: bool = True) -> None:
        self.of_feeds = of_feeds
        self._path = Path(CHECKPOINTS_FILE) if of_feeds else UNFINISHED_FILE
        self._by_feed: dict[Feed, Checkpoint] = {}
        # Whatever is in the cache's folder may be lost.
        with contextlib.suppress(*[FileNotFoundError] if of_feeds else [OSError, BuildError]):
            self._by_feed = {one.feed: one for one in _parse(self._path.read_bytes())}

    def of(self, feed: Feed) -> Checkpoint | None:
        return self._by_feed.get(feed)

    def advance(self, checkpoint: Checkpoint) -> None:
        before = self.of(checkpoint.feed)
        if not before or before.reached < checkpoint.reached:
            self._by_feed[checkpoint.feed] = checkpoint
            self._save()

    def finish(self, feed: Feed) -> None:
        """A command line that is typed again starts again."""
        if not self.of_feeds and feed in self._by_feed:
            del self._by_feed[feed]
            self._save()

    def _save(self) -> None:
        lines = b",\n".join(sorted(map(msgspec.json.encode, self._by_feed.values())))
        self._path.parent.mkdir(exist_ok=True)
        replace_file(self._path, b'{"format": %d, "places": [\n%s\n]}\n' % (FORMAT, lines))


def _parse(content: bytes) -> list[Checkpoint]:
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        if (version := msgspec.json.decode(content, type=_Header).format) > FORMAT:
            cause = f"it has format {version}, and this papershelf reads up to {FORMAT}"
            raise error(Location(CHECKPOINTS_FILE), cause, "upgrade papershelf")
        return msgspec.json.decode(content, type=_Stored).places
    except (ValueError, RecursionError) as invalid:
        raise _damaged(str(invalid), content) from None


def _damaged(cause: str, content: bytes) -> BuildError:
    line = 1
    if byte := re.search(r"\(byte (\d+)\)", cause):
        line += content.count(b"\n", 0, int(byte[1]))
    elif entry := re.search(r"places\[(\d+)\]", cause):
        line += int(entry[1]) + 1
    remedy = "restore it from version control, or delete it and the feeds start over"
    return error(
        Location(CHECKPOINTS_FILE, line), f"the feeds' places are damaged ({cause})", remedy
    )


def parse_day(written: str) -> datetime.date:
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", written):
            return datetime.date.fromisoformat(written)
    except ValueError:
        pass
    raise ValueError("give a day as YYYY-MM-DD, such as 2025-06-30")


def first_day(feed: Feed) -> datetime.date | None:
    """The feed's `since`, but not from before its service began."""
    earliest = FIRST_DAILY_DAY if feed.daily else FIRST_ARXIV_DAY
    return max(parse_day(feed.since), earliest) if feed.since else None


def checked_feeds(config: Config) -> dict[Feed, Location]:
    """Each feed with its defaults filled in, and where it stands."""
    headers = [found.start() for found in re.finditer(r"(?m)^[ \t]*\[\[\s*feeds", config.source)]
    feeds = {}
    for number, feed in enumerate(config.feeds):
        # Blank what comes before this table, so that a key is not found in an earlier one.
        start = headers[number] if number < len(headers) else 0
        table = Config(source="\n" * config.source.count("\n", 0, start) + config.source[start:])
        feeds[_checked(feed, table)] = table.locate("feeds")
    return feeds


def _checked(feed: Feed, table: Config) -> Feed:
    if bool(feed.arxiv) == feed.daily:
        remedy = 'give it either `arxiv = "QUERY"` or `daily = true`'
        raise error(table.locate("feeds"), "a feed needs one source", remedy)
    try:
        query = feed.arxiv and check_query(feed.arxiv)
    except ValueError as invalid:
        raise error(table.locate("feeds", "arxiv"), "bad query", str(invalid)) from None
    try:
        first_day(feed)
    except ValueError as invalid:
        raise error(table.locate("feeds", "since"), "bad `since`", str(invalid)) from None
    # Spelled as it reads back from a file, or a paper would never seem to be in it.
    collection = parse_text(feed.collection).plain or (DAILY_COLLECTION if feed.daily else "")
    return Feed(query, feed.daily, feed.since, collection)
