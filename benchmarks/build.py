"""Build, rebuild and preview times, beside Hugo + Pagefind. Needs a POSIX system."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import httpx
from msgspec import Struct

PAPERSHELF = [sys.executable, str(Path(__file__).resolve().parent.parent / "build.py")]
CONFIG = 'base_url = "https://example.org/papers/"\n'
SAVES = 5
SECONDS_BETWEEN_SAVES = 2
PATIENCE = 120


class Cost(Struct, frozen=True):
    seconds: float
    peak_mb: float
    """Of the largest process."""


def make_catalog(folder: Path, lines: Sequence[str], *, file_each: bool = False) -> Path:
    """A catalog with everything on: a lock, `new/`, feeds and a sitemap."""
    (folder / "content").mkdir(parents=True)
    (folder / "papershelf.toml").write_text(CONFIG, "utf-8")
    if not file_each:
        (folder / "content" / "papers.jsonl").write_text("".join(lines), "utf-8")
    for number, line in enumerate(lines if file_each else ()):
        (folder / "content" / f"{number}.md").write_text(f"---\n{line}---\n", "utf-8")
    return folder


def timed_build(catalog: Path, *command: str) -> Cost:
    os.sync()  # So that no build pays for writing out the files of the one before.
    start = time.perf_counter()
    process = subprocess.Popen([*PAPERSHELF, *command], cwd=catalog, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"the build in {catalog} failed")
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def peer_build(script: Path, corpus: Path, folder: Path) -> Cost:
    os.sync()
    output = subprocess.check_output([sys.executable, script, corpus, folder])
    report = json.loads(output)
    peak = max(report[tool]["peak_rss_mb"] for tool in ("hugo", "pagefind"))
    return Cost(report["total_wall_s"], peak)


def rebuild(catalog: Path, added: str = "") -> tuple[Cost, int, float]:
    """Append a line to the papers and build: the cost, files touched, and share of pages."""
    before = _times(catalog / "site")
    with (catalog / "content" / "papers.jsonl").open("a", encoding="utf-8") as papers:
        papers.write(added)
    cost = timed_build(catalog)
    after = _times(catalog / "site")
    touched = [path for path in before | after if before.get(path) != after.get(path)]
    pages = [sum(path.suffix == ".html" for path in paths) for paths in (touched, after)]
    return cost, len(touched), pages[0] / pages[1]


def site_size(site: Path) -> tuple[int, int]:
    """Files and bytes."""
    sizes = [path.stat().st_size for path in site.rglob("*") if path.is_file()]
    return len(sizes), sum(sizes)


def preview_seconds(catalog: Path, line: str) -> float:
    """The median time from saving a paper's own file until its page is served with the change."""
    paper, own_file = json.loads(line) | {"id": "edited"}, catalog / "content" / "edited.json"
    own_file.write_text(json.dumps(paper), "utf-8")
    command, times = [*PAPERSHELF, "serve", "--port", "0"], []
    with subprocess.Popen(command, cwd=catalog, stdout=subprocess.PIPE, text=True) as server:
        try:
            urls = (re.search(r"http\S+", said) for said in server.stdout or ())
            page = f"{next(filter(None, urls))[0]}papers/edited/"
            for save in range(SAVES):
                time.sleep(SECONDS_BETWEEN_SAVES)
                change = f"This is version {save}."
                edited = paper | {"abstract": f"{paper['abstract']} {change}"}
                own_file.write_text(json.dumps(edited), "utf-8")
                times.append(_seconds_until_shown(page, change))
        finally:
            server.terminate()
    own_file.unlink()
    return statistics.median(times)


def _seconds_until_shown(page: str, words: str) -> float:
    start = time.perf_counter()
    with httpx.Client(trust_env=False, verify=False, timeout=PATIENCE) as client:
        while words not in client.get(page).text:
            if time.perf_counter() - start > PATIENCE:
                raise SystemExit("the preview never showed the change")
            time.sleep(0.02)
    return time.perf_counter() - start


def _times(site: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in site.rglob("*") if path.is_file()}
