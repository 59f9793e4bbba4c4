"""Rules on how the network is put together: its inputs, its connections and its output."""

from collections.abc import Sequence

from ..contents import Finding
from ..wiring import CONSTANT, Inputs, Wiring
from ..words import counted, number, percent, terminal_safe
from .evidence import Evidence, name, names, places
from .remedies import called, initialise, or_normalise, unless_shrunk
from .rule import Need, rule

LARGE, VERY_LARGE, TINY = 10, 30, 0.003  # root mean squares of the inputs: for a remark, and for the two alarms
TOO_LARGE_A_RESULT = 10  # the root mean square after the first layer, unless its weights make up for the inputs
IMBALANCE = 100  # the factor by which one feature's standard deviation must exceed the median feature's
FADED = 0.005  # the variation of the last layer's input below which the examples are lost before it
ERASED = 1e-6  # a variation that is only rounding error
HIGH_DROPOUT = 0.85  # a rate from which it is more likely the share that was meant to be kept

SYMPTOMS = ("vanishing_signal", "vanishing_gradient", "exploding_gradient", "saturated_output", "constant_output")
IDLE = ("no_gradient", "dead", "too_few", "nearly_dead", "identical_units")  # what a part with no effect may show
IN_A_ROW = "linear layers with nothing between them"
TRACED = Need(lambda evidence: evidence.wiring is not None, "the model itself was not seen")
EXAMPLES = Need(
    lambda evidence: evidence.wiring is not None and evidence.wiring.output is not None,
    "it takes an output for each of 8 or more different examples",
)


def wiring_of(evidence: Evidence) -> Wiring:
    assert evidence.wiring is not None
    return evidence.wiring


def _modules(paths: Sequence[str]) -> str:
    """They are called modules, since a report's layers are its activation functions."""
    quoted = [f"“{terminal_safe(path)}”" for path in paths]
    if len(quoted) > 3:
        return f"{len(quoted):,} modules from {quoted[0]} to {quoted[-1]}"
    return f"modules {', '.join(quoted[:-1])} and {quoted[-1]}" if len(quoted) > 1 else f"module {quoted[0]}"


def _is_harmful(inputs: Inputs) -> bool:
    if inputs.is_normalised_next:  # which removes a common scale, but not one feature's lead over the others
        return inputs.size > VERY_LARGE and inputs.imbalance > IMBALANCE
    return (inputs.size > VERY_LARGE and inputs.result_size > TOO_LARGE_A_RESULT) or 0 < inputs.size < TINY


@rule(
    "unscaled_inputs",
    "unscaled inputs",
    [TRACED],
    [*SYMPTOMS, "exploding_signal", "saturated", "dead", "no_gradient"],
    excused_by_fit=True,
)
def unscaled_inputs(evidence: Evidence) -> Finding | None:
    every = wiring_of(evidence).inputs
    # One tiny input beside others of a usual size does no harm.
    harmful = [each for each in every if _is_harmful(each) and (each.size > TINY or len(every) == 1)]
    large = [each for each in every if min(each.size, 2 * each.result_size) > LARGE and not each.is_normalised_next]
    worst = max(harmful or large, key=lambda each: each.size, default=None)
    if worst is None or worst.size == float("inf"):
        return None
    remedy = "Standardise each feature: subtract its mean over the training set, and divide by its standard deviation."
    if worst.low >= 0 and 200 < worst.high <= 255:
        remedy = f"If these are pixels, divide them by 255. If not, {remedy[0].lower()}{remedy[1:]}"
    effect = f"After those weights it is {number(worst.result_size)}."
    if worst.is_normalised_next:
        effect = f"One feature varies {number(worst.imbalance)} times as much as the median one, and drowns the rest."
    return Finding(
        "unscaled_inputs",
        tuple(places(evidence, worst.calls)),
        f"The inputs are not scaled: they are far {'smaller' if worst.size < 1 else 'larger'} than the usual "
        "initialisations and learning rates assume.",
        f"They reach {_modules([worst.reader])} with values from {number(worst.low, 3)} to {number(worst.high, 3)}, "
        f"and a root mean square of {number(worst.size)} where about 1 is usual. {effect}",
        remedy,
        is_alarm=bool(harmful),
    )


