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

from papershelf.build.project import Project as Inputs
from papershelf.commands.serve.session import MOST_PAPERS_TO_WAIT_FOR, Session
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
def previewing(project, *args, port=("--port", 0)):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command("serve", *port, *args), cwd=project.root, **pipes) as process:
        try:
            yield Preview(process)
        finally:
            process.terminate()
            process.wait()


@pytest.fixture
def project(project):
    project.write_papers(invented_papers(8))
    project.write("content/note.md", NOTE.format("First Title"))
    return project


def test_the_open_page_follows_every_input_and_keeps_its_scroll(project, page):
    expect.set_options(timeout=PATIENCE * 1000)
    with previewing(project) as preview:
        page.goto(f"{preview.url}papers/note/")
        page.evaluate("scrollTo({top: 700, behavior: 'instant'})")
        project.write("content/note.md", NOTE.format("Other Title"))
        expect(page.locator("h1")).to_have_text("Other Title")
        page.wait_for_function("() => scrollY === 700")

        project.write("papershelf.toml", 'title = "Renamed Shelf"')
        expect(page.locator("body")).to_contain_text("Renamed Shelf")
        project.write("static/mine.css", "h1 { color: rgb(1, 2, 3) }")
        link = '<link rel="stylesheet" href="{{ asset("mine.css") }}">'
        project.write(
            "templates/paper.html",
            '{% extends "paper.html" %}{% block head %}' + link + "{% endblock %}",
        )
        expect(page.locator("h1")).to_have_css("color", "rgb(1, 2, 3)")
        project.write("static/mine.css", "h1 { color: rgb(4, 5, 6) }")
        expect(page.locator("h1")).to_have_css("color", "rgb(4, 5, 6)")
        page.goto("about:blank")
    assert not project.site.exists()
    assert not (project.root / "papershelf.lock").exists()


@pytest.mark.parametrize(
    ("name", "broken"),
    [("content/x.json", "[{"), ("papershelf.toml", "titel = 1"), ("templates/paper.html", "{% if")],
)
def test_an_error_shows_over_the_last_good_site_until_it_is_fixed(project, page, name, broken):
    expect.set_options(timeout=PATIENCE * 1000)
    with previewing(project) as preview:
        page.goto(f"{preview.url}papers/note/")
        path = project.write(name, broken)
        preview.says(f"{name}:1: error")
        expect(page.locator("#papershelf-problems")).to_contain_text(f"{name}:1: error")
        expect(page.locator("h1")).to_have_text("First Title")
        path.unlink()
        expect(page.locator("#papershelf-problems")).to_have_count(0)
        page.goto("about:blank")


@pytest.mark.parametrize("name", ["papershelf.toml", "papershelf.lock"])
def test_a_preview_that_starts_broken_recovers(project, name):
    path = project.write(name, "<b> = 1")
    with previewing(project) as preview:
        assert f"{name}:1: error" in preview.get("").text
        path.unlink()
        preview.shows("papers/note/", "First Title")


def test_a_warning_shows_in_the_page_even_that_of_a_skipped_record(project):
    record = {"id": "one", "title": "Kept Title", "pdf": "one.pdf"}
    project.write_papers([record], "content/one.jsonl")
    with previewing(project) as preview:
        assert "warning: `one.pdf` is missing" in preview.get("papers/one/").text
        project.write("one.pdf", "paper")
        preview.says("10 papers")
        assert preview.get("papers/one/one.pdf").text == "paper"
        assert "papershelf-problems" not in preview.shows("papers/one/", "one.pdf")

        project.write(
            "content/one.jsonl", '{"id": "two", "title": "Two"}\n{"id": "one", "title": }\n'
        )
        assert "Kept Title" in preview.shows("papers/one/", "content/one.jsonl:2: warning")
        project.write("content/one.jsonl", '{"id": "two", "title": "Two"}\n')
        preview.shows("papers/one/", "Page not found")


@pytest.mark.parametrize("args", [(), ("--poll",)])
def test_events_settle_into_few_rebuilds(project, args):
    with previewing(project, *args) as preview:
        for name in ("content/.note.md.swp", "content/note.md~", "content/4913", "notes.txt"):
            project.write(name, "scratch")
        project.build()
        time.sleep(1)
        assert preview.lines.empty()

        project.write("content/.saving", NOTE.format("Saved")).replace(
            project.root / "content/note.md"
        )
        preview.says("9 papers")
        time.sleep(1)
        assert preview.lines.empty()

        for number in range(200):
            project.write_papers([invented_paper(100 + number)], f"content/many/{number}.jsonl")
        assert len(preview.says("209 papers")) <= 2


