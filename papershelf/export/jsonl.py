"""Our own format, one object a line."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from papershelf.core.fields import FIELDS, Form, Slot
from papershelf.core.model import Catalog, Paper, Work
from papershelf.core.times import in_order_of_time
from papershelf.export.spelling import iso_date, known, label
from papershelf.text import Name
from papershelf.text.parse import as_source


def write_jsonl(catalog: Catalog) -> Iterator[str]:
    topic_names = {topic.slug: topic.name for topic in catalog.topics}
    for paper in _in_order_of_headings(catalog):
        yield _line(
            {
                "id": paper.id,
                "path": paper.path,
                "title": None,
                "title_derived": paper.title_derived,
            }
            | _fields(paper)
            | {
                "slots": [_slot(slot) for slot in in_order_of_time(paper.slots)],
                "topics": [topic_names[slug] for slug in paper.topics if slug in topic_names],
                "related": [relative.id for relative in paper.related],
                "sources": paper.sources,
            }
        )


def _in_order_of_headings(catalog: Catalog) -> list[Paper]:
    """A source's topics stand in the order of their first use, so this keeps it when read back."""
    places = {topic.slug: place for place, topic in enumerate(catalog.topics) if not topic.found}

    def last_heading(paper: Paper) -> int:
        own = paper.topics if paper.source_topics else ()
        return max((places.get(slug, 0) for slug in own), default=len(catalog.topics))

    return sorted(catalog.papers, key=last_heading)


def record_line(record: Work) -> str:
    """What is known of a record, without an id: an import in our own format."""
    slots = [known(msgspec.structs.asdict(slot)) for slot in record.slots]
    return _line(known(_fields(record) | {"slots": slots}))


def _slot(slot: Slot) -> dict[str, str | None]:
    place = {"room": label(slot.room) or None, "session": label(slot.session) or None}
    return {"start": slot.start, "end": slot.end, **place}


def _line(fields: dict[str, Any]) -> str:
    return msgspec.json.encode(fields).decode() + "\n"


def _fields(work: Work) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, field, spell in _WRITTEN:
        value = getattr(work, name)
        if value or not field.rare:
            spelled = list(map(spell, value)) if field.many else spell(value)
            fields[name] = None if spelled == "" else spelled
        if name == "year":
            fields["date"] = iso_date(work) if work.month else None
    return fields


def _person(name: Name) -> dict[str, str]:
    person = {"given": name.given, "family": name.family}
    return person | known({"suffix": name.suffix, "marks": name.marks})


_SPELLINGS: dict[Form, Callable[[Any], Any]] = {
    "text": as_source,
    "label": label,
    "person": _person,
    "link": lambda link: {"label": label(link.label), "url": link.url},
    "path": lambda path: list(map(label, path)),
    "table": lambda table: {name: list(map(label, values)) for name, values in table.items()},
}
_WRITTEN = [
    (name, field, _SPELLINGS.get(field.form, lambda value: value))
    for name, field in FIELDS.items()
    if name in Work.__struct_fields__ and not field.derived
    # `date` holds the month and the day, and an export's slots have less than a record's.
    if name not in ("month", "day", "slots")
]
