"""Whether topics are complete and last, and how topics and related papers match a conference's.

python -m benchmarks.topics DATA
"""

import json
import lzma
import math
import runpy
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from benchmarks.build import PAPERSHELF, make_catalog
from papershelf.core.model import LockedTopic, lineages


class Figure(NamedTuple):
    name: str
    value: float
    least: float = 0
    most: float = 0


def figures(data: Path) -> Iterator[Figure]:
    """Every figure with its target, given the folder of test data."""
    labelled = list(map(json.loads, read_lines(data / "corpus" / "ijcai-areas.jsonl")))
    areas = [paper.pop("area") for paper in labelled]
    ijcai = [json.dumps(paper) + "\n" for paper in labelled]
    # The shipped tables never saw the first 10,000 papers.
    with lzma.open(data / "corpus" / "papers.jsonl.xz", "rt", encoding="utf-8") as lines:
        corpus = list(islice(lines, 10_000))
    collections = {
        "3,000": corpus[:3000],
        "10,000": corpus,
        "IJCAI": ijcai,
        "CISI": read_lines(data / "relevance" / "cisi" / "docs.jsonl"),
        "Cranfield": read_lines(data / "relevance" / "cranfield" / "docs.jsonl"),
    }
    for name, papers in collections.items():
        with tempfile.TemporaryDirectory() as folder:
            yield from index_figures(name, catalog := make_catalog(Path(folder), papers), data)
            if papers is ijcai:
                yield from agreement(catalog, areas)

    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(data / "listings", Path(folder, "content"), copy_function=shutil.copyfile)
        Path(folder, "papershelf.toml").touch()
        yield from index_figures("listings", Path(folder), data)
    yield Figure("IJCAI, names kept by a refit", names_kept(ijcai), least=0.8)
    yield Figure("3,000, names kept by a refit", names_kept(corpus[:3000]), least=0.8)


def read_lines(path: Path) -> list[str]:
    with path.open(encoding="utf-8") as lines:
        return list(lines)


def index_figures(name: str, catalog: Path, data: Path) -> Iterator[Figure]:
    """Build a catalog, and measure it with the script that comes with the test data."""
    subprocess.run(PAPERSHELF, cwd=catalog, stdout=sys.stderr, check=True)
    # The script takes a single program, and must run this checkout's code.
    program = catalog / "papershelf.sh"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(PAPERSHELF)} "$@"\n', "utf-8")
    program.chmod(0o755)
    script = runpy.run_path(str(data.parent / "bench" / "topic_index.py"))
    found = script["measure"](catalog, str(program))
    yield Figure(f"{name}, complete", found["complete"], least=0.98)
    yield Figure(f"{name}, unnested pairs", len(found["unnested"]), most=0.5)
    yield Figure(f"{name}, share in Other", found["other"], most=0.2)


def agreement(catalog: Path, areas: Sequence[str]) -> Iterator[Figure]:
    papers = export(catalog)
    locked = json.loads((catalog / "papershelf.lock").read_bytes())["topics"]
    topics = msgspec.convert(locked, list[LockedTopic])
    top_level = {topic.name: lineages(topics)[topic.slug][0] for topic in topics}
    area = {paper["id"]: areas[paper["sources"][0]["line"] - 1] for paper in papers}
    mains = [top_level[paper["topics"][0]] for paper in papers]
    hits = [sum(area[id] == area[paper["id"]] for id in paper["related"][:5]) for paper in papers]
    yield Figure("IJCAI, AMI", adjusted_mutual_information(mains, list(area.values())), 0.29)
    yield Figure("IJCAI, related precision@5", statistics.mean(hits) / 5, 0.545)


def names_kept(lines: Sequence[str]) -> float:
    """The share of topic names that outlast the refit after a fifth more papers."""
    with tempfile.TemporaryDirectory() as folder:
        catalog = make_catalog(Path(folder), lines[: len(lines) * 5 // 6])
        subprocess.run(PAPERSHELF, cwd=catalog, stdout=sys.stderr, check=True)
        before = {name for paper in export(catalog) for name in paper["topics"]} - {"Other"}
        (catalog / "content" / "papers.jsonl").write_text("".join(lines), "utf-8")
        subprocess.run([*PAPERSHELF, "--refit"], cwd=catalog, stdout=sys.stderr, check=True)
        after = {name for paper in export(catalog) for name in paper["topics"]}
    return len(before & after) / len(before)


def export(catalog: Path) -> list[dict[str, Any]]:
    output = subprocess.check_output([*PAPERSHELF, "export", "--format", "jsonl"], cwd=catalog)
    return [json.loads(line) for line in output.splitlines()]


def adjusted_mutual_information(ours: Sequence[str], theirs: Sequence[str]) -> float:
    """Normalised by the arithmetic mean of the two entropies."""
    total, rows, columns = len(ours), Counter(ours), Counter(theirs)

    def information(shared: int, row: int, column: int) -> float:
        return shared / total * math.log(total * shared / (row * column))

    cells = Counter(zip(ours, theirs, strict=True))
    mutual = sum(information(count, rows[a], columns[b]) for (a, b), count in cells.items())
    by_chance = sum(
        math.comb(row, shared)
        * math.comb(total - row, column - shared)
        / math.comb(total, column)
        * information(shared, row, column)
        for row in rows.values()
        for column in columns.values()
        for shared in range(1, min(row, column) + 1)
    )
    entropy = sum(information(size, size, size) for size in (*rows.values(), *columns.values())) / 2
    return (mutual - by_chance) / (entropy - by_chance)


if __name__ == "__main__":
    for figure in figures(Path(sys.argv[1]).resolve()):
        print(f"{figure.name:<36}{figure.value:.3f}", flush=True)
