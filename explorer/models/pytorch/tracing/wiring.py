"""Sums up a traced pass as evidence on the model's inputs, connections, output and loss."""

import math
from collections.abc import Collection, Sequence
from functools import reduce
from operator import or_

import numpy as np
import torch
from torch import Tensor, nn
from torch.autograd.graph import Node

from ...sums import Floats, extremes, root_mean_square, unscaled_length
from ...wiring import CONSTANT, Cut, Inputs, Output, Stray, Wiring
from ..losses.graph import RESHAPES, before, distances_behind, losses_behind, reached_from, softmaxes_behind
from ..tensors import as_floats, is_dense
from .detecting import Detected
from .flow import Step
from .observations import Observations
from .structure import Structure, is_output

FEWEST_EXAMPLES = 8  # to tell that the output is the same for all
SMALL_START = 1e-3  # LayerScale starts at 1e-4 or less, and ReZero and Fixup at 0
MOST_ROWS = 256  # over which the features' standard deviations are compared
MOST_COLUMNS = 4096  # of an example's output, in a first look at whether it varies


class PassWiring:
    """Keeps numbers and autograd's nodes from a forward pass, until its loss is known."""

    def __init__(self, detected: Detected, inputs: Sequence[Tensor], results: Sequence[Tensor]) -> None:
        self._calls, structure, observations = detected
        self._structure, self._is_training = structure, structure.model.training
        self._uses = dict(zip(structure.steps, observations.uses, strict=True))
        self._nodes = [call.result_node for call in self._calls]
        self._times_zero = observations.times_zero
        outputs = [*filter(is_output, results)]
        self._roots = [each.grad_fn for each in outputs]
        batch = next((each for each in inputs if is_dense(each) and each.ndim), None)
        self._examples = 0 if batch is None else len(batch)
        self._inputs = [
            _inputs(step, calls, x, result_size)
            for (step, calls), (x, result_size) in zip(structure.first, observations.inputs, strict=True)
            if x.numel()
        ]
        self._output = None if batch is None else _output(structure, observations, batch, outputs)
        self._has_loss = False
        self._loss: Node | None = None  # which a loss that requires no gradient lacks

    def add_loss(self, loss: Tensor) -> None:
        """Only the first counts."""
        if not self._has_loss:
            self._has_loss, self._loss = True, loss.grad_fn

    def read(self, frozen: Collection[int]) -> Wiring:
        """`frozen` are the ids of weights that are not meant to learn."""
        structure, loss = self._structure, self._loss
        calls = {node: (i, self._calls[i].unit.name) for i, node in enumerate(self._nodes) if node}
        graph = None if structure.is_connected else reached_from([*self._roots, loss])
        ends = (before(each, RESHAPES, calls) for each in self._roots)
        return Wiring(
            self._inputs,
            structure.rows,
            structure.is_linear,
            structure.between,
            None if graph is None else self._cut(frozen, graph),
            self._output,
            [*losses_behind(loss, calls)] if loss else None,
            raw=structure.raw,
            idle=[calls[each][0] for each in self._times_zero if each in calls and "sigmoid" in calls[each][1]],
            trunk=structure.trunk,
            discarded=[] if graph is None else self._discarded(graph),
            last=[calls[each][0] for each in ends if each in calls],
            distances=[*distances_behind(loss, calls)] if loss else [],
            batch_softmax=self._batch_softmax(),
            dropout=structure.dropout,
            stray=self._stray(graph),
            layers=[call.name for call in self._calls],
        )

    def _discarded(self, graph: Collection[Node]) -> list[int]:
        lost = [(i, node) for i, node in enumerate(self._nodes) if node and node not in graph]
        flows = self._structure.activations
        read = {step.given.nearest for step, use in self._uses.items() if use.node in graph}
        read -= {0, *(flows[i].nearest for i, node in enumerate(self._nodes) if node is None or node in graph)}
        return [i for i, node in lost if flows[i].nearest in read and node.next_functions[0][0] in graph]

    def _stray(self, graph: Collection[Node] | None) -> Stray | None:
        model, held = self._structure.model, None
        for step, (weight, node) in self._uses.items():
            is_new = id(weight) in self._structure.initialised
            is_own = step.module._parameters.get("weight") is weight  # which spares most models the search
            if (is_own and not is_new) or not (isinstance(weight, nn.Parameter) and weight.requires_grad):
                continue
            if graph is not None and node not in graph:
                continue
            held = held or {*map(id, model.parameters())}
            if is_new or id(weight) not in held:
                return Stray("" if step.module is model else step.name, tuple(weight.shape), id(weight) in held, is_new)
        return None

    def _batch_softmax(self) -> tuple[int, ...] | None:
        """One score for each example may be a ranking, and a square matrix may hold similarities, as in CLIP."""
        for source, shape, axis in softmaxes_behind([*self._roots, self._loss]):
            if axis == 0 and shape[0] == self._examples > 1:
                widths = {step.sizes[1] for step in self._uses} & {*shape[1:]} - {1}
                is_square = shape == (self._examples,) * 2 and all(use.node != source for use in self._uses.values())
                if widths and not is_square:
                    return shape
        return None

    def _cut(self, frozen: Collection[int], graph: Collection[Node]) -> Cut | None:
        reached = [step for step, use in self._uses.items() if use.node in graph]
        outputs, flows = self._structure.outputs, self._structure.activations
        learning = reduce(or_, (each.bit for each in reached), 0)
        used = [each.given.upstream for each in reached]
        used += [flow.upstream for flow, has_gradient in outputs if has_gradient and flow.upstream & learning]
        if self._has_loss and not learning:  # the output itself is detached
            used += [flow.upstream for flow, _ in outputs]
        lost = reduce(or_, used, 0) & ~learning
        cut = [
            step
            for step, (weight, node) in self._uses.items()
            if step.bit & lost
            and node
            and weight.requires_grad
            and id(weight) not in frozen
            and (step.module.training or not self._is_training)
        ]
        if not cut:
            return None
        bits = reduce(or_, (each.bit for each in cut))
        calls = [i for i, node in enumerate(self._nodes) if flows[i].nearest & bits and node not in graph]
        return Cut([*dict.fromkeys(each.name for each in cut)], calls)


