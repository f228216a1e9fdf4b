"""How text, names and dates are spelled in an export, so that they read back the same."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import Any

from papershelf.core.model import LabelledLink, Paper, Work
from papershelf.core.paths import is_local
from papershelf.sources.recognise.bylines import parse_byline
from papershelf.text import EMPTY, Name, Text, parse_text
from papershelf.text.folding import squeezed
from papershelf.text.parse import as_source


def cited_title(paper: Paper) -> Text:
    """No citation carries a derived title: it would pass for the authors' own."""
    return EMPTY if paper.title_derived else paper.title


def cited_url(work: Work) -> str:
    """Most styles print no arXiv id and no PDF, so either stands in for a missing address."""
    if work.url or work.doi:
        return work.url
    return f"https://arxiv.org/abs/{work.arxiv}" if work.arxiv else address(work.pdf)


def address(link: str) -> str:
    """A local file's path means nothing outside the site."""
    return "" if is_local(link) else link


def web_links(work: Work) -> list[LabelledLink]:
    return [link for link in work.labelled_links if address(link.url)]


def is_issued_by_venue(work: Work) -> bool:
    """RIS and CSL take a thesis's school and a report's institution for its publisher."""
    return work.kind in ("thesis", "report")


def field_key(name: str, taken: Container[str]) -> str:
    """An owner's field goes under its own name, unless the format has a use for that."""
    return f"field_{name}" if name.lower() in taken else name


def known(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def label(text: str) -> str:
    """A venue or a keyword, spelled so that it reads back the same."""
    return text and as_source(Text(text))


def html_source(value: Text | str) -> str:
    """RIS, CSL and CSV may hold HTML, so text that looks like a tag is escaped."""
    text = value if isinstance(value, Text) else Text(value)
    source = as_source(text)
    if "<" not in source or parse_text(source, "html").plain == text.plain:
        return source
    return re.sub(r"<(?=/?[A-Za-z!])", "&lt;", source)


def iso_date(work: Work) -> str:
    """As much of YYYY-MM-DD as is known."""
    return "-".join(f"{part:02}" for part in date_parts(work))


def date_parts(work: Work) -> list[int]:
    if not work.year:
        return []
    return [part for part in (work.year, work.month, work.month and work.day) if part]


def inverted(name: Name) -> str:
    """Family, Given, Suffix. A last comma, or braces, keep an organisation's name whole."""
    if name.given:
        return ", ".join(part for part in (name.family, name.given, name.suffix) if part)
    if parse_byline(f"{name};").names == (Name("", name.family, name.suffix),):
        return str(name)
    return f"{{{name}}}" if "," in str(name) else f"{name},"


def ambiguous_ids(papers: Sequence[Paper]) -> set[str]:
    """The papers that, read back without an id, could merge with another or be skipped."""
    keys = {paper.id: set(_merge_keys(paper)) for paper in papers}
    counts = Counter(key for own in keys.values() for key in own)
    alike = {id for id, own in keys.items() if any(counts[key] > 1 for key in own)}
    return alike | {paper.id for paper in papers if not (cited_title(paper) or paper.abstract)}


def _merge_keys(paper: Paper) -> Iterator[tuple[str, int]]:
    title, abstract = (squeezed(text.plain) for text in (cited_title(paper), paper.abstract))
    keys = {"doi": paper.doi, "arxiv": paper.arxiv, "title": title, "abstract": abstract}
    return ((kind, hash(value)) for kind, value in keys.items() if value)
