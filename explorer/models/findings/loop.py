"""Rules on what a training loop does with its gradients."""

from ..contents import Finding
from .evidence import Evidence
from .rule import Need, rule
from .units import STARVED

LOOP = Need(lambda evidence: evidence.step is not None, "no training loop was watched")
CHECKS = "a missing or misplaced zero_grad"
ORDER = "in this order: optimiser.zero_grad(), loss.backward(), optimiser.step()."


@rule("zero_grad", CHECKS, [LOOP], ["dead", "exploding_signal", "saturated_output", *STARVED])
def never_cleared(evidence: Evidence) -> Finding | None:
    if evidence.clearing != "never" or not evidence.step:
        return None
    return Finding(
        "zero_grad",
        (),
        "The gradients are not cleared between steps, so each update uses the sum of all the earlier ones.",
        "When this step’s backpropagation began, every weight still held a gradient from before the last update.",
        f"Clear the gradients in every step, {ORDER}",
        is_alarm=not evidence.has_learnt,
    )


@rule("zero_grad", CHECKS, [LOOP])
def cleared_too_soon(evidence: Evidence) -> Finding | None:
    if evidence.clearing != "too soon":
        return None
    return Finding(
        "zero_grad",
        (),
        "The gradients are cleared before the optimiser uses them, so the weights never change.",
        "Backpropagation gave the weights a gradient, but each one’s was None or 0 at optimiser.step().",
        f"Make the calls {ORDER}",
    )
