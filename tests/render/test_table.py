"""The table layout, in lists, search results and exports, and a field's `values`."""

import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect
from support import Project, hosted, violations

CONFIG = """
find_topics = false
[fields.size]
[fields.cost]
[fields.tag]
filter = true
values = ["fast", "small"]
[lists]
layout = "table"
columns = ["title", "authors", "year", "size", "cost", "tag", "links"]
"""
SIZES = {
    "a": "100",
    "b": "9",
    "c": None,
    "d": "7B",
    "e": "1.25",
    "f": "1.5",
    "g": "-3",
    "h": "1,000",
}
ASCENDING = list("gefbahd")
PAPERS = [
    {"id": id_, "title": f"Model {id_}", "authors": ["Ada Olm"], "year": 2030 - at, "size": size}
    for at, (id_, size) in enumerate(SIZES.items())
] + [{"id": f"z{at:02}", "title": f"Filler {at}", "year": 1990} for at in range(30)]
PAPERS[0] |= {"cost": "$O(|V|^2)$ <b> x", "tag": ["fast", "small"], "arxiv": "2401.00001"}
PAPERS[1] |= {"tag": "smal"}
PHONE = {"width": 360, "height": 700}


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("table"))
    project.write("papershelf.toml", CONFIG)
    project.write_papers(PAPERS)
    project.build()
    with hosted(project.site) as project.url:
        yield project


def order(page):
    return page.locator("tbody [data-id]").evaluate_all("all => all.map(one => one.dataset.id)")


def test_a_column_sorts_by_amount_and_back_returns_to_it(compared, page):
    page.goto(compared.url + "papers/")
    listed = order(page)
    page.get_by_role("button", name="Size").click()
    assert order(page)[:8] == [*ASCENDING, "c"]
    page.keyboard.press("Enter")
    assert order(page)[:8] == [*ASCENDING[::-1], "c"]
    page.get_by_role("link", name="Model a").click()
    page.go_back()
    expect(page.locator("[aria-sort=descending]")).to_have_text("Size")
    assert order(page)[:7] == ASCENDING[::-1]
    page.get_by_role("button", name="Size").click()
    assert order(page) == listed


def test_sorting_takes_the_headings_away(compared, page):
    page.goto(compared.url + "authors/ada-olm/")
    expect(page.locator("tr.heading").first).to_have_text("2030 1 paper")
    page.get_by_role("button", name="Size").click()
    assert (order(page), page.locator("tr.heading").count()) == ([*ASCENDING, "c"], 0)


@pytest.mark.parametrize("size", [PHONE, {"width": 1280, "height": 700}], ids=["phone", "laptop"])
@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_the_header_stays_in_view(compared, browser, size, scripts):
    with browser.new_context(viewport=size, java_script_enabled=scripts) as context:
        page = context.new_page()
        page.goto(compared.url + "papers/")
        page.get_by_role("link", name="Filler 29").focus()
        expect(page.get_by_role("link", name="Model a")).not_to_be_in_viewport()
        expect(page.get_by_role("columnheader", name="Title")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        assert page.locator("td math").count() == 1


@pytest.mark.parametrize("path", ["authors/ada-olm/?sort=size", "search/?q=model"])
def test_a_table_is_accessible(compared, page, path):
    page.goto(compared.url + path)
    expect(page.locator(".star")).to_have_count(8)
    assert violations(page) == []
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".fits")).to_have_count(0)
    assert violations(page) == []


def test_search_draws_the_same_cells(compared, page):
    def cells():
        row = page.locator("tr", has=page.locator("[data-id=a] .star"))
        expect(row).to_be_visible()
        return row.locator("> *").all_text_contents()

    page.goto(compared.url + "by/tag/fast/")
    listed = cells()
    page.get_by_role("link", name="Filter and sort").click()
    expect(page.locator("#results [data-id]")).to_have_count(1)
    assert cells() == listed


def test_results_in_a_table_are_sorted_whole_and_keep_partial_matches_last(compared, page):
    page.goto(compared.url + "search/?sort=-size")
    expect(page.locator("#results [data-id]")).to_have_count(10)
    assert order(page)[:7] == ASCENDING[::-1]
    expect(page.locator("#sort option:checked")).to_have_text("By a column")
    page.fill("#q", "model small")
    expect(page.locator("#results [data-id]").first).to_have_attribute("data-id", "a")
    expect(page.locator("[data-id=d] .lacks")).to_have_text("Partial match, without “small”")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("link", name="Model a")).to_be_focused()


def test_a_table_of_several_pages_is_sorted_whole_by_the_search(project, page, monkeypatch):
    monkeypatch.setattr("papershelf.render.lists.ROWS_A_TABLE", 3)
    project.write("papershelf.toml", CONFIG)
    project.write_papers(PAPERS[:9])
    project.build()
    with hosted(project.site) as url:
        page.goto(url + "authors/ada-olm/")
        page.get_by_role("link", name="Size").click()
        expect(page.locator("#results [data-id]")).to_have_count(8)
        assert order(page) == [*ASCENDING, "c"]
        page.get_by_role("button", name="Size").click()
        expect(page.locator("#results [data-id]").first).to_have_attribute("data-id", "d")
        assert order(page) == [*ASCENDING[::-1], "c"]


@pytest.mark.parametrize(
    ("format", "cost"), [("markdown", "$O(|V|^2)$ <b> x"), ("html", "O(|V|2) <b> x")]
)
def test_an_export_is_a_table_too(compared, page, format, cost):
    text = compared.run("export", "--format", format, "--where", "tag=fast").stdout
    page.set_content(MarkdownIt("commonmark").enable("table").render(text))
    assert page.locator("th, td").all_text_contents() == [
        *("Title", "Authors", "Year", "Size", "Cost", "Tag", "Links"),
        *("Model a", "Ada Olm", "2030", "100", cost, "fast, small", "PDF"),
    ]


def test_a_mistyped_value_fails_a_strict_build(compared):
    said = compared.build("--strict", status=1).stderr
    warning = "warning: `smal` is not one of the values of `tag`; did you mean `small`?"
    assert [line for line in said.split("\n") if "values" in line] == [
        f"content/papers.jsonl:2: {warning}"
    ]


def test_an_unknown_column_is_an_error(project):
    project.write("papershelf.toml", CONFIG.replace('"year"', '"yaer"'))
    project.write_papers(PAPERS[:1])
    said = project.build(status=1).stderr
    assert "toml:10: error: lists.columns: `yaer` is not known; did you mean `year`?" in said
