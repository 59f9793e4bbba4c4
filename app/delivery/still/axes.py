"""The still's axes. They repeat views/curves/graphs.js and web/plots/ticks.js; a browser test compares the two."""

import math
from collections.abc import Sequence
from copy import copy
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from explorer.analysis.properties import properties
from explorer.checks import Array
from explorer.unit import Unit

from ...components.words import short

Quantity = Literal["value", "slope", "bend"]
Range = tuple[float, float]
FAR = 10  # a bound beyond this is not worth flattening the other curves for
CROWDED = 10  # curves, beyond which the one in focus stands out from the rest


class Ticks(NamedTuple):
    """Places with their labels, for an axis that is from `shortest` to `longest` em long."""

    step: float
    shortest: float
    longest: float
    labels: dict[float, str]


def heights(unit: Unit, quantity: Quantity, z: ArrayLike) -> Array:
    function = unit if quantity == "value" else unit.derivative if quantity == "slope" else unit.second_derivative
    return np.asarray(function(z))


def ticks(low: float, high: float, spacing: float) -> list[Ticks]:
    """For every length, since only the browser knows the screen. An axis has room for a tick in each `spacing` em."""
    reach = 1.7 * (high - low)
    steps = sorted({_round_step(reach / most) for most in (3, 4.5, 7)}, reverse=True)
    lengths = [0, *(spacing * reach / step for step in steps[:-1]), math.inf]
    found = []
    for step, shortest, longest in zip(steps, lengths, lengths[1:], strict=False):
        places = [i * step for i in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]
        found.append(Ticks(step, shortest, longest, {at: _label(at) for at in places}))
    return found


def _label(x: float) -> str:
    if abs(x) < 1e6:
        return short(x, 7)
    digits, power = f"{x:.6e}".split("e")
    return f"{short(float(digits), 7)}e{int(power)}"


def _round_step(x: float) -> float:
    """The largest of 1, 2 or 5 times a power of ten that is at most x."""
    digits, power = f"{x:.6e}".split("e")
    return float(f"{max(digit for digit in (1, 2, 5) if digit <= float(digits))}e{power}")


def range_of(units: Sequence[Unit], quantity: Quantity, window: float, z: float) -> Range:
    """Widened in round steps, so that it holds each value at the probe."""

    def past(y: float) -> float:
        step = _round_step(abs(y) / 3)
        return math.copysign(1.05 * step * math.ceil(abs(y) / step), y)

    if quantity == "value":
        low, high = _output_range(units, window)
    else:
        low, high = _slope_range(units) if quantity == "slope" else _bend_range(units)
    probed = [y for unit in units if abs(y := float(heights(unit, quantity, z))) < 1e300]
    least, most = min(probed, default=low), max(probed, default=high)
    return past(least) if least < low else low, past(most) if most > high else high


def _span(values: Sequence[float], air: float) -> Range:
    margin = air * (max(values) - min(values))
    return min(values) - margin, max(values) + margin


def _bounds(unit: Unit) -> Range:
    """Of a formula that is not known on the whole line, those of the part that was searched."""
    searched = copy(unit)
    searched.is_known_everywhere = True
    found = properties(searched, unit.slope_pieces).range
    if not found or (found[-1].high == math.inf and unit.parameters):
        return -math.inf, math.inf
    low, high = (y * math.inf if abs(y) > FAR else y for y in (found[0].low, found[-1].high))
    return low, high


def _output_range(units: Sequence[Unit], window: float) -> Range:
    bounds = [_bounds(unit) for unit in units]
    is_any_bounded = any(math.isfinite(low) and math.isfinite(high) for low, high in bounds)
    scale = min(max(window / 6, 1 / 3), 1.5 if is_any_bounded else math.inf)
    floor, ceiling = -1.4 * scale, 2.85 * scale
    highest = ceiling if len(units) > CROWDED else math.inf
    ends = [floor if y == -math.inf else ceiling if y >= highest else y for pair in bounds for y in pair]
    return _span([0, 1, *ends], 0.05)


def _slope_range(units: Sequence[Unit]) -> Range:
    slopes = [slope for unit in units for piece in unit.slope_pieces for slope in (piece.start_slope, piece.stop_slope)]
    return _span([0, 1, *(math.copysign(2, slope) if abs(slope) > 3 * FAR else slope for slope in slopes)], 0.12)


def _bend_range(units: Sequence[Unit]) -> Range:
    bends = [-0.1, 0.1]
    for unit in units:
        found = heights(unit, "bend", np.arange(-160, 161) / 40)
        bends += found[np.abs(found) < (FAR if unit.name == "formula" else math.inf)].tolist()
    return _span(bends, 0.12)
