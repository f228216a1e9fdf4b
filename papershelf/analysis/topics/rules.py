"""Files each paper as its owner says: by `pin_topics`, its source's headings, or `phrases`.

The found topics come after these, and give way to them.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct

from papershelf.analysis.mentions import LEADING
from papershelf.analysis.topics.fitting import FEWEST_PAPERS, Found
from papershelf.analysis.topics.tree import HIDDEN, TopicTree
from papershelf.core.config import Config
from papershelf.core.model import OTHER, Paper, Topic
from papershelf.core.problems import Location, Problem
from papershelf.text.folding import slugify

LEAST_KEPT = 1 / 3
"""A found topic goes when the owner's topics leave it less than this share of its papers."""


class Curated(Struct, frozen=True):
    topics: tuple[Topic, ...]
    """Those with a page, each followed by its subtopics."""
    assigned: list[tuple[str, ...]]
    problems: tuple[Problem, ...]


def named_slugs(config: Config, papers: Iterable[Paper]) -> tuple[str, ...]:
    """The slugs of the topics that the owner refers to."""
    names = [name for rule in config.topics for name in (rule.name, rule.parent, *rule.replaces)]
    names += [name for paper in papers for name in paper.pin_topics]
    return tuple(sorted(set(map(slugify, names)) - {""}))


def curate(
    tree: TopicTree, found: Found, papers: Sequence[Paper], fitted: int, counts: list[list[float]]
) -> Curated:
    """`counts` says how often each paper uses each rule's phrases. Fitted papers come first."""
    rows = list(zip(papers, found.assigned, counts, strict=True))
    if not tree.own and not any(paper.pin_topics for paper in papers):
        used = {slug for slugs in set(found.assigned) for slug in slugs}
        return Curated(tree.in_order(used), found.assigned, ())
    chosen = [_topics_of(tree, *row) for row in rows]
    if outshone := _outshone(tree, found.assigned[:fitted], chosen[:fitted]):
        for row, (paper, slugs, own) in enumerate(rows):
            if not paper.pin_topics and outshone.intersection(slugs):
                kept = [s for slug in slugs for s in tree.lineages[slug] if s not in outshone]
                chosen[row] = _topics_of(tree, paper, kept, own)
    assigned = [tuple(slugs) or (OTHER,) for slugs in chosen]
    topics = tree.in_order({slug for slugs in assigned for slug in slugs})
    _check_use(tree, {topic.slug for topic in topics}, counts)
    return Curated(topics, assigned, tuple(tree.problems))


def _topics_of(
    tree: TopicTree, paper: Paper, found: Sequence[str], counts: list[float]
) -> list[str]:
    """A paper's topics, the main one first."""
    if pins := [name for name in paper.pin_topics if name.strip()]:
        where = (*paper.sources, Location(paper.id))[0]
        return _visible(tree, [tree.pin(name, where) for name in pins])
    matches = sorted((-count, place) for place, count in enumerate(counts) if count)
    strong = _visible(tree, (tree.rule_slugs[p] for less, p in matches if -less >= LEADING))
    if paper.source_topics:
        return _visible(tree, (*map(tree.headings.__getitem__, paper.source_topics), *strong))
    own = [slug for slug in _visible(tree, found) if slug not in tree.closed]
    if not matches:
        return own
    if strong:
        own = [slug for slug in own if not (slug in tree.rules and tree.rules[slug].phrases)]
    weak = (tree.rule_slugs[place] for _, place in matches)
    return _visible(tree, (*strong, *own[:1], *weak, *own[1:]))


def _visible(tree: TopicTree, slugs: Iterable[str]) -> list[str]:
    """The slugs after the rules, without repeats, and without a topic beside its subtopic."""
    kept = dict.fromkeys(map(tree.heir, slugs) if tree.heirs else slugs)
    parents = {above for slug in kept if slug != HIDDEN for above in tree.lineages[slug][:-1]}
    return [slug for slug in kept if slug != HIDDEN and slug not in parents]


def _outshone(
    tree: TopicTree, found: Sequence[Sequence[str]], chosen: Sequence[Sequence[str]]
) -> set[str]:
    """The found topics that would only compete with the owner's, which have taken their papers."""
    had: Counter[str] = Counter()
    have: Counter[str] = Counter()
    for was, now in zip(found, chosen, strict=True):
        had.update(own := {above for slug in was for above in tree.lineages[slug]})
        if now and now[0] in map(tree.heir, was) and now[0] in tree.found:
            have.update(own)
    return {
        slug
        for slug, topic in tree.topics.items()
        if topic.found
        and slug not in tree.heirs
        and have[slug] < had[slug]
        and have[slug] < max(FEWEST_PAPERS, LEAST_KEPT * had[slug])
    }


def _check_use(tree: TopicTree, shown: set[str], counts: list[list[float]]) -> None:
    known = {*shown, *tree.found, *tree.sourced, *(topic.parent for topic in tree.own.values())}
    for place, (rule, slug) in enumerate(zip(tree.config.topics, tree.rule_slugs, strict=True)):
        if rule.phrases and not any(own[place] for own in counts):
            cause = f"no paper mentions a phrase of the topic `{rule.name}`"
            tree.warn(rule, "phrases", cause, "give phrases that its papers use")
        elif rule.hidden and slug == OTHER:
            cause = "`Other` cannot be hidden"
            tree.warn(rule, "hidden", cause, "give its papers topics, or rename it")
        elif not (rule.phrases or rule.replaces or slug in known):
            advice = "" if rule.hidden else "give it `phrases`, or pin a paper to it"
            remedy = tree.suggestion(rule.name, advice)
            tree.warn(rule, rule.name, f"no topic named `{rule.name}` was found", remedy)
