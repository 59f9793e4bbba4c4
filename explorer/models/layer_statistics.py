"""Running statistics of one activation's inputs, in memory that does not grow with the number of batches."""

import math
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress, count, repeat
from operator import ge
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..analysis.flat import THRESHOLD, Region
from ..analysis.pieces import settles
from ..unit import Unit
from .contents import NEARLY_DEAD, Layer, Role
from .histogram import FineCounts
from .output_statistics import OutputStatistics
from .sums import Floats, extremes, in_float64, length, scale_of, unscaled_length
from .time_statistics import TimeStatistics

RARE = 5  # a unit that has a gradient on at most this many inputs is counted as rare
MIN_INPUTS = 100  # with fewer inputs than this, units are called dead only in a plain case
FEW_INPUTS = 32  # which suffice in a plain case
PLAIN = 0.6  # the share of a layer that must be silent then, after two are taken off for each rare unit
FAR = 4  # the standard deviations by which a silent layer's mean must lie below 0, for any number of inputs to suffice
ALIKE = 1e-3  # the share of a layer's range within which its units are the same, but for rounding

Mask = NDArray[np.bool_]
Counts = NDArray[np.integer[Any]]


class LayerStatistics:
    """Each array has a row for each input and a column for each unit, in float32 or float64.

    In a small layer the time goes on the number of NumPy calls, so the usual case makes as few as it can.
    """

    def __init__(self, name: str, unit: Unit, width: int, note: str = "") -> None:
        self.name, self.unit, self.width, self.note = name, unit, width, note
        self._fine = FineCounts()
        self._inputs = self._finite = self._negative = 0
        self._mean = self._deviation = 0.0  # √Σ(z − mean)², since the sum itself could overflow
        self._low, self._high = math.inf, -math.inf
        self._flat: Counts | None = None  # for each unit, the inputs that are flat
        self._zero_slope: Counts | None = None  # and those with a slope of 0
        self._gradients = self._non_finite_gradients = 0
        self._gradient_norm = 0.0
        self._is_identical = width > 1
        self.output = OutputStatistics(unit)  # which is fed only if the layer gives the output
        self.over_time: TimeStatistics | None = None

    def add(self, z: Floats, slopes: Floats | None = None) -> None:
        """Pass `slopes` from autograd where the unit only approximates them, as with a slope for each channel."""
        if not z.size:
            return
        values = z.ravel("K")
        low, high = extremes(values)
        flat, zero_slope = _by_regions(self.unit, z) if slopes is None else _by_slopes(slopes)
        self._is_identical = self._is_identical and _are_alike(z, high - low)
        if not (math.isfinite(low) and math.isfinite(high)):
            is_finite = np.isfinite(z)
            values = z[is_finite]
            flat, zero_slope = (each if each is None else each & is_finite for each in (flat, zero_slope))
            low, high = float(values.min(initial=math.inf)), float(values.max(initial=-math.inf))
        self._inputs += len(z)
        are_same = flat is zero_slope and self._flat is self._zero_slope  # as for ReLU
        self._flat = _add_by_unit(self._flat, flat)
        self._zero_slope = self._flat if are_same else _add_by_unit(self._zero_slope, zero_slope)
        if values.size:
            self._add_finite(values, low, high)

    def _add_finite(self, values: Floats, low: float, high: float) -> None:
        scale = scale_of(values)
        for wide in in_float64(values, scale):
            mean = float(np.add.reduce(wide)) / len(wide)
            wide -= mean
            total = self._finite + len(wide)
            shift = scale * mean - self._mean
            between = shift * math.sqrt(self._finite * len(wide) / total)
            self._deviation = math.hypot(self._deviation, scale * unscaled_length(wide), between)
            self._mean += shift * (len(wide) / total)
            self._finite = total
        self._low, self._high = min(self._low, low), max(self._high, high)
        self._negative += int(np.count_nonzero(values < 0))
        self._fine.add(values)

    def add_gradient(self, gradient: Floats) -> None:
        values = gradient.ravel("K")
        norm = length(values)
        if not math.isfinite(norm):
            values = values[np.isfinite(values)]
            norm = length(values)
        self._non_finite_gradients += gradient.size - values.size
        self._gradients += values.size
        self._gradient_norm = math.hypot(self._gradient_norm, norm)
        if self._is_identical and values.size:
            low, high = extremes(values)
            self._is_identical = _are_alike(gradient, high - low)

    def _quiet_units(self, nearly_dead: float) -> tuple[dict[str, Sequence[int]], int, int]:
        """The indices of the units in each state, the number of rare units, and the number of flat inputs."""
        # An array takes a tenth of a list's memory, which counts over the moments of a long run.
        dead, saturated, nearly, rare, inputs = array("I"), array("I"), array("I"), 0, self._inputs
        flat = [] if self._flat is None else self._flat.tolist()
        zero_slope = [0] * self.width if self._zero_slope is None else self._zero_slope.tolist()
        fewest = inputs - max(RARE, nearly_dead * inputs + 1)
        for unit in compress(count(), map(ge, flat, repeat(fewest))):
            if not (with_gradient := inputs - zero_slope[unit]):
                dead.append(unit)
                continue
            rare += with_gradient <= RARE
            if not (active := inputs - flat[unit]):
                saturated.append(unit)
            elif active / inputs <= nearly_dead:
                nearly.append(unit)
        return {"dead": dead, "saturated": saturated, "nearly_dead": nearly}, rare, sum(flat)

    def layer(self, nearly_dead: float = NEARLY_DEAD, role: Role = "hidden") -> Layer:
        indices, rare, flat = self._quiet_units(nearly_dead)
        finite, dead = self._finite, len(indices["dead"])
        is_far = dead == self.width and self._mean < -FAR * self._deviation / math.sqrt(max(finite, 1))
        return Layer(
            self.name,
            self.unit,
            self.width,
            self._inputs,
            self._fine.histogram(),
            mean=self._mean if finite else None,
            spread=self._deviation / math.sqrt(finite) if finite else None,
            low=self._low if finite else None,
            high=self._high if finite else None,
            negative_share=self._negative / max(finite, 1),
            flat_share=flat / max(finite, 1),
            dead=dead,
            stuck=dead + len(indices["saturated"]),
            rare=rare,
            enough=is_enough(self._inputs, dead, rare) or _is_plain(self._inputs, self.width, dead, rare, is_far),
            gradient=self._gradient_norm / math.sqrt(self._gradients) if self._gradients else None,
            non_finite=self._inputs * self.width - finite,
            non_finite_gradients=self._non_finite_gradients,
            note=self.note,
            role=role,
            steps=self.over_time.steps if self.over_time else 0,
            over_time=self.over_time.samples() if self.over_time else (),
            identical=self._is_identical and self._inputs > 0,
            pinned=self.output.pinned,
            blocked_share=self.output.blocked_share,
            nearly_dead=len(indices["nearly_dead"]),
            nearly_dead_threshold=nearly_dead,
            indices=indices,
        )


