"""Venues, and the imprint that says where and when: "Pond Letters 15(5), 1-9, 2021"."""

import functools
import re

from papershelf.core.model import Kind
from papershelf.sources.recognise.dates import DATE, YEAR, full_year

_JOURNALS = (
    "BMJ CACM CSUR CVIU IJCV IJRR JACM JAIR JAMA JASA JMLR NEJM PNAS PVLDB RA-L RAL TACL TACO "
    "TCAD TCSVT TDSC TGRS TIFS TIP TIST TKDD TKDE TMI TMLR TMM TNNLS TOCS TODS TOG TOIS TOPLAS "
    "TOSEM TPAMI T-PAMI PAMI TASLP TPDS T-RO TSE TVCG VLDBJ"
)
_CONFERENCES = (
    "3DV AAAI AACL AAMAS ACCV ACL ACML ACMMM AISTATS ASE ASPLOS ATC BMVC CAV CCS CGO CHI CIDR CIKM "
    "COLING COLM COLT CoNLL CoRL CSCW CVPR CVPRW DAC EACL ECAI ECCV ECCVW ECIR ECML EDBT EMNLP "
    "EuroSys FAccT FOCS FSE HPCA ICASSP ICCV ICCVW ICDE ICDM ICFP ICIP ICLR ICME ICML ICPR ICRA "
    "ICSE IJCAI IJCNLP IJCNN INFOCOM Interspeech INTERSPEECH IROS ISBI ISCA ISSTA KDD LREC MICCAI "
    "MICRO MLSys MobiCom NAACL NDSS NeurIPS Neurips NIPS NSDI OOPSLA OSDI PAKDD PLDI PMLR PODC "
    "PODS POPL RecSys RSS S&P SDM SIGCOMM SIGGRAPH Siggraph SIGIR SIGKDD SIGMOD SODA SOSP STOC UAI "
    "UIST USENIX VLDB WACV WSDM WWW"
)
_PREPRINTS = r"(?i:arxiv|biorxiv|medrxiv|chemrxiv|techrxiv)|CoRR|SSRN"


def _any_of(names: str) -> str:
    return rf"\b(?:{'|'.join(names.split())})(?![A-Za-z])"


KNOWN_VENUE = re.compile(_any_of(f"{_JOURNALS} {_CONFERENCES} {_PREPRINTS}"))
PREPRINT = re.compile(rf"{_any_of(_PREPRINTS)}|\b[Pp]re-?print\b")
VENUE_WORD = re.compile(
    rf"{KNOWN_VENUE.pattern}|\b(?:ACM|IEEE|Proc|Proceedings|Journal|Conference|Workshop|Symposium"
    r"|Transactions|Trans|Letters|Annals|Bulletin|Magazine|Press|Publishers|Springer|Elsevier"
    r"|University|Reviews|[Pp]re-?print|[Tt]hesis|[Dd]issertation|Advances in [Nn]eural)\b"
)
# The first that fits. Some journals are named like proceedings, and some proceedings like journals.
_KINDS: dict[Kind, str] = {
    "": rf"(?i:submi(?:tted|ssion)|under review|withdrawn|rejected)|^(?:{PREPRINT.pattern})",
    "thesis": r"(?i:\b(?:thesis|dissertation)\b)",
    "article": rf"{_any_of(_JOURNALS)}|(?i:\b(?:journal|transactions|letters|annals)\b"
    r"|\bproceedings of the (?:national academy|royal society|vldb endowment|ieee$)"
    r"|^(?:nature|plos|physical review|the lancet|frontiers in|ieee access|ieee trans)\b"
    r"(?!.*\b(?:conference|workshop|proceedings)\b)"
    r"|^(?:science(?: advances| robotics)?|cell|elife|bioinformatics|biometrika|scientific reports"
    r"|neural computation|neurocomputing|pattern recognition|communications of the acm)$)",
    "conference": rf"{_any_of(_CONFERENCES)}|(?i:\b(?:conference|conf|workshop|symposium|congress"
    r"|annual meeting|neural information processing systems)\b)",
}

