"""Finds activations that are written out inside a larger `forward`, such as `x * torch.sigmoid(x)`.

Each recent element-wise result is kept with the steps that made it. Those steps can be run again on other numbers,
and so be identified as any other function is.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, NamedTuple

from torch import Tensor

from ..activations.functions import ACTIVATIONS, name_of
from ..activations.identifying import Function, Match, in_catalogue, is_straight, measured, samples_of
from ..tensors import is_dense, version_of
from .calls import Call
from .origins import Origins

CASTS = {"to", "type", "type_as", "float", "double", "half", "bfloat16", "contiguous", "clone"}
SUMS = {"add", "sub", "subtract", "rsub", "neg", "negative", "zeros_like", "ones_like", "full_like"}
PRODUCTS = {"mul", "multiply", "div", "divide", "true_divide"}
CLAMPS = {"clamp", "clip", "clamp_min", "clamp_max"}
EXTREMES = {"max", "maximum", "fmax", "min", "minimum", "fmin"}
CHOICES = {"where", "masked_fill", *EXTREMES}
TESTS = {"gt", "ge", "lt", "le", "greater", "less", "invert", "and", "or"}
CURVES = {"abs", "absolute", "sin", "cos", "atan", "arctan", "exp", "expm1", "log", "log1p", "logaddexp", "erf", "erfc"}
CURVES |= {"ndtr", "pow", "rpow", "square", "sqrt", "rsqrt", "reciprocal", "rdiv", "sign", "sinh", "cosh"}
ELEMENTWISE = CASTS | SUMS | PRODUCTS | CLAMPS | CHOICES | TESTS | CURVES | ACTIVATIONS - {"glu", "rrelu", "prelu"}
MOST_STEPS = 40  # in one formula
RECENT = 24  # the number of results that are remembered


@dataclass(eq=False)
class Term:
    """A tensor, with the element-wise step that made it if there was one."""

    func: Callable[..., Tensor] | None = None
    args: tuple[Any, ...] = ()
    kwargs: dict[str, Any] = field(default_factory=dict)
    inputs: tuple[Term, ...] = ()  # the terms that alone determine this one, the nearest last
    calls: tuple[Call, ...] = ()
    steps: int = 0
    is_curved: bool = False
    tensor: Tensor | None = None
    version: int = 0

    def at(self, start: Term, z: Tensor) -> Tensor:
        """Its value if `start` were z."""

        def value(each: Any) -> Any:
            return each.at(start, z) if isinstance(each, Term) else each

        if self is start or self.func is None:
            return z.clone()
        if name_of(self.func) in CASTS:
            return value(self.args[0]).to(z.dtype)
        return self.func(*map(value, self.args), **{key: value(each) for key, each in self.kwargs.items()})

    @cached_property
    def key(self) -> Hashable:
        def part(each: Any) -> Hashable:
            if isinstance(each, Tensor):
                return each.shape, each.cpu().double().numpy().tobytes()
            return each.key if isinstance(each, Term) else repr(each)

        return self.func, *map(part, self.args), *((key, part(each)) for key, each in self.kwargs.items())


class Found(NamedTuple):
    match: Match
    function: Function
    z: Tensor
    replaces: tuple[Call, ...]


class InlineFormulas:
    def __init__(self, origins: Origins, known: dict[Hashable, Match | None]) -> None:
        self._origins, self._known = origins, known
        self._recent: dict[int, Term] = {}
        self.has_constants = False  # whether a tensor's values went into a formula, or might have

    def keep(self, term: Term, tensor: Tensor) -> Term:
        term.tensor, term.version = tensor, version_of(tensor)
        self._recent.pop(id(tensor), None)
        self._recent[id(tensor)] = term
        if len(self._recent) > RECENT:
            del self._recent[next(iter(self._recent))]
        return term

    def step(self, func: Callable[..., Tensor], args: tuple[Any, ...], kwargs: dict[str, Any]) -> Term | None:
        """The term that this call is about to make, if it is a function of one hidden tensor alone."""
        name = name_of(func)
        if name not in ELEMENTWISE:
            return None
        if name in CASTS:
            args, kwargs = args[:1], {}
        tensors = [each for each in (*args, *kwargs.values()) if isinstance(each, Tensor)]
        if not all(map(is_dense, tensors)) or (name in EXTREMES | {"where"} and len(tensors) < 2):
            return None
        varying = [each for each in tensors if self._origins[each].has_weights and self._origins[each].has_data]
        terms = {id(each): self._term(each) for each in varying}
        if not terms or (name == "abs" and any(self._origins[each].is_error for each in varying)):
            return None
        constants = {id(each): self._constant(each, name) for each in tensors if id(each) not in terms}
        if any(each is None for each in constants.values()):
            return None
        parts = list(terms.values())
        lines = [(*each.inputs, each) for each in parts]
        inputs = tuple(each for each in lines[0] if all(each in line for line in lines))
        steps = 1 + sum(each.steps for each in parts)
        if not inputs or steps > MOST_STEPS:
            return None
        known = terms | constants
        is_linear = name in CASTS | SUMS or (name in PRODUCTS and len(varying) == 1 and varying[0] is args[0])
        return Term(
            func,
            tuple(known.get(id(each), each) for each in args),
            {key: known.get(id(each), each) for key, each in kwargs.items()},
            inputs,
            tuple(dict.fromkeys(call for each in parts for call in each.calls)),
            steps,
            not is_linear or any(each.is_curved for each in parts),
        )

    def _term(self, tensor: Tensor) -> Term:
        term = self._recent.get(id(tensor))
        return self.keep(term if term and term.version == version_of(tensor) else Term(), tensor)

    def _constant(self, tensor: Tensor, name: str) -> Tensor | None:
        if tensor.numel() == 1 or (not self._origins[tensor].has_data and tensor.numel() == max(tensor.shape)):
            self.has_constants = True
            return tensor.detach().clone()
        self.has_constants |= name in CHOICES
        return tensor.new_zeros(()) if name in CHOICES and tensor.is_floating_point() and not tensor.any() else None

    def activation(self, term: Term) -> Found | None:
        """The activation that this step completes, if any."""
        assert term.func
        name = name_of(term.func)
        if not term.is_curved or name in TESTS | CASTS:
            return None
        is_joined = len({each for each in term.args if isinstance(each, Term)}) > 1
        # z times a gate on z counts as an activation even if the catalogue lacks it. So does a clipped ReLU.
        is_gated = is_joined and name in PRODUCTS | CHOICES and len(term.calls) > len(term.inputs[-1].calls)
        for start in reversed(term.inputs):
            z = start.tensor
            if z is None or not z.is_floating_point() or not z.ndim or version_of(z) != start.version:
                continue
            function = partial(term.at, start)
            match = self._identify((term.key, start.key, z.ndim), function, z)
            replaces = tuple(call for call in term.calls if call not in start.calls)
            if match:
                is_same = [call.unit for call in replaces] == [match.unit]
                return None if is_same else Found(match, function, z, replaces)
        z, function = term.inputs[-1].tensor, partial(term.at, term.inputs[-1])
        if z is None or not z.is_floating_point() or not z.ndim or version_of(z) != term.inputs[-1].version:
            return None
        if not is_gated and not (name in CLAMPS and _is_clipped_relu(function, z)):
            return None
        key = (term.key, term.inputs[-1].key, z.ndim, "measured")
        if key not in self._known:
            self._known[key] = None if is_straight(samples_of(function, z)) else measured(function, z, "Formula")
        match, replaces = self._known[key], tuple(call for call in term.calls if call not in term.inputs[-1].calls)
        return Found(match, function, z, replaces) if match else None

    def _identify(self, key: Hashable, function: Function, z: Tensor) -> Match | None:
        if key not in self._known:
            if len(self._known) > 1000:  # a learnt constant makes a new formula at each step
                self._known.clear()
            try:
                unit = in_catalogue(samples_of(function, z))
            except RuntimeError:  # its constants do not fit other inputs than its own
                unit = None
            self._known[key] = Match(unit) if unit and unit.name not in ("identity", "step") else None
        return self._known[key]


def _is_clipped_relu(function: Function, z: Tensor) -> bool:
    try:
        samples = samples_of(function, z)
    except RuntimeError:
        return False
    return bool(samples.value[0] == 0 and samples.value[2] > 0)
