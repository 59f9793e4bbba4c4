"""What Signal and Training share: units side by side, in networks that start from random weights."""

from collections.abc import Mapping
from typing import Any

import param

from explorer.learning.initialisation import SCHEMES

from ..frame.state import choice, count, number
from ..parts.controls import Control, formula, round_stops, segments, slider
from ..parts.units import (
    FORMULA_KEYS,
    FORMULA_RUN,
    UNIT_PARAMETERS,
    add_formula,
    add_unit_parameters,
    unit_chips,
    unit_sliders,
)

FIRST_CHIPS = ("relu", "leaky_relu", "prelu", "maxout", "selu", "sigmoid", "tanh")


class RandomWeights(param.Parameterized):
    init = choice(
        "auto",
        SCHEMES,
        "Weights",
        "Their variance: LeCun 1/n, Xavier 2/(n + m), He 2/n, gain/n, or He for rectifiers and LeCun for the rest.",
        "initialisation",
    )
    gain = number(
        1,
        (0.01, 20),
        0.01,
        "Variance gain",
        "With init=gain, a weight's variance times its layer's inputs: the square of PyTorch's gain.",
    )
    bias = number(0, (-10, 2), 0.1, "Bias", "Where each hidden bias starts.")
    seed = count(0, (0, 9999), "Seed", "The random draws.")


add_unit_parameters(RandomWeights)
add_formula(RandomWeights)


def network_runs(run: str, preset: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    return {run: (*preset, *UNIT_PARAMETERS, *FORMULA_KEYS), **FORMULA_RUN}


def network_controls(state: type[param.Parameterized]) -> list[Control]:
    parameters: Any = state.param
    return [
        unit_chips(parameters.units, first=FIRST_CHIPS),
        formula(parameters.formula),
        segments(parameters.init),
        slider(parameters.gain, stops=round_stops(parameters.gain, fine=True)),
        slider(parameters.bias, stops=[-10, -8, -5, -3, -2, -1, -0.5, -0.1, 0, 0.1, 0.2, 0.5, 1, 2]),
        slider(parameters.depth),
        slider(parameters.width, stops=powers_of_two(parameters.width)),
        slider(parameters.seed, stops=list(range(20))),
        *unit_sliders(state),
    ]


def powers_of_two(parameter: Any) -> list[int]:
    return [2**power for power in range(parameter.bounds[1].bit_length())]
