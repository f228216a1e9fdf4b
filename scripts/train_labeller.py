"""Makes sources/prose/weights.tsv, with which lists are read.

    python scripts/train_labeller.py CORPUS.jsonl.xz EXPORT...

The corpus gives titles, authors and sentences, and the exports, in any format that papershelf
reads, give those of other fields and the names of journals. `made_up_entries` writes them as
entries of lists. The model is a structured support vector machine, fitted with AdaGrad.
"""

import itertools
import json
import lzma
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from made_up_entries import Paper, Writer
from numpy.typing import NDArray
from scipy.sparse import csr_array

from papershelf.core.problems import BuildError
from papershelf.sources import read_bytes
from papershelf.sources.prose import labeller
from papershelf.sources.prose.labeller import (
    ROLES,
    START,
    STATES,
    TITLE,
    UNIT,
    best_roles,
    state_after,
)
from papershelf.sources.prose.pieces import pieces_of

WEIGHTS = Path(labeller.__file__).with_name("weights.tsv")
PAPERS = 20_000
ENTRIES = 70_000
FEWEST_USES = 8
EPOCHS = 6
BATCH = 200
RATE = 0.15
DROPPED = 0.25
"""The share of features that are hidden at each step, so that no single one is relied on."""
SMALLEST_WEIGHT = 15
NEVER_SEEN = 3 * UNIT
"""The cost of a title that starts, ends or goes on where none does, as halfway through a link."""

Floats = NDArray[np.float64]


def corpus_papers(path: Path) -> Iterator[Paper]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for paper in map(json.loads, itertools.islice(lines, PAPERS)):
            names = [name.strip("*").rpartition(" ")[::2] for name in paper["authors"]]
            yield Paper(paper["title"], names, "", _sentences(paper["abstract"]))


def exported_papers(path: Path) -> Iterator[Paper]:
    try:
        records = read_bytes(path.name, path.read_bytes()).records
    except BuildError:
        return
    for one in records[:150]:
        names = [(name.given, name.family) for name in one.authors]
        yield Paper(one.title.plain, names, one.venue, _sentences(one.abstract.plain))


def _sentences(abstract: str) -> list[str]:
    return [one for one in re.split(r"(?<=[a-z]\.) (?=[A-Z])", abstract) if 20 < len(one) < 250]


def is_whole(paper: Paper) -> bool:
    return bool(paper.title and paper.authors and all(map(all, paper.authors)))


class Model:
    """Three tables of weights: for pieces, for boundaries and for the order of roles."""

    def __init__(self, *sizes: tuple[int, int]) -> None:
        self.weights, self.squares, self.sums = ([np.zeros(n) for n in sizes] for _ in range(3))
        self.steps = 0

    def step(self, own: Any, boundaries: Any, right: Sequence[list[int]]) -> int:
        """Learns from some entries, and returns how many it labelled wrongly."""
        for features in (own, boundaries):
            features.data = (np.random.random(features.nnz) > DROPPED) / (1 - DROPPED)
        scores = (boundaries @ self.weights[1]).reshape(-1, START + 1, START)
        scores += (own @ self.weights[0])[:, None]
        scores[np.arange(len(scores)), :, np.concatenate(right)] -= 1
        starts = np.cumsum([0, *map(len, right)])
        found = best_roles(np.split(scores, starts[1:-1]), self.weights[2])
        change, order, wrong = np.zeros_like(scores), np.zeros_like(self.weights[2]), 0
        for start, roles, (titled, untitled, lead) in zip(starts, right, found, strict=False):
            if (guess := titled if lead > 0 else untitled) == roles:
                continue
            wrong += 1
            for path, sign in ((roles, 1), (guess, -1)):
                state = (START, 0, 0)
                for at, role in enumerate(path, start):
                    change[at, state[0], role] += sign
                    order[-1 if state[0] == START else STATES.index(state), role] += sign
                    state = state_after(state, role)
        slopes = own.T @ change.sum(1), boundaries.T @ change.reshape(len(change), -1), order
        self.steps += 1
        for at, slope in enumerate(slopes):
            self.squares[at] += slope**2
            self.weights[at] += RATE * slope / np.sqrt(self.squares[at] + 4)
            self.sums[at] += self.steps * self.weights[at]
        return wrong

    def averaged(self) -> list[NDArray[np.int64]]:
        total = self.steps * (self.steps + 1) / 2
        return [np.rint(UNIT * one / total).astype(int) for one in self.sums]


def examples(writer: Writer) -> tuple[list[list[str]], list[Any], list[list[int]]]:
    """The names of both kinds of feature, a matrix of each with a row a piece, and the roles."""
    numbers: list[dict[str, int]] = [defaultdict(itertools.count().__next__) for _ in range(2)]
    rows: list[list[list[int]]] = [[], []]
    right = []
    for _ in range(ENTRIES):
        text, roles = writer.entry()
        pieces, *features = pieces_of(text)
        most = (Counter(roles[one.start : one.end]).most_common(1)[0][0] for one in pieces)
        path = "".join(most)
        if path and len(re.findall("T+", path)) < 2:
            right.append(list(map(ROLES.index, path)))
            for kind, described in enumerate(features):
                rows[kind] += ([numbers[kind][name] for name in names] for names in described)
    names, matrices = [], []
    for known, found in zip(numbers, rows, strict=True):
        columns = np.fromiter(itertools.chain(*found), np.int32)
        matrix = csr_array((np.ones(len(columns)), columns, np.cumsum([0, *map(len, found)])))
        is_kept = np.bincount(columns) >= FEWEST_USES
        names.append(list(itertools.compress(known, is_kept)))
        matrices.append(matrix[:, np.flatnonzero(is_kept)])
    return names, matrices, right


def main(corpus: Path, *exports: Path) -> None:
    random.seed(0)
    np.random.seed(0)
    main_field = list(filter(is_whole, corpus_papers(corpus)))
    others = [one for path in sorted(exports) for one in exported_papers(path) if is_whole(one)]
    names, matrices, right = examples(Writer([main_field] * 3 + [others]))
    starts = np.cumsum([0, *map(len, right)])
    sizes = (len(names[0]), START), (len(names[1]), (START + 1) * START), (len(STATES) + 1, START)
    model = Model(*sizes)
    for _ in range(EPOCHS):
        wrong = 0
        for at in range(0, len(right) - BATCH, BATCH):
            own, boundaries = (one[starts[at] : starts[at + BATCH]] for one in matrices)
            wrong += model.step(own, boundaries, right[at : at + BATCH])
        print(f"{wrong / len(right):.1%} of the entries were wrong, or right by too little")
    own, boundaries, order = model.averaged()
    steps = [old * START + new for one in right for old, new in itertools.pairwise([START, *one])]
    seen = matrices[1].T @ np.eye(sizes[1][1], dtype=np.float32)[steps]
    is_of_mark = np.array([bool(re.match(r"\| (mark \w|within)", name)) for name in names[1]])
    is_of_mark &= seen.sum(1) > len(right) / 25
    is_of_title = np.array([TITLE in (old, new) for old in f"{ROLES}^" for new in ROLES])
    boundaries -= NEVER_SEEN * ((seen < 3) & is_of_mark[:, None] & is_of_title)
    rows = sorted(zip(names[0] + names[1], [*own.tolist(), *boundaries.tolist()], strict=True))
    kept = [(name, row) for name, row in rows if max(map(abs, row)) >= SMALLEST_WEIGHT]
    lines = (f"{name}\t{' '.join(map(str, row))}\n" for name, row in [("order", order.flat), *kept])
    WEIGHTS.write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
