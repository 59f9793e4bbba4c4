"""Trains some seeds of one of Training's networks, and sums up its seeds at each checkpoint."""

import math
import statistics
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..checks import Array
from ..learning.chunks import slices
from ..learning.datasets import Dataset
from ..learning.training import History, Trainer
from .comparison import Model
from .limits import CHECKPOINTS
from .steps import as_bytes, plain

MAPPED_UNITS = 512  # of a layer: a wide variant can have far more than a screen has pixels
GRID = 40  # points along each side of a decision surface
_AXIS = (2 * np.arange(GRID) + 1) / GRID - 1
PLANE = np.stack(np.meshgrid(_AXIS, _AXIS[::-1]), axis=-1).reshape(-1, 2)


class Checkpoint(NamedTuple):
    """What is measured of some seeds."""

    entry: History
    diverged_at: list[int | None]
    pictures: dict[str, Any]  # of the first of them


def checkpoint_epochs(epochs: int) -> list[int]:
    return sorted({*range(0, epochs, math.ceil(epochs / CHECKPOINTS)), 1, math.ceil(epochs / 2), epochs})


def train_seeds(model: Model, data: Dataset, seeds: Sequence[int]) -> Iterator[Checkpoint | None]:
    """Yields before training and after each epoch, and None where that is no checkpoint."""
    trainer, epochs = Trainer(model.unit, data, model.config, seeds=seeds), checkpoint_epochs(model.config.epochs)
    yield (checkpoint := _measure(trainer))
    while trainer.epoch < model.config.epochs:
        trainer.train_epoch()
        if trainer.epoch in epochs and not all(trainer.diverged_at):
            checkpoint = _measure(trainer)
        yield checkpoint if trainer.epoch in epochs else None


def _measure(trainer: Trainer) -> Checkpoint:
    entry = trainer.measure()
    dead, saturated = entry.dead[0, :, :MAPPED_UNITS], entry.saturated[0, :, :MAPPED_UNITS]
    # −1 for a dead unit, or the share of the examples on which it saturates.
    pictures = {"map": plain(np.where(dead, -1, np.round(9 * np.nan_to_num(saturated)) / 9), 2)}
    if trainer.data.inputs == 2:
        with np.errstate(all="ignore"):
            chunks = (PLANE[None, chunk] for chunk in slices(len(PLANE), trainer.at_once))
            output = np.vstack([trainer.network.forward(x, first_seed_only=True).output[0] for x in chunks])
            pictures["surface"] = as_bytes(
                np.tanh((output[:, 1] - output[:, 0]) / 2) if trainer.data.classifies else output[:, 0]
            )
    return Checkpoint(entry, list(trainer.diverged_at), pictures)


def state_of(parts: Sequence[Checkpoint]) -> dict[str, Any]:
    """The parts hold a network's seeds in their order. Numbers are over all seeds, and the pictures of the first."""
    *columns, metrics = zip(*(part.entry for part in parts), strict=True)
    now = History._make([*map(np.concatenate, columns), metrics[0]])
    going = np.where(np.isfinite(now.train_loss), 1, np.nan)
    return {
        "train": _summary(now.train_error),
        "test": _summary(now.test_error),
        "train_loss": _summary(now.train_loss),
        "test_loss": _summary(now.test_loss),
        "tests": plain(now.test_error),
        "dead": _summary(now.dead.mean(axis=(1, 2)) * going),
        "saturated": _summary(now.saturated.mean(axis=(1, 2))),
        "gradient": [_summary(layer)[1] for layer in now.gradient.T],
        "alpha": [_summary(layer)[1] for layer in now.alpha.T],
        "diverged": [epoch for part in parts for epoch in part.diverged_at],
        **parts[0].pictures,
    }


def _summary(by_seed: Array) -> Any:
    """The lowest, median and highest over the seeds that have not diverged."""
    left = sorted(filter(math.isfinite, by_seed.tolist())) or [math.nan]
    return plain([left[0], statistics.median(left), left[-1]])
