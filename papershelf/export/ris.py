"""RIS, as Zotero, EndNote and Mendeley import it."""

from collections.abc import Iterator

from papershelf.export.fields import date_parts, inverted, label, needing_ids, real_title
from papershelf.model import Catalog, Kind, Paper
from papershelf.sources.entry import EXPORTED_ID
from papershelf.text.parse import as_source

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
    pinned = needing_ids(catalog.papers)
    for paper in catalog.papers:
        tags = _tags(paper, paper.id in pinned)
        yield "".join(f"{tag}  - {value}\n" for tag, value in tags if value) + "ER  - \n\n"


def _tags(paper: Paper, with_id: bool) -> list[tuple[str, str]]:
    first_page, _, last_page = label(paper.pages).partition("-")
    return [
        ("TY", TYPES[paper.kind]),
        ("ID", paper.id),
        ("TI", as_source(real_title(paper))),
        *(("AU", inverted(name)) for name in paper.authors),
        ("AB", as_source(paper.abstract)),
        ("T2", label(paper.venue)),
        ("PY", str(paper.year or "")),
        ("DA", "/".join(f"{part:02}" for part in date_parts(paper)) if paper.month else ""),
        ("VL", label(paper.volume)),
        ("IS", label(paper.issue)),
        ("SP", first_page),
        ("EP", last_page),
        ("PB", label(paper.publisher)),
        ("DO", paper.doi),
        ("AN", paper.arxiv and f"arXiv:{paper.arxiv}"),
        ("UR", paper.url),
        ("L1", paper.pdf),
        *(("L3", link) for link in paper.links),
        *(("KW", label(keyword)) for keyword in paper.keywords),
        ("C8", f"{EXPORTED_ID}: {paper.id}" if with_id else ""),
        *(("C8", f"collection: {label(name)}") for name in paper.collections),
    ]
