"""`papershelf init`."""

import json
from unittest import mock

import pytest
import yaml
from support import Project, invented_papers, tree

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
