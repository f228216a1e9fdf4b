"""CSV for a spreadsheet, in which no cell is a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from papershelf.core.model import Catalog, Paper
from papershelf.export.spelling import (
    address,
    ambiguous_ids,
    cited_title,
    cited_url,
    field_key,
    html_source,
    inverted,
    iso_date,
    known,
    web_links,
)
from papershelf.sources.entry import EXPORTED_ID
from papershelf.text import Name

PLAINLY_ONE_NAME = re.compile(r"[A-Za-z]+(, [A-Za-z]+( [A-Z]\.?)*)?")


def write_csv(catalog: Catalog) -> Iterator[str]:
    ambiguous = ambiguous_ids(catalog.papers)
    topic_names = {topic.slug: topic.name for topic in catalog.topics}
    usual = [*_cells(Paper(id="")), "topics"]
    taken = {*usual, *_rare_cells(Paper(id=""))}

    def rare(paper: Paper) -> dict[str, str]:
        fields = {field_key(name, taken): _joined(values) for name, values in paper.fields.items()}
        exported_id = {EXPORTED_ID: paper.id if paper.id in ambiguous else ""}
        return known(exported_id | _rare_cells(paper) | fields)

    # These columns come last, and only in a catalog that has a use for them.
    columns = [*usual, *dict.fromkeys(name for paper in catalog.papers for name in rare(paper))]
    # Without a byte order mark, Excel reads the file in a legacy encoding.
    yield "\ufeff" + csv_row(columns)
    for paper in catalog.papers:
        topics = "; ".join(topic_names[slug] for slug in paper.topics if slug in topic_names)
        cells = _cells(paper) | {"topics": topics} | rare(paper)
        yield csv_row(cells.get(column, "") for column in columns)


def _cells(paper: Paper) -> dict[str, str]:
    return {
        "id": paper.id,
        "title": html_source(cited_title(paper)),
        "authors": _names(paper.authors, more=paper.more_authors),
        "year": str(paper.year or ""),
        "venue": html_source(paper.venue),
        "abstract": html_source(paper.abstract),
        "summary": html_source(paper.summary),
        "summary_by": paper.summary_by,
        "kind": paper.kind,
        "date": iso_date(paper) if paper.month else "",
        "volume": html_source(paper.volume),
        "issue": html_source(paper.issue),
        "pages": html_source(paper.pages),
        "publisher": html_source(paper.publisher),
        "doi": paper.doi,
        "arxiv": paper.arxiv,
        "url": cited_url(paper),
        "pdf": address(paper.pdf),
        "links": " ".join(paper.links),
        "keywords": _joined(paper.keywords),
        "collections": _joined(paper.collections),
    }


def _rare_cells(paper: Paper) -> dict[str, str]:
    links = (f"{html_source(link.label)} <{link.url}>" for link in web_links(paper))
    return {
        "editors": _names(paper.editors, more=False),
        "genre": html_source(paper.genre),
        "retraction": paper.retraction,
        "selected": "true" if paper.selected else "",
        "labelled_links": "; ".join(links),
    }


def _names(names: Sequence[Name], *, more: bool) -> str:
    line = "; ".join(map(inverted, names))
    if names and more:
        return f"{line}; et al."
    # Alone, "Ruiz Luna, Ana Maria" could be two people.
    return f"{line};" if len(names) == 1 and not PLAINLY_ONE_NAME.fullmatch(line) else line


def _joined(labels: Sequence[str]) -> str:
    items = [html_source(text) for text in labels]
    if any(separator in item for item in items for separator in ";|·"):
        return repr(items)
    return "; ".join(items) + (";" if len(items) == 1 and "," in items[0] else "")


def csv_row(cells: Iterable[str]) -> str:
    line = io.StringIO()
    # A leading apostrophe makes a cell text, and the reader takes it off again.
    guarded = (f"'{c}" if c.lstrip("'").startswith(("=", "+", "-", "@")) else c for c in cells)
    csv.writer(line, lineterminator="\n").writerow(guarded)
    return line.getvalue()
