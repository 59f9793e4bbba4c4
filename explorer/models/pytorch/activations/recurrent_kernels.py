"""Looks into nn.LSTM, nn.GRU, nn.RNN and their cells, each of which PyTorch runs as one operation.

That operation still gives the model its results. The gates are worked out beside it, from the hidden states and on
detached weights, and their gradients from each gradient that reaches those results.
"""

import warnings
from contextlib import nullcontext
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from ...contents import Role
from ..tensors import is_dense, tensors_in
from .recurrent_gates import KINDS, Gates, Steps, Weights

KERNELS = {kind + cell for kind in KINDS for cell in ("", "_cell")}


class Gate(NamedTuple):
    """One activation function of one layer and direction, over all steps."""

    label: str
    unit: str
    role: Role
    z: Tensor  # with time first, or packed
    steps: Tensor  # of each input
    weights: Tensor  # the model's own, from h to h


class Kernel:
    """One call of a recurrent operation. Create it before that runs, since dropout moves the random state."""

    def __init__(self, name: str, args: tuple[Any, ...]) -> None:
        self._kind = name.removesuffix("_cell")
        self._is_cell, self._x = name.endswith("_cell"), args[0]
        self._sizes: list[Tensor] = []  # only a packed batch has them
        if self._is_cell:
            self._start, self._weights = [each[None] for each in tensors_in(args[1])], [*tensors_in(args[2:])]
            has_bias, self._depth, dropout, is_training, is_two_way = len(self._weights) == 4, 1, 0.0, False, False
            self._is_batch_first = False
        else:
            if is_packed := not isinstance(args[3], bool):
                self._sizes, args = [args[1]], args[1:]
            self._start, self._weights = [*tensors_in(args[1])], [*args[2]]
            has_bias, self._depth, dropout, is_training, is_two_way = args[3:8]
            self._is_batch_first = not is_packed and args[8]
        self._has_bias, self._directions = has_bias, 1 + is_two_way
        self._dropout = dropout if is_training and self._depth > 1 else 0.0
        self._random_state = torch.get_rng_state() if self._dropout else None
        self._layers: list[Gates] = []  # for each depth and direction, in the order of PyTorch's weights
        self._kept: list[Tensor] = []  # the factors by which dropout multiplied each layer's output
        self._is_cut = False

    @staticmethod
    def of(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> "Kernel | None":
        """None if it cannot be replayed. A GPU's kernel draws its dropout from a generator of its own."""
        tensors = [*tensors_in(args)]
        if kwargs or not all(map(is_dense, tensors)) or not args[0].is_floating_point():
            return None
        if name.endswith("_cell") and len([*tensors_in(args[2:])]) == 3:  # with only one of its two biases
            return None
        kernel = Kernel(name, args)
        return None if kernel._dropout and args[0].device.type != "cpu" else kernel

    def replay(self, result: Any) -> tuple[Any, list[Gate]]:
        """The same result, now tied to the gates, and the gates."""
        results = [*tensors_in(result)]
        exact = torch.autocast(self._x.device.type, enabled=False)
        with torch.no_grad(), exact, torch.random.fork_rng([]) if self._dropout else nullcontext():
            if self._random_state is not None:
                torch.set_rng_state(self._random_state)
            self._forward(self._time_first(results[0].detach()))
        values = iter(_Probes.apply(results[0], [z for layer in self._layers for z in layer.pre_activations()]))
        gates, count = [], len(self._weights) // len(self._layers)
        for place, layer in enumerate(self._layers):
            depth, direction = divmod(place, self._directions)
            prefix = f"l{depth}{'_reverse' * direction}." if len(self._layers) > 1 else ""
            steps, weights = layer.steps.of_rows(), self._weights[place * count + 1]
            for label, unit in layer.units.items():
                role: Role = "gate" if unit == "sigmoid" else "hidden"
                gates.append(Gate(prefix + label, unit, role, next(values), steps, weights))
        if not results[0].requires_grad:
            return result, gates
        tied = RecurrentResult.apply(self, len(results), *results, *(each.z for each in gates))
        return tied[0] if isinstance(result, Tensor) else tied, gates

    def _time_first(self, sequence: Tensor) -> Tensor:
        return sequence[None] if self._is_cell else sequence.transpose(0, 1) if self._is_batch_first else sequence

    def _forward(self, output: Tensor) -> None:
        x = self._time_first(self._x.detach().to(output.dtype))
        start, weights = ([each.detach().to(x.dtype) for each in given] for given in (self._start, self._weights))
        sizes = self._sizes[0].tolist() if self._sizes else [x.shape[1]] * len(x)
        ways, count = self._directions, len(weights) // (self._depth * self._directions)
        steps = [Steps(sizes, x.shape[:-1], bool(way)) for way in range(ways)]
        for first in range(0, self._depth * ways, ways):
            if first and self._dropout:
                self._kept.append(functional.dropout(x.new_ones(x.shape), self._dropout))
                x = x * self._kept[-1]
            states, own = [each[first : first + ways] for each in start], weights[first * count :][: ways * count]
            h = output if first == (self._depth - 1) * ways else self._hidden_states(x, states, own)
            for way, part in enumerate(h.chunk(ways, -1)):
                layer = Weights.of(own[way * count :][:count], self._has_bias)
                self._layers.append(KINDS[self._kind](steps[way], layer, x, part, [each[way] for each in states]))
            x = h

    def _hidden_states(self, x: Tensor, start: list[Tensor], weights: list[Tensor]) -> Tensor:
        """The kernel returns only its last layer's, so each other layer is run again on its own."""
        settings = (self._has_bias, 1, 0.0, False, self._directions > 1, *([] if self._sizes else [False]))
        state = start if self._kind == "lstm" else start[0]
        # cuDNN warns that one layer's weights are not a whole block of memory.
        with warnings.catch_warnings(action="ignore") if x.is_cuda else nullcontext():
            return getattr(torch, self._kind)(x, *self._sizes, state, weights, *settings)[0]

    def backward(self, gradients: tuple[Tensor | None, ...]) -> list[Tensor | None]:
        """Each gate's gradient, from those of the kernel's results."""
        # A loss on a gradient, as under create_graph=True, enters the kernel from within, where it cannot be seen.
        self._is_cut |= torch.is_grad_enabled()
        given = [each for each in gradients if each is not None]
        if self._is_cut or not given or any(map(torch._C._functorch.is_legacy_batchedtensor, given)):
            return [None for layer in self._layers for _ in layer.units]
        if self._is_cell:
            return [*self._layers[0].backward(None, gradients)[0]]
        (above, *at_ends), ways = gradients, self._directions
        above = None if above is None else self._time_first(above)
        found: list[Tensor | None] = []
        for depth in reversed(range(self._depth)):
            parts, below = [None] * ways if above is None else above.chunk(ways, -1), []
            for way in reversed(range(ways)):
                place = depth * ways + way
                ends = [None if each is None else each[place] for each in at_ends]
                at_gates, at_input = self._layers[place].backward(parts[way], ends, to_input=depth > 0)
                found[:0] = at_gates
                below += at_input
            if depth:
                above = sum(below[1:], below[0])
                above = above * self._kept[depth - 1] if self._kept else above
        return found


class _Probes(torch.autograd.Function):
    """Pre-activations that seem to depend on a result, so that every backward pass through it reaches them too."""

    @staticmethod
    def forward(context: Any, result: Tensor, values: list[Tensor]) -> tuple[Tensor, ...]:
        context.set_materialize_grads(False)
        return tuple(each.detach() for each in values)

    @staticmethod
    def backward(context: Any, *gradients: Any) -> tuple[None, None]:
        return None, None


class RecurrentResult(torch.autograd.Function):
    """Takes the kernel's results and then its gates. The results' gradients pass through, and give the gates theirs."""

    @staticmethod
    def forward(context: Any, kernel: Kernel, count: int, *tensors: Tensor) -> tuple[Tensor, ...]:
        context.set_materialize_grads(False)
        context.kernel, context.device, context.gates = kernel, tensors[0].device.type, len(tensors) - count
        return tuple(each.clone() for each in tensors[:count])

    @staticmethod
    def backward(context: Any, *gradients: Any) -> tuple[Any, ...]:
        kernel = context.kernel
        if not torch._C._autograd._get_current_graph_task_keep_graph():
            context.kernel = None  # as autograd frees what it saved, since a loop may keep its losses
        with torch.autocast(context.device, enabled=False):
            at_gates = kernel.backward(gradients) if kernel else [None] * context.gates
        return None, None, *gradients, *at_gates
