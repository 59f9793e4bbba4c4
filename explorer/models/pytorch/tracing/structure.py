"""How a pass's layers are connected. It follows from the operations alone, whatever numbers go through them."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from torch import Tensor, nn

from ...wiring import Dropout, Row
from ..losses.graph import reached_from
from ..tensors import is_dense
from .calls import Call
from .flow import PROJECTED, Flow, Flows, Step
from .observations import Use


class Structure(NamedTuple):
    """Calls of activation functions are known by their numbers. `Wiring` explains the fields that it shares."""

    model: nn.Module
    steps: Sequence[Step]
    activations: Sequence[Flow]
    outputs: Sequence[tuple[Flow, bool]]  # each with whether it requires a gradient
    first: Sequence[tuple[Step, Sequence[int]]]  # the layers that read the input, and the call after each
    last: Step | None
    afterwards: str
    has_residual: bool
    initialised: Collection[int]
    rows: Sequence[Row]
    is_linear: bool
    between: Sequence[str]
    raw: Sequence[int]
    trunk: Sequence[int]
    dropout: Dropout | None
    is_connected: bool  # whether autograd's graph leads from the outputs to every step and every call


def structure_of(
    flows: Flows, calls: Sequence[Call], uses: Sequence[Use], results: Sequence[tuple[Tensor, Flow]]
) -> Structure:
    activations = [call.flow for call in calls]
    results = [(each, flow) for each, flow in results if is_output(each)]
    graph = reached_from(each.grad_fn for each, _ in results)
    outputs = [(flow, each.requires_grad) for each, flow in results if each.ndim]
    for flow, _ in outputs:
        if flow.step:
            flow.step.uses += 1
    is_linear = flows.is_linear and any(flow.is_from_input for flow, _ in outputs)
    always = reduce(and_, (flow.always for flow, _ in outputs), -1)

    def after(step: Step) -> list[int]:
        return [i for i, flow in enumerate(activations) if flow.nearest & step.bit][:1]

    return Structure(
        flows.model,
        flows.steps,
        activations,
        outputs,
        [(step, after(step)) for step in flows.first.values()],
        flows.last,
        flows.afterwards,
        flows.has_residual,
        flows.initialised,
        [Row([each.name for each in row], after(row[-1])) for row in _rows(flows, is_linear)],
        is_linear,
        [*flows.between] if is_linear else [],
        raw=[i for i, flow in enumerate(activations) if not flow.upstream],
        trunk=[i for i, flow in enumerate(activations) if flow.nearest and not flow.nearest & ~always],
        dropout=flows.dropout,
        is_connected=all(use.node in graph for use in uses)
        and all(call.result_node in graph for call in calls if call.result_node),
    )


def is_output(result: Tensor) -> bool:
    """A model may also return its decisions, or sparse tensors."""
    return result.is_floating_point() and is_dense(result)


def _rows(flows: Flows, is_linear: bool) -> Iterator[list[Step]]:
    rows: dict[Step, list[Step]] = {}  # by their last steps
    for step in flows.steps:
        before = step.given.step
        is_next = before and before.uses == 1 and (is_linear or not step.given.is_pooled)
        if before and is_next and not _is_by_design(before, step, flows.into_attention):
            rows[step] = [*rows.pop(before, [before]), step]
    yield from {tuple(each.bit for each in row): row for row in rows.values()}.values()


def _is_by_design(first: Step, second: Step, into_attention: int) -> bool:
    """Whether the pair is something that one layer is not, or a cheaper form of one."""
    is_low_rank = min(first.sizes[1], second.sizes[0]) < min(first.sizes[0], second.sizes[1])
    is_factorised = first.is_grouped or second.is_grouped or (first.kernel == second.kernel[::-1] != second.kernel)
    is_projection = first.given.nearest & PROJECTED or second.bit & into_attention
    return bool(is_low_rank or is_factorised or is_projection or first.bit == second.bit)
