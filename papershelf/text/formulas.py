"""Telling formulas from prices, and turning them into MathML."""

import functools
import re
from bisect import bisect_left
from collections.abc import Iterator

from markupsafe import escape
from math_core import LatexError, LatexToMathML

from papershelf.text.tex import balanced

# math-core recurses without a limit, and so crashes the process on very deep input.
LONGEST_FORMULA = 2000
DEFINITION = re.compile(r"\\(?:(?:re)?newcommand|providecommand|[gex]?def|let)(?![a-zA-Z])")

ENVIRONMENT = r"(?:equation|align|eqnarray|gather|multline|displaymath)\*?"
OPENER = re.compile(rf"\\begin\{{({ENVIRONMENT})\}}|\\.|\$\$?")
CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
TEXT_BOX = re.compile(r"\\(?:text|[hm]box)")
MOST_NESTED = 15
"""How many dollar signs a formula may have inside its text."""
TEX_SIGN = re.compile(r"\\[a-zA-Z]|[\^_{=]")
PRICE_THEN_WORD = re.compile(r"\d[\d,.]*[kKMB]?[,;]? (?:and|or|to|per) ")
MATH_IN_TEXT = re.compile(r"(\\text\{[^{}$]*)\$([^$]+)\$")
PROSE_WORD = re.compile(r"(?<!\S)[A-Za-z]{3,}[,.;:]?(?!\S)")
INLINE_STYLE = re.compile(r' style="([^"<>]*)"(?=[^<>]*>)')
# The classes of static/css/formulas.css, for the styles that align a formula's rows.
STYLE_CLASSES = {
    "text-align:left": "tex-left",
    "text-align:right": "tex-right",
    "padding-left:0": "tex-tight-left",
    "padding-right:0": "tex-tight-right",
    "padding-left:1em": "tex-gap",
    "width:50%": "tex-half",
    "width:100%": "tex-full",
}
MOST_NARROW_SYMBOLS = 16
"""A formula with no more fits on any phone."""

OPERATORS = ["argmax", "argmin", "diag", "poly", "polylog", "rank", "sign", "tr", "Tr", "Var"]
MACROS = {
    **{name: rf"\operatorname{{{name}}}" for name in OPERATORS},
    **{name: rf"\mathbb{{{name[0]}}}" for name in ("E", "N", "R", "RR", "Z")},
    **dict.fromkeys(("dotsb", "dotsc"), r"\dots"),
    **dict.fromkeys(("hbox", "mbox", "textsc", "textnormal"), r"\text{#1}"),
    **dict.fromkeys(("ensuremath", "smash"), "{#1}"),
    "abs": r"\lvert #1\rvert",
    "norm": r"\lVert #1\rVert",
    "Tilde": r"\tilde{#1}",
    "eps": r"\epsilon",
    "emph": r"\textit{#1}",
    "mathds": r"\mathbb{#1}",
    "mathbbm": r"\mathbb{#1}",
    "nicefrac": "{#1}/{#2}",
    "pmb": r"\boldsymbol{#1}",
    "mleft": r"\left",
    "mright": r"\right",
}


def find_formulas(source: str) -> Iterator[tuple[int, int]]:
    """Yield the range of each formula, with its delimiters."""
    if "$" not in source and "\\" not in source:
        return
    position, closers = 0, dict[str, list[int]]()
    while opener := OPENER.search(source, position):
        position = opener.end()
        closer = rf"\end{{{opener[1]}}}" if opener[1] else CLOSERS.get(opener[0])
        if closer is None:
            continue
        if closer not in closers:
            closers[closer] = _closers(source, closer)
        end = _find_closer(source, position, closers[closer])
        if end is None or not source[position:end].strip():
            continue
        if closer == "$" and not _is_formula(source[position:end], source[end + 1 : end + 2]):
            continue
        position = end + len(closer)
        yield opener.start(), position


