"""The map, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect
from support import Project, hosted, invented_papers

PICTURE = "document.querySelector('canvas').toDataURL()"
INKED = """() => {
  const canvas = document.querySelector("canvas");
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""
NOTE_LETTERING = """{
  const pen = CanvasRenderingContext2D.prototype, { clearRect, fillText } = pen;
  pen.clearRect = function (...args) { window.lettered = []; clearRect.apply(this, args); };
  pen.fillText = function (...args) { lettered.push(args[0]); fillText.apply(this, args); };
}"""
SMALL_PHONE = {"width": 320, "height": 568}
LONG_NAMES = [
    f"Kind{letter} Studies, Related Methods and Applications" for letter in "abcdefghijklmn"
]


def open_map(page, url, parameters=""):
    page.goto(url + "map/" + parameters)
    page.wait_for_function(INKED)
    return page.locator("canvas")


def place_of(page, paper_id):
    """Where on the screen a paper's dot is, before any pan or zoom."""
    return page.evaluate(
        """async id => {
          const load = (name) => import(`${location.pathname}../static/js/${name}.js`);
          const { keys, x, y } = await (await load("map/scene")).loadScene();
          const dot = keys.indexOf((await load("records")).keyOf(id));
          const camera = new (await load("map/camera")).Camera();
          const box = document.querySelector("canvas").getBoundingClientRect();
          camera.resize(box.width, box.height);
          return [box.x + camera.left(x[dot]), box.y + camera.top(y[dot])];
        }""",
        paper_id,
    )


def test_a_dot_stays_under_the_mouse_through_pan_and_zoom_and_opens_on_a_click(page, url, built):
    open_map(page, url)
    x, y = place_of(page, "full")
    page.mouse.move(x, y)
    page.mouse.wheel(0, -600)
    page.mouse.down()
    page.mouse.move(640, 400, steps=3)
    page.mouse.up()
    expect(page).to_have_url(url + "map/")
    page.mouse.move(640.5, 400)
    expect(page.locator("#map-card .row")).to_have_attribute("data-id", "full")
    page.mouse.click(640, 400)
    expect(page).to_have_url(url + "papers/full/")
    page.go_back()
    page.wait_for_function(INKED)
    page.mouse.move(640.5, 400)
    expect(page.locator("#map-card .row")).to_have_attribute("data-id", "full")


@pytest.fixture
def phone(browser):
    with browser.new_context(has_touch=True, viewport={"width": 390, "height": 900}) as context:
        yield context.new_page()


def test_a_tap_shows_a_card_that_leads_to_the_paper(phone, url):
    open_map(phone, url)
    phone.touchscreen.tap(*place_of(phone, "full"))
    phone.locator("#map-card .row-title a").tap()
    expect(phone).to_have_url(url + "papers/full/")


def test_a_tap_may_move_a_little(phone, url):
    open_map(phone, url)
    x, y = place_of(phone, "full")
    touch = phone.context.new_cdp_session(phone)
    for kind, off in (("touchStart", 9), ("touchMove", 4), ("touchMove", 0), ("touchEnd", 0)):
        points = [] if kind == "touchEnd" else [{"x": x + off, "y": y}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(phone.locator("#map-card.pinned .row")).to_be_visible()


@pytest.mark.parametrize("how", [{"modifiers": ["ControlOrMeta"]}, {"button": "middle"}])
def test_a_dot_opens_in_a_new_tab(page, url, how):
    canvas = open_map(page, url)
    (x, y), box = place_of(page, "full"), canvas.bounding_box()
    with page.context.expect_page() as opened:
        canvas.click(position={"x": x - box["x"], "y": y - box["y"]}, **how)
    expect(opened.value).to_have_url(url + "papers/full/")
    expect(page).to_have_url(url + "map/")


def test_a_pinch_zooms_and_fit_undoes_it(phone, url):
    open_map(phone, url)
    before = phone.evaluate(PICTURE)
    touch = phone.context.new_cdp_session(phone)
    for kind, span in (("touchStart", 20), ("touchMove", 50), ("touchMove", 90), ("touchEnd", 0)):
        points = [{"x": 190 + side * span, "y": 550} for side in (-1, 1) if span]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    phone.wait_for_function(f"before => {PICTURE} !== before", arg=before)
    phone.get_by_role("button", name="Fit").click()
    phone.wait_for_function(f"before => {PICTURE} === before", arg=before)


def test_a_search_lights_its_papers_and_the_keyboard_picks_among_them(page, url):
    canvas = open_map(page, url)
    before = page.evaluate(PICTURE)
    page.locator("#map-query").fill("title:summarised")
    expect(page.locator("#map-status")).to_have_text("1 paper matches")
    page.wait_for_function(f"before => {PICTURE} !== before", arg=before)
    canvas.press("Enter")
    expect(page.locator("#map-card .row")).to_have_attribute("data-id", "summarised")
    canvas.press("ArrowLeft")
    expect(page.locator("#map-card .row")).to_have_count(0)


def test_a_map_that_cannot_load_says_so_and_offers_the_topics(page, url):
    page.route("**/map.json", lambda route: route.fulfill(status=503))
    page.goto(url + "map/")
    expect(page.locator("#map-status")).to_contain_text("could not be loaded")
    expect(page.get_by_role("link", name="topic index")).to_be_visible()
    assert "503" in page.errors.pop()


@pytest.fixture(scope="module")
def outlined(tmp_path_factory):
    """Long names, a subtopic, and a paper in two topics."""
    project = Project(tmp_path_factory.mktemp("outlined"))
    topics = "".join(f'[[topics]]\nname = "{name}"\n' for name in LONG_NAMES)
    subtopic = f'[[topics]]\nname = "Inner"\nparent = "{LONG_NAMES[0]}"\n'
    project.write("papershelf.toml", "find_topics = false\n" + topics + subtopic)
    papers = [
        paper | {"pin_topics": [LONG_NAMES[number % 14]]}
        for number, paper in enumerate(invented_papers(56))
    ]
    papers[0]["pin_topics"] = ["Inner"]
    papers[1]["pin_topics"].append("Inner")
    project.write_papers(papers)
    project.build()
    with hosted(project.site) as address:
        yield address


def test_a_partial_match_is_not_counted_or_lit_up(page, url):
    canvas = open_map(page, url, "?q=finch+gluten+turbine")
    expect(page.locator("#map-status")).to_have_text("No paper matches")
    canvas.press("Enter")
    expect(page.locator("#map-card .row")).to_have_count(0)
    page.get_by_role("link", name="See partial matches").click()
    expect(page.locator("#results [data-partial]").first).to_be_visible()


def test_the_address_keeps_the_search_and_the_topic(page, url):
    open_map(page, url)
    page.locator("#map-query").fill("year:2020")
    page.get_by_role("button", name="Bird Song").click()
    expect(page).to_have_url(url + "map/?q=year%3A2020&topic=bird-song")
    page.reload()
    expect(page.locator("#map-status")).to_have_text("6 papers in Bird Song match")
    expect(page.locator("#map-query")).to_have_value("year:2020")
    page.get_by_role("link", name="List", exact=True).click()
    expect(page.locator("#results .row")).to_have_count(6)
    page.go_back()
    page.get_by_role("button", name="Clear").click()
    expect(page).to_have_url(url + "map/")
    expect(page.locator("#map-status")).to_be_empty()
    open_map(page, url, "?topic=constructor")
    expect(page.locator("#map-status")).to_contain_text("no longer in the catalog")


def test_a_topic_lights_up_the_papers_of_its_page(page, outlined):
    page.goto(outlined + "topics/inner/")
    listed = page.locator(".row").evaluate_all("rows => rows.map(row => row.dataset.id)")
    page.get_by_role("link", name="See on the map").click()
    expect(page.locator("#map-status")).to_have_text("2 papers in Inner")
    expect(page.get_by_role("button", name="Inner")).to_have_attribute("aria-pressed", "true")
    page.locator("canvas").press("Enter")
    assert page.locator("#map-card .row").get_attribute("data-id") in listed
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Kinda").click()
    expect(page.locator("#map-status")).to_have_text(f"5 papers in {LONG_NAMES[0]}")


def test_every_topic_has_a_name_on_a_small_phone(page, outlined):
    page.set_viewport_size(SMALL_PHONE)
    page.add_init_script(NOTE_LETTERING)
    open_map(page, outlined)
    words = " ".join(page.evaluate("lettered")).split()
    assert [name for name in LONG_NAMES if name.split()[0] not in words] == []


def test_matches_out_of_view_are_counted_and_can_be_shown(page, url):
    canvas = open_map(page, url, "?q=title:summarised")
    expect(page.locator("#map-status")).to_have_text("1 paper matches")
    offer = page.get_by_role("button", name="out of view")
    expect(offer).to_be_hidden()
    x, _ = place_of(page, "summarised")
    for key in ["+"] * 4 + ["ArrowRight" if x < 500 else "ArrowLeft"] * 20:
        canvas.press(key)
    expect(offer).to_have_text("Show 1 out of view")
    offer.click()
    expect(offer).to_be_hidden()


def test_the_card_is_on_the_screen_of_a_small_phone(phone, url):
    phone.set_viewport_size(SMALL_PHONE)
    open_map(phone, url)
    for paper in ("full", "p0", "p1", "p2"):
        for height in (60, 280, 540):
            phone.keyboard.press("Escape")
            phone.evaluate("down => scrollBy(0, down)", place_of(phone, paper)[1] - height)
            phone.touchscreen.tap(*place_of(phone, paper))
            expect(phone.locator("#map-card .row")).to_be_in_viewport(ratio=0.99)
