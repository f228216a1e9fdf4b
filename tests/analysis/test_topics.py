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


def test_a_paper_on_four_subjects_has_three_topics(library):
    library.add({"id": "all", "title": "; ".join(library.subjects[:4] * 2)})
    topics = library.topics()["all"]
    assert len(topics) == len(set(topics) & set(library.subjects)) == 3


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


def test_a_refit_keeps_an_old_name_only_for_papers_that_bear_it_out(library):
    library.project.build()
    lock = library.project.root / "papershelf.lock"
    renamed = {"Coral Reefs": "Parallel Robots", "coral-reefs": "parallel-robots"}
    renamed |= {'"phrases":["coral reefs"': '"phrases":["parallel robots"'}
    text = lock.read_text("utf-8")
    for old, new in renamed.items():
        text = text.replace(old, new)
    lock.write_text(text, "utf-8")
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
        assert 1 <= len(paper["topics"]) <= 3
        assert paper["id"] not in paper["related"]


@needs_shared
def test_the_listings_get_the_names_of_their_field(project):
    papers = project.export(SHARED / "listings")
    assert {"Preference Optimization", "Markov Decision Processes"} <= names(papers)
    assert "Neural Networks" not in names(papers)
    assert any("Multi-Objective" in name for name in names(papers))
    assert other_share(papers) <= 0.1


@needs_shared
@pytest.mark.parametrize(
    ("collection", "expected"),
    [("cranfield", {"Heat Transfer", "Shock Waves"}), ("cisi", {"Library Catalogs"})],
)
def test_it_works_outside_machine_learning(project, collection, expected):
    shutil.copyfile(SHARED / "relevance" / collection / "docs.jsonl", project.root / "docs.jsonl")
    papers = project.export("docs.jsonl")
    assert expected <= names(papers)
    assert other_share(papers) <= 0.15
