"""The JSON that the reader's shelf and the map fetch; static/js/records.js reads it.

A paper's key is the CRC-32 of its id. Its record is in the shard numbered key % shards, so a page
fetches the few papers that it needs, and a new paper changes few files.
"""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Catalog, Paper, Topic, venue_and_year
from papershelf.core.packing import Parcel, Reduced, encode
from papershelf.core.rows import RowFacts
from papershelf.export.references import styles_for_browser
from papershelf.export.references.formatting import opening
from papershelf.export.simple_html import simple_html
from papershelf.render.groups import Groups
from papershelf.render.papers import cited
from papershelf.render.theme import Page
from papershelf.render.views import shortened
from papershelf.search.facets import renamed_topics
from papershelf.search.rows import row_extras
from papershelf.text import EMPTY, Name
from papershelf.text.parse import as_source

MOST_PAPERS_A_SHARD = 64
"""On average."""
CITED_FIELDS = (
    *("kind", "year", "month", "day", "venue", "volume", "issue", "pages", "publisher"),
    *("doi", "arxiv", "url", "pdf", "genre"),
)


class Plain(Struct, frozen=True):
    value: Any

    def content(self) -> bytes:
        return msgspec.json.encode(self.value)


class Shard(Struct, frozen=True):
    papers: tuple[tuple[Paper, RowFacts], ...]

    def __reduce__(self) -> Reduced:
        return Parcel(self, Shard).__reduce__()

    def content(self) -> bytes:
        return msgspec.json.encode([_record(paper, facts) for paper, facts in self.papers])


def data_pages(catalog: Catalog, groups: Groups, config: Config) -> Iterator[Page]:
    # A power of two, so that it seldom changes.
    count = 1 << (len(catalog.papers) // MOST_PAPERS_A_SHARD).bit_length()
    shards: list[list[tuple[Paper, RowFacts]]] = [[] for _ in range(count)]
    for paper in catalog.papers:
        recorded = _recorded(paper, groups.is_large), groups.rows[paper.id].facts
        shards[_key(paper.id) % count].append(recorded)
    files: dict[str, Plain | Shard] = {
        f"papers/{number}": Shard(tuple(papers)) for number, papers in enumerate(shards)
    }
    files["citation-styles"] = Plain(styles_for_browser(config.citation_style))
    files["moved"] = Plain(_moved_ids(catalog))
    if catalog.positions:
        files["map"] = Plain(_map(catalog, groups.topic_order))
    topics = {slug: (chip.label, chip.hue) for slug, chip in groups.chips.items()}
    about = {"shards": count, "topics": topics, "byline": asdict(groups.rules.byline)}
    # By this an open page tells that what it has fetched is out of date.
    build = zlib.crc32(encode((about, files)))
    files["catalog"] = Plain(about | {"build": build})
    return (_json(name, data) for name, data in files.items())


def _json(name: str, data: Plain | Shard) -> Page:
    return Page(paths.data(name), "", {"data": data})


def _key(paper_id: str) -> int:
    return zlib.crc32(paper_id.encode())


def _recorded(paper: Paper, brief: bool) -> Paper:
    return replace(
        cited(paper),
        reference="",
        # With no title to cite, the abstract is all that tells which paper this is.
        abstract=paper.abstract if paper.title_derived else EMPTY,
        gist=EMPTY if brief else paper.gist,
        related=paper.related[:2] if brief else paper.related,
    )


def _record(paper: Paper, facts: RowFacts) -> dict[str, Any]:
    text = paper.abstract if paper.title_derived else paper.title
    source = as_source(text)
    cited_title = (
        simple_html(text)
        if not paper.title_derived and (text.marks or source != text.plain)
        else ""
    )
    is_usual = facts.published == venue_and_year(paper.venue, paper.year)
    record = {
        "id": paper.id,
        "title": paper.title.plain,
        "html": str(paper.title.inert_html) if paper.title.marks else "",
        "source": "" if source == paper.title.plain and not paper.title_derived else source,
        "cited": opening(text) if paper.title_derived else cited_title,
        "bibtex": paper.bibtex,
        "authors": _names(paper.authors),
        "editors": _names(paper.editors),
        **{field: getattr(paper, field) for field in CITED_FIELDS},
        "published": "" if is_usual else facts.published,
        "gist": str(shortened(paper.gist).inert_html),
        "slots": [(slot.start, slot.end, slot.room, slot.session) for slot in paper.slots],
        "topics": paper.topics,
        "related": [(relative.id, *relative.phrases[:2]) for relative in paper.related],
    }
    return {key: value for key, value in record.items() if value} | row_extras(paper, facts)


def _names(names: Sequence[Name]) -> list[list[str]]:
    return [[name.family, name.given, name.suffix][: 3 if name.suffix else 2] for name in names]


def _moved_ids(catalog: Catalog) -> dict[str, str]:
    moves = (map(paths.paper_id, move) for move in sorted(catalog.redirects.items()))
    return {old: new for old, new in moves if old and new}


def _map(catalog: Catalog, topics: Sequence[Topic]) -> dict[str, Any]:
    papers = [paper for paper in catalog.papers if paper.id in catalog.positions]
    places = {topic.slug: place for place, topic in enumerate(topics)}
    return {
        "topics": [(topic.slug, places.get(topic.parent, -1)) for topic in topics],
        "renamed": renamed_topics(catalog),
        "keys": [_key(paper.id) for paper in papers],
        "x": [catalog.positions[paper.id][0] for paper in papers],
        "y": [catalog.positions[paper.id][1] for paper in papers],
        "topic": [places[paper.topics[0]] if paper.topics else -1 for paper in papers],
        "further_topics": [
            (dot, places[slug]) for dot, paper in enumerate(papers) for slug in paper.topics[1:]
        ],
    }