_SHORT_YEAR = re.compile(
    rf"(?:\b[A-Z][A-Za-z&]*[A-Z] ?['’‘] ?|(?<![\w.])['’]|{KNOWN_VENUE.pattern}[ '’-]{{0,2}})"
    r"(\d\d)\b(?![.:(]\d|, ?\d)"
)
_POSTED = re.compile(
    r"(?<=[xX]iv)[ ,]{0,2}(?!20(?:1[3-9]|[2-9]))([0-4]\d)\.?(0[1-9]|1[0-2])\b(?!\.\d)"
)
"""The month with which an id starts, as in "arXiv 1907"."""
_RANGE = r"e[a-z]{3}\d{4}|e\d{4}[A-Z]{2}\d+|[A-Za-z]?\d+(?: ?[-–—]{1,2} ?[A-Za-z]?\d+)?"
_NUMBERS = (
    rf"\b(?:pp?\.|pages) ?(?P<pages>{_RANGE})",
    r"\b[Vv]ol(?:\.|ume) ?(?P<volume>\d+)",
    r"(?:\b(?P<volume>\d{1,4}), )?\b[Nn]o\. ?(?P<issue>\d+)",
    rf"\b(?P<volume>\d{{1,4}}) ?\((?!{YEAR}\))(?P<issue>[\d–-]{{1,7}})\)"
    rf"(?:(?::|,(?! {YEAR}\b(?![-–]))) ?(?P<pages>{_RANGE}))?",
    rf"(?<=[^\d\s,] )(?P<volume>\d{{1,3}})(?:\.(?P<issue>\d{{1,4}}))?(?= \({YEAR}\))",
    rf"(?<=\))(?:: ?|, (?=[\d–-]+\.?$)(?!{YEAR}))(?P<pages>{_RANGE})",
    rf"(?:(?<=[^\d\s,] )|(?<=[^\d\s], ))(?!{YEAR})(?P<volume>\d{{1,4}})[,:] ?"
    rf"(?!{YEAR}\b)(?P<pages>{_RANGE})(?=[,. ]*(?:\(?{YEAR}\)?)?\.?$)",
    rf"(?:(?<=[,;. ])(?P<volume>\d{{1,3}})[,:] ?)?"
    rf"(?<![\d./–-])(?!{YEAR}-[01]\d\b)(?P<pages>\d{{1,5}}[-–—]{{1,2}}\d{{2,5}})\b(?![-/])",
)
_DISTINCTION = re.compile(
    r"\b(?:(?P<decision>oral|spotlight|highlight|poster)(?: presentation| paper)?(?! [A-Za-z]|:)"
    r"|(?P<award>(?:best|outstanding|distinguished)(?: \w+)? paper"
    r"(?: award| runner-up| honou?rable mention| finalist| candidate)*))\b",
    re.I,
)
_EDITORS = re.compile(r"^(?P<editors>.{3,200}?) \([Ee]ds?\.?\)[,.:]? ")
_NO_NAME = re.compile(r"\b[Ii]n [Pp]ress\b|^\W*[Ee]ds?\.?\)")
"""What a reference has in place of its year, or after its editors."""
_LEAD = re.compile(
    r"^[\W_]*(?:(?i:accepted|published|presented|to appear)(?: (?:at|by|in|on|to))?:? |[Ii]n:? )?"
)
_OPENING = re.compile(
    r"Proc\b|Proceedings|Journal of|IEEE|ACM|Advances in [Nn]eural|International C"
)
_SIDE_EVENT = re.compile(
    r"(?:(?:\S+ ){0,6}workshops?|(?:\w+ )?(?:ws|tutorial|findings|demo|datasets|industry|track))\b",
    re.I,
)
_CUT = "\x1e"


