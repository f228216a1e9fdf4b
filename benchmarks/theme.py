"""Measure a built site: its link depth, a paper's first visit and the map's frames.

python -m benchmarks.theme SITE
"""

import gzip
import json
import posixpath
import re
import shutil
import statistics
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Browser, Response, sync_playwright

# Each frame pans by the keyboard's step, so each is drawn in full.
FRAME_TIMES = """async () => {
  const canvas = document.querySelector("canvas"), times = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 120; frame++) {
    const key = frame % 2 ? "ArrowLeft" : "ArrowRight";
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def deepest_paper(site: Path) -> int:
    """The most plain links from the home page to a paper, without help from other papers."""
    depths, queue = {".": 0}, ["."]
    for folder in queue:
        html = (
            ""
            if re.fullmatch("papers/[^/]+", folder)
            else (site / folder / "index.html").read_text("utf-8")
        )
        for link in re.findall(r'<a [^>]*?href="([^":?#]*/)"', html):
            if (path := posixpath.normpath(f"{folder}/{link}")) not in depths:
                depths[path] = depths[folder] + 1
                queue.append(path)
    papers = (
        path for path in site.glob("papers/*/index.html") if b'"refresh"' not in path.read_bytes()
    )
    return max(depths[f"papers/{path.parent.name}"] for path in papers)


def first_visit_bytes(browser: Browser, url: str, site: Path) -> int:
    """Of the largest paper page, compressed."""
    paper = max(site.glob("papers/*/index.html"), key=lambda path: path.stat().st_size).parent
    responses: list[Response] = []
    with browser.new_page() as page:
        page.on("response", lambda response: responses.append(response))
        page.goto(f"{url}papers/{paper.name}/", wait_until="networkidle")
        return sum(len(gzip.compress(response.body(), 6)) for response in responses)


def map_frames(browser: Browser, url: str) -> dict[str, float]:
    """The median milliseconds between frames while panning, at three zooms; 16.7 is the least."""
    medians = {}
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.goto(f"{url}map/", wait_until="networkidle")
        for name in ("whole", "closer", "close"):
            medians[name] = round(statistics.median(page.evaluate(FRAME_TIMES)), 1)
            page.get_by_role("button", name="Zoom in").click(click_count=2)
    return medians


def measure(site: Path) -> dict[str, object]:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=str(site)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/"
    with server, sync_playwright() as playwright:
        executable = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=executable, args=["--no-proxy-server"])
        results: dict[str, object] = {
            "deepest_paper": deepest_paper(site),
            "first_visit_bytes": first_visit_bytes(browser, url, site),
            "map_frame_ms": map_frames(browser, url),
        }
        server.shutdown()
    return results


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1])), indent=2))
