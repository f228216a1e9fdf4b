"""XML as a tree that knows its lines, and the text and names in its elements."""

import html
from xml.etree.ElementTree import Element, TreeBuilder

from papershelf.sources.entry import MAX_DEPTH, UnreadableError, too_deep
from papershelf.text import Name

_KEPT_TAGS = ("i", "b", "sub", "sup", "tt", "tex-math")
_ENDNOTE_FACES = {"italic": "i", "subscript": "sub", "superscript": "sup"}
_GIVEN = ("first", "ForeName", "givenName", "givenname", "Initials")
_FAMILY = ("last", "LastName", "surname", "CollectiveName")


def parse_xml(text: str) -> Element:
    """The tree, with no prefixes on its names and with a `line` on each element."""
    from xml.parsers import expat

    body = text.lstrip()
    above = text.count("\n", 0, len(text) - len(body))
    parser, builder, depth = expat.ParserCreate(), TreeBuilder(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        line = above + parser.CurrentLineNumber
        if (depth := depth + 1) > MAX_DEPTH:
            raise too_deep(line)
        plain = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        builder.start(tag.rpartition(":")[2], plain | {"line": str(line)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.rpartition(":")[2])

    def refuse_declarations(*_: object) -> None:
        cause = "XML with entity or attribute declarations is refused: they expand without limit"
        raise UnreadableError(cause, "remove the DOCTYPE", above + parser.CurrentLineNumber)

    def named_character(name: str, _is_parameter: bool) -> None:
        """DBLP's files leave `&uuml;` to a DTD, which is never fetched."""
        builder.data(html.unescape(f"&{name};"))

    parser.buffer_text = True
    parser.SkippedEntityHandler = named_character
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declarations
    try:
        parser.Parse(body, True)
    except expat.ExpatError as invalid:
        cause = f"not XML: {expat.ErrorString(invalid.code)}"
        raise UnreadableError(cause, "download it again", above + invalid.lineno) from None
    return builder.close()


def plain_text(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def marked_text(element: Element) -> str:
    """The text with its italics, scripts and formulas as the tags that `parse_text` reads."""
    return " ".join(_marked(element).split())


def _marked(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        face = next(filter(None, map(_ENDNOTE_FACES.get, child.get("face", "").split())), "")
        tag = child.tag if child.tag in _KEPT_TAGS else face
        is_all = len(element) == 1 and not f"{element.text or ''}{child.tail or ''}".strip()
        inner = "".join(plain_text(child).split()) if child.tag == "math" else _marked(child)
        parts += (
            f"<{tag}>{inner}</{tag}>" if tag and not (face and is_all) else inner,
            child.tail or "",
        )
    return "".join(parts)


def person(element: Element) -> str | Name:
    """A name in its parts, where the element has them."""
    given, family = (
        next(filter(None, (plain_text(element.find(tag)) for tag in tags)), "")
        for tags in (_GIVEN, _FAMILY)
    )
    if not family:
        return given or plain_text(element)
    return Name(given, family, plain_text(element.find("Suffix")))
