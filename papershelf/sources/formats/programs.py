"""Programs whose exports are flat rows or objects: how to know each, and what its names mean.

Every name here is bare: in lower case, without spaces or punctuation.
"""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from papershelf.sources.recognise.bylines import split_glued_names
from papershelf.sources.values import Object, listed, string
from papershelf.text import Dialect


class Program(NamedTuple):
    signs: str
    """Names that show an export to be this program's; `a+b` stands for both together."""
    names: dict[str, str] = {}  # noqa: RUF012 (never changed)
    """By our key, names to try before the usual ones."""
    bookkeeping: str = ""
    """A pattern for the names that an owner does not miss."""
    dialect: Dialect = "mixed"
    mend: Callable[[Object, Object], Object] = lambda _values, _record: {}
    """From the values by our keys and the record by bare names, the values to replace."""
    is_dated_by_name: bool = False


_USUAL_BOOKKEEPING = re.compile(
    r"|u?u?id|key|index|no|nr|unnamed\d+|slug|layout|permalink|bibtex|bib|bibkey|cite(ation)?key"
    r"|e?issns?|isbns?|pmid|pmcid|language|authorids|e?mails?|paperhash|files?|attachments?"
)
_DATABASE_BOOKKEEPING = (
    r".*(ids?|count|cited.*|citations?|address(es)?|affiliations?|abbreviation|number|access|code)"
    r"|(funding|conference|meeting|book|series|date|publi|author|cited|open|journal|abbreviated"
    r"|language|number|supplement|special|group|reference|mesh|ieee|inspec|wos|webof).*"
    r"|source|artno|coden|sponsors|tradenames|manufacturers|chemicalscas|molecular.*|license"
)
_ZOTERO_BOOKKEEPING = (
    r"|.*(attachments|date|title|editor|author)|numpages|place|rights|type|archive.*|librarycatalog"
    r"|extra|translator|contributor|edition|medium|country|version|system|section|history|uri"
    r"|relations|collections|itemkey|select|multi|seealso|university|institution|.*type"
)


def _springer(values: Object, _record: Object) -> Object:
    return {"authors": split_glued_names(string(values.get("authors")))}


def _zotero(values: Object, _record: Object) -> Object:
    """Its JSON lists authors, editors and translators together."""
    creators = [one for one in listed(values.get("authors")) if isinstance(one, dict)]
    roles = [(string(one.get("creatorType")), one) for one in creators]
    others = ("editor", "seriesEditor", "translator", "contributor", "bookAuthor", "reviewedAuthor")
    people = {
        "authors": [one for role, one in roles if role not in others],
        "editors": [one for role, one in roles if role == "editor"],
    }
    return people if creators else {}


def _virtual_site(values: Object, record: Object) -> Object:
    """The conference and the year show only in addresses."""
    page = string(record.get("virtualsiteurl"))
    addresses = f"{page} {string(record.get('sourceurl'))} {record.get('authors')}"
    hosts = {"neurips.cc": "NeurIPS", "nips.cc": "NeurIPS", "icml.cc": "ICML", "iclr.cc": "ICLR"}
    hosts |= {"cvpr.thecvf.com": "CVPR", "iccv.thecvf.com": "ICCV", "eccv.ecva.net": "ECCV"}
    host = next((host for host in hosts if host in addresses.lower()), "")
    page = f"https://{host}{page}" if host and page.startswith("/") else page
    year = re.search(r"/virtual/(\d{4})/", page)
    return {
        "url": values.get("url") if values.get("url") != record.get("virtualsiteurl") else page,
        "links": [page, *listed(values.get("links"))],
        "venue": values.get("venue") or hosts.get(host),
        "year": values.get("year") or (year and year[1]),
        "kind": values.get("kind") or (host and "conference"),
    }


def _papercopilot(values: Object, record: Object) -> Object:
    """Paths on OpenReview are given without the host."""
    attached = {"PDF": values.get("pdf"), "Supplement": values.get("links")}
    links = [
        {"label": label, "url": f"https://openreview.net{link}" if link[0] == "/" else link}
        for label, link in zip(attached, map(string, attached.values()), strict=True)
        if link
    ]
    links += [{"url": string(record.get(name))} for name in ("openreview", "proceeding", "oa")]
    return {"pdf": "", "links": links}


def _manubot(values: Object, record: Object) -> Object:
    """Its `id` is an identifier with a prefix, and its `publisher` the journal."""
    scheme, _, identifier = string(record.get("id")).partition(":")
    named = {scheme: values.get(scheme) or identifier} if scheme in ("doi", "arxiv") else {}
    return (
        named
        if values.get("venue")
        else named | {"venue": values.get("publisher"), "publisher": ""}
    )


