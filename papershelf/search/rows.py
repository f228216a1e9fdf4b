"""What a result shows of its paper, a few papers to a file."""

import hashlib
import zlib
from collections.abc import Iterator, Sequence

import msgspec
from markupsafe import escape
from msgspec import Struct

from papershelf.core.model import Catalog, Paper, topic_hues, venue_and_year
from papershelf.text import Text

ROWS_PER_FILE = 4
MEAN_BLOCK = 128
MOST_AUTHORS = 30

RowTopic = tuple[str, str, str]
"""A topic's slug, name and hue."""


class RowSource(Struct, frozen=True, array_like=True, gc=False):
    """The parts of a paper that its row needs."""

    id: str
    title: Text
    title_derived: bool
    authors: list[str]
    venue: str
    chips: list[RowTopic]
    texts: list[Text]
    gist: Text


def row_sources(catalog: Catalog) -> list[RowSource]:
    hues = topic_hues(catalog.topics)
    chips = {topic.slug: (topic.slug, topic.name, hues[topic.slug]) for topic in catalog.topics}
    return [
        RowSource(
            id=paper.id,
            title=paper.title,
            title_derived=paper.title_derived,
            authors=list(map(str, paper.authors[: MOST_AUTHORS + 1])),
            venue=venue_and_year(paper.venue, paper.year),
            chips=[chips[slug] for slug in paper.topics if slug in chips],
            texts=_texts(paper),
            gist=paper.gist,
        )
        for paper in catalog.papers
    ]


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


def _texts(paper: Paper) -> list[Text]:
    keywords = Text(f"Keywords: {', '.join(paper.keywords)}." if paper.keywords else "")
    texts = (paper.abstract, paper.summary, *paper.other_abstracts, keywords)
    return [text for text in texts if text]


def _row(source: RowSource) -> tuple[object, ...]:
    authors = ", ".join(source.authors[:MOST_AUTHORS])
    authors += " et al." if len(source.authors) > MOST_AUTHORS else ""
    body = " ".join(map(_html, source.texts))
    before_gist, found, _ = body.partition(_html(source.gist)[:40] or body or " ")
    gist_start = len(before_gist.encode("utf-16-le")) // 2 if found else 0
    title, derived = _html(source.title), int(source.title_derived)
    byline = str(escape(authors))
    return source.id, title, derived, byline, source.venue, source.chips, body, gist_start


def _html(text: Text) -> str:
    return str(text.inert_html if text.marks else escape(text.plain))
