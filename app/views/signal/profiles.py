"""Sorts a run's steps by network."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.runs.signal import blocks_of
from explorer.unit import Unit

from ...components.charts import Name
from ...components.run import Step, Values
from ...components.words import percent, readable, short
from ..networks import names_of, units_of

DOTTED = (2, 4)
CHAOTIC = 1e11  # a growth at which float64's rounding errors reach the digits on show


@dataclass
class Profile:
    """One network's measurements, layer by layer, from the steps that have arrived."""

    unit: Unit
    name: Name
    skip: bool
    is_reference: bool  # the plain network, beside one with a norm or a skip
    facts: Step = field(default_factory=dict)
    layers: dict[int, Step] = field(default_factory=dict)
    gradients: dict[int, float] = field(default_factory=dict)

    def at(self, layer: int, quantity: str) -> Any:
        return self.gradients.get(layer) if quantity == "gradient" else self.layers.get(layer, {}).get(quantity)

    @property
    def is_chaotic(self) -> bool:
        """Whether rounding errors, which grow as the gradient does, outgrow the signal enough to change its digits."""
        if not (self.gradients.get(1) and self.layers[1]["variance"]):
            return False
        signal_growth = math.sqrt(self.layers[len(self.layers)]["variance"] / self.layers[1]["variance"])
        return self.gradients[1] > CHAOTIC * max(signal_growth, 1)

    def text(self, layer: int, quantity: str) -> str:
        """With only the digits that another computer would also give."""
        value, is_share = self.at(layer, quantity), quantity in ("saturated", "dead")
        if not (value and self.is_chaotic) or (is_share and not 0.01 <= value <= 0.99):
            return percent(value) if is_share else readable(value)
        if is_share:
            return f"≈{value:.0%}"
        return f"≈{short(value, 2)}" if 1e-3 <= value < 100 else f"≈1e{round(math.log10(value)):+d}"

    @property
    def ending(self) -> str:
        if not (at := self.facts.get("exploded_at")):
            return ""
        fate = f"is undefined in layer {at - 1}" if self.facts["undefined"] else f"exploded at layer {at}"
        return f"{self.name.label} {fate}"

    @property
    def outcome(self) -> str:
        born = self.facts.get("born_dead") or {}
        fate = "have a dead layer" if self.skip else "are dead at initialisation"
        odds = f"{percent(born['share'])} of {born['networks']} such networks {fate}." if born.get("share") else ""
        if self.ending:
            return f"{self.ending}."
        if self.is_chaotic:
            return f"{self.name.label} is chaotic: even rounding errors grow until they change its numbers."
        if dead := [i for i, layer in self.layers.items() if layer["dead"] == 1]:
            way_round = ", but the residual connection bypasses it" * self.skip
            return f"{self.name.label} is dead at layer {dead[0]}{way_round}. {odds}".strip()
        return odds and f"{self.name.label}: {odds} This seed's {'has none' if self.skip else 'is not'}."


def profiles_of(steps: list[Step], settings: Values) -> list[Profile]:
    units, norm, skip = units_of(settings), settings["norm"], settings["skip"]
    is_paired = len(blocks_of(norm, skip, settings["compare"])) > 1
    added = "norm" if not skip else "residual" if norm == "none" else "both"
    profiles = []
    for unit, name in zip(units, names_of(units), strict=True):
        profiles.append(
            Profile(unit, replace(name, label=f"{name.label} + {added}") if is_paired else name, skip, False)
        )
        if is_paired:
            profiles.append(Profile(unit, Name(f"{name.label}, plain", name.hue, (*name.dash, *DOTTED)), False, True))
    for step in steps:
        profile = profiles[step["unit"]]
        profile.facts |= step.get("facts", {})
        if "layer" in step:
            profile.layers[len(profile.layers) + 1] = step["layer"]
        elif "gradient" in step:
            profile.gradients[settings["depth"] - len(profile.gradients)] = step["gradient"]
    return profiles


def room_for_names(profiles: list[Profile]) -> float:
    """The right margin, in ems, for the labels at the ends of the lines."""
    return 9 if any(profile.is_reference for profile in profiles) else 7
