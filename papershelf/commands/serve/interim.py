"""Today's papers under the last analysis, to show until the next one is ready."""

from msgspec.structs import replace

from papershelf.analysis.titles import add_titles
from papershelf.core.model import OTHER, Catalog, Paper, Topic, lineages
from papershelf.core.runner import Runner
from papershelf.pipeline import Loaded

MAP_CENTRE = (2048, 2048)


def with_last_analysis(merged: Loaded, last: Catalog) -> Catalog:
    before = {paper.id: paper for paper in last.papers}
    ids = {paper.id for paper in merged.papers}
    gone = before.keys() - ids
    changed = [paper for paper in merged.papers if not _same_text(paper, before.get(paper.id))]
    titled = before | {paper.id: paper for paper in add_titles(changed, Runner())}

    def carried(paper: Paper) -> Paper:
        text, old = titled[paper.id], before.get(paper.id, paper)
        return replace(
            paper,
            title=text.title,
            title_derived=text.title_derived,
            gist=text.gist,
            topics=old.topics or (OTHER,),
            related=tuple(r for r in old.related if r.id not in gone) if gone else old.related,
        )

    papers = tuple(map(carried, merged.papers))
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


def _same_text(paper: Paper, old: Paper | None) -> bool:
    return (
        old is not None
        and (paper.abstract, paper.summary) == (old.abstract, old.summary)
        and (not paper.title if old.title_derived else paper.title == old.title)
    )
