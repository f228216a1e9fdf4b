"""The keys by which records are linked to each other, and papers to the lock.

Keys and fingerprints are stored in users' files, so how they are made never changes.
"""

import enum
import hashlib
from collections.abc import Iterable

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.model import Record, Work
from papershelf.text import Name, Text
from papershelf.text.folding import folded_words, squeezed

# Shorter "abstracts" are placeholders, such as "No abstract available".
FEWEST_ABSTRACT_WORDS = 8
FEWEST_ABSTRACT_BYTES = 121


class KeyKind(enum.StrEnum):
    """The values are the lock's spelling."""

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


WEAK = frozenset({KeyKind.TITLE, KeyKind.URL, KeyKind.AUTHORS, KeyKind.CONTENT})
NOT_LOCKED = frozenset({KeyKind.CLAIM, KeyKind.TITLE_AND_URL})


class Key(Struct, frozen=True, order=True, array_like=True, gc=False):
    kind: KeyKind
    value: str


class KeyedRecord(Struct, frozen=True, eq=False, gc=False):
    record: Record
    blocking: tuple[Key, ...]
    weak: tuple[Key, ...]

    @property
    def title(self) -> str:
        """Equal for equal titles; empty without one."""
        return self.weak[0].value if self.record.title and self.weak else ""


def keys_of(work: Work) -> tuple[tuple[Key, ...], tuple[Key, ...]]:
    """A record's blocking keys, strongest first, and its weak keys. A missing value gives none."""
    title, families = plain_title(work.title.plain), " ".join(name.family for name in work.authors)
    link = work.url or ("" if paths.is_local(work.pdf) else work.pdf)
    blocking = [Key(KeyKind.DOI, work.doi), Key(KeyKind.ARXIV, work.arxiv)]
    if title and work.authors:
        blocking.append(_title_and_author(title, work.authors[0]))
    if title and link:
        blocking.append(Key(KeyKind.TITLE_AND_URL, short_hash(f"{title} {destination(link)}")))
    blocking += [
        Key(KeyKind.ABSTRACT, fingerprint(abstract))
        for abstract in (work.abstract, *work.other_abstracts)
        if abstract and not (work.title and _is_placeholder(abstract.plain))
    ]
    weak = {KeyKind.TITLE: title, KeyKind.URL: link, KeyKind.AUTHORS: squeezed(families)}
    if not (work.doi or work.arxiv or (work.title and families)):
        # Such records may share a title, and then only the rest tells them apart.
        rest = (work.year, work.venue, work.pages, work.url, work.abstract, work.summary)
        weak[KeyKind.CONTENT] = "|".join(map(str, (work.title, *rest)))
    return (
        tuple([key for key in blocking if key.value]),
        tuple([Key(kind, short_hash(value)) for kind, value in weak.items() if value]),
    )


def title_keys(title: str, authors: Iterable[Name]) -> list[Key]:
    """A title's key, and then the one that it would have with each of these as first author."""
    title = plain_title(title)
    alone = Key(KeyKind.TITLE, short_hash(title))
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


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def of_kind(kind: KeyKind, keys: Iterable[Key]) -> list[Key]:
    return [key for key in keys if key.kind is kind]


def spell(keys: Iterable[Key]) -> tuple[str, ...]:
    """As the lock stores them."""
    return tuple([key.kind + ":" + key.value for key in keys])


def parse_keys(spelled: Iterable[str]) -> tuple[Key, ...]:
    parts = (key.split(":", 1) for key in spelled)
    return tuple(Key(KeyKind(kind), value) for kind, value in parts)


def _title_and_author(title: str, author: Name) -> Key:
    return Key(KeyKind.TITLE_AND_AUTHOR, short_hash(f"{title} {surname(author)}"))


def plain_title(title: str) -> str:
    # The signs keep C, C++ and C# apart.
    return squeezed(title.replace("+", " plus ").replace("#", " sharp "))


def _is_placeholder(abstract: str) -> bool:
    words = abstract.count(" ") + 1
    return words < FEWEST_ABSTRACT_WORDS and len(abstract.encode()) < FEWEST_ABSTRACT_BYTES
