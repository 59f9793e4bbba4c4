"""Refuses, before any work, a race that would take a page too much time or memory."""

import math
from collections.abc import Sequence

from ..learning.datasets import Dataset
from ..learning.design import PLAIN, numbers_per_example, parameter_count, shapes, unit_counts
from ..learning.network import examples_at_once
from ..learning.recipe import Recipe
from ..learning.training import design_of, sizes_of
from ..unit import Unit

CHECKPOINTS = 40  # at most, after the first
MAX_WORK = 1e11  # roughly multiply-adds, and about a minute of one core
CALL = 1.5e5  # the work that a layer's NumPy calls take whatever their size
CACHED = 2**16  # pre-activations of a layer; beyond this each maxout piece costs as much as a unit
NORM_EFFORT, SKIP_EFFORT, GATE_EFFORT = 1.5, 0.5, 1.0  # what each adds to a plain layer's work besides its products
MAX_MEGABYTES = 500
BASE_MEGABYTES = 70  # Python, NumPy, the data, the steps and a formula's temporaries
ARRAYS_OF_WEIGHTS = {"sgd": 2, "adam": 4}  # the weights, their gradient, and Adam's two averages

Entrants = Sequence[tuple[Unit, Recipe]]


def check_limits(entrants: Entrants, data: Dataset) -> None:
    if (needed := megabytes(entrants, data)) > MAX_MEGABYTES:
        recipe = entrants[0][1]
        lighter = {"SGD": recipe.optimiser == "adam", "a smaller batch": recipe.norm == "batch" and recipe.batch > 32}
        raise ValueError(
            f"This race needs about {10 * math.ceil(needed / 10):,} MB of memory, and the limit is {MAX_MEGABYTES} MB. "
            f"{_advice(entrants, *(way for way, applies in lighter.items() if applies))}"
        )
    if (work := _work(entrants, data)) > MAX_WORK:
        raise ValueError(
            f"This race is {math.ceil(10 * work / MAX_WORK) / 10:g} times the limit of about a minute's work. "
            f"{_advice(entrants, *['fewer epochs'] * (entrants[0][1].epochs > 1), 'a larger batch')}"
        )


def megabytes(entrants: Entrants, data: Dataset) -> float:
    """An upper estimate of the peak. Every network is kept throughout, but only one works at a time."""
    kept, passing = 0.0, 0.0
    for unit, recipe in entrants:
        sizes, seeds = sizes_of(data, recipe), recipe.seeds
        design = design_of(unit, sizes, recipe)
        layers = shapes(unit, sizes, design)
        weights = parameter_count(unit, sizes, design)
        kept += weights * (seeds * ARRAYS_OF_WEIGHTS[recipe.optimiser] + 1 / 8)  # and decay's mask
        widest = max(recipe.width, *(outputs for _, outputs, _ in layers))
        examples = examples_at_once(unit, sizes, seeds, design)
        if recipe.norm == "batch":  # whose batch is never split
            examples = max(examples, min(recipe.batch, len(data.y_train)))
        chunk = examples * (numbers_per_example(unit, sizes, design) + (3 if design == PLAIN else 7) * widest)
        largest_layer = max(recipe.width * design.inner, *(inputs * outputs for inputs, outputs, _ in layers))
        tallies = 4 * sum(unit_counts(sizes, design))
        passing = max(passing, seeds * (chunk + largest_layer + tallies))
    return BASE_MEGABYTES + 8 * (kept + passing) / 1e6


def _work(entrants: Entrants, data: Dataset) -> float:
    rows, work = len(data.y_train), 0.0
    for unit, recipe in entrants:
        sizes = sizes_of(data, recipe)
        design, steps = design_of(unit, sizes, recipe), math.ceil(rows / recipe.batch)
        weights, units = recipe.seeds * parameter_count(unit, sizes, design), design.inner or recipe.width
        pieces = units * len(unit.lines)
        effort = 1 + NORM_EFFORT * (recipe.norm != "none") + SKIP_EFFORT * recipe.skip + GATE_EFFORT * recipe.gated
        per_example = weights / 2 + 40 * recipe.seeds * recipe.depth * (pieces if pieces > CACHED else units) * effort
        epoch = steps * ((recipe.depth * effort + 1) * CALL / 3 + 10 * weights) + rows * per_example
        work += recipe.epochs * epoch
        # With batch norm, measuring goes through the batches as well.
        work += min(recipe.epochs, CHECKPOINTS) * (2 * rows * per_example + epoch * (recipe.norm == "batch"))
    return work


def _advice(entrants: Entrants, *more: str) -> str:
    """Names only what can still be lowered."""
    possible = {
        "fewer seeds": entrants[0][1].seeds > 1,
        "fewer units": len({unit for unit, _ in entrants}) > 1,
        "no wide layer": len({recipe for _, recipe in entrants}) > 1,
        "fewer maxout pieces": any(len(unit.lines) > 2 for unit, _ in entrants),
    }
    ways = [*(way for way, applies in possible.items() if applies), *more]
    return f"Try {', '.join(ways)}{' or ' * bool(ways)}a smaller network. From Python there is no such limit."
