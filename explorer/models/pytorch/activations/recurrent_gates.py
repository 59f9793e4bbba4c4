"""The equations of one recurrent layer in one direction, for all steps in time at once.

Once the hidden states are known, no gate depends on another step's. Only an LSTM's cell state and backpropagation
through time need a loop, with a few operations in each step. Much is done in place, since fresh memory costs more
than the arithmetic does.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional


class Steps:
    """Lays sequences out in rows as a packed batch is: every first step, and then the second steps of the longest.

    Reading each sequence from its end only changes the order of the rows, so the equations need one direction.
    """

    def __init__(self, sizes: list[int], shape: Sequence[int], is_reversed: bool) -> None:
        self.sizes, self._shape, self._is_reversed = sizes, shape, is_reversed
        self._is_even = sizes[0] == sizes[-1]
        is_present = torch.arange(sizes[0], device="cpu") < torch.tensor(sizes, device="cpu")[:, None]
        self._is_present, (self._time, self._sequence) = is_present, is_present.nonzero().unbind(1)

    def _row(self, time: Tensor, sequence: Tensor) -> Tensor:
        sizes = self._is_present.sum(1)
        return (sizes.cumsum(0) - sizes)[time] + sequence

    def of_rows(self) -> Tensor:
        """For each of the kernel's inputs, how many steps of its sequence were read before it."""
        return self._is_present.sum(0)[self._sequence] - 1 - self._time if self._is_reversed else self._time

    @cached_property
    def _reversal(self) -> Tensor:
        return self._row(self.of_rows(), self._sequence)

    def rows(self, sequences: Tensor) -> Tensor:
        rows = sequences.flatten(0, -2)
        return rows[self._reversal] if self._is_reversed else rows

    def sequences(self, rows: Tensor) -> Tensor:
        return (rows[self._reversal] if self._is_reversed else rows).view(*self._shape, rows.shape[-1])

    def before(self, rows: Tensor, start: Tensor) -> Tensor:
        """Each row's predecessor in time."""
        if self._is_even:
            return torch.cat([start, rows[: len(rows) - len(start)]])
        return torch.cat([start, rows[self._row(self._time - 1, self._sequence)[len(start) :]]])

    def add_at_ends(self, rows: Tensor, values: Tensor | None) -> Tensor:
        if values is not None and self._is_even:
            rows[len(rows) - len(values) :] += values
        elif values is not None:
            rows[self._row(self._is_present.sum(0) - 1, self._sequence[: len(values)])] += values
        return rows

    def split(self, rows: Tensor) -> Sequence[Tensor]:
        return rows.split_with_sizes(self.sizes)

    def continuing(self, parts: Sequence[Tensor]) -> Sequence[Tensor]:
        """Of each step but the last, the rows that have a next step."""
        return parts[:-1] if self._is_even else [a[:size] for a, size in zip(parts, self.sizes[1:], strict=False)]


class Weights(NamedTuple):
    from_x: Tensor
    from_h: Tensor
    x_bias: Tensor | None = None
    h_bias: Tensor | None = None
    projection: Tensor | None = None

    @staticmethod
    def of(given: list[Tensor], has_bias: bool) -> "Weights":
        return Weights(*given) if has_bias else Weights(given[0], given[1], None, None, *given[2:])


