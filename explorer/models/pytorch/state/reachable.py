"""Finds the objects that running a model could change: all that it holds, and all that its code names."""

import dis
import io
import queue
import sys
import threading
from argparse import Namespace
from collections import UserDict, UserList, deque
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import filterfalse
from types import CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from torch import Tensor, nn
from torch.utils.data import Dataset

MOST_OBJECTS = 10_000  # beyond the modules and their own attributes, which are always found
MOST_ITEMS = 1_000  # a longer list or dict is taken for data, and its items are not looked into
MISSING = object()

CONSTANTS = {type(None), bool, int, float, complex, str, bytes, object}
COLLECTIONS = (dict, list, tuple, set, frozenset, deque)
BUILT_IN = frozenset(vars(nn.Module()))  # the attributes that every module has
REGISTERS = [name for name, value in vars(nn.Module()).items() if isinstance(value, COLLECTIONS)]  # such as its hooks
# An object that holds one of these is in step with a file or another thread, which putting it back would break.
OUTSIDE = (
    io.IOBase,
    queue.Queue,
    threading.Thread,
    threading.Condition,
    type(threading.Lock()),
    type(threading.RLock()),
)


class Variable(NamedTuple):
    """An attribute that no `__dict__` of its owner's alone holds: a slot, a closure's cell, a global or a class's."""

    owner: Any
    name: str

    def read(self) -> Any:
        if isinstance(self.owner, type):
            return vars(self.owner).get(self.name, MISSING)
        try:
            return object.__getattribute__(self.owner, self.name)
        except (AttributeError, ValueError):  # an empty slot or cell
            return MISSING

    def write(self, value: Any) -> None:
        base: Any = type if isinstance(self.owner, type) else object
        if value is MISSING:
            base.__delattr__(self.owner, self.name)
        else:
            base.__setattr__(self.owner, self.name, value)


class Globals:
    """A function's global variables, as attributes."""

    def __init__(self, function: FunctionType) -> None:
        self.__dict__ = function.__globals__


def reachable(*roots: Any) -> list[Any]:
    """Each object once, the nearest first. Hooks are not looked into, so what they record is the user's to keep."""
    found: dict[int, Any] = {}
    waiting: deque[Any] = deque()

    def add(objects: Iterable[Any]) -> int:
        before = len(found)
        for each in objects:
            if type(each) not in CONSTANTS and id(each) not in found:
                found[id(each)] = each
                (waiting.appendleft if issubclass(type(each), nn.Module) else waiting.append)(each)
        return len(found) - before

    room = MOST_OBJECTS - add(roots)
    while waiting:
        each = waiting.popleft()
        if issubclass(type(each), nn.Module):
            attributes = vars(each)
            found[id(attributes)] = attributes
            registers = [*map(attributes.get, REGISTERS)]
            found.update(zip(map(id, registers), registers, strict=True))
            own = []
            for name in filterfalse(BUILT_IN.__contains__, attributes):
                if "_hooks" in name:
                    found[id(attributes[name])] = attributes[name]
                else:
                    own.append(attributes[name])
            add((*each._modules.values(), *each._parameters.values(), *each._buffers.values(), *own, type(each)))
        elif room > 0:
            room -= add(_held_by(each))
    return [*found.values()]


def _held_by(holder: Any) -> Iterator[Any]:
    kind: Any = type(holder)
    if kind is Variable:
        yield holder.read()
    elif issubclass(kind, type):
        if _is_users(holder.__module__):
            names = (name for name in vars(holder) if name == "__call__" or not name.startswith("__"))
            yield from (*(Variable(holder, name) for name in names), *holder.__bases__)
    elif kind is FunctionType:
        yield from _named_by(holder)
    elif kind in (MethodType, staticmethod, classmethod):
        yield from (holder.__func__, getattr(holder, "__self__", None))
    elif kind is property:
        yield holder.fget
    elif kind is partial:
        yield from (holder.func, holder.args, holder.keywords)
    else:
        if issubclass(kind, COLLECTIONS) and len(holder) <= MOST_ITEMS:
            yield from [*(dict.values(holder) if issubclass(kind, dict) else holder)]
        if _is_plain(kind):
            slots = [Variable(holder, name) for name in _slots_of(kind)]
            attributes = Variable(holder, "__dict__").read()
            values = [*(attributes.values() if type(attributes) is dict else ()), *map(Variable.read, slots)]
            yield from [each for each in values if issubclass(type(each), OUTSIDE)] or (attributes, *slots, kind)


def _named_by(function: FunctionType) -> Iterator[Any]:
    if not _is_machinery(function.__module__):
        yield from (Variable(cell, "cell_contents") for cell in function.__closure__ or ())
        yield from (function.__defaults__, function.__kwdefaults__, vars(function))
    if _is_users(function.__globals__.get("__name__")):
        scope = Globals(function)
        yield from (Variable(scope, name) for name in globals_in(function.__code__))


@lru_cache(maxsize=1024)
def globals_in(code: CodeType) -> frozenset[str]:
    names = {each.argval for each in dis.get_instructions(code) if each.opname in ("LOAD_GLOBAL", "STORE_GLOBAL")}
    return frozenset(names.union(*(globals_in(each) for each in code.co_consts if isinstance(each, CodeType))))


@lru_cache(maxsize=1024)
def _slots_of(kind: type) -> list[str]:
    members = (each for base in kind.__mro__ if "__slots__" in vars(base) for each in vars(base).values())
    return [each.__name__ for each in members if isinstance(each, MemberDescriptorType)]


@lru_cache(maxsize=1024)
def _is_plain(kind: type) -> bool:
    """Whether its attributes are state that a pass may change, and that is safe to put back."""
    if issubclass(kind, Tensor | np.ndarray | Dataset | ModuleType | Iterator):
        return False
    return kind in (SimpleNamespace, Namespace, UserDict, UserList) or not _is_machinery(kind.__module__)


def _is_machinery(module: Any) -> bool:
    """Python's, PyTorch's and this package's own objects, such as loggers and compilers. An optimiser is not one."""
    package = str(module).partition(".")[0]
    is_known = package in sys.stdlib_module_names or package in ("torch", "explorer")
    return is_known and not str(module).startswith("torch.optim.")


def _is_users(module: Any) -> bool:
    """Whether the module is no installed library, whose globals and classes hold caches and not a model's state."""
    file = str(getattr(sys.modules.get(module), "__file__", ""))
    return not (_is_machinery(module) or "site-packages" in file or "dist-packages" in file)
