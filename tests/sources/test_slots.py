"""Reading when and where papers are presented."""

import datetime
import json
import shutil

import openpyxl
import pytest
from support import SHARED, needs_shared, tree

ZONE = 'find_topics = false\n[programme]\ntime_zone = "Europe/Vienna"\nminutes = 30\n'
JOIN = '[[sources]]\npath = "content/when.csv"\njoin = "UID"\n[links]\nVideo = "https://example.org/{video}"'
PAPERS = "UID,title,status\n1,Tides,Accept\n2,Waves,Accept\n3,Zqxhid Newts,Reject\n"
WHEN = """UID,title,start,room,session,video,chair's phone
2,,2025-06-02 09:00,Hall,Water,v2,zqxhid
1,,2025-06-02 09:00,Hall,Water,v1,zqxhid
3,,2025-06-02 09:00,Zqxhid Room,Water,v3,zqxhid
,Keynote,2025-06-02 08:00,Hall,,,
"""


def times(project):
    return [[(s["start"], s["end"]) for s in paper["slots"]] for paper in project.export()]


SPELLINGS = [
    ("start,end", "2025-06-02T14:00+02:00,2025-06-02T14:30+02:00"),
    ("start,end", "2025-06-02T08:00:00-04:00,2025-06-02T12:30:00.000Z"),
    ("Start Time,End Time", '"Mon, June 2, 2025 2:00 PM CEST",2:30 p.m.'),
    ("date,start,end", "2 June 2025,14.00,14h30"),
    ("Day,Time,Room", "2025-06-02,2:00–2:30 pm,Hall"),
    ("when,room", "2025-06-02 14:00-14:30,Hall"),
    ("begin,duration", "2.6.2025 14:00,0:30"),
    ("start", "2025-06-02 13:00 Europe/London"),
    ("start", "45810.5833333"),
]


def test_every_spelling_gives_the_same_slot(project):
    project.write("papershelf.toml", ZONE)
    for at, (header, cells) in enumerate(SPELLINGS):
        project.write(f"content/{at}.csv", f"title,{header}\nPaper {at},{cells}\n")
    project.write("content/us.csv", "title,start\nUS,06/02/2025 2pm\nUS later,06/13/2025 2pm")
    book = openpyxl.Workbook()
    book.active.append(["title", "date", "start", "end"])
    book.active.append(["Sheet", datetime.date(2025, 6, 2), datetime.time(14), datetime.datetime(2025, 6, 2, 14, 30)])  # noqa: DTZ001  # fmt: skip
    book.save(project.root / "content/a.xlsx")
    found = {paper["title"]: paper["slots"] for paper in project.export()}
    del found["US later"]
    right = ("2025-06-02T14:00:00+02:00", "2025-06-02T14:30:00+02:00")
    assert {name: (s["start"], s["end"]) for name, [s] in found.items()} == dict.fromkeys(
        found, right
    )
    project.build("--strict")


@pytest.mark.parametrize(
    ("config", "cells", "cause"),
    [
        (ZONE, "2025-06-02 14:00,13:00", "is not after its start"),
        ("", "2025-06-02 14:00,15:00", "its time has no zone"),
        (ZONE, "2025-03-30 02:30,04:00", "daylight saving skips 2025-03-30 02:30"),
        (ZONE, "2025-10-26 02:30,04:00", "daylight saving repeats 2025-10-26 02:30"),
        (ZONE, "01/02/2025 14:00,15:00", "the day or the month first"),
        (ZONE, "Monday 14:00,15:00", "is not a date and a time"),
        (ZONE, "2025-06-02 14:00 EST,15:00", "EST is not the time in Europe/Vienna"),
    ],
)
def test_a_doubtful_time_is_left_out_with_its_line(project, config, cells, cause):
    project.write("papershelf.toml", config)
    project.write("content/p.csv", f"title,start,end\nFine,,\nTides,{cells}\n")
    [said] = [line for line in project.build().stderr.splitlines() if "warning" in line]
    assert said.startswith("content/p.csv:3: warning: slot left out: ")
    assert cause in said
    assert times(project) == [[], []]


def test_what_only_looks_like_a_start_is_none(project):
    papers = [{"start": 12, "end": 19}, {"time": "2020-01-01 10:00"}, {"start": "2020-01-01"}]
    project.write_papers(paper | {"title": f"Paper {at}"} for at, paper in enumerate(papers))
    project.build("--strict")
    assert times(project) == [[], [], []]


