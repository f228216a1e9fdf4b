"""Gives every kind of list its addresses: authors, topics, venues, years, a field's values."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.slugs import plainest_first, slugs_for
from papershelf.lock.entries import Lock, LockedList, tag

# difflib's least ratio for two spellings of one person.
RESPELT = 0.6


class Member(Protocol):
    @property
    def id(self) -> str: ...


class Lists(Struct, frozen=True, kw_only=True):
    """All the lists of one kind."""

    index: str
    """The path of their index, such as `authors/`."""
    papers: Mapping[str, Sequence[Member]]
    """By name."""
    wanted: Collection[str]
    """The names that deserve a page. One that had a page, or is an heir, deserves it too."""
    most: int | None = None
    """Only so many get one, the longest first."""
    exempt: Collection[str] = ()
    """These get a page whatever `most` says."""
    search: Callable[[str], str] | None = None
    """The path that stands in for the page of a name that gets none."""
    slugs: Callable[[str], Iterable[str]] = slugs_for
    """The slugs that a name may have, the best first."""
    are_people: bool = False
    """A co-author has the same papers, and yet is no heir."""


class AddressBook:
    """Is given each kind of list in turn, and then has the lock that remembers them all."""

    def __init__(self, lock: Lock) -> None:
        self._lock = lock
        self._entries = {entry.tag: entry for entry in lock.lists}
        self._had: dict[str, set[str]] = defaultdict(set)
        """By tag, the papers that a list had, of those that have a page now."""
        for paper in lock.papers:
            for name in paper.lists.split():
                self._had[name].add(paper.id)
        for path in [name for name in self._had if name.endswith("/")]:
            # It comes from a paper that was sealed.
            self._had[tag(path)] |= self._had.pop(path)
            if entry := self._entries.get(tag(path)):
                self._entries[tag(path)] = replace(entry, path=path)
        self._placed: dict[str, Lists] = {}
        self._pages: dict[str, Sequence[Member]] = {}
        self._settled: dict[str, tuple[LockedList, Collection[str]]] = {}
        """By tag, each entry as this build leaves it, and its papers."""

    def place(self, lists: Lists) -> dict[str, str]:
        """The address of each name that gets a page."""
        if lists.papers:
            self._placed[lists.index] = lists
        named = self._owned(lists, lists.wanted)
        left = [one for one in self._unclaimed(named.values()) if _index(one) == lists.index]
        shares = self._shares(left, lists.papers)
        named |= self._owned(lists, {name for share in shares.values() for name in share})
        for entry in (entry for entry in left if not entry.owner):
            likely = (n for n in shares[entry] if n not in named and _fits(entry.path, lists, n))
            if name := max(plainest_first(likely), key=lambda n: len(shares[entry][n]), default=""):
                named[name] = entry.path
        taken = set(named.values())
        heirs = {e: self._heir(e, shares[e], lists, named) for e in left if e.path not in taken}
        for entry, heir in sorted(heirs.items(), key=lambda pair: pair[0].path):
            # A correction that changes no letter of the slug, such as an accent, keeps the page.
            if heir and heir not in named and _fits(entry.path, lists, heir):
                named[heir] = entry.path
                del heirs[entry]

        deserving = {*lists.wanted, *named, *heirs.values()} - {""}
        by_size = sorted(deserving, key=lambda name: (-len(lists.papers[name]), name))
        chosen = {*by_size[: lists.most], *lists.exempt}
        for name in plainest_first(chosen - named.keys()):
            named[name] = self._free_path(lists, name)

        def target(name: str) -> str:
            if name in chosen:
                return named[name]
            return lists.search(name) if name and lists.search else self._fallback(lists.index)

        for name, path in named.items():
            entry = LockedList(path, _owner(lists, name), "" if name in chosen else target(name))
            self._settled[tag(path)] = entry, [paper.id for paper in lists.papers[name]]
        for entry, heir in heirs.items() if lists.papers else ():
            # From now on it follows its heir, also when its own papers have left.
            ids = [paper.id for paper in lists.papers[heir]] if heir else self._had[entry.tag]
            self._settled.setdefault(entry.tag, (replace(entry, moved_to=target(heir)), ids))
        if not lists.are_people:
            self._pages |= {named[name]: lists.papers[name] for name in chosen}
        return {name: named[name] for name in chosen}

    def close(self) -> tuple[Lock, dict[str, str]]:
        """The lock after this build, and where each address that is no page leads."""
        # Their whole kind is gone, as when a field is renamed.
        left = [one for one in self._unclaimed(()) if one.tag not in self._settled]
        every = Lists(index=paths.PAPERS, papers=self._pages, wanted=())
        pages = {path: path for path in self._pages}
        indexes: dict[str, str] = {}
        for entry, share in self._shares(left, self._pages).items():
            heir = self._heir(entry, share, every, pages, needs_gain=True)
            entry_now = replace(entry, moved_to=heir or self._fallback(_index(entry)))
            ids = [paper.id for paper in self._pages[heir]] if heir else self._had[entry.tag]
            self._settled[entry.tag] = entry_now, ids
            if _index(entry) not in self._placed:
                indexes.setdefault(_index(entry), _index(LockedList(heir)) or paths.PAPERS)

        entries = {name: _sealed(entry) for name, entry in self._entries.items()}
        tags = defaultdict(list)
        for name in sorted(self._settled):
            entries[name], members = self._settled[name]
            for id_ in members:
                tags[id_].append(name)
        lock = replace(
            self._lock,
            topics=tuple(
                topic
                for topic in self._lock.topics
                if not topic.gone or topic.found or tag(paths.topic(topic.slug)) in self._settled
            ),
            papers=tuple([replace(p, lists=" ".join(tags[p.id])) for p in self._lock.papers]),
            lists=tuple(sorted(entries.values(), key=lambda one: (one.is_sealed, one.path))),
        )
        return lock, indexes | lock.redirects()

    def _owned(self, lists: Lists, names: Iterable[str]) -> dict[str, str]:
        """The address that each of these names owns, if the lock can still spell it."""
        owned = {one.owner: one.path for one in self._entries.values() if not one.is_sealed}
        found = ((name, owned.get(_owner(lists, name))) for name in (names if owned else ()))
        return {name: path for name, path in found if path}

    def _unclaimed(self, claimed: Iterable[str]) -> list[LockedList]:
        """The other addresses that still have papers. The rest are sealed in the end."""
        taken = set(claimed)
        return [
            entry
            for name, entry in self._entries.items()
            if not entry.is_sealed and entry.path not in taken and self._had.get(name)
        ]

    def _shares(
        self, entries: Sequence[LockedList], papers: Mapping[str, Sequence[Member]]
    ) -> dict[LockedList, dict[str, set[str]]]:
        """For each entry, which of its papers each name has now."""
        were_on = defaultdict(list)
        for entry in entries:
            for id_ in self._had[entry.tag]:
                were_on[id_].append(entry)
        shares: dict[LockedList, dict[str, set[str]]] = {one: defaultdict(set) for one in entries}
        for name, members in papers.items() if entries else ():
            for paper in members:
                for entry in were_on.get(paper.id, ()):
                    shares[entry][name].add(paper.id)
        return shares

    def _heir(
        self,
        entry: LockedList,
        shares: Mapping[str, set[str]],
        lists: Lists,
        named: Mapping[str, str],
        *,
        needs_gain: bool = False,
    ) -> str:
        """The name that has most of an entry's papers. One that just gained them comes first."""
        if _leads_to(entry, lists.index) and lists.are_people:
            return ""
        half, ranks = len(self._had[entry.tag]) / 2, {}
        for name, share in shares.items():
            path = named.get(name, "")
            if _leads_to(entry, path) or (lists.search and _leads_to(entry, lists.search(name))):
                return name
            own = self._entries.get(tag(path))
            gained = len(share - self._had[own.tag] if own and not own.moved_to else share)
            likeness = difflib.SequenceMatcher(None, _slug(entry.path), _first_slug(lists, name))
            if lists.are_people:
                is_heir = gained > 0 and (name in lists.wanted or likeness.ratio() >= RESPELT)
            else:
                is_heir = gained > 0 or (len(share) > half and not needs_gain)
            if is_heir:
                size = -len(lists.papers[name])
                ties = (likeness.ratio(), size) if lists.are_people else (size, likeness.ratio())
                ranks[name] = gained > half, len(share), gained, ties
        return max(sorted(ranks), key=ranks.__getitem__, default="")

    def _free_path(self, lists: Lists, name: str) -> str:
        for slug in lists.slugs(name):
            path = paths.within(lists.index, slug)
            new = LockedList(path, _owner(lists, name))
            if self._entries.get(tag(path), new).owner in (new.owner, ""):
                break
        self._entries[tag(path)] = new
        return path

    def _fallback(self, index: str) -> str:
        return index if index in self._placed else paths.PAPERS


def _owner(lists: Lists, name: str) -> str:
    return tag(lists.index + name)


def _index(entry: LockedList) -> str:
    return entry.path[: entry.path.rfind("/", 0, -1) + 1]


def _slug(path: str) -> str:
    """Without the digest that sets it apart from a rival's."""
    return path.rstrip("/").rpartition("/")[2].partition("--")[0]


def _first_slug(lists: Lists, name: str) -> str:
    return _slug(next(iter(lists.slugs(name))))


def _fits(path: str, lists: Lists, name: str) -> bool:
    """Whether a name could have been given this path."""
    return _slug(path) == _first_slug(lists, name)


def _leads_to(entry: LockedList, path: str) -> bool:
    return bool(path) and entry.moved_to in (path, tag(path))


def _sealed(entry: LockedList) -> LockedList:
    target = entry.moved_to
    return LockedList(entry.tag, entry.owner, tag(target) if "/" in target else target)
