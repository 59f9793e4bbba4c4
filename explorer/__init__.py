"""The mathematics of hidden units, in NumPy and the standard library alone."""

import importlib
import importlib.util
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        """On first use, so that a browser's worker imports only the parts that its run needs."""
        if name.isidentifier() and importlib.util.find_spec(f"{__name__}.{name}"):
            return importlib.import_module(f"{__name__}.{name}")
        public = importlib.import_module(".public", __name__)
        globals().update({each: getattr(public, each) for each in ["__all__", *public.__all__]})
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__() -> list[str]:
        return list(importlib.import_module(".public", __name__).__all__)
