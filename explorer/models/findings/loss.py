"""Rules on what the loss is given: the output, and the targets."""

from collections.abc import Sequence

import numpy as np

from ..contents import Finding
from ..wiring import Loss
from ..words import number, percent
from .evidence import Evidence, places, squashes
from .rule import Need, rule
from .units import SATURATED, STARVED
from .wiring import SYMPTOMS, TRACED, wiring_of

LARGE, VERY_LARGE = 30, 1000  # root mean squares of the targets: for a remark, and for an alarm
FAR = 10  # how many times the outputs' size they must have, since a model may scale its output up itself
SLACK = 0.4  # how far noise that is added on purpose, as for a GAN, may take a label outside 0 to 1

LOSS = Need(lambda evidence: evidence.wiring is not None and evidence.wiring.losses is not None, "no loss was given")
LOSS_NAMES = {"softmax": "cross-entropy", "sigmoid": "binary cross-entropy"}


def _losses(evidence: Evidence, given: Sequence[str]) -> list[Loss]:
    return [each for each in wiring_of(evidence).losses or () if each.is_given in given]


@rule("activation_before_loss", "an output that does not suit the loss", [TRACED, LOSS], ["saturated_output"])
def activation_before_loss(evidence: Evidence) -> Finding | None:
    for loss in _losses(evidence, ("softmax", "sigmoid", "linear", "relu", "tanh")):
        given, layers = loss.is_given, tuple(places(evidence, loss.calls))
        if loss.applies == "nothing":
            is_probability = given in ("softmax", "sigmoid")
            return Finding(
                "activation_before_loss",
                layers,
                f"The negative log-likelihood loss takes log-probabilities, but is given "
                f"{'probabilities' if is_probability else 'raw scores'}.",
                f"The result of {'a linear layer' if given == 'linear' else f'a {given}'} goes into nll_loss with no "
                + (
                    "logarithm, so a confident mistake gets almost no gradient."
                    if is_probability
                    else "log-softmax, so the loss falls whenever all the scores rise together."
                ),
                "End the model with its last linear layer and use nn.CrossEntropyLoss, or end it with nn.LogSoftmax.",
            )
        if given in ("softmax", "sigmoid", "tanh"):
            low = -1 if given == "tanh" else 0
            limit = (
                f"Its probabilities stay between {'0.27' if low else '0.5'} and 0.73."
                if loss.applies == "sigmoid"
                else f"No class can become more than {'7.4' if low else '2.7'} times as likely as another."
            )
            return Finding(
                "activation_before_loss",
                layers,
                f"A {given} comes before the {LOSS_NAMES[loss.applies]}, which takes logits: "
                + (f"{given} is applied twice." if given == loss.applies else f"a {loss.applies} follows it."),
                f"The {'second ' * (given == loss.applies)}{loss.applies} receives only values from "
                f"{'−1' if low else 0} to 1. {limit}",
                f"Remove the {'first ' * (given == loss.applies)}{given}, so that the loss gets the last linear "
                f"layer’s result. Apply {loss.applies} only where you need probabilities.",
                is_alarm=given != "tanh",  # which bounds the confidence, but lets the classes separate
            )
    return None


@rule("relu_on_logits", "a ReLU on the logits", [TRACED, LOSS], [*SYMPTOMS, "no_gradient", "dead"])
def relu_on_logits(evidence: Evidence) -> Finding | None:
    loss = next((each for each in _losses(evidence, ("relu", "relu6")) if each.applies != "nothing"), None)
    if loss is None:
        return None
    layers = tuple(places(evidence, loss.calls))
    share = "".join(f" {percent(evidence.layers[i].negative_share)} of them are below 0 now." for i in layers)
    return Finding(
        "relu_on_logits",
        layers,
        "A ReLU stands on the output, so no logit can be negative: "
        + (
            "the predicted probability never falls below 0.5."
            if loss.applies == "sigmoid"
            else "a class whose logit is cut to 0 gets no gradient to raise it."
        ),
        f"The logits pass through a ReLU on their way into the {LOSS_NAMES[loss.applies]}.{share}",
        "Remove that last ReLU. Activation functions belong between the linear layers, and not after the last.",
    )


