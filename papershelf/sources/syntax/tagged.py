"""Files with one tag a line, such as RIS. Their differences are a `Tagging`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from papershelf.sources.entry import Object, Objects, UnreadableError


class Tagging(NamedTuple):
    line: str
    """A pattern for a line that starts with a tag. Its groups are the tag and the value."""
    start: str
    """How the first line of every record should start."""
    titles: tuple[str, ...]
    """The tags that a record has only once, and never before its first line."""
    openers: tuple[str, ...] = ()
    """After a title and a blank line, these start another record, though it lacks `start`."""
    lists: tuple[str, ...] = ()
    """Under these, each line is a value; other values are only wrapped."""


def read_tagged(text: str, tagging: Tagging) -> Objects:
    """Each tag has a list. `#lines` has all tags and values in the file's order."""
    first, pattern = tagging.start.strip(" -"), re.compile(tagging.line)
    start, after_gap = 0, False
    lines: list[tuple[str, list[str]]] = []
    seen: set[str] = set()
    for number, line in enumerate(text.split("\n"), 1):
        if not (found := pattern.match(line)):
            if lines and line.strip():
                lines[-1][1].append(line.strip())
            after_gap = not line.strip()
            continue
        tag = found[1]
        has_title = not seen.isdisjoint(tagging.titles or ("%T",))
        is_again = tag == first and not seen.isdisjoint((tag, *tagging.titles))
        is_next = is_again or (has_title and after_gap and tag in tagging.openers)
        if lines and (tag == "ER" or is_next):
            yield start, _object(lines, tagging)
            lines, seen = [], set()
        if tag not in ("ER", "EF"):
            start = start if lines else number
            lines.append((tag, [(found[2] or "").strip()]))
            seen.add(tag)
        after_gap = False
    if lines:
        yield start, _object(lines, tagging)
    if not start:
        raise UnreadableError("no tagged record in it", f"start each record with `{tagging.start}`")


def read_tag_table(text: str, tagging: Tagging) -> Objects:
    """The same tags as the header of a table, with tabs between its cells."""
    header, *rows = ((number, line) for number, line in enumerate(text.split("\n"), 1) if line)
    for number, row in rows:
        cells = zip(header[1].split(), map(_unquoted, row.split("\t")), strict=False)
        lines = ((tag, cell.split("; ") if tag in tagging.lists else [cell]) for tag, cell in cells)
        yield number, _object(lines, tagging)


def _unquoted(cell: str) -> str:
    """A spreadsheet that saves the file again adds quotes."""
    cell = cell.strip()
    is_quoted = (
        len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    )
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _object(lines: Iterable[tuple[str, list[str]]], tagging: Tagging) -> Object:
    pairs = [
        (tag, value)
        for tag, some in lines
        for value in (some if tag in tagging.lists else [" ".join(some).strip()])
        if value
    ]
    found: Object = {}
    for tag, value in pairs:
        found.setdefault(tag, []).append(value)
    return found | {"#lines": pairs}
