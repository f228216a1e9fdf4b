"""`add --missing`"""

import re
import shutil

import pytest
from support import REPOSITORY, invented_papers, tree

KEPT = ("id", "path", "title", "authors", "year", "venue", "doi", "arxiv", "url", "collections")


def identity(papers):
    return [{key: paper[key] for key in KEPT} for paper in papers]


def test_the_shipped_catalog_gains_its_abstracts_in_two_requests(project, arxiv, clock):
    shutil.copytree(REPOSITORY / "content", project.root / "content", ignore=lambda *_: ["added"])
    files, before = tree(project.root / "content"), project.export()
    for number, paper in enumerate(before):
        if paper["arxiv"]:
            arxiv.publish(number, id=paper["arxiv"])
    assert "134 completed" in project.run("add", "--missing").stdout
    assert (len(arxiv.requests), clock.waits) == (2, [3])

    after = project.export()
    abstracts = {paper["id"]: paper["abstract"] for paper in arxiv.papers}
    assert len(after) == 137
    assert identity(after) == identity(before)
    assert [paper["abstract"] for paper in after] == [abstracts.get(p["arxiv"]) for p in after]
    assert files.items() <= tree(project.root / "content").items()

    assert project.run("add", "--missing").stdout == "0 added, 0 already there, 0 not found\n"
    assert len(arxiv.requests) == 2


@pytest.mark.parametrize("locked", [False, True])
def test_an_imported_paper_changes_in_nothing_else(project, arxiv, crossref, locked):
    arxiv.publish(1, doi="10.1000/published")
    for doi in ("10.1000/journal", "10.1101/preprint"):
        crossref.publish(doi)
    project.write(
        "content/mine.bib",
        "@misc{a, title={My Title}, author={Dee Mine}, eprint={2606.00001}, archiveprefix={arXiv}}\n"
        "@article{b, title={Mine Too}, author={Dee Mine}, doi={10.1000/journal}}\n"
        "@article{c, title={Early}, author={Dee Mine}, journal={bioRxiv}, doi={10.1101/preprint}}\n",
    )
    if locked:
        project.build()
    before = project.export()
    assert "3 completed" in project.run("add", "--missing").stdout
    after = project.export()
    assert identity(after) == identity(before)
    assert all("nvented" in paper["abstract"] for paper in after)


def test_a_later_correction_of_the_title_still_shows(project, arxiv):
    arxiv.publish(1)
    project.write_papers([{"title": "Tpyo", "arxiv": "2606.00001"}])
    project.run("add", "--missing")
    project.write_papers([{"title": "Typo", "arxiv": "2606.00001"}])
    assert [paper["title"] for paper in project.export()] == ["Typo"]


def test_an_abstract_that_looks_like_another_format_is_still_read(project, arxiv):
    abstract = arxiv.publish(1, abstract="Cite it as @article{key, title = x} please. " * 9)
    project.write_papers([{"title": "Mine", "arxiv": "2606.00001"}])
    project.run("add", "--missing")
    assert [paper["abstract"][:8] for paper in project.export()] == [abstract["abstract"][:8]]


def test_no_abstract_to_be_had_is_told_and_is_no_failure(project, crossref):
    crossref.publish("10.1000/bare", abstract=None)
    project.write_papers(
        [
            {"title": "Bare", "doi": "10.1000/bare"},
            {"title": "Elsewhere", "doi": "10.5281/elsewhere"},
            {"title": "Unknown", "arxiv": "2606.00009"},
            {"title": "No Identifier"},
            {"title": "Hidden", "doi": "10.1000/hidden", "hidden": True},
        ]
    )
    before = tree(project.root / "content")
    assert project.run("add", "--missing").stdout.splitlines() == [
        "Not found: 2606.00009 Unknown",
        "Without abstract: 10.1000/bare Bare",
        "Not found: 10.5281/elsewhere Elsewhere",
        "0 added, 0 already there, 1 without abstract, 2 not found",
    ]
    assert tree(project.root / "content") == before


