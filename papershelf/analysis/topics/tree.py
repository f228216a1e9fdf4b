"""The tree of topics that the owner's headings and `[[topics]]` tables make of the found ones."""

import difflib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from papershelf.analysis.topics.concepts import Concept, key_of
from papershelf.analysis.topics.slugs import free_slug, without_circles
from papershelf.core.config import Config, TopicRule
from papershelf.core.model import OTHER, LockedTopic, Topic, TopicPath, lineages
from papershelf.core.problems import Location, Problem
from papershelf.text.folding import slugify

HIDDEN = ""
"""The heir of a topic that has none."""


class TopicTree:
    """Every topic that a paper could be filed under, by slug."""

    def __init__(
        self,
        found: Sequence[LockedTopic],
        locked: Sequence[LockedTopic],
        outline: Sequence[TopicPath],
        config: Config,
    ) -> None:
        self.config, self.locked = config, (*found, *sorted(locked, key=lambda t: t.gone))
        self.found = {
            t.slug: Topic(
                slug=t.slug,
                name=t.name,
                phrases=t.phrases,
                spellings=t.spellings,
                parent=t.parent,
                found=t.slug != OTHER,
            )
            for t in sorted(found, key=lambda topic: topic.slug)
        }
        self.own: dict[str, Topic] = {}
        self.heirs: dict[str, str] = {}
        """For a topic that a table replaces or hides, the one that takes its papers."""
        self.problems: list[Problem] = []
        self.rules: dict[str, TopicRule] = {}
        """The table that defines or changes each topic."""

        tables = [(r.parent, r.name) if r.parent else (r.name,) for r in config.topics]
        paths = {_key(*p[: depth + 1]) for p in outline for depth in range(len(p))}
        places = {path[-2:] for path in paths} | {_key(*p) for p in (*tables, ("Other",))}
        self._uses = Counter(place[-1] for place in places)
        self._uses |= Counter({_key(*table)[0] for table in tables})
        self.headings = {path: self._heading(path) for path in outline}
        self.sourced = list(self.own)
        # Parents first, so that a table may name one that a later table defines.
        by_depth = sorted(config.topics, key=lambda rule: bool(rule.parent))
        slugs = {id(rule): self._apply(rule) for rule in by_depth}
        self.rule_slugs = [slugs[id(rule)] for rule in config.topics]
        self._absorb_synonyms(found)
        self.topics = self._nested()
        self.lineages = lineages(list(self.topics.values()))
        listed = set(self.sourced) - set(self.rules)
        under = (
            s for s, t in self.topics.items() if t.found and listed.intersection(self.lineages[s])
        )
        self.closed = {OTHER, *listed, *under}
        """The topics that no paper is guessed into: a heading holds what is listed under it."""

    def heir(self, slug: str) -> str:
        """The topic that stands for this one. Tables that replace each other cancel out."""
        seen = set()
        while slug in self.heirs and slug not in seen:
            seen.add(slug)
            slug = self.heirs[slug]
        return slug

    def pin(self, name: str, where: Location) -> str:
        """The topic that `pin_topics` names, which is made if there is none."""
        if known := self._named(name):
            return known[0].slug
        slug = _slug_of(name, self.topics.values()) or self._new_slug(name, "", self.topics)
        self.topics.setdefault(slug, Topic(slug=slug, name=name.strip()))
        self.lineages.setdefault(slug, (slug,))
        cause = f"`pin_topics` names `{name}`, which is neither found nor defined"
        remedy = self.suggestion(name, "give it a [[topics]] table in papershelf.toml")
        self.problems.append(Problem(where, cause, remedy))
        return slug

    def in_order(self, used: set[str]) -> tuple[Topic, ...]:
        """The owner's topics, the found ones and "Other", each followed by its subtopics."""
        used = {above for slug in used for above in self.lineages[slug]}
        ruled = [self.topics[slug] for slug in dict.fromkeys(self.rule_slugs) if slug in used]
        by_table = (
            s for t in ruled for s in (t.parent, t.slug) if s == t.slug or s not in self.rules
        )
        places = dict.fromkeys((*map(self.heir, self.sourced), *by_table, *self.topics))
        shown = [self.topics[slug] for slug in places if slug and slug in used]

        def under(parent: str) -> Iterator[Topic]:
            """Tables order the topics that they name, within the places that those hold."""
            written = (topic for topic in ruled if topic.parent == parent)
            siblings = (topic for topic in shown if topic.parent == parent)
            ordered = [next(written) if topic.slug in self.rules else topic for topic in siblings]
            for topic in sorted(ordered, key=lambda topic: (topic.slug == OTHER, topic.found)):
                yield topic
                yield from under(topic.slug) if topic.slug in parents else ()

        parents = {topic.parent for topic in shown}
        return tuple(under(""))

    def suggestion(self, name: str, advice: str = "") -> str:
        names = {topic.name for topic in (*self.own.values(), *self.found.values())} - {name}
        close = difflib.get_close_matches(name, sorted(names), n=1, cutoff=0.75)
        return f"did you mean `{close[0]}`?" if close else advice or "use a name on the topic index"

    def warn(self, rule: TopicRule, word: str, cause: str, remedy: str) -> None:
        self.problems.append(Problem(self.config.locate("topics", rule.name, word), cause, remedy))

    def _heading(self, path: TopicPath) -> str:
        slug = ""
        for name in path:
            siblings = (topic for topic in self.own.values() if topic.parent == slug)
            slug = _slug_of(name, siblings) or self._add(name, slug)
        return slug

    def _add(self, name: str, parent: str) -> str:
        slug = self._new_slug(name, parent, self.own)
        self.own[slug] = Topic(slug=slug, name=name.strip(), parent=parent)
        return slug

    def _new_slug(self, name: str, parent: str, taken: Iterable[str]) -> str:
        """The slug that the topic had, or a new one. Only its parent tells it from a namesake."""
        has_namesake, taken = self._uses[_key(name)[0]] > 1, set(taken)
        for old in self.locked:
            fits = old.parent == parent or not has_namesake
            if fits and old.slug not in taken and _key(old.name) == _key(name):
                return old.slug
        taken |= {old.slug for old in self.locked if _key(old.name)[0] in self._uses}
        if has_namesake and parent:
            name = f"{parent} {name}"
        # A found topic with this slug is this topic, unless the name gives no slug at all.
        return free_slug(name, taken if slugify(name) else {*taken, *self.found})

    def _named(self, name: str) -> list[Topic]:
        """The topics with this name or, failing that, with the slug that it makes."""
        topics = (self.own | {s: t for s, t in self.found.items() if s not in self.own}).values()
        named = [topic for topic in topics if _key(topic.name) == _key(name)]
        return named or [topic for topic in topics if topic.slug == slugify(name)]

    def _apply(self, rule: TopicRule) -> str:
        """Define or change a topic as a table says, and return its slug."""
        parent = self._parent(rule)
        slug = self._subject(rule, parent)
        replaced = [topic for name in rule.replaces for topic in self._replaced(rule, name, parent)]
        sources = [self.found.get(t.slug, t) for t in replaced if t.slug != slug]
        if slug in self.sourced or slug in self.found:
            sources.insert(0, (self.own if slug in self.sourced else self.found)[slug])
        if slug not in self.rules:
            parents = {source.parent for source in sources} - {slug}
            self.rules[slug] = rule
            self.own[slug] = Topic(
                slug=slug,
                name=rule.name.strip(),
                phrases=rule.phrases or tuple(dict.fromkeys(p for s in sources for p in s.phrases)),
                spellings=(*rule.phrases, *(p for s in sources for p in s.spellings)),
                description=rule.description,
                parent=parent or (parents.pop() if len(parents) == 1 else ""),
            )
        for old in (slug, *(source.slug for source in sources)):
            if rule.hidden or old != slug:
                self.heirs.setdefault(old, HIDDEN if rule.hidden else slug)
        return slug

    def _parent(self, rule: TopicRule) -> str:
        """A parent needs no table of its own. A found one becomes the owner's."""
        if not rule.parent.strip():
            return ""
        known = min(self._named(rule.parent), key=lambda topic: bool(topic.parent), default=None)
        if known and known.slug not in self.own:
            self.own[known.slug] = replace(known, parent="", found=False)
        return known.slug if known else self._add(rule.parent, "")

    def _subject(self, rule: TopicRule, parent: str) -> str:
        """The topic that a table is about: one of its name, under its parent if there is one."""
        named = [t for t in self.own.values() if _key(t.name) == _key(rule.name)]
        named = [t for t in named if t.parent == parent] or [
            t for t in named if t.slug != parent and not (parent and t.slug in self.rules)
        ]
        if len(named) > 1:
            cause = f"{len(named)} topics are named `{rule.name}`"
            self.warn(rule, rule.name, cause, "say which with `parent`")
        elif named and named[0].slug in self.rules:
            cause = f"the topic `{rule.name}` is defined twice"
            self.warn(rule, rule.name, cause, "join the two tables")
        return named[0].slug if named else self._add(rule.name, parent)

    def _replaced(self, rule: TopicRule, name: str, parent: str) -> list[Topic]:
        if not (named := self._named(name)):
            self.warn(rule, name, f"no topic named `{name}` was found", self.suggestion(name))
        return [topic for topic in named if topic.parent == parent] or named

    def _absorb_synonyms(self, found: Sequence[LockedTopic]) -> None:
        """A found topic that is named by the owner's names or phrases is the owner's topic."""
        meant: dict[str, str] = {}
        for slug, topic in self.own.items():
            for phrase in (topic.name, *(self.rules[slug].phrases if slug in self.rules else ())):
                meant.setdefault(key_of(phrase), slug)
        for old in found if meant else ():
            heirs = [meant.get(key_of(spelling), "") for spelling in Concept.of(old).spellings]
            # Without spellings, these are the parts of a joined name.
            if old.slug not in (OTHER, *self.own) and (any if old.spellings else all)(heirs):
                self.heirs.setdefault(old.slug, next(filter(None, heirs)))

    def _nested(self) -> dict[str, Topic]:
        """Move subtopics to their parent's heir, or hide them with it."""
        topics = self.own | {s: t for s, t in self.found.items() if s not in self.own}
        while orphans := [
            slug
            for slug, topic in topics.items()
            if topic.parent and self.heir(topic.parent) == HIDDEN and slug not in self.heirs
            if slug not in self.rules or self.rules[slug].parent
        ]:
            self.heirs |= dict.fromkeys(orphans, HIDDEN)
        wanted = {slug: self.heir(t.parent) if slug != OTHER else "" for slug, t in topics.items()}
        parents = without_circles(wanted)
        for slug, rule in self.rules.items():
            if rule.parent and parents[slug] != wanted[slug]:
                cause = f"the topic `{rule.name}` would lie under itself"
                self.warn(rule, "parent", cause, "name another parent")
        return {slug: replace(topic, parent=parents[slug]) for slug, topic in topics.items()}


def _key(*names: str) -> tuple[str, ...]:
    return tuple(" ".join(name.casefold().split()) for name in names)


def _slug_of(name: str, topics: Iterable[Topic]) -> str:
    return next((topic.slug for topic in topics if _key(topic.name) == _key(name)), "")
