"""BibTeX that both bibtex and biblatex accept."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from papershelf.core.model import Catalog, Kind, Paper
from papershelf.export.spelling import (
    address,
    ambiguous_ids,
    cited_title,
    cited_url,
    field_key,
    web_links,
)
from papershelf.export.tex_letters import tex_letters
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
IMPLIED_GENRES = ("PhD thesis", "Master's thesis")
"""What the two types of thesis say by themselves."""
BELOW_DOCTORATE = re.compile(r"master|bachelor|diplom|\b[MB]\.?(?:Sc?|A|Eng|Phil)\b", re.I)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
PLAIN_NAME = re.compile(r"(?!And\b)[A-Z][a-z]+, (?!And\b)[A-Z][a-z]+")
# A formula, something to leave alone (an address, a command or a price), or a word.
TITLE_PART = re.compile(
    r"(\$\$(?:\\.|[^\\$])+\$\$|\$(?:\\.|[^\\$])+\$)"
    r"|\\(?:url|href)\{[^{}]*\}|\\[a-zA-Z]+|\\\$[\d.,]*|\\."
    r"|((?:(?<=\d)|[^\W_])[^\W_A-Z]*[A-Z][^\W_]*)|[^\W_]+"
)


def write_bibtex(catalog: Catalog) -> Iterator[str]:
    ambiguous = ambiguous_ids(catalog.papers)
    keys = Counter(_key(paper).lower() for paper in catalog.papers)
    for paper in catalog.papers:
        links = (f"{_tex(link.label)} <{_verbatim(link.url)}>" for link in web_links(paper))
        fields = _citation(paper) | {
            "abstract": paper.abstract.tex,
            "keywords": _joined(paper.keywords, ", "),
            "collections": _joined(paper.collections, "; "),
            "pubstate": "prepublished" if paper.kind == "preprint" else "",
            "retraction": paper.retraction,
            "selected": "true" if paper.selected else "",
            "pdf": _verbatim(address(paper.pdf)),
            "links": " ".join(map(_verbatim, paper.links)),
            "labelled_links": "; ".join(links),
            EXPORTED_ID: paper.id if paper.id in ambiguous else "",
        }
        taken = {name for name, value in fields.items() if value} | {"month"}
        for name, values in paper.fields.items():
            fields[field_key(re.sub(r"[^\w-]", "_", name), taken)] = _joined(values, "; ")
        # Two of the owner's files may use one key for two works.
        key = _key(paper) if keys[_key(paper).lower()] == 1 else paper.id
        yield _entry(paper, key, fields) + "\n\n"


def bibtex_entry(paper: Paper) -> str:
    """The citation alone. With no title, the abstract is all that tells which paper it is."""
    abstract = paper.abstract.tex if paper.title_derived else ""
    return _entry(paper, _key(paper), _citation(paper) | {"abstract": abstract})


def _key(paper: Paper) -> str:
    return paper.bibtex_key or paper.id


def _entry(paper: Paper, key: str, fields: dict[str, str]) -> str:
    is_masters = paper.kind == "thesis" and BELOW_DOCTORATE.search(paper.genre)
    type_ = "mastersthesis" if is_masters else TYPES[paper.kind][0]
    lines = (
        f"  month = {value}," if name == "month" else f"  {name} = {{{value}}},"
        for name, value in fields.items()
        if value
    )
    return "\n".join((f"@{type_}{{{key},", *lines, "}"))


def _citation(paper: Paper) -> dict[str, str]:
    others = ["others"] if paper.authors and paper.more_authors else []
    notes = ("Untitled abstract" if paper.title_derived else "", paper.retraction.capitalize())
    title = paper.bibtex_title or TITLE_PART.sub(_with_capitals_kept, cited_title(paper).tex)
    return {
        "title": tex_letters(title),
        "author": " and ".join([*map(_name, paper.authors), *others]),
        "editor": " and ".join(map(_name, paper.editors)),
        TYPES[paper.kind][1]: _tex(paper.venue),
        "type": _genre(paper),
        "year": str(paper.year or ""),
        "month": MONTHS[paper.month - 1] if paper.month else "",
        "volume": _tex(paper.volume),
        "number": _tex(paper.issue),
        "pages": _tex(paper.pages).replace("-", "--"),
        "publisher": _tex(paper.publisher),
        "doi": _verbatim(paper.doi),
        "eprint": paper.arxiv,
        "archiveprefix": paper.arxiv and "arXiv",
        "url": _verbatim(cited_url(paper)),
        "note": ". ".join(filter(None, notes)),
    }


def _genre(paper: Paper) -> str:
    if paper.kind != "thesis":
        return _tex(paper.genre)
    # With no `type`, a style would call any thesis a PhD thesis.
    return "" if paper.genre in IMPLIED_GENRES else _tex(paper.genre or "Thesis")


def _tex(text: str) -> str:
    return text and tex_letters(escape_tex(text))


def _verbatim(text: str) -> str:
    return text.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C")


def _with_capitals_kept(part: re.Match[str]) -> str:
    """Brace GPU and $O(N)$, which bibliography styles would put in lower case."""
    return f"{{{part[0]}}}" if part.lastindex and part[0] != part[0].lower() else part[0]


def _joined(labels: Sequence[str], separator: str) -> str:
    return separator.join(f"{{{_tex(x)}}}" if re.search("[,;|]", x) else _tex(x) for x in labels)


def _name(name: Name) -> str:
    if not name.given:
        return f"{{{_tex(str(name))}}}"
    if not name.suffix and PLAIN_NAME.fullmatch(plain := f"{name.family}, {name.given}"):
        return plain
    parts = (_tex(part) for part in (name.family, name.suffix, name.given) if part)
    return ", ".join(f"{{{p}}}" if re.search(r"(?i),|\band\b", p) else p for p in parts)
