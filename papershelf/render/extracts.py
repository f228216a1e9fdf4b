"""What the site shows of a paper that needs no other, and so need not wait for the analysis."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core.links import main_links
from papershelf.core.model import LabelledLink, Paper
from papershelf.english.sentences import gist
from papershelf.export.bibtex import bibtex_entry
from papershelf.export.references import reference
from papershelf.text import EMPTY, Text


class Extract(Struct, frozen=True, gc=False, array_like=True):
    gist: Text
    main_links: tuple[LabelledLink, ...]
    reference: str
    bibtex: str


def steady(paper: Paper) -> Paper:
    """Without what changes while the paper does not, so that its extract is found in the cache."""
    return replace(paper, sources=(), first_seen="")


def extract(papers: Sequence[Paper], style: str) -> list[Extract]:
    return [
        Extract(
            gist(paper.abstract or paper.summary, EMPTY if paper.title_derived else paper.title),
            main_links(paper),
            "" if paper.title_derived else reference(paper, style),
            bibtex_entry(paper),
        )
        for paper in papers
    ]


def with_extracts(papers: Sequence[Paper], batches: Iterable[list[Extract]]) -> tuple[Paper, ...]:
    extracts = (one for batch in batches for one in batch)
    return tuple(
        replace(paper, gist=e.gist, main_links=e.main_links, reference=e.reference, bibtex=e.bibtex)
        for paper, e in zip(papers, extracts, strict=True)
    )
