"""What a file shows as a whole, and no one of its entries can.

That is the order of day and month, the order of a name's parts, and what a key holds whose name
does not say. Such a key is read only if its name is vague, like `info`. Under any other name,
like `Submitted to`, it may be private, so the owner is asked.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from papershelf.sources.audit import EXPLAIN, names_a_paper
from papershelf.sources.citations import keeps_all, with_citation
from papershelf.sources.entry import Complaint, Entry, Items, quoted
from papershelf.sources.normalise import ID
from papershelf.sources.recognise.dates import DATE, MONTH, day_comes_first, parse_date, year_first
from papershelf.sources.recognise.venues import names_a_venue
from papershelf.sources.slots import with_days_settled
from papershelf.sources.values import bare, known

SAMPLE = 60
LONGEST_VALUE = 400

_OF_SOMETHING_ELSE = re.compile(
    r"ref|cit|relat|add|access|modif|updat|creat|retriev|submi|receiv|read|query|export|review"
    r"|search|scrap|fetch|event|start|end|time|version|preprint|supp|data|code|slide|corresp"
    r"|decision|accept|notif|birth|due|dead|select|award|affil|advis|superv|chair|session|track"
    r"|type|kind|categ|format"
)
_DAYS = re.compile(rf"{MONTH} \d\d?\b|\b\d\d? {MONTH}")
_INVERTED = re.compile(r"[^,;|]+,[^,;|]+[;|].*,")


class _Sign(NamedTuple):
    """How a key is seen to hold a field."""

    is_lacking: Callable[[Entry], object]
    fits: Callable[[str, str], object]
    """Takes the key's bare name and a value."""
    vague: str
    """A pattern for the names under which it is read."""
    share: float = 0
    """The least share of a file's entries that must lack the field and have the key."""


def _is_byline(_name: str, value: str) -> bool:
    from papershelf.sources.recognise.nameruns import byline_at, is_byline

    run = byline_at(value)
    return bool(run and run.is_sure and run.end >= len(value.rstrip(" .;"))) or is_byline(value)


def _is_date(name: str, value: str) -> object:
    if re.search("year|date|^(an|yr|py|when)$", name):
        return parse_date(value).year
    return re.fullmatch(_ANY, name) and DATE.search(value)


def _lacks_venue(one: Entry) -> bool:
    """A `conference` may say only where and when it was: "Graz, Austria, June 4-8"."""
    return not one.venue or bool(_DAYS.search(one.venue) and not names_a_venue(one.venue))


def _lacks_link(one: Entry) -> bool:
    return not (one.url or one.pdf or one.doi or one.arxiv or one.labelled_links)


_ANY = "info(rmation)?|details?|meta|sub(title|text)|text|desc|line2?|caption"
_SIGNS = {
    "venue": _Sign(
        _lacks_venue,
        lambda _, value: names_a_venue(value),
        rf"(pub|publication|paper)?({_ANY}|suffix|place|where|location|in|at|book|event|pub"
        "|proceedings?|(journal|conf|conference|venue|workshop|or){2,4})",
        share=0.5,
    ),
    "authors": _Sign(
        lambda one: not (one.authors or one.editors),
        _is_byline,
        rf"{_ANY}|by(line)?|people|names|who|writers?|contributors|co(llaborators|authors)|with"
        "|researchers|(orig|original)authors",
        share=0.5,
    ),
    "date": _Sign(
        lambda one: not (one.year or one.date or one.id or re.search(r"\d{4}", one.venue)),
        _is_date,
        f"{_ANY}|yr|py|when",
    ),
    "doi": _Sign(_lacks_link, lambda _, v: v.startswith("10.") and names_a_paper(v), "identifier"),
    "url": _Sign(
        _lacks_link,
        lambda _, value: value.startswith("http") and names_a_paper(value),
        "view|source|src|download|external|www|uri",
    ),
}


def settled(found: Items) -> Items:
    """One file's items, with each entry read as the others show that it must be."""
    items = list(found)
    entries = [item for _, item in items if isinstance(item, Entry)]
    for step in _STEPS:
        entries = step(entries)
    each = iter(entries)
    return ((line, next(each) if isinstance(item, Entry) else item) for line, item in items)


def _with_dates(entries: list[Entry]) -> list[Entry]:
    if (day_first := day_comes_first([one.date for one in entries])) is None:
        return entries
    return [replace(one, date=year_first(one.date, day_first)) for one in entries]


