"""Sums up a traced pass as evidence on the model's inputs, connections, output and loss."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import and_, or_

import torch
from torch import Tensor, nn
from torch.autograd.graph import Node

from ..wiring import CONSTANT, Cut, Inputs, Output, Row, Stray, Wiring
from .flow import PROJECTED, Ends, Flow, Flows, Step, root_mean_square
from .loss_graph import RESHAPES, before, distances_behind, losses_behind, reached_from, softmaxes_behind
from .tensors import is_dense

FEWEST_EXAMPLES = 8  # to tell that the output is the same for all
SMALL_START = 1e-3  # LayerScale starts at 1e-4 or less, and ReZero and Fixup at 0
MOST_ROWS = 256  # over which the features' standard deviations are compared


class PassWiring:
    """Keeps numbers and autograd's nodes from a forward pass, until its loss is known."""

    def __init__(
        self, flows: Flows, inputs: Sequence[Tensor], outputs: Sequence[tuple[Tensor, Flow]], is_training: bool
    ) -> None:
        self._flows, self._is_training = flows, is_training
        outputs = [(each, flow) for each, flow in outputs if each.is_floating_point() and is_dense(each)]
        self._roots = [each.grad_fn for each, _ in outputs if each.grad_fn]
        self._outputs = [(flow, each.requires_grad) for each, flow in outputs if each.ndim]
        self._examples = next((len(each) for each in inputs if is_dense(each) and each.ndim), 0)
        self.has_loss = False
        self.loss: Node | None = None  # which a loss that requires no gradient lacks
        self._calls = [call for call, _, _ in flows.activations]
        self._summary: Wiring | None = None
        for flow, _ in self._outputs:
            if flow.step:
                flow.step.uses += 1
        with torch.no_grad():
            self._inputs = [
                (ends.step, _inputs(ends, size)) for ends, size in flows.first.values() if ends.given.numel()
            ]
            self._output = _output(flows, inputs, [each for each, _ in outputs])
        flows.first, flows.last = {}, None

    @property
    def needs_loss(self) -> bool:
        return not self.has_loss and self._summary is None

    def close(self, frozen: Collection[int]) -> None:
        """Reads autograd's graph and lets go of it. `frozen` are the ids of weights that are not meant to learn."""
        self._summary = self._summary or self._read(frozen)
        self._roots, self.loss = [], None

    def summary(self) -> Wiring | None:
        return self._summary and self._summary._replace(layers=[call.name for call in self._calls])

    def _read(self, frozen: Collection[int]) -> Wiring:
        calls = {node: (i, call.unit.name) for i, (call, _, node) in enumerate(self._flows.activations) if node}
        is_linear = self._flows.is_linear and any(flow.is_from_input for flow, _ in self._outputs)
        graph = reached_from([*self._roots, self.loss])
        always = reduce(and_, (flow.always for flow, _ in self._outputs), -1)
        flows = [flow for _, flow, _ in self._flows.activations]
        ends = (before(each, RESHAPES, calls) for each in self._roots)
        return Wiring(
            [inputs._replace(calls=self._after(step)) for step, inputs in self._inputs],
            [*self._rows(is_linear)],
            is_linear,
            [*self._flows.between] if is_linear else [],
            self._cut(frozen, graph),
            self._output,
            [*losses_behind(self.loss, calls)] if self.loss else None,
            raw=[i for i, flow in enumerate(flows) if not flow.upstream],
            idle=[calls[each][0] for each in self._flows.times_zero if each in calls and "sigmoid" in calls[each][1]],
            trunk=[i for i, flow in enumerate(flows) if flow.nearest and not flow.nearest & ~always],
            discarded=self._discarded(graph),
            last=[calls[each][0] for each in ends if each in calls],
            distances=[*distances_behind(self.loss, calls)] if self.loss else [],
            batch_softmax=self._batch_softmax(),
            dropout=self._flows.dropout,
            stray=self._stray(graph),
        )

    def _discarded(self, graph: Collection[Node]) -> list[int]:
        activations = self._flows.activations
        lost = [(i, flow, node) for i, (_, flow, node) in enumerate(activations) if node and node not in graph]
        if not lost:
            return []
        read = {step.given.nearest for step, node in self._flows.steps.items() if node in graph}
        read -= {0, *(flow.nearest for _, flow, node in activations if node is None or node in graph)}
        return [i for i, flow, node in lost if flow.nearest in read and node.next_functions[0][0] in graph]

    def _stray(self, graph: Collection[Node]) -> Stray | None:
        flows, held = self._flows, None
        for step, node in flows.steps.items():
            weight, is_new = step.weight, id(step.weight) in flows.initialised
            is_own = step.module._parameters.get("weight") is weight  # which spares most models the search
            if (is_own and not is_new) or not (
                isinstance(weight, nn.Parameter) and weight.requires_grad and node in graph
            ):
                continue
            held = held or {*map(id, flows.model.parameters())}
            if is_new or id(weight) not in held:
                name = "" if step.module is flows.model else step.name
                return Stray(name, tuple(weight.shape), id(weight) in held, is_new)
        return None

    def _batch_softmax(self) -> tuple[int, ...] | None:
        """One score for each example may be a ranking, and a square matrix may hold similarities, as in CLIP."""
        steps = self._flows.steps
        for source, shape, axis in softmaxes_behind([*self._roots, self.loss]):
            widths = {step.sizes[1] for step in steps} & {*shape[1:]} - {1}
            is_square = shape == (self._examples,) * 2 and source not in steps.values()
            if axis == 0 and shape[0] == self._examples > 1 and widths and not is_square:
                return shape
        return None

    def _after(self, step: Step) -> list[int]:
        return [i for i, (_, flow, _) in enumerate(self._flows.activations) if flow.nearest & step.bit][:1]

    def _rows(self, is_linear: bool) -> Iterator[Row]:
        rows: dict[Step, list[Step]] = {}  # by their last steps
        for step in self._flows.steps:
            before = step.given.step
            is_next = before and before.uses == 1 and (is_linear or not step.given.is_pooled)
            if before and is_next and not _is_by_design(before, step, self._flows.into_attention):
                rows[step] = [*rows.pop(before, [before]), step]
        for row in {tuple(each.bit for each in row): row for row in rows.values()}.values():
            yield Row([each.name for each in row], self._after(row[-1]))

    def _cut(self, frozen: Collection[int], graph: Collection[Node]) -> Cut | None:
        steps = self._flows.steps
        reached = [each for each in steps if steps[each] in graph]
        learning = reduce(or_, (each.bit for each in reached), 0)
        used = [each.given.upstream for each in reached]
        used += [flow.upstream for flow, has_gradient in self._outputs if has_gradient and flow.upstream & learning]
        if self.has_loss and not learning:  # the output itself is detached
            used += [flow.upstream for flow, _ in self._outputs]
        lost = reduce(or_, used, 0) & ~learning
        cut = [
            each
            for each in steps
            if each.bit & lost
            and steps[each]
            and each.weight.requires_grad
            and id(each.weight) not in frozen
            and (each.module.training or not self._is_training)
        ]
        if not cut:
            return None
        bits = reduce(or_, (each.bit for each in cut))
        calls = [
            i for i, (_, flow, node) in enumerate(self._flows.activations) if flow.nearest & bits and node not in graph
        ]
        return Cut([*dict.fromkeys(each.name for each in cut)], calls)


