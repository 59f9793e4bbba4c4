"""One call of an activation: a copy of its input, and later of the gradient there."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

import torch
from torch import Tensor
from torch.autograd.graph import GradientEdge, Node, get_gradient_edge
from torch.utils.hooks import RemovableHandle

from ...contents import Role
from ..activations.identifying import Function, Match, value_and_slope
from ..calling.masks import Masks
from ..tensors import cpu_copy, version_of
from .flow import UNSEEN

Kind = Literal["gradient", "result_gradient"]
DESCRIBED = ("path", "label", "unit", "axis", "notes", "role", "layer", "steps", "is_time_first", "glu_axis", "flow")


class Call:
    name = ""  # of its layer in the report, once that is known
    role: Role = "hidden"
    flow = UNSEEN  # of its result
    layer: int | None = None  # shared by the calls that are one recurrent layer's steps in time
    steps: int | Tensor = 0  # if it is recurrent: its step in time, or that of each of its inputs
    is_time_first = False
    masks = Masks()  # the padding masks that the enclosing transformer layer was given
    glu_axis: int | None = None
    slopes: Tensor | None = None
    gradient: Tensor | None = None
    result_gradient: Tensor | None = None  # kept only where the result is the model's output
    result_node: Node | None = None
    on_gradient: "Callable[[Call, Kind, Tensor | None], None] | None" = None  # takes each gradient instead
    _is_in_kernel = False
    _watched: tuple[Tensor, int] | None = None

    def __init__(
        self, path: str, label: str, match: Match, function: Function, z: Tensor, axis: int, is_in_kernel: bool = False
    ) -> None:
        """Create it before the activation runs, since an in-place one overwrites z."""
        self.path, self.label, self.unit, self.axis = path, label, match.unit, axis
        self.notes = [match.note] if match.note else []
        self._is_in_kernel = is_in_kernel
        self.z, self.input_id, self.result_id = self._kept(z), id(z), 0
        if match.needs_slopes:
            self.slopes = value_and_slope(function, z)[1].cpu()
        self.edges: list[GradientEdge] = []
        self._hooks: list[RemovableHandle] = []
        if z.requires_grad:
            self._listen(z)
        elif not torch.is_grad_enabled():
            self.notes.append("It ran with autograd off, as under no_grad or a reentrant checkpoint.")

    def description(self) -> dict[str, Any]:
        """All that was found out about it, which also holds for the same call in a pass that repeats this one."""
        return {name: getattr(self, name) for name in DESCRIBED}

    @staticmethod
    def repeated(description: dict[str, Any], z: Tensor, result: Tensor) -> "Call":
        """The same call in a later pass, once it has run there without overwriting z."""
        call = Call.__new__(Call)
        vars(call).update(description, z=cpu_copy(z), result_node=result.grad_fn)
        call._hooks = [z.register_hook(partial(call._take, "gradient"))] if z.requires_grad else []
        return call

    def _kept(self, tensor: Tensor) -> Tensor:
        """The model never sees a recurrent kernel's gate or its gradient, so these need no copies."""
        return tensor.detach().cpu() if self._is_in_kernel else cpu_copy(tensor)

    def _take(self, kind: Kind, gradient: Tensor | None) -> None:
        if gradient is not None and gradient.layout != torch.strided:
            gradient = gradient.to_dense()
        copy = None if gradient is None else self._kept(gradient)
        if self.on_gradient:
            self.on_gradient(self, kind, copy)
        elif not torch.is_grad_enabled():  # under create_graph it is a derivative that the loss is made from
            setattr(self, kind, copy)

    def _listen(self, z: Tensor) -> None:
        take = partial(self._take, "gradient")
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
        self.edges.append(get_gradient_edge(tensor))

    def listen_to_result(self) -> None:
        def take(gradients: tuple[Tensor | None, ...]) -> None:
            if gradients[0] is not None and gradients[0].shape == self.z.shape:
                self._take("result_gradient", gradients[0])

        if self.result_node is not None:
            self._hooks.append(self.result_node.register_prehook(take))

    def has_run(self, result: Any) -> None:
        """Keeps the hook on z, or the one on its base if the activation overwrote z."""
        self.result_node, self.result_id = getattr(result, "grad_fn", None), id(result)
        if self._watched:
            z, version = self._watched
            unused = 1 if version_of(z) == version else 0
            self._hooks.pop(unused).remove()
            del self.edges[unused]
            self._watched = None

    def release(self) -> None:
        for hook in self._hooks:
            hook.remove()
        self._hooks, self.edges, self._watched, self.result_node = [], [], None, None
        self.on_gradient = None
