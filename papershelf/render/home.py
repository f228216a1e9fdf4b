"""The home page, which answers "what is in here?"."""

from collections import defaultdict

from msgspec import Struct

from papershelf.core import paths
from papershelf.core.model import Catalog
from papershelf.render.groups import Groups
from papershelf.render.theme import Page
from papershelf.render.views import Site, TopicView

NEWEST_PAPERS = 12
MOST_NAMES = 12
MOST_DOTS = 1500
FEWEST_DOTS = 30


class Totals(Struct, frozen=True):
    papers: int
    topics: int
    authors: int
    collections: int
    venues: int
    years: int


def home_page(catalog: Catalog, groups: Groups, topics: tuple[TopicView, ...], site: Site) -> Page:
    groupings = (groups.authors, groups.collections, groups.venues, groups.years)
    years = sorted(groups.years.counts(), key=lambda year: -int(year.link.label))
    context = {
        "site": site,
        "totals": Totals(len(groups.papers), len(topics), *(len(g.rows) for g in groupings)),
        "topics": topics,
        "rows": [groups.rows[paper.id] for paper in groups.latest_additions[:NEWEST_PAPERS]],
        "collections": groups.collections.counts()[:MOST_NAMES],
        "venues": groups.venues.counts()[:MOST_NAMES],
        "years": years[:MOST_NAMES],
        "dots": _dots(catalog, groups),
    }
    return Page(paths.file_of(paths.HOME), "home.html", context)


def _dots(catalog: Catalog, groups: Groups) -> dict[str, list[tuple[int, int]]]:
    """A sample of the map, by hue, from 0 to 255 on both axes."""
    placed = [paper.id for paper in catalog.papers if paper.id in catalog.positions]
    if len(placed) < FEWEST_DOTS:
        return {}
    dots = defaultdict(list)
    for paper_id in placed[:: len(placed) // MOST_DOTS + 1]:
        chips, (x, y) = groups.rows[paper_id].topics, catalog.positions[paper_id]
        dots[chips[0].hue if chips else "none"].append((x // 16, y // 16))
    return dict(dots)
