"""The topics that are found with no configuration."""

import itertools
import json
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import SHARED, needs_shared

STRAY = {
    "id": "stray",
    "title": "Tariffs and inflation",
    "abstract": "We show that tariffs raise wages less than prices in our results.",
}


def names(papers):
    return {name for paper in papers for name in paper["topics"]}


def other_share(papers):
    return sum(paper["topics"] == ["Other"] for paper in papers) / len(papers)


def test_each_subject_becomes_a_topic_named_by_its_phrase(library):
    for subject in library.subjects[:4]:
        assert library.members(subject) == library.ids(subject.split()[0].lower())
    assert names(library.project.export()) == set(library.subjects[:4])


def test_a_paper_that_never_names_its_subject_joins_it(library):
    library.edit("coral-0", title="Bleaching", abstract="Polyps lose their algae in warm seawater.")
    assert library.topics()["coral-0"] == ["Coral Reefs"]


def test_a_paper_that_fits_nothing_is_not_forced(library):
    library.add(STRAY)
    assert library.topics()["stray"] == ["Other"]


def test_a_title_files_a_paper_under_every_topic_that_it_names(library):
    library.add({"id": "all", "title": "; ".join(library.subjects[:4])})
    assert sorted(library.topics()["all"]) == sorted(library.subjects[:4])


@pytest.mark.parametrize(
    "abstract",
    [
        "We study how gravitational pull makes waves. The waves are gravitational in origin.",
        "Unlike gravitational waves, tariffs are felt. We study them instead of gravitational waves.",
        "We study global wages (GWs). GWs fall when tariffs rise, and GWs then recover.",
    ],
    ids=["scattered words", "a contrast", "an acronym of its own"],
)
def test_what_only_looks_like_the_phrase_is_no_evidence(library, abstract):
    for number in range(6):
        library.edit(f"gravitational-{number}", summary="On gravitational waves (GWs).")
    library.add(STRAY | {"abstract": abstract})
    assert library.topics()["stray"] == ["Other"]


def test_an_abstract_that_dwells_on_the_phrase_is_evidence(library):
    library.add(STRAY | {"abstract": "We put a price on coral reefs. Coral reefs draw tourists."})
    assert library.topics()["stray"] == ["Coral Reefs"]


def test_the_papers_ids_change_no_topic(library):
    library.add(STRAY, {"id": "both", "title": "Coral reefs in medieval manuscripts"})
    before = library.topics()
    library.replace(paper | {"id": paper["id"][::-1]} for paper in library.papers)
    assert {id[::-1]: topics for id, topics in library.topics().items()} == before


def parents_of(project):
    project.build()
    locked = json.loads((project.root / "papershelf.lock").read_bytes())["topics"]
    return {topic["name"]: topic.get("parent") for topic in locked}


def test_a_topic_lies_under_the_name_that_it_extends(library):
    library.add(*library.invent("Bird Migration", 5, phrase="tropical coral reefs"))
    library.add(*library.invent("Volcanic Eruptions", 5))
    parents = parents_of(library.project)
    assert parents["Tropical Coral Reefs"] == "coral-reefs"
    assert parents["Volcanic Eruptions"] is None


def test_synonyms_are_one_topic_if_their_papers_are_alike(library):
    library.add(*library.invent("Bird Migration", 8, phrase="migration forecasting"))
    library.add(*library.invent("Bird Migration", 6, start=8, phrase="migration prediction"))
    assert library.members("Migration Forecasting") == library.ids("bird")
    assert "Migration Prediction" not in names(library.project.export())


def test_a_common_acronym_needs_no_definition(library):
    library.add(*library.invent("Bird Migration", 8, phrase="large language models"))
    library.add(*library.invent("Bird Migration", 6, start=8, phrase="LLMs"))
    assert library.members("Large Language Models") == library.ids("bird")
    assert "LLMs" not in names(library.project.export())


def test_a_word_that_goes_without_saying_makes_no_subtopic(library):
    for number in range(10):
        library.edit(f"coral-{number}", summary="The sea is tropical.")
    library.add(*library.invent("Coral Reefs", 5, start=10, phrase="tropical coral reefs"))
    assert "Tropical Coral Reefs" not in names(library.project.export())
    assert library.members("Coral Reefs") == library.ids("coral")


