"""The search page in a browser, under a sub-path."""

import os
import random
from urllib.parse import quote

import pytest
from playwright.sync_api import expect
from support import REPOSITORY, hosted, invented_paper, invented_papers

from papershelf.core.config import Config
from papershelf.core.model import Catalog, Paper, Topic
from papershelf.core.runner import Runner
from papershelf.search import index_files, index_words, searched_fields
from papershelf.text import Text

AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
PAPERS = invented_papers(120)


def option(page, facet, value):
    return page.locator(f"label:has([name={facet}][value='{value}'])")


def test_from_the_home_page_to_a_paper_by_keyboard(page, search, odd_site):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(odd_site, wait_until="networkidle")
    assert not [url for url in requested if "search/" in url]
    page.keyboard.press("/")
    page.keyboard.type("graph neural\n")
    assert search.ids() == ["gnn", "scene"]
    page.keyboard.press("ArrowDown")
    expect(page.locator("[data-id=gnn] h3 a")).to_be_focused()
    for key in ("/", "ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.locator("#q")).to_be_focused()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page).to_have_url(f"{odd_site}papers/scene/")
    expect(page.locator("h1")).to_have_text("Neural Scene Graph Rendering")


def test_the_page_says_how_it_read_the_query(page, search, odd_site):
    search.open(odd_site)
    search.find("genralization")
    assert "showing results for “generalization”" in search.text("#reading")[0]
    search.find('"routing graph"')
    assert "exact phrase “routing graph”" in search.text("#reading")[0]
    assert search.text("#count") == ["1 paper, then 1 partial match"]
    assert search.text("[data-id=scene] .lacks") == ["Partial match, without “routing”"]
    search.find("zzzqqqxxx")
    assert search.text("#count, #reading") == ["No results", ""]
    expect(page.locator("#nothing")).to_be_visible()


def test_rows_show_formulas_and_derived_titles(page, search, odd_site):
    search.open(odd_site, "?q=pancakes")
    assert page.locator(".row-title math msup, .row-gist math msqrt").count() == 2
    assert search.text("mark") == ["Pancakes"]
    assert search.text(".derived") == []
    search.find("burrows")
    assert search.text(".derived") == ["Derived title"]


def test_the_excerpt_is_the_passage_that_matches(project, search):
    passage = "Then a walrus arrives on the shore that was mapped at such length last year by Doe "
    passage += "et al. (2020), i.e., the cold one, e.g. Svalbard."
    abstract = f"{'Nothing of note happens in this long sentence. ' * 12}{passage} It rests."
    project.write_papers([{"title": "Shore", "abstract": abstract}])
    project.build()
    with hosted(project.site) as url:
        search.open(url, "?q=walrus")
        (excerpt,) = search.text(".row-gist")
    assert excerpt == passage


def test_random_queries_never_throw_or_inject(page, search, odd_site):
    pieces = [*"\"'-:*^~+\\()<>&$.%  ", "<img src=x>", "</mark>", "title:", "author:", "year:"]
    pieces += ["topic:", "..", "graph", "tags", "img", "amp", "__proto__", "2020", "图", "𠀀", "β"]
    draw = random.Random(0)
    queries = ["".join(draw.choices(pieces, k=draw.randint(1, 9))) for _ in range(150)]
    search.open(odd_site)
    show = """async (query) => {
      q.value = query;
      q.form.requestSubmit();
      while (results.ariaBusy) await new Promise((resolve) => setTimeout(resolve));
      return [results.dataset.query, document.querySelectorAll("main img, #results b, li li").length];
    }"""
    for query in [*queries, "<img src=x onerror=alert(1)> tags b"]:
        assert page.evaluate(show, query) == [query, 0]
    assert search.text(".row-title")[0].startswith("<img src=x onerror=alert(1)>")


def test_facets_count_and_narrow_with_no_query(page, search, many_site):
    search.open(many_site)
    assert search.text("#count") == ["120 papers"]
    notes = [paper for paper in PAPERS if paper["venue"] == "Field Notes"]
    expect(option(page, "venue", "Field Notes").locator(".count")).to_have_text(str(len(notes)))
    option(page, "venue", "Field Notes").click()
    in_2016 = sum(paper["year"] == 2016 for paper in notes)
    expect(option(page, "year", 2016).locator(".count")).to_have_text(str(in_2016))
    expect(page.locator("[name=venue]:checked")).to_be_focused()
    option(page, "year", 2016).click()
    expect(page.locator("#count")).to_have_text(f"{in_2016} papers")
    assert set(search.text(".row-venue")) == {"Field Notes 2016"}
    others = sum(paper["year"] == 2016 for paper in PAPERS) - in_2016
    expect(option(page, "venue", "Annals of Examples").locator(".count")).to_have_text(str(others))


def test_a_topic_includes_its_subtopics(project, page, search):
    topics = [Topic(slug="ice", name="Ice"), Topic(slug="firn", name="Firn", parent="ice")]
    topics.append(Topic(slug="sand", name="Sand"))
    papers = [Paper(id=t.slug, title=Text(f"On {t.name}"), topics=(t.slug,)) for t in topics]
    project.write_papers(invented_papers(1))
    project.build()
    # Only a catalog of thousands gets subtopics, so this index is made directly.
    words = index_words(list(map(searched_fields, papers)), Runner())
    for path, content in index_files(
        Catalog((*papers,), (*topics,), {}, {}), Config(), words, Runner()
    ).items():
        project.write(f"site/{path}", content)
    with hosted(project.site) as url:
        assert set(search.open(url, "?q=topic:ice")) == {"ice", "firn"}
        assert page.locator(".chip.hue-0").count() == 2
        assert search.find("topic:firn") == ["firn"]
        search.find("")
        expect(option(page, "topic", "ice").locator(".count")).to_have_text("2")
        option(page, "topic", "ice").click()
        option(page, "topic", "firn").click()
        assert search.ids() == ["firn"]


def test_all_state_is_in_the_url_and_back_undoes_each_step(page, search, many_site):
    search.open(many_site)
    page.locator("#q").press_sequentially("glacier", delay=120)
    expect(page.locator("#results")).to_have_attribute("data-query", "glacier")
    by_relevance = search.ids()
    page.select_option("#sort", "date")
    search.ids()
    page.click("#more")
    by_date = search.ids()
    years = [int(venue[-4:]) for venue in search.text(".row-venue")]
    assert (len(by_date) > 10, years) == (True, sorted(years, reverse=True))

    page.reload()
    assert search.ids() == by_date
    page.go_back()
    expect(page.locator("#sort")).to_have_value("")
    assert search.ids() == by_relevance
    page.go_back()
    expect(page.locator("#q")).to_have_value("")
    expect(page.locator("#count")).to_have_text("120 papers")


def test_results_can_be_starred_and_exported(page, search, odd_site):
    search.open(odd_site, "?q=graph")
    page.click("[data-id=gnn] .star")
    search.find("routing")
    expect(page.locator("[data-id=gnn] .star")).to_have_attribute("aria-pressed", "true")
    with page.expect_download() as download:
        page.click("#export-ris")
    exported = download.value.path().read_text("utf-8")
    assert (exported.count("TY  -"), "Networks for Routing" in exported) == (1, True)


def test_other_pages_get_full_and_partial_matches_apart(page, odd_site):
    page.goto(odd_site)
    script = "async (q) => (await import('./static/js/search/client.js')).findPapers(q)"
    found = [page.evaluate(script, query) for query in ("graph routing", "routing zzzqqq")]
    assert [(one["full"], one["partial"]) for one in found] == [(["gnn"], ["scene"]), ([], ["gnn"])]


def test_a_slow_answer_never_replaces_a_newer_one(page, search, odd_site):
    search.open(odd_site, "?q=adam")
    held = []
    page.context.route("**/common.json", lambda route: held.append(route))
    page.fill("#q", "pancaeks")
    while not held:
        page.wait_for_timeout(20)
    assert search.find("routing") == ["gnn"]
    held[0].continue_()
    page.wait_for_timeout(500)
    assert search.ids() == ["gnn"]


@pytest.mark.parametrize(
    "files", ["terms-*.json", "rows/*", "index.json", "worker.js*", "lunr.js*"]
)
def test_a_failed_download_gives_a_message_and_a_retry(page, search, odd_site, files):
    page.context.route(f"**/{files}", lambda route: route.fulfill(status=503))
    page.goto(f"{odd_site}search/?q=routing")
    expect(page.locator("#failure")).to_be_visible()
    expect(page.locator("#nothing")).to_be_hidden()
    assert search.text("#count") == [""]
    page.context.unroute_all()
    page.click("#retry")
    assert search.ids() == ["gnn"]
    expect(page.locator("#failure")).to_be_hidden()
    assert all("503" in error for error in page.errors)
    page.errors.clear()


@pytest.mark.parametrize("query", ["walrus", "glacier title:walrus", "year:2030", "melt"])
def test_a_tab_left_open_across_a_deployment_recovers(project, page, search, query):
    project.write_papers(invented_papers(8))
    project.build()
    # HTTP dates are in whole seconds, and both builds may fall within one.
    os.utime(project.site / "search/index.json", (1e9, 1e9))
    new = {"id": "new", "title": "Melt Walrus Melt", "abstract": "Glacier melt.", "year": 2030}
    with hosted(project.site) as url:
        search.open(url)
        search.find("glacier")
        project.write_papers([new, invented_paper(9)], "content/new.jsonl")
        project.build()
        search.find(query)
        expect(page.locator("#results li").first).to_have_attribute("data-id", "new")
    assert all("404" in error for error in page.errors)
    page.errors.clear()


def test_without_javascript_the_page_points_to_the_topics(browser, odd_site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{odd_site}search/?q=graph")
        expect(page.locator("#sort")).to_be_hidden()
        page.click("noscript a")
        assert page.url == f"{odd_site}topics/"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_accessible_and_no_wider_than_the_screen(page, search, odd_site, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    search.open(odd_site, "?q=" + quote(f"graph routng pancakes burrows {'x' * 90}"))
    if width < 700:
        page.click("#show-facets")
    page.click(".search-tips summary")
    page.evaluate(AXE.read_text("utf-8"))
    rules = "{ preload: false, rules: { 'target-size': { enabled: true } } }"
    found = page.evaluate(f"axe.run({rules})")["violations"]
    assert [(one["id"], one["nodes"][0]["html"]) for one in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
