"""Works through a large array a block at a time, so that temporary arrays stay small."""

from collections.abc import Callable

import numpy as np

from ..checks import Array

BLOCK = 2**15  # numbers; a long typed formula holds dozens of temporaries of this size


def blocks(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]


def in_blocks(function: Callable[[Array], Array], z: Array) -> Array:
    """`function(z)`, for a function that treats each number by itself."""
    if z.size <= BLOCK:
        return function(z)
    given, result = z.ravel(), np.empty(z.size)
    for block in blocks(z.size, BLOCK):
        result[block] = function(given[block])
    return result.reshape(z.shape)
