"""Reads one file for `init`, which needs each published record beside the entry that it was."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from papershelf.core.model import Reading, Record
from papershelf.core.problems import Location, Problem
from papershelf.sources.entry import Entry
from papershelf.sources.formats import Raw, suffix_of
from papershelf.sources.joins import entries_of, is_joined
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
    every_entry: Sequence[Entry] = ()
    """With those that are left out."""
    rows: Sequence[tuple[int, Entry]] = ()
    """If it holds no papers but adds to them, its rows with their lines."""


def read_original(name: str, content: bytes, rules: Rules) -> Original:
    parsed = parse_file(suffix_of(name), content, rules.parsing_columns)
    if failure := parsed.failure:
        problem = replace(failure, where=Location(name, failure.where.line))
        return Original(name, content, rules, [], [], 0, (), (), (problem,))
    placed = list(entries_of(ParsedFile(name, parsed, rules)))
    rows = [(line, item) for line, item in placed if isinstance(item, Entry)]
    keys = tuple(dict.fromkeys(key for _, entry in rows for key in entry.raw))
    if is_joined(ParsedFile(name, parsed, rules)):
        return Original(name, content, rules, [], [], 0, (), keys, (), rows=rows)
    items: list[Raw] = [item for _, item in placed]
    # Lines may repeat, as in two sheets of a workbook, so each item is numbered afresh.
    file = ParsedFile(name, Parsed(list(enumerate(items))), rules)
    reading, usages = located([file], [clean_batch(items, rules)])
    records = (*reading.records, *reading.events)
    entries = [item for one in records if isinstance(item := items[one.source.line], Entry)]
    used = {key for usage in usages[name] for key in usage.used}
    return Original(
        name,
        content,
        rules,
        entries,
        [_as_published(record, rules) for record in records],
        reading.excluded,
        tuple(dict.fromkeys(key for one in usages[name] for key in one.unused if key not in used)),
        keys,
        _at_their_lines(reading, [line for line, _ in placed]),
        frozenset(key for usage in usages[name] for key in usage.named),
        [entry for _, entry in rows],
    )


def records_of(entries: Sequence[Entry], rules: Rules) -> list[Record]:
    return [_as_published(record, rules) for _, record, _ in clean_batch(entries, rules).records]


def _as_published(record: Record, rules: Rules) -> Record:
    """The path of an attachment names the owner's disk, which a public copy must not."""
    is_public = "attachments" in rules.publish or record.checksum
    return replace(record, source=Location(""), attachments=record.attachments * bool(is_public))


def _at_their_lines(reading: Reading, lines: Sequence[int]) -> tuple[Problem, ...]:
    return tuple(
        replace(one, where=Location(one.where.file, lines[min(one.where.line, len(lines) - 1)]))
        for one in reading.problems
    )
