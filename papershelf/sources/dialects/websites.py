"""The pages of Hugo Academic and academicpages, and Manubot's citations."""

import re
from typing import Any

from papershelf.sources.dialects import Dialect, Made, Place, arxiv_in, each
from papershelf.sources.dialects.usual import UNPUBLISHED
from papershelf.sources.entry import Object
from papershelf.sources.recognise.venues import read_imprint
from papershelf.sources.values import listed, string

_MARKS = "*†‡§¶"
_HUGO_KINDS = ("conference", "article", "preprint", "report", "book", "chapter", "thesis")
_ITALIC = re.compile(r"(?:In:? )?(\*{1,3}|_)([^*_]+)\1(.*)", re.S)
_BODY: dict[str, Place] = {"abstract": "#abstract", "labelled_links": "#links"}


def _hugo_kind(types: Any) -> str:
    numbered = {str(number): name for number, name in enumerate(_HUGO_KINDS, 1)}
    return (numbered | {"article": "preprint"}).get(string(types), string(types))


def _hugo_venue(cited: Any) -> str:
    """`publication` is Markdown, often a whole citation with the venue in italics."""
    italic = _ITALIC.match(string(cited))
    return italic[2] if italic else string(cited)


def _after_venue(part: str) -> Made:
    def find(cited: Any) -> str:
        italic = _ITALIC.match(string(cited))
        after = re.sub(r"[*_]", "", re.sub(r"\* (?=\d)", ", ", italic[3][:200])) if italic else ""
        return read_imprint(f"venue{after}").get(part, "")

    return Made(find, "publication")


def _hugo_marks(notes: Any) -> dict[str, str]:
    """`author_notes` has one note an author. Each distinct note gets a mark."""
    return dict(zip(dict.fromkeys(filter(None, map(string, listed(notes)))), _MARKS, strict=False))


def _hugo_authors(authors: Any, notes: Any) -> Any:
    if not (marks := _hugo_marks(notes)) or not isinstance(authors, list):
        return authors
    pairs = zip(authors, [*map(string, listed(notes)), *[""] * len(authors)], strict=False)
    return [string(name) + marks.get(note, "") for name, note in pairs]


def _with_short_venue(page: Object) -> Object:
    """`publication_short` is Markdown, and no abbreviation where it is the whole venue."""
    venue = page.get("publication") or page.get("publication_short")
    short = re.sub(r"^In:? |[*_]", "", string(page.get("publication_short")))
    is_whole = short == _hugo_venue(venue).removeprefix("In ")
    return page | {"publication": venue, "publication_short": "" if is_whole else short}


HUGO = Dialect(
    "Hugo Academic",
    "publication_types publication_short publishDate url_pdf hugoblox",
    {
        "authors": Made(_hugo_authors, "authors", "?author_notes"),
        "author_note": Made(
            lambda notes: "; ".join(f"{mark} {note}" for note, mark in _hugo_marks(notes).items()),
            "author_notes",
        ),
        "summary": "summary",
        "kind": Made(_hugo_kind, "publication_types"),
        "date": "date publishDate",
        "venue": Made(_hugo_venue, "publication"),
        "doi": "doi hugoblox.ids.doi",
        "arxiv": "hugoblox.ids.arxiv",
        "url": "url_source external_link",
        "links": "links url_custom",
    },
    usual=True,
    otherwise=_BODY
    | {part: _after_venue(part) for part in ("volume", "issue", "pages")}
    | {"arxiv": arxiv_in("?links.url", "?url_preprint")},
    markup="html",
    bookkeeping="image|slides|lastmod|math|share|aliases|profile|commentable|editable|header"
    "|reading_time|image_preview|highlight|weight|type|url",
    unless=UNPUBLISHED,
    prepare=each(_with_short_venue),
)


def _cited_authors(citation: Any, title: Any) -> str:
    """A citation starts with the authors, up to a year in brackets or the quoted title."""
    citation = re.sub(r"</?\w+>|\*\*", "", string(citation))
    authors, *rest = re.split(r"\(\d{4}|(?<!\\)(?:&quot;|[\"“])", citation, maxsplit=1)
    if not rest and string(title):
        authors, *rest = citation.split(string(title), 1)
    return re.sub(r"(?<=\w\w)\.$", "", authors.strip(" ,:")) if rest else ""


ACADEMICPAGES = Dialect(
    "academicpages",
    "paperurl permalink collection",
    {
        "summary": "excerpt",
        "venue": Made(lambda venue: string(venue).removeprefix("In the proceedings of "), "venue"),
        "collections": "",  # Jekyll's word for the folder.
    },
    usual=True,
    otherwise=_BODY | {"authors": Made(_cited_authors, "citation", "?title")},
    markup="html",
    bookkeeping="collection|bibtexurl|author_profile|share|comments|header",
    unless=UNPUBLISHED,
    fits=lambda page: (
        page.get("collection") == "publications"
        or (page.keys() & {"paperurl", "permalink"} and "id" not in page)
    ),
)


def _identifier(scheme: str) -> Made:
    return Made(lambda id_: re.findall(f"^{scheme}:(.+)", string(id_)), "id")


MANUBOT = Dialect(
    "Manubot",
    "id",
    {"links": "buttons", "publisher": ""},
    usual=True,
    otherwise={"venue": "publisher", "doi": _identifier("doi"), "arxiv": _identifier("arxiv")},
    bookkeeping="plugin|file|orcid|gsid",
    unless=UNPUBLISHED,
    fits=lambda found: re.match(
        "(doi|arxiv|pmid|pubmed|pmcid|pmc|isbn|url|wikidata):", string(found.get("id"))
    ),
)
