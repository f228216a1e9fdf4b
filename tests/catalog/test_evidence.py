"""Evidence that two records differ stops a merge, and the build says what it did."""

import json
import re

import pytest
from strategies import ABSTRACT, OTHER_ABSTRACT
from support import SHARED, invented_papers, needs_shared

TIDES = {"title": "Tides in Small Ponds", "authors": ["Ada Olm"]}
FROGS = {"title": "Counting Frogs from the Air", "authors": ["Ed Elm"]}
EDITORIAL = {"title": "Editorial", "authors": ["Ada Olm"]}
ARXIV, DOI = {"arxiv": "2101.00010"}, {"doi": "10.1234/a"}
PREPRINT = {"kind": "preprint", "year": 2014}
TALK = {"kind": "conference", "venue": "Fen Congress", "year": 2015}
ARTICLE = {"kind": "article", "venue": "Pond Letters", "year": 2018}
CHAPTER = {"kind": "chapter", "venue": "Fen Life", "year": 2020} | DOI
LISTED = {"title": TIDES["title"], "url": "https://example.org/tides"}

APART = {
    "editorials a year apart": [EDITORIAL | {"year": 2018}, EDITORIAL | {"year": 2019}],
    "editorials of one year": [EDITORIAL | ARTICLE | {"issue": n} for n in "12"],
    "namesakes": [EDITORIAL, EDITORIAL | {"authors": ["Hal Olm"]}],
    "editions": [TIDES | {"kind": "book", "year": year} for year in (2010, 2011)],
    "talk and article": [TIDES | TALK, TIDES | ARTICLE],
    "talk and article of one year": [TIDES | TALK, TIDES | ARTICLE | {"year": 2015}],
    "thesis and article": [TIDES | {"kind": "thesis", "year": 2018}, TIDES | ARTICLE],
    "two arXiv ids": [TIDES | ARXIV, TIDES | {"arxiv": "2506.00020"}],
    "chapters with the book's title": [TIDES | {"pages": pages} for pages in ("1-9", "10-19")],
    "chapters with its title and DOI": [TIDES | CHAPTER | {"pages": p} for p in ("1-9", "10-19")],
    "chapters with its DOI": [TIDES | CHAPTER, FROGS | CHAPTER | {"authors": ["Ada Olm"]}],
    "a mistyped link": [TIDES | ARXIV, FROGS | ARXIV],
    "a curator's mistyped link": [TIDES | ARXIV, FROGS | ARXIV | {"id": "frogs"}],
    "a mistyped link of one author": [TIDES | ARXIV, TIDES | ARXIV | {"title": FROGS["title"]}],
    "a mistyped link in a list": [{"title": one["title"]} | ARXIV for one in (TIDES, FROGS)],
    "a link left in a copied record": [TIDES | TALK | ARXIV, FROGS | ARTICLE | ARXIV | {"authors": ["Ada Olm"]}],
    "parts with one link": [TIDES | ARXIV | {"title": f"Tides, Part {n}"} for n in ("I", "II")],
    "one link for two titles": [LISTED, LISTED | {"title": FROGS["title"]}],
    "one local file": [{"title": TIDES["title"], "pdf": "paper.pdf"}] * 2,
}  # fmt: skip
TOGETHER = {
    "preprint and article": [TIDES | PREPRINT, TIDES | ARTICLE],
    "unmarked preprint": [TIDES | {"year": 2016}, TIDES | ARTICLE],
    "report series": [TIDES | ARTICLE | {"venue": "Cryptology ePrint Archive", "volume": "7"}, TIDES | TALK],
    "a new title": [TIDES | PREPRINT | ARXIV | {"abstract": ABSTRACT}, FROGS | ARTICLE | ARXIV | {"authors": ["Ed Elm", "A. Olm"], "abstract": OTHER_ABSTRACT}],
    "a new title in a list": [LISTED | ARXIV, ARTICLE | ARXIV | {"title": "How Still Water Has Tides"}],
    "online first": [TIDES | ARTICLE, TIDES | ARTICLE | {"year": 2017, "venue": "Pond Lett."}],
    "a careless kind": [TIDES | TALK | {"venue": "NeurIPS"}, TIDES | TALK | {"kind": "article", "venue": "Advances in Neural Information Processing Systems"}],
    "early access pages": [TIDES | ARTICLE | DOI | {"pages": p} for p in ("1-1", "100-140")],
    "a collaboration": [TIDES | DOI, TIDES | DOI | {"authors": ["Pond Collaboration"]}],
    "a translation": [TIDES | DOI, {"title": "小池塘的潮汐", "authors": ["张三"]} | DOI],
    "a short name": [{"title": "PondNet"} | ARXIV, {"title": TIDES["title"]} | ARXIV],
    "listed twice": [LISTED, LISTED | {"url": "http://www.example.org/tides/"}],
    "a curator's correction": [TIDES | {"year": 2005}, TIDES | {"id": "tides", "year": 2015}],
}  # fmt: skip