@functools.lru_cache(4096)
def kind_of(venue: str) -> Kind:
    """The kind of paper that a venue publishes, where its name shows it."""
    return next((kind for kind, sign in _KINDS.items() if re.search(sign, venue[:300])), "")


def names_a_venue(text: str) -> bool:
    """Whether a text that is no sentence names a well-known venue, or a place in any venue."""
    if text.count(" ") > 30 or "://" in text or re.search(r"\b(?:[Ww]e|is|are|was|this)\b", text):
        return False
    is_placed = "volume" in read_imprint(text) and read_imprint(text)["venue"]
    return bool(kind_of(text) or PREPRINT.match(text) or is_placed)


def has_date(text: str) -> bool:
    return bool(re.search(r"\d\d", text)) and any(
        pattern.search(text) for pattern in (DATE, _SHORT_YEAR, _POSTED)
    )


@functools.lru_cache(4096)
def is_imprint(text: str) -> bool:
    """Whether a text is a date, a venue or both, and little else."""
    text = _LEAD.sub("", text)
    if _OPENING.match(text):
        return True
    if text.count(" ") > 12:
        return False
    words = re.findall(r"[^\W\d_]+", _DISTINCTION.sub("", DATE.sub("", text)))
    if has_date(text):
        is_named = KNOWN_VENUE.match(text) or (len(words) <= 4 and VENUE_WORD.search(text))
        return len(words) <= 2 or (bool(is_named) and ":" not in text)
    return len(words) <= 3 and bool(
        VENUE_WORD.search(text) or _DISTINCTION.search(text) or kind_of(text.strip(" ."))
    )


@functools.lru_cache(4096)
def read_imprint(text: str) -> dict[str, str]:
    """The values by our keys. `venue` is whatever words come first, so it may be none."""
    found: dict[str, str] = {}

    def take(match: re.Match[str]) -> str:
        for key, value in match.groupdict().items():
            if value:
                found.setdefault(key, value)
        return _CUT

    text = re.sub(r"(?<=xiv)(?i:[ :]{1,2}(20\d\d\.\d\d\.\d\d)\.\d+(v\d+)?)", r" \1", text)
    text = _DISTINCTION.sub(take, _POSTED.sub(r" 20\1/\2", _NO_NAME.sub(_CUT, text)))
    for pattern in _NUMBERS:
        text = re.sub(pattern, take, text, count=1)
    # A conference's name may start with a year; the paper's own comes last.
    if dates := list(DATE.finditer(text)):
        found["date"] = re.sub(r"(?<=\d)[a-z]$", "", dates[-1][0])
        text = DATE.sub(_CUT, text)
    elif short := _SHORT_YEAR.search(text) or re.fullmatch(r"\W*[A-Z]{2,8} ([0-2]\d)\W*", text):
        found["date"] = str(full_year(short[1]))
        text = text[: short.start(1)] + _CUT + text[short.end(1) :]
    parts = (_venue(_EDITORS.sub(take, _LEAD.sub("", part))) for part in text.split(_CUT))
    venue, after, *_ = [*filter(None, parts), "", ""]
    # "ICLR 2024 Workshop" is not ICLR.
    return found | {"venue": f"{venue} {after}" if _SIDE_EVENT.match(after) else venue}


def _venue(part: str) -> str:
    name = part.lstrip(_CUT).partition(", edited by ")[0].rstrip(" ,;:'’‘-–—([/@_")
    if name.count("(") != name.count(")"):
        name = name.rpartition("(")[0] if "(" in name else name.partition(")")[0]
    name = re.sub(r"(?:, ?\d+\.?|[ ,]+)$", "", name)
    # The last full stop belongs to a name only among other abbreviations.
    name = name if re.search(r"\w\. \w+\.$", name) else name.rstrip(". ")
    return name if re.search(r"[^\W\d_]&?[^\W\d_]", name) else ""
