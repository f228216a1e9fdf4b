"""Crossref's API: a paper by its DOI. https://www.crossref.org/documentation/retrieve-metadata/"""

from urllib.parse import quote

from msgspec.structs import replace

from papershelf.commands.add.connection import Connection, PassingError, Reply, Service
from papershelf.core.model import Reading, Record

# Each reply's headers may ask for a wider spacing.
CROSSREF = Service("Crossref", "PAPERSHELF_CROSSREF_URL", "https://api.crossref.org", spacing=0.1)
CANDIDATES = 10


def look_up(connection: Connection, doi: str, mailto: str) -> Record | None:
    # A part such as `/../` must not be taken for a step in the path.
    path = "/works/" + quote(doi, safe="" if "/." in doi else "/")
    record = connection.get(path, {"mailto": mailto} if mailto else {}, _read_work)
    return record and replace(record, doi=record.doi or doi)


def best_matches(
    connection: Connection, title: str, author: str, mailto: str
) -> tuple[Record, ...]:
    """Crossref ranks, and so gives its nearest works however far they are."""
    query = {"query.bibliographic": title, "query.author": author, "mailto": mailto}
    given = {key: value for key, value in query.items() if value}
    works = connection.get("/works", given | {"rows": str(CANDIDATES)}, _read_works).records
    return tuple(work for work in works if work.doi)


def _read_works(reply: Reply) -> Reading:
    reply.check()
    if b'"items"' not in reply.body:
        raise PassingError("sent something other than its list of works")
    return reply.reading("Crossref.json")


def _read_work(reply: Reply) -> Record | None:
    # Crossref says "not found" in plain text. A web page comes from something in between.
    if reply.status == 404 and not reply.is_web_page:
        return None
    reply.check()
    reading = reply.reading("Crossref.json")
    if b'"DOI"' not in reply.body or len(reading.records) + reading.skipped != 1:
        raise PassingError("sent something other than one work")
    # A work with neither title nor abstract, such as a journal's issue, is no paper.
    return reading.records[0] if reading.records else None
