"""The step that every format shares: an entry's strings become a record's values."""

import functools
import itertools
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from papershelf.core.fields import (
    FIELDS,
    Field,
    Kind,
    LabelledLink,
    Record,
    Retraction,
    Slot,
    TopicPath,
)
from papershelf.sources.entry import MAX_RECORD_BYTES, MEGABYTE, Complaint, Entry, broken, quoted
from papershelf.sources.kinds import kind_named
from papershelf.sources.links import Links, clean_image, clean_links
from papershelf.sources.recognise.bylines import NameList, parse_byline
from papershelf.sources.recognise.dates import (
    Date,
    arxiv_date,
    checked_date,
    parse_date,
    parse_month,
    year_in,
)
from papershelf.sources.recognise.identifiers import (
    arxiv_named_in,
    doi_in_link,
    find_arxiv,
    find_doi,
    web_address,
)
from papershelf.sources.recognise.venues import kind_of
from papershelf.sources.values import KEY_NAMES, NO, YES, Values, bare, known
from papershelf.text import EMPTY, Dialect, Text, parse_text
from papershelf.text.names import EMAIL
from papershelf.text.pages import page_ranges

ID = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_LOCAL_PATH = re.compile(
    r"(?<![\w/.:~-])(?:file:/|[A-Za-z]:[\\/]+(?:Users|Documents)\b|/(?:home|Users|Volumes)/\w)"
    r"(?:[^\n;]{0,300}?\.(?:pdf|html?|docx?)\b|\S*)"
)
_NO_ADDRESS = re.compile(r"(?i)@run\.time$")
"""A field of research, "models@run.time"."""
_ARXIV_AS_VENUE = re.compile(
    r"\{?arxiv\}?(?:$|\.org| preprint| e-prints?|: ?\S+\d| \(cornell)", re.I
)
"""As in "arXiv preprint arXiv:2101.00010", which would make a venue of every paper."""
_NO_DATE = re.compile(
    r"press|forthcoming|appear|submi|accepted|review|prep|progress|online|^(0+|\W+|true|yes)$", re.I
)
_YEAR_AT_END = re.compile(r"(?:, ((?:19|20)\d\d)|(?<=\d{4}))\.?$")
_CREDIT = re.compile(
    r" ?(?:\[(?:ABSTRACT FROM \w+|PUBLICATION ABSTRACT)\]"
    r"|\(Psyc\w+ Database Record \(c\)[^()]*\))"
    r"(?=\s*$|\s+Copyright of)|(?:^|\s+)Copyright of .{1,300} is the property of .*"
)
"""What EBSCO, ProQuest and Ovid add to an abstract."""
_HOUSEKEEPING = re.compile(
    r"[_/][a-z]{3}\w*|[⛔❓].+|#(nosource|broken.*|duplicate.*)|\*?file-import.*|folder - .*"
    r"|(to|not?)[ _-]?(be[ _-])?(read|do|cite|print|tag|pdf)|(un)?read|imported|myown|skimmed"
    r"|(prio|rank)\d",
    re.I,
)
"""The tags by which reference managers and their users keep order."""
_encode = msgspec.msgpack.Encoder().encode
_RETRACTIONS: dict[str, Retraction] = {
    "retracted": "retracted",
    "true": "retracted",
    "yes": "retracted",
    "withdrawn": "withdrawn",
}


def normalise(entry: Entry, complaints: list[Complaint]) -> Record | None:
    """The entry as a record, if it can be one. What is wrong is added to `complaints`."""
    if len(_encode(replace(entry, raw={}) if entry.raw else entry)) > MAX_RECORD_BYTES:
        limit = f"it is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB"
        complaints.append(broken(limit, "shorten it, or look for an unclosed quote or brace"))
        return None
    earlier = len(complaints)
    record = _record(entry, complaints)
    if record.title.plain or record.abstract.plain or record.id:
        return record
    del complaints[earlier:]
    if entry.id:
        complaints.append(broken(*_bad_id(entry.id)))
    else:
        complaints.append(broken("it has neither a title nor an abstract", "give it one"))
    return None


