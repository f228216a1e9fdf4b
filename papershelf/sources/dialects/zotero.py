"""Zotero's CSV, its JSON and its API's lists of items, and its RDF."""

import re
from collections import defaultdict
from typing import Any
from urllib.parse import unquote

from papershelf.core.fields import WITHIN
from papershelf.sources.dialects import Dialect, Made, Unless, arxiv_in
from papershelf.sources.dialects.tables import DATABASE_BOOKKEEPING
from papershelf.sources.entry import MAX_DEPTH, Complaint, Found, Object, Objects, quoted
from papershelf.sources.recognise.identifiers import find_doi
from papershelf.sources.values import YES, dig, elements, listed, string, strings

_NO_PAPERS = ("attachment", "note", "annotation", "collection")
_DOCUMENT = re.compile(r"\.(pdf|epub|djvu|ps|docx?|odt|pptx?|odp)$", re.I)
_NO_AUTHORS = "editor|seriesEditor|translator|contributor|bookAuthor|reviewedAuthor"


def _inverted(people: Any) -> Any:
    """In a cell, a lone comma is always inside a name."""
    return f"{people};" if isinstance(people, str) else people


def _papers(found: list[Found]) -> Objects:
    """The API lists a paper's children and the library's collections beside the papers."""
    folders = {string(one.get("key")): one for _, one in found if _type(one) == "collection"}
    above = {
        key: string(one.get("parentCollection") or one.get("parent"))
        for key, one in folders.items()
    }
    above |= {
        child: key for key, one in folders.items() for child in strings(one.get("collections"))
    }
    paths = _paths({key: string(one.get("name")) for key, one in folders.items()}, above)
    filed, children = defaultdict(list), defaultdict(list)
    for key, one in folders.items():
        for member in strings(one.get("items")):
            filed[member].append(key)
    for _, one in found:
        if not _is_deleted(one):
            children[string(one.get("parentItem"))].append(one)
    for line, item in found:
        if _type(item) in _NO_PAPERS:
            continue
        own = children[key] if (key := string(item.get("key"))) else []
        keys = [*strings(item.get("collections")), *filed[string(item.get("itemID"))]]
        stored = (one for one in own if one.get("path") or one.keys() >= {"key", "filename"})
        files = [one.get("path") or f"{one['key']}/{one['filename']}" for one in stored]
        notes = [one.get("note") for one in own if _type(one) == "note"]
        collections = [paths[key] for key in keys if key in paths]
        yield line, item | {"#collections": collections, "#files": files, "#notes": notes}
    alone = [(line, one) for line, one in found if _type(one) == "attachment"]
    yield from _stand_alone(
        [at for at in alone if not (at[1].get("parentItem") or _is_deleted(at[1]))]
    )
    if len(folders) == len(found):
        cause = "it lists collections and no items"
        yield 1, Complaint(cause, "append it to the file that has the items")


def _type(item: Object) -> str:
    is_folder = "parentCollection" in item
    return "collection" if is_folder else string(item.get("itemType") or item.get("Item Type"))


def _is_deleted(item: Object) -> bool:
    return string(item.get("deleted")).lower() in YES


def _paths(names: dict[str, str], above: dict[str, str]) -> dict[str, str]:
    """By key, a collection's name after the names of those that it lies in."""

    def path(key: str) -> str:
        line = [key]
        while (
            (parent := above.get(line[0], "")) in names
            and parent not in line
            and len(line) < MAX_DEPTH
        ):
            line.insert(0, parent)
        return WITHIN.join(names[one] for one in line)

    return {key: path(key) for key in names}


def _stand_alone(files: list[Found]) -> Objects:
    if files:
        line, first = files[0]
        name = quoted(string(first.get("title") or first.get("Title")))
        cause = (
            f"{len(files):,} PDFs or other files belong to no item and are left out, such as {name}"
        )
        cause = cause if files[1:] else f"the file {name} belongs to no item, and is left out"
        remedy = "in Zotero, give each a parent item, or run `papershelf add` on the files"
        yield line, Complaint(cause, remedy, skips=len(files))


