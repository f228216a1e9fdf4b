"""The producers of tables' rows and of JSON or YAML. The first that fits an object reads it."""

import functools

from papershelf.sources.dialects import Dialect, schedules, services, tables, websites
from papershelf.sources.dialects.csl import CSL
from papershelf.sources.dialects.openreview import OPENREVIEW
from papershelf.sources.dialects.usual import TABLE
from papershelf.sources.dialects.zotero import ZOTERO
from papershelf.sources.entry import Object
from papershelf.sources.values import bare

FLAT = (
    ZOTERO,
    tables.SCOPUS,
    tables.PUBMED,
    tables.SPRINGER,
    services.OPENALEX,
    tables.EBSCO,
    tables.COCHRANE,
    tables.PUBLISH_OR_PERISH,
    tables.VIRTUAL_SITE,
    tables.PAPER_COPILOT,
)
ROWS = (*FLAT, tables.MINICONF)
OBJECTS = (
    schedules.PRETALX,
    schedules.SESSION,
    schedules.CALENDAR,
    OPENREVIEW,
    services.HUGGING_FACE,
    services.ARXIV,
    services.SEMANTIC_SCHOLAR,
    services.EUROPE_PMC,
    services.ORCID,
    websites.HUGO,
    websites.MANUBOT,
    *FLAT,
    CSL,
    websites.ACADEMICPAGES,
)


def of_row(row: Object) -> Dialect:
    return next(iter(_signed(ROWS, tuple(row))), TABLE)


def producer_of(found: Object) -> Dialect | None:
    signed = _signed(OBJECTS, tuple(found))
    return next((one for one in signed if one.fits is None or one.fits(found)), None)


@functools.lru_cache(512)
def _signed(dialects: tuple[Dialect, ...], keys: tuple[str, ...]) -> list[Dialect]:
    """A sign in lower case and without punctuation stands for any spelling of the key."""
    names = {*keys, *map(bare, keys)}
    signs = ((dialect, dialect.signs.split()) for dialect in dialects)
    return [one for one, some in signs if any(names.issuperset(sign.split("+")) for sign in some)]
