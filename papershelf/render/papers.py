"""A paper's own page."""

import re
from urllib.parse import quote

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.model import Paper
from papershelf.export.bibtex import bibtex_entry
from papershelf.render import metadata
from papershelf.render.groups import Groups
from papershelf.render.theme import Page
from papershelf.render.views import Address, AnyLink, Chip, Site, shortened
from papershelf.text import EMPTY, Text

LONGEST_DESCRIPTION = 160
CODE_HOST = re.compile(
    r"https?://(www\.)?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org"
    r"|anonymous\.4open\.science)/.",
    re.IGNORECASE,
)
ARXIV_PAGE = re.compile(r"https?://(www\.|export\.)?arxiv\.org/abs/")
HOST = re.compile(r"https?://(?:[^/?#\\]*@)?(?:www\.)?([^/?#:\\\[]+)", re.IGNORECASE)
DOI_PAGE = re.compile(r"https?://(dx\.)?doi\.org/")


class Related(Struct, frozen=True, gc=False):
    id: str
    title: Text
    title_derived: bool
    phrases: tuple[str, ...]

    @property
    def path(self) -> str:
        return paths.paper(self.id)


class PaperView(Struct, frozen=True, kw_only=True, gc=False):
    id: str
    title: Text
    title_derived: bool
    fingerprint: str
    authors: tuple[AnyLink, ...]
    venue: AnyLink | None
    year: AnyLink | None
    abstract: Text
    other_abstracts: tuple[Text, ...]
    summary: Text
    summary_by: str
    notes: str
    keywords: tuple[str, ...]
    topics: tuple[Chip, ...]
    collections: tuple[AnyLink, ...]
    related: tuple[Related, ...]
    _cited: Paper

    @property
    def description(self) -> str:
        return shortened(self._cited.gist, LONGEST_DESCRIPTION).plain

    @property
    def links(self) -> list[Address]:
        texts = (self.abstract, *self.other_abstracts)
        mentioned = [mark.target for text in texts for mark in text.marks if mark.kind == "link"]
        return _links(self._cited, [url for url in mentioned if CODE_HOST.match(url)])

    @property
    def bibtex(self) -> str:
        return "" if self.title_derived else bibtex_entry(self._cited).strip()

    @property
    def citation_tags(self) -> list[tuple[str, str]]:
        return metadata.citation_tags(self._cited)

    @property
    def json_ld(self) -> Markup:
        return metadata.json_ld(self._cited)


def paper_page(paper: Paper, groups: Groups, site: Site) -> Page:
    context = {"site": site, "paper": _view(paper, groups)}
    return Page(paths.file_of(paper.path), "paper.html", context)


def _view(paper: Paper, groups: Groups) -> PaperView:
    rows, authors = groups.rows, groups.authors.links
    return PaperView(
        id=paper.id,
        title=paper.title,
        title_derived=paper.title_derived,
        fingerprint=paper.fingerprint,
        authors=tuple([authors[name] for name in rows[paper.id].names if name]),
        venue=groups.venues.links.get(paper.venue),
        year=groups.years.links.get(str(paper.year)),
        abstract=paper.abstract,
        other_abstracts=paper.other_abstracts,
        summary=paper.summary,
        summary_by=paper.summary_by,
        notes=paper.notes,
        keywords=paper.keywords,
        topics=rows[paper.id].topics,
        collections=tuple([groups.collections.links[name] for name in paper.collections if name]),
        related=tuple(
            [
                Related(r.id, rows[r.id].title, rows[r.id].title_derived, r.phrases)
                for r in paper.related
            ]
        ),
        _cited=cited(paper),
    )


def cited(paper: Paper) -> Paper:
    """The paper without what a citation leaves out, such as source lines, which often shift."""
    return replace(
        paper,
        abstract=EMPTY,
        other_abstracts=(),
        summary=EMPTY,
        summary_by="",
        notes="",
        keywords=(),
        collections=(),
        pin_topics=(),
        sources=(),
        related=(),
    )


def _links(paper: Paper, code: list[str]) -> list[Address]:
    labels = {}
    if paper.pdf or paper.arxiv:
        labels[paper.pdf or f"https://arxiv.org/pdf/{paper.arxiv}"] = "PDF"
    if paper.arxiv:
        labels[f"https://arxiv.org/abs/{paper.arxiv}"] = "arXiv"
    if paper.doi:
        labels[f"https://doi.org/{quote(paper.doi)}"] = "DOI"
    for url in (paper.url, *paper.links, *code):
        same_arxiv = paper.arxiv and ARXIV_PAGE.match(url) and paper.arxiv in url
        same_doi = paper.doi and DOI_PAGE.match(url) and url.lower().endswith(paper.doi)
        if url and not same_arxiv and not same_doi:
            labels.setdefault(url, "Code" if CODE_HOST.match(url) else _host(url))
    return [Address(label, url) for url, label in labels.items()]


def _host(url: str) -> str:
    host = HOST.match(url)
    return host[1].lower() if host else "Link"
