"""Reads an imprint: where and when a paper appeared, as in "Pond Letters 15(5), 1-9, 2021"."""

import re
from collections.abc import Callable

_JOURNALS = "IJCV JMLR PNAS TACL TIP TKDE TMLR TNNLS TOG TPAMI"
_CONFERENCES = (
    "AAAI AAMAS ACCV ACL AISTATS ASE ASPLOS BMVC CCS CHI CIKM COLING COLM COLT CoRL CSCW CVPR "
    "EACL ECAI ECCV ECML EMNLP EuroSys FOCS FSE ICASSP ICCV ICDE ICDM ICLR ICML ICRA ICSE IJCAI "
    "Interspeech IROS ISCA KDD MICCAI MLSys NAACL NDSS NeurIPS NIPS NSDI OOPSLA OSDI "
    "PLDI PMLR POPL RecSys RSS SDM SIGCOMM SIGGRAPH SIGIR SIGMOD SODA SOSP STOC "
    "UAI UIST USENIX VLDB WACV WSDM WWW"
)
_PREPRINTS = "arXiv arxiv Arxiv ArXiv ARXIV CoRR bioRxiv medRxiv"


def _any_of(names: str) -> str:
    return rf"\b(?:{'|'.join(names.split())})(?![A-Za-z])"


KNOWN_VENUE = re.compile(_any_of(f"{_JOURNALS} {_CONFERENCES} {_PREPRINTS}"))
_KINDS = {
    "thesis": re.compile(r"\b(?:thesis|dissertation)\b", re.I),
    "article": re.compile(_any_of(f"{_JOURNALS} Journal Transactions Letters")),
    "conference": re.compile(_any_of(f"{_CONFERENCES} Conference Conf Workshop Symposium")),
}
VENUE_WORD = re.compile(
    rf"{KNOWN_VENUE.pattern}|\b(?:ACM|IEEE|Proc|Proceedings|Journal|Conference|Workshop|Symposium"
    r"|Transactions|Trans|Letters|Annals|Bulletin|Magazine|Press|Publishers|Springer|Elsevier"
    r"|University|Reviews|[Pp]reprint|[Tt]hesis|[Dd]issertation|Advances in [Nn]eural)\b"
)
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
YEAR = r"(?:1[6-9]|20)\d\d"
DATE = re.compile(
    rf"(?<![\d/:])(?<!\d[-–.])(?:(?:\d\d? )?{_MONTH},? (?:\d\d?(?:st|nd|rd|th)?, )?{YEAR}"
    rf"|{YEAR}(?:[-./][01]?\d(?:[-./][0-3]?\d)?(?!\d)|,? {_MONTH}(?: \d\d?\b)?)?"
    rf"|[01]?\d/{YEAR})(?!\d|[-–.]\d)[a-z]?(?![A-Za-z])"
)
_SHORT_YEAR = re.compile(
    rf"(?:\b[A-Z][A-Za-z&]*[A-Z] ?['’] ?|{KNOWN_VENUE.pattern}[ -]?)(\d\d)\b(?![.:(]\d|, ?\d)"
)
_RANGE = r"[A-Za-z]?\d+(?: ?[-–—]{1,2} ?[A-Za-z]?\d+)?"
_NUMBERS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"\b(?:pp?\.|pages) ?(?P<pages>{_RANGE})",
        r"\b[Vv]ol(?:\.|ume) ?(?P<volume>\d+)",
        r"(?:\b(?P<volume>\d{1,4}), )?\b[Nn]o\. ?(?P<issue>\d+)",
        rf"\b(?P<volume>\d{{1,4}}) ?\((?!{YEAR}\))(?P<issue>[\d–-]{{1,7}})\)"
        rf"(?:[,:] ?(?P<pages>{_RANGE}))?",
        rf"(?<=[^\d\s,] )(?P<volume>\d{{1,3}})(?:\.(?P<issue>\d{{1,4}}))?(?= \({YEAR}\))",
        rf"(?<=\)): ?(?P<pages>{_RANGE})",
        rf"(?:(?<=[,;. ])(?P<volume>\d{{1,3}})[,:] ?)?"
        rf"(?<![\d./–-])(?!{YEAR}-[01]\d\b)(?P<pages>\d{{1,5}}[-–—]{{1,2}}\d{{2,5}})\b(?![-/])",
    )
)
_DISTINCTION = re.compile(
    r"\b(?:(?P<decision>oral|spotlight|highlight|poster)(?: presentation| paper)?(?! [A-Za-z])"
    r"|(?P<award>(?:best|outstanding|distinguished)(?: \w+)? paper(?: award| runner-up)?))\b",
    re.I,
)
_EDITORS = re.compile(r"^(?P<editors>.{3,200}?) \([Ee]ds?\.?\)[,.:]? ")
_LEAD = re.compile(
    r"[\W_]*(?:(?:[Aa]ccepted|[Pp]ublished|[Tt]o appear) (?:at|by|in|to) |[Ii]n:? )?"
)
_SIDE_EVENT = re.compile(
    r"workshop|tutorial|findings|demo|datasets|industry|\w+ (?:track|workshop)", re.I
)
_CUT = "\x1e"


