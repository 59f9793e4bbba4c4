"""Helpers for tensors, and for the lists, tuples and dicts that hold them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import is_dataclass
from typing import Any

import torch
from torch import Tensor

from ..sums import Floats

SIMPLE = {type(None), bool, int, float, str}
NUMPY_FLOATS = torch.float32, torch.float64


def tensors_in(value: Any) -> Iterator[Tensor]:
    if isinstance(value, Tensor):
        yield value
    elif isinstance(value, list | tuple):
        for each in value:
            if isinstance(each, Tensor):
                yield each
            elif type(each) not in SIMPLE:
                yield from tensors_in(each)
    elif isinstance(value, Mapping):
        yield from tensors_in([*value.values()])
    elif is_dataclass(value) and not isinstance(value, type):
        yield from tensors_in([getattr(value, name, None) for name in value.__dataclass_fields__])


def map_leaves(change: Callable[[Any], Any], value: Any) -> Any:
    """Applies `change` to everything inside nested lists, tuples and dicts, keeping their structure."""
    if type(value) in (list, tuple):
        return type(value)(map_leaves(change, each) for each in value)
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map_leaves(change, each) for each in value)
    if type(value) is dict:
        return {key: map_leaves(change, each) for key, each in value.items()}
    return change(value)


def is_dense(tensor: Tensor) -> bool:
    """Whether it is an ordinary block of numbers: not sparse, nested, quantised or inside `torch.vmap`."""
    is_wrapped = torch._C._functorch.is_functorch_wrapped_tensor(tensor)
    return tensor.layout == torch.strided and not (tensor.is_nested or tensor.is_quantized or is_wrapped)


def version_of(tensor: Tensor) -> int:
    """A counter that rises with each in-place change to the tensor."""
    return 0 if tensor.is_inference() else tensor._version


def cpu_copy(tensor: Tensor) -> Tensor:
    """A copy that is safe from changes in place, and takes no room on a GPU."""
    return tensor.detach().clone() if tensor.is_cpu else tensor.detach().cpu()


def base_of(tensor: Tensor) -> Tensor:
    """The tensor that it is a view of, or else itself."""
    base = tensor._base
    return tensor if base is None else base


def as_floats(tensor: Tensor) -> Floats:
    """Its values, in float32 if NumPy has no type for them."""
    values = tensor if tensor.is_cpu else tensor.detach().cpu()
    return (values if values.dtype in NUMPY_FLOATS else values.detach().float()).numpy(force=True)


def as_rows(tensor: Tensor, axis: int, wanted: Tensor | None) -> Floats:
    """A matrix with a column for each unit along `axis`, and a row for each input that `wanted` selects."""
    if wanted is None and tensor.stride(axis) != 1:  # channels, which are quicker to copy and count one by one
        return as_floats(tensor.movedim(axis, 0).reshape(tensor.shape[axis], -1)).T
    rows = tensor if (tensor.ndim, axis) == (2, 1) else tensor.movedim(axis, -1).reshape(-1, tensor.shape[axis])
    return as_floats(rows.contiguous() if wanted is None else rows[wanted])