@rule("stray_weights", "weights that the optimiser may lack", [TRACED], excused_by_fit=True)
def stray_weights(evidence: Evidence) -> Finding | None:
    stray = wiring_of(evidence).stray
    # A model may build a layer once, when it first sees the size of its input.
    if stray is None or (stray.is_held and not evidence.step):
        return None
    where = f"{_modules([stray.name])}" if stray.name else "the model"
    if stray.is_new:
        return Finding(
            "stray_weights",
            (),
            "A layer is made anew in each forward pass, so it has new random weights every time and never learns.",
            f"Weights of the shape {stray.shape} were initialised while {where} ran.",
            "Make the layer once, in __init__, and only call it in forward.",
        )
    return Finding(
        "stray_weights",
        (),
        "The model uses weights that model.parameters() leaves out, so the optimiser may not have them.",
        f"Weights of the shape {stray.shape} get a gradient in {where}, but belong to none of its modules.",
        "Keep layers in an nn.ModuleList or nn.ModuleDict, and not in a plain list or dict. "
        "Nothing, if you give the optimiser those weights yourself.",
        is_alarm=False,
    )


@rule("dropout_rate", "a dropout that drops nearly everything", [TRACED], [*SYMPTOMS, *IDLE], excused_by_fit=True)
def dropout_rate(evidence: Evidence) -> Finding | None:
    dropout = wiring_of(evidence).dropout
    if dropout is None or dropout.rate < HIGH_DROPOUT:
        return None
    where, is_total = f" in {_modules([dropout.name])}" * bool(dropout.name), dropout.rate == 1
    return Finding(
        "dropout_rate",
        (),
        f"Dropout sets {'every value' if is_total else f'{percent(dropout.rate)} of the values'} to 0{where}"
        + (", so neither a signal nor a gradient passes it." if is_total else "."),
        f"Its p is {dropout.rate:g}. That is the probability of dropping a value, and not of keeping it.",
        "Lower p to between 0.1 and 0.5, or set it to 0 for no dropout.",
        is_alarm=is_total,
    )


@rule("linear_in_a_row", IN_A_ROW, [TRACED], [*SYMPTOMS, *IDLE, "saturated"])
def discarded_activation(evidence: Evidence) -> Finding | None:
    lost = places(evidence, wiring_of(evidence).discarded)
    if not lost:
        return None
    first, is_linear = next(iter(lost.values())), evidence.hidden.keys() <= lost.keys()
    return Finding(
        "linear_in_a_row",
        tuple(lost),
        f"The result of the activation function is thrown away in {names(lost)}"
        + (", so the network has none between its layers." if is_linear else ", so it has no effect."),
        f"In {name(first)}, nothing leads from the result of {called(first.unit)} to the output. "
        "The next weights get its input z instead.",
        "Assign the result and pass it on, as in h = F.relu(h). The call alone leaves h as it was.",
        is_alarm=is_linear and not evidence.has_learnt,
    )


@rule("linear_in_a_row", IN_A_ROW, [TRACED], excused_by_fit=True)
def linear_in_a_row(evidence: Evidence) -> Finding | None:
    wiring = wiring_of(evidence)
    if not wiring.rows:
        return None
    row, others = max(wiring.rows, key=lambda each: len(each.names)), len(wiring.rows) - 1
    is_linear = wiring.is_linear and not evidence.hidden
    between = " and ".join(wiring.between)
    says = f"{len(row.names):,} linear layers in a row amount to one, since no activation function is between them."
    if between:
        says = f"The network has no activation function between its layers, and is nonlinear only through {between}."
    elif is_linear:
        says = "The network has no activation function between its layers, so it fits only what one linear layer can."
    return Finding(
        "linear_in_a_row",
        tuple(places(evidence, [call for each in wiring.rows for call in each.calls])),
        says,
        f"In {_modules(row.names)}, each one’s result goes into the next with no activation function."
        + (f" The same holds in {counted(others, 'other place')}." if others else ""),
        f"Put an activation function, such as nn.ReLU(), after {_modules(row.names[:-1])}.",
        is_alarm=is_linear and not between,
    )


