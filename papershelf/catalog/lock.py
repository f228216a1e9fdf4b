"""papershelf.lock: what a catalog remembers between builds, so that its URLs and topics last.

It is one JSON object with an entry a line, sorted, so that it reads and merges well in git.
"""

import datetime
import re
from collections.abc import Iterable
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from papershelf.catalog.keys import KeyKind
from papershelf.core import paths
from papershelf.core.model import LockedTopic, TopicState
from papershelf.core.problems import BuildError, Location, error

LOCK_FILE = "papershelf.lock"
FORMAT = 1

# Ids and slugs become folder names.
NAME = r"^[a-z0-9][a-z0-9._-]*\Z"
SpelledKey = Annotated[str, Meta(pattern=f"^({'|'.join(KeyKind)}):")]


class LockedPaper(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    id: Annotated[str, Meta(pattern=NAME)]
    first_seen: datetime.date
    title: str = ""
    keys: tuple[SpelledKey, ...] = ()
    """What identifies the imported records."""
    own_keys: tuple[SpelledKey, ...] = ()
    """What identifies the curator's record and the abstracts that it claims."""
    topics: tuple[str, ...] = ()
    fitted: bool = False
    gone: bool = False
    moved_to: str = ""

    @property
    def has_page(self) -> bool:
        return not self.gone and not self.moved_to


class LockedAbstract(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A bare abstract, remembered so that an edit of it can be told from a new one."""

    fingerprint: str
    was: tuple[str, ...] = ()
    """Its fingerprints before it was edited."""
    trigrams: str = ""


class Lock(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    topics: tuple[LockedTopic, ...] = ()
    papers: tuple[LockedPaper, ...] = ()
    abstracts: tuple[LockedAbstract, ...] = ()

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
            msgspec.structs.replace(
                paper, topics=state.assigned.get(paper.id, ()), fitted=paper.id in fitted
            )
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
