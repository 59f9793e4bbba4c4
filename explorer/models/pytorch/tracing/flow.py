"""Follows the data of a forward pass from the input through the linear layers, whether or not autograd does."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn

from ...wiring import Dropout
from ..activations.recurrent_kernels import KERNELS
from ..tensors import base_of, is_dense
from .observations import Observations

CONVOLUTIONS = {f"conv{kind}{n}d": n for kind in ("", "_transpose") for n in (1, 2, 3)}
PRODUCTS = {"matmul", "mm", "bmm", "addmm", "baddbmm", "einsum"}
LINEAR = {"linear", *PRODUCTS, *CONVOLUTIONS}
NORMS = {"batch_norm", "group_norm", "instance_norm", "layer_norm", "rms_norm", "normalize"}
# These take only the shape or the type of their other argument, or of every argument.
LIKE_ANOTHER = {"to", "type_as", "view_as", "reshape_as", "expand_as"}
FRESH = {f"{kind}_like" for kind in ("zeros", "ones", "empty", "full", "rand", "randn")}
FRESH |= {f"new_{kind}" for kind in ("zeros", "ones", "empty", "full")}
RESHAPES = {"view", "reshape", "flatten", "unflatten", "squeeze", "unsqueeze", "contiguous", "clone", "float"}
DROPOUTS = {"dropout", "dropout1d", "dropout2d", "dropout3d"}
RESHAPES |= {*DROPOUTS, *LIKE_ANOTHER}
POOLS_AND_NORMS = {"batch_norm", *(f"{kind}avg_pool{n}d" for kind in ("", "adaptive_") for n in (1, 2, 3))}
# These are not linear, but no substitute for an activation function either.
SLIGHTLY_NONLINEAR = {f"{kind}max_pool{n}d": "max pooling" for kind in ("", "adaptive_") for n in (1, 2, 3)}
SLIGHTLY_NONLINEAR |= dict.fromkeys(("layer_norm", "group_norm", "instance_norm", "rms_norm"), "normalisation")
POOLS_AND_NORMS |= SLIGHTLY_NONLINEAR.keys()
JOINS = {"add", "iadd", "radd", "cat", "concat", "concatenate", "stack", "hstack"}
AFFINE = {*JOINS, "sub", "mean", "sum", "permute", "transpose", "t", "getitem", "embedding"}
ON_THE_OUTPUT = {"softmax", "log_softmax", "sigmoid", "cross_entropy", "nll_loss", "mse_loss"}
BEFORE_A_PROJECTION = {"embedding", "embedding_bag", "multi_head_attention_forward", "scaled_dot_product_attention"}
INITIALISERS = {"kaiming_uniform", "uniform", "normal"}
DETACHING = {"detach", "get"}  # `.data` arrives as `__get__`
PROJECTED = 1  # in `Flow.nearest`: it comes from an embedding or from attention, which a projection follows by design


@dataclass(eq=False)
class Step:
    """One use of a linear layer, dense or convolutional."""

    name: str
    module: nn.Module
    bit: int  # which stands for its weights in a set of layers
    sizes: tuple[int, int]  # how many features or channels go in and come out
    kernel: tuple[int, ...]
    is_grouped: bool
    given: "Flow"
    uses: int = 0  # how many operations read its result
    is_normalised: bool = False  # whether one of them is a normalisation


class Flow(NamedTuple):
    """How a tensor depends on the input. A set of linear layers is a whole number, with one bit for each."""

    is_from_input: bool = False
    upstream: int = 0  # every linear layer on the way
    nearest: int = 0  # those with no other after them
    step: Step | None = None  # the one whose result it is, if only reshaped, pooled or normalised since
    is_pooled: bool = False
    is_bent: bool = False  # by a function that may also stand on a linear model's output
    always: int = 0  # those on every path from the input


UNSEEN, INPUT = Flow(), Flow(is_from_input=True)


class Flows:
    def __init__(self, where: Callable[[], tuple[str, nn.Module]], observations: Observations) -> None:
        """`where` gives the path and the module that are running, which at first is the model.

        It keeps and reads no tensor. Whatever depends on one's values goes to `observations`.
        """
        self._where, self._observations, self.model = where, observations, where()[1]
        self.initialised: set[int] = set()  # the ids of weights that were drawn at random during the pass
        self.steps: list[Step] = []
        self.first: dict[int, Step] = {}  # the layers that read the input, by their bits
        self.last: Step | None = None  # of those that are not recurrent
        self.afterwards = ""  # the latest operation on the last layer's result
        self.between: dict[str, None] = {}  # the kinds of slightly nonlinear operation after a linear layer
        self.dropout: Dropout | None = None
        self.into_attention = 0
        self.is_linear, self.has_residual = True, False
        self._bits: dict[int, int] = {}
        self._detached: dict[torch.Size, int] = {}

    def follow(
        self, name: str, data: Sequence[tuple[Tensor, Flow]], weights: Sequence[Tensor], result: Tensor, is_raw: bool
    ) -> Flow:
        """The flow of an operation's result. `is_raw` says that no weights have touched its data yet."""
        if name in FRESH or not is_dense(result):
            self.is_linear &= name in FRESH
            return Flow()
        if name in INITIALISERS and isinstance(result, nn.Parameter):
            self.initialised.add(id(result))
        if not data:  # as when torch.tensor takes back what went through NumPy
            return Flow(upstream=self._detached.get(result.shape, 0) if name in ("tensor", "as_tensor") else 0)
        data = data[:1] if name in LIKE_ANOTHER else data
        flows = [self._recovered(*each) for each in data]
        for each in flows:
            if each.step:
                each.step.uses += name not in RESHAPES and name not in POOLS_AND_NORMS
                each.step.is_normalised |= name in NORMS
        if not result.is_floating_point():
            self.is_linear &= not any(each.upstream for each in flows)
            return Flow(any(each.is_from_input for each in flows))
        if name in LINEAR and weights and len(data) == 1 and is_dense(data[0][0]) and data[0][0].ndim:
            return self._step(name, data[0][0], flows[0], max(weights, key=Tensor.dim), result, is_raw)
        if name in KERNELS:
            given = self._combined(name, flows, (), result)
            return self._recurrent(name, data[0][0], given, weights, is_raw)
        if name in RESHAPES:
            return flows[0]
        if name in POOLS_AND_NORMS:
            if name in SLIGHTLY_NONLINEAR and flows[0].upstream:
                self.between[SLIGHTLY_NONLINEAR[name]] = None
            if self.last and flows[0].nearest & self.last.bit:
                self.afterwards = name
            return flows[0]._replace(is_pooled=True)
        for x, each in data if name == "mul" else ():
            if not each.upstream and is_dense(x) and x.ndim > 1:
                self._observations.product(x, *(factor for factor, _ in data))
        if name not in JOINS and len(data) > 1 and result.requires_grad:
            # A detached operand of a difference or a product is a target or a weighting, and is detached on purpose.
            flows = [
                each if tensor.requires_grad else each._replace(upstream=0)
                for (tensor, _), each in zip(data, flows, strict=True)
            ]
        return self._combined(name, flows, weights, result)

    def through_custom_module(self, given: Sequence[Flow]) -> Flow:
        """The flow after an activation module whose operations are not followed one by one."""
        self.is_linear, flow = False, given[0] if given else UNSEEN
        if flow.step:
            flow.step.uses += 1
        return flow._replace(step=None)

    def note_dropout(self, rate: float) -> None:
        if rate > (self.dropout.rate if self.dropout else 0):
            self.dropout = Dropout(self._where()[0], rate)

    def _recovered(self, tensor: Tensor, flow: Flow) -> Flow:
        """A tensor that appears from nowhere in the shape of a detached one is that one, back from NumPy."""
        if flow is UNSEEN and self._detached and not tensor.is_nested and tensor.ndim > 1:
            return Flow(upstream=self._detached.get(tensor.shape, 0))
        return flow

    def _combined(self, name: str, flows: Sequence[Flow], weights: Sequence[Tensor], result: Tensor) -> Flow:
        upstream = nearest = varying = 0
        is_bent, always = name in ON_THE_OUTPUT, -1
        for each in flows:
            upstream, nearest = upstream | each.upstream, nearest | each.nearest
            varying, is_bent = varying + each.is_from_input, is_bent or each.is_bent
            if each.is_from_input:
                always &= each.always
        if name in BEFORE_A_PROJECTION or (name in PRODUCTS and varying > 1):
            self.into_attention, nearest = self.into_attention | nearest, PROJECTED
        elif name in DETACHING and upstream and not result.requires_grad:
            self._detached[result.shape] = upstream
        elif name in ("add", "iadd"):
            self.has_residual |= len(flows) > 1 and upstream > 0
        elif name == "mul" and weights:
            self._observations.gain(*weights)
        if varying and not (name in AFFINE or name in ON_THE_OUTPUT or (name in ("mul", "div") and varying == 1)):
            self.is_linear = False
        if self.last and nearest & self.last.bit:
            self.afterwards = name
        return Flow(varying > 0, upstream, nearest, is_bent=is_bent, always=always & upstream)

    def _recurrent(self, name: str, x: Tensor, given: Flow, weights: Sequence[Tensor], is_raw: bool) -> Flow:
        """A recurrent layer is one operation, whose first matrix is the one that multiplies the input."""
        self.is_linear = False
        matrix = next((each for each in weights if each.shape[1:] == x.shape[-1:]), None)
        if matrix is None:
            return Flow(given.is_from_input, given.upstream)
        bit = self._bits.setdefault(id(matrix), 2 << len(self._bits))
        path, module = self._where()
        step = Step(path or name, module, bit, (x.shape[-1], len(matrix)), (), False, given._replace(step=None))
        self.steps.append(step)
        self._observations.recurrent(matrix)
        if is_raw and given.is_from_input and bit not in self.first:
            self.first[bit] = step
            self._observations.input(x, x.detach() @ matrix.detach().T.to(x.dtype))
        return Flow(given.is_from_input, given.upstream | bit, bit, always=given.always | bit)

    def _step(self, name: str, x: Tensor, given: Flow, weight: Tensor, result: Tensor, is_raw: bool) -> Flow:
        bit = self._bits.setdefault(id(base_of(weight)), 2 << len(self._bits))
        axis = -1 - CONVOLUTIONS.get(name, 0)
        sizes = x.shape[axis], result.shape[axis] if result.ndim else 1
        is_grouped = name in CONVOLUTIONS and weight.shape[0] * weight.shape[1] < sizes[0] * sizes[1]
        path, module = self._where()
        step = Step(path or name, module, bit, sizes, tuple(weight.shape[2:]), is_grouped, given)
        self.steps.append(step)
        self._observations.linear(x, weight, result)
        self.is_linear &= given.is_from_input and not given.is_bent
        self.last, self.afterwards = step, ""
        if is_raw and given.is_from_input and bit not in self.first:
            self.first[bit] = step
            self._observations.input(x, result)
        return Flow(given.is_from_input, given.upstream | bit, bit, step, always=given.always | bit)
