"""A paper keeps its URL, or the old one redirects."""

import json
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import records
from support import Project, hosted, invented_paper, invented_papers

BARE = " ".join(invented_paper(number)["abstract"] for number in range(3))
TIDES = {"title": "On the Tides of Small Harbours", "authors": ["Ann Lee"]}
BYSTANDER = {"id": "bystander", "title": "On Moss"}


def built(project, *papers, day=1):
    """Build these papers on a day of 1970, and return their ids."""
    project.write_papers([*papers, BYSTANDER])
    project.build(env={"SOURCE_DATE_EPOCH": str(86400 * (day - 1))})
    return [paper["id"] for paper in project.export() if paper["id"] != "bystander"]


def locked(project):
    lock = json.loads((project.root / "papershelf.lock").read_bytes())
    return {entry["id"]: entry for entry in lock["papers"]}


def redirects(project, old, new):
    return re.search(rf'refresh" content="0; ?url=[^"]*{new}/"', project.page(f"papers/{old}"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (TIDES | {"doi": "10.1000/a"}, {"title": "Quite Another", "doi": "10.1000/a"}),
        (TIDES | {"abstract": BARE}, TIDES | {"title": "Quite Another", "abstract": BARE}),
        (TIDES, TIDES | {"title": "On Tides in Small Harbors"}),
        (TIDES, TIDES | {"authors": ["Ann Leigh"]}),
        (TIDES | {"year": 2012}, TIDES | {"year": 2021}),
        (
            TIDES | {"kind": "preprint", "year": 2019, "url": "https://example.org/a", "abstract": BARE},
            TIDES | {"venue": "Seas", "year": 2022, "url": "https://example.org/b", "abstract": BARE[:200]},
        ),
        ({"title": "On the Tieds of Small Harbours"}, {"title": TIDES["title"]}),
        (TIDES | {"arxiv": "2101.00010"}, {"title": "B", "arxiv": "2101.00010", "doi": "10.1000/a"}),
        ({"abstract": BARE}, {"abstract": BARE.replace("Little", "Not much", 1)}),
        ({"abstract": BARE}, TIDES | {"abstract": BARE}),
    ],
)  # fmt: skip
def test_a_correction_keeps_the_url(project, before, after):
    (id_,) = built(project, before)
    assert built(project, after, day=2) == [id_]
    assert locked(project)[id_]["first_seen"] == "1970-01-01"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (TIDES, [TIDES | {"title": "Weighing Lichen"}]),
        (
            TIDES | {"abstract": BARE},
            [TIDES | {"title": "On the Tides of Large Harbours", "abstract": BARE[:200]}],
        ),
        (TIDES | {"title": "Harbour Tides, Part I"}, [TIDES | {"title": "Harbour Tides, Part II"}]),
        (
            {"title": "Deep Learning for Image Segmentation", "authors": ["Wei Wang"]},
            [{"title": "Deep Learning for Speech Recognition", "authors": ["Li Wang"]}],
        ),
        (
            TIDES | {"title": "Editorial", "year": 2018},
            [TIDES | {"title": "Editorial", "year": 2022}],
        ),
        ({"abstract": BARE}, [{"abstract": BARE[: len(BARE) // 2]}]),
        ({"abstract": BARE}, [{"abstract": f"{BARE} {end}"} for end in ("Yes.", "No.")]),
    ],
)
def test_another_paper_does_not_inherit_the_url(project, before, after):
    (id_,) = built(project, before)
    assert id_ not in built(project, *after)


def test_a_claim_follows_an_edit_until_it_is_withdrawn(project):
    (fingerprint,) = built(project, {"abstract": BARE})
    assert fingerprint in project.page(f"papers/{fingerprint}").split("<main")[1]
    curated = TIDES | {"id": "tides", "claims": [fingerprint]}
    assert built(project, {"abstract": BARE}, curated) == ["tides"]
    assert redirects(project, fingerprint, "tides")
    for word in ("Nothing", "Much", "Much"):
        edited = {"abstract": BARE.replace("Little", word, 1)}
        assert built(project, edited, curated) == ["tides"]
        assert f"{word} is known" in project.page("papers/tides")
    assert len(built(project, edited, curated | {"claims": []})) == 2


def test_merged_pages_redirect_and_can_come_apart(project, page):
    preprint, article = {"title": "A", "arxiv": "2101.00010"}, {"title": "B", "doi": "10.1000/b"}
    (first,) = built(project, preprint)
    _, second = built(project, preprint, article, day=2)
    assert built(project, preprint, article | {"arxiv": "2101.00010"}) == [second]
    with hosted(project.site) as url:
        page.goto(f"{url}papers/{first}/")
        page.wait_for_url(f"{url}papers/{second}/")
    assert built(project, preprint, article) == [first, second]
    assert {paper["id"]: paper["title"] for paper in project.export()}[second] == "B"


def test_renamed_ids_redirect_to_the_last(project):
    (imported,) = built(project, TIDES)
    built(project, TIDES, TIDES | {"id": "one"}, day=2)
    built(project, TIDES | {"id": "two"}, day=3)
    built(project, {"id": "three", "title": "Anew", "former_ids": ["two"]}, day=4)
    assert all(redirects(project, old, "three") for old in (imported, "one", "two"))
    assert locked(project)["three"]["first_seen"] == "1970-01-01"
    project.run("check")


def test_an_edit_that_is_undone_gives_the_url_back(project):
    (id_,) = built(project, TIDES)
    for title in ("On the Tides of Small Ports", "Weighing Lichen"):
        built(project, TIDES | {"title": title})
    assert built(project, TIDES) == [id_]


def test_an_id_that_is_renamed_and_renamed_back(project):
    for id_ in ("one", "two", "one"):
        assert built(project, {"id": id_, "title": "On Tides"}) == [id_]
    assert redirects(project, "two", "one")


@pytest.mark.parametrize("with_id", [False, True])
def test_a_record_that_claims_an_abstract_keeps_its_url(project, with_id):
    bare = {"abstract": BARE, "venue": "Fen Congress", "year": 2025}
    (id_,) = built(project, bare)
    found = TIDES | {"claims": [id_], "abstract": BARE[:300], "venue": "Seas", "year": 2021}
    assert built(project, bare, found | {"id": id_} if with_id else found) == [id_]


def test_a_paper_that_returns_regains_its_id(project):
    (id_,) = built(project, {"title": "First Title", "doi": "10.1000/a"})
    assert built(project) == []
    assert id_ not in locked(project)
    assert not (project.site / "papers" / id_).exists()
    assert built(project, {"title": "Second Title", "doi": "10.1000/a"}) == [id_]


def test_moving_records_between_files_changes_no_lock(project):
    papers = [*invented_papers(6), {"title": "No Title", "year": 2001}, {"title": "No Title"}]
    project.write_papers(papers)
    project.build()
    project.write_papers(papers[:3:-1])
    project.write_papers(papers[3::-1], "content/a/first.jsonl")
    assert "(0 files written" in project.build("--locked").stdout


def test_a_mass_drop_needs_prune(project):
    papers = invented_papers(20)
    built(project, *papers)
    built(project, *papers[5:])
    project.write_papers([*papers[11:], BYSTANDER])
    said = project.build(status=1).stderr
    assert "would drop 6 of 16 papers" in said
    assert all(paper["title"] in said for paper in papers[5:11])
    assert "10 papers" in project.build("--prune").stdout


def test_locked_fails_rather_than_change_the_lock(project):
    built(project, TIDES)
    before = locked(project)
    project.write_papers(invented_papers(1), "content/more.jsonl")
    [new] = {paper["id"] for paper in project.export()} - set(before)
    assert f"the lock is out of date (new: `{new}`)" in project.build("--locked", status=1).stderr
    assert locked(project) == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lock: lock.replace('"format": 3', '"format": 4'), ":1: error: the lock has format 4"),
        (lambda lock: "", ":1: error: the lock is damaged"),
        (lambda lock: "".join(lock.splitlines(True)[:-3]), "error: the lock is damaged"),
        (lambda lock: lock.replace("\n", "\n<<<<<<< HEAD\n", 1), ":2: error: the lock is damaged"),
        (lambda lock: lock.replace('"id":"bystander"', '"id":"../x"'), "papers[0].id"),
    ],
)  # fmt: skip
def test_a_damaged_or_newer_lock_is_left_alone(project, damage, message):
    built(project, TIDES)
    path = project.write("papershelf.lock", damage((project.root / "papershelf.lock").read_text()))
    damaged = path.read_bytes()
    assert message in project.build(status=1).stderr
    assert path.read_bytes() == damaged


