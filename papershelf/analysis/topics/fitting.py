"""Makes topics of the concepts that enough papers are about, and nests them."""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from scipy.sparse import csr_array

from papershelf.analysis.arrays import (
    TINY,
    Flags,
    Floats,
    Ints,
    Sparse,
    largest,
    row_of_each,
    unit_rows,
    users_of,
)
from papershelf.analysis.mentions import HEADING, only
from papershelf.analysis.related import Neighbours
from papershelf.analysis.space import Space
from papershelf.analysis.terms import SHELL_NOUNS
from papershelf.analysis.tokens import forms_of
from papershelf.analysis.topics.concepts import Concept, find_concepts, key_of, usual_words
from papershelf.analysis.topics.duplicates import fragments, needless, synonyms
from papershelf.analysis.topics.evidence import members_of, mentions_of, papers_about, weigh
from papershelf.analysis.topics.filing import file_papers
from papershelf.analysis.topics.slugs import free_slug, without_circles
from papershelf.core.model import OTHER, LockedTopic
from papershelf.english.lexicon import look_up
from papershelf.titles.wording import title_case

FEWEST_PAPERS = 3
ROOT_DIVISOR = 10
"""A topic needs the root of the number of papers over this, so that the index stays browsable."""
MOST = 2 / 3
"""What counts as most of a topic's papers."""
NEARLY_ALL = 0.8
"""A concept that this share of the papers is about tells none of them apart. It is also
what a subtopic must share with a parent that is no field."""
COHESIVE = 0.4
"""How much more a vague concept's papers' neighbours must mention it than papers at large do."""
COHESIVE_HEAD = 0.5
"""The same for a common word that also ends narrower names, as "tracking" does."""
NAMED = 0.02
"""The share of a discipline's papers that must name it, unless they use most of its signs."""
TITLED = 0.4
"""The share of a lone word's users that have it in the title, if it names a subject."""
KEY_PHRASES = 8
REACH = 3
"""A paper's topics rest on no text that is more steps from neighbour to neighbour away."""


class Found(Struct, frozen=True):
    topics: tuple[LockedTopic, ...]
    assigned: list[tuple[str, ...]]
    """Slugs for each row."""


class Past(Struct, frozen=True):
    topics: tuple[LockedTopic, ...]
    """All that the lock has."""
    required: tuple[str, ...]
    """The slugs that the owner refers to."""


def fit_topics(space: Space, neighbours: Neighbours, past: Past) -> Found:
    graph = neighbours.graph
    fewest = max(FEWEST_PAPERS, round(math.sqrt(len(space.vectors)) / ROOT_DIVISOR))
    required = [t for t in past.topics if t.found and t.slug in past.required and t.slug != OTHER]
    concepts = list(map(Concept.of, required))
    keys = {key_of(spelling) for concept in concepts for spelling in concept.spellings}
    concepts += [one for one in find_concepts(space, fewest) if key_of(one.name) not in keys]
    evidence = weigh(space, graph, concepts)
    chosen = _choose(space, graph, concepts, evidence, fewest, len(required))
    concepts, evidence, chosen = _joined(space, graph, concepts, evidence, chosen, len(required))
    members = members_of(space, evidence[:, chosen], graph, [concepts[column] for column in chosen])

    old = {key_of(topic.name): topic for topic in past.topics if topic.found and not topic.gone}
    topics: list[LockedTopic] = []
    taken = {OTHER, *(topic.slug for topic in past.topics)}
    by_name = {topic.name.casefold(): topic.slug for topic in past.topics}
    for column, phrases in zip(
        chosen, _key_phrases(members, evidence, concepts, chosen), strict=True
    ):
        concept = concepts[column]
        was = required[column] if column < len(required) else old.get(key_of(concept.name))
        name = was.name if was else " ".join(title_case(list(map(look_up, concept.name.split()))))
        taken.add(slug := by_name.pop(name.casefold(), "") or free_slug(name, taken))
        topics.append(
            LockedTopic(
                slug=slug, name=name, phrases=phrases, spellings=concept.spellings, found=True
            )
        )
    nested = dict(_nest(space, [concepts[column] for column in chosen], members))
    parents = without_circles(
        {t.slug: topics[nested[at]].slug if at in nested else "" for at, t in enumerate(topics)}
    )
    topics = [replace(topic, parent=parents[topic.slug]) for topic in topics]
    other = LockedTopic(slug=OTHER, name="Other", found=True)
    return Found((other, *topics), file_papers(space, topics, members, evidence[:, chosen], graph))


