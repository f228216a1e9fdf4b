"""Papers' text cut at white space into chunks, so that each distinct one is read only once.

Workers run this for the analysis. It stands outside that package to spare them importing scipy.
"""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from papershelf.core.model import Paper
from papershelf.english.acronyms import find_acronyms
from papershelf.text import EMPTY, Text

SUBJECT_CODE = re.compile(
    r"[a-z-]+\.[A-Za-z-]+|[a-z]+-(ph|th|ex|qc|lat|mat)|(Computer Science|Statistics) - .*"
)
"""arXiv's categories, as codes or as Zotero spells them out, which would make poor names."""
_KINDS = (
    r"(?:(?:tech(?:nical)?|case|annual|progress) report|(?:position|white|short|demo|invited) paper"
    r"|(?:extended|student|doctoral) abstract|abstract reprint|(?:system|model) card"
    r"|case stud(?:y|ies)"
    r"|(?:(?:comprehensive|systematic|literature|scoping|brief|book) )+(?:review|survey)"
    r"|(?:survey|review|overview|tutorial|note|comment)(?= of| on| \.|:|$)|erratum|corrigendum"
    r"|editorial)\b"
)
KIND_IN_HEADING = re.compile(
    rf"\b(?:an? )?{_KINDS}|^(?:position|correction(?: to)?):", re.IGNORECASE
)
KIND_IN_BODY = re.compile(rf"his (?<=[Tt]his )(?i:{_KINDS})")
"""Words that name a kind of document say nothing of its subject."""
JOINING_DASH = re.compile(r"[‐‑–](?<=\w.)(?=\w)")
LONGEST_TERM = 6
TERM = re.compile(rf"\w+(?:[ -]\w+){{0,{LONGEST_TERM - 1}}}")
STOP = "."


class PaperText(Struct, frozen=True, gc=False, array_like=True):
    """The parts of a paper that say what it is about."""

    title: Text
    keywords: tuple[str, ...]
    texts: tuple[Text, ...]

    @classmethod
    def of(cls, paper: Paper) -> "PaperText":
        # A derived title only repeats the abstract.
        title = EMPTY if paper.title_derived else paper.title
        return cls(title, paper.keywords, (paper.abstract, paper.summary))

    @property
    def heading(self) -> str:
        keywords = (word for word in self.keywords if not SUBJECT_CODE.fullmatch(word))
        given = (_prose(self.title), *keywords)
        parts = (part.lower() if part.isupper() and " " in part else part for part in given)
        return KIND_IN_HEADING.sub(" . ", " . ".join(parts))

    @property
    def body(self) -> str:
        return KIND_IN_BODY.sub("his paper", " . ".join(map(_prose, self.texts)))


class ChunkBatch(Struct, frozen=True):
    """Some papers, each as a heading and a body that end with a stop."""

    chunks: str
    """The distinct ones, with spaces between them."""
    codes: np.ndarray
    """Indexes into the chunks."""
    lengths: list[int]
    definitions: list[tuple[int, str, str]]
    """A paper's row, an acronym, and the words that the paper spells it out as."""


def cut_into_chunks(papers: Sequence[PaperText]) -> ChunkBatch:
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    codes: list[int] = []
    lengths = []
    definitions: list[tuple[int, str, str]] = []
    for row, paper in enumerate(papers):
        for section in (paper.heading, paper.body):
            chunks = f"{section} {STOP}".split()
            codes += map(numbers.__getitem__, chunks)
            lengths.append(len(chunks))
            definitions += [(row, *found) for found in _definitions(section)]
    compact = np.fromiter(codes, np.min_scalar_type(len(numbers)), len(codes))
    return ChunkBatch(" ".join(numbers), compact, lengths, definitions)


def _prose(text: Text) -> str:
    """The text without its addresses and formulas, but for a lone letter as in "$k$-means"."""
    parts, start = [], 0
    for mark in text.marks:
        inside = text.plain[mark.start : mark.end]
        if mark.start >= start and (mark.kind == "math" or inside == mark.target):
            parts += [text.plain[start : mark.start], inside[1] if len(inside) == 3 else " ; "]
            start = mark.end
    prose = "".join((*parts, text.plain[start:]))
    return prose if prose.isascii() else JOINING_DASH.sub("-", prose)


def _definitions(text: str) -> list[tuple[str, str]]:
    """The acronyms whose long forms could be terms."""
    return [found for found in find_acronyms(text) if TERM.fullmatch(found[1])]
