"""The run behind the Training view: a race, in which every network trains an epoch in turn."""

import base64
import math
from typing import Any

import numpy as np

from .. import checks
from ..checks import Array
from ..learning.blocks import blocks
from ..learning.datasets import DATASETS, SURFACES, Dataset
from ..learning.training import Trainer
from .entrants import Entrant, entrants_of, recipe_of
from .limits import CHECKPOINTS, check_limits
from .steps import Steps, plain

MAPPED_UNITS = 512  # of a layer: a wide rival can have far more than a screen has pixels
GRID = 40  # points along each side of a decision surface
SHOWN_POINTS = 200
_AXIS = (2 * np.arange(GRID) + 1) / GRID - 1
_PLANE = np.stack(np.meshgrid(_AXIS, _AXIS[::-1]), axis=-1).reshape(-1, 2)


def race(units: list[str], data: str, wide: bool, **settings: Any) -> Steps:
    """First the entrants and the data, then a step per checkpoint, with steps of bare progress between."""
    dataset = checks.one_of("data", data, DATASETS)()
    entrants = entrants_of(units, dataset, wide, settings)
    recipe = recipe_of(settings)
    networks = [(each.unit, each.recipe) for each in entrants]
    check_limits(networks, dataset)
    trainers = [Trainer(unit, dataset, each) for unit, each in networks]
    yield {"progress": 0, "entrants": list(map(_introduce, entrants, trainers)), "data": _show_data(data, dataset)}
    interval = math.ceil(recipe.epochs / CHECKPOINTS)
    states: list[dict[str, Any]] = [{} for _ in trainers]
    for epoch in range(recipe.epochs + 1):
        due = epoch % interval == 0 or epoch in (1, math.ceil(recipe.epochs / 2), recipe.epochs)
        for i, trainer in enumerate(trainers):
            if epoch:
                trainer.train_epoch()
                yield {"progress": (epoch - 1) / recipe.epochs}
            if due and not (states[i] and all(trainer.diverged_at)):
                states[i] = _state(trainer)
        if due:
            yield {"progress": epoch / recipe.epochs, "epoch": epoch, "states": list(states)}


def _introduce(entrant: Entrant, trainer: Trainer) -> dict[str, Any]:
    return {
        "unit": entrant.unit.name,
        "gate": entrant.gate,
        "variant": entrant.variant,
        **{key: getattr(entrant.recipe, key) for key in ("depth", "width", "init", "skip", "gated")},
        "parameters": trainer.network.parameters.shape[1],
    }


def _show_data(name: str, data: Dataset) -> dict[str, Any]:
    shown: dict[str, Any] = {"classifies": data.classifies, "two_tasks": data.x_second_task is not None, "grid": GRID}
    if name in SURFACES:
        shown["surface"] = _as_bytes(SURFACES[name](_PLANE))
    elif data.inputs == 2:
        shown["points"] = np.column_stack([data.x_train, data.y_train])[:SHOWN_POINTS].round(3).tolist()
    else:
        shown["digits"] = _as_bytes(_digits(data))
    return shown


def _digits(data: Dataset) -> Array:
    """The first example of each, side by side, from 0 for paper to 1 for ink. With two tasks, five from each."""
    tasks = [x for x in (data.x_train, data.x_second_task) if x is not None]
    firsts = np.unique(data.y_train, return_index=True)[1][: data.outputs // len(tasks)]
    ink = np.vstack([x[firsts] - x.min(axis=0) for x in tasks]).reshape(-1, 8, 8)  # which undoes the centring
    return np.hstack(list(np.pad(ink / ink.max(), ((0, 0), (0, 0), (0, 1)))))


def _as_bytes(heights: Array) -> str:
    """Heights from −1 to 1, a byte each, from the top left."""
    return base64.b64encode(
        np.round(127.5 * (1 + np.clip(np.nan_to_num(heights), -1, 1))).astype(np.uint8).tobytes()
    ).decode()


def _summary(by_seed: Array) -> Any:
    """The lowest, median and highest over the seeds that have not diverged."""
    left = by_seed[np.isfinite(by_seed)]
    return plain(np.percentile(left, [0, 50, 100]) if left.size else [np.nan] * 3)


def _state(trainer: Trainer) -> dict[str, Any]:
    """Numbers are over all seeds. The pictures are of the first."""
    now = trainer.measure()
    going = np.where(np.isfinite(now.train_loss), 1, np.nan)
    dead, saturated = now.dead[0, :, :MAPPED_UNITS], now.saturated[0, :, :MAPPED_UNITS]
    state = {
        "train": _summary(now.train_error),
        "test": _summary(now.test_error),
        "train_loss": _summary(now.train_loss),
        "test_loss": _summary(now.test_loss),
        "tests": plain(now.test_error),
        "dead": _summary(now.dead.mean(axis=(1, 2)) * going)[1],
        "saturated": _summary(now.saturated.mean(axis=(1, 2)))[1],
        "gradient": [_summary(layer)[1] for layer in now.gradient.T],
        "alpha": [_summary(layer)[1] for layer in now.alpha.T],
        "diverged": list(trainer.diverged_at),
        # −1 for a dead unit, or the share of the examples on which it saturates.
        "map": plain(np.where(dead, -1, np.round(9 * np.nan_to_num(saturated)) / 9), 2),
    }
    if trainer.data.inputs == 2:
        with np.errstate(all="ignore"):
            chunks = (_PLANE[None, chunk] for chunk in blocks(len(_PLANE), trainer.at_once))
            output = np.vstack([trainer.network.forward(x, first_seed_only=True).output[0] for x in chunks])
            state["surface"] = _as_bytes(
                np.tanh((output[:, 1] - output[:, 0]) / 2) if trainer.data.classifies else output[:, 0]
            )
    return state
