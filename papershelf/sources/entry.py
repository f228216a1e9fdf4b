"""What a reader gives: entries of plain strings, and complaints about what it could not read."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from papershelf.text import Dialect, Name

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_RECORD_BYTES = MEGABYTE
MAX_EXPANSION_BYTES = 10 * MEGABYTE
MAX_DEPTH = 100


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag=True):
    """One record as its file spells it. `clean` makes a `Record` of it."""

    dialect: Dialect = "mixed"
    own: bool = False
    """Typed for papershelf rather than exported, so nothing in its text is private."""
    raw: dict[str, tuple[str, ...]] = {}
    """The record's keys or columns under the source's own names, for the configuration to use."""
    unread: tuple[str, ...] = ()
    """Those that the reader had no use for, leaving out the format's bookkeeping."""
    is_dated_by_name: bool = False
    """Its export gives the venue and year in the file's name, as in iclr2018.json."""

    key: str = ""
    bibtex_key: str = ""

    title: str = ""
    authors: tuple[str | Name, ...] | str = ()
    """One item a person, or all of them in one string. Either may end in "et al."."""
    more_authors: str = ""
    author_note: str = ""
    editors: tuple[str | Name, ...] | str = ()
    abstract: str = ""
    other_abstracts: tuple[str, ...] = ()
    summary: str = ""
    summary_by: str = ""
    notes: str = ""
    kind: str = ""
    genre: str = ""
    retraction: str = ""
    date: str = ""
    year: str = ""
    month: str = ""
    day: str = ""
    venue: str = ""
    volume: str = ""
    issue: str = ""
    pages: str = ""
    publisher: str = ""
    doi: str = ""
    arxiv: str = ""
    url: str = ""
    pdf: str = ""
    links: tuple[str, ...] = ()
    labelled_links: tuple[tuple[str, str], ...] = ()
    """Each a label and an address, or the path of a local file."""
    image: str = ""
    selected: str = ""
    fields: dict[str, tuple[str, ...]] = {}
    """The owner's fields that are published without being declared."""
    keywords: tuple[str, ...] = ()
    collections: tuple[str, ...] = ()
    pin_topics: tuple[str, ...] = ()
    source_topics: tuple[tuple[str, ...], ...] = ()
    id: str = ""
    former_ids: tuple[str, ...] = ()
    claims: tuple[str, ...] = ()
    hidden: str = ""
    attachments: tuple[str, ...] = ()
    checksum: str = ""


KEYS = Entry.__struct_fields__[Entry.__struct_fields__.index("title") :]
"""The keys of our own format."""
LIST_KEYS = frozenset(key for key in KEYS if getattr(Entry(), key) == ()) - {"authors", "editors"}

EXPORTED_ID = "papershelf_id"
"""The field in which our BibTeX, RIS, CSL and CSV exports keep look-alike papers apart."""


class Complaint(Struct, frozen=True, gc=False, tag=True):
    """A problem that does not know its file and line yet."""

    cause: str
    remedy: str
    skips: bool = False
    """It stands for a record that is left out."""
    once: bool = False
    """Said once a file, however many records have it."""
    severity: Literal["notice", "warning"] = "warning"


class Explanation(Struct, frozen=True, gc=False, tag=True):
    """What a reader made of one key, column or pattern. Only `--explain` shows it.

    Equal ones are counted and shown once, with the line and the example of the first.
    """

    subject: str
    """Such as "column `Language`" or "items like **title**, authors, [label](link)"."""
    meaning: str
    """Such as "title" or "title, authors and links". Empty for what was left."""
    example: str = ""


Item: TypeAlias = Entry | Complaint | Explanation
Items: TypeAlias = Iterator[tuple[int, Item]]
"""Each with its line."""


def broken(cause: str, remedy: str) -> Complaint:
    return Complaint(f"record skipped: {cause}", remedy, skips=True)


class UnreadableError(Exception):
    """Nothing can be taken from this file."""

    def __init__(self, cause: str, remedy: str, line: int = 1) -> None:
        super().__init__(cause, remedy, line)
        self.cause, self.remedy, self.line = cause, remedy, line


def too_deep(line: int = 1) -> UnreadableError:
    return UnreadableError(f"nested more than {MAX_DEPTH} levels deep", "flatten it", line)


def too_large() -> UnreadableError:
    cause = f"holds more than the limit of {MAX_FILE_BYTES // MEGABYTE} MB"
    return UnreadableError(cause, "split it into smaller files")


def expands_too_far(what: str, line: int) -> UnreadableError:
    cause = f"{what} expand to more than the limit of {MAX_EXPANSION_BYTES // MEGABYTE} MB"
    return UnreadableError(cause, "write the values out", line)


def quoted(value: str) -> str:
    """A value as a message shows it."""
    return f"`{value}`" if len(value) <= 60 else f"`{value[:57]}...`"