def documents(*paths: Any) -> list[str]:
    """The attachments that are files of the paper's, which a snapshot of its web page is not."""
    written = (re.sub("^(attachments|storage):", "", path) for path in strings(paths))
    local = (unquote(path[7:]) if path.startswith("file://") else path for path in written)
    return [path for path in local if "://" not in path and _DOCUMENT.search(path)]


def _notes(children: Any, notes: Any) -> list[str]:
    """A table's cell joins the notes with semicolons."""
    if isinstance(notes, str):
        return re.split(r"(?<=>); (?=<)", notes)
    return strings([children, *(dig(note, "note") or note for note in listed(notes))])


def _stated_doi(*texts: Any) -> list[str]:
    """Zotero keeps what has no field of its own as lines such as "DOI: 10.1000/a"."""
    return list(map(find_doi, re.findall(r"(?im)(?:^|\s)DOI:? ?(\S+)", "\n".join(strings(texts)))))


ZOTERO = Dialect(
    "Zotero",
    "itemtype parentcollection",
    {
        "authors": Made(_inverted, f"author creators[creatorType!={_NO_AUTHORS}]"),
        "editors": Made(_inverted, "editor creators[creatorType=editor]"),
        "venue": "publicationtitle proceedingstitle booktitle university institution",
        "genre": "thesistype reporttype type",
        "arxiv": arxiv_in("archiveID", "extra"),
        "collections": Made(lambda names, _: names, "#collections", "collections"),
        "attachments": Made(
            lambda cell, *paths: documents(string(cell).split("; "), paths),
            "fileattachments",
            "#files",
            "attachments.path attachments.localPath",
        ),
        "private_notes": Made(_notes, "#notes", "notes"),
    },
    usual=True,
    otherwise={
        "doi": Made(_stated_doi, "extra"),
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


def _rdf_items(found: list[Found]) -> Objects:
    parts = elements(found[0][1]["RDF"], depth=1)
    containers = {part.get("@about"): part for part in parts if "itemType" not in part}
    by_name = {part.get("@about"): part for part in parts}
    folders = {string(at.get("@about")): at for at in parts if at["#tag"] == "Collection"}
    members = [
        (key, one) for key in folders for one in strings(dig(folders[key], "hasPart.@resource"))
    ]
    names = {key: string(folder.get("title")) for key, folder in folders.items()}
    paths = _paths(names, {member: key for key, member in members})
    collections: dict[str, list[str]] = defaultdict(list)
    for key, member in members:
        collections[member].append(paths[key])
    linked = set(strings(dig(parts, "link.@resource")))
    files = (part for part in parts if _type(part) == "attachment")
    yield from _stand_alone(
        [(one["#line"], one) for one in files if one.get("@about") not in linked]
    )
    for item in parts:
        if string(item.get("itemType")) not in ("", *_NO_PAPERS):
            # A journal may stand beside its article.
            beside = map(containers.get, strings(dig(item, "isPartOf.@resource")))
            within = [*listed(item.get("isPartOf")), *({at["#tag"]: at} for at in beside if at)]
            more: Object = {"isPartOf": within, "#collections": collections[item.get("@about", "")]}
            for key, place in (("#files", "link"), ("#notes", "isReferencedBy")):
                more[key] = list(map(by_name.get, strings(dig(item, f"{place}.@resource"))))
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
        "doi": Made(_stated_doi, *_IDS),
        "arxiv": arxiv_in(*_IDS),
        "url": "identifier.URI.value",
        "keywords": "subject",
        "collections": "#collections",
        "attachments": Made(
            documents, "#files.resource.@resource", "#files.path.@resource", "#files.path"
        ),
        "private_notes": "#notes.value",
    },
    markup="html",
    prepare=_rdf_items,
    issuer="publisher.*.name",
)
