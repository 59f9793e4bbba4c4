"""The ways in which a training loop can run a model: by calling it, one of its parts, or one of its methods."""

import inspect
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

from torch import nn

from ..intercepting import Undo, intercept_call, intercept_method

TRAINS = re.compile("backward|zero_grad|optim|^(step|fit|opt)$")  # a method with such names is a loop, not a pass


class Entry(NamedTuple):
    module: nn.Module
    method: str = ""  # or else the module is called


class Entries:
    """Hands each use of an entry to `run(entry, function, *args, **kwargs)`."""

    def __init__(self, model: nn.Module, run: Callable[..., Any]) -> None:
        self._model, self._run = model, run
        self._open: dict[Entry, Undo] = {}

    def listen_to_all(self) -> None:
        parts = [each for each in self._model.modules() if each is self._model or _is_network(each)]
        self.listen_to([*map(Entry, parts), *(Entry(self._model, name) for name in _methods(self._model))])

    def listen_to(self, entries: Iterable[Entry]) -> None:
        wanted = dict.fromkeys(entries)
        for entry in [each for each in self._open if each not in wanted]:
            self._open.pop(entry)()
        for entry in [each for each in wanted if each not in self._open]:
            if entry.method:
                self._open[entry] = intercept_method(type(entry.module), entry.method, partial(self._method, entry))
            else:
                self._open[entry] = intercept_call(entry.module, partial(self._run, entry))

    def _method(self, entry: Entry, function: Callable[..., Any], owner: Any, /, *args: Any, **kwargs: Any) -> Any:
        if owner is entry.module and self._open:  # the loop may keep a bound method after `watch` has ended
            return self._run(entry, partial(function, owner), *args, **kwargs)
        return function(owner, *args, **kwargs)


def _is_network(module: nn.Module) -> bool:
    """Whether it runs other modules, so that a call of it can hold both weights and activation functions."""
    return any(True for _ in module.children()) and type(module).forward is not nn.Module.forward


def _methods(model: nn.Module) -> Iterator[str]:
    """`forward`, and the methods that run single layers, as `F.relu(self.fc(x))` does.

    A method that only calls whole networks needs no entry, since those have their own.
    """
    layers = {name for name, part in model.named_children() if not _is_network(part) and [*part.parameters()]}
    kinds = (kind for kind in reversed(type(model).__mro__) if kind not in (nn.Module, object))
    members = {name: each for kind in kinds for name, each in vars(kind).items()}
    uses = {
        name: _names_in(getattr(inspect.unwrap(each), "__code__", each.__code__))
        for name, each in members.items()
        if inspect.isfunction(each) and not name.startswith("__")
    }
    trains = set(filter(TRAINS.search, set().union(*uses.values())))
    while more := {name for name, used in uses.items() if used & trains} - trains:
        trains |= more
    for name, used in uses.items():
        if name == "forward" or (used & layers and not used & trains):
            yield name


def _names_in(code: CodeType) -> set[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return {*code.co_names, *(each for each in code.co_varnames if each.startswith("opt"))}.union(*inner)
