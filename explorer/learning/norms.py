"""Batch, layer and RMS normalisation without a learned scale or shift. The last two axes are example and unit."""

import re

import numpy as np

from .. import checks
from ..checks import Array

NORMS = ("none", "batch", "layer", "rms")
EPSILON = 1e-5  # added to the variance


def normalise(kind: str, x: Array) -> tuple[Array, Array]:
    """The result, and what it was multiplied by to get a mean square of 1. RMS norm alone takes no mean away first."""
    if kind == "none":
        return x, np.ones(1)
    centred = x if kind == "rms" else x - _mean(kind, x)
    scale = (_mean(kind, centred * centred) + EPSILON) ** -0.5
    return centred * scale, scale


def back_through(kind: str, y: Array, scale: Array, delta: Array) -> Array:
    """The gradient at the input of `normalise`, given what it returned and the gradient at its result."""
    if kind == "none":
        return delta
    back = delta - y * _mean(kind, delta * y)
    if kind != "rms":
        back -= _mean(kind, delta)
    back *= scale
    return back


def _mean(kind: str, x: Array) -> Array:
    axis = -2 if kind == "batch" else -1
    return np.add.reduce(x, axis=axis, keepdims=True) / x.shape[axis]


def norm_named(name: object) -> str:
    """Also as PyTorch writes it: None, or LayerNorm."""
    plain = re.sub("(norm)?([12]d)?$", "", checks.plain_name(str(name)))
    return plain if plain in NORMS else checks.one_of("norm", name, {key: key for key in NORMS})
