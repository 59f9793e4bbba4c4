"""Records some of a training loop's steps, from its own forward and backward passes."""

import math
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from operator import attrgetter
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.graph import Node
from torch.compiler import is_dynamo_compiling

from ..announcing import Announce, Announcer, print_finding
from ..contents import Moment, Unseen
from ..findings import diagnose
from ..findings.evidence import Evidence
from ..measured import MeasuredUnit
from ..report import Report
from ..schema import MOST_LAYERS_IN_ALL, MOST_MOMENTS
from .calling.batches import count_examples
from .calling.masks import masks_of
from .calling.outputs import results_in
from .inspecting import GradientSource, device_of
from .intercepting import intercept_method, replicas_left_alone
from .loop.clearing import Left, left_in
from .loop.entries import Entries, Entry
from .loop.recording import Pass, Recording
from .loop.updates import Updates
from .losses.fit import Progress, weights_of
from .state.preserving import BeforeWrite, preserved
from .tensors import base_of, is_dense, map_leaves, tensors_in
from .tracing.detecting import TracedModel
from .tracing.repeating import Plans
from .tracing.tracer import Tracer

MOST_CURVES = 300  # measured units in a report, each of which takes about 25 KB in its file
MOST_SKIPPED = 24  # steps in a row. By then a GradScaler has halved its scale from 65,536 to 1/256
MOST_MISSED = 3  # updates in a row with no pass, after which the loop must have found another way into the model

Arguments = tuple[Any, ...]


@contextmanager
def watching(model: nn.Module, every: int, nearly_dead: float, announce: Announce | bool) -> Iterator[Report]:
    with replicas_left_alone(), ExitStack() as undo:
        report = Watcher(model, every, nearly_dead, announce, undo).report
        yield report
    if not report.moments:
        warnings.warn(
            "watch saw no training step: a call of the model, of one of its methods or of a network inside it, then "
            "backward(), and then an update that no GradScaler skips.",
            stacklevel=3,
        )


