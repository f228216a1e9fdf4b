"""Fills in what an entry says only in a citation: BibTeX, a formatted reference, or its venue."""

import functools
import re

from msgspec.structs import replace

from papershelf.sources.entry import Entry, UnreadableError
from papershelf.sources.recognise.venues import kind_of, read_imprint
from papershelf.sources.values import strings
from papershelf.text import parse_text

_PLACE = ("volume", "issue", "pages")
_CITED = ("title", "authors", "kind", "venue", *_PLACE, "publisher", "doi", "url")
_DATED = ("year", "month", "date")
_FILLERS = frozenset(("in", "vol", "volume", "no", "p", "pp", "pages", "and", "doi"))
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


def with_imprint(entry: Entry) -> Entry:
    """People type "Pond Letters 15(5), 1-9" as the venue, volume or publisher."""
    if not entry.venue and entry.dialect == "mixed" and _is_venue(entry.publisher):
        entry = replace(entry, venue=entry.publisher, publisher="")
    if not entry.venue and len(entry.volume) > 20 and entry.volume.count(" ") > 2:
        entry = replace(entry, venue=entry.volume, volume="")
    if not (parts := entry.venue and _imprint(entry.venue)):
        return entry
    if any(_words(getattr(entry, key)) not in (" ", _words(parts.get(key, ""))) for key in _PLACE):
        return entry  # The venue's numbers are not those of the paper.
    is_dated = entry.year or entry.date or entry.id
    return replace(entry, **{k: v for k, v in parts.items() if not (is_dated and k == "date")})


def _is_venue(publisher: str) -> bool:
    is_house = re.search(r"Press|Publish|Society|Association|Group|Ltd|Inc\b", publisher)
    return not is_house and kind_of(publisher) in ("article", "conference")


@functools.lru_cache(4096)
def _imprint(venue: str) -> dict[str, str]:
    """Its parts, provided that they hold all of its words."""
    if len(venue) > 400 or not re.search(r"\d", venue):
        return {}
    plain = parse_text(venue, "html").plain
    parts = {k: v for k, v in read_imprint(plain).items() if k in ("venue", "date", *_PLACE)}
    is_placed = "volume" in parts or ("pages" in parts and re.search(r"\bpp\b", plain))
    is_first = parts["venue"] and 0 <= plain.find(parts["venue"]) <= len("In: ")
    return parts if is_placed and is_first and keeps_all(plain, Entry(**parts)) else {}


def keeps_all(text: str, entry: Entry) -> bool:
    """Whether an entry has every word of the text that it was made of."""
    kept = " ".join(strings([getattr(entry, key) for key in (*_CITED, *_DATED)]))
    return _FILLERS.union(_words(kept).split()).issuperset(_words(text).split())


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


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower())) + " "


def _from_reference(entry: Entry) -> Entry | None:
    from papershelf.sources.prose.papers import read_reference

    text = " ".join(entry.citation[:LONGEST_REFERENCE].split())
    if not re.search(r"[^\W\d]{3}", text) or " " not in text:  # A count, or a key.
        return None
    if not entry.title or f" {_words(entry.title)[:30]}" in f" {_words(text)}":
        return read_reference(text, entry.title)
    imprint = read_imprint(parse_text(text, "html").plain)
    is_imprint = len(imprint) > 1 and "," not in imprint["venue"]
    return Entry(**{k: v for k, v in imprint.items() if k in (*_CITED, *_DATED) and is_imprint})
