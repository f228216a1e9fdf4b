"""arXiv's Atom, and the XML of the ACL Anthology, PubMed, EndNote and DBLP."""

import re
from typing import Any

from papershelf.sources.dialects import Dialect, Made, Unless, arxiv_in
from papershelf.sources.dialects.services import withdrawal
from papershelf.sources.dialects.tagged import by_publication_types, by_role, first_doi, index_terms
from papershelf.sources.dialects.zotero import ZOTERO_RDF
from papershelf.sources.entry import Found, Object, Objects, UnreadableError, quoted
from papershelf.sources.kinds import GENRES
from papershelf.sources.recognise.identifiers import arxiv_named_in
from papershelf.sources.values import dig, elements, listed, string


def _named(found: list[Found], *tags: str) -> list[Object]:
    return [one for one in elements(found[0][1]) if one["#tag"] in tags]


def _entries(found: list[Found]) -> Objects:
    for entry in _named(found, "entry"):
        if "/api/errors" in string(entry.get("id")):
            cause = f"arXiv's error, not papers: {quoted(string(entry.get('summary')))}"
            raise UnreadableError(cause, "fetch it again", entry["#line"])
        yield entry["#line"], entry


def _announced(summary: Any) -> str:
    """The daily feeds put an announcement before the abstract."""
    return re.sub(r"^arXiv:\S+ Announce Type: \S+ Abstract: ", "", string(summary))


def _withdrawal(id_: Any, comment: Any, summary: Any) -> str:
    return arxiv_named_in(string(id_)) and withdrawal(comment, _announced(summary))


ATOM = Dialect(
    "Atom",
    "feed entry",
    {
        "title": "title",
        "authors": "author.name creator",
        "abstract": Made(_announced, "summary"),
        "kind": Made(lambda id_: arxiv_named_in(string(id_)) and "preprint", "?id"),
        "retraction": Made(_withdrawal, "?id", "comment", "?summary"),
        "date": "published updated",
        "doi": "doi",
        "arxiv": arxiv_in("id"),
        "url": Made(string, "link[@rel=alternate|].@href id"),
        "pdf": "link[@title=pdf].@href",
        "keywords": "category.@term",
        # Authors type it in any form, so it is shown as it is rather than taken apart.
        "fields": Made(lambda at: {"journal_reference": at}, "journal_ref journal_reference"),
    },
    prepare=_entries,
)

_ANTHOLOGY = "https://aclanthology.org"


def _anthology_papers(found: list[Found]) -> Objects:
    for volume in _named(found, "volume"):
        meta = volume["meta"] if isinstance(volume.get("meta"), dict) else volume
        venue = string(dig(meta, "journal-title") or dig(meta, "booktitle"))
        is_journal = volume.get("@type") == "journal" or re.match("(?!Proc).*, Volume ", venue)
        common = {
            "#volume": meta,
            "#kind": "article" if is_journal else "conference",
            "#venue": re.sub(r", Volume \d.*", "", venue) if is_journal else venue,
        }
        papers = (paper for paper in listed(volume.get("paper")) if isinstance(paper, dict))
        for paper in papers:
            marks = {name: "yes" for name in ("retracted", "removed") if name in paper}
            yield paper["#line"], paper | common | marks


def _on_anthology(name: Any, pattern: str = "{}") -> str:
    name = string(name)
    return name and (name if "://" in name else f"{_ANTHOLOGY}/{pattern.format(name)}")


def _anthology_links(attachments: Any, videos: Any, code: Any) -> list[tuple[str, str]]:
    links = []
    for one in listed(attachments):
        label = re.sub(r"^Optional|(?<=[a-z])(?=[A-Z])", " ", dig(one, "@type") or "Attachment")
        links.append((label.strip().capitalize(), _on_anthology(one, "attachments/{}")))
    links += [("Video", _on_anthology(video)) for video in listed(videos)]
    return [*links, ("Code", string(code))]


ANTHOLOGY = Dialect(
    "the ACL Anthology",
    "collection volume",
    {
        "title": "title",
        "authors": "author",
        "editors": "#volume.editor",
        "abstract": "abstract",
        "kind": "#kind",
        "retraction": "retracted",
        "year": "#volume.year",
        "date": "#volume.month",
        "venue": "#venue",
        "volume": "#volume.journal-volume",
        "issue": "#volume.journal-issue",
        "pages": "pages",
        "publisher": "#volume.publisher",
        "doi": "doi",
        "url": Made(lambda name: _on_anthology(name, "{}/"), "url"),
        "pdf": Made(
            lambda name: "://" not in string(name) and _on_anthology(name, "{}.pdf"), "url"
        ),
        "labelled_links": Made(
            _anthology_links, "attachment", "video[@permission!=false].@href", "pwccode.@url"
        ),
    },
    markup="html",
    bookkeeping="(?!award$).*",
    unless=(Unless("removed", "yes"),),
    prepare=_anthology_papers,
)