class Watcher:
    def __init__(
        self, model: nn.Module, every: int, nearly_dead: float, announce: Announce | bool, undo: ExitStack
    ) -> None:
        self._traced, self._every, self._nearly_dead = TracedModel(model, keeps_fast_paths=True), every, nearly_dead
        self.report = Report(self._traced.title)
        self._announcer = Announcer(partial(print_finding, self.report.title) if announce is True else announce or None)
        self._skipped = self._missed = 0  # steps in a row
        self._is_due = True  # whether the report is to keep this step
        self._is_traced = True  # which it also is to confirm an alarm
        self._is_idle = False  # whether passes are only checked for NaN, and updates only counted
        self._is_running = False
        self._plans: dict[Entry, Plans] = {}
        self._recording: Recording | None = None
        self._left: Left = {}
        self._expects_zeros = True  # whether the next update may find every gradient at 0
        self._progress, self._weights = Progress(), weights_of(model)
        self._diverged_at: int | None = None  # the first step whose output held NaN or +∞
        self._entries = Entries(model, self._run)
        self._used: set[Entry] = set()
        self._hears_all = True  # listening to every entry costs time, so after a step only the used ones stay
        undo.callback(self._close)
        self._updates = Updates(model, self, undo)
        undo.callback(intercept_method(torch.amp.GradScaler, "scale", self._scale))
        self._entries.listen_to_all()

    def _run(self, entry: Entry, forward: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """In most steps it makes no call that it can spare, since each would show in a small network's time."""
        if is_dynamo_compiling() or self._is_running:
            return forward(*args, **kwargs)
        if not self._is_idle:
            return self._follow(entry, forward, args, kwargs) if self._trains(entry) else forward(*args, **kwargs)
        self._is_running = True
        try:
            output = forward(*args, **kwargs)
            if type(output) is Tensor and output.requires_grad and not _has_nan_or_inf(output):
                self._updates.has_run = True
            elif self._trains(entry):
                self._take(entry, forward, args, kwargs, output, None)
            return output
        finally:
            self._is_running = False

    def _follow(self, entry: Entry, forward: Callable[..., Any], args: Arguments, kwargs: dict[str, Any]) -> Any:
        if self._updates.by_hand and self._updates.by_hand.has_updated():
            self.end_step()
        self._is_running = True
        try:
            traced = self._new_pass(entry, args, kwargs) if self._is_traced else None
            output = traced.tracer.run(forward, args, kwargs) if traced else forward(*args, **kwargs)
            self._take(entry, forward, args, kwargs, output, traced)
            return output
        finally:
            self._is_running = False

    def _take(
        self,
        entry: Entry,
        forward: Callable[..., Any],
        args: Arguments,
        kwargs: dict[str, Any],
        output: Any,
        traced: Pass | None,
    ) -> None:
        results = results_in(output)
        if results:
            self._updates.has_run = True
            self._used.add(entry)
            if self._diverged_at is None and _has_nan_or_inf(results[0]):
                self._diverged_at, self._is_due, self._updates.silent_until = self._updates.step, True, 0
                traced = traced or self._run_again(entry, forward, args, kwargs)
                traced.has_diverged = True
            if self._updates.by_hand:
                self._updates.by_hand.after_forward(_nodes_of(results))
        if traced:
            for call in traced.tracer.calls if entry.method not in ("", "forward") else ():
                call.path = call.path or entry.method  # or the `relu` of two methods would be one layer
            self._recording = self._recording or Recording(self._updates.weights, self._left, self._expects_zeros)
            self._recording.add(traced, results, _nodes_of(results) if self._is_traced else [])

    def _trains(self, entry: Entry) -> bool:
        is_recomputed = torch._C._current_graph_task_id() >= 0 and entry != (self._traced.model, "")  # by a checkpoint
        return torch.is_grad_enabled() and not (is_recomputed or torch.compiler.is_compiling())

    def _new_pass(
        self, entry: Entry, args: Arguments, kwargs: dict[str, Any], before_write: BeforeWrite | None = None
    ) -> Pass:
        examples = count_examples(entry.module, args, kwargs)
        if entry.method not in ("", "forward"):  # its arguments are not those of `forward`, but may hold a batch
            batches = [each for each in args if isinstance(each, Mapping)]
            args, kwargs = (), {key: value for each in (*batches, kwargs) for key, value in each.items()}
        plans, called = self._plans.setdefault(entry, {}), None if entry.method else entry.module
        tracer = Tracer(self._traced, before_write, plans, called)
        return Pass(entry, tracer, masks_of(entry.module, args, kwargs), examples)

    def _run_again(self, entry: Entry, forward: Callable[..., Any], args: Arguments, kwargs: dict[str, Any]) -> Pass:
        """Traces the pass that diverged. After its update every weight would be NaN, hiding where that began."""
        model = self._traced.model
        with preserved(model, device_of(model)) as before_write:
            args, kwargs = map_leaves(lambda x: x.detach().clone() if isinstance(x, Tensor) else x, (args, kwargs))
            again = self._new_pass(entry, args, kwargs, before_write)
            again.tracer.run(forward, args, kwargs)
        return again

    def _scale(self, scale: Callable[..., Any], scaler: torch.amp.GradScaler, outputs: Any) -> Any:
        scaled = scale(scaler, outputs)
        if self._recording:
            for node in _nodes_of([*tensors_in(scaled)]):
                node.register_prehook(partial(self._recording.note_scale, scaler.get_scale()))
        return scaled

    def end_step(self, is_skipped: bool = False) -> None:
        step, recording, self._updates.silent_until = self._updates.step, self._recording, 0
        self._updates.step, self._recording, self._missed = step + 1, None, 0
        self._skipped = self._skipped + 1 if is_skipped else 0
        if self._hears_all:
            self._hears_all = False
            self._entries.listen_to(self._used)
        try:
            if recording:
                self._end_recording(recording, step)
        finally:
            self._is_due |= not self._updates.step % self._every or self._skipped == MOST_SKIPPED - 1
            self._is_traced = self._is_due or self._announcer.is_unsure
            self._is_idle = not (self._is_traced or self._updates.by_hand)
            if self._is_traced:
                self._left = left_in(self._updates.weights)
            elif not self._skipped:
                self._updates.silent_until = (self._updates.step // self._every + 1) * self._every - 1

    def _end_recording(self, recording: Recording, step: int) -> None:
        """A step that is due stays so until one has something to show."""
        has_diverged, keeps_overflowing = step == self._diverged_at, self._skipped >= MOST_SKIPPED
        if not (has_diverged or (recording.is_reached and (keeps_overflowing or not self._skipped))):
            recording.release()
            return
        recording.finish()
        is_kept, self._is_due = self._is_due, False
        layers = recording.statistics.layers(self._nearly_dead)
        source: GradientSource = "loss" if recording.is_reached else None
        skipped = self._skipped if keeps_overflowing else 0
        earlier = self.report.moments
        training = self._progress.add(step, recording.objective)
        clearing = recording.clearing.fault(has_optimiser=not self._updates.by_hand)
        self._expects_zeros = recording.clearing.found_zeros
        evidence = Evidence(layers, earlier, step, source, training, self._weights, recording.wiring, skipped, clearing)
        findings, checks = diagnose(evidence)
        if is_kept:
            self._keep(Moment(step, recording.examples, source, layers, findings, checks))
        # NaN weights never recover, but a GradScaler keeps one bad batch away from them.
        self._announcer.hear(
            step, findings, is_kept, is_certain=keeps_overflowing or (has_diverged and not self._skipped)
        )

    def _keep(self, moment: Moment) -> None:
        moments = self.report.moments
        moments.append(moment)
        self.report.unseen[:] = [Unseen(*each) for each in self._traced.unseen]
        while len(moments) > 3 and _is_too_long(moments):
            self._every *= 2
            firsts = {(each.step or 0) // self._every: each.step for each in reversed(moments)}
            kept = {*firsts.values(), moment.step, self._diverged_at}
            moments[:] = [each for each in moments if each.step in kept]

    def forget_passes(self) -> None:
        if self._recording and self._updates.step != self._diverged_at:
            self._recording.release()
            self._recording = None

    def missed_step(self) -> None:
        self._missed, self._updates.silent_until = self._missed + 1, 0
        if self._missed == MOST_MISSED:
            self._hears_all, self._is_idle = True, False
            self._entries.listen_to_all()

    def _close(self) -> None:
        """Passes that no update followed are a step only if there is no other, or if they diverged."""
        self._hears_all = False
        self._entries.listen_to(())
        by_hand = self._updates.by_hand
        if not self._updates.step or self._updates.step == self._diverged_at or (by_hand and by_hand.has_updated()):
            self.end_step()
        self.forget_passes()


def _nodes_of(results: list[Tensor]) -> list[Node]:
    """A view drops out of the graph if the loop overwrites it, as in `logits /= temperature`, so its base's is used."""
    return [node for each in results if (node := base_of(each).grad_fn)]


def _has_nan_or_inf(result: Tensor) -> bool:
    """−∞ is allowed, since that is how a logit is masked."""
    try:
        return not result.data.max().item() < math.inf and is_dense(result)
    except RuntimeError:  # it is empty, complex or sparse, which is rare, and asking first would cost every step
        return False


def _is_too_long(moments: list[Moment]) -> bool:
    if len(moments) > MOST_MOMENTS or sum(map(len, map(attrgetter("layers"), moments))) > MOST_LAYERS_IN_ALL:
        return True
    if not any(type(layer.unit) is MeasuredUnit for layer in moments[-1].layers):  # which then added no curve
        return False
    curves = {layer.unit for each in moments for layer in each.layers if type(layer.unit) is MeasuredUnit}
    return len(curves) > MOST_CURVES