class Gates:
    """A plain tanh layer. `x` and `h` are its inputs and hidden states, and `start` is h and an LSTM's c at first."""

    units: ClassVar = {"tanh": "tanh"}  # by the gates' names

    def __init__(self, steps: Steps, weights: Weights, x: Tensor, h: Tensor, start: list[Tensor]) -> None:
        self.steps, self._weights, self._width = steps, weights, start[-1].shape[1]
        from_x = functional.linear(steps.rows(x), weights.from_x, weights.x_bias)
        self._z = self._forward(from_x, steps.before(steps.rows(h), start[0]), start[-1])

    def pre_activations(self) -> list[Tensor]:
        return [*map(self.steps.sequences, self._z)]

    def backward(
        self, at_output: Tensor | None, at_ends: Sequence[Tensor | None], to_input: bool = False
    ) -> tuple[list[Tensor], list[Tensor]]:
        """The gradient at each gate, and that at the input if it is asked for."""
        steps, from_h = self.steps, self._weights.from_h
        if at_output is None:
            at_h = from_h.new_zeros(sum(steps.sizes), from_h.shape[1])
        else:
            at_h = steps.rows(at_output.clone(memory_format=torch.contiguous_format))
        at_z, *others = self._backward(steps.add_at_ends(at_h, at_ends[0]), at_ends[-1])
        at_gates = [*map(steps.sequences, (*at_z.split(self._width, 1), *others))]
        return at_gates, [steps.sequences(at_z @ self._weights.from_x)] if to_input else []

    def _add_terms_from_h(self, from_x: Tensor, before: Tensor) -> Tensor:
        z = from_x.addmm_(before, self._weights.from_h.T)
        return z if self._weights.h_bias is None else z.add_(self._weights.h_bias)

    def _forward(self, from_x: Tensor, before: Tensor, start: Tensor) -> list[Tensor]:
        return [self._add_terms_from_h(from_x, before)]

    def _slopes(self, z: Tensor) -> Tensor:
        return z.tanh().square_().neg_().add_(1)

    def _backward(self, at_h: Tensor, at_last: Tensor | None) -> list[Tensor]:
        hs, slopes = self.steps.split(at_h), self.steps.split(self._slopes(self._z[0]))
        for h, slope, earlier in _backwards(hs, slopes, [None, *self.steps.continuing(hs)]):
            h.mul_(slope)
            if earlier is not None:
                earlier.addmm_(h, self._weights.from_h)
        return [at_h]


class ReluGates(Gates):
    units: ClassVar = {"relu": "relu"}

    def _slopes(self, z: Tensor) -> Tensor:
        return (~(z <= 0)).to(z.dtype)  # as in PyTorch, a NaN passes the gradient on


class GruGates(Gates):
    units: ClassVar = {"reset_gate": "sigmoid", "update_gate": "sigmoid", "candidate": "tanh"}

    def _forward(self, from_x: Tensor, before: Tensor, start: Tensor) -> list[Tensor]:
        from_h = functional.linear(before, self._weights.from_h, self._weights.h_bias)
        (z_r, z_u, z_n), (h_r, h_u, h_n) = from_x.chunk(3, 1), from_h.chunk(3, 1)
        self._reset = torch.sigmoid(z_r.add_(h_r), out=h_r)
        self._update = torch.sigmoid(z_u.add_(h_u), out=h_u)
        self._before, self._term_to_reset = before, h_n
        return [z_r, z_u, z_n.addcmul_(self._reset, h_n)]

    def _backward(self, at_h: Tensor, at_last: Tensor | None) -> list[Tensor]:
        split, reset, update = self.steps.split, self._reset, self._update
        # It starts as ∂h by each of the three terms that come from the previous h.
        at_z = at_h.new_empty(len(at_h), 3, self._width)
        (by_r, by_u, by_term), n = at_z.unbind(1), _tanh(self._z[2])
        _times_sigmoid_slope(torch.sub(self._before, n, out=by_u), update, by_u)
        by_n = _times_tanh_slope(torch.neg(update, out=by_r).add_(1), n, n)
        _times_sigmoid_slope(torch.mul(by_n, self._term_to_reset, out=by_r), reset, by_r)
        torch.mul(by_n, reset, out=by_term)
        hs = split(at_h)
        now = hs, split(at_h[:, None]), split(at_z), split(at_z.flatten(1)), split(update)
        for h, wide_h, z, flat_z, kept, earlier in _backwards(*now, [None, *self.steps.continuing(hs)]):
            z.mul_(wide_h)
            if earlier is not None:
                earlier.addmm_(flat_z, self._weights.from_h).addcmul_(h, kept)
        torch.mul(at_h, by_n, out=by_term)  # the candidate's gradient, in place of its term's
        return [at_z.flatten(1)]


