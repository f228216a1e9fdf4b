"""Places papers on the map by a force-directed layout that starts from principal components.

Each topic has a round region, and each paper lies near its relatives.
Points are complex numbers, and one unit is about the room that a paper needs.
"""

import cmath
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from papershelf.analysis.arrays import NONE, TINY, Floats, Ints, membership, unit_rows
from papershelf.analysis.related import Neighbours

Points: TypeAlias = NDArray[np.complexfloating[Any, Any]]
Position: TypeAlias = tuple[int, int]

SIDE = 4096
MARGIN = 96
REGION_STEPS = 200
PAPER_STEPS = 100
ELBOW_ROOM = 1.25
"""How far apart regions keep, as a multiple of what their papers need."""
FOREIGN_PULL = 0.15
"""A relative in another topic only draws a paper to that side of its region."""
PULL, PUSH, FENCE = 0.5, 0.5, 0.3
REACH = 4
GOLDEN_ANGLE = 2.39996


def lay_out(vectors: Floats, neighbours: Neighbours, topics: Ints) -> list[Position]:
    """`topics` numbers each paper's topic; a paper with no topic follows its relatives."""
    random = np.random.default_rng(0)
    count = len(vectors)
    members = membership(topics, topics.max() + 2)
    radii = np.sqrt(members.sum(axis=1) / np.pi)
    centres = _regions(unit_rows(members @ vectors), radii)

    points: Points = centres[topics] + _scatter(random, count)
    for topic in np.unique(topics[topics != NONE]):
        rows = np.flatnonzero(topics == topic)
        points[rows] += _principal_components(vectors[rows]) * radii[topic] / 2
    points = _relax(points, neighbours, topics, centres, radii)

    low = complex(points.real.min(), points.imag.min())
    extent = complex(np.ptp(points.real), np.ptp(points.imag))
    scale = (SIDE - 2 * MARGIN) / max(extent.real, extent.imag, 8)
    points = (points - low - extent / 2) * scale + complex(SIDE, SIDE) / 2
    grid = _Grid(count, [])
    return [grid.take(point) for point in points.tolist()]


def place_newcomers(
    placed: list[Position], neighbours: Neighbours, topics: Ints, ids: Sequence[str]
) -> list[Position]:
    """Put each further paper beside its closest placed relative, if it can in its own topic."""
    grid, positions = _Grid(len(placed), placed), list(placed)
    for row in range(len(placed), len(ids)):
        rows = neighbours.rows[row][neighbours.scores[row] > 0]
        rows = rows[rows < len(placed)]
        mates = np.flatnonzero(topics[: len(placed)] == topics[row])
        # The id decides the rest, so that one newcomer's place does not depend on another's.
        luck = zlib.crc32(ids[row].encode())
        any_mate = mates[luck % len(mates)] if len(mates) else luck % len(placed)
        same = rows[topics[rows] == topics[row]]
        beside = [*same, *([] if len(mates) and topics[row] != NONE else rows), any_mate][0]
        positions.append(grid.take(complex(*placed[beside]) + grid.cell * np.exp(1j * luck)))
    return positions


