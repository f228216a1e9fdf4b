"""CSL-JSON, and its relatives: Crossref's works and PMLR's front matter."""

import re
from typing import Any

from papershelf.sources.entry import EXPORTED_ID
from papershelf.sources.formats.shapes.shape import Shape, arxiv_in, every, first, has
from papershelf.sources.values import Object, dig, listed, string

_CSL_TYPE = re.compile(
    r"article(-\w+)?|paper-conference|book|chapter|thesis|report|webpage|document|manuscript"
    r"|dataset|software|speech|patent|post(-weblog)?|entry(-\w+)?"
)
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
    return re.sub(heading, "", _unindented(record.get("abstract")), flags=re.I)


def _csl_kind(record: Object) -> str:
    kind = string(first(record, "type genre"))
    # CSL's bare `article` is a preprint, or anything else without a better type.
    return string(record.get("genre")) if kind == "article" else kind


def _csl_venue(record: Object) -> Any:
    venue = first(record, "container-title booktitle event-title event.name event institution.name")
    # Crossref names a chapter's series first, and its book last.
    return listed(venue)[-1:] if record.get("type") == "book-chapter" else venue


def _csl_pdf(record: Object) -> Any:
    links = [link for link in listed(record.get("link")) if isinstance(link, dict)]
    pdfs = [link.get("URL") for link in links if link.get("content-type") == "application/pdf"]
    return first(record, "pdf custom.pdf") or pdfs


CSL = Shape(
    _is_csl,
    {
        "title": _csl_title,
        "authors": "author",
        "abstract": _csl_abstract,
        "kind": _csl_kind,
        "date": _csl_date,
        "year": "year",
        "venue": _csl_venue,
        "volume": "volume",
        "issue": "issue",
        "pages": "page",
        "publisher": "publisher",
        "doi": "DOI doi",
        "arxiv": arxiv_in("number archive_location note"),
        "url": "URL url",
        "pdf": _csl_pdf,
        "links": every("custom.links extras.link software video"),
        "keywords": "keyword subject categories",
        "collections": "custom.collections",
        "id": f"custom.{EXPORTED_ID}",
    },
    "html",
)
