"""Topics change only at a refit, and a build that only reads the lock repeats the one before."""

import json
import shutil

import pytest
from support import tree

RULES = (
    {"name": "Reefs", "replaces": ["Coral Reefs"]},
    {"name": "Baking", "phrases": ["gluten", "yeast"]},
    {"name": "Gravitational Waves", "hidden": True},
)


def fitted(project):
    papers = json.loads((project.root / "papershelf.lock").read_bytes())["papers"]
    return {paper["id"] for paper in papers if paper.get("fitted")}


def add_one(library):
    library.add(*library.invent("Coral Reefs", 1, start=10))


def add_a_subject(library):
    library.add(*library.invent("Volcanic Eruptions", 10))


def remove_a_subject(library):
    library.replace(paper for paper in library.papers if not paper["id"].startswith("coral"))


def replace_everything(library):
    library.replace(library.invent("Bird Migration", 6))


def curate(library):
    library.rules(*RULES)
    library.edit("coral-3", pin_topics=["Unheard Of"])
    add_one(library)


def refit(library):
    add_one(library)
    library.project.build("--refit")


@pytest.mark.parametrize(
    "change",
    [id, add_one, add_a_subject, remove_a_subject, replace_everything, curate, refit],
)
def test_the_lock_alone_gives_the_same_site_again(library, change):
    project = library.project
    project.build()
    change(library)
    project.build("--prune")
    before = tree(project.site)
    shutil.rmtree(project.site)
    shutil.rmtree(project.root / ".papershelf")
    library.replace(reversed(library.papers))
    project.build("--locked")
    assert tree(project.site) == before


def test_a_new_paper_joins_a_topic_and_moves_no_other(library):
    library.project.build()
    topics, related = library.topics(), library.field("related")
    add_one(library)
    library.project.build()
    assert library.topics() == topics | {"coral-10": ["Coral Reefs"]}
    now = library.field("related")
    assert {id for id in related if now[id] != related[id]} <= set(now["coral-10"])
    assert "coral-10" not in fitted(library.project)


def test_an_edit_moves_no_paper(library):
    library.project.build()
    topics = library.topics()
    library.edit("coral-0", title="Sourdough fermentation", abstract="Yeast, gluten and flour.")
    assert library.topics() == topics
    library.project.build("--refit")
    assert library.topics()["coral-0"] == ["Sourdough Fermentation"]


def test_topics_are_fitted_again_after_a_fifth_more_papers(library):
    library.project.build()
    library.add(*library.invent("Volcanic Eruptions", 7))
    library.project.build()
    assert library.members("Other") == library.ids("volcanic")

    library.add(*library.invent("Volcanic Eruptions", 1, start=7))
    library.project.build()
    assert library.members("Volcanic Eruptions") == library.ids("volcanic")
    assert library.members("Coral Reefs") == library.ids("coral")
    assert len(fitted(library.project)) == 48


def test_a_paper_that_returns_has_its_topics_again(library):
    library.project.build()
    first, *rest = library.papers
    library.replace(rest)
    library.project.build()
    library.add(first | {"title": "Sourdough fermentation", "abstract": "Yeast and gluten."})
    assert library.topics()[first["id"]] == ["Coral Reefs"]


def test_a_topic_that_a_refit_drops_redirects_to_where_its_papers_went(library):
    library.project.build()
    remove_a_subject(library)
    library.add(*library.invent("Coral Reefs", 10, phrase="ocean acidification"))
    library.project.build("--refit")
    assert library.members("Ocean Acidification") == library.ids("coral")
    assert "ocean-acidification/" in library.project.page("topics/coral-reefs")
    assert "refresh" in library.project.page("topics/coral-reefs")
