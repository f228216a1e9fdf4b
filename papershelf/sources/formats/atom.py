"""The Atom feed with which arXiv's API answers."""

import re
from xml.etree.ElementTree import Element

from papershelf.sources.entry import Entry, Items, UnreadableError, quoted
from papershelf.sources.formats.xmltree import plain_text
from papershelf.sources.recognise.identifiers import arxiv_named_in

_WITHDRAWAL = re.compile(
    r"^\W*(?:(?:paper|article|submission) )?withdrawn\b(?! (?:from|at) (?!arxiv))"
    r"|\b(?:this|the|our) (?:paper|article|manuscript|submission|preprint|work|draft|note)"
    r" (?:has been|have been|is|was|is being) (?:\w+ly )?withdrawn\b(?! from (?!arxiv))"
    r"|\b(?:we|i|authors?) (?:\w+ ){0,4}withdrawn? (?:this|the|our|my)"
    r" (?:paper|article|manuscript|submission|preprint)\b(?! from (?!arxiv))",
    re.I,
)
"""The feed has no mark for one, but arXiv has authors give their reason as the comment."""


def read_atom(feed: Element) -> Items:
    for entry in feed.iter("entry"):
        line = int(entry.attrib["line"])
        if "/api/errors" in _text(entry, "id"):
            cause = f"arXiv's error, not papers: {quoted(_text(entry, 'summary'))}"
            raise UnreadableError(cause, "fetch it again", line)
        yield line, _entry(entry)


def is_withdrawal(comment: str, abstract: str) -> bool:
    """Older withdrawals have the reason in place of the abstract."""
    return bool(_WITHDRAWAL.search(comment) or _WITHDRAWAL.search(abstract[:200]))


def _text(parent: Element, tag: str) -> str:
    return plain_text(parent.find(tag))


def _entry(entry: Element) -> Entry:
    links = {
        link.get("title") or link.get("rel", "alternate"): link.get("href", "")
        for link in entry.findall("link")
    }
    arxiv = arxiv_named_in(_text(entry, "id"))
    doi = _text(entry, "doi") or _text(entry, "DOI")
    # The daily feeds put an announcement before the abstract, and all authors in one element.
    abstract = re.sub(r"^arXiv:\S+ Announce Type: \S+ Abstract: ", "", _text(entry, "summary"))
    authors = tuple(_text(author, "name") for author in entry.findall("author"))
    comment = _text(entry, "comment")
    # Authors type it in any form, so it is shown as it is rather than taken apart.
    published_in = _text(entry, "journal_ref") or _text(entry, "journal_reference")
    return Entry(
        raw={"comment": (comment,)} if comment else {},
        fields={"journal_reference": (published_in,)} if published_in else {},
        retraction="withdrawn" if arxiv and is_withdrawal(comment, abstract) else "",
        title=_text(entry, "title"),
        authors=authors or _text(entry, "creator"),
        abstract=abstract,
        kind="preprint" if arxiv else "",
        date=_text(entry, "published") or _text(entry, "updated"),
        doi=doi,
        arxiv=arxiv,
        url=links.get("alternate") or _text(entry, "id"),
        pdf=links.get("pdf", ""),
        keywords=tuple(category.get("term", "") for category in entry.findall("category")),
    )
