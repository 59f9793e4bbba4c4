"""Rules on an activation function that gives the model's output. Flat is fine there, unless it is flat and wrong."""

import numpy as np

from ..contents import Finding, Layer
from ..layer_statistics import FEW_INPUTS
from ..words import counted, number, percent
from .evidence import LEARNT, Evidence, Layers, is_step, name, names, places, squashes, where
from .loss import LOSS
from .remedies import by_onset, called
from .rule import Need, rule
from .units import DEAD, STARVED
from .wiring import TRACED, wiring_of

BLOCKED = 0.2  # the share of the outputs that must be blocked, which is more than a good classifier gets wrong
BLOCKED_IF_PINNED = 0.01  # the same where most units never leave one end, as when a rare class is never predicted
PLAINLY = 0.5  # how far outside the output's range one of a few targets must lie
FAR = np.array([-1e6, 0, 1e6])  # where an activation function is at its bounds, if it has any

OUTPUT_UNIT = Need(
    lambda evidence: any(layer.role == "output" for layer in evidence.layers),
    "the output passes through no squashing activation function",
)


@rule("saturated_output", "a saturated output", [OUTPUT_UNIT], ["dead", *STARVED], excused_by_fit=True)
def saturated_output(evidence: Evidence) -> Finding | None:
    outputs = where(dict(enumerate(evidence.layers)), lambda layer: layer.role == "output" and not layer.non_finite)
    blocked = where(outputs, _is_blocked) if evidence.gradient_from == "loss" else {}
    faulty = blocked or where(outputs, lambda layer: layer.pinned == layer.width and layer.inputs >= FEW_INPUTS)
    if not faulty:
        return None
    worst = max(faulty.values(), key=lambda layer: layer.blocked_share or 0)
    if blocked:
        seen = f"{percent(worst.blocked_share or 0)} of the outputs are at an end that the loss would have them leave"
    else:
        seen = f"each of {counted(worst.width, 'unit')} stays at one end on all {worst.inputs:,} inputs"
    advice = f"Start the weights that feed {names(faulty)} small, and their biases at 0."
    if worst.unit.name == "sigmoid":
        advice += " For targets from 0 to 1, give the logits to nn.BCEWithLogitsLoss, whose gradient does not fade."
    # Where there are targets and none is blocked, the batch may be of one class, or the loss may undo the flatness.
    may_have_targets = evidence.step is not None or evidence.fit is not None
    return Finding(
        "saturated_output",
        tuple(faulty),
        f"The output is saturated: {called(worst.unit)} is flat in {names(faulty)}"
        + (", so hardly any gradient passes back to correct it." if blocked else ", whatever the input."),
        f"In {name(worst)}, {seen}. The pre-activations run from {number(worst.low, 3)} to {number(worst.high, 3)}.",
        by_onset(evidence, advice),
        is_alarm=bool(blocked) or not may_have_targets,
    )


def _predicting(evidence: Evidence) -> Layers:
    """The activation functions whose results a regression loss takes as they are."""
    return places(evidence, [call for each in wiring_of(evidence).distances for call in each.calls])


@rule("dead", "dead units", [TRACED], ["too_few", "saturated_output", *STARVED], excused_by_fit=True)
def dead_output(evidence: Evidence) -> Finding | None:
    """A model that ends in many rectifiers may be a backbone, so without a loss only a single one counts."""
    last = _predicting(evidence) or where(places(evidence, wiring_of(evidence).last), lambda layer: layer.width == 1)
    if not (faulty := where(last, _is_dead)):
        return None
    layer, answers = faulty[max(faulty)], evidence.loss.answers
    which = "Its unit" if layer.width == 1 else f"{layer.dead:,} of its {layer.width:,} units"
    remedy = f"Remove {name(layer)}, so that the last linear layer gives the output."
    if answers is None or answers.targets.min() >= 0:
        remedy += " If the output must be positive, use nn.Softplus there, whose derivative is never 0."
    return Finding(
        "dead",
        tuple(faulty),
        f"The output is dead: {called(layer.unit)} gives 0 in {name(layer)}, and lets no gradient correct that.",
        f"{which} had a derivative of 0 on all {layer.inputs:,} inputs seen. "
        f"The mean pre-activation is {number(layer.mean, 3)}.",
        remedy,
    )


def _is_dead(layer: Layer) -> bool:
    is_sure = layer.enough or (layer.dead == layer.width and layer.inputs >= FEW_INPUTS)
    return layer.dead_share > DEAD and is_sure and not (squashes(layer) or is_step(layer))


@rule("saturated_output", "targets beyond the output’s range", [TRACED, LOSS], ["dead", "unscaled_targets", *STARVED])
def out_of_reach(evidence: Evidence) -> Finding | None:
    """It is an alarm once the targets beyond the range are enough to rule out a fit."""
    last, answers = _predicting(evidence), evidence.loss.answers
    if len(last) != 1 or answers is None:
        return None
    [layer], targets = last.values(), answers.targets
    with np.errstate(all="ignore"):
        values = layer.unit(np.append(FAR, np.linspace(-8, 8, 161)))
        low, high = values.min(), values.max()
        lost = np.square(targets - targets.clip(low, high))
    # Among a few targets, noise alone may put some just outside.
    if not (lost.mean() > LEARNT * targets.var() > 0 and (len(targets) >= FEW_INPUTS or lost.max() > PLAINLY**2)):
        return None
    bounds = [f"{word} {number(round(at, 3))}" for word, at in (("below", low), ("above", high)) if abs(at) < 100]
    return Finding(
        "saturated_output",
        tuple(last),
        f"The output cannot reach the targets: {called(layer.unit)} in {name(layer)} "
        f"gives nothing {' or '.join(bounds)}.",
        f"The targets run from {number(targets.min(), 3)} to {number(targets.max(), 3)}, and "
        f"{percent(np.mean(lost > 0))} of them lie beyond that range.",
        f"Remove {name(layer)}, or scale the targets into its range.",
    )


def _is_blocked(layer: Layer) -> bool:
    return (layer.blocked_share or 0) >= (BLOCKED_IF_PINNED if 2 * (layer.pinned or 0) > layer.width else BLOCKED)
