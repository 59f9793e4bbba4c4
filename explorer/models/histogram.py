"""Counts values at any scale in fixed memory, and then gives even bins around the bulk of them."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

BINS = 80  # at most
TAIL = 0.001  # the share of values that may lie past each end
FINEST = 256  # a multiple of a power of two is the edge of a fine bin up to this many times it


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
    """A bin for each float32's first 16 bits, which is under 1% of its value wide."""

    def __init__(self) -> None:
        self._tops = np.empty(0, np.uint16)
        self._counts = np.empty(0, np.int64)

    def add(self, finite: NDArray[Any]) -> None:
        with np.errstate(over="ignore", under="ignore"):
            single = np.ravel(finite, "K").astype(np.float32, copy=False)
        bits = single.view(np.uint32)
        # Cutting bits off rounds towards 0, and a bin is named by its upper end.
        counts = np.bincount((bits + (single > 0) * np.uint32(0xFFFF)) >> 16, minlength=2**16)
        counts[self._tops] += self._counts
        self._tops = np.flatnonzero(counts).astype(np.uint16)
        self._counts = counts[self._tops]

    def histogram(self) -> Histogram:
        if not len(self._tops):
            return Histogram(0.0, 1.0, (), 0, 0)
        largest = float(np.finfo(np.float32).max)
        tops = (self._tops.astype(np.uint32) << 16).view(np.float32).astype(np.float64)
        order = np.argsort(tops)
        tops, counts = tops[order], self._counts[order]
        shares = np.cumsum(counts) / counts.sum()
        low, high = np.clip(tops[np.searchsorted(shares, [TAIL, 1 - TAIL])], -largest, largest)
        step = 2.0 ** math.ceil(math.log2(max((high - low) / (BINS - 2), max(-low, high) / (FINEST - 2)) or 2**-4))
        first, last = math.ceil(low / step) - 1, math.ceil(high / step)
        places = np.clip(np.ceil(tops / step) - first, 0, last - first + 1).astype(int)
        below, *inside, above = np.bincount(places, counts, last - first + 2).astype(int).tolist()
        return Histogram(first * step, step, tuple(inside), below, above)