def with_posting_years(records: Sequence[Record]) -> tuple[Record, ...]:
    """A preprint's number gives a year, unless another record of that paper may state one."""
    posted = {at: year for at, one in enumerate(records) if not one.year and (year := _posted(one))}
    names = (lambda one: one.arxiv, lambda one: one.doi, lambda one: bare(one.title.plain))
    dated = {name(one) for one in records if posted and one.year for name in names} - {""}
    return tuple(
        replace(one, year=posted[at])
        if at in posted and not one.id and dated.isdisjoint(name(one) for name in names)
        else one
        for at, one in enumerate(records)
    )


def _posted(record: Record) -> int | None:
    if on_biorxiv := record.doi and re.match(r"10\.1101/(20\d\d)\.", record.doi):
        return int(on_biorxiv[1])
    return arxiv_date(record.arxiv).year if record.arxiv else None


def _record(entry: Entry, complaints: list[Complaint]) -> Record:
    """Most fields need only what their form says. The others depend on one another."""
    title = _text(entry.title.removesuffix(","), entry)
    for mark in title.marks[: not entry.url]:
        if (mark.kind, mark.start, mark.end) == ("link", 0, len(title.plain)):
            entry = replace(entry, url=mark.target)
    if title and re.fullmatch(r"https?://\S+", entry.abstract):
        entry = replace(entry, abstract="", links=(*entry.links, entry.abstract))
    links = clean_links(entry, complaints)
    doi, arxiv = _identifiers(entry, links, complaints)
    authors = NameList() if entry.authors in ("NA", "nan") else parse_byline(entry.authors)
    venue, venues_year = _venue(entry)
    date = _date(entry, complaints)
    if not (date.year or entry.id):  # A curator's record leaves the year to an import.
        date = Date(venues_year)
    kind = _kind(entry, venue, is_only_on_arxiv=bool(arxiv and not doi and not venue))
    record = Record(
        title=title,
        authors=authors.names,
        more_authors=authors.more or entry.more_authors.lower() in YES,
        author_note=(entry.author_note and _label(entry.author_note, entry)) or authors.note,
        abstract=_abstract(entry),
        kind=kind,
        genre=_label(entry.genre, entry) if entry.own or kind in ("thesis", "report") else "",
        retraction=_RETRACTIONS.get(entry.retraction.lower(), ""),
        year=date.year,
        month=date.month,
        day=date.day,
        venue=venue,
        pages=(entry.pages or entry.first_page or entry.article_number) and _pages(entry),
        publisher=entry.publisher and _label(re.sub(r" \(E-mail: .*", "", entry.publisher), entry),
        doi=doi,
        arxiv=arxiv,
        url=links.url,
        pdf=links.pdf,
        links=links.others,
        labelled_links=links.labelled
        and tuple(
            LabelledLink(_shown(one.label, entry) or "Link", one.url) for one in links.labelled
        ),
        image=entry.image and clean_image(entry, complaints),
        keywords=entry.keywords and _keywords(entry),
        # Among keys that are not ours, an `id` that cannot be ours is the owner's own numbering.
        id=entry.id and _id(entry.id, [] if entry.unread and title else complaints),
        former_ids=entry.former_ids
        and _distinct(_id(former, complaints) for former in entry.former_ids),
        key=entry.key or (_key(entry) if entry.raw else ""),
        bibtex_title=_braced_title(entry) if entry.dialect == "tex" else "",
        hidden=bool(entry.hidden) and _is_hidden(entry.hidden, complaints),
    )
    if not any(stated := _STATED_BY_FORM(entry)):
        return record
    filled = itertools.compress(zip(_BY_FORM.items(), stated, strict=True), stated)
    return replace(record, **{name: read(value, entry) for (name, read), value in filled})


def _abstract(entry: Entry) -> Text:
    abstract = known(entry.abstract)
    has_credit = abstract.endswith(("]", ")")) or "Copyright of" in abstract
    return _text(_CREDIT.sub("", abstract) if has_credit else abstract, entry)


def _pages(entry: Entry) -> str:
    pages, first, last = entry.pages, entry.first_page, entry.last_page
    if first and not pages:
        ends = dict.fromkeys((first, "" if first.endswith(f"-{last}") else last))
        pages = "-".join(end for end in ends if known(end) not in ("", "0", "N.PAG"))
    pages = pages or entry.article_number
    return pages and page_ranges(re.sub(r"^pp\.? ?(?=\d)", "", _label(pages, entry)))


