"""The search index: a lunr index cut by term, so that a query downloads only its own words.

static/js/search/ reads these files, and docs/search.md explains their shape.
"""

from papershelf.search.files import index_files, index_words
from papershelf.search.tokens import searched_fields

__all__ = ["index_files", "index_words", "searched_fields"]
