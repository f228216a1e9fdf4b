"""The Atom feed with which arXiv's API answers."""

import re
from xml.etree.ElementTree import Element, TreeBuilder

from papershelf.sources.entry import MAX_DEPTH, Entry, Items, UnreadableError, quoted, too_deep
from papershelf.sources.identifiers import arxiv_named_in
from papershelf.sources.values import Columns

_OTHER_FORMAT = "export the papers as BibTeX, RIS or CSV"


def is_xml(head: str) -> bool:
    return bool(re.match(r"\s*<(\?xml|!doctype|html[\s>]|(\w+:)?feed[\s>])", head, re.I))


def read_atom(text: str, _columns: Columns) -> Items:
    if re.match(r"\s*<(!doctype )?html", text, re.I):
        raise UnreadableError("a web page, not a list of papers", _OTHER_FORMAT)
    feed = _parse(text)
    if feed.tag not in ("feed", "entry"):
        raise UnreadableError("this XML is not an Atom feed", _OTHER_FORMAT)
    for entry in feed.iter("entry"):
        line = int(entry.attrib["line"])
        if "/api/errors" in _text(entry, "id"):
            cause = f"arXiv's error, not papers: {quoted(_text(entry, 'summary'))}"
            raise UnreadableError(cause, "fetch it again", line)
        yield line, _entry(entry)


def _parse(text: str) -> Element:
    """The tree, with no prefixes on its tags and with a `line` on each element."""
    from xml.parsers import expat

    body = text.lstrip()
    above = text.count("\n", 0, len(text) - len(body))
    parser, builder, depth = expat.ParserCreate(), TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        line = above + parser.CurrentLineNumber
        if (depth := depth + 1) > MAX_DEPTH:
            raise too_deep(line)
        builder.start(tag.rpartition(":")[2], attributes | {"line": str(line)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def refuse_declarations(*_: object) -> None:
        cause = "XML with entity or attribute declarations is refused: they expand without limit"
        raise UnreadableError(cause, "remove the DOCTYPE", above + parser.CurrentLineNumber)

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declarations
    try:
        parser.Parse(body, True)
    except expat.ExpatError as invalid:
        cause = f"not XML: {expat.ErrorString(invalid.code)}"
        raise UnreadableError(cause, "download it again", above + invalid.lineno) from None
    return builder.close()


def _text(parent: Element, tag: str) -> str:
    child = parent.find(tag)
    return "" if child is None else " ".join("".join(child.itertext()).split())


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
    return Entry(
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
