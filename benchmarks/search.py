"""Measure a built site's search: its cost, its ranking, and how it feels to type in.

python -m benchmarks.search SITE [SOURCE]
"""

import importlib.util
import json
import math
import random
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lunr.stop_word_filter import WORDS as STOP_WORDS

from papershelf.search.words import term, words

REPOSITORY = Path(__file__).resolve().parent.parent
SEARCH_BENCH = REPOSITORY.parent / "shared" / "bench" / "search_bench.py"

K1, B = 1.2, 0.75
TYPED = ["large language model", 'learning -survey "neural network"', "difusion year:2020.."]
QUESTIONS = [
    "how can a legged robot learn to walk over rough ground without falling",
    "why do very large neural networks generalize although they can memorize noise",
    "how to make a language model follow instructions with little labelled data",
    "what protects an image classifier against small adversarial changes",
    "can a model explain its own predictions in a way that doctors trust",
    "teaching a robot arm to fold clothes by watching videos of people",
    "ways to estimate the depth of a street scene from a single photograph",
    "how fast does gradient descent converge when the gradients are noisy",
    "translating between rare languages that have almost no parallel text",
]
KEY_INTERVAL_MS = 120
# A browser reports only tasks of 50 ms and more, so the lengths come from a trace.
TRACED = ["toplevel", "devtools.timeline", "disabled-by-default-devtools.timeline"]


def cost(site: Path) -> dict[str, float]:
    """`median_kb`, `max_kb` and `median_ms` of a cold search on a slow link."""
    bench = _search_bench()
    return dict(bench.cost(site, bench.QUERIES))


def question_kb(site: Path) -> float:
    """The median size of a cold question. Unlike `cost`, it lets the peer find nothing."""
    bench, sizes = _search_bench(), []
    with bench.browsing(site) as (host, browser):
        for question in QUESTIONS:
            with browser.new_context() as context:
                host.sent = []
                bench.search(context.new_page(), host, question)
                sizes.append(sum(host.sent) / 1000)
    return round(statistics.median(sizes), 1)


def relevance(site: Path, collection: Path) -> dict[str, float]:
    """`ndcg_at_10`, `queries` and `without_results`, for a site built from `docs.jsonl`."""
    return dict(_search_bench().relevance(site, collection))


def half_blanked(collection: Path, half: int) -> list[str]:
    """The collection's records, with every other abstract left out from number `half`, 0 or 1."""
    documents = _records(collection / "docs.jsonl")
    for document in documents[half::2]:
        document.pop("abstract", None)
    return [json.dumps(document) + "\n" for document in documents]


def plain_bm25(lines: Sequence[str], collection: Path) -> float:
    """nDCG@10 of textbook BM25 over title and abstract, with our stems and stop words."""
    texts = {
        document["id"]: Counter(
            _terms(f"{document.get('title', '')} {document.get('abstract', '')}")
        )
        for document in map(json.loads, lines)
    }
    mean_length = statistics.mean(counts.total() for counts in texts.values())
    frequencies = Counter(one for counts in texts.values() for one in counts)
    weights: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for id_, counts in texts.items():
        norm = K1 * (1 - B + B * counts.total() / mean_length)
        for one, count in counts.items():
            idf = math.log(1 + (len(texts) - frequencies[one] + 0.5) / (frequencies[one] + 0.5))
            weights[one][id_] = idf * count * (K1 + 1) / (count + norm)

    relevant = defaultdict(set)
    for row in (collection / "qrels.tsv").read_text("utf-8").splitlines():
        query_id, id_, _grade = row.split("\t")
        relevant[query_id].add(id_)
    discounts = [1 / math.log2(rank + 2) for rank in range(10)]
    ndcgs = []
    for query in _records(collection / "queries.jsonl"):
        if wanted := relevant[query["id"]]:
            scores: Counter[str] = Counter()
            for one in _terms(query["text"]):
                scores.update(weights[one])
            best = zip(discounts, scores.most_common(10), strict=False)
            gain = sum(discount for discount, (id_, _) in best if id_ in wanted)
            ndcgs.append(gain / sum(discounts[: len(wanted)]))
    return round(statistics.mean(ndcgs), 3)


def pasted_titles(site: Path, source: Path, sample: int = 300) -> dict[str, float]:
    """The share of titles that put their own paper first, for a site built from `source`."""
    export = [sys.executable, str(REPOSITORY / "build.py"), "export", "--format=jsonl", str(source)]
    lines = subprocess.run(export, check=True, capture_output=True).stdout.splitlines()
    papers = [json.loads(line) for line in random.Random(0).sample(lines, min(sample, len(lines)))]
    bench = _search_bench()
    with bench.browsing(site) as (host, browser):
        page = browser.new_page()
        first = sum(bench.search(page, host, one["title"])[:1] == [one["id"]] for one in papers)
    return {"titles": len(papers), "share_first": round(first / len(papers), 4)}


def typing(site: Path) -> dict[str, float]:
    """`longest_task_ms` and `longest_task_cpu_ms` on the main thread, typing key by key."""
    bench = _search_bench()
    with bench.browsing(site) as (host, browser):
        page = browser.new_page()
        bench.search(page, host, "")
        page.wait_for_selector("#facets input")
        browser.start_tracing(page=page, categories=TRACED)
        for query in TYPED:
            page.fill("#q", "")
            page.locator("#q").press_sequentially(query, delay=KEY_INTERVAL_MS)
            page.wait_for_function("query => results.dataset.query === query", arg=query)
        page.wait_for_timeout(500)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    # The page's thread is the one that was handed the keys.
    keys = (event for event in events if event["name"] == "EventDispatch")
    thread = next(
        (key["pid"], key["tid"]) for key in keys if key["args"]["data"]["type"] == "keydown"
    )
    tasks = [e for e in events if e["name"] == "RunTask" and (e["pid"], e["tid"]) == thread]
    return {
        name: round(max(task.get(clock, 0) for task in tasks) / 1000, 1)
        for name, clock in (("longest_task_ms", "dur"), ("longest_task_cpu_ms", "tdur"))
    }


def _records(path: Path) -> list[dict[str, str]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def _terms(text: str) -> list[str]:
    return [term(word) for word in words(text) if word not in STOP_WORDS]


def _search_bench() -> Any:
    spec = importlib.util.spec_from_file_location("search_bench", SEARCH_BENCH)
    if not (SEARCH_BENCH.is_file() and spec and spec.loader):
        raise SystemExit(f"{SEARCH_BENCH} is missing; the search benchmarks need it")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


if __name__ == "__main__":
    folder, *sources = map(Path, sys.argv[1:])
    titles = pasted_titles(folder, sources[0]) if sources else {}
    print(json.dumps(cost(folder) | typing(folder) | titles))
