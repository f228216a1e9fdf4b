"""Says which pieces of a text are the title, the authors, the venue, a tag or a remark.

This is a linear sequence model, as in AnyStyle and GROBID: weights.tsv scores each feature for
each role, and the Viterbi algorithm finds the best roles that give at most one title. A list is
written in one or two patterns, so all of it is labelled twice, the second time with a bonus for
what the first found usual. Scores are whole numbers, so that every machine reads alike.
"""

import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from papershelf.sources.prose.pieces import Piece, pieces_of
from papershelf.text import Text

TITLE, AUTHORS, VENUE, TAG, REMARK, NOTHING = ROLES = "TAVKR-"
"""The venue includes the date, volume and pages. Numbers and affiliations are nothing."""
START = len(ROLES)
"""Stands for the role before the first piece."""
UNIT = 100
"""Training asks the right role of a piece to win by this much."""
HABIT = 200
"""The bonus for a role that the list's other entries all have at such a place."""
RARE_SHARE = 0.05
LATEST_TITLE = 300
BATCH = 4000
"""Both in pieces."""

STATES = [
    (role, has_title, has_authors)
    for role, has_title, has_authors in itertools.product(range(START), (0, 1), (0, 1))
    if (has_title or ROLES[role] != TITLE) and (has_authors or ROLES[role] != AUTHORS)
]
"""A piece's role, and whether a title and authors have been seen by then."""
_ROLE, _HAS_TITLE, _ = np.array(STATES).T
_NEVER = -(10**8)

Scores = NDArray[Any]
"""For each piece, each role before it and each role of its own."""


class Span(NamedTuple):
    role: str
    start: int
    end: int


class Labelling(NamedTuple):
    with_title: list[Span]
    without_title: list[Span]
    lead: float
    """By how many `UNIT`s the first is likelier."""


class _Weights(NamedTuple):
    rows: dict[str, int]
    table: Scores
    order: Scores
    """For each role after each state, the last state being the start."""


