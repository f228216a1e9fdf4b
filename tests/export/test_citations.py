"""Python's citation writers and the browser's, held to the cases in tests/cases/citations.json."""

import csv
import io
import json

import pytest
from support import CASES, Project, hosted

CITATIONS = json.loads((CASES / "citations.json").read_text("utf-8"))
IDS = [case["record"]["id"] for case in CITATIONS]


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("citations"))
    project.write_papers(case["record"] for case in CITATIONS)
    project.build("--strict")
    return project


@pytest.fixture(scope="module")
def url(catalog):
    with hosted(catalog.site) as address:
        yield address


def entries(text):
    return sorted(entry.split("\n") for entry in text.strip("\n").split("\n\n"))


def rows(text):
    filled = ({name: cell for name, cell in row.items() if cell and name != "topics"} for row in csv.DictReader(io.StringIO(text)))  # fmt: skip
    return {row["id"]: row for row in filled}


def expected(format):
    if format == "csv":
        return {case["csv"]["id"]: case["csv"] for case in CITATIONS}
    return sorted(case[format] for case in CITATIONS)


def test_each_page_offers_its_bibtex(page, url):
    for case in CITATIONS:
        page.goto(f"{url}papers/{case['record']['id']}/")
        assert page.locator(".copyable").text_content().split("\n") == case["bibtex"]


@pytest.mark.parametrize(("format", "read"), [("ris", entries), ("csv", rows)])
def test_the_command_exports_each_case(catalog, format, read):
    assert read(catalog.run("export", "--format", format).stdout) == expected(format)


@pytest.mark.parametrize(("button", "read"), [("BibTeX", entries), ("RIS", entries), ("CSV", rows)])
def test_the_shelf_exports_each_case(page, url, button, read):
    page.goto(url)
    shelf = json.dumps({"version": 1, "saved": IDS, "read": []})
    page.evaluate("shelf => localStorage['papershelf:/lab/papers/'] = shelf", shelf)
    page.goto(url + "saved/")
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    assert read(download.value.path().read_text("utf-8-sig")) == expected(button.lower())
