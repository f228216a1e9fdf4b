"""What the tests share: a catalog to run the CLI in, and a host for its site."""

import contextlib
import json
import os
import random
import shutil
import struct
import sys
import threading
import zlib
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import pytest
from click.testing import CliRunner

from papershelf.cli import main

REPOSITORY = Path(__file__).resolve().parent.parent
CASES = REPOSITORY / "tests" / "cases"
RELEASES = REPOSITORY / "tests" / "releases"
SHARED = REPOSITORY.parent / "shared" / "data"
SUB_PATH = "/lab/papers/"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared/data is absent")


class Project:
    """A folder in which commands run, in this process."""

    def __init__(self, root):
        self.root = root
        self.site = root / "site"

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def copy(self, catalog):
        shutil.copytree(catalog, self.root, dirs_exist_ok=True)

    def write_papers(self, papers, name="content/papers.jsonl"):
        return self.write(name, "".join(json.dumps(paper) + "\n" for paper in papers))

    def run(self, *args, status=0, env=None):
        """Run the CLI and check its exit status. An exception that escapes it fails the test."""
        with contextlib.chdir(self.root), mock.patch.dict(os.environ, env or {}):
            result = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
        assert status is None or result.exit_code == status, result.output
        return result

    def build(self, *args, **options):
        return self.run("build", *args, **options)

    def export(self, *args):
        output = self.run("export", "--format", "jsonl", *args).stdout
        return [json.loads(line) for line in output.split("\n") if line]

    def page(self, path):
        return (self.site / path / "index.html").read_text("utf-8")


def tree(root):
    """Every file under a folder, by relative path."""
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path[len(SUB_PATH) - 1 :] if inside else "/outside")

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, request, client_address):
        """A page that closes in the middle of a download is no error."""


@contextlib.contextmanager
def hosted(site):
    """Serve a built site on loopback under a sub-path, and yield its URL."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        server.shutdown()


STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def violations(page, rules=STANDARDS):
    """What axe finds wrong with the page."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((REPOSITORY / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    return page.evaluate(
        """async runOnly => {
          const found = await axe.run({ runOnly, preload: false, resultTypes: ["violations"] });
          return found.violations.map(rule => [rule.id, rule.nodes[0].html]);
        }""",
        rules,
    )


_FIELDS = [
    "glacier melt,ice sheet,snow cover,sea level,polar climate",
    "protein folding,amino acid,binding site,enzyme activity,cell membrane",
    "graph colouring,spanning tree,planar graph,vertex cover,shortest path",
    "speech recognition,acoustic model,word error,vowel sound,noisy audio",
]


def invented_paper(number):
    """A paper that differs from every other number's, in one of four fields."""
    draw = random.Random(number)
    a, b, c, d = draw.sample(_FIELDS[number % 4].split(","), 4)
    name = "".join(draw.choice("bdklmnrst") + draw.choice("aeiou") for _ in range(4)).title()
    return {
        "title": f"{name}: {a.title()} and {b.title()}",
        "authors": [f"Ada {draw.choice(['North', 'South', 'East', 'West'])}", f"Bo {name}son"],
        "abstract": f"Little is known of {a} under {b}. We present {name}, which relates {a} to {c}"
        f" in $O(n)$ steps. In {number + 2} trials it predicts {d} better than a baseline does.",
        "year": 2015 + number % 7,
        "venue": draw.choice(["Field Notes", "Annals of Examples"]),
    }


def invented_papers(count):
    return [invented_paper(number) for number in range(count)]


def png(width, height):
    def chunk(kind, body):
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    rows = zlib.compress(bytes(height * (width + 1)))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )


def command(*args):
    """The command line that runs papershelf in a process of its own."""
    return [sys.executable, str(REPOSITORY / "build.py"), *map(str, args)]


def differing(first, second):
    """The names under which two trees differ."""
    return sorted(name for name in first | second if first.get(name) != second.get(name))
