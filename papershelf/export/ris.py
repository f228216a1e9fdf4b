"""RIS, as Zotero, EndNote and Mendeley import it."""

from collections.abc import Iterator

from papershelf.core.model import Catalog, Kind, Paper
from papershelf.export.spelling import ambiguous_ids, cited_title, date_parts, html_source, inverted
from papershelf.sources.entry import EXPORTED_ID

TYPES: dict[Kind, str] = {
    "": "GEN",
    "article": "JOUR",
    "conference": "CPAPER",
    "preprint": "UNPB",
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
    first_page, _, last_page = html_source(paper.pages).partition("-")
    # Readers take a lone KW line with semicolons for a list, and drop a repeated keyword.
    is_like_list = len(paper.keywords) == 1 and "; " in paper.keywords[0]
    keywords = paper.keywords * (2 if is_like_list else 1)
    return [
        ("TY", TYPES[paper.kind]),
        ("ID", paper.id),
        ("TI", html_source(cited_title(paper))),
        *(("AU", inverted(name)) for name in paper.authors),
        ("AB", html_source(paper.abstract)),
        ("T2", html_source(paper.venue)),
        ("PY", str(paper.year or "")),
        ("DA", "/".join(f"{part:02}" for part in date_parts(paper)) if paper.month else ""),
        ("VL", html_source(paper.volume)),
        ("IS", html_source(paper.issue)),
        ("SP", first_page),
        ("EP", last_page),
        ("PB", html_source(paper.publisher)),
        ("DO", paper.doi),
        ("AN", paper.arxiv and f"arXiv:{paper.arxiv}"),
        ("UR", paper.url),
        ("L1", paper.pdf),
        *(("L3", link) for link in paper.links),
        *(("KW", html_source(keyword)) for keyword in keywords),
        ("C8", f"{EXPORTED_ID}: {paper.id}" if with_id else ""),
        *(("C8", f"collection: {html_source(name)}") for name in paper.collections),
    ]
