"""The programme's pages, its calendars and a reader's agenda."""

import datetime
import re

import icalendar
import pytest
from playwright.sync_api import expect
from support import Project, hosted, tree, violations

AWKWARD = "Müd; \\ and, <b>mire</b>: " + "長い題名" * 12
TABLE = f"""UID,title,authors,start,end,room,session,track,decision
b,Tides,Ada Olm,2025-06-02 09:20,09:40,Hall A,Water,Main,Oral
a,Waves,Bo Birch,2025-06-02 09:00,09:20,Hall A,Water,Short,Poster
c,"{AWKWARD}",Cy Cedar,2025-06-02 09:10,09:50,"Hall B, west",,Main,Oral
,Coffee break,,2025-06-02 10:00,10:30,,,,
b,Tides,Ada Olm,2025-06-03 00:30,01:00,Foyer,Posters,Main,Oral
d,Secret Newts,Ed Elm,2025-06-04 09:00,09:20,Secret Room,Secret Session,Main,Reject
"""
CONFIG = 'find_topics = false\nbase_url = "https://example.org/c/"\n[programme]\ntime_zone = "Europe/Vienna"'


def fill(project, table=TABLE):
    project.write("papershelf.toml", CONFIG)
    project.write("content/papers.csv", table)
    project.build("--strict")
    return project


@pytest.fixture(scope="module")
def congress(tmp_path_factory):
    project = fill(Project(tmp_path_factory.mktemp("congress")))
    with hosted(project.site) as project.url:
        yield project


def events(content):
    assert all(len(line) <= 75 for line in content.split(b"\r\n"))
    return {str(one["UID"]): one for one in icalendar.Calendar.from_ical(content).walk("VEVENT")}


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return [str(one["SUMMARY"]) for one in events(download.value.path().read_bytes()).values()]


def test_it_reads_without_scripts_and_a_session_opens_in_order(congress, browser):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(congress.url)
        page.get_by_role("link", name="See the programme").click()
        expect(page.locator("[data-zone]")).to_contain_text("Europe/Vienna (CEST)")
        expect(page.locator("main h4")).to_have_text(["Water", re.compile("^Müd"), "Coffee break", "Posters"])  # fmt: skip
        page.get_by_text("2 papers").click()
        expect(page.locator("details[open] li a")).to_have_text(["Waves", "Tides"])
        first, second = (page.locator(".block").nth(at).bounding_box() for at in range(2))
        assert first["x"] + first["width"] <= second["x"]
        page.get_by_role("link", name="Water").click()
        expect(page.locator(".row-title")).to_have_text(["Waves", "Tides"])
        expect(page.locator(".row-when").first).to_have_text("Mon 2 Jun, 09:00–09:20 CEST · Hall A")


def test_it_narrows_and_back_returns_to_that(congress, page):
    page.goto(congress.url + "programme/")
    page.get_by_label("Track").select_option("Short")
    expect(page.locator("main :is(h4, details li a):visible")).to_have_text(["Water", "Waves", "Coffee break"])  # fmt: skip
    page.get_by_label("Track").select_option("")
    page.get_by_label("Decision").select_option("Oral")
    page.get_by_label("Room").select_option("Foyer")
    page.get_by_role("link", name="Tides").click()
    page.go_back()
    expect(page.locator("main h4:visible")).to_have_text(["Coffee break", "Posters"])


@pytest.mark.parametrize("path", ["programme/", "programme/water/"])
def test_it_is_accessible(congress, page, path):
    page.goto(congress.url + path)
    page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("query", ["day=2025-06-03", "q=room:foyer", "session=Posters"])
def test_search_filters_by_day_room_and_session(congress, page, query):
    page.goto(f"{congress.url}search/?{query}")
    expect(page.locator(".row-title")).to_have_text(["Tides"])
    expect(page.locator(".row-when")).to_contain_text("Tue 3 Jun, 00:30–01:00 CEST · Foyer")


def test_a_reader_switches_to_their_own_zone(congress, browser):
    with browser.new_context(timezone_id="America/New_York") as context:
        page = context.new_page()
        page.goto(congress.url + "programme/")
        page.get_by_label("Use my time zone").check()
        page.reload()
        expect(page.locator("main h3")).to_have_text(["03:00", "03:10", "04:00", "Mon 18:30"])
        expect(page.locator("[data-zone]")).to_contain_text("Times are yours: America/New York")


def test_during_the_event_it_opens_at_what_is_on(project, page, monkeypatch):
    monkeypatch.setattr("papershelf.render.programme.MOST_ITEMS_FOR_ONE_PAGE", 1)
    page.clock.set_fixed_time(datetime.datetime(2025, 6, 2, 22, 45, tzinfo=datetime.UTC))
    page.set_viewport_size({"width": 360, "height": 300})
    with hosted(fill(project).site) as url:
        page.goto(url + "programme/")
        expect(page.locator(".block[aria-current] h4")).to_have_text("Posters")
        expect(page.locator(".block[aria-current]")).to_be_in_viewport()
        page.get_by_role("link", name="Mon 2 Jun").click()
        expect(page.locator("main h2")).to_have_text("Monday 2 June 2025")


def test_stars_make_an_agenda_with_its_clashes_and_its_calendar(congress, page):
    page.goto(congress.url + "programme/")
    page.locator("div.row .star").click()
    page.get_by_role("link", name="Posters").click()
    assert downloaded(page, page.get_by_role("link", name="Add to calendar")) == ["Tides"]
    page.get_by_role("link", name="Tides").click()
    assert downloaded(page, page.get_by_role("button", name="Add to calendar").last) == ["Tides"]
    page.locator(".star").click()
    page.goto(congress.url + "saved/")
    expect(page.locator("#agenda h3")).to_have_count(2)
    expect(page.locator("#agenda .row-title")).to_have_text([re.compile("^Müd"), "Tides", "Tides"])
    expect(page.locator("#agenda .clash")).to_have_count(2)
    assert len(downloaded(page, page.get_by_role("button", name="Add to calendar"))) == 3
    assert violations(page) == []


def test_an_event_keeps_its_uid_when_it_moves_and_its_text_stays_text(congress, project):
    before = events((congress.site / "programme.ics").read_bytes())
    title = next(one["title"] for one in congress.export() if one["title"][0] == "M")
    [awkward] = [one for one in before.values() if one["SUMMARY"] == title]
    assert (len(before), awkward["LOCATION"]) == (5, "Hall B, west")
    assert awkward["DTSTART"].dt == datetime.datetime(2025, 6, 2, 7, 10, tzinfo=datetime.UTC)
    fill(
        project,
        TABLE.replace("2025-06-02 09:20,09:40,Hall A,Water", "2025-06-05 11:00,12:00,Loft,"),
    )
    after = events((project.site / "programme.ics").read_bytes())
    assert after.keys() == before.keys()
    assert [uid[:5] for uid in after if after[uid] != before[uid]] == ["tides"]


def test_a_paper_that_is_left_out_or_hidden_has_no_slot_anywhere(congress, project):
    assert b"Secret" not in b"".join(tree(congress.site).values())
    hidden = next(one["id"] for one in congress.export() if one["title"][0] == "M")
    project.write("content/hide.yaml", f"{{id: {hidden}, hidden: true}}")
    assert b"Hall B" not in b"".join(tree(fill(project).site).values())


def test_other_catalogs_show_none_of_it(built):
    pages = {name: content for name, content in tree(built.site).items() if name.endswith("html")}
    assert [name for name in pages if b"programme" in pages[name].lower()] == []
