"""The A to Z indexes of authors, venues and collections, and the index of years."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.alphabets import filed, initial
from papershelf.render.groups import Grouping, Groups
from papershelf.render.theme import Page
from papershelf.render.views import Count, Link, Pager, Site

NAMES_A_PAGE = 1000
FEWEST_NAMES_FOR_LETTERS = 40


class Letter(Struct, frozen=True, gc=False):
    label: str
    """Empty when the index is too short to need letters."""
    entries: tuple[Count, ...]


def index_pages(groups: Groups, site: Site) -> Iterator[Page]:
    family_first: dict[str, str] = {}
    for name, printed in groups.names.items():
        # Two names that print alike may be split differently, and neither may win by its order.
        key = f"{name.family}  {name.given}"
        family_first[printed] = min(key, family_first.get(printed, key))
    for grouping in groups.groupings:
        if grouping is groups.years or grouping is groups.filters.get(grouping.key):
            letters = [Letter("", tuple(grouping.counts()))]  # They have an order of their own.
        else:
            sort_keys = family_first if grouping is groups.authors else {}
            letters = _letters(grouping, sort_keys, groups.wording.locale)
        context = {"site": site, "heading": grouping.index.label}
        yield from _pages(grouping.index.path, _packed(letters), context)


def _letters(grouping: Grouping, sort_keys: dict[str, str], locale: str) -> list[Letter]:
    lettered = len(grouping.rows) >= FEWEST_NAMES_FOR_LETTERS
    keys = {n: filed(sort_keys.get(n, n), locale).lstrip("'\"`([ ") for n in grouping.rows}
    letters: defaultdict[str, list[Count]] = defaultdict(list)
    for name in sorted(keys, key=lambda n: f"{'' if keys[n][:1].isalpha() else '#'}{keys[n]}  {n}"):
        count = Count(grouping.links[name], len(grouping.rows[name]))
        letters[initial(keys[name], locale) if lettered else ""].append(count)
    return [Letter(letter, tuple(entries)) for letter, entries in letters.items()]


def _packed(letters: list[Letter]) -> list[list[Letter]]:
    """Fill pages with whole letters where they fit, so that a new name shifts only its letter."""
    pages: list[list[Letter]] = []
    room = 0
    for letter in letters:
        for start in range(0, len(letter.entries), NAMES_A_PAGE):
            entries = letter.entries[start : start + NAMES_A_PAGE]
            if len(entries) > room:
                pages.append([])
                room = NAMES_A_PAGE
            pages[-1].append(Letter(letter.label, entries))
            room -= len(entries)
    return pages


def _pages(path: str, pages: list[list[Letter]], context: dict[str, Any]) -> Iterator[Page]:
    pagers = [Pager(number, len(pages), path) for number in range(1, len(pages) + 1)]
    starts: dict[str, Link] = {}
    for pager, letters in zip(pagers, pages, strict=True):
        for label in (letter.label for letter in letters if letter.label):
            anchor = "other" if label == "#" else label
            starts.setdefault(label, Link(label, f"{pager.path(pager.number)}#letter-{anchor}"))
    for pager, letters in zip(pagers, pages, strict=True):
        own = {"letters": tuple(letters), "alphabet": tuple(starts.values()), "pager": pager}
        yield Page(paths.file_of(pager.path(pager.number)), "names.html", context | own)
