"""The step that every format shares: an entry's strings become a record's values."""

import functools
import re
from collections.abc import Iterable
from typing import Literal

import msgspec
from msgspec.structs import replace

from papershelf.core.model import Kind, LabelledLink, Record, TopicPath
from papershelf.sources.entry import MAX_RECORD_BYTES, MEGABYTE, Complaint, Entry, broken, quoted
from papershelf.sources.kinds import kind_named
from papershelf.sources.links import Links, clean_image, clean_links
from papershelf.sources.recognise.bylines import NameList, parse_byline
from papershelf.sources.recognise.dates import Date, checked_date, parse_date, parse_month
from papershelf.sources.recognise.identifiers import (
    arxiv_named_in,
    doi_in_link,
    find_arxiv,
    find_doi,
    web_address,
)
from papershelf.sources.values import NO, YES, Values, bare, known
from papershelf.text import EMPTY, Dialect, Text, parse_text
from papershelf.text.names import EMAIL
from papershelf.text.pages import page_ranges

ID = re.compile(r"[a-z0-9][a-z0-9._-]{0,199}")
_LOCAL_PATH = re.compile(
    r"(?<![\w/.:~-])(?:file:/|[A-Za-z]:[\\/]+(?:Users|Documents)\b|/(?:home|Users|Volumes)/\w)"
    r"(?:[^\n;]{0,300}?\.(?:pdf|html?|docx?)\b|\S*)"
)
_ARXIV_AS_VENUE = re.compile(
    r"\{?arxiv\}?(?:$|\.org| preprint| e-prints?|: ?\S+\d| \(cornell)", re.I
)
"""As in "arXiv preprint arXiv:2101.00010", which would make a venue of every paper."""
_NO_DATE = re.compile(r"press|forthcoming|appear|submi|accepted|review|prep|^0+$", re.I)
_PART_OF_YEAR = re.compile(r"(\d\d?[- ])?[A-Za-z]{3}( \d\d?|-[A-Za-z]{3})?")
"""Web of Science's dates: MAR 15, JAN-FEB, FAL."""
_YEAR_IN_VENUE = re.compile(r"(?<![\w.:/-])(?:19[5-9]|20[0-4])\d(?![\w/-]|\.\d)")
_RETRACTIONS: dict[str, Literal["retracted", "withdrawn"]] = {
    "retracted": "retracted",
    "true": "retracted",
    "yes": "retracted",
    "withdrawn": "withdrawn",
}


def clean(entry: Entry, complaints: list[Complaint]) -> Record | None:
    """The entry as a record, if it can be one. What is wrong is added to `complaints`."""
    if (
        len(msgspec.msgpack.encode(replace(entry, raw={}) if entry.raw else entry))
        > MAX_RECORD_BYTES
    ):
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
    links = clean_links(entry, complaints)
    doi, arxiv = _identifiers(entry, links, complaints)
    authors = NameList() if entry.authors in ("NA", "nan") else parse_byline(entry.authors)
    venue = _venue(entry)
    kind = _kind(entry, venue, is_only_on_arxiv=bool(arxiv and not doi and not venue))
    return Record(
        title=_text(entry.title, entry),
        authors=authors.names,
        more_authors=authors.more or entry.more_authors.lower() in YES,
        author_note=_label(entry.author_note, entry) or authors.note,
        editors=parse_byline(entry.editors).names if entry.editors else (),
        abstract=_text(known(entry.abstract), entry),
        other_abstracts=_texts(entry.other_abstracts, entry),
        summary=_text(entry.summary, entry),
        summary_by=entry.summary_by,
        notes=entry.notes,
        kind=kind,
        genre=_label(entry.genre, entry) if entry.own or kind in ("thesis", "report") else "",
        retraction=_RETRACTIONS.get(entry.retraction.lower(), ""),
        year=date.year,
        month=date.month,
        day=date.day,
        venue=venue,
        volume=entry.volume and _label(entry.volume, entry),
        issue=entry.issue and _label(entry.issue, entry),
        pages=entry.pages and page_ranges(_label(entry.pages, entry)),
        publisher=entry.publisher and _label(entry.publisher, entry),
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
        selected=known(entry.selected).lower() not in NO,
        fields=entry.fields and _fields(entry),
        source_topics=entry.source_topics and _topic_paths(entry),
        keywords=entry.keywords and _labels(entry.keywords, entry),
        collections=entry.collections and _labels(entry.collections, entry),
        pin_topics=entry.pin_topics and _labels(entry.pin_topics, entry),
        id=entry.id and _id(entry.id, complaints),
        former_ids=entry.former_ids
        and _distinct(_id(former, complaints) for former in entry.former_ids),
        claims=entry.claims,
        attachments=entry.attachments,
        checksum=entry.checksum,
        key=entry.key or _key(entry),
        bibtex_key=entry.bibtex_key,
        bibtex_title=_braced_title(entry),
        hidden=bool(entry.hidden) and _is_hidden(entry.hidden, complaints),
    )


