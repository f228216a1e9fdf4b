"""Decides which entries are papers. A section is a run of like entries under the same headings.

Each entry gets points for what papers have, and loses some for its headings if they name tools or
talks. One entry seldom shows what it is, so it may count its section's mean instead.
"""

import itertools
import re
import statistics
from collections import Counter
from collections.abc import Sequence

from papershelf.sources.prose.grouping import BELOW_HEADINGS, ListEntry
from papershelf.sources.prose.links import is_never_a_paper, is_post_or_tool
from papershelf.sources.prose.outline import ABOUT_THE_LIST, name_of, unnumbered
from papershelf.sources.recognise.identifiers import leads_to_paper, web_address
from papershelf.sources.recognise.labels import names_a_link
from papershelf.sources.recognise.venues import VENUE_WORD, kind_of

USUAL_SHARE = 0.1
"""What this share of a file's papers have is one of its patterns."""
LINK_POINTS = 2
"""For a link to a paper. Authors, a date, a venue and its being well known get one each."""

_TALKS = re.compile(
    r"\b(?:blog(?:s|roll)?|posts|videos|lectures|courses?|talks|slides|podcasts|presentations"
    r"|posters|seminars|outreach|teaching|media coverage)\b",
    re.I,
)
_RESOURCES = re.compile(
    r"\b(?:tools?|toolkits?|toolbox(?:es)?|software|librar(?:y|ies)|frameworks?"
    r"|code(?:s|bases?)?|implementations|projects|repos(?:itories)?|data ?sets?|leaderboards?"
    r"|websites|links|resources|people|groups|researchers|labs"
    r"|communit(?:y|ies)|newsletters)\b",
    re.I,
)
_EVENTS = re.compile(
    r"\b(?:tutorials|workshops|conferences|journals|challenges|competitions)\b", re.I
)
_PAPERS = re.compile(r"\b(?:papers|publications|articles|surveys|proceedings)\b|awesome", re.I)
_SURELY_NAMES = re.compile(r"et al|\b[A-Z]\.|\w \w+(?:,| and) \w+ \w")
_PLACEHOLDER = re.compile(r"\W*(?:(?:coming soon|to be|tb[ad]|more to come)\b.{0,15})?$", re.I)


def sorted_out(entries: Sequence[ListEntry]) -> tuple[list[ListEntry], list[ListEntry]]:
    """The papers, read or not, and the entries that are something else, such as tools."""
    runs = itertools.groupby(
        filter(_is_listed, entries), lambda one: (one.headings, _shape(one)[0])
    )
    sections = [section for _, run in runs if not _is_about_the_list(section := list(run))]
    points = [list(map(_points, section)) for section in sections]
    pairs = list(zip(itertools.chain(*sections), itertools.chain(*points), strict=True))
    shapes = Counter(_shape(one) for one, own in pairs if own >= LINK_POINTS)
    # In a list that gives more than titles and links, a title and a link are not enough.
    enough = int(4 * sum(own > LINK_POINTS for _, own in pairs) > len(pairs))
    papers: list[ListEntry] = []
    others: list[ListEntry] = []
    for section, scores in zip(sections, points, strict=True):
        mean = statistics.fmean(scores) - (heading_cost(section) if shapes else 0)
        for one, own in zip(section, scores, strict=True):
            is_usual = shapes[_shape(one)] >= USUAL_SHARE * shapes.total()
            is_sure = own - heading_cost([one]) >= LINK_POINTS * (1 if one.first.words > 2 else 2)
            # A bold title with nothing else, as an export writes it, is a paper too.
            is_bare = one.first.style == "strong" and not one.paper.remarks
            is_sure |= mean == 0 and is_bare and bool(papers)
            if is_sure or (mean >= enough - 0.4 and _fits_in(one, own, is_usual=is_usual)):
                papers.append(one)
            elif one.first.has_title:
                others += [one] * bool(one.paper.has_details or (is_usual and papers))
            elif one.first.block.kind != "paragraph" and one.paper.links and mean > 0:
                others.append(one)
    # With no link, name or year among them, a few short lines are a README's own bullets.
    if not any(
        one.paper.has_details or (one.first.is_marked and not one.paper.remarks) for one in papers
    ):
        talk = sum(one.first.is_prose or one.first.block.kind == "paragraph" for one in entries)
        papers = papers if len(papers) > 2 * talk else []
    _take_linked_venues(papers)
    _drop_unusual_guesses(papers)
    return papers, others


