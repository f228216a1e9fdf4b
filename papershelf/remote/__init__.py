"""`papershelf add`: the only code that opens a connection. A build never imports it.

request -> adding, following -> arxiv, crossref, huggingface -> connection   (fetching)
                             -> holdings -> files                            (storing)
"""

from papershelf.remote.adding import add
from papershelf.remote.news import News, Outcome, summary
from papershelf.remote.request import parse_request

__all__ = ["News", "Outcome", "add", "parse_request", "summary"]