def _keywords(entry: Entry) -> tuple[str, ...]:
    keywords = _distinct(_label(keyword, entry) for keyword in entry.keywords)
    return keywords if entry.own else tuple(k for k in keywords if not _HOUSEKEEPING.fullmatch(k))


def _key(entry: Entry) -> str:
    keys = {
        bare(name): values[0] for name, values in entry.raw.items() if values and name[:1] != "@"
    }
    return next((keys[name] for name in KEY_NAMES if name in keys), "")


def _braced_title(entry: Entry) -> str:
    return " ".join(_public(entry.title, "[removed]").split()) if "{" in entry.title else ""


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


def _public(text: str, mark: str) -> str:
    """An export's text, with the mark in place of e-mail addresses and local paths."""
    if "@" in text:
        text = EMAIL.sub(lambda found: found[0] if _NO_ADDRESS.search(found[0]) else mark, text)
    return _LOCAL_PATH.sub(mark, text) if "/" in text or ":\\" in text else text


def _text(source: str, entry: Entry) -> Text:
    if not source:
        return EMPTY
    return parse_text(source if entry.own else _public(source, "[removed]"), entry.dialect)


def _label(source: str, entry: Entry) -> str:
    return source and _plain(source, entry.dialect, entry.own)


def _shown(source: str, entry: Entry) -> str:
    """What the owner chose to publish, from which nothing is held back."""
    return _plain(source, entry.dialect, True)


def _fields(written: dict[str, Values], entry: Entry) -> dict[str, Values]:
    fields = {name: _distinct(_shown(v, entry) for v in some) for name, some in written.items()}
    return {name: values for name, values in fields.items() if name and values}


def _slot(written: dict[str, str], entry: Entry) -> Slot:
    room, session = (_shown(written.get(name, ""), entry) for name in ("room", "session"))
    order = int(written["order"]) if written.get("order", "").isdecimal() else 0
    return Slot(written["start"], written["end"], room, session, written["time_zone"], order)


def _path(names: Values, entry: Entry) -> TopicPath:
    return _distinct(_shown(name, entry) for name in names)


@functools.lru_cache(4096)
def _plain(source: str, dialect: Dialect, own: bool) -> str:
    return parse_text(known(source if own else _public(source, "")), dialect).plain


def _venue(entry: Entry) -> tuple[str, int | None]:
    """Its name, and the year that it names."""
    if not entry.venue or _ARXIV_AS_VENUE.match(entry.venue):
        return entry.venue and "arXiv", year_in(entry.venue)
    # In a list that was typed for a web page, the venue is often what stands out.
    written = entry.venue.replace("__", "**") if entry.venue.count("__") == 2 else entry.venue
    is_styled = "<" in written and re.search("</(strong|em|b|i)>|<br", written)
    venue = _plain(written, "html", entry.own) if is_styled else _label(written, entry)
    if venue.startswith(("In", "in")) and kind_of(venue) == "conference":
        venue = re.sub(r"^[Ii]n:? (?:the )?|(?<=[)\d])\.$", "", venue)
    if entry.year or entry.date:
        return venue, None
    # Jekyll's themes print "Pond Congress, 2021." as it is, with no key for the year.
    return venue if entry.id else _YEAR_AT_END.sub("", venue), year_in(venue)


def _kind(entry: Entry, venue: str, *, is_only_on_arxiv: bool) -> Kind:
    stated = kind_named(entry.kind)
    # A curator's record may say little, and leave the citation to an import.
    if venue == "arXiv" or (is_only_on_arxiv and not stated and not entry.id):
        return "preprint"
    return stated or kind_of(venue)


def _is_hidden(written: str, complaints: list[Complaint]) -> bool:
    if written.lower() not in YES + NO:
        cause = f"`hidden` is {quoted(written)}, which is taken for true"
        complaints.append(Complaint(cause, "write true or false"))
    return written.lower() not in NO


