"""Selects the names of topics, by lazy greedy facility location.

Each step takes the phrase that best describes the papers that none describes yet. Kindred phrases
then join into one name, and a name that adds less to the others than it costs is dropped.
"""

import heapq
import itertools
import math
from collections.abc import Sequence

import numpy as np

from papershelf.analysis.arrays import TINY, Floats, Ints, unit_rows
from papershelf.analysis.topics.evidence import BLOCK, Evidence, Group
from papershelf.analysis.topics.names import Phrases, ends_of, is_within, is_word

LARGE_TOPIC = 50
"""From this many papers, a topic may have subtopics."""
COHESION_POWER, USAGE_POWER = (1.3, 2.0), (0.1, 0.5)
"""How much each counts towards the worth of a phrase, and of a lone word."""
NARROW, BREADTH_POWER = 0.03, 0.1
"""A phrase in more than this share of the papers is allowed to be less cohesive."""
TAKEOVER = 0.45
"""What it is worth to describe better a paper that already has a name."""
NAME_COST, COST_POWER, COVERAGE_POWER = 0.007, 0.9, 3
"""A name's cost grows with the number of papers, and with the share of them that have a name."""
SUBTOPIC_COST, MOST_NAMES = 1.3, 60
PART_COST, INCUMBENT_COST = 0.1, 0.4
"""The shares of that cost for one phrase of a name, and for a name from the last fit."""
KINDRED = {2: 0.25, 3: 0.47}
CHANCE_KINSHIP, CHANCE_OF_BREVITY, CHANCE_OF_RARITY = 45, 3.5, 0.86
"""The kinship that joins so many phrases. Chance adds to it with few neighbours, words or users."""
SYNONYMOUS, NESTED = 0.685, 0.25
"""The kinship of phrases that mean the same, and of a phrase with a narrower form of itself."""
SUBSUMED, COMPLETION = 0.72, 0.6
"""The shares of its papers at which a phrase gives way to a wider one, and a word to a phrase."""
SMALLEST_PART, WIDEST_NAME = 0.2, 0.2
"""As shares of a name's largest part, and of all the papers."""


def select_names(
    group: Group, merits: dict[str, float], old: list[Phrases], required: list[Phrases], parent: str
) -> list[Phrases]:
    """Make names of the phrases. `old` has the last fit's names, of which some must stay."""
    if not merits:
        return []
    cover = _FacilityLocation(group, merits)
    cost = NAME_COST * len(cover.covered) ** COST_POWER * (SUBTOPIC_COST if parent else 1)
    kept = []
    for name in sorted(old, key=lambda name: name not in required):
        if name in required or not any(map(cover.repeats, name)):
            kept.append(name)
            for phrase in name:
                cover.take(phrase)
    names = kept + cover.join_kindred(cover.take_best(cost))
    values, most = cover.table(names), max(MOST_NAMES, len(required))
    while names:
        gains, sizes = _shares(values)
        costs = np.array([cost * (INCUMBENT_COST if name in kept else 1) for name in names])
        returns = gains / costs + np.array([np.inf if name in required else 0 for name in names])
        coverage = 1 if parent else sizes.sum() / len(cover.covered)
        if returns.min() > coverage**COVERAGE_POWER and len(names) <= most:
            break
        names.pop(worst := returns.argmin())
        values = np.delete(values, worst + 1, axis=0)
    return names


