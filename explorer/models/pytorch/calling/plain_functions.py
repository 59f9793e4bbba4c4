"""Wraps a plain function as a module, whose parts are the modules and weights that the function refers to."""

import inspect
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, wraps
from itertools import count
from types import FunctionType, MethodType
from typing import Any

from torch import Tensor, nn

from ..state.reachable import Variable, globals_in, reachable
from .parts import OWNER


class FunctionModule(nn.Module):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__()
        self.function = function
        # The batch is split by the function's own signature.
        vars(self)["forward"] = wraps(function, (), ())(partial(function))

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)


def as_module(function: Callable[..., Any]) -> nn.Module:
    module: nn.Module = type(_title(function), (FunctionModule,), {})(function)
    held = reachable(function)
    known: set[int] = set()
    unnamed = [(type(each).__name__, each) for each in held if issubclass(type(each), nn.Module | Tensor)]
    found = [*_by_name(function, {*map(id, held)}), *unnamed]
    for name, part in found:
        if isinstance(part, nn.Module) and id(part) not in known:
            known.update(map(id, (*part.modules(), *part.parameters(), *part.buffers())))
            _add(module._modules, name or OWNER, part)
    # Bare tensors tell the device and the precision that the batch must have.
    for name, part in found:
        if isinstance(part, Tensor) and id(part) not in known and part.is_leaf and part.is_floating_point():
            known.add(id(part))
            _add(module._parameters if part.requires_grad else module._buffers, name, part)
    return module


def _add(parts: dict[str, Any], name: str, part: Any) -> None:
    names = (name if n == 1 else f"{name}_{n}" for n in count(1))
    parts[next(each for each in names if each not in parts)] = part


def _title(function: Any) -> str:
    while isinstance(function, partial):
        function = function.func
    name = getattr(function, "__name__", type(function).__name__).strip("<>")
    return f"{type(function.__self__).__name__}.{name}" if isinstance(function, MethodType) else name


def _by_name(function: Any, held: set[int]) -> Iterator[tuple[str, nn.Module | Tensor]]:
    """Each module and tensor under the shortest name that the code has for it, such as `actor` or `agent.critics.0`."""
    waiting, seen = deque([("", function)]), set()
    while waiting:
        path, value = waiting.popleft()
        if id(value) in seen or id(value) not in held:
            continue
        seen.add(id(value))
        if issubclass(type(value), nn.Module | Tensor):
            yield path, value
        else:
            waiting.extend(("" if name == "self" else name, part) for name, part in _parts(path, value))


def _parts(path: str, value: Any) -> Iterator[tuple[str, Any]]:
    kind, inside = type(value), f"{path}." if path else ""
    if kind is FunctionType:
        cells = zip(value.__code__.co_freevars, value.__closure__ or (), strict=True)
        yield from ((name, Variable(cell, "cell_contents").read()) for name, cell in cells)
        yield from ((name, value.__globals__.get(name)) for name in sorted(globals_in(value.__code__)))
        yield from ((name, each.default) for name, each in inspect.signature(value).parameters.items())
        yield path, vars(value).get("__wrapped__")
    elif kind is MethodType:
        yield from ((path, value.__self__), (path, value.__func__))
    elif kind is partial:
        yield path, value.func
        with suppress(TypeError, ValueError):  # its arguments do not fit, or it is written in C++
            yield from inspect.signature(value.func).bind_partial(*value.args, **value.keywords).arguments.items()
    elif issubclass(kind, list | tuple):
        yield from ((f"{inside}{i}", each) for i, each in enumerate(value))
    elif isinstance(items := value if issubclass(kind, dict) else Variable(value, "__dict__").read(), dict):
        yield from ((f"{inside}{key}", each) for key, each in items.items())
