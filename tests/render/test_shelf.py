"""The reader's shelf: stars, suggestions, exports and backups."""

import csv
import json

import pytest
from playwright.sync_api import expect
from support import hosted

KEY = "papershelf:/lab/papers/"


def open_shelf(page, url, saved, read=()):
    page.goto(url + "years/")
    shelf = json.dumps({"version": 1, "saved": saved, "read": read})
    page.evaluate("([key, shelf]) => localStorage[key] = shelf", [KEY, shelf])
    page.goto(url + "saved/")


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button, exact=True).click()
    return download.value


def ids_in(page, section):
    expect(page.locator(section)).to_be_visible()
    return page.locator(f"{section} .row").evaluate_all("rows => rows.map(row => row.dataset.id)")


def test_a_star_in_a_list_shows_on_the_paper_and_on_the_shelf(page, url, stored_shelf):
    page.goto(url + "years/2024/")
    page.locator("[data-id=full] .star").press("Enter")
    page.goto(url + "papers/full/")
    expect(page.get_by_role("button", name="Save")).to_have_attribute("aria-pressed", "true")
    page.goto(url + "saved/")
    assert ids_in(page, "#unread") == ["full"]
    expect(page.locator("#unread h3 math")).to_be_visible()
    page.locator("#unread .read-mark").press("Enter")
    expect(page.locator("#finished .read-mark")).to_be_focused()
    assert stored_shelf() == {"version": 1, "saved": ["full"], "read": ["full"]}


def test_unstarring_on_the_shelf_can_be_undone(page, url, stored_shelf):
    open_shelf(page, url, ["p0"])
    star = page.locator("#unread .star")
    star.click()
    expect(page.locator("#suggested")).to_be_hidden()
    assert stored_shelf()["saved"] == []
    star.click()
    assert stored_shelf()["saved"] == ["p0"]


def test_an_empty_shelf_says_what_to_do(page, url):
    page.goto(url + "saved/")
    expect(page.get_by_text("Press the star")).to_be_visible()


def test_suggestions_are_unread_relatives_and_say_why(page, url, built):
    related = built.papers["p0"]["related"]
    open_shelf(page, url, ["p0"], read=related[:1])
    assert ids_in(page, "#suggested") == related[1:]
    expect(page.locator(".row-why").first).to_contain_text(built.papers["p0"]["title"])


def test_a_star_follows_a_redirect_and_outlasts_a_missing_paper(page, url, stored_shelf):
    open_shelf(page, url, ["old-full", "constructor"])
    assert ids_in(page, "#unread") == ["full"]
    expect(page.locator("#shelf-status")).to_contain_text("no longer in the catalog: 1 paper")
    assert stored_shelf()["saved"] == ["full", "constructor"]


def test_two_catalogs_on_one_host_do_not_mix(page, project):
    project.write_papers([{"id": "one", "title": "One"}])
    for name in ("a", "b"):
        project.build("content", "-o", f"host/{name}")
    with hosted(project.root / "host") as url:
        page.goto(url + "a/")
        page.locator(".star").click()
        for name, pressed in (("b", "false"), ("a", "true")):
            page.goto(f"{url}{name}/papers/one/")
            expect(page.locator(".star")).to_have_attribute("aria-pressed", pressed)


def test_blocked_storage_breaks_nothing_else(page, url):
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
    )
    page.goto(url + "papers/p0/")
    page.locator(".star").click()
    expect(page.get_by_role("alert")).to_contain_text("not letting the site store")
    expect(page.locator(".star")).to_have_attribute("aria-pressed", "false")
    page.keyboard.press("/")
    expect(page.locator("#q")).to_be_focused()
    page.goto(url + "saved/")
    expect(page.locator("#shelf-status")).to_contain_text("not letting the site store")


def test_a_shelf_of_a_newer_version_is_left_alone(page, url, stored_shelf):
    page.goto(url + "papers/p0/")
    page.evaluate("key => localStorage[key] = '{\"version\": 2}'", KEY)
    page.locator(".star").click()
    assert stored_shelf() == {"version": 2}


def test_a_backup_restores_beside_what_is_there(page, url, project, stored_shelf):
    open_shelf(page, url, ["p0", "p1"], read=["p1"])
    backup = downloaded(page, "Back up").path()
    open_shelf(page, url, ["p2"])
    page.set_input_files("#backup-file", project.write("wrong.json", '{"version": 1, "saved": 3}'))
    expect(page.locator("#shelf-status")).to_contain_text("Nothing changed")
    page.set_input_files("#backup-file", backup)
    expect(page.locator("#shelf-status")).to_have_text("Restored 2 papers.")
    assert stored_shelf() == {"version": 1, "saved": ["p2", "p0", "p1"], "read": ["p1"]}


@pytest.mark.parametrize("button", ["BibTeX", "RIS", "CSV"])
def test_an_export_reads_back_as_the_same_papers(page, url, built, project, button):
    ids = ["full", "awkward", "formula", "p2", "p3", built.bare["id"]]
    open_shelf(page, url, ids)
    download = downloaded(page, button)
    content = download.path().read_bytes()
    read_back = project.export(project.write(download.suggested_filename, content))

    def citation(paper):
        text = paper["abstract"] if paper["title_derived"] else paper["title"]
        fields = ("title_derived", "authors", "year", "venue", "doi", "arxiv")
        return text, *(paper[field] for field in fields)

    assert sorted(map(citation, read_back)) == sorted(citation(built.papers[id]) for id in ids)


def test_no_exported_cell_is_a_spreadsheet_formula(page, url):
    open_shelf(page, url, ["formula"])
    [row] = csv.DictReader(downloaded(page, "CSV").path().read_text("utf-8-sig").splitlines())
    assert (row["title"][:5], row["venue"]) == ("'=SUM", "'@R&D_50%")
