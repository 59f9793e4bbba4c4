"""Listens to the modules and operations of one forward pass, without changing that pass's results."""

import sys
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from ...wiring import Wiring
from ..activations.functions import name_of
from ..calling.parts import Part
from ..intercepting import Undo, intercept_call
from ..state.preserving import BeforeWrite, written_by
from ..tensors import tensors_in
from .calls import Call
from .detecting import Detector, TracedModel
from .repeating import Plans, Repeater
from .wiring import PassWiring


class Tracer(TorchFunctionMode):
    """In a training loop it is given `plans`, and the module that the loop has just called, if it called one."""

    def __init__(
        self,
        traced: TracedModel,
        before_write: BeforeWrite | None = None,
        plans: Plans | None = None,
        called: nn.Module | None = None,
    ) -> None:
        super().__init__()
        self.calls: list[Call] = []
        self.has_reentrant_checkpoint = False
        self._traced, self._before_write, self._plans, self._called = traced, before_write, plans, called
        self._wiring: PassWiring | None = None  # once the pass has run
        self._listener: Detector | Repeater | None = None  # while the pass runs, but not while it calls PyTorch itself

    def run(self, forward: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        inputs, traced, plans = [*tensors_in((*args, *kwargs.values()))], self._traced, self._plans
        detector = Detector(traced, inputs) if plans is None else Repeater(traced, inputs, plans)
        self._listener = detector
        undos: list[Undo] = []
        may_be_compiled = "torch._dynamo" in sys.modules
        try:
            forward = self._attach(forward, undos)
            with torch.compiler.set_stance("force_eager") if may_be_compiled else nullcontext(), self:
                output = forward(*args, **kwargs)
        except BaseException:
            detector.abandon()
            raise
        finally:
            self._listener = None
            for undo in undos:
                undo()
        outputs = [*tensors_in(output)]
        detected = detector.finish(outputs)
        self.calls, self._wiring = detected.calls, PassWiring(detected, inputs, outputs)
        self.has_reentrant_checkpoint = isinstance(detector, Detector) and detector.has_reentrant_checkpoint
        for call in self.calls:
            if call.role == "output":
                call.listen_to_result()
        return output

    def add_loss(self, loss: Tensor | None) -> None:
        if self._wiring and loss is not None:
            self._wiring.add_loss(loss)

    def wiring(self) -> Wiring | None:
        """Ask before `release`, and once the calls have been added to the statistics, which name their layers."""
        return self._wiring.read(self._traced.frozen) if self._wiring else None

    def release(self) -> None:
        """Lets go of autograd's nodes, whose hooks may lead back here in a cycle that is never collected."""
        self._wiring = None
        for call in self.calls:
            call.release()

    def _attach(self, forward: Callable[..., Any], undos: list[Undo]) -> Callable[..., Any]:
        """Gives what to run in place of `forward`."""
        all_have_hooks = nn.modules.module._has_any_global_hook()
        for part in self._traced.parts:
            path, module, why_unseen, has_fast_path = part
            if why_unseen:
                self._traced.unseen[path or self._traced.title, why_unseen] = None
            if has_fast_path:
                undos.append(intercept_call(module, self._unobserved))
            elif why_unseen:
                continue
            elif all_have_hooks or _has_hooks(module):
                undos.append(module.register_forward_pre_hook(partial(self._enter, part), with_kwargs=True).remove)
                undos.append(module.register_forward_hook(self._leave, prepend=True, always_call=True).remove)
            elif module is self._called:  # it is too late to intercept that call
                forward = partial(self._around, part, forward)
            else:  # which is quicker than hooks
                undos.append(intercept_call(module, partial(self._around, part)))
        return forward

    def _unobserved(self, call: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        with torch._C.DisableTorchFunction():
            output = call(*args, **kwargs)
        self._tell("came_unobserved", output)
        return output

    def _around(self, part: Part, call: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        self._tell("enter", part, args, kwargs)
        output = None
        try:
            output = call(*args, **kwargs)
        finally:
            self._tell("leave", part.module, args, output)
        return output

    def _enter(self, part: Part, module: nn.Module, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self._tell("enter", part, args, kwargs)

    def _leave(self, module: nn.Module, args: tuple[Any, ...], output: Any) -> None:
        self._tell("leave", module, args, output)

    def _tell(self, event: Literal["enter", "leave", "came_unobserved"], *args: Any) -> None:
        if listener := self._listener:
            self._listener = None
            try:
                getattr(listener, event)(*args)
            finally:
                self._listener = listener

    def __torch_function__(self, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None) -> Any:
        kwargs = kwargs or {}
        if not (listener := self._listener):
            return func(*args, **kwargs)
        if func is Tensor.__setitem__ and _is_masked_assignment(*args):
            func = Tensor.masked_fill_
        if self._before_write:
            if name_of(func) in ("numpy", "array"):  # these refuse a tensor that requires a gradient
                args = (args[0].detach(), *args[1:])
            for tensor in written_by(func, args, kwargs):
                self._before_write(tensor)
        return listener.operation(func, args, kwargs, partial(func, *args, **kwargs))


def _has_hooks(module: nn.Module) -> bool:
    """A hook may change what goes in or comes out, and only another hook can stand between it and `forward`."""
    return bool(
        module._forward_pre_hooks or module._forward_hooks or module._backward_pre_hooks or module._backward_hooks
    )


def _is_masked_assignment(z: Tensor, where: Any, value: Any) -> bool:
    """As in `z[z < 0] = 0`."""
    is_mask = isinstance(where, Tensor) and (where.dtype, where.shape, where.device) == (torch.bool, z.shape, z.device)
    return is_mask and isinstance(value, int | float)
