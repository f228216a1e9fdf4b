"""Reads files into records, in two steps that are each cached and spread over the cores.

Neither step sees a file's name or a record's line, so moving a record recomputes nothing else.
"""

import io
import os
import stat
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.config import Config
from papershelf.core.model import Reading, Record
from papershelf.core.problems import BuildError, Location, Problem, error
from papershelf.core.runner import Runner
from papershelf.sources.clean import clean
from papershelf.sources.decoding import decompress, read_within_limit
from papershelf.sources.entry import (
    KEYS,
    MAX_FILE_BYTES,
    Complaint,
    Entry,
    UnreadableError,
    too_large,
)
from papershelf.sources.files import SourceFile
from papershelf.sources.formats import Raw, read_content, suffix_of, utf8_json_lines
from papershelf.sources.formats.jsonfile import read_json_line
from papershelf.sources.values import Columns

SMALL_FILE = 32_768
"""Files up to this size are parsed in batches, and larger ones each alone."""


class Parsed(Struct, frozen=True):
    """One file's content."""

    items: list[tuple[int, Raw]] = []
    failure: Problem | None = None


class Cleaned(Struct, frozen=True):
    """One batch's results, each with the position of its item in the batch."""

    size: int
    records: list[tuple[int, Record]]
    complaints: list[tuple[int, Complaint]]


def read_sources(files: Sequence[SourceFile], config: Config, runner: Runner) -> Reading:
    """Read every file, or raise an error for each that cannot be read at all."""
    _check_columns(config)
    pages = {Path(page).as_posix() for page in config.pages}
    files = [file for file in files if file.name not in pages]
    parsed = _parse_files(files, config.columns, runner)
    return _clean_files([file.name for file in files], parsed, config.columns, runner)


def read_bytes(name: str, content: bytes) -> Reading:
    """Read what is in memory, such as a service's reply, as if it were a file of this name."""
    return _clean_files([name], [parse_file(suffix_of(name), content, {})], {}, Runner())


def _check_columns(config: Config) -> None:
    for key in config.columns:
        if key not in KEYS:
            where = config.locate("columns", key)
            raise error(where, f"`{key}` is not a field", f"use one of {', '.join(KEYS)}")


def _parse_files(files: Sequence[SourceFile], columns: Columns, runner: Runner) -> list[Parsed]:
    parsed: dict[int, Parsed] = {}
    small: dict[int, tuple[str, bytes]] = {}
    for index, file in enumerate(files):
        try:
            content = _load(file.path)
        except UnreadableError as failure:
            parsed[index] = _failed(failure)
            continue
        suffix = suffix_of(file.name)
        if len(content) <= SMALL_FILE:
            small[index] = suffix, content
        elif lines := utf8_json_lines(content, suffix):
            # Cutting it into lines is quicker than asking the cache.
            parsed[index] = Parsed(lines)
        else:
            parsed[index] = runner.call(parse_file, suffix, content, columns)
    batches = runner.map(parse_batch, list(small.values()), columns)
    parsed.update(zip(small, (one for batch in batches for one in batch), strict=True))
    return [parsed[index] for index in range(len(files))]


def _load(path: str) -> bytes:
    try:
        # Without pathlib or a buffer: the preview may read 10,000 files after each save.
        with io.FileIO(path) as file:
            status = os.fstat(file.fileno())
            if status.st_size > MAX_FILE_BYTES:
                raise too_large()
            is_pipe = not stat.S_ISREG(status.st_mode)
            content = read_within_limit(io.BufferedReader(file)) if is_pipe else file.readall()
    except OSError as failure:
        cause = f"cannot be opened: {(failure.strerror or 'unknown cause').lower()}"
        raise UnreadableError(cause, "check its name and permissions") from None
    return decompress(content)


def parse_batch(files: Sequence[tuple[str, bytes]], columns: Columns) -> list[Parsed]:
    return [parse_file(suffix, content, columns) for suffix, content in files]


def parse_file(suffix: str, content: bytes, columns: Columns) -> Parsed:
    try:
        return Parsed(list(read_content(content, suffix, columns)))
    except UnreadableError as failure:
        return _failed(failure)


def _failed(failure: UnreadableError) -> Parsed:
    where = Location("", failure.line)
    return Parsed(failure=Problem(where, failure.cause, failure.remedy, "error"))


def _clean_files(
    names: Sequence[str], parsed: Sequence[Parsed], columns: Columns, runner: Runner
) -> Reading:
    files = list(zip(names, parsed, strict=True))
    if failures := [(name, file.failure) for name, file in files if file.failure]:
        raise BuildError(*(replace(p, where=Location(name, p.where.line)) for name, p in failures))
    places = [Location(name, line) for name, file in files for line, _ in file.items]
    items = [item for file in parsed for _, item in file.items]
    records: list[Record] = []
    complaints: list[tuple[Location, Complaint]] = []
    start = 0
    for batch in runner.map(clean_batch, items, columns):
        records += (replace(record, source=places[start + at]) for at, record in batch.records)
        complaints += ((places[start + at], complaint) for at, complaint in batch.complaints)
        start += batch.size
    skipped = sum(complaint.skips for _, complaint in complaints)
    return Reading(tuple(records), _problems(complaints), skipped)


def clean_batch(items: Sequence[Raw], columns: Columns) -> Cleaned:
    cleaned = Cleaned(len(items), [], [])
    for position, raw in enumerate(items):
        complaints: list[Complaint] = []
        for item in read_json_line(raw, columns) if isinstance(raw, str) else (raw,):
            if not isinstance(item, Entry):
                complaints.append(item)
            elif record := clean(item, complaints):
                cleaned.records.append((position, record))
        cleaned.complaints.extend((position, complaint) for complaint in complaints)
    return cleaned


def _problems(complaints: Sequence[tuple[Location, Complaint]]) -> tuple[Problem, ...]:
    problems = []
    said: set[tuple[str, Complaint]] = set()
    for where, complaint in complaints:
        if not complaint.once or (where.file, complaint) not in said:
            problems.append(Problem(where, complaint.cause, complaint.remedy))
            said.add((where.file, complaint))
    return tuple(problems)
