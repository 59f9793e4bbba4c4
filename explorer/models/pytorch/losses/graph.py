"""Reads autograd's graph, which shows a loss however and wherever it was written."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Literal

from torch.autograd.graph import Node

from ...wiring import Distance, Loss

RESHAPES = {"View", "UnsafeView", "Reshape", "ReshapeAlias", "Squeeze", "Unsqueeze", "Transpose", "Permute", "T"}
RESHAPES |= {"Clone", "ToCopy", "Alias", "Expand", "Select", "Slice", "Index", "Gather", "NativeDropout"}
SCALINGS = {"Mul", "Div"}
SUMS = {"Add", "Sum", "Mean", *SCALINGS, *RESHAPES}
GUARDS = {"Add", "Clamp", "ClampMin", *RESHAPES}  # as in log(p + 1e-8)
LINEAR = {"Addmm", "Mm", "Bmm", "Mv", "Convolution", "Linear"}
NLL = {"NllLoss", "NllLoss2D"}
DISTANCES = {"MseLoss", "SmoothL1Loss", "HuberLoss"}
OF_A_DIFFERENCE = {"Pow", "Abs", "LinalgVectorNorm"}  # which make a distance of output − y
TOTALS = {"Add", "Sum", "Mean", "Sqrt", "View", "Squeeze", "Stack", "ToCopy", *SCALINGS}  # between a term and the loss
FUNCTIONS = {"Softmax": "softmax", "Sigmoid": "sigmoid", "Relu": "relu", "Tanh": "tanh"} | dict.fromkeys(
    LINEAR, "linear"
)
Calls = Mapping[Node, tuple[int, str]]  # the calls of activation functions: their numbers, and their units' names
Edge = tuple[Node, int]  # a node, and which of its results
NODE_OF = itemgetter(0)  # an edge
Applied = Literal["softmax", "sigmoid"]
TAKE_LOGITS: dict[str, Applied] = {"LogSoftmax": "softmax", "BinaryCrossEntropyWithLogits": "sigmoid"}
TAKE_LOGITS |= {"LogSigmoid": "sigmoid", "Logsumexp": "softmax"}
TO_PROBABILITIES: dict[str, Applied] = {"Softmax": "softmax", "Sigmoid": "sigmoid"}


def reached_from(roots: Iterable[Node | None], passes: Callable[[Node], bool] | None = None) -> dict[Node, None]:
    """The nodes behind these, in a repeatable order. The search goes on only through those that it `passes`."""
    reached: dict[Node, None] = {}
    waiting = [*roots]
    while waiting:
        if (node := waiting.pop()) is not None and node not in reached:
            reached[node] = None
            if passes is None or passes(node):
                waiting += map(NODE_OF, node.next_functions)
    return reached


def losses_behind(root: Node, calls: Calls) -> Iterator[Loss]:
    """The classification losses between the root and the last linear layers."""
    # Elsewhere nll_loss may only pick out each example's class, as in a focal loss.
    terms = reached_from([root], lambda node: kind_of(node) in SUMS)
    for node in reached_from([root], lambda node: kind_of(node) not in LINEAR):
        kind = kind_of(node)
        if kind in TAKE_LOGITS:
            found = _loss(TAKE_LOGITS[kind], node, calls)
            if kind != "Logsumexp" or found.is_given == "softmax":  # alone, it is also a smooth maximum
                yield found
        elif kind in NLL and node in terms:
            yield _loss("nothing", node, calls)
        elif kind in ("Log", "BinaryCrossEntropy"):
            source = _source(node, GUARDS, {})
            if source and kind_of(source) in TO_PROBABILITIES:
                yield _loss(TO_PROBABILITIES[kind_of(source)], source, calls)


def difference_in(node: Node) -> tuple[Edge, int] | None:
    """The prediction and its sign, if the node makes a distance of the difference between a prediction and data."""
    source = node.next_functions[0][0] if kind_of(node) in OF_A_DIFFERENCE else None
    if source is None or kind_of(source) != "Sub":
        return None
    learnt = [((each, i), sign) for (each, i), sign in zip(source.next_functions, (1, -1), strict=False) if each]
    return learnt[0] if len(learnt) == 1 else None


def distances_behind(root: Node, calls: Calls) -> Iterator[Distance]:
    """The regression losses that add up to the root."""
    for node in reached_from([root], lambda node: kind_of(node) in TOTALS):
        if difference := difference_in(node):
            predicted, compared = difference[0], shape_of(node.next_functions[0])
        elif kind_of(node) in DISTANCES:
            predicted = next((each, i) for each, i in node.next_functions if each)
            compared = shape_of(predicted)
        else:
            continue
        if kind_of(predicted[0]) == "Expand":  # PyTorch's own losses broadcast first
            predicted = predicted[0].next_functions[0]  # type: ignore[assignment]
        shape, source = shape_of(predicted), before(predicted[0], RESHAPES, calls)
        rows = compared[0] if len(compared) > 1 and compared[0] == compared[1] else 1
        is_pairwise = rows > 1 and math.prod(compared) == rows * math.prod(shape)
        yield Distance(
            shape, compared if is_pairwise else None, [calls[source][0]] if source and source in calls else []
        )


def softmaxes_behind(roots: Iterable[Node | None]) -> Iterator[tuple[Node | None, tuple[int, ...], int]]:
    """The softmaxes that give these outputs or feed these losses: what made their inputs, their shapes and axes."""
    passed = {*SUMS, *GUARDS, *NLL, *DISTANCES, "Log", "Neg", "LogSoftmax", "BinaryCrossEntropy"}

    def passes(node: Node) -> bool:
        """A product of two learnt signals is a weighting, as in attention."""
        is_weighting = kind_of(node) == "Mul" and sum(each is not None for each, _ in node.next_functions) > 1
        return kind_of(node) in passed and not is_weighting

    for node in reached_from(roots, passes):
        if (
            kind_of(node) in ("Softmax", "LogSoftmax")
            and hasattr(node, "_saved_dim")
            and (shape := shape_of((node, 0)))
        ):
            yield node.next_functions[0][0], shape, signed(node._saved_dim) % len(shape)


def shape_of(edge: tuple[Node | None, int]) -> tuple[int, ...]:
    node, i = edge
    metadata = node._input_metadata[i] if node else None
    return () if metadata is None or metadata.is_nested_tensor else tuple(metadata.shape)


def signed(saved: int) -> int:
    """A node gives a negative whole number back as an unsigned one."""
    return (saved + 2**63) % 2**64 - 2**63


def _loss(applies: Literal["softmax", "sigmoid", "nothing"], node: Node, calls: Calls) -> Loss:
    source = _source(node, RESHAPES, calls)
    # A sigmoid or tanh that is scaled up is a cap on the logits. No scale mends a softmax or a ReLU.
    unscaled = _source(node, RESHAPES | SCALINGS, calls)
    if _function(unscaled, calls) in ("softmax", "relu"):
        source = unscaled
    return Loss(applies, _function(source, calls), [calls[source][0]] if source and source in calls else [])


def _function(node: Node | None, calls: Calls) -> str:
    return "" if node is None else calls[node][1] if node in calls else FUNCTIONS.get(kind_of(node), "")


def _source(node: Node, skipped: set[str], calls: Calls) -> Node | None:
    """What made this node's first argument, before any of the skipped operations."""
    return before(node.next_functions[0][0], skipped, calls)


def before(source: Node | None, skipped: set[str], calls: Calls) -> Node | None:
    while source is not None and source not in calls and kind_of(source) in skipped:
        arguments = [each for each, _ in source.next_functions if each is not None]
        if len(arguments) != 1:
            break
        source = arguments[0]
    return source


def kind_of(node: Node) -> str:
    return type(node).__name__.partition("Backward")[0]
