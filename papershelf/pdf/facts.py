"""What a document's first pages come to: the facts of a paper, or the reason why there are none."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from papershelf.core.model import Record
from papershelf.english.lexicon import FUNCTION_WORDS, is_known
from papershelf.pdf.abstract import find_abstract, find_keywords
from papershelf.pdf.blocks import body_size, is_prose, text_of
from papershelf.pdf.heading import Heading, find_heading
from papershelf.pdf.imprint import find_own_doi, find_year
from papershelf.pdf.jstor import read_cover
from papershelf.pdf.pages import Document, Line, Page
from papershelf.sources.recognise.dates import arxiv_date
from papershelf.sources.recognise.identifiers import arxiv_named_in
from papershelf.sources.recognise.nameruns import byline_at
from papershelf.text import Text
from papershelf.text.folding import squeezed

FEWEST_LETTERS = 40

_COVER = re.compile(
    r"jstor is a not-for-profit|see discussions, stats, and author profiles|to cite this (?:article"
    r"|version)|please scroll down for article|this article appeared in a journal published by"
    r"|terms of use.{0,400}(?:repository|permanent link)|(?:repository|permanent link).{0,900}"
    r"terms of use|downloaded from heinonline|project muse|made this article openly available"
    r"|escholarship\.org|follow this and additional works",
    re.S,
)
_STAMP = re.compile(r"arXiv:(?!submit)\S+\s+(?:\[[\w.-]+\]\s+)?\d\d? \w{3} \d{4}")


class Facts(NamedTuple):
    record: Record = Record()
    doubts: tuple[str, ...] = ()
    """The fields that the owner should check."""
    failure: str = ""


def find_facts(document: Document) -> Facts:
    pages = [page for page in document.pages if page.letters >= FEWEST_LETTERS]
    if failure := document.failure or _failure(document, pages):
        return Facts(failure=failure)
    context = "\n".join(line.text for page in pages for line in page.lines)
    lower, stated = context.lower(), document.metadata
    has_cover = _COVER.search(text_of(pages[0].lines).lower()) and pages[0].letters < 2500
    # A cover sheet may run over into a second page.
    paper = (has_cover and [page for page in pages[1:] if page.letters > 200]) or pages
    heading = find_heading(_without_running_head(paper), stated, lower)
    is_headed = bool(heading.authors or heading.is_sure)
    cover = read_cover(pages[0], lower)
    if has_cover and not heading.is_sure:
        heading = find_heading(pages[0], stated, lower)._replace(end=heading.end)
    if cover.title:
        heading = Heading(cover.title.plain, cover.authors, heading.end, is_sure=True)
    abstract, is_whole = find_abstract(paper, heading.end if is_headed else 0, lower)
    fronts = [pages[0], paper[0]]
    in_metadata = " ".join(stated.get(key, "") for key in ("doi", "Subject", "Title"))
    doi = next(filter(None, (find_own_doi(one, heading.title, in_metadata) for one in fronts)), "")
    stamp = _STAMP.search(f"{paper[0].margin} {context[:100]}")
    arxiv = arxiv_named_in(stamp[0]) if stamp else ""
    has_text = sum(is_prose(line.text) for line in paper[0].lines) > 10 or _has_title_page(paper)
    if not (heading.title and (is_headed or cover.title or has_text or abstract or doi or arxiv)):
        has_words = 200 * sum(map(is_known, re.findall("[a-z]{4,}", lower))) > len(lower)
        return Facts(failure="untitled" if has_words else "garbled")
    # The stamp has this version's date, and arXiv's own records the first one's.
    posted = None if doi else arxiv_date(arxiv).year
    record = replace(
        cover,
        title=Text(_in_title_case(heading.title, context)),
        authors=heading.authors,
        year=posted or cover.year or find_year(paper[0], heading.end),
        abstract=Text(abstract),
        keywords=tuple(find_keywords(paper, lower) or _shown(stated.get("Keywords", ""), lower)),
        doi=doi,
        arxiv=arxiv,
    )
    # "Key Points" is spelled like a name.
    are_people = heading.authors and byline_at(", ".join(map(str, heading.authors)))
    checks = {"title": heading.is_sure, "authors": are_people, "abstract": is_whole}
    return Facts(record, tuple(field for field, is_sure in checks.items() if not is_sure))


def _has_title_page(pages: Sequence[Page]) -> bool:
    """A report's may name no one. It is nearly empty, and in far larger type than the text."""
    first, later = pages[0].lines, [line for page in pages[1:] for line in page.lines]
    is_large = max(line.size for line in first) > 2 * body_size(later)
    return len(first) < 20 and is_large and any(is_prose(line.text) for line in later)


def _without_running_head(pages: Sequence[Page]) -> Page:
    """In a manuscript it is in the title's type. It stands at the same height on the next page."""

    def place(line: Line) -> tuple[str, int]:
        return re.sub(r"[\W\d]", "", line.text), round(line.baseline / 4)

    first, later = pages[0], {place(line) for page in pages[1:] for line in page.lines}
    lines = (one for one in first.lines if not one.text.lower().startswith("running head"))
    kept = [one for one in lines if one.baseline > 0.15 * first.height or place(one) not in later]
    return replace(first, lines=kept if kept[1:] else first.lines)


def _shown(keywords: str, context: str) -> list[str]:
    words = [word.strip() for word in re.split("[;,]", keywords) if word.strip()]
    text = squeezed(context)
    return words if words[1:] and all(squeezed(word) in text for word in words) else []


def _failure(document: Document, pages: Sequence[Page]) -> str:
    if not document.pages:
        return "damaged"
    first = document.pages[0]
    # Some journals are wider than high, but their pages are full.
    if (
        first.width > 1.2 * first.height
        and 0 < max(page.letters for page in document.pages[:2]) < 1500
    ):
        return "slides"
    if not pages:
        return "scan"
    text = "".join("".join(line.text.split()) for line in pages[0].lines)
    # Not dots and digits, of which a table of contents or a plot is full.
    signs = re.findall(r"""[!"#$%&'()*+/:;<=>?@[\\\]^`{|}~]""", text)
    return "garbled" if 6 * len(signs) > len(text) else ""


def _in_title_case(title: str, context: str) -> str:
    """A title in capitals keeps them only in the words that the paper's prose spells so."""
    if not title.isupper():
        return title
    prose = " ".join(line for line in context.splitlines() if not line.isupper())
    acronyms = set(re.findall(r"\b[A-Z][A-Z\d]+\b", prose)) - set(re.findall(r"\b[a-z]+\b", prose))

    def respelled(found: re.Match[str]) -> str:
        word, lower = found[0], found[0].lower()
        opens = title[: found.start()].rstrip()[-1:] in ("", ":", "?", ".")
        if lower in FUNCTION_WORDS and len(word) <= 4 and not opens:
            return lower
        return (
            word
            if word in acronyms and lower not in acronyms | FUNCTION_WORDS
            else word.capitalize()
        )

    return re.sub(r"[^\W_]+(?:['’][^\W_]+)?", respelled, title)
