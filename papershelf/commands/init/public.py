"""Makes the public copy of a source: its published papers, and of those only what is shown.

No format's private keys are listed here, since no such list is ever whole. A key is kept if the
papers read differently without it, and a copy is read back to see that it gives the same papers.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from papershelf.core.model import Record
from papershelf.core.problems import Location, Problem
from papershelf.export.jsonl import record_line
from papershelf.export.table import csv_row
from papershelf.sources.copies import ORIGINAL_KEY
from papershelf.sources.decisions import role_of, verdict_of
from papershelf.sources.entry import Entry
from papershelf.sources.formats import suffix_of
from papershelf.sources.keys import by_bare
from papershelf.sources.mapping import match_columns
from papershelf.sources.original import Original, read_original, records_of
from papershelf.sources.rules import Rules
from papershelf.sources.slots import slot_keys
from papershelf.sources.values import Columns, bare
from papershelf.text.names import EMAIL

ROWS_TRIED = 12, 400
"""For each key: a few at first, and more if the copy then reads differently."""
TABLES = (".csv", ".tsv", ".tab", ".xlsx")
PAGES = (".md", ".markdown")
_NOTES = re.compile(r"notes?|extra|annot.*|.*comments?|remarks?")
_ON_A_DISK = re.compile(r"file:/|\b[A-Z]\\?:[\\/]|(?<![\w.])/(home|Users|Volumes)/")

Row: TypeAlias = dict[str, str]
Writer: TypeAlias = Callable[[Sequence[Row]], str]


class Public(NamedTuple):
    content: bytes | None
    """None if the original holds nothing more, and can be copied as it is."""
    suffix: str = ""
    withheld: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()


def public_copy(original: Original, attached: Mapping[str, str]) -> Public:
    """`attached` has the new path of each attachment that is published."""
    if any(record.attachments for record in original.records) and not original.entries[0].own:
        return _own_format(original, attached)
    suffix, entries = suffix_of(original.name), original.entries
    is_whole = not original.left_out and not any(map(_is_secret, original.records))
    is_ours = all(entry.own for entry in entries)
    if is_whole and suffix in PAGES and len(entries) == 1 and _text(original)[:3] in ("---", "+++"):
        # The page of a website is public as it stands. One's own notes on a paper may not be.
        return _page(original) if is_ours and original.unused else Public(None)
    if is_whole and not original.unused and (is_ours or _is_prose(original)):
        return Public(None)
    copies: Iterable[Public | None] = ()
    if suffix in TABLES:
        copies = (_trimmed(original, ".csv", as_csv, most) for most in ROWS_TRIED)
    elif all("entrytype" in entry.raw for entry in entries):
        copies = (_trimmed(original, ".bib", _bibtex, most) for most in ROWS_TRIED)
    return next(filter(None, copies), None) or _own_format(original)


def _text(original: Original) -> str:
    return original.content.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def _is_secret(record: Record) -> bool:
    """With an id, a hidden record must stay, to go on hiding that paper."""
    return record.hidden and not record.id


def _is_prose(original: Original) -> bool:
    """An export that was saved as .txt is known under any name, and a list is not."""
    suffix = suffix_of(original.name)
    if suffix in (".", ".txt", ".text"):
        return not read_original("a.xml", original.content, Rules()).records
    return suffix in PAGES and not EMAIL.search(repr([one.raw for one in original.entries]))


def _page(original: Original) -> Public:
    _, matter, body = ["", *re.split(r"(?m)(?=^---)", _text(original), maxsplit=2)[1:], "", ""][:3]
    for key in {key.partition(".")[0] for key in original.unused}:
        matter = re.sub(rf"(?m)^{re.escape(key)}[ \t]*:.*\n(?:(?:[ \t-].*)?\n)*", "", matter)
    copy = read_original(original.name, (matter + body).encode(), original.rules)
    if copy.unused or copy.records != original.records:
        return _own_format(original)
    return Public(copy.content, suffix_of(original.name), original.unused)


def _trimmed(original: Original, suffix: str, write: Writer, most: int) -> Public | None:
    """In the original's format, if that can say the same and no more."""
    named = _named(original.rules) | ({"entrytype", "key"} if suffix == ".bib" else set())
    # A time that lacks its zone is not read yet, and will be once the zone is set.
    named |= {key for entry in original.entries for key in slot_keys(by_bare(entry), {}).values()}
    # Without `defaults`, which could hide that a key is read.
    rules = Rules(original.rules.columns, waived=("status",), programme=original.rules.programme)
    kept = [at for at, record in enumerate(original.records) if not _is_secret(record)]
    rows = [row_of(original.entries[at], rules.columns) for at in kept]
    keys = list(dict.fromkeys(key for row in rows for key in row))

    def read(some: Sequence[Row]) -> list[Record]:
        return read_original(f"a{suffix}", write(some).encode(), rules).records

    for key in (key for key in reversed(keys) if bare(key) not in named):
        filled = [row for row in rows if row.get(key)]
        doubtful = [row for row in filled if _is_doubtful(key, row[key])]
        tried = (filled if doubtful else filled[:most]) or rows[:1]
        before = read(tried)
        if before == read([_without(row, key) for row in tried]):
            rows = [_without(row, key) for row in rows]
        elif len(blanked := read([row | {key: ""} for row in tried])) == len(before) == len(tried):
            unused = [row for row, a, b in zip(tried, before, blanked, strict=True) if a == b]
            for row in filled if len(unused) == len(tried) else unused:
                if len(unused) == len(tried) or _is_doubtful(key, row[key]):
                    row[key] = ""
    text, records = write(rows), [original.records[at] for at in kept]
    copy = read_original(f"a{suffix}", text.encode(), original.rules)
    is_faithful = copy.records == records and not any(
        _is_doubtful(key, value) and not _words(value) <= _words(repr(record)) | {"doi", "arxiv"}
        for row, record in zip(rows, records, strict=True)
        for key, value in row.items()
        if bare(key) not in named
    )
    if not is_faithful:
        return None
    if suffix == suffix_of(original.name):
        harmless = _words(text) | {"string"} | _words_of_skipped(original, suffix, write)
        if _words(_text(original)) <= harmless:
            return Public(None)
    shown = {key for row in rows for key, value in row.items() if value}
    return Public(text.encode(), suffix, tuple(key for key in original.keys if key not in shown))


