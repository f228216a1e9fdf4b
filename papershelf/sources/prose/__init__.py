"""Reads text and Markdown files: paper lists here, and listings of abstracts in `listing`.

A paper list is a README or a pasted list of references. It is parsed into the *blocks* that it
shows: headings, items, paragraphs and table rows. Blocks are grouped into *entries*, each of
which may be a paper. An entry's *title* is chosen by the pattern of its whole list, and what
stands around the title is its *description*: a *byline* of authors, an *imprint* with the venue
and date, links, and *labelled* lines or cells. The headings above it give its topic or its year.

    choice -> blocks -> tables, wrapping -> grouping -> sections (titles, details) -> papers

Those modules take a while to load, so they are imported only when there is such a file.
"""

import re
from pathlib import Path

from papershelf.sources.entry import Items
from papershelf.sources.values import Columns

_TABLE_RULE = re.compile(r"^[ |:]*-[ :-]*\|[ |:-]*$", re.M)


def has_markdown_table(head: str) -> bool:
    """Whether it is more than a table of plain cells, which reads like any spreadsheet."""
    from papershelf.sources.syntax.frontmatter import has_front_matter

    is_marked_up = "](" in head or re.search(r"^#+ ", head, re.M)
    return bool(is_marked_up and _TABLE_RULE.search(head)) and not has_front_matter(head)


def read_text(text: str, columns: Columns) -> Items:
    from papershelf.sources.prose.choice import read_list_or_listing

    return read_list_or_listing(text, columns)


def list_title(path: Path) -> str:
    """The heading at the top of a Markdown paper list; nothing for any other file."""
    if path.suffix.lower() not in (".md", ".markdown") or not path.is_file():
        return ""
    from papershelf.sources.prose.choice import top_heading

    return top_heading(path)
