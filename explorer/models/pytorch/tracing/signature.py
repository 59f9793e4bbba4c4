"""Describes the arguments and results of a pass's operations, short of the values in their tensors."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from ..tensors import is_dense

SETTINGS = {type(None), type(...), bool, int, float, str, torch.dtype, torch.device, torch.Size}

Operation = tuple[tuple[Any, ...], dict[str, Any], Any]  # its arguments, and its result


class Signature:
    """A tensor is described when it is new, and later known by its number."""

    def __init__(self, inputs: list[Tensor], operations: Iterable[Operation], outputs: list[Tensor]) -> None:
        self.tensors: list[Tensor] = []
        self.numbers: dict[int, int] = {}  # by their ids
        self.is_whole = True  # whether every argument could be described
        key = self._key
        self.keys: list[Any] = [key(inputs)]
        for args, kwargs, result in operations:
            self.keys += [*map(key, args)], [*kwargs, *map(key, kwargs.values())], self._result_key(result)
        self.keys.append(key(outputs))

    def _key(self, value: Any) -> Any:
        kind = type(value)
        if kind is Tensor or kind is nn.Parameter:
            if (number := self.numbers.get(id(value))) is not None:
                return (number,)
            self.numbers[id(value)] = len(self.tensors)
            self.tensors.append(value)
            if kind is nn.Parameter:
                return kind, id(value), value.requires_grad
            if is_dense(value):
                return kind, value.shape, value.dtype, value.requires_grad, type(value.grad_fn)
        elif kind in SETTINGS:
            return value
        elif kind is tuple or kind is list:
            return [*map(self._key, value)]
        elif kind is dict:
            return dict(zip(value, map(self._key, value.values()), strict=True))
        elif kind is slice:
            return self._key(["slice", value.start, value.stop, value.step])
        self.is_whole = False
        return object()  # which equals nothing

    def _result_key(self, result: Any) -> Any:
        """A new tensor's shape says all that does not follow from the operation."""
        if not (self.is_whole and type(result) is Tensor) or id(result) in self.numbers:
            return self._key(result)
        self.numbers[id(result)] = len(self.tensors)
        self.tensors.append(result)
        return result.shape
