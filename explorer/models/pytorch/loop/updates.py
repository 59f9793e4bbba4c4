"""Notices each update of a model's weights, which is what ends a training step."""

import warnings
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Protocol
from weakref import WeakKeyDictionary, ref

import torch
from torch import Tensor, nn
from torch.autograd.graph import Node
from torch.optim import Optimizer
from torch.optim.optimizer import register_optimizer_step_post_hook, register_optimizer_step_pre_hook

from ..intercepting import intercept_method
from ..tensors import is_dense, version_of

MOST_ACCUMULATED = 256  # backward passes before the first update, after which the loop is taken to make none
SAMPLE = 64  # how many of a tensor's weights are compared


class Listener(Protocol):
    def end_step(self, is_skipped: bool = False) -> None:
        """The weights were updated, or a GradScaler skipped that."""

    def forget_passes(self) -> None:
        """The passes since the last update were for another optimiser."""

    def missed_step(self) -> None:
        """The weights were updated though the model was not seen to run."""


class Updates:
    def __init__(self, model: nn.Module, listener: Listener, undo: ExitStack) -> None:
        self._model, self._listener = model, listener
        self.weights: list[Tensor] = [*model.parameters()]
        self.step = 0  # the number of updates so far
        self.silent_until = 0  # up to this number, a usual update is only counted, and the listener is not told
        self.has_run = False  # whether the model has run since the last update
        self.by_hand: ByHand | None = ByHand(self.weights)  # until an optimiser is seen
        self._held: WeakKeyDictionary[Optimizer, set[int]] = WeakKeyDictionary()
        self._followed: set[int] = set()  # the weights whose updates count
        self._latest: Callable[[], Optimizer | None] = lambda: None  # the optimiser that last updated those
        self._is_in_scaler = self._has_warned = False
        # An optimiser that takes a closure runs the model, and may change its weights, before its step is over.
        self._first_sight = undo.enter_context(register_optimizer_step_pre_hook(self._before_step))
        undo.enter_context(register_optimizer_step_post_hook(self._after_step))
        undo.callback(intercept_method(torch.amp.GradScaler, "step", self._scaler_step))

    def _weights_of(self, optimiser: Optimizer) -> set[int]:
        """The ids of the model's weights that it updates."""
        held = self._held.get(optimiser)
        if held is None:
            weights = [*self._model.parameters()]
            given = {id(each) for group in optimiser.param_groups for each in group["params"]}
            held = self._held[optimiser] = given.intersection(map(id, weights))
            if held:
                self.weights, self.by_hand = [*weights], None
        return held

    def _before_step(self, optimiser: Optimizer, *_: object) -> None:
        self._weights_of(optimiser)

    def _after_step(self, optimiser: Optimizer, args: object, kwargs: object) -> None:
        if self._is_in_scaler:
            return
        if self.has_run and self.step < self.silent_until and optimiser is self._latest():
            self.has_run = False
            self.step += 1
        elif held := self._weights_of(optimiser):
            self._update(optimiser, held, is_skipped=False)

    def _scaler_step(self, step: Any, scaler: Any, optimizer: Optimizer, *args: Any, **kwargs: Any) -> Any:
        if not (scaler.is_enabled() and (held := self._weights_of(optimizer))):
            return step(scaler, optimizer, *args, **kwargs)
        self._is_in_scaler = True
        try:
            result = step(scaler, optimizer, *args, **kwargs)
        finally:
            self._is_in_scaler = False
        self._update(optimizer, held, is_skipped=any(scaler._found_inf_per_device(optimizer).values()))
        return result

    def _update(self, optimiser: Optimizer, held: set[int], is_skipped: bool) -> None:
        """Optimisers that share a backward pass, each for some of the weights, make one update together."""
        has_run, self.has_run = self.has_run, False
        if not self._followed:
            self._first_sight.remove()
        elif self._followed.isdisjoint(held):
            if has_run:
                self._listener.forget_passes()
                self._warn_of_two(held)
            return
        self._followed, self._latest = held, ref(optimiser)
        if has_run:
            self._listener.end_step(is_skipped)
        else:
            self._listener.missed_step()

    def _warn_of_two(self, held: set[int]) -> None:
        if not self._has_warned:
            self._has_warned = True
            first, second = self._parts(self._followed), self._parts(held)
            warnings.warn(
                f"Two optimisers train this model in turn, and watch follows the first, which updates {first}. "
                f"To see {second} too, give each part a watch of its own.",
                stacklevel=1,
            )

    def _parts(self, held: set[int]) -> str:
        names = (name.partition(".")[0] for name, each in self._model.named_parameters() if id(each) in held)
        return ", ".join(f"model.{name}" for name in dict.fromkeys(names))


class ByHand:
    """Notices the updates of a loop that has no optimiser, as in `w -= rate * w.grad`."""

    def __init__(self, weights: list[Tensor]) -> None:
        self._weights = weights
        self._sampled = weights  # a change through `.data` leaves no trace but in the values
        self._versions: list[int] = []
        self._samples: list[tuple[Tensor, Tensor]] = []
        self._backward_passes = 0  # since the last update
        self._last_task = -1
        self._has_updated = self._never_updates = False

    def after_forward(self, nodes: list[Node]) -> None:
        self._versions = [0 if nn.parameter.is_lazy(each) else version_of(each) for each in self._weights]
        self._samples = [(each, _sample(each).clone()) for each in self._sampled if _has_values(each)]
        for node in nodes:
            node.register_prehook(self._on_backward)

    def _on_backward(self, _: object) -> None:
        task = torch._C._current_graph_task_id()
        self._backward_passes += task != self._last_task
        self._last_task = task

    def has_updated(self) -> bool:
        """Whether the weights have changed since the last backward pass. If they never do, each pass counts."""
        if not self._backward_passes:
            return False
        if not (self._never_updates or not any(each.requires_grad for each in self._weights) or self._has_changed()):
            if self._has_updated or self._backward_passes < MOST_ACCUMULATED:
                return False
            self._never_updates = True
            warnings.warn(
                f"The model's weights have not changed in {MOST_ACCUMULATED} backward passes. Check that "
                "the loop calls optimiser.step(), and that the optimiser has this model's parameters.",
                stacklevel=1,
            )
        self._backward_passes, self._has_updated = 0, True
        return True

    def _has_changed(self) -> bool:
        if self._versions != [0 if nn.parameter.is_lazy(each) else version_of(each) for each in self._weights]:
            self._sampled = []
            return True
        changed = [each for each, then in self._samples if not torch.equal(_sample(each).to(then), then)]
        self._sampled = changed[-2:] or self._sampled  # the last weights learn even if the units before them die
        return bool(changed)


def _has_values(weight: Tensor) -> bool:
    return type(weight) is nn.Parameter and weight.requires_grad and is_dense(weight) and not weight.is_meta


def _sample(weight: Tensor) -> Tensor:
    return weight.detach().flatten()[:SAMPLE]
