"""Tells a paper list from a listing of abstracts: by its signs, or in doubt by the audit."""

import contextlib
import itertools
import re
from collections import Counter
from pathlib import Path

from papershelf.sources import audit
from papershelf.sources.entry import Explanation, Items, UnreadableError
from papershelf.sources.prose.blocks import ShownBlock, ShownLine, shown_blocks
from papershelf.sources.prose.listing import LINKED_TITLE, read_listing
from papershelf.sources.prose.outline import ABOUT_THE_LIST, ListHeading, name_of
from papershelf.sources.prose.papers import read_list, with_placements
from papershelf.sources.prose.paragraphs import Paragraph, paragraphs
from papershelf.sources.prose.parts import Part, parts_of
from papershelf.sources.syntax.frontmatter import has_front_matter
from papershelf.sources.values import Columns
from papershelf.text import Text

SAMPLE = 100_000
"""This many characters at the start of a file tell a paper list from a listing."""
CHARACTERS_A_LINK = 200
"""An abstract has more than these for each Markdown link in it."""
LONGEST_REFERENCE = 700
TITLE_WITHIN = 5000
SOUND = 0.9
"""A reading with this score needs no rival."""

_BOLD_LABEL = re.compile(r"\*\*[\w ]{2,20}(:\*\*|\*\*:) ")
_MARKUP = re.compile(r"\]\(|\]\[|<(?:a|img|br|tr|li|h\d|details)\b|```|\|[ :]*-+[ :]*\|")


def read_list_or_listing(text: str, columns: Columns) -> Items:
    signs = _signs_in(text)
    if _is_list(signs):
        return read_list(text, columns)
    items = read_listing(text, columns)
    listing = list(items if signs["abstract"] else with_placements(items, text))
    if (signs["link"] or signs["markup"]) and (to_beat := audit.score(listing, text)) < SOUND:
        with contextlib.suppress(UnreadableError):
            if audit.score(listed := list(read_list(text, columns)), text) > to_beat:
                return iter(listed)
    return iter([(1, Explanation("a listing of titles or abstracts", "", "format")), *listing])


def top_heading(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            head = file.read(SAMPLE)
    except (OSError, UnicodeError):
        return ""
    if has_front_matter(head) or not _is_list(_signs_in(head)):
        return ""
    blocks = shown_blocks(head[:TITLE_WITHIN])
    first = next((block for block in blocks if block.kind == "heading" and block.lines), None)
    return name_of(ListHeading(1, 1, first.lines[0].text)) if first and first.depth == 1 else ""


def _is_list(signs: Counter[str]) -> bool:
    if abstracts := signs["abstract"]:
        lacks_abstracts = max(signs["byline"], signs["item"], signs["link"]) >= 2 * abstracts
        return lacks_abstracts or signs["markup"] + signs["reference"] > abstracts / 2
    is_described = signs["byline"] + signs["reference"] >= signs["paragraph"] / 5 > 0
    return is_described or bool(signs["markup"] or signs["readme"])


def _signs_in(text: str) -> Counter[str]:
    """How many paragraphs show each sign, when the file is read as a listing."""
    found = paragraphs(text[:SAMPLE])
    marked = [_markup(one) for one in found]
    signs = Counter(itertools.chain(["paragraph"] * len(found), *filter(None, marked)))
    if signs["markup"] > len(found) / 2:
        return signs
    plain = [one for one, sign in zip(found, marked, strict=True) if sign is None]
    lines = (ShownLine(one.line, Text(one.text[:LONGEST_REFERENCE])) for one in plain)
    parts = parts_of([ShownBlock("paragraph", 0, [line]) for line in lines])
    return signs + Counter(map(_wording, plain, parts))


def _markup(paragraph: Paragraph) -> list[str] | None:
    """The signs in its layout, or None if only its words can tell."""
    text = paragraph.text
    links = len(_MARKUP.findall(text))
    if LINKED_TITLE.fullmatch(text) and links == 1:
        return ["link"]
    if links and (paragraph.is_short or len(text) < CHARACTERS_A_LINK * links):
        return ["markup"] * links
    if paragraph.is_item and not paragraph.label and _BOLD_LABEL.match(text):
        return ["markup"]
    if paragraph.label:
        is_bare_link = paragraph.is_item and paragraph.label == "url"
        return ["readme"] * is_bare_link if paragraph.is_short else ["abstract"]
    if paragraph.level:
        return ["readme"] if ABOUT_THE_LIST.fullmatch(text) else []
    is_long = len(text) > LONGEST_REFERENCE and not re.match(r"[^ ]+, [A-Z]\.|[A-Z]\. ", text)
    return ["abstract"] if is_long else None


def _wording(paragraph: Paragraph, part: Part) -> str:
    paper = part.opening if part.has_title else part.details
    said, has_authors = sum(map(len, paper.remarks)), "authors" in paper.values
    if part.has_title and paper.is_cited and said <= len(paragraph.text) / 3 * has_authors:
        return "reference"
    if has_authors and not said and (paper.title or "," in paper.values["authors"]):
        return "byline"
    if not paragraph.is_short:
        return "abstract"
    return "readme" if re.search(r"\\[^\w\s]", paragraph.text) else "item" * paragraph.is_item