@rule("softmax_over_batch", "a softmax over the batch", [TRACED], SYMPTOMS)
def softmax_over_batch(evidence: Evidence) -> Finding | None:
    if (shape := wiring_of(evidence).batch_softmax) is None:
        return None
    return Finding(
        "softmax_over_batch",
        (),
        "The last softmax runs over the batch and not over the classes, so each answer depends on the other examples.",
        f"It has dim=0 on scores of the shape {shape}, so the {shape[0]:,} examples share a probability of 1.",
        "Give the softmax or log-softmax the classes’ dimension: dim=1, or dim=-1 if they come last.",
    )


@rule("broadcast_loss", "targets in the wrong shape", [TRACED, LOSS], ["dead", "saturated_output", *STARVED])
def broadcast_loss(evidence: Evidence) -> Finding | None:
    distance = next((each for each in wiring_of(evidence).distances if each.broadcast), None)
    if distance is None:
        return None
    return Finding(
        "broadcast_loss",
        (),
        "The loss compares each output with every example’s target, so the network can learn only the targets’ mean.",
        f"The outputs have the shape {distance.shape} and the targets another, so broadcasting gives differences of "
        f"the shape {distance.broadcast}.",
        "Give both the same shape, as in loss(output, target.view_as(output)).",
    )


@rule("label_range", "labels outside 0 to 1", [TRACED, LOSS], ["dead", "exploding_signal", *STARVED])
def labels_out_of_range(evidence: Evidence) -> Finding | None:
    low, high = evidence.loss.labels or (0, 1)
    if not (low < -SLACK or high > 1 + SLACK):
        return None
    return Finding(
        "label_range",
        (),
        "The labels are not between 0 and 1, so the binary cross-entropy falls without end as the logits grow.",
        f"They run from {number(low, 3)} to {number(high, 3)}.",
        "Make the labels 0 and 1: (y + 1) / 2 for −1 and 1, or y / 255 for a mask. For over two classes, use "
        "nn.CrossEntropyLoss.",
    )


@rule(
    "unscaled_targets",
    "unscaled targets",
    [TRACED, LOSS],
    ["dead", "exploding_signal", "saturated_output", *STARVED],
    excused_by_fit=True,
)
def unscaled_targets(evidence: Evidence) -> Finding | None:
    if evidence.loss.answers is None:
        return None
    outputs, targets = evidence.loss.answers
    with np.errstate(all="ignore"):
        reached, size = (float(np.sqrt(np.mean(np.square(each)))) for each in (outputs, targets))
    if not LARGE < size < np.inf:
        return None
    # Squashing units go to their ends to make a large output, and large errors make SGD diverge.
    has_harmed = any(each.non_finite for each in evidence.layers) or any(
        squashes(each) and each.flat_share > SATURATED for each in evidence.chain.values()
    )
    earlier = (each for then in evidence.earlier[:1] for each in then.findings)
    began_so = any(each.kind == "unscaled_targets" and each.is_alarm for each in earlier)
    if size / FAR < reached < size * FAR and not (has_harmed or began_so):
        return None
    return Finding(
        "unscaled_targets",
        (),
        "The targets are not scaled: they are far larger than the usual initialisations and learning rates assume.",
        f"They run from {number(targets.min(), 3)} to {number(targets.max(), 3)}, with a root mean square of "
        f"{number(size)} where about 1 is usual." + f" That of the outputs is {number(reached)}." * (reached < np.inf),
        "Standardise the targets: subtract their mean over the training set, and divide by their standard deviation. "
        "Undo that on the predictions.",
        is_alarm=size > VERY_LARGE or has_harmed,
    )
