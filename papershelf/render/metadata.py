"""What a paper's page tells Google Scholar, Zotero and search engines."""

from typing import Any
from urllib.parse import quote

import msgspec
from markupsafe import Markup

from papershelf.core.model import Paper
from papershelf.text import Name

VENUE_TAGS = {
    "article": "citation_journal_title",
    "book": "citation_series_title",
    "chapter": "citation_inbook_title",
    "thesis": "citation_dissertation_institution",
    "report": "citation_technical_report_institution",
    "preprint": "citation_technical_report_institution",
}
SCHEMA_TYPES = {"book": "Book", "chapter": "Chapter", "thesis": "Thesis", "report": "Report"}


def citation_tags(paper: Paper) -> list[tuple[str, str]]:
    """Highwire Press tags. A derived title gets none, since each would vouch for it."""
    if paper.title_derived:
        return []
    first_page, _, last_page = paper.pages.replace("–", "-").partition("-")
    tags = [
        ("citation_title", paper.title.plain),
        *(("citation_author", _family_first(name)) for name in paper.authors),
        ("citation_publication_date", _date(paper, "/")),
        (VENUE_TAGS.get(paper.kind, "citation_conference_title"), paper.venue),
        ("citation_volume", paper.volume),
        ("citation_issue", paper.issue),
        ("citation_firstpage", first_page.strip()),
        ("citation_lastpage", last_page.strip("- ")),
        ("citation_publisher", paper.publisher),
        ("citation_doi", paper.doi),
        ("citation_arxiv_id", paper.arxiv),
        ("citation_pdf_url", paper.pdf),
    ]
    return [(name, content) for name, content in tags if content]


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
        "datePublished": _date(paper, "-"),
        "sameAs": [url for url in identifiers if url],
    }
    text = msgspec.json.encode({key: value for key, value in facts.items() if value}).decode()
    # Inside a script element, only `<` can start something that is not text.
    return Markup(text.replace("<", "\\u003c"))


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
