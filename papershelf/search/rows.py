"""What a result shows of its paper, a few papers to a file."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence

import msgspec
from markupsafe import escape
from msgspec import Struct

from papershelf.core.config import Config
from papershelf.core.model import OTHER, Catalog, Paper, topic_hues
from papershelf.core.rows import RowFacts, RowRules, shown_value
from papershelf.core.table import Table
from papershelf.core.wording import Wording
from papershelf.search.facets import field_names
from papershelf.text import Text

ROWS_PER_FILE = 3
"""Fewer would make a search smaller still, but hosts limit how many files a site has."""
MEAN_BLOCK = 128
GIST_OPENING = 40
"""How much of the gist is looked for in the abstract."""

RowTopic = tuple[str, str, str]
"""A topic's slug, name and hue."""


class RowSource(Struct, frozen=True, array_like=True, gc=False):
    """The parts of a paper that its row needs."""

    id: str
    title: Text
    names: list[str]
    published: str
    topics: list[RowTopic]
    texts: tuple[Text, ...]
    gist: Text
    extras: dict[str, object]


def row_sources(catalog: Catalog, config: Config, rules: RowRules) -> list[RowSource]:
    hues = topic_hues(catalog.topics)
    topics = {t.slug: (t.slug, t.name, hues[t.slug]) for t in catalog.topics if t.slug != OTHER}
    labels = {name: config.field(name).label for name in field_names(catalog.papers)}
    table, sources = Table(catalog, config), []
    for paper in catalog.papers:
        facts = rules.facts(paper)
        extras = row_extras(paper, facts)
        if details := _details(paper, facts, labels, config.wording):
            extras["details"] = details
        if table.columns:
            cells = zip(table.columns, table.cells(paper), strict=True)
            extras["cells"] = ["" if column.part else str(cell.text.html) for column, cell in cells]
        source = RowSource(
            id=paper.id,
            title=paper.title,
            names=list(map(str, paper.authors or paper.editors)),
            published=facts.published,
            topics=[topics[slug] for slug in paper.topics if slug in topics],
            texts=(paper.abstract, paper.summary, *paper.other_abstracts),
            gist=paper.gist,
            extras=extras,
        )
        sources.append(source)
    return sources


def row_extras(paper: Paper, facts: RowFacts) -> dict[str, object]:
    """The parts that only some rows have, as `RowExtras` in static/js/row.js names them."""
    marks = [name.marks for name in paper.authors or paper.editors]
    extras = {
        "derived": paper.title_derived,
        "marks": any(marks) and marks,
        "edited": not paper.authors and bool(paper.editors),
        "more_authors": paper.more_authors,
        "retraction": paper.retraction,
        "badges": facts.badges,
        "links": [(link.label, link.url) for link in facts.links],
        "when": facts.slots,
        "image": paper.thumbnail,
    }
    return {key: value for key, value in extras.items() if value}


def write_rows(sources: Sequence[RowSource]) -> list[bytes]:
    """Each row as JSON; `StoredRow` in static/js/search/index.js names the parts."""
    return [msgspec.json.encode(_row(source)) for source in sources]


def row_files(
    ids: Sequence[str], rows: Sequence[bytes]
) -> tuple[list[tuple[int, str]], dict[str, bytes]]:
    """Each block's size and digest, and the files, which are named after their block's digest.

    Blocks end where the ids say, so a new paper renames the files of one block and no others.
    """
    blocks, files = [], {}
    for block in _blocks(ids, rows):
        digest = hashlib.sha256(b"".join(block)).hexdigest()[:8]
        blocks.append((len(block), digest))
        for part, start in enumerate(range(0, len(block), ROWS_PER_FILE)):
            content = b",".join(block[start : start + ROWS_PER_FILE])
            files[f"rows/{digest}-{part}.json"] = b"[%b]" % content
    return blocks, files


def _blocks(ids: Sequence[str], rows: Sequence[bytes]) -> Iterator[Sequence[bytes]]:
    start = 0
    for end, paper_id in enumerate(ids, 1):
        if zlib.crc32(paper_id.encode()) % MEAN_BLOCK == 0 or end == len(ids):
            yield rows[start:end]
            start = end


def _details(paper: Paper, facts: RowFacts, labels: dict[str, str], wording: Wording) -> str:
    """What is searched but has no place in a row. It shows only if the query matches there."""
    parts = {
        labels[name]: tuple([shown_value(value, wording) for value in values])
        for name, values in paper.fields.items()
    }
    parts[wording.say("Keywords")] = paper.keywords
    parts[wording.say("Collection")] = paper.collections
    if paper.authors and paper.editors:
        parts[wording.say("Edited by")] = tuple(map(str, paper.editors))
    if paper.venue not in facts.published:
        parts[wording.say("Venue")] = (paper.venue,)
    return " ".join([f"{label}: {', '.join(values)}." for label, values in parts.items() if values])


def _row(source: RowSource) -> tuple[object, ...]:
    body = " ".join([_html(text) for text in source.texts if text])
    before_gist, found, _ = body.partition(_html(source.gist)[:GIST_OPENING] or body or " ")
    gist_start = len(before_gist.encode("utf-16-le")) // 2 if found else 0
    row = source.id, _html(source.title), source.names, source.published, source.topics
    return (*row, body, gist_start, source.extras) if source.extras else (*row, body, gist_start)


def _html(text: Text) -> str:
    return str(text.inert_html if text.marks else escape(text.plain))
