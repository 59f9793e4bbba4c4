"""Puts a function around a method, or around a module's call, until it is taken away again.

Interceptions form a chain, which they may leave in any order: two models can share a class or a part.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial, update_wrapper
from typing import Any

import torch
from torch import nn

# The attribute in which `Module.compile` keeps its replacement. Most modules leave it out of their copies.
OVERRIDE = "_compiled_call_impl"

Around = Callable[..., Any]  # called with the function that it replaces, and then that function's arguments
Undo = Callable[[], None]


class Link(partial[Any]):
    """Its last argument is the function that it replaces. As a `partial`, it adds no Python frame to a call."""

    __slots__ = ("replaced",)
    replaced: Any  # the owner's own attribute, if it had one

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is None, the default for `OVERRIDE`. Some modules, such as nn.LSTM, copy and save that attribute."""
        return type(None), ()

    def skip(self, inner: "Link") -> None:
        """Takes the next link's place."""
        self.__setstate__((self.func, (*self.args[:-1], inner.args[-1]), {}, None))  # type: ignore[attr-defined]
        self.replaced = inner.replaced


def intercept_call(module: nn.Module, around: Around) -> Undo:
    attributes = vars(module)
    replaced = attributes.get(OVERRIDE)
    link = attributes[OVERRIDE] = Link(around, replaced or module._call_impl)
    link.replaced = replaced

    def undo() -> None:
        if (outer := attributes.get(OVERRIDE)) is not link:
            _unlink(outer, link)
        elif link.replaced:
            attributes[OVERRIDE] = link.replaced
        else:
            del attributes[OVERRIDE]

    return undo


def intercept_method(owner: Any, name: str, around: Around) -> Undo:
    """The owner is a class or a Python module. An instance's attribute would be copied and saved with it."""
    link = Link(around, getattr(owner, name))
    link.replaced = vars(owner).get(name)

    def method(*args: Any, **kwargs: Any) -> Any:
        return link(*args, **kwargs)

    if isinstance(owner, type):
        update_wrapper(method, link.args[-1])
    vars(method)["link"] = link
    setattr(owner, name, method)

    def undo() -> None:
        if (outer := vars(owner).get(name)) is not method:
            _unlink(outer, link)
        elif link.replaced:
            setattr(owner, name, link.replaced)
        else:
            delattr(owner, name)

    return undo


@contextmanager
def replicas_left_alone() -> Iterator[None]:
    """nn.DataParallel copies a module's attributes to each GPU, where an interception would run the original."""

    def replicate(make: Callable[..., nn.Module], module: nn.Module) -> nn.Module:
        attributes = vars(replica := make(module))
        if isinstance(attributes.get(OVERRIDE), Link):
            del attributes[OVERRIDE]
        return replica

    with ExitStack() as undo:
        if torch.cuda.device_count() > 1:  # a change to nn.Module briefly slows every module's code
            undo.callback(intercept_method(nn.Module, "_replicate_for_data_parallel", replicate))
        yield


def _unlink(outer: Any, link: Link) -> None:
    while isinstance(above := getattr(outer, "link", outer), Link):
        outer = above.args[-1]
        if getattr(outer, "link", outer) is link:
            above.skip(link)
            return
