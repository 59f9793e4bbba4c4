"""What the rules read, and the questions about a layer that several of them ask."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...analysis.flat import THRESHOLD
from ...unit import Unit
from ..contents import Layer, Moment
from ..wiring import Wiring
from ..words import named

Layers = dict[int, Layer]  # by their place in the report
Clearing = Literal["never", "too soon"] | None  # what is wrong with a loop's zero_grad

LEARNT = 0.2  # the share of a constant answer's loss under which a network has learnt
LEARNING = 0.5  # the same while its loss still falls
FALLING = 0.75  # the share of the loss halfway through the training so far, under which it does
VARIED = 0.05  # the variation of an output which shows that more than the targets' mean was learnt


class Answers(NamedTuple):
    """Some of a regression's outputs, and their targets."""

    outputs: NDArray[np.float64]
    targets: NDArray[np.float64]


class LossEvidence(NamedTuple):
    # The loss as a share of a constant answer's. It takes time, so only a finding that it may excuse asks for it.
    share: Callable[[], float | None] = lambda: None
    answers: Answers | None = None
    labels: tuple[float, float] | None = None  # the lowest and highest target of a binary cross-entropy
    value: float | None = None
    by_step: Mapping[int, float] = {}  # in a training loop, up to this step


class Fit(NamedTuple):
    share: float
    since: int | None = None  # the step whose loss it is a share of, or None for a constant answer's


class Weights(NamedTuple):
    """Each takes a search of the model, which only a finding asks for."""

    zeros: Callable[[], Sequence[str]] = tuple  # the parameters, other than biases, that are all 0
    norms: Callable[[], Sequence[str]] = tuple  # the classes of the normalisation layers


@dataclass(frozen=True)
class Evidence:
    """One moment's measurements. Only the layers are always known."""

    layers: Sequence[Layer]
    earlier: Sequence[Moment] = ()  # of a training loop
    step: int | None = None
    gradient_from: Literal["loss", "random"] | None = None
    loss: LossEvidence = field(default_factory=LossEvidence)
    weights: Weights = field(default_factory=Weights)
    wiring: Wiring | None = None  # if the model itself was traced
    skipped_steps: int = 0  # how many in a row a GradScaler has skipped, once they are too many to be its usual search
    clearing: Clearing = None

    @property
    def began_well(self) -> bool:
        """Whether it is a later moment of a loop whose first had no alarm."""
        return bool(self.earlier) and not any(each.is_alarm for each in self.earlier[0].findings)

    @cached_property
    def fit(self) -> Fit | None:
        """Where a constant answer's loss is not known, that of a start with no alarm stands in for it."""
        if (share := self.loss.share()) is not None:
            return Fit(share)
        if (now := self.loss.value) is None or not self.began_well:
            return None
        since, first = next(iter(self.loss.by_step.items()))
        output = self.wiring and self.wiring.output
        varies = output.variation > VARIED if output else all(each.dead < each.width for each in self.hidden.values())
        return Fit(now / first, since) if varies and 0 <= now < first else None

    @property
    def has_learnt(self) -> bool:
        return self.fit is not None and self.fit.share < LEARNT

    @property
    def is_learning(self) -> bool:
        """Whether a loop is well on its way to a fit. A network that began badly may only be memorising, and slowly."""
        halfway = [loss for step, loss in self.loss.by_step.items() if 2 * step <= (self.step or 0)]
        is_falling = bool(halfway) and self.loss.value is not None and self.loss.value < FALLING * halfway[-1]
        return self.began_well and is_falling and self.fit is not None and self.fit.share < LEARNING

    @cached_property
    def hidden(self) -> Layers:
        """The layers with finite inputs, but for outputs and gates, which are meant to saturate."""
        return {i: each for i, each in enumerate(self.layers) if _is_hidden(each) and not each.non_finite}

    @cached_property
    def trainable(self) -> Layers:
        """The layers after weights, which a gradient should reach. A gate gets none while it multiplies zeros."""
        exempt = places(self, [*self.wiring.raw, *self.wiring.idle] if self.wiring else ())
        return {i: layer for i, layer in enumerate(self.layers) if i not in exempt and layer.role != "gate"}

    @cached_property
    def chain(self) -> Layers:
        """The hidden layers that stand for depth. A recurrent cell's stand side by side, and may forget."""
        return where(self.hidden, lambda layer: not layer.is_recurrent)


def _is_hidden(layer: Layer) -> bool:
    return layer.inputs > 0 and layer.role not in ("gate", "output") and not is_step(layer)


def is_step(layer: Layer) -> bool:
    """Whether its unit has no derivative but 0, like sign or round. Its units are then neither dead nor alive."""
    return layer.dead == layer.width and not np.nan_to_num(layer.unit.derivative(np.linspace(-8, 8, 160))).any()


def squashes(layer: Layer) -> bool:
    """Whether its unit is steep around 0 and flat on both sides, like tanh."""
    return _squashes(layer.unit)


@lru_cache(maxsize=256)
def _squashes(unit: Unit) -> bool:
    slopes = np.abs(unit.derivative(np.array([-8, 8, -0.1, 0.1])))
    return bool((slopes[:2] < THRESHOLD).all() and (slopes[2:] >= THRESHOLD).all())


def places(evidence: Evidence, calls: Sequence[int]) -> Layers:
    """The layers of these calls, as `Wiring` numbers them."""
    if not (calls and evidence.wiring):
        return {}
    called = {evidence.wiring.layers[each] for each in calls}
    return where(dict(enumerate(evidence.layers)), lambda layer: layer.name in called)


def where(layers: Layers, holds: Callable[[Layer], bool]) -> Layers:
    return {i: layer for i, layer in layers.items() if holds(layer)}


def names(layers: Layers) -> str:
    return named([layer.name for layer in layers.values()])


def name(layer: Layer) -> str:
    return named([layer.name])
