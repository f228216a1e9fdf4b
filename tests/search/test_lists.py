"""A list's link to the search gives that list's papers, to narrow and to sort."""

import pytest
from playwright.sync_api import expect
from support import Project, hosted, violations

from papershelf.search.facets import search_path

CONFIG = """
find_topics = false
[fields.size]
filter = true
[fields.sort]
filter = true
[[topics]]
name = "Ice"
[[topics]]
name = "Firn"
parent = "Ice"
"""
NAMES = ["Eric Xing", "Eric P. Xing", "Jo Müller", "Jo Mueller", "Jo Muller", "Plato", "王伟"]
NAMES += ['Ed "Red" Oak', "Ann van der Berg", "Al King Jr.", "Ann O'Neil-Roy", "E. Xing"]
PAPERS = [
    {"id": "a", "title": "Zinc 9", "year": 2024, "venue": "Straße", "size": "A & B"},
    {"id": "b", "title": "Zinc 100", "year": 2024, "month": 5, "venue": "STRASSE", "size": "9"},
    {"id": "c", "title": "apples", "year": 2019, "venue": "Straße 2", "sort": "odd"},
    {"id": "d", "title": "Éclairs", "collections": ["Sea"], "pin_topics": ["Ice"]},
    {"id": "e", "title": "Fjords", "year": 2021, "collections": ["Sea 2"], "pin_topics": ["Firn"]},
]
PAPERS = [paper | {"authors": ["Ada Olm"]} for paper in PAPERS]
PAPERS += [{"id": f"n{n}", "title": f"Note {n}", "authors": [one]} for n, one in enumerate(NAMES)]
PAPERS += [{"id": "edited", "title": "Part", "authors": ["Una Writ"], "editors": ["Ada Olm"]}]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("lists"))
    project.write("papershelf.toml", CONFIG)
    project.write_papers(PAPERS)
    project.build()
    with hosted(project.site) as url:
        yield url


def open_list(search, site, key, value, more=""):
    search.page.goto(site + search_path(key, value) + more)
    return search.ids()


def test_each_filter_gives_its_list_and_can_be_removed(page, search, site):
    for key, value, wanted, chip in [
        ("topic", "ice", "de", "Topic: Ice"),
        ("topic", "firn", "e", "Topic: Firn"),
        ("venue", "Straße", "ab", "Venue: Straße"),
        ("year", "2024", "ab", "Year: 2024"),
        ("collection", "Sea", "d", "Collection: Sea"),
        ("size", "A & B", "a", "Size: A & B"),
        ("size", "9", "b", "Size 9"),
        ("sort", "odd", "c", "Sort: odd"),
        ("author", "Ada Olm", "abcde", "Author: Ada Olm"),
    ]:
        assert sorted(open_list(search, site, key, value)) == list(wanted)
        assert search.text("#chosen button") == [chip]
    assert violations(page) == []
    page.locator("#chosen button").press("Enter")
    expect(page.locator("#count")).to_have_text(f"{len(PAPERS)} papers")
    page.go_back()
    expect(page.locator("#count")).to_have_text("5 papers")


def test_an_author_is_the_name_as_printed(page, search, site):
    search.open(site, "?n=30")
    printed = {n: search.text(f"[data-id=n{n}] .row-authors")[0] for n in range(len(NAMES))}
    script = """async (author) => (await (await import("../static/js/search/client.js"))
        .ask("ids", { query: "", chosen: { author: [author] }, sort: "" })).full"""
    for name in printed.values():
        assert sorted(page.evaluate(script, name)) == sorted(
            f"n{n}" for n in printed if printed[n] == name
        ), name


def test_an_authors_list_is_narrowed_by_ticks_and_words(page, search, site):
    open_list(search, site, "author", "Ada Olm")
    page.check("[name=year][value='2024']")
    assert sorted(search.ids()) == ["a", "b"]
    assert open_list(search, site, "author", "Ada Olm", "&q=apples") == ["c"]
    assert open_list(search, site, "author", "Plato", "&q=apples") == []


def test_a_list_is_sorted_with_missing_values_last(page, search, site):
    assert open_list(search, site, "author", "Ada Olm") == list("baecd")
    expect(page.locator("#sort option:checked")).to_have_text("Latest year")
    for label, wanted in (("Earliest year", "ceabd"), ("Title", "cdeab")):
        page.select_option("#sort", label=label)
        assert search.ids() == list(wanted)
    assert open_list(search, site, "author", "Ada Olm", "&sort=-title") == list("baedc")
