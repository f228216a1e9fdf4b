"""The owner's own topics: a source's headings, and tables that nest and order them."""

import pytest

from papershelf.analysis import analyse, read_corpus
from papershelf.core.config import Config, TopicRule
from papershelf.core.model import LockedTopic, Paper, TopicState, lineages
from papershelf.core.runner import Runner
from papershelf.text import Text

HEADINGS = {
    "medieval": [("Paper", "Datasets")],
    "coral": [("Nature", "Sea")],
    "gravitational": [("Nature", "Datasets"), ("Nature",), ("Aux",)],
    "sourdough": [("Kitchen",)],
}
NO_LOCK = TopicState()


@pytest.fixture
def run(library):
    def run(*tables, headings=HEADINGS, state=NO_LOCK, **keys):
        papers = [
            Paper(
                id=record["id"],
                title=Text(record["title"]),
                abstract=Text(record["abstract"]),
                source_topics=tuple(headings.get(record["id"].split("-")[0], ())),
            )
            for record in library.papers
        ]
        config = Config(topics=tuple(TopicRule(**table) for table in tables), **keys)
        outline = [path for paths in headings.values() for path in paths]
        corpus = read_corpus(papers, state, config, Runner(), refit=False)
        return analyse(corpus, state, config, Runner(), outline=outline)

    return run


def index(analysis):
    """The topics in order, with `>` before a subtopic and `?` after a found topic."""
    topics = analysis.catalog.topics
    return [">" * bool(topic.parent) + topic.slug + "?" * topic.found for topic in topics]


def filed(analysis, id):
    return next(paper.topics for paper in analysis.catalog.papers if paper.id == id)


def test_headings_are_the_only_topics_in_their_own_order(run):
    analysis = run()
    assert index(analysis) == [
        *("paper", ">paper-datasets", "nature", ">sea", ">nature-datasets", "aux_", "kitchen")
    ]
    assert filed(analysis, "gravitational-0") == ("nature-datasets", "aux_")
    assert not analysis.problems
    assert not any(topic.found for topic in analysis.state.topics)
    assert run(state=analysis.state) == analysis


def test_a_locked_slug_stays(run):
    state = TopicState((LockedTopic(slug="aux", name="Aux"),))
    before = run(headings=HEADINGS | {"medieval": [("Paper",)]}, state=state)
    assert {"aux", ">datasets"} < set(index(before))
    after = run(state=before.state)
    assert index(after)[:5] == ["paper", ">paper-datasets", "nature", ">sea", ">datasets"]
    assert not any(topic.gone for topic in after.state.topics)


def test_tables_describe_rename_hide_and_move_headings(run):
    analysis = run(
        {"name": "Datasets", "parent": "Nature", "description": "Signals."},
        {"name": "Books", "replaces": ("Paper",)},
        {"name": "Aux", "hidden": True},
        {"name": "Kitchen", "parent": "Books"},
        state=run().state,
    )
    assert not analysis.problems
    assert index(analysis) == [
        *("books", ">paper-datasets", ">kitchen", "nature", ">sea", ">nature-datasets")
    ]
    assert analysis.catalog.topics[-1].description == "Signals."
    assert {topic.slug for topic in analysis.state.topics if topic.gone} == {"paper", "aux_"}


def test_found_topics_come_last_and_only_for_what_the_headings_leave(run, library):
    library.add(next(library.invent("Coral Reefs", 1, start=10)) | {"id": "loose-0"})
    analysis = run(headings={"coral": [("Sea",)], "medieval": [("Books",)]})
    found = ["gravitational-waves?", "sourdough-fermentation?"]
    assert index(analysis) == ["sea", "books", *found, "other"]
    assert filed(analysis, "coral-0") == ("sea",)
    assert filed(analysis, "loose-0") == ("other",)


def test_no_paper_is_guessed_into_a_heading(run, library):
    library.add(next(library.invent("Coral Reefs", 1, start=10)) | {"id": "loose-0"})
    for heading in ("Coral Reefs", "Coral reef"):
        assert filed(run(headings={"coral": [(heading,)]}), "loose-0") == ("other",)


def test_tables_nest_in_their_own_order_and_a_parent_needs_no_table(run):
    analysis = run(
        {"name": "Yeast", "phrases": ("sourdough",), "parent": "Life"},
        {"name": "Books", "phrases": ("medieval",)},
        {"name": "Coral Reefs", "parent": "Life"},
        headings={},
    )
    assert index(analysis) == ["life", ">yeast", ">coral-reefs", "books", "gravitational-waves?"]
    assert not analysis.problems


def test_headings_and_tables_nest_to_any_depth(run):
    headings = HEADINGS | {"coral": [("Nature", "Sea", "Reefs")]}
    analysis = run({"name": "Kitchen", "parent": "Reefs"}, headings=headings)
    assert lineages(analysis.catalog.topics)["kitchen"] == ("nature", "sea", "reefs", "kitchen")
    assert not analysis.problems


def test_find_topics_can_be_turned_off_and_on_again(run):
    table = {"name": "Books", "phrases": ("medieval",)}
    on = run(table, headings={})
    off = run(table, headings={}, state=on.state, find_topics=False, map=False)
    assert index(off) == ["books", "other"]
    assert "coral-reefs" in {topic.slug for topic in off.state.topics if topic.gone}
    assert not off.catalog.positions
    assert run(table, headings={}, state=off.state).catalog.topics == on.catalog.topics


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([{"name": "Datasets", "description": "Which?"}], "2 topics are named `Datasets`"),
        (
            [{"name": "Kitchen", "parent": "Aux"}, {"name": "Aux", "parent": "Kitchen"}],
            "would lie under itself",
        ),
    ],
)
def test_a_table_that_does_not_fit_the_tree_gets_a_warning(run, tables, cause):
    analysis = run(*tables)
    [problem] = analysis.problems
    assert cause in problem.cause
    assert sorted(topic.name for topic in analysis.catalog.topics) == sorted(
        topic.name for topic in run().catalog.topics
    )