class LstmGates(Gates):
    units: ClassVar = {
        "input_gate": "sigmoid",
        "forget_gate": "sigmoid",
        "candidate": "tanh",
        "output_gate": "sigmoid",
        "cell_state": "tanh",
    }

    def _forward(self, from_x: Tensor, before: Tensor, start: Tensor) -> list[Tensor]:
        steps, z = self.steps, self._add_terms_from_h(from_x, before).chunk(4, 1)
        self._first_c, self._forget, self._candidate = start.clone(), z[1].sigmoid(), _tanh(z[2])
        cs, self._forgets = steps.split(c := z[0].sigmoid().mul_(self._candidate)), steps.split(self._forget)
        for now, forget, earlier in zip(cs, self._forgets, [start, *steps.continuing(cs)], strict=True):
            now.addcmul_(forget, earlier)
        return [*z, c]

    def _slopes_by_gate(self) -> tuple[Tensor, Tensor]:
        """∂c by the first three pre-activations with ∂h by the fourth, and then ∂h/∂c."""
        z_i, _, _, z_o, c = self._z
        slopes = c.new_empty(len(c), 4, self._width)
        (by_i, by_f, by_g, by_o), spare = slopes.unbind(1), self.steps.before(c, self._first_c)
        _times_sigmoid_slope(spare, self._forget, by_f)
        i = torch.sigmoid(z_i, out=by_o)
        _times_sigmoid_slope(self._candidate, i, by_i)
        _times_tanh_slope(i, self._candidate, by_g)
        o, squashed = torch.sigmoid(z_o, out=by_o), torch.tanh(c, out=spare)
        by_c = _times_tanh_slope(o, squashed, torch.empty_like(c))
        _times_sigmoid_slope(squashed, o, by_o)
        return slopes, by_c

    def _backward(self, at_h: Tensor, at_last: Tensor | None) -> list[Tensor]:
        steps, split, from_h = self.steps, self.steps.split, self._weights.from_h
        if (projection := self._weights.projection) is not None:  # then h stands for its value before that
            at_h, from_h = at_h @ projection, from_h @ projection
        (at_z, by_c), at_c = self._slopes_by_gate(), steps.add_at_ends(torch.zeros_like(at_h), at_last)
        hs, cs = split(at_h), split(at_c)
        now = hs, cs, split(at_c[:, None]), split(by_c), self._forgets
        gates = split(at_z[:, :3]), split(at_z[:, 3]), split(at_z.flatten(1))
        earlier = [None, *steps.continuing(hs)], [None, *steps.continuing(cs)]
        for h, c, wide_c, slope, forget, into_c, into_h, z, earlier_h, earlier_c in _backwards(*now, *gates, *earlier):
            c.addcmul_(h, slope)
            into_c.mul_(wide_c)
            into_h.mul_(h)
            if earlier_h is not None:
                earlier_h.addmm_(z, from_h)
                earlier_c.addcmul_(c, forget)
        return [at_z.flatten(1), at_h.mul_(by_c)]


KINDS: dict[str, type[Gates]] = {"lstm": LstmGates, "gru": GruGates, "rnn_tanh": Gates, "rnn_relu": ReluGates}


def _backwards(*by_step: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(*map(reversed, by_step), strict=True)


def _tanh(z: Tensor) -> Tensor:
    """PyTorch's is several times faster on contiguous values."""
    return z.clone(memory_format=torch.contiguous_format).tanh_()


def _times_sigmoid_slope(factor: Tensor, value: Tensor, out: Tensor) -> Tensor:
    return torch.ops.aten.sigmoid_backward.grad_input(factor, value, grad_input=out)


def _times_tanh_slope(factor: Tensor, value: Tensor, out: Tensor) -> Tensor:
    return torch.ops.aten.tanh_backward.grad_input(factor, value, grad_input=out)
