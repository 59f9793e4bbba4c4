"""A race's steps, gathered by racer, and what there is to say of each."""

from dataclasses import dataclass

from explorer import Unit

from ...components.charts import DASHED, Name
from ...components.palette import SERIES_HUES
from ...components.run import Step, Values
from ...components.words import plural, short
from ..networks import names_of, units_of

LOWEST, MEDIAN, HIGHEST = range(3)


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


def racers_of(steps: list[Step], settings: Values) -> list[Racer]:
    units, racers = units_of(settings), []
    names = names_of(units)
    for i, entrant in enumerate(steps[0]["entrants"]):
        unit, name = units[i % len(units)], Name(**vars(names[i % len(units)]))
        if settings["wide"]:
            name.label += f" {entrant['depth']}×{entrant['width']}"
        # A lone unit's wide rival gets a colour of its own; among several, it is that unit's dashed twin.
        if i >= len(units) == 1:
            name.hue = next(hue for hue in SERIES_HUES if hue != name.hue)
        elif i >= len(units):
            name.dash = DASHED
        states = {step["epoch"]: step["states"][i] for step in steps if "states" in step}
        racers.append(Racer(unit, name, entrant, states))
    return racers
