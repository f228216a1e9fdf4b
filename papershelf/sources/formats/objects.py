"""Finds the records in a JSON or YAML value, and whose format each one is in."""

import re
from collections.abc import Iterator
from typing import Any

from papershelf.sources.entry import KEYS, Item, UnreadableError, broken, quoted
from papershelf.sources.formats.own import CURATORS_ONLY, read_own
from papershelf.sources.values import Columns, Object, bare, dig, string

_ENVELOPES = ("message", "items", "results", "data", "notes", "papers", "references")
# Europe PMC, and ORCID's record, activities, works and list of works.
_NESTED = (
    "resultList.result",
    "activities-summary.works.group",
    "works.group",
    "group",
    "bulk.work",
)
_LISTS = frozenset(("papers", "items", "results"))
_RECORD_KEYS = frozenset(("title", "abstract", "doi", "id", "paperid", "paper", "content"))
_OWN_KEYS = frozenset(KEYS)
_GROUPED = ("papers", "items", "publications", "pubs", "entries", "list")
_YEAR = re.compile(r"(19|20)\d\d")


def records_in(value: Any) -> list[Any]:
    """Unwrap an API's envelope, or an object of records by their ids."""
    if isinstance(value, list):
        return [record for item in value for record in _ungrouped(item)]
    if not isinstance(value, dict) or (_is_record(value) and not _is_titled_list(value)):
        return [value]
    for path in _NESTED:
        if isinstance(nested := dig(value, path), list) and (
            path != "group" or dig(nested, "work-summary")
        ):
            return nested
    if wrapped := [value[key] for key in _ENVELOPES if isinstance(value.get(key), list | dict)]:
        more = (record for other in wrapped[1:] if _is_list_of_records(other) for record in other)
        beside = (item for key, item in value.items() if key not in _ENVELOPES)
        papers = (record for item in beside if _is_list_of_papers(item) for record in item)
        return [*records_in(wrapped[0]), *more, *papers]
    if value and all(isinstance(item, dict) and _is_record(item) for item in value.values()):
        return list(value.values())
    if lists := {name: item for name, item in value.items() if _is_list_of_records(item)}:
        return [
            record
            for name, records in lists.items()
            for record in _with_heading(
                records_in(records), name if len(lists) > 1 or _YEAR.fullmatch(name) else ""
            )
        ]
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
    elif _OWN_KEYS.issuperset(record) or not CURATORS_ONLY.isdisjoint(record):
        yield from read_own(record, columns)
    elif string(record.get("draft")).lower() == "true":
        yield broken("it is a draft", "remove `draft: true` to publish it")
    elif record.get("replyto") and "content" in record:
        yield broken("it is a review or a comment, not a paper", "export only the submissions")
    else:
        from papershelf.sources.formats.shapes import SHAPES

        shape = next((shape for shape in SHAPES if shape.fits(record)), None)
        yield from [shape.entry(record)] if shape else read_own(record, columns)


def _ungrouped(item: Any) -> list[Any]:
    """The records of {"year": 2021, "papers": [...]}, each with what the group says of it."""
    if not isinstance(item, dict) or item.keys().isdisjoint(_GROUPED) or "abstract" in item:
        return [item]
    key = next((key for key in _GROUPED if _is_list_of_records(item.get(key))), None)
    if not key or "authors" in item:
        return [item]
    records = records_in(item[key])
    for name in item.keys() & ("year", "title", "name", "heading"):
        _with_heading(records, string(item[name]))
    for record in filter(lambda record: isinstance(record, dict), records):
        for name in sorted(
            item.keys() - {key, "year", "title", "name", "heading", "id", "description"}
        ):
            record.setdefault(name, item[name])
    return records


def _with_heading(records: list[Any], heading: str) -> list[Any]:
    """Changed in place, because YAML's reader knows each record's line by its identity."""
    for record in records:
        if isinstance(record, dict) and heading:
            if not _YEAR.fullmatch(heading):
                record.setdefault("group", heading)
            elif not record.get("date"):
                record.setdefault("year", heading)
    return records


def _is_record(value: Object) -> bool:
    return not _RECORD_KEYS.isdisjoint(map(bare, value))


def _is_titled_list(value: Object) -> bool:
    """As in {"title": "Reading list", "papers": [...]}."""
    return any(_is_list_of_records(value[key]) for key in value.keys() & _LISTS)


def _is_list_of_records(value: Any) -> bool:
    return isinstance(value, list) and any(
        isinstance(v, dict) and (_is_record(v) or "papers" in v) for v in value
    )


def _is_list_of_papers(value: Any) -> bool:
    """Surer than a list of records, which may be a page's sections."""
    return _is_list_of_records(value) and all(
        isinstance(one, dict) and "title" in one and ("authors" in one or "author" in one)
        for one in value
    )
