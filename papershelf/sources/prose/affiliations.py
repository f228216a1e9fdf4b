"""Finds the authors' institutions in a list that ends its lines with them, in brackets.

"(Olm Tech, UP)" looks like names or a venue, so only the list as a whole can tell.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from papershelf.sources.prose.blocks import ShownBlock
from papershelf.sources.recognise.venues import KNOWN_VENUE, has_date

FEWEST = 3
SHARE = 0.1
"""Of the brackets, this share must start with an institution. Most are known by short names."""

_LAST_BRACKET = re.compile(r"\((?![a-z])@?([^()]{2,300})\)\.?$")
_INSTITUTION = re.compile(r"[^,;]*\b(?:Univ(?:ersit\w+)?|Institute|Academy|College|Tech|Labs?)\b")


def with_affiliations(blocks: Sequence[ShownBlock]) -> Sequence[ShownBlock]:
    """Each on a labelled line of its own."""
    found = list(map(_last_bracket, blocks))
    sure = sum(bool(_INSTITUTION.match(one[1])) for one in found if one)
    if sure < max(FEWEST, SHARE * sum(map(bool, found))):
        return blocks
    return [_moved(block, one) if one else block for block, one in zip(blocks, found, strict=True)]


def _last_bracket(block: ShownBlock) -> re.Match[str] | None:
    if block.kind != "item" or block.lines[0].label:
        return None
    text = block.lines[0].text
    found = _LAST_BRACKET.search(text.plain, 1)
    if not found or has_date(found[1]) or KNOWN_VENUE.search(found[1]):
        return None
    return None if any(mark.target and mark.end > found.start() for mark in text.marks) else found


def _moved(block: ShownBlock, bracket: re.Match[str]) -> ShownBlock:
    line = block.lines[0]
    before = line._replace(
        text=line.text.slice(0, len(line.text.plain[: bracket.start()].rstrip()))
    )
    named = line._replace(text=line.text.slice(*bracket.span(1)), label="Affiliation", badges=())
    return replace(block, lines=[before, named, *block.lines[1:]])
