"""The run behind the Signal view."""

from itertools import product
from typing import Any

from ..learning.mean_field import mean_field
from ..learning.propagation import HISTOGRAM_REACH, LayerSignal, Pass, born_dead
from ..learning.random_network import RandomNetwork
from ..unit import Unit
from .steps import Steps, plain
from .units import units_in

NARROW = 8  # up to this width a whole layer can be dead at birth, so that is counted too
NETWORKS = 400


def blocks_of(norm: str, skip: bool, compare: bool) -> list[tuple[str, bool]]:
    """The norm and the skip of each network that an activation runs in."""
    return list(dict.fromkeys([(norm, skip), *[("none", False)] * compare]))


def _told(layer: LayerSignal) -> dict[str, Any]:
    numbers = layer._asdict()
    rows = ["".join(map(str, row)) for row in numbers.pop("unit_map").tolist()]  # a digit for each unit
    return {name: plain(value, 3 if name == "histogram" else 6) for name, value in numbers.items()} | {"unit_map": rows}


def _many(unit: Unit, network: RandomNetwork) -> dict[str, Any]:
    dead_at = born_dead(unit, network, NETWORKS)
    return {"share": float((dead_at > 0).mean()), "networks": NETWORKS, "dead_at": dead_at.tolist()}


def signal(
    units: list[str],
    depth: int,
    width: int,
    init: str,
    gain: float,
    bias: float,
    bias_variance: float,
    seed: int,
    norm: str = "none",
    skip: bool = False,
    compare: bool = False,
    **parameters: Any,
) -> Steps:
    """Each step tells more about one network: its "facts", its next "layer", or the next "gradient" from the top."""
    chosen = list(product(units_in(units, parameters), blocks_of(norm, skip, compare)))
    for i, (unit, block) in enumerate(chosen):
        network = RandomNetwork(depth, width, gain, bias_variance, seed, bias, norm=block[0], skip=block[1])
        network = network.initialised(init, unit)
        journey = Pass(unit, network)

        def step(share: float, i: int = i, **content: Any) -> dict[str, Any]:
            return {"progress": (i + share) / len(chosen), "unit": i, **content}

        variances, gradients = mean_field(unit, network)
        yield step(
            0,
            facts={
                "gain": network.weight_variance,
                "variance": plain(variances),
                "gradient": plain(gradients),
                "reach": HISTOGRAM_REACH,
            },
        )
        for index, layer in enumerate(journey.forward()):
            yield step(0.7 * index / depth, layer=_told(layer))
        for index, size in enumerate(journey.backward()):
            yield step(0.7 + 0.3 * index / depth, gradient=plain(size))
        dead = _many(unit, network) if width <= NARROW else None
        yield step(1, facts={"exploded_at": journey.exploded_at, "undefined": journey.undefined, "born_dead": dead})
