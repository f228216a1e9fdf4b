"""Writes a record under content/added/, as YAML in our own format and always as a new file."""

import itertools
import json
import os
import re
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace

from papershelf.build.output import replace_file
from papershelf.build.project import CONTENT_FOLDER
from papershelf.commands.add.messages import printable
from papershelf.core.model import Record
from papershelf.core.paths import portable
from papershelf.core.problems import Location
from papershelf.export.jsonl import record_line
from papershelf.sources.recognise.bylines import parse_byline

FOLDER = Path(CONTENT_FOLDER, "added")
LONGEST_STEM = 80


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        is_prose = len(data) > 200
        return self.represent_scalar("tag:yaml.org,2002:str", data, ">" if is_prose else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def write_record(record: Record, purpose: str = "", comment: str = "", name: str = "") -> Record:
    """Returns it with its place. `purpose` ends the file's name, and `comment` opens the file."""
    name = name or (f"arxiv-{record.arxiv}" if record.arxiv else f"doi-{record.doi}")
    stem = re.sub(r"[^a-z0-9.]+", "-", name)[:LONGEST_STEM].strip(".-")
    stem += purpose and f"-{purpose}"
    numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (FOLDER / portable(f"{stem}{number}.yaml") for number in numbers)
    heading = comment and f"# {printable(comment)}\n"
    FOLDER.mkdir(parents=True, exist_ok=True)
    free = next(path for path in paths if not os.path.lexists(path))
    replace_file(free, (heading + _as_yaml(record)).encode())
    return replace(record, source=Location(free.as_posix()))


def _as_yaml(record: Record) -> str:
    # A `title` key, even an empty one, is what marks a file as our YAML whatever else it says.
    fields: dict[str, Any] = {"title": None} | msgspec.json.decode(record_line(record))
    if record.claims:
        fields["claims"] = list(record.claims)
    plain_names = [str(name) for name in record.authors]
    if plain_names and parse_byline(plain_names).names == record.authors:
        fields["authors"] = plain_names
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 88}
    flow = False if record.checksum else None
    text = str(yaml.dump(fields, Dumper=_Dumper, default_flow_style=flow, **options))
    if not record.checksum:
        return text
    # On one line and in JSON's quotes, by which `add` finds the path when the file has moved.
    attachments = json.dumps(record.attachments, ensure_ascii=False)
    return f"{text}attachments: {attachments}\nchecksum: {record.checksum}\n"
