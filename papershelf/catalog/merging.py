"""Makes one paper of the records that describe it."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from papershelf.catalog.keys import fingerprint
from papershelf.core.model import Paper, Record, Work
from papershelf.text import EMPTY

Value = TypeVar("Value")

FIELDS = Work.__struct_fields__
PREPRINT_VENUE = re.compile(r"(arxiv|corr|biorxiv|medrxiv)\b", re.I)
PLACE_IN_VENUE = ("volume", "issue", "pages", "publisher")


def content(record: Record) -> bytes:
    """What a record says, wherever it stands: breaks ties without looking at file names."""
    return msgspec.json.encode(msgspec.structs.astuple(record)[: len(FIELDS)])


def preference(record: Record) -> tuple[object, ...]:
    """Sorts the curator's record first, then published versions, then the fullest."""
    says = content(record)
    published = bool(record.venue or record.doi) and not is_preprint(record)
    return not record.id, not published, not record.doi, not record.title, -len(says), says


def merge(records: Sequence[Record], **identity: Any) -> Paper:
    """Merge records that are in order of preference."""
    fields = dict(zip(FIELDS, msgspec.structs.astuple(records[0]), strict=False))
    if len(records) > 1:
        fields = {
            name: value or next(filter(None, (getattr(other, name) for other in records)), value)
            for name, value in fields.items()
        }
        fields |= _citation(records) | _collected(records, fields)
    # The curator's record comes first: it is where a problem with the paper is mended.
    in_order = sorted(records, key=lambda record: (not record.id, record.source))
    return Paper(**fields, **identity, sources=tuple(record.source for record in in_order))


def is_preprint(work: Work) -> bool:
    return work.kind == "preprint" or bool(PREPRINT_VENUE.match(work.venue))


def _citation(records: Sequence[Record]) -> dict[str, Any]:
    """The fields that make sense only together, so that no citation mixes two versions."""
    dated = next((record for record in records if record.year), records[0])
    venue = next((record for record in records if record.venue), records[0])
    same_version = [r for r in records if r.id or is_preprint(r) == is_preprint(venue)]
    return {
        "month": dated.month,
        "day": dated.day,
        "summary_by": next((r.summary_by for r in records if r.summary), ""),
        **{
            name: next(filter(None, (getattr(record, name) for record in same_version)), "")
            for name in ("kind", *PLACE_IN_VENUE)
        },
    }


def _collected(records: Sequence[Record], chosen: dict[str, Any]) -> dict[str, Any]:
    """The fields in which every record's values are kept."""
    abstracts = _distinct(
        (a for r in records for a in (r.abstract, *r.other_abstracts)), fingerprint
    )
    links = [link for record in records for link in (record.url, record.pdf, *record.links)]
    links += [
        f"https://arxiv.org/abs/{r.arxiv}" for r in records if r.arxiv not in ("", chosen["arxiv"])
    ]
    curator = records[0]
    keywords = (keyword for record in records for keyword in record.keywords)
    return {
        "abstract": abstracts[0] if abstracts else EMPTY,
        "other_abstracts": abstracts[1:],
        "links": _distinct(
            (link for link in links if link not in (chosen["url"], chosen["pdf"])), str
        ),
        "collections": _distinct((name for r in records for name in r.collections), str.casefold),
        "keywords": curator.keywords
        if curator.id and curator.keywords
        else _distinct(keywords, str.casefold),
        "notes": "\n\n".join(_distinct((record.notes for record in records), str)),
    }


def _distinct(values: Iterable[Value], key: Callable[[Value], str]) -> tuple[Value, ...]:
    first: dict[str, Value] = {}
    for value in filter(None, values):
        first.setdefault(key(value), value)
    return tuple(first.values())
