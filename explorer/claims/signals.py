"""Claims about networks before they are trained, and about the first steps down."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..runs.descent import paths
from ..runs.experiments import SIGNAL
from ..runs.request import Request
from ..runs.signal import signal
from .claim import Finding, Result, claim, finding, percent

SEEDS = 3


def _seeded(preset: str, seeds: int = SEEDS) -> list[Request]:
    return [Request.of(signal, {**SIGNAL[preset], "seed": seed}) for seed in range(seeds)]


def _last(results: Sequence[Result], unit: int, key: str) -> list[Any]:
    """For each seed, the unit's last step of that kind."""
    return [[step[key] for step in steps if step["unit"] == unit and key in step][-1] for steps in results]


@claim(
    13,
    "signal",
    "Saturating units make gradients vanish with depth.",
    "Through 30 layers, a gradient of size 1 reaches the first as {sigmoid} with sigmoid, {tanh} with tanh and "
    "{relu} with ReLU. Tanh at its edge of chaos still passes {edge} through 100 layers (medians of {seeds} seeds).",
    [*_seeded("vanishing"), *_seeded("edge")],
)
def _vanishing(*results: Result) -> Finding:
    sigmoid, tanh, relu = (float(np.median(_last(results[:SEEDS], unit, "gradient"))) for unit in range(3))
    edge = float(np.median(_last(results[SEEDS:], 0, "gradient")))
    return finding(sigmoid < 1e-6 * relu, tanh < relu, sigmoid=sigmoid, tanh=tanh, relu=relu, edge=edge, seeds=SEEDS)


@claim(
    14,
    "signal",
    "SELU normalises itself, and needs no batch normalisation.",
    "With weight variance 1/width and standardised inputs, the variance after 50 layers is {low} to {high} ({seeds} "
    "seeds), where ELU's is {elu}. With twice that weight variance, SELU's is {doubled}.",
    [*_seeded("selu"), Request.of(signal, {**SIGNAL["selu"], "units": ["selu"], "init": "he"})],
)
def _selu(*results: Result) -> Finding:
    selu, elu = ([layer["variance"] for layer in _last(results[:SEEDS], unit, "layer")] for unit in range(2))
    doubled = _last(results[SEEDS:], 0, "layer")[0]["variance"]
    numbers = {"low": f"{min(selu):.2f}", "high": f"{max(selu):.2f}", "elu": float(np.median(elu)), "doubled": doubled}
    return finding(min(selu) > 0.8 and max(selu) < 1.25, 0.5 < doubled < 2, seeds=SEEDS, **numbers)


@claim(
    15,
    "signal",
    "A bias of 0.1 starts ReLUs active.",
    "Of {networks} networks with 10 layers of 2 ReLUs, {plain} are born dead with bias 0 and {biased} with bias 0.1. "
    "This is about the start only: training can still kill a unit.",
    [*_seeded("born_dead", 1), *_seeded("bias", 1)],
)
def _bias(*results: Result) -> Finding:
    plain, biased = (facts["born_dead"] for facts in _last(results, 0, "facts"))
    shares = {"plain": percent(plain["share"]), "biased": percent(biased["share"])}
    return finding(biased["share"] < 0.8 * plain["share"], biased["share"] < 0.05, networks=plain["networks"], **shares)


@claim(
    22,
    "descent",
    "All-positive inputs make the weights zig-zag, and mini-batches cure it.",
    "With one example a step, {same} of steps move both weights the same way, and it takes {positive} steps against "
    "{centred} with centred inputs. Batches of 32 bring that share to {batch_same}, but still take {batch_positive} "
    "steps against {batch_centred}, because the valley stays narrow (medians of {seeds} seeds).",
    [Request.of(paths, {"batch": batch, "seed": 0}) for batch in ("1", "32")],
)
def _zigzag(single: Result, batched: Result) -> Finding:
    positive, centred, batch_positive, batch_centred = (step["median_steps"] for step in (*single, *batched))
    return finding(
        single[0]["median_same_sign"] == 1 and positive > 2 * centred,
        batch_positive < 1.5 * batch_centred,
        same=percent(single[0]["median_same_sign"]),
        batch_same=percent(batched[0]["median_same_sign"]),
        positive=positive,
        centred=centred,
        batch_positive=batch_positive,
        batch_centred=batch_centred,
        seeds=single[0]["trials"],
    )
