"""`inspect` and `watch`, which import PyTorch only once they are handed a model."""

import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

from .. import checks
from ..unit import Unit
from .announcing import Announce
from .arrays import inspect_arrays
from .contents import NEARLY_DEAD
from .report import Report


def inspect(
    model: Any,
    batch: Any = None,
    loss: Callable[..., Any] | None = None,
    *,
    mask: Any = None,
    seed: int = 0,
    unit: Unit | str | Mapping[str, Unit | str] | None = None,
    nearly_dead: float = NEARLY_DEAD,
) -> Report:
    """Where the inputs of each activation land, when a PyTorch module or function is run on a batch or a loader.

    The model runs in the mode that it is in, and is left as it was. The gradient is that of `loss(output)` or
    `loss(output, target)`; without a loss, a random one is sent back from the output. `mask` is 0 at padding.
    A unit is nearly dead if it is active on at most the share `nearly_dead` of its inputs.

    In a model's place, give a dict of pre-activations from any framework, and their `unit`.
    """
    nearly_dead = _checked_threshold(nearly_dead)
    if isinstance(model, Mapping):
        if unit is None and batch is not None:
            raise ValueError("model is a dict. Pass the model itself, not its state_dict, or else arrays and unit=…")
        if unit is None or any(each is not None for each in (batch, loss, mask)):
            raise ValueError('Arrays take a unit and nothing else, as in inspect({"fc1": z}, unit="relu").')
        return inspect_arrays(model, unit, nearly_dead)
    is_function = _is_function(model)
    if not is_function:
        _check_model(model, ', a function of tensors, or a dict of arrays such as {"fc1": z}')
    if batch is None:
        raise ValueError("A model needs a batch to run on, as in inspect(model, x).")
    if unit is not None:
        raise ValueError("unit is for arrays. A model's own activation functions are found.")
    if isinstance(loss, type) or not (loss is None or callable(loss)):
        raise ValueError("loss must be a function of the output, or a loss such as nn.CrossEntropyLoss().")
    from .pytorch.calling.plain_functions import as_module
    from .pytorch.inspecting import inspect_model

    model = as_module(model) if is_function else model
    return inspect_model(model, batch, loss, mask, checks.seed(seed), nearly_dead)


def watch(
    model: Any, every: int = 50, *, nearly_dead: float = NEARLY_DEAD, announce: Announce | bool = True
) -> AbstractContextManager[Report]:
    """`with watch(model) as report:` around a training loop records its steps 0, `every`, 2 × `every`, …

    A step is an update of the model's weights. Each new alarm is printed while the loop runs, unless `announce` is
    False, or a function to call as `announce(step, finding)`.
    """
    _check_model(model)
    if not (isinstance(announce, bool) or callable(announce)):
        raise ValueError("announce must be True, False, or a function that takes a step and a finding.")
    from .pytorch.watching import watching

    return watching(model, checks.whole("every", every, 1, 10**9), _checked_threshold(nearly_dead), announce)


def _checked_threshold(nearly_dead: float) -> float:
    # Half is what a healthy ReLU has, and the limit refuses a 1 that was meant as 1%.
    return checks.number("nearly_dead, a share such as 0.01 for 1% of the inputs,", nearly_dead, 0, 0.5)


def _is_function(model: Any) -> bool:
    torch = sys.modules.get("torch")
    return torch is not None and callable(model) and not isinstance(model, type | torch.nn.Module)


def _check_model(model: Any, other: str = "") -> None:
    if "torch" not in sys.modules or not isinstance(model, sys.modules["torch"].nn.Module):
        given = f"the class {model.__name__}" if isinstance(model, type) else f"this {type(model).__name__}"
        raise ValueError(f"model must be a torch.nn.Module{other}, not {given}.")
