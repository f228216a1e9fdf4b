"""Reads text and Markdown files: paper lists here, and listings of abstracts in `listing`.

A paper list is a README or a pasted list of references. It is parsed into the *blocks* that it
shows: headings, items, paragraphs and table rows. Blocks are grouped into *entries*, each of
which may be a paper. An entry's *title* is chosen by the pattern of its whole list, and what
stands around the title is its *description*: a *byline* of authors, an *imprint* with the venue
and date, links, and *labelled* lines or cells. The headings above it give its topic or its year.

    blocks -> tables, wrapping -> grouping -> sections (titles, details) -> papers (outline)
"""

import re
from collections import Counter

from papershelf.sources.entry import Items
from papershelf.sources.formats.frontmatter import has_front_matter
from papershelf.sources.formats.listing import LINKED_TITLE, read_listing
from papershelf.sources.formats.lists.blocks import ShownLine
from papershelf.sources.formats.lists.details import describe
from papershelf.sources.formats.lists.outline import ABOUT_THE_LIST
from papershelf.sources.formats.lists.papers import read_list, with_placements
from papershelf.sources.formats.lists.titles import title_candidates
from papershelf.sources.formats.paragraphs import Paragraph, paragraphs
from papershelf.sources.values import Columns
from papershelf.text import Text

SAMPLE = 100_000
"""This many characters at the start of a file tell a paper list from a listing."""
CHARACTERS_A_LINK = 200
"""An abstract has more than these for each Markdown link in it."""
LONGEST_REFERENCE = 700

_TABLE_RULE = re.compile(r"^[ |:]*-[ :-]*\|[ |:-]*$", re.M)
_MARKUP = re.compile(r"\]\(|\]\[|<(?:a|img|br|tr|li|h\d|details)\b|```|\|[ :]*-+[ :]*\|")


def has_markdown_table(head: str) -> bool:
    """Whether it is more than a table of plain cells, which reads like any spreadsheet."""
    is_marked_up = "](" in head or re.search(r"^#+ ", head, re.M)
    return bool(is_marked_up and _TABLE_RULE.search(head)) and not has_front_matter(head)


def read_text(text: str, columns: Columns) -> Items:
    signs: Counter[str] = Counter()
    found = paragraphs(text[:SAMPLE])
    for paragraph in found:
        signs.update(_signs(paragraph))
    if abstracts := signs["abstract"]:
        lacks_abstracts = max(signs["byline"], signs["item"], signs["link"]) >= 2 * abstracts
        is_list = lacks_abstracts or signs["markup"] + signs["reference"] > abstracts / 2
        return (read_list if is_list else read_listing)(text, columns)
    is_described = signs["byline"] + signs["reference"] >= len(found) / 5 > 0
    if is_described or signs["markup"] or signs["readme"]:
        return read_list(text, columns)
    return with_placements(read_listing(text, columns), text)


def _signs(paragraph: Paragraph) -> list[str]:
    """What a paragraph shows of its file, when it is read as a listing's."""
    text = paragraph.text
    links = len(_MARKUP.findall(text))
    if LINKED_TITLE.fullmatch(text) and links == 1:
        return ["link"]
    if links and (paragraph.is_short or len(text) < CHARACTERS_A_LINK * links):
        return ["markup"] * links
    if paragraph.label:
        is_bare_link = paragraph.is_item and paragraph.label == "url"
        return ["readme"] * is_bare_link if paragraph.is_short else ["abstract"]
    if paragraph.level:
        return ["readme"] if ABOUT_THE_LIST.fullmatch(text) else []
    if len(text) <= LONGEST_REFERENCE or re.match(r"[^ ]+, [A-Z]\.|[A-Z]\. ", text):
        lines = [ShownLine(paragraph.line, Text(text[:LONGEST_REFERENCE]))]
        paper = describe(lines, next(iter(title_candidates(lines)), None))
        said = sum(len(remark.plain) for remark in paper.remarks)
        if paper.is_cited and paper.title and said <= len(text) / 3 * ("authors" in paper.values):
            return ["reference"]
        if "authors" in paper.values and not paper.remarks:
            return ["byline"]
    if not paragraph.is_short:
        return ["abstract"]
    return ["item"] * paragraph.is_item + ["readme"] * bool(re.search(r"\\[^\w\s]", text))
