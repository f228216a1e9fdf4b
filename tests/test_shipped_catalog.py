"""The catalog in content/: 137 papers, each with a summary that claims its abstracts."""

import re
import shutil

import pytest
from support import REPOSITORY, SHARED, needs_shared

COPIED_RUN = 7


@pytest.fixture
def shipped(project):
    ignored = shutil.ignore_patterns("*.txt")  # A reader may have copied the listings in already.
    shutil.copytree(REPOSITORY / "content", project.root / "content", ignore=ignored)
    shutil.copytree(REPOSITORY / "docs", project.root / "docs")
    for name in ("papershelf.toml", "README.md", "LICENSE"):
        shutil.copy(REPOSITORY / name, project.root)
    return project


def paper_pages(project):
    return {page.parent.name for page in project.site.glob("papers/*/index.html")}


def word_runs(text):
    words = re.findall("[a-z0-9]+", text.lower())
    return {tuple(words[at : at + COPIED_RUN]) for at in range(len(words) - COPIED_RUN + 1)}


def test_it_builds_a_page_with_a_labelled_summary_for_each_paper(shipped):
    assert "content/" not in shipped.build().stderr
    papers = shipped.export()
    assert len(papers) == 137
    assert paper_pages(shipped) == {paper["id"] for paper in papers}
    for paper in papers:
        assert 45 <= len(paper["summary"].split()) <= 70, paper["id"]
        assert not paper["abstract"]
        assert not paper["title_derived"]
        assert "model-written" in shipped.page(paper["path"]).lower()


@needs_shared
def test_the_listings_add_their_abstracts_to_the_same_pages(shipped):
    shipped.build()
    before = paper_pages(shipped)
    for listing in (SHARED / "listings").glob("*.txt"):
        shutil.copyfile(listing, shipped.root / "content" / listing.name)
    assert "content/" not in shipped.build().stderr
    papers = shipped.export()

    assert paper_pages(shipped) == before
    assert all(paper["abstract"] and not paper["title_derived"] for paper in papers)
    [twice] = [paper for paper in papers if paper["other_abstracts"]]
    assert sorted(twice["collections"]) == ["Daily Papers", "NeurIPS 2025 Papers"]
    for version in (twice["abstract"], *twice["other_abstracts"]):
        assert version[:50] in shipped.page(twice["path"])


@needs_shared
def test_no_summary_borrows_words_from_an_abstract(shipped):
    listings = " ".join(path.read_text("utf-8") for path in (SHARED / "listings").glob("*.txt"))
    summaries = " ".join(paper["summary"] for paper in shipped.export())
    assert word_runs(summaries) & word_runs(listings) == set()
