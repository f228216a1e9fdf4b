"""The two steps, parsing and cleaning, and putting their results back in their places."""

import io
import os
import stat
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.model import Reading, Record
from papershelf.core.problems import BuildError, Location, Problem
from papershelf.sources.audit import Facts, implausible
from papershelf.sources.citations import with_byline, with_citation, with_imprint
from papershelf.sources.decisions import Marks, unaccepted
from papershelf.sources.decoding import decompress, read_within_limit
from papershelf.sources.entry import (
    MAX_FILE_BYTES,
    Complaint,
    Entry,
    UnreadableError,
    too_large,
)
from papershelf.sources.formats import Raw, read_content, read_json_line
from papershelf.sources.keys import Usage, apply_rules
from papershelf.sources.library import Held, held_back, with_published
from papershelf.sources.normalise import normalise
from papershelf.sources.old_addresses import old_address
from papershelf.sources.profiles import with_full_names
from papershelf.sources.rules import Rules
from papershelf.sources.usage import Usages, usage_problems
from papershelf.sources.values import Columns


class Parsed(Struct, frozen=True):
    """One file's content."""

    items: list[tuple[int, Raw]] = []
    failure: Problem | None = None


class Cleaned(Struct, frozen=True):
    """One batch's results, each with the position of its item in the batch."""

    size: int
    records: list[tuple[int, Record, Marks]]
    complaints: list[tuple[int, Complaint]]
    usages: list[tuple[Usage, list[int]]]
    held: list[tuple[int, Held]]


class ParsedFile(NamedTuple):
    name: str
    parsed: Parsed
    rules: Rules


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


def parse_batch(files: Sequence[tuple[str, bytes, Columns]]) -> list[Parsed]:
    return [parse_file(*file) for file in files]


def parse_file(suffix: str, content: bytes, columns: Columns) -> Parsed:
    try:
        return Parsed(list(read_content(content, suffix, columns)))
    except UnreadableError as failure:
        return failed(failure)


def failed(failure: UnreadableError) -> Parsed:
    where = Location("", failure.line)
    return Parsed(failure=Problem(where, failure.cause, failure.remedy, "error"))


def refuse_failures(files: Sequence[ParsedFile]) -> None:
    if failures := [(file.name, file.parsed.failure) for file in files if file.parsed.failure]:
        raise BuildError(*(replace(p, where=Location(name, p.where.line)) for name, p in failures))


def items_of(files: Iterable[ParsedFile]) -> list[Raw]:
    return [item for file in files for _, item in file.parsed.items]


def clean_batch(items: Sequence[Raw], rules: Rules) -> Cleaned:
    cleaned = Cleaned(len(items), [], [], [], [])
    usages: dict[Usage, list[int]] = {}
    has_rules, columns = rules != Rules(edition=rules.edition), rules.parsing_columns
    for position, raw in enumerate(items):
        complaints: list[Complaint] = []
        for item in read_json_line(raw, columns) if isinstance(raw, str) else (raw,):
            if isinstance(item, Complaint):
                complaints.append(item)
            if not isinstance(item, Entry):
                continue
            marks: Marks = ()
            item = with_citation(item) if item.citation else item
            if not item.authors and item.title and "description" in item.raw:
                item = with_byline(item)
            if has_rules or item.raw or item.fields or item.slots:
                item, usage = apply_rules(item, rules, complaints)
                marks = usage.marks
                usages.setdefault(replace(usage, marks=()), []).append(position)
                if usage.is_excluded:
                    continue
            if item.attachments or item.private_notes:
                item, held = with_published(item, rules.publish)
                cleaned.held.extend([(position, held)] if held else [])
            if rules.profiles or item.raw:
                item = with_full_names(item, rules.profiles, complaints)
            if record := normalise(with_imprint(item), complaints):
                cleaned.records.append((position, record, marks))
        for complaint in complaints:
            cleaned.complaints.append((position, complaint))
    return replace(cleaned, usages=list(usages.items()))


