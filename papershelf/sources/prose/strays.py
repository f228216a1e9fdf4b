"""Finds what was kept as one paper, but may be a talk, a post or a tool, or several papers."""

import itertools
import re
from collections.abc import Iterator, Sequence

from papershelf.sources.prose.grouping import ListEntry
from papershelf.sources.prose.links import is_post_or_tool, linked_titles
from papershelf.sources.prose.sections import LINK_POINTS, heading_cost
from papershelf.sources.recognise.identifiers import (
    arxiv_named_in,
    doi_in_link,
    web_address,
)
from papershelf.sources.recognise.labels import label_of, names_a_link
from papershelf.sources.recognise.venues import has_date, kind_of

MOST = 0.8
SHORTEST_TITLE = 3
"""Fewer words than these are likelier to be the name of a tool."""
FULL_TITLE = 5
"""With this many words, a title that has only a link to its code is that of a coming paper."""

_OCCASION = re.compile(r"\b(?:workshop|lecture|course|conference|seminar|keynote)\b", re.I)
_BOOKS = re.compile(r"\b(?:(?:text)?books?|thes[ei]s)\b", re.I)
_IN_A_CATALOG = re.compile(r"\d{5}|journal|proceeding|/research/|/details/")
_CORRECTED = re.compile(r"\b(?:errat|corrigend|correction\W)", re.I)
_PREPRINT_OR_DATA = re.compile(
    r"rxiv|zenodo|figshare|dryad|osf\.io|preprints|ssrn|10\.21203/|10\.1101/(?:20|\d{6})", re.I
)


def unlike_papers(papers: Sequence[ListEntry]) -> Iterator[ListEntry]:
    """Those with no link to a paper, and with some sign of being something else."""
    are_cited = 2 * sum(one.paper.is_cited for one in papers) > len(papers)
    are_linked = sum(map(_links_a_paper, papers)) > MOST * len(papers)
    for _, run in itertools.groupby(papers, lambda one: one.headings):
        section = list(run)
        cost, name = heading_cost(section), section[0].heading
        if _BOOKS.search(name):
            continue
        is_apart = are_linked and not (has_date(name) or any(map(_links_a_paper, section)))
        for one in itertools.filterfalse(_links_a_paper, section):
            paper = one.paper
            has_page = any(web_address(link.url) for link in paper.links)
            is_bare = are_cited and not paper.values.keys() & {"date", "authors"}
            is_odd = cost or is_bare or is_apart or _links_elsewhere(one)
            is_odd = is_odd and (has_page or len(paper.title.plain.split()) < SHORTEST_TITLE)
            is_event = cost > LINK_POINTS or (has_page and _OCCASION.search(paper.title.plain))
            is_event = is_event or "blog" in paper.values.get("venue", "").lower()
            if is_event or (is_odd and not _is_published(one)):
                yield one


def _links_a_paper(entry: ListEntry) -> bool:
    return bool(entry.paper.values.keys() & {"doi", "arxiv"}) or any(
        (link.is_scholarly or _IN_A_CATALOG.search(link.url)) and not is_post_or_tool(link.url)
        for link in entry.paper.links
    )


def _is_published(entry: ListEntry) -> bool:
    values = entry.paper.values
    is_named = len(entry.paper.title.plain.split()) >= SHORTEST_TITLE or "date" in values
    is_referenced = values.keys() >= {"authors", "venue", "date"}
    return is_referenced or (is_named and bool(kind_of(values.get("venue", ""))))


def _links_elsewhere(entry: ListEntry) -> bool:
    links = [link for link in entry.paper.links if web_address(link.url)]
    if len(entry.paper.title.plain.split()) >= FULL_TITLE:
        links = [
            link for link in links if label_of(link.label) == "Blog" or not names_a_link(link.label)
        ]
    return bool(links) and all(is_post_or_tool(link.url) for link in links)


def links_several_papers(entry: ListEntry) -> bool:
    """Whether its own links have two titles, arXiv ids or DOIs. A preprint is no other paper."""
    if _CORRECTED.search(entry.shown.replace(entry.paper.title.plain, "")):
        return False
    urls = [link.url for link in entry.paper.links]
    own = (link.url for link in entry.paper.links if link.is_of_paper or not link.label)
    dois = {doi_in_link(url) for url in own if not _PREPRINT_OR_DATA.search(url)}
    titles = {mark.target for mark in linked_titles(entry.lines[0].text)}
    return any(len(found - {""}) > 1 for found in (set(map(arxiv_named_in, urls)), dois, titles))
