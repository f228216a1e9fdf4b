"""The JSON of arXiv, Hugging Face, OpenAlex, Semantic Scholar, Europe PMC and ORCID."""

import re
from typing import Any

from papershelf.sources.dialects import (
    Dialect,
    Made,
    Unless,
    always,
    arxiv_in,
    each,
    filled,
    links_at,
)
from papershelf.sources.entry import Object
from papershelf.sources.recognise.identifiers import find_arxiv
from papershelf.sources.values import dig, listed, string, strings
from papershelf.text import Name

_WITHDRAWAL = re.compile(
    r"^\W*(?:(?:paper|article|submission) )?withdrawn\b(?! (?:from|at) (?!arxiv))"
    r"|\b(?:this|the|our) (?:paper|article|manuscript|submission|preprint|work|draft|note)"
    r" (?:has been|have been|is|was|is being) (?:\w+ly )?withdrawn\b(?! from (?!arxiv))"
    r"|\b(?:we|i|authors?) (?:\w+ ){0,4}withdrawn? (?:this|the|our|my)"
    r" (?:paper|article|manuscript|submission|preprint)\b(?! from (?!arxiv))",
    re.I,
)


def withdrawal(comment: Any, abstract: Any) -> str:
    """arXiv has no mark for one. Authors give their reason as the comment, or as the abstract."""
    is_said = _WITHDRAWAL.search(string(comment)) or _WITHDRAWAL.search(string(abstract)[:200])
    return "withdrawn" if is_said else ""


def _parsed_names(people: Any) -> list[Name]:
    parts = ([*map(string, listed(person)), "", "", ""] for person in listed(people))
    return [Name(given, family, suffix) for family, given, suffix, *_ in parts]


ARXIV = Dialect(
    "arXiv's snapshot",
    "authors_parsed journal-ref submitter+versions",
    {
        "title": "title",
        "authors": Made(_parsed_names, "authors_parsed"),
        "abstract": "abstract",
        "kind": always("preprint"),
        "retraction": Made(withdrawal, "comments", "?abstract"),
        "fields": Made(lambda reference: {"journal_reference": reference}, "journal-ref"),
        "date": "versions.created update_date",
        "doi": "doi",
        "arxiv": "id",
        "url": filled("https://arxiv.org/abs/{}", "id"),
        "pdf": filled("https://arxiv.org/pdf/{}", "id"),
        "keywords": Made(lambda categories: " ".join(strings(categories)).split(), "categories"),
    },
    otherwise={"authors": "authors"},
)

HUGGING_FACE = Dialect(
    "Hugging Face",
    "paper publishedAt+upvotes publishedAt+summary",
    {
        "title": "paper.title title",
        "authors": "paper.authors authors",
        "abstract": "paper.summary summary",
        "kind": always("preprint"),
        "date": "paper.publishedAt publishedAt",
        "arxiv": Made(lambda id_: find_arxiv(string(id_)), "paper.id id"),
        "url": filled("https://huggingface.co/papers/{}", "paper.id id"),
        "pdf": filled("https://arxiv.org/pdf/{}", "paper.id id"),
        "links": links_at(
            Code="paper.githubRepo githubRepo", Website="paper.projectPage projectPage"
        ),
        "keywords": "paper.ai_keywords ai_keywords",
    },
    fits=lambda found: dig(found, "paper.id") or "publishedAt" in found,
)


def _uninverted(index: Any) -> str:
    if not isinstance(index, dict):
        return ""
    places = ((string(at), word) for word, positions in index.items() for at in listed(positions))
    return " ".join(word for _, word in sorted((at.zfill(9), word) for at, word in places))


def _openalex_authors(people: Any, names: Any) -> Any:
    if not isinstance(people, list):
        return names
    return [dig(one, "author.display_name") or dig(one, "raw_author_name") for one in people]


