"""The views of Activation Explorer as Panel components, and what a figure of your own is declared with."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .public import *  # noqa: F403


def __getattr__(name: str) -> Any:
    """On first use, so that the command's --help does not wait for Panel."""
    if name.startswith("__") and name != "__all__":
        raise AttributeError(name)
    return getattr(importlib.import_module(".public", __name__), name)


def show(view: str = "curves", state: str = "", height: int = 1040) -> object:
    """A view for a notebook's cell that needs no kernel, such as `show("curves", "z=-1")`. `height` is in pixels."""
    from .delivery.notebook import Cell

    return Cell(view, state, height)