def located(
    files: Sequence[ParsedFile], batches: Iterable[Cleaned]
) -> tuple[Reading, Mapping[str, Usages]]:
    """Give each record and complaint its file and line. Also gives each file's usage of keys."""
    places = [Location(file.name, line) for file in files for line, _ in file.parsed.items]
    pages = {file.name: _page_name(file) for file in files}
    marked: dict[str, list[tuple[Record, Marks]]] = {file.name: [] for file in files}
    complaints: list[tuple[Location, Complaint]] = []
    usages: dict[str, dict[Usage, list[int]]] = defaultdict(dict)
    events: list[Record] = []
    held: dict[Location, Held] = {}
    start = excluded = 0
    for batch in batches:
        for at, record, marks in batch.records:
            place = places[start + at]
            record = replace(record, source=place, key=pages[place.file] or record.key)
            if record.redirect_from:
                record = replace(record, redirect_from=(old_address(record),))
            if record.programme_only:
                events.append(record)
            else:
                marked[place.file].append((record, marks))
        complaints += ((places[start + at], complaint) for at, complaint in batch.complaints)
        for at, some in batch.held:
            held[places[start + at]] = held.get(places[start + at], ()) + some
        for usage, positions in batch.usages:
            excluded += usage.is_excluded * len(positions)
            for place in (places[start + at] for at in positions):
                usages[place.file].setdefault(usage, []).append(place.line)
        start += batch.size
    records, left_out, reports = _accepted(files, marked)
    silenced = {one.source for one in left_out} - {one.source for one in records if left_out}
    complaints = [
        (at, one) for at, one in complaints if one.once or one.counted or at not in silenced
    ]
    problems = (*_problems(complaints), *usage_problems(usages), *reports, *_doubts(records, pages))
    problems += tuple(held_back({at: some for at, some in held.items() if at not in silenced}))
    skipped = sum(complaint.skips for _, complaint in complaints)
    excluded += sum(complaint.excludes for _, complaint in complaints)
    return Reading(
        tuple(records), problems, skipped, excluded + len(left_out), tuple(events)
    ), usages


def _accepted(
    files: Sequence[ParsedFile], marked: Mapping[str, Sequence[tuple[Record, Marks]]]
) -> tuple[list[Record], list[Record], list[Problem]]:
    """The records to publish, those that a review keeps out, and what to say of these."""
    records, left_out, reports = list[Record](), list[Record](), list[Problem]()
    for file in files:
        found = marked[file.name]
        is_bibliography = bool(_page_name(file) or (found and found[0][0].bibtex_key))
        unwanted, said = unaccepted(found, file.rules, is_bibliography=is_bibliography)
        reports += said
        for at, (record, _) in enumerate(found):
            (left_out if at in unwanted else records).append(record)
    return records, left_out, reports


def _doubts(records: Sequence[Record], pages: Mapping[str, str]) -> Iterator[Problem]:
    """Pages are judged together, as the records of one file are."""
    alike = defaultdict(list)
    for record in records:
        alike["" if pages[record.source.file] else record.source.file].append(record)
    for found in (found for found in alike.values() if found[1:]):
        facts = [Facts(at, r.title.plain, r.authors, r.venue) for at, r in enumerate(found)]
        for odd, doubt in implausible(facts):
            yield Problem(found[odd[0]].source, doubt.cause, doubt.remedy, doubt.severity)


def _page_name(file: ParsedFile) -> str:
    """A page is known by its file's name, or by its folder's where that is index.md."""
    *folders, name = file.name.split("/")
    entries = (item for _, item in file.parsed.items if isinstance(item, Entry))
    if not name.endswith((".md", ".markdown")) or sum(1 for _ in entries) != 1:
        return ""
    return folders[-1] if name.startswith("index.") and folders else name.rpartition(".")[0]


def _problems(complaints: Sequence[tuple[Location, Complaint]]) -> Iterator[Problem]:
    said: set[tuple[str, Complaint]] = set()
    scoped = [(_scope(where, complaint), complaint) for where, complaint in complaints]
    counts = Counter(scoped)
    for (where, complaint), alike in zip(complaints, scoped, strict=True):
        if not (complaint.once or complaint.counted) or alike not in said:
            more = counts[alike] - 1 if complaint.counted else 0
            cause = complaint.cause + f" (and so for {more:,} more)" * bool(more)
            yield Problem(where, cause, complaint.remedy, complaint.severity)
            said.add(alike)


def _scope(where: Location, complaint: Complaint) -> str:
    """Advice that holds for many files, each with one paper, is given only for the first."""
    is_for_all = complaint.severity == "notice" and where.file.endswith("index.md")
    return "" if is_for_all else where.file
