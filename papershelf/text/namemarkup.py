"""The markup round names: emphasis and links go, and footnote signs stay as the names' marks."""

import html
import re

from papershelf.text import tex

MARKS = "*†‡§¶✉#^+⋆★♯◊"
MARK = f"[{re.escape(MARKS)}]"
MARK_IN_NAME = re.compile(r"[*†‡§¶✉⋆★♯◊]|(?<=[^\\+\s])[#^+](?=[,;*†‡]|$)")
"""Anywhere but at a name's end, `#`, `^` and `+` are part of it, or of an accent."""

_MAY_HAVE_MARKUP = re.compile(r"[<\\*∗_^$&\[]")
_TEX_MARKS = {
    **dict.fromkeys(("ast", "star", "textasteriskcentered", "*"), "*"),
    **dict.fromkeys(("dag", "dagger", "textdagger"), "†"),
    **dict.fromkeys(("ddag", "ddagger", "textdaggerdbl"), "‡"),
    **dict.fromkeys(("#", "sharp"), "#"),
    "S": "§",
    "P": "¶",
    "Letter": "✉",
}
_TEX_MARK = re.compile(r"\\([*#]|[a-zA-Z]+)(?:\{\})?")
_SUPERSCRIPT = re.compile(
    r"<sup>(?P<html>.{0,80}?)</sup>"
    r"|\\textsuperscript\{(?P<command>[^{}]{0,40})\}"
    rf"|\$(?:\{{\}})?(?:\^|(?={MARK}))(?P<formula>[^$]{{0,40}})\$"
    r"|(?<!\\)\^(?:\{(?P<braced>[^{}]{0,40})\}"
    rf"|(?P<pandoc>[^\s^]{{1,12}})\^|(?P<bare>(?:\d|{MARK})+))"
    rf"|\[(?P<bracketed>{MARK}{{1,3}})\]"
)
_TAG = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]*)?/?>")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\([^()\s]{0,500}\)")
_EMPHASIS = re.compile(
    r"(?<![^\s,;(\[])(\*{1,3}|_{1,3})(?=[^\W_])((?:(?![\s,;(\[]\1\w).){1,1000}?)(?<![\s,;])\1(?!\w)"
)
_ESCAPED_STAR = "∗"
_ANNOTATION = re.compile(r"\\(?:thanks|footnote|inst|orcid[a-zA-Z]*|email|color)\{[^{}]*\}")
_STYLE = re.compile(
    r"(?P<outer>\{)?\\(?:(?:href|textcolor)\{[^{}]*\}|(?P<name>[a-zA-Z]{2,}) ?)(?P<inner>\{)"
    r"|\{\\(?:bf|bfseries|it|itshape|em|sc|scshape)(?![a-zA-Z]) ?"
)


def without_markup(names: str) -> str:
    """One name or many, with HTML, Markdown and TeX's styles taken off. Accents stay in TeX."""
    if not _MAY_HAVE_MARKUP.search(names):
        return names
    # Emphasis is read before the marks are, so that no two marks are taken for it.
    names = _LINK.sub(r"\1", tex.with_stacked_accents(names).replace("\\*", _ESCAPED_STAR))
    for _ in range(2):
        names = _EMPHASIS.sub(r"\2", names)
    if "&" in names:
        names = html.unescape(names)
    names = _TEX_MARK.sub(lambda found: _TEX_MARKS.get(found[1], found[0]), names)
    names = _SUPERSCRIPT.sub(_marks_alone, names.replace(_ESCAPED_STAR, "*"))
    names = _TAG.sub(lambda tag: "\n" if tag[0].startswith("<br") else "", names)
    return _unstyled(_ANNOTATION.sub("", names)) if "\\" in names else names


def _marks_alone(superscript: re.Match[str]) -> str:
    """Numbers and letters point to affiliations, which are not kept."""
    inside = _TAG.sub("", superscript[superscript.lastgroup or 0])
    return "".join(sign for sign in inside if sign in MARKS and sign != "^")


def _unstyled(source: str) -> str:
    r"""Without the braces of `\textbf{Olm, Ada}`, which would hold the name together."""
    pairs, dropped = tex.brace_pairs(source), set[int]()
    for style in _STYLE.finditer(source):
        opener = style.start("inner") if style["inner"] else style.start()
        closer = pairs.get(opener)
        if closer is None or (style["name"] and tex.symbol(style["name"])):
            continue
        start = style.start()
        if style["outer"] and pairs.get(start) == closer + 1:
            dropped.add(closer + 1)
        elif style["outer"]:
            start += 1
        dropped.update(range(start, style.end()), [closer])
    return "".join(char for at, char in enumerate(source) if at not in dropped)
