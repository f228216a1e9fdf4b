"""`make bench`: every measured figure beside its target, with the peer measured in the same run.

python -m benchmarks [build] [large] [search] [analysis]
"""

import lzma
import os
import platform
import statistics
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from benchmarks import build, search, theme, titles, topics
from benchmarks.build import Cost

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "data"
SAMPLE = 10_000
ROUNDS = 3


def show(name: str, figure: str, value: float = 0, *, most: float = 0, least: float = 0) -> None:
    """Print a row, and whether `value` is within its limit if it has one."""
    target = f"≤ {most:g}" if most else f"≥ {least:g}" if least else ""
    is_met = value <= most if most else value >= least
    verdict = f"{value:.3g} {target}: {'met' if is_met else 'MISSED'}" if target else ""
    print(f"{name:<44}{figure:<44}{verdict}", flush=True)


def median(costs: Sequence[Cost]) -> Cost:
    seconds = statistics.median(cost.seconds for cost in costs)
    return Cost(seconds, statistics.median(cost.peak_mb for cost in costs))


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with lzma.open(DATA / "corpus" / "papers.jsonl.xz", "rt", encoding="utf-8") as corpus:
            self.lines = list(corpus)
        self.sample = folder / "sample.jsonl"
        self.sample.write_text("".join(self.lines[:SAMPLE]), "utf-8")

    @cached_property
    def cold(self) -> tuple[Cost, Cost]:
        """Ours and the peer's. They take turns, since a machine's speed drifts."""
        ours, peers = [], []
        for turn in range(ROUNDS):
            script = SHARED / "bench" / "peer_build.py"
            peers.append(build.peer_build(script, self.sample, self.folder / f"peer-{turn}"))
            catalog = build.make_catalog(self.folder / f"ours-{turn}", self.lines[:SAMPLE])
            ours.append(build.timed_build(catalog))
        return median(ours), median(peers)

    def builds(self) -> None:
        (ours, peer), catalog = self.cold, self.folder / "ours-1"
        times = f"{ours.seconds:.1f} s; peer {peer.seconds:.1f} s"
        show("Cold build of 10,000", times, ours.seconds / peer.seconds, most=0.7)
        peaks = f"{ours.peak_mb:.0f} MB; peer {peer.peak_mb:.0f} MB"
        show("Its peak memory", peaks, ours.peak_mb / peer.peak_mb, most=0.35)
        files, size = build.site_size(catalog / "site")
        show("Its files", f"{files:,} files, {size / 1e6:.0f} MB", files, most=20_000)

        cost, touched, _ = build.rebuild(catalog)
        figure = f"{cost.seconds:.2f} s, {touched} files touched"
        show("Rebuild, nothing changed", figure, cost.seconds / ours.seconds, most=0.1)
        cost, touched, share = build.rebuild(catalog, self.lines[SAMPLE])
        figure = f"{cost.seconds:.2f} s, {touched} files touched"
        show("Rebuild, one paper added", figure, cost.seconds / ours.seconds, most=0.25)
        show("Its pages rewritten", f"{share:.2%}", share, most=0.05)

        fresh = build.make_catalog(self.folder / "export", self.lines[:SAMPLE])
        cost = build.timed_build(fresh, "export", "--format", "bibtex")
        show(
            "Cold export to BibTeX", f"{cost.seconds:.2f} s", cost.seconds / ours.seconds, most=0.25
        )

        apart = build.make_catalog(self.folder / "apart", self.lines[:SAMPLE], file_each=True)
        for name, where in (("in one file", catalog), ("in a file each", apart)):
            seconds = build.preview_seconds(where, self.lines[SAMPLE + 1])
            show(
                f"Preview, the others {name}", f"{seconds:.2f} s", seconds / ours.seconds, most=0.1
            )

    def large(self) -> None:
        catalog = build.make_catalog(self.folder / "large", self.lines)
        ours, cost = self.cold[0], build.timed_build(catalog)
        show("Cold build of all", f"{cost.seconds:.0f} s", cost.seconds / ours.seconds, most=10)
        show("Its peak memory", f"{cost.peak_mb:.0f} MB", cost.peak_mb / 1000, most=4)
        files, size = build.site_size(catalog / "site")
        show("Its size", f"{files:,} files, {size / 1e6:.0f} MB", size / 1e9, most=1)
        depth = theme.deepest_paper(catalog / "site")
        show("Its links from home to any paper", str(depth), depth, most=5)
        cold = search.cost(catalog / "site")
        figure = f"{cold['median_kb']} KB, {cold['median_ms']} ms"
        show("Its cold search", figure, cold["median_kb"], most=200)

    def searches(self) -> None:
        _ = self.cold
        site = self.folder / "ours-0" / "site"
        ours, peer = search.cost(site), search.cost(self.folder / "peer-0" / "public")
        for name, key, most in (("bytes", "median_kb", 0.34), ("time", "median_ms", 0.5)):
            figure = f"{ours[key]} {key[-2:]}; peer {peer[key]}"
            show(f"Cold search at 10,000, {name}", figure, ours[key] / peer[key], most=most)
        ours_kb, peer_kb = map(search.question_kb, (site, self.folder / "peer-0" / "public"))
        figure = f"{ours_kb} kb; peer {peer_kb}"
        show("Cold question at 10,000, bytes", figure, ours_kb / peer_kb, most=0.6)
        longest = search.typing(site)["longest_task_ms"]
        show("Longest task while typing", f"{longest} ms", longest, most=50)
        share = search.pasted_titles(site, self.sample)["share_first"]
        show("Pasted titles that rank first", f"{share:.1%}", share, least=0.99)
        for name, least in (("cranfield", 0.44), ("cisi", 0.44)):
            collection = DATA / "relevance" / name
            score = self._ndcg(name, [(collection / "docs.jsonl").read_text("utf-8")], collection)
            show(f"nDCG@10 on {name}", "", score, least=least)
            halves = [search.half_blanked(collection, half) for half in (0, 1)]
            scores = [
                self._ndcg(f"{name}-{at}", half, collection) for at, half in enumerate(halves)
            ]
            plain = [search.plain_bm25(half, collection) for half in halves]
            figure = "; ".join(f"{a:.3f}, BM25 {b:.3f}" for a, b in zip(scores, plain, strict=True))
            mean = statistics.mean(scores)
            show("The same, with either half blanked", figure, mean, least=statistics.mean(plain))
        for name, value in theme.measure(site).items():
            show(f"Site at 10,000: {name}", str(value))

    def _ndcg(self, name: str, lines: Sequence[str], collection: Path) -> float:
        catalog = build.make_catalog(self.folder / name, lines)
        build.timed_build(catalog)
        return search.relevance(catalog / "site", collection)["ndcg_at_10"]

    def analysis(self) -> None:
        for one in topics.figures(DATA):
            show(
                f"Topics: {one.name}", f"{one.value:.4g}", one.value, least=one.least, most=one.most
            )
        for name, value in titles.measure(DATA).items():
            show(f"Derived titles, ROUGE-1: {name}", f"{value:.4g}", value, least=0.32)


PARTS: dict[str, Callable[[Bench], None]] = {
    "build": Bench.builds,
    "search": Bench.searches,
    "analysis": Bench.analysis,
    "large": Bench.large,
}


def main(names: Sequence[str]) -> None:
    if not DATA.is_dir() or not PARTS.keys() >= set(names):
        sys.exit(f"usage: python -m benchmarks [{'] ['.join(PARTS)}]; needs the data in {DATA}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        for name in names or PARTS:
            PARTS[name](bench)


if __name__ == "__main__":
    main(sys.argv[1:])
