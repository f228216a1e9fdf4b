"""How close derived titles come to the authors' own, as ROUGE-1 F1.

python -m benchmarks.titles DATA
"""

import json
import lzma
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

from benchmarks.build import PAPERSHELF

# From the start of the corpus, which the shipped tables did not learn from.
CORPUS_PAPERS = 1000


def measure(data: Path) -> dict[str, float]:
    """The mean scores on the two listings and on the corpus, given the folder of test data."""
    return {"listings": listings_score(data), "corpus": corpus_score(data)}


def listings_score(data: Path) -> float:
    facts = map(json.loads, (data / "listings-facts.jsonl").read_text("utf-8").splitlines())
    real = {(fact["listing"], fact["position"]): fact["title"] for fact in facts}
    scores = []
    for listing in sorted((data / "listings").glob("*.txt")):
        derived = derived_titles(listing)
        positions = enumerate(sorted(derived), 1)
        scores += [rouge_1(derived[line], real[listing.stem, place]) for place, line in positions]
    if len(scores) != len(real):
        raise SystemExit(f"the listings gave {len(scores)} papers instead of {len(real)}")
    return statistics.mean(scores)


def corpus_score(data: Path) -> float:
    with lzma.open(data / "corpus" / "papers.jsonl.xz", "rt", encoding="utf-8") as lines:
        papers = [json.loads(line) for line in islice(lines, CORPUS_PAPERS)]
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder, "bare.jsonl")
        records = (json.dumps({"abstract": paper["abstract"]}) + "\n" for paper in papers)
        bare.write_text("".join(records), "utf-8")
        derived = derived_titles(bare)
    return statistics.mean(
        rouge_1(derived[line], paper["title"]) for line, paper in enumerate(papers, 1)
    )


def derived_titles(source: Path) -> dict[int, str]:
    """By the line on which each abstract starts."""
    command = [*PAPERSHELF, "export", "--format", "jsonl", str(source)]
    output = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    papers = [json.loads(line) for line in output.splitlines()]
    return {place["line"]: paper["title"] for paper in papers for place in paper["sources"]}


def rouge_1(derived: str, real: str) -> float:
    ours, theirs = (Counter(re.findall("[a-z0-9]+", title.lower())) for title in (derived, real))
    return 2 * (ours & theirs).total() / (ours.total() + theirs.total())


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1])), indent=2))
