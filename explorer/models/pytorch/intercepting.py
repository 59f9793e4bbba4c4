"""Puts a function around a method, or around a module's call, until it is taken away again."""

from collections.abc import Callable
from functools import partial, update_wrapper
from typing import Any

from torch import nn

# The attribute in which `Module.compile` keeps its replacement. Unlike a hook, it is not copied or saved.
OVERRIDE = "_compiled_call_impl"

Around = Callable[..., Any]  # called with the function that it replaces, and then that function's arguments
Undo = Callable[[], None]


def intercept_call(module: nn.Module, around: Around) -> Undo:
    return _intercept(module, OVERRIDE, vars(module).get(OVERRIDE) or module._call_impl, around)


def intercept_method(owner: type, name: str, around: Around) -> Undo:
    """It is done on the class, because an instance's attribute would be copied and saved with the instance."""
    return _intercept(owner, name, getattr(owner, name), around)


def _intercept(owner: Any, name: str, inner: Callable[..., Any], around: Around) -> Undo:
    """Interceptions form a chain, which they may leave in any order: two models can share a class or a part."""
    link = {"inner": inner, "own": vars(owner).get(name)}

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        return around(link["inner"], *args, **kwargs)

    is_class = isinstance(owner, type)
    if is_class:
        update_wrapper(wrapper, inner)
    vars(wrapper)["link"] = link
    put = partial(setattr, owner) if is_class else vars(owner).__setitem__
    put(name, wrapper)

    def undo() -> None:
        outer = vars(owner).get(name)
        if outer is not wrapper:
            while above := getattr(outer, "link", None):
                if (outer := above["inner"]) is wrapper:
                    above.update(link)
                    return
        elif link["own"]:
            put(name, link["own"])
        elif is_class:
            delattr(owner, name)
        else:
            del vars(owner)[name]

    return undo
