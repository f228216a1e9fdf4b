"""Suggests which spellings are one person. Only `[[people]]` joins them."""

import itertools
import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from papershelf.core.config import Config
from papershelf.core.model import Paper
from papershelf.core.problems import Problem
from papershelf.text import Name
from papershelf.text.folding import folded_words
from papershelf.text.names import name_key, parse_name

MOST_SUGGESTED = 5
# Among more people than a lab has known, like names prove nothing without a common co-author.
MOST_NAMES_OF_A_LAB = 500
# Only so many of the most prolific authors are compared with the others.
MOST_COMPARED = 500
# Nobody tidies the names of a larger catalog, and looking would slow its every build.
MOST_PAPERS = 5000

Spelling = tuple[str, str]
"""A name's given and family parts."""


def suggest_people(papers: Sequence[Paper], config: Config) -> Iterator[Problem]:
    """At most one notice, which names the people with the most papers."""
    if len(papers) > MOST_PAPERS:
        return
    counts = Counter([(name.given, name.family) for paper in papers for name in paper.authors])
    pairs = set(_alike([name for name, _ in counts.most_common(MOST_COMPARED)], counts))
    papers_of: dict[Spelling, list[Paper]] = {name: [] for pair in pairs for name in pair}
    for paper in papers if pairs else ():
        for name in paper.authors:
            papers_of.get((name.given, name.family), []).append(paper)
    declared = {name_key(parse_name(person.name)) for person in config.people}

    def is_declared(name: Spelling) -> bool:
        return name_key(Name(*name)) in declared

    def is_likely(pair: tuple[Spelling, Spelling]) -> bool:
        ours, theirs = (
            {(name.given, name.family) for paper in papers_of[one] for name in paper.authors}
            for one in pair
        )
        is_backed = len(counts) <= MOST_NAMES_OF_A_LAB or not ours.isdisjoint(theirs)
        return is_backed and pair[1] not in ours and not all(map(is_declared, pair))

    def fullness(name: Spelling) -> tuple[object, ...]:
        return is_declared(name), not _is_initials(name[0]), counts[name], name

    people = defaultdict(list)
    for pair in filter(is_likely, pairs):
        alias, shown = sorted(pair, key=fullness)
        people[shown].append(alias)
    aliases = {alias for others in people.values() for alias in others}
    ranked = sorted(people.keys() - aliases, key=lambda name: (-counts[name], name))
    if not ranked:
        return
    spelled = [[str(Name(*n)) for n in (name, *sorted(people[name]))] for name in ranked]
    named = ", ".join(" = ".join(names) for names in spelled[:MOST_SUGGESTED])
    more = f", and {len(ranked) - MOST_SUGGESTED} more" if ranked[MOST_SUGGESTED:] else ""
    first, rest = (json.dumps(part, ensure_ascii=False) for part in (spelled[0][0], spelled[0][1:]))
    yield Problem(
        papers_of[min(people[ranked[0]])][0].sources[0],
        f"some spellings look like one person ({named}{more})",
        f"to join them, write `[[people]]` with `name = {first}` and `aliases = {rest}`",
        "notice",
    )


def _alike(
    chosen: Sequence[Spelling], names: Collection[Spelling]
) -> Iterator[tuple[Spelling, Spelling]]:
    """Pairs with a family name in common whose given names fit, and names written backwards."""
    families = {family.casefold() for _, family in chosen}
    blocks = defaultdict(list)
    for given, family in names:
        if given and family.casefold() in families:
            blocks[family.casefold(), given[0].casefold()].append((given, family))
    for name in chosen:
        given, family = name
        block = blocks.get((family.casefold(), given[:1].casefold()), [])
        for other in block:
            if other != name and _fit(given, other[0]):
                # "A. Olm" says nothing where there are an Ada Olm and an Alan Olm.
                short = min(given, other[0], key=len)
                fuller = (one for one, _ in block if one != short and _fit(short, one))
                if all(itertools.starmap(_fit, itertools.combinations(fuller, 2))):
                    yield min(name, other), max(name, other)
        cases = (str, str.title, str.upper)
        for other in {(one(family), two(given)) for one in cases for two in cases}:
            if other in names and other != name:
                yield min(name, other), max(name, other)


def _fit(first: str, second: str) -> bool:
    """Whether two given names differ only by initials, middle names or a hyphen."""
    ours, theirs = folded_words(first), folded_words(second)
    if "".join(ours) == "".join(theirs):
        return True
    # "Wei-Ping" is one name, and not Wei's.
    if (
        len(ours) != len(theirs)
        and "-" in first + second
        and not any(map(_is_initials, (first, second)))
    ):
        return False
    return all(a == b or a == b[0] or b == a[0] for a, b in zip(ours, theirs, strict=False))


def _is_initials(given: str) -> bool:
    return all(len(word) == 1 for word in folded_words(given))
