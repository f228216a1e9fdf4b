"""The headings of an exported list, each with the papers that stand directly under it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from papershelf.core.alphabets import natural
from papershelf.core.config import Config
from papershelf.core.model import Paper, Topic, lineages
from papershelf.core.rows import value_label, value_order
from papershelf.render.ordering import KIND_HEADINGS, heading_of_rest, in_topic_order

Part = tuple[str, int, Sequence[Paper]]
"""A heading, its level from 1, and its papers. Papers with nothing to group by have no heading."""


def topic_parts(papers: Sequence[Paper], topics: Sequence[Topic]) -> Iterator[Part]:
    own = _gather(papers, lambda paper: paper.topics)
    lines = lineages(topics)
    sizes = Counter(s for p in papers for s in {s for t in p.topics for s in lines.get(t, ())})
    ordered = [topic for topic in in_topic_order(topics, sizes) if sizes[topic.slug]]
    if own[""]:
        yield "", 1, own[""]
    for topic in ordered:
        yield topic.name, len(lines[topic.slug]), own[topic.slug]


def grouped_parts(
    papers: Sequence[Paper], keys: Sequence[str], topics: Sequence[Topic], config: Config
) -> Iterator[Part]:
    """By the keys of `[lists] group_by`. A paper with several values stands under each."""
    key, *rest = keys
    parts = list(_parts_by(key, papers, topics, config))
    for heading, level, own in parts:
        if not heading and len(parts) > 1:
            heading = heading_of_rest(key, config.wording)
        if not rest or not own:
            yield heading, level, own
            continue
        yield heading, level, ()
        for inner, depth, listed in grouped_parts(own, rest, topics, config):
            yield inner, depth + level * bool(heading), listed


def _parts_by(
    key: str, papers: Sequence[Paper], topics: Sequence[Topic], config: Config
) -> Iterable[Part]:
    wording, locale = config.wording, config.wording.locale
    if key == "topic":
        return topic_parts(papers, topics)
    if key == "year":
        own = _gather(papers, lambda paper: [str(paper.year or "")])
        headings = {year: year for year in sorted(own, key=natural, reverse=True)}
    elif key == "kind":
        own = _gather(papers, lambda paper: [paper.kind])
        headings = {kind: wording.say(label) for kind, label in KIND_HEADINGS.items()}
    elif key == "venue":
        own = _gather(papers, lambda paper: [paper.venue])
        headings = {venue: venue for venue in sorted(own, key=lambda v: natural(v, locale))}
    else:
        field, own = config.field(key), _gather(papers, lambda paper: paper.fields.get(key, ()))
        values = sorted(own, key=value_order(field.order, own, locale))
        headings = {value: value_label(field.label, value, wording) for value in values}
    parts = [(heading, 1, own[value]) for value, heading in headings.items() if value]
    return [part for part in (*parts, ("", 1, own[""])) if part[2]]


def _gather(
    papers: Sequence[Paper], values: Callable[[Paper], Sequence[str]]
) -> dict[str, list[Paper]]:
    gathered = defaultdict(list)
    for paper in papers:
        for value in values(paper) or [""]:
            gathered[value].append(paper)
    return gathered
