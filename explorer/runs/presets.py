"""Settings that the views offer with one click, and that the claims are checked on."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Preset(NamedTuple):
    title: str
    values: Mapping[str, Any]
    note: str = ""  # what to look for


def _presets(base: Mapping[str, Any], **entries: tuple[str, str, Mapping[str, Any]]) -> dict[str, Preset]:
    return {name: Preset(title, {**base, **values}, note) for name, (title, note, values) in entries.items()}


SIGNAL = _presets(
    {"depth": 30, "width": 256, "init": "auto", "gain": 1, "bias": 0, "bias_variance": 0, "seed": 0},
    vanishing=(
        "Vanishing gradient",
        "Follow each gradient from the last layer back to the first.",
        {"units": ["sigmoid", "tanh", "relu"]},
    ),
    xavier=(
        "ReLU, Xavier",
        "ReLU drops half of its input's power at every layer.",
        {"units": ["relu", "identity"], "init": "xavier"},
    ),
    he=("ReLU, He", "Twice the weight variance makes up for that half.", {"units": ["relu", "identity"], "init": "he"}),
    selu=(
        "SELU's fixed point",
        "Which variance stays at 1, with no normalisation layer?",
        {"units": ["selu", "elu", "tanh"], "elu.alpha": 1, "init": "lecun", "depth": 50},
    ),
    edge=(
        "Edge of chaos",
        "At this weight variance tanh's gradient neither grows nor fades.",
        {"units": ["tanh"], "init": "gain", "gain": 1.76095, "bias_variance": 0.05, "depth": 100},
    ),
    chaos=(
        "Past the edge",
        "With larger weights tanh saturates, and yet its gradient grows.",
        {"units": ["tanh", "relu"], "init": "gain", "gain": 16, "bias_variance": 0.05, "depth": 100},
    ),
    born_dead=(
        "Born dead",
        "One dead layer stops a narrow network. Try other seeds.",
        {"units": ["relu", "leaky_relu"], "leaky_relu.alpha": 0.1, "width": 2, "depth": 10},
    ),
    bias=(
        "Bias 0.1",
        "The same narrow networks, started with a small positive bias.",
        {"units": ["relu", "leaky_relu"], "leaky_relu.alpha": 0.1, "width": 2, "depth": 10, "bias": 0.1},
    ),
)

_DEEP_OR_WIDE = {"units": ["relu"], "wide": True, "width": 16, "optimiser": "adam", "rate": 0.02, "anneal": True}
_DEEP_OR_WIDE |= {"batch": 64, "epochs": 300}

TRAINING = _presets(
    {"data": "digits", "depth": 4, "width": 32, "wide": False, "init": "auto", "gain": 1, "bias": 0}
    | {"optimiser": "sgd", "rate": 0.1, "anneal": False, "batch": 32, "decay": 0, "epochs": 30, "seed": 0, "seeds": 5},
    classic=(
        "Sigmoid, tanh, ReLU",
        "How much gradient reaches layer 1 at the start?",
        {"units": ["sigmoid", "tanh", "relu"]},
    ),
    softplus=("Softplus", "Does a smooth ReLU learn faster?", {"units": ["softplus", "relu"]}),
    unusual=("cos and RBF", "Two units that nobody would pick.", {"units": ["cos", "rbf", "relu"], "rbf.sigma": 1}),
    learned=(
        "Learned shapes",
        "PReLU learns its α, and maxout its lines.",
        {"units": ["prelu", "maxout", "relu"], "prelu.alpha": 0.25, "maxout.k": 2},
    ),
    dying=(
        "Dying ReLUs",
        "A large rate knocks units off, and few come back.",
        {"units": ["relu", "leaky_relu"], "leaky_relu.alpha": 0.01, "depth": 3, "optimiser": "adam", "rate": 0.1},
    ),
    rescue=(
        "Leaky rescue",
        "Every unit starts switched off.",
        {
            "units": ["relu", "leaky_relu"],
            "leaky_relu.alpha": 0.01,
            "depth": 1,
            "bias": -8,
            "optimiser": "adam",
            "rate": 0.01,
        },
    ),
    linear=(
        "Small tanh",
        "While its weights are small, tanh is nearly the identity.",
        {"units": ["tanh", "identity"], "depth": 2, "init": "gain", "gain": 0.1, "rate": 0.01},
    ),
    spirals=(
        "Spirals",
        "Each unit leaves its own shape in the boundary.",
        {
            "units": ["relu", "tanh", "identity"],
            "data": "spirals",
            "depth": 3,
            "width": 16,
            "optimiser": "adam",
            "rate": 0.01,
            "epochs": 120,
        },
    ),
    ripple=(
        "Deep or wide: ripple",
        "Equal parameters, on a wave of a distance: a composition.",
        _DEEP_OR_WIDE | {"data": "ripple"},
    ),
    wide=("Deep or wide: digits", "Equal parameters, on the digits.", {"units": ["relu"], "wide": True, "width": 16}),
    forgetting=(
        "Forgetting",
        "Halfway, the pixels are shuffled. The test stays on the first task.",
        {"units": ["relu", "maxout", "abs"], "maxout.k": 2, "data": "tasks", "depth": 2, "epochs": 40},
    ),
)
