"""Numerically stable building blocks for definitions. Each keeps its relative precision far into both tails."""

import math

import numpy as np

from .expression import Value


def sigmoid(z: Value) -> Value:
    small = np.exp(-np.abs(z))
    return np.where(z > 0, 1.0, small) / (1 + small)


def sigmoid_slope(z: Value) -> Value:
    """σ(1 − σ), without forming 1 − σ."""
    small = np.exp(-np.abs(z))
    denominator = 1 + small
    return small / (denominator * denominator)


def tanh_slope(z: Value) -> Value:
    return 4 * sigmoid_slope(2 * z)


def softplus(z: Value) -> Value:
    return np.maximum(z, 0) + np.log1p(np.exp(-np.abs(z)))


def clip(z: Value, low: Value, high: Value) -> Value:
    return np.minimum(np.maximum(z, low), high)


def between(z: Value, low: Value, high: Value, inside: Value, outside: Value) -> Value:
    """`inside` on (low, high], so that each end takes its left-hand value."""
    return np.where(z > high, outside, np.where(z > low, inside, outside))


def normal_density(z: Value) -> Value:
    return np.exp(-0.5 * z * z) / math.sqrt(2 * math.pi)


# With t = 5/(5 + x), Φ(−x) = exp(−x²/2)·t·(1/2 + (1 − t)·P(1 − 2t)) for x ≥ 0.
# P is mpmath's `chebyfit` on [−1, 1], highest power first, with an error of 5e-17.
_NORMAL_TAIL = (
    -2.402068942001674e-10, 4.558909011500488e-10, 2.844181684840142e-09, -4.925182974856398e-09,
    -2.1059705320575726e-08, 3.555582143625731e-08, 1.365047705703041e-07, -2.691460341821069e-07,
    -8.372855889929535e-07, 2.428616086412248e-06, 4.243118568586635e-06, -2.4147908103868257e-05,
    3.9788395990659755e-07, 0.00021756167331216951, -0.0005367094903387268, -0.0006606412095569862,
    0.008978667936689326, -0.036626123419746304, 0.10263426988744272, -0.22804753255595012,
    0.4261697789439521, -0.6923227800999748,
)  # fmt: skip


def normal_cdf(z: Value) -> Value:
    """Φ(z). Neither NumPy nor JavaScript has erfc, so one approximation serves both."""
    t = 5 / (5 + np.abs(z))
    u = 1 - 2 * t
    polynomial = _NORMAL_TAIL[0]
    for coefficient in _NORMAL_TAIL[1:]:
        polynomial = polynomial * u + coefficient
    tail = np.exp(-0.5 * z * z) * t * (0.5 + (1 - t) * polynomial)
    return np.where(z > 0, 1 - tail, tail)
