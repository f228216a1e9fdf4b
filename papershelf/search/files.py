"""Puts together every file of the search, and the manifest that says where things are."""

import hashlib
from collections.abc import Mapping, Sequence

import msgspec
import numpy as np
from msgspec import Struct

from papershelf.core import paths
from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.core.rows import BylineRule
from papershelf.core.table import Table
from papershelf.search.dictionary import dictionary_files
from papershelf.search.facets import find_facets, operators, write_facets
from papershelf.search.inverted import InvertedIndex
from papershelf.search.orders import find_orders
from papershelf.search.postings import write_numbers, write_postings
from papershelf.search.related import DOCUMENTS_PER_FILE, related_files
from papershelf.search.rows import ROWS_PER_FILE, row_files
from papershelf.search.tables import cut_table
from papershelf.search.words import LANGUAGES, RULES

FORMAT = 3
"""Tells a page that was loaded before an upgrade that it cannot read these files."""
SHARDS = {"terms": 8.0, "positions": 1.0, "words": 1.5}
"""Times the root of the number of papers: a bigger catalog gets both more and bigger shards."""
COMMON_WORDS = 10_000


class WordIndex(Struct, frozen=True):
    """The part of the search that needs only the papers' words, and so need not wait for topics."""

    order: list[int]
    """Each document's paper."""
    shards: dict[str, bytes]
    manifest: dict[str, object]


def word_index(index: InvertedIndex) -> WordIndex:
    starts, shards = _shards(index)
    shards |= dictionary_files()
    return WordIndex(index.order.tolist(), shards, {"starts": starts, **_lengths(index)})


def search_files(
    catalog: Catalog, config: Config, words: WordIndex, rows: Sequence[bytes], byline: BylineRule
) -> dict[str, bytes]:
    """`rows` has each paper's, in the catalog's order."""
    papers = [catalog.papers[number] for number in words.order]
    ids = [paper.id for paper in papers]
    facets = find_facets(papers, catalog, config)
    orders = find_orders(papers, Table(catalog, config), config.wording.locale)

    numbered = words.shards | related_files(papers)
    numbered["ids.json"] = msgspec.json.encode(ids)
    numbered["facets.json"] = msgspec.json.encode(write_facets(papers, facets))
    for number, ranks in enumerate(orders.values()):
        numbered[f"order-{number}.json"] = msgspec.json.encode(write_numbers(ranks))
    # These files share one numbering of the documents, so they share a folder named after them all.
    build = _digest(numbered)
    blocks, files = row_files(ids, [rows[number] for number in words.order])

    manifest = {"format": FORMAT, "build": build, **words.manifest}
    manifest |= {"blocks": blocks, "rowsPerFile": ROWS_PER_FILE, "byline": byline}
    manifest |= {"relatedPerFile": DOCUMENTS_PER_FILE, "orders": list(orders)}
    manifest |= {"rules": RULES, "facets": list(facets), "operators": operators(facets)}
    if config.wording.language in LANGUAGES:
        manifest["language"] = config.wording.language
    files |= {f"{build}/{name}": content for name, content in numbered.items()}
    files["index.json"] = msgspec.json.encode(manifest)
    return {paths.SEARCH + name: content for name, content in files.items()}


def _shards(index: InvertedIndex) -> tuple[dict[str, list[str]], dict[str, bytes]]:
    """Where each table's shards start, and the files."""
    terms, positions = write_postings(index)
    counts = index.vocabulary
    common = sorted(sorted(counts, key=counts.__getitem__, reverse=True)[:COMMON_WORDS])
    files = {"common.json": msgspec.json.encode({word: counts[word] for word in common})}
    starts = {}
    tables: list[Mapping[str, str | int]] = [terms, positions, counts]
    for name, table in zip(SHARDS, tables, strict=True):
        starts[name], shards = cut_table(table, int(SHARDS[name] * len(index.order) ** 0.5) + 1)
        files |= {f"{name}-{number}.json": shard for number, shard in enumerate(shards)}
    return starts, files


def _lengths(index: InvertedIndex) -> dict[str, object]:
    lengths, repeats = np.unique(index.text_lengths, return_counts=True)
    totals = int(index.text_lengths.sum()), int(index.author_lengths.sum())
    return {
        "meanLengths": [total / max(1, len(index.order)) for total in totals],
        "textLengths": write_numbers(np.c_[np.diff(lengths, prepend=0), repeats].ravel()),
    }


def _digest(files: Mapping[str, bytes]) -> str:
    hasher = hashlib.sha256()
    for content in files.values():
        hasher.update(content)
    return hasher.hexdigest()[:12]