@settings(max_examples=15)
@given(st.lists(st.lists(records, max_size=5), min_size=2, max_size=3))
def test_a_second_build_never_changes_the_lock(tmp_path_factory, generations):
    project = Project(tmp_path_factory.mktemp("generations"))
    for papers in generations:
        built(project, *papers)
        shutil.rmtree(project.root / ".papershelf")
        assert "(0 files written, 0 deleted)" in project.build("--locked").stdout


@pytest.mark.parametrize(
    "duplicate",
    [TIDES | {"title": "On the Tieds of Small Harbours"}, TIDES | {"authors": ["Ann Leigh"]}],
)
def test_a_duplicate_that_is_corrected_redirects_to_its_twin(project, duplicate):
    before = built(project, TIDES, duplicate)
    (kept,) = built(project, TIDES, TIDES)
    (old,) = set(before) - {kept}
    assert redirects(project, old, kept)


def test_a_removed_sequel_does_not_redirect(project):
    first, second = (TIDES | {"title": f"{TIDES['title']} {part}"} for part in ("I", "II"))
    before = built(project, first, first, second)
    (old,) = set(before) - set(built(project, first, first))
    assert not (project.site / "papers" / old).exists()


@pytest.mark.parametrize(("built_first", "by_doi"), [(False, False), (True, True)])
def test_papers_that_a_curator_joined_stay_joined(project, built_first, by_doi):
    article = {"title": "Water Levels in Ports", "authors": ["Ann Lee"], "doi": "10.1000/a"}
    project.write_papers([TIDES, article])
    first, second = (paper["id"] for paper in project.export())
    if built_first:
        project.build()
    curator = {"id": first} | ({"doi": article["doi"]} if by_doi else {"former_ids": [second]})
    for edit in ({}, {}, {"year": 2020}):
        assert built(project, TIDES | edit, article | edit, curator) == [first]
