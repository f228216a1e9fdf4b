"""The values that the lock stores. Their fields, and how digests are made, are a file format."""

import base64
import datetime
import enum
import hashlib
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.model import LockedTopic, TopicState

LOCK_FILE = "papershelf.lock"
FORMAT = 3


class KeyKind(enum.StrEnum):
    """What identifies a paper. No value is the start of another."""

    # Blocking keys: only records that share one can merge.
    CLAIM = "claim"
    DOI = "doi"
    ARXIV = "arxiv"
    TITLE_AND_AUTHOR = "title"
    TITLE_AND_URL = "listed"
    ABSTRACT = "abstract"
    # Weak keys: enough to know a locked paper again when its blocking keys have changed.
    TITLE = "name"
    URL = "url"
    AUTHORS = "by"
    CONTENT = "same"


# These become the names of folders and files.
NAME = r"^[a-z0-9][a-z0-9._-]*\Z"
SITE_PATH = r'^(?:(?!\.)[^\x00-\x1f<>:"/\\|?*]+(?:/|\Z))+\Z'
SitePath = Annotated[str, Meta(pattern=SITE_PATH)]
SpelledKey = Annotated[str, Meta(pattern=f"^(?:{'|'.join(KeyKind)}):")]


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def tag(text: str) -> str:
    """Six characters that stand for a path, a name or a key, and cannot be read."""
    digest = hashlib.sha256(text.encode("utf-8", "replace")).digest()
    return base64.urlsafe_b64encode(digest[:6])[:6].decode()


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
    """What identifies the curator's record and the abstracts in its `claims`."""
    called: str = ""
    """The tags, with spaces between, of what its sources call it, such as a BibTeX key."""
    citations: tuple[Citation, ...] = ()
    was: tuple[str, ...] = ()
    """Its earlier states, so that it is known again when an edit is undone."""
    topics: tuple[str, ...] = ()
    fitted: bool = False
    lists: str = ""
    """The tags, with spaces between, of the lists that it is on, or was on when they went."""
    redirect_from: tuple[SitePath, ...] = ()
    """Its addresses in the site that this one replaced."""
    hides: int = 0
    """For a hidden paper, how many imported records it has."""
    gone: bool = False
    """Only ever stored under seal."""
    moved_to: str = ""

    @property
    def has_page(self) -> bool:
        return not self.gone and not self.moved_to

    @property
    def state(self) -> str:
        return state_of(self.keys or self.own_keys, self.citations)


class SealedPaper(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """The entry of a paper that has no page."""

    id: str
    """A digest of the paper's."""
    slots: dict[str, Annotated[bytes, Meta(min_length=12, max_length=12)]]
    """The key to `entry`, once for each thing that opens it."""
    entry: bytes


class LockedList(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    path: SitePath
    """Sealed, this and `moved_to` are tags."""
    owner: str = ""
    """The tag of its index and name. Empty where that is not known."""
    moved_to: str = ""

    @property
    def is_sealed(self) -> bool:
        return not self.path.endswith("/")

    @property
    def tag(self) -> str:
        return self.path if self.is_sealed else tag(self.path)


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
    """That of the file that it was read from."""
    topics: tuple[LockedTopic, ...] = ()
    papers: tuple[LockedPaper, ...] = ()
    lists: tuple[LockedList, ...] = ()
    sealed: tuple[SealedPaper, ...] = ()
    abstracts: tuple[LockedAbstract, ...] = ()
    conflict: Conflict | None = None
    """Never stored."""

    def pages(self) -> list[str]:
        """The address of every paper and list that has a page."""
        papers = [paths.paper(paper.id) for paper in self.papers if paper.has_page]
        return papers + [one.path for one in self.lists if not (one.is_sealed or one.moved_to)]

    def redirects(self) -> dict[str, str]:
        """Where each of the other addresses leads, unless it is sealed."""
        found = {one.path: one.moved_to for one in self.lists if one.moved_to and not one.is_sealed}
        for paper in self.papers:
            if paper.moved_to and not paper.gone:
                found[paths.paper(paper.id)] = paths.paper(paper.moved_to)
            elif paper.redirect_from and not paper.gone:
                found |= dict.fromkeys(paper.redirect_from, paths.paper(paper.id))
        return found

    def topic_state(self) -> TopicState:
        return TopicState(
            topics=self.topics,
            assigned={paper.id: paper.topics for paper in self.papers if paper.topics},
            fitted=tuple(paper.id for paper in self.papers if paper.fitted),
        )

    def with_topics(self, state: TopicState) -> "Lock":
        fitted = set(state.fitted)
        papers = tuple(
            replace(paper, topics=state.assigned.get(paper.id, ()), fitted=paper.id in fitted)
            for paper in self.papers
        )
        return replace(self, topics=state.topics, papers=papers)
