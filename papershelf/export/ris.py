"""RIS, as Zotero, EndNote and Mendeley import it."""

import re
from collections.abc import Iterator

from papershelf.core.model import Catalog, Kind, Paper
from papershelf.export.spelling import (
    address,
    ambiguous_ids,
    cited_title,
    cited_url,
    date_parts,
    html_source,
    inverted,
    is_issued_by_venue,
    web_links,
)
from papershelf.sources.entry import EXPORTED_ID
from papershelf.text.pages import first_and_last

TYPES: dict[Kind, str] = {
    "": "GEN",
    "article": "JOUR",
    "conference": "CPAPER",
    "preprint": "MANSCPT",  # Zotero has no UNPB, and would make a journal article of it.
    "book": "BOOK",
    "chapter": "CHAP",
    "thesis": "THES",
    "report": "RPRT",
}


def write_ris(catalog: Catalog) -> Iterator[str]:
    ambiguous = ambiguous_ids(catalog.papers)
    for paper in catalog.papers:
        tags = _tags(paper, paper.id in ambiguous)
        yield "".join(f"{tag}  - {value}\n" for tag, value in tags if value) + "ER  - \n\n"


def _tags(paper: Paper, with_id: bool) -> list[tuple[str, str]]:
    first_page, last_page = first_and_last(html_source(paper.pages))
    venue, publisher = html_source(paper.venue), html_source(paper.publisher)
    is_issued = is_issued_by_venue(paper)
    # Readers take a leading star for MeSH's mark of a main heading.
    keywords = [re.sub(r"^\*", "&#42;", html_source(keyword)) for keyword in paper.keywords]
    # They take a lone KW line with semicolons for a list, and drop a repeated keyword.
    keywords *= 2 if len(keywords) == 1 and ";" in keywords[0] else 1
    return [
        ("TY", TYPES[paper.kind]),
        ("ID", paper.id),
        ("TI", html_source(cited_title(paper))),
        *(("AU", inverted(name)) for name in paper.authors),
        *(("ED", inverted(name)) for name in paper.editors),
        ("AB", html_source(paper.abstract)),
        ("T2", "" if is_issued else venue),
        ("M3", "Preprint" if paper.kind == "preprint" else html_source(paper.genre)),
        ("PY", str(paper.year or "")),
        ("DA", "/".join(f"{part:02}" for part in date_parts(paper)) if paper.month else ""),
        ("VL", html_source(paper.volume)),
        ("IS", html_source(paper.issue)),
        ("SP", first_page),
        ("EP", last_page),
        ("PB", (is_issued and venue) or publisher),
        ("DO", paper.doi),
        ("AN", paper.arxiv and f"arXiv:{paper.arxiv}"),
        ("UR", cited_url(paper)),
        ("L1", address(paper.pdf)),
        *(("L3", link) for link in paper.links),
        *(("KW", keyword) for keyword in keywords),
        *(("C8", f"{key}: {value}") for key, value in _custom(paper, with_id) if value),
    ]


def _custom(paper: Paper, with_id: bool) -> list[tuple[str, str]]:
    """What RIS has no tag for."""
    return [
        ("more_authors", "true" if paper.more_authors else ""),
        ("publisher", html_source(paper.publisher) if is_issued_by_venue(paper) else ""),
        ("retraction", paper.retraction),
        (EXPORTED_ID, paper.id if with_id else ""),
        ("selected", "true" if paper.selected else ""),
        *(("collection", html_source(name)) for name in paper.collections),
        *(("link", f"{html_source(link.label)} <{link.url}>") for link in web_links(paper)),
        *(
            (f"field {name}", html_source(value))
            for name, values in paper.fields.items()
            for value in values
        ),
    ]
