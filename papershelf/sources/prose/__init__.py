"""Reads text and Markdown files: paper lists here, and listings of abstracts in `listing`.

A paper list is a README, a website's page of publications or a pasted list of references.

    blocks, tables   the headings, items, paragraphs and rows that the file shows
    affiliations     institutions in brackets, set apart before they pass for authors
    parts            each block, with its words labelled as title, authors, venue, tag or remark
    grouping         parts into entries, each under its headings
    sections         which entries are papers
    strays           which of those may be no paper after all, or several
    families         whether "Olm, Birch" is one author or two
    papers, checks   an `Entry` for each, and what the owner should know of the reading

Those modules take a while to load, so they are imported only when there is such a file.
"""

import re
from pathlib import Path

from papershelf.sources.entry import Items
from papershelf.sources.recognise.dates import YEAR
from papershelf.sources.values import Columns

_TABLE_RULE = re.compile(r"^[ |:]*-[ :-]*\|[ |:-]*$", re.M)
_PAGE_OF_PAPERS = re.compile(
    r"^(?:title|permalink|layout) *[:=]\W*(?:\w+ )?"
    r"(?:publications|papers|bibliography|reading[ -]list|research)\W*$",
    re.I | re.M,
)
_KEY_OF_A_PAPER = re.compile(r"^(?:id|authors|abstract|doi|arxiv|venue|year) *[:=]", re.M)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n.*?\n\1[ \t]*$", re.S | re.M)


def has_markdown_table(head: str) -> bool:
    """Whether it is a list that would otherwise pass for a spreadsheet, or for one paper's page."""
    from papershelf.sources.syntax.frontmatter import has_front_matter

    if has_front_matter(head):
        return bool(_above_a_list(head))
    is_marked_up = "](" in head or re.search(r"^#+ ", head, re.M)
    return bool(is_marked_up and _TABLE_RULE.search(head))


def read_text(text: str, columns: Columns) -> Items:
    from papershelf.sources.prose.choice import read_list_or_listing
    from papershelf.sources.prose.papers import read_list

    if matter := _above_a_list(text):
        return read_list("\n" * matter.count("\n") + text[len(matter) :], columns)
    return read_list_or_listing(text, columns)


def _above_a_list(text: str) -> str:
    """The front matter, if it is that of a page such as "Publications" with several dated lines."""
    matter = found[0] if (found := _FRONT_MATTER.match(text)) else ""
    if not _PAGE_OF_PAPERS.search(matter) or _KEY_OF_A_PAPER.search(matter):
        return ""
    return matter if len(re.findall(rf"\b{YEAR}\b.*", text[len(matter) :])) > 2 else ""


def list_title(path: Path) -> str:
    """The heading at the top of a Markdown paper list; nothing for any other file."""
    if path.suffix.lower() not in (".md", ".markdown") or not path.is_file():
        return ""
    from papershelf.sources.prose.choice import top_heading

    return top_heading(path)
