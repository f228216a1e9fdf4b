"""DOIs, arXiv ids and web addresses, in the one spelling that records use."""

import re
from urllib.parse import unquote

from papershelf.core.links import is_code
from papershelf.sources.recognise.proxies import without_proxy

_ARXIV_ID = r"(\d\d[01]\d\.\d{4,5}|[a-z]+(?:-[a-z]+)?(?:\.[a-z]{2})?/\d{7})(?:v\d+)?(?!\d)"
_BARE_ARXIV = re.compile(rf"(?:abs/)?{_ARXIV_ID}", re.I)
_NAMED_ARXIV = re.compile(
    r"(?:\b(?:arxiv|alphaxiv)\.org/(?:abs|pdf|html)/|huggingface\.co/papers/|\bcorr,? abs/"
    rf"|\barxiv(?: preprint| e-prints?)?[:., ] ?(?:abs/)?){_ARXIV_ID}",
    re.I,
)
_DOI = re.compile(r"\b10\.\d{4,9}(?:\.\d+)*/[^\s\"]+")
_DOI_LINK = re.compile(
    r"(?:[/.]doi\.org|/doi(?:/(?:abs|full|pdf|epdf))?|link\.springer\.com/(?:article|chapter)"
    r"|rxiv\.org/content)"
    r"/(10\.[^?#]+)",
    re.I,
)
_AFTER_DOI = re.compile(r"(?:\.pdf|/(?:abstract|full|e?pdf|fulltext\.html))?/?(?:;jsessionid=.*)?$")
"""What a publisher's page adds. Left on, it would make another DOI, and so another paper."""
_WEB_ADDRESS = re.compile(r"https?://(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?(?:[/?#].*)?", re.I)
_PLAIN_ADDRESS = re.compile(r"https?://[a-z0-9.-]++/[!-;=?-~]*+")
_MARKDOWN_LINK = re.compile(r"\[[^\]]*\]+\((\S+)\)")
_SCHEMELESS = re.compile(r"(?:www\.[\w.-]+|(?:[\w-]+\.)+(?:com|org|net|edu|gov|io)(?=/))", re.I)
_SCHOLARLY = re.compile(
    r"\.pdf\b|/(?:pdf|doi|abs|articles?|papers?|publications?|pubs?|proceedings)/|rxiv\."
    r"|doi\.org|openreview|aclanthology|aclweb|proceedings\.|\.n(?:eur)?ips\.cc/|thecvf|jmlr"
    r"|dl\.acm|ieeexplore|springer|sciencedirect|wiley|jstor|ncbi\.nlm|semanticscholar|ssrn"
    r"|researchgate|usenix|aaai\.org|ijcai\.org|iacr\.org|citeseer|nber\.org|journals?\.|dblp\."
    r"|//hal\.|ecva\.net|isca-|mdpi\.com|tandfonline|inspirehep|adsabs|i(?:cml|clr)\.cc/virtual"
)


def leads_to_paper(url: str) -> bool:
    """Whether an address is that of a PDF, or at a publisher or an archive."""
    url = url.lower()
    return url.endswith(".pdf") if is_code(url) else bool(_SCHOLARLY.search(url))


def find_doi(text: str) -> str:
    found = _DOI.search(unquote(text) if "%2" in text else text)
    if not found:
        return ""
    doi = re.sub(r"[\\{}]", "", found[0]).rstrip(".,;")
    for opening, closing in ("()", "[]", "<>"):
        if doi.count(closing) > doi.count(opening):
            doi = doi.removesuffix(closing)
    return doi.lower() if doi.isprintable() and not doi.endswith("/") else ""


def doi_in_link(url: str) -> str:
    found = _DOI_LINK.search(url) if "/10." in url else None
    if found and found[0].startswith("rxiv"):
        return find_doi(re.sub(r"(v\d+)?(\.[a-z+.-]+)?/?$", "", found[1]))
    return find_doi(_AFTER_DOI.sub("", unquote(found[1]))) if found else ""


def find_arxiv(text: str) -> str:
    """The id in a field that is meant to hold one."""
    if number := re.fullmatch(r"(\d?\d[01]\d)[.,](\d{1,5})", text):
        # A spreadsheet took it for a number, and dropped zeros at both ends.
        month = number[1].zfill(4)
        return f"{month}.{number[2].ljust(5 if month >= '1501' else 4, '0')}"
    found = _BARE_ARXIV.match(text)
    return _without_class(found[1]) if found else arxiv_named_in(text)


def arxiv_named_in(text: str) -> str:
    """The id in a link or a citation that says it is arXiv's."""
    lower = text.lower()
    is_likely = "xiv" in lower or ".co/papers/" in lower or "abs/" in lower
    found = _NAMED_ARXIV.search(text) if is_likely else None
    return _without_class(found[1]) if found else ""


def web_address(text: str) -> str:
    """The link if it is http or https and holds no password, else nothing."""
    text = without_proxy(text)
    if _PLAIN_ADDRESS.fullmatch(text):
        return text
    labelled = _MARKDOWN_LINK.fullmatch(text) if text.startswith("[") else None
    url = labelled[1] if labelled else text.strip("<>")
    if not url.startswith("http") and _SCHEMELESS.match(url):
        url = f"https://{url}"
    url = (
        re.split(r"[;,]?\s(?=https?://)", url)[0].strip().replace(" ", "%20") if " " in url else url
    )
    if not _WEB_ADDRESS.fullmatch(url) or not url.isprintable():
        return ""
    return url[:5].lower() + url[5:]


def _without_class(identifier: str) -> str:
    """math.GT/0309136 and math/0309136 are one paper."""
    return re.sub(r"\.[a-z]{2}/", "/", identifier.lower())
