"""Finds the records in a JSON or YAML value: in a service's envelope, in groups, or by id."""

import functools
import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from papershelf.core.fields import FIELDS
from papershelf.sources.dialects.schedules import schedule_in
from papershelf.sources.entry import Complaint, Object, UnreadableError, broken, quoted
from papershelf.sources.values import bare, dig, listed, string

_ENVELOPES = ("resultList.result", "activities-summary.works.group", "works.group", "bulk.work")
"""Europe PMC's and ORCID's, which have other things with titles beside their papers."""
_LISTS = frozenset(
    ("papers", "publications", "pubs", "works", "items", "entries", "list", "results")
)
_WRAPPERS = _LISTS | {"message", "data", "notes", "references", "articles"}
_TITLES = frozenset(bare(key) for key in FIELDS["title"].keys.split(",")) - {"name", "paper"}
_ONLY_OF_A_PAPER = frozenset(("abstract", "doi", "content", "worksummary", "itemtype"))
_OF_A_RECORD = _TITLES | _ONLY_OF_A_PAPER | {"id", "paperid", "paper", "parentcollection"}
_OF_A_PAPER = frozenset(("authors", "author", "creators", "doi", "abstract", "journal", "venue"))
_HEADINGS = ("year", "title", "name", "heading")
_YEAR = re.compile(r"(19|20)\d\d")


Records: TypeAlias = Iterator[Object | Complaint | None]
"""None keeps the place of an item that is null."""


def records_in(value: Any) -> Records:
    """They are changed in place, because YAML's reader knows each one's line by its identity."""
    if schedule := schedule_in(value):
        return iter(schedule)
    if isinstance(value, dict) and not _is_record(value) and not _inner(value):
        if message := string(value.get("error")) or string(value.get("message")):
            cause = f"a service's error, not papers: {quoted(message)}"
            raise UnreadableError(cause, "fetch it again")
        return iter([value] if value else [])
    return _walk(value, is_item=False)


def _walk(value: Any, *, is_item: bool) -> Records:
    if isinstance(value, list):
        for item in value:
            yield from _walk(item, is_item=True)
    elif isinstance(value, dict):
        yield from _unpacked(value, inner, is_item) if (inner := _inner(value)) else [value]
    elif value is None:  # Semantic Scholar's answer for an id that it does not know
        yield from [None] * is_item
    else:
        yield broken("it is not an object with keys", "give it a `title` or an `abstract` key")


def _unpacked(group: Object, inner: Object, is_item: bool) -> Records:
    """Each record gets what its group says of it: {"year": 2021, "papers": [...]}."""
    for key, held in inner.items():
        is_heading = key not in _WRAPPERS and (len(inner) > 1 or _YEAR.fullmatch(key))
        is_group = is_item and isinstance(held, list)
        headings = [string(group.get(name)) for name in _HEADINGS] if is_group else []
        common = group.keys() - {*inner, *_HEADINGS, "id", "description"} if is_group else ()
        if is_heading and not (isinstance(held, dict) and _is_record(held)):
            headings.insert(0, key)
        for record in _walk(held, is_item=False):
            if isinstance(record, dict):
                _inherit(record, headings, {name: group[name] for name in sorted(common)})
            yield record
    for key, held in group.items():
        if key not in inner and isinstance(held, list) and (title := string(dig(held, "title"))):
            cause = f"the list {quoted(key)} is not read as papers, such as {quoted(title)}"
            yield Complaint(cause, "if they are, give them `authors`", severity="notice")


def _inherit(record: Object, headings: list[str], common: Object) -> None:
    for heading in filter(None, headings):
        if not _YEAR.fullmatch(heading):
            record.setdefault("group", heading)
        elif not record.get("date"):
            record.setdefault("year", heading)
    for key, value in common.items():
        record.setdefault(key, value)


def _inner(value: Object) -> Object:
    """What of an object holds records. Nothing, if it is one itself."""
    names = _names(tuple(value))
    if _is_record(value):
        is_paper = "authors" in names or not names.isdisjoint(_ONLY_OF_A_PAPER)
        if is_paper or (names.isdisjoint(_LISTS) and not names.isdisjoint(_OF_A_PAPER)):
            return {}
        lists = {key: held for key, held in value.items() if _has_records(held, key)}
        return {key: held for key, held in lists.items() if key in _LISTS or _are_papers(held, key)}
    if isinstance(value.get("items"), list) and isinstance(value.get("collections"), dict):
        # Better BibTeX's JSON.
        folders = (one for one in value["collections"].values() if isinstance(one, dict))
        return {"items": [*value["items"], *(one | {"itemType": "collection"} for one in folders)]}
    for path in _ENVELOPES:
        if (nested := dig(value, path)) and isinstance(nested, list):
            return {"list": nested}
    held = {key: item for key, item in value.items() if _holds_records(item, key)}
    if held.keys().isdisjoint(_WRAPPERS):
        return held
    return {key: item for key, item in held.items() if key in _WRAPPERS or _are_papers(item, key)}


def _holds_records(value: Any, key: str) -> bool:
    if isinstance(value, dict):
        return _is_record(value) or bool(_inner(value))
    return isinstance(value, list) and (
        key in _WRAPPERS or any(_holds_records(item, "") for item in value)
    )


def _has_records(value: Any, key: str) -> bool:
    return isinstance(value, list) and any(_holds_records(item, key) for item in value)


def _are_papers(value: Any, key: str) -> bool:
    """Surer than records, which may be a page's sections; and not what a paper cites."""
    names = (_names(tuple(one)) if isinstance(one, dict) else set() for one in listed(value))
    is_about_others = re.search("ref|cit|relat|version", key, re.I)
    return not is_about_others and any(one & _TITLES and one & _OF_A_PAPER for one in names)


def _is_record(value: Object) -> bool:
    names = _names(tuple(value))
    if not names.isdisjoint(_OF_A_RECORD) or {"name", "authors"} <= names:
        return True
    if isinstance(value.get("citation"), str) and names.isdisjoint(_WRAPPERS):
        return True
    is_flat = not any(isinstance(one, dict | list) for one in value.values())
    return is_flat and "name" in names and not names.isdisjoint((*_OF_A_PAPER, "url", "link"))


@functools.lru_cache(512)
def _names(keys: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(bare, keys))
