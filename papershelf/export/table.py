"""CSV for a spreadsheet, in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from papershelf.core.model import Catalog, Paper
from papershelf.export.spelling import ambiguous_ids, cited_title, inverted, iso_date, label
from papershelf.sources.entry import EXPORTED_ID
from papershelf.text import Name
from papershelf.text.parse import as_source

PLAINLY_ONE_NAME = re.compile(r"[A-Za-z]+(, [A-Za-z]+( [A-Z]\.?)*)?")


def write_csv(catalog: Catalog) -> Iterator[str]:
    ambiguous = ambiguous_ids(catalog.papers)
    topic_names = {topic.slug: topic.name for topic in catalog.topics}
    yield _row([*_cells(Paper(id="")), "topics", *([EXPORTED_ID] if ambiguous else [])])
    for paper in catalog.papers:
        topics = "; ".join(topic_names[slug] for slug in paper.topics if slug in topic_names)
        id_cell = [paper.id if paper.id in ambiguous else ""] if ambiguous else []
        yield _row([*_cells(paper).values(), topics, *id_cell])


def _cells(paper: Paper) -> dict[str, str]:
    return {
        "id": paper.id,
        "title": as_source(cited_title(paper)),
        "authors": _authors(paper.authors),
        "year": str(paper.year or ""),
        "venue": label(paper.venue),
        "abstract": as_source(paper.abstract),
        "summary": as_source(paper.summary),
        "summary_by": paper.summary_by,
        "kind": paper.kind,
        "date": iso_date(paper) if paper.month else "",
        "volume": label(paper.volume),
        "issue": label(paper.issue),
        "pages": label(paper.pages),
        "publisher": label(paper.publisher),
        "doi": paper.doi,
        "arxiv": paper.arxiv,
        "url": paper.url,
        "pdf": paper.pdf,
        "links": " ".join(paper.links),
        "keywords": _joined(paper.keywords),
        "collections": _joined(paper.collections),
    }


def _authors(names: Sequence[Name]) -> str:
    line = "; ".join(map(inverted, names))
    # Alone, "Ruiz Luna, Ana Maria" could be two people.
    return f"{line};" if len(names) == 1 and not PLAINLY_ONE_NAME.fullmatch(line) else line


def _joined(labels: Sequence[str]) -> str:
    items = [label(text) for text in labels]
    if any(separator in item for item in items for separator in ";|·"):
        return repr(items)
    return "; ".join(items) + (";" if len(items) == 1 and "," in items[0] else "")


def _row(cells: Iterable[str]) -> str:
    line = io.StringIO()
    # A leading apostrophe makes a cell text, and the reader takes it off again.
    guarded = (f"'{c}" if c.lstrip("'").startswith(("=", "+", "-", "@")) else c for c in cells)
    csv.writer(line, lineterminator="\n").writerow(guarded)
    return line.getvalue()
