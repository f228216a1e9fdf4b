"""The front matter of Hugo Academic and academicpages."""

import re
from typing import Any

from papershelf.sources.formats.shapes.shape import Shape, first, has
from papershelf.sources.recognise.identifiers import arxiv_named_in
from papershelf.sources.values import Object, dig, listed, string

_MARKS = "*†‡§¶"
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


def _hugo_marks(page: Object) -> dict[str, str]:
    """`author_notes` has one note an author. Each distinct note gets a mark."""
    notes = filter(None, map(string, listed(page.get("author_notes"))))
    return dict(zip(dict.fromkeys(notes), _MARKS, strict=False))


def _hugo_authors(page: Object) -> Any:
    authors, marks = page.get("authors"), _hugo_marks(page)
    if not marks or not isinstance(authors, list):
        return authors
    notes = [*map(string, listed(page["author_notes"])), *[""] * len(authors)]
    return [string(name) + marks.get(note, "") for name, note in zip(authors, notes, strict=False)]


def _hugo_keys(page: Object) -> Object:
    """`publication_short` is Markdown, and no abbreviation where it is the whole venue."""
    short = re.sub(r"^In:? |[*_]", "", string(page.get("publication_short")))
    return page | {
        "publication_short": "" if short == _hugo_venue(page).removeprefix("In ") else short
    }


HUGO = Shape(
    has("publication_types", "publication_short", "publishDate", "url_pdf", "hugoblox"),
    {
        "title": "title",
        "authors": _hugo_authors,
        "author_note": lambda page: "; ".join(
            f"{mark} {note}" for note, mark in _hugo_marks(page).items()
        ),
        "abstract": "abstract",
        "summary": "summary",
        "kind": _hugo_kind,
        "date": "date publishDate",
        "year": "year",
        "venue": _hugo_venue,
        "doi": "doi hugoblox.ids.doi",
        "arxiv": _hugo_arxiv,
        "url": "url_source external_link",
        "links": "links url_custom",
        "keywords": "tags",
    },
    "html",
    "title|authors|author_notes|abstract|summary|publication|publication_types|date|publishDate|year"
    "|doi|hugoblox|url_source|external_link|links|url_custom|tags|image|slides|draft|lastmod|math"
    "|share|slug|aliases|profile|commentable|editable|header|reading_time"
    "|image_preview|highlight|weight|type",
    _hugo_keys,
)


def _cited_authors(page: Object) -> str:
    """A citation starts with the authors, up to a year in brackets or the quoted title."""
    citation = re.sub(r"</?\w+>|\*\*", "", string(page.get("citation")))
    authors, *rest = re.split(r"\(\d{4}|(?<!\\)(?:&quot;|[\"“])", citation, maxsplit=1)
    if not rest and (title := string(page.get("title"))):
        authors, *rest = citation.split(title, 1)
    return re.sub(r"(?<=\w\w)\.$", "", authors.strip(" ,:")) if rest else ""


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
        "url": "link url",
        "links": "links",
        "keywords": "tags keywords",
    },
    "html",
    "title|authors|abstract|excerpt|date|year|venue|doi|link|url|links|tags|keywords|citation"
    "|collection|permalink|layout|bibtexurl|author_profile|share|comments|header",
)
