"""XML as objects.

An element with only text is a string. Any other has its `@attributes`, its children by name (a
list where there are several), its `#tag`, `#line` and `#order`, and its `#text` if it has one.
"""

import html
import itertools
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder

from papershelf.sources.entry import MAX_DEPTH, Object, UnreadableError, too_deep

_KEPT_TAGS = ("i", "b", "sub", "sup", "tt", "tex-math")
_INLINE_TAGS = frozenset((*_KEPT_TAGS, "style", "fixed-case", "math", "u", "p", "div"))
_ENDNOTE_FACES = {"italic": "i", "subscript": "sub", "superscript": "sup"}


def read_xml(text: str) -> Object:
    """An object whose one key is the root's name."""
    root = _parse(text)
    return {root.tag: _value(root, itertools.count())}


def _value(element: Element, order: Iterator[int]) -> Any:
    found: Object = {f"@{name}": value for name, value in element.attrib.items()}
    line = int(found.pop("@line"))
    is_text = (element.text or "").strip() or all(child.tag in _INLINE_TAGS for child in element)
    if is_text and not found:
        # A note in HTML has lines that matter.
        return text if "</pre>" in (text := _marked(element)) else " ".join(text.split())
    found |= {"#tag": element.tag, "#line": line, "#order": next(order)}
    if is_text:
        return found | {"#text": " ".join(_marked(element).split())}
    children: dict[str, list[Any]] = {}
    for child in element:
        children.setdefault(child.tag, []).append(value := _value(child, order))
        child.clear()
    if len(element) == 1:
        found["#text"] = value.get("#text", "") if isinstance(value, dict) else value
    return found | {tag: some if len(some) > 1 else some[0] for tag, some in children.items()}


def _parse(text: str) -> Element:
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


def _marked(element: Element) -> str:
    """The text with its italics, scripts and formulas as the tags that `parse_text` reads."""
    parts = [element.text or ""]
    for child in element:
        face = next(filter(None, map(_ENDNOTE_FACES.get, child.get("face", "").split())), "")
        tag = child.tag if child.tag in _KEPT_TAGS else face
        is_all = len(element) == 1 and not f"{element.text or ''}{child.tail or ''}".strip()
        inner = (
            "".join("".join(child.itertext()).split()) if child.tag == "math" else _marked(child)
        )
        parts += (
            f"<{tag}>{inner}</{tag}>" if tag and not (face and is_all) else inner,
            child.tail or "",
        )
    return "".join(parts)
