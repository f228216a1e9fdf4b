"""Names, phrases, exclusions and questions give the answer that a reader means."""

import pytest
from playwright.sync_api import expect
from support import Project, hosted

QUESTION = "which papers tell how a robot can learn to walk over rough ground by itself"
PAPERS = [
    {"id": "black", "title": "Bodies", "authors": ["Michael J. Black"], "year": 2020},
    {"id": "plain", "title": "Flow", "authors": ["Michael Black"], "year": 2021},
    {"id": "box", "title": "Black Boxes", "authors": ["Michael Jordan"], "year": 2022},
    {"id": "holes", "title": "Black Holes", "abstract": "Black is black.", "year": 2022},
    {"id": "two", "title": "Black Ice", "authors": ["Michael Oak", "Al Black"]},
    {"id": "xing", "title": "Graphs", "authors": ["Eric Xing"]},
    {"id": "pxing", "title": "Topics", "authors": ["Eric P. Xing"]},
    {"id": "qxing", "title": "Trees", "authors": ["Eric Q. Xing"]},
    {"id": "phrase", "title": "Arms", "abstract": "Robot control, as in Fig. 3, is a survey."},
    {"id": "stop", "title": "Legs", "abstract": "We built a robot. Control was hard. It can walk."},
    {"id": "shy", "title": "Seg\xadmentation", "abstract": "Of ceph&shy;alopods in the water."},
    {"id": "pdf", "title": "Kelp", "abstract": "Photo\xad\nsynthesis in la(cid:173) goons."},
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("answers"))
    project.write_papers(PAPERS)
    project.build()
    with hosted(project.site) as url:
        yield url


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("author:michael black", "black plain"),
        ("author:Eric Xing", "xing pxing qxing"),
        ("author:eric p xing", "xing pxing"),
        ('author:"Eric P. Xing"', "pxing"),
        ('"robot control"', "phrase"),
        ('"a robot. Control was"', "stop"),
        ('"fig. 3"', "phrase"),
        ('robot -"robot control"', "stop"),
        ("robot \N{EN DASH}survey", "stop"),
        ("robot \N{EM DASH}survey", "stop"),
        ("segmentation cephalopods", "shy"),
        ("segmen\xadtation", "shy"),
        ("segmen\xad tation", "shy"),
        ('"photosynthesis in lagoons"', "pdf"),
    ],
)
def test_full_matches(ask, site, query, wanted):
    rows = ask(site, query)["rows"]
    assert {row["id"] for row in rows if row["missing"] is None} == set(wanted.split())


@pytest.mark.parametrize("minus", ["-", "\N{EN DASH}"])
def test_a_minus_counts_anywhere_in_a_long_query(ask, site, minus):
    assert "phrase" in [row["id"] for row in ask(site, QUESTION)["rows"]]
    word = f"{minus}survey"
    for query in (f"{word} {QUESTION}", QUESTION.replace("over", word), f"{QUESTION} {word}"):
        assert [row["id"] for row in ask(site, query)["rows"]] == ["stop"]


def test_only_a_misspelt_word_is_corrected(ask, site):
    assert [ask(site, word)["rows"] for word in ("wafer", "waiter", "tropics")] == [[], [], []]
    assert "showing results for “water”" in ask(site, "watre")["notes"][0]


def test_a_typed_year_and_a_ticked_one(search, site):
    assert sorted(search.open(site, "?q=year:2020&year=2021")) == ["black", "plain"]
    assert search.open(site, "?q=year:2020..2022&year=2021") == ["plain"]


def test_results_that_are_all_partial_have_filters(page, search, site):
    assert sorted(search.open(site, "?q=bodies+flow")) == ["black", "plain"]
    page.check("[name=year][value='2021']")
    assert search.ids() == ["plain"]


def test_old_results_fade_while_new_ones_load(page, search, site):
    search.open(site, "?q=robot")
    held = []
    page.context.route("**/rows/*", lambda route: held.append(route))
    page.fill("#q", "xing")
    expect(page.locator("#results")).to_have_css("opacity", "0.35")
    page.context.unroute_all()
    search.find("robot")
    expect(page.locator("#results")).to_have_css("opacity", "1")


def test_a_double_click_downloads_once(page, search, site):
    search.open(site, "?q=robot")
    names = []
    page.on("download", lambda download: names.append(download.suggested_filename))
    with page.expect_download():
        page.dblclick("#export-ris")
    with page.expect_download(lambda download: download.suggested_filename == "papers.csv"):
        page.click("#export-csv")
    assert names == ["papers.ris", "papers.csv"]


def test_a_question_prefers_a_paper_whose_related_papers_answer_it_too(project, ask):
    reef = "Coral polyps bleach on the reef lagoon as {}."
    texts = {f"reef{n}": reef.format(f"warm summer {n} nights pass") for n in range(4)}
    texts |= {f"bread{n}": f"Sourdough loaves rise in oven {n} with rye." for n in range(6)}
    texts["alone"] = "Sourdough loaves rise with rye in warm summer nights."
    papers = [{"id": id_, "title": id_, "abstract": text} for id_, text in texts.items()]
    project.write_papers(papers)
    project.build()
    with hosted(project.site) as url:
        assert ask(url, "warm summer nights")["rows"][0]["id"] == "alone"
        assert ask(url, "what do warm summer nights destroy")["rows"][-1]["id"] == "alone"
