"""`papershelf check`."""

import os
import shutil

import pytest
from support import invented_papers


@pytest.fixture
def built(project):
    project.write_papers([*invented_papers(8), {"id": "one", "title": 'A href="x" <a href=y>'}])
    project.build("--base-url", "https://example.org/lab/")
    return project


def test_a_fresh_site_passes(built):
    assert "Ready for GitHub Pages" in built.run("check").stdout
    assert "Ready for Cloudflare Pages" in built.run("check", "--host", "cloudflare").stdout


def test_there_must_be_a_site(project):
    assert "run `papershelf build`" in project.run("check", status=1).stderr


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.html", '\n<a class="x" href="nowhere/">', "site/a.html:2: error: broken link to nowhere/"),
        ("a.html", "<img src='papers/no.png'>", "broken link to papers/no.png"),
        ("a.html", '<a href="https://example.org/lab/papers/gone/">', "broken link to papers/gone/"),
        ("a.html", '<a href="/lab/papers/gone/">', "broken link to papers/gone/"),
        ("a.html", '<a href="../../outside/">', "broken link to ../../outside/"),
        ("a.html", '<a href="topics/#none">', "topics/index.html has no #none"),
        ("a.html", '<meta http-equiv="refresh" content="0; url=b/">', "broken link to b/"),
        ("a.css", "a { background: url(no.svg) }", "broken link to no.svg"),
        ("a.js", 'import { x } from "./no.js";', "broken link to no.js"),
    ],
)  # fmt: skip
def test_a_broken_link_fails(built, name, content, message):
    built.write(f"site/{name}", content)
    assert message in built.run("check", status=1).stderr


def test_a_link_to_another_site_on_the_same_host_passes(built):
    links = ("https://example.org/lab/project/", "/lab/project/a.html", "../other/", "/other/")
    built.write("site/a.html", "".join(f'<a href="{link}">' for link in links))
    built.run("check")


def test_a_locked_url_needs_its_page(built):
    shutil.rmtree(built.site / "papers" / "one")
    lines = (built.root / "papershelf.lock").read_text("utf-8").splitlines()
    line = next(number for number, text in enumerate(lines, 1) if '"id":"one"' in text)
    said = built.run("check", status=1).stderr
    assert f"papershelf.lock:{line}: error: the address papers/one/ has neither" in said


def test_each_host_has_its_limits(built):
    video = built.write("site/talk.mp4", "")
    os.truncate(video, 26 * 2**20)
    built.run("check", "--host", "github")
    assert (
        "talk.mp4:1: error: this file has 26.0 MiB"
        in built.run("check", "--host", "cloudflare", status=1).stderr
    )
    os.truncate(video, 10**9)
    assert "GitHub Pages allows 1,000" in built.run("check", status=1).stderr
    video.unlink()
    for number in range(20_000):
        (built.site / f"{number}.txt").touch()
    assert "lower `author_pages`" in built.run("check", "--host", "cloudflare", status=1).stderr
