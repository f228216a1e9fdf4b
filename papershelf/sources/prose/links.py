"""What a list's links are called, and where they lead."""

import re
from typing import NamedTuple

from papershelf.core.paths import is_local
from papershelf.sources.links import target
from papershelf.sources.prose.blocks import ESCAPED
from papershelf.sources.recognise.identifiers import arxiv_named_in, doi_in_link
from papershelf.text import Mark, Text

GAP = "\x1f"
"""Stands for each character that has been read already, so that positions stay the same."""

_FIRST_EMOJI = "\U0001f000"
_PAPER = (
    r"papers?|pdf|abs|abstract|arxiv|preprint|doi|openreview|proceedings|publication|article|book"
    r"|html|e?print|(?:bio|med|chem|tech)rxiv|report|thesis|journal|pubmed|论文\w*"
)
_OTHER = (
    r"links?|url|here|codes?|github|gitlab|git|repo|repository|source|implementation|official"
    r"|unofficial|pytorch|tensorflow|torch|keras|jax|caffe|matlab|project|page|homepage|home|web"
    r"|website|webpage|site|demo|videos?|talk|slides?|poster|blog|post|data|datasets?|models?"
    r"|weights|checkpoints?|hugging ?face|hf|colab|notebook|bib|bibtex|cite|citations?|supp\w*"
    r"|appendix|notes?|summary|review|leaderboard|benchmark|docs?|youtube|twitter|tweet|download"
    r"|stars?|version|full|text|author|and|代码\w*|主页|项目\w*|解读|数据集|视频|链接"
)
_WORDS = re.compile(rf"(?:(?:{_PAPER}|{_OTHER}|v?\d+)\b[\W_]*){{1,4}}", re.I)
_OF_PAPER = re.compile(rf"\b(?:{_PAPER})\b", re.I)
_ADDRESS = re.compile(r"\W*(?:https?://|www\.|github\.com/|(?:doi: ?)?10\.\d{4}|arxiv: ?\d)", re.I)
_SCHOLARLY = re.compile(
    r"\.pdf\b|/(?:pdf|doi|abs|articles?|papers?|publications?|pubs?|proceedings)/|rxiv\."
    r"|doi\.org|openreview|aclanthology|aclweb|proceedings\.|\.n(?:eur)?ips\.cc/paper|thecvf|jmlr"
    r"|dl\.acm|ieeexplore|springer|sciencedirect|wiley|jstor|ncbi\.nlm|semanticscholar|ssrn"
    r"|researchgate|usenix|aaai\.org|ijcai\.org|iacr\.org|citeseer|nber\.org|journals?\.|dblp\."
    r"|//hal\.|ecva\.net|isca-|mdpi\.com|tandfonline|inspirehep|adsabs",
    re.I,
)
_CODE_HOST = re.compile(r"https?://(?:www\.)?(?:github\.com|gitlab\.com|bitbucket\.org)/", re.I)
_ASIDE_HOST = re.compile(
    r"//(?:[\w-]+\.)*(?:github\.com|huggingface\.co|youtube\.com|youtu\.be|medium\.com|zhihu\.com"
    r"|twitter\.com|x\.com|wikipedia\.org|coursera\.org|bilibili\.com|reddit\.com|kaggle\.com)/"
    r"|blog",
    re.I,
)
_SPELLINGS = {name.lower(): name for name in ("PDF", "DOI", "HTML", "arXiv", "BibTeX", "GitHub")}
_DOCUMENT = re.compile(r"\.(?:pdf|ps|epub|docx?|od[pt]|pptx?|key)$", re.I)
_COUNT = re.compile(r"scholar\.google\.[\w.]+/scholar\?(?:\S*&)?cites=|/stargazers|shields\.io")


class ListedLink(NamedTuple):
    label: str
    url: str

    @property
    def is_of_paper(self) -> bool:
        return bool(_OF_PAPER.search(self.label)) and len(re.findall(r"\w+", self.label)) <= 3

    @property
    def is_scholarly(self) -> bool:
        return self.is_of_paper or is_scholarly(self.url)


def is_scholarly(url: str) -> bool:
    if _CODE_HOST.match(url):
        return url.lower().endswith(".pdf")
    return bool(_SCHOLARLY.search(url) or arxiv_named_in(url) or doi_in_link(url))


def is_aside(url: str) -> bool:
    """Whether an address is that of code, a video or a blog."""
    return bool(_ASIDE_HOST.search(url)) and not is_scholarly(url)


def document_at(url: str) -> str:
    """A link's path, if it is to a PDF, slides or the like in the list's repository."""
    path = re.split("[?#]", url)[0]
    return path if _DOCUMENT.search(path) and target(path) == path and is_local(path) else ""


def is_count(url: str) -> bool:
    """Whether a link only backs a count of stars or citations."""
    return bool(_COUNT.search(url))


def words_of(label: str) -> str:
    """A label without its brackets and emoji."""
    words = re.sub(r"^[\W_]+", "", label.replace(ESCAPED, "")[:200])
    return words[
        : max(
            (at + 1 for at, sign in enumerate(words) if sign.isalnum() or sign in ")）"), default=0
        )
    ]


def names_a_link(label: str) -> bool:
    return bool(_WORDS.fullmatch(re.sub(r" \([^()]*\)$", "", words_of(label))))


def listed_link(label: str, url: str) -> ListedLink:
    """A link under the label for its button; none where the list's says nothing."""
    words = "" if _ADDRESS.match(label) else words_of(label)
    if re.fullmatch(r"(?:github |repo )*stars?|official|link|here|url|", words, re.I):
        words = "Code" if _CODE_HOST.match(url) and not is_scholarly(url) else ""
    return ListedLink(_SPELLINGS.get(words, words.capitalize()) if words.islower() else words, url)


def is_label(text: Text, link: Mark) -> bool:
    """Whether a link says what it leads to, as `[code]` does, and so is not part of the text."""
    shown = text.plain[link.start : link.end].replace(ESCAPED, "").strip()
    around = text.plain[max(0, link.start - 1) : link.start] + text.plain[link.end : link.end + 1]
    is_bracketed = around == "[]" or (shown[:1] + shown[-1:] == "[]" and "]" not in shown[:-1])
    words = words_of(shown)
    is_brief = (is_bracketed or shown[:1] >= _FIRST_EMOJI) and len(words.split()) <= 3
    return is_brief or not words or bool(_ADDRESS.match(shown)) or names_a_link(words)


def masked(text: Text) -> str:
    """The text with gaps for its labelled links, and with letters for its formulas."""
    signs = list(text.plain)
    for mark in text.marks:
        start, end = mark.start, mark.end
        if mark.kind == "math":
            signs[start:end] = "x" * (end - start)
        elif mark.kind == "link" and is_label(text, mark):
            signs[start:end] = GAP * (end - start)
        elif mark.kind == "strong":
            # Only the end of the bold may part a title from the first author's name.
            is_phrase = " " in signs[start:end] and signs[end - 1].isalpha()
            if is_phrase and re.match(" [A-Z]", "".join(signs[end : end + 2])):
                signs[end] = GAP
    return "".join(signs)


def gapped(plain: str, start: int, end: int) -> str:
    return plain[:start] + GAP * (end - start) + plain[end:]
