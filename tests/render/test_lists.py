"""The members' pages, the way from a list to the search, and a list for another site."""

import re

import pytest
from playwright.sync_api import expect
from support import Project, hosted, png, tree, violations

CONFIG = """
find_topics = false
[[topics]]
name = "Ponds & Mud"
[fields.sort]
filter = true
badge = true
[lists]
authors = 1
[[people]]
name = "Cy Ng"
role = "Former members"
[[people]]
name = "Ada Olm"
role = "PhD student"
image = "olm.png"
bio = "Counts **newts** <script>."
[[people]]
name = "New Member"
role = "PhD student"
[[people]]
name = "Ben Birch"
aliases = ["B. Birch"]
"""
PAPERS = [
    {"id": "a", "authors": ["Ben Birch", "Cy Ng", "Ada Olm", "Di Wu"], "year": 2024, "venue": "R&D", "image": "olm.png", "fields": {"sort": ["A+"]}, "arxiv": "2401.00001"},
    {"id": "b", "authors": ["Ada Olm"], "year": 2024, "venue": "r&d", "pin_topics": ["Ponds & Mud"]},
    {"id": "c", "authors": ["Cy Ng", "Ada Olm"], "year": 2022, "venue": "R&D Notes", "collections": ["To read"]},
    {"id": "d", "authors": ["Ada B. Olm"], "year": 2022, "fields": {"sort": ["A"]}},
]  # fmt: skip
HOST = """<style>#page li, #page div { display: inline; margin: 3em } #page a { font-size: 3em }
#page img { width: 100% } .badge { color: white } body { color: #eee; background: #111 }</style>
<body id="page"><ul><li class="title">Theirs</li></ul>"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("members"))
    project.write("papershelf.toml", CONFIG)
    project.write("olm.png", png(600, 400))
    project.write_papers(paper | {"title": f"Paper {paper['id']}"} for paper in PAPERS)
    project.build("--strict")
    with hosted(project.site) as project.url:
        yield project


def ids(page, selector=".row"):
    return sorted(page.locator(selector).evaluate_all("rows => rows.map(row => row.dataset.id)"))


def test_members_stand_under_their_roles_and_lead_to_their_papers(lab, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(lab.url)
    page.get_by_role("navigation").get_by_role("link", name="People").click()
    expect(page.locator("main :is(h2, h3)")).to_have_text(
        ["PhD student", "Ada Olm", "New Member", "Former members", "Cy Ng"]
    )
    expect(page.locator("img")).to_have_js_property("naturalWidth", 320)
    expect(page.locator(".prose")).to_have_text("Counts newts <script>.")
    assert violations(page) == []
    page.get_by_role("link", name="Ada Olm").click()
    expect(page.locator(".list-heading")).to_have_text(["2024 2 papers", "2022 1 paper"])
    expect(page.locator(".row-authors")).to_have_text(
        ["Ben Birch, …, Ada Olm et al.", "Ada Olm", "Cy Ng, Ada Olm"]
    )
    expect(page.locator(".about strong")).to_have_text("newts")
    page.emulate_media(color_scheme="dark")
    assert violations(page) == []


def test_every_list_leads_to_the_same_papers_in_the_search_and_back(lab, page):
    files = tree(lab.site)
    lists = [name.removesuffix("index.html") for name in files if b'class="split"' in files[name]]
    lists.remove("authors/new-member/")
    lists.remove("saved/")  # The reader's own, which no filter describes.
    kinds = {"papers", "new", "topics", "authors", "venues", "years", "collections", "by"}
    assert {path.split("/")[0] for path in lists} == kinds
    for path in lists:
        page.goto(lab.url + path)
        listed = ids(page)
        page.get_by_role("link", name="Filter and sort").click()
        page.wait_for_selector("#results[data-query]")
        assert (path, ids(page, "#results > li")) == (path, listed)
        page.go_back()
        assert page.url == lab.url + path


def test_an_exported_list_keeps_its_look_in_another_site(lab, page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(HOST + lab.run("export", "--format", "html", "--where", "year=2024").stdout)
    first = page.locator(".papershelf li").first
    expect(first.locator("img")).to_have_js_property("naturalWidth", 320)
    assert first.locator("img").bounding_box()["width"] < 100
    assert first.bounding_box()["height"] < 130
    expect(first.locator(".badge, .button")).to_have_text(["A+", "PDF", "arXiv"])
    expect(first.locator(".badge")).to_have_css("color", "rgb(238, 238, 238)")
    expect(page.get_by_text("Theirs")).to_have_css("font-weight", "400")


@pytest.mark.parametrize(
    ("dates", "heading"),
    [
        (["2024", "2024"], "Papers from 2024"),
        (["2024", "2024", "2020"], "Papers from 2020 to 2024"),
        (["2024-03", "2024-05"], "Newest papers"),
        (["2024", None], "Some of the papers"),
    ],
)
def test_papers_are_called_newest_only_if_their_dates_say_so(project, dates, heading):
    project.write("papershelf.toml", '[home]\nsections = ["newest"]')
    papers = [{"title": f"Paper {at}", "date": date} for at, date in enumerate(dates)]
    project.write_papers(papers)
    project.build(env={"SOURCE_DATE_EPOCH": "1700000000"})
    assert f">{heading} <a" in project.page("")
    if None in dates:
        project.write_papers([*papers, {"title": "Old but new here", "year": 1950}])
        project.build()
        assert ">Recently added <a" in project.page("")


@pytest.mark.parametrize("layout", ["rows", "table"])
def test_a_site_does_not_grow_with_the_square_of_a_papers_values(project, layout):
    config = f'[fields.tag]\nbadge = true\n[lists]\ngroup_by = "tag"\nlayout = "{layout}"'
    project.write("papershelf.toml", config)
    sizes = []
    for count in (60, 240):
        project.write_papers([{"title": "One", "tag": [f"Tag {at}" for at in range(count)]}])
        project.build()
        sizes.append(sum(map(len, tree(project.site / "papers").values())))
    assert sizes[1] < 4.5 * sizes[0]
    assert re.search(r"Tag 7</span> <span[^>]*>\+232<|Tag 11, …<", project.page("papers"))
