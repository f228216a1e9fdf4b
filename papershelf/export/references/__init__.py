"""A *reference* is a paper's citation, formatted in a *style* such as APA.

The styles are written once, in styles.toml, and the browser is sent them. A CSL processor would
take longer for each paper than all the rest of a build, so the tests only compare with one.
"""

import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from papershelf.core.model import Catalog, Paper
from papershelf.export.references.casing import ENGLISH_WORDS, FOREIGN_WORDS, MINOR_WORDS
from papershelf.export.references.formatting import Stress, reference_html
from papershelf.export.references.styles import styles
from papershelf.text.folding import squeezed
from papershelf.text.markdown import escape_markdown

_TAG = re.compile(r"(</?\w+>)")


def reference(paper: Paper, style: str, stress: Stress | None = None) -> str:
    """As HTML whose tags have no attributes."""
    return reference_html(paper, styles()[style], stress)


def styles_for_browser(usual: str) -> dict[str, Any]:
    words = {"minor": MINOR_WORDS, "english": ENGLISH_WORDS, "foreign": FOREIGN_WORDS}
    return {"styles": styles(), "usual": usual, "words": {k: sorted(v) for k, v in words.items()}}


def reference_markdown(html: str) -> str:
    pieces = _TAG.split(html.replace("<span>", "").replace("</span>", ""))
    pieces[::2] = (escape_markdown(unescape(text)) for text in pieces[::2])
    # Stars are emphasis only beside the right characters; elsewhere the tags stay.
    starred = re.sub(r"(?<!\S)<i>(\w[^<]*)</i>(?![\w<])", r"*\1*", "".join(pieces))
    return re.sub(r"(?<!\S)<strong>(\w[^<]*)</strong>(?![\w<])", r"**\1**", starred)


def write_references(catalog: Catalog, style: str) -> Iterator[str]:
    """A reference list in plain text, by author and year."""
    for index, paper in enumerate(sorted(catalog.papers, key=_place_in_list)):
        yield "\n" * bool(index) + unescape(_TAG.sub("", reference(paper, style))) + "\n"


def _place_in_list(paper: Paper) -> tuple[list[str], int, str]:
    names = [part for name in paper.authors or paper.editors for part in (name.family, name.given)]
    title = paper.abstract.plain if paper.title_derived else paper.title.plain
    return list(map(squeezed, names or [title])), paper.year or 0, squeezed(title)