def _openalex(values: Object, record: Object) -> Object:
    return {
        "retraction": "retracted" if string(record.get("isretracted")).lower() == "true" else ""
    }


MANUBOT = Program(
    "", {"links": "buttons", "summary": "description"}, "plugin|orcid|gsid", mend=_manubot
)
"""Known by a value rather than by its names."""

_PROGRAMS = (
    Program(  # Zotero
        "itemtype",
        {
            "venue": "publicationtitle proceedingstitle booktitle university institution",
            "genre": "thesistype reporttype type",
        },
        _DATABASE_BOOKKEEPING + _ZOTERO_BOOKKEEPING,
        "html",
        _zotero,
    ),
    Program(  # Scopus, Web of Science and IEEE Xplore
        "sourcetitle documenttitle",
        {"editors": "bookeditors", "article_number": "artno articlenumber"},
        _DATABASE_BOOKKEEPING + "|keywordsplus|.*status|.*date|utunique.*|ids.*|research.*|hot.*",
        "html",
    ),
    Program("journalbook+pmid", {}, _DATABASE_BOOKKEEPING + "|firstauthor|createdate"),  # PubMed
    Program(  # Springer Link
        "itemtitle+itemdoi",
        {"volume": "journalvolume", "issue": "journalissue", "kind": "contenttype"},
        "bookseriestitle",
        mend=_springer,
    ),
    Program(  # OpenAlex
        "authorshipsauthordisplayname authorshipsrawauthorname primarylocationsourcedisplayname",
        {
            "title": "displayname",
            "authors": "authorshipsauthordisplayname authorshipsrawauthorname",
            "venue": "primarylocationsourcedisplayname",
            "kind": "type",
            "url": "primarylocationlandingpageurl",
            "pdf": "primarylocationpdfurl bestoalocationpdfurl",
            "volume": "bibliovolume",
            "issue": "biblioissue",
            "first_page": "bibliofirstpage",
            "last_page": "bibliolastpage",
            "keywords": "keywordsdisplayname",
        },
        ".*",
        "html",
        _openalex,
    ),
    Program(  # EBSCO
        "plink longdbname",
        {
            "authors": "contributors",
            "venue": "source",
            "kind": "doctype doctypes",
            "url": "plink",
            "keywords": "keywords subjects",
        },
        _DATABASE_BOOKKEEPING + "|.*dbname|an|pubtypes|coverdate|.*peerreviewed|isitype",
    ),
    Program("cochranereviewid centralid", {"venue": "source"}, _DATABASE_BOOKKEEPING),  # Cochrane
    Program(  # Publish or Perish
        "cites+articleurl cites+gsrank cites+uid+rank",
        {"venue": "source", "kind": "type", "url": "articleurl", "pdf": "fulltexturl"},
        "cites.*|.*url|gsrank|rank|querydate|ecc|authorcount|age|use|merged",
    ),
    Program(  # The virtual sites of NeurIPS, ICML, ICLR and CVPR
        "virtualsiteurl",
        {"url": "paperurl virtualsiteurl", "pdf": "paperpdfurl", "links": "url"},
        "source.*|.*time2?|event.*|children.*|parent.*|related.*|visible|diversityevent|islive.*"
        "|latitude|longitude|showin.*|schedule.*",
        mend=_virtual_site,
    ),
    Program(  # papercopilot
        "author+site+status author+site+track author+site+bibtex author+gscitation "
        "author+status+track+aff author+status+affuniquenorm",
        {"url": "site", "links": "supplementarymaterial"},
        "aff.*|gs.*|.*avg|corr.*|author.*|gender|homepage|dblp|googlescholar|orcid|linkedin|oa"
        "|orprofile|position|reviewers|rating|confidence|recommendation|soundness|contribution"
        "|correctness|.*novelty|strengths|limitations|suitability|pdfsize|wc.*|reply.*|.?sid|pid"
        "|openreview|proceeding|sess",
        mend=_papercopilot,
        is_dated_by_name=True,
    ),
)


def program_of(bare_names: Iterable[str]) -> Program | None:
    names = set(bare_names)
    for program in _PROGRAMS:
        if any(names.issuperset(sign.split("+")) for sign in program.signs.split()):
            return program
    return None


def is_bookkeeping(bare_name: str, program: Program | None) -> bool:
    is_programs = program and re.fullmatch(program.bookkeeping, bare_name[:100])
    return bool(is_programs or _USUAL_BOOKKEEPING.fullmatch(bare_name))
