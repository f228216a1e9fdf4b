"""`papershelf init`."""

import json
from unittest import mock

import pytest
import yaml
from support import Shelf, invented_papers, tree

WORKFLOW = ".github/workflows/publish.yml"


def installs_from(shelf):
    return yaml.safe_load((shelf.root / WORKFLOW).read_bytes())["env"]["PAPERSHELF_SOURCE"]


def test_a_new_catalog_builds_at_once(shelf):
    assert shelf.run("init", "my/shelf", "--from", "https://example.org/p").stderr == ""
    catalog = Shelf(shelf.root / "my" / "shelf")
    expected = {".gitignore", WORKFLOW, "content/example.md", "papershelf.lock", "papershelf.toml"}
    assert tree(catalog.root).keys() == expected
    assert installs_from(catalog) == "git+https://example.org/p"
    catalog.build("--locked", "--strict")
    catalog.run("check")


def test_nothing_is_overwritten(shelf):
    shelf.write("papershelf.toml", 'title = "Mine"')
    shelf.write_papers(invented_papers(3))
    before = tree(shelf.root)
    assert "Kept papershelf.toml" in shelf.run("init").stdout
    assert len(shelf.export()) == 3
    first = tree(shelf.root)
    shelf.run("init", "--schedule")
    assert before.items() < first.items() < tree(shelf.root).items()


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "https://me:secret@example.org/p", "vcs_info": {"commit_id": "abc"}}, "git+https://example.org/p@abc"),
        ({"url": "https://example.org/p.whl"}, "https://example.org/p.whl"),
        ({"url": "file:///home/me/p", "vcs_info": {"commit_id": "abc"}}, ""),
        ({}, ""),
    ],
)  # fmt: skip
def test_the_source_is_this_copys_own_if_that_is_remote(shelf, origin, source):
    with mock.patch("importlib.metadata.distribution") as distribution:
        distribution.return_value.read_text.return_value = json.dumps(origin)
        said = shelf.run("init").stderr
    assert installs_from(shelf) == source
    lines = enumerate((shelf.root / WORKFLOW).read_text().splitlines(), 1)
    marked = [f"{WORKFLOW}:{number}" for number, line in lines if "FILL IN" in line]
    assert [line.partition(": warning")[0] for line in said.splitlines()] == marked
    assert bool(marked) != bool(source)


@pytest.mark.parametrize("source", ["papershelf", "papershelf==1.0", "https://a/${{secrets.A}}"])
def test_a_source_that_is_no_url_is_refused(shelf, source):
    shelf.run("init", "--from", source, status=2)
    assert tree(shelf.root) == {}
