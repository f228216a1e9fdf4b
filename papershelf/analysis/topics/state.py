"""What the lock remembers of topics: when to fit again, and where pages that are gone lead."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from msgspec.structs import replace

from papershelf.analysis.arrays import users_of
from papershelf.analysis.space import Space
from papershelf.analysis.topics.evidence import mentions_of
from papershelf.analysis.topics.fitting import Found
from papershelf.analysis.topics.rules import Curated
from papershelf.analysis.topics.slugs import without_circles
from papershelf.core import paths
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
    before = {topic.slug: topic for topic in old.topics}
    shown = {t.slug: LockedTopic(slug=t.slug, name=t.name, parent=t.parent) for t in curated.topics}
    is_found = {topic.slug: topic for topic in found.topics if topic.found}
    had_page = {
        slug: replace(t, found=False, phrases=(), spellings=())
        for slug, t in before.items()
        if not t.unlisted
    }

    topics = []
    for slug, topic in sorted((had_page | shown | is_found).items()):
        gone, moved_to = slug in had_page and slug not in shown, ""
        if gone and slug in curated.heirs:
            moved_to = curated.heirs[slug]
        elif gone:
            was = before[slug]
            moved_to = was.moved_to if was.gone else _successor(was, old, curated, ids)
        unlisted = slug not in had_page and slug not in shown
        topics.append(replace(topic, unlisted=unlisted, gone=gone, moved_to=moved_to))

    assigned = {
        id: (*filter(is_found.__contains__, own), *(s for s in slugs if s not in is_found))
        for id, own, slugs in zip(ids, found.assigned, curated.assigned, strict=True)
    }
    if fitted_now:
        return TopicState(tuple(topics), assigned, tuple(sorted(ids)))
    return TopicState(tuple(topics), old.assigned | assigned, old.fitted)


def redirects(state: TopicState) -> Iterator[tuple[str, str]]:
    topics = {topic.slug: topic for topic in state.topics}
    for topic in state.topics:
        if topic.gone:
            target, seen = topics.get(topic.moved_to), {topic.slug}
            while target and target.gone and target.slug not in seen:
                seen.add(target.slug)
                target = topics.get(target.moved_to)
            has_page = target and not target.gone and not target.unlisted
            yield (
                paths.topic(topic.slug),
                paths.topic(target.slug) if target and has_page else paths.TOPICS,
            )


def _still_used(topics: Sequence[LockedTopic], space: Space) -> Iterator[LockedTopic]:
    """Without the phrases that no paper has, so that none outlasts a hidden paper."""
    phrases = [phrase for topic in topics for phrase in (*topic.spellings, *topic.phrases)]
    used = set(compress(phrases, users_of(mentions_of(space, [[phrase] for phrase in phrases]))))
    for topic in topics:
        spellings = (*topic.spellings[:1], *filter(used.__contains__, topic.spellings[1:]))
        own = tuple(filter(used.__contains__, topic.phrases))
        yield replace(topic, phrases=own, spellings=spellings)


def _rooted(topics: Iterable[LockedTopic]) -> dict[str, LockedTopic]:
    """By slug. A subtopic stands alone if its parent has gone, or an edit has made a circle."""
    by_slug = {topic.slug: topic for topic in topics}
    parents = without_circles({slug: topic.parent for slug, topic in by_slug.items()})
    return {slug: replace(topic, parent=parents[slug]) for slug, topic in by_slug.items()}


def _successor(gone: LockedTopic, old: TopicState, curated: Curated, ids: Sequence[str]) -> str:
    """The topic that has most of the papers of one whose page goes away."""
    family = {gone.slug, *(topic.slug for topic in old.topics if topic.parent == gone.slug)}
    parents = {topic.slug: topic.parent for topic in curated.topics}
    votes: Counter[str] = Counter()
    for id, (main, *_) in zip(ids, curated.assigned, strict=True):
        if main != OTHER and family.intersection(old.assigned.get(id, ())):
            votes[main if gone.parent else parents[main] or main] += 1
    return max(sorted(votes), key=votes.__getitem__, default="") if gone.slug != OTHER else ""
