"""The passes of one training step, and the gradients that its update is made from."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import partial

import torch
from torch import Tensor
from torch.autograd.graph import Node

from ...wiring import Wiring
from ..calling.masks import Masks
from ..losses.terms import Objective, RunningLoss
from ..tracing.calls import Call, Kind
from ..tracing.model_statistics import ModelStatistics
from ..tracing.tracer import Tracer
from .clearing import ClearingCheck, Grads, Left, changed_since, grads_of, have_gradient

MOST_WAITING = 3  # passes through one entry that are kept for a backward pass to reach


@dataclass(eq=False)
class Pass:
    entry: Hashable
    tracer: Tracer
    masks: Masks
    examples: int
    is_reached: bool = False  # by a backward pass that counts
    has_diverged: bool = False


@dataclass
class Backward:
    """One run of autograd, while it lasts."""

    before: Grads
    creates_graph: bool
    is_stale: bool  # whether the last update's gradients were still in the weights
    passes: set[Pass] = field(default_factory=set)
    gradients: dict[tuple[Call, Kind], Tensor] = field(default_factory=dict)


class Recording:
    """A backward pass counts if it adds to the weights' `grad`, until those are cleared.

    That leaves out the derivatives that a loss is made from, and another model's loss that passes through this one.
    Where nothing adds to `grad`, as for frozen weights, the latest backward pass without `create_graph` counts.
    """

    def __init__(self, weights: list[Tensor], left: Left, expects_zeros: bool) -> None:
        self.statistics, self.examples, self.is_reached = ModelStatistics(), 0, False
        self._wirings: dict[Hashable, Wiring | None] = {}  # of the first pass that counts, by its entry
        self._weights = weights
        self._waiting: list[Pass] = []
        self._running: dict[int, Backward] = {}
        self._scales: dict[int, float] = {}  # a GradScaler's, by the run of autograd
        self._filled: list[Tensor] = []  # the weights whose `grad` the passes that count have added to
        self.objective: Objective | None = None  # of the first backward pass that counts
        self.losses = RunningLoss()
        self.clearing = ClearingCheck(left, expects_zeros)

    @property
    def wiring(self) -> Wiring | None:
        """None if the loop joins several parts itself, since one part's input and output are not the model's."""
        return next(iter(self._wirings.values())) if len(self._wirings) == 1 else None

    def add(self, new: Pass, outputs: list[Tensor], nodes: list[Node]) -> None:
        """Takes a pass whose forward half is over."""
        alike = [each for each in self._waiting if each.entry == new.entry and not each.has_diverged]
        if len(alike) >= MOST_WAITING:
            self._settle(alike[0])
        self._waiting.append(new)
        self.losses.outputs[new] = outputs
        for call in new.tracer.calls:
            call.gradient, call.on_gradient = None, partial(self._take, new)
        for node in nodes:
            node.register_prehook(lambda _: self._take(new))

    def note_scale(self, scale: float, _: object) -> None:
        self._scales[torch._C._current_graph_task_id()] = scale

    def _take(
        self, reached: Pass, call: Call | None = None, kind: Kind = "gradient", gradient: Tensor | None = None
    ) -> None:
        if reached not in self._waiting:
            return
        task = torch._C._current_graph_task_id()
        backward = self._running.get(task) or self._begin_backward(task)
        if reached not in backward.passes:
            backward.passes.add(reached)
            if not backward.creates_graph:
                reached.tracer.add_loss(self.losses.loss)
        if call and gradient is not None:
            backward.gradients[call, kind] = gradient

    def _begin_backward(self, task: int) -> Backward:
        before = grads_of(self._weights)
        if self._filled and not have_gradient(self._filled):
            self._discard_gradients()
        is_stale = not self._filled and self.clearing.are_left_over(before)
        backward = self._running[task] = Backward(before, torch.is_grad_enabled(), is_stale)
        torch.autograd.Variable._execution_engine.queue_callback(partial(self._end_backward, task))
        return backward

    def _end_backward(self, task: int) -> None:
        backward, scale = self._running.pop(task), self._scales.pop(task, 1)
        filled = changed_since(backward.before, self._weights)
        if not filled and (self._filled or backward.creates_graph):
            return
        if self.is_reached and not self._filled:
            self._discard_gradients()
        is_stale = backward.is_stale and bool(filled) and all(id(each) in backward.before for each in filled)
        self.clearing.after_backward(filled, None if self._filled else is_stale)
        self._filled, self.is_reached = filled, True
        if not self.objective and (objective := self.losses.objective):
            self.objective = objective._replace(value=objective.value / scale)
        for each in backward.passes:
            each.is_reached = True
        for (call, kind), gradient in backward.gradients.items():
            wide = gradient if gradient.element_size() >= 4 else gradient.float()
            unscaled = wide if scale == 1 else wide / scale
            earlier = getattr(call, kind)
            setattr(call, kind, unscaled if earlier is None else earlier + unscaled)

    def _discard_gradients(self) -> None:
        self.statistics, self.examples, self.is_reached, self._filled = ModelStatistics(), 0, False, []
        self._wirings.clear()
        self.objective = None
        for each in self._waiting:
            each.is_reached = False
            for call in each.tracer.calls:
                call.gradient = call.result_gradient = None

    def _settle(self, done: Pass) -> None:
        self._waiting.remove(done)
        self.losses.outputs.pop(done, None)
        try:
            if done.is_reached or done.has_diverged:
                self.statistics.add(done.tracer.calls, done.masks)
                self.examples += done.examples
                if done.entry not in self._wirings:
                    self._wirings[done.entry] = done.tracer.wiring()
        finally:
            done.tracer.release()

    def finish(self) -> None:
        """Adds the waiting passes to the statistics."""
        self._stop_listening()
        while self._waiting:
            self._settle(self._waiting[0])

    def release(self) -> None:
        self._stop_listening()
        while self._waiting:
            self._waiting.pop().tracer.release()

    def _stop_listening(self) -> None:
        self.losses.stop()
        self.clearing.stop()
