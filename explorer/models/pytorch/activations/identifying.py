"""Identifies an element-wise function by sampling it: as a unit of the catalogue, or else as a measured one."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from .... import catalogue
from ....checks import Array
from ....unit import Unit, activation
from ...measured import measured_unit

Function = Callable[[Tensor], Tensor]

FAR = 1e4  # far enough to tell a clipped unit from the plain one
NEAR = 1.1
PROBES = np.concatenate([[-FAR, -NEAR, FAR], np.sinh(np.linspace(-5.01, 5.03, 160))])  # none is on a usual kink
TOLERANCE = 2e-5  # allows for constants typed to six digits; GELU's two forms differ by 5e-4
SAMPLES = 601


class Samples(NamedTuple):
    value: Array
    slope: Array
    is_shared: bool  # whether all channels have the same curve


class Match(NamedTuple):
    unit: Unit
    needs_slopes: bool = False  # whether slopes must come from autograd, as the unit's are inexact or slow
    note: str = ""


@lru_cache(maxsize=1024)
def unit_named(name: str, *values: float) -> Unit:
    """Cached, so that equal units share one object and its analysis."""
    return activation(name, **{p.name: v for p, v in zip(catalogue.find(name).parameters, values, strict=False)})


def value_and_slope(function: Function, z: Tensor) -> tuple[Tensor, Tensor]:
    # Activation checkpointing counts the tensors that autograd saves, and must not be handed these.
    apart = torch.autograd.graph.saved_tensors_hooks(Tensor.detach, lambda saved: saved)
    with torch.inference_mode(False), torch.enable_grad(), apart:
        leaf = z.detach().to(widest(z.device), copy=True).requires_grad_()
        value = function(leaf.clone())
        slope = torch.autograd.grad(value.sum(), leaf, allow_unused=True)[0] if value.requires_grad else None
    return value.detach(), torch.zeros_like(leaf) if slope is None else slope


def widest(device: torch.device) -> torch.dtype:
    """The most precise float type that the device has."""
    return torch.float32 if device.type == "mps" else torch.float64


def samples_of(function: Function, like: Tensor, points: Array = PROBES) -> Samples:
    """Values and slopes at the points, averaged over channels. `like` is any input that the function accepts."""
    z = torch.tensor(points, dtype=widest(like.device), device=like.device).reshape(-1, *[1] * max(like.ndim - 1, 1))
    value, slope = (each.cpu().double().numpy().reshape(len(z), -1) for each in value_and_slope(function, z))
    is_shared = np.array_equal(value, np.broadcast_to(value[:, :1], value.shape), equal_nan=True)
    with np.errstate(all="ignore"):
        return Samples(value[:, 0] if is_shared else value.mean(axis=1), slope[:, 0] / value.shape[1], is_shared)


def is_straight(samples: Samples) -> bool:
    is_finite = np.isfinite(samples.value)
    z, value = PROBES[is_finite], samples.value[is_finite]
    if len(z) < len(PROBES) / 4:
        return True
    rise = (value[-1] - value[0]) / (z[-1] - z[0])
    return bool(np.abs(value - value[0] - rise * (z - z[0])).max() <= 4e-7 * np.abs(value).max())  # float32 rounding


def in_catalogue(samples: Samples) -> Unit | None:
    is_known = np.isfinite(samples.value)  # a plainly written formula may overflow where the catalogue's does not
    if not samples.is_shared or not is_known[np.abs(PROBES) < 10].all():
        return None
    for unit in _candidates(samples):
        value, slope = _expected(unit)
        with np.errstate(all="ignore"):
            differs = np.abs(samples.value - value) > TOLERANCE * (1 + np.abs(value))
            differs |= np.abs(samples.slope - slope) > 10 * TOLERANCE * (1 + np.abs(slope))
        differs |= (value == 0) & (np.abs(samples.value) > 1e-30)  # max(z, 1e-9) is not a ReLU
        differs |= (samples.slope == 0) & (slope != 0) & (np.abs(PROBES) < 3)  # nor is a ReLU leaky
        if not differs[is_known].any():
            return unit
    return None


def _candidates(samples: Samples) -> Iterator[Unit]:
    yield from _without_parameters()
    far_left, near_left, far_right = samples.value[:3].tolist()
    guesses = {"leaky_relu": -near_left / NEAR, "elu": -far_left, "celu": -far_left, "soft_shrink": FAR - far_right}
    guesses["rbf"] = NEAR / math.sqrt(-math.log(near_left)) if 0 < near_left < 1 else 1.0
    guesses["hard_shrink"] = 0.5
    for name, guess in guesses.items():
        with suppress(ValueError):  # no such unit
            yield unit_named(name, float(f"{guess:.7g}"))


@cache
def _without_parameters() -> list[Unit]:
    return [unit_named(name) for name, entry in catalogue.DEFINITIONS.items() if not entry.parameters]


@lru_cache(maxsize=256)
def _expected(unit: Unit) -> tuple[Array, Array]:
    return np.asarray(unit(PROBES)), np.asarray(unit.derivative(PROBES))


def measured(function: Function, like: Tensor, label: str) -> Match:
    """A unit made of samples, over the widest window in which they resolve it. A fast wave gets a narrow one."""
    for reach in (1024, 64, 16, 4, 1):
        z = np.sinh(np.linspace(-1, 1, SAMPLES) * np.arcsinh(reach))
        samples = samples_of(function, like, z)
        with np.errstate(all="ignore"):
            slope = np.nan_to_num(samples.slope, posinf=0, neginf=0)
            is_missed = np.abs(np.diff(slope, 2)) > 0.05 * np.abs(slope).max()
        if is_missed.mean() < 0.02:
            break
    note = "" if samples.is_shared else "Each channel has its own curve, and their mean is drawn."
    return Match(measured_unit(label, z, samples.value, samples.slope), True, note)


def identify(function: Function, like: Tensor, label: str) -> Match | None:
    """None for a straight line, which is no activation."""
    samples = samples_of(function, like)
    if is_straight(samples):
        return None
    unit = in_catalogue(samples)
    return Match(unit) if unit else measured(function, like, label)
