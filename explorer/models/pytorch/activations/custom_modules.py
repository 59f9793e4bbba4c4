"""Decides whether a user's own module is an activation, by running it on test inputs."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..calling.parts import is_built_in
from ..state.preserving import SMALL, BeforeWrites, is_irreversible, preserved
from ..state.reachable import MOST_ITEMS, Variable, reachable
from ..tensors import is_dense
from .functions import ACTIVATIONS, name_of
from .identifying import Match, identify, in_catalogue, samples_of, widest


def is_built_in_activation(module: nn.Module) -> bool:
    return type(module).forward.__module__ == nn.ReLU.__module__ and not isinstance(module, nn.MultiheadAttention)


def may_be_activation(module: nn.Module) -> bool:
    """It has its own `forward`, no layer inside it, and at most a few numbers for each channel."""
    return (
        not is_built_in(module)
        and all(is_built_in_activation(child) or may_be_activation(child) for child in module.children())
        and all(each.numel() == max(each.shape, default=1) for each in _tensors(module))
    )


@contextmanager
def probing(module: nn.Module, device: torch.device) -> Iterator[None]:
    """Within this, the module can be run on test inputs without leaving a trace, in itself or in the user's hooks."""
    with preserved(module, device) as before_write, BeforeWrites(before_write):
        for part in module.modules():
            part._forward_pre_hooks.clear()
            part._forward_hooks.clear()
        yield


class CustomModules:
    """Remembers each module's answer for as long as its settings stay the same."""

    def __init__(self, model: nn.Module) -> None:
        self._model = model
        self._is_elementwise: dict[Hashable, bool] = {}
        self._latest: dict[int, tuple[object, Match | None]] = {}

    def identify(self, module: nn.Module, z: Tensor) -> Match | None:
        kind = (id(module), module.training, z.ndim)
        if self._is_elementwise.get(kind) is False:
            return None
        held = reachable(module)
        if any(map(is_irreversible, held)):  # the calls inside it are traced instead
            return None
        state = (kind, [setting for each in held for setting in _settings(each)])
        if self._latest.get(id(module), (None,))[0] != state:
            with probing(module, z.device):
                self._latest[id(module)] = state, self._try(module, z, kind)
        return self._latest[id(module)][1]

    def _try(self, module: nn.Module, z: Tensor, kind: Hashable) -> Match | None:
        try:
            if kind not in self._is_elementwise:
                self._is_elementwise[kind] = False
                self._is_elementwise[kind] = _is_elementwise(module, z)
            if not self._is_elementwise[kind]:
                return None
            # A module that only chains activations is not one itself: each of its calls is traced.
            is_holder = any(module.children()) or (module is self._model and not _tensors(module))
            if is_holder and not in_catalogue(samples_of(module.forward, z)) and _calls_several(module, z):
                return None
            return identify(module.forward, z, type(module).__name__)
        except Exception:  # the user's code may reject our test input in any way
            return None


def _calls_several(module: nn.Module, z: Tensor) -> bool:
    names = []

    class Listing(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
            names.append(name_of(func))
            return func(*args, **(kwargs or {}))

    with torch.no_grad(), Listing():
        module.forward(z[:2].to(widest(z.device), copy=True))
    return sum(name in ACTIVATIONS for name in names) > 1


def _is_elementwise(module: nn.Module, z: Tensor) -> bool:
    """Changing some of the inputs must leave the others' results exactly as they were."""
    shape, generator = (min(len(z), 2) if z.ndim > 1 else len(z), *z.shape[1:]), torch.Generator().manual_seed(0)
    first, other = (2 * torch.randn(shape, generator=generator, device="cpu") for _ in range(2))
    stays = torch.rand(shape, generator=generator, device="cpu") < 0.5
    stays.view(-1)[0] = True
    with torch.no_grad():
        a, b = (module.forward(x.to(z.device, widest(z.device), copy=True)) for x in (first, first.where(stays, other)))
    if not (isinstance(a, Tensor) and a.is_floating_point() and a.shape == shape):
        return False
    return torch.allclose(a.cpu()[stays], b.cpu()[stays], rtol=0, atol=0, equal_nan=True)


def _tensors(module: nn.Module) -> list[Tensor]:
    return [*module.parameters(), *module.buffers()]


def _settings(held: Any) -> list[Any]:
    """The numbers and words in one of the objects that a module holds. Its curve may depend on any of them."""
    kind = type(held)
    if issubclass(kind, Tensor):
        is_readable = is_dense(held) and not (held.is_meta or held.is_complex())
        is_setting = is_readable and (held.numel() <= SMALL or kind is nn.Parameter)
        return [held.detach().cpu().double().numpy().tobytes()] if is_setting else []
    if issubclass(kind, np.ndarray | np.generic):
        return [held.tobytes()] if held.size <= SMALL else []
    if kind is Variable:
        held = [held.read()]
    elif not issubclass(kind, dict | list | tuple) or len(held) > MOST_ITEMS:
        return []
    return [
        each for each in (held.values() if isinstance(held, dict) else held) if type(each) in (bool, int, float, str)
    ]