def _pubmed_articles(found: list[Found]) -> Objects:
    """What describes a paper is spread over three levels, which a book names differently."""
    for article in _named(found, "PubmedArticle", "PubmedBookArticle"):
        levels = "BookDocument.Book BookDocument MedlineCitation MedlineCitation.Article"
        parts = (dig(article, path) for path in f"{levels} PubmedData PubmedBookData".split())
        flat = {
            key: value for part in parts if isinstance(part, dict) for key, value in part.items()
        }
        yield article["#line"], flat | {"#kind": "chapter" if "Book" in flat else "article"}


def _pubmed_abstract(parts: Any) -> list[str]:
    labelled = ((dig(part, "@Label") or "UNLABELLED", string(part)) for part in listed(parts))
    return [text if label == "UNLABELLED" else f"{label}: {text}" for label, text in labelled]


def _major_topics(headings: Any) -> list[Any]:
    major = (one for one in listed(headings) if dig(one, "*[@MajorTopicYN=Y]"))
    return [string(one.get("DescriptorName")) for one in major]


_ISSUE = "Journal.JournalIssue"
PUBMED = Dialect(
    "PubMed's XML",
    "PubmedArticleSet PubmedArticle",
    by_publication_types("PublicationTypeList.PublicationType PublicationType")
    | {
        "title": "ArticleTitle VernacularTitle BookTitle",
        "authors": "AuthorList[@Type!=editors].Author[@ValidYN!=N]",
        "more_authors": Made(lambda whole: "N" in listed(whole), "AuthorList.@CompleteYN"),
        "editors": "AuthorList[@Type=editors].Author Book.AuthorList[@Type=editors].Author",
        "abstract": Made(_pubmed_abstract, "Abstract.AbstractText OtherAbstract.AbstractText"),
        "year": f"{_ISSUE}.PubDate.Year {_ISSUE}.PubDate.MedlineDate PubDate.Year",
        "month": f"{_ISSUE}.PubDate.Month PubDate.Month",
        "day": f"{_ISSUE}.PubDate.Day PubDate.Day",
        "venue": "Journal.Title BookTitle",
        "volume": f"{_ISSUE}.Volume",
        "issue": f"{_ISSUE}.Issue",
        "pages": "Pagination.MedlinePgn",
        "publisher": "Publisher.PublisherName",
        "doi": "ArticleIdList.ArticleId[@IdType=doi] ELocationID[@EIdType=doi]",
        "pmid": "PMID",
        "keywords": index_terms("KeywordList.Keyword"),
    },
    otherwise={"kind": "#kind", "keywords": Made(_major_topics, "MeshHeadingList.MeshHeading")},
    markup="html",
    prepare=_pubmed_articles,
)

ENDNOTE = Dialect(
    "EndNote's XML",
    "xml records",
    by_role(
        "ref-type.@name",
        "contributors.authors.*",
        "contributors.secondary-authors.* contributors.editors.*",
    )
    | {
        "title": "titles.title",
        "abstract": "abstract",
        "kind": "ref-type.@name",
        "genre": "work-type",
        "date": "dates.pub-dates.date",
        "year": "dates.year year",
        "venue": "periodical.full-title titles.secondary-title",
        "volume": "volume",
        "issue": "issue number",
        "pages": "pages",
        "doi": first_doi("electronic-resource-num"),
        "url": "urls.related-urls.url urls.web-urls.url",
        "keywords": index_terms("keywords.keyword"),
    },
    markup="html",
    prepare=lambda found: (
        (one["#line"], one)
        for one in _named(found, "record")
        if one.keys() & {"titles", "ref-type"}
    ),
    issuer="publisher",
)


def _dblp_records(found: list[Found]) -> Objects:
    """A search's hits, a person's page, or records as dblp.xml has them."""
    records = (one for one in elements(found[0][1]) if "title" in one and one["#tag"] != "www")
    for one in records:
        if "CoRR" in (one.get("venue"), one.get("journal")):  # Its volume is the paper's id.
            one |= {"venue": "arXiv", "#arxiv": f"CoRR {string(one.pop('volume', ''))}"}
        yield one["#line"], one


DBLP = Dialect(
    "DBLP",
    "result dblp dblpperson",
    by_role("type", "authors.author author", "editor")
    | {
        "title": "title",
        "kind": Made(lambda kind: "book" if kind == "proceedings" else kind, "type #tag"),
        "genre": Made(GENRES.get, "#tag"),
        "year": "year",
        "month": "month",
        "venue": "venue journal booktitle school",
        "volume": "volume",
        "arxiv": arxiv_in("#arxiv"),
        "issue": "number",
        "pages": "pages",
        "publisher": "publisher",
        "doi": "doi",
        "url": "ee",
    },
    markup="html",
    prepare=_dblp_records,
)

BY_ROOT = {
    root: dialect
    for dialect in (ATOM, ANTHOLOGY, PUBMED, ENDNOTE, DBLP, ZOTERO_RDF)
    for root in dialect.signs.split()
}
