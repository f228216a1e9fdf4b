"""Our own format, and the tables and lists that people make with the usual keys."""

import functools
import re
from typing import Any

from msgspec.structs import replace

from papershelf.core.fields import FIELDS
from papershelf.sources.dialects import Dialect, Made, Place, Unless, each
from papershelf.sources.entry import EXPORTED_ID, KEYS, Object
from papershelf.sources.values import bare, string

BOOKKEEPING = (
    r"|u?u?id|key|index|no|nr|unnamed\d+|slug|layout|permalink|bibtex|bib|bibkey|cite(ation)?key"
    r"|e?issns?|isbns?|pmid|pmcid|language|authorids|e?mails?|paperhash|attachments?|draft"
)
"""In any dialect that reads the usual keys."""
UNPUBLISHED = (
    Unless("draft private headless", "true|yes"),
    Unless("published publish public visible", "false|no|off"),
    Unless("build.render _build.render", "never|false"),
)
"""What Jekyll, Hugo and other generators of sites leave out."""
_CURATORS_ONLY = frozenset(("title_derived", "claims", "pin_topics", "former_ids"))

_PLACE = ("volume", "issue", "number", "pages")
_NUMBER = re.compile(
    r"(?P<volume>\d+)(?= ?\(|, )(?: ?\((?P<number>[^()]+)\))?(?:, (?P<pages>\S+))?"
)
_NO_VENUE = re.compile(
    r"https?:.*|\S*[/_]\S*|\S+\.\w+|[a-z-]+|\d+"
    r"|(?i:scopus|pubmed|wos|web of science|(google |semantic )?scholar|orcid|crossref|dblp|manual"
    r"|openalex|zotero|ieee( ?xplore)?|acm( dl| digital library)?|science ?direct|snowball.*)"
)


def _venue_in(source: Any, school: Any, kind: Any) -> Any:
    """`source` is as often the database in which a paper was found, and a school the authors'."""
    if school and re.search("(?i)thes[ie]s|dissert|report", string(kind)):
        return school
    return "" if _NO_VENUE.fullmatch(string(source)) else source


def _unnested(found: Object) -> Object:
    """Set apart the keys that Jekyll's themes use in more than one way."""
    if isinstance(found.get("link"), dict):
        link = dict(found["link"])
        # It is the title again, or a citation such as "Pond Letters 4, 12 (2021)".
        if (display := link.pop("display", None)) and display != found.get("title"):
            link["citation"] = display
        address = link.pop("url", "")
        found = link | found | {"link": address}
    if "pages" not in found and re.match(r"[A-Za-z]?\d", string(found.get("page"))):
        found = {"pages" if key == "page" else key: value for key, value in found.items()}
    for key in ("venue", "journal"):
        if isinstance(venue := found.get(key), dict):
            name = string([venue.get(key) for key in ("full", "name", "title")])
            # BibJSON keeps the paper's place inside its journal.
            place = {part: venue[part] for part in _PLACE if part in venue}
            found = place | found | {key: name or venue}
    # Google Scholar's `number`, as R's scholar package gives it: "15 (5), 1-9".
    if "volume" not in found and (placed := _NUMBER.fullmatch(string(found.get("number")))):
        found = found | placed.groupdict("")
    if string(found.get("publisher")).startswith("http"):
        found = {"publisher url" if key == "publisher" else key: one for key, one in found.items()}
    if isinstance(image := found.get("image"), dict):
        found = found | {"image": image.get("path") or image.get("src")}
    return found


_OTHERWISE: dict[str, Place] = {
    "venue": Made(_venue_in, "?source", "?school university institution", "?type entrytype group"),
}

TABLE = Dialect(
    "a table",
    fields={"id": EXPORTED_ID},
    usual=True,
    otherwise=_OTHERWISE | {"citation": "publications"},
    bookkeeping="",
    prepare=each(_unnested),
)
ROWS = replace(TABLE, name="a list of papers", unless=UNPUBLISHED)
"""A table's rows as JSON or YAML. Their `id` and `notes` are someone else's."""

_OWN_KEYS: dict[str, Place] = {key: key for key in KEYS if key not in ("keywords", "links", "url")}
_OWN_KEYS["fields"] = Made(lambda fields: isinstance(fields, dict) and fields, "fields")
OWN = Dialect(
    "papershelf's own format",
    fields=_OWN_KEYS,
    usual=True,
    otherwise=_OTHERWISE | {"abstract": "#abstract", "labelled_links": "#links"},
    bookkeeping="",
    unless=UNPUBLISHED,
    prepare=each(_unnested),
    own=True,
)
EXPORT = Dialect(
    "papershelf's own export",
    fields=_OWN_KEYS
    | {"title": Made(lambda title, guess: not _is_true(guess) and title, "title", "title_derived")},
    usual=True,
    bookkeeping="path|topics|related|sources",
    own=True,
)


def _is_true(value: Any) -> bool:
    return string(value).lower() in ("true", "yes")


@functools.lru_cache(512)
def by_keys(keys: tuple[str, ...]) -> tuple[Dialect, bool]:
    """Which of this module's an object is in, and whether the keys rule out every other."""
    if "title_derived" in keys:
        return EXPORT, True
    if set(KEYS).issuperset(keys) or not _CURATORS_ONLY.isdisjoint(keys):
        return OWN, True
    names, titles = set(map(bare, keys)), set(map(bare, FIELDS["title"].keys.split(",")))
    return (ROWS if names & titles and "title" not in names else OWN), False
