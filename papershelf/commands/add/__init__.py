"""`papershelf add`: the only code that opens a connection. A build never imports it.

request -> adding, following -> arxiv, crossref, huggingface -> connection   (fetching)
                             -> holdings -> files                            (storing)
"""

from papershelf.commands.add.adding import add
from papershelf.commands.add.news import News, Outcome, summary
from papershelf.commands.add.request import parse_request

__all__ = ["News", "Outcome", "add", "parse_request", "summary"]
