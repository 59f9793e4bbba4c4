"""Activation functions as SVG paths, in a square that the page stretches to a plot's area."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from explorer.checks import Array
from explorer.unit import Unit

from .axes import Quantity, Range, heights

Item = TypeVar("Item")
SIDE = 10_000  # of the square; coordinates are whole numbers
TOLERANCE = 3  # between a chord and its curve, which is 0.15 pixels in a plot 500 high
SAMPLES = 2000  # across the window
TOGETHER = 30  # the distance within which one curve hides another


def breaks_at(unit: Unit, quantity: Quantity, z: float) -> bool:
    if quantity == "value":
        return z in unit.jumps
    return z in unit.kinks or (quantity == "bend" and z in unit.joins and not np.isclose(*sides(unit, quantity, z)))


def sides(unit: Unit, quantity: Quantity, z: float) -> tuple[float, float]:
    """The heights just left and just right of z."""
    if quantity == "slope" or z not in unit.joins:
        return unit.slopes(z) if z in unit.joins else (float(heights(unit, quantity, z)),) * 2
    left, right = unit.limits(z) if quantity == "value" else unit.second_derivative(np.nextafter(z, [-np.inf, np.inf]))
    return left, right


@dataclass
class Frame:
    """A plot's area, which shows one quantity for z within ±window."""

    quantity: Quantity
    window: float
    range: Range

    def across(self, z: float) -> float:
        """In per cent from the left."""
        return round(50 + 50 * z / self.window, 3)

    def down(self, y: float) -> float:
        """In per cent from the top."""
        return round(float(self._rows(np.array(y))) * 100 / SIDE, 3)

    def holds(self, z: float, y: float) -> bool:
        return abs(z) <= self.window and self.range[0] <= y <= self.range[1]

    def _rows(self, ys: Array) -> Array:
        """Held to 200 times the plot's height, which is far outside it and within what a browser can draw."""
        low, high = self.range
        with np.errstate(over="ignore"):
            return SIDE * np.clip((high - ys) / (high - low), -200, 200)

    def polyline(self, zs: Array, ys: Array) -> str:
        """With a gap wherever y is NaN, and without the points that a chord stands in for."""
        columns, rows = SIDE * (0.5 + 0.5 * zs / self.window), self._rows(ys)
        # A point matters if it or a neighbour is in sight, or if the line crosses the plot on its way to one.
        side = (rows > 1.1 * SIDE).astype(int) - (rows < -0.1 * SIDE)
        crossing = (side[:-1] != side[1:]) | (side[1:] == 0)
        matters = (np.append(crossing, False) | np.append(False, crossing)) & ~np.isnan(rows)
        path = ""
        for is_drawn, start, stop in _runs(matters.tolist()):
            if is_drawn:
                kept = start + _corners(columns[start:stop], rows[start:stop])
                points = np.rint([columns[kept], rows[kept]]).astype(int).T
                moves = " ".join(map(str, np.diff(points, axis=0).flat)).replace(" -", "-")
                path += f"M{points[0, 0]} {points[0, 1]}" + (moves and f"l{moves}")
        return path

    def trace(self, unit: Unit, start: float = -math.inf, stop: float = math.inf) -> str:
        """Exact at every kink, and with a gap at every jump."""
        start, stop = max(start, -self.window), min(stop, self.window)
        zs, ys = [], []
        for a, b in pairwise([start, *(z for z in unit.joins if start < z < stop), stop]):
            count = max(math.ceil(SAMPLES * (b - a) / (2 * self.window)), 2)
            near = 0.5 ** np.arange(12, 0, -1) / count  # sharp features are beside the joins
            inside = a + (b - a) * np.concatenate([near, np.arange(1, count) / count, 1 - near[::-1]])
            gap = [math.nan] if a != start and breaks_at(unit, self.quantity, a) else []
            first, last = sides(unit, self.quantity, a)[1], sides(unit, self.quantity, b)[0]
            zs += [*[a] * len(gap), a, *inside, b]
            ys += [*gap, first, *heights(unit, self.quantity, inside), last]
        return self.polyline(np.array(zs), np.array(ys))

    def shared_stretches(self, units: Sequence[Unit]) -> Iterator[tuple[Unit, str, int, int]]:
        """Where curves coincide: a unit, its path there, how many earlier ones run with it, and how many do in all."""
        edges = np.linspace(-self.window, self.window, 81)
        zs = edges[:-1, None] + np.diff(edges)[:, None] * [0.01, 0.5, 0.99]
        rows = np.array([self._rows(heights(unit, self.quantity, zs)) for unit in units])
        for i, unit in enumerate(units):
            together = ((np.abs(rows - rows[i]) < TOGETHER) & (rows[i] >= 0) & (rows[i] <= SIDE)).all(axis=2)
            turns = zip(together[:i].sum(axis=0).tolist(), together.sum(axis=0).tolist(), strict=True)
            for (turn, count), start, stop in _runs(list(turns)):
                if count > 1:
                    yield unit, self.trace(unit, edges[start], edges[stop]), turn, count


def _runs(items: Sequence[Item]) -> Iterator[tuple[Item, int, int]]:
    """Each run of equal items, with its start and stop."""
    start = 0
    for item, run in groupby(items):
        stop = start + len(list(run))
        yield item, start, stop
        start = stop


def _corners(xs: Array, ys: Array) -> NDArray[np.intp]:
    """The indices that the Ramer–Douglas–Peucker algorithm keeps, by vertical distance."""
    kept, chords = {0, len(xs) - 1}, [(0, len(xs) - 1)]
    while chords:
        a, b = chords.pop()
        errors = np.abs(ys[a + 1 : b] - np.interp(xs[a + 1 : b], xs[[a, b]], ys[[a, b]]))
        if errors.max(initial=0) > TOLERANCE:
            worst = a + 1 + int(errors.argmax())
            kept.add(worst)
            chords += [(a, worst), (worst, b)]
    return np.array(sorted(kept))
