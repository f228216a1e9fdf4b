"""RIS, in which every database and reference manager means something else by a few tags."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from papershelf.sources.entry import EXPORTED_ID, Entry, Items
from papershelf.sources.formats.layouts import exported_entry, gather
from papershelf.sources.formats.tagged import Tags, TagSyntax, read_records, tagged_records
from papershelf.sources.kinds import kind_named
from papershelf.sources.recognise.identifiers import find_doi
from papershelf.sources.values import Columns, Values, labelled

_RIS = {
    "title": "TI T1 CT",
    "abstract": "AB N2",
    "kind": "TY",
    "genre": "M3 M9",
    "date": "DA Y1",
    "year": "PY Y1",
    "venue": "JF T2 JO BT JA J2",
    "volume": "VL",
    "issue": "IS",
    "pages": "C7",
    "first_page": "SP",
    "last_page": "EP",
    "publisher": "PB PU",
    "doi": "DO DI",
    "accession": "AN",
    "url": "UR",
    "pdf": "L1",
    "keywords": "KW",
}
_RIS_SYNTAX = TagSyntax(
    re.compile(r" {0,4}([A-Z][A-Z0-9])[ \t\xa0]{1,3}[-–](?:\s+(.*)|$)"),
    "TY",
    titles=("TI", "T1"),
    openers=("TY", "TI"),
    lists=("KW", "UR"),
)
_OUR_NOTES = {
    EXPORTED_ID: "id",
    **{key: key for key in ("more_authors", "selected", "retraction", "publisher")},
}


def is_ris(head: str) -> bool:
    return bool(re.search(r"^ {0,4}TY[ \t\xa0]{1,3}- ", head[:2000], re.M))


def read_ris(text: str, _columns: Columns) -> Items:
    return read_records(list(tagged_records(text, _RIS_SYNTAX)), "TY  - ", _ris_entry)


def _ris_entry(record: Tags) -> Entry:
    raw = record.raw()
    fields = gather(_RIS, lambda tag: raw.get(tag, ()))
    kind = kind_named(fields.get("kind", ""))
    if kind == "book" and "title" not in fields and "BT" in raw:
        fields["title"] = raw["BT"][0]
    if kind == "conference" and "C3" in raw:  # Elsewhere it holds accession numbers or addresses.
        fields.setdefault("venue", raw["C3"][0])
    # In an article, Ovid lists the authors that it cites as A2. In a book, they edit its series.
    editors = "A3" if kind == "book" else "A2" if kind in ("chapter", "conference") else "ED"
    linked = raw.get("L2", ()) + raw.get("L3", ())
    # EBSCO has the DOI in L3.
    dois = [value for value in linked if value.startswith("10.")] + list(raw.get("M3", ()))
    fields.setdefault("doi", list(filter(find_doi, dois)))
    fields |= {
        "authors": list(_ris_names(record, ("AU", "A1"))),
        "editors": list(_ris_names(record, ("ED", editors))),
        "links": linked,
    }
    return _with_our_notes(exported_entry(fields, raw), raw.get("C8", ()))


def _ris_names(record: Tags, tags: tuple[str, str]) -> Iterator[str]:
    for tag, written in record.values:
        if tag in tags:
            # Some catalogues put every "Family, Given" on one line.
            is_list = all(name.strip(" ,").count(",") == 1 for name in written.split("; "))
            yield from written.split("; ") if is_list else [written]


def _with_our_notes(entry: Entry, notes: Values) -> Entry:
    """Our own export keeps what RIS has no tag for in C8, as `key: value`."""
    if not notes:
        return entry
    ours = Tags(
        0, [(key, value) for key, _, value in (note.partition(": ") for note in notes)]
    ).raw()
    fields = {key[6:]: values for key, values in ours.items() if key.startswith("field ")}
    single = {key: ours[note][0] for note, key in _OUR_NOTES.items() if note in ours}
    is_only_publisher = single.get("publisher") == entry.venue and "T2" not in entry.raw
    return replace(
        entry,
        venue="" if is_only_publisher else entry.venue,
        collections=ours.get("collection", ()),
        labelled_links=labelled("; ".join(ours.get("link", ()))),
        fields=fields,
        **single,
    )
