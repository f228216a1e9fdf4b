"""Makes one paper of the records that describe it."""

import functools
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

import msgspec

from papershelf.catalog.keys import destination, fingerprint
from papershelf.core import paths
from papershelf.core.fields import FIELDS, Merge, Slot
from papershelf.core.model import LabelledLink, Paper, Record, Work
from papershelf.text import EMPTY

Value = TypeVar("Value")

NAMES = Work.__struct_fields__
PREPRINT_VENUE = re.compile(
    r"^(corr|ssrn|eccc|electron\w*\.? colloq\w*|research square)\b|[ra]xiv\b"
    r"|\b(preprints?|e-?prints?|working papers?|under review|submitted)\b",
    re.I,
)
RETRACTIONS = ("retracted", "withdrawn", "")
"""The gravest first."""


def content(record: Record) -> bytes:
    """What a record says, wherever it stands: breaks ties without looking at file names."""
    return msgspec.json.encode(msgspec.structs.astuple(record)[: NAMES.index("bibtex_key")])


def preference(record: Record) -> tuple[object, ...]:
    """Sorts the curator's record first, then published versions, then the fullest."""
    says = content(record)
    published = bool(record.venue or record.doi) and not is_preprint(record)
    return not record.id, not published, not record.doi, not record.title, -len(says), says


def merge(records: Sequence[Record], id_: str = "", first_seen: str = "") -> Paper:
    """Merge records that are in order of preference."""
    fields = dict(zip(NAMES, msgspec.structs.astuple(records[0]), strict=False))
    if len(records) > 1:
        venue = next((record for record in records if record.venue), records[0])
        version = [r for r in records if r.id or is_preprint(r) == is_preprint(venue)]
        for name in NAMES:
            rule = FIELDS[name].merge
            values = [getattr(one, name) for one in (version if rule == "version" else records)]
            fields[name] = _merged(values, rule, is_curated=bool(records[0].id))
        fields |= _citation(records) | _authorship(records) | _collected(records)
        fields |= _links(records, fields)
        braced = (r.bibtex_title for r in records if r.title == fields["title"])
        fields["bibtex_title"] = next(filter(None, braced), "")
        # The curator's record comes first: it is where a problem with the paper is corrected.
        records = sorted(records, key=lambda record: (not record.id, record.source))
    sources = tuple([record.source for record in records])
    return Paper(**fields, id=id_, first_seen=first_seen, sources=sources)


@functools.lru_cache(maxsize=1024)
def _is_preprint_server(venue: str) -> bool:
    return bool(PREPRINT_VENUE.search(venue))


def is_preprint(work: Work) -> bool:
    return work.kind == "preprint" or _is_preprint_server(work.venue)


def _merged(values: list[Any], rule: Merge, *, is_curated: bool) -> Any:
    if rule == "all" or (rule == "curated" and not (is_curated and values[0])):
        return _distinct((value for own in values for value in own), str.casefold)
    return next(filter(None, values), values[0])


def _citation(records: Sequence[Record]) -> dict[str, Any]:
    """The fields that make sense only together, so that no citation mixes two versions."""
    dated = next((record for record in records if record.year), records[0])
    return {
        "month": dated.month,
        "day": dated.day,
        "retraction": min({record.retraction for record in records}, key=RETRACTIONS.index),
        "summary_by": next((r.summary_by for r in records if r.summary), ""),
    }


def _authorship(records: Sequence[Record]) -> dict[str, Any]:
    """One record's list: the curator's, else a whole one, and with marks if any has them."""

    def rank(record: Record) -> tuple[bool, ...]:
        has_marks = any(name.marks for name in record.authors)
        return not record.authors, not record.id, record.more_authors, not has_marks

    chosen, first = min(records, key=rank), records[0]
    note = (first.id and first.author_note) or chosen.author_note
    return {"authors": chosen.authors, "more_authors": chosen.more_authors, "author_note": note}


def _links(records: Sequence[Record], chosen: dict[str, Any]) -> dict[str, Any]:
    """Every record's links. A PDF that the owner keeps in the catalog is the main one."""
    pdfs = [record for record in records if record.pdf]
    pdfs.sort(key=lambda record: (not record.id, not paths.is_local(record.pdf)))
    pdf = pdfs[0].pdf if pdfs else ""
    links = [link for record in records for link in (record.url, record.pdf, *record.links)]
    links += [
        f"https://arxiv.org/abs/{r.arxiv}" for r in records if r.arxiv not in ("", chosen["arxiv"])
    ]
    links = [link for link in links if link not in (chosen["url"], pdf)]
    labelled = [link for record in records for link in record.labelled_links]
    labelled += [LabelledLink("PDF", link) for link in links if paths.is_local(link)]
    return {
        "pdf": pdf,
        "links": _distinct((link for link in links if not paths.is_local(link)), str),
        "labelled_links": _distinct(labelled, lambda link: destination(link.url)),
    }


def _collected(records: Sequence[Record]) -> dict[str, Any]:
    """The fields that keep every record's values, each in an order or a shape of its own."""
    abstracts = _distinct(
        (a for r in records for a in (r.abstract, *r.other_abstracts)), fingerprint
    )
    # A paper's main topic is the heading under which it is first listed.
    listed = sorted(records, key=lambda record: record.source)
    is_curated = bool(records[0].id)
    names = dict.fromkeys(name for record in records for name in record.fields)
    return {
        "abstract": abstracts[0] if abstracts else EMPTY,
        "other_abstracts": abstracts[1:],
        "slots": _slots(records[:1] if is_curated and records[0].slots else listed),
        "source_topics": _distinct((path for r in listed for path in r.source_topics), str),
        "fields": {
            name: _merged(
                [r.fields.get(name, ()) for r in records], "curated", is_curated=is_curated
            )
            for name in names
        },
        "notes": "\n\n".join(_distinct((record.notes for record in records), str)),
    }


def _slots(records: Sequence[Record]) -> tuple[Slot, ...]:
    slots = (slot for record in records for slot in record.slots)
    return _distinct(slots, lambda slot: f"{slot.start} {slot.room}")


def _distinct(values: Iterable[Value], key: Callable[[Value], str]) -> tuple[Value, ...]:
    first: dict[str, Value] = {}
    for value in filter(None, values):
        first.setdefault(key(value), value)
    return tuple(first.values())
