"""Advice that fits the network at hand: it names the activation functions that are there, and adds no second norm."""

from collections import Counter
from collections.abc import Sequence

from ...unit import Unit
from ..contents import Layer
from .evidence import Evidence, Layers, names, squashes

SHRUNK = 0.3  # the share of the first step's largest spread under which training has shrunk the weights


def usual_unit(layers: Layers) -> Unit:
    return Counter(layer.unit for layer in layers.values()).most_common(1)[0][0]


def called(unit: Unit) -> str:
    """Its label inside a sentence, where tanh has no capital and ReLU keeps its own."""
    return unit.label.lower() if unit.label[1:].islower() else unit.label


def initialise(layers: Layers) -> str:
    """The initialisation that suits these layers' activation function, as a sentence with no full stop."""
    unit = usual_unit(layers)
    if unit.name == "selu":
        scheme = 'LeCun initialisation (nn.init.kaiming_normal_ with nonlinearity="linear")'
    elif squashes(next(layer for layer in layers.values() if layer.unit == unit)):
        scheme = "Xavier (Glorot) initialisation (nn.init.xavier_normal_)"
    else:
        scheme = "He (Kaiming) initialisation (nn.init.kaiming_normal_)"
    return f"Use {scheme}, which suits {called(unit)}, for the weights that feed {names(layers)}"


def or_normalise(evidence: Evidence) -> str:
    """A sentence with a space before it, or nothing if the network is normalised already."""
    return "" if evidence.weights.norms() else " Or normalise the pre-activations there."


def unless_shrunk(evidence: Evidence, if_from_the_start: str) -> str:
    """For weights that are too small. If the loop began well, they were not so at first."""
    if evidence.began_well and _largest_spread(evidence.layers) < SHRUNK * _largest_spread(evidence.earlier[0].layers):
        return "Lower the weight decay or the penalty on the weights, and start again: training has shrunk them."
    return if_from_the_start


def _largest_spread(layers: Sequence[Layer]) -> float:
    return max((each.spread or 0 for each in layers), default=0)


def by_onset(evidence: Evidence, if_from_the_start: str) -> str:
    """A loop shows whether the network began well, and so whether its steps or its initialisation are to blame."""
    if evidence.step is None:
        otherwise = f"If it is so from the start, {if_from_the_start[0].lower()}{if_from_the_start[1:]}"
        return f"If the network has been trained, lower the learning rate and start again. {otherwise}"
    if evidence.began_well:
        began = f"There was no alarm at step {evidence.earlier[0].step or 0:,}"
        return f"Lower the learning rate and start again. {began}, so training brought this on."
    return if_from_the_start
