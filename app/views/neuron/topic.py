"""What each of the Neuron view's topics declares."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...components.layout import Note, Part
from ...components.run import Run
from ...components.state import choice
from ...components.units import FORMULA_KEYS, UNIT_PARAMETERS, FormulaState, add_unit_parameters, unit_choice
from ...components.view import Preset, Sweep

TITLES = {"unit": "One unit", "chain": "Chain rule", "xor": "XOR", "network": "Network"}
ACTIVATION_KEYS = ("unit", *UNIT_PARAMETERS, *FORMULA_KEYS)  # for a run, with narrow=units_in_use


class TopicState(FormulaState):
    """What all topics share. Each adds its own keys."""

    topic = choice("unit", TITLES, "Topic", "Which of the four figures.")
    unit = unit_choice("relu", "Activation", "Every unit's activation, unless a formula is given.")


add_unit_parameters(TopicState)


@dataclass
class Topic:
    """As in a `View`. The view shows the parts only under their own tab; a run or a sweep must say so itself."""

    question: str
    hint: str
    figure: Sequence[Part]
    controls: Sequence[Part]  # before the choice of activation
    settings: Sequence[Part] = ()  # after it, one click away
    toolbar: Sequence[Part] = ()
    notes: Sequence[Note] = ()
    presets: Mapping[str, Preset] = field(default_factory=dict)
    pages: Mapping[str, Sequence[str]] = field(default_factory=dict)
    essentials: Sequence[str] = ()
    runs: Sequence[Run] = ()
    sweeps: Sequence[Sweep] = ()
    facts: Sequence[str] = ()
    data: Any = None