def _with_names(entries: list[Entry]) -> list[Entry]:
    """Beside "Birch, Ben; Cedar, Cy", the byline "Van Olm, Ada Maria" is one person."""
    bylines = [e.authors[:500] for e in entries if isinstance(e.authors, str) and e.authors]
    if 10 * sum(bool(_INVERTED.match(byline)) for byline in bylines) <= len(bylines):
        return entries
    return [
        replace(one, authors=f"{one.authors};") if one.authors.count(",") == 1 else one
        for one in entries
    ]


def _with_ids(entries: list[Entry]) -> list[Entry]:
    """One id that cannot be ours is a mistake. Several are the owner's own keys."""
    if sum(bool(one.id and one.title and not ID.fullmatch(one.id)) for one in entries) < 3:
        return entries
    return [
        replace(one, id="", key=one.id)
        if one.id and one.title and not ID.fullmatch(one.id)
        else one
        for one in entries
    ]


def _with_references(entries: list[Entry]) -> list[Entry]:
    """A table with no authors may have whole references as its titles."""

    def taken_apart(entry: Entry) -> Entry:
        if not entry.raw or entry.title.count(",") + entry.title.count(". ") < 2:
            return entry
        cited = with_citation(replace(entry, title="", citation=entry.title))
        is_whole = cited.title and cited.authors and keeps_all(entry.title, cited)
        return replace(cited, citation=entry.citation) if is_whole else entry

    if any(one.authors for one in entries):
        return entries
    sample = _spread(entries)
    are_references = sum(taken_apart(one) is not one for one in sample) > len(sample) / 4
    return list(map(taken_apart, entries)) if are_references else entries


def with_likely_keys(entries: list[Entry]) -> list[Entry]:
    """Note in `likely` the unread key that seems to hold each field that entries lack."""
    spare = [one for one in entries if one.unread and (one.title or one.abstract or one.citation)]
    likely = {
        field: key
        for field, sign in (_SIGNS.items() if spare else ())
        if (key := _likely_key(list(filter(sign.is_lacking, spare)), sign, len(entries)))
    }
    return [replace(one, likely=likely) for one in entries] if likely else entries


def _likely_key(lacking: Sequence[Entry], sign: _Sign, total: int) -> str:
    sample, columns = _spread(lacking), dict[str, list[str]]()
    for entry in sample:
        for key, values in entry.raw.items():
            is_unread = key in entry.unread or key.partition(".")[0] in entry.unread
            if is_unread and values and known(values[0]):
                columns.setdefault(key, []).append("; ".join(values))
    ranks = {}
    for key, cells in columns.items():
        name, is_vague = bare(key), bool(re.fullmatch(sign.vague, bare(key)))
        # One entry proves too little to ask about: its `note` may well name a conference.
        is_common = len(cells) / len(sample) * len(lacking) >= sign.share * total
        is_proof = len(cells) > 2 or not sign.share
        if is_common and (is_vague or (is_proof and not _OF_SOMETHING_ELSE.search(name))):
            fitting = sum(len(one) < LONGEST_VALUE and bool(sign.fits(name, one)) for one in cells)
            if fitting >= len(cells) / 2:
                ranks[key] = is_vague, fitting
    return max(ranks, key=ranks.__getitem__, default="")


def _spread(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries[:: len(entries) // SAMPLE + 1]


_STEPS = (
    _with_dates,
    with_days_settled,
    _with_names,
    _with_ids,
    _with_references,
    with_likely_keys,
)


def with_likely(entry: Entry, field: str, key: str) -> tuple[Entry, Complaint] | None:
    """The entry with the field if its key is vague, and what to tell the owner either way."""
    value = known("; ".join(entry.raw.get(key, ())))
    if field == "date" and re.fullmatch(_ANY, bare(key)):
        value = "".join(DATE.findall(value)[-1:])
    if not (value and _SIGNS[field].is_lacking(entry)):
        return None
    if re.fullmatch(_SIGNS[field].vague, bare(key)):
        cause = f"{quoted(key)} is read as the {field}, which it seems to hold"
        remedy = "if that is wrong, make it a field in papershelf.toml"
        return replace(entry, **{field: value}), Complaint(cause, remedy, 0, True, "notice")
    cause = f"papers have no {field}, though {quoted(key)} seems to hold it"
    remedy = f'add {field} = "{key}" under [columns] in papershelf.toml, or make it a field'
    return entry, Complaint(cause, EXPLAIN if "." in key else remedy, once=True)
