"""Builds the search index, which static/js/search/ reads in the browser.

A *document* is a paper as the index numbers it. Its text is cut into *words*, and each word is
filed under a *term*, its stem. A word's *postings* say in which documents it occurs, and where.
Together they are an inverted index, which is cut into *shards* of neighbouring terms, so that a
query downloads only its own words. A *facet* is a list of values, such as venues, that narrows the
results, and a *row* is what one result shows. The *manifest* says which file holds what.

docs/search.md describes the files and the ranking.
"""

from collections.abc import Sequence

from papershelf.core.config import Config
from papershelf.core.model import Catalog
from papershelf.core.rows import RowRules
from papershelf.core.runner import Runner
from papershelf.search.files import WordIndex, search_files, word_index
from papershelf.search.inverted import invert
from papershelf.search.rows import row_sources, write_rows
from papershelf.search.tokens import SearchedText, searched_fields, tokenise

__all__ = ["index_files", "index_words", "searched_fields"]


def index_words(texts: Sequence[SearchedText], runner: Runner) -> WordIndex:
    """`texts` has `searched_fields` of each paper, in the catalog's order."""
    return word_index(invert(runner.map(tokenise, texts) or [tokenise([])]))


def index_files(
    catalog: Catalog, config: Config, words: WordIndex, runner: Runner
) -> dict[str, bytes]:
    """Every generated file of the search, by its path in the site."""
    rules = RowRules(catalog.papers, config)
    batches = runner.map(write_rows, row_sources(catalog, config, rules))
    rows = [row for batch in batches for row in batch]
    return search_files(catalog, config, words, rows, rules.byline)
