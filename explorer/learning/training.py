"""Trains one kind of network from several seeds. Any two units start from the same draws and see the same batches."""

import math
from collections.abc import Sequence
from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import checks
from ..checks import Array
from ..optimisers import OPTIMISERS
from ..unit import Unit, as_unit
from .blocks import BLOCK, blocks
from .datasets import DATASETS, Dataset
from .examples import dataset_of
from .flatness import Flatness
from .initialisation import weight_variance
from .network import Network, Trace, examples_at_once, loss_slope, losses, parameter_count
from .recipe import COUNTS, Recipe

MAX_PARAMETERS = 2**26  # over all seeds
DIVERGED = 1e6  # a mean loss this many times the first, or 1 if that is more
CHUNK = 96  # examples measured at a time: few enough for the arrays to stay in the processor's cache


class History(NamedTuple):
    """Axes: epoch (0 is before training), seed, then hidden layer and unit. A diverged seed is NaN from then on."""

    train_loss: Array
    test_loss: Array
    train_error: Array
    test_error: Array
    gradient: Array  # root mean square over each hidden layer's weights, on the whole training set
    dead: NDArray[np.bool_]  # no gradient on any training example
    saturated: Array  # the share of training examples on which the unit saturates
    alpha: Array  # PReLU's learned slope in each layer; empty for other units
    metric: str  # what the errors are: "share misclassified" or "mean squared error"


def sizes_of(data: Dataset, recipe: Recipe) -> list[int]:
    return [data.inputs, *[recipe.width] * recipe.depth, data.outputs]


