"""Today's papers under the last analysis, to show until the next one is ready."""

from msgspec.structs import replace

from papershelf.core.model import OTHER, Catalog, Paper, Topic, lineages
from papershelf.core.runner import Runner
from papershelf.pipeline import Loaded
from papershelf.render.extracts import extract, steady, with_extracts
from papershelf.titles import add_titles

MAP_CENTRE = (2048, 2048)


def with_last_analysis(merged: Loaded, last: Catalog, style: str, runner: Runner) -> Catalog:
    before = {paper.id: paper for paper in last.papers}
    gone = before.keys() - {paper.id for paper in merged.papers}
    titled = add_titles(merged.papers, runner)

    def carried(paper: Paper) -> Paper:
        old = before.get(paper.id, paper)
        related = tuple(r for r in old.related if r.id not in gone) if gone else old.related
        return replace(paper, topics=old.topics or (OTHER,), related=related)

    extracts = runner.map(extract, list(map(steady, titled)), style)
    papers = with_extracts(list(map(carried, titled)), extracts)
    topics = {topic.slug: topic for topic in last.topics}
    topics.setdefault(OTHER, Topic(slug=OTHER, name="Other"))
    lines = lineages(list(topics.values()))
    used = {slug for paper in papers for own in paper.topics for slug in lines[own]}
    return Catalog(
        papers,
        tuple(topic for topic in topics.values() if topic.slug in used),
        {paper.id: last.positions.get(paper.id, MAP_CENTRE) for paper in papers},
        portraits=merged.portraits,
        events=merged.events,
    )
