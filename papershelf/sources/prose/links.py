"""What a list's links are called, and where they lead."""

import re
from typing import NamedTuple

from papershelf.core.paths import is_local
from papershelf.sources.links import target
from papershelf.sources.prose.blocks import ESCAPED
from papershelf.sources.recognise.identifiers import leads_to_paper
from papershelf.sources.recognise.labels import (
    ADDRESS,
    label_shown,
    names_a_link,
    names_the_paper,
    words_of,
)
from papershelf.sources.recognise.venues import PREPRINT, has_date, is_imprint
from papershelf.text import Mark, Text

GAP = "\x1f"
"""Stands for each character that is hidden, so that positions stay the same."""

_FIRST_EMOJI = "\U0001f000"
_OTHER_MEDIA = re.compile(
    r"//(?:[\w-]+\.)*(?:github\.com|huggingface\.co|youtube\.com|youtu\.be|medium\.com|zhihu\.com"
    r"|twitter\.com|x\.com|wikipedia\.org|coursera\.org|bilibili\.com|reddit\.com|kaggle\.com)/"
    r"|blog",
    re.I,
)
_POST_OR_TOOL = re.compile(
    r"//(?:news|colab|discord|gitlab|pypi|vimeo|speakerdeck|towardsdatascience)\.|\.substack\.com/"
    r"|slideshare\.net/|/(?:posts?|news|talks|lectures?|courses?)/|/(?:19|20)\d\d/[01]\d/"
)
_VIDEO_OR_WIKI = re.compile(r"[/.](?:youtube\.com|youtu\.be|vimeo\.com|wikipedia\.org)/")
_DOCUMENT = re.compile(r"\.(?:pdf|ps|epub|docx?|od[pt]|pptx?|key)$", re.I)
COUNTER = re.compile(r"scholar\.google\.[\w.]+/scholar\?(?:\S*&)?cites=|/stargazers|shields\.io")
"""An address that only backs a count of stars or citations."""
_IDS_AND_COUNTS = re.compile(
    r"(?:\bdoi:? ?)?\b10\.\d{4,9}/[^\s\x1f]+|(?:(?<=arxiv)[: ] ?|abs/)\d{4}\.\d{4,5}(?:v\d+)?"
    r"|[⭐★🌟]\ufe0f? ?[\d.,]+k?\+?|\b\d[\d.,]*k?\+? (?:stars|citations)|\(\x1f+: [\d,]+\)"
    r"|\b(?:cited by|citations?:|stars:) ?[\d,]+"
    r"|\b(?:available(?: at| from)?|retrieved from|url|doi):?(?= \x1f)"
    r"|\(\w+ ed\.\)|\bPMC?ID: ?\w+|\[(?:[JCMD]|Online|[ x]|\d{1,3})\]",
    re.I,
)


class ListedLink(NamedTuple):
    label: str
    url: str

    @property
    def is_of_paper(self) -> bool:
        return names_the_paper(self.label)

    @property
    def is_scholarly(self) -> bool:
        return self.is_of_paper or leads_to_paper(self.url)


def is_other_media(url: str) -> bool:
    """Whether an address is that of code, a video or a blog."""
    return bool(_OTHER_MEDIA.search(url)) and not leads_to_paper(url)


def is_post_or_tool(url: str) -> bool:
    """The same, by weaker signs too, such as the month in a post's address."""
    return is_other_media(url) or (bool(_POST_OR_TOOL.search(url)) and not leads_to_paper(url))


def is_never_a_paper(url: str) -> bool:
    """Whether it is a video or an encyclopedia's page. A paper may have only its code or a post."""
    return bool(_VIDEO_OR_WIKI.search(url))


def document_at(url: str) -> str:
    """A link's path, if it is to a PDF, slides or the like in the list's repository."""
    path = re.split("[?#]", url)[0]
    return path if _DOCUMENT.search(path) and target(path) == path and is_local(path) else ""


def listed_link(label: str, url: str) -> ListedLink:
    return ListedLink(label_shown(label.replace(ESCAPED, ""), url), url)


def is_label(text: Text, link: Mark) -> bool:
    """Whether a link says what it leads to, as `[code]` does, and so is not part of the text."""
    shown = text.plain[link.start : link.end].replace(ESCAPED, "").strip()
    around = text.plain[max(0, link.start - 1) : link.start] + text.plain[link.end : link.end + 1]
    is_bracketed = around == "[]" or (shown[:1] + shown[-1:] == "[]" and "]" not in shown[:-1])
    words = words_of(shown)
    count = len(words.split())
    is_brief = (is_bracketed or shown[:1] >= _FIRST_EMOJI) and count <= 3
    is_brief |= count == 1 and words.isalpha() and words.islower()
    is_venue = is_bracketed and count <= 12 and has_date(words[-12:]) and ":" not in words
    is_named = names_a_link(words) or bool(count <= 3 and PREPRINT.match(words))
    # "GitHub Repp" and "[official code - caffe2]" start as labels do.
    is_named |= bool(
        1 < count <= 2 + 3 * is_bracketed
        and is_other_media(link.target)
        and names_a_link(words.split()[0])
    )
    return bool(is_brief or is_venue or is_named or not words or ADDRESS.match(shown))


def linked_titles(text: Text) -> list[Mark]:
    """The links that lead to papers and show what may be their titles."""
    return [
        mark
        for mark in text.marks
        if mark.kind == "link"
        and len((shown := text.plain[mark.start : mark.end]).split()) > 2
        and leads_to_paper(mark.target)
        and not (is_label(text, mark) or has_date(shown) or is_imprint(shown))
    ]


def masked(text: Text) -> str:
    """The text with gaps for its labelled links, ids and counts, and letters for its formulas."""
    signs = list(text.plain)
    for mark in text.marks:
        if mark.kind == "math" or (mark.kind == "link" and is_label(text, mark)):
            signs[mark.start : mark.end] = (GAP if mark.target else "x") * (mark.end - mark.start)
    return _IDS_AND_COUNTS.sub(lambda found: GAP * len(found[0]), "".join(signs))


def gapped(plain: str, start: int, end: int) -> str:
    return plain[:start] + GAP * (end - start) + plain[end:]
