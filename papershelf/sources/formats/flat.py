"""A flat record, which is a table's row or an object in no nested format of its own."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec.structs import replace

from papershelf.sources.entry import Entry, UnreadableError
from papershelf.sources.formats.columns import match_columns
from papershelf.sources.formats.programs import Program, is_bookkeeping
from papershelf.sources.values import Columns, Object, bare, entry_of, raw_of, split_list, string
from papershelf.text import parse_text

_CITED = ("kind", "year", "month", "venue", "volume", "issue", "pages", "publisher", "doi", "url")
_TAGGED = re.compile(r"</(i|b|u|em|strong|su[bp])>")
_TEXTS = ("title", "abstract", "venue")
_YEAR_AT_END = re.compile(r", ((?:19|20)\d\d)\.?$")


class Layout(NamedTuple):
    """What the names of a header or an object mean."""

    names: dict[str, list[str]]
    """By our key, the names that may hold it, best first."""
    unread: tuple[str, ...]
    program: Program | None


def layout_of(names: Iterable[str], columns: Columns, program: Program | None) -> Layout:
    names = list(names)
    found = {
        key: [names[at] for at in ats]
        for key, ats in match_columns(names, columns, program).items()
    }
    return Layout(found, unread_names(names, found, program), program)


def unread_names(
    names: Iterable[str], found: dict[str, list[str]], program: Program | None
) -> tuple[str, ...]:
    read = {name for some in found.values() for name in some}
    unread = (name for name in names if name not in read)
    return tuple(string(name) for name in unread if not is_bookkeeping(bare(name), program))


def values_of(record: Object, layout: Layout) -> Object:
    """The record's values by our keys."""
    values: dict[str, Any] = {}
    for key, names in layout.names.items():
        held = [record[name] for name in names if record.get(name) not in (None, "", [])]
        if key == "keywords" and len(held) > 1 and all(isinstance(one, str) for one in held):
            values[key] = ";".join(word for one in held[:2] for word in split_list(one))
        elif held:
            values[key] = held[0]
    urls = [record[name] for name in layout.names.get("url", ()) if record.get(name)]
    if len(urls) > 1 and "links" not in values:
        values["links"] = urls[1:]
    ends = [string(values.pop(key)) for key in ("first_page", "last_page") if key in values]
    number = values.pop("article_number", "")
    if pages := "-".join(dict.fromkeys(end for end in ends if end != "0")) or number:
        values.setdefault("pages", pages)
    return values


def flat_entry(values: Object, record: Object, layout: Layout, *, own: bool = False) -> Entry:
    program = layout.program
    if program:
        values |= program.mend(values, {bare(name): value for name, value in record.items()})
    if "venue" in values and "venue" not in record:
        values |= _printed_venue(values)
    is_tagged = not own and any(_TAGGED.search(string(values.get(key))) for key in _TEXTS)
    dialect = "html" if is_tagged else program.dialect if program else "mixed"
    # Only under a label may an import name a local file.
    pdf = "" if own else string(values.pop("pdf", ""))
    entry = entry_of(values, dialect, own)
    abstracts = layout.names.get("abstract", ())
    entry = replace(
        entry,
        labelled_links=(("PDF", pdf),) * bool(pdf) + entry.labelled_links,
        raw=raw_of(record | dict.fromkeys(abstracts, "")),
        unread=layout.unread,
        is_dated_by_name=bool(program and program.is_dated_by_name),
    )
    return _with_citation(entry, string(record.get("bibtex") or record.get("BibTeX")))


def _printed_venue(values: Object) -> Object:
    """Jekyll's themes print "<b>Pond Congress</b>, 2021." as it is, with no key for the year."""
    venue = string(values["venue"])
    venue = parse_text(venue, "html").plain if _TAGGED.search(venue) else venue
    if "year" not in values and "date" not in values and (dated := _YEAR_AT_END.search(venue)):
        return {"venue": venue[: dated.start()], "year": dated[1]}
    return {"venue": re.sub(r"(?<=\d{4})\.$", "", venue)}


def _with_citation(entry: Entry, bibtex: str) -> Entry:
    """Fill in what only the record's own BibTeX entry says."""
    if not bibtex.startswith("@"):
        return entry
    from papershelf.sources.formats.bibtex import read_bibtex

    try:
        cited = next((item for _, item in read_bibtex(bibtex, {})), None)
    except UnreadableError:
        return entry
    if not isinstance(cited, Entry):
        return entry
    lacking = (key for key in _CITED if not getattr(entry, key) and getattr(cited, key))
    found = {
        key: getattr(cited, key) for key in lacking if not (entry.date and key in ("year", "month"))
    }
    for key in found.keys() & ("venue", "publisher", "pages"):
        found[key] = parse_text(found[key], "tex").plain
    return replace(entry, **found)
