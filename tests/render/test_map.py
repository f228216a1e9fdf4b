"""The map, by mouse, touch and keyboard."""

import pytest
from playwright.sync_api import expect

PICTURE = "document.querySelector('canvas').toDataURL()"
INKED = """() => {
  const canvas = document.querySelector("canvas");
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
}"""


def open_map(page, url):
    page.goto(url + "map/")
    page.wait_for_function(INKED)
    return page.locator("canvas")


def place_of(page, paper_id):
    """Where on the screen a paper's dot is, before any pan or zoom."""
    return page.evaluate(
        """async id => {
          const load = (name) => import(`${location}../static/js/${name}.js`);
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
