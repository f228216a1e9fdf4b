"""Reads text that may be TeX, Markdown, or plain text that only looks like either.

Markup counts only where it is well formed and plainly meant; everything else stays as typed.
"""

import re
from typing import Literal

from papershelf.text.bare import find_bare_formulas
from papershelf.text.characters import decode_entities, tidy
from papershelf.text.journals import JOURNALS
from papershelf.text.rich import Mark, Text
from papershelf.text.scanner import Scanner
from papershelf.text.tex import with_stacked_accents, without_shorthands

Dialect = Literal["mixed", "tex", "html"]
"""`html` also reads publishers' tags. `tex` does where one is closed, and drops grouping braces."""

MARKUP_SIGNS = (*"\\$*`{~_", "--", "www.")
LINK_SIGNS = ("://", "github.com/")
# Fewer than the hints of `find_bare_formulas`, each of which holds one of these.
BARE_HINTS = (*"^_{", "sqrt", "math", "varepsilon", "left(", "a(", "infty")
# What is left of \textbf{Some Long Name}. A set has commas or signs, and a placeholder few words.
BRACED_PHRASE = re.compile(
    r"(?<![^\s(])\{(?!em |it |bf )[A-Za-z-]{2,30}(?: \(?[A-Za-z-]{2,30}\)?){2,20}\}(?![\w{}])"
)
# Crossref's BibTeX escapes its HTML, entities included.
CROSSREF_SIGNS = {
    r"{\&}amp$\mathsemicolon$": r"\&",
    r"{\&}amp;": r"\&",
    r"$\mathsemicolon$": ";",
    r"$\less$": "<",
    r"$\greater$": ">",
}
# DBLP escapes each sign of a formula that came to it as TeX.
DBLP_FORMULA = re.compile(r"\{\\textdollar\}(?![\d ])(.{1,300}?)(?<! )\{\\textdollar\}")
DBLP_SIGNS = {r"{\textbackslash}": "\\", r"{\^{}}": "^", r"{\_}": "_", r"\{": "{", r"\}": "}"}
SPACED_DASH = re.compile(r"(?<= )\\---(?= )")
"""A dash that was escaped for Markdown. To TeX it would be a place to hyphenate, then a dash."""
ESCAPED_QUOTES = re.compile(r'(?<![^\s(])\\"(\w[^"]{0,300}?)\\"(?![\w{\\])')
"""Quotes that were escaped once too often. To TeX they would be umlauts."""
CLOSING_TAG = re.compile(r"</[\w:-]+>")
CROSSREF_ESCAPE = re.compile("|".join(map(re.escape, CROSSREF_SIGNS)))


def parse_text(source: str, dialect: Dialect = "mixed") -> Text:
    source = tidy(source)
    if "\\" in source:
        # Anywhere but alone, such a macro is more likely an author's own.
        source = JOURNALS.get(source.strip("{ }"), source)
        source = CROSSREF_ESCAPE.sub(lambda found: CROSSREF_SIGNS[found[0]], source)
        source = with_stacked_accents(DBLP_FORMULA.sub(_unescaped_formula, source))
        source = ESCAPED_QUOTES.sub(r"“\1”", SPACED_DASH.sub("—", source))
    if "<" in source and (dialect == "html" or (dialect == "tex" and CLOSING_TAG.search(source))):
        from papershelf.text.tags import tags_to_tex

        source = tidy(tags_to_tex(source))
    if "&" in source:
        source = tidy(decode_entities(source))
    if dialect == "tex" and '"' in source:
        source = without_shorthands(source)
    # One character is found five times faster than two.
    has_markup = (
        _has_any(source, MARKUP_SIGNS)
        or ("/" in source and _has_any(source, LINK_SIGNS))
        or ("'" in source and "''" in source)
    )
    text = Scanner(source, braces_group=dialect == "tex").text() if has_markup else Text(source)
    return _with_bare_marks(text) if _has_any(text.plain, BARE_HINTS) else text


def _unescaped_formula(found: re.Match[str]) -> str:
    signs = "|".join(map(re.escape, DBLP_SIGNS))
    return f"${re.sub(signs, lambda sign: DBLP_SIGNS[sign[0]], found[1])}$"


def _has_any(text: str, signs: tuple[str, ...]) -> bool:
    for sign in signs:  # noqa: SIM110 (`any` takes twice as long on a title)
        if sign in text:
            return True
    return False


def _with_bare_marks(text: Text) -> Text:
    """Mark what lost its TeX commands on the way here. The plain text stays as it came."""
    prose, start = [], 0
    for mark in text.marks:
        if mark.kind in ("math", "link", "code") and mark.end > start:
            prose += [text.plain[start : mark.start], "\0" * (mark.end - max(start, mark.start))]
            start = mark.end
    masked = "".join(prose) + text.plain[start:]
    found = [Mark(start, end, "bare", tex) for start, end, tex in find_bare_formulas(masked)]
    if "{" in masked:
        found += [Mark(*phrase.span(), "group") for phrase in BRACED_PHRASE.finditer(masked)]
    edges = {at for mark in text.marks for at in (mark.start, mark.end)}
    whole = (mark for mark in found if edges.isdisjoint(range(mark.start + 1, mark.end)))
    return Text(text.plain, tuple(sorted((*text.marks, *whole), key=lambda m: (m.start, -m.end))))


def as_source(text: Text) -> str:
    """The plain text, unless `parse_text` would misread it; then the same with escapes."""
    again = parse_text(text.plain)
    same = again.plain == text.plain and list(again.formulas()) == list(text.formulas())
    return text.plain if same else text.tex
