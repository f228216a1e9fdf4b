"""A title for word processors and reference managers, which show neither TeX nor MathML."""

import html
import re
import unicodedata
from collections.abc import Callable
from xml.etree import ElementTree

from papershelf.text import Text
from papershelf.text.formulas import mathml
from papershelf.text.rich import Mark

TAGS = {"em": "i", "strong": "b", "sub": "sub", "sup": "sup"}
_SIGNS = "0123456789+−-=()"
SCRIPTS = {
    "sub": dict(zip(_SIGNS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True)),
    "sup": dict(zip(_SIGNS + "′″*∗∘†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾′″**°†", strict=True)),
}
"""These survive as plain text, where n<sup>2</sup> would be n2."""
ACCENTS = dict(zip("^ˆ~˜¯‾→˙", "\u0302\u0302\u0303\u0303\u0304\u0304\u20d7\u0307", strict=True))


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def simple_html(text: Text, escape: Callable[[str], str] = _escaped) -> str:
    """Only `i`, `b`, `sub` and `sup`, and a `span` around each formula."""

    def marked(mark: Mark, plain: str, inner: str) -> str:
        if mark.kind in ("math", "bare"):
            tex = plain.strip("$") if mark.kind == "math" else mark.target
            return f"<span>{_formula(tex, escape)}</span>"
        if mark.kind in TAGS:
            return f"<{TAGS[mark.kind]}>{inner}</{TAGS[mark.kind]}>"
        return inner.strip("{}") if mark.kind == "group" else inner

    return text.view(escape, marked)


def _formula(tex: str, escape: Callable[[str], str]) -> str:
    if not (markup := mathml(tex)):
        # It has a macro of its author's, whose name or argument is all that can be shown.
        return escape(re.sub(r"\\[a-zA-Z]+\{|[\\{}]", "", tex))
    return " ".join(_linear(ElementTree.fromstring(markup), escape).split()).replace(" (", "(")


def _linear(node: ElementTree.Element, escape: Callable[[str], str]) -> str:
    """MathML on one line."""
    parts = [_linear(child, escape) for child in node]
    match node.tag, parts:
        case "mfrac", [above, below]:
            return f"{_enclosed(above)}/{_enclosed(below)}"
        case "msqrt", _:
            return f"√{_enclosed(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{_script('sup', degree)}√{_enclosed(base)}"
        case "mover", [base, over] if over in ACCENTS or unicodedata.combining(over[:1] or " "):
            return unicodedata.normalize("NFC", base + ACCENTS.get(over, over))
        case "msub" | "munder", [base, under]:
            return base + _script("sub", under)
        case "msup" | "mover", [base, over]:
            return base + _script("sup", over)
        case "msubsup" | "munderover", [base, under, over]:
            return base + _script("sub", under) + _script("sup", over)
        case "mspace" | "mtd", _:
            return f"{''.join(parts)} "
    text = escape(re.sub("[\u2061-\u2064\ufe00\ufe01]", "", node.text or ""))
    # An operator such as log.
    return (
        f" {text} "
        if node.tag in ("mi", "mo") and re.fullmatch("[a-z]{2,}", text)
        else text + "".join(parts)
    )


def _script(tag: str, text: str) -> str:
    text = text.strip()
    if all(sign in SCRIPTS[tag] for sign in text):
        return "".join(SCRIPTS[tag][sign] for sign in text)
    return f"<{tag}>{text}</{tag}>"


def _enclosed(text: str) -> str:
    return text if text.isalnum() else f"({text})"
