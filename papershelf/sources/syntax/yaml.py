"""YAML, built from the parser's events.

PyYAML's own loaders recurse without a limit, expand aliases without one, and turn the arXiv id
2101.00010 into a number. Here every scalar is text or null.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from papershelf.sources.entry import (
    MAX_DEPTH,
    MAX_EXPANSION_BYTES,
    UnreadableError,
    expands_too_far,
    too_deep,
)
from papershelf.sources.values import listed, string

_NULLS = ("", "~", "null", "Null", "NULL")
# Control characters, which YAML refuses, and the no-break spaces of pasted text, which it misreads.
_NOT_QUITE_SPACE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\ufffe\uffff]")


@dataclass
class _Open:
    """A list or a mapping whose end is still to come."""

    line: int
    is_mapping: bool = False
    anchor: str | None = None
    items: list[Any] = field(default_factory=list)
    size: int = 10
    depth: int = 0


class Documents:
    def __init__(self) -> None:
        self._stack = [_Open(1)]
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._expanded = 0
        self.values = self._stack[0].items
        self.lines: dict[int, int] = {}
        """The line on which each mapping starts, by its `id()`."""

    def open(self, line: int, is_mapping: bool, anchor: str | None) -> None:
        if len(self._stack) > MAX_DEPTH:
            raise too_deep(line)
        self._stack.append(_Open(line, is_mapping, anchor))

    def close(self) -> None:
        done = self._stack.pop()
        value = _mapping(done) if done.is_mapping else done.items
        self.lines[id(value)] = done.line
        self.add(value, done.anchor, done.size, done.depth + 1)

    def add(self, value: Any, anchor: str | None, size: int, depth: int = 0) -> None:
        if anchor:
            self._anchors[anchor] = value, size, depth
        parent = self._stack[-1]
        parent.items.append(value)
        parent.size += size
        parent.depth = max(parent.depth, depth)

    def repeat(self, line: int, anchor: str) -> None:
        if anchor not in self._anchors:
            raise UnreadableError("a value starts with `*`", "put it in quotes", line)
        value, size, depth = self._anchors[anchor]
        self._expanded += size
        if self._expanded > MAX_EXPANSION_BYTES:
            raise expands_too_far("aliases", line)
        if len(self._stack) + depth > MAX_DEPTH + 1:
            raise too_deep(line)
        self.add(value, None, size, depth)


def is_yaml(head: str) -> bool:
    starts = re.match(r"(\s*(#.*|---|%YAML.*)\n)*\s*(-\s+)?[\"']?[a-z_-]+[\"']?:\s", head)
    return bool(starts and re.search(r"^[ -]*(title|id): ", head, re.M))


def load_yaml(text: str) -> Documents:
    import yaml

    documents = Documents()
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        for event in yaml.parse(_NOT_QUITE_SPACE.sub(" ", text), loader):
            if isinstance(event, yaml.ScalarEvent):
                is_null = not event.style and event.value in _NULLS
                documents.add(None if is_null else event.value, event.anchor, len(event.value) + 10)
            elif isinstance(event, yaml.CollectionStartEvent):
                is_mapping = isinstance(event, yaml.MappingStartEvent)
                documents.open(_line(event.start_mark), is_mapping, event.anchor)
            elif isinstance(event, yaml.CollectionEndEvent):
                documents.close()
            elif isinstance(event, yaml.AliasEvent):
                documents.repeat(_line(event.start_mark), event.anchor or "")
    except (yaml.YAMLError, UnicodeError) as invalid:
        line = _line(getattr(invalid, "problem_mark", None))
        if "nesting depth" in str(invalid):  # Newer libyaml has a limit too, and looks ahead.
            raise too_deep(line) from None
        cause = f"not YAML: {getattr(invalid, 'problem', 'it has an invalid character')}"
        remedy = "check the indentation, and put values with `:`, `#` or `\\` in single quotes"
        raise UnreadableError(cause, remedy, line) from None
    return documents


def _line(mark: Any) -> int:
    return mark.line + 1 if mark else 1


def _mapping(done: _Open) -> dict[str, Any]:
    keys = [string(key) for key in done.items[::2]]
    if keys.count("title") > 1 or keys.count("id") > 1:
        cause = "one record has two titles or two ids"
        raise UnreadableError(cause, "start each record with `- `", done.line)
    own = dict(zip(keys, done.items[1::2], strict=True))
    for defaults in listed(own.pop("<<", None)):
        own = defaults | own if isinstance(defaults, dict) else own
    return own
