"""Trains one kind of network from several seeds. A seed fixes the random draws and batches, whatever the unit."""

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
from .architecture import PLAIN, Architecture, matching_inner, parameter_count, unit_counts
from .block_network import BlockNetwork
from .chunks import CHUNK_SIZE, slices
from .config import COUNTS, TrainingConfig
from .datasets import DATASETS, Dataset
from .examples import dataset_of
from .flatness import Flatness
from .initial_parameters import initialise
from .network import Network, Trace, examples_at_once, loss_slope, losses
from .products import HAS_BLAS

MAX_PARAMETERS = 2**26  # over all seeds
DIVERGED = 1e6  # a seed has diverged when its mean loss is this many times max(initial loss, 1)
# Examples measured at a time: few enough to stay in the processor's cache, or without BLAS, enough for long loops.
MEASURED_AT_ONCE = 96 if HAS_BLAS else 2048


class History(NamedTuple):
    """Axes: epoch (0 is before training), seed, then hidden layer and unit. A diverged seed is NaN from then on."""

    train_loss: Array
    test_loss: Array
    train_error: Array
    test_error: Array
    gradient: Array  # root mean square over each hidden layer's weights W, on the whole training set
    dead: NDArray[np.bool_]  # no gradient on any training example
    saturated: Array  # the share of training examples on which the unit saturates
    alpha: Array  # PReLU's learned slope in each layer; empty for other units
    metric: str  # what the errors are: "share misclassified" or "mean squared error"


def sizes_of(data: Dataset, config: TrainingConfig) -> list[int]:
    return [data.inputs, *[config.width] * config.depth, data.outputs]


def architecture_of(unit: Unit, sizes: Sequence[int], config: TrainingConfig) -> Architecture:
    inner = (config.inner or matching_inner(unit, sizes, config.norm, config.skip)) if config.gated else 0
    return Architecture(config.norm, config.skip, inner)


def parameters_of(unit: Unit, data: Dataset, config: TrainingConfig) -> int:
    """The number of parameters in one seed's network."""
    sizes = sizes_of(data, config)
    return parameter_count(unit, sizes, architecture_of(unit, sizes, config))


