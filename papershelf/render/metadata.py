"""What a paper's page tells Google Scholar, Zotero and search engines."""

from typing import Any
from urllib.parse import quote

import msgspec
from markupsafe import Markup

from papershelf.core.model import Paper
from papershelf.render.views import shortened
from papershelf.text import Name
from papershelf.text.pages import first_and_last

LONGEST_DESCRIPTION = 160
VENUE_TAGS = {
    # Each Highwire tag for a venue also says what kind it is.
    "": ("prism.publicationName",),
    "article": ("citation_journal_title",),
    "conference": ("citation_conference_title",),
    "book": ("citation_series_title",),
    # Scholar reads the first, and Zotero needs the second to see a chapter.
    "chapter": ("citation_inbook_title", "citation_book_title"),
    "thesis": ("citation_dissertation_institution",),
    "report": ("citation_technical_report_institution",),
    "preprint": ("citation_technical_report_institution",),
}
SCHEMA_TYPES = {"book": "Book", "chapter": "Chapter", "thesis": "Thesis", "report": "Report"}


def citation_tags(paper: Paper, base_url: str = "") -> list[tuple[str, str]]:
    """Highwire Press tags. A derived title gets none, since each would vouch for it."""
    if paper.title_derived:
        return []
    first_page, last_page = first_and_last(paper.pages)
    is_whole_date = paper.month and paper.day
    tags = [
        ("citation_title", paper.title.plain),
        *(("citation_author", _family_first(name)) for name in paper.authors),
        *(("citation_editor", _family_first(name)) for name in paper.editors),
        (
            "citation_publication_date",
            _date(paper, "/") if is_whole_date else str(paper.year or ""),
        ),
        *((tag, paper.venue) for tag in VENUE_TAGS[paper.kind]),
        ("citation_volume", paper.volume),
        (
            "citation_technical_report_number" if paper.kind == "report" else "citation_issue",
            paper.issue,
        ),
        ("citation_firstpage", first_page),
        ("citation_lastpage", last_page),
        ("citation_publisher", paper.publisher),
        ("citation_doi", paper.doi),
        ("citation_arxiv_id", paper.arxiv),
        ("citation_pdf_url", _pdf_url(paper, base_url)),
        ("citation_abstract", paper.abstract.plain),
    ]
    return [(name, content) for name, content in tags if content]


def description(paper: Paper) -> str:
    """Zotero stores this as the abstract, unless there is a `citation_abstract`."""
    if paper.title_derived or not paper.abstract:
        return paper.abstract.plain
    return shortened(paper.gist, LONGEST_DESCRIPTION).plain


def json_ld(paper: Paper) -> Markup:
    identifiers = (
        paper.doi and f"https://doi.org/{quote(paper.doi)}",
        paper.arxiv and f"https://arxiv.org/abs/{paper.arxiv}",
    )
    facts: dict[str, Any] = {
        "@context": "https://schema.org",
        "@type": SCHEMA_TYPES.get(paper.kind, "ScholarlyArticle"),
        "name": "" if paper.title_derived else paper.title.plain,
        "author": [_agent(name) for name in paper.authors],
        "editor": [_agent(name) for name in paper.editors],
        "datePublished": _date(paper, "-"),
        "sameAs": [url for url in identifiers if url],
    }
    text = msgspec.json.encode({key: value for key, value in facts.items() if value}).decode()
    # Inside a script element, only `<` can start something that is not text.
    return Markup(text.replace("<", "\\u003c"))


def _pdf_url(paper: Paper, base_url: str) -> str:
    """Google Scholar accepts only a file in the same folder as the page."""
    if not paper.pdf.startswith(paper.path):
        return ""
    # With no base URL, all that can be given is the way there from the paper's page.
    return base_url + paper.pdf if base_url else paper.pdf.removeprefix(paper.path)


def _agent(name: Name) -> dict[str, str]:
    is_person = name.given or " " not in name.family
    return {"@type": "Person" if is_person else "Organization", "name": str(name)}


def _family_first(name: Name) -> str:
    return ", ".join(part for part in (name.family, name.given, name.suffix) if part)


def _date(paper: Paper, separator: str) -> str:
    if paper.year is None:
        return ""
    parts = (paper.year, paper.month, paper.day) if paper.month else (paper.year,)
    return separator.join(f"{part:02}" for part in parts if part)
