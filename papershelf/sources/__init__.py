"""Reads the files that researchers have, and gives a `Record` for each entry in them.

There are two steps. Parsing decodes a file and gives an `Entry` for each paper: plain strings, as
the file spells them. For a structured file, `syntax` cuts it into objects, and `mapping` reads each
by the table of its producer in `dialects`. Lists and listings are read in `prose`. Then
`normalise`, which every format shares, turns those strings into names, dates, links and rich text.
Either step may also give a `Complaint`, which is a problem that does not know its place yet.

An entry also keeps the record's keys as the source names them. Before it is normalised, the `Rules`
that papershelf.toml has for its file pick fields, links and topics from those keys, or exclude
it, and a `Usage` notes which keys were of no use. The `audit` says what is lost or implausible.

Neither step sees a file's name or a record's line, so moving a record recomputes nothing else.
"""

import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from papershelf.core.config import Config
from papershelf.core.model import Reading
from papershelf.core.problems import BuildError
from papershelf.core.runner import Runner
from papershelf.sources.entry import UnreadableError
from papershelf.sources.files import SourceFile, find_files, find_sources, is_ignored, source_roots
from papershelf.sources.formats import suffix_of, utf8_json_lines
from papershelf.sources.joins import joined
from papershelf.sources.normalise import with_posting_years
from papershelf.sources.profiles import profile_name, profile_slug
from papershelf.sources.prose import list_title
from papershelf.sources.reading import (
    Parsed,
    ParsedFile,
    clean_batch,
    failed,
    items_of,
    load,
    located,
    parse_batch,
    parse_file,
    refuse_failures,
)
from papershelf.sources.rules import Rules, catalog_rules, file_rules
from papershelf.sources.usage import Usages, config_problems
from papershelf.sources.values import Columns

__all__ = [
    "SourceFile",
    "explain_sources",
    "find_files",
    "find_sources",
    "is_ignored",
    "list_title",
    "read_bytes",
    "read_sources",
    "source_roots",
]

SMALL_FILE = 32_768
"""Files up to this size are parsed in batches, and larger ones each alone."""


def read_sources(files: Sequence[SourceFile], config: Config, runner: Runner) -> Reading:
    """Read every file, or raise an error for each that cannot be read at all."""
    reading, usages = _read(_parsed(files, config, runner), runner)
    problems = (*reading.problems, *config_problems(config, files, usages))
    if errors := [problem for problem in problems if problem.severity == "error"]:
        raise BuildError(*errors)
    return replace(reading, problems=problems)


def explain_sources(files: Sequence[SourceFile], config: Config) -> tuple[list[str], Reading]:
    """The lines that say what was made of some files, and their reading."""
    from papershelf.sources.explain import explained

    parsed = _parsed(files, config, Runner())
    reading, _ = _read(parsed, Runner())
    return list(explained(parsed, reading)), reading


def _parsed(files: Sequence[SourceFile], config: Config, runner: Runner) -> list[ParsedFile]:
    profiles = {slug: file for file in files if (slug := profile_slug(file.path))}
    common = catalog_rules(config, {slug: profile_name(f.path) for slug, f in profiles.items()})
    pages = {Path(page).as_posix() for page in (*config.pages, config.home.intro)}
    sources = [
        file
        for file in files
        if not (file.name in pages or file.is_original or profile_slug(file.path))
    ]
    tables = ([config.sources[at] for at in file.tables] for file in sources)
    ruled = [file_rules(common, file.name, own) for file, own in zip(sources, tables, strict=True)]
    parsed = _parse_files(sources, ruled, runner)
    refuse_failures(parsed)
    return parsed


def _read(parsed: Sequence[ParsedFile], runner: Runner) -> tuple[Reading, Mapping[str, Usages]]:
    parsed = joined(parsed)
    batches = (
        batch
        for rules, alike in itertools.groupby(parsed, lambda file: file.rules)
        for batch in runner.map(clean_batch, items_of(alike), rules)
    )
    reading, usages = located(parsed, batches)
    return replace(reading, records=with_posting_years(reading.records)), usages


def read_bytes(name: str, content: bytes) -> Reading:
    """Read what is in memory, such as a service's reply, as if it were a file of this name."""
    parsed = [ParsedFile(name, parse_file(suffix_of(name), content, {}), Rules())]
    refuse_failures(parsed)
    return located(parsed, [clean_batch(items_of(parsed), Rules())])[0]


def _parse_files(
    files: Sequence[SourceFile], rules: Sequence[Rules], runner: Runner
) -> list[ParsedFile]:
    parsed: dict[int, Parsed] = {}
    small: dict[int, tuple[str, bytes, Columns]] = {}
    for index, file in enumerate(files):
        try:
            content = load(file.path)
        except UnreadableError as failure:
            parsed[index] = failed(failure)
            continue
        suffix, columns = suffix_of(file.name), rules[index].parsing_columns
        if len(content) <= SMALL_FILE:
            small[index] = suffix, content, columns
        elif lines := utf8_json_lines(content, suffix):
            # Cutting it into lines is quicker than asking the cache.
            parsed[index] = Parsed(lines)
        else:
            parsed[index] = runner.call(parse_file, suffix, content, columns)
    batches = runner.map(parse_batch, list(small.values()))
    parsed.update(zip(small, (one for batch in batches for one in batch), strict=True))
    return [ParsedFile(file.name, parsed[at], rules[at]) for at, file in enumerate(files)]
