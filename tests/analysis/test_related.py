"""Related papers, and the map that puts them side by side."""

import math
import statistics

import pytest

from papershelf.analysis import analyse, read_corpus
from papershelf.core.config import Config
from papershelf.core.model import Paper, TopicState
from papershelf.core.runner import Runner
from papershelf.text import Text

NO_LOCK = TopicState()


def analysed(records, state=NO_LOCK):
    papers = [
        Paper(id=record["id"], title=Text(record["title"]), abstract=Text(record["abstract"]))
        for record in records
    ]
    corpus = read_corpus(papers, state, Config(), Runner(), refit=False)
    return analyse(corpus, state, Config(), Runner())


def subject(id):
    return id.split("-")[0]


def test_each_paper_has_five_relatives_on_its_subject(library):
    for id, related in library.field("related").items():
        assert len(set(related) - {id}) == 5
        assert {subject(other) for other in related} == {subject(id)}


def test_the_closest_comes_first_and_the_page_says_what_they_share(library):
    for id in ("coral-0", "coral-7"):
        library.edit(id, title=f"Parrotfish grazing, {id}", abstract="On parrotfish grazing.")
    library.project.build()
    assert library.field("related")["coral-0"][0] == "coral-7"
    library.edit("coral-7", title="Another title")
    [paper] = [p for p in analysed(library.papers).catalog.papers if p.id == "coral-0"]
    assert paper.related[0].phrases[0].lower() == "parrotfish grazing"
    assert "parrotfish" not in paper.related[0].phrases


def test_papers_with_no_word_in_common_are_not_related(project):
    project.write_papers([{"title": "On the Lichens of Spain"}, {"title": "On the Tides of Mars"}])
    assert [paper["related"] for paper in project.export()] == [[], []]


def test_a_weak_relative_is_left_out(library):
    library.add(*library.invent("Volcanic Eruptions", 3))
    assert sorted(library.field("related")["volcanic-0"]) == ["volcanic-1", "volcanic-2"]


def test_new_papers_find_each_other_by_words_that_the_fit_never_saw(library):
    library.project.build()
    library.add(*library.invent("Volcanic Eruptions", 3))
    assert set(library.field("related")["volcanic-0"][:2]) == {"volcanic-1", "volcanic-2"}


def test_a_locked_paper_gains_a_new_close_relative(library):
    library.edit("coral-0", title="Parrotfish grazing on coral reefs")
    library.project.build()
    library.add(library.papers[0] | {"id": "sequel", "title": "Parrotfish grazing again"})
    assert library.field("related")["coral-0"][0] == "sequel"


def test_topics_form_regions_of_the_map(library):
    places = analysed(library.papers).catalog.positions
    centres = {
        name: [statistics.mean(places[id][axis] for id in library.ids(name)) for axis in (0, 1)]
        for name in map(subject, places)
    }
    for id, place in places.items():
        assert min(centres, key=lambda name: math.dist(place, centres[name])) == subject(id)


@pytest.mark.parametrize("count", [1, 2, 200])
def test_dots_stay_on_the_map_and_apart_even_when_papers_are_the_same(library, count):
    copies = [library.papers[0] | {"id": f"copy-{number}"} for number in range(count)]
    places = list(analysed(copies).catalog.positions.values())
    assert len(places) == count
    assert all(0 <= axis < 4096 for place in places for axis in place)
    assert all(math.dist(a, b) > 20 for at, a in enumerate(places) for b in places[:at])


def test_a_new_paper_lands_in_its_region_and_moves_no_dot(library):
    before = analysed(library.papers)
    library.add(*library.invent("Medieval Manuscripts", 1, start=10))
    places = dict(analysed(library.papers, before.state).catalog.positions)
    new = places.pop("medieval-10")
    assert places == before.catalog.positions
    assert subject(min(places, key=lambda id: math.dist(places[id], new))) == "medieval"


@pytest.mark.parametrize("kind", ["Technical Report", "Extended Abstract", "Systematic Review"])
def test_papers_are_not_related_by_their_kind(library, kind):
    library.add(
        {"id": "one", "title": f"Tariffs: {kind}", "abstract": f"This {kind} is on wages."},
        {"id": "two", "title": f"Moss {kind}", "abstract": f"This {kind} is on spores."},
    )
    related = library.field("related")
    assert (related["one"], related["two"]) == ([], [])
