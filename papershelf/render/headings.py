"""The headings that `[lists] group_by` puts in a list."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from papershelf.core.alphabets import natural
from papershelf.core.config import Config
from papershelf.core.model import lineages
from papershelf.core.slugs import unique_slugs
from papershelf.lock.entries import Lock
from papershelf.lock.lists import AddressBook
from papershelf.render.groups import Groups, by_field, gather
from papershelf.render.ordering import KIND_HEADINGS, group_keys, heading_of_rest
from papershelf.render.rows import Row


class Heading(Struct, frozen=True, gc=False):
    label: str
    anchor: str
    count: int = 0


Headed = tuple[tuple[Heading, ...], Row]
"""A row after its headings, the outermost first."""


class Headings:
    """Works out once, for all the lists, which headings each paper goes under."""

    def __init__(self, groups: Groups, config: Config) -> None:
        self.keys = group_keys(config)
        lists = config.lists
        by_year = lists.group_by is None and lists.sort == "date" and len(groups.years.rows) > 1
        self.keys_of_all = ("year",) if by_year else self.keys
        """Those of the list of all papers."""
        self._headings: dict[str, list[Heading]] = {}
        self._places: dict[str, dict[str, list[int]]] = {}
        for key in {*self.keys, "year"}:
            labelled = _rows_by_heading(key, groups, config)
            labels = [label for label, _ in labelled]
            labels.append(heading_of_rest(key, config.wording))
            slugs = unique_slugs(set(labels[:-1]))
            anchors = [slugs[label] for label in labels[:-1]] + ["-"]
            self._headings[key] = list(map(Heading, labels, anchors))
            self._places[key] = defaultdict(list)
            for place, (_, rows) in enumerate(labelled):
                for row in rows:
                    self._places[key][row.id].append(place)

    def arrange(
        self, rows: Sequence[Row], keys: Sequence[str], above: tuple[Heading, ...] = ()
    ) -> list[Headed]:
        """A paper with several values of a key is listed under each."""
        if not keys:
            return [(above, row) for row in rows]
        headings, places = self._headings[keys[0]], self._places[keys[0]]
        without = [len(headings) - 1]
        under = defaultdict(list)
        for row in rows:
            for place in places.get(row.id, without):
                under[place].append(row)
        if list(under) == without:
            return self.arrange(rows, keys[1:], above)
        # The prefix keeps a heading's anchor from being the id of anything else on the page.
        prefix = above[-1].anchor if above else "in"
        arranged = []
        for place in sorted(under):
            anchor = f"{prefix}_{headings[place].anchor}"
            heading = Heading(headings[place].label, anchor, len(under[place]))
            arranged += self.arrange(under[place], keys[1:], (*above, heading))
        return arranged


def _rows_by_heading(key: str, groups: Groups, config: Config) -> list[tuple[str, Iterable[Row]]]:
    papers, rows, wording = groups.papers, list(groups.rows.values()), config.wording
    match key:
        case "year":
            return list(groups.years.rows.items())
        case "venue":
            return sorted(
                groups.venues.rows.items(), key=lambda pair: natural(pair[0], wording.locale)
            )
        case "kind":
            kinds = gather(rows, ([paper.kind] for paper in papers))
            return [
                (wording.say(label), kinds.get(kind, ())) for kind, label in KIND_HEADINGS.items()
            ]
        case "topic":
            own = gather(rows, (paper.topics for paper in papers))
            return [(label, own.get(slug, ())) for slug, label in _topic_headings(groups)]
    field = by_field(key, papers, rows, config, AddressBook(Lock()))
    return [(field.links[value].label, own_rows) for value, own_rows in field.rows.items()]


def _topic_headings(groups: Groups) -> Iterable[tuple[str, str]]:
    for slug, lineage in lineages(groups.topic_order).items():
        yield slug, " › ".join(groups.chips[step].label for step in lineage)
