"""A network with normalisation, residual (skip) connections or gates, and its backpropagation.

Hidden layer by hidden layer, from h = x, with g the activation function and N the normalisation:

    neither          z = N(hW + b)    h ← g(z)
    gated            z = N(hW + b)    h ← (g(z) ⊙ (hU + c))V
    skip             z = N(h)W + b    h ← h + g(z)V
    skip and gated   z = N(h)W + b    h ← h + (g(z) ⊙ (N(h)U + c))V

With a skip, a linear layer with a bias first takes x to the width. The output is a linear layer of the last h, with no
norm before it. V has no bias. In a gated block z has `inner` units, and V takes them back to the width. A maxout z has
k numbers for each unit, piece after piece, and a norm of z takes them all together. Dropout acts on g(z).

N is nothing, or `nn.BatchNorm1d`, `nn.LayerNorm` or `nn.RMSNorm` with ε = 1e-5: each learns a scale, and all but the
last a shift. Batch norm keeps running statistics (momentum 0.1, unbiased variance), and uses them outside training.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..checks import Array
from ..unit import Unit
from .architecture import Architecture, block_shapes, entry_shapes, layer_parameters, split_into_views
from .network import Layer, Network, Trace
from .norms import EPSILON, back_through, normalise
from .products import product

MOMENTUM = 0.1  # the share of a running statistic that each batch replaces


class Block(NamedTuple):
    """What a hidden layer learns besides its `Layer`, as views of the same flat array. A part it lacks is empty."""

    scale: Array
    shift: Array
    value_weights: Array  # U
    value_bias: Array  # c
    out_weights: Array  # V


class BlockNetwork(Network):
    """`layers` holds each hidden layer's W and b, then the output's, just as in a plain network."""

    def __init__(self, unit: Unit, sizes: Sequence[int], seeds: int, architecture: Architecture) -> None:
        super().__init__(unit, sizes, seeds, architecture)
        self.entry, self.blocks = self.extras_of(self.parameters)
        self.entry_gradient, self.block_gradients = self.extras_of(self.gradient)
        tracked = [block.scale for block in self.blocks if architecture.norm == "batch"]
        self.running = [(np.zeros_like(scale), np.ones_like(scale)) for scale in tracked]  # mean and variance

    def extras_of(self, flat: Array) -> tuple[Layer, list[Block]]:
        """The linear layer before the first skip, empty if there is none, and the blocks."""
        groups = [entry_shapes(self.sizes, self.architecture), *block_shapes(self.unit, self.sizes, self.architecture)]
        entry, *blocks = split_into_views(flat[:, layer_parameters(self.unit, self.sizes, self.architecture) :], groups)
        return Layer(*entry), [Block(*parts) for parts in blocks]

    def weights_of(self, flat: Array) -> list[Array]:
        entry, blocks = self.extras_of(flat)
        others = [weights for block in blocks for weights in (block.value_weights, block.out_weights)]
        return [*super().weights_of(flat), entry.weights, *others]

    def _forward(self, x: Array, first_seed_only: bool, training: bool, masks: Sequence[Array] = ()) -> Trace:
        layers, entry, blocks = self.layers, self.entry, self.blocks
        if first_seed_only:
            layers, (entry, blocks) = self.layers_of(self.parameters[:1]), self.extras_of(self.parameters[:1])
        _, skip, gated = self.architecture
        h = product(x, entry.weights) + entry.bias if skip else x
        inputs, pre_activations, caches = [], [], [{"x": x} for _ in blocks]
        for i, ((weights, bias, alpha), block, cache) in enumerate(zip(layers[:-1], blocks, caches, strict=True)):
            given = self._norm(i, block, h, training, cache) if skip else h
            z = product(given, weights)
            z += bias
            if not skip:
                z = self._norm(i, block, z, training, cache)
            inputs.append(given)
            pre_activations.append(z)
            out = self._activate(z, alpha) * masks[i] if masks else self._activate(z, alpha)
            if gated:
                cache["gate"], cache["value"] = out, product(given, block.value_weights) + block.value_bias
                out = out * cache["value"]
            if skip or gated:
                cache["inner"], out = out, product(out, block.out_weights)
            h = h + out if skip else out
        return Trace([*inputs, h], pre_activations, product(h, layers[-1].weights) + layers[-1].bias, caches, masks)

    def _norm(self, index: int, block: Block, x: Array, training: bool, cache: dict[str, Array]) -> Array:
        kind = self.architecture.norm
        if kind == "none":
            return x
        if kind == "batch" and not training:
            mean, variance = (each[: len(x)] for each in self.running[index])
            return (x - mean) * (block.scale / np.sqrt(variance + EPSILON)) + block.shift
        if kind == "batch":
            cache["mean"] = np.add.reduce(x, axis=1, keepdims=True) / x.shape[1]
        cache["normalised"], cache["factor"] = normalise(kind, x)
        y = cache["normalised"] * block.scale
        if block.shift.size:
            y += block.shift
        return y

    def update_running_statistics(self, trace: Trace) -> None:
        examples = trace.output.shape[1]
        for (mean, variance), cache in zip(self.running, trace.caches, strict=False):
            mean += MOMENTUM * (cache["mean"] - mean)
            variance += MOMENTUM * ((cache["factor"] ** -2 - EPSILON) * examples / (examples - 1) - variance)

    def backward(self, trace: Trace, delta: Array, add: bool = False) -> None:
        _, skip, gated = self.architecture
        if not add:
            self.gradient.fill(0)
        _add_linear(*self.layer_gradients[-1][:2], trace.inputs[-1], delta)
        delta = product(delta, self.layers[-1].weights.mT)
        for i in reversed(range(len(self.blocks))):
            block, gradient, cache, given = self.blocks[i], self.block_gradients[i], trace.caches[i], trace.inputs[i]
            inside = delta
            if skip or gated:
                gradient.out_weights[:] += product(cache["inner"].mT, delta)
                inside = product(delta, block.out_weights.mT)
            if gated:
                at_value = inside * cache["gate"]
                _add_linear(gradient.value_weights, gradient.value_bias, given, at_value)
                inside *= cache["value"]
            inside = self._through_unit(i, trace, inside, add=True)
            if not skip:
                inside = self._through_norm(i, cache, inside)
            _add_linear(*self.layer_gradients[i][:2], given, inside)
            if i or skip:
                at_given = product(inside, self.layers[i].weights.mT)
                if gated:
                    at_given += product(at_value, block.value_weights.mT)
                delta = delta + self._through_norm(i, cache, at_given) if skip else at_given
        if skip:
            _add_linear(*self.entry_gradient[:2], trace.caches[0]["x"], delta)

    def _through_norm(self, index: int, cache: dict[str, Array], delta: Array) -> Array:
        if self.architecture.norm == "none":
            return delta
        scale, shift = self.block_gradients[index][:2]
        scale += np.add.reduce(delta * cache["normalised"], axis=1, keepdims=True)
        if shift.size:
            shift += np.add.reduce(delta, axis=1, keepdims=True)
        return back_through(
            self.architecture.norm, cache["normalised"], cache["factor"], delta * self.blocks[index].scale
        )


def _add_linear(weights: Array, bias: Array, given: Array, delta: Array) -> None:
    """Adds to a linear layer's gradients."""
    weights += product(given.mT, delta)
    bias += np.add.reduce(delta, axis=1, keepdims=True)
