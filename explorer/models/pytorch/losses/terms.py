"""Takes the outputs and targets that a loss compares from autograd's graph, before backpropagation frees them."""

import threading
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import chain
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor
from torch.autograd.graph import Node
from torch.nn import functional

from ..intercepting import intercept_method
from ..tensors import is_dense, tensors_in
from .graph import DISTANCES, NLL, TOTALS, difference_in, kind_of, reached_from, signed

SAME_ORDER = {"View", "UnsafeView", "Reshape", "ReshapeAlias", "Squeeze", "Unsqueeze", "Clone", "ToCopy", "Alias"}


class Term(NamedTuple):
    """One comparison in a loss, in a form that can be tried on other outputs."""

    loss_of: Callable[[Tensor, Tensor], Tensor]
    output: Tensor
    target: Tensor
    kind: Literal["distance", "binary", "classes"]
    weight: Tensor | None = None  # of each binary label. One of 0 marks a missing label, which may hold anything


class Objective(NamedTuple):
    """A loss, without its graph."""

    value: float
    terms: list[Term]  # none if its formula is not a usual one


def objective_of(loss: Tensor, outputs: Iterable[Tensor]) -> Objective | None:
    """`outputs` are the model's. A formula such as (output − y)² saves only the difference, so y is found from them."""
    if not (is_dense(loss) and loss.is_floating_point()):
        return None
    by_node = {_before_reshapes(each.grad_fn): each.detach() for each in outputs if is_dense(each)}
    try:
        terms = [_term(node, by_node) for node in reached_from([loss.grad_fn], _only_adds_up)]
    except RuntimeError:  # the graph was freed or overwritten, which backpropagation will say itself
        terms = []
    value = (loss.detach().mean() if loss.ndim else loss).item()
    return Objective(value, [each for each in terms if each and _is_plain(each.output)])


def _is_plain(output: Tensor) -> bool:
    return is_dense(output) and output.is_floating_point() and output.numel() > 0


def _only_adds_up(node: Node) -> bool:
    """A product with a tensor may be a mask, and the targets that it leaves out may hold anything."""
    factors = (_saved(node, side) for side in ("self", "other") if kind_of(node) == "Mul")
    return kind_of(node) in TOTALS and not any(isinstance(each, Tensor) and each.ndim for each in factors)


def _term(node: Node, outputs: dict[Node | None, Tensor]) -> Term | None:
    kind, (source, _) = kind_of(node), (*node.next_functions, (None, 0))[0]
    loss_of: Callable[[Tensor, Tensor], Tensor]
    if difference := difference_in(node):
        (predicted, _), sign = difference
        error, output = _saved(node, "self"), outputs.get(_before_reshapes(predicted))
        if not isinstance(error, Tensor) or output is None or error.numel() != output.numel():
            return None
        output = output.reshape(error.shape).to(error)
        loss_of = functional.l1_loss if kind == "Abs" else functional.mse_loss
        return Term(loss_of, output, output - sign * error, "distance")
    if (output := _saved(node, "self") if hasattr(node, "_raw_saved_target") else None) is None:
        return None
    # The loop may fill the same tensor with its next targets.
    target, weight = _saved(node, "target").clone(), _saved(node, "weight")
    if kind in DISTANCES:
        width = _saved(node, "delta" if kind == "HuberLoss" else "beta")  # Huber's loss is a multiple of smooth L1
        loss_of = functional.mse_loss if kind == "MseLoss" else partial(functional.smooth_l1_loss, beta=width)
        return Term(loss_of, *((output, target) if source else (target, output)), "distance")
    if kind == "BinaryCrossEntropy":
        return Term(partial(functional.binary_cross_entropy, weight=weight), output, target, "binary", weight)
    if kind == "BinaryCrossEntropyWithLogits":
        weights = {"weight": weight, "pos_weight": _saved(node, "pos_weight")}
        return Term(partial(functional.binary_cross_entropy_with_logits, **weights), output, target, "binary", weight)
    if kind in NLL:  # a log-softmax leaves log-probabilities as they are
        ignored = signed(_saved(node, "ignore_index"))
        return Term(partial(functional.cross_entropy, weight=weight, ignore_index=ignored), output, target, "classes")
    return None


def _saved(node: Node, name: str) -> Any:
    """None for a tensor that a hook has packed, since unpacking it would run a checkpoint's code once more."""
    if getattr(getattr(node, f"_raw_saved_{name}", None), "unpack_hook", None):
        return None
    value = getattr(node, f"_saved_{name}", None)
    return value.detach() if isinstance(value, Tensor) else value


def _before_reshapes(node: Node | None) -> Node | None:
    while node and kind_of(node) in SAME_ORDER:
        node = node.next_functions[0][0]
    return node


class RunningLoss:
    """Sees the loss of each backward() in this thread. A hook is not told it, and runs after its nodes are freed."""

    def __init__(self) -> None:
        self.outputs: dict[Hashable, list[Tensor]] = {}  # by their passes, whose whole graphs they keep in memory
        self.loss: Tensor | None = None  # while the call lasts
        self.objective: Objective | None = None  # likewise
        self._thread = threading.get_ident()
        self._undo = [intercept_method(torch.autograd, "backward", self._backward)]

    def _backward(self, backward: Callable[..., None], /, tensors: Any, *args: Any, **kwargs: Any) -> None:
        # A reentrant checkpoint makes a call of its own within the loop's.
        if self.loss is not None or threading.get_ident() != self._thread:
            return backward(tensors, *args, **kwargs)
        self.loss = loss = next(tensors_in(tensors), None)
        try:
            self.objective = None if loss is None else objective_of(loss, chain(*self.outputs.values()))
            return backward(tensors, *args, **kwargs)
        finally:
            self.loss = self.objective = None

    def stop(self) -> None:
        self.outputs.clear()
        while self._undo:
            self._undo.pop()()
