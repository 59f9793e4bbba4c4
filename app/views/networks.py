"""What Signal and Training share: activation functions compared in randomly initialised networks."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import param

from explorer.learning.initialisation import SCHEMES
from explorer.learning.norms import NORMS
from explorer.runs.rows import Rows
from explorer.runs.steps import Steps
from explorer.runs.units import units_in
from explorer.unit import Unit

from ..components.charts import Name
from ..components.controls import Chips, Segments, Slider, Switch
from ..components.layout import Note
from ..components.palette import dashes_of, hue_of
from ..components.run import Run, Values
from ..components.state import choice, count, number, switch
from ..components.units import (
    CLASSIC_UNITS,
    FORMULA_KEYS,
    FORMULA_RUN,
    UNIT_PARAMETERS,
    FormulaState,
    add_unit_parameters,
    units_in_use,
)

CUSTOM = {"init": "gain"}

_FIRST_UNITS = ("relu", "leaky_relu", "prelu", "maxout", "selu", "gelu", "silu", "sigmoid", "tanh")
UNITS = Chips("units", _FIRST_UNITS, opening=CLASSIC_UNITS)
WEIGHTS = [
    Segments("init"),
    Slider("gain", stops="fine", when=CUSTOM),
    Note(
        "A weight's variance is this divided by its layer's fan-in. PyTorch's gain is the square root of this.",
        "control aside",
        name="gain",
        when=CUSTOM,
    ),
    Note(
        "Every weight is 0, or 1/n for n inputs, so in exact arithmetic a layer's units stay copies. At some widths "
        "rounding differs between them, and training can amplify that until they part.",
        "control aside",
        name="init",
        when={"init": [name for name, scheme in SCHEMES.items() if scheme.constant is not None]},
    ),
]
NORM, SKIP = Segments("norm"), Switch("skip")
SHAPE = [Slider("depth"), Slider("width", stops="doubling")]
BIAS = Slider("bias", stops=[-10, -8, -5, -3, -2, -1, -0.5, -0.1, 0, 0.1, 0.2, 0.5, 1, 2])
SEED = Slider("seed", stops=range(20))
ALL_CHARTS = {"all_charts": True}


def labels_of(table: Mapping[str, Any]) -> dict[str, str]:
    """A choice's options, from a table of definitions such as `OPTIMISERS`."""
    return {name: definition.label for name, definition in table.items()}


class RandomWeights(FormulaState):
    init = choice(
        "auto",
        labels_of(SCHEMES),
        "Initialisation",
        "The weights' variance: LeCun 1/n, Xavier 2/(n + m), He 2/n, PyTorch's 1/(3n), or gain/n. `auto` is He for "
        "rectifiers and LeCun for the rest. `recommended` is that with PyTorch's `calculate_gain` for tanh, 25/(9n), "
        "and for leaky ReLU and PReLU. `zero` and `constant` set every weight to 0 or to 1/n.",
        "initialisation",
        also={"suited": "auto", "kaiming": "he", "glorot": "xavier"},
    )
    gain = number(
        1,
        (0.01, 20),
        0.01,
        "Variance gain",
        "With init=gain, a weight's variance times its layer's inputs: the square of PyTorch's gain.",
    )
    bias = number(0, (-10, 2), 0.1, "Initial bias", "The initial value of each hidden bias.")
    norm = choice(
        "none",
        labels_of(NORMS),
        "Normalisation",
        "Standardises each unit over the batch, or each example over its layer.",
        "normalisation",
    )
    skip = switch(False, "Residual connections", "Each layer adds its output to its input.", "residual")
    seed = count(0, (0, 9999), "Seed", "The random draws.")
    all_charts = param.Boolean(
        default=True,
        label="All charts",
        doc="Off leaves only the main chart. Presenting switches it on.",
        metadata={"shows_more": True},
    )


add_unit_parameters(RandomWeights)


def network_runs(compute: Callable[..., Steps], draw: Callable[..., Any], experiment: Values, rows: Rows) -> list[Run]:
    keys = (*experiment, *UNIT_PARAMETERS, *FORMULA_KEYS)
    return [Run(compute, draw, slow=True, keys=keys, narrow=units_in_use, rows=rows, chart_defaults=False), FORMULA_RUN]


def units_of(settings: Values) -> list[Unit]:
    return units_in(settings["units"], settings)


def names_of(units: Sequence[Unit]) -> list[Name]:
    hues = [hue_of(unit.name) for unit in units]
    return [Name(unit.label, hue, dash) for unit, hue, dash in zip(units, hues, dashes_of(hues), strict=True)]
