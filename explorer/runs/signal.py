"""The run behind the Signal view."""

from typing import Any

from ..learning.initialisation import weight_variance
from ..learning.propagation import HISTOGRAM_REACH, Pass, RandomNetwork, born_dead, mean_field
from .steps import Steps, plain
from .units import units_in

NARROW = 8  # up to this width a whole layer can be dead at birth, so that is counted too
NETWORKS = 400


def signal(
    units: list[str],
    depth: int,
    width: int,
    init: str,
    gain: float,
    bias: float,
    bias_variance: float,
    seed: int,
    **parameters: Any,
) -> Steps:
    """Each step tells more about one unit: its "facts", its next "layer", or the next "gradient" from the top."""
    chosen = units_in(units, parameters)
    for i, unit in enumerate(chosen):
        variance = weight_variance(init, gain, unit, width, width)
        network = RandomNetwork(depth, width, variance, bias_variance, seed, bias)
        journey = Pass(unit, network)

        def step(share: float, i: int = i, **content: Any) -> dict[str, Any]:
            return {"progress": (i + share) / len(chosen), "unit": i, **content}

        variances, gradients = mean_field(unit, network)
        yield step(
            0,
            facts={
                "gain": variance,
                "variance": plain(variances),
                "gradient": plain(gradients),
                "reach": HISTOGRAM_REACH,
            },
        )
        for index, layer in enumerate(journey.forward()):
            content = {name: plain(value, 3 if name == "histogram" else 6) for name, value in layer._asdict().items()}
            yield step(0.7 * index / depth, layer=content)
        for index, size in enumerate(journey.backward()):
            yield step(0.7 + 0.3 * index / depth, gradient=plain(size))
        dead = {"share": born_dead(unit, network, NETWORKS), "networks": NETWORKS} if width <= NARROW else None
        yield step(1, facts={"exploded_at": journey.exploded_at, "undefined": journey.undefined, "born_dead": dead})
