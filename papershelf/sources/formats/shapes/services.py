"""The JSON of arXiv, Hugging Face, OpenAlex, Semantic Scholar, Europe PMC and ORCID."""

from collections.abc import Callable
from typing import Any

from papershelf.sources.formats.atom import is_withdrawal
from papershelf.sources.formats.shapes.shape import Shape, arxiv_in, filled, first, has, links_at
from papershelf.sources.recognise.identifiers import find_arxiv
from papershelf.sources.values import Object, dig, listed, string
from papershelf.text import Name


def _snapshot_authors(record: Object) -> Any:
    people = [
        [*map(string, listed(parts)), "", "", ""] for parts in listed(record["authors_parsed"])
    ]
    return [Name(given, family, suffix) for family, given, suffix, *_ in people]


def _snapshot_retraction(record: Object) -> str:
    comment, abstract = string(record.get("comments")), string(record.get("abstract"))
    return "withdrawn" if is_withdrawal(comment, abstract) else ""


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
        "retraction": _snapshot_retraction,
        "fields": lambda record: {"journal_reference": record.get("journal-ref")},
        "date": "versions.created update_date",
        "doi": "doi",
        "arxiv": "id",
        "url": filled("https://arxiv.org/abs/{}", "id"),
        "pdf": filled("https://arxiv.org/pdf/{}", "id"),
        "keywords": lambda record: " ".join(map(string, listed(record.get("categories")))).split(),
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
        "links": links_at(
            Code="paper.githubRepo githubRepo", Website="paper.projectPage projectPage"
        ),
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
        "retraction": "is_retracted",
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


def _europe_pmc_link(style: str) -> Callable[[Object], Any]:
    return lambda result: [
        link.get("url")
        for link in listed(dig(result, "fullTextUrlList.fullTextUrl"))
        if isinstance(link, dict) and link.get("documentStyle") == style
    ]


def _europe_pmc_types(result: Object) -> str:
    return " ".join(map(string, listed(first(result, "pubTypeList.pubType pubType")))).lower()


EUROPE_PMC = Shape(
    lambda result: "source" in result and has("authorString", "pubYear")(result),
    {
        "title": "title",
        "authors": "authorList.author authorString",
        "abstract": "abstractText",
        "kind": lambda result: (
            "preprint"
            if result["source"] == "PPR"
            else "article"
            if first(result, "journalInfo journalTitle")
            else ""
        ),
        "retraction": lambda result: "retracted publication" in _europe_pmc_types(result),
        "date": "firstPublicationDate",
        "year": "pubYear",
        "venue": "journalInfo.journal.title journalTitle bookOrReportDetails.comprisingTitle "
        "bookOrReportDetails.publisher",
        "volume": "journalInfo.volume journalVolume",
        "issue": "journalInfo.issue issue",
        "pages": "pageInfo",
        "doi": "doi",
        "url": lambda r: (
            f"https://europepmc.org/article/{string(r['source'])}/{string(r.get('id'))}"
        ),
        "pdf": _europe_pmc_link("pdf"),
        "keywords": "keywordList.keyword",
    },
    "html",
)


def _orcid_work(group: Object) -> Object:
    """A group holds one work as each of its sources has it, the preferred one first."""
    return next((w for w in listed(group.get("work-summary")) if isinstance(w, dict)), group)


def _orcid(paths: str) -> Callable[[Object], Any]:
    return lambda group: first(
        group, " ".join(f"{at}{p}" for p in paths.split() for at in ("work-summary.", ""))
    )


def _orcid_identifier(scheme: str) -> Callable[[Object], Any]:
    return lambda group: [
        one.get("external-id-value")
        for holder in (_orcid_work(group), group)
        for one in listed(dig(holder, "external-ids.external-id"))
        if isinstance(one, dict)
        and string(one.get("external-id-type")).lower() == scheme
        # The DOI of the book that a chapter is part of is not the chapter's.
        and string(one.get("external-id-relationship")).lower() in ("", "self")
    ]


def _orcid_authors(group: Object) -> Any:
    return dig(_orcid_work(group), "contributors.contributor.credit-name.value")


def _orcid_date(group: Object) -> str:
    parts = (f"publication-date.{part}.value" for part in ("year", "month", "day"))
    return "-".join(filter(None, (string(dig(_orcid_work(group), part)) for part in parts)))


ORCID = Shape(
    lambda group: "work-summary" in group or bool(dig(group, "title.title.value")),
    {
        "title": _orcid("title.title.value"),
        "authors": _orcid_authors,
        "abstract": _orcid("short-description"),
        "kind": _orcid("type"),
        "date": _orcid_date,
        "venue": _orcid("journal-title.value"),
        "doi": _orcid_identifier("doi"),
        "arxiv": _orcid_identifier("arxiv"),
        "url": _orcid("url.value"),
    },
    "html",
)