def _words_of_skipped(original: Original, suffix: str, write: Writer) -> set[str]:
    """A record that only lacks its title is no secret: its owner corrects it where it is."""
    read = set(map(id, original.entries))
    skipped = [entry for entry in original.every_entry if id(entry) not in read]
    text = write([row_of(one, original.rules.columns) | {"title": "A Title"} for one in skipped])
    titled = read_original(f"a{suffix}", text.encode(), original.rules)
    is_plain = not original.left_out and 0 < len(skipped) == len(titled.records)
    return _words(text) if is_plain and public_copy(titled, {}).content is None else set()


def _is_doubtful(key: str, value: str) -> bool:
    """Only a part of such a value may be shown, as the DOI in a note or a name without its mail."""
    has_address = ("@" in value and EMAIL.search(value)) or _ON_A_DISK.search(value)
    return bool(value and (_NOTES.fullmatch(bare(key)) or has_address))


def _words(text: str) -> set[str]:
    return set(re.findall(r"(?:[^\W_]|@(?<=\w@))+", text.casefold().replace("<br>", " ")))


def _without(row: Row, key: str) -> Row:
    return {name: value for name, value in row.items() if name != key}


def row_of(entry: Entry, columns: Columns) -> Row:
    row = {key: "; ".join(values) for key, values in entry.raw.items()}
    # An entry does not hold its abstract twice.
    names = [list(row)[at] for at in match_columns(list(row), columns).get("abstract", ())]
    return row | {next(iter(names), "abstract"): entry.abstract} if entry.abstract else row


def as_csv(rows: Sequence[Row]) -> str:
    keys = list(dict.fromkeys(key for row in rows for key in row))
    return csv_row(keys) + "".join(csv_row(row.get(key, "") for key in keys) for row in rows)


def _bibtex(rows: Sequence[Row]) -> str:
    def entry(row: Row) -> str:
        names = sorted(row, key=lambda name: name == "abstract")
        fields = (name for name in names if row[name] and name not in ("entrytype", "key"))
        lines = "".join(f"  {name} = {{{row[name]}}},\n" for name in fields)
        return f"@{row['entrytype']}{{{row.get('key', '')},\n{lines}}}\n"

    return "\n".join(map(entry, rows))


def _named(rules: Rules) -> set[str]:
    return set(map(bare, (*rules.keys(), *rules.fields)))


def _own_format(original: Original, attached: Mapping[str, str] | None = None) -> Public:
    """The records as they are shown, with the keys that the configuration reads."""
    rules, named = original.rules, _named(original.rules)
    pairs = zip(original.entries, original.records, strict=True)
    entries = [entry for entry, record in pairs if not _is_secret(record)]
    records = [record for record in original.records if not _is_secret(record)]
    extras = [
        {
            key: () if key in rules.columns.values() else values
            for key, values in entry.raw.items()
            if bare(key) in named or _is_acceptance(key, values)
        }
        for entry in entries
    ]
    # What the configuration adds is left for it to add, so that a change to it takes effect.
    stated = records_of(
        [
            replace(entry, unread=tuple(key for key in entry.unread if key not in extra))
            for entry, extra in zip(entries, extras, strict=True)
        ],
        replace(rules, fields={}, links={}, topics_from="", exclude={}),
    )
    if attached is not None:
        moved = (tuple(attached[a] for a in one.attachments if a in attached) for one in stated)
        stated = [replace(one, attachments=new) for one, new in zip(stated, moved, strict=True)]
    content = "".join(map(_line, stated, extras)).encode()
    copy = read_original("a.jsonl", content, rules).records
    problems = []
    pairs_shown = zip_longest(map(record_line, copy), map(record_line, records))
    if differing := sum(one != other for one, other in pairs_shown):
        cause = f"{differing} of its papers read a little differently in its public copy"
        remedy = "compare them with `papershelf export FILE --format jsonl`"
        problems.append(Problem(Location(original.name), cause, remedy))
    shown = {key for extra in extras for key in extra}
    withheld = tuple(key for key in original.keys if key not in shown)
    return Public(content, ".jsonl", withheld, tuple(problems))


def _is_acceptance(key: str, values: Sequence[str]) -> bool:
    is_decision = role_of(key) and "recommendation" not in bare(key)
    return bool(is_decision and values) and verdict_of(key, values[0]) == "accepted"


def _line(record: Record, extra: Mapping[str, Sequence[str]]) -> str:
    own = ("id", "former_ids", "claims", "hidden", "programme_only", "attachments", "checksum")
    curated = {key: getattr(record, key) for key in own}
    others = {ORIGINAL_KEY + key: list(values) for key, values in extra.items()}
    fields = json.loads(record_line(record)) | {key: one for key, one in curated.items() if one}
    key = {f"{ORIGINAL_KEY}key": record.key} if record.key else {}
    return json.dumps(fields | others | key, ensure_ascii=False) + "\n"
