"""What a run yields: plain data that a page only draws."""

import base64
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

Steps = Iterator[dict[str, Any]]  # each has "progress", from 0 to 1
RESOLUTION = 3000  # parts of an axis, which is more than it has pixels


def plain(values: ArrayLike, digits: int = 6) -> Any:
    """Nested lists of numbers rounded to significant digits, with None for what is not finite."""
    array = np.asarray(values, dtype=float)
    rounded = [float(f"{value:.{digits}g}") if abs(value) < np.inf else None for value in array.ravel().tolist()]
    return np.array(rounded, dtype=object).reshape(array.shape).tolist()


def plotted(values: ArrayLike) -> Any:
    """As `plain`, for finite values on an axis fitted to them: the rounding stays under a pixel at any range."""
    array = np.asarray(values, dtype=float)
    extent = np.ptp(array)
    return plain(array.round(math.ceil(math.log10(RESOLUTION / extent))), 15) if extent else plain(array)


def as_bytes(heights: ArrayLike) -> str:
    """Heights from −1 to 1, a byte each, from the top left."""
    scaled = np.round(127.5 * (1 + np.clip(np.nan_to_num(heights), -1, 1)))
    return base64.b64encode(scaled.astype(np.uint8).tobytes()).decode()
