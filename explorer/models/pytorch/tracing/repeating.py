"""Spares a training loop the detection of activation functions in a pass that repeats an earlier one.

What the detector finds depends only on a pass's signature: its modules, its operations with their settings, and which
tensor of which shape goes where. While a pass runs the modules and operations of an earlier one, its events are only
noted. If its whole signature turns out the same, the earlier conclusions are applied to the new tensors. If not, the
detector catches up from the notes, which is why no operation in a plan may write to a tensor.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any, Literal, NamedTuple

import torch
from torch import Tensor, nn

from ..activations.functions import name_of
from ..calling.parts import Part
from ..tensors import is_dense, map_leaves, tensors_in
from . import flow
from .calls import Call
from .detecting import Detected, Detector, TracedModel
from .inline_formulas import ELEMENTWISE
from .observations import Observations, Observe
from .recurrence import SLICES
from .signature import Signature
from .structure import Structure

MOST_PLANS = 8  # for one way into the model, each for inputs of other shapes
MOST_VALUES = 2**21  # in a pass's results, which are all held until it ends. A larger pass takes long enough anyway
MOST_EVENTS = 2000
READ_ONLY = ELEMENTWISE | SLICES | flow.LINEAR | flow.RESHAPES | flow.POOLS_AND_NORMS | flow.AFFINE | flow.ON_THE_OUTPUT
READ_ONLY = READ_ONLY - {"iadd"} | {"get", "size", "dim", "len", "numel", "detach", "expand", "pad", "glu"}


class Plan(NamedTuple):
    """Each tensor is known by its number in the signature."""

    order: list[object]  # the part, module or function of each event
    signature: list[Any]
    calls: list[tuple[dict[str, Any], int, int]]  # what was found out about each, its input and its result
    structure: Structure
    observations: list[tuple[Observe, list[int]]]


Event = tuple[Literal["enter", "leave", "operation"], Any, Any]  # then a part, module or function, and the details
Plans = dict[tuple[torch.Size, ...], Plan]  # by the shapes of the inputs


class Repeater:
    """Stands in for a `Detector`, and makes one only when there is no plan or the pass leaves it."""

    def __init__(self, traced: TracedModel, inputs: list[Tensor], plans: Plans) -> None:
        self._traced, self._inputs, self._plans = traced, inputs, plans
        self._shapes = tuple([each.shape for each in inputs if is_dense(each)])
        self._plan = plans.get(self._shapes)
        self._expected: Iterator[object] = iter(self._plan.order if self._plan else ())
        self._events: list[Event] = []
        self._room, self._can_plan = MOST_VALUES, True
        self._entered: nn.Module | None = None  # the module that began last
        self._detector: Detector | None = None

    def enter(self, part: Part, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        if next(self._expected, None) is not part:
            self._caught_up().enter(part, args, kwargs)
        if self._can_plan:
            self._entered = part.module
            self._events.append(("enter", part, (args, kwargs)))

    def leave(self, module: nn.Module, args: tuple[Any, ...], output: Any) -> None:
        if next(self._expected, None) is not module:
            self._caught_up().leave(module, args, output)
        if self._can_plan:
            self._events.append(("leave", module, (args, output)))

    def came_unobserved(self, output: Any) -> None:
        self._without_plan().came_unobserved(output)

    def operation(self, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any], run: Callable[[], Any]) -> Any:
        is_harmless = not (kwargs and _writes(kwargs)) if _is_read_only(func) else self._only_counts(func, args)
        if not (self._can_plan and is_harmless and torch.is_grad_enabled()):
            return self._without_plan().operation(func, args, kwargs, run)
        if next(self._expected, None) == func:
            result = run()
        else:
            result = self._caught_up().operation(func, args, kwargs, run)
            self._room -= sum(each.numel() for each in tensors_in(result))
            if self._room < 0 or len(self._events) >= MOST_EVENTS:
                self._without_plan()
                return result
        if list in map(type, (*args, *kwargs.values())):  # the model may add to it after `torch.cat` has read it
            args, kwargs = map_leaves(_itself, (args, kwargs))
        self._events.append(("operation", func, (args, kwargs, result)))
        return result

    def finish(self, outputs: list[Tensor]) -> Detected:
        signature = Signature(self._inputs, [each for kind, _, each in self._events if kind == "operation"], outputs)
        has_kept_to_order = not self._detector and next(self._expected, None) is None
        if has_kept_to_order and self._plan and self._plan.signature == signature.keys:
            return _repeated(self._plan, signature.tensors)
        detector = self._caught_up()
        detected = detector.finish(outputs)
        self._plans.pop(self._shapes, None)
        if self._can_plan and signature.is_whole and not (detector.has_read_values or self._traced.unseen):
            if len(self._plans) >= MOST_PLANS:
                del self._plans[next(iter(self._plans))]
            self._plans[self._shapes] = self._planned(signature, detected)
        return detected

    def abandon(self) -> None:
        if self._detector:
            self._detector.abandon()

    def _only_counts(self, func: Any, args: tuple[Any, ...]) -> bool:
        """Batch normalisation counts its batches in place."""
        is_norm = isinstance(self._entered, nn.modules.batchnorm._BatchNorm)
        return is_norm and func is Tensor.add_ and args[0] is getattr(self._entered, "num_batches_tracked", None)

    def _caught_up(self) -> Detector:
        if not self._detector:
            self._detector = detector = Detector(self._traced, self._inputs)
            self._expected, detector.observations.notes = iter(()), []
            # The model may have just entered no_grad or a transform such as vmap, which those events were outside of.
            with torch.inference_mode(False), torch.enable_grad(), torch._C._DisableFuncTorch():
                for kind, subject, details in self._events:
                    if kind == "operation":
                        args, kwargs, result = details
                        detector.operation(subject, args, kwargs, partial(_itself, result))
                    else:
                        getattr(detector, kind)(subject, *details)
        return self._detector

    def _without_plan(self) -> Detector:
        detector = self._caught_up()
        self._can_plan, self._events, detector.observations.notes = False, [], None
        return detector

    def _planned(self, signature: Signature, detected: Detected) -> Plan:
        number = signature.numbers
        return Plan(
            [subject for _, subject, _ in self._events],
            signature.keys,
            [(call.description(), number[call.input_id], number[call.result_id]) for call in detected.calls],
            detected.structure,
            [(method, [number[id(each)] for each in given]) for method, given in detected.observations.notes or ()],
        )


def _repeated(plan: Plan, tensors: list[Tensor]) -> Detected:
    observations = Observations()
    for method, numbers in plan.observations:
        method(observations, *map(tensors.__getitem__, numbers))
    calls = [Call.repeated(description, tensors[z], tensors[result]) for description, z, result in plan.calls]
    return Detected(calls, plan.structure, observations)


def _itself(value: Any) -> Any:
    return value


@lru_cache(maxsize=1024)
def _is_read_only(func: Any) -> bool:
    name = getattr(func, "__name__", "").partition(".")[0]
    return name_of(func) in READ_ONLY and (name.endswith("__") or not name.endswith("_"))


def _writes(kwargs: dict[str, Any]) -> bool:
    return bool(kwargs.get("inplace")) or kwargs.get("out") is not None or kwargs.get("max_norm") is not None
