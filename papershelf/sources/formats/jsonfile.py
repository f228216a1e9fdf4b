"""JSON, and JSON lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from papershelf.sources.entry import MAX_DEPTH, Item, Items, UnreadableError, broken, too_deep
from papershelf.sources.formats.objects import read_object, records_in
from papershelf.sources.values import Columns, Object

# Numbers stay text, so that the arXiv id 2101.00010 keeps its zero; pandas writes NaN for nothing.
_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False
)
_FLAT = msgspec.json.Decoder(dict[str, str | int | bool | list[str] | None])
_NOT_JSON = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//.*|,(?=\s*[\]}])')
"""A string, which stays; or a comment or a trailing comma."""
_BETWEEN_VALUES = re.compile(r"[\s,]*")


def is_json(head: str) -> bool:
    return bool(re.match(r'\s*(\[\s*(\{\s*["}]|\]|null)|\{\s*["}])', head))


def is_json_lines(head: str, suffix: str) -> bool:
    lines = [line.strip() for line in head.split("\n", 20)[:20] if line.strip()]
    if not lines or lines[0] == "{" or lines[0].startswith("[") or lines[0].endswith("["):
        return False
    objects = sum(line.startswith(('{"', '{ "')) for line in lines)
    if suffix in (".jsonl", ".ndjson"):
        return any(line.startswith("{") for line in lines)
    return objects >= max(2, len(lines) / 2) and lines[0].endswith("}")


def read_json(text: str, columns: Columns) -> Items:
    records = (record for value in _forgiving_values(text) for record in records_in(value))
    for number, record in enumerate(records, 1):
        for item in read_object(record, columns):
            yield number, item


def read_json_line(line: str, columns: Columns) -> Iterator[Item]:
    record = _flat_record(line)
    return read_object(record, columns) if record else _read_any_line(line, columns)


def _flat_record(line: str) -> Object | None:
    """Most lines are one paper, with nothing to forgive or to unwrap."""
    try:
        record = _FLAT.decode(line)
    except ValueError:
        return None
    if "title" not in record and "abstract" not in record:
        return None
    for key, value in record.items():
        if type(value) is int:
            record[key] = str(value)
    return record


def _read_any_line(line: str, columns: Columns) -> Iterator[Item]:
    try:
        records = [record for value in _forgiving_values(line) for record in records_in(value)]
    except UnreadableError as failure:
        yield broken(failure.cause, failure.remedy)
        return
    for record in records or ([{}] if line.strip() == "{}" else []):
        yield from read_object(record, columns)


def _forgiving_values(text: str) -> list[Any]:
    """Allow what people type by hand, but spend no time on it in a file that is JSON."""
    try:
        return list(_values(text))
    except UnreadableError:
        return list(_values(_NOT_JSON.sub(lambda found: found[1] or " " * len(found[0]), text)))


def _values(text: str) -> Iterator[Any]:
    """Each value in turn: pages of replies are often appended to one file."""
    position = 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        try:
            value, position = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as invalid:
            cause = f"not JSON: {invalid.msg.removesuffix(' at').lower()} at column {invalid.colno}"
            raise UnreadableError(cause, "mend this line", invalid.lineno) from None
        except RecursionError:
            raise too_deep() from None
        if text.count("[", gap.end(), position) + text.count("{", gap.end(), position) > MAX_DEPTH:
            check_depth(value)
        yield value


def check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (nested := [item for item in level if isinstance(item, dict | list)]):
            return
        level = [v for item in nested for v in (item.values() if isinstance(item, dict) else item)]
    raise too_deep()
