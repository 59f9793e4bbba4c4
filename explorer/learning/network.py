"""A dense network and its back-propagation, for several seeds at once along each array's first axis."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..checks import Array
from ..unit import Unit
from .architecture import PLAIN, Architecture, numbers_per_example, parameter_count, shapes, split_into_views
from .chunks import in_chunks
from .products import product

MAX_TRACE = 2**22  # numbers kept between a forward and a backward pass, if one example allows


class Layer(NamedTuple):
    """Views into one flat array, so that an optimiser's step is a single operation."""

    weights: Array
    bias: Array
    alpha: Array  # PReLU's learned slope; empty for other units


class Trace(NamedTuple):
    """What a forward pass computed, which backpropagation needs."""

    inputs: list[Array]  # of every layer
    pre_activations: list[Array]  # of the hidden layers
    output: Array
    caches: Sequence[dict[str, Array]] = ()  # what each hidden layer's norm, gate and skip store for backpropagation
    masks: Sequence[Array] = ()  # dropout's factor for each hidden layer's units: 0 or 1 / (1 − p)


def examples_at_once(unit: Unit, sizes: Sequence[int], seeds: int, architecture: Architecture = PLAIN) -> int:
    return max(1, MAX_TRACE // (seeds * numbers_per_example(unit, sizes, architecture)))


class Network:
    """Plain layers: h ← g(hW + b). `BlockNetwork` adds normalisation, residual connections and gates."""

    def __init__(self, unit: Unit, sizes: Sequence[int], seeds: int, architecture: Architecture = PLAIN) -> None:
        self.unit, self.sizes, self.architecture = unit, list(sizes), architecture
        self.pieces = len(unit.lines)  # 0 unless maxout
        self.parameters, self.gradient = np.zeros((2, seeds, parameter_count(unit, sizes, architecture)))
        self.layers, self.layer_gradients = self.layers_of(self.parameters), self.layers_of(self.gradient)
        self._settings = unit.parameters

    def layers_of(self, flat: Array) -> list[Layer]:
        groups = ([(n, m), (1, m), (1, slopes)] for n, m, slopes in shapes(self.unit, self.sizes, self.architecture))
        return [Layer(*parts) for parts in split_into_views(flat, groups)]

    def weights_of(self, flat: Array) -> list[Array]:
        """The matrices, which are what weight decay acts on."""
        return [layer.weights for layer in self.layers_of(flat)]

    def forward(self, x: Array, first_seed_only: bool = False) -> Trace:
        return self._forward(x, first_seed_only, training=False)

    def forward_in_training(self, x: Array, masks: Sequence[Array] = ()) -> Trace:
        """As `forward`, but with dropout's `masks`, and batch norm takes its statistics from these examples."""
        return self._forward(x, first_seed_only=False, training=True, masks=masks)

    def _forward(self, x: Array, first_seed_only: bool, training: bool, masks: Sequence[Array] = ()) -> Trace:
        layers = self.layers_of(self.parameters[:1]) if first_seed_only else self.layers
        inputs, pre_activations = [x], []
        for i, (weights, bias, alpha) in enumerate(layers[:-1]):
            z = product(inputs[-1], weights)
            z += bias
            pre_activations.append(z)
            inputs.append(self._activate(z, alpha) * masks[i] if masks else self._activate(z, alpha))
        return Trace(inputs, pre_activations, product(inputs[-1], layers[-1].weights) + layers[-1].bias, masks=masks)

    def update_running_statistics(self, trace: Trace) -> None:
        """Moves the running statistics, if there are any, towards those of a training batch."""

    def backward(self, trace: Trace, delta: Array, add: bool = False) -> None:
        """Fill `gradient`, or add to it, given the loss's derivative by the output."""
        for i in reversed(range(len(self.layers))):
            weights, bias, _ = self.layer_gradients[i]
            if add:
                weights += product(trace.inputs[i].mT, delta)
                bias += np.add.reduce(delta, axis=1, keepdims=True)
            else:
                product(trace.inputs[i].mT, delta, out=weights)
                np.add.reduce(delta, axis=1, keepdims=True, out=bias)
            if i:
                delta = self._through_unit(i - 1, trace, product(delta, self.layers[i].weights.mT), add)

    def _activate(self, z: Array, alpha: Array) -> Array:
        return self._by_piece(z).max(axis=2) if self.pieces else self._apply(self.unit.definition.value, z, alpha)

    def _through_unit(self, index: int, trace: Trace, delta: Array, add: bool) -> Array:
        z = trace.pre_activations[index]
        if trace.masks:
            delta *= trace.masks[index]
        if self.pieces:
            winners = self._by_piece(z).argmax(axis=2)[:, :, None] == np.arange(self.pieces)[:, None]
            return (winners * delta[:, :, None]).reshape(z.shape)
        alpha = self.layers[index].alpha
        if alpha.size:
            gradient = self.layer_gradients[index].alpha
            gradient[:] = np.sum(delta * np.minimum(z, 0), axis=(1, 2), keepdims=True) + (gradient if add else 0)
        delta *= self._apply(self.unit.definition.derivative, z, alpha)
        return delta

    def _apply(self, function: Callable[..., Array], z: Array, alpha: Array) -> Array:
        return function(z, alpha=alpha) if alpha.size else in_chunks(partial(function, **self._settings), z)

    def _by_piece(self, z: Array) -> Array:
        return z.reshape(*z.shape[:2], self.pieces, -1)


def loss_slope(output: Array, targets: NDArray, classifies: bool) -> Array:
    """The derivative of each example's loss by its output. Classes come one-hot."""
    if not classifies:
        return 2 * (output - targets)
    powers = np.exp(output - output.max(axis=2, keepdims=True))
    return powers / powers.sum(axis=2, keepdims=True) - targets


def losses(output: Array, targets: NDArray, classifies: bool) -> Array:
    """Each example's cross-entropy after a softmax, or squared error."""
    if not classifies:
        return np.square(output - targets)[..., 0]
    shifted = output - output.max(axis=2, keepdims=True)
    return np.log(np.exp(shifted).sum(axis=2)) - (shifted * targets).sum(axis=2)