def test_a_large_catalog_shows_a_save_first_and_its_analysis_later(project):
    """Through the session, since a reader of the server could not tell when the analysis came."""
    project.write_papers(invented_papers(MOST_PAPERS_TO_WAIT_FOR + 20))
    project.build()  # So that the preview and the last build add the paper to one analysis.
    analysed = threading.Event()
    with contextlib.chdir(project.root), Session(Inputs(), "", analysed.set) as session:
        session.rebuild()
        project.write_papers([invented_paper(999) | {"id": "late"}], "content/late.jsonl")
        session.rebuild()
        first = session.view.state.content("papers/late/index.html").decode()
        assert analysed.wait(PATIENCE)
        session.catch_up()
        later = session.view.state.content("papers/late/index.html").decode()
    assert invented_paper(999)["title"] in first
    assert ("Related papers" in first, "Related papers" in later) == (False, True)
    project.build()
    assert later == project.page("papers/late")


def test_an_open_map_and_search_get_the_analysis_of_a_large_catalog(project, page):
    expect.set_options(timeout=PATIENCE * 1000)
    project.write_papers(invented_papers(MOST_PAPERS_TO_WAIT_FOR + 20))
    with previewing(project) as preview:
        page.goto(f"{preview.url}map/?q=walrus")
        search = page.context.new_page()
        search.goto(f"{preview.url}search/?q=walrus")
        expect(search.locator("#count")).to_have_text("No results")
        project.write_papers([{"title": "Walrus"}], "content/late.jsonl")
        expect(page.locator("#map-status")).to_have_text("1 paper matches")
        expect(search.locator("#count")).to_have_text("1 paper")
        search.close()
        page.goto("about:blank")
    assert all("404" in error for error in page.errors)
    page.errors.clear()


def test_the_warnings_stay_as_they_were_left_and_the_tab_follows_base_url(project, page):
    expect.set_options(timeout=PATIENCE * 1000)
    project.write_papers(
        [{"title": f"T{n}", "pdf": f"{n}.pdf"} for n in range(40)], "content/a.jsonl"
    )
    box, missing = page.locator("#papershelf-problems"), []
    page.on("response", lambda reply: reply.status == 404 and missing.append(reply.url))
    with previewing(project) as preview:
        page.goto(f"{preview.url}papers/note/?a=b#top")
        assert box.bounding_box()["height"] < 50
        for title, is_open in (("Second", True), ("Third", False)):
            box.locator("summary").click()
            project.write("content/note.md", NOTE.format(title))
            expect(page.locator("h1")).to_have_text(title)
            expect(box).to_have_js_property("open", is_open)

        for base_url, path in (("https://example.org/lab/", "lab/"), ("https://example.org/", "")):
            page.wait_for_load_state()  # Its heading shows before its scripts have all come.
            project.write("papershelf.toml", f'base_url = "{base_url}"')
            expect(page).to_have_url(f"{preview.url}{path}papers/note/?a=b#top")
            expect(page.locator("h1")).to_have_text("Third")
            assert f"{preview.url}{path} " in preview.says("Previewing")[-1]
        page.goto("about:blank")
    # A browser asks for the tab's icon when it likes, so perhaps under the path that has just gone.
    assert [url for url in missing if not url.endswith("/static/icon.svg")] == []
    page.errors[:] = [error for error in page.errors if "404" not in error]


def test_it_serves_only_the_site_under_its_sub_path(project):
    project.write("papershelf.toml", 'base_url = "https://example.org/lab/shelf/"')
    with previewing(project) as preview:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/lab/shelf/", preview.url)
        assert preview.get("/").headers["Location"] == "/lab/shelf/"
        assert preview.get("search?q=a").headers["Location"] == "/lab/shelf/search/?q=a"
        for path in ("no/such/page/", "/papers/note/", "%2e%2e/papershelf.toml", "content/note.md"):
            response = preview.get(path)
            assert response.status_code == 404
            assert 'href="/lab/shelf/static/' in response.text
        assert preview.get("", headers={"Host": "elsewhere.example"}).status_code == 403


def test_a_busy_port(project):
    with previewing(project, port=()) as first, previewing(project, port=()) as second:
        assert httpx.URL(second.url).port > httpx.URL(first.url).port >= 8000
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = subprocess.run(
            command("serve", "--port", port), cwd=project.root, capture_output=True, text=True
        )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert f"port {port} is in use" in result.stderr


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_exits_cleanly(project):
    with previewing(project, "content") as preview:
        preview.process.send_signal(signal.SIGINT)
        assert preview.process.wait(PATIENCE) == 0
        assert preview.lines.empty()


def test_polling_takes_over_when_native_events_fail(project):
    notices = []
    broken = mock.patch(
        "papershelf.commands.serve.watcher.Observer", side_effect=OSError("watch limit")
    )
    with broken, Watcher(project.site, notices.append, poll=False) as watcher:
        watcher.watch([project.root / "content"])
        project.write("content/new.md", "New.")
        give_up = threading.Timer(PATIENCE, watcher.wake)
        give_up.start()
        assert watcher.wait()
        give_up.cancel()
    assert "polling" in notices[0]