class Trainer:
    """`widths` gives each hidden layer its own, in place of the recipe's depth and width.

    What is measured for each unit is then padded to the widest layer, with units that are never flat.
    """

    def __init__(self, unit: Unit, data: Dataset, recipe: Recipe, widths: Sequence[int] = ()) -> None:
        hidden = [checks.whole("width", width, *COUNTS["width"]) for width in widths]
        sizes = [data.inputs, *hidden, data.outputs] if hidden else sizes_of(data, recipe)
        if parameter_count(unit, sizes) * recipe.seeds > MAX_PARAMETERS:
            raise ValueError(f"The networks of all seeds together may have at most {MAX_PARAMETERS:,} parameters.")
        self.data, self.recipe, self.epoch = data, recipe, 0
        self.network = Network(unit, sizes, recipe.seeds)
        self.diverged_at: list[int | None] = [None] * recipe.seeds
        self.at_once = examples_at_once(unit, self.network.sizes, recipe.seeds)
        # A step treats each parameter by itself, so each block of them can have an optimiser of its own.
        self._optimisers = [
            (block, OPTIMISERS[recipe.optimiser]()) for block in blocks(self.network.parameters.shape[1], BLOCK)
        ]
        self._flatness = None if self.network.pieces or unit.name == "prelu" else Flatness(unit)
        self._first_loss: Array | None = None
        seeds = range(recipe.seed, recipe.seed + recipe.seeds)
        self._shufflers = [np.random.default_rng([seed, 0]) for seed in seeds]
        for row, seed in enumerate(seeds):
            self._initialise(row, seed)
        self._decays = np.zeros_like(self.network.parameters[:1], dtype=bool)
        for layer in self.network.layers_of(self._decays):
            layer.weights[:] = True

    def _initialise(self, row: int, seed: int) -> None:
        network, recipe = self.network, self.recipe
        for i, (weights, bias, alpha) in enumerate(network.layers):
            inputs, outputs = network.sizes[i : i + 2]
            variance = weight_variance(recipe.init, recipe.gain, network.unit, inputs, outputs)
            # A maxout layer's first piece gets the draws that any other unit gets.
            draws = np.random.default_rng([seed, 2, i]).standard_normal((bias.shape[2] // outputs, inputs, outputs))
            np.concatenate(draws, axis=1, out=weights[row])
            weights[row] *= math.sqrt(variance / inputs)
            bias[row] = recipe.bias if i < len(network.layers) - 1 else 0
            alpha[row] = network.unit.parameters.get("alpha", 0)
        if self.data.inputs <= 2:
            # With so few inputs, kinks all at the origin would be a poor start, so each passes through an example.
            weights, bias, _ = network.layers[0]
            anchors = np.random.default_rng([seed, 1]).choice(self.data.x_train, bias.shape[2])
            bias[row] -= (anchors.T * weights[row]).sum(axis=0)

    def _x_train(self, epoch: int) -> Array:
        second = self.data.x_second_task
        return second if second is not None and epoch > math.ceil(self.recipe.epochs / 2) else self.data.x_train

    def _targets(self, y: NDArray) -> NDArray:
        return y[..., None] == np.arange(self.data.outputs) if self.data.classifies else y[..., None]

    def train_epoch(self) -> None:
        self.epoch += 1
        if all(self.diverged_at):
            return
        recipe = self.recipe
        x, rows = self._x_train(self.epoch), len(self.data.y_train)
        order = np.array([shuffler.permutation(rows) for shuffler in self._shufflers])
        with np.errstate(all="ignore"):
            for batch in blocks(rows, recipe.batch):
                chosen = order[:, batch]
                for chunk in blocks(chosen.shape[1], self.at_once):
                    part = chosen[:, chunk]
                    self._back_propagate(x[part], self.data.y_train[part], chosen.shape[1], add=chunk.start > 0)
                self._step(recipe.rate_at((self.epoch - 1 + batch.start / rows) / recipe.epochs))

    def _back_propagate(self, x: Array, y: NDArray, examples: int, add: bool) -> Trace:
        """For one chunk of a mean loss over so many examples."""
        trace = self.network.forward(x)
        self.network.backward(trace, loss_slope(trace.output, self._targets(y), self.data.classifies) / examples, add)
        return trace

    def _step(self, rate: float) -> None:
        for block, optimiser in self._optimisers:
            parameters, gradient = self.network.parameters[:, block], self.network.gradient[:, block]
            if self.recipe.decay:
                gradient += self.recipe.decay * self._decays[:, block] * parameters
            parameters -= rate * optimiser(gradient)

    def measure(self) -> History:
        """The present state, without the epoch axis. This is also where divergence is noticed."""
        network, recipe, data = self.network, self.recipe, self.data
        x, rows, at_once = self._x_train(self.epoch), len(data.y_train), min(CHUNK, self.at_once)
        widths = network.sizes[1:-1]
        off, saturated = np.zeros((2, recipe.seeds, len(widths), max(widths)))
        train, test = np.zeros((2, 2, recipe.seeds))
        with np.errstate(all="ignore"):
            for chunk in blocks(rows, at_once):
                y = data.y_train[None, chunk]
                trace = self._back_propagate(x[None, chunk], y, rows, add=chunk.start > 0)
                train += self._score(trace.output, y) / rows
                self._tally_flatness(trace, off, saturated)
                del trace  # before the next is made
            for chunk in blocks(len(data.y_test), at_once):
                output = network.forward(data.x_test[None, chunk]).output
                test += self._score(output, data.y_test[None, chunk]) / len(data.y_test)
            sizes = np.array(
                [np.sqrt(np.mean(layer.weights**2, axis=(1, 2))) for layer in network.layer_gradients[:-1]]
            ).T
        lost = self._notice_divergence(train[0])
        train[:, lost] = test[:, lost] = sizes[lost] = saturated[lost] = off[lost] = np.nan
        alpha = np.concatenate([layer.alpha[:, 0] for layer in network.layers], axis=1)
        metric = "share misclassified" if data.classifies else "mean squared error"
        return History(train[0], test[0], train[1], test[1], sizes, off == rows, saturated / rows, alpha, metric)

    def _tally_flatness(self, trace: Trace, off: Array, saturated: Array) -> None:
        """Adds, for each unit, the examples on which it has no gradient and those on which it saturates."""
        for i, z in enumerate(trace.pre_activations):
            alpha, width = self.network.layers[i].alpha, self.network.sizes[i + 1]
            if self._flatness:
                off[:, i, :width] += np.count_nonzero(self._flatness.no_gradient(z), axis=1)
                saturated[:, i, :width] += np.count_nonzero(self._flatness.saturated(z), axis=1)
            elif alpha.size and not alpha.all():  # a PReLU whose α is 0 is a ReLU
                off[:, i, :width] += np.count_nonzero((z <= 0) & (alpha == 0), axis=1)

    def _score(self, output: Array, y: NDArray) -> Array:
        each = losses(output, self._targets(y), self.data.classifies)
        return np.array([each.sum(axis=1), (output.argmax(axis=2) != y if self.data.classifies else each).sum(axis=1)])

    def _notice_divergence(self, loss: Array) -> NDArray[np.bool_]:
        if self._first_loss is None:
            self._first_loss = np.maximum(loss, 1)
        lost = ~np.isfinite(loss) | (loss / DIVERGED > self._first_loss)
        self.network.parameters[lost] = np.nan
        for row in np.flatnonzero(lost):
            self.diverged_at[row] = self.diverged_at[row] or max(self.epoch, 1)
        return lost


def train(
    unit: Unit | str, data: str | Sequence[ArrayLike] = "digits", *, task: str | None = None, **settings: Any
) -> History:
    """Train on a named set, or on your own (x_train, y_train, x_test, y_test). `settings` are those of `Recipe`.

    `task` is "classify" or "regress", for your own targets where they could be either.
    """
    allowed = [field.name for field in fields(Recipe)]
    if unknown := [name for name in settings if name not in allowed]:
        raise ValueError(f"train has no setting {unknown[0]!r}. It takes: task, {', '.join(allowed)}.")
    if not isinstance(data, str) and (not isinstance(data, Sequence) or len(data) != 4):
        raise ValueError(f"data must be (x_train, y_train, x_test, y_test), or one of {', '.join(DATASETS)}.")
    if isinstance(data, str) and task is not None:
        raise ValueError("task is for your own data: each named set has its own.")
    dataset = checks.one_of("data", data, DATASETS)() if isinstance(data, str) else dataset_of(data, task)
    trainer = Trainer(as_unit(unit), dataset, Recipe(**settings))
    states = [trainer.measure()]
    while trainer.epoch < trainer.recipe.epochs:
        trainer.train_epoch()
        states.append(trainer.measure())
    columns: list[Any] = [np.array(column) for column in zip(*states, strict=True)]
    return History(*columns)._replace(metric=states[0].metric)
