"""JSTOR's cover sheet, which has the title, then "Author(s):" and "Source:", all in one size."""

import re

from papershelf.core.model import Record
from papershelf.pdf.blocks import text_of
from papershelf.pdf.pages import Page
from papershelf.sources.recognise.bylines import parse_byline
from papershelf.sources.recognise.dates import YEAR
from papershelf.sources.recognise.identifiers import web_address
from papershelf.text import Text
from papershelf.text.pages import page_ranges

_LABEL = re.compile(
    r" ?(Author\(s\)|Review by|Reviewed [Ww]ork\(s\)|Source|Published by|Stable URL|Book \w+"
    r"(?:\(s\))?|Chapter Author\(s\)): "
)
# A journal's name may have commas of its own.
_AFTER_VENUE = re.compile(r" ,|, (?=\w+ Series|[A-Z][a-z]{0,4}\.|\(?\d|pp?\.|\w+,? \d{4})")


def read_cover(page: Page, context: str) -> Record:
    """Empty for any other page."""
    end = next((at for at, line in enumerate(page.lines) if "Stable URL:" in line.text), -1)
    lines = page.lines[: end + 2]
    # The publisher's name may stand well above the title.
    has_name = lines[1:] and lines[1].baseline - lines[0].baseline > 3 * lines[0].size
    text = text_of(lines[1:] if has_name else lines, context)
    title, *parts = _LABEL.split(text.removeprefix("Review: ").removeprefix("Chapter Title: "))
    labels = dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))
    if "stable url" not in labels or not labels.keys() & {"source", "published by"}:
        return Record()
    if title in ("", "Review"):
        title = f"Review of {labels.get('reviewed work(s)', '')}"
    byline = labels.get("chapter author(s)") or labels.get("review by") or labels.get("author(s)")
    words = (word.title() if word.isupper() else word for word in (byline or "").split())
    source = labels.get("source", "")
    # The last date is the issue's: a journal's name and an issue's title may have years too.
    year = _last(rf"\([^()]*?\b({YEAR})\b[^()]*\)", source or labels.get("published by", ""))
    return Record(
        title=Text(title),
        authors=parse_byline(" ".join(words)).names,
        year=int(year) if year else None,
        venue=_AFTER_VENUE.split(source)[0].strip() or labels.get("book title", ""),
        volume=_last(r", (?:Vol|Bd|T)\. (\d[\d/]*)", source),
        issue=_last(r", (?:No\.|Nr\.|H\.|Issue) (\d[\d/]*)", source),
        pages=page_ranges(_last(r"\bpp?\. ?(\w+(?:[-–]\w+)?)", source)),
        url=web_address(labels["stable url"].partition(" ")[0]),
    )


def _last(pattern: str, text: str) -> str:
    return str(["", *re.findall(pattern, text)][-1])
