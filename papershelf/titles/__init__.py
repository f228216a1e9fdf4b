"""Gives each paper that has no title one.

An abstract is read as words with parts of speech. A statement is where its authors say what they
offer or study. The best stretch of one is worded as a title, after the method's name if it has one.

A derived title depends on its own abstract alone, unless another paper has that title already.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from papershelf.core.model import Paper
from papershelf.core.runner import Runner
from papershelf.english.sentences import shortened
from papershelf.text import Text
from papershelf.text.folding import folded_words
from papershelf.titles.wording import LONGEST_OPENING, titles_for


def add_titles(papers: Sequence[Paper], runner: Runner) -> list[Paper]:
    derived = _distinct_titles(papers, runner)
    return [
        replace(paper, title=derived[paper.id], title_derived=True)
        if paper.id in derived
        else paper
        for paper in papers
    ]


def derive_titles(texts: Sequence[Text]) -> list[tuple[Text, ...]]:
    return [titles_for(text) if text else () for text in texts]


def _distinct_titles(papers: Sequence[Paper], runner: Runner) -> dict[str, Text]:
    """By id. The paper that was seen first keeps a contested title, so a new one moves no other."""
    untitled = sorted((paper for paper in papers if not paper.title), key=lambda paper: paper.id)
    if not untitled:
        return {}
    batches = runner.map(derive_titles, [paper.abstract or paper.summary for paper in untitled])
    choices = zip(untitled, itertools.chain.from_iterable(batches), strict=True)
    taken = {_key(paper.title) for paper in papers if paper.title}
    numbered: dict[Text, Iterator[int]] = {}
    titles = {}
    for paper, options in sorted(choices, key=lambda choice: choice[0].first_seen):
        options = options or (_label(paper),)
        numbers = numbered.setdefault(options[0], itertools.count(2))
        last_resort = (options[0] + Text(f" ({number})") for number in numbers)
        title = next(t for t in itertools.chain(options, last_resort) if _key(t) not in taken)
        taken.add(_key(title))
        titles[paper.id] = title
    return titles


def _key(title: Text) -> str:
    return "".join(folded_words(title.plain)) or title.plain


def _label(paper: Paper) -> Text:
    """What to call a paper that has no text at all."""
    if paper.arxiv:
        return Text(f"arXiv:{paper.arxiv}")
    if paper.doi:
        return Text(f"doi:{paper.doi}")
    if link := paper.url or paper.pdf or next(iter(paper.links), ""):
        return shortened(Text(re.sub(r"^https?://(www\.)?|/$", "", link)), LONGEST_OPENING)
    author = f" by {paper.authors[0]}" if paper.authors else ""
    year = f", {paper.year}" if paper.year else ""
    return Text(f"Untitled paper{author}{year}")
