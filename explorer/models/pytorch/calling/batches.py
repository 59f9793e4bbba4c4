"""Splits a batch, in any usual form, into the model's arguments and the loss's target."""

import inspect
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import Dataset, IterableDataset

from ..tensors import is_dense, tensors_in
from .parts import is_built_in, is_keras

TARGETS = ("labels", "label", "targets", "target", "y")


class Batch(NamedTuple):
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    target: Any = None


def parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    function = getattr(function, "_orig_mod", function)
    function = getattr(function, "call" if is_keras(function) else "forward", function)
    # Reading a signature is slow. Only functions of a module or a class are remembered, as a closure may hold a model.
    plain = getattr(function, "__func__", function)
    if type(plain) is FunctionType and "<" not in plain.__qualname__:
        parameters = _remembered_parameters(plain)
        is_bound = plain is not function and parameters and parameters[0].kind != inspect.Parameter.VAR_POSITIONAL
        return parameters[1:] if is_bound else parameters[:]
    return _parameters(function)


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return [*inspect.signature(function).parameters.values()]
    except ValueError:  # it is written in C++
        return [inspect.Parameter("inputs", inspect.Parameter.VAR_POSITIONAL)]


_remembered_parameters = lru_cache(maxsize=64)(_parameters)


def _positional(function: Callable[..., Any]) -> list[inspect.Parameter]:
    return [each for each in parameters_of(function) if each.kind <= each.POSITIONAL_OR_KEYWORD]


def required_by(function: Callable[..., Any]) -> int:
    return sum(each.default is each.empty for each in _positional(function))


def by_name(model: nn.Module, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> dict[str, Any]:
    named = {each.name: value for each, value in zip(_positional(model), args, strict=False)}
    only = args[0] if len(args) == 1 and isinstance(args[0], Mapping) else {}
    return {**only, **named, **kwargs}


def count_examples(model: nn.Module, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> int:
    first = next(tensors_in([args, kwargs]), None)
    if first is None:
        return 1
    return first.size(0) if first.ndim > 1 or (first.ndim and not first.is_floating_point()) else 1


def batches_in(given: Any, model: nn.Module, needs_target: bool) -> Iterator[Any]:
    if isinstance(given, Dataset) and not isinstance(given, IterableDataset):
        raise ValueError("batch is a Dataset, which holds single examples. Pass DataLoader(dataset, batch_size=64).")
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise ValueError(f"batch must be a tensor, tuple, dict or loader, not a {type(given).__name__}.")
    if isinstance(given, list | tuple) and given and isinstance(given[0], str):
        raise ValueError("batch holds str values. Make a tensor of them first.")
    if isinstance(given, tuple | Mapping) and not given:
        return iter(())
    if isinstance(given, list) and given and isinstance(given[0], Tensor | np.ndarray):
        # A loader gives [x, y], while a list of like tensors is several batches.
        are_alike = len(set(map(_kind, given))) == 1
        is_one = needs_target or required_by(model) > 1 or not (are_alike or len(given) > 3)
    else:
        is_one = isinstance(given, Tensor | np.ndarray | tuple | Mapping)
    return iter([given] if is_one else given)


def _kind(item: Any) -> Hashable:
    """What batches of one data set share, whatever their number of examples and their length."""
    shape = tuple(getattr(item, "shape", ()))
    return len(shape), shape[2:] or shape[1:], getattr(item, "dtype", None)


def split(batch: Any, model: nn.Module, needs_target: bool) -> Batch:
    if isinstance(batch, Mapping):
        return _split_named(dict(batch), model)
    items = list(batch) if isinstance(batch, list | tuple) else [batch]
    if items and isinstance(items[0], int | float) and not any(True for _ in tensors_in(items)):
        raise ValueError(f"batch holds {type(items[0]).__name__} values. Make a tensor of them first.")
    required = max(required_by(model), 1)
    if needs_target and len(items) <= required:
        raise ValueError("This loss takes a target, so each batch must end with one, as in (x, y).")
    target = items.pop() if needs_target else None
    if items and isinstance(items[0], Mapping) and required == 1:
        named = _split_named(dict(items[0]), model)
        return named._replace(target=target)
    # Further items fill optional arguments such as a mask, unless they look like a target or the argument is a flag.
    ends_with_target = not needs_target and len(items) > 1 and _looks_like_target(items[-1], items[0])
    taken, optional = required, _positional(model)[required:]
    for parameter, item in zip(optional, items[required:], strict=False):
        is_spare = ends_with_target and taken == len(items) - 1 and parameter.name not in TARGETS
        is_flag = parameter.default is not None or parameter.name == "training"
        if is_spare or (is_flag and isinstance(item, Tensor | np.ndarray)):
            break
        taken += 1
    if not _positional(model):
        taken = len(items) - ends_with_target
    return Batch(tuple(items[:taken]), {}, target)


def _looks_like_target(item: Any, first: Any) -> bool:
    """A label for each example, or the input once more, as an autoencoder has it."""
    if item is first or getattr(item, "ndim", 2) < 2:
        return True
    if isinstance(item, Tensor) and isinstance(first, Tensor) and is_dense(item) and is_dense(first):
        return (item.dtype, item.device) == (first.dtype, first.device) and torch.equal(item, first)
    return isinstance(item, np.ndarray) and isinstance(first, np.ndarray) and np.array_equal(item, first)


def _split_named(batch: dict[str, Any], model: nn.Module) -> Batch:
    target = next((batch[key] for key in TARGETS if key in batch), batch)
    parameters = parameters_of(model)
    names = {each.name for each in parameters}
    if required_by(model) == 1 and parameters[0].name not in batch:
        inputs = [value for key, value in batch.items() if key not in TARGETS and key != "attention_mask"]
        # PyTorch's own modules take a tensor, and a user's may take the dict itself.
        is_tensor = len(inputs) == 1 and parameters[0].name in ("x", "input")
        if is_tensor or not all(map(is_built_in, model.modules())):
            return Batch((inputs[0] if is_tensor else batch,), {}, target)
    needed = [each.name for each in _positional(model) if each.default is each.empty]
    if not batch.keys() >= set(needed):
        raise ValueError(f"The model takes {', '.join(needed)}, but the batch has {', '.join(map(str, batch))}.")
    takes_any = any(each.kind == each.VAR_KEYWORD for each in parameters)
    return Batch((), {key: value for key, value in batch.items() if takes_any or key in names}, target)


def described(batch: Batch) -> str:
    def word(value: Any) -> str:
        if isinstance(value, Tensor) and not value.is_nested:
            return f"{str(value.dtype).removeprefix('torch.')}{list(value.shape)}"
        return type(value).__name__

    return ", ".join([*map(word, batch.args), *(f"{key}={word(value)}" for key, value in batch.kwargs.items())])


def copy_for_model(value: Any, device: torch.device, dtype: torch.dtype) -> Any:
    """On the model's device, and safe to overwrite. NumPy's floats take the model's type."""
    if isinstance(value, np.ndarray) and value.dtype.kind in "fiub":
        return torch.tensor(value.copy(), device=device, dtype=dtype if value.dtype.kind == "f" else None)
    if isinstance(value, Tensor):
        return value.detach().to(device, copy=True).requires_grad_(False)
    return value
