"""`papershelf serve`, in a process of its own."""

import contextlib
import os
import queue
import re
import signal
import socket
import subprocess
import threading
import time
from unittest import mock

import httpx
import pytest
from playwright.sync_api import expect
from support import command, invented_paper, invented_papers

from papershelf.commands.serve.watcher import Watcher

PATIENCE = 60
NOTE = "---\nid: note\ntitle: {}\n---\n" + "A long note.\n\n" * 80


class Preview:
    def __init__(self, process):
        self.process, self.lines = process, queue.SimpleQueue()
        threading.Thread(
            target=lambda: list(map(self.lines.put, process.stdout)), daemon=True
        ).start()
        self.url = re.search(r"http\S+", self.says("Previewing")[-1])[0]

    def says(self, words):
        """Wait for a line with these words; return the lines up to it."""
        lines = [self.lines.get(timeout=PATIENCE)]
        while words not in lines[-1]:
            lines.append(self.lines.get(timeout=PATIENCE))
        return lines

    def get(self, path, **options):
        return httpx.get(httpx.URL(self.url).join(path), trust_env=False, **options)

    def shows(self, path, words):
        deadline = time.monotonic() + PATIENCE
        while words not in (text := self.get(path).text):
            assert time.monotonic() < deadline, text
            time.sleep(0.05)
        return text


@contextlib.contextmanager
def previewing(shelf, *args, port=("--port", 0)):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command("serve", *port, *args), cwd=shelf.root, **pipes) as process:
        try:
            yield Preview(process)
        finally:
            process.terminate()
            process.wait()


@pytest.fixture
def shelf(shelf):
    shelf.write_papers(invented_papers(8))
    shelf.write("content/note.md", NOTE.format("First Title"))
    return shelf


def test_the_open_page_follows_every_input_and_keeps_its_scroll(shelf, page):
    expect.set_options(timeout=PATIENCE * 1000)
    with previewing(shelf) as preview:
        page.goto(f"{preview.url}papers/note/")
        page.evaluate("scrollTo({top: 700, behavior: 'instant'})")
        shelf.write("content/note.md", NOTE.format("Other Title"))
        expect(page.locator("h1")).to_have_text("Other Title")
        page.wait_for_function("() => scrollY === 700")

        shelf.write("papershelf.toml", 'title = "Renamed Shelf"')
        expect(page.locator("body")).to_contain_text("Renamed Shelf")
        shelf.write("static/mine.css", "h1 { color: rgb(1, 2, 3) }")
        link = '<link rel="stylesheet" href="{{ asset("mine.css") }}">'
        shelf.write(
            "templates/paper.html",
            '{% extends "paper.html" %}{% block head %}' + link + "{% endblock %}",
        )
        expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        shelf.write("static/mine.css", "h1 { color: rgb(4, 5, 6) }")
        expect(page.locator("h1")).to_have_css("color", "rgb(4, 5, 6)")
        page.goto("about:blank")
    assert not shelf.site.exists()
    assert not (shelf.root / "papershelf.lock").exists()


@pytest.mark.parametrize(
    ("name", "broken"),
    [("content/x.json", "[{"), ("papershelf.toml", "titel = 1"), ("templates/paper.html", "{% if")],
)
def test_an_error_shows_over_the_last_good_site_until_it_is_mended(shelf, page, name, broken):
    expect.set_options(timeout=PATIENCE * 1000)
    with previewing(shelf) as preview:
        page.goto(f"{preview.url}papers/note/")
        path = shelf.write(name, broken)
        preview.says(f"{name}:1: error")
        expect(page.locator("#papershelf-problems")).to_contain_text(f"{name}:1: error")
        expect(page.locator("h1")).to_have_text("First Title")
        path.unlink()
        expect(page.locator("#papershelf-problems")).to_have_count(0)
        page.goto("about:blank")


def test_a_preview_that_starts_broken_recovers(shelf):
    path = shelf.write("papershelf.toml", "<b> = 1")
    with previewing(shelf) as preview:
        assert "papershelf.toml:1: error" in preview.get("").text
        path.unlink()
        preview.shows("papers/note/", "First Title")


@pytest.mark.parametrize("args", [(), ("--poll",)])
def test_events_settle_into_few_rebuilds(shelf, args):
    with previewing(shelf, *args) as preview:
        for name in ("content/.note.md.swp", "content/note.md~", "content/4913", "notes.txt"):
            shelf.write(name, "scratch")
        shelf.build()
        time.sleep(1)
        assert preview.lines.empty()

        shelf.write("content/.saving", NOTE.format("Saved")).replace(shelf.root / "content/note.md")
        preview.says("9 papers")
        time.sleep(1)
        assert preview.lines.empty()

        for number in range(200):
            shelf.write_papers([invented_paper(100 + number)], f"content/many/{number}.jsonl")
        assert len(preview.says("209 papers")) <= 2


def test_a_large_catalog_shows_a_save_first_and_its_analysis_later(shelf):
    shelf.write_papers(invented_papers(520))
    with previewing(shelf) as preview:
        shelf.write_papers([invented_paper(999) | {"id": "late"}], "content/late.jsonl")
        preview.says("522 papers")
        assert preview.get("papers/late/").status_code == 200
        shelf.build()
        preview.shows("papers/late/", shelf.page("papers/late"))


def test_it_serves_only_the_site_under_its_sub_path(shelf):
    shelf.write("papershelf.toml", 'base_url = "https://example.org/lab/shelf/"')
    with previewing(shelf) as preview:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/lab/shelf/", preview.url)
        assert preview.get("/").headers["Location"] == "/lab/shelf/"
        assert preview.get("search?q=a").headers["Location"] == "/lab/shelf/search/?q=a"
        for path in ("no/such/page/", "/papers/note/", "%2e%2e/papershelf.toml", "content/note.md"):
            response = preview.get(path)
            assert response.status_code == 404
            assert 'href="/lab/shelf/static/' in response.text
        assert preview.get("", headers={"Host": "elsewhere.example"}).status_code == 403


def test_a_busy_port(shelf):
    with previewing(shelf, port=()) as first, previewing(shelf, port=()) as second:
        assert httpx.URL(second.url).port > httpx.URL(first.url).port >= 8000
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run(
            command("serve", "--port", port), cwd=shelf.root, capture_output=True, text=True
        )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"port {port} is in use" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_exits_cleanly(shelf):
    with previewing(shelf, "content") as preview:
        preview.process.send_signal(signal.SIGINT)
        assert preview.process.wait(PATIENCE) == 0
        assert preview.lines.empty()


def test_polling_takes_over_when_native_events_fail(shelf):
    notices = []
    broken = mock.patch(
        "papershelf.commands.serve.watcher.Observer", side_effect=OSError("watch limit")
    )
    with broken, Watcher(shelf.site, notices.append, poll=False) as watcher:
        watcher.watch([shelf.root / "content"])
        shelf.write("content/new.md", "New.")
        give_up = threading.Timer(PATIENCE, watcher.wake)
        give_up.start()
        assert watcher.wait()
        give_up.cancel()
    assert "polling" in notices[0]
