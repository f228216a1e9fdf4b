"""What a list row says of its paper. The pages' rows and the browser's both follow this."""

import math
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec import Struct

from papershelf.core.alphabets import natural
from papershelf.core.config import Config
from papershelf.core.links import link_labels, relabelled
from papershelf.core.model import LabelledLink, Paper, venue_and_year
from papershelf.core.times import in_order_of_time, when_and_where
from papershelf.core.wording import Wording
from papershelf.text.names import parse_name

LARGE_CATALOG = 25_000
"""Past this many papers, lists and data files say less of each, so that the site fits a host."""
SMALL_CATALOG = 500
"""Up to this many papers, the catalog may well be a lab's, whose members look for their names."""
FIRST_AUTHORS, FIRST_AUTHORS_IF_SMALL, EVERY_AUTHOR = 3, 9, 1_000_000
LONG_VENUE = 30
SHORT_VENUE = "abbr"
YES, NO = ("true", "yes"), ("false", "no")
MOST_BADGES, MOST_SLOTS = 8, 3
MAGNITUDES = {"": 1, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "G": 1e9, "T": 1e12}
_AMOUNT = re.compile(r"[~≈<>≤≥$€£ ]*([-−+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)(?: ?([A-Zk])\b)?")

SortKey = tuple[int, float, str]


class BylineRule(Struct, frozen=True, gc=False):
    """A row names the `first` so many authors, the last if `last`, and all who are highlighted."""

    first: int
    last: bool
    highlighted: tuple[str, ...]


class RowFacts(Struct, frozen=True, gc=False, array_like=True):
    published: str
    badges: tuple[str, ...]
    links: tuple[LabelledLink, ...]
    """A local file's `url` is its path from the site's root, not yet quoted."""
    slots: tuple[str, ...]
    """When and where, a line each."""


class RowRules:
    """What the rows of one catalog have in common."""

    def __init__(self, papers: Sequence[Paper], config: Config) -> None:
        self.wording, self.link_labels = config.wording, link_labels(config.wording)
        self.byline = _byline_rule(len(papers), config)
        self.is_large = len(papers) > LARGE_CATALOG
        uses = Counter(pair for paper in papers if paper.fields for pair in _field_values(paper))
        fields = {name: config.field(name) for name in {name for name, _ in uses}}
        # A badge that every paper has says nothing.
        self._badges = {
            (name, value): value_label(fields[name].label, value, config.wording)
            for (name, value), count in uses.items()
            if fields[name].badge and value.lower() not in NO and count < max(len(papers), 2)
        }

    def facts(self, paper: Paper) -> RowFacts:
        venue, badges = paper.venue, []
        if paper.fields:
            venue = short_venue(paper)
            values = (v for v in _field_values(paper) if v[0] != SHORT_VENUE or v[1] not in venue)
            badges = list(dict.fromkeys(filter(None, map(self._badges.get, values))))
        if len(badges) > MOST_BADGES:
            badges[MOST_BADGES:] = [f"+{len(badges) - MOST_BADGES}"]
        in_order = in_order_of_time(paper.slots) if paper.slots else ()
        slots = [when_and_where(slot, self.wording.locale) for slot in in_order]
        if len(slots) > MOST_SLOTS:
            slots[MOST_SLOTS:] = [f"+{len(slots) - MOST_SLOTS}"]
        links = () if self.is_large else paper.main_links
        if self.link_labels:
            links = tuple(relabelled(links, self.link_labels))
        return RowFacts(venue_and_year(venue, paper.year), tuple(badges), links, tuple(slots))


def short_venue(paper: Paper) -> str:
    short = paper.fields.get(SHORT_VENUE)
    return short[0] if short and not 0 < len(paper.venue) <= LONG_VENUE else paper.venue


def shown_value(value: str, wording: Wording) -> str:
    """Values are the owner's words, but for the one that `award = true` is read as."""
    return wording.say("Award") if value == "Award" else value


def value_label(field_label: str, value: str, wording: Wording) -> str:
    """A field's value as it reads by itself: "Oral", but "Session 3"."""
    if value.lower() in YES:
        return field_label
    if value.lower() in NO:
        return wording.say("{field}: no", field=field_label)
    value = shown_value(value, wording)
    return value if value[:1].isalpha() or " " in value else f"{field_label} {value}"


def value_order(
    first: Sequence[str | int], values: Collection[str], locale: str
) -> Callable[[str], SortKey]:
    """The owner's `order`, then amounts by size, and then the rest in natural order.

    Among `values` such as 350M and 7B a letter is a magnitude, but not among 1A and 1B.
    """
    places = {str(value).casefold(): place for place, value in enumerate(first)}
    letters = {found[2] or "" for value in values if (found := _AMOUNT.match(value))}
    magnitudes = MAGNITUDES if letters <= MAGNITUDES.keys() else {}

    def key(value: str) -> SortKey:
        amount = math.inf
        if values and (found := _AMOUNT.match(value)):
            number = float(found[1].replace(",", "").replace("−", "-"))
            amount = number * magnitudes.get(found[2] or "", 1)
        return places.get(value.casefold(), len(first)), amount, natural(value, locale)

    return key


def _field_values(paper: Paper) -> Iterable[tuple[str, str]]:
    return dict.fromkeys((name, one) for name, values in paper.fields.items() for one in values)


def _byline_rule(papers: int, config: Config) -> BylineRule:
    highlighted = tuple(str(parse_name(one.name)) for one in config.people if one.highlight)
    asked = config.lists.authors
    if asked is None:
        first = FIRST_AUTHORS_IF_SMALL if papers <= SMALL_CATALOG else FIRST_AUTHORS
        return BylineRule(first, True, highlighted)
    return BylineRule(EVERY_AUTHOR if asked == "all" else asked, False, highlighted)