def _key(entry: Entry) -> str:
    keys = {bare(name): values[0] for name, values in entry.raw.items() if values}
    return next((keys[name] for name in ("uid", "paperid", "id", "key") if name in keys), "")


def _braced_title(entry: Entry) -> str:
    is_braced = entry.dialect == "tex" and "{" in entry.title
    return " ".join(_public(entry.title, "[removed]").split()) if is_braced else ""


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, values)))


def _public(text: str, mark: str) -> str:
    """An export's text, with the mark in place of e-mail addresses and local paths."""
    if "@" in text:
        text = EMAIL.sub(mark, text)
    return _LOCAL_PATH.sub(mark, text) if "/" in text or ":\\" in text else text


def _text(source: str, entry: Entry) -> Text:
    if not source:
        return EMPTY
    return parse_text(source if entry.own else _public(source, "[removed]"), entry.dialect)


def _texts(sources: tuple[str, ...], entry: Entry) -> tuple[Text, ...]:
    return tuple(filter(None, [_text(source, entry) for source in sources])) if sources else ()


def _label(source: str, entry: Entry) -> str:
    return source and _plain(source, entry.dialect, entry.own)


def _labels(sources: tuple[str, ...], entry: Entry) -> tuple[str, ...]:
    return _distinct(_label(source, entry) for source in sources)


def _shown(source: str, entry: Entry) -> str:
    """What the owner chose to publish, from which nothing is held back."""
    return _plain(source, entry.dialect, True)


def _fields(entry: Entry) -> dict[str, Values]:
    fields = {
        name: _distinct(_shown(one, entry) for one in some) for name, some in entry.fields.items()
    }
    return {name: values for name, values in fields.items() if name and values}


def _topic_paths(entry: Entry) -> tuple[TopicPath, ...]:
    paths = (_distinct(_shown(name, entry) for name in path)[:2] for path in entry.source_topics)
    return tuple(dict.fromkeys(filter(None, paths)))


@functools.lru_cache(4096)
def _plain(source: str, dialect: Dialect, own: bool) -> str:
    return parse_text(known(source if own else _public(source, "")), dialect).plain


def _venue(entry: Entry) -> str:
    if _ARXIV_AS_VENUE.match(entry.venue):
        return "arXiv"
    # In a list that was typed for a web page, the venue is often what stands out.
    is_styled = "</" in entry.venue and re.search("</(strong|em)>", entry.venue)
    return _plain(entry.venue, "html", entry.own) if is_styled else _label(entry.venue, entry)


def _kind(entry: Entry, venue: str, *, is_only_on_arxiv: bool) -> Kind:
    stated = kind_named(entry.kind)
    # A curator's record may say little, and leave the citation to an import.
    if venue == "arXiv" or (is_only_on_arxiv and not stated and not entry.id):
        return "preprint"
    return stated


def _is_hidden(written: str, complaints: list[Complaint]) -> bool:
    if written.lower() not in YES + NO:
        complaints.append(Complaint(f"`hidden` is {quoted(written)}", "write true or false"))
    return written.lower() in YES


def _date(entry: Entry, complaints: list[Complaint]) -> Date:
    """`year`, `month` and `day` win; `date` fills in the rest unless it is of another year."""
    stated, written = _read_date(entry.year, complaints), entry.date
    if not (stated.year or written or entry.id) and (named := _YEAR_IN_VENUE.search(entry.venue)):
        stated = Date(int(named[0]))
    if stated.year and written and _PART_OF_YEAR.fullmatch(written):
        written = f"{written} {stated.year}"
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
    date = _parse_date(written)
    if not date.year and known(written) and not _NO_DATE.search(written):
        complaints.append(Complaint(f"{quoted(written)} is not a date", "write 2024 or 2024-02-01"))
    return date


def _identifiers(entry: Entry, links: Links, complaints: list[Complaint]) -> tuple[str, str]:
    url, pdf = links.url, links.pdf
    doi, arxiv = entry.doi and find_doi(entry.doi), entry.arxiv and find_arxiv(entry.arxiv)
    if not doi and known(entry.doi) and not (arxiv_named_in(entry.doi) or web_address(entry.doi)):
        complaints.append(Complaint(f"{quoted(entry.doi)} is not a DOI", "write 10.1000/example"))
    if not arxiv and known(entry.arxiv):
        complaints.append(Complaint(f"{quoted(entry.arxiv)} is no arXiv id", "write 2101.00010"))
    doi = doi or doi_in_link(url) or doi_in_link(pdf)
    arxiv = arxiv or arxiv_named_in(f"{entry.doi} {url} {pdf} {entry.venue} {entry.volume}")
    for link in links.labelled:
        if link.label.lower() in ("arxiv", "preprint", "paper"):
            arxiv = arxiv or arxiv_named_in(link.url)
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
