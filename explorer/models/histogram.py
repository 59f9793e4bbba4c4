"""A histogram of values at any scale, in fixed memory: fine logarithmic bins, merged into even ones at the end."""

import math
from operator import sub
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BINS = 80  # at most
TAIL = 0.001  # the share of values that may lie past each end
FINEST = 256  # the first 256 multiples of a power of two are all edges of fine bins, so merging is exact
FEW = 2**15  # values, which are quicker to keep and sort than to count in 65,536 bins
LARGEST = float(np.finfo(np.float32).max)


class Histogram(NamedTuple):
    """Bin i counts start + i·step < z ≤ start + (i + 1)·step, so that ReLU's flat side holds 0."""

    start: float
    step: float
    counts: tuple[int, ...]
    below: int
    above: int

    @property
    def edges(self) -> NDArray[np.float64]:
        return self.start + self.step * np.arange(len(self.counts) + 1)


class FineCounts:
    """Counts values by the top 16 bits of their float32 form, so a bin's width is under 1% of its value."""

    def __init__(self) -> None:
        self._waiting: list[NDArray[np.float32]] = []  # not counted yet
        self._room = FEW
        self._bins: tuple[NDArray[np.uint16], NDArray[np.int64]] | None = None  # those in use, and their counts

    def add(self, finite: NDArray[Any]) -> None:
        """Takes a flat array."""
        self._room -= len(finite)
        if finite.dtype == np.float32:
            self._waiting.append(finite if self._room < 0 else finite.copy())
        else:
            with np.errstate(over="ignore", under="ignore"):
                self._waiting.append(finite.astype(np.float32))
        if self._room < 0:
            self._count()

    def _values(self) -> NDArray[np.float32]:
        return self._waiting[0] if len(self._waiting) == 1 else np.concatenate(self._waiting)

    def _count(self) -> None:
        values, counts = self._values(), np.zeros(2**16, np.int64)
        for start in range(0, len(values), 2 * FEW):  # in parts that stay in the processor's cache
            part = values[start : start + 2 * FEW]
            # A bin is keyed by its upper edge. Dropping bits rounds towards 0, so positive values are rounded up first.
            np.add.at(counts, (part.view(np.uint32) + (part > 0) * np.uint32(0xFFFF)) >> 16, 1)
        if self._bins:
            counts[self._bins[0]] += self._bins[1]
        used = np.flatnonzero(counts > 0)  # which is much faster on booleans
        self._bins, self._waiting, self._room = (used.astype(np.uint16), counts[used]), [], FEW

    def histogram(self) -> Histogram:
        if self._bins and self._waiting:
            self._count()
        if self._bins:
            values = (self._bins[0].astype(np.uint32) << 16).view(np.float32)
            order = values.argsort(kind="stable")  # which is quick on two sorted runs
            values, totals = values[order], np.append(0, self._bins[1][order].cumsum())
            total = int(totals[-1])
        elif self._waiting:
            values, totals = self._values(), None
            values.sort()
            total = len(values)
        else:
            return Histogram(0.0, 1.0, (), 0, 0)
        ranks = [math.ceil(TAIL * total), math.ceil((1 - TAIL) * total)]
        low, high = [_top(values.item(i - 1)) for i in (ranks if totals is None else totals.searchsorted(ranks))]
        step = 2.0 ** math.ceil(math.log2(max((high - low) / (BINS - 2), max(-low, high) / (FINEST - 2)) or 2**-4))
        first, last = math.ceil(low / step) - 1, math.ceil(high / step)
        places = values.searchsorted(np.arange(first * step, (last + 0.5) * step, step), "right")
        up_to = (places if totals is None else totals[places]).tolist()
        return Histogram(first * step, step, tuple(map(sub, up_to[1:], up_to)), up_to[0], total - up_to[-1])


def _top(value: float) -> float:
    """The upper edge of a value's fine bin."""
    if math.isinf(value):
        return math.copysign(LARGEST, value)
    width = 2.0 ** (max(math.frexp(value)[1], -125) - 8)
    return min(math.ceil(value / width) * width, LARGEST)
