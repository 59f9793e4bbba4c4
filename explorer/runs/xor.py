"""The run behind the Neuron view's XOR: many random starts at each width."""

import base64
from typing import Any

import numpy as np

from ..learning.xor import OUTCOMES, STARTS, attempt, wilson_interval
from .steps import Steps, plain
from .units import lone_unit, with_fixed_shape

WIDTHS = (1, 2, 3, 4, 6, 8)
PER_UNIT = 500  # weights are sent only to be drawn, as 16-bit counts of 1 / PER_UNIT


def xor_starts(**settings: Any) -> Steps:
    """A step for each width."""
    unit = with_fixed_shape(lone_unit(settings))
    for done, width in enumerate(WIDTHS, 1):
        attempts = attempt(unit, width)
        weights = np.nan_to_num(np.hstack([attempts.lines.reshape(STARTS, -1), attempts.output]))
        counts = np.round(PER_UNIT * weights.clip(-65, 65)).astype("<i2")
        yield {
            "progress": done / len(WIDTHS),
            "width": width,
            "outcomes": "".join(str(OUTCOMES.index(outcome)) for outcome in attempts.outcomes),
            "interval": plain(wilson_interval(attempts.count("learned"), STARTS)),
            "weights": base64.b64encode(counts.tobytes()).decode(),
        }
