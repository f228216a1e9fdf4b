"""One paper, one page."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from strategies import ABSTRACT, OTHER_ABSTRACT, records

TIDES = {"title": "On Tides", "authors": ["Ann Lee"]}


def merged(project, *records):
    """The lines that make up each paper."""
    project.write_papers(records)
    return sorted(
        sorted(source["line"] for source in paper["sources"]) for paper in project.export()
    )


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"title": "A", "doi": "10.1000/X"}, {"title": "B", "doi": "https://doi.org/10.1000/x"}),
        ({"title": "A", "arxiv": "2101.00010v1"}, {"title": "B", "arxiv": "2101.00010v3"}),
        ({"title": "A", "doi": "10.48550/arXiv.2101.00010"}, {"title": "B", "doi": "10.1000/x", "arxiv": "2101.00010"}),
        (TIDES, {"title": "ON TIDES.", "authors": ["Lée, A.", "Bo Wu"]}),
        ({"abstract": ABSTRACT}, {"title": "On Tides", "abstract": ABSTRACT.upper()}),
    ],
)  # fmt: skip
def test_the_same_paper_merges(project, first, second):
    assert merged(project, first, second) == [[1, 2]]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"title": "No Title"}, {"title": "No Title"}),
        (TIDES, TIDES | {"authors": ["Bo Wu"]}),
        (TIDES | {"doi": "10.1000/a"}, TIDES | {"doi": "10.1000/b"}),
        (TIDES | {"id": "a"}, TIDES | {"id": "b"}),
        (TIDES | {"title": "Tides in C"}, TIDES | {"title": "Tides in C++"}),
        ({"title": "A", "abstract": ABSTRACT}, {"title": "B", "abstract": ABSTRACT}),
        ({"abstract": ABSTRACT}, {"abstract": ABSTRACT.replace("nine", "ten")}),
    ],
)
def test_different_papers_stay_apart(project, first, second):
    assert merged(project, first, second) == [[1], [2]]


def test_a_record_between_two_dois_stays_apart_with_a_warning(project):
    ends = {"title": "A", "doi": "10.1000/a", "arxiv": "2101.00010"}, TIDES | {"doi": "10.1000/b"}
    assert merged(project, *ends, TIDES | {"arxiv": "2101.00010"}) == [[1], [2], [3]]
    assert "papers.jsonl:3: warning: this record matches different papers" in project.build().stderr
    assert not project.build("--strict", status=1).stdout


def test_a_bare_abstract_joins_a_paper_that_changed_its_title(project):
    versions = [{"title": title, "arxiv": "2101.00010", "abstract": ABSTRACT} for title in "AB"]
    assert merged(project, *versions, {"abstract": ABSTRACT}) == [[1, 2, 3]]


def test_the_published_citation_wins_and_the_rest_is_kept(project):
    preprint = {"arxiv": "2101.00010", "year": 2020, "venue": "arXiv", "abstract": OTHER_ABSTRACT}
    published = {"doi": "10.1000/a", "year": 2022, "venue": "Seas", "abstract": ABSTRACT}
    project.write_papers(
        TIDES | facts | {"url": f"https://example.org/{name}", "collections": [name]}
        for name, facts in (("early", preprint), ("late", published))
    )
    (paper,) = project.export()
    assert (paper["year"], paper["venue"], paper["arxiv"]) == (2022, "Seas", "2101.00010")
    assert (paper["abstract"], paper["other_abstracts"]) == (ABSTRACT, [OTHER_ABSTRACT])
    assert sorted(paper["collections"]) == ["early", "late"]
    assert "2 records read, 1 merged, 0 skipped: 1 paper" in project.build().stdout
    assert all(f"example.org/{name}" in project.page(paper["path"]) for name in ("early", "late"))


@pytest.mark.parametrize("with_lock", [False, True])
def test_a_curator_corrects_and_hides_by_id(project, with_lock):
    project.write_papers([TIDES | {"year": 2020}, {"title": "On Moss"}])
    ids = {paper["title"]: paper["id"] for paper in project.export()}
    if with_lock:
        project.build()
    changes = [{"id": ids["On Tides"], "title": "On Waves"}, {"id": ids["On Moss"], "hidden": True}]
    project.write_papers(changes, "content/curated.jsonl")
    for _ in range(2):
        papers = [(paper["id"], paper["title"], paper["year"]) for paper in project.export()]
        assert papers == [(ids["On Tides"], "On Waves", 2020)]
        project.build()
    assert not (project.site / "papers" / ids["On Moss"]).exists()


def test_a_curator_keeps_two_imports_apart(project):
    paper = TIDES | {"title": "On the Tides of Small Harbours"}
    imports = [paper | {"abstract": abstract} for abstract in (ABSTRACT, OTHER_ABSTRACT)]
    assert merged(project, *imports) == [[1, 2]]
    project.build()
    curated = [record | {"id": f"part-{n}"} for n, record in enumerate(imports)]
    assert merged(project, *imports, *curated) == [[1, 3], [2, 4]]


def test_a_repeated_id_is_an_error(project):
    project.write_papers([{"id": "a", "title": "A"}, {"id": "a", "title": "B"}])
    said = project.build(status=1).stderr
    assert "papers.jsonl:2: error: the id `a` is already used at content/papers.jsonl:1" in said
    assert not project.site.exists()


def test_a_record_for_no_paper_is_reported(project):
    project.write_papers([TIDES, {"id": "mistyped", "notes": "Good."}])
    result = project.build()
    assert "papers.jsonl:2: warning: no paper has the id `mistyped`" in result.stderr
    assert "1 skipped" in result.stdout


def test_spellings_merge_by_case_and_accents_or_by_alias(project):
    names = ["RENE MULLER", "René Müller", "Rene Muller", "R. Müller", "Renée Müller"]
    project.write_papers({"id": f"p{n}", "title": "T", "authors": [a]} for n, a in enumerate(names))
    project.write("papershelf.toml", '[aliases]\n"Müller, R." = "René Müller"')
    shown = [" ".join(paper["authors"][0].values()) for paper in project.export()]
    assert shown == ["René Müller"] * 4 + ["Renée Müller"]


@settings(max_examples=80, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(records, min_size=1, max_size=7), st.integers(0, 2), st.randoms())
def test_order_does_not_matter_and_dois_never_mix(project, drawn, curated, random):
    drawn = [r | {"id": f"c{n}"} if n < curated else r for n, r in enumerate(drawn)]
    results = []
    for _ in range(2):
        project.write_papers(drawn)
        papers = project.export()
        groups = [[drawn[source["line"] - 1] for source in p.pop("sources")] for p in papers]
        assert sum(map(len, groups)) == len(drawn)
        for field in ("doi", "id"):
            assert all(len({r[field] for r in group if field in r}) < 2 for group in groups)
        results.append(papers)
        random.shuffle(drawn)
    assert results[0] == results[1]


def test_a_curators_record_waits_for_its_import(project):
    project.write_papers([TIDES])
    (paper,) = project.export()
    project.write_papers([{"title": "On Moss"}, {"id": paper["id"], "hidden": True}])
    project.build()
    project.write_papers([TIDES], "content/late.jsonl")
    assert [paper["title"] for paper in project.export()] == ["On Moss"]
