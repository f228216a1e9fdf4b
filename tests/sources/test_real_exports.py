"""Real exports, where they are at hand."""

import json
import re

import pytest
from msgspec.structs import replace
from support import SHARED, needs_shared

from papershelf.core.config import Config
from papershelf.core.runner import Runner
from papershelf.sources import find_files, read_sources

pytestmark = needs_shared
EXPORTS = [
    export | {"folder": folder}
    for folder in ("exports", "more-exports")
    if SHARED.is_dir()
    for export in json.loads((SHARED / f"{folder}-expected.json").read_bytes())
]
WARNINGS = {
    "csl-better-bibtex-messy.json": "in their title",  # Four were scraped from a cover sheet.
    "mendeley.bib": "is not a date",
}
# Its stated count, 2, is that of its `%0` lines. Four more papers have a title, a link and no type.
COUNTS = {"endnote-ais.enw": 6}
COUNTS["papercopilot-iclr2013.json"] = 55  # 12 were rejected.
TYPED_BY_HAND = ("jekyll-0xdkay.yml", "jekyll-minimal-light.yml")
PRIVATE = re.compile(r"@example\.org|redacted|/home/|/Volumes/|[A-Z]:\\\\|Cited [Bb]y|Export Date")


def read(path):
    return read_sources(find_files([path], SHARED), Config(), Runner())


@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export["file"])
def test_an_export_gives_its_records_and_nothing_private(export):
    reading = read(SHARED / export["folder"] / export["file"])
    first = reading.records[0]
    expected = {key: value for key, value in export["first"].items() if value is not None}
    found = {
        "title": first.title.plain,
        "first_author_family": next((n.family for n in first.authors or first.editors), None),
        "year": first.year,
        "abstract_starts": first.abstract.plain[: len(expected.get("abstract_starts", ""))],
    }
    warnings = [problem.cause for problem in reading.problems if problem.severity == "warning"]
    assert len(reading.records) == COUNTS.get(export["file"], export["records"])
    assert bool(warnings) == (export["file"] in WARNINGS), warnings
    assert all(WARNINGS[export["file"]] in warning for warning in warnings)
    assert {key: found[key] for key in expected} == expected
    is_curated = any(record.id or record.notes for record in reading.records)
    assert is_curated == (export["file"] in TYPED_BY_HAND)
    # A paper never has its records' attachments.
    assert not PRIVATE.search(repr([replace(one, attachments=()) for one in reading.records]))


def test_the_two_listings():
    records = read(SHARED / "listings").records
    collections = [record.collections for record in records]
    assert collections == [("Daily Papers",)] * 120 + [("NeurIPS 2025 Papers",)] * 18
    assert not any(record.title for record in records)
