"""Our own format, one object a line."""

from collections.abc import Iterator
from typing import Any

import msgspec

from papershelf.core.fields import Slot
from papershelf.core.model import Catalog, Work
from papershelf.core.times import in_order_of_time
from papershelf.export.spelling import iso_date, known, label
from papershelf.text import Name
from papershelf.text.parse import as_source


def write_jsonl(catalog: Catalog) -> Iterator[str]:
    topic_names = {topic.slug: topic.name for topic in catalog.topics}
    for paper in catalog.papers:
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
    fields = {
        "title": as_source(work.title),
        "authors": [_person(name) for name in work.authors],
        "more_authors": work.more_authors,
        "editors": [_person(name) for name in work.editors],
        "abstract": as_source(work.abstract),
        "other_abstracts": [as_source(text) for text in work.other_abstracts],
        "summary": as_source(work.summary),
        "summary_by": work.summary_by,
        "notes": work.notes,
        "kind": work.kind,
        "year": work.year,
        "date": iso_date(work) if work.month else "",
        "venue": label(work.venue),
        "volume": label(work.volume),
        "issue": label(work.issue),
        "pages": label(work.pages),
        "publisher": label(work.publisher),
        "doi": work.doi,
        "arxiv": work.arxiv,
        "url": work.url,
        "pdf": work.pdf,
        "links": work.links,
        "labelled_links": [
            {"label": label(link.label), "url": link.url} for link in work.labelled_links
        ],
        "image": work.image,
        "selected": work.selected,
        "fields": {name: list(map(label, values)) for name, values in work.fields.items()},
        "keywords": [label(keyword) for keyword in work.keywords],
        "collections": [label(name) for name in work.collections],
        "pin_topics": [label(name) for name in work.pin_topics],
    }
    rare = {
        "author_note": label(work.author_note),
        "genre": label(work.genre),
        "retraction": work.retraction,
        "source_topics": [list(map(label, path)) for path in work.source_topics],
    }
    return {key: None if value == "" else value for key, value in fields.items()} | known(rare)


def _person(name: Name) -> dict[str, str]:
    person = {"given": name.given, "family": name.family}
    return person | known({"suffix": name.suffix, "marks": name.marks})
