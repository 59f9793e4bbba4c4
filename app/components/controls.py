"""Controls, each for one key of the state, from which it takes its label and bounds.

They are native inputs, which have the names, roles and keys that stock widgets lack.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from .layout import Part
from .schema import Field

MOST_SEGMENTS = 5
MOST_CHIPS = 12


@dataclass
class Control(Part):
    name: str = ""


@dataclass
class Slider(Control):
    """A number to drag or type. `stops` spaces the track unevenly, and `marks` are values with a button each."""

    hue: str = "muted"
    stops: Sequence[float] | Literal["round", "fine", "doubling"] = ()
    marks: Mapping[float, str] = field(default_factory=dict)

    def stops_in(self, key: Field) -> Sequence[float]:
        low, high = key["bounds"]
        if self.stops == "doubling":
            return [2**power for power in range(high.bit_length())]
        if not isinstance(self.stops, str):
            return self.stops
        digits = (1, 1.2, 1.5, 1.7, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9) if self.stops == "fine" else (1, 2, 3, 5)
        found = (float(f"{digit}e{power}") for power in range(-5, 5) for digit in digits)
        fitting = (stop for stop in found if low < stop < high and (stop.is_integer() or key["kind"] != "count"))
        return sorted({low, high, *fitting})


@dataclass
class Typed(Control):
    """Any value, typed as in a link."""

    label: str = ""


@dataclass
class Switch(Control):
    pass


@dataclass
class Segments(Control):
    """One of a few choices, side by side."""

    tabs: bool = False


@dataclass
class Chips(Control):
    """Toggles for a list, or for one choice. If `first` names some, the rest wait behind "more"."""

    first: Collection[str] = ()
    sets: Mapping[str, Sequence[str]] = field(default_factory=dict)  # that one click selects


@dataclass
class FormulaBox(Control):
    name: str = "formula"


def control_for(name: str, key: Field) -> Control:
    """What suits a key that its view gives no control."""
    if key["kind"] == "choice" and len(key["options"]) <= MOST_SEGMENTS:
        return Segments(name)
    if len(key.get("options", ())) > MOST_CHIPS:
        chosen = key["default"] if key["kind"] == "list" else [key["default"]]
        return Chips(name, [*key["options"][: MOST_CHIPS // 2], *chosen])
    kinds = {"number": Slider, "count": Slider, "switch": Switch, "choice": Chips, "list": Chips, "formula": FormulaBox}
    return kinds.get(key["kind"], Typed)(name)