def test_a_second_file_adds_slots_breaks_and_other_columns(project):
    project.write("papershelf.toml", ZONE + JOIN)
    project.write("content/papers.csv", PAPERS)
    project.write("content/when.csv", WHEN + "9,,2025-06-02 09:00,,,,\n")
    assert "content/when.csv:6: warning: no paper has `9` as its `UID`" in project.build().stderr
    tides, _ = project.export()
    assert (tides["slots"][0]["session"], tides["links"]) == ("Water", ["https://example.org/v1"])
    page = project.page("programme")
    assert page.index("Keynote") < page.index(">Waves") < page.index(">Tides")
    assert b"zqxhid" not in b"".join(tree(project.site).values()).lower()


def test_init_copies_only_what_a_second_file_shows(project):
    project.write("shelf/papershelf.toml", ZONE + JOIN)
    project.write("papers.csv", PAPERS), project.write("when.csv", WHEN)
    project.run("init", "shelf", "when.csv", "papers.csv")
    project.root /= "shelf"
    assert b"zqxhid" not in b"".join(tree(project.root).values()).lower()
    project.build("--strict")
    assert [(len(one["slots"]), len(one["links"])) for one in project.export()] == [(1, 1), (1, 1)]


def test_the_export_reads_back_with_slots_in_order_of_time(project):
    slots = [
        {"start": f"2025-06-0{day}T09:00+02:00", "end": "10:00", "room": "Hall"} for day in (3, 2)
    ]
    project.write_papers([{"title": "Tides", "slots": slots}])
    [paper] = project.export()
    assert paper["slots"][0] == {"start": "2025-06-02T09:00:00+02:00", "end": "2025-06-02T10:00:00+02:00", "room": "Hall", "session": None}  # fmt: skip
    project.write_papers([paper])
    assert project.export()[0]["slots"] == paper["slots"]


def test_schedules_are_known_by_their_shape(project):
    talk = {"title": "Forum", "duration": "00:25", "room": "Hall", "persons": [{"public_name": "Ada Olm [Pond Lab]"}]}  # fmt: skip
    days = [
        {"rooms": {"Hall": [talk | {"date": f"2025-03-1{day}T15:00:00-04:00"}]}} for day in (8, 9)
    ]
    project.write("content/schedule.json", json.dumps({"schedule": {"conference": {"days": days}}}))
    project.write("content/papers.csv", "UID,title\ns.1,Tides")
    project.write("content/sessions.yml", "1A:\n  date: 2020-07-06_05:00:00\n  papers: [s.1]")
    project.write("content/main_calendar.json", '[{"title": "Q&A", "start": "2020-07-06T17:00:00+00:00", "calendarId": "-"}]')  # fmt: skip
    project.write("papershelf.toml", ZONE)
    project.build("--strict")
    assert [len(slots) for slots in times(project)] == [2, 1]
    assert project.export()[0]["authors"] == [{"given": "Ada", "family": "Olm"}]
    assert "Q&amp;A" in project.page("programme")


@needs_shared
def test_real_schedules(project):
    papers = project.export(SHARED / "owners/pretalx-good2025.json.gz")
    assert (len(papers), sum(len(paper["slots"]) for paper in papers)) == (64, 72)
    shutil.copytree(SHARED / "owners/miniconf-acl2020-srw", project.root / "content")
    project.write("papershelf.toml", ZONE + '[[sources]]\npath = "content/*ids.csv"\njoin = "UID"')
    sessions = (project.root / "content/srw_paper_sessions.yml").read_text()
    assert sum(map(len, times(project))) == sessions.count("- srw.")


def test_a_session_without_a_time_is_not_lost_in_silence(project):
    rows = "A,2025-06-02T09:00Z,Water\nB,TBA,Water\nC,,Ice\nD,,\n"
    project.write("content/a.csv", f"title,start,session\n{rows}")
    said = project.build("--strict").stderr
    assert "content/a.csv:3: notice: it has a room or a session but no time" in said
    assert "programme (and so for 1 more)" in said


def test_a_talk_keeps_its_description_and_its_slides(project):
    talk = {
        "title": "Tides?", "subtitle": "In ponds", "abstract": "Ponds move.", "description": "A *lot*.\n\nReally.",
        "date": "2025-06-02T09:00:00+02:00", "duration": "00:30", "url": "https://example.org/talks/1",
        "attachments": [{"title": "Slides", "url": "/media/1.pdf"}],
    }  # fmt: skip
    schedule = {"schedule": {"conference": {"days": [{"rooms": {"Hall": [talk]}}]}}}
    project.write("content/schedule.json", json.dumps(schedule))
    [paper] = project.export()
    assert (paper["title"], paper["abstract"]) == ("Tides? In ponds", "Ponds move.")
    assert paper["notes"] == talk["description"]
    assert paper["labelled_links"] == [
        {"label": "Slides", "url": "https://example.org/media/1.pdf"}
    ]
