"""The run behind the Training view, in which every network trains an epoch in turn."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from .. import checks
from ..checks import Array
from ..learning.datasets import DATASETS, SURFACES, Dataset
from ..learning.training import parameters_of
from .checkpoints import GRID, PLANE, Checkpoint, checkpoint_epochs, state_of, train_seeds
from .comparison import Model, config_of, models_of
from .limits import check_limits
from .remedies import find_remedy
from .rows import NONE_KNOWN, Known, Partner, Row, Rows
from .steps import Steps, as_bytes

SHOWN_POINTS = 200

Checkpoints = dict[str, Checkpoint]  # by the key of their row


def compare_training(
    units: list[str], data: str, wide: bool, known: Known = NONE_KNOWN, partner: Partner | None = None, **settings: Any
) -> Steps:
    """The first step describes the models and the data. Each checkpoint then has a step; others hold only progress."""
    dataset = checks.one_of("data", data, DATASETS)()
    models = models_of(units, dataset, wide, settings)
    epochs = config_of(settings).epochs
    check_limits(models, dataset)
    keys = [each.key(data) for each in models]
    new = {key: each for key, each in zip(keys, models, strict=True) if key not in known}
    if partner and new:
        shares = [_train(new, dataset, epochs, slice(_middle(new))), partner(list(new))]
    else:
        shares = [_train(new, dataset, epochs, slice(None))]
    yield {
        "progress": 0,
        "models": [_describe(each, dataset) for each in models],
        "data": _show_data(data, dataset),
    }
    progress = 0.0
    for i, epoch in enumerate(checkpoint_epochs(epochs)):
        parts: list[Checkpoints] = []
        for share in shares:
            while (part := next(share)) is None:
                yield {"progress": progress}
            parts.append(part)
        computed = {key: state_of([part[key] for part in parts if key in part]) for key in new}
        states = [computed.get(key) or known[key][i] for key in keys]
        if epoch < epochs:
            yield {"progress": (progress := epoch / epochs), "epoch": epoch, "states": states}
    del shares, share  # which frees the networks before a remedy's is built
    remedy = yield from find_remedy(models, states, dataset, progress)
    yield {"progress": 1, "epoch": epochs, "states": states, "remedy": remedy}


def _second_half(keys: list[str], units: list[str], data: str, wide: bool, **settings: Any) -> Iterator[Any]:
    dataset = checks.one_of("data", data, DATASETS)()
    models = {each.key(data): each for each in models_of(units, dataset, wide, settings)}
    new = {key: models[key] for key in keys}
    return _train(new, dataset, config_of(settings).epochs, slice(_middle(new), None))


def _middle(models: Mapping[str, Model]) -> int:
    """The first half is the smaller one, since whoever trains it also draws."""
    return sum(each.config.seeds for each in models.values()) // 2


def _train(models: Mapping[str, Model], data: Dataset, epochs: int, share: slice) -> Iterator[Checkpoints | None]:
    """Trains a share of all the models' seeds, in their order. It yields None after each epoch of each model."""
    seeds: dict[str, list[int]] = {}
    for key, seed in [(key, seed) for key, each in models.items() for seed in range(each.config.seeds)][share]:
        seeds.setdefault(key, []).append(seed)
    trainings = {key: train_seeds(models[key], data, seeds[key]) for key in seeds}
    checkpoints = checkpoint_epochs(epochs)
    for epoch in range(epochs + 1):
        measured = {}
        for key, training in trainings.items():
            if checkpoint := next(training):
                measured[key] = checkpoint
            yield None
        if epoch in checkpoints:
            yield measured


def _keys(units: list[str], data: str, wide: bool, **settings: Any) -> list[str]:
    return [each.key(data) for each in models_of(units, checks.one_of("data", data, DATASETS)(), wide, settings)]


def _split(steps: list[dict[str, Any]]) -> list[Row]:
    return [list(row) for row in zip(*(step["states"] for step in steps if "states" in step), strict=True)]


ROWS = Rows(_keys, _split, _second_half)


def _describe(model: Model, data: Dataset) -> dict[str, Any]:
    return {
        "unit": model.unit.name,
        "gate": model.gate,
        "variant": model.variant,
        **{key: getattr(model.config, key) for key in ("depth", "width", "init", "skip", "gated", "dropout")},
        "parameters": parameters_of(model.unit, data, model.config),
    }


def _show_data(name: str, data: Dataset) -> dict[str, Any]:
    shown: dict[str, Any] = {"classifies": data.classifies, "two_tasks": data.x_second_task is not None, "grid": GRID}
    if name in SURFACES:
        shown["surface"] = as_bytes(SURFACES[name](PLANE))
    elif data.inputs == 2:
        shown["points"] = np.column_stack([data.x_train, data.y_train])[:SHOWN_POINTS].round(3).tolist()
    else:
        shown["digits"] = as_bytes(_digits(data))
    return shown


def _digits(data: Dataset) -> Array:
    """The first example of each digit, side by side, from 0 for paper to 1 for ink. With two tasks, five from each."""
    tasks = [x for x in (data.x_train, data.x_second_task) if x is not None]
    firsts = np.unique(data.y_train, return_index=True)[1][: data.outputs // len(tasks)]
    ink = np.vstack([x[firsts] - x.min(axis=0) for x in tasks]).reshape(-1, 8, 8)  # which undoes the centring
    return np.hstack(list(np.pad(ink / ink.max(), ((0, 0), (0, 0), (0, 1)))))
