"""The equations of one recurrent layer in one direction, for all steps in time at once.

Once the hidden states are known, no gate depends on another step's. Only an LSTM's cell state and backpropagation
through time need a loop, with a few operations in each step.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

sigmoid_backward, tanh_backward = torch.ops.aten.sigmoid_backward, torch.ops.aten.tanh_backward  # (factor, g(z))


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
        """Hands them over, which it can do once."""
        z, self._z = self._z, []
        return [*map(self.steps.sequences, z)]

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
        z = self._add_terms_from_h(from_x, before)
        self._slopes = 1 - z.tanh().square_() if "tanh" in self.units else (~(z <= 0)).to(z.dtype)
        return [z]

    def _backward(self, at_h: Tensor, at_last: Tensor | None) -> list[Tensor]:
        parts, slopes, from_h = self.steps.split(at_h), self.steps.split(self._slopes), self._weights.from_h
        for h, slope, earlier in _backwards(parts, slopes, [None, *self.steps.continuing(parts)]):
            h.mul_(slope)
            if earlier is not None:
                earlier.addmm_(h, from_h)
        return [at_h]


class ReluGates(Gates):
    units: ClassVar = {"relu": "relu"}


class GruGates(Gates):
    units: ClassVar = {"reset_gate": "sigmoid", "update_gate": "sigmoid", "candidate": "tanh"}

    def _forward(self, from_x: Tensor, before: Tensor, start: Tensor) -> list[Tensor]:
        from_h = functional.linear(before, self._weights.from_h, self._weights.h_bias)
        (z_r, z_u, z_n), (h_r, h_u, h_n) = from_x.chunk(3, 1), from_h.chunk(3, 1)
        self._reset, self._update = z_r.add_(h_r).sigmoid(), z_u.add_(h_u).sigmoid()
        n = z_n.addcmul_(self._reset, h_n).contiguous().tanh()
        self._by_n = tanh_backward(1 - self._update, n)
        # ∂h by each of the three terms that come from the previous h.
        by_r, by_u = sigmoid_backward(self._by_n * h_n, self._reset), sigmoid_backward(before - n, self._update)
        self._slopes = torch.stack([by_r, by_u, self._by_n * self._reset], 1)
        return [z_r, z_u, z_n]

    def _backward(self, at_h: Tensor, at_last: Tensor | None) -> list[Tensor]:
        at_z, split, from_h = self._slopes.clone(), self.steps.split, self._weights.from_h
        parts = split(at_h)
        columns = split(at_h[:, None]), split(at_z), split(at_z.flatten(1)), split(self._update)
        for h, wide_h, z, flat_z, update, earlier in _backwards(parts, *columns, [None, *self.steps.continuing(parts)]):
            z.mul_(wide_h)
            if earlier is not None:
                earlier.addmm_(flat_z, from_h).addcmul_(h, update)
        torch.mul(at_h, self._by_n, out=at_z[:, 2])  # the candidate's own term is not reset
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
        i, f, g, o = z[0].sigmoid(), z[1].sigmoid(), z[2].contiguous().tanh(), z[3].sigmoid()
        parts, self._forget = steps.split(c := i * g), steps.split(f)
        for now, forget, earlier in zip(parts, self._forget, [start, *steps.continuing(parts)], strict=True):
            now.addcmul_(forget, earlier)
        squashed = c.tanh()
        self._by_c = tanh_backward(o, squashed)
        # ∂c by the first three pre-activations, and ∂h by the last.
        by_f, by_o = sigmoid_backward(steps.before(c, start), f), sigmoid_backward(squashed, o)
        self._slopes = torch.stack([sigmoid_backward(g, i), by_f, tanh_backward(i, g), by_o], 1)
        return [*z, c]

    def _backward(self, at_h: Tensor, at_last: Tensor | None) -> list[Tensor]:
        steps, split, from_h = self.steps, self.steps.split, self._weights.from_h
        if (projection := self._weights.projection) is not None:  # then h stands for its value before that
            at_h, from_h = at_h @ projection, from_h @ projection
        at_z, at_c = self._slopes.clone(), steps.add_at_ends(torch.zeros_like(at_h), at_last)
        hs, cs = split(at_h), split(at_c)
        now = hs, cs, split(at_c[:, None]), split(self._by_c), self._forget
        gates = split(at_z[:, :3]), split(at_z[:, 3]), split(at_z.flatten(1))
        earlier = [None, *steps.continuing(hs)], [None, *steps.continuing(cs)]
        for h, c, wide_c, by_c, forget, first_three, last, z, earlier_h, earlier_c in _backwards(
            *now, *gates, *earlier
        ):
            c.addcmul_(h, by_c)
            first_three.mul_(wide_c)
            last.mul_(h)
            if earlier_h is not None:
                earlier_h.addmm_(z, from_h)
                earlier_c.addcmul_(c, forget)
        return [at_z.flatten(1), at_h.mul_(self._by_c)]


KINDS: dict[str, type[Gates]] = {"lstm": LstmGates, "gru": GruGates, "rnn_tanh": Gates, "rnn_relu": ReluGates}


def _backwards(*by_step: Sequence[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(*map(reversed, by_step), strict=True)
