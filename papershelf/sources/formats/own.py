"""Our own format: an object with the keys that `export --format jsonl` prints.

People's own lists of publications are read as this format too, by the names of a table's columns.
"""

import functools
import re
from collections.abc import Iterator

from papershelf.sources.entry import KEYS, Complaint, Item
from papershelf.sources.formats.flat import Layout, flat_entry, layout_of, unread_names, values_of
from papershelf.sources.formats.programs import MANUBOT, program_of
from papershelf.sources.values import (
    OWN_KEYS,
    STRUCTURED_KEYS,
    Columns,
    Object,
    bare,
    entry_of,
    string,
)

COMPUTED = ("path", "topics", "related", "sources", "title_derived")
CURATORS_ONLY = frozenset(("title_derived", "claims", "pin_topics", "former_ids"))
_PLAIN_KEYS = frozenset(KEYS) - {"fields", "image"}
_MANUBOT_ID = re.compile(r"(doi|arxiv|pmid|pubmed|pmcid|pmc|isbn|url|wikidata):")


def read_own(record: Object, columns: Columns) -> Iterator[Item]:
    if not columns and _PLAIN_KEYS.issuperset(record) and not _is_manubot(record):
        values = dict(record)
        yield from _single_values(values)
        yield entry_of(values, own=True)
        return
    record = _unnested(record)
    layout, is_ours = _layout(tuple(record), tuple(columns.items()), _is_manubot(record))
    values = values_of(record, layout)
    if string(record.get("title_derived")).lower() in ("true", "yes"):
        values.pop("title", None)
    yield from _single_values(values)
    yield flat_entry(values, record, layout, own=is_ours)


def _is_manubot(record: Object) -> bool:
    return "id" in record and bool(_MANUBOT_ID.match(string(record["id"])))


def _single_values(values: Object) -> Iterator[Complaint]:
    """Joins the paragraphs of a text, and complains of any other list."""
    for key, value in values.items():
        if not isinstance(value, (dict, list)) or key in STRUCTURED_KEYS:
            continue
        if isinstance(value, list) and key in ("abstract", "summary", "notes"):
            values[key] = "\n\n".join(map(string, value))
        elif value and (isinstance(value, dict) or len(value) > 1):
            yield Complaint(f"`{key}` holds more than one value", "give it one, in quotes")


def _unnested(record: Object) -> Object:
    """Set apart the keys that Jekyll's themes use in more than one way."""
    record = dict(record)
    if isinstance(record.get("link"), dict):
        link = dict(record.pop("link"))
        display = string(link.get("display"))
        # It is the title again, or a citation such as "Pond Letters 4, 12 (2021)".
        if display == string(record.get("title")):
            link.pop("display", None)
        elif cited := re.fullmatch(r"(\D{3,200}?)(?:[ ,]+\d.{0,60})?[ ,]*\((\d{4})\)\.?", display):
            link |= {"display": "", "journal": cited[1], "publication year": cited[2]}
        record = {"link": link.pop("url", "")} | link | record
    if "pages" not in record and re.match(r"[A-Za-z]?\d", string(record.get("page"))):
        record["pages"] = record.pop("page")
    if not isinstance(record.get("fields", {}), dict):  # Not ours, which has names.
        record["fields "] = record.pop("fields")
    if isinstance(record.get("image"), dict):
        record["image"] = record["image"].get("path") or record["image"].get("src")
    return record


@functools.lru_cache(256)
def _layout(
    names: tuple[str, ...], columns: tuple[tuple[str, str], ...], is_manubot: bool
) -> tuple[Layout, bool]:
    """Which of an object's names hold each key, and whether it was typed for us."""
    program = MANUBOT if is_manubot else program_of(map(bare, names))
    program = program if CURATORS_ONLY.isdisjoint(names) else None
    borrowed = layout_of(names, dict(columns), program)
    found = {OWN_KEYS[bare(name)]: [name] for name in names if bare(name) in OWN_KEYS}
    if program or ("title" in borrowed.names and "title" not in found):
        # An export, or a spreadsheet's row as JSON: its `id` and `notes` are someone else's.
        return borrowed, False
    if "fields" not in names:
        found.pop("fields", None)
    taken = {name for (name,) in found.values()}
    for key, others in borrowed.names.items():
        is_mapped = bare(others[0]) == bare(dict(columns).get(key, ""))
        if is_mapped or (key not in found and others[0] not in taken):
            found[key] = others
    computed = COMPUTED if "path" in names or "title_derived" in names else ()
    unread = unread_names((name for name in names if name not in computed), found, None)
    return Layout(found, unread, None), True