class Trainer:
    """`widths` gives each hidden layer its own, in place of the configuration's depth and width.

    Measurements of single units are then padded to the widest layer, with units that are never flat.
    `seeds` picks some of the configuration's, counted from 0. Each then trains just as it would beside all the others.
    """

    def __init__(
        self, unit: Unit, data: Dataset, config: TrainingConfig, widths: Sequence[int] = (), seeds: Sequence[int] = ()
    ) -> None:
        hidden = [checks.whole("width", width, *COUNTS["width"]) for width in widths]
        sizes = [data.inputs, *hidden, data.outputs] if hidden else sizes_of(data, config)
        architecture = architecture_of(unit, sizes, config)
        if config.skip and len(set(hidden)) > 1:
            raise ValueError(
                "A residual connection adds a layer's input to its output, so all layers must have the same width."
            )
        if config.norm == "batch" and len(data.y_train) == 1:
            raise ValueError("Batch normalisation needs at least 2 training examples.")
        if parameter_count(unit, sizes, architecture) * config.seeds > MAX_PARAMETERS:
            raise ValueError(f"The networks of all seeds together may have at most {MAX_PARAMETERS:,} parameters.")
        self.data, self.config, self.epoch = data, config, 0
        seeds = [config.seed + offset for offset in seeds or range(config.seeds)]
        self.network = (Network if architecture == PLAIN else BlockNetwork)(unit, sizes, len(seeds), architecture)
        self.diverged_at: list[int | None] = [None] * len(seeds)
        self.at_once = examples_at_once(unit, sizes, config.seeds, architecture)
        # A step treats each parameter by itself, so each chunk of them can have an optimiser of its own.
        self._optimisers = [
            (chunk, OPTIMISERS[config.optimiser]()) for chunk in slices(self.network.parameters.shape[1], CHUNK_SIZE)
        ]
        self._flatness = None if self.network.pieces or unit.learns_slope else Flatness(unit)
        self._first_loss: Array | None = None
        self._shufflers = [np.random.default_rng([seed, 0]) for seed in seeds]
        self._mask_generators = [np.random.default_rng([seed, 6]) for seed in seeds]
        for row, seed in enumerate(seeds):
            initialise(self.network, row, seed, config, data.x_train)
        self._decays = np.zeros_like(self.network.parameters[:1], dtype=bool)
        for weights in self.network.weights_of(self._decays):
            weights[:] = True

    def _batches(self) -> list[slice]:
        """Batch norm leaves out a last batch of one example, which has no variance."""
        rows, size = len(self.data.y_train), self.config.batch
        return slices(rows - (self.config.norm == "batch" and rows % size == 1), size)

    def _x_train(self, epoch: int) -> Array:
        second = self.data.x_second_task
        return second if second is not None and epoch > math.ceil(self.config.epochs / 2) else self.data.x_train

    def _targets(self, y: NDArray) -> NDArray:
        return y[..., None] == np.arange(self.data.outputs) if self.data.classifies else y[..., None]

    def train_epoch(self) -> None:
        self.epoch += 1
        if all(self.diverged_at):
            return
        config = self.config
        x, y, rows = self._x_train(self.epoch), self.data.y_train, len(self.data.y_train)
        order = np.array([shuffler.permutation(rows) for shuffler in self._shufflers])
        with np.errstate(all="ignore"):
            for batch in self._batches():
                chosen = order[:, batch]
                examples = chosen.shape[1]
                for chunk in slices(examples, examples if config.norm == "batch" else self.at_once):
                    part = chosen[:, chunk]
                    masks = self._dropout_masks(part.shape[1])
                    self.network.update_running_statistics(
                        self._back_propagate(x[part], y[part], examples, add=chunk.start > 0, masks=masks)
                    )
                self._step(config.rate_at((self.epoch - 1 + batch.start / rows) / config.epochs))

    def _dropout_masks(self, examples: int) -> list[Array]:
        """One for each hidden layer. They are drawn example by example, so splitting a batch does not change them."""
        if not (p := self.config.dropout):
            return []
        counts = unit_counts(self.network.sizes, self.network.architecture)
        kept = np.array([generator.random((examples, sum(counts))) >= p for generator in self._mask_generators])
        return np.split(kept / (1 - p), np.cumsum(counts)[:-1], axis=2)

    def _back_propagate(self, x: Array, y: NDArray, examples: int, add: bool, masks: Sequence[Array] = ()) -> Trace:
        """Computes one chunk's part of the gradient of the mean loss over `examples` examples."""
        trace = self.network.forward_in_training(x, masks)
        self.network.backward(trace, loss_slope(trace.output, self._targets(y), self.data.classifies) / examples, add)
        return trace

    def _step(self, rate: float) -> None:
        for chunk, optimiser in self._optimisers:
            parameters, gradient = self.network.parameters[:, chunk], self.network.gradient[:, chunk]
            if self.config.decay:
                gradient += self.config.decay * self._decays[:, chunk] * parameters
            parameters -= rate * optimiser(gradient)

    def measure(self) -> History:
        """One epoch's entry of a `History`. It also marks the seeds that have diverged.

        With batch norm, losses and errors use the running statistics. Gradients and flat units use each batch's own
        statistics, as in training. Nothing is measured with dropout.
        """
        network, config, data = self.network, self.config, self.data
        x, parts = self._x_train(self.epoch), self._measured_parts()
        rows, widths = sum(map(len, parts)), unit_counts(network.sizes, network.architecture)
        off, saturated = np.zeros((2, len(self.diverged_at), len(widths), max(widths)))
        in_training = np.zeros((2, len(self.diverged_at)))
        with np.errstate(all="ignore"):
            for i, part in enumerate(parts):
                y = data.y_train[part][None]
                trace = self._back_propagate(x[part][None], y, rows, add=i > 0)
                in_training += self._score(trace.output, y) / rows
                self._tally_flatness(trace, off, saturated)
                del trace  # frees it before the next is allocated
            train = self._evaluate(x, data.y_train) if config.norm == "batch" else in_training
            test = self._evaluate(data.x_test, data.y_test)
            sizes = np.array(
                [np.sqrt(np.mean(layer.weights**2, axis=(1, 2))) for layer in network.layer_gradients[:-1]]
            ).T
        lost = self._notice_divergence(in_training[0])
        train[:, lost] = test[:, lost] = sizes[lost] = saturated[lost] = off[lost] = np.nan
        alpha = np.concatenate([layer.alpha[:, 0] for layer in network.layers], axis=1)
        metric = "share misclassified" if data.classifies else "mean squared error"
        return History(train[0], test[0], train[1], test[1], sizes, off == rows, saturated / rows, alpha, metric)

    def _measured_parts(self) -> list[NDArray[np.intp]]:
        rows = len(self.data.y_train)
        if self.config.norm == "batch":
            order = np.random.default_rng(0).permutation(rows)  # the examples may come sorted by class
            return [order[batch] for batch in self._batches()]
        order = np.arange(rows)
        return [order[chunk] for chunk in slices(rows, min(MEASURED_AT_ONCE, self.at_once))]

    def _evaluate(self, x: Array, y: NDArray) -> Array:
        """Each seed's mean loss and error."""
        total = np.zeros((2, len(self.diverged_at)))
        for chunk in slices(len(y), min(MEASURED_AT_ONCE, self.at_once)):
            total += self._score(self.network.forward(x[None, chunk]).output, y[None, chunk]) / len(y)
        return total

    def _tally_flatness(self, trace: Trace, off: Array, saturated: Array) -> None:
        """Adds, for each unit, the examples on which it has no gradient and those on which it saturates."""
        for i, z in enumerate(trace.pre_activations):
            alpha, width = self.network.layers[i].alpha, z.shape[2]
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
    """Train on a named set, or on your own (x_train, y_train, x_test, y_test). `settings` make a `TrainingConfig`.

    `task` is "classify" or "regress", for your own targets where they could be either.
    """
    allowed = [field.name for field in fields(TrainingConfig)]
    if unknown := [name for name in settings if name not in allowed]:
        raise ValueError(f"train has no setting {unknown[0]!r}. It takes: task, {', '.join(allowed)}.")
    if not isinstance(data, str) and (not isinstance(data, Sequence) or len(data) != 4):
        raise ValueError(f"data must be (x_train, y_train, x_test, y_test), or one of {', '.join(DATASETS)}.")
    if isinstance(data, str) and task is not None:
        raise ValueError("task is for your own data: each named set has its own.")
    dataset = checks.one_of("data", data, DATASETS)() if isinstance(data, str) else dataset_of(data, task)
    trainer = Trainer(as_unit(unit), dataset, TrainingConfig(**settings))
    states = [trainer.measure()]
    while trainer.epoch < trainer.config.epochs:
        trainer.train_epoch()
        states.append(trainer.measure())
    columns: list[Any] = [np.array(column) for column in zip(*states, strict=True)]
    return History(*columns)._replace(metric=states[0].metric)