def is_enough(inputs: int, dead: int, rare: int) -> bool:
    """Whether the inputs suffice to call the silent units dead.

    If many others fired only a few times, the silent ones would probably fire too, given more inputs.
    """
    return not dead or (inputs >= MIN_INPUTS and rare < dead / 2)


def _is_plain(inputs: int, width: int, dead: int, rare: int, is_far: bool) -> bool:
    """Whether the case is so plain that fewer than MIN_INPUTS settle it."""
    return (is_far and inputs * width >= FEW_INPUTS) or (inputs >= FEW_INPUTS and dead - 2 * rare >= PLAIN * width)


def _are_alike(values: Floats, extent: float) -> bool:
    """Whether each row holds one value. Two values settle it for nearly every layer."""
    if not (math.isfinite(extent) and abs(values.item(0) - values.item(1)) <= ALIKE * extent):
        return False
    return bool(np.ptp(values.astype(np.float64), axis=1).max() <= ALIKE * extent)


def _add_by_unit(counts: Counts | None, mask: Mask | None) -> Counts | None:
    if mask is None:
        return counts
    # Adding in 16 bits, where the count fits, is several times faster than `count_nonzero` along an axis.
    more: Counts = np.add.reduce(mask.view(np.uint8), 0, np.uint16 if len(mask) < 2**16 else np.int64)
    return more if counts is None else np.add(counts, more, dtype=np.int64)


@lru_cache(maxsize=256)
def _regions(unit: Unit) -> list[Region] | None:
    """None for a unit whose regions were searched for within a window only."""
    return unit.all_flat_regions() if unit.is_known_everywhere and settles(unit) else None


def _by_slopes(slopes: Floats) -> tuple[Mask | None, Mask | None]:
    return np.abs(slopes) < THRESHOLD, slopes == 0


def _by_regions(unit: Unit, z: Floats) -> tuple[Mask | None, Mask | None]:
    """Which finite inputs are flat, and which have a slope of exactly 0, or None if none can.

    A slope that merely underflows is only flat.
    """
    regions = _regions(unit)
    if regions is None:
        return _by_slopes(np.asarray(unit.derivative(z.astype(np.float64))))
    flat = zero_slope = None
    for start, stop, kind in regions:
        # A kink takes its left-hand slope.
        inside = z <= stop if start == -math.inf else z > start if stop == math.inf else (z > start) & (z <= stop)
        flat = inside if flat is None else flat | inside
        if kind == "zero":
            zero_slope = inside if zero_slope is None else zero_slope | inside
    return flat, zero_slope
