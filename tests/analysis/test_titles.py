"""Derived titles, and the sentence that list rows show."""

import cProfile
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from papershelf.core.model import Paper
from papershelf.core.runner import Runner
from papershelf.render.extracts import extract, with_extracts
from papershelf.text.parse import parse_text
from papershelf.titles import add_titles

GLACIERS = (
    "Glaciers are retreating almost everywhere. We study the melting of alpine glaciers under "
    "rock debris. The debris slows the melting when it is thick."
)


def analysed(abstract="", **texts):
    fields = {name: parse_text(text) for name, text in (texts | {"abstract": abstract}).items()}
    papers = add_titles([Paper(id="a", **fields)], Runner())
    return with_extracts(papers, [extract(papers, "apa")])[0]


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        pytest.param(GLACIERS, "Melting of Alpine Glaciers under Rock Debris", id="subject"),
        pytest.param(
            "Maps go stale. We present TidyMap, a novel graph filter for lidar mapping. "
            "TidyMap is fast.",
            "TidyMap: A Graph Filter for Lidar Mapping",
            id="name, without praise",
        ),
        pytest.param(
            "Training is slow. We propose Lazy Gradient Recycling (LGR), and we test it.",
            "LGR: Lazy Gradient Recycling",
            id="acronym after its words",
        ),
        pytest.param(
            "Training is slow. We propose SPROUT (SParse ROUting Transformer), and we test it.",
            "SPROUT: Sparse Routing Transformer",
            id="acronym before its words",
        ),
        pytest.param(
            "We present a novel efficient algorithm for sparse matrix multiplication.",
            "An Efficient Algorithm for Sparse Matrix Multiplication",
            id="article mended",
        ),
        pytest.param(
            "In this paper, we estimate the depth of lakes from satellite images.",
            "Estimating the Depth of Lakes from Satellite Images",
            id="verb",
        ),
        pytest.param(
            "Tidal power is a clean source of energy. This survey covers tidal power, its "
            "history and its costs.",
            "A Survey of Tidal Power",
            id="survey",
        ),
        pytest.param(
            "heat transfer in curved pipes . the flow is measured and the results are compared "
            "with theory .",
            "Heat Transfer in Curved Pipes",
            id="opens with its title",
        ),
        pytest.param(
            "BACKGROUND: Falls are common in old age. OBJECTIVE: The aim of this study was to "
            "assess the effect of balance training on hip fractures. METHODS: We enrolled adults.",
            "Effect of Balance Training on Hip Fractures",
            id="structured",
        ),
        pytest.param(
            "WE STUDY THE FLOW OF WATER IN CURVED PIPES.",
            "Flow of Water in Curved Pipes",
            id="capitals",
        ),
        pytest.param(
            "Wir untersuchen Moose in den Alpen. Sie wachsen langsam.",
            "Wir untersuchen Moose in den Alpen",
            id="German",
        ),
        pytest.param(
            "Nous étudions la neige quand on a froid. Elle fond.",
            "Nous étudions la neige quand on a froid",
            id="French",
        ),
        pytest.param(
            "本文研究高山苔藓在低温下的生长。结果很好。",
            "本文研究高山苔藓在低温下的生长",
            id="Chinese",
        ),
        pytest.param(
            "A glider that maps coral reefs from the air is presented.",
            "A Glider That Maps Coral Reefs from the Air",
            id="passive",
        ),
        pytest.param(
            "Speech recognition is hard. We propose a cheap recurrent model with long memory. It "
            "helps speech recognition, and speech recognition needs that.",
            "A Cheap Recurrent Model for Speech Recognition",
            id="subject from the opening",
        ),
        pytest.param(
            "We study the migration of Arctic terns and propose a way to tag them.",
            "Migration of Arctic Terns",
            id="stops before the next step",
        ),
        pytest.param(
            "We propose a defi- nition of ﬂow for low- rank river networks.",
            "A Definition of Flow for Low-Rank River Networks",
            id="copied from a PDF",
        ),
        pytest.param(
            "Ice melts faster than the models say. In this paper, we ask whether our drills are to blame.",
            "We ask whether our drills are to blame",
            id="the gist where nothing is stated",
        ),
        pytest.param("On moss.", "On moss", id="two words"),
    ],
)
def test_a_bare_abstract_gets_a_title(project, abstract, title):
    project.write_papers([{"abstract": abstract}])
    [paper] = project.export()
    assert (paper["title"], paper["title_derived"]) == (title, True)


