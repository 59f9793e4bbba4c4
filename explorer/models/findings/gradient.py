"""Rules on the gradient: none at all, or one that vanishes or explodes through depth."""

import math
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ...unit import Unit
from ..contents import Finding, Layer
from ..wiring import CONSTANT
from ..words import number, terminal_safe
from .chain import from_to, steps_of, times
from .evidence import Evidence, Layers, is_step, name, names, where
from .remedies import initialise, or_normalise, usual_unit
from .rule import DEPTH, GRADIENT, rule
from .units import STARVED
from .wiring import FADED

# Grades, in powers of ten. An optimiser's step can be clipped, so a growing gradient is allowed more than a fading one.
VANISHES, EXPLODES = 2.4, 2.8
WEAKER = 0.7  # how far below an alarm's grade a remark begins, which is 5 times less
STEADY_STEPS = 3  # the steps from layer to layer that it takes to show a steady change in full
STEEP = 0.6  # a factor of 4 a layer, where PyTorch's own initialisation gives at most 3.5
SHALLOW_SLOPE = 0.3  # a unit whose derivative never passes this shrinks the gradient wherever its inputs lie


@rule("no_gradient", "a gradient of 0", [GRADIENT], STARVED, excused_by_fit=True)
def step_function(evidence: Evidence) -> Finding | None:
    steps = where(evidence.trainable, lambda layer: layer.gradient == 0 and is_step(layer))
    if not steps:
        return None
    last = steps[max(steps)]
    # A model may return its decisions beside its scores, and a weight may have another path to the loss.
    if any(layer.gradient for i, layer in evidence.trainable.items() if i < max(steps)):
        return None
    return Finding(
        "no_gradient",
        tuple(steps),
        f"No gradient passes {names(steps)}, so the weights before it do not learn.",
        f"The function in {name(last)} is a step: its derivative is 0 everywhere, and so is ∂L/∂z there.",
        f"Remove the step in {names(steps)} for training, or use a smooth function in its place.",
    )


@rule("no_gradient", "a gradient of 0", [GRADIENT], STARVED, excused_by_fit=True)
def no_gradient(evidence: Evidence) -> Finding | None:
    measured = where(evidence.trainable, lambda layer: layer.gradient is not None)
    first_live = next((i for i, layer in measured.items() if layer.gradient), len(evidence.layers))
    starved = {i: layer for i, layer in measured.items() if i < first_live}
    if not starved:
        return None
    last = starved[max(starved)]
    if last.role == "output" and last.flat_share == 1:  # which may be confident and right, and has its own rule
        return None
    seen = f"∂L/∂z is exactly 0 in {name(last)}{' and every layer before it' * (len(starved) > 1)}."
    is_alarm = True
    if zeros := evidence.weights.zeros():
        more = f", and in {len(zeros) - 1:,} more" if zeros[1:] else ""
        seen += f" The weights are all 0 in the parameter “{terminal_safe(zeros[-1])}”{more}."
        # A last layer or a branch that starts at 0 gets a gradient itself, and so lets one through from its next step.
        is_alarm = _was_starved(evidence, last)
        remedy = "Nothing, if those weights are meant to start at 0: a gradient passes once they have moved."
        if is_alarm:
            remedy = "Initialise those weights at random, and check that the optimiser is given them."
    elif last.stuck == last.width:
        seen += " Every unit there is flat on every input."
        remedy = f"{initialise({max(starved): last})}, and start the biases at 0."
    elif first_live not in measured and _has_one_class(evidence):
        seen += " The cross-entropy gets one logit, and a softmax over a single value is always 1."
        remedy = "For a yes-or-no answer, use nn.BCEWithLogitsLoss. Or give the last layer one output for each class."
    else:
        before = f"before {name(measured[first_live])}" if first_live in measured else "in the loss too"
        remedy = (
            f"Look after {name(last)}, and {before}, for a step whose derivative is 0: rounding, a sign, a clamp or "
            "a rectifier that is off for every example, or a factor of 0. Remove it, or use a smooth one."
        )
        # A loop does not show its loss, and a hinge loss that has reached 0 gives no gradient either.
        if first_live not in measured and any(each.gradient for then in evidence.earlier for each in then.layers):
            is_alarm, remedy = False, f"Nothing, if the loss has reached 0. {remedy}"
    says = f"No gradient reaches {names(starved)}, so the weights up to there do not learn"
    return Finding(
        "no_gradient", tuple(starved), f"{says}{'.' if is_alarm else ' at this step.'}", seen, remedy, is_alarm
    )


