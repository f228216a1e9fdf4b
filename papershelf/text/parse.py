"""Reads text that may be TeX, Markdown, or plain text that only looks like either.

Markup counts only where it is well formed and plainly meant; everything else stays as typed.
"""

from typing import Literal

from papershelf.text.characters import decode_entities, tidy
from papershelf.text.rich import Text
from papershelf.text.scanner import Scanner
from papershelf.text.tags import CLOSING_TAG, tags_to_tex

Dialect = Literal["mixed", "tex", "html"]
"""`html` also reads publishers' tags. `tex` does where one is closed, and drops grouping braces."""

MARKUP_SIGNS = (*"\\$*`{~_", "--", "''", "://", "www.", "github.com/")


def parse_text(source: str, dialect: Dialect = "mixed") -> Text:
    source = tidy(source)
    if "<" in source and (dialect == "html" or (dialect == "tex" and CLOSING_TAG.search(source))):
        source = tidy(tags_to_tex(source))
    if "&" in source:
        source = tidy(decode_entities(source))
    if not any(map(source.__contains__, MARKUP_SIGNS)):
        return Text(source)
    return Scanner(source, braces_group=dialect == "tex").text()


def as_source(text: Text) -> str:
    """The plain text, unless `parse_text` would misread it; then the same with escapes."""
    again = parse_text(text.plain)
    same = again.plain == text.plain and list(again.formulas()) == list(text.formulas())
    return text.plain if same else text.tex
