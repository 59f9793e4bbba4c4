"""Works through a large array a chunk at a time, so that temporary arrays stay small."""

from collections.abc import Callable

import numpy as np

from ..checks import Array

CHUNK_SIZE = 2**15  # numbers; a long typed formula holds dozens of temporaries of this size


def slices(length: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, length, size)]


def in_chunks(function: Callable[[Array], Array], z: Array) -> Array:
    """`function(z)`, for a function that treats each number by itself."""
    if z.size <= CHUNK_SIZE:
        return function(z)
    result = np.empty_like(z, dtype=float)  # with its axes in the same order in memory
    given, made = z.ravel("K"), result.ravel("K")
    for chunk in slices(z.size, CHUNK_SIZE):
        made[chunk] = function(given[chunk])
    return result
