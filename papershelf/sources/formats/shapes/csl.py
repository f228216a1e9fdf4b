"""CSL-JSON, and its relatives: Crossref's works and PMLR's front matter."""

import html
import re
from typing import Any

from papershelf.sources.entry import EXPORTED_ID
from papershelf.sources.formats.shapes.shape import Shape, arxiv_in, first, has
from papershelf.sources.recognise.labels import label_of
from papershelf.sources.values import Object, dig, listed, string

_CSL_TYPE = re.compile(
    r"article(-\w+)?|paper-conference|book|chapter|thesis|report|webpage|document|manuscript"
    r"|dataset|software|speech|patent|post(-weblog)?|entry(-\w+)?"
)
_ESCAPED_TAG = re.compile(r"&(?:amp;)?lt;/?[a-z]+(?: [a-z-]+=[^<>]{0,300}?| ?/)?&(?:amp;)?gt;")
_SERIES = re.compile(
    r"(Lecture Notes|Advances|Studies|Communications|Methods|Springer\w*( \w+)?) (in|on|of) "
    r"|.* Series\b"
)
_RETRACTIONS = {"retraction": "retracted", "removal": "retracted", "withdrawal": "withdrawn"}
_ONLY_OURS = has("authors", "year", "venue", "claims", "hidden", "pin_topics", "summary", "notes")


def _is_csl(record: Object) -> bool:
    if has("issued", "container-title", "citation-key", "bibtex_author")(record):
        return True
    typed = _CSL_TYPE.fullmatch(string(record.get("type")))
    return bool(typed or "DOI" in record or dig(record, "author.family")) and not _ONLY_OURS(record)


def _unindented(value: Any) -> str:
    """Crossref indents its tags, which would part CO from its 2."""
    text = string(value)
    return re.sub(r"\n *(?=<(jats:)?sub>)", "", text) if "sub>" in text else text


def _csl_title(record: Object) -> str:
    title, subtitle = _unindented(record.get("title")), _unindented(record.get("subtitle"))
    return f"{title}: {subtitle}" if title and subtitle.lower() not in title.lower() else title


def _csl_date(record: Object) -> str:
    for key in ("issued", "published", "published-print", "published-online", "posted", "date"):
        date = record.get(key)
        date = date[0] if date and isinstance(date, list) else date
        if isinstance(date, dict):
            # Pandoc's YAML names the parts.
            parts = listed(date.get("date-parts")) or [*map(date.get, ("year", "month", "day"))]
            parts = parts[0] if parts and isinstance(parts[0], list) else parts
            date = "-".join(filter(None, map(string, parts))) or first(date, "raw literal")
        if string(date):
            return string(date)
    return ""


def _csl_abstract(record: Object) -> str:
    heading = r"^\s*<(jats:)?title>\s*(abstract|summary)\W{0,3}</(jats:)?title>"
    abstract = _unindented(record.get("abstract"))
    # Some publishers escape their own HTML before they wrap it in JATS.
    if re.search(r"&(amp;)?lt;/(p|div|span|i|b|em|strong|su[bp]|italic|bold)&(amp;)?gt;", abstract):
        abstract = _ESCAPED_TAG.sub(lambda tag: html.unescape(html.unescape(tag[0])), abstract)
    return re.sub(heading, "", abstract, flags=re.I)


def _csl_kind(record: Object) -> str:
    kind = string(first(record, "type genre"))
    # CSL's bare `article` is a preprint, or anything else without a better type.
    return string(record.get("genre")) if kind == "article" else kind


def _csl_venue(record: Object) -> Any:
    venue = first(record, "container-title booktitle event-title event.name event institution.name")
    if record.get("type") in ("book-chapter", "proceedings-article"):
        # Crossref gives a chapter's series and its book in either order, mostly the series first.
        titles = [string(title) for title in listed(venue)]
        books = [title for title in titles if not _SERIES.match(title)] or titles
        return books[-1:] if record["type"] == "book-chapter" else books
    return venue or (record.get("publisher") if _is_institutional(record) else "")


def _is_institutional(record: Object) -> bool:
    """Whether `publisher` is a thesis's school or a report's institution."""
    return (
        record.get("type") in ("thesis", "report")
        and not first(record, "container-title institution.name")
        and record.get("publisher") != dig(record, "custom.publisher")
    )


def _csl_pdf(record: Object) -> Any:
    """Crossref's links for text mining and plagiarism checks mostly need a key."""
    pdfs = [
        link.get("URL")
        for link in listed(record.get("link"))
        if isinstance(link, dict)
        and link.get("content-type") == "application/pdf"
        and link.get("intended-application") not in ("text-mining", "similarity-checking")
    ]
    return first(record, "pdf custom.pdf") or pdfs


def _csl_retraction(record: Object) -> Any:
    """`update-to` is on the notice, and `updated-by` on the paper that it is about."""
    updates = (_RETRACTIONS.get(string(kind)) for kind in listed(dig(record, "updated-by.type")))
    return dig(record, "custom.retraction") or next(filter(None, updates), "")


def _csl_issue(record: Object) -> Any:
    return first(record, "issue number" if record.get("type") == "report" else "issue")


def _csl_links(record: Object) -> list[Any]:
    """PMLR's `extras` are labelled."""
    named = [(label_of(key), string(record.get(key))) for key in ("software", "video")]
    return [*listed(first(record, "custom.labelled_links extras")), *named]


CSL = Shape(
    _is_csl,
    {
        "title": lambda r: dig(r, "custom.title") or _csl_title(r),
        "authors": "author",
        "more_authors": "custom.more_authors",
        "editors": "editor",
        "genre": "genre degree",
        "retraction": _csl_retraction,
        "abstract": _csl_abstract,
        "kind": _csl_kind,
        "date": _csl_date,
        "year": "year",
        "venue": _csl_venue,
        "volume": "volume",
        "issue": _csl_issue,
        "pages": "page article-number",
        "publisher": lambda r: dig(r, "custom.publisher" if _is_institutional(r) else "publisher"),
        "doi": "DOI doi",
        "arxiv": arxiv_in("number archive_location note"),
        "url": "URL url",
        "pdf": _csl_pdf,
        "links": "custom.links",
        "labelled_links": _csl_links,
        "selected": "custom.selected",
        "fields": "custom.fields",
        "keywords": "keyword subject categories",
        "collections": "custom.collections",
        "id": f"custom.{EXPORTED_ID}",
    },
    "html",
    # CSL and Crossref have scores of keys, nearly all with a hyphen or a capital.
    r".*[-A-Z].*|(tex|bibtex|archive|special)_.*|id|type|title|subtitle|author|editor|translator|chair|abstract|genre|degree|issued"
    r"|year|month|date|published|posted|created|deposited|indexed|accessed|accepted|approved|event"
    r"|booktitle|institution|volume|issue|number|pages?|publisher|doi|url|pdf|link|note|custom|extras"
    r"|software|video|keyword|subject|categories|source|language|license|edition|archive|medium"
    r"|section|version|status|score|prefix|member|funder|reference|references|relation|resource"
    r"|assertion|subtype|layout|series|issn|order|cycles|(first|last)page|address|openreview",
)
