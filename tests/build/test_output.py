"""The output folder is safe."""

import os
import re
import subprocess
from unittest import mock

import pytest
from support import Project, command, differing, invented_papers, tree


@pytest.fixture
def built(project):
    project.write_papers(invented_papers(6))
    project.build()
    return project


def test_an_empty_catalog_says_what_to_put_there(project):
    assert "content:1: error: no papers found; put BibTeX" in project.run(status=1).stderr
    assert not project.site.exists()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("content/bad.json", "[{", "content/bad.json:1: error"),
        ("papershelf.toml", '\ntitel = "A"', "papershelf.toml:2: error: unknown key `titel`; did you mean `title`?"),
        ("papershelf.toml", '[[topics]]\nname = "A"\nphrase = []', ":3: error: unknown key `phrase`; did you mean"),
        ("papershelf.toml", 'title = "A"\naccent = "red"', ":2: error: accent: expected a colour"),
        ("papershelf.toml", 'title = "A"\n\nfooter = ', "papershelf.toml:3: error: not TOML"),
        ("papershelf.toml", 'base_url = "example.org"', "papershelf.toml:1: error: bad base_url"),
        ("templates/paper.html", "\n{{ nothing }}", "templates/paper.html:2: error"),
    ],
)  # fmt: skip
def test_a_failed_build_changes_nothing(built, name, content, message):
    before = tree(built.site), (built.root / "papershelf.lock").read_bytes()
    built.write_papers(invented_papers(7))
    built.write(name, content)
    assert message in built.build(status=1).stderr
    assert (tree(built.site), (built.root / "papershelf.lock").read_bytes()) == before


def test_only_our_own_files_are_deleted(built):
    first, *rest = built.export()
    theirs = ["CNAME", ".git/HEAD", f"{first['path']}slides.txt"]
    for name in theirs:
        built.write(f"site/{name}", "mine")
    outside = built.write("precious.txt", "mine")
    with (built.site / ".papershelf-files").open("a") as manifest:
        manifest.write(f"../precious.txt\n{outside}\n.git/HEAD\n")
    built.write_papers(rest[1:])
    built.build()
    assert all((built.site / name).read_text() == "mine" for name in theirs)
    assert outside.exists()
    assert not (built.site / first["path"] / "index.html").exists()
    assert not (built.site / rest[0]["path"]).exists()


def test_someone_elses_file_is_not_overwritten(built):
    theirs = built.write("site/papers/new/index.html", "mine")
    built.write_papers([{"id": "new", "title": "New"}], "content/new.jsonl")
    assert "did not write what is there" in built.build(status=1).stderr
    assert theirs.read_text() == "mine"


@pytest.mark.parametrize(
    ("folder", "cause"),
    [
        (".", "holds the source"),
        ("content", "holds the source"),
        ("thesis", "files that papershelf did not write"),
        ("thesis/draft.txt", "is a file"),
        ("static/out", "is inside"),
    ],
)
def test_an_unsafe_output_folder_is_refused(built, folder, cause):
    built.write("thesis/draft.txt", "mine")
    before = tree(built.root)
    assert cause in built.build("-o", folder, status=1).stderr
    assert tree(built.root) == before


@pytest.mark.parametrize("renames", [0, 1, 3, 12, 30])
def test_the_build_after_a_killed_one_repairs_the_site(built, renames):
    old = tree(built.site)
    built.write_papers(invented_papers(12)[2:])
    replace, countdown = os.replace, iter(range(renames))

    def replace_until_killed(*paths):
        if next(countdown, None) is None:
            raise KeyboardInterrupt
        replace(*paths)

    with (
        mock.patch("os.replace", replace_until_killed),
        mock.patch("pathlib.Path.replace", replace_until_killed),
    ):
        built.build(status=1)
    killed = tree(built.site)
    built.build("-o", "finished")
    new = tree(built.root / "finished")
    assert all(killed[name] in (old.get(name), new.get(name)) for name in killed if name[0] != ".")

    built.write_papers(invented_papers(12)[4:])
    built.build()
    built.build("-o", "clean")
    assert tree(built.site) == tree(built.root / "clean")


def test_a_build_with_sources_stands_alone(project):
    project.write("papershelf.toml", "not toml")
    project.write("papershelf.lock", "not a lock")
    project.write("templates/base.html", "{% broken")
    project.write_papers(invented_papers(3), "mine/papers.jsonl")
    for _ in range(2):
        said = project.run("mine", "-o", "mine/site", "--base-url", "https://example.org").stdout
        assert "3 records read" in said
    assert not {"new", "feed.xml"} & {path.name for path in (project.root / "mine/site").iterdir()}
    assert (project.root / "papershelf.lock").read_text() == "not a lock"


@pytest.mark.parametrize("args", [["--jobs", "0"], ["--base-url", "x"], ["--nothing"], ["export"]])
def test_wrong_usage_exits_with_2(project, args):
    assert "Usage:" in project.run(*args, status=2).stderr


def test_the_bytes_depend_on_no_order_seed_zone_or_core_count(tmp_path):
    papers, results = invented_papers(2600), []
    for jobs, zone in ((1, "Pacific/Kiritimati"), (2, "America/Adak")):
        project = Project(tmp_path / str(jobs))
        project.write_papers(papers := papers[::-1], f"content/{jobs}.jsonl")
        env = {"PYTHONHASHSEED": str(jobs), "TZ": zone, "SOURCE_DATE_EPOCH": "1700000000"}
        build = command("--jobs", jobs, "--base-url", "https://example.org/")
        subprocess.run(build, cwd=project.root, env=os.environ | env, check=True)
        results.append(
            tree(project.site) | {"lock": (project.root / "papershelf.lock").read_bytes()}
        )
    assert differing(*results) == []


@pytest.mark.parametrize(
    ("paper", "commands"),
    [
        ({"title": "Tides", "abstract": "Ponds have tides."}, ["serve"]),
        ({"abstract": "We measure the tides of small ponds."}, ["add --identify", "serve"]),
        ({"title": "Tides", "arxiv": "2101.00010"}, ["add --missing", "serve"]),
        ({"title": "Tides"}, ["add --identify", "serve"]),
    ],
)
def test_a_build_ends_by_saying_what_to_do_next(project, paper, commands):
    project.write_papers([paper])
    assert re.findall(r"`papershelf (.*?)`", project.build().stdout) == commands
