"""Programs whose exports are flat: rows of a table, or the same as JSON."""

import re
from typing import Any

from papershelf.sources.dialects import Dialect, Made, Unless, every
from papershelf.sources.recognise.bylines import split_glued_names
from papershelf.sources.values import string, strings
from papershelf.text.names import SUFFIX

DATABASE_BOOKKEEPING = (
    r".*(ids?|count|cited.*|citations?|address(es)?|affiliations?|abbreviation|number|access|code)"
    r"|(funding|conference|meeting|book|series|date|publi|author|cited|open|journal|abbreviated"
    r"|language|number|supplement|special|group|reference|mesh|ieee|inspec|wos|webof).*"
    r"|files?|source|artno|coden|sponsors|tradenames|manufacturers|chemicalscas|molecular.*|license"
)
_HOSTS = {"neurips.cc": "NeurIPS", "nips.cc": "NeurIPS", "icml.cc": "ICML", "iclr.cc": "ICLR"}
_HOSTS |= {"cvpr.thecvf.com": "CVPR", "iccv.thecvf.com": "ICCV", "eccv.ecva.net": "ECCV"}
_PUBMED_INITIALS = re.compile(r" ([A-Z]{1,4})(?=(?: [JS]r| \d\w\w)?(?:;|$))")
# MiniConf's sheets often spell a line break as \n, which also starts some TeX commands.
_SPELLED_LINE_BREAK = re.compile(
    r"\\n(?!(?:u|e|i|eq|eg|ot|otin|abla|orm|mid|leq|geq|atural|icefrac|ew[a-z]+|o[a-z]{5,})"
    r"(?![a-z]))"
)


def _pubmed_names(cell: Any) -> str:
    """As in "Doe JA, Li B; Study Group."."""
    return _PUBMED_INITIALS.sub(r", \1", string(cell).removesuffix(".").replace(",", ";")) + ";"


def _speakers(cell: Any) -> str:
    """The conferences put the given name first, and some people have only one name."""
    one, _, other = (line := string(cell)).partition(", ")
    is_pair = line.count(",") == 1 and " " in one + other and not SUFFIX.fullmatch(other)
    return f"{one}; {other}" if is_pair and not re.search(r"[;|]| and ", line) else line


def _host(*values: Any) -> str:
    """A virtual site shows its conference and year only in addresses."""
    return next((host for host in _HOSTS if host in str(values).lower()), "")


def _virtual_page(page: Any, *others: Any) -> str:
    host, path = _host(page, *others), string(page)
    return f"https://{host}{path}" if host and path.startswith("/") else path


_ADDRESSES = ("virtualsite_url", "sourceurl", "?authors")


def _on_openreview(path: Any) -> str:
    return re.sub("^/", "https://openreview.net/", string(path))


SCOPUS = Dialect(
    "Scopus, Web of Science or IEEE Xplore",
    "sourcetitle documenttitle",
    {"editors": "bookeditors"},
    usual=True,
    markup="html",
    bookkeeping=DATABASE_BOOKKEEPING
    + "|keywordsplus|.*status|.*date|utunique.*|ids.*|research.*|hot.*",
)
PUBMED = Dialect(
    "PubMed",
    "journalbook+pmid",
    {"authors": Made(_pubmed_names, "authors")},
    usual=True,
    bookkeeping=DATABASE_BOOKKEEPING + "|firstauthor|createdate",
)
SPRINGER = Dialect(
    "Springer Link",
    "itemtitle+itemdoi",
    {
        "authors": Made(lambda cell: split_glued_names(string(cell)), "authors"),
        "volume": "journalvolume",
        "issue": "journalissue",
        "kind": "contenttype",
    },
    usual=True,
    bookkeeping="bookseriestitle",
)
EBSCO = Dialect(
    "EBSCO",
    "plink longdbname",
    {
        "authors": "contributors",
        "venue": "source",
        "kind": "doctype doctypes",
        "url": "plink",
        "keywords": "keywords subjects",
    },
    usual=True,
    bookkeeping=DATABASE_BOOKKEEPING + "|.*dbname|an|pubtypes|coverdate|.*peerreviewed|isitype",
)
COCHRANE = Dialect(
    "Cochrane",
    "cochranereviewid centralid",
    {"venue": "source"},
    usual=True,
    bookkeeping=DATABASE_BOOKKEEPING,
)
PUBLISH_OR_PERISH = Dialect(
    "Publish or Perish",
    "cites+articleurl cites+gsrank cites+uid+rank",
    {"venue": "source", "kind": "type", "url": "articleurl", "pdf": "fulltexturl"},
    usual=True,
    bookkeeping="cites.*|.*url|gsrank|rank|querydate|ecc|authorcount|age|use|merged",
)
VIRTUAL_SITE = Dialect(
    "a conference's virtual site",
    "virtualsiteurl speakersauthors",
    {
        "authors": Made(_speakers, "speakers/authors"),
        "url": "paper_url",
        "pdf": "paper_pdf_url",
        "links": Made(lambda url, *at: [_virtual_page(*at), *strings(url)], "url", *_ADDRESSES),
    },
    usual=True,
    otherwise={
        "url": Made(_virtual_page, *_ADDRESSES),
        "venue": Made(lambda *at: _HOSTS.get(_host(*at)), *_ADDRESSES),
        "year": Made(lambda page: re.findall(r"/virtual/(\d{4})/", string(page)), _ADDRESSES[0]),
        "kind": Made(lambda *at: _host(*at) and "conference", *_ADDRESSES),
    },
    bookkeeping="source.*|.*time2?|event(?!type).*|children.*|parent.*|related.*|visible|islive.*"
    "|diversityevent|latitude|longitude|showin.*|schedule.*",
    unless=(Unless("visible", "false"),),
)
PAPER_COPILOT = Dialect(
    "Paper Copilot",
    "author+site+status author+site+track author+site+bibtex author+gscitation "
    "author+status+track+aff author+status+affuniquenorm",
    {
        "url": "site",
        "pdf": Made(_on_openreview, "pdf"),
        "labelled_links": Made(
            lambda link: [("Supplement", _on_openreview(link))], "supplementary_material"
        ),
        "links": every("openreview", "proceeding", "oa"),
    },
    usual=True,
    bookkeeping="aff.*|gs.*|.*avg|corr.*|author.*|gender|homepage|dblp|googlescholar|orcid|linkedin"
    "|orprofile|position|reviewers|rating|confidence|recommendation|soundness|contribution"
    "|correctness|.*novelty|strengths|limitations|suitability|pdfsize|wc.*|reply.*|.?sid|pid|sess",
    is_dated_by_name=True,
)
MINICONF = Dialect(
    "MiniConf",
    "UID+abstract",
    {"abstract": Made(lambda text: _SPELLED_LINE_BREAK.sub(" ", string(text)), "abstract")},
    usual=True,
    bookkeeping="",
)