def file_newcomers(space: Space, neighbours: Neighbours, found: Found) -> Found:
    """Give topics to the rows that have none, and leave the others as they are."""
    topics, graph = [topic for topic in found.topics if topic.slug != OTHER], neighbours.graph
    near = np.array([not slugs for slugs in found.assigned])
    for _ in range(REACH):
        near |= near @ graph > 0
    parts = np.split(near, np.cumsum([len(text.firsts) for text in space.passages])[:-1])
    space = replace(space, passages=tuple(map(only, space.passages, parts)))
    evidence = weigh(space, graph, concepts := list(map(Concept.of, topics)))
    filed = file_papers(
        space, topics, members_of(space, evidence, graph, concepts), evidence, graph
    )
    return Found(found.topics, [old or new for old, new in zip(found.assigned, filed, strict=True)])


def _choose(
    space: Space, graph: Sparse, concepts: list[Concept], evidence: Sparse, fewest: int, fixed: int
) -> Ints:
    """The concepts that make topics, the largest first. The first few stay if they have a paper."""
    members = papers_about(evidence)
    sizes = users_of(members)
    # Any three papers may share two words by chance.
    is_new = np.array([not concept.is_established for concept in concepts])
    kept = (sizes >= fewest + is_new) & (sizes < NEARLY_ALL * members.shape[0])
    vague = np.flatnonzero(kept & np.array([concept.is_vague for concept in concepts]))
    heads = {forms_of(concepts[c].name)[-1:] for c in np.flatnonzero(kept) if c not in vague}
    lone = [concepts[column] for column in vague]
    is_head = [one.is_general and forms_of(one.name) in heads for one in lone]
    least = np.where(is_head, COHESIVE_HEAD, COHESIVE)
    kept[vague] = _have_one_sense(space, graph, lone, evidence[:, vague], fewest, least)

    # "Language models" gives way to "large language models" if it has few papers of its own.
    shared = (members.T @ members).tocoo()
    is_pair = kept[shared.row] & kept[shared.col] & (shared.data > 1)
    longer: dict[int, list[int]] = defaultdict(list)
    pairs = zip(shared.row[is_pair], shared.col[is_pair], shared.data[is_pair], strict=True)
    for short, long, both in pairs:
        one, other = concepts[short], concepts[long]
        if not one.signs and _extends(other, one):
            longer[short] += [long] * (not other.signs)
            own = sizes[short] - both
            kept[short] &= own >= min(both, 2 * fewest) and both <= MOST * sizes[short]
        # So does a lone word, to a phrase that has all its papers.
        elif one.is_vague and not (one.signs or other.is_vague):
            kept[short] &= both < sizes[short]
    for short, columns in longer.items():
        covered = members[:, [short]].multiply(members[:, columns]).sum(axis=1)
        kept[short] &= np.count_nonzero(covered) <= MOST * sizes[short]
    # "Planning algorithms" says no more than "planning".
    names = {key_of(concepts[column].name): column for column in np.flatnonzero(kept)}
    for column in np.flatnonzero(kept):
        *words, last = forms_of(concepts[column].name)
        if last in (*SHELL_NOUNS, "system") or (words[1:] and last == "service"):
            kept[column] = names.get(key_of(" ".join(words)), column) == column
    left = np.flatnonzero(kept)
    kept[left] = ~fragments(space, [concepts[column] for column in left])
    left = np.flatnonzero(kept)
    kept[left] = ~needless(space, [concepts[column] for column in left], members[:, left])
    kept[:fixed] = sizes[:fixed] > 0
    chosen = np.flatnonzero(kept)
    return chosen[np.argsort(-sizes[chosen], kind="stable")]


def _joined(
    space: Space, graph: Sparse, concepts: list[Concept], evidence: Sparse, chosen: Ints, fixed: int
) -> tuple[list[Concept], Sparse, Ints]:
    """The larger of two synonyms takes the other's spellings, unless that is of the first few."""
    concepts = list(concepts)
    taken: set[int] = set()
    for pair in synonyms(space, [concepts[column] for column in chosen], evidence[:, chosen]):
        large, small = chosen[list(pair)]
        if small >= fixed and taken.isdisjoint((large, small)):
            spellings = dict.fromkeys(concepts[large].spellings + concepts[small].spellings)
            concepts[large] = Concept(tuple(spellings))
            taken.add(small)
    if taken:
        evidence = weigh(space, graph, concepts)
    return concepts, evidence, chosen[~np.isin(chosen, list(taken))]


