"""A paper keeps its URL, or the old one redirects."""

import json
import re
import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import records
from support import Shelf, hosted, invented_paper, invented_papers

BARE = " ".join(invented_paper(number)["abstract"] for number in range(3))
TIDES = {"title": "On the Tides of Small Harbours", "authors": ["Ann Lee"]}
BYSTANDER = {"id": "bystander", "title": "On Moss"}


def built(shelf, *papers, day=1):
    """Build these papers on a day of 1970, and return their ids."""
    shelf.write_papers([*papers, BYSTANDER])
    shelf.build(env={"SOURCE_DATE_EPOCH": str(86400 * (day - 1))})
    return [paper["id"] for paper in shelf.export() if paper["id"] != "bystander"]


def locked(shelf):
    lock = json.loads((shelf.root / "papershelf.lock").read_bytes())
    return {entry["id"]: entry for entry in lock["papers"]}


def redirects(shelf, old, new):
    return re.search(rf'refresh" content="0; ?url=[^"]*{new}/"', shelf.page(f"papers/{old}"))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (TIDES | {"doi": "10.1000/a"}, {"title": "Quite Another", "doi": "10.1000/a"}),
        (TIDES | {"abstract": BARE}, TIDES | {"title": "Quite Another", "abstract": BARE}),
        (TIDES, TIDES | {"title": "On Tides in Small Harbors"}),
        (TIDES, TIDES | {"authors": ["Ann Leigh"]}),
        ({"title": "On the Tieds of Small Harbours"}, {"title": TIDES["title"]}),
        (TIDES | {"arxiv": "2101.00010"}, {"title": "B", "arxiv": "2101.00010", "doi": "10.1000/a"}),
        ({"abstract": BARE}, {"abstract": BARE.replace("Little", "Not much", 1)}),
        ({"abstract": BARE}, TIDES | {"abstract": BARE}),
    ],
)  # fmt: skip
def test_a_correction_keeps_the_url(shelf, before, after):
    (id_,) = built(shelf, before)
    assert built(shelf, after, day=2) == [id_]
    assert locked(shelf)[id_]["first_seen"] == "1970-01-01"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (TIDES, [TIDES | {"title": "Weighing Lichen"}]),
        ({"abstract": BARE}, [{"abstract": BARE[: len(BARE) // 2]}]),
        ({"abstract": BARE}, [{"abstract": f"{BARE} {end}"} for end in ("Yes.", "No.")]),
    ],
)
def test_another_paper_does_not_inherit_the_url(shelf, before, after):
    (id_,) = built(shelf, before)
    assert id_ not in built(shelf, *after)


def test_a_claim_follows_an_edit_until_it_is_withdrawn(shelf):
    (fingerprint,) = built(shelf, {"abstract": BARE})
    assert fingerprint in shelf.page(f"papers/{fingerprint}").split("<main")[1]
    curated = TIDES | {"id": "tides", "claims": [fingerprint]}
    assert built(shelf, {"abstract": BARE}, curated) == ["tides"]
    assert redirects(shelf, fingerprint, "tides")
    for word in ("Nothing", "Much", "Much"):
        edited = {"abstract": BARE.replace("Little", word, 1)}
        assert built(shelf, edited, curated) == ["tides"]
        assert f"{word} is known" in shelf.page("papers/tides")
    assert len(built(shelf, edited, curated | {"claims": []})) == 2


def test_merged_pages_redirect_and_can_come_apart(shelf, page):
    preprint, article = {"title": "A", "arxiv": "2101.00010"}, {"title": "B", "doi": "10.1000/b"}
    (first,) = built(shelf, preprint)
    _, second = built(shelf, preprint, article, day=2)
    assert built(shelf, preprint, article | {"arxiv": "2101.00010"}) == [second]
    with hosted(shelf.site) as url:
        page.goto(f"{url}papers/{first}/")
        page.wait_for_url(f"{url}papers/{second}/")
    assert built(shelf, preprint, article) == [first, second]
    assert {paper["id"]: paper["title"] for paper in shelf.export()}[second] == "B"


def test_renamed_ids_redirect_to_the_last(shelf):
    (imported,) = built(shelf, TIDES)
    built(shelf, TIDES, TIDES | {"id": "one"}, day=2)
    built(shelf, TIDES | {"id": "two"}, day=3)
    built(shelf, {"id": "three", "title": "Anew", "former_ids": ["two"]}, day=4)
    assert all(redirects(shelf, old, "three") for old in (imported, "one", "two"))
    assert locked(shelf)["three"]["first_seen"] == "1970-01-01"
    shelf.run("check")


def test_a_paper_that_returns_regains_its_id(shelf):
    (id_,) = built(shelf, {"title": "First Title", "doi": "10.1000/a"})
    assert built(shelf) == []
    assert locked(shelf)[id_]["gone"]
    assert not (shelf.site / "papers" / id_).exists()
    assert built(shelf, {"title": "Second Title", "doi": "10.1000/a"}) == [id_]


def test_moving_records_between_files_changes_no_lock(shelf):
    papers = [*invented_papers(6), {"title": "No Title", "year": 2001}, {"title": "No Title"}]
    shelf.write_papers(papers)
    shelf.build()
    shelf.write_papers(papers[:3:-1])
    shelf.write_papers(papers[3::-1], "content/a/first.jsonl")
    assert "(0 files written" in shelf.build("--locked").stdout


def test_a_mass_drop_needs_prune(shelf):
    papers = invented_papers(20)
    built(shelf, *papers)
    built(shelf, *papers[5:])
    shelf.write_papers([*papers[11:], BYSTANDER])
    said = shelf.build(status=1).stderr
    assert "would drop 6 of 16 papers" in said
    assert all(paper["title"] in said for paper in papers[5:11])
    assert "10 papers" in shelf.build("--prune").stdout


def test_locked_fails_rather_than_change_the_lock(shelf):
    built(shelf, TIDES)
    before = locked(shelf)
    shelf.write_papers(invented_papers(1), "content/more.jsonl")
    assert "the lock is out of date" in shelf.build("--locked", status=1).stderr
    assert locked(shelf) == before


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lock: lock.replace('"format": 1', '"format": 2'), ":1: error: the lock has format 2"),
        (lambda lock: "", ":1: error: the lock is damaged"),
        (lambda lock: "".join(lock.splitlines(True)[:-3]), "error: the lock is damaged"),
        (lambda lock: lock.replace("\n", "\n<<<<<<< HEAD\n", 1), ":2: error: the lock is damaged"),
        (lambda lock: lock.replace('"id":"bystander"', '"id":"../x"'), "papers[0].id"),
    ],
)  # fmt: skip
def test_a_damaged_or_newer_lock_is_left_alone(shelf, damage, message):
    built(shelf, TIDES)
    path = shelf.write("papershelf.lock", damage((shelf.root / "papershelf.lock").read_text()))
    damaged = path.read_bytes()
    assert message in shelf.build(status=1).stderr
    assert path.read_bytes() == damaged


@settings(max_examples=25)
@given(st.lists(st.lists(records, max_size=5), min_size=2, max_size=3))
def test_a_second_build_never_changes_the_lock(tmp_path_factory, generations):
    shelf = Shelf(tmp_path_factory.mktemp("generations"))
    for papers in generations:
        built(shelf, *papers)
        shutil.rmtree(shelf.root / ".papershelf")
        assert "(0 files written, 0 deleted)" in shelf.build("--locked").stdout


@pytest.mark.parametrize(
    "duplicate",
    [TIDES | {"title": "On the Tieds of Small Harbours"}, TIDES | {"authors": ["Ann Leigh"]}],
)
def test_a_duplicate_that_is_corrected_redirects_to_its_twin(shelf, duplicate):
    before = built(shelf, TIDES, duplicate)
    (kept,) = built(shelf, TIDES, TIDES)
    (old,) = set(before) - {kept}
    assert redirects(shelf, old, kept)


def test_a_removed_sequel_does_not_redirect(shelf):
    first, second = (TIDES | {"title": f"{TIDES['title']} {part}"} for part in ("I", "II"))
    before = built(shelf, first, first, second)
    (old,) = set(before) - set(built(shelf, first, first))
    assert "moved_to" not in locked(shelf)[old]
