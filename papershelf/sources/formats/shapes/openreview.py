"""OpenReview's notes, in versions 1 and 2 of its API."""

import re
from collections.abc import Callable
from typing import Any

from papershelf.sources.formats.shapes.shape import Shape, filled, first
from papershelf.sources.recognise.labels import label_of
from papershelf.sources.values import Object, listed, string

_PRESENTED = re.compile(
    r"(.*\d{4}.*?)[ -]\(?(oral|spotlight(?:poster)?|poster|notable.top.\d+%)\)?", re.I
)
_REFUSED = {
    "Desk rejected": re.compile(r"desk.?rejected.submission", re.I),
    "Withdrawn": re.compile(r"withdrawn.submission", re.I),
    "Rejected": re.compile(r"rejected.submission", re.I),
}


def _content(note: Object) -> Object:
    """Version 2 wraps each value of version 1 in {"value": ...}."""
    content = note.get("content")
    items = content.items() if isinstance(content, dict) else ()
    return {key: value.get("value") if isinstance(value, dict) else value for key, value in items}


def _at(*keys: str) -> Callable[[Object], Any]:
    return lambda note: next(filter(None, map(_content(note).get, keys)), "")


def _cited(note: Object, field: str) -> str:
    cited = re.search(rf"\b{field}\s*=\s*\{{([^{{}}]*)\}}", string(_at("_bibtex")(note)))
    return cited[1] if cited else ""


def _date(note: Object) -> str:
    milliseconds = string(first(note, "pdate odate cdate tcdate"))
    return milliseconds if len(milliseconds) == 13 else ""


def _presented(note: Object) -> tuple[str, str]:
    """The venue and the decision in "ICLR 2024 poster"."""
    venue = string(_at("venue")(note))
    found = _PRESENTED.fullmatch(venue[:200])
    return (found[1], found[2].replace("spotlightposter", "spotlight")) if found else (venue, "")


def _decision(note: Object) -> str:
    """It is in a reply, in the name of the venue, or in where the note was filed."""
    replies = listed(first(note, "details.directReplies details.replies"))
    decided = [_content(one).get("decision") for one in (note, *replies) if isinstance(one, dict)]
    filed = " ".join(
        map(string, (*map(_content(note).get, ("venueid", "venue")), note.get("invitation")))
    )
    refused = [decision for decision, sign in _REFUSED.items() if sign.search(filed)]
    return string([*decided, *refused, _presented(note)[1]])


def _keys(note: Object) -> Object:
    content = _content(note)
    for key, value in content.items():
        if label_of(key) and isinstance(value, str) and value.startswith("/"):
            content[key] = f"https://openreview.net{value}"
    numbers = {key: note[key] for key in ("id", "forum", "number") if key in note}
    return numbers | content | ({"decision": found} if (found := _decision(note)) else {})


OPENREVIEW = Shape(
    lambda record: isinstance(record.get("content"), dict) and "title" not in record,
    {
        "title": _at("title"),
        "authors": _at("authors"),
        "abstract": _at("abstract"),
        "summary": _at("TLDR", "TL;DR", "one-sentence_summary"),
        "kind": lambda note: "conference" if _cited(note, "booktitle") else "",
        "date": _date,
        "year": lambda note: _cited(note, "year"),
        "venue": lambda note: _presented(note)[0] or _cited(note, "booktitle"),
        "doi": lambda note: re.findall(r"doi\.org/(.+)", string(_at("html")(note))),
        "url": filled("https://openreview.net/forum?id={}", "forum id"),
        "links": _at("html"),
        "keywords": _at("keywords"),
    },
    known="id|forum|number|title|authors|authorids|author_.*|abstract|TL;?DR|one-sentence_summary"
    "|venue|venueid|html|keywords|_bibtex|paperhash|original_pdf|code_of_.*|submission_guidelines"
    "|anonymous_url|no_acknowledgement_section|.*email.*|community_implementations",
    keys=_keys,
)
