"""JSON, and JSON lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

import msgspec

from papershelf.sources.entry import MAX_DEPTH, Object, UnreadableError, too_deep

# Numbers stay text, so that the arXiv id 2101.00010 keeps its zero; pandas writes NaN for nothing.
_DECODER = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda _: None, strict=False
)
_FLAT = msgspec.json.Decoder(dict[str, str | int | bool | list[str] | None])
_NOT_JSON = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//.*|,(?=\s*[\]}])')
"""A string, which stays; or a comment or a trailing comma."""
_LONE_BACKSLASH = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')
"""An escape, which stays; or the backslash of a TeX command that was not doubled."""
_BETWEEN_VALUES = re.compile(r"[\s,]*")


def is_json_lines(head: str, suffix: str) -> bool:
    lines = [line.strip() for line in head.split("\n", 20)[:20] if line.strip()]
    if not lines or lines[0] == "{" or lines[0].startswith("[") or lines[0].endswith("["):
        return False
    objects = sum(line.startswith(('{"', '{ "')) for line in lines)
    if suffix in (".jsonl", ".ndjson"):
        return any(line.startswith("{") for line in lines)
    return objects >= max(2, len(lines) / 2) and lines[0].endswith("}")


def flat_object(line: str) -> Object | None:
    """Most lines are one object, with nothing to forgive and nothing inside."""
    try:
        record = _FLAT.decode(line)
    except ValueError:
        return None
    for key, value in record.items():
        if type(value) is int:
            record[key] = str(value)
    return record


def read_json(text: str) -> list[Any]:
    """Allow what people type by hand, but spend no time on it in a file that is JSON."""
    try:
        return list(_values(text))
    except UnreadableError:
        text = _LONE_BACKSLASH.sub(lambda found: found[1] or "\\\\", text)
        return list(_values(_NOT_JSON.sub(lambda found: found[1] or " " * len(found[0]), text)))


def _values(text: str) -> Iterator[Any]:
    """Each value in turn: pages of replies are often appended to one file."""
    position = 0
    while (gap := _BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        try:
            value, position = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as invalid:
            cause = f"not JSON: {invalid.msg.removesuffix(' at').lower()} at column {invalid.colno}"
            raise UnreadableError(cause, "correct this line", invalid.lineno) from None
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
