"""Matrix products, also where NumPy has no BLAS, as in a browser."""

import sys

import numpy as np

from ..checks import Array

HAS_BLAS = sys.platform != "emscripten"
LONG = 96  # an axis along which `einsum` overtakes `matmul` without BLAS


def product(a: Array, b: Array, out: Array | None = None) -> Array:
    """`a @ b`, for stacks of matrices.

    Without BLAS, `matmul` waits for each addition before it starts the next. `einsum` does not, but is slow to start
    its innermost loop. It is two to four times as fast if that loop runs along a long axis, contiguous in memory.
    """
    (rows, inner), columns = a.shape[1:], b.shape[2]
    longest = max(rows, inner, columns)
    if HAS_BLAS or (longest < LONG and (columns % 2 or columns < 16)):
        return np.matmul(a, b, out=out)
    if longest < LONG:
        # Read as complex numbers, two columns are summed side by side, which saves a fifth of the time.
        pairs = np.ascontiguousarray(b).view(complex)
        return np.matmul(a.astype(complex), pairs, out=out if out is None else out.view(complex)).view(float)
    if longest == inner:
        return np.einsum("sik,sjk->sij", np.ascontiguousarray(a), np.ascontiguousarray(b.mT), out=out)
    if longest > columns and out is None:
        return product(b.mT, a.mT).mT
    return np.einsum("sik,skj->sij", np.ascontiguousarray(a), np.ascontiguousarray(b), out=out)
