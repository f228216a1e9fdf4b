"""What a reader gives: entries of plain strings, and complaints about what it could not read."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from msgspec import Struct, defstruct

from papershelf.core.fields import FIELDS, PARTS, Field
from papershelf.text import Dialect, Name

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 500 * MEGABYTE
MAX_RECORD_BYTES = MEGABYTE
MAX_EXPANSION_BYTES = 10 * MEGABYTE
MAX_DEPTH = 100


STATED = FIELDS | PARTS
"""All that an entry can hold."""
KEYS = (*(name for name, field in FIELDS.items() if not field.derived), "date")
"""The keys of our own format."""


class _Entry(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False, tag=True):
    dialect: Dialect = "mixed"
    own: bool = False
    """Typed for papershelf rather than exported, so nothing in its text is private."""
    raw: dict[str, tuple[str, ...]] = {}
    """The record's keys or columns under the source's own names, for the configuration to use."""
    unread: tuple[str, ...] = ()
    """Those that the reader had no use for, leaving out the format's bookkeeping."""
    likely: dict[str, str] = {}
    """By field, the unread key that seems to hold it, going by its values in the whole file."""
    is_dated_by_name: bool = False
    """Its export gives the venue and year in the file's name, as in iclr2018.json."""


def _as_spelled(field: Field) -> tuple[Any, Any]:
    """The type and the default of a field in an entry."""
    shapes: dict[str, tuple[Any, Any]] = {
        "person": (tuple[str | Name, ...] | str, ()),  # one item a person, or all in one string
        "link": (tuple[tuple[str, str], ...], ()),
        "path": (tuple[tuple[str, ...], ...], ()),
        "slot": (tuple[dict[str, str], ...], ()),
        "table": (dict[str, tuple[str, ...]], {}),
    }
    return shapes.get(field.form, (tuple[str, ...], ()) if field.many else (str, ""))


if TYPE_CHECKING:

    class Entry(_Entry, frozen=True):
        """One record as its file spells it: each of `STATED`, in strings."""

        def __init__(self, **values: Any) -> None: ...
        def __getattr__(self, name: str) -> Any: ...

else:
    _SPELLED = [(name, *_as_spelled(field)) for name, field in STATED.items()]
    Entry = defstruct("Entry", _SPELLED, bases=(_Entry,), module=__name__, kw_only=True)

EXPORTED_ID = "papershelf_id"
"""The field in which our BibTeX, RIS, CSL and CSV exports keep look-alike papers apart."""


class Complaint(Struct, frozen=True, gc=False, tag=True):
    """A problem that does not know its file and line yet."""

    cause: str
    remedy: str
    skips: int = 0
    """How many records it stands for that could not be read."""
    once: bool = False
    """Said once a file, however many records have it."""
    severity: Literal["notice", "warning"] = "warning"
    counted: bool = False
    """Said once a file, with the number of times that it applies."""
    excludes: bool = False
    """It stands for a record that is left out on purpose."""


class Explanation(Struct, frozen=True, gc=False, tag=True):
    """What a reader made of one key, column or pattern. Only `--explain` shows it."""

    subject: str
    """Such as "Language" or "**title**, authors, [link]"."""
    meaning: str
    """Such as "title". Empty for a key that the reader left."""
    sort: Literal["format", "key", "pattern"] = "key"
    example: str = ""


Item: TypeAlias = Entry | Complaint | Explanation
Items: TypeAlias = Iterator[tuple[int, Item]]
"""Each with its line."""

Object: TypeAlias = dict[str, Any]
Found: TypeAlias = tuple[int, Object]
Objects: TypeAlias = Iterable[tuple[int, Object | Complaint | None]]


def not_public(key: str, value: str) -> Complaint:
    cause = f"left out as not public, since {quoted(key)} is {value}"
    remedy = "to publish it, change that"
    return Complaint(cause, remedy, severity="notice", counted=True, excludes=True)


def broken(cause: str, remedy: str) -> Complaint:
    return Complaint(f"record skipped: {cause}", remedy, skips=1)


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
    value = value.replace("\n", " ")
    return f"`{value}`" if len(value) <= 60 else f"`{value[:57]}...`"