def lines(project, records):
    project.write_papers(records)
    return sorted(sorted(s["line"] for s in paper["sources"]) for paper in project.export())


@pytest.mark.parametrize("case", APART)
def test_records_that_differ_stay_apart(project, case):
    project.write("content/paper.pdf", b"%PDF-1.4")
    assert lines(project, APART[case]) == [[1], [2]]


@pytest.mark.parametrize("case", TOGETHER)
def test_records_of_one_paper_merge(project, case):
    assert lines(project, TOGETHER[case]) == [[1, 2]]


def test_a_preprint_joins_the_nearer_of_two_versions(project):
    assert lines(project, [TIDES | ARTICLE, TIDES | TALK, TIDES | PREPRINT]) == [[1], [2, 3]]


def test_a_whole_book_under_one_doi_keeps_its_chapters(project):
    chapters = [paper | DOI for paper in invented_papers(60)]
    assert lines(project, [*chapters, chapters[0]]) == [[1, 61], *([n] for n in range(2, 61))]


@needs_shared
def test_the_shared_cases(project):
    cases = json.loads((SHARED / "cases" / "reading.json").read_bytes())
    cases = [case for case in cases if case["file"].startswith("merge-")]
    counts = [len(project.export(SHARED / "cases" / "reading" / case["file"])) for case in cases]
    assert counts == [case["count"] for case in cases] != []


def test_an_overruled_identifier_is_a_warning_until_a_curator_decides(project):
    project.write_papers([TIDES | ARXIV, FROGS | ARXIV])
    said = project.build("--strict", status=1).stderr
    assert (
        "papers.jsonl:2: warning: this record has the arXiv id 2101.00010, as has"
        " content/papers.jsonl:1, but their authors and titles differ"
    ) in said
    assert "former_ids" not in said
    project.write_papers([{"id": paper["id"]} for paper in project.export()], "content/ids.jsonl")
    assert "2 papers" in project.build("--strict").stdout


def join_as_told(project, said):
    project.write("content/joined.yaml", re.search(r"put `(.*?)`", said)[1])


@pytest.mark.parametrize(
    "twin",
    [
        {"authors": ["Ben Birch", "Ada Olm"]},
        {"title": "Tides in Smal Ponds", "abstract": OTHER_ABSTRACT},
        {"title": "How Still Water Moves"},
    ],
)
def test_a_likely_duplicate_is_named_with_the_record_that_joins_it(project, twin):
    tides = TIDES | {"abstract": ABSTRACT}
    project.write_papers([tides, FROGS, tides | {"abstract": ABSTRACT + " It fits."} | twin])
    said = project.build("--strict").stderr
    assert "papers.jsonl:3: notice: this may be the same paper as content/papers.jsonl:1" in said
    join_as_told(project, said)
    result = project.build("--strict")
    assert "2 papers" in result.stdout
    assert "the same paper" not in result.stderr