def _shape(entry: ListEntry) -> tuple[str, bool, str]:
    return entry.first.block.kind, entry.first.block.depth > 1, entry.first.style


def _is_listed(entry: ListEntry) -> bool:
    """Whether it is more than running text."""
    first = entry.first
    if first.has_title or _PLACEHOLDER.match(entry.shown):
        return first.has_title and not _PLACEHOLDER.match(entry.shown)
    if first.is_prose and entry.paper.remarks and not entry.starts_with_title:
        return False
    return first.block.kind != "paragraph" or first.opening.values.keys() >= {"authors", "date"}


def _is_about_the_list(section: Sequence[ListEntry]) -> bool:
    """Whether it is the news, the licence or the like, rather than papers on News or Copyright."""
    headings = section[0].headings
    nearest = [one for one in headings if one.level < BELOW_HEADINGS][-1:]
    names = (unnumbered(name_of(one)).rstrip("!?") for one in (*nearest, *headings[-1:]))
    if not any(map(ABOUT_THE_LIST.fullmatch, names)):
        return False
    # News puts a date or a sentence before a title, and "Citation" has one plain reference.
    are_titles = all(one.starts_with_title and one.first.is_marked for one in section)
    are_references = len(section) > 1 and all(one.first.is_reference for one in section)
    return not (are_references or (are_titles and section[0].paper.is_scholarly))


def _points(entry: ListEntry) -> int:
    paper = entry.paper
    points = len(paper.values.keys() & {"authors", "date", "venue"})
    points += bool(kind_of(paper.values.get("venue", "")))
    if paper.values.keys() & {"doi", "arxiv"} or any(link.is_scholarly for link in paper.links):
        return points + LINK_POINTS
    urls = [url for _, url in paper.links if web_address(url)]
    is_short = len(paper.title.plain.split()) < 3
    if is_short and not urls and "authors" not in paper.values:  # As in a table of results.
        return -1
    return points - is_short - 2 * (bool(urls) and all(map(is_post_or_tool, urls)))


def heading_cost(section: Sequence[ListEntry]) -> int:
    """That of the nearest heading that says what it heads. "Videos" may be a topic, too."""
    urls = (url.removesuffix(".pdf") for one in section for _, url in one.paper.links)
    if 2 * sum(map(leads_to_paper, urls)) > len(section):
        return 0
    has_authors = 2 * sum("authors" in one.paper.values for one in section) > len(section)
    headings = [one for one in section[0].headings if one.level > 1] or section[0].headings[-1:]
    for name in map(name_of, reversed(headings)):
        if _PAPERS.search(name):
            break
        if _TALKS.search(name) or (_EVENTS.search(name) and not has_authors):
            return 2 * LINK_POINTS
        if _RESOURCES.search(name):
            return LINK_POINTS
    return 0


def _fits_in(entry: ListEntry, points: int, *, is_usual: bool) -> bool:
    """Whether an entry in a section of papers is one too, and not a remark among them."""
    first, has_details = entry.first, entry.paper.has_details
    links = entry.paper.links
    if points < 0 and links and all(not label and is_never_a_paper(url) for label, url in links):
        return False
    if first.block.kind == "paragraph":
        return is_usual and (first.is_marked or has_details)
    if not first.has_title:
        return points >= LINK_POINTS or (is_usual and has_details and bool(entry.paper.title))
    return is_usual or has_details or first.block.depth < 2


def _take_linked_venues(papers: Sequence[ListEntry]) -> None:
    """Where most links to papers are named for their venues, so are those of unknown ones."""
    if sum(one.paper.links_its_venue for one in papers) <= len(papers) / 2:
        return
    for paper in (one.paper for one in papers if "venue" not in one.paper.values):
        link = next((link for link in paper.links if link.is_scholarly), None)
        if link and link.label and not names_a_link(link.label):
            paper.put("venue", link.label)
            paper.links[paper.links.index(link)] = link._replace(label="Paper")


def _drop_unusual_guesses(papers: Sequence[ListEntry]) -> None:
    """Where few papers have authors or a venue, words that might be one are only a remark."""
    for key in ("authors", "venue"):
        having = [one.paper for one in papers if key in one.paper.values]
        for paper in having if len(having) < 2 * USUAL_SHARE * len(papers) else ():
            words = paper.values[key]
            is_venue = "year" in paper.values or VENUE_WORD.search(words) or kind_of(words)
            if not (is_venue if key == "venue" else _SURELY_NAMES.search(words)):
                paper.remarks.insert(0, paper.values.pop(key))
