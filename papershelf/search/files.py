"""Puts together every file of the search, and the manifest that says where things are."""

import hashlib
import heapq
import math
from collections.abc import Mapping
from importlib import resources

import msgspec
import numpy as np

from papershelf.model import Catalog
from papershelf.runner import Runner
from papershelf.search.facets import write_facets
from papershelf.search.inverted import count_words, invert
from papershelf.search.postings import write_numbers, write_postings
from papershelf.search.rows import ROWS_PER_FILE, row_files, row_sources, write_rows
from papershelf.search.tables import cut_table
from papershelf.search.tokens import searched_fields, tokenise
from papershelf.search.words import RULES

FORMAT = 1
"""Tells a page that was loaded before an upgrade that it cannot read these files."""
SHARDS = {"terms": 6.0, "positions": 1.0, "words": 1.5}
"""Times the root of the number of papers: a bigger catalog gets both more and bigger shards."""
COMMON_WORDS = 10_000


def index_files(catalog: Catalog, runner: Runner) -> dict[str, bytes]:
    """Every generated file of the search, by its path in the site."""
    order, lengths, tables = _index(catalog, runner)
    papers = [catalog.papers[number] for number in order]
    ids = [paper.id for paper in papers]
    rows = [row for batch in runner.map(write_rows, row_sources(catalog)) for row in batch]
    blocks, files = row_files(ids, [rows[number] for number in order])

    counts = tables["words"]
    common = {word: counts[word] for word in heapq.nlargest(COMMON_WORDS, counts, counts.__getitem__)}
    numbered = {
        "ids.json": msgspec.json.encode(ids),
        "facets.json": msgspec.json.encode(write_facets(papers, catalog.topics)),
        "common.json": msgspec.json.encode(common, order="sorted"),
    }
    starts = {}
    for name, table in tables.items():
        starts[name], shards = cut_table(table, math.ceil(SHARDS[name] * len(ids) ** 0.5) or 1)
        numbered |= {f"{name}-{number}.json": shard for number, shard in enumerate(shards)}

    # These files share one numbering of the documents, so they share a folder named after them all.
    build = _digest(numbered)
    files |= {f"{build}/{name}": content for name, content in numbered.items()}
    manifest = {"format": FORMAT, "build": build, "starts": starts, **lengths}
    manifest |= {"blocks": blocks, "rowsPerFile": ROWS_PER_FILE, "rules": RULES}
    files |= {"index.json": msgspec.json.encode(manifest), **_lunr_files()}
    return {f"search/{name}": content for name, content in files.items()}


def _index(
    catalog: Catalog, runner: Runner
) -> tuple[list[int], dict[str, object], dict[str, Mapping[str, str | int]]]:
    """Each document's paper, what the manifest says of lengths, and the tables to be sharded."""
    if not catalog.papers:
        nothing = {"meanLengths": [0, 0], "textLengths": ""}
        return [], dict(nothing), {name: {} for name in SHARDS}
    batches = runner.map(tokenise, [searched_fields(paper) for paper in catalog.papers])
    index = invert(batches)
    distinct, repeats = np.unique(index.text_lengths, return_counts=True)
    lengths = {
        "meanLengths": [float(index.text_lengths.mean()), float(index.author_lengths.mean())],
        "textLengths": write_numbers(np.c_[np.diff(distinct, prepend=0), repeats].ravel()),
    }
    terms, positions = write_postings(index)
    words = count_words(batches)
    return index.order.tolist(), lengths, {"terms": terms, "positions": positions, "words": words}


def _digest(files: Mapping[str, bytes]) -> str:
    hasher = hashlib.sha256()
    for content in files.values():
        hasher.update(content)
    return hasher.hexdigest()[:12]


def _lunr_files() -> dict[str, bytes]:
    folder = resources.files("papershelf_lunr")
    # lunr.js predates modules. Given these two names, it can be imported as one.
    script = b"const module={},exports={};\n%b\n;globalThis.lunr=module.exports;\n"
    return {
        "lunr.js": script % (folder / "lunr.js").read_bytes(),
        "lunr.LICENSE.txt": (folder / "lunr.LICENSE.txt").read_bytes(),
    }
