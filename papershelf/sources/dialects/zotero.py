"""Zotero's CSV, its JSON and its API's lists of items, and its RDF."""

import re
from collections import defaultdict
from typing import Any

from papershelf.sources.dialects import Dialect, Made, Unless, arxiv_in
from papershelf.sources.dialects.tables import DATABASE_BOOKKEEPING
from papershelf.sources.entry import Found, Object, Objects
from papershelf.sources.recognise.identifiers import find_doi
from papershelf.sources.values import dig, elements, listed, string, strings

_NO_PAPERS = ("attachment", "note", "annotation")
_NO_AUTHORS = "editor|seriesEditor|translator|contributor|bookAuthor|reviewedAuthor"


def _inverted(people: Any) -> Any:
    """In a cell, a lone comma is always inside a name."""
    return f"{people};" if isinstance(people, str) else people


def _papers(found: list[Found]) -> Objects:
    return ((line, item) for line, item in found if item.get("itemType") not in _NO_PAPERS)


def _stated(name: str, *texts: Any) -> list[str]:
    """Zotero keeps what has no field of its own as lines such as "DOI: 10.1000/a"."""
    return re.findall(rf"(?im)(?:^|\s){name}:? ?(\S+)", "\n".join(strings(texts)))


ZOTERO = Dialect(
    "Zotero",
    "itemtype",
    {
        "authors": Made(_inverted, f"author creators[creatorType!={_NO_AUTHORS}]"),
        "editors": Made(_inverted, "editor creators[creatorType=editor]"),
        "venue": "publicationtitle proceedingstitle booktitle university institution",
        "genre": "thesistype reporttype type",
        "arxiv": Made(
            lambda *at: [f"arXiv:{one}" for one in _arxiv_ids(*at)], "archiveID", "extra"
        ),
        "collections": "",  # They are only keys.
    },
    usual=True,
    otherwise={
        "doi": Made(lambda extra: list(map(find_doi, _stated("DOI", extra))), "extra"),
        "venue": "repository websiteTitle blogTitle meetingName",
    },
    markup="html",
    bookkeeping=DATABASE_BOOKKEEPING
    + r"|.*(attachments|date|title|editor|author)|numpages|place|rights|type|archive.*|uri|version"
    r"|librarycatalog|translator|contributor|edition|medium|country|system|section|history|select"
    r"|relations|collections|itemkey|multi|seealso|.*type|inpublications|deleted",
    unless=(Unless("deleted", "true|1"),),
    prepare=_papers,
)


def _arxiv_ids(*texts: Any) -> list[str]:
    return [one for one in _stated("arXiv", *texts) if re.match(r"\d{4}\.\d|[a-z-]+/\d", one)]


def _rdf_items(found: list[Found]) -> Objects:
    parts = elements(found[0][1]["RDF"], depth=1)
    containers = {part.get("@about"): part for part in parts if "itemType" not in part}
    collections: dict[str, list[str]] = defaultdict(list)
    for collection in (part for part in parts if part["#tag"] == "Collection"):
        for member in strings(dig(collection, "hasPart.@resource")):
            collections[member].append(string(collection.get("title")))
    for item in parts:
        if string(item.get("itemType")) not in ("", *_NO_PAPERS):
            # A journal may stand beside its article.
            beside = map(containers.get, strings(dig(item, "isPartOf.@resource")))
            within = [*listed(item.get("isPartOf")), *({at["#tag"]: at} for at in beside if at)]
            more: Object = {"isPartOf": within, "#collections": collections[item.get("@about", "")]}
            if item["itemType"] == "preprint":
                more |= {"repository": dig(item, "publisher.*.name"), "publisher": ""}
                more |= {"archiveID": item.get("number"), "number": ""}
            yield item["#line"], item | more


_IDS = ("identifier", "isPartOf.*.identifier", "description", "archiveID")
ZOTERO_RDF = Dialect(
    "Zotero's RDF",
    "RDF",
    {
        "title": "title",
        "authors": " ".join(
            f"{role}.Seq.li.Person"
            for role in ("authors", "presenters", "programmers", "inventors")
        ),
        "editors": "editors.Seq.li.Person",
        "abstract": "abstract",
        "kind": "itemType",
        "genre": "type",
        "date": "date",
        "venue": "repository isPartOf.Journal.title isPartOf.Book.title presentedAt.*.title "
        "isPartOf.Periodical.title isPartOf.Newspaper.title isPartOf.Website.title "
        "isPartOf.Blog.title",
        "volume": "volume isPartOf.*.volume",
        "issue": "isPartOf.*.number number",
        "pages": "pages",
        "doi": Made(lambda *ids: list(map(find_doi, _stated("DOI", *ids))), *_IDS),
        "arxiv": arxiv_in(*_IDS),
        "url": "identifier.URI.value",
        "keywords": "subject",
        "collections": "#collections",
    },
    markup="html",
    prepare=_rdf_items,
    issuer="publisher.*.name",
)