def _has_one_class(evidence: Evidence) -> bool:
    wiring = evidence.wiring
    if not (wiring and wiring.output and wiring.output.width == 1):
        return False
    return any(loss.applies == "softmax" for loss in wiring.losses or ())


def _was_starved(evidence: Evidence, layer: Layer) -> bool:
    """Whether it had no gradient at the last two moments either, which leaves time for a warm-up from a rate of 0."""
    before = evidence.earlier[-2:]
    return sum(any(each.name == layer.name and each.gradient == 0 for each in then.layers) for then in before) == 2


@rule("no_gradient", "a gradient of 0", [GRADIENT], ["identical_units", "dead", *STARVED])
def all_weights_zero(evidence: Evidence) -> Finding | None:
    """Weights of 0 get a gradient only from a signal, and pass none back to the weights that could make one."""
    layers = evidence.hidden
    if not layers or not all(layer.gradient == 0 and layer.low == layer.high == 0 for layer in layers.values()):
        return None
    return Finding(
        "no_gradient",
        tuple(layers),
        f"No gradient reaches {names(layers)}, and no signal either, as when all weights start at 0.",
        "There, every pre-activation z and every ∂L/∂z is exactly 0.",
        f"Start from random weights, in the last layer too. {initialise(layers)}.",
    )


@rule("vanishing_gradient", "a vanishing gradient", [GRADIENT, DEPTH], ["dead", *STARVED], excused_by_fit=True)
def vanishing_gradient(evidence: Evidence) -> Finding | None:
    layers = _chain(evidence)
    if (grade := _grade([*layers.values()], +1)) < VANISHES - WEAKER:
        return None
    unit = usual_unit(layers)
    steepest = float(np.abs(unit.derivative(np.linspace(-4, 4, 81))).max())
    if steepest < SHALLOW_SLOPE:
        remedy = (
            f"{unit.label}’s derivative is at most {number(steepest)}, and each layer multiplies the gradient by it. "
            f"Use ReLU in its place in {names(layers)}, with He (Kaiming) initialisation (nn.init.kaiming_normal_)."
        )
    else:
        remedy = f"The weights are too small to carry a signal or a gradient this far. {initialise(layers)}."
    remedy += or_normalise(evidence)
    if grade >= VANISHES and (steepest < SHALLOW_SLOPE or not _is_drowned(evidence, grade / (len(layers) - 1))):
        return _change("vanishing_gradient", layers, "vanishes", "the first ones hardly learn", remedy)
    remedy = f"Nothing, if the loss falls well. {remedy}"
    return _change("vanishing_gradient", layers, "fades", "the first ones may learn slowly", remedy, is_alarm=False)


@rule("exploding_gradient", "an exploding gradient", [GRADIENT, DEPTH], ["dead"], excused_by_fit=True)
def exploding_gradient(evidence: Evidence) -> Finding | None:
    layers = _chain(evidence)
    if (grade := _grade([*layers.values()], -1)) < EXPLODES - WEAKER:
        return None
    if norms := evidence.weights.norms():
        remedy = (
            f"With {' and '.join(norms)}, smaller weights may not help. "
            f"Use fewer layers, or put residual (skip) connections around {names(layers)}, if they have none."
        )
    else:
        remedy = f"{initialise(layers)}. If they have it already, use fewer layers or residual (skip) connections."
    remedy += " nn.utils.clip_grad_norm_ limits the harm of each step."
    if grade >= EXPLODES:
        return _change("exploding_gradient", layers, "explodes", "no one learning rate suits them all", remedy)
    remedy = f"Nothing, if the loss falls well. {remedy}"
    return _change("exploding_gradient", layers, "rises", "the first ones may learn unsteadily", remedy, is_alarm=False)


