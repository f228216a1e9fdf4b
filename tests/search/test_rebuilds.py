"""A page uses the data of one build, and notices a newer one."""

import itertools
import os

import pytest
from playwright.sync_api import expect
from support import hosted, invented_papers

PAPERS = [paper | {"id": f"p{number}"} for number, paper in enumerate(invented_papers(70))]
DATES = itertools.count(1e9)
RETURN_TO_TAB = "document.dispatchEvent(new Event('visibilitychange'))"


def deploy(project, papers):
    project.write_papers(papers)
    project.build()
    # HTTP dates are in whole seconds, and two builds may fall within one.
    date = next(DATES)
    for path in project.site.rglob("*.json"):
        os.utime(path, (date, date))


@pytest.fixture
def url(project):
    deploy(project, PAPERS[:8])
    with hosted(project.site) as address:
        yield address


def exported(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text("utf-8")


def test_an_export_has_the_newest_papers_and_details(project, page, search, url):
    search.open(url)
    assert exported(page, "#export-ris").count("TY  -") == 8
    deploy(project, PAPERS)
    assert exported(page, "#export-ris").count("TY  -") == 70
    deploy(project, [paper | {"volume": "77"} for paper in PAPERS])
    assert exported(page, "#export-ris").count("VL  - 77") == 70
    assert all("404" in error for error in page.errors)
    page.errors.clear()


def test_the_shelf_says_what_an_export_lacks_and_follows_the_build(project, page, url):
    page.goto(f"{url}papers/")
    for paper in ("p0", "p1"):
        page.click(f"[data-id={paper}] .star")
    page.goto(f"{url}saved/")
    expect(page.locator("#unread .row")).to_have_count(2)
    deploy(project, PAPERS[1:8])
    assert exported(page, "[data-format=ris]").count("TY  -") == 1
    expect(page.get_by_role("alert")).to_contain_text("1 paper has left the catalog")
    page.evaluate(RETURN_TO_TAB)
    expect(page.locator("#unread .row")).to_have_count(1)


def test_the_map_counts_the_papers_of_the_newest_build(project, page, url):
    page.goto(f"{url}map/?q=trials")
    expect(page.locator("#map-status")).to_have_text("8 papers match")
    deploy(project, PAPERS[:12])
    page.fill("#map-query", "baseline")
    expect(page.locator("#map-status")).to_have_text("12 papers match")
    assert all("404" in error for error in page.errors)
    page.errors.clear()


def test_an_address_follows_a_renamed_topic(project, page, search):
    config = 'find_topics = false\n[[topics]]\nname = "{}"\n'
    project.write("papershelf.toml", config.format("Ice"))
    deploy(project, [PAPERS[0] | {"pin_topics": ["Ice"]}, *PAPERS[1:8]])
    project.write("papershelf.toml", config.format("Frost") + 'replaces = ["Ice"]')
    deploy(project, [PAPERS[0] | {"pin_topics": ["Frost"]}, *PAPERS[1:8]])
    with hosted(project.site) as url:
        page.goto(f"{url}map/?topic=ice")
        expect(page.locator("#map-status")).to_contain_text("in Frost")
        expect(page).to_have_url(f"{url}map/?topic=frost")
        assert "p0" in search.open(url, "?topic=ice")
        page.get_by_role("button", name="Remove the filter Topic: Frost").click()
        expect(page.locator("#count")).to_have_text("8 papers")