@pytest.mark.parametrize(
    ("abstract", "title"),
    [
        (
            "We present a method for estimating the depth of alpine lakes.",
            "Estimating the Depth of Alpine Lakes",
        ),
        (
            "In this paper, a glacier model is extended to rock debris on steep slopes.",
            "Extending a Glacier Model to Rock Debris on Steep Slopes",
        ),
        (
            "We address this problem by weighing the rock debris on alpine glaciers.",
            "Weighing the Rock Debris on Alpine Glaciers",
        ),
        (
            "We present, to our knowledge, the first census of Arctic terns in Greenland.",
            "The First Census of Arctic Terns in Greenland",
        ),
        (
            "We present a glider. It maps coral reefs from the air.",
            "A Glider That Maps Coral Reefs from the Air",
        ),
        (
            "We introduce lazy recycling: a cheap remedy against stale gradients.",
            "Lazy Recycling: A Cheap Remedy Against Stale Gradients",
        ),
        (
            "We study the tagging of Arctic terns at sea, which is of great importance to us.",
            "Tagging of Arctic Terns at Sea",
        ),
        (
            "We study the diet of Arctic terns in Greenland by answering two questions: what, when?",
            "Diet of Arctic Terns in Greenland",
        ),
        (
            "We develop a finite volume (FV) simulation of wings in water. FV needs a mesh.",
            "A Finite Volume Simulation of Wings in Water",
        ),
        (
            "We propose a stabilizer for videos of storms. We release the StormVid dataset too.",
            "A Stabilizer for Videos of Storms",
        ),
        (
            "Colors depend on the camera, water depth, and range. We propose a color correction "
            "filter for divers. It is fed with the water depth.",
            "A Color Correction Filter for Divers",
        ),
    ],
)
def test_a_title_is_no_copied_sentence_and_has_no_stray_start_or_end(abstract, title):
    assert analysed(abstract).title.plain == title


def test_the_acronym_of_a_field_is_not_taken_for_a_name():
    abstract = (
        "We assess hip replacement surgery (HRS) in older adults. HRS is common. "
        "After HRS, most of the patients walk. The cost of HRS is low."
    )
    assert analysed(abstract).title.plain.endswith("Hip Replacement Surgery in Older Adults")
    assert ":" not in analysed(abstract).title.plain


def test_a_method_that_is_only_compared_with_is_not_taken_for_the_name():
    abstract = (
        "We present a solver for stiff equations, and compare it with Euler, Heun, StepX, and more."
    )
    assert analysed(abstract).title.plain == "A Solver for Stiff Equations"


def test_a_formula_in_a_title_stays_a_formula():
    title = analysed(r"We study the convergence of $k$-means under $\ell_1$ noise.").title
    assert title.plain == r"Convergence of $k$-Means under $\ell_1$ Noise"
    assert title.html.count("<math") == 2


def test_a_real_title_is_kept(project):
    project.write_papers([{"title": "Under the rocks", "abstract": GLACIERS}])
    [paper] = project.export()
    assert (paper["title"], paper["title_derived"]) == ("Under the rocks", False)


@pytest.mark.parametrize(
    ("record", "title"),
    [
        ({"doi": "10.1234/moss"}, "doi:10.1234/moss"),
        ({"arxiv": "2101.00010"}, "arXiv:2101.00010"),
        ({"url": "https://www.example.org/moss/"}, "example.org/moss"),
        ({"year": 2020}, "Untitled paper, 2020"),
        ({"summary": parse_text(GLACIERS)}, "Melting of Alpine Glaciers under Rock Debris"),
    ],
)
def test_a_paper_without_an_abstract_is_named_by_what_it_has(record, title):
    [paper] = add_titles([Paper(id="a", **record)], Runner())
    assert (paper.title.plain, paper.title_derived) == (title, True)


def test_no_derived_title_repeats_another_or_a_real_one(project):
    real = "MELTING of alpine glaciers under rock-debris"
    alike = [{"abstract": f"{GLACIERS} We made {count} visits."} for count in range(8)]
    project.write_papers([*alike, {"title": real}])
    titles = [tuple(re.findall(r"\w+", paper["title"].lower())) for paper in project.export()]
    assert len(set(titles)) == 9


def test_new_papers_take_no_title_from_an_older_one(project):
    first = {"abstract": GLACIERS}
    project.write_papers([first])
    project.build(env={"SOURCE_DATE_EPOCH": "1700000000"})
    [before] = project.export()
    project.write_papers(
        [*({"abstract": f"{GLACIERS} It took {n} days."} for n in range(6)), first]
    )
    project.build(env={"SOURCE_DATE_EPOCH": "1800000000"})
    assert {paper["id"]: paper["title"] for paper in project.export()}[before["id"]] == before[
        "title"
    ]


