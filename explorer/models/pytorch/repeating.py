"""Spares a training loop the detection of activation functions in a pass that repeats an earlier one.

What the detector finds depends only on a pass's signature: its modules, its operations with their settings, and which
tensor of which shape goes where. While a pass keeps to an earlier signature, its events are only noted. If it does so
to the end, the earlier conclusions are applied to the new tensors. If not, the detector catches up from the notes,
which is why no operation in a plan may write to a tensor.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from . import flow
from .calls import Call
from .detecting import Detected, Detector, Reading, TracedModel
from .flow import INPUT, UNSEEN, Flow, Flows
from .functions import name_of
from .inline_formulas import ELEMENTWISE
from .recurrence import SLICES
from .tensors import is_dense, map_leaves, tensors_in

MOST_PLANS = 8  # for one way into the model, each for inputs of another shape
MOST_VALUES = 2**21  # in a pass's results, which are all held until it ends. A larger pass takes long enough anyway
MOST_EVENTS = 2000
READ_ONLY = ELEMENTWISE | SLICES | flow.LINEAR | flow.RESHAPES | flow.POOLS_AND_NORMS | flow.AFFINE | flow.ON_THE_OUTPUT
READ_ONLY = READ_ONLY - {"iadd"} | {"get", "size", "dim", "len", "numel", "detach", "expand", "pad", "glu"}
SETTINGS = {type(None), type(...), bool, int, float, str, torch.dtype, torch.device, torch.Size}


class Planned(NamedTuple):
    """A `Reading` with each tensor's number in its place."""

    where: tuple[str, nn.Module]
    name: str
    data: list[int]
    weights: list[int]
    is_raw: bool
    results: list[int]
    call: tuple[dict[str, Any], int] | None  # what was found out about it, and its input


class Plan(NamedTuple):
    signature: list[Any]
    operations: list[Planned]


Plans = list[Plan]


