"""arXiv's API: papers by id and by query. https://info.arxiv.org/help/api/user-manual.html"""

import datetime
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.build.cache import CACHE_FOLDER
from papershelf.commands.add.connection import (
    Connection,
    PassingError,
    RefusalError,
    Reply,
    Service,
    ServiceError,
)
from papershelf.commands.add.identifiers import is_possible
from papershelf.core.model import Reading, Record

ARXIV = Service(
    "arXiv",
    "PAPERSHELF_ARXIV_URL",
    "https://export.arxiv.org",
    spacing=3,
    memory=Path(CACHE_FOLDER, "arxiv-last-asked"),
)

IDS_A_REQUEST = 100
PAGE_SIZE = 500
NEWEST = 200
"""How many papers a query takes when it has no first day."""
CANDIDATES = 25
"""How many matches are read when one paper is sought."""
DEEPEST_START = 5000
"""arXiv fails far into a result, so from here a search starts again at the day it has reached."""

_AUTHOR = re.compile(r'"[^"]*"|\bau:("[^"]*"|\((?:"[^"]*"|[^"()])*\)|[^\s"()]+)')
_TERM = re.compile(r'"[^"]*"|[^\s"()]+')
_TOTAL = re.compile(rb"<(?:\w+:)?totalResults\b[^>]*>\s*([0-9]{1,12})")
_MALFORMED = re.compile(rb"/api/errors#incorrect_id_format_for_([^<\s\"]+)")


class ResultPage(Struct, frozen=True):
    reading: Reading
    total: int
    """The number of matches, on all pages."""

    @property
    def size(self) -> int:
        return len(self.reading.records) + self.reading.skipped

    @property
    def days(self) -> list[datetime.date]:
        """When each paper was submitted."""
        return [day for record in self.reading.records if (day := _submitted(record))]

    def since(self, day: datetime.date) -> Reading:
        records = (r for r in self.reading.records if (_submitted(r) or day) >= day)
        return replace(self.reading, records=tuple(records))


def look_up(connection: Connection, ids: Sequence[str]) -> dict[str, Record]:
    """Those of up to `IDS_A_REQUEST` papers that arXiv has, by id."""
    found: dict[str, Record] = {}
    wanted = [id_ for id_ in ids if is_possible(id_)]
    while wanted:
        query = {"id_list": ",".join(wanted), "start": "0", "max_results": str(len(wanted))}
        answer = connection.get("/api/query", query, _read_look_up)
        if isinstance(answer, str):
            if answer not in wanted:
                raise ServiceError(f"refuses an id that was not asked for ({answer[:40]})")
            wanted.remove(answer)
            continue
        arrived = {r.arxiv: r for r in answer.reading.records if r.arxiv in wanted}
        found |= arrived
        is_short = arrived and answer.size < answer.total
        wanted = [id_ for id_ in wanted if id_ not in found] if is_short else []
    return found


def best_matches(connection: Connection, query: str) -> ResultPage:
    parameters = {"search_query": query, "start": "0", "max_results": str(CANDIDATES)}
    return connection.get("/api/query", parameters, _read_page)


def newest(connection: Connection, query: str) -> ResultPage:
    parameters = _parameters(query, "descending", 0, NEWEST)
    return connection.get("/api/query", parameters, _read_page)


def search(
    connection: Connection, query: str, since: datetime.date, today: datetime.date
) -> Iterator[ResultPage]:
    """Every match submitted since a day, oldest first, so that new ones shift no page."""
    start, seen = 0, set[str]()
    while True:
        dated = f"({query}) AND submittedDate:[{_stamp(since)}0000 TO {_stamp(today)}2359]"
        parameters = _parameters(dated, "ascending", start, PAGE_SIZE)
        page = connection.get("/api/query", parameters, _read_later_page if start else _read_page)
        ids = {record.arxiv for record in page.reading.records}
        if ids and ids <= seen:
            raise ServiceError("sent the same papers for two pages")
        seen |= ids
        yield page
        start += page.size
        if start >= page.total:
            return
        if start >= DEEPEST_START and (reached := min(page.days, default=since)) > since:
            since, start, seen = reached, 0, set()


def _parameters(query: str, order: str, start: int, size: int) -> dict[str, str]:
    paging = {"start": str(start), "max_results": str(size)}
    ordering = {"sortBy": "submittedDate", "sortOrder": order}
    return {"search_query": _AUTHOR.sub(_quote_names, query), **ordering, **paging}


def _quote_names(found: re.Match[str]) -> str:
    """arXiv's manual has `au:del_maestro`, which it understands only as a query's first term."""

    def quoted(term: re.Match[str]) -> str:
        name = term[0].strip('"')
        return f'"{name.replace("_", " ")}"' if "_" in name and ":" not in name else term[0]

    return f"au:{_TERM.sub(quoted, found[1])}" if found[1] else found[0]


def _stamp(day: datetime.date) -> str:
    return day.isoformat().replace("-", "")


def _submitted(record: Record) -> datetime.date | None:
    if record.year and record.month and record.day:
        return datetime.date(record.year, record.month, record.day)
    return None


def _read_look_up(reply: Reply) -> ResultPage | str:
    """A page, or the one id that made arXiv refuse them all."""
    malformed = _MALFORMED.search(reply.body)
    return malformed[1].decode(errors="replace") if malformed else _read_page(reply)


def _read_later_page(reply: Reply) -> ResultPage:
    """The page before promised more, so this one is wrongly empty whatever total it gives."""
    page = _read_page(reply)
    if not page.size:
        raise PassingError("sent an empty page")
    return page


def _read_page(reply: Reply) -> ResultPage:
    if reply.status == 400 and b"/api/errors" in reply.body:
        try:
            reply.reading("arXiv.xml")
        except PassingError as refusal:
            raise RefusalError(*refusal.args) from None
    reply.check()
    reading, total = reply.reading("arXiv.xml"), _TOTAL.search(reply.body)
    if not total or not all(record.arxiv for record in reading.records):
        raise PassingError("sent something other than its list of papers")
    page = ResultPage(reading, int(total[1]))
    if page.total and not page.size:
        raise PassingError("sent an empty page")
    return page
