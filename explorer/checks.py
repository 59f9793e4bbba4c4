"""Argument checks whose errors name the cause and what is allowed."""

import math
import reprlib
import unicodedata
from collections.abc import Mapping
from numbers import Real
from typing import TypeVar, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Option = TypeVar("Option")


def number(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> float:
    """A finite real number from `low` to `high`."""
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        value = value.item()
    if (
        isinstance(value, Real)
        and not isinstance(value, bool)
        and -1e308 < cast(float, value) < 1e308
        and low <= float(value) <= high
    ):
        return float(value)
    allowed = f"a number from {low:g} to {high:g}" if high < math.inf else "a finite number"
    raise ValueError(f"{name} must be {allowed}, not {reprlib.repr(value)}.")


def positive(name: str, value: object) -> float:
    checked = number(name, value)
    if checked <= 0:
        raise ValueError(f"{name} must be above 0, not {checked:g}.")
    return checked


def whole(name: str, value: object, low: int, high: int) -> int:
    try:
        if (checked := number(name, value, low, high)).is_integer():
            return int(checked)
    except ValueError:
        pass
    raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}, not {reprlib.repr(value)}.")


def switch(name: str, value: object) -> bool:
    if isinstance(value, Real | np.bool_) and value in (0, 1):
        return bool(value)
    raise ValueError(f"{name} must be True or False, not {reprlib.repr(value)}.")


def seed(value: object) -> int:
    return whole("seed", value, 0, 2**32)


def one_of(name: str, value: object, options: Mapping[str, Option]) -> Option:
    for key, option in options.items():
        if isinstance(value, str) and plain_name(value) == plain_name(key):
            return option
    raise ValueError(f"{name} must be one of {', '.join(options)}, not {reprlib.repr(value)}.")


def finite_array(name: str, values: ArrayLike) -> Array:
    array = real_array(name, values).astype(np.float64, copy=False)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must hold only finite numbers.")
    return array


def real_array(name: str, values: ArrayLike) -> NDArray[np.floating]:
    """An array that keeps its floating type; whole numbers become float64."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length.") from None
    if array.dtype.kind not in "fiub":
        raise ValueError(f"{name} must hold real numbers, not {reprlib.repr(values)}.")
    return array if array.dtype.kind == "f" else array.astype(np.float64)


def window(ends: ArrayLike) -> tuple[float, float]:
    array = real_array("window", ends)
    if array.shape != (2,) or not array[0] < array[1]:
        raise ValueError(f"window must be (start, stop) with start below stop, not {reprlib.repr(ends)}.")
    return float(array[0]), float(array[1])


def plain_name(text: str) -> str:
    """A name as it is compared: without letter case, spaces, hyphens, dots or brackets."""
    return "".join(c for c in unicodedata.normalize("NFKC", text).lower() if c.isalnum() or c == "|")