def label(texts: Sequence[Text], shapes: Sequence[tuple[str, int]]) -> list[Labelling]:
    """A shape is a kind of block and its depth. Texts of one shape should be written alike."""
    cut = [_scored(text) for text in texts]
    places: dict[Hashable, int] = {}
    keys = [
        np.array([places.setdefault(one, len(places)) for one in _places(pieces, shape)], int)
        for (pieces, _), shape in zip(cut, shapes, strict=True)
    ]
    scores, order = [one for _, one in cut], _weights().order
    for one, shape in zip(scores, shapes, strict=True):
        # An outermost bullet is likelier than other blocks to start a paper.
        one[:, 1:, ROLES.index(TITLE)] += HABIT * (shape == ("item", 1))
    counts = np.zeros((len(places), START + 1, START), int)
    paths = [
        titled if lead > 0 else untitled for titled, untitled, lead in best_roles(scores, order)
    ]
    steps = [np.array([[START, *roles][:-1], roles], int) for roles in paths]
    for at, step in zip(keys, steps, strict=True):
        np.add.at(counts, (at, *step), 1)
    with_authors = sum(ROLES.index(AUTHORS) in roles for roles in paths)
    lacks_authors = max(with_authors, 1) < RARE_SHARE * len(paths)
    for one, at, step in zip(scores, keys, steps, strict=True):
        np.subtract.at(counts, (at, *step), 1)  # An entry has no say in its own reading.
        others = counts[at]
        np.add.at(counts, (at, *step), 1)
        one += (HABIT * others // (others.sum(2, keepdims=True) + 1)).astype(one.dtype)
        one[:, :, ROLES.index(AUTHORS)] -= 2 * HABIT * lacks_authors
        one[LATEST_TITLE:, :, ROLES.index(TITLE)] -= 100 * UNIT
    found = best_roles(scores, order)
    leads = _with_peers([lead for _, _, lead in found], [at[0] if len(at) else -1 for at in keys])
    return [
        Labelling(_spans(pieces, titled), _spans(pieces, untitled), lead / UNIT)
        for (pieces, _), (titled, untitled, _), lead in zip(cut, found, leads, strict=True)
    ]


def _with_peers(leads: Sequence[float], openings: Sequence[int]) -> list[float]:
    """A text is likelier to have a title if the others that start like it have one."""
    votes = Counter(zip(openings, (lead > 0 for lead in leads), strict=True))
    others = (
        (votes[at, True] - (lead > 0), votes[at, False] - (lead <= 0))
        for at, lead in zip(openings, leads, strict=True)
    )
    return [
        lead + HABIT * (yes - no) // (yes + no + 2)
        for lead, (yes, no) in zip(leads, others, strict=True)
    ]


def best_roles(scores: Sequence[Scores], order: Scores) -> list[tuple[list[int], list[int], float]]:
    """For each text, the best roles with a title, the best without, and the lead of the first."""
    found: list[tuple[list[int], list[int], float]] = [([], [], -10 * UNIT)] * len(scores)
    steps = np.where(_possible(), order[:, _ROLE], _NEVER)
    by_length = sorted(range(len(scores)), key=lambda at: len(scores[at]))
    for length, run in itertools.groupby(by_length, lambda at: len(scores[at])):
        while length and (some := list(itertools.islice(run, BATCH // length + 1))):
            batch = np.stack([scores[at] for at in some], 1)[..., _ROLE]
            best, pointers = batch[0, :, START] + steps[-1], []
            for piece in batch[1:]:
                paths = best[:, :, None] + piece[:, _ROLE] + steps[:-1]
                pointers.append(paths.argmax(1))
                best = paths.max(1)
            ends = np.stack([np.where(has == _HAS_TITLE, best, _NEVER) for has in (1, 0)], 1)
            states = [ends.argmax(2)]
            for pointer in reversed(pointers):
                states.append(np.take_along_axis(pointer, states[-1], 1))
            roles = _ROLE[np.stack(states[::-1], 2)].tolist()
            for at, (titled, untitled), top in zip(some, roles, ends.max(2).tolist(), strict=True):
                found[at] = titled, untitled, top[0] - top[1]
    return found


def state_after(state: tuple[int, int, int], role: int) -> tuple[int, int, int]:
    return role, state[1] | (ROLES[role] == TITLE), state[2] | (ROLES[role] == AUTHORS)


@functools.cache
def _possible() -> NDArray[np.bool_]:
    """Which state may follow which. No second title may start."""
    return np.array(
        [
            [
                new == state_after(old, new[0]) and not (old[1] and old[0] and not new[0])
                for new in STATES
            ]
            for old in (*STATES, (START, 0, 0))
        ]
    )


@functools.cache
def _weights() -> _Weights:
    """The first line is the order. A feature of a piece scores alike after any role."""
    lines = files(__package__).joinpath("weights.tsv").read_text("utf-8").splitlines()
    names, numbers = zip(*(line.split("\t") for line in lines), strict=True)
    order, *rows = (np.array(row.split(), np.int16).reshape(-1, START) for row in numbers)
    table = np.zeros((len(names), START + 1, START), np.int16)
    for at, row in enumerate(rows, 1):
        table[at] = row
    return _Weights({name: at for at, name in enumerate(names)}, table, order.astype(int))


def _scored(text: Text) -> tuple[list[Piece], Scores]:
    pieces, own, boundaries = pieces_of(text)
    rows, table, _ = _weights()
    features = [one + other for one, other in zip(own, boundaries, strict=True)]
    starts = [0, *itertools.accumulate(map(len, features))][:-1]
    weights = table[[rows.get(name, 0) for names in features for name in names]]
    scores = np.add.reduceat(weights, starts, dtype=np.int16) if pieces else weights
    are_code = np.array(["c" in piece.style for piece in pieces], bool)
    scores[are_code, :, ROLES.index(AUTHORS)] -= 10 * UNIT
    return pieces, scores


def _places(pieces: Sequence[Piece], shape: Hashable) -> list[Hashable]:
    return [
        (shape, not at, one.signs[-2:], one.style.replace("p", "a"))
        for at, one in enumerate(pieces)
    ]


def _spans(pieces: Sequence[Piece], roles: Sequence[int]) -> list[Span]:
    runs = itertools.groupby(zip(roles, pieces, strict=True), lambda pair: pair[0])
    found = ((role, [piece for _, piece in run]) for role, run in runs)
    return [Span(ROLES[role], run[0].start, run[-1].end) for role, run in found]
