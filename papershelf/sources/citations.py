"""Fills in what an entry says only in a citation: its own BibTeX, or a formatted reference."""

import re

from msgspec.structs import replace

from papershelf.sources.entry import Entry, UnreadableError
from papershelf.sources.values import bare
from papershelf.text import parse_text

_CITED = (
    "title",
    "authors",
    "kind",
    "venue",
    "volume",
    "issue",
    "pages",
    "publisher",
    "doi",
    "url",
)
_DATED = ("year", "month", "date")
LONGEST_REFERENCE = 3000


def with_citation(entry: Entry) -> Entry:
    is_dated = entry.year or entry.date
    if entry.citation.startswith("@"):
        cited = _from_bibtex(entry.citation)
    elif entry.title and entry.authors and entry.venue and is_dated:
        return entry
    else:
        cited = _from_reference(entry)
    wanted = (key for key in (*_CITED, *(() if is_dated else _DATED)) if not getattr(entry, key))
    return replace(entry, **{key: getattr(cited, key) for key in wanted}) if cited else entry


def with_byline(entry: Entry) -> Entry:
    """A site's `description` is as often the authors as the abstract."""
    from papershelf.sources.recognise.nameruns import is_byline

    return (
        replace(entry, authors=entry.abstract, abstract="") if is_byline(entry.abstract) else entry
    )


def _from_bibtex(text: str) -> Entry | None:
    from papershelf.sources.dialects.bibtex import BIBTEX
    from papershelf.sources.mapping import entries
    from papershelf.sources.syntax.bibtex import read_bibtex

    try:
        items = entries(read_bibtex(text), lambda _: BIBTEX, {}, explains=False)
    except UnreadableError:
        return None
    if not (cited := next((item for _, item in items if isinstance(item, Entry)), None)):
        return None
    texts = (key for key in ("title", "venue", "publisher", "pages") if getattr(cited, key))
    return replace(cited, **{key: parse_text(getattr(cited, key), "tex").plain for key in texts})


def _from_reference(entry: Entry) -> Entry | None:
    from papershelf.sources.prose.papers import read_reference
    from papershelf.sources.recognise.venues import read_imprint

    text = " ".join(entry.citation[:LONGEST_REFERENCE].split())
    if not re.search(r"[^\W\d]{3}", text) or " " not in text:  # A count, or a key.
        return None
    if not entry.title or bare(entry.title[:30]) in bare(text):
        return read_reference(text, entry.title)
    imprint = read_imprint(parse_text(text, "html").plain)
    is_imprint = len(imprint) > 1 and "," not in imprint["venue"]
    return Entry(**{k: v for k, v in imprint.items() if k in (*_CITED, *_DATED) and is_imprint})