def has_date(text: str) -> bool:
    return bool(DATE.search(text) or _SHORT_YEAR.search(text))


def is_imprint(text: str) -> bool:
    """Whether a text is a date, a venue or both, and little else."""
    words = re.findall(r"[^\W\d_]+", _DISTINCTION.sub("", DATE.sub("", text)))
    if re.match(r"\W*(?:[Ii]n:? )?(?:Proc\b|Proceedings|Journal of|IEEE|ACM|Advances in N)", text):
        return True
    if has_date(text):
        return len(words) <= 2 or (len(words) <= 4 and bool(VENUE_WORD.search(text)))
    return len(words) <= 3 and bool(VENUE_WORD.search(text) or _DISTINCTION.search(text))


def read_imprint(text: str) -> dict[str, str]:
    """The values by our keys. `venue` is whatever words come first, so it may be none."""
    found: dict[str, str] = {}

    def take(match: re.Match[str]) -> str:
        for key, value in match.groupdict().items():
            if value:
                found.setdefault(key, value)
        return _CUT

    text = _DISTINCTION.sub(take, text)
    for pattern in _NUMBERS:
        text = pattern.sub(take, text, 1)
    # A conference's name may start with a year; the paper's own comes last.
    if dates := list(DATE.finditer(text)):
        found["date"] = re.sub(r"(?<=\d)[a-z]$", "", dates[-1][0])
        text = DATE.sub(_CUT, text)
    elif short := _SHORT_YEAR.search(text):
        found["date"] = ("20" if short[1] < "50" else "19") + short[1]
        text = text[: short.start(1)] + _CUT + text[short.end(1) :]
    parts = (_venue(part, take) for part in text.split(_CUT))
    venue, after, *_ = [*filter(None, parts), "", ""]
    # "ICLR 2024 Workshop" is not ICLR.
    return found | {"venue": f"{venue} {after}" if _SIDE_EVENT.match(after) else venue}


def kind_of(venue: str) -> str:
    return next((kind for kind, sign in _KINDS.items() if sign.search(venue)), "")


def _venue(part: str, take: Callable[[re.Match[str]], str]) -> str:
    lead = _LEAD.match(part)
    name = _EDITORS.sub(take, part[lead.end() if lead else 0 :]).lstrip(_CUT)
    name = name.partition(", edited by ")[0].rstrip(" ,;:'’-–—([/@")
    if name.count("(") != name.count(")"):
        name = name.rpartition("(")[0] if "(" in name else name.partition(")")[0]
    name = re.sub(r"(?:, ?\d+\.?|[ ,]+)$", "", name)
    # The last full stop belongs to a name only among other abbreviations.
    name = name if re.search(r"\w\. \w+\.$", name) else name.rstrip(". ")
    return name if re.search(r"[^\W\d_]{2}", name) else ""
