"""The reader's shelf: stars, suggestions, exports and backups."""

import csv
import json
import re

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
    expect(page.locator("#unread .read-mark")).to_be_focused()
    page.reload()
    assert ids_in(page, "#finished") == ["full"]
    assert stored_shelf() == {"version": 1, "saved": ["full"], "read": ["full"]}


def test_unstarring_on_the_shelf_can_be_undone(page, url, stored_shelf):
    open_shelf(page, url, ["p0"])
    star = page.locator("#unread .star")
    star.click()
    expect(page.get_by_role("button", name="RIS", exact=True)).to_be_disabled()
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
    page.get_by_role("button", name="Remove from shelf").click()
    expect(page.locator("#shelf-status")).to_have_text("Removed 1 paper.")
    assert stored_shelf()["saved"] == ["full"]


def test_a_paper_that_may_only_have_moved_is_not_offered_for_removal(page, url):
    page.route("**/moved.json", lambda route: route.fulfill(body="cut sho"))
    open_shelf(page, url, ["old-full"])
    expect(page.locator("#shelf-status")).to_contain_text("could not be loaded")
    expect(page.get_by_role("button", name="Remove from shelf")).to_have_count(0)


def test_a_paper_that_is_read_but_not_starred_is_listed(page, url):
    open_shelf(page, url, [], read=["awkward"])
    assert ids_in(page, "#finished") == ["awkward"]
    expect(page.locator("#finished .read-mark")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#finished .star")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#shelf-empty")).to_be_hidden()


def test_a_double_click_marks_one_paper_and_no_row_moves(page, url, stored_shelf):
    open_shelf(page, url, ["p0", "p1", "p2"])
    suggestion = ids_in(page, "#suggested")[0]
    places = "rows => rows.map(row => [row.dataset.id, row.getBoundingClientRect().y + scrollY])"
    before = page.locator(".row").evaluate_all(places)
    page.locator("[data-id=p2] .read-mark").dblclick(delay=60)
    page.locator("#suggested .star").first.dblclick(delay=60)
    assert stored_shelf() == {"version": 1, "saved": ["p0", "p1", "p2", suggestion], "read": ["p2"]}
    assert page.locator(".row").evaluate_all(places) == before


def test_back_returns_to_the_place_even_if_the_paper_was_marked_read(page, url):
    open_shelf(page, url, [f"p{number}" for number in range(40)])
    link = page.locator("[data-id=p15] h3 a")
    link.evaluate("link => link.scrollIntoView({block: 'center'})")
    neighbour = page.locator("[data-id=p16]")
    before = neighbour.bounding_box()["y"]
    link.click()
    page.get_by_role("button", name="Mark as read").click()
    page.go_back()
    assert ids_in(page, "#finished") == ["p15"]
    assert neighbour.bounding_box()["y"] == pytest.approx(before, abs=2)


def test_a_failed_export_is_said_on_screen_until_the_next_action(page, url):
    page.set_viewport_size({"width": 320, "height": 400})
    open_shelf(page, url, ["p0"])
    page.evaluate("() => { URL.createObjectURL = () => { throw new Error('full') } }")
    page.get_by_role("button", name="CSV").click()
    expect(page.get_by_text("The export failed")).to_be_in_viewport(ratio=1)
    page.locator("#unread .read-mark").click()
    expect(page.locator("#shelf-status")).to_be_empty()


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
    expect(page.get_by_text("A browser may clear it")).to_be_visible()
    download = downloaded(page, "Back up")
    assert re.fullmatch(r"test-shelf-shelf-\d{4}-\d\d-\d\d\.json", download.suggested_filename)
    backup = download.path()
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


def test_two_tabs_that_star_at_once_keep_both_stars(page, url, stored_shelf):
    other = page.context.new_page()
    page.goto(url + "papers/p0/")
    other.goto(url + "papers/p1/")
    page.locator(".star").click()
    # As when the other tab has not yet seen the first one's write.
    other.evaluate("""() => {
      const { getItem } = Storage.prototype;
      Storage.prototype.getItem = () => null;
      document.querySelector(".star").click();
      Storage.prototype.getItem = getItem;
    }""")
    page.wait_for_function("key => JSON.parse(localStorage[key]).saved.length === 2", arg=KEY)
    assert sorted(stored_shelf()["saved"]) == ["p0", "p1"]


def test_another_catalogs_backup_is_not_restored(page, url, project, stored_shelf):
    open_shelf(page, url, ["p0"])
    backup = project.write("other.json", '{"version": 1, "saved": ["elsewhere"], "read": []}')
    page.set_input_files("#backup-file", backup)
    expect(page.locator("#shelf-status")).to_contain_text("Is it another catalog’s?")
    assert stored_shelf()["saved"] == ["p0"]


def test_a_shelf_that_cannot_be_read_is_backed_up_as_it_is(page, url):
    page.goto(url + "saved/")
    page.evaluate('key => localStorage[key] = \'{"saved": ["p0"\'', KEY)
    assert downloaded(page, "Back up").path().read_text() == '{"saved": ["p0"'


def test_a_paper_that_is_read_says_so(page, url):
    page.goto(url + "papers/p0/")
    page.get_by_role("button", name="Mark as read").click()
    expect(page.locator(".read-mark")).to_have_text("Marked as read")
