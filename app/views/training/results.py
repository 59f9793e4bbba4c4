"""Sorts a training run's steps by model, and gives each model its label and colour."""

from dataclasses import dataclass, replace

from explorer import catalogue
from explorer.learning.initialisation import SCHEMES, resolved
from explorer.runs.comparison import GATES
from explorer.unit import Unit, activation

from ...components.charts import DASHED, Name
from ...components.run import Step, Values
from ...components.units import code_of
from ...components.words import plural, short
from ..networks import names_of, units_of

LOWEST, MEDIAN, HIGHEST = range(3)
GATE_NAMES = {label.lower(): label for label in catalogue.GATES}
DOTTED = (2, 4)


@dataclass
class ModelResult:
    unit: Unit
    name: Name
    description: Step  # its entry in the run's first step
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
        """For the snippet: its activation function, and the settings in which models can differ."""
        own = {key: self.description[key] for key in ("depth", "width", "init", "skip", "gated", "dropout")}
        return f"({code_of(self.unit)}, {own})"

    @property
    def divergence_note(self) -> list[str]:
        """A note on diverged seeds, longest wording first, so that a median of fewer seeds is not taken for all."""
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


def _qualifier(description: Step, unit: Unit, settings: Values, has_baseline: bool) -> str:
    """The end of a label, which tells apart models with the same activation function."""
    shape = f" {description['depth']}×{description['width']}" * settings["wide"]
    if not has_baseline:
        return shape
    if settings["rival"] == "no_dropout":
        return shape + " + dropout" * bool(description["dropout"])
    if settings["rival"] == "he":
        return f"{shape} ({SCHEMES[resolved(description['init'], unit)].label})"
    return shape + (" + residual" if description["skip"] else ", plain")


def results_of(steps: list[Step], settings: Values) -> list[ModelResult]:
    descriptions, models = steps[0]["models"], []
    units = [*units_of(settings), *(activation(GATES[gate]) for gate in settings["gated"])]
    originals = {
        (description["unit"], description["gate"]): (unit, name)
        for description, unit, name in zip(descriptions, units, names_of(units), strict=False)
    }
    has_baseline = any(description["variant"] == settings["rival"] for description in descriptions)
    for i, description in enumerate(descriptions):
        unit, original = originals[description["unit"], description["gate"]]
        label = GATE_NAMES.get(description["gate"], original.label) + _qualifier(
            description, unit, settings, has_baseline
        )
        name = replace(original, label=label)
        if i >= len(units):  # a variant keeps its activation function's colour
            name.dash = DASHED if description["variant"] == "wide" else (*DOTTED, *original.dash)
        states = {step["epoch"]: step["states"][i] for step in steps if "states" in step}
        models.append(ModelResult(unit, name, description, states))
    return models
