"""BibTeX that both bibtex and biblatex accept."""

import re
from collections.abc import Iterator, Sequence

from papershelf.core.model import Catalog, Kind, Paper
from papershelf.export.spelling import ambiguous_ids, cited_title
from papershelf.sources.entry import EXPORTED_ID
from papershelf.text import Name
from papershelf.text.tex import escape_tex

# An entry's type, and its field for the venue.
TYPES: dict[Kind, tuple[str, str]] = {
    "": ("misc", "howpublished"),
    "article": ("article", "journal"),
    "conference": ("inproceedings", "booktitle"),
    "preprint": ("misc", "howpublished"),
    "book": ("book", "howpublished"),
    "chapter": ("incollection", "booktitle"),
    "thesis": ("phdthesis", "school"),
    "report": ("techreport", "institution"),
}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
PLAIN_NAME = re.compile(r"(?!And\b)[A-Z][a-z]+, (?!And\b)[A-Z][a-z]+")
WITH_CAPITALS = re.compile(r"(?<![^\s(-])[A-Za-z0-9]+[A-Z][A-Za-z0-9]*(?![^\s:,.?)-])")


def write_bibtex(catalog: Catalog) -> Iterator[str]:
    ambiguous = ambiguous_ids(catalog.papers)
    for paper in catalog.papers:
        more = {
            "abstract": paper.abstract.tex,
            "keywords": _joined(paper.keywords),
            "collections": _joined(paper.collections, "; "),
            "pubstate": "prepublished" if paper.kind == "preprint" else "",
            "pdf": _verbatim(paper.pdf),
            "links": " ".join(map(_verbatim, paper.links)),
            EXPORTED_ID: paper.id if paper.id in ambiguous else "",
        }
        yield _entry(paper, _citation(paper) | more) + "\n\n"


def bibtex_entry(paper: Paper) -> str:
    """The citation alone, as a paper's page offers it."""
    return _entry(paper, _citation(paper))


def _entry(paper: Paper, fields: dict[str, str]) -> str:
    lines = (
        f"  {name} = {value}," if name == "month" else f"  {name} = {{{value}}},"
        for name, value in fields.items()
        if value
    )
    return "\n".join((f"@{TYPES[paper.kind][0]}{{{paper.id},", *lines, "}"))


def _citation(paper: Paper) -> dict[str, str]:
    return {
        "title": _keep_capitals(cited_title(paper).tex),
        "author": " and ".join(map(_name, paper.authors)),
        TYPES[paper.kind][1]: _tex(paper.venue),
        "year": str(paper.year or ""),
        "month": MONTHS[paper.month - 1] if paper.month else "",
        "volume": _tex(paper.volume),
        "number": _tex(paper.issue),
        "pages": _tex(paper.pages).replace("-", "--"),
        "publisher": _tex(paper.publisher),
        "doi": _verbatim(paper.doi),
        "eprint": paper.arxiv,
        "archiveprefix": paper.arxiv and "arXiv",
        "url": _verbatim(paper.url),
        "note": "Untitled abstract" if paper.title_derived else "",
    }


def _tex(text: str) -> str:
    return text and escape_tex(text)


def _verbatim(text: str) -> str:
    return text.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C")


def _keep_capitals(title: str) -> str:
    """Brace words such as GPU, which bibliography styles would put in lower case."""
    return title if "$" in title or "\\" in title else WITH_CAPITALS.sub(r"{\g<0>}", title)


def _joined(labels: Sequence[str], separator: str = ", ") -> str:
    return separator.join(f"{{{_tex(x)}}}" if re.search("[,;|]", x) else _tex(x) for x in labels)


def _name(name: Name) -> str:
    if not name.given:
        return f"{{{_tex(str(name))}}}"
    if not name.suffix and PLAIN_NAME.fullmatch(plain := f"{name.family}, {name.given}"):
        return plain
    parts = (_tex(part) for part in (name.family, name.suffix, name.given) if part)
    return ", ".join(f"{{{p}}}" if re.search(r"(?i),|\band\b", p) else p for p in parts)
