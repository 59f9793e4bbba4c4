"""How large a recurrent layer's pre-activations and gradients are at each step in time."""

import math

import numpy as np
from numpy.typing import NDArray

from .contents import TimeStep
from .schema import MOST_TIME_STEPS
from .sums import Floats


class TimeStatistics:
    def __init__(self) -> None:
        self._sums = np.zeros((2, 2, 0))  # of the pre-activations and of the gradients: a total and a count by step

    @property
    def steps(self) -> int:
        return self._sums.shape[-1]

    def add(self, steps: NDArray[np.int64], z: Floats, gradient: Floats | None) -> None:
        """Each row of z and of its gradient belongs to the step at the same place in `steps`."""
        if (more := int(steps.max(initial=-1)) + 1 - self.steps) > 0:
            self._sums = np.concatenate([self._sums, np.zeros((2, 2, more))], axis=-1)
        inputs = np.bincount(steps, minlength=self.steps)
        for (total, count), values in zip(self._sums, (z, gradient), strict=True):
            if values is not None:
                with np.errstate(all="ignore"):
                    sizes = np.einsum("ij->i", np.abs(values), dtype=np.float64)
                    total += np.bincount(steps, sizes, self.steps) / values.shape[1]
                count += inputs

    def samples(self) -> tuple[TimeStep, ...]:
        (sizes, counts), (gradients, with_gradient) = self._sums.tolist()
        steps = [step for step, count in enumerate(counts) if count]
        last = next((i for i, step in enumerate(steps) if not math.isfinite(sizes[step])), len(steps) - 1)
        count = min(last + 1, MOST_TIME_STEPS)
        return tuple(
            TimeStep(step, _mean(sizes[step], counts[step]), _mean(gradients[step], with_gradient[step]))
            for step in (steps[round(i * (last / max(count - 1, 1)))] for i in range(count))
        )


def _mean(total: float, count: float) -> float | None:
    return total / count if count and math.isfinite(total) else None
