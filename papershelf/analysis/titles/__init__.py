"""Gives each paper the sentence for its list row, and a title where it has none."""

from collections.abc import Sequence

from msgspec.structs import replace

from papershelf.model import Paper
from papershelf.runner import Runner
from papershelf.text import Text


def add_titles(papers: Sequence[Paper], runner: Runner) -> list[Paper]:
    return [_titled(paper) for paper in papers]


def _titled(paper: Paper) -> Paper:
    text = paper.abstract or paper.summary
    gist = text.slice(0, min(text.plain.find(". ") + 1 or 300, 300))
    if paper.title:
        return replace(paper, gist=gist)
    title = text.slice(0, len(" ".join(text.plain.split()[:12]))) or Text(paper.id)
    return replace(paper, gist=gist, title=title, title_derived=True)
