"""The curator's word: `[[topics]]` tables and `pin_topics`, applied on top of the found topics."""

import difflib
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from papershelf.analysis.tokens import forms_of
from papershelf.analysis.topics.fitting import Found
from papershelf.analysis.topics.names import free_slug
from papershelf.core.config import Config, TopicRule
from papershelf.core.model import OTHER, Paper, Topic
from papershelf.core.problems import Location, Problem
from papershelf.text.folding import slugify

MOST_PER_PAPER = 3
DWELLS_ON = 2.0
"""A count that puts a defined topic ahead of the found ones."""
HIDDEN = ""


class Curated(Struct, frozen=True):
    topics: tuple[Topic, ...]
    """Those with a page, each followed by its subtopics."""
    assigned: list[tuple[str, ...]]
    heirs: dict[str, str]
    """For a found topic that a rule replaces, its successor; for one that it hides, nothing."""
    problems: tuple[Problem, ...]


def named_slugs(config: Config, papers: Iterable[Paper]) -> tuple[str, ...]:
    """The slugs of the topics that the curator refers to."""
    names = [name for rule in config.topics for name in (rule.name, *rule.replaces)]
    names += [name for paper in papers for name in paper.pin_topics]
    return tuple(sorted(set(map(slugify, names))))


def curate(
    found: Found, papers: Sequence[Paper], fitted: int, config: Config, counts: list[list[float]]
) -> Curated:
    """`counts` says how often each paper uses each rule's phrases. Fitted papers come first."""
    index = _Index(found, config)
    pins = [index.pinned(paper) for paper in papers]
    chosen = [
        index.visible(pinned) if pinned else index.combined(slugs, own)
        for pinned, slugs, own in zip(pins, found.assigned, counts, strict=True)
    ]
    outshone = index.outshone(found.assigned[:fitted], chosen[:fitted])
    assigned = [
        tuple(slugs if pinned else [s for s in slugs if s not in outshone][:MOST_PER_PAPER])
        or (OTHER,)
        for pinned, slugs in zip(pins, chosen, strict=True)
    ]
    topics = index.in_order({slug for slugs in assigned for slug in slugs})
    index.check_use({topic.slug for topic in topics}, counts)
    return Curated(topics, assigned, index.heirs, tuple(index.problems))