def _have_one_sense(
    space: Space,
    graph: Sparse,
    concepts: list[Concept],
    evidence: Sparse,
    fewest: int,
    least: Floats,
) -> Flags:
    """Whether each lone word or discipline means one subject in this catalog."""
    members, mentions = papers_about(evidence), evidence > 0
    sizes, at_large = users_of(members), mentions.mean(axis=0)
    near = (graph @ mentions).multiply(members).sum(axis=0) / (graph.sum(axis=1) @ members + TINY)
    # A few papers may agree on an everyday word by chance, so it needs more of them.
    enough = fewest * (2 + np.array([concept.is_everyday for concept in concepts], int))
    is_cohesive = (near - at_large >= least * (1 - at_large)) & (sizes >= enough)
    lists = [*(one.spellings for one in concepts), *([s] for one in concepts for s in one.signs)]
    counts = mentions_of(space, lists)
    users, titled = users_of(counts), users_of(csr_array(counts >= HEADING))
    is_used = iter(users[len(concepts) :] >= fewest)
    sure = np.zeros(len(concepts), bool)
    for at, concept in enumerate(concepts):
        if concept.signs:
            used = np.mean([next(is_used) for _ in concept.signs])
            sure[at] = is_cohesive[at] and (users[at] >= NAMED * sizes[at] or used >= MOST)
        else:
            is_concrete = concept.is_concrete and sizes[at] > 3 * fewest / 2
            sure[at] = is_cohesive[at] or (is_concrete and titled[at] >= TITLED * users[at])
    return sure


def _nest(space: Space, concepts: list[Concept], members: Sparse) -> Iterator[tuple[int, int]]:
    """Subtopics with their parents: by name, or else by subsumption (Sanderson and Croft).

    Of several parents, a phrase that the name extends wins, and then the one that is most alike.
    One shared word proves less: "policy optimization" goes under the phrase that has most of its
    papers, if that is more like it than the other papers on "optimization" are.
    """
    sizes, shared = users_of(members), csr_array(members.T @ members)
    centroids, at_large = unit_rows(members.T @ space.vectors), sizes / members.shape[0]
    is_field = np.array([concept.is_field for concept in concepts])
    is_phrase = np.array([not concept.is_vague for concept in concepts])
    named = defaultdict(list)
    for column, concept in enumerate(concepts):
        for phrase in (concept.name, *concept.signs):
            named[forms_of(phrase)].append(column)
    for child, concept in enumerate(concepts):
        both = shared[[child]].toarray()[0]
        # Laplace's two more in the divisor keep a few papers from agreeing by chance.
        share = (both / (sizes[child] + 2) - at_large) / (1 - at_large + TINY)
        is_sure = (share >= NEARLY_ALL) & is_phrase & is_phrase[child]
        ranks = 1.0 * (((share >= MOST) & is_field | is_sure) & (sizes >= 2 * sizes[child]))
        for part in _parts(concept.name):
            for parent in named.get(part, ()):
                if part == forms_of(concepts[parent].name):
                    ranks[parent] = 1 + len(part)
                elif both[parent] * 2 >= sizes[child] < sizes[parent] and not concept.signs:
                    ranks[parent] = max(ranks[parent], 1)
        ranks[child] = 0
        if not ranks.any():
            continue
        parent = int((ranks + centroids @ centroids[child] / 3).argmax())
        holders = np.flatnonzero(
            is_phrase & (2 * both > sizes[child]) & (sizes >= 2 * sizes[child])
        )
        if len(holders) and forms_of(concept.name)[-1:] == forms_of(concepts[parent].name):
            rivals = np.append(parent, holders)
            others = members[:, rivals] > members[:, [child] * len(rivals)]
            likeness = unit_rows(others.T @ space.vectors) @ centroids[child]
            parent = int(rivals[likeness.argmax()])
        yield child, parent


def _parts(name: str) -> Iterator[tuple[str, ...]]:
    """Every run of its words, and what follows a prefix: "label learning" for "multi-label…"."""
    words = forms_of(name)
    yield from (words[a:b] for a, b in itertools.combinations(range(len(words) + 1), 2))
    if name.lower().startswith(("multi-", "semi-")):
        yield forms_of(name.partition("-")[2])


def _extends(long: Concept, short: Concept) -> bool:
    return long is not short and _words(short.name) in _words(long.name)


@functools.lru_cache(maxsize=1 << 14)
def _words(phrase: str) -> str:
    return f" {usual_words(phrase)} "


def _key_phrases(
    members: Sparse, evidence: Sparse, concepts: list[Concept], chosen: Ints
) -> Iterator[tuple[str, ...]]:
    """For each topic, the other phrases that its papers are most often about, and others seldom."""
    about = papers_about(evidence)
    shared = csr_array(members.T @ about)
    is_phrase = np.array([not concept.is_vague for concept in concepts])[shared.indices]
    is_telling = is_phrase & (shared.data > 1) & (shared.indices != chosen[row_of_each(shared)])
    shared.data = is_telling * shared.data**2 / users_of(about)[shared.indices]
    for columns, scores in zip(*largest(shared, KEY_PHRASES), strict=True):
        yield tuple(concepts[column].name for column in columns[scores > 0])
