"""What the lock remembers of topics: when to fit again, and which have had a page."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from msgspec.structs import replace

from papershelf.analysis.arrays import users_of
from papershelf.analysis.space import Space
from papershelf.analysis.topics.evidence import mentions_of
from papershelf.analysis.topics.fitting import Found
from papershelf.analysis.topics.rules import Curated
from papershelf.analysis.topics.slugs import without_circles
from papershelf.core.model import OTHER, LockedTopic, TopicState


def needs_fit(state: TopicState, ids: Sequence[str]) -> bool:
    """Whether the catalog has grown by a fifth since the last fit, or is mostly other papers."""
    still_here = len(set(state.fitted).intersection(ids))
    grown = 5 * len(ids) >= 6 * len(state.fitted)
    return grown or 2 * still_here < len(ids)


def has_found_topics(state: TopicState) -> bool:
    return any(topic.found and topic.slug == OTHER for topic in state.topics)


def none_found(papers: int) -> Found:
    """What stands for a fit where the owner's topics leave nothing to find."""
    return Found((LockedTopic(slug=OTHER, name="Other"),), [(OTHER,)] * papers)


def recall(state: TopicState, ids: Sequence[str], space: Space) -> Found:
    """The found topics, and those of each paper; none for a paper that is new."""
    topics = _rooted(_still_used([topic for topic in state.topics if topic.found], space))
    assigned = [tuple(s for s in state.assigned.get(id, ()) if s in topics) for id in ids]
    return Found(tuple(topics.values()), assigned)


def remember(
    old: TopicState, found: Found, curated: Curated, ids: Sequence[str], *, fitted_now: bool
) -> TopicState:
    shown = {t.slug: LockedTopic(slug=t.slug, name=t.name, parent=t.parent) for t in curated.topics}
    is_found = {topic.slug: topic for topic in found.topics if topic.found}
    had_page = {
        t.slug: replace(t, found=False, phrases=(), spellings=())
        for t in old.topics
        if not t.unlisted
    }

    topics = tuple(
        replace(
            topic,
            unlisted=slug not in had_page and slug not in shown,
            gone=slug in had_page and slug not in shown,
        )
        for slug, topic in sorted((had_page | shown | is_found).items())
    )
    assigned = {
        id: (*filter(is_found.__contains__, own), *(s for s in slugs if s not in is_found))
        for id, own, slugs in zip(ids, found.assigned, curated.assigned, strict=True)
    }
    if fitted_now:
        return TopicState(topics, assigned, tuple(sorted(ids)))
    return TopicState(topics, old.assigned | assigned, old.fitted)


def _still_used(topics: Sequence[LockedTopic], space: Space) -> Iterator[LockedTopic]:
    """Without the phrases that no paper has, so that none outlasts a hidden paper."""
    used = {*space.terms.labels, *space.acronyms}
    # Only what is no term has to be sought in the text, and there is seldom any.
    sought = [
        p for topic in topics for p in (*topic.spellings[1:], *topic.phrases) if p not in used
    ]
    used.update(compress(sought, users_of(mentions_of(space, [[phrase] for phrase in sought]))))
    for topic in topics:
        spellings = (*topic.spellings[:1], *filter(used.__contains__, topic.spellings[1:]))
        own = tuple(filter(used.__contains__, topic.phrases))
        yield replace(topic, phrases=own, spellings=spellings)


def _rooted(topics: Iterable[LockedTopic]) -> dict[str, LockedTopic]:
    """By slug. A subtopic stands alone if its parent has gone, or an edit has made a circle."""
    by_slug = {topic.slug: topic for topic in topics}
    parents = without_circles({slug: topic.parent for slug, topic in by_slug.items()})
    return {slug: replace(topic, parent=parents[slug]) for slug, topic in by_slug.items()}
