"""`papershelf review`, in a real git repository."""

import json

import pytest
from markdown_it import MarkdownIt
from support import Project, invented_paper, invented_papers
from workflows import commit_all, git

OLD_FAULT = "@article{old, year = 2001}\n"
NEW_FAULT = "@article{new, year = 2002}\n"
SOUND = "@article{a, title = {On Tides}, author = {Lee, Ann}}\n"


@pytest.fixture
def catalog(project):
    """In a folder of its repository, with a skipped record and an unknown topic on `main`."""
    catalog = Project(project.root / "shelf")
    catalog.write("content/a.bib", OLD_FAULT + SOUND)
    pinned = [invented_paper(number) | {"pin_topics": ["Tpyo"]} for number in (8, 9)]
    catalog.write_papers([*invented_papers(4), *pinned])
    catalog.run("init")
    commit_all(project.root)
    git(project.root, "switch", "--create", "change")
    return catalog


def papers_of(catalog):
    return list(map(json.loads, (catalog.root / "content/papers.jsonl").read_text().splitlines()))


def test_old_warnings_pass_wherever_they_move(catalog):
    assert catalog.run("review", "main").stdout == "No paper was added, merged or removed.\n"
    (catalog.root / "content/a.bib").unlink()
    catalog.write("content/b.bib", f"{SOUND}\n\n{OLD_FAULT}")
    catalog.write_papers(papers_of(catalog)[:4] + papers_of(catalog)[5:])
    before = git(catalog.root, "status", "--porcelain")
    assert catalog.run("review", "main").stdout.startswith("### Removed (1)")
    assert git(catalog.root, "status", "--porcelain") == before


@pytest.mark.parametrize("bib", [NEW_FAULT + SOUND + OLD_FAULT, NEW_FAULT + SOUND])
def test_a_new_skipped_record_fails_even_in_place_of_an_old_one(catalog, bib):
    catalog.write("content/a.bib", bib)
    result = catalog.run("review", "main", status=1)
    [warning] = result.stderr.splitlines()
    assert warning.startswith("content/a.bib:1: warning: record skipped")
    assert result.stdout.startswith("### Problems to fix (1)")


def test_a_new_unknown_topic_fails_even_if_the_lock_was_built_with_it(catalog):
    catalog.write_papers([invented_paper(20) | {"pin_topics": ["Glaicers"]}], "content/new.jsonl")
    catalog.build()
    [warning] = catalog.run("review", "main", status=1).stderr.splitlines()
    assert "Glaicers" in warning


def test_the_summary_names_the_papers_as_text(catalog):
    first, second, third, *rest = papers_of(catalog)
    title = "A <img src=x> | [b](c) & 5 * 3 # d_e_f"
    new = {"id": "new", "title": title}
    ids = {paper["title"]: paper["id"] for paper in catalog.export()}
    joined = {"id": ids[third["title"]], "former_ids": [ids[rest[0]["title"]]]}
    catalog.write_papers([second, third, *rest, second, new, joined])
    shown = MarkdownIt().render(catalog.run("review", "main").stdout)
    added, merged, removed = shown.split("<h3>")[1:]
    assert "<li>A &lt;img src=x&gt; | [b](c) &amp; 5 * 3 # d_e_f</li>" in added
    assert f"{rest[0]['title']}, into {third['title']}" in merged
    assert f"{second['title']} was there already" in merged
    assert removed.startswith("Removed (1)")
    assert first["title"] in removed


def test_a_change_that_repairs_a_broken_catalog_passes(catalog):
    catalog.write("content/broken.json", "[{")
    commit_all(catalog.root.parent)
    catalog.write("content/broken.json", '[{"title": "Mended"}]')
    assert catalog.run("review", "HEAD").stdout == "### Added (1)\n\n- Mended\n"


def test_an_unknown_revision_is_an_error(catalog):
    assert "nowhere" in catalog.run("review", "nowhere", status=1).stderr
