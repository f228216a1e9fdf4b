"""CSL-JSON, as Zotero and Pandoc read it."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from papershelf.core.model import Catalog, Kind, Paper
from papershelf.export.spelling import ambiguous_ids, cited_title, date_parts, html_source
from papershelf.sources.entry import EXPORTED_ID
from papershelf.text import Name

TYPES: dict[Kind, str] = {
    "": "article",
    "article": "article-journal",
    "conference": "paper-conference",
    "preprint": "article",
    "book": "book",
    "chapter": "chapter",
    "thesis": "thesis",
    "report": "report",
}


def write_csl(catalog: Catalog) -> Iterator[str]:
    ambiguous = ambiguous_ids(catalog.papers)
    yield "["
    for index, paper in enumerate(catalog.papers):
        item = msgspec.json.encode(_item(paper, paper.id in ambiguous)).decode()
        yield f"{',' if index else ''}\n{item}"
    yield "\n]\n"


def _item(paper: Paper, with_id: bool) -> dict[str, Any]:
    keywords = [html_source(keyword) for keyword in paper.keywords]
    is_joinable = not any(re.search("[,;|·]", keyword) for keyword in keywords)
    custom = {
        "pdf": paper.pdf,
        "links": paper.links,
        "collections": [html_source(name) for name in paper.collections],
        EXPORTED_ID: paper.id if with_id else "",
    }
    item = {
        "id": paper.id,
        "type": TYPES[paper.kind],
        "genre": "preprint" if paper.kind == "preprint" else "",
        "title": html_source(cited_title(paper)),
        "author": [_person(name) for name in paper.authors],
        "abstract": html_source(paper.abstract),
        "issued": paper.year and {"date-parts": [date_parts(paper)]},
        "container-title": html_source(paper.venue),
        "volume": html_source(paper.volume),
        "issue": html_source(paper.issue),
        "page": html_source(paper.pages),
        "publisher": html_source(paper.publisher),
        "DOI": paper.doi,
        "number": paper.arxiv and f"arXiv:{paper.arxiv}",
        "URL": paper.url,
        "keyword": ", ".join(keywords) if is_joinable else "",
        "categories": [] if is_joinable else keywords,
        "custom": _known(custom),
    }
    return _known(item)


def _known(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def _person(name: Name) -> dict[str, str]:
    if not name.given:
        return {"literal": str(name)}
    return _known({"family": name.family, "given": name.given, "suffix": name.suffix})
