"""Rows that are no papers, but add their columns to the papers that have the same key.

They come from a source with `join`, or from a file of sessions that each list their papers' keys.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from papershelf.sources.entry import STATED, Complaint, Entry, quoted
from papershelf.sources.formats import Raw, read_json_line
from papershelf.sources.keys import apply_rules, by_bare
from papershelf.sources.mapping import match_columns
from papershelf.sources.reading import Parsed, ParsedFile
from papershelf.sources.rules import Rules
from papershelf.sources.slots import settled, slot_keys, written_slots
from papershelf.sources.values import KEY_NAMES, OWN_KEYS, bare

Place = tuple[int, int]
"""Of a file among the others, and of an item in it."""


def is_joined(file: ParsedFile) -> bool:
    items = (item for _, item in file.parsed.items[:50])
    return bool(file.rules.join) or any(isinstance(item, Entry) and item.joins for item in items)


def joined(files: Sequence[ParsedFile]) -> list[ParsedFile]:
    """Of a file of such rows, only its complaints and its breaks are left."""
    joining = [number for number, file in enumerate(files) if is_joined(file)]
    if not joining:
        return list(files)
    items = [list(entries_of(file)) for file in files]
    papers = [
        (number, at)
        for number in range(len(files))
        for at, (_, item) in enumerate(items[number])
        if number not in joining and isinstance(item, Entry)
    ]
    for number in joining:
        items[number] = list(_join(items[number], files[number].rules, papers, items))
    return [file._replace(parsed=Parsed(own)) for file, own in zip(files, items, strict=True)]


def entries_of(file: ParsedFile) -> Iterator[tuple[int, Raw]]:
    columns = file.rules.parsing_columns
    for line, raw in file.parsed.items:
        for item in read_json_line(raw, columns) if isinstance(raw, str) else (raw,):
            yield line, item


def join_values(entry: Entry, key: str) -> set[str]:
    """What a paper has under a key, or without one, under the key by which its source knows it."""
    raw = by_bare(entry)
    names = (bare(key),) if key else KEY_NAMES
    values = next((raw[name] for name in names if raw.get(name)), ())
    own = (getattr(entry, OWN_KEYS.get(name, "key")) for name in names)
    return {one.casefold() for one in values or own if one and isinstance(one, str)}


def keys_in_use(row: Entry, rules: Rules) -> set[str]:
    """Those of a row's keys that would add something to its paper."""
    names = list(row.raw)
    _, usage = apply_rules(row, rules, [])
    read = match_columns(names, rules.parsing_columns).values()
    wanted = {*map(bare, usage.named), *slot_keys(by_bare(row), rules.columns).values()}
    return {*usage.used, *(names[at] for some in read for at in some)} | {
        name for name in names if bare(name) in wanted
    }


def _join(
    rows: Sequence[tuple[int, Raw]],
    rules: Rules,
    papers: Sequence[Place],
    items: list[list[tuple[int, Raw]]],
) -> Iterator[tuple[int, Raw]]:
    places, orders = defaultdict(list), Counter[str]()
    for number, at in papers:
        if isinstance(paper := items[number][at][1], Entry):
            for value in join_values(paper, rules.join):
                places[value].append((number, at))
    for line, row in rows:
        if not isinstance(row, Entry):
            yield line, row
            continue
        raw, complaints = by_bare(row), list[Complaint]()
        keys = slot_keys(raw, rules.columns)
        if not (row.key or row.joins) and (keys or row.slots):
            title = row.title or "".join(raw.get(keys.get("session", ""), ()))
            yield line, replace(row, title=title, programme_only="true")
            continue
        slots = settled((*row.slots, *written_slots(raw, keys)), rules.programme, complaints)
        for value in row.joins or [row.key]:
            if value.casefold() not in places:
                cause = f"no paper has {quoted(value)} as its {quoted(rules.join or 'UID')}"
                complaints.append(Complaint(f"{cause}, so this adds nothing", "correct it"))
            for number, at in places.get(value.casefold(), ()):
                orders.update(slot.get("session", "") for slot in slots)
                own = [slot | {"order": str(orders[slot.get("session", "")])} for slot in slots]
                own_line, paper = items[number][at]
                if isinstance(paper, Entry):
                    items[number][at] = own_line, _added(paper, row, own, set(keys.values()))
        yield from ((line, complaint) for complaint in complaints)


def _added(paper: Entry, row: Entry, slots: list[dict[str, str]], taken: set[str]) -> Entry:
    """The paper's own values win. `taken` has the row's keys that are read as its slots."""
    raw = by_bare(paper)
    place = {name: raw[name][0] for name in ("room", "session") if raw.get(name)}
    kept_out = ("id", "key", "joins", "date", "day") if taken else ("id", "key", "joins")
    lacking = {k: getattr(row, k) for k in STATED if k not in kept_out and not getattr(paper, k)}
    # A session may still be wanted as a field of the owner's own.
    added = {k: v for k, v in row.raw.items() if bare(k) not in taken - {"room", "session"}}
    added = {k: (*paper.raw.get(k, ()), *v) for k, v in added.items() if bare(k) in taken} | {
        k: v for k, v in added.items() if bare(k) not in taken and not raw.get(bare(k))
    }
    unread = (*paper.unread, *(key for key in row.unread if key in added))
    return replace(
        paper,
        **lacking | {"slots": (*paper.slots, *(place | slot for slot in slots))},
        raw=paper.raw | added,
        unread=tuple(
            k for k in dict.fromkeys(unread) if not (slots and bare(k) in {*taken, *place})
        ),
    )
