"""The frozen values that flow between stages.

files -> sources -> Record -> catalog -> Paper -> analysis -> Catalog -> render + search -> output

An unknown text is empty and an unknown number is None.
"""

import functools
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.core import paths
from papershelf.core.fields import Kind as Kind
from papershelf.core.fields import LabelledLink as LabelledLink
from papershelf.core.fields import Record as Record
from papershelf.core.fields import TopicPath as TopicPath
from papershelf.core.fields import Work as Work
from papershelf.core.problems import Location, Problem
from papershelf.core.wording import Wording
from papershelf.text import EMPTY, Text


class Picture(Struct, frozen=True, gc=False, array_like=True):
    url: str
    """A path in the site, or an address on the web."""
    width: int
    height: int


class Reading(Struct, frozen=True):
    """What came out of some files."""

    records: tuple[Record, ...] = ()
    problems: tuple[Problem, ...] = ()
    skipped: int = 0
    """Broken records, each of which has a warning in `problems`."""
    excluded: int = 0
    """Records that `[[sources]]` leaves out."""
    events: tuple[Record, ...] = ()
    """Those that are `programme_only`."""

    @property
    def outline(self) -> tuple[TopicPath, ...]:
        """The topics that the sources define, in the order of their first use."""
        return tuple(dict.fromkeys(path for one in self.records for path in one.source_topics))


class Relative(Struct, frozen=True, gc=False):
    id: str
    phrases: tuple[str, ...]
    """What the two papers share."""


class Paper(Work, frozen=True, kw_only=True):
    """The records of one paper, merged."""

    id: str
    sources: tuple[Location, ...] = ()
    first_seen: str = ""
    """An ISO date; empty in a build without a lock."""
    fingerprint: str = ""
    """Set when no record gives a title, so that the page can say how to give it one."""
    image_size: tuple[int, int] | None = None
    """The width and height of a local `image`."""
    thumbnail: Picture | None = None
    """The `image` as a row shows it."""

    # Analysis fills in these, and `title` where it is empty.
    title_derived: bool = False
    topics: tuple[str, ...] = ()
    """Slugs, the main one first. A paper in a subtopic names only that, none above it."""
    related: tuple[Relative, ...] = ()

    # Meanwhile these are extracted, for the site alone.
    gist: Text = EMPTY
    """The sentence that says what the paper does."""
    main_links: tuple[LabelledLink, ...] = ()
    reference: str = ""
    """HTML."""
    bibtex: str = ""

    @property
    def path(self) -> str:
        return paths.paper(self.id)


OTHER = "other"
"""The slug of the topic for papers that fit none."""


class Topic(Struct, frozen=True, kw_only=True):
    slug: str
    name: str
    phrases: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    """Other ways to write the name, such as its acronym."""
    description: str = ""
    """Markdown."""
    parent: str = ""
    """For a subtopic, its topic's slug."""
    found: bool = False
    """Guessed from the papers' text. Any other topic but "Other" is the owner's."""


HUES = 12


def lineages(topics: Sequence["Topic | LockedTopic"]) -> dict[str, tuple[str, ...]]:
    """By slug, the slugs from the top-level topic down to the topic itself."""
    parents = {topic.slug: topic.parent for topic in topics}

    def lineage(slug: str) -> tuple[str, ...]:
        return (*lineage(parents[slug]), slug) if slug else ()

    return {slug: lineage(slug) for slug in parents}


def topic_hues(topics: Sequence[Topic]) -> dict[str, str]:
    """By slug, the end of the CSS class that colours a topic. A subtopic has its topic's."""
    top_level = (topic.slug for topic in topics if not topic.parent)
    hues = {slug: str(place % HUES) for place, slug in enumerate(top_level)} | {OTHER: "none"}
    return {slug: hues[lineage[0]] for slug, lineage in lineages(topics).items()}


@functools.lru_cache(maxsize=1024)
def venue_and_year(venue: str, year: int | None) -> str:
    """A paper of "AAAI 2026" may be dated 2025, and proceedings may come out a year late."""
    if year is None or any(str(near) in venue for near in (year, year + 1, year - 1)):
        return venue
    return f"{venue} {year}".lstrip()


class LockedTopic(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A topic as the lock stores it. These fields are a file format, and never hold a float."""

    slug: str
    name: str = ""
    phrases: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    """Of a found topic's concept. Formats 1 and 2 have none: there, the name leads `phrases`."""
    parent: str = ""
    found: bool = False
    """The last fit found it. Any other topic is a curator's, or was found by an earlier fit."""
    unlisted: bool = False
    """It has never had a page."""
    gone: bool = False
    """It had a page and has none now."""
    moved_to: str = ""
    """Only old locks have it: where the page of a topic that is gone led."""


class TopicState(Struct, frozen=True):
    """What the lock remembers of the analysis."""

    topics: tuple[LockedTopic, ...] = ()
    assigned: dict[str, tuple[str, ...]] = {}
    """By paper id, the slugs of its found topics, the main one first, and then of any others."""
    fitted: tuple[str, ...] = ()
    """The sorted ids of the papers that the topics were last fitted to."""


class Catalog(Struct, frozen=True):
    """Everything that the site shows."""

    papers: tuple[Paper, ...]
    """Sorted by id."""
    topics: tuple[Topic, ...]
    """Those that have a page, in a steady order."""
    positions: dict[str, tuple[int, int]]
    """Each paper's place on the map, from 0 to 4095 on both axes."""
    redirects: dict[str, str] = {}
    """From a path that is gone to the one that replaces it, such as `papers/a/` to `papers/b/`."""
    portraits: dict[str, Picture] = {}
    """By the `name` of each of the `[[people]]` that has an `image`."""
    events: tuple[Work, ...] = ()
    """The breaks and the like in the programme."""

    def for_readers(self, wording: Wording) -> "Catalog":
        """With "Other" in their language. The lock and the exported data keep its English name."""
        name = wording.say("Other")
        topics = (
            replace(topic, name=name) if (topic.slug, topic.name) == (OTHER, "Other") else topic
            for topic in self.topics
        )
        return replace(self, topics=tuple(topics))
