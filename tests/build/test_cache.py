"""The cache only ever saves time."""

import pickle
import random
import shutil

import pytest
from support import Shelf, differing, invented_paper, invented_papers, tree

from papershelf.build.cache import encode
from papershelf.core.model import Paper
from papershelf.text import Text

ARGS = ("--prune", "--base-url", "https://example.org/shelf/")
DAY = {"SOURCE_DATE_EPOCH": "1700000000"}


def edit(shelf, papers, draw):
    """Do one of the things that people do between builds."""
    paper, word = draw.choice(papers), f"w{draw.randrange(1000)}"
    footer = "{% extends 'base.html' %}{% block scripts %}" + word + "{% endblock %}"
    built = [
        path for path in sorted(shelf.site.rglob("*.*")) if path.is_file() and path.name[0] != "."
    ]
    draw.choice(
        [
            lambda: papers.extend(invented_paper(draw.randrange(99, 9999)) for _ in range(draw.choice([1, 9]))),
            lambda: papers.remove(paper),
            lambda: papers.append({"abstract": invented_paper(draw.randrange(99, 9999))["abstract"]}),
            lambda: paper.update(title=f"Retitled {word}"),
            lambda: paper.update(abstract=f"{paper['abstract']} Also {word}."),
            lambda: paper.update(id=word, notes=f"*{word}*", authors=["Ada North"], year=1999),
            lambda: draw.shuffle(papers),
            lambda: shelf.write("papershelf.toml", f'title = "{word}"\npages = ["docs"]'),
            lambda: shelf.write("docs/about.md", f"# About {word}"),
            lambda: shelf.write("templates/base.html", footer),
            lambda: shelf.write("static/extra.txt", word),
            lambda: shutil.rmtree(shelf.root / draw.choice(["static", "templates"]), ignore_errors=True),
            lambda: draw.choice(built).unlink(),
            lambda: draw.choice(built).write_text(word),
        ]
    )()  # fmt: skip
    shelf.write_papers(papers)


@pytest.mark.parametrize("seed", range(4))
def test_a_cached_build_equals_a_clean_one(tmp_path, seed):
    draw, papers, shelf = random.Random(seed), invented_papers(30), Shelf(tmp_path / "cached")
    shelf.write_papers(papers)
    shelf.write("docs/about.md", "# About")
    shelf.build(*ARGS, env=DAY)
    for step in range(10):
        edit(shelf, papers, draw)
        clean = Shelf(tmp_path / str(step))
        shutil.copytree(
            shelf.root, clean.root, ignore=shutil.ignore_patterns("site", ".papershelf")
        )
        for each in (shelf, clean):
            each.build(*ARGS, env=DAY)
        assert differing(tree(shelf.site), tree(clean.site)) == []
        assert len({(each.root / "papershelf.lock").read_bytes() for each in (shelf, clean)}) == 1


def test_building_twice_touches_no_file(shelf):
    def times():
        files = [*shelf.site.rglob("*"), shelf.root / "papershelf.lock"]
        return {path: path.stat().st_mtime_ns for path in files}

    shelf.write_papers(invented_papers(30))
    shelf.write("content/broken.jsonl", '{"title": "Whole"}\n{"title": \n')
    first, before = shelf.build(), times()
    assert shelf.build().stderr == first.stderr != ""
    shelf.build("--strict", status=1)
    shutil.rmtree(shelf.root / ".papershelf")
    shelf.build()
    assert times() == before


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b.replace(b"Ada", b"Eve")]
)
def test_a_damaged_cache_is_only_slower(shelf, damage):
    shelf.write_papers(invented_papers(30))
    shelf.build()
    before = tree(shelf.site)
    for path in (shelf.root / ".papershelf" / "results").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    shutil.rmtree(shelf.site)
    shelf.build()
    assert differing(tree(shelf.site), before) == []


def test_a_cache_that_cannot_be_written_is_no_error(shelf):
    shelf.write_papers(invented_papers(3))
    shelf.write(".papershelf", "a file in the way")
    assert "3 papers" in shelf.build().stdout


def test_export_writes_no_file(shelf):
    shelf.write_papers(invented_papers(3))
    assert len(shelf.export()) == 3
    assert list(tree(shelf.root)) == ["content/papers.jsonl"]


def test_a_paper_has_the_same_digest_in_a_worker():
    paper = Paper(id="a", title=Text("Nets"))
    assert encode(pickle.loads(pickle.dumps(paper))) == encode(paper)
