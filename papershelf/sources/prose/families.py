"""Tells "Olm, Birch", who are two people, from "Olm, Ada", by the list's other bylines."""

import re
from collections.abc import Sequence

from papershelf.sources.prose.grouping import ListEntry
from papershelf.text.names import PARTICLES

_BETWEEN = re.compile(r",? (?:and|&) |, ")
_OTHERS = re.compile(r",? et al\.$")
_FAMILY = re.compile(r"[^\W\d_](?:[^\W\d_]|['’-])+")
_INVERTED = re.compile(r"[^ ,]+, [^,]+[.,;]|[^ ,]+, \S+ ")


def separate_families(papers: Sequence[ListEntry]) -> list[ListEntry]:
    """Returns the papers whose bylines may be read either way, and stay inverted names."""
    unsure: list[ListEntry] = []
    families = inverted = given = 0
    for one in papers:
        if not (byline := one.paper.values.get("authors")):
            continue
        names = _OTHERS.sub("", byline)
        if not all(map(_is_family, _BETWEEN.split(names))):
            inverted += bool(_INVERTED.match(names))
            given += 1
        elif "," not in names:
            families += 1
        else:
            unsure.append(one)
            # Inverted names come in pairs.
            families += any(run.count(",") % 2 == 0 for run in re.split(",? (?:and|&) ", names))
    if families <= given:
        pairs = (one for one in unsure if one.paper.values["authors"].count(",") == 1)
        return [] if inverted else list(pairs)
    for one in unsure:
        byline = one.paper.values["authors"]
        one.paper.values["authors"] = _BETWEEN.sub("; ", byline)
    return []


def _is_family(name: str) -> bool:
    *particles, last = name.split(" ")
    is_word = bool(_FAMILY.fullmatch(last)) and not last.isupper()
    return is_word and all(word.lower() in PARTICLES for word in particles)
