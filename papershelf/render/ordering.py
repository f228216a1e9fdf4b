"""The order of a list's papers, of the topics and of a field's values."""

from collections.abc import Iterable, Sequence

from papershelf.core.alphabets import natural
from papershelf.core.config import Config
from papershelf.core.model import OTHER, Paper, Topic, lineages
from papershelf.core.problems import Location, error
from papershelf.core.rows import value_order
from papershelf.core.wording import Wording, phrase

SORTS = ("date", "title", "source")
GROUPINGS = ("year", "kind", "venue", "topic")
KIND_HEADINGS = {
    "article": phrase("Journal articles"),
    "conference": phrase("Conference papers"),
    "preprint": phrase("Preprints"),
    "book": phrase("Books"),
    "chapter": phrase("Book chapters"),
    "thesis": phrase("Theses"),
    "report": phrase("Reports"),
}


def heading_of_rest(key: str, wording: Wording) -> str:
    """For the papers that have no value under a key of `group_by`."""
    return wording.say("Undated") if key == "year" else wording.say("Other")


def group_keys(config: Config) -> tuple[str, ...]:
    keys = config.lists.group_by or ()
    return tuple(dict.fromkeys((keys,) if isinstance(keys, str) else keys))


def check_lists(config: Config, field_names: Sequence[str]) -> None:
    for key, values, built_in in (
        ("group_by", group_keys(config), GROUPINGS),
        ("sort", (config.lists.sort,), SORTS),
    ):
        for value in values:
            if value not in (known := (*built_in, *field_names)):
                cause = f"lists.{key}: `{value}` is not known"
                remedy = f"use one of {', '.join(known)}, or declare [fields.{value}]"
                raise error(config.locate("lists", key, value), cause, remedy)


def latest_first(papers: Iterable[Paper]) -> list[Paper]:
    # An arXiv id starts with its month, and is often the only date finer than the year.
    return sorted(
        papers, key=lambda p: (p.year or 0, p.month or 0, p.day or 0, p.arxiv), reverse=True
    )


def in_list_order(by_date: list[Paper], config: Config) -> list[Paper]:
    """Papers that tie stay in the order of their dates."""
    locale = config.wording.locale
    match name := config.lists.sort:
        case "date":
            return by_date
        case "title":
            return sorted(by_date, key=lambda paper: natural(paper.title.plain, locale))
        case "source":
            return sorted(by_date, key=lambda paper: min(paper.sources, default=Location("")))
    having = [paper for paper in by_date if paper.fields.get(name)]
    values = {value for paper in having for value in paper.fields[name]}
    key = value_order(config.field(name).order, values, locale)
    having.sort(key=lambda paper: min(map(key, paper.fields[name])))
    return having + [paper for paper in by_date if not paper.fields.get(name)]


def in_topic_order(topics: Sequence[Topic], sizes: dict[str, int]) -> list[Topic]:
    """The owner's topics as the owner gave them, then the found ones by size, and "Other" last.

    Each is followed by its subtopics, in the same order.
    """
    found = sorted((t for t in topics if t.found), key=lambda t: (-sizes[t.slug], t.slug))
    ordered = sorted([t for t in topics if not t.found] + found, key=lambda t: t.slug == OTHER)
    places, lines = {topic.slug: place for place, topic in enumerate(ordered)}, lineages(topics)
    return sorted(ordered, key=lambda topic: [places[slug] for slug in lines[topic.slug]])
