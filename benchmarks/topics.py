"""How well topics and related papers agree with the areas of a conference, and how topics last.

python -m benchmarks.topics DATA
"""

import json
import lzma
import math
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.build import PAPERSHELF, make_catalog

# Enough for subtopics, and from the start of the corpus, which the shipped tables never saw.
CORPUS_PAPERS = 3000


def measure(data: Path) -> dict[str, float]:
    """Every figure, given the folder of test data."""
    with (data / "corpus" / "ijcai-areas.jsonl").open(encoding="utf-8") as lines:
        labelled = [json.loads(line) for line in lines]
    with lzma.open(data / "corpus" / "papers.jsonl.xz", "rt", encoding="utf-8") as lines:
        corpus = list(islice(lines, CORPUS_PAPERS))
    areas = [paper.pop("area") for paper in labelled]
    unlabelled = [json.dumps(paper) + "\n" for paper in labelled]
    return agreement(unlabelled, areas) | {
        "names_kept": names_kept(unlabelled),
        "names_kept_with_subtopics": names_kept(corpus),
    }


def agreement(lines: Sequence[str], areas: Sequence[str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        papers = export(make_catalog(Path(folder), lines))
    area = {paper["id"]: areas[paper["sources"][0]["line"] - 1] for paper in papers}
    mains = [paper["topics"][0] for paper in papers]
    hits = [sum(area[id] == area[paper["id"]] for id in paper["related"][:5]) for paper in papers]
    return {
        "ami": adjusted_mutual_information(mains, list(area.values())),
        "topics": len(set(mains)),
        "other_share": mains.count("Other") / len(mains),
        "precision_at_5": statistics.mean(hits) / 5,
    }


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
    print(json.dumps(measure(Path(sys.argv[1])), indent=2))
