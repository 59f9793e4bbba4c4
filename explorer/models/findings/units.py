"""Rules on the hidden units of one layer: dead, saturated, identical or seldom active."""

from collections.abc import Sequence

from ...analysis.flat import THRESHOLD
from ..contents import Finding, Layer
from ..layer_statistics import FEW_INPUTS, MIN_INPUTS, RARE, is_enough
from ..words import counted, number, percent
from .evidence import Evidence, Layers, name, names, places, squashes, where
from .remedies import by_onset, called, initialise, or_normalise
from .rule import HIDDEN_LAYER, rule

DEAD = 0.5  # the share of a layer's units that must be dead for an alarm
NEARLY_ALL = 0.9  # the share from which too few are left, unless the network fits
GENTLE = -1  # a mean pre-activation above which no large step or bias has pushed the units away
USEFUL = 0.75  # the share of a constant answer's loss under which the live units are seen to work
MOSTLY_NEGATIVE = 0.75  # the share of inputs below 0, or of dead units, from which dead units count as a cause
ALREADY_DEAD = 0.75  # the share of the dead units that a loop must begin with, for its steps not to be blamed
SPARSE = 0.8  # the share of a layer's inputs that must be below 0
SATURATED = 2 / 3  # the share of a layer's inputs that must be flat
SATURATED_MEMORY = 0.9  # the same in a gated recurrent cell, which holds a value by saturating
FEWEST_VALUES = 16  # of a layer, over all its units, for their flat share to count
STUCK = 0.9  # the share of a layer's units that must be flat on every input

# What follows where units pass little or nothing on, forwards or backwards.
STARVED = (
    "saturated",
    "no_gradient",
    "constant_output",
    "vanishing_signal",
    "vanishing_gradient",
    "exploding_gradient",
)


@rule("identical_units", "identical units", [HIDDEN_LAYER], ["dead", "exploding_signal", "saturated_output", *STARVED])
def identical_units(evidence: Evidence) -> Finding | None:
    faulty = where(evidence.hidden, lambda layer: bool(layer.identical))
    # After a dead layer, every unit gets its bias and nothing else, whatever its weights.
    if min(evidence.hidden) not in faulty and all(layer.low == layer.high for layer in faulty.values()):
        return None
    first = next(iter(faulty.values()))
    return Finding(
        "identical_units",
        tuple(faulty),
        f"The units of {names(faulty)} are identical, so a whole layer does the work of one unit.",
        f"In {name(first)}, all {first.width:,} units get the same pre-activation"
        + ("." if first.gradient is None else " and the same gradient, so a step changes them all alike."),
        f"Break the symmetry with random weights, not a constant. {initialise(faulty)}.",
    )


@rule("dead", "dead units", [HIDDEN_LAYER], ["too_few", *STARVED], excused_by_fit=True)
def dead(evidence: Evidence) -> Finding | None:
    """Units that were pushed below 0, and so are a cause."""
    faulty = _dead_layers(evidence)
    if not any(map(_is_mostly_negative, faulty.values())):
        return None
    unit = called(next(iter(faulty.values())).unit)
    advice = f"Start the biases that feed {names(faulty)} at 0, and centre the network’s inputs."
    remedy = _by_onset_of_death(evidence, faulty, advice)
    found = _dead(evidence, faulty, f"{remedy} Or replace {unit} there with leaky ReLU, whose derivative is never 0.")
    if _are_bypassed(evidence, faulty):
        return _only_a_remark(found, "A skip connection goes around them, from one live layer to another.")
    if _can_be_spared(evidence, faulty):
        return _only_a_remark(found, "Ordinary training can lose that many, and the rest may be enough.")
    return found


def _can_be_spared(evidence: Evidence, faulty: Layers) -> bool:
    """On noisy data no loss shows a fit, and a network can reach the best one with three quarters of its units dead."""
    if any(layer.dead_share >= NEARLY_ALL for layer in faulty.values()):
        return False
    is_gentle = all((layer.mean or 0) > GENTLE for layer in faulty.values())
    return is_gentle or (evidence.fit is not None and evidence.fit.since is None and evidence.fit.share < USEFUL)


def _are_bypassed(evidence: Evidence, faulty: Layers) -> bool:
    """Whether a whole network is left without them, as in a U-Net, whose outer layers learn first."""
    trunk = places(evidence, evidence.wiring.trunk if evidence.wiring else ()).keys() & evidence.hidden.keys()
    is_inside = min(trunk, default=0) < min(faulty) and max(faulty) < max(trunk, default=0)
    return is_inside and trunk.isdisjoint(faulty) and all(each.dead < each.width for each in faulty.values())


