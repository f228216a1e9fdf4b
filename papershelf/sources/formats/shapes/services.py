"""The JSON of arXiv, OpenReview, Hugging Face, OpenAlex and Semantic Scholar."""

import re
from collections.abc import Callable
from typing import Any

from papershelf.sources.formats.shapes.shape import Shape, arxiv_in, every, filled, first, has
from papershelf.sources.identifiers import find_arxiv
from papershelf.sources.values import Object, dig, listed, string
from papershelf.text import Name


def _snapshot_authors(record: Object) -> Any:
    people = [
        [*map(string, listed(parts)), "", "", ""] for parts in listed(record["authors_parsed"])
    ]
    return [Name(given, family, suffix) for family, given, suffix, *_ in people]


ARXIV_SNAPSHOT = Shape(
    lambda record: (
        has("authors_parsed", "journal-ref")(record)
        or (has("submitter")(record) and "versions" in record)
    ),
    {
        "title": "title",
        "authors": lambda r: _snapshot_authors(r) if r.get("authors_parsed") else r.get("authors"),
        "abstract": "abstract",
        "kind": lambda _: "preprint",
        "date": "versions.created update_date",
        "doi": "doi",
        "arxiv": "id",
        "url": filled("https://arxiv.org/abs/{}", "id"),
        "pdf": filled("https://arxiv.org/pdf/{}", "id"),
        "keywords": lambda record: " ".join(map(string, listed(record.get("categories")))).split(),
    },
)


def _openreview(*keys: str) -> Callable[[Object], Any]:
    """Version 2 wraps each value of version 1 in {"value": ...}."""

    def find(note: Object) -> Any:
        values = (dig(note, f"content.{key}") for key in keys)
        return next(
            filter(None, (v.get("value") if isinstance(v, dict) else v for v in values)), ""
        )

    return find


def _openreview_cited(field: str) -> Callable[[Object], str]:
    def find(note: Object) -> str:
        cited = re.search(
            rf"\b{field}\s*=\s*\{{([^{{}}]*)\}}", string(_openreview("_bibtex")(note))
        )
        return cited[1] if cited else ""

    return find


def _openreview_date(note: Object) -> str:
    milliseconds = string(first(note, "pdate odate cdate tcdate"))
    return milliseconds if len(milliseconds) == 13 else ""


def _openreview_pdf(note: Object) -> str:
    pdf = string(_openreview("pdf")(note))
    return f"https://openreview.net{pdf}" if pdf.startswith("/") else pdf


OPENREVIEW = Shape(
    lambda record: isinstance(record.get("content"), dict) and "title" not in record,
    {
        "title": _openreview("title"),
        "authors": _openreview("authors"),
        "abstract": _openreview("abstract"),
        "summary": _openreview("TLDR", "TL;DR", "one-sentence_summary"),
        "date": _openreview_date,
        "year": _openreview_cited("year"),
        "venue": lambda note: _openreview("venue")(note) or _openreview_cited("booktitle")(note),
        "doi": lambda note: re.findall(r"doi\.org/(.+)", string(_openreview("html")(note))),
        "url": filled("https://openreview.net/forum?id={}", "forum id"),
        "pdf": _openreview_pdf,
        "links": lambda note: [_openreview("html")(note), _openreview("code")(note)],
        "keywords": _openreview("keywords"),
    },
)

HUGGING_FACE = Shape(
    lambda r: bool(dig(r, "paper.id")) or ("publishedAt" in r and has("upvotes", "summary")(r)),
    {
        "title": "paper.title title",
        "authors": "paper.authors authors",
        "abstract": "paper.summary summary",
        "kind": lambda _: "preprint",
        "date": "paper.publishedAt publishedAt",
        "arxiv": lambda record: find_arxiv(string(first(record, "paper.id id"))),
        "url": filled("https://huggingface.co/papers/{}", "paper.id id"),
        "pdf": filled("https://arxiv.org/pdf/{}", "paper.id id"),
        "links": every("paper.githubRepo paper.projectPage githubRepo projectPage"),
        "keywords": "paper.ai_keywords ai_keywords",
    },
)


def _openalex_abstract(work: Object) -> str:
    index = work.get("abstract_inverted_index")
    if not isinstance(index, dict):
        return string(work.get("abstract"))
    places = ((string(at), word) for word, positions in index.items() for at in listed(positions))
    return " ".join(word for _, word in sorted((at.zfill(9), word) for at, word in places))


def _openalex_pages(work: Object) -> str:
    ends = (string(dig(work, f"biblio.{end}_page")) for end in ("first", "last"))
    return "-".join(dict.fromkeys(ends))


OPENALEX = Shape(
    lambda record: (
        has("authorships", "abstract_inverted_index")(record)
        or "openalex.org/" in string(record.get("id"))
    ),
    {
        "title": "title display_name",
        "authors": lambda work: [
            first(person, "author.display_name raw_author_name")
            for person in listed(work.get("authorships"))
        ],
        "abstract": _openalex_abstract,
        "kind": "type_crossref primary_location.raw_type type",
        "date": "publication_date",
        "year": "publication_year",
        "venue": "primary_location.source.display_name primary_location.raw_source_name "
        "host_venue.display_name",
        "volume": "biblio.volume",
        "issue": "biblio.issue",
        "pages": _openalex_pages,
        "publisher": "primary_location.source.host_organization_name",
        "doi": "doi ids.doi",
        "arxiv": arxiv_in("locations.landing_page_url"),
        "url": "primary_location.landing_page_url doi id",
        "pdf": "primary_location.pdf_url best_oa_location.pdf_url",
        "keywords": "keywords.display_name keywords.keyword",
    },
    "html",
)

SEMANTIC_SCHOLAR = Shape(
    has("paperId", "externalIds", "corpusId", "corpusid"),
    {
        "title": "title",
        "authors": "authors",
        "abstract": "abstract",
        "kind": lambda paper: (
            "conference"
            if "Conference" in listed(paper.get("publicationTypes"))
            else paper.get("publicationTypes")
        ),
        "date": "publicationDate publicationdate",
        "year": "year",
        "venue": "venue publicationVenue.name journal.name",
        "volume": "journal.volume",
        "pages": "journal.pages",
        "doi": "externalIds.DOI externalids.DOI doi",
        "arxiv": "externalIds.ArXiv externalids.ArXiv arxivId",
        "url": "url",
        "pdf": "openAccessPdf.url",
        "keywords": "fieldsOfStudy",
    },
)