def _date(entry: Entry, complaints: list[Complaint]) -> Date:
    """`year`, `month` and `day` win; `date` fills in the rest unless it is of another year."""
    stated, written = _read_date(entry.year, complaints), entry.date
    if stated.year and written and not re.search(r"\d{4}|\d[./-]\d+[./-]\d", written):
        # Databases give a month or a season alone: MAR 15, JAN-FEB, FAL.
        if re.match(r"(\d\d?[- ])?[^\W\d]{3}", written) and parse_month(written):
            written = f"{re.sub(r'(?<=[A-Za-z])-.*', '', written)} {stated.year}"
        elif not entry.own:
            written = ""
    if not (written or entry.month or stated.ambiguous):
        return stated
    full = _read_date(written, complaints)
    date = full if full.year and stated.year in (None, full.year) else stated
    if date.year and (month := entry.month and parse_month(entry.month)):
        day = re.match(r"\d\d?", entry.day)
        kept_day = date.day if month == date.month else None
        return checked_date(date.year, month, int(day[0]) if day else kept_day)
    if date.ambiguous:
        cause = "dates such as 01/02/2024 could have the day or the month first, so only the year"
        complaints.append(Complaint(f"{cause} is kept", "write them as 2024-02-01", once=True))
    return date


_parse_date = functools.lru_cache(4096)(parse_date)


def _read_date(written: str, complaints: list[Complaint]) -> Date:
    date = Date() if written.startswith("10.") and "/" in written else _parse_date(written)
    if not date.year and known(written) and not _NO_DATE.search(written):
        complaints.append(Complaint(f"{quoted(written)} is not a date", "write 2024 or 2024-02-01"))
    return date


def _identifiers(entry: Entry, links: Links, complaints: list[Complaint]) -> tuple[str, str]:
    url, pdf = links.url, links.pdf
    doi, arxiv = entry.doi and find_doi(entry.doi), entry.arxiv and find_arxiv(entry.arxiv)
    # Web of Science's link to a DOI is a formula, which is 0 until it is run.
    is_stated = entry.doi and not doi and known(entry.doi) not in ("", "0")
    if is_stated and not (arxiv_named_in(entry.doi) or web_address(entry.doi)):
        complaints.append(Complaint(f"{quoted(entry.doi)} is not a DOI", "write 10.1000/example"))
    if entry.arxiv and not arxiv and known(entry.arxiv):
        complaints.append(Complaint(f"{quoted(entry.arxiv)} is no arXiv id", "write 2101.00010"))
    doi = doi or doi_in_link(url) or doi_in_link(pdf)
    arxiv = arxiv or arxiv_named_in(f"{entry.doi} {url} {pdf} {entry.venue} {entry.volume}")
    # Beside a conference, the journal's link leads to another version.
    is_journal = links.labelled and kind_of(entry.venue) != "conference"
    own_labels = ("doi", entry.venue.lower(), "journal" if is_journal else "doi")
    for link in links.labelled:
        if link.label.lower() in ("arxiv", "preprint", "paper"):
            arxiv = arxiv or arxiv_named_in(link.url)
        elif link.label.lower() in own_labels:
            doi = doi or doi_in_link(link.url)
    return "" if doi.startswith("10.48550/") else doi, arxiv


def _id(written: str, complaints: list[Complaint]) -> str:
    if not written or ID.fullmatch(written):
        return written
    cause, remedy = _bad_id(written)
    complaints.append(Complaint(f"{cause}, and is ignored", remedy))
    return ""


def _bad_id(written: str) -> tuple[str, str]:
    remedy = "use up to 200 of a-z, 0-9, `.`, `_` and `-`, starting with a letter or a digit"
    return f"the id {quoted(written)} is not valid", remedy


def _by_form(field: Field) -> Callable[[Any, Entry], Any]:
    forms: dict[str, Callable[[Any, Entry], Any]] = {
        "text": _text,
        "label": _label,
        "literal": lambda value, _: value,
        "number": lambda value, _: int(value) if re.fullmatch(r"\d{1,9}", value) else None,
        "flag": lambda value, _: known(value).lower() not in NO,
        "person": lambda value, _: parse_byline(value).names,
        "path": _path,
        "slot": _slot,
        "table": _fields,
    }
    read = forms[field.form]
    if not field.many or field.form == "person":
        return read
    return lambda some, entry: tuple(dict.fromkeys(filter(None, (read(v, entry) for v in some))))


_DEPENDENT = (
    "title authors more_authors author_note abstract kind genre retraction year month day venue "
    "pages publisher doi arxiv url pdf links labelled_links image keywords id former_ids key "
    "bibtex_title hidden"
)
_BY_FORM = {name: _by_form(one) for name, one in FIELDS.items() if name not in _DEPENDENT.split()}
_STATED_BY_FORM = operator.attrgetter(*_BY_FORM)
