"""The step that every format shares: an entry's strings become a record's values."""

import functools
import re
from collections.abc import Iterable

import msgspec

from papershelf.core.model import Kind, Record
from papershelf.sources.dates import Date, checked_date, parse_date, parse_month
from papershelf.sources.entry import MAX_RECORD_BYTES, MEGABYTE, Complaint, Entry, broken, quoted
from papershelf.sources.identifiers import (
    arxiv_named_in,
    doi_in_link,
    find_arxiv,
    find_doi,
    web_address,
)
from papershelf.text import EMPTY, Dialect, Name, Text, parse_text
from papershelf.text.names import EMAIL, parse_names, split_names, tidy_name

# Each format's words for a kind, in lower case and without punctuation.
_KIND_WORDS: dict[Kind, str] = {
    "article": "article articlejournal journalarticle jour ejour review letter journal",
    "conference": "conference inproceedings paperconference proceedingsarticle conferencepaper "
    "conf cpaper",
    "preprint": "preprint postedcontent unpublished unpb manuscript",
    "book": "book monograph editedbook ebook",
    "chapter": "chapter incollection inbook bookchapter booksection chap",
    "thesis": "thesis phdthesis mastersthesis dissertation thes",
    "report": "report techreport rprt",
}
KINDS = {word: kind for kind, words in _KIND_WORDS.items() for word in words.split()}

ID = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_LOCAL_PATH = re.compile(
    r"(?<![\w/.:~-])(?:file:/|[A-Za-z]:[\\/]+(?:Users|Documents)\b|/(?:home|Users|Volumes)/\w)"
    r"(?:[^\n;]{0,300}?\.(?:pdf|html?|docx?)\b|\S*)"
)
_NO_VALUE = re.compile(
    r"#?n/?a|nan|null|none|-+|\?+|tb[ad]|n\.? ?d\.?|unknown|\[?no abstract( available)?\.?\]?", re.I
)
_ARXIV_AS_VENUE = re.compile(
    r"\{?arxiv\}?(?:$|\.org| preprint| e-prints?|: ?\S+\d| \(cornell)", re.I
)
"""As in "arXiv preprint arXiv:2101.00010", which would make a venue of every paper."""
_NO_DATE = re.compile(r"press|forthcoming|appear|submi|accepted|review|prep|^0+$", re.I)
_PART_OF_YEAR = re.compile(r"(\d\d?[- ])?[A-Za-z]{3}( \d\d?|-[A-Za-z]{3})?")
"""Web of Science's dates: MAR 15, JAN-FEB, FAL."""
_YES, _NO = ("true", "yes", "on", "1"), ("", "false", "no", "off", "0")


def clean(entry: Entry, complaints: list[Complaint]) -> Record | None:
    """The entry as a record, if it can be one. What is wrong is added to `complaints`."""
    if len(msgspec.msgpack.encode(entry)) > MAX_RECORD_BYTES:
        limit = f"it is over the limit of {MAX_RECORD_BYTES // MEGABYTE} MB"
        complaints.append(broken(limit, "shorten it, or look for an unclosed quote or brace"))
        return None
    own_complaints: list[Complaint] = []
    record = _record(entry, own_complaints)
    if record.title or record.abstract or record.id:
        complaints += own_complaints
        return record
    if entry.id:
        complaints.append(broken(*_bad_id(entry.id)))
    else:
        complaints.append(broken("it has neither a title nor an abstract", "give it one"))
    return None


def _record(entry: Entry, complaints: list[Complaint]) -> Record:
    date = _date(entry, complaints)
    url, pdf, links = _links(entry, complaints)
    doi, arxiv = _identifiers(entry, url, pdf, complaints)
    venue = _venue(entry)
    return Record(
        title=_text(entry.title, entry),
        authors=_authors(entry.authors),
        abstract=_text(_known(entry.abstract), entry),
        other_abstracts=tuple(filter(None, [_text(text, entry) for text in entry.other_abstracts])),
        summary=_text(entry.summary, entry),
        summary_by=entry.summary_by,
        notes=entry.notes,
        kind=_kind(entry, venue, is_only_on_arxiv=bool(arxiv and not doi and not venue)),
        year=date.year,
        month=date.month,
        day=date.day,
        venue=venue,
        volume=_label(entry.volume, entry),
        issue=_label(entry.issue, entry),
        pages=entry.pages and re.sub(r" ?[-‐–—]+ ?", "-", _label(entry.pages, entry)).strip("-"),
        publisher=_label(entry.publisher, entry),
        doi=doi,
        arxiv=arxiv,
        url=url,
        pdf=pdf,
        links=links,
        keywords=_labels(entry.keywords, entry),
        collections=_labels(entry.collections, entry),
        pin_topics=_labels(entry.pin_topics, entry),
        id=_id(entry.id, complaints),
        former_ids=entry.former_ids
        and _distinct(_id(former, complaints) for former in entry.former_ids),
        claims=entry.claims,
        hidden=_is_hidden(entry.hidden, complaints),
    )


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