def _inputs(step: Step, calls: Sequence[int], x: Tensor, result_size: float) -> Inputs:
    values, imbalance = as_floats(x), 1.0
    if step.is_normalised and not step.kernel and x.numel() > x.shape[-1]:
        spreads = x.reshape(-1, x.shape[-1])[:MOST_ROWS].float().std(0)
        imbalance = float(spreads.max() / spreads[spreads > 0].median())
    low, high = extremes(values)
    return Inputs(step.name, calls, root_mean_square(values), low, high, result_size, imbalance, step.is_normalised)


def _variation(rows: Floats) -> float:
    if not 0 < (size := root_mean_square(rows)) < math.inf:
        return math.nan if size else 0.0
    scaled = np.divide(rows, size, dtype=np.float64)
    differences = scaled - scaled[0]  # so that equal rows give exactly 0
    differences -= np.add.reduce(differences) / len(rows)
    return unscaled_length(differences.ravel("K")) / math.sqrt(rows.size)


def _sample_of(output: Tensor) -> Floats:
    rows = output.detach()[:FEWEST_EXAMPLES]
    stride = rows.numel() // (FEWEST_EXAMPLES * MOST_COLUMNS) | 1  # odd, so that it meets every column of a picture
    return as_floats(rows if stride == 1 else rows.flatten(1)[:, ::stride])


def _output(structure: Structure, seen: Observations, batch: Tensor, outputs: Sequence[Tensor]) -> Output | None:
    head, examples = structure.last, len(batch)
    if head is None or seen.last is None or examples < FEWEST_EXAMPLES or torch.equal(batch[1:], batch[:-1]):
        return None
    by_example = [each for each in outputs if each.ndim and len(each) == examples and each.numel()]
    if not by_example:
        return None
    variation = _variation(_sample_of(by_example[0]))
    if not variation < CONSTANT:  # which spares a healthy model the rest
        return Output(examples, variation, head.name, head.sizes[1], variation, variation, "", False)
    if len(seen.last[0]) != examples:
        return None
    weights = (use.weight for step, use in zip(structure.steps, seen.uses, strict=True) if step is not head)
    scales = [*seen.gains, *weights] if structure.has_residual else []
    starts_small = any(root_mean_square(as_floats(each)) < SMALL_START for each in scales)
    before, after, *variations = (_variation(as_floats(each)) for each in (*seen.last, *by_example))
    return Output(
        examples, max(variations), head.name, head.sizes[1], before, after, structure.afterwards, starts_small
    )
