"""What the wiring needs of a pass's tensors: a few of their values, and their places in autograd's graph."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.autograd.graph import Node, get_gradient_edge

from ...sums import root_mean_square
from ..tensors import as_floats, base_of

Observe = Callable[..., None]  # a method of `Observations`
Note = tuple[Observe, tuple[Tensor, ...]]


class Use(NamedTuple):
    """Of a linear layer's weights."""

    weight: Tensor
    node: Node | None  # unless autograd was off


def _noted(method: Observe) -> Observe:
    def noting(self: "Observations", *tensors: Tensor) -> None:
        if self.notes is not None:
            self.notes.append((method, tensors))
        method(self, *tensors)

    return noting


class Observations:
    """Its methods take only tensors, so that the same calls can be made for a pass that repeats this one."""

    def __init__(self) -> None:
        self.notes: list[Note] | None = None  # the calls so far. They hold tensors, so they are kept only on request
        self.uses: list[Use] = []  # one for each `Step`
        self.inputs: list[tuple[Tensor, float]] = []  # what the first layers read, and the size of their results
        self.last: tuple[Tensor, Tensor] | None = None  # what went into the last linear layer, and what came out
        self.gains: list[Tensor] = []
        self.times_zero: list[Node | None] = []  # the factors of zeros, such as a recurrent cell's first state

    @_noted
    def linear(self, x: Tensor, weight: Tensor, result: Tensor) -> None:
        # A view drops out of autograd's graph if it is overwritten, and its base does not.
        self.uses.append(Use(base_of(weight), base_of(result).grad_fn))
        self.last = x, result

    @_noted
    def recurrent(self, matrix: Tensor) -> None:
        # Any of a recurrent layer's several results may be the one in use, and all lead to this node.
        is_learning = matrix.requires_grad and torch.is_grad_enabled()
        self.uses.append(Use(matrix, get_gradient_edge(matrix).node if is_learning else None))

    @_noted
    def input(self, x: Tensor, result: Tensor) -> None:
        """The result is measured now, since an activation function may overwrite it."""
        self.inputs.append((x.detach(), root_mean_square(as_floats(result))))

    @_noted
    def gain(self, *weights: Tensor) -> None:
        """Weights that multiply the data element by element."""
        self.gains += weights

    @_noted
    def product(self, suspect: Tensor, *factors: Tensor) -> None:
        """`suspect` is a factor that no weights have touched."""
        if not suspect.any():
            self.times_zero += [each.grad_fn for each in factors]
