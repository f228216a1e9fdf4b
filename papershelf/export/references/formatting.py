"""The facts of a paper, as the styles' patterns name them. static/js/cite/reference.js agrees."""

import functools
import re
from collections.abc import Callable, Sequence
from html import escape

from papershelf.core.model import Paper
from papershelf.export.references.patterns import fill
from papershelf.export.references.styles import NameList, Style
from papershelf.export.simple_html import simple_html
from papershelf.export.spelling import cited_title, cited_url
from papershelf.text import Name, Text

Stress = Callable[[Name, str], str]
"""Given a person and their name as HTML, what to print."""

_OPENING = re.compile(r"\S{1,60}(?: \S{1,60}){0,7}")
_RANGE = re.compile(r"\b(\d+)-(\d+)\b")
_BARE_INITIAL = re.compile(r"(?<!\S)[A-Z](?!\S)")
_GIVEN_NAME = re.compile(r"(-?)([^\s.-]+)")


def reference_html(paper: Paper, style: Style, stress: Stress | None = None) -> str:
    kind = paper.kind or ("preprint" if paper.arxiv and not paper.venue else "article")
    is_part = kind in ("article", "conference", "chapter")
    title = simple_html(cited_title(paper))
    publisher = paper.publisher if kind == "book" or is_part else paper.venue or paper.publisher
    plain = {
        "venue": paper.venue if is_part else "",
        "bare_venue": re.sub(r"\.(?!\w)", "", paper.venue),
        "publisher": publisher or ("arXiv" if kind == "preprint" and paper.arxiv else ""),
        "genre": paper.genre,
        "volume": paper.volume,
        "issue": paper.issue,
        "pages": _pages(paper.pages, style),
        "doi": paper.doi,
        "arxiv": paper.arxiv,
        "url": cited_url(paper),
    }
    facts = {key: escape(value, quote=False) for key, value in plain.items() if value}
    facts |= {
        kind: "yes",
        "title": title,
        "inner_title": re.sub(r'[“"]([^“”"]*)[”"]', r"‘\1’", title),
        "authors": _names(paper.authors, style.authors, stress, paper.more_authors),
        "retraction": paper.retraction.capitalize(),
    }
    if not title:
        facts["opening"] = opening(paper.abstract)
    if paper.editors:
        key, form = ("editors", style.editors) if paper.authors else ("lead_editors", style.authors)
        facts[key] = _names(paper.editors, form, stress)
        facts["many_editors"] = "yes" * (len(paper.editors) > 1)
    if paper.year:
        facts["year"] = str(paper.year)
        facts["month"] = style.months[paper.month - 1] if paper.month else ""
        facts["day"] = str(paper.month and paper.day or "")  # noqa: RUF021
    facts["many_pages"] = "yes" * ("-" in paper.pages or "," in paper.pages)
    is_collected = kind == "chapter" or (kind == "conference" and bool(paper.editors))
    facts["collected"] = "yes" * (is_collected and bool(paper.venue))
    return fill(style.reference, facts)


def opening(abstract: Text) -> str:
    """The first words, by which a paper with no title is known."""
    words = _OPENING.match(abstract.plain)
    return simple_html(abstract.slice(0, words.end())) if words else ""


def _names(
    names: Sequence[Name], form: NameList, stress: Stress | None, is_partial: bool = False
) -> str:
    def written(name: Name, is_first: bool) -> str:
        html = _name(name, form, is_first)
        return stress(name, html) if stress else html

    is_long = len(names) > form.most
    listed = names[: form.cut] if is_long else names
    shown = [written(name, not at) for at, name in enumerate(listed)]
    if not shown:
        return ""
    if is_long or is_partial:
        more = "" if is_partial else fill(form.more, {"last": written(names[-1], False)})
        return ", ".join(shown) + (more or form.et_al)
    *others, last = shown
    return ", ".join(others) + (form.pair if len(others) == 1 else form.last) * bool(others) + last


def _name(name: Name, form: NameList, is_first: bool) -> str:
    if name.family.isalpha():
        return _around_family(name.given, name.suffix, form, is_first).replace("\0", name.family)
    return fill(form.first if is_first else form.name, _name_facts(name))


@functools.lru_cache(1 << 14)
def _around_family(given: str, suffix: str, form: NameList, is_first: bool) -> str:
    """Given names recur far more often than whole ones."""
    return fill(form.first if is_first else form.name, _name_facts(Name(given, "\0", suffix)))


def _name_facts(name: Name) -> dict[str, str]:
    given, initials, letters = escape(name.given, False), "", ""
    for hyphen, word in _GIVEN_NAME.findall(given):
        if word[0].isupper():
            initials += f"{hyphen or ' '}{word[0]}."
            letters += word[0]
        elif not hyphen:
            # A particle, or a script that has no initials.
            initials += f" {word}"
            letters += f" {word} "
    suffix = escape(name.suffix, False)
    return {
        "family": escape(name.family, False),
        "given": _BARE_INITIAL.sub(r"\g<0>.", given),
        "initials": initials.lstrip(" -"),
        "letters": " ".join(letters.split()),
        "suffix": suffix,
        "bare_suffix": suffix.rstrip("."),
    }


def _pages(pages: str, style: Style) -> str:
    def shortened(found: re.Match[str]) -> str:
        first, last = found.groups()
        if len(first) != len(last) or first >= last:
            return found[0]
        same = next(at for at, digit in enumerate(last) if digit != first[at])
        if style.page_ranges == "chicago":
            # 100–104, 101–8 and 321–28.
            ending = int(first) % 100
            same = 0 if ending == 0 or len(first) < 3 else min(same, len(last) - 1 - (ending > 9))
        return f"{first}-{last[same:]}"

    is_whole = not pages or style.page_ranges == "expanded"
    return (pages if is_whole else _RANGE.sub(shortened, pages)).replace("-", "–")
