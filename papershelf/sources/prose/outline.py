"""What headings say of the entries below them: a topic, a year, or that they are no papers."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from papershelf.core.model import TopicPath
from papershelf.sources.prose.blocks import ESCAPED, SUMMARY_LEVEL
from papershelf.sources.prose.links import GAP, gapped, masked
from papershelf.sources.prose.pieces import EMOJI
from papershelf.sources.recognise.dates import DATE, YEAR
from papershelf.sources.recognise.labels import words_of
from papershelf.sources.recognise.venues import KNOWN_VENUE, read_imprint
from papershelf.text import Text

LONGEST_TOPIC = 12
"""In words. A longer heading is a remark."""

ABOUT_THE_LIST = re.compile(
    r"(?:table of )?contents?(?: \(toc\))?|toc|(?:latest |recent )?(?:news|updates?)(?: log)?"
    r"|what'?s new|change ?log|to-?do(?: list)?|licen[cs]e|copyright|acknowledge?ments?|thanks"
    r"|(?:\w+ ){0,3}(?:& )?(?:contribut(?:e|ing|ions?|ors?)|maintainers?)(?: guide\w*)?"
    r"|contact(?: us)?"
    r"|citation|citing|cite(?: us| this \w+)?|how to \w+|star history|stargazers.*|faq|legend"
    r"|(?:other )?related (?:awesome )?(?:repo\w*|lists?|projects?|links)"
    r"|(?:other|more|meta|similar|awesome)(?: awesome)? lists|credits"
    r"|目录|贡献|致谢|引用",
    re.I,
)
_NO_TOPIC = re.compile(
    r"(?:(?:awesome|all|the|research|full|related) )?(?:papers?|publications|references"
    r"|bibliography|works cited|reading)(?: ?lists?)?|lists? of papers|(?:show |see )?more"
    r"|(?:conference|journal|preprint)s?(?: papers)?|papers? (?:&|and|with) codes?"
    r"|click .*|toggle|expand(?: all)?|details|(?:table of )?contents?|论文(?:列表)?|参考文献",
    re.I,
)
_YEARS = re.compile(
    r"(?:[\W\d]|\b(?:and|or|to|in|from|pre|before|earlier|older|prior|after|since|until"
    r"|years?|papers|venues|publications|onwards?)\b|年|(?<=0)s)+",
    re.I,
)
_ACRONYM = re.compile(r"[A-Z]\S*[A-Z]\S*")
_SECTION_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2})*[.)]?|[IVX]{1,4}\.|[A-H][.)]) +(?=\S)")
_DECORATION = re.compile(
    rf"[\[(]?{GAP}+[\])]?|\[?\(?back to top\)?\]?|\(\d{{1,3}}(?: papers)?\)$|{ESCAPED}"
    rf"|[{EMOJI}]",
    re.I,
)


class ListHeading(NamedTuple):
    line: int
    level: float
    text: Text


class Placement(NamedTuple):
    topic: TopicPath = ()
    date: str = ""
    venue: str = ""


@functools.lru_cache(256)
def name_of(heading: ListHeading) -> str:
    plain, hidden = heading.text.plain, masked(heading.text)
    for mark in heading.text.marks:
        if mark.target.startswith("#") and mark.start > 2:  # A link back to the contents.
            hidden = gapped(hidden, mark.start, mark.end)
    # A heading such as "Datasets" may be a link as a whole.
    if hidden.strip(f" {GAP}"):
        plain = "".join(
            GAP if sign == GAP else kept for sign, kept in zip(hidden, plain, strict=True)
        )
    name = " ".join(_DECORATION.sub("", plain[:300]).split()).strip(" :：|")
    return name[1:-1] if re.fullmatch(r"\([^()]*\)|\[[^\[\]]*\]", name) else name


def unnumbered(name: str) -> str:
    return name[number.end() :] if (number := _SECTION_NUMBER.match(name)) else name


def placements(
    paths: Sequence[tuple[ListHeading, ...]], outline: Sequence[ListHeading]
) -> dict[tuple[ListHeading, ...], Placement]:
    """What each run of headings above a paper says of it."""
    title = _file_title(paths, outline)
    names = {heading: name_of(heading) for path in paths for heading in path if heading != title}
    # One "3 Body Problems" among plain names is no section number.
    if sum(name != unnumbered(name) for name in names.values()) > max(1, len(names) / 4):
        names = {heading: unnumbered(name) for heading, name in names.items()}
    venues = _venues(set(names.values()))
    return {
        path: _placement([names[one] for one in path if one != title], venues) for path in paths
    }


def _venues(names: set[str]) -> set[str]:
    """Those that are well known. Beside "2021 ICML" and "2021 CVPR", so is that of "2021 PONDS"."""
    imprints = list(map(read_imprint, names))
    known = {one["venue"] for one in imprints if KNOWN_VENUE.fullmatch(one["venue"])}
    dated = {one["venue"] for one in imprints if "date" in one}
    return known | set(filter(_ACRONYM.fullmatch, dated)) if len(known & dated) > 1 else known


def _file_title(
    paths: Sequence[tuple[ListHeading, ...]], outline: Sequence[ListHeading]
) -> ListHeading | None:
    if not outline or outline[0].level >= SUMMARY_LEVEL:
        return None
    first = outline[0]
    has_peers = any(path and path[0] != first and path[0].level <= first.level for path in paths)
    has_papers = paths.count((first,)) > 1
    if re.fullmatch(YEAR, name_of(first)):
        return None
    return first if first.level == 1 and not (has_peers and has_papers) else None


def _placement(names: Sequence[str], venues: set[str]) -> Placement:
    topic: list[str] = []
    date = venue = ""
    # "## Contents" often has the lists below it, a level deeper.
    names = [name for name in names[:-1] if not ABOUT_THE_LIST.fullmatch(name)] + list(names[-1:])
    for name in filter(words_of, names):
        if re.search(YEAR, name) and _YEARS.fullmatch(DATE.sub("", name) or " "):
            # "2020 and before" is neither a year nor a topic.
            is_range = re.search(
                rf"[~<>≤+]|\d ?[-–] ?(?:{YEAR}|$)|0s\b"
                r"|before|earlier|older|prior|pre|after|since|until|onward",
                name,
                re.I,
            )
            date = "" if is_range else read_imprint(name).get("date", "")
            continue
        imprint = read_imprint(name)
        if imprint["venue"] in venues:
            venue, date = imprint["venue"], imprint.get("date", date)
        is_name = len(name.split()) <= LONGEST_TOPIC and not _NO_TOPIC.fullmatch(name)
        if is_name and name.lower() not in map(str.lower, topic) and (topic or name != "Other"):
            topic.append(name)
    return Placement(tuple(topic), date, venue)
