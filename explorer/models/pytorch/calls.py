"""One call of an activation: a copy of its input, and later of the gradient there."""

import torch
from torch import Tensor

from .curves import Function, Identity, value_and_slope
from .masks import Masks
from .tensors import kept, version_of


class Call:
    def __init__(self, path: str, label: str, identity: Identity, function: Function, z: Tensor, axis: int) -> None:
        """Make it before the activation runs, which may overwrite z."""
        self.path, self.label, self.unit, self.axis = path, label, identity.unit, axis
        self.notes = [identity.note] if identity.note else []
        self.z = kept(z)
        self.slopes = value_and_slope(function, z)[1].cpu() if identity.needs_slopes else None
        self.gradient: Tensor | None = None
        self.is_time_first = False
        self.masks = Masks()  # those that the transformer layer around it was given
        self.halved_along: int | None = None
        self.edges: list[torch.autograd.graph.GradientEdge] = []
        self._hooks: list[torch.utils.hooks.RemovableHandle] = []
        self._watched: tuple[Tensor, int] | None = None
        if z.requires_grad:
            self._listen(z)
        elif not torch.is_grad_enabled():
            self.notes.append("It ran with autograd off, as under no_grad or a reentrant checkpoint.")

    def _listen(self, z: Tensor) -> None:
        def take(gradient: Tensor | None) -> None:
            self.gradient = None if gradient is None else kept(gradient.to_dense())

        self._hook(z, take)
        base = z._base
        if base is None or base.grad_fn is None or base.dtype != z.dtype:
            return
        # A view that is overwritten drops out of the graph, and its gradient arrives as a part of its base's.
        whole, part = (base.shape, base.stride()), (z.shape, z.stride(), z.storage_offset() - base.storage_offset())

        def take_part(gradient: Tensor | None) -> None:
            if gradient is not None:
                take(gradient.new_empty_strided(*whole).copy_(gradient.detach()).as_strided(*part))

        self._hook(base, take_part)
        self._watched = z, version_of(z)

    def _hook(self, tensor: Tensor, hook: object) -> None:
        self._hooks.append(tensor.register_hook(hook))
        self.edges.append(torch.autograd.graph.get_gradient_edge(tensor))

    def has_run(self) -> None:
        if self._watched:
            z, version = self._watched
            unused = 1 if version_of(z) == version else 0
            self._hooks.pop(unused).remove()
            del self.edges[unused]
            self._watched = None

    def release(self) -> None:
        for hook in self._hooks:
            hook.remove()
        self._hooks, self.edges, self._watched = [], [], None
