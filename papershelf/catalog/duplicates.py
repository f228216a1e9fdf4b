"""Finds papers that are probably one, but that no rule merged. Similarity only ever suggests."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from papershelf.catalog.entity import Entity
from papershelf.catalog.evidence import conflicts
from papershelf.catalog.keys import KeyedRecord
from papershelf.catalog.likeness import (
    Likeness,
    authors_agree,
    compare_titles,
    is_generic,
    shared_wording,
)
from papershelf.catalog.merging import is_preprint
from papershelf.catalog.report import joining_record, listed
from papershelf.core.model import Work
from papershelf.core.problems import Problem

# More papers with one title, link, team or opening sentence are a series or boilerplate.
LARGEST_BLOCK = 4
SAMPLE_CHARS = 60
# Shares of word trigrams: of a copy, of a later draft, and of a text written afresh.
COPIED, REVISED, REWRITTEN = 0.9, 0.5, 0.05
MOST_NOTICES = 5

_INTRODUCTION = re.compile(r"\b[Ww]e (?:propose|introduce|present)\b[^.,:]{0,100}|\b[Oo]ur \S+")
_COINED = re.compile(r"\b[A-Z][a-z0-9]*[A-Z][A-Za-z0-9]+(?![\w-])")


def likely_duplicates(entities: Mapping[str, Entity]) -> list[Problem]:
    """A notice for each group. Papers are compared by their preferred records, within blocks."""
    first: dict[str, str] = {}
    blocks: dict[str, dict[str, None]] = defaultdict(dict)
    for id_, entity in entities.items():
        keyed = _described(entity)
        for key in keyed.weak + _ends(keyed.record):
            if (earlier := first.setdefault(key, id_)) != id_:
                blocks[key] |= {earlier: None, id_: None}
    pairs = {
        pair: ""
        for block in blocks.values()
        if len(block) <= LARGEST_BLOCK
        for pair in itertools.combinations(block, 2)
    }
    pairs |= dict(_sharing_a_name(entities))

    groups: dict[str, tuple[str, ...]] = {}
    reasons: dict[str, str] = {}
    for (one, other), name in pairs.items():
        ours, theirs = groups.get(one, (one,)), groups.get(other, (other,))
        if ours == theirs or not (reason := _resemblance(entities[one], entities[other], name)):
            continue
        # A record that says little may resemble two papers that are plainly not one.
        if not any(_are_two(entities[a], entities[b]) for a in ours for b in theirs):
            groups |= dict.fromkeys(ours + theirs, ours + theirs)
            reasons |= {id_: reason for id_ in (one, other) if id_ not in reasons}
    return sorted(_notice(group, reasons, entities) for group in set(groups.values()))


def _notice(
    group: Iterable[str], reasons: Mapping[str, str], entities: Mapping[str, Entity]
) -> Problem:
    ids = sorted(group, key=lambda id_: (entities[id_].place, id_))
    *earlier, last = (entities[id_].place for id_ in ids)
    why = "; ".join(dict.fromkeys(reasons[id_] for id_ in ids))
    cause = f"this may be the same paper as {listed([*map(str, earlier)])} ({why})"
    return Problem(last, cause, f"if so, {joining_record(ids, entities)}", "notice")


def first_few(notices: list[Problem]) -> list[Problem]:
    if len(notices) <= MOST_NOTICES:
        return notices
    shown, rest = notices[: MOST_NOTICES - 1], notices[MOST_NOTICES - 1 :]
    cause = f"this and {len(rest) - 1:,} more papers may be duplicates too"
    return [*shown, Problem(rest[0].where, cause, "`build --merges` lists them all", "notice")]


def _sharing_a_name(entities: Mapping[str, Entity]) -> Iterator[tuple[tuple[str, str], str]]:
    """A bare abstract that was written afresh still has the name that it gives its method."""
    bare = {id_ for id_, entity in entities.items() if entity.fingerprint}
    blocks: dict[str, dict[str, None]] = defaultdict(dict)
    for id_, entity in entities.items() if bare else ():
        introduction = " ".join(_INTRODUCTION.findall(_described(entity).record.abstract.plain))
        for name in _COINED.findall(introduction):
            blocks[name][id_] = None
    for name, block in blocks.items():
        if len(block) <= LARGEST_BLOCK:
            pairs = itertools.combinations(block, 2)
            yield from ((pair, name) for pair in pairs if bare.intersection(pair))


def _ends(work: Work) -> tuple[str, ...]:
    """A revised abstract mostly keeps its first words or its last."""
    abstract = work.abstract.plain
    return (abstract[:SAMPLE_CHARS], abstract[-SAMPLE_CHARS:]) if abstract else ()


def _described(entity: Entity) -> KeyedRecord:
    """The preferred record, unless that is a curator's that only annotates the paper."""
    for keyed in entity.members:
        if keyed.record.title.plain:
            return keyed
    return entity.members[-1]


def _are_two(first: Entity, second: Entity) -> bool:
    ours, theirs = _described(first), _described(second)
    a, b = ours.record, theirs.record
    is_published = not (is_preprint(a) or is_preprint(b))
    return bool(
        (first.curated_id and second.curated_id)
        or authors_agree(a.authors, b.authors) is False
        # Papers that share an identifier have a warning already, and arXiv gives a paper one id.
        or (a.doi and a.doi == b.doi)
        or (a.arxiv and b.arxiv)
        or compare_titles(a.title.plain, b.title.plain) is Likeness.SEQUEL
        # A conference paper and its journal version are two, and nobody needs to be told.
        or (is_published and {"DOIs", "pages"} & {*conflicts(ours, theirs)})
    )


def _resemblance(first: Entity, second: Entity, name: str) -> str:
    ours, theirs = _described(first), _described(second)
    a, b = ours.record, theirs.record
    titles = compare_titles(a.title.plain, b.title.plain)
    reason = ""
    if titles <= Likeness.MISSPELT and not is_generic(a.title.plain):
        reason = "the same title" if titles is Likeness.SAME else "nearly the same title"
    elif name or titles <= Likeness.REWORDED or set(_ends(a)) & set(_ends(b)):
        wording = shared_wording(a.abstract, b.abstract)
        # Authors reuse much of an abstract from one published paper to the next.
        are_published = all(work.title and work.venue and not is_preprint(work) for work in (a, b))
        if wording >= (COPIED if are_published else REVISED):
            reason = f"their abstracts share {wording:.0%} of their wording"
        elif name and wording >= REWRITTEN:
            reason = f"both abstracts present {name}"
    differences = conflicts(ours, theirs) if reason else []
    return f"{reason}, but other {listed(differences)}" if differences else reason
