"""PyTorch's own activation functions, and how to read the arguments of its operations."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from .identifying import Function, Match, identify, unit_named

PLAIN = {name: name for name in ("relu", "relu6", "selu", "silu", "mish", "sigmoid", "tanh", "softsign", "log_sigmoid")}
PLAIN |= {"expit": "sigmoid", "hardsigmoid": "hard_sigmoid", "hardswish": "hard_swish", "tanhshrink": "tanh_shrink"}
WITH_A_NUMBER = {  # the unit, and PyTorch's keyword and default
    "leaky_relu": ("leaky_relu", "negative_slope", 0.01),
    "elu": ("elu", "alpha", 1.0),
    "celu": ("celu", "alpha", 1.0),
    "softshrink": ("soft_shrink", "lambd", 0.5),
    "hardshrink": ("hard_shrink", "lambd", 0.5),
}
PROBED = {"gelu", "softplus", "hardtanh", "threshold"}
ACTIVATIONS = {*PLAIN, *WITH_A_NUMBER, *PROBED, "prelu", "rrelu", "glu"}


@lru_cache(maxsize=2048)
def name_of(func: Callable[..., Any]) -> str:
    """The same for a function, its method, its in-place form and its operator in an exported model."""
    return getattr(func, "__name__", "").partition(".")[0].strip("_").removeprefix("special_")


def input_first(args: tuple[Any, ...], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    rest = {key: value for key, value in kwargs.items() if key not in ("input", "out", "inplace")}
    return ((kwargs["input"], *args) if "input" in kwargs else args), rest


def dropout_rate(rest: tuple[Any, ...], kwargs: dict[str, Any]) -> float:
    """It is 0 in eval mode. `F.dropout` calls its flag `training`, and `torch.dropout` calls it `train`."""
    given = dict(zip(("p", "train"), rest, strict=False)) | kwargs
    return float(given.get("p", 0)) * bool(given.get("training", given.get("train")))


def recognise(
    func: Callable[..., Tensor], rest: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Match | None, Function]:
    """The unit that this call applies to its input, and the same as a function of any input."""
    name = name_of(func)

    def argument(place: int, keyword: str, default: Any = None) -> Any:
        return rest[place] if place < len(rest) else kwargs.get(keyword, default)

    def function(z: Tensor) -> Tensor:
        return func(z, *rest, **kwargs)

    if name in PLAIN:
        return Match(unit_named(PLAIN[name])), function
    if name == "glu":
        return Match(unit_named("sigmoid"), note="The gate of a GLU: the second half of its input."), function
    if name == "prelu":
        weight = argument(0, "weight").detach()
        note = "Each channel has its own slope, and their mean is drawn." if weight.numel() > 1 else ""
        return _rectifier("prelu", float(weight.cpu().double().mean()), note), partial(_prelu, weight)
    if name == "rrelu":
        slope = (argument(0, "lower", 1 / 8) + argument(1, "upper", 1 / 3)) / 2
        note = "Its slope is random in training, and the mean slope is used here." if argument(2, "training") else ""
        return _rectifier("leaky_relu", slope, note), partial(functional.leaky_relu, negative_slope=slope)
    if name in WITH_A_NUMBER:
        unit, keyword, default = WITH_A_NUMBER[name]
        number = float(argument(0, keyword, default))
        if number > 0 or name != "celu":
            return Match(unit_named(unit, number)), function
    return _probed(func, rest, tuple(kwargs.items())), function


def _rectifier(name: str, slope: float, note: str) -> Match:
    # A slope that has diverged must not raise an error here, since the report is what would explain it.
    is_finite = abs(slope) < 1e300
    return Match(unit_named(name, slope if is_finite else 0), True, note if is_finite else "Its slope is not finite.")


def _prelu(weight: Tensor, z: Tensor) -> Tensor:
    return functional.prelu(z, weight.to(z.dtype))


@lru_cache(maxsize=256)
def _probed(func: Callable[..., Tensor], rest: tuple[Any, ...], kwargs: tuple[tuple[str, Any], ...]) -> Match | None:
    settings = ", ".join(str(value) for value in (*rest, *dict(kwargs).values()))
    return identify(
        lambda z: func(z, *rest, **dict(kwargs)), torch.empty(0, device="cpu"), f"{name_of(func)}({settings})"
    )