def test_crossref_is_asked_for_what_arxiv_lacks(project, arxiv, crossref):
    arxiv.publish(1)
    crossref.publish("10.1000/two")
    project.write_papers(
        [
            {"title": "One", "arxiv": "2606.00001", "doi": "10.1000/one"},
            {"title": "Two", "arxiv": "2606.00002", "doi": "10.1000/two"},
        ]
    )
    assert project.run("add", "--missing").stdout.endswith(
        "2 completed, 0 already there, 0 not found\n"
    )
    assert [request.path for request in crossref.requests] == ["/works/10.1000/two"]


def test_two_versions_with_one_arxiv_id_stay_two_papers(project, arxiv):
    arxiv.publish(1)
    versions = ("Conference", "Journal")
    project.write_papers(
        [{"title": v, "doi": f"10.1000/{v}", "arxiv": "2606.00001"} for v in versions]
    )
    project.run("add", "--missing")
    assert [(p["title"], bool(p["abstract"])) for p in project.export()] == [
        (v, True) for v in versions
    ]


def test_an_abstract_that_could_belong_to_two_records_is_not_stored(project, arxiv):
    arxiv.publish(1)
    project.write_papers([{"id": id_, "title": id_, "arxiv": "2606.00001"} for id_ in "ab"])
    assert project.run("add", "--missing").stdout.count("(two papers have this id)") == 2
    assert len(project.export()) == 2


def test_a_record_that_is_only_an_identifier_is_filled_in(project, arxiv):
    arxiv.publish(1)
    project.write_papers([{"id": "mine", "arxiv": "2606.00001"}])
    project.run("add", "--missing")
    assert [(p["id"], p["title"]) for p in project.export()] == [("mine", "Bandits of Kind 1")]


def test_a_failure_keeps_the_batches_before_it(project, arxiv):
    papers = [arxiv.publish(number) for number in range(120)]
    project.write_papers([{"title": paper["title"], "arxiv": paper["id"]} for paper in papers])
    arxiv.script, arxiv.outage = [None], (503, "")
    result = project.run("add", "--missing", status=1)
    assert "100 completed" in result.stdout
    assert "2606.00100 and 19 more must wait" in result.stderr
    arxiv.outage = None
    assert "20 completed" in project.run("add", "--missing").stdout


def test_a_stopped_run_does_not_ask_again_for_what_has_no_abstract(project, crossref):
    for name in "abc":
        crossref.publish(f"10.1000/{name}", **({} if name == "c" else {"abstract": ""}))
    project.write_papers([{"title": f"Moss {name}", "doi": f"10.1000/{name}"} for name in "abc"])
    crossref.script, crossref.outage = [None, None], (429, "", {"Retry-After": "999"})
    project.run("add", "--missing", status=1)
    crossref.outage, crossref.requests[:] = None, []
    assert "1 completed, 0 already there, 2 without" in project.run("add", "--missing").stdout
    assert len(crossref.requests) == 1
    project.run("add", "--missing")
    assert len(crossref.requests) == 3


def test_the_manuals_recipe_for_a_workflow_leaves_the_lock_as_it_is(project, arxiv, crossref):
    manual = (REPOSITORY / "docs/adding.md").read_text("utf-8")
    recipe = re.search("- run: papershelf (.*)", manual)[1].split()
    papers = invented_papers(40)
    for number, paper in enumerate(papers[:30]):
        abstract = paper.pop("abstract")
        if number % 3:
            withdrawn = {"comment": "This paper has been withdrawn"} if number == 4 else {}
            paper["arxiv"] = arxiv.publish(number, abstract=abstract, **withdrawn)["id"]
        else:
            paper["doi"] = f"10.1000/{number}"
            crossref.publish(paper["doi"], abstract=abstract)
    project.write_papers(papers)
    project.build()
    lock = (project.root / "papershelf.lock").read_bytes()
    for day in ("1790000000", "1800000000"):
        assert "30 completed" in project.run(*recipe).stdout
        project.build(env={"SOURCE_DATE_EPOCH": day})
        assert (project.root / "papershelf.lock").read_bytes() == lock
        project.build("--locked")
        assert all(paper["abstract"] for paper in project.export())
        for uncommitted in ("content/added", ".papershelf", "site"):
            shutil.rmtree(project.root / uncommitted)
