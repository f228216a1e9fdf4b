"""Real exports, where they are at hand."""

import json
import re

import pytest
from support import SHARED, needs_shared

from papershelf.core.config import Config
from papershelf.core.runner import Runner
from papershelf.sources import find_files, read_sources

pytestmark = needs_shared
EXPECTED = SHARED / "exports-expected.json"
EXPORTS = json.loads(EXPECTED.read_bytes()) if EXPECTED.exists() else []
PRIVATE = re.compile(r"@example\.org|redacted|/home/|/Volumes/|[A-Z]:\\\\|Cited [Bb]y|Export Date")


def read(path):
    return read_sources(find_files([path], SHARED), Config(), Runner())


@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export["file"])
def test_an_export_gives_its_records_and_nothing_private(export):
    reading = read(SHARED / "exports" / export["file"])
    first = reading.records[0]
    expected = {key: value for key, value in export["first"].items() if value is not None}
    found = {
        "title": first.title.plain,
        "first_author_family": first.authors and first.authors[0].family,
        "year": first.year,
        "abstract_starts": first.abstract.plain[: len(expected.get("abstract_starts", ""))],
    }
    assert (len(reading.records), reading.problems) == (export["records"], ())
    assert {key: found[key] for key in expected} == expected
    assert not any(record.id or record.notes for record in reading.records)
    assert not PRIVATE.search(repr(reading.records))


def test_the_two_listings():
    records = read(SHARED / "listings").records
    collections = [record.collections for record in records]
    assert collections == [("Daily Papers",)] * 120 + [("NeurIPS 2025 Papers",)] * 18
    assert not any(record.title for record in records)