@rule("detached", "a branch that is detached from the loss", [TRACED], ["no_gradient"], excused_by_fit=True)
def detached(evidence: Evidence) -> Finding | None:
    cut = wiring_of(evidence).cut
    if cut is None:
        return None
    # Some loops train their parts in turn, as a GAN's does.
    cut_off = {wiring_of(evidence).layers[each] for each in cut.calls}
    seen = (layer for layers in (evidence.layers, *(each.layers for each in evidence.earlier)) for layer in layers)
    if any(layer.gradient for layer in seen if layer.name in cut_off):
        return None
    return Finding(
        "detached",
        tuple(places(evidence, cut.calls)),
        f"No gradient reaches {_modules(cut.names)}: that part is detached, so its weights never change.",
        "Its result shapes the output and its weights require a gradient, but autograd’s graph has no path back to it.",
        "Find the .detach(), .data, .numpy() or torch.tensor(…) on its result, and use the tensor itself. "
        "If it is meant to stay fixed, say so with requires_grad_(False).",
    )


@rule("constant_output", "an output that ignores the input", [TRACED, EXAMPLES], [*SYMPTOMS, "no_gradient"])
def normalised_single_value(evidence: Evidence) -> Finding | None:
    output = wiring_of(evidence).output
    if output is None or not output.variation < CONSTANT or output.width != 1:
        return None
    if "softmax" in output.afterwards:
        step, result = "softmax", "1"
        remedy = "For a yes-or-no answer, use a sigmoid in its place, or no function at all with nn.BCEWithLogitsLoss."
    elif output.afterwards == "layer_norm":
        step, result = "layer normalisation", "its bias"
        remedy = "Remove that last normalisation, so that the last linear layer gives the output."
    else:
        return None
    return Finding(
        "constant_output",
        (),
        f"The output does not depend on the input: a {step} over a single value is always {result}, and passes no "
        "gradient back.",
        f"It is the same for {output.examples:,} different examples. The {step} follows {_modules([output.head])}, "
        "which has one output.",
        remedy,
    )


@rule("constant_output", "an output that ignores the input", [TRACED, EXAMPLES], [*SYMPTOMS, "no_gradient", "dead"])
def constant_output(evidence: Evidence) -> Finding | None:
    output = wiring_of(evidence).output
    if output is None or not output.variation < CONSTANT or output.starts_small:
        return None
    head, layers = _modules([output.head]), tuple(evidence.hidden)
    if output.variation < ERASED and output.after_head > FADED and output.afterwards:
        layers = tuple(i for i in range(len(evidence.layers)) if i not in evidence.hidden)[-1:]
        where = f"The result of {head} still differs, so the difference is lost after it."
        remedy = f"Check the steps after {head}, of which the last is {output.afterwards}."
        if any(evidence.layers[i].role == "output" and evidence.layers[i].flat_share == 1 for i in layers):
            remedy += (
                " The output’s activation function is flat on every example. If the targets lie beyond its range, "
                "remove it or scale them. If not, lower the learning rate and start again."
            )
    elif output.before_head < ERASED and all(each.spread is None or each.spread > FADED for each in evidence.layers):
        where = f"The input of {head} is already the same for all."
        remedy = (
            "Check that the part which the last layer reads has seen the input: look at the indexing, the masks and "
            "batch_first. In a deep network, also check the initialisation."
        )
    elif output.before_head < FADED:
        where = f"At the input of {head} that share is only {number(output.before_head)}."
        remedy = initialise(evidence.hidden) if evidence.hidden else "Initialise the weights by their fan-in"
        remedy = unless_shrunk(evidence, f"{remedy}, and start the biases at 0.{or_normalise(evidence)}")
    else:  # a last layer that starts small or at 0 learns at once
        return None
    how = "It is identical" if not output.variation else f"It varies by only {number(output.variation)} of its size"
    return Finding(
        "constant_output",
        layers,
        "The output does not depend on the input: every example gets the same answer, or almost.",
        f"{how} over {output.examples:,} different examples. {where}",
        remedy,
    )
