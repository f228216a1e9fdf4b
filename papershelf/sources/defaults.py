"""Values for the records that lack them, from `[[sources]]` or from the file's name."""

from msgspec.structs import replace

from papershelf.sources.decisions import is_refused
from papershelf.sources.entry import Complaint, Entry
from papershelf.sources.rules import Rules
from papershelf.sources.values import OWN_KEYS, Values, bare, entry_of, known


def with_defaults(entry: Entry, rules: Rules, complaints: list[Complaint]) -> Entry:
    if not (entry.title or entry.abstract):  # It only amends another record's paper.
        return entry
    for key, values in rules.defaults.items():
        ours = OWN_KEYS.get(bare(key))
        entry = _with_own_key(entry, ours, values) if ours else _with_key(entry, key, values)
    if entry.is_dated_by_name and rules.edition:
        return _with_edition(entry, rules.edition, complaints)
    return entry


def _with_own_key(entry: Entry, key: str, values: Values) -> Entry:
    held = (entry.year or entry.date) if key in ("year", "date") else getattr(entry, key)
    # Such a file is one conference, which only some records' BibTeX names, in various ways.
    is_one_venue = key == "venue" and entry.is_dated_by_name and "venue" not in entry.raw
    if (known(held) if isinstance(held, str) else held) and not is_one_venue:
        return entry
    default = entry_of({key: values[0] if len(values) == 1 else list(values)})
    return replace(entry, **{key: getattr(default, key)})


def _with_key(entry: Entry, key: str, values: Values) -> Entry:
    if any(bare(name) == bare(key) and held for name, held in entry.raw.items()):
        return entry
    raw = {name: held for name, held in entry.raw.items() if bare(name) != bare(key)}
    return replace(entry, raw=raw | {key: values}, unread=(*entry.unread, key))


def _with_edition(entry: Entry, edition: Values, complaints: list[Complaint]) -> Entry:
    # A paper that was turned down did not appear there.
    venue = entry.venue or ("" if is_refused(entry) else edition[0])
    year = entry.year or ("" if entry.date else edition[1])
    if (venue, year) != (entry.venue, entry.year):
        cause = f"papers with no venue or year get the file's: {' '.join(edition)}"
        remedy = "to choose others, give `defaults` in a [[sources]] table"
        complaints.append(Complaint(cause, remedy, once=True, severity="notice"))
    return replace(entry, venue=venue, year=year, kind=entry.kind or (venue and "conference"))
