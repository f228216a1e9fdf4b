"""Finds the records in a JSON or YAML value, and whose format each one is in."""

from collections.abc import Iterator
from typing import Any

from papershelf.sources.entry import KEYS, Item, UnreadableError, broken, quoted
from papershelf.sources.formats.columns import bare
from papershelf.sources.formats.own import read_own
from papershelf.sources.formats.shapes import SHAPES
from papershelf.sources.values import Columns, Object, string

_ENVELOPES = ("message", "items", "results", "data", "notes", "papers", "references")
_LISTS = frozenset(("papers", "items", "results"))
_RECORD_KEYS = frozenset(("title", "abstract", "doi", "id", "paperid", "paper", "content"))
_OWN_KEYS = frozenset(KEYS)
_OWN_ONLY = frozenset(("title_derived", "claims", "pin_topics", "former_ids"))


def records_in(value: Any) -> list[Any]:
    """Unwrap an API's envelope, or an object of records by their ids."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or (_is_record(value) and not _is_titled_list(value)):
        return [value]
    if wrapped := [value[key] for key in _ENVELOPES if isinstance(value.get(key), list | dict)]:
        more = (record for other in wrapped[1:] if _is_list_of_records(other) for record in other)
        return [*records_in(wrapped[0]), *more]
    if value and all(isinstance(item, dict) and _is_record(item) for item in value.values()):
        return list(value.values())
    if lists := [item for item in value.values() if _is_list_of_records(item)]:
        return [record for records in lists for record in records]
    if len(value) == 1 and isinstance(inner := next(iter(value.values())), dict):
        return records_in(inner)
    if message := string(value.get("error")) or string(value.get("message")):
        raise UnreadableError(f"a service's error, not papers: {quoted(message)}", "fetch it again")
    return [value] if value else []


def read_object(record: Any, columns: Columns) -> Iterator[Item]:
    if record is None:  # Semantic Scholar's answer for an id that it does not know
        return
    if isinstance(record, dict):
        record = record.get("citingPaper") or record.get("citedPaper") or record
    if not isinstance(record, dict):
        yield broken("it is not an object with keys", "give it a `title` or an `abstract` key")
    elif _OWN_KEYS.issuperset(record) or not _OWN_ONLY.isdisjoint(record):
        yield from read_own(record, columns)
    elif string(record.get("draft")).lower() == "true":
        yield broken("it is a draft", "remove `draft: true` to publish it")
    elif record.get("replyto") and "content" in record:
        yield broken("it is a review or a comment, not a paper", "export only the submissions")
    elif shape := next((shape for shape in SHAPES if shape.fits(record)), None):
        yield shape.entry(record)
    else:
        yield from read_own(record, columns)


def _is_record(value: Object) -> bool:
    return not _RECORD_KEYS.isdisjoint(map(bare, value))


def _is_titled_list(value: Object) -> bool:
    """As in {"title": "Reading list", "papers": [...]}."""
    return any(_is_list_of_records(value[key]) for key in value.keys() & _LISTS)


def _is_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(v, dict) and _is_record(v) for v in value)
