"""The cache only ever saves time."""

import pickle
import random
import shutil

import pytest
from support import Project, differing, invented_paper, invented_papers, tree

from papershelf.core.model import Paper
from papershelf.core.packing import encode
from papershelf.text import Text

ARGS = ("--prune", "--base-url", "https://example.org/shelf/")
DAY = {"SOURCE_DATE_EPOCH": "1700000000"}


def edit(project, papers, draw):
    """Do one of the things that people do between builds."""
    paper, word = draw.choice(papers), f"w{draw.randrange(1000)}"
    footer = "{% extends 'base.html' %}{% block scripts %}" + word + "{% endblock %}"
    built = [
        path for path in sorted(project.site.rglob("*.*")) if path.is_file() and path.name[0] != "."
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
            lambda: project.write("papershelf.toml", f'title = "{word}"\npages = ["docs"]'),
            lambda: project.write("docs/about.md", f"# About {word}"),
            lambda: project.write("templates/base.html", footer),
            lambda: project.write("static/extra.txt", word),
            lambda: shutil.rmtree(project.root / draw.choice(["static", "templates"]), ignore_errors=True),
            lambda: draw.choice(built).unlink(),
            lambda: draw.choice(built).write_text(word),
        ]
    )()  # fmt: skip
    project.write_papers(papers)


@pytest.mark.parametrize("seed", range(4))
def test_a_cached_build_equals_a_clean_one(tmp_path, seed):
    draw, papers, project = random.Random(seed), invented_papers(30), Project(tmp_path / "cached")
    project.write_papers(papers)
    project.write("docs/about.md", "# About")
    project.build(*ARGS, env=DAY)
    for step in range(10):
        edit(project, papers, draw)
        clean = Project(tmp_path / str(step))
        shutil.copytree(
            project.root, clean.root, ignore=shutil.ignore_patterns("site", ".papershelf")
        )
        for each in (project, clean):
            each.build(*ARGS, env=DAY)
        assert differing(tree(project.site), tree(clean.site)) == []
        assert len({(each.root / "papershelf.lock").read_bytes() for each in (project, clean)}) == 1


def test_building_twice_touches_no_file(project):
    def times():
        files = [*project.site.rglob("*"), project.root / "papershelf.lock"]
        return {path: path.stat().st_mtime_ns for path in files}

    project.write_papers(invented_papers(30))
    project.write("content/broken.jsonl", '{"title": "Whole"}\n{"title": \n')
    first, before = project.build(), times()
    assert project.build().stderr == first.stderr != ""
    project.build("--strict", status=1)
    shutil.rmtree(project.root / ".papershelf")
    project.build()
    assert times() == before


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[: len(b) // 2], lambda b: b.replace(b"Ada", b"Eve")]
)
def test_a_damaged_cache_is_only_slower(project, damage):
    project.write_papers(invented_papers(30))
    project.build()
    before = tree(project.site)
    for path in (project.root / ".papershelf" / "results").iterdir():
        path.write_bytes(damage(path.read_bytes()))
    shutil.rmtree(project.site)
    project.build()
    assert differing(tree(project.site), before) == []


def test_a_cache_that_cannot_be_written_is_no_error(project):
    project.write_papers(invented_papers(3))
    project.write(".papershelf", "a file in the way")
    assert "3 papers" in project.build().stdout


def test_export_writes_no_file(project):
    project.write_papers(invented_papers(3))
    assert len(project.export()) == 3
    assert list(tree(project.root)) == ["content/papers.jsonl"]


def test_a_paper_has_the_same_digest_in_a_worker():
    paper = Paper(id="a", title=Text("Nets"))
    assert encode(pickle.loads(pickle.dumps(paper))) == encode(paper)
