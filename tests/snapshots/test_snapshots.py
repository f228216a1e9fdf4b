"""One page of each kind, whole, against a stored copy. `make snapshots` renews the copies."""

import os
import re
import shutil
from pathlib import Path

import pytest
from support import RELEASES, Project

STORED = Path(__file__).parent / "pages"
PAGES = {
    "home.html": "index.html",
    "paper.html": "papers/on-the-tieds-of-small-harbours-1f84/index.html",
    "paper-curated.html": "papers/moss/index.html",
    "paper-bare.html": "papers/cd812520ac4a/index.html",
    "redirect.html": "papers/577e06b2023f/index.html",
    "topics.html": "topics/index.html",
    "topic.html": "topics/methods/index.html",
    "names.html": "authors/index.html",
    "list.html": "authors/ada-example/index.html",
    "new.html": "new/index.html",
    "pages.html": "pages/index.html",
    "page.html": "pages/rules/index.html",
    "search.html": "search/index.html",
    "saved.html": "saved/index.html",
    "map.html": "map/index.html",
    "404.html": "404.html",
    "feed.xml": "feed.xml",
    "sitemap.xml": "sitemap.xml",
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("snapshots"))
    project.copy(RELEASES / "d53fa80" / "catalog")
    shutil.rmtree(project.root / "templates")
    # These are so alike that rounding, which differs between processors, could reorder them.
    (project.root / "content" / "studies.jsonl").unlink()
    project.build("--prune", env={"SOURCE_DATE_EPOCH": "1782000000"})
    return project.site


@pytest.mark.parametrize("name", PAGES)
def test_a_page_is_as_stored(site, name):
    # Or every change to a script or a style would change every page.
    built = re.sub(rb"\?v=\w+", b"?v=DIGEST", (site / PAGES[name]).read_bytes())
    if os.environ.get("RENEW_SNAPSHOTS"):
        (STORED / name).write_bytes(built)
    assert built.decode() == (STORED / name).read_text("utf-8")
