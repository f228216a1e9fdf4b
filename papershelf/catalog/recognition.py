"""Tells a locked paper that was edited from another paper that took its place.

A correction changes little at once, and a replacement much. So each fact that changed has a cost,
and the less alike the titles are, the less is tolerated.
"""

from msgspec import Struct

from papershelf.catalog.entity import Entity
from papershelf.catalog.keys import key_kind, of_kind, title_keys
from papershelf.catalog.likeness import Likeness, compare_titles, is_generic, venues_differ
from papershelf.lock.entries import Citation, KeyKind, LockedPaper

COSTS = {KeyKind.DOI: 2, KeyKind.ARXIV: 3, KeyKind.ABSTRACT: 1, KeyKind.URL: 1}
NEXT_YEAR_COST, OTHER_YEAR_COST, PLACE_COST, VENUE_COST = 2, 3, 2, 1
# A link in common adds one. A generic title takes one off, and so does a paper that had left.
TOLERANCE = {
    Likeness.SAME: 3,
    Likeness.MISSPELT: 2,
    Likeness.REWORDED: 0,
    Likeness.UNKNOWN: 0,
    Likeness.DIFFERENT: -1,
}
IDENTIFIERS = frozenset({KeyKind.DOI, KeyKind.ARXIV})


class Comparison(Struct, frozen=True):
    shared: set[KeyKind]
    """The kinds of key of which the two have one in common."""
    changed: set[KeyKind]
    """Those of which each has one, and none in common."""
    titles: Likeness
    other_author: bool
    citation_cost: int
    same_key: bool
    """Its source calls it as before."""

    @property
    def cost(self) -> int:
        # A link changes with the identifier that it holds.
        changed = self.changed - {KeyKind.URL} if self.changed & IDENTIFIERS else self.changed
        return self.citation_cost + sum(COSTS.get(kind, 0) for kind in changed)


def compare(entity: Entity, entry: LockedPaper) -> Comparison:
    ours, theirs = {*entity.keys, *entity.own_keys}, {*entry.keys, *entry.own_keys}
    shared = {key_kind(key) for key in ours & theirs}
    changed = ({key_kind(key) for key in ours} & {key_kind(key) for key in theirs}) - shared
    titles = min(compare_titles(record.title.plain, entry.title) for record in entity.records)
    if entry.own_keys and KeyKind.TITLE in shared:
        titles = Likeness.SAME  # The lock shows the curator's title.
    has_new_names = {KeyKind.TITLE_AND_AUTHOR, KeyKind.AUTHORS} <= changed
    other_author = has_new_names and _lost_author(entity, entry)
    costs = (_citation_cost(now, then) for now in entity.citations for then in entry.citations)
    same_key = not set(entity.called).isdisjoint(entry.called.split())
    return Comparison(shared, changed, titles, other_author, min(costs, default=0), same_key)


def is_same_paper(entity: Entity, entry: LockedPaper, found: Comparison) -> bool:
    if found.shared & {*IDENTIFIERS, KeyKind.ABSTRACT}:
        # A book's DOI, a mistyped link and a publisher's blurb are shared by different papers.
        doubts = (
            found.titles > Likeness.UNKNOWN,
            found.other_author,
            bool(found.changed & IDENTIFIERS),
            found.citation_cost > max(NEXT_YEAR_COST + VENUE_COST, OTHER_YEAR_COST),
        )
        return sum(doubts) < 2
    if KeyKind.CONTENT in found.shared and entity.has_content:
        return found.citation_cost == 0
    if found.titles is Likeness.SEQUEL:
        return False
    same_link = KeyKind.URL in found.shared
    if found.other_author:
        is_corrected = found.titles <= Likeness.MISSPELT and (entry.has_page or same_link)
        return is_corrected and found.cost == 0
    if found.titles >= Likeness.REWORDED and not same_link:
        by_the_same = found.titles is Likeness.REWORDED and KeyKind.AUTHORS in found.shared
        return by_the_same and found.cost <= TOLERANCE[found.titles]
    is_reused = is_generic(entry.title) or entity.records[0].kind == "book"
    leeway = 1 if same_link else -is_reused - (not entry.has_page)
    return found.cost <= TOLERANCE[found.titles] + leeway


def is_edited_under_its_key(entity: Entity, entry: LockedPaper, found: Comparison) -> bool:
    """A key such as `olm2020`, or a row's number, may have gone to another work."""
    same_team = KeyKind.AUTHORS in found.shared
    if found.titles <= Likeness.MISSPELT and not is_generic(entry.title):
        return not found.other_author or found.cost <= VENUE_COST
    if found.changed & IDENTIFIERS or found.other_author:
        return False
    pages = {citation.page for citation in entry.citations} - {""}
    if not found.citation_cost and any(citation.page in pages for citation in entity.citations):
        return True
    if found.titles is Likeness.REWORDED and same_team:
        return found.cost <= TOLERANCE[Likeness.SAME]
    if found.titles is Likeness.SEQUEL or found.cost or not entry.has_page:
        return False
    is_named = not any(record.key.isdigit() for record in entity.records)
    has_no_team = not of_kind(KeyKind.AUTHORS, entity.keys + entry.keys)
    return same_team or found.titles <= Likeness.REWORDED or (is_named and has_no_team)


def may_be_retitled(found: Comparison) -> bool:
    """Enough for a hidden paper: hiding another by mistake does less harm than showing it."""
    if found.titles <= Likeness.REWORDED or KeyKind.URL in found.shared:
        return True
    if found.same_key:
        return not (found.other_author and found.citation_cost)
    is_other = found.titles is Likeness.SEQUEL or found.changed & IDENTIFIERS
    is_by_the_same = KeyKind.AUTHORS in found.shared and not is_other
    return is_by_the_same and found.citation_cost <= NEXT_YEAR_COST + VENUE_COST


def _lost_author(entity: Entity, entry: LockedPaper) -> bool:
    """Whether the entry's first author, whom only a hash names, is none of the entity's."""
    names = [name for record in entity.records for name in record.authors]
    title, *with_author = title_keys(entry.title, names)
    for keys in (entry.keys, entry.own_keys):
        if title in keys and any(key_kind(key) is KeyKind.TITLE_AND_AUTHOR for key in keys):
            return set(keys).isdisjoint(with_author)
    return False


def _citation_cost(now: Citation, then: Citation) -> int:
    gap = abs(now.year - then.year) if now.year and then.year else 0
    places = (now.volume, then.volume), (now.issue, then.issue), (now.page, then.page)
    return (
        (OTHER_YEAR_COST if gap > 1 else NEXT_YEAR_COST * gap)
        + PLACE_COST * any(ours and theirs and ours != theirs for ours, theirs in places)
        + VENUE_COST * venues_differ(now.venue, then.venue)
    )
