"""A race's steps, gathered by racer, and what there is to say of each."""

from dataclasses import dataclass, replace

from explorer import Unit, activation
from explorer.runs.entrants import GATES

from ...components.charts import DASHED, Name
from ...components.palette import SERIES_HUES
from ...components.run import Step, Values
from ...components.units import code_of
from ...components.words import plural, short
from ..networks import SCHEMES, names_of, units_of

LOWEST, MEDIAN, HIGHEST = range(3)
GATE_NAMES = {"glu": "GLU", "reglu": "ReGLU", "geglu": "GEGLU", "swiglu": "SwiGLU"}
DOTTED = (2, 4)


@dataclass
class Racer:
    unit: Unit
    name: Name
    entrant: Step
    states: dict[int, Step]  # by epoch

    def column(self, error: str, which: int = MEDIAN) -> list[float | None]:
        return [state[error][which] for state in self.states.values()]

    def remark(self, epoch: int) -> str:
        state, label = self.states[epoch], self.name.label
        if lost := [at for at in state["diverged"] if at]:
            return f"{label} diverged by epoch {max(lost)}, in {len(lost)} of {plural(len(state['diverged']), 'seed')}."
        alphas = ", ".join(short(alpha, 2) for alpha in state["alpha"])
        return alphas and f"{label}'s α, layer by layer: {alphas}."

    @property
    def code(self) -> str:
        """Its activation, and the settings in which racers can differ."""
        own = {key: self.entrant[key] for key in ("depth", "width", "init", "skip", "gated")}
        return f"({code_of(self.unit)}, {own})"

    @property
    def survival(self) -> list[str]:
        """Wordings, the longest first. A median over fewer seeds must not pass for one over all of them."""
        diverged = self.states[max(self.states)]["diverged"]
        if not (lost := [at for at in diverged if at]):
            return []
        # A line whose seeds have all diverged ends on those that held out longest.
        left = len(diverged) - len(lost) or lost.count(max(lost))
        share = f"{left} of {len(diverged)} seeds"
        wordings = [f"ends on {share}; the first diverged by epoch {min(lost)}", f"ends on {share}", share]
        if left == len(diverged):
            wordings = [f"{'every seed ' * (left > 1)}diverged by epoch {max(lost)}", "diverged"]
        return [f"{self.name.label}: {words}" for words in wordings]


def _qualifier(entrant: Step, settings: Values, has_rival: bool) -> str:
    """What tells it from its twins."""
    shape = f" {entrant['depth']}×{entrant['width']}" * settings["wide"]
    if not has_rival:
        return shape
    if settings["rival"] == "he":
        return f"{shape} ({SCHEMES[entrant['init']]})"
    return shape + (" + skips" if entrant["skip"] else " (no skips)")


def racers_of(steps: list[Step], settings: Values) -> list[Racer]:
    entrants, racers = steps[0]["entrants"], []
    units = [*units_of(settings), *(activation(GATES[gate]) for gate in settings["gated"])]
    firsts = {
        (entrant["unit"], entrant["gate"]): (unit, name)
        for entrant, unit, name in zip(entrants, units, names_of(units), strict=False)
    }
    has_rival = any(entrant["variant"] == settings["rival"] for entrant in entrants)
    for i, entrant in enumerate(entrants):
        unit, first = firsts[entrant["unit"], entrant["gate"]]
        label = GATE_NAMES.get(entrant["gate"], first.label) + _qualifier(entrant, settings, has_rival)
        name = replace(first, label=label)
        # A lone unit's rival gets a colour of its own; among several, it is that unit's dashed twin.
        if i >= len(units) == 1:
            name.hue = [hue for hue in SERIES_HUES if hue != name.hue][i - 1]
        elif i >= len(units):
            name.dash = DASHED if entrant["variant"] == "wide" else (*DOTTED, *first.dash)
        states = {step["epoch"]: step["states"][i] for step in steps if "states" in step}
        racers.append(Racer(unit, name, entrant, states))
    return racers