def _known(value: str) -> str:
    """Nothing, in place of what spreadsheets and databases write for nothing."""
    return "" if not value or _NO_VALUE.fullmatch(value) else value


def _public(text: str, mark: str) -> str:
    """An export's text, with the mark in place of e-mail addresses and local paths."""
    if "@" in text:
        text = EMAIL.sub(mark, text)
    return _LOCAL_PATH.sub(mark, text) if "/" in text or ":\\" in text else text


def _text(source: str, entry: Entry) -> Text:
    if not source:
        return EMPTY
    return parse_text(source if entry.own else _public(source, "[removed]"), entry.dialect)


def _label(source: str, entry: Entry) -> str:
    return source and _plain(source, entry.dialect, entry.own)


def _labels(sources: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    return sources and _distinct(_label(source, entry) for source in sources)


@functools.lru_cache(4096)
def _plain(source: str, dialect: Dialect, own: bool) -> str:
    return parse_text(_known(source if own else _public(source, "")), dialect).plain


def _venue(entry: Entry) -> str:
    return "arXiv" if _ARXIV_AS_VENUE.match(entry.venue) else _label(entry.venue, entry)


def _kind(entry: Entry, venue: str, *, is_only_on_arxiv: bool) -> Kind:
    stated = KINDS.get(re.sub("[^a-z]", "", entry.kind.lower()), "") if entry.kind else ""
    # A curator's record may say little, and leave the citation to an import.
    if venue == "arXiv" or (is_only_on_arxiv and not stated and not entry.id):
        return "preprint"
    return stated


def _is_hidden(written: str, complaints: list[Complaint]) -> bool:
    if written.lower() not in _YES + _NO:
        complaints.append(Complaint(f"`hidden` is {quoted(written)}", "write true or false"))
    return written.lower() in _YES


def _authors(written: tuple[str | Name, ...] | str) -> tuple[Name, ...]:
    if isinstance(written, str):
        written = () if written in ("NA", "nan") else tuple(split_names(written))
    whole = [name for name in written if isinstance(name, str)]
    if len(whole) == len(written):
        return tuple(parse_names(whole))
    names = (parse_names([name]) if isinstance(name, str) else _tidy(name) for name in written)
    return tuple(name for some in names for name in some)


def _tidy(name: Name) -> list[Name]:
    given, family = tidy_name(name.given), tidy_name(name.family)
    if not family:
        return parse_names([given])
    return [Name(given, family, tidy_name(name.suffix))]


def _date(entry: Entry, complaints: list[Complaint]) -> Date:
    """`year`, `month` and `day` win; `date` fills in the rest unless it is of another year."""
    stated, written = _read_date(entry.year, complaints), entry.date
    if stated.year and written and _PART_OF_YEAR.fullmatch(written):
        written = f"{written} {stated.year}"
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
    date = _parse_date(written)
    if not date.year and _known(written) and not _NO_DATE.search(written):
        complaints.append(Complaint(f"{quoted(written)} is not a date", "write 2024 or 2024-02-01"))
    return date


def _links(entry: Entry, complaints: list[Complaint]) -> tuple[str, str, tuple[str, ...]]:
    url, pdf, *more = [
        _link(link, entry, complaints) for link in (entry.url, entry.pdf, *entry.links)
    ]
    if entry.doi and not find_doi(entry.doi):  # A repository's handle, say.
        more.append(web_address(entry.doi))
    return url, pdf, _distinct([link for link in more if link not in (url, pdf)])


def _link(written: str, entry: Entry, complaints: list[Complaint]) -> str:
    if not written:
        return ""
    url = web_address(written)
    if entry.own:
        if not url and _known(written):
            cause = f"the link {quoted(written)} is left out"
            complaints.append(Complaint(cause, "give an address that starts with https://"))
        return url
    # Exports are full of paths on their owner's disk; those go without a word.
    return "" if EMAIL.search(url.partition("?")[2].replace("%40", "@")) else url


def _identifiers(entry: Entry, url: str, pdf: str, complaints: list[Complaint]) -> tuple[str, str]:
    doi, arxiv = entry.doi and find_doi(entry.doi), entry.arxiv and find_arxiv(entry.arxiv)
    if not doi and _known(entry.doi) and not (arxiv_named_in(entry.doi) or web_address(entry.doi)):
        complaints.append(Complaint(f"{quoted(entry.doi)} is not a DOI", "write 10.1000/example"))
    if not arxiv and _known(entry.arxiv):
        complaints.append(Complaint(f"{quoted(entry.arxiv)} is no arXiv id", "write 2101.00010"))
    doi = doi or doi_in_link(url) or doi_in_link(pdf)
    arxiv = arxiv or arxiv_named_in(f"{entry.doi} {url} {pdf} {entry.venue} {entry.volume}")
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
