"""Phrases for a scene's `setup`, the line under a figure that states its experiment's settings."""

from collections.abc import Sequence

from explorer.learning.initialisation import SCHEMES, resolved, weight_variance
from explorer.learning.norms import NORMS
from explorer.optimisers import OPTIMISERS
from explorer.unit import Unit

from ..components.run import Values
from ..components.words import listed, plural, short


def optimiser(name: str, rate: float) -> str:
    return f"{OPTIMISERS[name].label}, learning rate {short(rate)}"


def _scheme_for(unit: Unit, init: str) -> str:
    if (scheme := resolved(init, unit)) == "recommended":
        return f"gain {short(weight_variance(scheme, 1, unit, 1, 1) ** 0.5, 3)}"
    return SCHEMES[scheme].label


def initialisation(units: Sequence[Unit], init: str = "auto", gain: float = 1, labels: Sequence[str] = ()) -> str:
    """The scheme that each activation function really gets. `labels` replace the units' own."""
    if init == "gain":
        return f"initial weight variance {short(gain)}/fan-in"
    users: dict[str, list[str]] = {}
    for unit, label in zip(units, labels or [unit.label for unit in units], strict=True):
        users.setdefault(_scheme_for(unit, init), []).append(label)
    if len(users) < 2:
        return "".join(f"{scheme} initialisation" for scheme in users)
    return "initialisation: " + ", ".join(f"{scheme} for {listed(names)}" for scheme, names in users.items())


def size(depth: int, width: int) -> str:
    return f"{plural(depth, 'hidden layer')} of {plural(width, 'unit')}"


def seeds(first: int, count: int = 1) -> str:
    return f"seed {first}" if count == 1 else f"{count} seeds ({first}–{first + count - 1})"


def architecture(settings: Values) -> list[str]:
    """For Signal and Training: the size, and whatever else sets the network apart from a plain one."""
    return [
        size(settings["depth"], settings["width"]),
        NORMS[settings["norm"]].phrase,
        "residual connections" * settings["skip"],
        f"initial bias {short(settings['bias'])}" * bool(settings["bias"]),
    ]
