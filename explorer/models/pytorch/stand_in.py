"""Puts a function in the place of a module's call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from torch import nn

# Where `Module.compile` puts its own. Unlike a hook, it is left out of copies and saved models.
STAND_IN = "_compiled_call_impl"


def own_call(module: nn.Module) -> Callable[..., Any]:
    return vars(module).get(STAND_IN) or module._call_impl


@contextmanager
def standing_in(module: nn.Module, call: Callable[..., Any]) -> Iterator[None]:
    earlier = vars(module).get(STAND_IN)
    vars(module)[STAND_IN] = call
    try:
        yield
    finally:
        del vars(module)[STAND_IN]
        if earlier:
            vars(module)[STAND_IN] = earlier