class _Grid:
    """A grid with at most one paper in each cell, so that no dot hides another."""

    def __init__(self, papers: int, placed: Sequence[Position]) -> None:
        self.cell = max(2, min(int(0.33 * SIDE / papers**0.5), 160))
        self.taken = {(x // self.cell, y // self.cell) for x, y in placed}

    def take(self, point: complex) -> Position:
        """The point, moved to the closest free cell and kept away from that cell's edges."""
        x, y = point.real / self.cell, point.imag / self.cell
        last = SIDE // self.cell - 1
        column, row = next(
            cell
            for cell in _outwards(int(x), int(y))
            if cell not in self.taken and min(cell) >= 0 and max(cell) <= last
        )
        self.taken.add((column, row))
        return int((column + 0.2 + x % 1 * 0.6) * self.cell), int(
            (row + 0.2 + y % 1 * 0.6) * self.cell
        )


def _outwards(column: int, row: int) -> Iterator[Position]:
    yield column, row
    for step in range(1, SIDE * SIDE):
        # A sunflower spiral passes through nearer cells first, and favours no direction.
        offset = cmath.rect(0.5 * step**0.5, GOLDEN_ANGLE * step + column + row)
        yield column + round(offset.real), row + round(offset.imag)


def _scatter(random: np.random.Generator, count: int) -> Points:
    return 0.3 * random.standard_normal(2 * count).view(np.complex128)


def _principal_components(vectors: Floats) -> Points:
    """The two principal components, each with a spread of one."""
    centred = np.pad(vectors - vectors.mean(axis=0), ((0, 0), (0, 2)))
    flat = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -2:]
    flat /= flat.std(axis=0) + 1e-4
    points: Points = flat[:, 1] + 1j * flat[:, 0]
    return points


def _regions(centroids: Floats, radii: Floats) -> Points:
    """Centres for discs that don't overlap, with like topics side by side."""
    likeness = np.maximum(centroids @ centroids.T, 0) ** 2 + 0.01
    likeness /= likeness.sum(axis=1, keepdims=True) - likeness.diagonal()[:, None] + TINY
    apart = ELBOW_ROOM * (radii + radii[:, None]) * (1 - np.eye(len(radii)))
    whole = np.sqrt((radii**2).sum())
    centres: Points = _principal_components(centroids) * whole / 2 + _scatter(
        np.random.default_rng(0), len(radii)
    )
    steps = min(10 * len(radii), REGION_STEPS)
    for step in range(steps):
        offsets = centres - centres[:, None]
        distances = np.abs(offsets) + TINY
        overlap = np.maximum(apart * min(1, 0.3 + step / steps) - distances, 0)
        pull = 0.15 * (1 - step / steps) * (likeness * offsets).sum(axis=1)
        centres = centres + pull - 0.4 * (overlap * offsets / distances).sum(axis=1)
        centres *= 0.995
    return centres


def _relax(
    points: Points, neighbours: Neighbours, topics: Ints, centres: Points, radii: Floats
) -> Points:
    """Pull each paper towards its neighbours, push it out of crowds, and keep it in its region."""
    loose = topics == NONE
    same = (topics[neighbours.rows] == topics[:, None]) | loose[:, None]
    pulls = neighbours.scores**2 * np.where(same, 1, FOREIGN_PULL)
    pulls /= pulls.sum(axis=1, keepdims=True) + TINY
    home, radius = centres[topics], np.where(loose, np.inf, radii[topics])
    steps = min(20 + len(points), PAPER_STEPS)
    for step in range(steps):
        heat = 1 - step / steps
        offsets = points[neighbours.rows] - points[:, None]
        pull = (pulls * offsets / (1 + np.abs(offsets) / REACH)).sum(axis=1)
        outside = np.maximum(1 - radius / (np.abs(points - home) + TINY), 0)
        points = points + PULL * (0.15 + heat) * pull + FENCE * outside * (home - points)
        points += PUSH * _pressure(points, step)
    return points


def _pressure(points: Points, step: int) -> Points:
    """A push from the others in the same cell of a grid that shifts and breathes with each step."""
    size = (1.5, 3, 2, 6)[step % 4]
    shifted = points * cmath.exp(1j * step) / size
    columns, rows = (
        np.floor(axis - axis.min()).astype(int) for axis in (shifted.real, shifted.imag)
    )
    cells = columns * (rows.max() + 1) + rows
    crowd = np.bincount(cells)[cells]
    sums = np.bincount(cells, points.real) + 1j * np.bincount(cells, points.imag)
    away = points - sums[cells] / crowd
    push: Points = away / (np.abs(away) + 0.1) * np.clip((crowd - 1) / size**2 - 0.4, 0, 3)
    return push
