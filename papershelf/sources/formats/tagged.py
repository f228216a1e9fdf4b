"""Cuts a file with one tag a line into records. Formats differ in a `TagSyntax` and a layout."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from papershelf.sources.entry import Entry, Items, UnreadableError
from papershelf.sources.values import Values


class TagSyntax(NamedTuple):
    line: re.Pattern[str]
    """Matches a line that starts with a tag; its groups are the tag and the value."""
    first: str
    """The tag that every record should have once, at its start."""
    titles: tuple[str, ...]
    openers: tuple[str, ...]
    """After a title and a blank line, these start another record, though it lacks `first`."""
    lists: tuple[str, ...]
    """Under these, each line is a value; other values are only wrapped."""


class Tags(NamedTuple):
    """One record."""

    line: int
    values: list[tuple[str, str]]
    """Each with its tag, in the file's order."""

    def raw(self) -> dict[str, Values]:
        found: dict[str, list[str]] = defaultdict(list)
        for tag, value in self.values:
            found[tag].append(value)
        return {tag: tuple(values) for tag, values in found.items()}


def read_records(records: list[Tags], start: str, entry: Callable[[Tags], Entry]) -> Items:
    if not records:
        raise UnreadableError("no tagged record in it", f"start each record with `{start}`")
    return ((record.line, entry(record)) for record in records)


def tagged_records(text: str, syntax: TagSyntax) -> Iterator[Tags]:
    """A record ends at ER, or where the next one plainly starts."""
    start, after_gap = 0, False
    lines: list[tuple[str, list[str]]] = []
    seen: set[str] = set()
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := syntax.line.match(line)):
            if lines and line.strip():
                lines[-1][1].append(line.strip())
            after_gap = not line.strip()
            continue
        tag = found[1]
        has_title = not seen.isdisjoint(syntax.titles or ("%T",))
        is_again = tag == syntax.first and not seen.isdisjoint((tag, *syntax.titles))
        if lines and (
            tag == "ER" or is_again or (has_title and after_gap and tag in syntax.openers)
        ):
            yield tags_of(start, lines, syntax)
            lines, seen = [], set()
        if tag not in ("ER", "EF"):
            start = start if lines else number
            lines.append((tag, [(found[2] or "").strip()]))
            seen.add(tag)
        after_gap = False
    if lines:
        yield tags_of(start, lines, syntax)


def tags_of(start: int, lines: list[tuple[str, list[str]]], syntax: TagSyntax) -> Tags:
    values = (
        (tag, value)
        for tag, some in lines
        for value in (some if tag in syntax.lists else [" ".join(some).strip()])
    )
    return Tags(start, [(tag, value) for tag, value in values if value])
