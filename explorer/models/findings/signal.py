"""Rules on how the pre-activations' spread changes from layer to layer."""

import math
from collections.abc import Callable, Sequence

from ..contents import Finding
from ..layer_statistics import MIN_INPUTS
from ..words import number
from .chain import from_to, steps_of, times
from .evidence import Evidence, Layers, name, names, where
from .remedies import by_onset, initialise, or_normalise, unless_shrunk
from .rule import HIDDEN_LAYER, Need, rule
from .units import STARVED, has_died

GROWTH, SHRINKAGE = 20, 100  # the factors by which the spread must change from the first layer
LARGE, SMALL = 100, 0.01  # and the spreads that it must pass
TINY = 1e-5  # a spread that half precision can hardly hold, however few layers brought it about
HUGE = 10_000  # a spread whose tails pass half precision's largest number
TWO_LAYERS = Need(lambda evidence: len(evidence.chain) > 1, "there are fewer than two feed-forward hidden layers")


@rule(
    "exploding_signal",
    "an exploding signal",
    [HIDDEN_LAYER],
    ["dead", "saturated_output", *STARVED],
    excused_by_fit=True,
)
def exploding_signal(evidence: Evidence) -> Finding | None:
    if has_died(evidence):
        return None
    layers = evidence.hidden
    spreads = _spreads(evidence.chain, max)
    sizes = [*spreads.values()]
    if sizes and sizes[-1] > LARGE and _grows_gradually(sizes, GROWTH):
        return Finding(
            "exploding_signal",
            tuple(spreads),
            f"The signal explodes: it grows {times(sizes[-1], sizes[0])} over {len(sizes):,} layers.",
            f"The pre-activations’ standard deviation goes from {from_to(layers, spreads, 3)}.",
            by_onset(evidence, f"{initialise({i: layers[i] for i in spreads})}.{or_normalise(evidence)}"),
        )
    if huge := where(layers, lambda layer: (layer.spread or 0) > HUGE):
        worst = max(huge.values(), key=lambda layer: layer.spread or 0)
        return Finding(
            "exploding_signal",
            tuple(huge),
            f"The signal is huge in {names(huge)}.",
            f"The pre-activations’ standard deviation reaches {number(worst.spread, 3)} in {name(worst)}.",
            by_onset(evidence, f"Check that the network’s inputs are standardised. {initialise(huge)}."),
        )
    return None


@rule("vanishing_signal", "a vanishing signal", [TWO_LAYERS], ["dead", *STARVED], excused_by_fit=True)
def vanishing_signal(evidence: Evidence) -> Finding | None:
    layers = evidence.chain
    spreads = _spreads(layers, min)
    sizes = [*spreads.values()]
    has_faded = sizes and sizes[-1] < SMALL and _grows_gradually(sizes[::-1], SHRINKAGE)
    if not (has_faded or (len(sizes) > 1 and sizes[-1] < min(TINY, sizes[0] / SHRINKAGE))):
        return None
    advice = f"{initialise({i: layers[i] for i in spreads})}.{or_normalise(evidence)}"
    return Finding(
        "vanishing_signal",
        tuple(spreads),
        f"The signal vanishes: it shrinks {times(sizes[0], sizes[-1])} over {len(sizes):,} layers.",
        f"The pre-activations’ standard deviation goes from {from_to(layers, spreads, 3)}.",
        f"The weights are too small. {unless_shrunk(evidence, advice)}",
    )


@rule("vanishing_signal", "a constant signal", [HIDDEN_LAYER], ["dead", *STARVED])
def no_signal(evidence: Evidence) -> Finding | None:
    layers = evidence.hidden
    if any(layer.low != layer.high or layer.inputs < MIN_INPUTS for layer in layers.values()):
        return None
    first = next(iter(layers.values()))
    return Finding(
        "vanishing_signal",
        tuple(layers),
        f"No signal reaches {names(layers)}: every unit gets the same value on every example.",
        f"In {name(first)}, all {first.inputs * first.width:,} inputs are {number(first.low)}.",
        f"Check that the examples differ. {initialise(layers)}.",
    )


def _spreads(layers: Layers, end: Callable[..., int]) -> dict[int, float]:
    """The layers' spreads, from the first layer up to the one that `end` (max or min) picks."""
    spreads = {i: layer.spread for i, layer in layers.items() if layer.spread}
    last = end(spreads, key=spreads.get, default=-1)
    return {i: spread for i, spread in spreads.items() if i <= last}


def _grows_gradually(sizes: Sequence[float], factor: float) -> bool:
    """Whether the growth builds up over several layers. A single jump is only a change of scale."""
    steps, due = steps_of(sizes), math.log10(factor)
    return len(steps) > 1 and sum(steps) >= due and sum(steps) - max(steps) >= due / 3
