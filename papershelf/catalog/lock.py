"""papershelf.lock: what a catalog remembers between builds, so that its URLs and topics last.

It is one JSON object with an entry a line, sorted, so that it reads and merges well in git.
"""

import datetime
import re
from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from papershelf.catalog.keys import KeyKind, short_hash
from papershelf.core import paths
from papershelf.core.model import LockedTopic, TopicState
from papershelf.core.problems import BuildError, Location, error

LOCK_FILE = "papershelf.lock"
FORMAT = 2
"""Format 1 lacks a paper's `citations` and `was`, and so reads as it is."""

# Ids and slugs become folder names.
NAME = r"^[a-z0-9][a-z0-9._-]*\Z"
SpelledKey = Annotated[str, Meta(pattern=f"^(?:{'|'.join(KeyKind)}):")]


# git's conflict markers. In the style diff3, the common ancestor's lines follow `|||||||`.
_MARKER = re.compile(rb"^([<|=>])\1{6}(?: [^\n]*)?\r?$", re.M)


class Citation(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Where a paper was published, which tells it from another of the same title and author."""

    year: int | None = None
    venue: str = ""
    volume: str = ""
    issue: str = ""
    page: str = ""


def state_of(keys: tuple[str, ...], citations: tuple[Citation, ...]) -> str:
    """Names one wording of a paper."""
    return short_hash(msgspec.json.encode([keys, citations]).decode())


class LockedPaper(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    id: Annotated[str, Meta(pattern=NAME)]
    first_seen: datetime.date
    title: str = ""
    keys: tuple[SpelledKey, ...] = ()
    """What identifies the imported records."""
    own_keys: tuple[SpelledKey, ...] = ()
    """What identifies the curator's record and the abstracts that it claims."""
    citations: tuple[Citation, ...] = ()
    was: tuple[str, ...] = ()
    """Its earlier states, so that it is known again when an edit is undone."""
    topics: tuple[str, ...] = ()
    fitted: bool = False
    gone: bool = False
    moved_to: str = ""

    @property
    def has_page(self) -> bool:
        return not self.gone and not self.moved_to

    @property
    def state(self) -> str:
        return state_of(self.keys or self.own_keys, self.citations)

    def succeeding(self, before: "LockedPaper") -> "LockedPaper":
        """This entry, remembering what it was."""
        keys = before.keys or before.own_keys
        is_same = keys == (self.keys or self.own_keys) and before.citations in (self.citations, ())
        if not keys or is_same:
            return self
        return replace(
            self, was=tuple(sorted({*self.was, *before.was, before.state} - {self.state}))
        )


class LockedAbstract(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A bare abstract, remembered so that an edit of it can be told from a new one."""

    fingerprint: str
    was: tuple[str, ...] = ()
    """Its fingerprints before it was edited."""
    trigrams: str = ""


class Conflict(Struct, frozen=True):
    """git's conflict markers were in the lock as it was read."""

    line: int
    displaced: tuple[LockedPaper, ...]
    """The entries of one side whose ids the other side has too, in another state."""


class Lock(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    topics: tuple[LockedTopic, ...] = ()
    papers: tuple[LockedPaper, ...] = ()
    abstracts: tuple[LockedAbstract, ...] = ()
    conflict: Conflict | None = None
    """Never stored."""

    def essentials(self) -> "Lock":
        """What `--locked` guards: the rest only helps to recognise a paper after an edit."""
        papers = tuple(replace(paper, citations=(), was=()) for paper in self.papers)
        return replace(self, format=FORMAT, papers=papers)

    def topic_state(self) -> TopicState:
        return TopicState(
            topics=self.topics,
            assigned={paper.id: paper.topics for paper in self.papers if paper.topics},
            fitted=tuple(paper.id for paper in self.papers if paper.fitted),
        )

    def line_of(self, path: str) -> int:
        """The line on which `dump_lock` puts the entry for a page."""
        topics = [paths.topic(topic.slug) for topic in self.topics]
        papers = [paths.paper(paper.id) for paper in self.papers]
        return ["format", "topics", *topics, "end", "papers", *papers].index(path) + 1

    def with_topics(self, state: TopicState) -> "Lock":
        fitted = set(state.fitted)
        papers = tuple(
            replace(paper, topics=state.assigned.get(paper.id, ()), fitted=paper.id in fitted)
            for paper in self.papers
        )
        return Lock(FORMAT, state.topics, papers, self.abstracts)


class _Version(Struct):
    format: int


def dump_lock(lock: Lock) -> bytes:
    def section(name: str, entries: Iterable[Struct]) -> bytes:
        lines = b",".join(b"\n" + msgspec.json.encode(entry) for entry in entries)
        return b'"%s": [%s\n]' % (name.encode(), lines)

    sections = (section(name, getattr(lock, name)) for name in ("topics", "papers", "abstracts"))
    return b'{"format": %d,\n%s}\n' % (FORMAT, b",\n".join(sections))


def parse_lock(content: bytes) -> Lock:
    content = content.removeprefix(b"\xef\xbb\xbf")
    markers = list(_MARKER.finditer(content)) if b"<<<<<<<" in content else []
    if not re.fullmatch(rb"(<\|?=>)+", b"".join(marker[1] for marker in markers)):
        return _decode(content)
    ours, theirs = (_decode(_side(content, opening)) for opening in (b"<", b"="))
    return _union(ours, theirs, content.count(b"\n", 0, markers[0].start()) + 1)


def _side(content: bytes, opening: bytes) -> bytes:
    """One side's lock. The other's lines are left blank, so that an error has the right line."""
    first, *rest = _MARKER.split(content)
    parts = [first]
    for marker, lines in zip(rest[::2], rest[1::2], strict=True):
        parts.append(lines if marker in (opening, b">") else b"\n" * lines.count(b"\n"))
    return b"".join(parts)


def _union(ours: Lock, theirs: Lock, line: int) -> Lock:
    """Every entry of both sides. The build then sees what has become of each."""
    papers, displaced = {paper.id: paper for paper in ours.papers}, []
    for paper in theirs.papers:
        # The first to have an id keeps it, and a redirect is the later news of one paper.
        kept, other = sorted(
            (papers.get(paper.id, paper), paper), key=lambda one: (one.first_seen, not one.moved_to)
        )
        papers[paper.id] = replace(kept, was=tuple(sorted({*kept.was, *other.was})))
        if kept is not other and kept.state != other.state and other.state not in kept.was:
            displaced.append(other)
    topics = {topic.slug: replace(topic, found=False) for topic in theirs.topics}
    had_page = {topic.slug for topic in theirs.topics if not topic.unlisted}
    topics |= {
        t.slug: replace(t, unlisted=t.unlisted and t.slug not in had_page) for t in ours.topics
    }
    abstracts = {abstract.fingerprint: abstract for abstract in theirs.abstracts + ours.abstracts}
    return Lock(
        FORMAT,
        tuple(topics[slug] for slug in sorted(topics)),
        tuple(papers[id_] for id_ in sorted(papers)),
        tuple(abstracts[name] for name in sorted(abstracts)),
        Conflict(line, tuple(displaced)),
    )


def _decode(content: bytes) -> Lock:
    try:
        version = msgspec.json.decode(content, type=_Version).format
        if version > FORMAT:
            cause = f"the lock has format {version}, and this papershelf reads up to {FORMAT}"
            raise error(Location(LOCK_FILE), cause, "upgrade papershelf")
        lock = msgspec.json.decode(content, type=Lock)
    except (ValueError, RecursionError) as invalid:
        raise _damaged(str(invalid), _line_of(str(invalid), content)) from None
    if version < 1:
        raise _damaged(f"there is no format {version}", 1)
    _check_names(content, "id", [paper.id for paper in lock.papers])
    _check_names(content, "slug", [topic.slug for topic in lock.topics])
    return lock


def _check_names(content: bytes, field: str, names: list[str]) -> None:
    seen, is_name = set(), re.compile(NAME).match
    for name in names:
        if name in seen or not is_name(name):
            line = content.count(b"\n", 0, content.rfind(f'"{field}":"{name}"'.encode())) + 1
            raise _damaged(f"the {field} `{name}` is repeated or malformed", line)
        seen.add(name)


def _line_of(message: str, content: bytes) -> int:
    if byte := re.search(r"\(byte (\d+)\)", message):
        return content.count(b"\n", 0, int(byte[1])) + 1
    if entry := re.search(r"`\$\.(\w+)\[(\d+)\]", message):
        start = content.find(f'"{entry[1]}": ['.encode())
        return content.count(b"\n", 0, start) + int(entry[2]) + 2
    return content.rstrip().count(b"\n") + 1 if "truncated" in message else 1


def _damaged(cause: str, line: int) -> BuildError:
    remedy = "restore it from version control, or delete it and lose the URLs that it remembers"
    return error(Location(LOCK_FILE, line), f"the lock is damaged ({cause})", remedy)
