"""Pushes a batch through a deep random network, and a gradient back."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import checks
from ..analysis.inputs import expectation
from ..checks import Array
from ..unit import Unit, as_unit
from .blocks import in_blocks
from .flatness import Flatness, flat_share

FLOAT32_MAX = float(np.finfo(np.float32).max)
MAX_STORED = 2**27  # slopes kept for the backward pass: depth × width × batch
HISTOGRAM_REACH, HISTOGRAM_BINS = 6.0, 49


@dataclass(frozen=True)
class RandomNetwork:
    """Weights are N(0, weight_variance / width) and biases N(bias, bias_variance). Inputs are standard normal."""

    depth: int = 50
    width: int = 256
    weight_variance: float = 2.0
    bias_variance: float = 0.0
    seed: int = 0
    bias: float = 0.0
    batch: int = 256

    def __post_init__(self) -> None:
        for name, high in (("depth", 10_000), ("width", 8192), ("batch", 65_536), ("seed", 2**32)):
            object.__setattr__(self, name, checks.whole(name, getattr(self, name), int(name != "seed"), high))
        checks.number("weight_variance", self.weight_variance, 0, 1e30)
        checks.number("bias_variance", self.bias_variance, 0, 1e30)
        checks.number("bias", self.bias, -1e30, 1e30)
        if self.depth * self.width * self.batch > MAX_STORED:
            raise ValueError(f"depth × width × batch must be at most {MAX_STORED:,}.")

    def draw(self, stream: int, *shape: int) -> Array:
        return np.random.default_rng([self.seed, stream]).standard_normal(shape)

    def layer(self, index: int) -> tuple[Array, Array]:
        """Drawn afresh whenever needed, and the same for every unit and depth."""
        draws = self.draw(2 + index, self.width + 1, self.width)
        return draws[1:] * np.sqrt(self.weight_variance / self.width), self.bias + np.sqrt(self.bias_variance) * draws[
            0
        ]


class LayerSignal(NamedTuple):
    """About one layer's pre-activations. The shares are of all of them, but `dead` is of the layer's units."""

    variance: float
    no_gradient: float
    saturated: float
    dead: float
    histogram: Array  # shares: below −6, in equal bins up to 6, and above
    flat: float


class Propagation(NamedTuple):
    """Arrays with an entry per layer. From a layer that exploded onwards they are NaN, as is then every gradient."""

    variance: Array
    no_gradient: Array
    saturated: Array
    dead: Array
    histogram: Array
    gradient: Array  # root mean square at the pre-activations, from a standard normal gradient at the top
    predicted_variance: Array
    predicted_gradient: Array
    exploded_at: int | None  # the first layer, counted from 1, with a value too large for float32 or undefined
    flat: Array  # the share with |g′| below the threshold, for whatever reason


class Pass:
    """One unit's way through a network. `forward` must run out before `backward` starts."""

    def __init__(self, unit: Unit, network: RandomNetwork) -> None:
        self.unit, self.network = unit, network
        self.exploded_at: int | None = None
        self.undefined = False  # whether that was for want of a value, as a typed formula may lack one
        self._slopes: list[Array] = []

    def forward(self) -> Iterator[LayerSignal]:
        network, flatness = self.network, Flatness(self.unit)
        h = network.draw(0, network.batch, network.width)
        for index in range(network.depth):
            weights, bias = network.layer(index)
            with np.errstate(all="ignore"):
                z = h @ weights + bias
                if not np.abs(z).max() <= FLOAT32_MAX:
                    self.exploded_at, self.undefined = index + 1, bool(np.isnan(h).any())
                    return
                variance, h = float(z.var()), in_blocks(self.unit, z)
            self._slopes.append(in_blocks(self.unit.derivative, z))
            off = flatness.no_gradient(z)
            saturated, dead = flatness.saturated(z).mean(), off.all(axis=0).mean()
            yield LayerSignal(variance, off.mean(), saturated, dead, _histogram(z), flat_share(self._slopes[-1]))

    def backward(self) -> Iterator[float]:
        """The gradient's size, from the last layer to the first."""
        if self.exploded_at:
            return
        gradient = self.network.draw(1, self.network.batch, self.network.width)
        while self._slopes:
            with np.errstate(all="ignore"):
                gradient = gradient * self._slopes.pop()
                largest = np.abs(gradient).max() or 1.0  # scaled first, or the squares would underflow
                size = float(largest * np.sqrt(np.mean((gradient / largest) ** 2)))
                gradient = gradient @ self.network.layer(len(self._slopes))[0].T
            yield size


def _histogram(z: Array) -> Array:
    bins = np.clip((z + HISTOGRAM_REACH) * (HISTOGRAM_BINS / (2 * HISTOGRAM_REACH)) + 1, 0, HISTOGRAM_BINS + 1)
    return np.bincount(bins.astype(int).ravel(), minlength=HISTOGRAM_BINS + 2) / z.size


def mean_field(unit: Unit, network: RandomNetwork) -> tuple[Array, Array]:
    """Each layer's variance and gradient size for infinite width, where pre-activations are exactly normal."""
    variances, slopes = np.full((2, network.depth), np.nan)
    power = 1.0
    with np.errstate(all="ignore"):
        for i in range(network.depth):
            variance = network.weight_variance * power + network.bias_variance
            if not variance <= FLOAT32_MAX**2:
                break
            bell = unit.joins, network.bias, max(np.sqrt(variance), 1e-300)
            variances[i], power = variance, expectation(lambda z: unit(z) ** 2, *bell)
            slopes[i] = expectation(lambda z: unit.derivative(z) ** 2, *bell)
        gains = np.sqrt(slopes * np.append(np.full(network.depth - 1, network.weight_variance), 1))
        return variances, np.cumprod(gains[::-1])[::-1]


def propagate(
    unit: Unit | str,
    depth: int = 50,
    width: int = 256,
    weight_variance: float = 2.0,
    bias_variance: float = 0.0,
    seed: int = 0,
    *,
    bias: float = 0.0,
    batch: int = 256,
) -> Propagation:
    """What happens to a standard normal batch in random layers, beside the mean-field prediction."""
    journey = Pass(as_unit(unit), RandomNetwork(depth, width, weight_variance, bias_variance, seed, bias, batch))
    layers = list(journey.forward())
    lost = LayerSignal(np.nan, np.nan, np.nan, np.nan, np.full(HISTOGRAM_BINS + 2, np.nan), np.nan)
    layers += [lost] * (journey.network.depth - len(layers))
    variance, no_gradient, saturated, dead, histogram, flat = map(np.array, zip(*layers, strict=True))
    gradient = np.array(list(journey.backward())[::-1] or [np.nan] * len(layers))
    predicted = mean_field(journey.unit, journey.network)
    return Propagation(
        variance, no_gradient, saturated, dead, histogram, gradient, *predicted, journey.exploded_at, flat
    )


def born_dead(unit: Unit, network: RandomNetwork, networks: int) -> float:
    """The share of such networks in which some layer passes no gradient for any input, so that none can learn."""
    random, flatness = np.random.default_rng([network.seed, 2**32]), Flatness(unit)
    h, dead = network.draw(0, network.batch, network.width), np.zeros(networks, dtype=bool)
    with np.errstate(all="ignore"):
        for _ in range(network.depth):
            weights = random.normal(
                0, np.sqrt(network.weight_variance / network.width), (networks, network.width, network.width)
            )
            z = h @ weights + random.normal(network.bias, np.sqrt(network.bias_variance), (networks, 1, network.width))
            dead |= flatness.no_gradient(z).all(axis=(1, 2))
            h = in_blocks(unit, z)
    return float(dead.mean())