class _FacilityLocation:
    """How well the phrases taken so far describe each of a sample of the papers."""

    def __init__(self, group: Group, merits: dict[str, float]) -> None:
        evidence = Evidence(group, list(merits))
        sample, words = slice(0, None, math.ceil(len(group) / BLOCK)), list(map(is_word, merits))
        breadth = np.maximum(evidence.mass / len(group) / NARROW, 1)
        cohesion = evidence.cohesion * breadth**BREADTH_POWER
        cohesion = np.minimum(cohesion / (np.percentile(cohesion[:100], 85) + TINY), 1)
        worth = np.array(list(merits.values())) * cohesion ** np.take(COHESION_POWER, words)
        worth *= evidence.usage ** np.take(USAGE_POWER, words)
        values = (evidence.fit(sample) * worth).T.astype(np.float32, order="C")
        self.value: dict[str, Floats] = dict(zip(merits, values, strict=True))
        self.size = dict(zip(merits, (values > 0).sum(axis=1).tolist(), strict=True))
        self.profile = dict(zip(merits, unit_rows(evidence.around(sample).T).copy(), strict=True))
        self.covered = np.zeros(values.shape[1], np.float32)
        self.chance = CHANCE_KINSHIP * len(group) / (group.graph.nnz + 1) / len(self.covered) ** 0.5
        self.chance += CHANCE_OF_BREVITY * len(group) / (group.mentions.nnz + 1)
        self.taken: list[str] = []

    def kinship(self, one: str, other: str) -> float:
        """The correlation, over papers, of how much their neighbours use the two phrases."""
        return float(self.profile[one] @ self.profile[other])

    def gain(self, phrase: str) -> float:
        better = np.maximum(self.value[phrase] - self.covered, 0)
        return float(TAKEOVER * better.sum() + (1 - TAKEOVER) * (better @ (self.covered == 0)))

    def take(self, phrase: str) -> None:
        self.taken.append(phrase)
        self.covered = np.maximum(self.covered, self.value[phrase])

    def holds_for(self, one: str, other: str) -> float:
        """The share of the other phrase's papers that the one describes too."""
        return float(self.value[other] @ (self.value[one] > 0) / (self.value[other].sum() + TINY))

    def subsumes(self, wide: str, narrow: str) -> bool:
        """Whether one phrase would be a subtopic of the other, by its words or by its papers."""
        if is_within(wide, narrow):
            return self.kinship(wide, narrow) > NESTED
        is_wider = self.size[wide] >= max(LARGE_TOPIC, 2 * self.size[narrow])
        return is_wider and self.holds_for(wide, narrow) > SUBSUMED

    def repeats(self, phrase: str) -> bool:
        synonymous = SYNONYMOUS + min(self.chance / 2, 0.2)
        return any(
            ends_of(phrase) == ends_of(other)
            or self.subsumes(other, phrase)
            or (self.kinship(phrase, other) > synonymous and not self.subsumes(phrase, other))
            for other in self.taken
        )

    def take_best(self, cost: float) -> list[str]:
        """Gains only fall as phrases are taken, so only the leader's needs a second look."""
        fixed = list(self.taken)
        queue = sorted((-self.gain(phrase), phrase) for phrase in self.value)
        while queue and -queue[0][0] > PART_COST * cost:
            stale, phrase = heapq.heappop(queue)
            if (gain := self.gain(phrase)) < -stale:
                heapq.heappush(queue, (-gain, phrase))
            elif not self.repeats(phrase := self._completed(phrase)):
                narrower = {other for other in self.taken if self.subsumes(phrase, other)}
                pays = gain + cost * (len(narrower) - 1) * (not is_word(phrase)) > cost / 2
                if not narrower or (pays and narrower.isdisjoint(fixed)):
                    self.taken = [other for other in self.taken if other not in narrower]
                    self.take(phrase)
        return self.taken[len(fixed) :]

    def _completed(self, word: str) -> str:
        """For "kernels", "kernel methods", if that holds for most of its papers."""
        longer = (p for p in self.value if not is_word(p) and is_within(word, p))
        true = (phrase for phrase in longer if self.holds_for(phrase, word) >= COMPLETION)
        return max(true, key=self.gain, default=word) if is_word(word) else word

    def join_kindred(self, phrases: list[str]) -> list[Phrases]:
        """Agglomerative clustering, the closest pair first, into names of up to three phrases."""
        _, counts = _shares(self.table([(phrase,) for phrase in self.taken]))
        sizes = dict(zip(self.taken, counts, strict=True))
        names: dict[str, Phrases] = {phrase: (phrase,) for phrase in phrases}
        least = KINDRED[2] + self.chance
        free = [phrase for phrase in phrases if " and " not in phrase]
        pairs = ((self.kinship(*pair), *pair) for pair in itertools.combinations(free, 2))
        for _, one, other in sorted((p for p in pairs if p[0] > least), reverse=True):
            name = tuple(sorted({*names[one], *names[other]}, key=phrases.index))
            kinship = np.mean([self.kinship(*pair) for pair in itertools.combinations(name, 2)])
            rarity = CHANCE_OF_RARITY / (min(self.size[phrase] for phrase in name) + 1) ** 0.5
            if (
                kinship - max(self.chance, rarity) >= KINDRED.get(len(name), np.inf)
                and min(map(sizes.__getitem__, name)) >= SMALLEST_PART * max(sizes[p] for p in name)
                and sum(self.size[phrase] for phrase in name) <= WIDEST_NAME * len(self.covered)
            ):
                names |= dict.fromkeys(name, name)
        return list(dict.fromkeys(names.values()))

    def table(self, names: Sequence[Phrases]) -> Floats:
        """Names by papers, after a row of zeros for having none."""
        by_name = (np.max([self.value[phrase] for phrase in name], axis=0) for name in names)
        return np.array([np.zeros_like(self.covered), *by_name])


def _shares(table: Floats) -> tuple[Floats, Ints]:
    """What would be lost without each name, and how many papers it describes best."""
    best, others = (table.argmax(axis=0), np.arange(table.shape[1])), table.copy()
    others[best] = 0
    gains = np.bincount(best[0], table[best] - others.max(axis=0), len(table)).astype(float)
    return gains[1:], np.bincount(best[0], minlength=len(table))[1:]
