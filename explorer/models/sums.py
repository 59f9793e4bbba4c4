"""The extremes and lengths of flat arrays, at any scale and without a copy of the whole array."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

PART = 2**16  # how many values are summed at a time, so that their copy in float64 stays in the processor's cache
BLOCK = 8192  # values in a dot product. On more, BLAS starts threads, which would fight the model's

Floats = NDArray[np.floating[Any]]


def extremes(values: Floats) -> tuple[float, float]:
    """Both are NaN if any value is. Finding their places is quicker than `min` and `max` are."""
    return values.item(values.argmin()), values.item(values.argmax())


def scale_of(values: Floats) -> float:
    """A power of two by which to divide the values, so that their squares neither overflow nor vanish in float64."""
    if values.itemsize <= 4 or not values.size:
        return 1.0
    low, high = extremes(values)
    return 2.0 ** max(math.frexp(max(-low, high))[1] - 1, -1000) if math.isfinite(high / 2 - low / 2) else math.nan


def in_float64(values: Floats, scale: float) -> Iterator[Floats]:
    for start in range(0, len(values), PART):
        part = values[start : start + PART]
        yield part.astype(np.float64) if scale == 1 else np.multiply(part, 1 / scale, dtype=np.float64)


def length(values: Floats) -> float:
    """It is not finite if any value is not."""
    if values.itemsize <= 4 and len(values) <= PART:
        return unscaled_length(values.astype(np.float64))
    scale = scale_of(values)
    return scale * math.hypot(*map(unscaled_length, in_float64(values, scale)))


def unscaled_length(values: Floats) -> float:
    if len(values) <= BLOCK:
        return math.sqrt(values.dot(values))
    blocks = values[len(values) % BLOCK :].reshape(-1, BLOCK)
    return math.hypot(unscaled_length(values[: len(values) % BLOCK]), math.sqrt(np.vecdot(blocks, blocks).sum()))


def root_mean_square(values: Floats) -> float:
    return length(values.ravel("K")) / math.sqrt(values.size or 1)