def with_dollars(formula: str) -> str:
    """Spell any formula as `$TeX$`, or as `$$TeX$$` when it is displayed."""
    tex, displayed = _unwrap(formula)
    return f"$${tex}$$" if displayed else f"${tex}$"


@functools.lru_cache(maxsize=4096)
def formula_html(formula: str) -> str:
    """A formula with its delimiters as MathML, or as its source if it cannot be converted."""
    return mathml(*_unwrap(formula)) or str(escape(formula))


def mathml(tex: str, displayed: bool = False) -> str | None:
    if len(tex) > LONGEST_FORMULA or DEFINITION.search(tex):
        return None
    if "\\begin" not in tex:
        tex = re.sub(r"\\\\(?=[a-zA-Z{}|])", r"\\", tex)  # Escaped once too often on its way here.
    while MATH_IN_TEXT.search(tex):
        tex = MATH_IN_TEXT.sub(r"\1}\2\\text{", tex)
    tex = re.sub(r"(?<!\\)([%#])", r"\\\1", tex)
    try:
        markup = _converter().convert_with_local_state(tex, displaystyle=displayed)
    except LatexError:
        return None
    # XML has no such entity, and the site's security policy refuses inline styles.
    markup = INLINE_STYLE.sub(_as_classes, markup.replace("&ApplyFunction;", "\u2061"))
    is_wide = len(re.sub("<[^>]*>|&\\w+(?=;)", "", markup)) > MOST_NARROW_SYMBOLS
    return markup.replace("<math>", '<math class="tex-wide">', 1) if is_wide else markup


def _as_classes(style: re.Match[str]) -> str:
    classes = filter(None, map(STYLE_CLASSES.get, style[1].replace(" ", "").split(";")))
    return f' class="{names}"' if (names := " ".join(classes)) else ""


@functools.cache
def _converter() -> LatexToMathML:
    return LatexToMathML(macros=MACROS, allow_unreliable_rendering=True, fancy_error=False)


def _unwrap(formula: str) -> tuple[str, bool]:
    if formula.startswith("\\begin"):
        return formula, True
    width = 2 if formula.startswith(("$$", "\\")) else 1
    inside = formula[width:-width]
    if inside.startswith("`") and inside.endswith("`") and inside.count("`") == 2:
        inside = inside[1:-1].strip() or inside  # GitHub's $`x`$
    tex = inside.strip()
    return inside if tex.endswith("\\") else tex, formula.startswith(("$$", r"\["))


def _find_closer(source: str, start: int, closers: list[int]) -> int | None:
    """The first closer outside braces, as `\\text{if $x$}` needs; failing that, the first."""
    first = bisect_left(closers, start)
    near = [at for at in closers[first : first + MOST_NESTED] if at < start + 2 * LONGEST_FORMULA]
    if not near or not TEXT_BOX.search(source, start, near[0]):
        return near[0] if near else None
    return next((at for at in near if balanced(source[start:at])), near[0])


def _closers(source: str, closer: str) -> list[int]:
    """Where it stands unescaped. In `$$$`, `$$` stands twice."""
    starts = (token.start() for token in re.finditer(r"\\.|\$", source))
    return [start for start in starts if source.startswith(closer, start)]


def _is_formula(inside: str, following: str) -> bool:
    """Whether what lies between two dollar signs is TeX, rather than the words between prices."""
    if len(inside) > 2 and inside[0] == inside[-1] == "`":
        return True
    words = 0 if "\\text" in inside else len(PROSE_WORD.findall(inside))
    closer_opens = inside[-1] in " (~" and inside[0] != " " and following.strip() != ""
    if TEX_SIGN.search(inside):
        return words < (3 if closer_opens else 15)
    if PRICE_THEN_WORD.match(inside) or (inside[0].isdigit() and following.isdigit()):
        return False
    if closer_opens and not inside[0].isalpha():
        return False
    padded_on_one_side = (inside[0] == " ") != (inside[-1] == " ") and " " in inside.strip()
    return words < (1 if padded_on_one_side else 2)
