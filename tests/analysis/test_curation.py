"""The curator has the last word on topics."""

import pytest


@pytest.fixture
def built(library):
    """Rules must apply to a catalog that is already locked, without a refit."""
    library.project.build()
    return library


def redirect_of(project, slug):
    page = project.page(f"topics/{slug}")
    assert 'http-equiv="refresh"' in page
    return page


def test_a_defined_topic_takes_the_papers_that_mention_its_phrases(built):
    built.edit("coral-1", title="Counting from the air")
    built.edit("medieval-2", keywords=["Drones"])
    phrases = ["counting from the air", "drone"]
    built.rules({"name": "Aerial Surveys", "phrases": phrases, "description": "From *above*."})
    built.project.build("--strict")
    topics = built.topics()
    assert built.members("Aerial Surveys") == {"coral-1", "medieval-2"}
    assert topics["coral-1"] == ["Aerial Surveys", "Coral Reefs"]
    assert topics["coral-2"] == ["Coral Reefs"]
    assert "<em>above</em>" in built.project.page("topics/aerial-surveys")


def test_a_passing_mention_comes_after_the_main_topic(built):
    built.edit("coral-1", abstract=built.papers[1]["abstract"] * 2 + " We used a drone.")
    built.rules({"name": "Aerial Surveys", "phrases": ["drones"]})
    assert built.topics()["coral-1"] == ["Coral Reefs", "Aerial Surveys"]


def test_a_defined_topic_absorbs_the_found_one_that_its_phrase_names(built):
    built.rules({"name": "Marine Life", "phrases": ["coral reef"]})
    built.project.build("--strict")
    assert built.members("Marine Life") == built.ids("coral")
    assert built.members("Coral Reefs") == set()
    assert "marine-life/" in redirect_of(built.project, "coral-reefs")


def test_a_found_topic_that_loses_all_its_papers_goes(built):
    built.rules({"name": "Baking", "phrases": ["sourdough"]})
    built.project.build()
    assert built.topics()["sourdough-0"] == ["Baking"]
    assert "baking/" in redirect_of(built.project, "sourdough-fermentation")


def test_renaming_merging_and_hiding_can_be_undone(built):
    before = built.topics()
    built.rules(
        {"name": "Reefs", "replaces": ["coral reefs"]},
        {"name": "Crafts", "replaces": ["Sourdough Fermentation", "medieval-manuscripts"]},
        {"name": "Gravitational Waves", "hidden": True},
    )
    built.project.build("--strict")
    assert built.members("Reefs") == built.ids("coral")
    assert built.members("Crafts") == built.ids("sourdough") | built.ids("medieval")
    assert built.members("Other") == built.ids("gravitational")
    assert "crafts/" in redirect_of(built.project, "medieval-manuscripts")
    assert "other/" in redirect_of(built.project, "gravitational-waves")

    built.rules()
    built.project.build("--strict")
    assert built.topics() == before
    assert "coral-reefs/" in redirect_of(built.project, "reefs")
    assert "refresh" not in built.project.page("topics/coral-reefs")


def test_a_topic_renamed_twice_redirects_from_both_names(built):
    for name in ("Reefs", "Atolls"):
        built.rules({"name": name, "replaces": ["Coral Reefs"]})
        built.project.build()
    for slug in ("coral-reefs", "reefs"):
        assert "atolls/" in redirect_of(built.project, slug)


def test_a_topic_that_never_had_a_page_gets_no_redirect(library):
    library.rules({"name": "Reefs", "replaces": ["Coral Reefs"]})
    library.project.build()
    assert not (library.project.site / "topics" / "coral-reefs").exists()


def test_a_found_topic_can_be_described(built):
    built.rules({"name": "Coral Reefs", "description": "Warm and **shallow**."})
    built.project.build("--strict")
    assert "<strong>shallow</strong>" in built.project.page("topics/coral-reefs")
    assert built.members("Coral Reefs") == built.ids("coral")


def test_pins_set_a_papers_topics_until_they_are_removed(built):
    built.rules({"name": "Must Read"})
    built.edit("coral-1", pin_topics=["must read", "Medieval Manuscripts"])
    built.project.build("--strict")
    assert built.topics()["coral-1"] == ["Must Read", "Medieval Manuscripts"]
    built.edit("coral-1", pin_topics=[])
    assert built.topics()["coral-1"] == ["Coral Reefs"]


def test_a_pin_of_an_unknown_topic_makes_it_and_warns(built):
    built.edit("coral-1", pin_topics=["Coral Reeves"])
    warning = built.project.build().stderr
    assert "content/papers.jsonl:2: warning: `pin_topics` names `Coral Reeves`" in warning
    assert "did you mean `Coral Reefs`?" in warning
    assert built.topics()["coral-1"] == ["Coral Reeves"]


def test_names_with_one_slug_stay_apart(built):
    built.rules({"name": "C", "phrases": ["coral"]}, {"name": "C++", "phrases": ["medieval"]})
    built.edit("sourdough-0", pin_topics=["C++"])
    built.project.build("--strict")
    assert built.members("C") == built.ids("coral")
    assert built.members("C++") == built.ids("medieval") | {"sourdough-0"}


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        ({"name": "X", "phrases": ["dark matter"]}, "6: warning: no paper mentions a phrase"),
        ({"name": "X", "replaces": ["Coral Reef"]}, "6: warning: no topic named `Coral Reef`"),
        ({"name": "Coral Reef", "hidden": True}, "5: warning: no topic named `Coral Reef`"),
        ({"name": "Empty"}, "5: warning: no topic named `Empty`"),
        ({"name": "Other", "hidden": True}, "6: warning: `Other` cannot be hidden"),
        ({"name": "baking", "phrases": ["yeast"]}, "5: warning: the topic `baking` is defined tw"),
    ],
)
def test_a_rule_that_does_nothing_gets_a_warning(library, rule, warning):
    library.rules({"name": "Baking", "phrases": ["sourdough"]}, rule)
    assert f"papershelf.toml:{warning}" in library.project.build("--strict", status=1).stderr
