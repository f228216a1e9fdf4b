"""XML exports: the ACL Anthology, PubMed, EndNote, DBLP and Zotero's RDF, each with a layout."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from papershelf.sources.entry import Entry, Items, UnreadableError
from papershelf.sources.formats.atom import read_atom
from papershelf.sources.formats.layouts import Layout, exported_entry, gather
from papershelf.sources.formats.xmltree import marked_text, parse_xml, person, plain_text
from papershelf.sources.recognise.identifiers import find_doi
from papershelf.sources.values import Columns, Object, Values
from papershelf.text import Name

_ANTHOLOGY_SITE = "https://aclanthology.org"
_ANTHOLOGY_VOLUME = {
    "editors": "editor",
    "year": "year",
    "date": "month",
    "venue": "journal-title booktitle",
    "volume": "journal-volume",
    "issue": "journal-issue",
    "publisher": "publisher",
}
_ANTHOLOGY = {"title": "title", "authors": "author", "abstract": "abstract"} | {
    key: key for key in ("pages", "doi", "url")
}
_PUBMED = {
    "title": ".//ArticleTitle .//VernacularTitle .//BookTitle",
    "authors": ".//Article/AuthorList/Author .//AuthorList[@Type='authors']/Author",
    "editors": ".//AuthorList[@Type='editors']/Author",
    "abstract": ".//Abstract/AbstractText .//OtherAbstract/AbstractText",
    "types": ".//PublicationType",
    "year": ".//PubDate/Year .//PubDate/MedlineDate",
    "month": ".//PubDate/Month",
    "day": ".//PubDate/Day",
    "venue": ".//Journal/Title .//BookTitle",
    "volume": ".//JournalIssue/Volume",
    "issue": ".//JournalIssue/Issue",
    "pages": ".//MedlinePgn",
    "publisher": ".//PublisherName",
    # Its references have ids too.
    "doi": "*/ArticleIdList/ArticleId[@IdType='doi'] .//ELocationID[@EIdType='doi']",
    "pmid": "*/PMID",
    "keywords": ".//Keyword .//MeshHeading/*[@MajorTopicYN='Y']/../DescriptorName",
}
_ENDNOTE = {
    "title": "titles/title",
    "authors": "contributors/authors/*",
    "editors": "contributors/secondary-authors/* contributors/editors/*",
    "abstract": "abstract",
    "genre": "work-type",
    "date": "dates/pub-dates/date",
    "year": "dates/year year",
    "venue": "periodical/full-title titles/secondary-title",
    "volume": "volume",
    "issue": "issue number",
    "pages": "pages",
    "publisher": "publisher",
    "doi": "electronic-resource-num",
    "url": "urls/related-urls/url urls/web-urls/url",
    "keywords": "keywords/keyword",
}
_DBLP = {
    "title": "title",
    "authors": "authors/author author",
    "editors": "editor",
    "kind": "type",
    "year": "year",
    "month": "month",
    "venue": "venue journal booktitle school",
    "volume": "volume",
    "issue": "number",
    "pages": "pages",
    "publisher": "publisher",
    "doi": "doi",
    "url": "ee",
}
_DBLP_KINDS = {
    "Journal Articles": "article",
    "Conference and Workshop Papers": "conference",
    "Parts in Books or Collections": "chapter",
    "Editorship": "book",
    "proceedings": "book",
}
_ZOTERO = {
    "title": "title",
    "authors": "authors//Person presenters//Person programmers//Person inventors//Person",
    "editors": "editors//Person",
    "abstract": "abstract",
    "kind": "itemType",
    "genre": "type",
    "date": "date",
    "venue": "isPartOf/Journal/title isPartOf/Book/title presentedAt/*/title"
    " isPartOf/Periodical/title isPartOf/Newspaper/title isPartOf/Website/title"
    " isPartOf/Blog/title",
    "volume": "volume isPartOf/*/volume",
    "issue": "isPartOf/*/number number",
    "pages": "pages",
    "publisher": "publisher/*/name",
    "url": "identifier/URI/value",
    "keywords": "subject",
}
_ROOTS = "feed|collection|PubmedArticleSet|xml|records|result|dblp|dblpperson|RDF"


def is_xml(head: str) -> bool:
    return bool(re.match(rf"\s*<(\?xml|!doctype|(html|(\w+:)?({_ROOTS}))[\s>])", head, re.I))


def read_xml(text: str, _columns: Columns) -> Items:
    remedy = "export the papers as BibTeX, RIS or CSV"
    if re.match(r"\s*<(!doctype )?html", text, re.I):
        raise UnreadableError("a web page, not a list of papers", remedy)
    root = parse_xml(text)
    if root.tag in ("feed", "entry"):
        return read_atom(root)
    read = _READERS.get(root.tag)
    found = [(int(record.attrib["line"]), entry) for record, entry in read(root)] if read else []
    if not found:
        known = "an Atom feed, nor papers from the ACL Anthology, PubMed, EndNote, DBLP or Zotero"
        raise UnreadableError(f"this XML is not {known}", remedy)
    return iter(found)


Records = Iterator[tuple[Element, Entry]]


def _gather(layout: Layout, record: Element) -> Object:
    def values_at(path: str) -> list[str | Name]:
        return list(filter(None, map(_value, record.iterfind(path))))

    return gather(layout, values_at)


def _value(element: Element) -> str | Name:
    if element.tag.lower() in ("author", "editor", "person"):
        return "" if element.get("ValidYN") == "N" else person(element)
    label = element.get("Label", "UNLABELLED")  # The heading of a part of PubMed's abstract.
    return marked_text(element) if label == "UNLABELLED" else f"{label}: {marked_text(element)}"


def _raw(record: Element) -> dict[str, Values]:
    found: dict[str, list[str]] = defaultdict(list)
    for child in record:
        if len(child) <= 1 and (text := plain_text(child)):
            found[child.tag].append(text)
    return {tag: tuple(values) for tag, values in found.items()}


def _anthology(root: Element) -> Records:
    for volume in root.iter("volume"):
        meta = volume.find("meta")
        common = _gather(_ANTHOLOGY_VOLUME, volume if meta is None else meta)
        is_journal = volume.get("type") == "journal" or (
            ", Volume " in common.get("venue", "") and not common["venue"].startswith("Proc")
        )
        if is_journal:
            common["venue"] = re.sub(r", Volume \d.*", "", common.get("venue", ""))
        for paper in volume.iter("paper"):
            fields = common | _gather(_ANTHOLOGY, paper)
            fields |= {
                "kind": "article" if is_journal else "conference",
                "retraction": "" if paper.find("retracted") is None else "retracted",
                "labelled_links": list(_anthology_links(paper)),
            }
            for name in fields.get("url", ()):
                if "://" not in name:
                    fields |= {
                        "url": [f"{_ANTHOLOGY_SITE}/{name}/"],
                        "pdf": f"{_ANTHOLOGY_SITE}/{name}.pdf",
                    }
            raw = _raw(paper)
            yield paper, replace(exported_entry(fields, raw), unread=tuple(raw.keys() & {"award"}))


def _anthology_links(paper: Element) -> Iterator[tuple[str, str]]:
    for child in paper:
        if child.tag == "pwccode":
            yield "Code", child.get("url", "")
        elif child.tag == "video" and child.get("permission") != "false":
            address = child.get("href", "")
            yield "Video", address if "://" in address else f"{_ANTHOLOGY_SITE}/{address}"
        elif child.tag == "attachment":
            label = re.sub(r"^Optional|(?<=[a-z])(?=[A-Z])", " ", child.get("type", "Attachment"))
            yield label.strip().capitalize(), f"{_ANTHOLOGY_SITE}/attachments/{plain_text(child)}"


def _pubmed(root: Element) -> Records:
    for record in root.iter():
        if record.tag in ("PubmedArticle", "PubmedBookArticle"):
            fields = _gather(_PUBMED, record)
            is_cut = record.find(".//AuthorList[@CompleteYN='N']") is not None
            kind = "article" if record.tag == "PubmedArticle" else "chapter"
            yield record, exported_entry(fields | {"kind": kind, "more_authors": is_cut or ""}, {})


def _endnote(root: Element) -> Records:
    for record in root.iter("record"):
        if record.find("titles") is not None or record.find("ref-type") is not None:
            kind = {"kind": [named.get("name") for named in record.iter("ref-type")]}
            yield record, exported_entry(_gather(_ENDNOTE, record) | kind, _raw(record))


def _dblp(root: Element) -> Records:
    """A search's hits, a person's page, or records as dblp.xml has them."""
    for record in root.iter():
        if record.find("title") is not None and record.tag != "www":
            fields = _gather(_DBLP, record)
            kind = fields.get("kind", record.tag)
            fields["kind"] = _DBLP_KINDS.get(kind, kind)
            fields["genre"] = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis"}.get(
                kind
            )
            if kind == "Editorship":
                fields["editors"] = fields.pop("authors", ())
            if fields.get("venue") == "CoRR":
                fields |= {"venue": "arXiv", "accession": [f"CoRR {fields.pop('volume', '')}"]}
            yield record, exported_entry(fields, _raw(record))


def _zotero(root: Element) -> Records:
    by_name = {element.get("about"): element for element in root}
    collections: dict[str | None, list[str]] = defaultdict(list)
    for collection in root.iterfind("Collection"):
        for part in collection.iterfind("hasPart"):
            collections[part.get("resource")].append(plain_text(collection.find("title")))
    for item in root:
        if plain_text(item.find("itemType")) in ("", "attachment", "note"):
            continue
        # A journal may stand beside its article. Only containers are followed, so none loops.
        for container in item.iterfind("isPartOf[@resource]"):
            named = by_name.get(container.get("resource"))
            container.extend(
                [named] if named is not None and named.find("itemType") is None else []
            )
        fields = _gather(_ZOTERO, item)
        places = ("identifier", "isPartOf/*/identifier", "description", "number")
        ids = [plain_text(one) for path in places for one in item.iterfind(path)]
        fields |= {
            "doi": [find_doi(one) for one in ids if re.search(r"\bDOI:? 10\.", one)],
            "accession": ids,
            "collections": collections[item.get("about")],
        }
        if fields["kind"] == "preprint":
            fields |= {"issue": "", "venue": fields.pop("publisher", "")}
        yield item, exported_entry(fields, _raw(item))


_READERS: dict[str, Callable[[Element], Records]] = {
    **dict.fromkeys(("collection", "volume"), _anthology),
    **dict.fromkeys(("PubmedArticleSet", "PubmedArticle"), _pubmed),
    **dict.fromkeys(("xml", "records"), _endnote),
    **dict.fromkeys(("result", "dblp", "dblpperson"), _dblp),
    "RDF": _zotero,
}
