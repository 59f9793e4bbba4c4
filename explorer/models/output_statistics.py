"""Running statistics of a squashing unit that gives the model's output: where it is flat, and whether rightly so."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from ..unit import Unit
from .sums import Floats

END = 0.01  # a unit is at one of its ends where its derivative is under this share of the largest
PASSED = 0.05  # ∂L/∂z times the number of outputs, which is about 1 for a wrong answer under a mean cross-entropy


class OutputStatistics:
    """Each array has a row for each input and a column for each unit."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._always_low: Any = True  # for each unit, once there are values
        self._always_high: Any = True
        self._values = self._with_gradient = self._blocked = 0

    def add(self, z: Floats, at_input: Floats | None, at_result: Floats | None) -> None:
        """The gradients are ∂L/∂z and ∂L/∂g(z). Only the second keeps its sign where the derivative underflows."""
        low, high = _ends(self._unit)
        is_low, is_high = z < low, z > high
        self._always_low &= is_low.all(axis=0)
        self._always_high &= is_high.all(axis=0)
        self._values += z.size
        if at_input is not None and at_result is not None and z.size:
            is_wrong = (is_low & (at_result < 0)) | (is_high & (at_result > 0))
            self._blocked += int(np.count_nonzero(np.abs(at_input[is_wrong]) < PASSED / z.size))
            self._with_gradient += z.size

    @property
    def pinned(self) -> int | None:
        return int(np.count_nonzero(self._always_low | self._always_high)) if self._values else None

    @property
    def blocked_share(self) -> float | None:
        return self._blocked / self._with_gradient if self._with_gradient else None


@lru_cache(maxsize=16)
def _ends(unit: Unit) -> tuple[float, float]:
    z = np.linspace(-20, 20, 4001)
    slopes = np.abs(unit.derivative(z))
    first, *_, last = z[slopes >= END * slopes.max()].tolist()
    return first if first > z[0] else -math.inf, last if last < z[-1] else math.inf
