"""Puts a model, all that it holds and the random state back as they were."""

import random
from collections import OrderedDict, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from operator import is_
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.overrides import TorchFunctionMode

from ..tensors import is_dense, tensors_in
from .reachable import OUTSIDE, Variable, reachable

SMALL = 2**14  # a larger weight is copied only when something is about to write to it
MOST_BYTES, MOST_BYTES_IN_ALL = 2**22, 2**26  # of the other tensors, arrays and containers that are copied beforehand
CONTAINERS = (OrderedDict, dict, list, set, deque, bytearray)
IN_PLACE_OPERATORS = {f"__{name}__" for name in ("setitem", "iand", "ior", "ixor", "ipow", "ifloordiv", "imod")}

BeforeWrite = Callable[[Tensor], None]


@contextmanager
def preserved(holder: Any, device: torch.device) -> Iterator[BeforeWrite]:
    """Yields a function to call before any in-place write to a tensor, so that a large one is copied in time."""
    with ExitStack() as undo:
        is_cpu = device.type == "cpu"
        undo.enter_context(
            torch.random.fork_rng([] if is_cpu else [device], device_type="cuda" if is_cpu else device.type)
        )
        undo.callback(random.setstate, random.getstate())
        undo.callback(np.random.set_state, np.random.get_state())  # noqa: NPY002
        yield Saved(reachable(holder), undo).before_write


def is_irreversible(each: Any) -> bool:
    """Whether `preserved` could not undo a use of this object."""
    if issubclass(type(each), np.ndarray):
        return bool(each.flags.writeable and each.nbytes > MOST_BYTES)
    return issubclass(type(each), (Iterator, *OUTSIDE))


class Saved:
    """Copies of objects' contents, which `undo` puts back into the same objects."""

    def __init__(self, objects: Iterable[Any], undo: ExitStack) -> None:
        self._undo, self._room = undo, MOST_BYTES_IN_ALL
        self._large: dict[int, list[Tensor]] = {}  # by the address of their storage
        self._containers: list[tuple[Any, tuple[Any, ...]]] = []
        self._empty: list[Any] = []  # most objects are a module's unused registers of hooks
        self._leaves: list[tuple[Tensor, Tensor, Tensor | None, bool]] = []
        self._copies: list[tuple[Tensor, Tensor]] = []
        undo.callback(self._refill)
        undo.callback(self._restore_tensors)
        for each in objects:
            if type(each) in CONTAINERS and not each:
                self._empty.append(each)
            else:
                self._add(each)

    def _add(self, each: Any) -> None:
        kind: type = type(each)
        undo = self._undo
        if _container_type(kind):
            if len(each) <= SMALL or self._has_room(8 * len(each)):
                self._containers.append((each, _entries(each)))
        elif issubclass(kind, Tensor):
            if is_dense(each) and not (each.is_meta or nn.parameter.is_lazy(each)):
                self._add_tensor(each)
        elif kind is Variable:
            undo.callback(_assign, each, each.read())
        elif issubclass(kind, np.ndarray):
            if each.flags.writeable and self._has_room(each.nbytes):
                undo.callback(_write_array, np.asarray(each), np.array(each))
        elif issubclass(kind, torch.Generator):
            undo.callback(each.set_state, each.get_state())
        elif issubclass(kind, np.random.RandomState):
            undo.callback(each.set_state, each.get_state(legacy=False))
        elif issubclass(kind, np.random.Generator | np.random.BitGenerator):
            bits = getattr(each, "bit_generator", each)
            undo.callback(setattr, bits, "state", bits.state)
        elif issubclass(kind, random.Random) and not issubclass(kind, random.SystemRandom):
            undo.callback(each.setstate, each.getstate())

    def before_write(self, tensor: Tensor) -> None:
        for data in self._large.pop(tensor.untyped_storage().data_ptr(), ()) if is_dense(tensor) else ():
            self._copies.append((data, data.clone()))

    def _add_tensor(self, tensor: Tensor) -> None:
        data = tensor.data
        if tensor.is_leaf:
            self._leaves.append((tensor, data, tensor.grad, tensor.requires_grad))
            tensor.grad = None  # or a backward pass would add to the user's in place
        if data.numel() <= SMALL or (not isinstance(tensor, nn.Parameter) and self._has_room(data.nbytes)):
            self._copies.append((data, data.clone()))
        else:
            self._large.setdefault(data.untyped_storage().data_ptr(), []).append(data)

    def _has_room(self, size: int) -> bool:
        fits = size <= min(MOST_BYTES, self._room)
        self._room -= size * fits
        return fits

    def _restore_tensors(self) -> None:
        for data, content in reversed(self._copies):
            # It writes through `.data`, so that a pending backward pass does not see an in-place change.
            if not torch.equal(data, content):
                data.copy_(content)
        for leaf in self._leaves:
            _reset(*leaf)

    def _refill(self) -> None:
        for holder in filter(len, self._empty):
            holder.clear()
        for holder, entries in self._containers:
            now = _entries(holder)
            if len(now) == len(entries) and all(map(is_, now, entries)):
                continue
            base = _container_type(holder.__class__)  # whose methods skip a subclass's checks and bookkeeping
            base.clear(holder)
            if issubclass(base, dict):
                for key, value in zip(entries, entries[len(entries) // 2 :], strict=False):
                    base.__setitem__(holder, key, value)
            else:
                (base.update if base is set else base.extend)(holder, entries)


class BeforeWrites(TorchFunctionMode):
    """Calls `before_write` for code that no tracer follows."""

    def __init__(self, before_write: BeforeWrite) -> None:
        super().__init__()
        self._before_write = before_write

    def __torch_function__(self, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None) -> Any:
        for tensor in written_by(func, args, kwargs or {}):
            self._before_write(tensor)
        return func(*args, **(kwargs or {}))


def written_by(func: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Iterable[Tensor]:
    """The tensors that this call may change in place."""
    name = getattr(func, "__name__", "")
    if "out" in kwargs or kwargs.get("max_norm") is not None:
        return tensors_in([args, kwargs])
    if (name.endswith("_") and not name.endswith("__")) or name in IN_PLACE_OPERATORS or kwargs.get("inplace"):
        return tensors_in(args[0] if args else kwargs)
    return ()


@lru_cache(maxsize=1024)
def _container_type(kind: type) -> Any:
    return next((base for base in CONTAINERS if issubclass(kind, base)), None)


def _entries(holder: Any) -> tuple[Any, ...]:
    """A dict's are its keys, and then its values."""
    base = _container_type(holder.__class__)
    return (*base.keys(holder), *base.values(holder)) if issubclass(base, dict) else (*base.__iter__(holder),)


def _assign(variable: Variable, value: Any) -> None:
    if variable.read() is not value:
        variable.write(value)


def _write_array(array: np.ndarray, content: np.ndarray) -> None:
    if array.tobytes() != content.tobytes():
        array[...] = content


def _reset(tensor: Tensor, data: Tensor, grad: Tensor | None, requires_grad: bool) -> None:
    if not tensor.is_set_to(data):
        tensor.data = data
    if not tensor.is_leaf and tensor._base is None:  # as after `self.total += x.sum()`, which joins it to the graph
        tensor.detach_()
    if tensor.is_leaf:
        tensor.grad = grad
        if tensor.requires_grad != requires_grad:
            tensor.requires_grad_(requires_grad)
