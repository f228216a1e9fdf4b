"""The main journeys, in the browsers that the other tests do not use."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from support import SUB_PATH

KEY = f"papershelf:{SUB_PATH}"
COLOURS = """
const canvas = document.querySelector("canvas");
const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
return data.some((red, at) => at % 4 === 0 && data[at + 3] > 200 && data[at + 2] - red > 60);
"""


def find(driver, selector):
    return driver.find_element(By.CSS_SELECTOR, selector)


def until(driver, condition):
    return WebDriverWait(driver, 20, 0.1).until(lambda _: condition())


def box(driver, selector):
    script = "return arguments[0].getBoundingClientRect().toJSON()"
    return driver.execute_script(script, find(driver, selector))


def test_search_from_the_home_page_to_a_paper_and_back(driver, site):
    driver.get(site)
    find(driver, "#q").send_keys("tides", Keys.ENTER)
    find(driver, "#results [data-id=formulas] h3 mark")
    assert find(driver, "#count").text.startswith("1 paper")
    find(driver, "#results h3 a").click()
    until(driver, lambda: driver.current_url == site + "papers/formulas/")
    driver.back()
    assert find(driver, "#results [data-id=formulas]").is_displayed()


def test_a_filter_counts_and_narrows(driver, site):
    driver.get(site + "search/?q=year:2015")
    until(driver, lambda: find(driver, "#count").text.startswith("9 papers"))
    find(driver, "#facets input").click()
    until(driver, lambda: "&" in driver.current_url)
    until(driver, lambda: not find(driver, "#count").text.startswith("9 papers"))


def test_formulas_are_laid_out_and_a_wide_one_does_not_widen_the_page(driver, site):
    driver.get(site + "papers/formulas/")
    assert box(driver, "mfrac > :first-child")["top"] < box(driver, "mfrac > :last-child")["top"]
    short, long = (
        box(driver, f"mtr:nth-child({row}) > mtd:first-child mi:last-of-type") for row in (1, 2)
    )
    assert short["right"] == pytest.approx(long["right"], abs=3)
    # Firefox breaks a long formula into lines; elsewhere something must scroll to its end.
    end = ".tex-wide > :last-child"
    driver.execute_script("arguments[0].scrollIntoView({inline: 'end'})", find(driver, end))
    assert box(driver, end)["right"] <= box(driver, ".abstract")["right"] + 1
    assert driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")


def test_the_map_lights_a_topic_and_a_search_and_leads_to_a_paper(driver, site):
    driver.get(site + "topics/ice/")
    driver.find_element(By.LINK_TEXT, "See on the map").click()
    until(driver, lambda: find(driver, "#map-status").text.endswith("papers in Ice"))
    until(driver, lambda: driver.execute_script(COLOURS))
    find(driver, "#map-topics [aria-pressed=true]").click()
    find(driver, "#map-query").send_keys("tides")
    until(driver, lambda: find(driver, "#map-status").text == "1 paper matches")
    find(driver, "canvas").send_keys(Keys.ENTER)
    find(driver, "#map-card h3 a").click()
    until(driver, lambda: driver.current_url == site + "papers/formulas/")
    driver.back()
    until(driver, lambda: find(driver, "#map-status").text == "1 paper matches")


def test_the_shelf_keeps_a_star_its_rows_and_the_readers_place(driver, site):
    driver.get(site + "papers/formulas/")
    shelf = {"version": 1, "saved": [f"p{number}" for number in range(40)], "read": []}
    driver.execute_script("localStorage[arguments[0]] = arguments[1]", KEY, json.dumps(shelf))
    find(driver, ".actions .star").click()
    driver.get(site + "saved/")
    mark = find(driver, "#unread [data-id=formulas] .read-mark")
    ActionChains(driver).double_click(mark).perform()
    stored = driver.execute_script("return localStorage[arguments[0]]", KEY)
    assert json.loads(stored)["read"] == ["formulas"]

    link = find(driver, "#unread [data-id=p15] h3 a")
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", link)
    before = box(driver, "[data-id=p15]")["top"]
    link.click()
    until(driver, lambda: driver.current_url == site + "papers/p15/")
    driver.back()
    find(driver, "#finished [data-id=formulas]")
    until(driver, lambda: abs(box(driver, "[data-id=p15]")["top"] - before) < 3)
