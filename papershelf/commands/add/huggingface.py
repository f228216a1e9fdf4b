"""Hugging Face's daily papers: a day's list. https://huggingface.co/docs/hub/api"""

import datetime
import functools
import re
from collections.abc import Iterator

from papershelf.commands.add.connection import (
    Connection,
    PassingError,
    Reply,
    Service,
    ServiceError,
)
from papershelf.core.model import Reading

HUGGING_FACE = Service(
    "Hugging Face",
    "PAPERSHELF_HUGGINGFACE_URL",
    "https://huggingface.co",
    spacing=0.25,
    longest_pause=330,  # Its allowance is for five minutes.
)

MOST_PAGES = 40
DAY = datetime.timedelta(days=1)
LAG = 3 * DAY
"""A list may be out this long after the day that a refusal names as the latest."""
_NAMED_DAY = re.compile(rb"less than or equal to\D{1,9}(\d{4}-\d\d-\d\d)")


class TooEarlyError(Exception):
    """The day comes after the latest list."""

    def __init__(self, instead: datetime.date) -> None:
        super().__init__(instead)
        self.instead = instead
        """The latest day that may have one."""


def daily_list(
    connection: Connection, day: datetime.date, today: datetime.date
) -> Iterator[Reading]:
    """A day's pages. A short page need not be the last, so only one with nothing new ends them."""
    read = functools.partial(_read_page, day=day, today=today)
    seen = set[str]()
    for number in range(MOST_PAGES):
        page = connection.get("/api/daily_papers", {"date": str(day), "p": str(number)}, read)
        ids = {record.arxiv for record in page.records}
        if ids <= seen:
            return
        seen |= ids
        yield page
    raise ServiceError(f"sent more than {MOST_PAGES} pages for {day}")


def _read_page(reply: Reply, day: datetime.date, today: datetime.date) -> Reading:
    if reply.status == 400 and not reply.is_web_page and b"date" in reply.body:
        # Where it names no day, only a recent one can be taken to be too early.
        latest = _named_day(reply) or today - LAG - DAY
        if latest < day:
            raise TooEarlyError(min(day - DAY, latest + LAG))
    reply.check()
    reading = reply.reading("Hugging Face.json")
    has_papers = any(record.arxiv for record in reading.records)
    if not reply.body.lstrip().startswith(b"[") or (reading != Reading() and not has_papers):
        raise PassingError("sent something other than its list of papers")
    return reading


def _named_day(reply: Reply) -> datetime.date | None:
    named = _NAMED_DAY.search(reply.body)
    try:
        return datetime.date.fromisoformat(named[1].decode()) if named else None
    except ValueError:
        return None
