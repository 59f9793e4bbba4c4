"""One unit with two inputs: its sum, its output, and the gradient that gets through it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..checks import Array
from ..unit import Unit

# Forty inputs, spread evenly over a disc as a sunflower's seeds are.
_TURNS = np.arange(40) + 0.5
EXAMPLES = np.round(0.4 * np.sqrt(_TURNS) * [np.cos(2.39996 * _TURNS), np.sin(2.39996 * _TURNS)], 2).T


class Response(NamedTuple):
    """For each input. The gradient is the output's, by the first weight, the second and the bias."""

    z: Array
    output: Array
    slope: Array
    gradient: Array


def respond(unit: Unit, weights: ArrayLike, bias: float, inputs: ArrayLike = EXAMPLES) -> Response:
    x, (w1, w2) = np.atleast_2d(np.asarray(inputs, dtype=float)), np.asarray(weights, dtype=float)
    z = w1 * x[:, 0] + w2 * x[:, 1] + bias
    slope = np.asarray(unit.derivative(z))
    return Response(z, np.asarray(unit(z)), slope, slope[:, None] * np.column_stack([x, np.ones(len(x))]))