OPENALEX = Dialect(
    "OpenAlex",
    "authorships abstract_inverted_index authorshipsauthordisplayname authorshipsrawauthorname "
    "primarylocationsourcedisplayname id+display_name id+is_retracted",
    {
        "title": "title display_name",
        "authors": Made(
            _openalex_authors,
            "authorships",
            "authorships.author.display_name authorships.raw_author_name",
        ),
        "abstract": Made(_uninverted, "abstract_inverted_index"),
        "kind": "type_crossref primary_location.raw_type type",
        "retraction": "is_retracted",
        "date": "publication_date",
        "year": "publication_year",
        "venue": "primary_location.source.display_name primary_location.raw_source_name "
        "host_venue.display_name",
        "volume": "biblio.volume",
        "issue": "biblio.issue",
        "first_page": "biblio.first_page",
        "last_page": "biblio.last_page",
        "publisher": "primary_location.source.host_organization_name",
        "doi": "doi ids.doi",
        "arxiv": arxiv_in("locations.landing_page_url"),
        "url": "primary_location.landing_page_url doi id",
        "pdf": "primary_location.pdf_url best_oa_location.pdf_url",
        "keywords": "keywords.display_name keywords.keyword",
    },
    usual=True,
    otherwise={"abstract": "abstract"},
    markup="html",
)

SEMANTIC_SCHOLAR = Dialect(
    "Semantic Scholar",
    "paperId externalIds corpusId corpusid+externalids",
    {
        "kind": Made(
            lambda types: "conference" if "Conference" in listed(types) else types,
            "publicationTypes",
        ),
        "venue": "venue publicationVenue.name journal.name",
        "volume": "journal.volume",
        "pages": "journal.pages",
        "doi": "externalIds.DOI",
        "arxiv": "externalIds.ArXiv",
        "summary": "",  # A model wrote it, and it would be shown as the authors'.
        "pdf": "openAccessPdf.url",
        "keywords": "fieldsOfStudy",
    },
    usual=True,
)


def _europe_pmc_kind(source: Any, journal: Any) -> str:
    return "preprint" if source == "PPR" else "article" if journal else ""


EUROPE_PMC = Dialect(
    "Europe PMC",
    "source+authorString source+pubYear",
    {
        "title": "title",
        "authors": "authorList.author authorString",
        "abstract": "abstractText",
        "kind": Made(_europe_pmc_kind, "source", "?journalInfo journalTitle"),
        "retraction": Made(
            lambda types: "retracted publication" in str(types).lower(),
            "pubTypeList.pubType pubType",
        ),
        "date": "firstPublicationDate",
        "year": "pubYear",
        "venue": "journalInfo.journal.title journalTitle bookOrReportDetails.comprisingTitle "
        "bookOrReportDetails.publisher",
        "volume": "journalInfo.volume journalVolume",
        "issue": "journalInfo.issue issue",
        "pages": "pageInfo",
        "doi": "doi",
        "url": Made(
            lambda *id_: "https://europepmc.org/article/" + "/".join(strings(id_)), "source", "id"
        ),
        "pdf": "fullTextUrlList.fullTextUrl[documentStyle=pdf].url",
        "keywords": "keywordList.keyword",
    },
    markup="html",
)


def _preferred_work(group: Object) -> Object:
    """A group holds one work as each of its sources has it, the preferred one first."""
    works = [work for work in listed(group.get("work-summary")) if isinstance(work, dict)]
    work = {key: value for one in reversed(works) for key, value in one.items() if value} or group
    return work | {"#group": group}


def _orcid_id(scheme: str) -> str:
    """The DOI of the book that a chapter is part of is not the chapter's."""
    path = f"external-ids.external-id[external-id-type={scheme}][external-id-relationship=self|]"
    return f"{path}.external-id-value #group.{path}.external-id-value"


ORCID = Dialect(
    "ORCID",
    "work-summary title+external-ids title+put-code",
    {
        "title": "title.title.value",
        "authors": "contributors.contributor.credit-name.value",
        "abstract": "short-description",
        "kind": "type",
        **{part: f"publication-date.{part}.value" for part in ("year", "month", "day")},
        "venue": "journal-title.value",
        "doi": _orcid_id("doi"),
        "arxiv": _orcid_id("arxiv"),
        "url": "url.value",
    },
    markup="html",
    unless=(Unless("visibility", "private|limited"),),
    prepare=each(_preferred_work),
)
