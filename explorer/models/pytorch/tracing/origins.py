"""Follows where each tensor of a forward pass came from, and along which axis its units lie."""

import weakref
from typing import NamedTuple

from torch import Tensor, nn

from ..tensors import base_of, is_dense
from .calls import Call
from .flow import CONVOLUTIONS, UNSEEN, Flow, Flows

DENSE = {"linear", "bilinear", "embedding", "matmul", "mm", "bmm", "addmm", "einsum"}
BY_CHANNEL = {"batch_norm", "group_norm", "instance_norm"}


class Origin(NamedTuple):
    has_weights: bool = False  # whether it depends on a weight, which positions and masks do not
    has_data: bool = True  # whether it depends on the batch, which a learned scale does not
    axis: int | None = None  # the axis of its units, or None for the last
    call: Call | None = None  # the activation that it is the result of, if only reshaped or scaled since
    is_error: bool = False  # the difference of a prediction and data, as in a loss
    flow: Flow = UNSEEN


UNKNOWN, WEIGHTS = Origin(), Origin(has_weights=True, has_data=False)


class Origins:
    def __init__(self, flows: Flows) -> None:
        self._flows = flows
        self._known: dict[int, tuple[weakref.ref[Tensor], Origin]] = {}

    def __contains__(self, tensor: Tensor) -> bool:
        return id(tensor) in self._known and self._known[id(tensor)][0]() is tensor

    def __getitem__(self, tensor: Tensor) -> Origin:
        known = self._known.get(id(tensor))
        if known and known[0]() is tensor:
            return known[1]
        return WEIGHTS if isinstance(tensor, nn.Parameter) or (tensor.requires_grad and tensor.is_leaf) else UNKNOWN

    def __setitem__(self, tensor: Tensor, origin: Origin) -> None:
        self._known[id(tensor)] = weakref.ref(tensor), WEIGHTS if isinstance(tensor, nn.Parameter) else origin

    def axis_of(self, tensor: Tensor) -> int:
        axis = self[tensor].axis
        return axis if axis is not None and axis < tensor.ndim else tensor.ndim - 1

    def follow(self, name: str, sources: list[Tensor], results: list[Tensor]) -> None:
        flows, weights, hidden = [], [], []
        has_weights = has_data = has_plain_data = False
        for source in sources:
            origin = self[source]
            has_weights |= origin.has_weights
            if not origin.has_data:
                weights.append(source)
                continue
            flows.append((source, origin.flow))
            has_data = has_data or origin.has_weights or source.ndim > 0
            if origin.has_weights:
                hidden.append(source)
            else:
                has_plain_data = True
        has_data = has_data or not has_weights
        call = origin.call if len(sources) == 1 else None
        is_error = name == "sub" and has_plain_data and bool(hidden)
        flow = self._flows.follow(name, flows, weights, results[0], not hidden)
        for result in results:
            axis = self._axis(name, hidden, result) if has_data and is_dense(result) else None
            self[result] = Origin(has_weights, has_data, axis, call, is_error, flow)

    def _axis(self, name: str, hidden: list[Tensor], result: Tensor) -> int | None:
        if name in CONVOLUTIONS:
            return result.ndim - CONVOLUTIONS[name] - 1
        if name in BY_CHANNEL:
            return 1
        if name in DENSE:
            return None
        hidden = [*filter(is_dense, hidden)]
        # An operand that is only broadcast, such as each row's norm, does not decide the axis.
        deciding = [each for each in hidden if each.shape == result.shape] or hidden
        axes = (_axis_in_result(each, self.axis_of(each), result) for each in deciding if each.ndim)
        return next((axis for axis in axes if axis is not None), None)


def _axis_in_result(source: Tensor, axis: int, result: Tensor) -> int | None:
    """Where the source's axis of units is in the result, if it is still there."""
    if result is not source and result._base is base_of(source):
        wanted = source.shape[axis], source.stride(axis)
        places = [i for i, each in enumerate(zip(result.shape, result.stride(), strict=True)) if each == wanted]
        if places:
            return axis if axis in places else places[-1]
    if axis == source.ndim - 1:
        return None
    return axis if result.ndim == source.ndim or result.shape[: axis + 1] == source.shape[: axis + 1] else None
