"""What the tagged and the XML exports share: a table says where each keeps our keys.

A *layout* maps one of our keys to the places that may hold it, best first and parted by spaces.
A place is a tag in a tagged format, and a path in XML.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from papershelf.sources.entry import Entry
from papershelf.sources.kinds import kind_named
from papershelf.sources.recognise.dates import parse_date, parse_month
from papershelf.sources.recognise.identifiers import arxiv_named_in, find_doi
from papershelf.sources.values import Object, Values, entry_of
from papershelf.text import Name

Layout: TypeAlias = Mapping[str, str]
"""Besides our keys: `first_page`, `last_page`, `pmid`, `accession`, and `types` of publication."""

_SEVERAL = ("authors", "editors", "keywords", "abstract", "url", "doi", "types", "accession")
_CREDIT = re.compile(
    r" ?(?:\[(?:ABSTRACT FROM \w+|PUBLICATION ABSTRACT)\]|\(Psyc\w+ Database Record \(c\)[^()]*\))$"
    r"|^Copyright of .{1,300} is the property of .*"
)
"""What EBSCO, ProQuest and Ovid add to an abstract."""
_SUBHEADINGS = re.compile(r" \[\*?[a-z][^\]]*\]$")


def gather(layout: Layout, values_at: Callable[[str], Sequence[str | Name]]) -> Object:
    """By each key, what the first of its places that is filled holds."""
    fields: Object = {}
    for key, places in layout.items():
        values = next(filter(None, map(values_at, places.split())), ())
        fields[key] = list(values) if key in _SEVERAL else values[0] if values else ""
    return {key: value for key, value in fields.items() if value}


def exported_entry(fields: Object, raw: dict[str, Values]) -> Entry:
    """Mend what reference managers and databases all do to their fields."""
    fields = dict(fields)
    first, last = fields.pop("first_page", ""), fields.pop("last_page", "")
    if first and first != "N.PAG":
        fields["pages"] = first if not last or first.endswith(f"-{last}") else f"{first}-{last}"
    date = fields.get("date", "")
    if not parse_date(date).year:  # It is often a month alone, or a season.
        is_month = date[:3].isalpha() and parse_month(date) and fields.get("year")
        fields["date"] = f"{date.partition('-')[0]} {fields['year']}" if is_month else ""
    urls = [url for value in fields.get("url", ()) for url in re.split(r";\s*(?=https?:)", value)]
    if (pmid := fields.pop("pmid", "")).isdecimal():
        urls.append(f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/")
    dois, types = fields.get("doi", ()), fields.pop("types", ())
    fields |= {
        "abstract": " ".join(_CREDIT.sub("", part) for part in fields.get("abstract", ())),
        "doi": next(filter(None, map(find_doi, dois)), list(dois)),
        "arxiv": arxiv_named_in(" ".join([*fields.pop("accession", ()), *urls])),
        "url": urls[:1],
        "links": [*urls[1:], *fields.get("links", ())],
        "keywords": _keywords(fields.get("keywords", [])),
        "publisher": re.sub(r" \(E-mail: [^()]*\)", "", fields.get("publisher", "")),
    }
    if "Preprint" in types:
        fields["kind"] = "preprint"
    if "Retracted Publication" in types:
        fields["retraction"] = "retracted"
    return _by_kind(replace(entry_of(fields, "html"), raw=raw))


def _keywords(written: list[str]) -> list[str]:
    """Without the stars and subheadings of Embase's and MEDLINE's index terms."""
    keywords = written[0].split("; ") if len(written) == 1 else written
    return [_SUBHEADINGS.sub("", keyword).lstrip("*") for keyword in keywords]


def _by_kind(entry: Entry) -> Entry:
    if entry.kind in ("EDBOOK", "Edited Book") and not entry.editors:
        return replace(entry, kind="book", authors=(), editors=entry.authors)
    if kind_named(entry.kind) in ("thesis", "report") and not entry.venue:
        # The school or the institution stands in the publisher's place.
        return replace(entry, venue=entry.publisher, publisher="")
    return entry
