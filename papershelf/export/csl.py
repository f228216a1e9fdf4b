"""CSL-JSON, as Zotero and Pandoc read it."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from papershelf.core.model import Catalog, Kind, Paper
from papershelf.export.simple_html import simple_html
from papershelf.export.spelling import (
    address,
    ambiguous_ids,
    cited_title,
    cited_url,
    date_parts,
    html_source,
    is_issued_by_venue,
    known,
    web_links,
)
from papershelf.sources.entry import EXPORTED_ID
from papershelf.text import Name, Text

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
    venue, publisher = html_source(paper.venue), html_source(paper.publisher)
    is_issued = is_issued_by_venue(paper)
    title = cited_title(paper)
    shown, source = _title(title), html_source(title)
    custom = {
        "title": source != shown and source,
        "more_authors": paper.more_authors,
        "publisher": is_issued and publisher,
        "retraction": paper.retraction,
        "selected": paper.selected,
        "pdf": address(paper.pdf),
        "links": paper.links,
        "labelled_links": [
            {"label": html_source(link.label), "url": link.url} for link in web_links(paper)
        ],
        "fields": {name: list(map(html_source, values)) for name, values in paper.fields.items()},
        "collections": [html_source(name) for name in paper.collections],
        EXPORTED_ID: paper.id if with_id else "",
    }
    item = {
        "id": paper.id,
        "type": TYPES[paper.kind],
        "genre": "preprint" if paper.kind == "preprint" else html_source(paper.genre),
        "title": shown,
        "author": [_person(name) for name in paper.authors],
        "editor": [_person(name) for name in paper.editors],
        "abstract": html_source(paper.abstract),
        "issued": paper.year and {"date-parts": [date_parts(paper)]},
        "container-title": "" if is_issued else venue,
        "volume": html_source(paper.volume),
        "number" if paper.kind == "report" else "issue": html_source(paper.issue),
        "page": html_source(paper.pages),
        "publisher": (is_issued and venue) or publisher,
        "DOI": paper.doi,
        "note": paper.arxiv and f"arXiv: {paper.arxiv}",
        "URL": cited_url(paper),
        "keyword": ", ".join(keywords) if is_joinable else "",
        "categories": [] if is_joinable else keywords,
        "custom": known(custom),
    }
    return known(item)


def _title(title: Text) -> str:
    """CSL has a few tags, and no entities or TeX. `nocase` keeps a formula's case."""
    html = simple_html(title, lambda words: re.sub(r"<(?=/?[A-Za-z]+>)", "&lt;", words))
    return re.sub(r"<span>([^A-Za-z]*)</span>", r"\1", html).replace(
        "<span>", '<span class="nocase">'
    )


def _person(name: Name) -> dict[str, str]:
    if not name.given:
        return {"literal": str(name)}
    return known({"family": name.family, "given": name.given, "suffix": name.suffix})
