"""The owner's fields, and what is said of keys that nothing reads."""

import json

import pytest

from papershelf.core.model import LabelledLink

CONFIG = """
[fields.session]
from = ["Session ID", "sessions"]

[links]
Video = "https://videos.example.org/{video_id}?of={year}"

[[sources]]
path = "content"
exclude = { state = "Gone" }
topics_from = "area"
"""
KEPT = {"session_id": "1A; 2B", "video_id": "a/b c", "area": "Life > Frogs", "state": "here"}
KEPT |= {"award": "Best Paper", "code": "https://example.org/code", "mood": "calm"}
ROWS = [{"title": "Kept"} | KEPT, {"title": "Left out"} | KEPT | {"state": "gone"}]


def bibtex(row):
    return "@misc{k, year=2021," + ",".join(f"{k}={{{v}}}" for k, v in row.items()) + "}\n"


def front_matter(**more):
    return {
        f"content/{at}/index.md": f"---\n{json.dumps(row | more, indent=1)}\n---\n"
        for at, row in enumerate(ROWS)
    }


FORMATS = {
    "own": {"content/a.json": [row | {"year": 2021} for row in ROWS]},
    "bibtex": {"content/a.bib": "".join(map(bibtex, ROWS))},
    "csv": {
        "content/a.csv": "Year,"
        + ",".join(ROWS[0])
        + "".join("\n2021," + ",".join(row.values()) for row in ROWS)
    },
    "csl": {"content/a.json": [row | {"issued": {"date-parts": [[2021]]}} for row in ROWS]},
    "openreview": {
        "content/a.json": [
            {"pdate": 1625000000000, "content": {k: {"value": v} for k, v in row.items()}}
            for row in ROWS
        ]
    },
    "hugo": front_matter(publication_types=["2"], date="2021-02-03"),
    "academicpages": front_matter(collection="publications", date="2021-02-03"),
}


@pytest.mark.parametrize("name", FORMATS)
def test_the_configuration_reads_every_format_alike(read_catalog, name):
    reading = read_catalog(CONFIG, FORMATS[name])
    (record,) = reading.records
    assert record.fields == {"session": ("1A", "2B"), "award": ("Best Paper",)}
    assert record.labelled_links == (
        LabelledLink("Code", "https://example.org/code"),
        LabelledLink("Video", "https://videos.example.org/a%2Fb%20c?of=2021"),
    )
    assert (record.source_topics, reading.excluded) == ((("Life", "Frogs"),), 1)
    assert [(p.severity, p.cause) for p in reading.problems] == [
        ("notice", "keys not used: `mood`")
    ]
    assert "calm" not in repr(record)


def test_the_notice_says_how_to_use_a_column_and_passes_strict(project):
    project.write("content/a.csv", "ID,Title,Room Name,Empty,ISSN\n1,Nets,Hall C,,1234-5678\n")
    stderr = project.build("--strict").stderr
    assert "content/a.csv:2: notice: keys not used: `Room Name`; " in stderr
    assert "[fields.room_name]" in stderr
    project.write("papershelf.toml", "[fields.room_name]")
    assert "not used" not in project.build().stderr
    assert project.export()[0]["fields"] == {"room_name": ["Hall C"]}


def test_a_column_added_to_an_export_is_named_and_its_bookkeeping_is_not(read):
    text = "Title,Source title,Cited by,EID,Funding Details,Include?\nNets,J,3,2-s,Grant,yes\n"
    assert [problem.cause for problem in read("a.csv", text).problems] == [
        "keys not used: `Include?`"
    ]


def test_a_declared_key_is_no_misspelling(read_catalog):
    reading = read_catalog("[fields.note]", {"content/a.json": {"title": "N", "note": "Good"}})
    assert (reading.records[0].fields, reading.problems) == ({"note": ("Good",)}, ())


@pytest.mark.parametrize(
    ("keys", "fields"),
    [
        ({"status": "Oral"}, {"decision": ("Oral",)}),
        ({"decision": "Accept (spotlight)", "eventtype": "Poster"}, {"decision": ("Spotlight",)}),
        ({"type": "poster"}, {"decision": ("Poster",)}),
        ({"status": "in press"}, {}),
        ({"status": "Active", "type": "workshop"}, {}),
        ({"award": True}, {"award": ("Award",)}),
        ({"award": False, "abbr": "PC"}, {"abbr": ("PC",)}),
        ({"award": "A long **story**", "award_name": "Prize"}, {"award": ("Prize",)}),
        ({"fields": ["Biology"]}, {}),
        ({"fields": {"track": "Main"}}, {"track": ("Main",)}),
    ],
)
def test_fields_that_need_no_declaration(read, keys, fields):
    assert read("a.json", json.dumps({"title": "Nets"} | keys)).records[0].fields == fields


@pytest.mark.parametrize(
    ("config", "fields"),
    [
        ("[fields.status]", {"status": ("Oral",)}),
        ("[fields.decision]\nlabel = 'Verdict'", {"decision": ("Oral",)}),
    ],
)
def test_a_built_in_field_yields_its_key(read_catalog, config, fields):
    reading = read_catalog(config, {"content/a.json": {"title": "Nets", "status": "Oral"}})
    assert (reading.records[0].fields, reading.problems) == (fields, ())


@pytest.mark.parametrize(
    ("content", "venue", "decision"),
    [
        ({"venue": "PC 2024 poster"}, "PC 2024", "Poster"),
        ({"venue": "PC 2023 notable top 5%"}, "PC 2023", "Notable top 5%"),
        ({"venue": "Submitted to PC", "venueid": "PC/Rejected_Submission"}, None, "Rejected"),
        ({"venue": "PC 2024 Conference Withdrawn Submission"}, None, "Withdrawn"),
    ],
)
def test_openreview_has_the_decision_in_the_venue(read_catalog, content, venue, decision):
    note = json.dumps({"id": "x", "content": {"title": "Nets"} | content})
    config = "[[sources]]\npath = 'content'\nexclude = { status = [] }"
    (record,) = read_catalog(config, {"content/a.json": note}).records
    assert (record.venue, record.fields) == (venue or content["venue"], {"decision": (decision,)})


def test_what_the_configuration_names_in_vain_is_reported(read_catalog):
    config = """[columns]
venue = "Tagung"
abstract = "Inhalt"
[links]
Talk = "https://example.org/{talk_id}"
[fields.room]
[[sources]]
path = "content/*.csv"
topics_from = "stauts"
[[sources]]
path = "elsewhere"
"""
    problems = read_catalog(config, {"content/a.csv": "title,Inhalt\nNets,Words.\n"}).problems
    assert sorted((p.where.line, p.severity, p.cause.split("`")[-2]) for p in problems) == [
        (2, "warning", "Tagung"),
        (5, "notice", "talk_id"),
        (6, "notice", "room"),
        (9, "warning", "stauts"),
        (11, "warning", "elsewhere"),
    ]