class _Index:
    """The topics that the rules make of the found ones."""

    def __init__(self, found: Found, config: Config) -> None:
        self.config = config
        self.found = {
            topic.slug: Topic(
                slug=topic.slug, name=topic.name, phrases=topic.phrases, parent=topic.parent
            )
            for topic in sorted(found.topics, key=lambda topic: topic.slug)
        }
        self.defined: dict[str, Topic] = {}
        self.pinned_only: dict[str, Topic] = {}
        self.heirs: dict[str, str] = {}
        self.problems: list[Problem] = []
        self.rule_slugs = [self._add(rule) for rule in config.topics]
        self.by_phrase = {
            slug for slug, rule in zip(self.rule_slugs, config.topics, strict=True) if rule.phrases
        }
        self.heirs = {old: self.heirs.get(heir, heir) for old, heir in self.heirs.items()}
        self._absorb_synonyms()
        self.topics = self._rehang(self.defined | self._untouched())

    def pinned(self, paper: Paper) -> list[str]:
        return [self._pin(name, paper) for name in paper.pin_topics if name.strip()]

    def visible(self, slugs: Iterable[str]) -> list[str]:
        """The slugs after the rules, without repeats, and without a topic beside its subtopic."""
        kept = dict.fromkeys(self.heirs.get(slug, slug) for slug in slugs)
        parents = {self.topics[slug].parent for slug in kept if slug != HIDDEN}
        return [slug for slug in kept if slug != HIDDEN and slug not in parents]

    def combined(self, found: tuple[str, ...], counts: list[float]) -> list[str]:
        """A paper's found and defined topics, the best first."""
        matches = sorted((-count, place) for place, count in enumerate(counts) if count)
        strong = self.visible(self.rule_slugs[p] for less, p in matches if -less >= DWELLS_ON)
        weak = [self.rule_slugs[place] for _, place in matches]
        own = [slug for slug in self.visible(found) if slug != OTHER]
        if strong:
            own = [slug for slug in own if slug not in self.by_phrase]
        return self.visible((*strong, *own[:1], *weak, *own[1:])) if matches else own

    def outshone(self, found: Sequence[tuple[str, ...]], chosen: Sequence[list[str]]) -> set[str]:
        """The found topics that have lost every paper whose main topic they were."""
        had, have = ({slugs[0] for slugs in rows if slugs} for rows in (found, chosen))
        had |= {self.found[slug].parent for slug in had}
        have |= {self.topics[slug].parent for slug in have}
        return had - have - set(self.defined)

    def in_order(self, used: set[str]) -> tuple[Topic, ...]:
        """The defined topics as written, then the others by slug, and "Other" last."""
        used = used | {self.topics[slug].parent for slug in used}
        rest = sorted(set(self.topics) - set(self.defined))
        order = sorted(
            [*self.defined, *rest], key=lambda slug: (slug == OTHER, slug in self.pinned_only)
        )
        shown = [self.topics[slug] for slug in order if slug in used]
        return tuple(
            topic
            for top in shown
            if not top.parent
            for topic in (top, *(child for child in shown if child.parent == top.slug))
        )

    def check_use(self, shown: set[str], counts: list[list[float]]) -> None:
        for place, (rule, slug) in enumerate(zip(self.config.topics, self.rule_slugs, strict=True)):
            if rule.phrases and not any(own[place] for own in counts):
                cause = f"no paper mentions a phrase of the topic `{rule.name}`"
                self._warn(rule, "phrases", cause, "give phrases that its papers use")
            elif rule.hidden and slug == OTHER:
                cause = "`Other` cannot be hidden"
                self._warn(rule, "hidden", cause, "give its papers topics, or rename it")
            elif not (rule.phrases or rule.replaces or slug in shown or slug in self.found):
                advice = "" if rule.hidden else "give it `phrases`, or pin a paper to it"
                remedy = self._suggestion(rule.name, self.found.values(), advice)
                self._warn(rule, rule.name, f"no topic named `{rule.name}` was found", remedy)

    def _add(self, rule: TopicRule) -> str:
        slug = _find(rule.name, self.defined.values(), by_slug=False)
        if slug:
            cause = f"the topic `{rule.name}` is defined twice"
            self._warn(rule, rule.name, cause, "join the two tables")
        slug = slug or _find(rule.name, self.found.values())
        if not slug or (slug in self.defined and not _same(self.defined[slug].name, rule.name)):
            slug = free_slug(rule.name, self.found | self.defined)
        sources = [self.found[s] for s in (slug, *self._replaced(rule)) if s in self.found]
        parents = {source.parent for source in sources}
        found_phrases = dict.fromkeys(p for source in sources for p in source.phrases)
        topic = Topic(
            slug=slug,
            name=rule.name.strip(),
            phrases=rule.phrases or tuple(found_phrases),
            description=rule.description,
            parent=parents.pop() if len(parents) == 1 else "",
        )
        self.defined.setdefault(slug, topic)
        for old in (slug, *(source.slug for source in sources)):
            if rule.hidden or old != slug:
                self.heirs.setdefault(old, HIDDEN if rule.hidden else slug)
        return slug

    def _replaced(self, rule: TopicRule) -> Iterator[str]:
        for name in rule.replaces:
            if slug := _find(name, self.found.values()):
                yield slug
            else:
                remedy = self._suggestion(name, self.found.values())
                self._warn(rule, name, f"no topic named `{name}` was found", remedy)

    def _absorb_synonyms(self) -> None:
        """A found topic that is named by a defined topic's phrase is that topic."""
        untouched = {tuple(forms_of(t.name)): slug for slug, t in self._untouched().items()}
        for rule, slug in zip(self.config.topics, self.rule_slugs, strict=True):
            for phrase in rule.phrases:
                synonym = untouched.get(tuple(forms_of(phrase)), OTHER)
                if synonym != OTHER:
                    self.heirs.setdefault(synonym, self.heirs.get(slug, slug))

    def _untouched(self) -> dict[str, Topic]:
        touched = self.defined.keys() | self.heirs.keys()
        return {slug: topic for slug, topic in self.found.items() if slug not in touched}

    def _rehang(self, topics: dict[str, Topic]) -> dict[str, Topic]:
        """Move subtopics to their topic's heir, and hide them with it."""
        parents = {slug: self.heirs.get(t.parent, t.parent) for slug, t in topics.items()}
        adopting = {parent for parent in parents.values() if parent}
        for slug, topic in topics.items():
            if topic.parent and parents[slug] == HIDDEN and slug not in self.defined:
                self.heirs[slug] = HIDDEN
        hung = {
            s: replace(t, parent="" if s in adopting else parents[s]) for s, t in topics.items()
        }
        return {OTHER: self.found[OTHER]} | hung

    def _pin(self, name: str, paper: Paper) -> str:
        known = (*self.defined.values(), *self.found.values())
        if slug := _find(name, known):
            return slug
        slug = _find(name, self.pinned_only.values()) or free_slug(name, self.found | self.topics)
        topic = self.pinned_only.setdefault(slug, Topic(slug=slug, name=name.strip()))
        self.topics[slug] = topic
        cause = f"`pin_topics` names `{name}`, which is neither found nor defined"
        remedy = self._suggestion(name, known, "give it a [[topics]] table in papershelf.toml")
        self.problems.append(Problem((*paper.sources, Location(paper.id))[0], cause, remedy))
        return slug

    def _suggestion(self, name: str, topics: Iterable[Topic], advice: str = "") -> str:
        close = difflib.get_close_matches(name, [topic.name for topic in topics], n=1, cutoff=0.75)
        return f"did you mean `{close[0]}`?" if close else advice or "use a name on the topic index"

    def _warn(self, rule: TopicRule, word: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem(self.config.locate("topics", rule.name, word), cause, remedy))


def _same(name: str, other: str) -> bool:
    return name.casefold().split() == other.casefold().split()


def _find(name: str, topics: Collection[Topic], *, by_slug: bool = True) -> str:
    """The slug of the topic with this name or, failing that, with the slug that it makes."""
    slug = slugify(name) if by_slug else None
    named = [topic.slug for topic in topics if _same(topic.name, name)]
    return next(iter(named + [topic.slug for topic in topics if topic.slug == slug]), "")
