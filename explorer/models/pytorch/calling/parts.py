"""A model's parts, named as its user names them in PyTorch or in Keras."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from torch import nn

from . import untraceable

OWNER = "_owner"  # the part whose method is inspected, which is left out of the layers' names


class Part(NamedTuple):
    path: str
    module: nn.Module
    why_unseen: str = ""  # if it cannot be looked into
    has_fast_path: bool = False  # which tracing would turn off


class Parts:
    """The parts to trace. They are listed again only if one has been replaced or has changed its mode."""

    def __init__(self, model: nn.Module, keeps_fast_paths: bool) -> None:
        self._model, self._keeps_fast_paths = model, keeps_fast_paths
        self._parts: list[Part] = []
        self._states: list[tuple[nn.Module, bool, dict[str, Any]]] = []

    def __iter__(self) -> Iterator[Part]:
        if not self._states or self._states != [(each, each.training, each._modules) for each, *_ in self._states]:
            named = [*named_parts(self._model)]
            self._parts = [*self._listed(named)]
            self._states = [(each, each.training, dict(each._modules.items())) for _, each in named]
        return iter(self._parts)

    def _listed(self, named: list[tuple[str, nn.Module]]) -> Iterator[Part]:
        closed: tuple[str, ...] = ()
        for full, module in named:
            if full.startswith(closed):
                continue
            path = ".".join(part for part in full.split(".") if part not in ("_orig_mod", OWNER))
            if why := untraceable.module_reason(module):
                closed += (f"{full}." if full else "",)
                yield Part(path, module, why)
            elif self._keeps_fast_paths and path and untraceable.has_fast_path(module):
                closed += (f"{full}.",)
                is_attention = isinstance(module, nn.MultiheadAttention)  # which has no activation to miss
                yield Part(path, module, "" if is_attention else untraceable.FAST_PATH, has_fast_path=True)
            else:
                yield Part(path, module)


def is_built_in(module: nn.Module) -> bool:
    package = type(module).forward.__module__ or ""  # code that torch.fx wrote has none
    return package.startswith(("torch.nn.", "torch.ao.", "torch.jit.", "torch._dynamo."))


def is_keras(module: Any) -> bool:
    return isinstance(module, nn.Module) and hasattr(type(module), "_flatten_layers")


def named_parts(module: nn.Module, path: str = "", seen: set[int] | None = None) -> Iterator[tuple[str, nn.Module]]:
    """As `named_modules`, which misses the layers that Keras keeps in lists, and gives the rest private names."""
    seen = set() if seen is None else seen
    if id(module) in seen:
        return
    seen.add(id(module))
    yield path, module
    for name, part in _children(module):
        yield from named_parts(part, f"{path}.{name}" if path else name, seen)


def _children(module: Any) -> list[tuple[str, nn.Module]]:
    children = [*module.named_children()]
    if not is_keras(module):
        return children
    layers = getattr(module, "layers", None) or module._flatten_layers(include_self=False, recursive=False)
    wrapped = [(name, each) for name, each in children if not (is_keras(each) or name.startswith("_"))]
    return [(each.name, each) for each in layers] + wrapped