def test_a_field_holds_a_topic_only_if_most_of_its_papers_are_about_the_field(library):
    library.add(*library.invent("Bird Migration", 12, phrase="habitat monitoring"))
    library.add(*library.invent("Bird Migration", 8, 12, "radio tags for habitat monitoring"))
    library.add(*library.invent("Volcanic Eruptions", 3, 0, "ash clouds and habitat monitoring"))
    library.add(*library.invent("Volcanic Eruptions", 5, 3, "ash clouds"))
    parents = parents_of(library.project)
    assert (parents["Radio Tags"], parents["Ash Clouds"]) == ("habitat-monitoring", None)


@needs_shared
def test_a_topic_that_shares_only_its_last_word_lies_under_the_field_of_its_papers(project):
    for listing in (SHARED / "listings").iterdir():
        project.write(f"content/{listing.name}", listing.read_text("utf-8"))
    parents = parents_of(project)
    assert parents["Policy Optimization"] == "reinforcement-learning"
    assert parents["Preference Optimization"] == "large-language-models"
    assert parents["Convex Optimization"] == "optimization"
    on_policies = [one for one in project.export() if "Policy Optimization" in one["topics"]]
    assert len(on_policies) > 5
    assert "Optimization" not in names(on_policies)


def test_a_passing_mention_gives_no_second_topic(library):
    [paper] = library.invent("Coral Reefs", 1, start=10)
    library.add(paper | {"abstract": paper["abstract"] * 2 + " Unlike gravitational waves."})
    assert library.topics()["coral-10"] == ["Coral Reefs"]


def test_keywords_are_evidence(library):
    library.add(STRAY | {"keywords": ["Medieval manuscripts"]})
    assert library.topics()["stray"] == ["Medieval Manuscripts"]


def test_an_acronym_counts_as_its_words(library):
    for id in ("gravitational-0", "gravitational-1"):
        library.edit(id, title=f"Hearing gravitational waves (GWs), {id}")
    library.add(STRAY | {"title": "Tariffs on GWs"})
    assert library.topics()["stray"] == ["Gravitational Waves"]


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("Markov decision processes", "Markov Decision Processes"),
        ("efficient algorithms for novel multi-agent planning", "Multi-Agent Planning"),
        ("Parkinson's disease", "Parkinson's Disease"),
        ("COVID-19 vaccines", "COVID-19 Vaccines"),
        ("out-of-distribution detection", "Out-of-Distribution Detection"),
        ("learning from demonstration (LFD)", "Learning from Demonstration"),
    ],
)
def test_a_name_is_a_whole_phrase_without_praise(library, phrase, name):
    library.add(*library.invent("Bird Migration", 10, phrase=phrase))
    assert library.topics()["bird-0"] == [name]


def test_spellings_of_one_phrase_make_one_topic(library):
    spellings = ("route optimization", "route optimisation", "Route-Optimizations")
    for place, phrase in enumerate(spellings):
        library.add(*library.invent("Bird Migration", 4, 4 * place, phrase))
    found = {tuple(topics) for id, topics in library.topics().items() if id.startswith("bird")}
    assert len(found) == 1
    assert found.pop()[0].startswith("Route")


def test_an_adjective_and_its_noun_are_one_spelling(library):
    library.add(*library.invent("Bird Migration", 8, phrase="quadruped robots"))
    library.add(*library.invent("Bird Migration", 6, 8, "quadrupedal robots"))
    assert library.members("Quadruped Robots") == library.ids("bird")


def test_a_plain_adjective_and_images_make_no_topic(library):
    library.add(*library.invent("Bird Migration", 8, phrase="natural images"))
    library.add(*library.invent("Volcanic Eruptions", 8, phrase="aerial images"))
    assert {name for name in names(library.project.export()) if "Images" in name} == {
        "Aerial Images"
    }


def test_a_short_form_is_no_second_topic(library):
    library.add(*library.invent("Bird Migration", 6, phrase="generative adversarial networks"))
    library.add(*library.invent("Bird Migration", 5, 6, "generative adversarial nets"))
    assert library.members("Generative Adversarial Networks") == library.ids("bird")


