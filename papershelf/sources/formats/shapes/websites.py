"""The front matter of Hugo Academic and academicpages."""

import re
from typing import Any

from papershelf.sources.formats.shapes.shape import Shape, every, first, has
from papershelf.sources.identifiers import arxiv_named_in
from papershelf.sources.values import Object, dig, listed, string

_HUGO_LINKS = "url_preprint url_code url_dataset url_project url_slides url_video url_poster"
_HUGO_KINDS = ("conference", "article", "preprint", "report", "book", "chapter", "thesis")


def _hugo_kind(page: Object) -> str:
    kind = string(page.get("publication_types"))
    numbered = {str(number): name for number, name in enumerate(_HUGO_KINDS, 1)}
    return (numbered | {"article": "preprint"}).get(kind, kind)


def _hugo_venue(page: Object) -> str:
    """`publication` is Markdown, often a whole citation with the venue in italics."""
    cited = string(first(page, "publication publication.name publication_short"))
    italic = re.match(r"(?:In:? )?(\*{1,3}|_)([^*_]+)\1", cited)
    return italic[2] if italic else cited


def _hugo_arxiv(page: Object) -> Any:
    return dig(page, "hugoblox.ids.arxiv") or arxiv_named_in(
        " ".join(map(string, [*listed(dig(page, "links.url")), page.get("url_preprint")]))
    )


HUGO = Shape(
    has("publication_types", "publication_short", "publishDate", "url_pdf", "hugoblox"),
    {
        "title": "title",
        "authors": "authors",
        "abstract": "abstract",
        "summary": "summary",
        "kind": _hugo_kind,
        "date": "date publishDate",
        "year": "year",
        "venue": _hugo_venue,
        "doi": "doi hugoblox.ids.doi",
        "arxiv": _hugo_arxiv,
        "url": "url_source external_link",
        "pdf": "url_pdf",
        "links": every(f"links.url {_HUGO_LINKS}"),
        "keywords": "tags",
    },
    "html",
)


def _cited_authors(page: Object) -> str:
    """A citation starts with the authors, up to a year in brackets or the quoted title."""
    citation = re.sub(r"</?\w+>|\*\*", "", string(page.get("citation")))
    authors, *rest = re.split(r"\(\d{4}|(?<!\\)(?:&quot;|[\"“])", citation, maxsplit=1)
    if not rest and (title := string(page.get("title"))):
        authors, *rest = citation.split(title, 1)
    return re.sub(r"(?<=\w\w)\.$", "", authors.strip(" ,:")) if rest else ""


def _paper_url(page: Object, *, pdf: bool) -> str:
    url = string(page.get("paperurl"))
    return url if url.lower().endswith(".pdf") == pdf else ""


ACADEMICPAGES = Shape(
    lambda page: (
        (has("paperurl", "permalink")(page) and "id" not in page)
        or page.get("collection") == "publications"
    ),
    {
        "title": "title",
        "authors": lambda page: page.get("authors") or _cited_authors(page),
        "abstract": "abstract",
        "summary": "excerpt",
        "date": "date",
        "year": "year",
        "venue": lambda page: string(page.get("venue")).removeprefix("In the proceedings of "),
        "doi": "doi",
        "url": lambda page: _paper_url(page, pdf=False) or first(page, "link url"),
        "pdf": lambda page: _paper_url(page, pdf=True) or page.get("pdf"),
        "links": every("slidesurl code"),
        "keywords": "tags keywords",
    },
    "html",
)