def _is_drowned(evidence: Evidence, grade_a_layer: float) -> bool:
    """Whether tiny weights, and not depth, are to blame, and leave only the biases. `constant_output` says so best."""
    output = evidence.wiring and evidence.wiring.output
    return grade_a_layer > STEEP and bool(output and output.variation < CONSTANT and output.before_head < FADED)


def _chain(evidence: Evidence) -> Layers:
    """Layers whose gradient is exactly 0 are left out, since a healthy branch may start so."""
    return where(evidence.chain, lambda layer: bool(layer.gradient))


def _grade(layers: list[Layer], sign: int) -> float:
    """The powers of ten by which the gradient vanishes (sign +1) or explodes (−1), on three signs taken together.

    Their harmonic mean is near the weakest, so no one sign makes an alarm. Far from a remark, it is given as 0.
    """
    # No sign is above the change in the gradient's whole length, which settles it for most networks.
    if len(layers) < 3 or sign * (_log_length(layers[-1]) - _log_length(layers[0])) < VANISHES - WEAKER:
        return 0
    values = [sign * step for step in steps_of([layer.gradient or 0 for layer in layers])]
    # A wide layer shares the same gradient among more values, so the gradient's whole length must change too.
    lengths = [sign * (after - before) for before, after in pairwise(map(_log_length, layers))]
    size = min(sum(values), sum(lengths))
    # What the other steps would add up to, if the largest were like them. A single leap is only a change of scale.
    count = len(lengths)
    steady = (sum(lengths) - max(lengths)) * count / (count - 1) * min(count / STEADY_STEPS, 1)
    # ∂L/∂W is ∂L/∂z times the layer's input, so a signal that changes the other way evens out the updates.
    updates = sum(lengths) + sign * sum(steps_of([_output_size(layers[0]), _output_size(layers[-2])]))
    signs = size, min(steady, sum(lengths)), min(updates, sum(lengths))
    return len(signs) / sum(1 / each for each in signs) if min(signs) > 0 else 0


def _log_length(layer: Layer) -> float:
    return math.log10(layer.gradient or 0) + math.log10(layer.inputs * layer.width) / 2


def _output_size(layer: Layer) -> float:
    """The root mean square of g(z), from the histogram. It is never 0, so that it has a logarithm."""
    start, step, counts, *_ = layer.histogram
    squares = _squares_by_bin(layer.unit, start, step, len(counts))
    return math.sqrt(sum(a * b for a, b in zip(squares, counts, strict=True) if b) / max(sum(counts), 1)) or 1e-300


@lru_cache(maxsize=256)
def _squares_by_bin(unit: Unit, start: float, step: float, bins: int) -> list[float]:
    """A layer's bins seldom change from one step of training to the next."""
    with np.errstate(all="ignore"):
        squares = np.square(unit(start + step * np.arange(0.5, bins)))
    return [0.0 if math.isnan(each) else each for each in squares.tolist()]


def _change(kind: str, layers: Layers, verb: str, effect: str, remedy: str, is_alarm: bool = True) -> Finding:
    gradients = {i: layer.gradient or 0 for i, layer in reversed(layers.items())}
    last, *_, first = gradients.values()
    change = f"shrinks {times(last, first)}" if first < last else f"grows {times(first, last)}"
    each = 10 ** (abs(sum(steps_of([first, last]))) / (len(layers) - 1))
    return Finding(
        kind,
        tuple(layers),
        f"The gradient {verb}: it {change} in backpropagation through {len(layers):,} layers, so {effect}.",
        f"Its magnitude goes from {from_to(layers, gradients, 2)}, by a factor of about {number(each)} a layer.",
        remedy,
        is_alarm,
    )
