"""Hugging Face's daily papers: a day's list. https://huggingface.co/docs/hub/api"""

import datetime
import functools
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
    "Hugging Face", "PAPERSHELF_HUGGINGFACE_URL", "https://huggingface.co", spacing=0.25
)

MOST_PAGES = 40
LONGEST_BREAK = datetime.timedelta(days=3)


def daily_list(
    connection: Connection, day: datetime.date, today: datetime.date
) -> Iterator[Reading]:
    """A day's pages. A short page need not be the last, so only one with nothing new ends them."""
    read = functools.partial(_read_page, is_recent=today - day <= LONGEST_BREAK)
    seen = set[str]()
    for number in range(MOST_PAGES):
        page = connection.get("/api/daily_papers", {"date": str(day), "p": str(number)}, read)
        ids = {record.arxiv for record in page.records}
        if ids <= seen:
            return
        seen |= ids
        yield page
    raise ServiceError(f"sent more than {MOST_PAGES} pages for {day}")


def _read_page(reply: Reply, *, is_recent: bool) -> Reading:
    # A day whose list is not out yet may be refused as an invalid date.
    if reply.status == 400 and is_recent and not reply.is_web_page and b"date" in reply.body:
        return Reading()
    reply.check()
    reading = reply.reading("Hugging Face.json")
    has_papers = any(record.arxiv for record in reading.records)
    if not reply.body.lstrip().startswith(b"[") or (reading != Reading() and not has_papers):
        raise PassingError("sent something other than its list of papers")
    return reading