@pytest.mark.parametrize(
    ("papers", "left"),
    [
        (
            [{"title": TIDES["title"], "url": f"https://example.org/{n}"} for n in "123"] + [TIDES],
            1,
        ),
        ([{"title": TIDES["title"]}, TIDES, TIDES | {"authors": ["Ed Elm"]}], 2),
        ([TIDES | CHAPTER | {"pages": pages} for pages in ("1-9", "10-19", "20-29")], 1),
    ],
)
def test_one_record_joins_a_whole_group_but_no_two_that_differ(project, papers, left):
    project.write_papers(papers)
    said = project.build().stderr
    assert said.count("former_ids") == 1
    join_as_told(project, said)
    assert "former_ids" not in project.build().stderr
    assert len(project.export()) == left


def test_two_bare_abstracts_that_present_one_method_are_named(project):
    claim = "a convex envelope of the tide"
    first = f"Ponds are hard to gauge. We propose PondNet, which is {claim} and needs no tuning."
    second = f"Nobody has gauged still water well. Our PondNet proves to be {claim} in all trials."
    cited = f"Unlike PondNet, we do without {claim} and count frogs from a balloon instead."
    project.write_papers({"abstract": abstract} for abstract in (first, cited, second))
    (notice,) = re.findall(".*the same paper.*", project.build("--strict").stderr)
    assert "jsonl:3: notice: this may be the same paper as content/papers.jsonl:1" in notice


def test_likely_duplicates_are_no_flood(project):
    papers = invented_papers(12)
    project.write_papers([*papers, *({"title": paper["title"]} for paper in papers)])
    said = project.build("--strict").stderr
    assert said.count("may be the same paper") == 4
    assert "more papers may be duplicates too" in said


@needs_shared
def test_the_two_versions_of_one_abstract_in_the_listings(project):
    for listing in (SHARED / "listings").iterdir():
        project.write(f"content/{listing.name}", listing.read_bytes())
    said = project.build("--strict").stderr
    (notice,) = [line for line in said.splitlines() if "the same paper" in line]
    assert "both abstracts present RePO" in notice
    join_as_told(project, notice)
    assert len(project.export()) == 137


def test_a_merge_keeps_what_the_owner_wrote_in_each_record(project):
    code = {"label": "Code", "url": "https://example.org/code"}
    slides = {"label": "Slides", "url": "https://example.org/slides"}
    project.write_papers(
        [
            TIDES | ARTICLE | {"more_authors": True, "pin_topics": ["Tides"]}
            | {"labelled_links": [code], "fields": {"award": ["Best Paper"]}},
            TIDES | {"authors": ["Ada Olm*", "Ben Birch*"], "pin_topics": ["Ponds"], "selected": True}
            | {"labelled_links": [code | {"url": "http://example.org/code/"}, slides]}
            | {"fields": {"award": ["Oral"], "abbr": ["PL"]}},
        ]
    )  # fmt: skip
    project.write("papershelf.toml", '[[topics]]\nname = "Tides"\n[[topics]]\nname = "Ponds"')
    (paper,) = project.export()
    assert [name["family"] for name in paper["authors"]] == ["Olm", "Birch"]
    assert (paper["more_authors"], paper["selected"]) == (False, True)
    assert paper["pin_topics"] == ["Tides", "Ponds"]
    assert paper["labelled_links"] == [code, slides]
    assert paper["fields"] == {"award": ["Best Paper", "Oral"], "abbr": ["PL"]}


def test_the_build_lists_what_it_merged_and_why(project):
    project.write_papers([TIDES | ARXIV, FROGS, TIDES | ARTICLE | DOI, {"title": "Tides"} | DOI])
    listed = project.build("--merges").stdout
    assert "content/papers.jsonl:1: same title and first author\n" in listed
    assert "content/papers.jsonl:3: same DOI, same title and first author\n" in listed
    assert "content/papers.jsonl:4: same DOI\n" in listed
    assert "Frogs" not in listed
