"""The two steps, parsing and cleaning, and putting their results back in their places."""

import io
import os
import stat
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.config import Config
from papershelf.core.model import Reading, Record
from papershelf.core.problems import BuildError, Location, Problem, error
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
from papershelf.sources.formats import Raw, read_content
from papershelf.sources.formats.jsonfile import read_json_line
from papershelf.sources.values import Columns


class Parsed(Struct, frozen=True):
    """One file's content."""

    items: list[tuple[int, Raw]] = []
    failure: Problem | None = None


class Cleaned(Struct, frozen=True):
    """One batch's results, each with the position of its item in the batch."""

    size: int
    records: list[tuple[int, Record]]
    complaints: list[tuple[int, Complaint]]


def check_columns(config: Config) -> None:
    for key in config.columns:
        if key not in KEYS:
            where = config.locate("columns", key)
            raise error(where, f"`{key}` is not a field", f"use one of {', '.join(KEYS)}")


def load(path: str) -> bytes:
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
        return failed(failure)


def failed(failure: UnreadableError) -> Parsed:
    where = Location("", failure.line)
    return Parsed(failure=Problem(where, failure.cause, failure.remedy, "error"))


def items_of(files: Sequence[tuple[str, Parsed]]) -> list[Raw]:
    """What the named files hold, or an error for each that could not be parsed."""
    if failures := [(name, file.failure) for name, file in files if file.failure]:
        raise BuildError(*(replace(p, where=Location(name, p.where.line)) for name, p in failures))
    return [item for _, file in files for _, item in file.items]


def located(files: Sequence[tuple[str, Parsed]], batches: Sequence[Cleaned]) -> Reading:
    """Give each record and complaint its file and line."""
    places = [Location(name, line) for name, file in files for line, _ in file.items]
    records: list[Record] = []
    complaints: list[tuple[Location, Complaint]] = []
    start = 0
    for batch in batches:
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
            problems.append(Problem(where, complaint.cause, complaint.remedy, complaint.severity))
            said.add((where.file, complaint))
    return tuple(problems)
