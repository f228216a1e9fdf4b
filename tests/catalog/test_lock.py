"""The lock across releases and branches."""

import json
import subprocess

import pytest
from support import CASES, invented_papers

from papershelf.lock.changes import compare_locks
from papershelf.lock.file import parse_lock

EDITORIAL = {"title": "Editorial", "authors": ["Ada Olm"]}


def lock_of(project):
    return (project.root / "papershelf.lock").read_bytes()


def pages(project):
    return {page.parent.relative_to(project.site) for page in project.site.rglob("index.html")}


def test_a_page_that_splits_leaves_its_url_to_the_paper_that_it_showed(project):
    """The first release wrote this lock, and `shown.json` is the record that each page showed."""
    project.copy(CASES / "overmerged")
    shown = json.loads((project.root / "shown.json").read_bytes())
    project.build()
    papers = {paper["id"]: paper for paper in project.export()}
    assert len(papers) == 2 * len(shown)
    assert [{key: papers[then["id"]][key] for key in then} for then in shown] == shown
    assert json.loads(lock_of(project))["format"] == 3
    project.build("--locked")


def test_locked_passes_over_what_only_helps_to_recognise_a_paper(project):
    project.write_papers([EDITORIAL | {"pages": "18"}])
    project.build()
    before = lock_of(project)
    project.write_papers([EDITORIAL | {"pages": "19"}])
    project.build("--locked")
    assert lock_of(project) == before


def merge_branches(project, base, ours, theirs, style="merge"):
    """Build each side on a branch, and merge them with git. Return every page that either had."""

    def git(*args, status=0):
        options = ["user.name=A", "user.email=a@example.org", f"merge.conflictStyle={style}"]
        command = ["git", *(part for option in options for part in ("-c", option)), *args]
        done = subprocess.run(command, cwd=project.root, capture_output=True, check=False)
        assert done.returncode == status, done

    def commit(name, papers):
        project.write_papers(papers, f"content/{name}.jsonl")
        project.build()
        git("add", "content", "papershelf.lock")
        git("commit", "-m", name)
        return pages(project)

    git("init", "-b", "ours")
    commit("base", base)
    git("checkout", "-b", "theirs")
    published = commit("theirs", theirs)
    git("checkout", "ours")
    published |= commit("ours", ours)
    git("merge", "theirs", status=1)
    assert b"\n=======\n" in lock_of(project)
    return published


@pytest.mark.parametrize(("style", "added"), [("merge", 1), ("diff3", 12)])
def test_a_conflict_between_branches_keeps_every_url(project, style, added):
    papers = invented_papers(4 + 2 * added)
    # These two sort last, where a comma comes and goes too.
    ours = [*papers[4::2], {"title": "Zooplankton in Winter"}]
    theirs = [*papers[5::2], {"id": "zz", "title": "Zebras"}]
    published = merge_branches(project, papers[:4], ours, theirs, style)
    assert "the lock is out of date" in project.build("--locked", status=1).stderr
    assert "notice: the lock had git's conflict markers" in project.build("--strict").stderr
    assert published <= pages(project)
    assert len(json.loads(lock_of(project))["papers"]) == len(papers) + 2
    project.run("check")


def test_two_branches_that_gave_one_url_to_different_papers(project):
    ours, theirs = ([EDITORIAL | {"year": year}] for year in (2022, 2018))
    merge_branches(project, invented_papers(1), ours, theirs)
    said = project.build().stderr
    assert "content/theirs.jsonl:1: warning: two branches gave papers/editorial-" in said
    assert "so content/ours.jsonl:1 keeps it" in said


def test_comparing_two_locks(project):
    kept, removed, renamed, twin, corrected, added = invented_papers(6)
    project.write_papers(
        [kept, removed, renamed, twin, corrected, {"title": "Twin", "arxiv": "2101.00010"}]
    )
    project.build()
    before = parse_lock(lock_of(project))
    linked = [twin | {"arxiv": "2101.00010"}, {"title": "Twin", "arxiv": "2101.00010"}]
    edited = [renamed | {"id": "short"}, corrected | {"doi": "10.1234/a"}]
    project.write_papers([kept, *linked, *edited, added])
    project.build()
    changes = compare_locks(before, parse_lock(lock_of(project)))
    assert [paper.title for paper in changes.added] == [added["title"]]
    assert [paper.title for paper in changes.removed] == [removed["title"]]
    assert [(old.title, new.title) for old, new in changes.merged] == [("Twin", twin["title"])]
    assert [(old.title, new.id) for old, new in changes.renamed] == [(renamed["title"], "short")]
    assert {paper.title for paper in changes.changed} == {twin["title"], corrected["title"]}


@pytest.mark.parametrize(("written", "folder"), [("aux", "aux_"), ("smith.", "smith_")])
def test_a_new_id_can_be_a_folder_on_windows_and_a_locked_one_stays(project, written, folder):
    project.write_papers([EDITORIAL | {"id": written}])
    assert f"this paper's id is `{folder}`" in project.build("--strict").stderr
    assert [paper["id"] for paper in project.export()] == [folder]
    project.write("papershelf.lock", lock_of(project).replace(folder.encode(), written.encode()))
    assert [paper["id"] for paper in project.export()] == [written]