class Repeater:
    """Stands in for a `Detector`, and makes one only when there is no plan or the pass leaves it."""

    def __init__(self, traced: TracedModel, inputs: list[Tensor], plans: Plans) -> None:
        self._traced, self._inputs, self._plans = traced, inputs, plans
        self._tensors: list[Tensor] = []
        self._numbers: dict[int, int] = {}  # by their ids
        self._room, self._can_plan = MOST_VALUES, True
        self._signature: list[Any] = [self._key(inputs)]
        self._events: list[tuple[Any, ...]] = []  # that no detector has heard of: its method, and the arguments
        self._detector: Detector | None = None
        self._detected: Detected | None = None
        self._plan = next((each for each in plans if each.signature[0] == self._signature[0]), None)

    def enter(self, path: str, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        if detector := self._detector_after((path, module, len(args) + len(kwargs))):
            detector.enter(path, module, args, kwargs)
        else:
            self._events.append((Detector.enter, path, module, args, kwargs))

    def leave(self, module: nn.Module, args: tuple[Any, ...], output: Any) -> None:
        if detector := self._detector_after(module):
            detector.leave(module, args, output)
        else:
            self._events.append((Detector.leave, module, args, output))

    def came_unobserved(self, output: Any) -> None:
        self._can_plan = False
        self._caught_up().came_unobserved(output)

    def operation(self, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any], run: Callable[[], Any]) -> Any:
        is_harmless = not (kwargs and _writes(kwargs)) if _is_read_only(func) else self._only_counts(func, args)
        self._can_plan = self._can_plan and is_harmless and torch.is_grad_enabled()
        if not self._can_plan:
            return self._caught_up().operation(func, args, kwargs, run)
        if detector := self._detector_after((func, self._key(args), self._key(kwargs) if kwargs else None)):
            result = detector.operation(func, args, kwargs, run)
        else:
            result = run()
            if list in map(type, (*args, *kwargs.values())):  # the model may add to it after `torch.cat` has read it
                args, kwargs = map_leaves(lambda each: each, (args, kwargs))
            self._events.append((Detector.operation, func, args, kwargs, lambda: result))
        self._detector_after(self._new(result).shape if self._is_new(result) else self._key(result))
        return result

    def finish(self, output: Any) -> Detected:
        outputs = [*tensors_in(output)]
        if detector := self._detector_after(("end", self._key(outputs))):
            detected = detector.finish(output)
            self._plans[:] = [each for each in self._plans if each is not self._plan][1 - MOST_PLANS :]
            if self._can_plan and detector.readings and not detector.has_read_values and not self._traced.unseen:
                self._plans.append(Plan(self._signature, [self._planned(each, detected) for each in detector.readings]))
            detector.readings = None
        else:
            detected = self._detected = self._repeat(outputs)
        self._inputs, self._tensors, self._events = [], [], []
        return detected

    def release(self) -> None:
        if self._detector:
            self._detector.release()
        elif self._detected:
            self._detected.flows.release()
            for call in self._detected.calls:
                call.release()

    def _only_counts(self, func: Any, args: tuple[Any, ...]) -> bool:
        """Batch normalisation counts its batches in place, in a tensor that no earlier operation has read."""
        return func is Tensor.add_ and id(args[0]) not in self._numbers and args[0].dtype == torch.int64

    def _key(self, value: Any) -> Any:
        """What the detector could make of it. A tensor is described when it is new, and later known by its number."""
        kind = type(value)
        if kind in SETTINGS:
            return value
        if kind is Tensor or kind is nn.Parameter:
            if (number := self._numbers.get(id(value))) is not None:
                return (number,)
            if kind is nn.Parameter:
                return kind, id(self._new(value)), value.requires_grad
            if self._can_plan and is_dense(value):
                return kind, self._new(value).shape, value.dtype, value.requires_grad, type(value.grad_fn)
        elif kind is tuple or kind is list:
            return [*map(self._key, value)]
        elif kind is dict:
            return dict(zip(value, map(self._key, value.values()), strict=True))
        elif kind is slice:
            return self._key(["slice", value.start, value.stop, value.step])
        self._can_plan = False
        return None

    def _is_new(self, result: Any) -> bool:
        """Then its shape says all that does not follow from the operation."""
        return self._can_plan and type(result) is Tensor and id(result) not in self._numbers

    def _new(self, tensor: Tensor) -> Tensor:
        self._numbers[id(tensor)] = len(self._tensors)
        self._tensors.append(tensor)
        self._room -= tensor.numel() if type(tensor) is Tensor else 0
        return tensor

    def _detector_after(self, key: Any) -> Detector | None:
        """Adds to the signature. There is no detector for as long as the pass keeps to the plan."""
        if self._can_plan:
            place = len(self._signature)
            self._signature.append(key)
            if not self._detector and self._plan and self._plan.signature[place] == key:
                return None
            self._can_plan = self._room >= 0 and place < MOST_EVENTS
        return self._caught_up()

    def _caught_up(self) -> Detector:
        if not self._detector:
            self._detector = Detector(self._traced, self._inputs)
            self._detector.readings = []
            # The model may have just entered no_grad or a transform such as vmap, which those events were outside of.
            with torch.inference_mode(False), torch.enable_grad(), torch._C._DisableFuncTorch():
                for method, *args in self._events:
                    method(self._detector, *args)
        if not self._can_plan:
            self._detector.readings, self._tensors, self._events = None, [], []
        return self._detector

    def _planned(self, reading: Reading, detected: Detected) -> Planned:
        frame, name, (data, weights, is_raw), results, call = reading
        numbers = [[self._numbers[id(each)] for each in tensors] for tensors in (data, weights, results)]
        found = (call.description(), self._numbers[call.input_id]) if call and call in detected.calls else None
        return Planned((frame.path, frame.module), name, numbers[0], numbers[1], is_raw, numbers[2], found)

    def _repeat(self, outputs: list[Tensor]) -> Detected:
        """The flows are followed anew, since they measure the inputs and hold autograd's nodes."""
        assert self._plan
        tensors, calls, running = self._tensors, [], [("", self._traced.model)]
        flows = Flows(lambda: running[0])
        flow_of: dict[int, Flow] = dict.fromkeys(range(len({*map(id, self._inputs)})), INPUT)
        for running[0], name, data, weights, is_raw, results, found in self._plan.operations:
            given, result = [(tensors[i], flow_of.get(i, UNSEEN)) for i in data], tensors[results[0]]
            new = flows.follow(name, given, [tensors[i] for i in weights], result, is_raw)
            for i in results:
                flow_of[i] = new
            if found:
                calls.append(call := Call.described_by(found[0], tensors[found[1]]))
                call.has_run(result)
                flows.activated(call, new, result.grad_fn)
        return Detected(calls, flows, [(each, flow_of.get(self._numbers[id(each)], UNSEEN)) for each in outputs])


@lru_cache(maxsize=1024)
def _is_read_only(func: Any) -> bool:
    name = getattr(func, "__name__", "").partition(".")[0]
    return name_of(func) in READ_ONLY and (name.endswith("__") or not name.endswith("_"))


def _writes(kwargs: dict[str, Any]) -> bool:
    return bool(kwargs.get("inplace")) or kwargs.get("out") is not None or kwargs.get("max_norm") is not None
