"""Our own format: an object with the keys that `export --format jsonl` prints."""

import difflib
import functools
from collections.abc import Iterator

from papershelf.sources.entry import KEYS, LIST_KEYS, Complaint, Item, quoted
from papershelf.sources.formats.columns import bare, is_database_export, match_columns
from papershelf.sources.values import Columns, Object, entry_of, string

COMPUTED = ("path", "topics", "related", "sources", "title_derived")
_OWN_KEYS = {bare(key): key for key in (*KEYS, *COMPUTED)}
_STRUCTURED = LIST_KEYS | {"authors"}


def read_own(record: Object, columns: Columns) -> Iterator[Item]:
    names, complaints, is_ours = _layout(tuple(record), tuple(columns.items()))
    yield from complaints
    fields = {key: record[name] for key, name in names.items()}
    if string(fields.pop("title_derived", "")).lower() in ("true", "yes"):
        fields.pop("title", None)
    for key, value in fields.items():
        if key in _STRUCTURED or not isinstance(value, (dict, list)):
            continue
        if isinstance(value, list) and key in ("abstract", "summary", "notes"):
            fields[key] = "\n\n".join(map(string, value))
        elif value and (isinstance(value, dict) or len(value) > 1):
            yield Complaint(f"`{key}` holds more than one value", "give it one, in quotes")
    yield entry_of(fields, own=is_ours)


@functools.lru_cache(256)
def _layout(
    names: tuple[str, ...], columns: tuple[tuple[str, str], ...]
) -> tuple[dict[str, str], list[Complaint], bool]:
    """Which of an object's names holds each key, its misspelt names, and whether it is ours."""
    found = {_OWN_KEYS[bare(name)]: name for name in names if bare(name) in _OWN_KEYS}
    matched = match_columns(names, dict(columns))
    borrowed = {key: names[at[0]] for key, at in matched.items() if key in KEYS}
    if ("title" in borrowed and "title" not in found) or is_database_export(map(bare, names)):
        # A spreadsheet's row or Zotero's item as JSON: its `id` and `notes` are someone else's.
        return borrowed, [], False
    for key, name in borrowed.items():
        is_mapped = bare(name) == bare(dict(columns).get(key, ""))
        if is_mapped or (key not in found and name not in found.values()):
            found[key] = name
    unknown = (name for name in names if name not in found.values())
    complaints = [complaint for name in unknown for complaint in _near_miss(name, found)]
    kept = {key: name for key, name in found.items() if key in KEYS or key == "title_derived"}
    return kept, complaints, True


def _near_miss(name: str, present: dict[str, str]) -> Iterator[Complaint]:
    absent = [key for key in KEYS if key not in present]
    for key in difflib.get_close_matches(name[:40].lower(), absent, n=1, cutoff=0.75):
        if abs(len(key) - len(name)) <= 2 and len(key) > 3:
            cause = f"unknown key {quoted(string(name))} is ignored"
            yield Complaint(cause, f"did you mean `{key}`?", once=True)
