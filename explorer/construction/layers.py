"""Small dense networks as lists of (W, b), applied as h @ W + b, with the last layer linear."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, pairwise

import numpy as np
from numpy.typing import ArrayLike

from .. import checks
from ..checks import Array

Layers = list[tuple[Array, Array]]

MAX_RANDOM_LAYERS = 10_000
MAX_RANDOM_WEIGHTS = 2**25  # 268 MB


def checked_layers(layers: Iterable[Sequence[ArrayLike]], inputs: int) -> Layers:
    checked: Layers = []
    for i, layer in enumerate(layers if isinstance(layers, Iterable) else [layers]):
        if not isinstance(layer, Sequence) or len(layer) != 2:
            raise ValueError(f"layers[{i}] must be a pair (W, b).")
        weights, bias = (checks.finite_array(f"layers[{i}]", part) for part in layer)
        if weights.ndim != 2 or len(weights) != inputs or not weights.size:
            raise ValueError(f"layers[{i}] has {inputs} input(s), so W needs shape ({inputs}, n), not {weights.shape}.")
        inputs = weights.shape[1]
        if bias.shape not in ((), (inputs,), (1, inputs)):
            raise ValueError(f"layers[{i}] has {inputs} unit(s), so b needs shape ({inputs},), not {bias.shape}.")
        checked.append((weights, np.broadcast_to(bias.ravel(), inputs)))
    if not checked:
        raise ValueError("layers must hold at least one (W, b).")
    return checked


def random_layers(sizes: Sequence[int], seed: int, bias_spread: float = 0.5) -> Layers:
    """He-initialised layers between the given sizes, with normal biases so that the kinks do not all meet at 0."""
    given = list(islice(sizes, MAX_RANDOM_LAYERS + 2)) if np.iterable(sizes) else []
    if not 2 <= len(given) <= MAX_RANDOM_LAYERS + 1:
        raise ValueError(
            f"sizes must list the inputs and then 1 to {MAX_RANDOM_LAYERS:,} layers' widths, as in [2, 8, 1]."
        )
    shapes = list(pairwise(checks.whole("each size", size, 1, MAX_RANDOM_WEIGHTS) for size in given))
    if (weights := sum((inputs + 1) * outputs for inputs, outputs in shapes)) > MAX_RANDOM_WEIGHTS:
        raise ValueError(f"These sizes make {weights:,} weights and biases, and the limit is {MAX_RANDOM_WEIGHTS:,}.")
    bias_spread = checks.number("bias_spread", bias_spread, 0, 1e100)
    layers = []
    for i, (inputs, outputs) in enumerate(shapes):
        random = np.random.default_rng([checks.seed(seed), i])
        layers.append(
            (random.normal(0, np.sqrt(2 / inputs), (inputs, outputs)), random.normal(0, bias_spread, outputs))
        )
    return layers


def relu(z: Array) -> Array:
    return np.maximum(z, 0)


def hidden(layers: Layers, x: Array, unit: Callable[[Array], Array] = relu) -> Array:
    """The last hidden layer's outputs for a list of numbers."""
    h = x[:, None]
    for weights, bias in layers[:-1]:
        h = unit(h @ weights + bias)
    return h


def output(layers: Layers, x: Array, unit: Callable[[Array], Array] = relu) -> Array:
    weights, bias = layers[-1]
    return (hidden(layers, x, unit) @ weights + bias)[:, 0]


def collapse(layers: Layers) -> tuple[Array, Array]:
    """The one (W, b) that the layers equal when no unit stands between them."""
    total, offset = layers[0]
    for weights, bias in layers[1:]:
        total, offset = total @ weights, offset @ weights + bias
    return total, offset
