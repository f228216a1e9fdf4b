"""Other people's JSON and front matter. They differ in field names, so each is a table."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from papershelf.model import Name
from papershelf.sources.entry import EXPORTED_ID, Entry
from papershelf.sources.identifiers import arxiv_named_in, find_arxiv
from papershelf.sources.values import Object, dig, entry_of, listed, string
from papershelf.text import Dialect

Field: TypeAlias = str | Callable[[Object], Any]
"""Dotted paths, of which the first that leads to a value is taken; or a function."""


class Shape(NamedTuple):
    fits: Callable[[Object], bool]
    fields: Mapping[str, Field]
    dialect: Dialect = "mixed"

    def entry(self, record: Object) -> Entry:
        values = {
            key: first(record, field) if isinstance(field, str) else field(record)
            for key, field in self.fields.items()
        }
        return entry_of(values, self.dialect)


def first(record: Object, paths: str) -> Any:
    return next(filter(None, (dig(record, path) for path in paths.split())), None)


def has(*keys: str) -> Callable[[Object], bool]:
    return lambda record: not record.keys().isdisjoint(keys)


def every(paths: str) -> Field:
    return lambda record: [item for path in paths.split() for item in listed(dig(record, path))]


def arxiv_in(paths: str) -> Field:
    def find(record: Object) -> str:
        values = (item for path in paths.split() for item in listed(dig(record, path)))
        return arxiv_named_in(" ".join(map(string, values)))

    return find


def filled(template: str, paths: str) -> Field:
    return lambda record: (value := string(first(record, paths))) and template.format(value)


# CSL-JSON, and its relatives: Crossref's works and PMLR's front matter.

_CSL_TYPE = re.compile(
    r"article(-\w+)?|paper-conference|book|chapter|thesis|report|webpage|document|manuscript"
    r"|dataset|software|speech|patent|post(-weblog)?|entry(-\w+)?"
)
_ONLY_OURS = has("authors", "year", "venue", "claims", "hidden", "pin_topics", "summary", "notes")


def _is_csl(record: Object) -> bool:
    if has("issued", "container-title", "citation-key", "bibtex_author")(record):
        return True
    typed = _CSL_TYPE.fullmatch(string(record.get("type")))
    return bool(typed or "DOI" in record or dig(record, "author.family")) and not _ONLY_OURS(record)


def _csl_title(record: Object) -> str:
    title, subtitle = string(record.get("title")), string(record.get("subtitle"))
    return f"{title}: {subtitle}" if title and subtitle.lower() not in title.lower() else title


def _csl_date(record: Object) -> str:
    for key in ("issued", "published", "published-print", "published-online", "posted", "date"):
        date = record.get(key)
        if isinstance(date, dict):
            parts = listed(date.get("date-parts"))
            parts = parts[0] if parts and isinstance(parts[0], list) else parts
            date = "-".join(filter(None, map(string, parts))) or first(date, "raw literal")
        if string(date):
            return string(date)
    return ""


def _csl_abstract(record: Object) -> str:
    heading = r"^\s*<(jats:)?title>\s*(abstract|summary)\W{0,3}</(jats:)?title>"
    return re.sub(heading, "", string(record.get("abstract")), flags=re.I)


def _csl_kind(record: Object) -> str:
    kind = string(first(record, "type genre"))
    # CSL's bare `article` is a preprint, or anything else without a better type.
    return "" if kind == "article" and record.get("genre") != "preprint" else kind


def _csl_pdf(record: Object) -> Any:
    links = [link for link in listed(record.get("link")) if isinstance(link, dict)]
    pdfs = [link.get("URL") for link in links if link.get("content-type") == "application/pdf"]
    return first(record, "pdf custom.pdf") or pdfs


CSL = Shape(
    _is_csl,
    {
        "title": _csl_title,
        "authors": "author",
        "abstract": _csl_abstract,
        "kind": lambda record: (
            "preprint" if record.get("genre") == "preprint" else _csl_kind(record)
        ),
        "date": _csl_date,
        "year": "year",
        "venue": "container-title booktitle event-title event.name event institution.name",
        "volume": "volume",
        "issue": "issue",
        "pages": "page",
        "publisher": "publisher",
        "doi": "DOI doi",
        "arxiv": arxiv_in("number archive_location note"),
        "url": "URL url",
        "pdf": _csl_pdf,
        "links": every("custom.links extras.link software video"),
        "keywords": "keyword subject categories",
        "collections": "custom.collections",
        "id": f"custom.{EXPORTED_ID}",
    },
    "html",
)


def _snapshot_authors(record: Object) -> Any:
    people = [
        [*map(string, listed(parts)), "", "", ""] for parts in listed(record["authors_parsed"])
    ]
    return [Name(given, family, suffix) for family, given, suffix, *_ in people]


ARXIV_SNAPSHOT = Shape(
    lambda record: (
        has("authors_parsed", "journal-ref")(record)
        or (has("submitter")(record)
        and "versions" in record)
    ),
    {
        "title": "title",
        "authors": lambda r: _snapshot_authors(r) if r.get("authors_parsed") else r.get("authors"),
        "abstract": "abstract",
        "kind": lambda record: "" if first(record, "doi journal-ref") else "preprint",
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

_HUGO_KINDS = ("conference", "article", "preprint", "report", "book", "chapter", "thesis")
_HUGO_LINKS = "links.url url_preprint url_code url_dataset url_project url_slides url_video"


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
        "venue": _hugo_venue,
        "doi": "doi hugoblox.ids.doi",
        "arxiv": _hugo_arxiv,
        "url": "url_source external_link",
        "pdf": "url_pdf",
        "links": every(f"{_HUGO_LINKS} url_poster"),
        "keywords": "tags",
    },
    "html",
)


def _cited_authors(page: Object) -> str:
    """A citation starts with the authors, up to a year in brackets or the quoted title."""
    citation = re.sub(r"</?\w+>|\*\*", "", string(page.get("citation")))
    authors, *rest = re.split(r"\(\d{4}|&quot;|[\"“]", citation, maxsplit=1)
    if not rest and (title := string(page.get("title"))):
        authors, *rest = citation.split(title, 1)
    return re.sub(r"(?<=\w\w)\.$", "", authors.strip(" ,:")) if rest else ""


def _paper_url(page: Object, *, pdf: bool) -> str:
    url = string(page.get("paperurl"))
    return url if url.lower().endswith(".pdf") == pdf else ""


ACADEMICPAGES = Shape(
    lambda page: has("paperurl", "permalink")(page) or page.get("collection") == "publications",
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

SHAPES = (
    OPENREVIEW,
    HUGGING_FACE,
    ARXIV_SNAPSHOT,
    OPENALEX,
    SEMANTIC_SCHOLAR,
    HUGO,
    CSL,
    ACADEMICPAGES,
)
