"""The rule on NaN and infinite values, which traces them to where and when they began."""

import math

from ..contents import Finding, Layer
from ..words import counted
from .evidence import Evidence, name, where
from .rule import rule
from .units import STARVED

SYMPTOMS = ("dead", "too_few", "saturated_output", *STARVED)


@rule("non_finite", "NaN and infinite values", explains=SYMPTOMS)
def non_finite(evidence: Evidence) -> Finding | None:
    layers, earlier, step = evidence.layers, evidence.earlier, evidence.step
    faulty = where(dict(enumerate(layers)), _is_broken)
    if not faulty:
        return None
    first, finite = layers, [*earlier]
    while finite and any(map(_is_broken, finite[-1].layers)):
        moment = finite.pop()
        first, step = moment.layers, moment.step
    when, warning, cause = "" if step is None else f", by step {step:,}", "", None
    if finite and step is not None:
        when = f", after step {finite[-1].step:,} and by step {step:,}"
    # By now every weight may be NaN, so the cause shows only in the last finite moment, or the first broken one.
    for moment in earlier[max(len(finite) - 1, 0) : len(finite) + 1]:
        cause = next((each for each in moment.findings if each.kind.startswith("exploding")), None)
        if cause and moment.step is not None:
            warning = f" At step {moment.step:,}: {cause.says}"
            break
    # Values run forwards and gradients backwards.
    if origin := next((layer for layer in first if layer.non_finite), None):
        what, count = "inputs", origin.non_finite
        remedy = "Check the data and the weights before that layer for NaN, and look for a log, root or division of 0. "
    else:
        origin = next(layer for layer in reversed(first) if layer.non_finite_gradients)
        what, count = "gradients", origin.non_finite_gradients
        remedy = "Check the targets for NaN, and look for a log, root or division of 0 from there to the loss. "
    return Finding(
        "non_finite",
        tuple(sorted(faulty, key=lambda i: faulty[i].name != origin.name)),
        f"Some values are NaN or infinite, beginning with the {what} of {name(origin)}{when}.",
        f"There, {count:,} of {origin.inputs * origin.width:,} {what} were not finite. "
        f"Such values now reach {len(faulty):,} of {counted(len(layers), 'layer')}.{warning}",
        cause.remedy if cause else remedy + "If they came on during training, lower the learning rate.",
    )


@rule("non_finite", "NaN and infinite values", explains=SYMPTOMS)
def lasting_overflow(evidence: Evidence) -> Finding | None:
    if not evidence.skipped_steps or any(layer.non_finite for layer in evidence.layers):
        return None
    faulty = where(dict(enumerate(evidence.layers)), _is_broken)
    origin = f"backpropagation reaches {name(faulty[max(faulty)])}" if faulty else "they reach the weights"
    return Finding(
        "non_finite",
        tuple(reversed(faulty)),
        f"The GradScaler has skipped {evidence.skipped_steps:,} steps in a row, so the network is not learning.",
        f"It lowers its scale after each, yet some gradients are still NaN or infinite when {origin}.",
        "Look for a log, root or division of 0 in the loss, and compute the loss in float32. "
        "Or use bfloat16, which has the range of float32 and needs no scaler.",
    )


@rule("non_finite", "NaN and infinite values", explains=SYMPTOMS)
def non_finite_loss(evidence: Evidence) -> Finding | None:
    """A model with no activation function, such as a linear regression, has only its loss to show them."""
    value = evidence.loss.value
    if evidence.layers or value is None or math.isfinite(value):
        return None
    return Finding(
        "non_finite",
        (),
        f"The loss is {'NaN' if math.isnan(value) else 'infinite'}.",
        "The model has no activation function, so there is no layer to trace it to.",
        "If it came on during training, lower the learning rate or standardise the inputs. "
        "If not, check the inputs and the targets for NaN.",
    )


def _is_broken(layer: Layer) -> bool:
    return layer.non_finite + layer.non_finite_gradients > 0