@pytest.mark.parametrize(
    ("before", "sentence", "after"),
    [
        ("Ice melts. ", "We study the melting of glaciers under rock debris.", " It is slow."),
        (
            "Ice melts. ",
            "This paper extends Doe et al. (2020), e.g. to Fig. 2 and sea ice.",
            " Ok.",
        ),
        ("Ice melts.", "Here we measure the melting of twelve alpine glaciers.", "Most are thin."),
        ("Ice melts. ", "We prove that $x = 1. Y$ holds for all glaciers at 0.5 degrees.", " Ok."),
        (
            "Ice melts, which this paper regrets. ",
            "We develop a model of how the glaciers melt.",
            "",
        ),
        ("", "Debris on alpine glaciers slows their melting in summer.", " It is thick."),
        ("Ice melts. ", "The melting of glaciers under rock debris is investigated.", " Ok."),
        ("Ice melts. ", "We find that rock debris slows melting a lot.", " Finally, we propose X."),
        ("Ice melts. ", "This work fills the gap. We map the debris on glaciers.", " Ok."),
        ("Ice melts. ", "IceNet predicts the melting of glaciers from photographs.", " Ok."),
    ],
)
def test_the_list_sentence_says_what_the_paper_does(before, sentence, after):
    assert analysed(before + sentence + after, title="Ice").gist.plain == sentence


@pytest.mark.parametrize(
    ("sentences", "gist"),
    [
        ("To address this issue, we map the debris on glaciers.", "We map the debris on glaciers."),
        ("Specifically, we study the debris on glaciers.", "We study the debris on glaciers."),
        (
            "Thus, in this paper, we map debris on glaciers.",
            "In this paper, we map debris on glaciers.",
        ),
        (
            "We propose a cheap and lasting cure for this trouble. We evaluate our cure on twelve glaciers.",
            "Ice melts faster than the models say it will.",
        ),
        ("To save fuel on long flights, we propose a glider.", None),
        (
            "This paper presents a way to solve this problem. We map the debris on glaciers.",
            "We map the debris on glaciers.",
        ),
        (
            "We study these questions in the Alps and the Andes.",
            "Ice melts faster than the models say it will.",
        ),
        (
            "OBJECTIVE: To weigh the debris on twelve alpine glaciers. METHODS: We conducted a survey.",
            "To weigh the debris on twelve alpine glaciers.",
        ),
    ],
)
def test_the_list_sentence_points_at_nothing_outside_it(sentences, gist):
    paper = analysed(f"Ice melts faster than the models say it will. {sentences}", title="Ice")
    assert paper.gist.plain == (gist or sentences)


def test_the_authors_own_words_stand_in_for_a_vague_title():
    abstract = (
        "We propose a novel way of using old sledges to carry heavy drills over thin ice, which "
        "saves fuel. The sledges spread the weight of the drills, and the ice holds."
    )
    title = "A Way of Using Old Sledges to Carry Heavy Drills over Thin Ice"
    assert analysed(abstract).title.plain in (title, f"{title}, Which Saves Fuel")


def test_the_list_sentence_comes_from_the_summary_when_there_is_no_abstract():
    summary = "Ice melts in the summer sun. Thaw predicts how fast it melts from photographs."
    paper = analysed(title="Thaw: Melting Ice", summary=summary)
    assert paper.gist.plain == "Thaw predicts how fast it melts from photographs."


def test_a_long_list_sentence_is_cut_outside_its_formulas():
    gist = analysed("We study " + "ice with $a + b + c + d$ and " * 30 + "snow.", title="Ice").gist
    assert 250 < len(gist.plain) <= 300
    assert gist.plain.endswith("…")
    assert gist.plain.count("$") == 2 * len(list(gist.formulas()))


@pytest.mark.parametrize("words", ["optimal ", "optimal, ", "ice of ", "ice (IC) ", "we propose "])
def test_the_calls_that_a_title_takes_grow_no_faster_than_the_abstract(words):
    def calls(repeats):
        with cProfile.Profile() as profile:
            analysed(f"We study the {words * repeats}of the rest.")
        return sum(entry.callcount for entry in profile.getstats())

    calls(10)  # loads the tables
    assert calls(200) < 5 * calls(50)


PARTS = (
    "we We propose study this survey the a of for and that to is novel called , . : ( ) - ; "
    r"ReMax (RL) RL Reinforcement learning method models using train robust $x$ $$y$$ \ue000 é 雪 *"
)


@given(st.lists(st.sampled_from(PARTS.split()) | st.text(max_size=3), max_size=40))
def test_any_text_gets_a_title_and_a_sentence_of_its_own(words):
    paper = analysed("We study the " + " ".join(words))
    assert 0 < len(paper.title.plain) <= 160
    assert paper.gist
    assert paper.gist.plain[1:].removesuffix("…") in paper.abstract.plain
    formulas = [paper.title.plain[mark.start : mark.end] for mark in paper.title.formulas()]
    assert all(formula in paper.abstract.plain for formula in formulas)
