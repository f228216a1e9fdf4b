"""Reads one file for `init`, which needs each published record beside the entry that it was."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from papershelf.core.model import Reading, Record
from papershelf.core.problems import Location, Problem
from papershelf.sources.entry import Entry
from papershelf.sources.formats import Raw, read_json_line, suffix_of
from papershelf.sources.reading import Parsed, ParsedFile, clean_batch, located, parse_file
from papershelf.sources.rules import Rules


class Original(NamedTuple):
    name: str
    content: bytes
    rules: Rules
    entries: list[Entry]
    records: list[Record]
    """One for each of `entries`."""
    left_out: int
    unused: tuple[str, ...]
    keys: tuple[str, ...]
    problems: tuple[Problem, ...]
    """With an error if the file cannot be read."""
    named: frozenset[str] = frozenset()
    """The keys that it has, of those that the configuration names."""


def read_original(name: str, content: bytes, rules: Rules) -> Original:
    parsed = parse_file(suffix_of(name), content, rules.columns)
    if failure := parsed.failure:
        problem = replace(failure, where=Location(name, failure.where.line))
        return Original(name, content, rules, [], [], 0, (), (), (problem,))
    placed = [
        (line, item)
        for line, raw in parsed.items
        for item in (read_json_line(raw, rules.columns) if isinstance(raw, str) else (raw,))
    ]
    items: list[Raw] = [item for _, item in placed]
    # Lines may repeat, as in two sheets of a workbook, so each item is numbered afresh.
    file = ParsedFile(name, Parsed(list(enumerate(items))), rules)
    reading, usages = located([file], [clean_batch(items, rules)])
    entries = [item for one in reading.records if isinstance(item := items[one.source.line], Entry)]
    used = {key for usage in usages[name] for key in usage.used}
    return Original(
        name,
        content,
        rules,
        entries,
        [replace(record, source=Location("")) for record in reading.records],
        reading.excluded,
        tuple(dict.fromkeys(key for one in usages[name] for key in one.unused if key not in used)),
        tuple(dict.fromkeys(key for item in items if isinstance(item, Entry) for key in item.raw)),
        _at_their_lines(reading, [line for line, _ in placed]),
        frozenset(key for usage in usages[name] for key in usage.named),
    )


def records_of(entries: Sequence[Entry], rules: Rules) -> list[Record]:
    return [record for _, record, _ in clean_batch(entries, rules).records]


def _at_their_lines(reading: Reading, lines: Sequence[int]) -> tuple[Problem, ...]:
    return tuple(
        replace(one, where=Location(one.where.file, lines[min(one.where.line, len(lines) - 1)]))
        for one in reading.problems
    )
