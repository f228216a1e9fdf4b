"""`papershelf init`."""

import json
import tomllib
from unittest import mock

import pytest
import yaml
from support import Project, invented_papers, tree
from workflows import commit_all, git

WORKFLOW = ".github/workflows/publish.yml"


def installs_from(project):
    return yaml.safe_load((project.root / WORKFLOW).read_bytes())["env"]["PAPERSHELF_SOURCE"]


def test_a_new_catalog_builds_at_once(project):
    assert project.run("init", "my/shelf", "--from", "https://example.org/p").stderr == ""
    catalog = Project(project.root / "my" / "shelf")
    expected = {".gitignore", WORKFLOW, "content/example.md", "papershelf.lock", "papershelf.toml"}
    assert tree(catalog.root).keys() == expected
    assert installs_from(catalog) == "git+https://example.org/p"
    catalog.build("--locked", "--strict")
    catalog.run("check")


def test_a_gitignore_gains_the_lines_that_it_lacks(project):
    project.write(".gitignore", ".papershelf\n*.log")
    assert ".gitignore:3: notice: added /site/ to" in project.run("init", *FROM).stderr
    assert project.run("init", *FROM).stderr == ""
    assert (project.root / ".gitignore").read_text() == ".papershelf\n*.log\n/site/\n"


def test_nothing_is_overwritten(project):
    project.write("papershelf.toml", 'title = "Mine"')
    project.write_papers(invented_papers(3))
    before = tree(project.root)
    assert "Kept papershelf.toml" in project.run("init").stdout
    assert len(project.export()) == 3
    first = tree(project.root)
    project.run("init", "--schedule")
    assert before.items() < first.items() < tree(project.root).items()


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "https://me:secret@example.org/p", "vcs_info": {"commit_id": "abc"}}, "git+https://example.org/p@abc"),
        ({"url": "https://example.org/p.whl"}, "https://example.org/p.whl"),
        ({"url": "file:///home/me/p", "vcs_info": {"commit_id": "abc"}}, ""),
        ({}, ""),
    ],
)  # fmt: skip
def test_the_source_is_this_copys_own_if_that_is_remote(project, origin, source):
    with mock.patch("importlib.metadata.distribution") as distribution:
        distribution.return_value.read_text.return_value = json.dumps(origin)
        said = project.run("init").stderr
    assert installs_from(project) == source
    lines = enumerate((project.root / WORKFLOW).read_text().splitlines(), 1)
    marked = [f"{WORKFLOW}:{number}" for number, line in lines if "FILL IN" in line]
    assert [line.partition(": warning")[0] for line in said.splitlines()] == marked
    assert bool(marked) != bool(source)


@pytest.mark.parametrize("source", ["papershelf", "papershelf==1.0", "https://a/${{secrets.A}}"])
def test_a_source_that_is_no_url_is_refused(project, source):
    project.run("init", "--from", source, status=2)
    assert tree(project.root) == {}


@pytest.mark.parametrize(
    ("given", "source"),
    [
        ("git@example.org:lab/p.git", "git+https://example.org/lab/p.git"),
        ("ssh://git@example.org:22/lab/p", "git+https://example.org/lab/p"),
        ("https://example.org/lab/p/tree/main", "git+https://example.org/lab/p@main"),
        ("https://example.org/lab/p/-/tree/v2/?ref_type=tags", "git+https://example.org/lab/p@v2"),
    ],
)
def test_a_source_is_written_as_pip_can_install_it(project, given, source):
    project.run("init", "--from", given)
    assert installs_from(project) == source


BIB = "@article{a, title = {On Tides}, author = {Lee, Ann}}"
README = "# Papers\n\n" + "".join(
    f"- [On Moss of Kind {n}](https://arxiv.org/abs/2401.0000{n})\n" for n in range(3)
)
FROM = ("--from", "https://example.org/p")


def test_it_starts_from_the_users_files_and_folders(project):
    project.write("old/papers.bib", BIB), project.write("old/README.md", README)
    project.write_papers(invented_papers(2), "more/2024/list.jsonl")
    project.write("more/.git/config", "")
    args = ("init", "shelf", "old/papers.bib", "old/README.md", "more", *FROM)
    assert project.run(*args).stderr == ""
    catalog = Project(project.root / "shelf")
    assert tree(catalog.root / "content").keys() == {
        "papers.bib",
        "README.md",
        "more/2024/list.jsonl",
    }
    assert "6 papers" in catalog.build("--locked", "--strict").stdout
    assert "Made" not in project.run(*args).stdout


@pytest.mark.parametrize("args", [(".", "README.md"), ("README.md",)])
def test_a_file_in_the_catalogs_folder_is_read_where_it_is(project, args):
    project.write("README.md", README)
    assert project.run("init", *args, *FROM).stderr == ""
    project.run("init", "--schedule", *FROM)
    assert not (project.root / "content").exists()
    assert "3 papers" in project.build("--locked", "--strict").stdout


def test_a_lone_list_gives_the_site_its_title(project):
    project.write("README.md", README.replace("Papers", '"Wet" Mossés').replace(")", "), 2024"))
    project.run("init", "README.md", *FROM)
    config = tomllib.loads((project.root / "papershelf.toml").read_text("utf-8"))
    assert config["title"] == '"Wet" Mossés'
    assert "description" not in config


def test_a_configuration_that_is_kept_is_said_to_lack_the_file(project):
    project.write("README.md", README), project.write("content/a.bib", BIB)
    project.write("papershelf.toml", "")
    assert 'add [[sources]] with path = "README.md"' in project.run("init", "README.md").stderr


@pytest.mark.parametrize(
    ("second", "cause"), [("b/p.bib", "another file has its name"), ("c.bib", "no such file")]
)
def test_a_file_that_cannot_be_taken_stops_it_before_anything_is_made(project, second, cause):
    project.write("a/p.bib", BIB), project.write("b/p.bib", BIB + "\n")
    said = project.run("init", "shelf", "a/p.bib", second, status=1).stderr
    assert said.startswith(f"{second}:1: error")
    assert cause in said
    assert not (project.root / "shelf").exists()


def test_content_without_papers_fails_only_if_it_was_named(project):
    project.write("content/paper.pdf", "%PDF"), project.write("empty.json", "[]")
    assert "warning: no papers found" in project.run("init", *FROM).stderr
    assert "error: no papers" in project.run("init", "new", "empty.json", *FROM, status=1).stderr


def test_a_copy_from_a_clone_names_the_clones_origin(project):
    clone = project.write("clone/file", "").parent
    commit_all(clone)
    git(clone, "remote", "add", "origin", "git@example.org:lab/papershelf.git")
    git(clone, "update-ref", "refs/remotes/origin/HEAD", "HEAD")
    pushed = git(clone, "rev-parse", "HEAD").strip()
    git(clone, "commit", "--allow-empty", "-m", "Not pushed")
    with mock.patch("importlib.metadata.distribution") as distribution:
        distribution.return_value.read_text.return_value = json.dumps({"url": clone.as_uri()})
        assert project.run("init").stderr == ""
    assert installs_from(project) == f"git+https://example.org/lab/papershelf.git@{pushed}"
