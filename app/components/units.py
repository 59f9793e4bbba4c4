"""State parameters and controls for choosing units, setting their parameters and typing one's own."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import param

from explorer import checks
from explorer.catalogue import DEFINITIONS, SPELLINGS
from explorer.definition import Definition, Parameter
from explorer.formula.tokens import MAX_LENGTH
from explorer.formula.unit import from_formula
from explorer.runs.formula import compiled
from explorer.unit import Unit

from .controls import Slider
from .palette import UNIT_HUES
from .run import Run, Values
from .state import Choice, Choices, Copied, State

# The chips that show before "more" is pressed.
FIRST_UNITS = (
    "relu", "leaky_relu", "prelu", "abs", "maxout", "elu", "selu", "gelu", "silu",
    "sigmoid", "tanh", "hard_tanh", "softplus", "rbf", "cos", "identity",
)  # fmt: skip
CLASSIC_UNITS = ("relu", "sigmoid", "tanh")
ORDER = [*FIRST_UNITS, *(name for name in DEFINITIONS if name not in FIRST_UNITS)]
SETS = {
    family.capitalize(): [name for name in ORDER if DEFINITIONS[name].family == family]
    for family in ("rectifiers", "sigmoidal", "modern")
} | {"All": ORDER, "None": []}

# Every unit's parameters, by their key in a link.
UNIT_PARAMETERS = {
    f"{name}.{parameter.name}": (DEFINITIONS[name], parameter)
    for name in ORDER
    for parameter in DEFINITIONS[name].parameters
}
FORMULA_KEYS = ("formula", "formula.parameters")
FORMULA_RUN = Run(compiled, when=None, name="formula")
FORMULA_BOUNDS = (-1000, 1000)


def _titled(names: Sequence[str]) -> dict[str, str]:
    return {DEFINITIONS[name].label: name for name in names}


def unit_list(
    default: Sequence[str], doc: str = "", most: int | None = None, label: str = "Activation functions"
) -> Choices:
    metadata = {"spellings": SPELLINGS, "aliases": ("show", "units", "unit"), "most": most}
    return Choices(default=list(default), objects=_titled(ORDER), label=label, doc=doc, metadata=metadata)


def unit_choice(
    default: str,
    label: str = "Activation function",
    doc: str = "",
    among: Sequence[str] = ORDER,
    or_formula: bool = False,
) -> Choice:
    """With `or_formula`, a typed formula takes its place, and choosing an activation switches the formula off."""
    spellings = {spelling: name for spelling, name in SPELLINGS.items() if name in among}
    metadata = {"spellings": spellings, "or_formula": or_formula}
    return Choice(default=default, objects=_titled(among), label=label, doc=doc, metadata=metadata)


class _Formula(param.String):
    def __set__(self, state: Any, text: Any) -> None:
        if text != "":
            from_formula(text)
        super().__set__(state, text)


class _FormulaParameters(Copied, param.Dict):
    def __set__(self, state: Any, values: Any) -> None:
        if not isinstance(values, Mapping) or not all(isinstance(name, str) for name in values):
            raise ValueError(f"formula_parameters must be a dict such as {{'beta': 2}}, not {values!r}.")
        super().__set__(state, {name: checks.number(name, value, *FORMULA_BOUNDS) for name, value in values.items()})


class FormulaState(State):
    formula = _Formula(
        default="", label="Your formula", doc=f"An activation function of your own, in up to {MAX_LENGTH} characters."
    )
    formula_off = param.String(default="", doc="A formula that is switched off, and waits in its box.")
    formula_parameters = _FormulaParameters(
        default={},
        doc="Its parameters, each under a key of its own such as `formula.beta`.",
        metadata={"key": "formula.parameters", "bounds": FORMULA_BOUNDS},
    )


def add_unit_parameters(state: type[State], aliases: Mapping[str, tuple[str, ...]] | None = None) -> None:
    """Gives the state a key for each parameter in the catalogue. A link's prelu.alpha is prelu_alpha."""
    for key, (unit, parameter) in UNIT_PARAMETERS.items():
        more = (aliases or {}).get(key, ())
        state.param.add_parameter(key.replace(".", "_"), _unit_parameter(key, unit, parameter, more))


def _unit_parameter(key: str, unit: Definition, parameter: Parameter, aliases: tuple[str, ...]) -> param.Number:
    spelled = [
        f"{unit_name}.{name}"
        for unit_name in (unit.name, *unit.aliases)
        for name in (parameter.name, parameter.symbol, *parameter.aliases)
    ]
    kind: type[param.Number] = param.Integer if parameter.is_count else param.Number
    return kind(
        default=parameter.default,
        bounds=parameter.slider,
        step=1 if parameter.is_count else 0.01,
        label=f"{unit.label} {parameter.meaning} {parameter.symbol}",
        doc=f"{unit.label}'s {parameter.symbol}.",
        metadata={"key": key, "aliases": (*spelled, *aliases)},
    )


def unit_sliders(listed_in: str, but: Collection[str] = ()) -> list[Slider]:
    """Each unit's sliders, shown while it is in that list."""
    return [
        Slider(key, UNIT_HUES[unit.name], when={listed_in: unit.name})
        for key, (unit, _) in UNIT_PARAMETERS.items()
        if key not in but
    ]


def units_in_use(settings: Values) -> Values:
    """Drops the parameters of activations that are off, and the key `unit` if a formula replaces it."""
    in_use = [*settings.get("units", ()), "formula" if settings["formula"] else settings.get("unit")]
    return {
        key: value
        for key, value in settings.items()
        if (key.partition(".")[0] in in_use if "." in key else key != "unit" or not settings["formula"])
    }


def code_of(unit: Unit) -> str:
    return f"explorer.{unit!r}"
