"""One call of an activation: a copy of its input, and later of the gradient there."""

from collections.abc import Callable
from typing import Any, Literal

import torch
from torch import Tensor

from ..contents import Role
from .identifying import Function, Match, value_and_slope
from .masks import Masks
from .tensors import cpu_copy, version_of

Kind = Literal["gradient", "result_gradient"]
DESCRIBED = ("path", "label", "unit", "axis", "notes", "role", "layer", "steps", "is_time_first", "glu_axis")


class Call:
    def __init__(
        self, path: str, label: str, match: Match, function: Function, z: Tensor, axis: int, is_in_kernel: bool = False
    ) -> None:
        """Create it before the activation runs, since an in-place one overwrites z.

        The model never sees a recurrent kernel's gate or its gradient, so these need no copies.
        """
        self._keep = _on_cpu if is_in_kernel else cpu_copy
        self.path, self.label, self.unit, self.axis = path, label, match.unit, axis
        self.notes = [match.note] if match.note else []
        self.z, self.input_id = self._keep(z), id(z)
        self.slopes = value_and_slope(function, z)[1].cpu() if match.needs_slopes else None
        self.gradient: Tensor | None = None
        self.result_gradient: Tensor | None = None  # kept only where the result is the model's output
        self._result_node: Any = None
        self.role: Role = "hidden"
        self.layer: int | None = None  # shared by the calls that are one recurrent layer's steps in time
        self.steps: int | Tensor = 0  # if it is recurrent: its step in time, or that of each of its inputs
        self.name = ""  # of its layer in the report, once that is known
        self.on_gradient: Callable[[Call, Kind, Tensor | None], None] | None = None  # takes each gradient instead
        self.is_time_first = False
        self.masks = Masks()  # the padding masks that the enclosing transformer layer was given
        self.glu_axis: int | None = None
        self.edges: list[torch.autograd.graph.GradientEdge] = []
        self._hooks: list[torch.utils.hooks.RemovableHandle] = []
        self._watched: tuple[Tensor, int] | None = None
        if z.requires_grad:
            self._listen(z)
        elif not torch.is_grad_enabled():
            self.notes.append("It ran with autograd off, as under no_grad or a reentrant checkpoint.")

    def description(self) -> dict[str, Any]:
        """All that was found out about it, which also holds for the same call in a pass that repeats this one."""
        return {name: getattr(self, name) for name in DESCRIBED}

    @staticmethod
    def described_by(description: dict[str, Any], z: Tensor) -> "Call":
        call = Call("", "", Match(description["unit"]), torch.clone, z, 0)
        vars(call).update(description)
        return call

    def _take(self, kind: Kind, gradient: Tensor | None) -> None:
        copy = None if gradient is None else self._keep(gradient.to_dense())
        if self.on_gradient:
            self.on_gradient(self, kind, copy)
        elif not torch.is_grad_enabled():  # under create_graph it is a derivative that the loss is made from
            setattr(self, kind, copy)

    def _listen(self, z: Tensor) -> None:
        def take(gradient: Tensor | None) -> None:
            self._take("gradient", gradient)

        self._hook(z, take)
        base = z._base
        if base is None or base.grad_fn is None or base.dtype != z.dtype:
            return
        # A view that is overwritten in place leaves autograd's graph. Its gradient then arrives within its base's.
        whole, part = (base.shape, base.stride()), (z.shape, z.stride(), z.storage_offset() - base.storage_offset())

        def take_part(gradient: Tensor | None) -> None:
            if gradient is not None:
                take(gradient.new_empty_strided(*whole).copy_(gradient.detach()).as_strided(*part))

        self._hook(base, take_part)
        self._watched = z, version_of(z)

    def _hook(self, tensor: Tensor, hook: object) -> None:
        self._hooks.append(tensor.register_hook(hook))
        self.edges.append(torch.autograd.graph.get_gradient_edge(tensor))

    def listen_to_result(self) -> None:
        def take(gradients: tuple[Tensor | None, ...]) -> None:
            if gradients[0] is not None and gradients[0].shape == self.z.shape:
                self._take("result_gradient", gradients[0])

        if self._result_node is not None:
            self._hooks.append(self._result_node.register_prehook(take))

    def has_run(self, result: Any) -> None:
        """Keeps the hook on z, or the one on its base if the activation overwrote z."""
        self._result_node = getattr(result, "grad_fn", None)
        if self._watched:
            z, version = self._watched
            unused = 1 if version_of(z) == version else 0
            self._hooks.pop(unused).remove()
            del self.edges[unused]
            self._watched = None

    def release(self) -> None:
        for hook in self._hooks:
            hook.remove()
        self._hooks, self.edges, self._watched, self._result_node = [], [], None, None
        self.on_gradient = None


def _on_cpu(tensor: Tensor) -> Tensor:
    return tensor.detach().cpu()
