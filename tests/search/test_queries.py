"""What each kind of query finds."""

import json

import pytest
from support import CASES, invented_papers

QUERIES = json.loads((CASES / "search.json").read_text("utf-8"))["queries"]


def ids(answer):
    return [row["id"] for row in answer["rows"]]


def full_ids(answer):
    return [row["id"] for row in answer["rows"] if row["missing"] is None]


@pytest.mark.parametrize("case", QUERIES, ids=lambda case: case["q"])
def test_cases(ask, cases_site, case):
    found = ids(ask(cases_site, case["q"]))
    if "first" in case:
        assert found[0] == case["first"]
    assert found == case.get("only", found)
    assert set(case.get("includes", [])) <= set(found)
    assert not set(case.get("excludes", [])) & set(found)


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("нейронных", "ru"),
        ("ЕМКОСТЬ", "ru"),
        ("нейрон", "ru"),
        ("신경망", "ko"),
        ("图", "zh"),
        ("𠀀𠀁", "astral"),
        ("﨑", "astral"),
        ("finetuned efficiency strasse oeuvre", "astral"),
        ("analyze color behavior fiber", "colour"),
        ("bayesian optimized", "british"),
        ("data set", "dataset"),
        ("resnet50", "dataset"),
        ("L1 co2", "lasso"),
        ("ropes learned h-infinity", "lasso"),
        ("A*", "maze"),
        ("$A^*$", "maze"),
        ("A-star", "maze"),
        ("graph AND routing", "gnn"),
        ("Porter et al.", "wang"),
        ("graph year:2023..2021", "scene"),
        ("graph year:2021..20", "scene"),
        ("graph year:2019,2020", "gnn"),
        ("epsilon greedy", "greek"),
        ("ϵ-greedy βVAE", "greek"),
        ("adam's", "adam"),
        ("hessian", "bag"),
        ("estuaries", "summary"),
        ("barchans", "others"),
        ("constructor", "generative"),
        ("generative", "generative"),
        ("generalization ", "bounds"),
        ('"bag of words"', "bag"),
        ("“bag of words”", "bag"),
        ('bag -"bag of words"', "bags"),
        ('title:"scene graph"', "scene"),
        ("title:converg", "adam"),
        ("graph -title:neural-networks", "scene"),
        ('author:"Wei Wang"', "wang"),
        ('author:"Wang, Wei"', "wang"),
        ('author:"Florian Porter"', "wang"),
        ('author:"Xiao-Wei Wang"', "xiao"),
        ("author: dufo", "joined"),
        ("wang -author:porter -author:fang", "xiao"),
        ("collection:sea", "summary"),
        ("year:..2019", "bounds"),
        ("year:<2020", "bounds"),
        ("graph year:2021-2023", "scene"),
        ("graph year:>=2022", "scene"),
        ("graph -year:2020", "scene"),
        ("graph year:2019 year:2020", "gnn"),
    ],
)
def test_only_one_paper_matches_in_full(ask, odd_site, query, wanted):
    answer = ask(odd_site, query)
    assert full_ids(answer) == [wanted]
    assert answer["notes"] == []


@pytest.mark.parametrize(
    ("query", "meant", "wanted"),
    [
        ("pancaeks", "pancakes", "math"),
        ("oancakes flips", "pancakes", "math"),
        ("disentagnld", "disentangled", "greek"),
        ("genraliz", "generalization", "bounds"),
        ("scenegraph", "scene graph", "scene"),
        ("обучнеие", "обучение", "ru"),
    ],
)
def test_an_unknown_word_is_corrected(ask, odd_site, query, meant, wanted):
    answer = ask(odd_site, query)
    assert answer["notes"] == [f"No paper has “{query.split()[0]}”; showing results for “{meant}”."]
    assert ids(answer)[0] == wanted


def test_a_title_is_found_whatever_operators_it_seems_to_hold(ask, odd_site):
    assert ids(ask(odd_site, 'Topic: The -ness Suffix and "Being" in year:1900'))[0] == "minus"
    assert ids(ask(odd_site, 'topic: the -ness suffix and "being" in year:1900'))[0] == "minus"


def test_a_minus_in_pasted_text_excludes_nothing(ask, odd_site):
    assert ids(ask(odd_site, "Lazy \N{MATHEMATICAL ITALIC CAPITAL Q} -Sorting"))[0] == "copied"
    question = "is it true that it snows at -5 degrees in most of the north"
    assert ids(ask(odd_site, question))[0] == "copied"
    assert "copied" not in ids(ask(odd_site, f"{question} -lazy"))


def test_an_exclusion_is_not_mistaken_for_a_title(ask, odd_site):
    assert "gnn" not in ids(ask(odd_site, "graph neural networks for -routing"))


def test_a_phrase_that_leaves_nothing_is_taken_as_words(ask, odd_site):
    answer = ask(odd_site, '"routing graph" -scene')
    assert ids(answer) == ["gnn"]
    assert "exact phrase “routing graph”" in answer["notes"][0]


def test_a_field_is_never_loosened(ask, odd_site):
    assert ids(ask(odd_site, 'graph author:"Nobody Here"')) == []
    assert ids(ask(odd_site, "title:fleet")) == []


def test_words_that_stand_together_come_first(ask, odd_site):
    assert ids(ask(odd_site, "red oak")) == ["near", "apart"]
    assert ids(ask(odd_site, "red pine")) == ["apart", "near"]


def test_partial_matches_follow_and_name_what_they_lack(ask, odd_site):
    rows = ask(odd_site, "graph routing")["rows"]
    assert [(row["id"], row["missing"]) for row in rows] == [("gnn", None), ("scene", ["routing"])]


def test_many_full_matches_need_no_partial_ones(ask, many_site):
    answer = ask(many_site, "glacier melt snow")
    assert (answer["full"] >= 10, answer["partial"]) == (True, 0)


def test_a_pasted_abstract_finds_its_paper(ask, many_site):
    paper = invented_papers(120)[17]
    first = ask(many_site, f"{paper['abstract']} Could anyone reproduce it?")["rows"][0]
    assert paper["title"].split(":")[0] in first["titleHtml"]


def test_venue_filter(ask, many_site):
    wanted = sum(paper["venue"] == "Field Notes" for paper in invented_papers(120))
    for query in ('venue:"field notes"', "venue:field", "-venue:annals"):
        assert ask(many_site, query)["full"] == wanted


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("rlhf", "apply <mark>reinforcement learning from human feedback</mark> to"),
        ("pretraining encoders", "Deep <mark>Pre-training</mark> of <mark>Encoders</mark>"),
        ("神经网络", "图<mark>神经网络</mark>"),
        ("L1", "An <mark><math>"),
        ("A*", "<mark>A*</mark> finds"),
        ("generaliz", "<mark>Generalization</mark> Bounds"),
    ],
)
def test_highlights(ask, odd_site, query, marked):
    assert marked in json.dumps(ask(odd_site, query)["rows"], ensure_ascii=False)