def test_fewer_than_four_papers_make_no_topic(library):
    library.add(*library.invent("Volcanic Eruptions", 3), *library.invent("Bird Migration", 4))
    assert library.members("Other") == library.ids("volcanic")
    assert library.members("Bird Migration") == library.ids("bird")


def test_papers_in_another_language_name_no_topic(library):
    text = "Die Ergebnisse der Untersuchung zeigen, dass sich der Fall {} nicht mit dem Rest deckt."
    library.add(
        *(
            {
                "id": f"de-{n}",
                "title": f"Ergebnisse der Untersuchung {n}",
                "abstract": text.format(n),
            }
            for n in range(8)
        )
    )
    assert library.members("Other") == library.ids("de-")


def test_a_refit_keeps_no_old_name_that_papers_only_mention(library):
    papers = library.papers
    library.replace([*library.invent("Coral Reefs", 10, phrase="parallel robots"), *papers[10:]])
    library.project.build()
    library.replace(papers)
    for id in ("sourdough-0", "medieval-0"):
        library.edit(id, summary="Done with parallel robots.")
    assert library.members("Parallel Robots") == library.ids("coral")
    library.project.build("--refit")
    assert library.members("Parallel Robots") == set()
    assert "coral-reefs/" in library.project.page("topics/parallel-robots")


def test_titles_alone_are_enough(library):
    library.replace({"id": paper["id"], "title": paper["title"]} for paper in library.papers)
    assert library.members("Coral Reefs") == library.ids("coral")


def specimen(field, kind, number):
    """A paper on one of three kinds of a made-up mineral."""
    stem = "".join(chr(ord("k") + int(digit)) + "a" for digit in f"{field:02}")
    return {
        "id": f"{stem}-{kind}-{number}",
        "title": f"{stem}lite crystals and {kind} {stem}xes, part {number}",
        "abstract": f"On {stem}lite crystals. We see {stem}dor in {kind} {stem}xes of {stem}{kind}.",
    }


def test_a_large_topic_has_subtopics_that_newcomers_join(library):
    kinds = ("polar", "tropical", "volcanic")
    library.replace(specimen(*parts) for parts in itertools.product(range(6), kinds, range(20)))
    library.project.build()
    lock = json.loads((library.project.root / "papershelf.lock").read_bytes())
    parents = {topic["name"]: topic.get("parent") for topic in lock["topics"]}
    assert parents["Polar Kalaxes"] == "kalalite-crystals"

    library.add(specimen(1, "polar", 99))
    library.rules(
        {"name": "Renamed", "replaces": ["Kalalite Crystals"]},
        {"name": "Kamalite Crystals", "hidden": True},
    )
    topics = library.topics()
    assert topics["kala-polar-99"] == ["Polar Kalaxes"]
    assert topics["kama-polar-0"] == ["Other"]


TEXTS = st.lists(
    st.sampled_from(
        ["coral", "reefs", "of", "(CR)", "CR", "-", "$x$", ".", "3", "珊瑚", "İß", "é"]
    ),
    max_size=8,
).map(" ".join)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(TEXTS, TEXTS), min_size=1, max_size=7))
def test_any_text_gets_a_topic(project, texts):
    project.write_papers(
        {"id": f"p{number}", "title": title or "?", "abstract": abstract}
        for number, (title, abstract) in enumerate(texts)
    )
    papers = project.export()
    assert len(papers) == len(texts)
    for paper in papers:
        assert paper["topics"]
        assert paper["id"] not in paper["related"]


@needs_shared
def test_the_listings_get_the_names_of_their_field(project):
    papers = project.export(SHARED / "listings")
    assert {"Preference Optimization", "Markov Decision Processes"} <= names(papers)
    assert "Neural Networks" not in names(papers)
    assert other_share(papers) <= 0.2


@needs_shared
@pytest.mark.parametrize(
    ("collection", "expected"),
    [
        ("cranfield", {"Heat Transfer", "Shock Waves"}),
        ("cisi", {"Catalogs", "Information Retrieval"}),
    ],
)
def test_it_works_outside_machine_learning(project, collection, expected):
    shutil.copyfile(SHARED / "relevance" / collection / "docs.jsonl", project.root / "docs.jsonl")
    papers = project.export("docs.jsonl")
    assert expected <= names(papers)
    assert other_share(papers) <= 0.2