def _only_a_remark(found: Finding, why: str) -> Finding:
    remedy = f"Nothing, if the network learns well. {found.remedy}"
    return found._replace(evidence=f"{found.evidence} {why}", remedy=remedy, is_alarm=False)


@rule("dead", "dead units", [HIDDEN_LAYER], excused_by_fit=True)
def silenced(evidence: Evidence) -> Finding | None:
    """Inputs that hardly vary also silence about half of the units. If that does harm, another rule names the cause."""
    if not (faulty := _dead_layers(evidence)):
        return None
    advice = f"{initialise(evidence.hidden)}, and start the biases at 0.{or_normalise(evidence)}"
    found = _dead(evidence, faulty, _by_onset_of_death(evidence, faulty, advice))
    return _only_a_remark(found, "The other units are active on most inputs, as happens where those vary little.")


def _by_onset_of_death(evidence: Evidence, faulty: Layers, if_from_the_start: str) -> str:
    """A loop's first batch may raise no alarm only because it is small, or just short of the threshold."""
    at_first = {layer.name: layer.dead for moment in evidence.earlier[:1] for layer in moment.layers}
    if all(at_first.get(layer.name, 0) >= ALREADY_DEAD * layer.dead for layer in faulty.values()):
        return if_from_the_start
    return by_onset(evidence, if_from_the_start)


def _is_mostly_negative(layer: Layer) -> bool:
    return layer.negative_share >= MOSTLY_NEGATIVE or layer.dead_share >= MOSTLY_NEGATIVE


def _dead_layers(evidence: Evidence) -> Layers:
    return {
        i: layer
        for i, layer in evidence.hidden.items()
        if layer.dead_share > DEAD and not squashes(layer) and (layer.enough or _lasting_inputs(evidence, i))
    }


def _lasting_inputs(evidence: Evidence, i: int) -> int:
    """How many inputs layer i saw over the latest run of moments in which most of its units were silent.

    It is 0 unless the last batch alone is small, and those batches together are enough to call the units dead.
    """
    moments: list[Sequence[Layer]] = [*(each.layers for each in evidence.earlier), evidence.layers]
    now, inputs = evidence.layers[i], 0
    for layers in reversed(moments):
        then = layers[i] if i < len(layers) else None
        if not (
            then and then.name == now.name and then.dead_share > DEAD and is_enough(MIN_INPUTS, then.dead, then.rare)
        ):
            break
        inputs += then.inputs
    return inputs if now.inputs < MIN_INPUTS <= inputs else 0


def _dead(evidence: Evidence, faulty: Layers, remedy: str) -> Finding:
    at, worst = max(faulty.items(), key=lambda each: each[1].dead_share)
    lasting = _lasting_inputs(evidence, at)
    again = f" So had most of them in each of the last batches, {lasting:,} inputs in all." if lasting else ""
    how_many = "All" if all(layer.dead == layer.width for layer in faulty.values()) else "Most"
    return Finding(
        "dead",
        tuple(faulty),
        f"{how_many} units are dead in {names(faulty)}: no gradient passes a dead unit, so it cannot learn.",
        f"In {name(worst)}, {worst.dead:,} of {counted(worst.width, 'unit')} had a derivative of 0 on all "
        f"{worst.inputs:,} inputs seen.{again} The mean pre-activation is {number(worst.mean, 3)}."
        f"{_why_a_gradient_is_left(faulty)}",
        remedy,
    )


def _why_a_gradient_is_left(faulty: Layers) -> str:
    live = where(faulty, lambda layer: bool(layer.gradient))
    partly = where(live, lambda layer: layer.dead < layer.width)
    wholly = where(live, lambda layer: layer.dead == layer.width)
    reasons = (
        (partly, "is that of the units that are still alive"),
        (wholly, "comes by a path around the units, such as a residual connection"),
    )
    return "".join(f" The gradient in {names(layers)} {reason}." for layers, reason in reasons if layers)


