"""Reads the files that researchers have, and gives a `Record` for each entry in them.

There are two steps. Parsing decodes a file and runs its format's reader, which gives an `Entry`
for each paper: plain strings, as the file spells them. Cleaning, which every format shares, turns
those strings into a record's names, dates, links and rich text. Either step may also give a
`Complaint`, which is a problem that does not know its place yet.

Neither step sees a file's name or a record's line, so moving a record recomputes nothing else.
"""

from collections.abc import Sequence
from pathlib import Path

from papershelf.core.config import Config
from papershelf.core.model import Reading
from papershelf.core.runner import Runner
from papershelf.sources.entry import UnreadableError
from papershelf.sources.files import SourceFile, find_files, is_ignored
from papershelf.sources.formats import suffix_of, utf8_json_lines
from papershelf.sources.reading import (
    Parsed,
    check_columns,
    clean_batch,
    failed,
    items_of,
    load,
    located,
    parse_batch,
    parse_file,
)
from papershelf.sources.values import Columns

__all__ = ["SourceFile", "find_files", "is_ignored", "read_bytes", "read_sources"]

SMALL_FILE = 32_768
"""Files up to this size are parsed in batches, and larger ones each alone."""


def read_sources(files: Sequence[SourceFile], config: Config, runner: Runner) -> Reading:
    """Read every file, or raise an error for each that cannot be read at all."""
    check_columns(config)
    pages = {Path(page).as_posix() for page in config.pages}
    files = [file for file in files if file.name not in pages]
    parsed = _parse_files(files, config.columns, runner)
    return located(parsed, runner.map(clean_batch, items_of(parsed), config.columns))


def read_bytes(name: str, content: bytes) -> Reading:
    """Read what is in memory, such as a service's reply, as if it were a file of this name."""
    parsed = [(name, parse_file(suffix_of(name), content, {}))]
    return located(parsed, [clean_batch(items_of(parsed), {})])


def _parse_files(
    files: Sequence[SourceFile], columns: Columns, runner: Runner
) -> list[tuple[str, Parsed]]:
    parsed: dict[int, Parsed] = {}
    small: dict[int, tuple[str, bytes]] = {}
    for index, file in enumerate(files):
        try:
            content = load(file.path)
        except UnreadableError as failure:
            parsed[index] = failed(failure)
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
    return [(file.name, parsed[index]) for index, file in enumerate(files)]
