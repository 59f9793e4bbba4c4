"""Rules on how a recurrent layer's signal and gradient change from step to step. Fading is no fault: it may forget."""

from ..contents import Finding
from ..words import number
from .evidence import Evidence, name
from .rule import GRADIENT, Need, rule

GROWTH = 1000  # the factor by which a size must grow over all steps
LATE_GROWTH = 10  # and over their second half, in which a sum that only accumulates would double
LARGE = 100  # the mean absolute pre-activation that an exploding signal must reach, and its least growth
SMALLER_WEIGHTS = "Initialise the recurrent weights smaller, as nn.init.orthogonal_ does, or use an LSTM or a GRU. "


def _explodes(sizes: dict[int, float], growth: float = GROWTH) -> bool:
    values = [*sizes.values()]
    return len(values) > 2 and values[-1] >= max(growth * values[0], LATE_GROWTH * values[len(values) // 2])


def _from_to(sizes: dict[int, float]) -> str:
    first, *_, last = sizes
    return " to ".join(f"{number(sizes[step], 2)} at time step {step:,}" for step in (first, last))


@rule(
    "exploding_signal",
    "an exploding signal",
    explains=["non_finite", "saturated", "dead", "vanishing_gradient", "exploding_gradient"],
)
def exploding_signal(evidence: Evidence) -> Finding | None:
    for i, layer in enumerate(evidence.layers):
        sizes = {each.step: each.size for each in layer.over_time if each.size}
        if _explodes(sizes, LARGE) and max(sizes.values()) > LARGE:
            last = layer.over_time[-1]
            overflow = f" At time step {last.step:,} it is NaN or infinite." if last.size is None else ""
            return Finding(
                "exploding_signal",
                (i,),
                f"The signal explodes over time in {name(layer)}: each step multiplies it.",
                f"The mean absolute pre-activation goes from {_from_to(sizes)}.{overflow}",
                SMALLER_WEIGHTS + "If it came on during training, lower the learning rate and clip the gradient.",
            )
    return None


RECURRENT = Need(lambda evidence: any(each.is_recurrent for each in evidence.layers), "no layer is recurrent")


@rule("exploding_gradient", "an exploding gradient", [GRADIENT, RECURRENT])
def exploding_gradient(evidence: Evidence) -> Finding | None:
    for i, layer in enumerate(evidence.layers):
        gradients = {each.step: each.gradient for each in reversed(layer.over_time) if each.gradient}
        if layer.role == "hidden" and _explodes(gradients):
            return Finding(
                "exploding_gradient",
                (i,),
                f"The gradient explodes in backpropagation through time in {name(layer)}.",
                f"Its mean absolute value goes from {_from_to(gradients)}.",
                SMALLER_WEIGHTS + "nn.utils.clip_grad_norm_ limits the harm of each step.",
            )
    return None
