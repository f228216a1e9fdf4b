"""The keys by which records are linked to each other, and papers to the lock.

Keys and fingerprints are stored in users' files, so how they are made never changes.
"""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.model import Record, Work
from papershelf.lock.entries import KeyKind, short_hash
from papershelf.text import Name, Text
from papershelf.text.folding import folded_words, squeezed

# Shorter "abstracts" are placeholders, such as "No abstract available".
FEWEST_ABSTRACT_WORDS = 8
FEWEST_ABSTRACT_BYTES = 121
WEAK = frozenset({KeyKind.TITLE, KeyKind.URL, KeyKind.AUTHORS, KeyKind.CONTENT})
_KINDS = {kind.value: kind for kind in KeyKind}
NOT_LOCKED = (KeyKind.CLAIM, KeyKind.TITLE_AND_URL)

Key: TypeAlias = str
"""A kind and a value as the lock spells them, such as `doi:10.1000/example`."""


class KeyedRecord(Struct, frozen=True, eq=False, gc=False):
    record: Record
    blocking: tuple[Key, ...]
    weak: tuple[Key, ...]
    is_supplement: bool = False
    """It has no title, and adds to a record with its identifier. The lock takes no note of it."""

    @property
    def title(self) -> str:
        """Equal for equal titles; empty without one."""
        return self.weak[0] if self.record.title and self.weak else ""


def keys_of(work: Work) -> tuple[tuple[Key, ...], tuple[Key, ...]]:
    """A record's blocking keys, strongest first, and its weak keys. A missing value gives none."""
    title = plain_title(work.title.plain)
    families = " ".join([name.family for name in work.authors])
    link = work.url or ("" if paths.is_local(work.pdf) else work.pdf)
    blocking, weak = [], []
    if work.doi:
        blocking.append(key_of(KeyKind.DOI, work.doi))
    if work.arxiv:
        blocking.append(key_of(KeyKind.ARXIV, work.arxiv))
    if title and work.authors:
        blocking.append(_title_and_author(title, work.authors[0]))
    if title and link:
        blocking.append(_hashed(KeyKind.TITLE_AND_URL, f"{title} {destination(link)}"))
    for abstract in (work.abstract, *work.other_abstracts):
        if abstract.plain and not (work.title.plain and _is_placeholder(abstract.plain)):
            blocking.append(key_of(KeyKind.ABSTRACT, fingerprint(abstract)))
    if title:
        weak.append(_hashed(KeyKind.TITLE, title))
    if link:
        weak.append(_hashed(KeyKind.URL, link))
    if team := squeezed(families):
        weak.append(_hashed(KeyKind.AUTHORS, team))
    if not (work.doi or work.arxiv or (work.title.plain and families)):
        # Such records may share a title, and then only the rest tells them apart.
        rest = (work.year, work.venue, work.pages, work.url, work.abstract, work.summary)
        weak.append(_hashed(KeyKind.CONTENT, "|".join(map(str, (work.title, *rest)))))
    return tuple(blocking), tuple(weak)


def title_keys(title: str, authors: Iterable[Name]) -> list[Key]:
    """A title's key, and then the one that it would have with each of these as first author."""
    title = plain_title(title)
    alone = _hashed(KeyKind.TITLE, title)
    return [alone, *(_title_and_author(title, author) for author in authors)]


def fingerprint(abstract: Text) -> str:
    """Names an abstract whatever its line breaks, case, punctuation and emphasis."""
    return short_hash(squeezed(abstract.plain) or abstract.plain)


def destination(link: str) -> str:
    """Equal for links that lead to one place."""
    return link.split("://", 1)[-1].removeprefix("www.").removeprefix("./").rstrip("/")


def surname(name: Name) -> str:
    """Sources disagree on where a family name starts, but not on where it ends."""
    return "".join(folded_words(name.family)[-1:])


def key_of(kind: KeyKind, value: str) -> Key:
    return kind + ":" + value


def key_kind(key: Key) -> KeyKind:
    return _KINDS[key[: key.index(":")]]


def key_value(key: Key) -> str:
    return key.partition(":")[2]


def of_kind(kind: KeyKind, keys: Iterable[Key]) -> list[Key]:
    return [key for key in keys if key.startswith(kind)]


def locked_keys(keyed: KeyedRecord) -> tuple[Key, ...]:
    """Those of a record's keys that the lock stores."""
    if keyed.is_supplement:
        return ()
    return (*[key for key in keyed.blocking if not key.startswith(NOT_LOCKED)], *keyed.weak)


def _hashed(kind: KeyKind, text: str) -> Key:
    return kind + ":" + short_hash(text)


def _title_and_author(title: str, author: Name) -> Key:
    return _hashed(KeyKind.TITLE_AND_AUTHOR, f"{title} {surname(author)}")


def plain_title(title: str) -> str:
    # The signs keep C, C++ and C# apart.
    return squeezed(title.replace("+", " plus ").replace("#", " sharp "))


def _is_placeholder(abstract: str) -> bool:
    is_short = len(abstract[:FEWEST_ABSTRACT_BYTES].encode()) < FEWEST_ABSTRACT_BYTES
    return is_short and abstract.count(" ") + 1 < FEWEST_ABSTRACT_WORDS
