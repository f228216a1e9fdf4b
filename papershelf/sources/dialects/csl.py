"""CSL-JSON, and its relatives: Crossref's works and PMLR's front matter."""

import html
import re
from typing import Any

from papershelf.sources.dialects import Dialect, Made, arxiv_in, with_subtitle
from papershelf.sources.dialects.usual import UNPUBLISHED
from papershelf.sources.entry import EXPORTED_ID, Object
from papershelf.sources.values import dig, listed, string, strings

_TYPE = re.compile(
    r"article(-\w+)?|paper-conference|book|chapter|thesis|report|webpage|document|manuscript"
    r"|dataset|software|speech|patent|post(-weblog)?|entry(-\w+)?"
)
_ESCAPED_TAG = re.compile(r"&(?:amp;)?lt;/?[a-z]+(?: [a-z-]+=[^<>]{0,300}?| ?/)?&(?:amp;)?gt;")
_SERIES = re.compile(
    r"(Lecture Notes|Advances|Studies|Communications|Methods|Springer\w*( \w+)?) (in|on|of) "
    r"|.* Series\b"
)
_RETRACTIONS = {"retraction": "retracted", "removal": "retracted", "withdrawal": "withdrawn"}
_NEVER_CSL = frozenset(
    ("authors", "year", "venue", "journal", "hidden", "summary", "notes", "Title", "Authors")
)
_DATES = (
    "issued",
    "published",
    "published-print",
    "published-online",
    "posted",
    "approved",
    "date",
)


def _is_csl(found: Object) -> bool:
    if not found.keys().isdisjoint(("issued", "container-title", "citation-key", "bibtex_author")):
        return True
    is_like = _TYPE.fullmatch(string(found.get("type"))) or "DOI" in found
    return bool(is_like or dig(found, "author.family")) and _NEVER_CSL.isdisjoint(found)


def _unindented(value: Any) -> str:
    """Crossref indents its tags, which would separate CO from its 2."""
    text = string(value)
    return re.sub(r"\n *(?=<(jats:)?sub>)", "", text) if "sub>" in text else text


def _title(ours: Any, *parts: Any) -> str:
    """Our own export keeps a title's formulas apart, since CSL has none."""
    return string(ours) or with_subtitle(*map(_unindented, parts))


def _date(*dates: Any) -> str:
    for date in (listed(one)[0] for one in dates if one):
        parts = listed(dig(date, "date-parts"))
        parts = parts or [dig(date, part) for part in ("year", "month", "day")]
        parts = parts[0] if isinstance(parts[0], list) else parts
        if written := "-".join(strings(parts)) or string(
            [dig(date, "raw"), dig(date, "literal"), date]
        ):
            return written
    return ""


def _abstract(value: Any) -> str:
    heading = r"^\s*<(jats:)?title>\s*(abstract|summary)\W{0,3}</(jats:)?title>"
    abstract = _unindented(value)
    # Some publishers escape their own HTML before they wrap it in JATS.
    if re.search(r"&(amp;)?lt;/(p|div|span|i|b|em|strong|su[bp]|italic|bold)&(amp;)?gt;", abstract):
        abstract = _ESCAPED_TAG.sub(lambda tag: html.unescape(html.unescape(tag[0])), abstract)
    return re.sub(heading, "", abstract, flags=re.I)


def _venue(venue: Any, type_: Any) -> Any:
    """Crossref gives a chapter's series and its book in either order, mostly the series first."""
    if type_ not in ("book-chapter", "proceedings-article"):
        return venue
    books = [title for title in strings(venue) if not _SERIES.match(title)] or strings(venue)
    return books[-1:] if type_ == "book-chapter" else books


CSL = Dialect(
    "CSL-JSON",
    "issued container-title citation-key bibtex_author type DOI author",
    {
        "title": Made(_title, "custom.title", "title", "subtitle"),
        "authors": "author",
        "editors": "editor",
        "abstract": Made(_abstract, "abstract"),
        # CSL's bare `article` is a preprint, or anything else without a better type.
        "kind": Made(
            lambda type_, genre: genre if type_ in (None, "article") else type_, "type", "genre"
        ),
        "genre": "genre degree",
        "date": Made(_date, *_DATES),
        "year": "year",
        "venue": Made(
            _venue,
            "container-title booktitle event-title event.name event institution.name",
            "?type",
        ),
        "issue": "issue",
        "volume": "volume",
        "pages": "page pages",
        "article_number": "article-number",
        "publisher": "custom.publisher",
        "doi": "DOI",
        "arxiv": arxiv_in("number", "archive_location", "note"),
        "url": "URL",
        # Crossref's links for text mining and plagiarism checks mostly need a key.
        "pdf": "pdf custom.pdf link[content-type=application/pdf]"
        "[intended-application!=text-mining|similarity-checking].URL",
        "labelled_links": "custom.labelled_links extras",
        "keywords": "keyword subject categories",
        "id": f"custom.{EXPORTED_ID}",
        **{
            key: f"custom.{key}"
            for key in ("more_authors", "retraction", "links", "selected", "fields", "collections")
        },
    },
    otherwise={
        "issue": Made(lambda number, type_: type_ == "report" and number, "number", "?type"),
        # `update-to` is on the notice, and `updated-by` on the paper that it is about.
        "retraction": Made(
            lambda kinds: list(map(_RETRACTIONS.get, strings(kinds))), "updated-by.type"
        ),
    },
    markup="html",
    # CSL and Crossref have scores of keys, nearly all with a hyphen or a capital.
    bookkeeping=r".*[-A-Z].*|(tex|bibtex|archive|special)_.*|id|translator|chair|month|created"
    r"|deposited|indexed|accessed|accepted|source|language|license|edition|archive|medium|section"
    r"|version|status|score|prefix|member|funder|references?|relation|resource|assertion|subtype"
    r"|layout|series|issn|order|cycles|(first|last)page|address|openreview",
    unless=UNPUBLISHED,
    fits=_is_csl,
    issuer="publisher",
)
