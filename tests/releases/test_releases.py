"""What a release stored opens whole in today's code, and keeps every URL."""

import json
import re

import pytest
from playwright.sync_api import expect
from support import RELEASES, SUB_PATH, Project, hosted, tree

DERIVED = ("related", "gist", "sources")


@pytest.fixture(
    scope="module", params=sorted(path.parent.name for path in RELEASES.glob("*/catalog"))
)
def release(request):
    return RELEASES / request.param


@pytest.fixture(scope="module")
def upgraded(release, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("upgraded"))
    project.copy(release / "catalog")
    project.build("--strict")
    return project


def test_every_url_is_still_there(release, upgraded):
    urls = (release / "urls.txt").read_text("utf-8").split()
    files = [upgraded.site / (url + "index.html" * url.endswith("/")) for url in urls]
    assert [url for url, file in zip(urls, files, strict=True) if not file.is_file()] == []
    upgraded.run("check")


def test_every_paper_keeps_its_facts(release, upgraded):
    now = {paper["id"]: paper for paper in upgraded.export()}
    before = list(map(json.loads, (release / "export.jsonl").read_text("utf-8").splitlines()))
    assert sorted(now) == sorted(paper["id"] for paper in before)
    for paper in before:
        guessed = (*DERIVED, "title") if paper["title_derived"] else DERIVED
        guessed += () if paper["kind"] else ("kind",)  # A venue's name may now show it.
        facts = {key: value for key, value in paper.items() if key not in guessed}
        assert {key: now[paper["id"]][key] for key in facts} == facts


def test_the_lock_needs_no_change(release, project):
    project.copy(release / "catalog")
    project.build("--locked")


def test_a_paper_that_had_left_regains_its_url(release, project):
    project.copy(release / "catalog")
    project.write_papers(
        [{"title": "A paper that left!", "authors": ["D. Instance"], "year": 2017}]
    )
    [back] = [paper for paper in project.export() if paper["year"] == 2017]
    assert back["id"] == "a-paper-that-left-3573"


def test_a_paper_that_the_release_misread_keeps_its_url(project):
    sort = {"title": "Engineering a Sort Function", "authors": ["Jon Bentley"]}
    nets = {"url": "https://example.org/nets.pdf"}
    full = nets | {"title": "Classifying Images with Deep Networks", "authors": ["Ada North"]}
    project.write_papers([sort | {"year": 1956, "doi": "10.5555/1"}, nets | {"title": "DeepNet"}])
    project.build()
    before = {paper["title"]: paper["path"] for paper in project.export()}
    lock = json.loads((project.root / "papershelf.lock").read_bytes())
    old = {"format": 2, "papers": [paper | {"lists": ""} for paper in lock["papers"]]}
    project.write("papershelf.lock", json.dumps(old))
    project.write_papers([sort | {"year": 1993, "doi": "10.5555/2"}, full])
    after = {paper["title"]: paper["path"] for paper in project.export()}
    assert after == {sort["title"]: before[sort["title"]], full["title"]: before["DeepNet"]}


def test_every_override_of_a_template_still_shows(release, upgraded):
    def marks(folder):
        return set(re.findall(rb"own-[a-z0-9]+", b"".join(tree(folder).values())))

    assert marks(release / "catalog" / "templates") - marks(upgraded.site) == set()


def test_a_saved_list_opens(release, upgraded, page):
    stored = (release / "saved.json").read_text("utf-8")
    with hosted(upgraded.site) as url:
        page.goto(url + "years/")
        page.evaluate(
            "([key, list]) => localStorage[key] = list", [f"papershelf:{SUB_PATH}", stored]
        )
        page.goto(url + "saved/")
        expect_saved(page, json.loads(stored))


def test_a_backup_of_a_saved_list_restores(release, upgraded, page):
    backup = release / "saved-backup.json"
    with hosted(upgraded.site) as url:
        page.goto(url + "saved/")
        page.locator("#backup-file").set_input_files(backup)
        expect_saved(page, json.loads(backup.read_bytes()))


def expect_saved(page, stored):
    for paper in stored["saved"]:
        section = "finished" if paper in stored["read"] else "unread"
        expect(page.locator(f"#{section} [data-id='{paper}']")).to_be_visible()