def _is_by_design(first: Step, second: Step, into_attention: int) -> bool:
    """Whether the pair is something that one layer is not, or a cheaper form of one."""
    is_low_rank = min(first.sizes[1], second.sizes[0]) < min(first.sizes[0], second.sizes[1])
    is_factorised = first.is_grouped or second.is_grouped or (first.kernel == second.kernel[::-1] != second.kernel)
    is_projection = first.given.nearest & PROJECTED or second.bit & into_attention
    return bool(is_low_rank or is_factorised or is_projection or first.bit == second.bit)


def _inputs(ends: Ends, result_size: float) -> Inputs:
    step, x = ends.step, ends.given
    low, high = map(float, x.aminmax())
    imbalance = 1.0
    if step.is_normalised and not step.kernel and x.numel() > x.shape[-1]:
        spreads = x.reshape(-1, x.shape[-1])[:MOST_ROWS].float().std(0)
        imbalance = float(spreads.max() / spreads[spreads > 0].median())
    return Inputs(step.name, (), root_mean_square(x), low, high, result_size, imbalance, step.is_normalised)


def _variation(tensor: Tensor) -> float:
    rows = tensor.detach().float()
    # Subtracting one example first makes equal rows give exactly 0.
    differences = rows - rows[:1]
    size = root_mean_square(rows)
    return root_mean_square(differences - differences.mean(0)) / size if size else 0.0


def _output(flows: Flows, inputs: Sequence[Tensor], outputs: Sequence[Tensor]) -> Output | None:
    batch = next((each for each in inputs if is_dense(each) and each.ndim), None)
    if batch is None or flows.last is None or len(batch) < FEWEST_EXAMPLES or torch.equal(batch[1:], batch[:-1]):
        return None
    by_example = [each for each in outputs if each.ndim and len(each) == len(batch) and each.numel()]
    if not by_example:
        return None
    step, given, result = flows.last
    variation = _variation(by_example[0][:FEWEST_EXAMPLES])
    if not variation < CONSTANT:  # which spares a healthy model the rest
        return Output(len(batch), variation, step.name, step.sizes[1], variation, variation, "", False)
    if len(given) != len(batch):
        return None
    scales = [*flows.gains, *(each.weight for each in flows.steps if each is not step)] if flows.has_residual else []
    starts_small = any(root_mean_square(each) < SMALL_START for each in scales)
    variation, before, after = max(map(_variation, by_example)), _variation(given), _variation(result)
    return Output(len(batch), variation, step.name, step.sizes[1], before, after, flows.afterwards, starts_small)