@rule("too_few", "dead units", [HIDDEN_LAYER])
def too_few(evidence: Evidence) -> Finding | None:
    """More inputs can only show fewer dead units, so it matters only where there are enough of them for an alarm."""
    unsure = {
        i: layer
        for i, layer in evidence.hidden.items()
        if layer.dead_share > DEAD and not (layer.enough or _lasting_inputs(evidence, i))
    }
    if not unsure:
        return None
    worst = max(unsure.values(), key=lambda layer: layer.dead_share)
    why = (
        f"It takes at least {MIN_INPUTS} to tell."
        if worst.inputs < MIN_INPUTS
        else f"Another {worst.rare:,} were active on {RARE} or fewer, so more inputs may well activate them."
    )
    return Finding(
        "too_few",
        tuple(unsure),
        f"There are too few inputs to tell whether the inactive units of {names(unsure)} are dead.",
        f"In {name(worst)}, {worst.dead:,} of {counted(worst.width, 'unit')} had a derivative of 0 on the "
        f"{counted(worst.inputs, 'input')} seen. {why}",
        "Inspect more examples, and more varied ones. A whole loader takes no more memory than a batch."
        if evidence.step is None
        else "watch sees one batch at a time. After the loop, call explorer.inspect(model, loader) to see them all.",
        is_alarm=False,
    )


@rule("sparse", "dead units", [HIDDEN_LAYER])
def sparse(evidence: Evidence) -> Finding | None:
    found = where(
        evidence.hidden,
        lambda layer: layer.negative_share >= SPARSE and layer.dead_share <= DEAD and not squashes(layer),
    )
    if not found:
        return None
    most = max(found.values(), key=lambda layer: layer.negative_share)
    return Finding(
        "sparse",
        tuple(found),
        f"Few units are active at a time in {names(found)}. Such sparsity is usual in a healthy trained network.",
        f"In {name(most)}, {percent(most.negative_share)} of the pre-activations are below 0, yet "
        f"{most.width - most.stuck:,} of {counted(most.width, 'unit')} leave the flat region on some input.",
        "Nothing, as long as the loss falls.",
        is_alarm=False,
    )


@rule("saturated", "saturated units", [HIDDEN_LAYER], ["saturated_output", *STARVED], excused_by_fit=True)
def saturated(evidence: Evidence) -> Finding | None:
    squashing = where(evidence.hidden, squashes)
    # A few squashing layers among others are poolers or gates, which work well while partly flat.
    are_usual = 2 * len(squashing) > len(evidence.hidden)
    gates = [layer for layer in evidence.layers if layer.role == "gate" and layer.is_recurrent]
    has_working_gates = any(layer.flat_share <= SATURATED for layer in gates)

    def is_saturated(layer: Layer) -> bool:
        most = SATURATED_MEMORY if has_working_gates and layer.is_recurrent else SATURATED
        return _is_stuck(layer) or (
            are_usual and layer.flat_share > most and layer.inputs * layer.width >= FEWEST_VALUES
        )

    return _saturated(evidence, where(squashing, is_saturated))


@rule("saturated", "saturated units", [HIDDEN_LAYER], STARVED, excused_by_fit=True)
def stuck_in_a_tail(evidence: Evidence) -> Finding | None:
    """Far below 0, GELU and leaky ReLU are as good as dead, though their derivative is not exactly 0."""
    return _saturated(
        evidence,
        where(evidence.hidden, lambda layer: _is_stuck(layer) and layer.dead_share <= DEAD and not squashes(layer)),
    )


def _is_stuck(layer: Layer) -> bool:
    return layer.inputs >= FEW_INPUTS and layer.stuck >= STUCK * layer.width


def _saturated(evidence: Evidence, faulty: Layers) -> Finding | None:
    if not faulty:
        return None
    worst = max(faulty.values(), key=lambda layer: layer.flat_share)
    advice = f"{initialise(faulty)}, and start the biases at 0.{or_normalise(evidence)}"
    # Inputs that are too large saturate the first layer alone, since it passes on values of the usual size.
    if [*faulty] == [0]:
        advice = f"Check that the network’s inputs are standardised. {advice}"
    return Finding(
        "saturated",
        tuple(faulty),
        f"The units saturate in {names(faulty)}: most pre-activations are where the derivative is nearly 0.",
        f"In {name(worst)}, {percent(worst.flat_share)} of the pre-activations have a derivative under {THRESHOLD}. "
        f"Their mean is {number(worst.mean, 3)} and their standard deviation {number(worst.spread, 3)}.",
        by_onset(evidence, advice),
    )


def has_died(evidence: Evidence) -> bool:
    """Whether units were pushed below 0. The large steps that do so also leave large weights behind."""
    return any(layer.negative_share >= MOSTLY_NEGATIVE for layer in _dead_layers(evidence).values())
