"""Finds the calls of activation functions among the modules and operations of one forward pass."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from ...schema import MOST_LAYERS
from ..activations.custom_modules import CustomModules, is_built_in_activation, may_be_activation, probing
from ..activations.functions import ACTIVATIONS, dropout_rate, input_first, name_of, recognise
from ..activations.identifying import Function, Match, unit_named
from ..activations.recurrent_kernels import KERNELS, Gate, Kernel
from ..calling import untraceable
from ..calling.masks import Masks, masks_of
from ..calling.parts import Part, Parts
from ..tensors import is_dense, tensors_in
from .calls import Call
from .flow import DROPOUTS, INPUT, Flows
from .inline_formulas import InlineFormulas, Term
from .observations import Observations
from .origins import UNKNOWN, Origins
from .recurrence import Recurrence
from .structure import Structure, structure_of

SQUASHING = {"sigmoid", "tanh", "hard_sigmoid", "log_sigmoid", "hard_tanh", "softsign"}
GATES = {"sigmoid", "hard_sigmoid"}
PRODUCTS = {"mul", "multiply", "addcmul", "lerp"}


class TracedModel:
    """A model, and what the passes so far have shown about it."""

    def __init__(self, model: nn.Module, keeps_fast_paths: bool = False) -> None:
        self.model, self.parts = model, Parts(model, keeps_fast_paths)
        self.title = type(getattr(model, "_orig_mod", model)).__name__
        self.custom_modules = CustomModules(model)
        self.formulas: dict[Hashable, Match | None] = {}
        self.unseen: dict[tuple[str, str], None] = {}  # names and reasons, in order
        self.frozen: set[int] = set()  # the ids of frozen weights that were made to require a gradient


class Frame(NamedTuple):
    module: nn.Module
    path: str
    call: Call | None  # if the module as a whole is an activation
    masks: Masks


class Detected(NamedTuple):
    calls: list[Call]
    structure: Structure
    observations: Observations


class Detector:
    """Tell it of each module and operation, in order. PyTorch's functions that it calls itself must not be traced."""

    def __init__(self, traced: TracedModel, inputs: list[Tensor]) -> None:
        self.calls: list[Call] = []
        self.has_reentrant_checkpoint = False
        self.observations = Observations()
        self._traced = traced
        self._frames = frames = [Frame(traced.model, "", None, Masks())]
        self._flows = Flows(lambda: (frames[-1].path, frames[-1].module), self.observations)
        self._origins = Origins(self._flows)
        self._recurrence = Recurrence(self._origins)
        self._formulas = InlineFormulas(self._origins, traced.formulas)
        self._reported_nodes: set[object] = set()  # untraced autograd nodes that need no further mention
        self._in_custom_module = False  # while a module that is itself an activation runs
        self._has_read_values = False
        for tensor in inputs:
            self._origins[tensor] = UNKNOWN._replace(flow=INPUT)
            self._recurrence.given(tensor)

    @property
    def has_read_values(self) -> bool:
        """Whether it might find something else in the same operations on other numbers."""
        return self._has_read_values or self._formulas.has_constants

    def finish(self, outputs: list[Tensor]) -> Detected:
        for tensor in outputs:
            self._check_seen(tensor)
            call = self._origins[tensor].call
            if call and call.unit.name in SQUASHING:
                call.role = "output"
                call.notes.append("It gives the model's output.")
        self._recurrence.join_steps(self.calls)
        if len({call if call.layer is None else call.layer for call in self.calls}) > MOST_LAYERS:
            self._traced.unseen[self._traced.title, untraceable.TOO_MANY] = None
        results = [(each, self._origins[each].flow) for each in outputs]
        structure = structure_of(self._flows, self.calls, self.observations.uses, results)
        return Detected(self.calls, structure, self.observations)

    def abandon(self) -> None:
        """In place of `finish`, if the pass has failed."""
        for call in self.calls:
            call.release()

    def enter(self, part: Part, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        path, module = part.path, part.module
        call, given, masks = None, (*args, *kwargs.values()), self._frames[-1].masks
        if not self._in_custom_module:
            if isinstance(module, nn.TransformerEncoderLayer | nn.TransformerDecoderLayer):
                masks = masks_of(module, args, kwargs)  # which a model often makes inside its `forward`
                self._has_read_values = True
            self._check_all(given)  # while the module that made them is still the innermost
        self._frames.append(Frame(module, path, None, masks))
        if self._in_custom_module or len(given) != 1 or not may_be_activation(module):
            return
        self._has_read_values = True
        if self._is_hidden_input(z := given[0]) and (match := self._traced.custom_modules.identify(module, z)):
            with probing(module, z.device) if match.needs_slopes else nullcontext():
                call = self._begin("" if path else type(module).__name__, match, module.forward, z)
        self._frames[-1], self._in_custom_module = Frame(module, path, call, masks), call is not None

    def leave(self, module: nn.Module, args: tuple[Any, ...], output: Any) -> None:
        if self._frames[-1].module is not module:
            return
        if call := self._frames[-1].call:
            call.has_run(output)
            self._in_custom_module = False
            call.flow = flow = self._flows.through_custom_module([self._origins[z].flow for z in tensors_in(args)])
            for tensor in tensors_in(output):
                self._origins[tensor] = UNKNOWN._replace(has_weights=True, axis=call.axis, call=call, flow=flow)
                self._reported_nodes.add(tensor.grad_fn)
                self._recurrence.gave(call, tensor)
        elif not self._in_custom_module:
            self._check_all(output)
        self._frames.pop()

    def came_unobserved(self, output: Any) -> None:
        for tensor in tensors_in(output):
            self._origins[tensor] = UNKNOWN._replace(has_weights=True)

    def operation(self, func: Any, args: tuple[Any, ...], kwargs: dict[str, Any], run: Callable[[], Any]) -> Any:
        """`run` gives the operation's result, and is called once."""
        if self._in_custom_module:
            return run()
        name, sources = name_of(func), [*tensors_in((*args, *kwargs.values()))]
        call, term = self._before(func, name, sources, *input_first(args, kwargs))
        if name in KERNELS:
            return self._recurrent(name, sources, Kernel.of(name, args, kwargs), run())
        result = run()
        results = [*tensors_in(result)]
        if results or name == "setitem":
            self._recurrence.follow(name, sources, results or sources[:1])
        if results:
            self._origins.follow(name, sources, results)
            if call:
                call.has_run(result)
                self._recurrence.gave(call, result)
                self._origins[result] = origin = self._origins[result]._replace(call=call)
                call.flow = origin.flow
            if term and isinstance(result, Tensor):
                self._formulas.keep(term, result)
        return result

    def _recurrent(self, name: str, sources: list[Tensor], kernel: Kernel | None, result: Any) -> Any:
        gates: list[Gate] = []
        if kernel:
            result, gates = kernel.replay(result)
        else:
            self._note_unseen(untraceable.NOT_REPLAYED)
        results = [*tensors_in(result)]
        self._recurrence.follow(name, sources, results)
        self._origins.follow(name, sources, results)
        for gate in gates:
            match, function = Match(unit_named(gate.unit)), getattr(torch, gate.unit)
            if call := self._begin(gate.label, match, function, gate.z, is_in_kernel=True):
                call.role, call.steps, call.is_time_first = gate.role, gate.steps, True
                self._recurrence.begin_gate(call, gate.weights, results)
                call.flow = self._origins[results[0]].flow
        return result

    def _mark_gates(self, factors: list[Tensor]) -> None:
        """A sigmoid is a gate if it multiplies a learnt signal, which a dropout mask is not."""
        for factor in factors:
            if (call := self._origins[factor].call) and call.unit.name in GATES:
                others = (self._origins[each] for each in factors if each.requires_grad)
                if any(each.has_weights and each.has_data and each.call is not call for each in others):
                    call.role = "gate"

    def _before(
        self, func: Any, name: str, sources: list[Tensor], args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[Call | None, Term | None]:
        for tensor in sources:
            self._check_seen(tensor)
        if name in PRODUCTS:
            self._mark_gates(sources)
        elif name in DROPOUTS and self._origins[args[0]].has_data:
            self._flows.note_dropout(dropout_rate(args[1:], kwargs))
        call, term = None, self._formulas.step(func, args, kwargs)
        if name in ACTIVATIONS and self._is_hidden_input(args[0]):
            match, function = recognise(func, args[1:], kwargs)
            label = "" if self._frames[-1].path and is_built_in_activation(self._frames[-1].module) else name
            call = self._begin(label, match, function, args[0]) if match else None
            if call and name == "glu":
                call.role = "gate"
                call.glu_axis = args[1] if len(args) > 1 else kwargs.get("dim", -1)
        elif term and (found := self._formulas.activation(term)):
            for replaced in set(found.replaces) & set(self.calls):
                replaced.release()
                self.calls.remove(replaced)
            unit = found.match.unit
            call = self._begin("formula" if unit.name == "measured" else unit.name, *found[:3])
        if call and term:
            term.calls += (call,)
        return call, term

    def _is_hidden_input(self, z: Any) -> bool:
        if not isinstance(z, Tensor) or not self._origins[z].has_data:
            return False
        if not is_dense(z) or z.is_complex():
            self._note_unseen(untraceable.NOT_DENSE)
            return False
        return z.is_floating_point() and z.ndim > 0 and z.numel() > 0

    def _begin(
        self, label: str, match: Match, function: Function, z: Tensor, is_in_kernel: bool = False
    ) -> Call | None:
        if not z.numel():  # as when an expert is sent nothing
            return None
        if len(self.calls) >= untraceable.MOST_CALLS:
            self._traced.unseen[self._traced.title, untraceable.TOO_MANY] = None
            return None
        call = Call(self._frames[-1].path, label, match, function, z, self._origins.axis_of(z), is_in_kernel)
        attentions = (getattr(frame.module, "self_attn", None) for frame in self._frames[-2:])
        call.is_time_first = any(getattr(each, "batch_first", True) is False for each in attentions)
        call.masks = self._frames[-1].masks
        self._has_read_values |= match.needs_slopes
        self.calls.append(call)
        self._recurrence.begin(call, z)
        return call

    def _check_all(self, value: Any) -> None:
        with torch._C.DisableTorchFunction():  # or each look at a tensor would be handed to the tracer
            for tensor in tensors_in(value):
                self._check_seen(tensor)

    def _check_seen(self, tensor: Tensor) -> None:
        """If an untraceable operation made this tensor, lists it once, under the module where it first appears."""
        if (node := tensor.grad_fn) is None:
            return
        self.has_reentrant_checkpoint |= type(node).__name__ == untraceable.REENTRANT
        is_known = tensor in self._origins
        why = untraceable.node_reason(node, is_known)
        if why and node not in self._reported_nodes:
            self._reported_nodes.add(node)
            is_scripted = not is_known and any(
                isinstance(each, torch.jit.ScriptModule) for each in self._frames[-1].module.modules()
            )
            if not is_scripted:  # a TorchScript module is listed already
                self._note_unseen(why)
        if not is_known:
            self._origins[tensor] = UNKNOWN._replace(has_weights=True)

    def _note_unseen(self, why: str) -> None:
        self._traced.unseen[self._frames[-1].path or self._traced.title, why] = None
