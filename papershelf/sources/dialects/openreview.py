"""OpenReview's notes, in versions 1 and 2 of its API."""

import re
from typing import Any

from papershelf.sources.dialects import Dialect, Made, filled
from papershelf.sources.entry import Complaint, Found, Object, Objects, broken, not_public, quoted
from papershelf.sources.recognise.labels import label_of
from papershelf.sources.values import dig, listed, string, strings

_PRESENTED = re.compile(
    r"(.*\d{4}.*?)[ -]\(?(oral|spotlight(?:poster)?|poster|notable.top.\d+%)\)?", re.I
)
_REFUSED = {
    "Desk rejected": re.compile(r"desk.?rejected.submission", re.I),
    "Withdrawn": re.compile(r"withdrawn.submission", re.I),
    "Rejected": re.compile(r"rejected.submission", re.I),
}


def _submissions(found: list[Found]) -> Objects:
    for line, note in found:
        if note.get("replyto"):
            cause = "it is a review or a comment, not a paper"
            yield line, broken(cause, "export only the submissions")
        elif not _is_public(note):
            yield line, not_public("readers", "not everyone")
        elif note.get("ddate"):
            yield line, not_public("ddate", "the date on which it was deleted")
        else:
            for key in (key for key, value in note["content"].items() if not _is_public(value)):
                cause = f"{quoted(key)} is left out, as its `readers` are not everyone"
                remedy = "export the notes again once it is public"
                yield line, Complaint(cause, remedy, counted=True, severity="notice")
            yield line, _flattened(note)


def _is_public(held: Any) -> bool:
    """Of a note or of one value, which without `readers` has those of its note."""
    readers = held.get("readers") if isinstance(held, dict) else None
    return readers is None or "everyone" in strings(readers)


def _content(note: Any) -> Object:
    """Version 2 wraps each value of version 1 in {"value": ...}."""
    content = dig(note, "content")
    items = content.items() if isinstance(content, dict) else ()
    return {
        key: value.get("value") if isinstance(value, dict) else value
        for key, value in items
        if _is_public(value)
    }


def _flattened(note: Object) -> Object:
    content = _content(note)
    for key, value in content.items():
        if label_of(key) and isinstance(value, str) and value.startswith("/"):
            content[key] = f"https://openreview.net{value}"
    decision = _decision(note, content)
    numbers = {key: note[key] for key in ("id", "forum", "number") if key in note}
    return numbers | content | ({"decision": decision} if decision else {}) | {"#note": note}


def _decision(note: Object, content: Object) -> str:
    """It is in a reply, in the name of the venue, or in where the note was filed."""
    replies = listed(dig(note, "details.directReplies") or dig(note, "details.replies"))
    decided = [_content(one).get("decision") for one in (note, *replies)]
    filed = " ".join(
        strings([content.get("venueid"), content.get("venue"), note.get("invitation")])
    )
    refused = [decision for decision, sign in _REFUSED.items() if sign.search(filed)]
    return string([*decided, *refused, _presented(content.get("venue"))[1]])


def _presented(venue: Any) -> tuple[str, str]:
    """The venue and the decision in "ICLR 2024 poster"."""
    found = _PRESENTED.fullmatch(string(venue)[:200])
    if not found:
        return string(venue), ""
    return found[1], found[2].replace("spotlightposter", "spotlight")


def _cited(field: str) -> Made:
    return Made(
        lambda entry: re.findall(rf"\b{field}\s*=\s*\{{([^{{}}]*)\}}", string(entry)), "_bibtex"
    )


OPENREVIEW = Dialect(
    "OpenReview",
    "content",
    {
        "title": "title",
        "authors": "authors",
        "abstract": "abstract",
        "summary": "TLDR one-sentence_summary",
        "kind": Made(lambda entry: "booktitle" in string(entry) and "conference", "_bibtex"),
        "date": Made(
            lambda milliseconds: len(string(milliseconds)) == 13 and milliseconds,
            "#note.pdate #note.odate #note.cdate #note.tcdate",
        ),
        "year": _cited("year"),
        "venue": Made(lambda venue: _presented(venue)[0], "venue"),
        "doi": Made(lambda link: re.findall(r"doi\.org/(.+)", string(link)), "html"),
        "url": filled("https://openreview.net/forum?id={}", "forum id"),
        "links": "html",
        "keywords": "keywords",
    },
    otherwise={"venue": _cited("booktitle")},
    bookkeeping="number|authorids|author_.*|venueid|paperhash|original_pdf|code_of_.*|.*email.*"
    "|submission_guidelines|anonymous_url|no_acknowledgement_section|community_implementations",
    fits=lambda found: isinstance(found.get("content"), dict) and "title" not in found,
    prepare=_submissions,
)
