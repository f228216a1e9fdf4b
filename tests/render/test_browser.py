"""The site in a real browser, under a sub-path."""

import gzip

import pytest
from playwright.sync_api import expect
from support import hosted, violations

KINDS_OF_PAGE = [
    "",
    "papers/",
    "topics/",
    "topics/bird-song/",
    "authors/ada-example/",
    "authors/",
    "new/page/2/",
    "papers/full/",
    "BARE",
    "pages/",
    "pages/guide/",
    "pages/notes/",
    "saved/",
    "map/",
    "404.html",
]


RULES_OF_COLOUR_AND_WIDTH = ["color-contrast", "link-in-text-block", "target-size"]


@pytest.mark.parametrize("path", KINDS_OF_PAGE)
def test_a_page_is_accessible_in_both_schemes_and_fits_a_phone(page, url, built, path):
    shelf = '{"version": 1, "saved": ["p0", "full"], "read": ["p0"]}'
    page.add_init_script(f"localStorage['papershelf:/lab/papers/'] = '{shelf}'")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(url + path.replace("BARE", built.bare["path"]))
    if path == "saved/":
        expect(page.locator("#suggested")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert violations(page) == []
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(color_scheme="dark")
    assert violations(page, RULES_OF_COLOUR_AND_WIDTH) == []


def test_home_to_topic_to_paper(page, url, built):
    page.goto(url)
    page.locator(".topic-bars").get_by_role("link", name="Bird Song").click()
    expect(page.locator("h1")).to_have_text("Bird Song")
    paper = built.papers[page.locator(".row").first.get_attribute("data-id")]
    page.locator(".row-title a").first.click()
    expect(page).to_have_url(url + paper["path"])
    expect(page.locator(".abstract").first).to_have_text(paper["abstract"])


def test_browsing_needs_no_scripts_and_shows_no_dead_button(browser, url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(url)
        page.get_by_role("link", name="Topics", exact=True).click()
        page.get_by_role("link", name="Bread Baking").click()
        page.locator(".row-title a").first.click()
        expect(page.locator(".abstract")).to_be_visible()
        expect(page.get_by_role("button")).to_have_count(0)


def test_five_rows_fit_on_a_laptop(page, url):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(url + "topics/bird-song/")
    expect(page.locator(".row").nth(4)).to_be_in_viewport(ratio=1)


def test_slash_focuses_the_search_box(page, url):
    page.goto(url + "papers/p0/")
    page.keyboard.type("/a/b")
    expect(page.locator("#q")).to_have_value("a/b")


def test_a_first_visit_to_a_paper_is_small(page, url):
    responses = []
    page.on("response", lambda response: responses.append(response))
    page.goto(url + "papers/full/")
    assert len(responses) >= 3
    assert sum(len(gzip.compress(response.body())) for response in responses) < 15_000


def test_formulas_are_typeset(page, url):
    page.goto(url + "papers/full/")
    base, power = (page.locator("h1 msup > *").nth(n).bounding_box() for n in (0, 1))
    assert power["y"] + power["height"] < base["y"] + base["height"]


def test_no_line_starts_with_the_punctuation_after_a_formula(page, project):
    project.write_papers([{"id": "one", "title": "One", "abstract": "We add $x$, " + "$y$, " * 60}])
    project.build()
    with hosted(project.site) as url:
        page.goto(url + "papers/one/")
        starts = page.locator(".abstract").evaluate("""text => {
          const lefts = [];
          for (let width = 200; width < 240; width++) {
            text.style.width = `${width}px`;
            for (const formula of text.querySelectorAll("math")) {
              const comma = new Range();
              comma.selectNode(formula.nextSibling);
              lefts.push(comma.getClientRects()[0].left - text.offsetLeft);
            }
          }
          return lefts;
        }""")
    assert min(starts) > 1


def test_long_and_right_to_left_text_keeps_the_page_in_shape(page, project):
    authors = [f"Ada Example{'a' * number}" for number in range(60)]
    project.write_papers(
        [{"id": "one", "title": "مد وجزر", "authors": authors, "abstract": "Text."}]
    )
    project.write(
        "papershelf.toml", 'title = "Papers on tides, currents and the shapes of estuaries"'
    )
    project.build()
    with hosted(project.site) as url:
        page.goto(url + "papers/one/")
        for width in (768, 940, 1100):
            page.set_viewport_size({"width": width, "height": 600})
            brand, box = (page.locator(part).bounding_box() for part in (".brand", "#q"))
            assert box["x"] > brand["x"] + brand["width"]
            expect(page.locator(".abstract")).to_be_in_viewport()
        gap = page.locator("h1").evaluate("""title => {
          const text = new Range();
          text.selectNodeContents(title);
          return title.getBoundingClientRect().right - text.getBoundingClientRect().right;
        }""")
    assert gap < 1


def test_a_title_does_not_overlap_the_chip_below_it(page, url):
    page.goto(url + "topics/bird-song/")
    title, chip = (page.locator(f".row {part}").first.bounding_box() for part in ("a", ".chip"))
    assert title["y"] + title["height"] <= chip["y"]


def test_the_policy_blocks_inline_scripts(page, url):
    page.goto(url)
    page.evaluate("""document.body.append(
        Object.assign(document.createElement("script"), { textContent: "window.ran = true" }))""")
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in page.errors.pop()


def test_bibtex_can_be_copied(page, url):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(url + "papers/full/")
    page.get_by_role("button", name="Copy", exact=True).click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("@article{full,")


def test_print_keeps_the_text_and_drops_the_controls(page, url):
    page.goto(url + "papers/full/")
    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".abstract").first).to_be_visible()
    expect(page.locator("#q")).to_be_hidden()
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_an_old_address_redirects(page, url):
    page.goto(url + "papers/old-full/")
    expect(page).to_have_url(url + "papers/full/")


def test_the_404_page_works_at_any_depth(page, built):
    with hosted(built.site) as url:
        page.route("**/a/b/c/", lambda route: route.fulfill(path=built.site / "404.html"))
        page.goto(url + "a/b/c/")
        expect(page.locator(".masthead")).to_have_css("display", "flex")
        page.get_by_role("link", name="home page").click()
        expect(page).to_have_url(url)
