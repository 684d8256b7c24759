"""Two of LAPACK's routines for triangles, called so that other threads can run meanwhile.

SciPy's Python wrappers hold the interpreter's lock. A call through ctypes lets go of it.
"""

import ctypes

import numpy as np
from numba.extending import get_cython_function_address

from wsl_core.core.arrays import Floats

_PRECISIONS = {np.float32: "s", np.float64: "d"}


def cholesky(matrix: Floats) -> Floats:
    """L with L Lᵀ = `matrix`, in its precision. It may be overwritten."""
    factor = _in_place("potrf", matrix.T, b"L")
    for column in range(1, len(factor)):  # np.tril would take a second matrix's memory
        factor[:column, column] = 0
    return factor


def inverse_of_lower(triangle: Floats) -> Floats:
    """It may be overwritten."""
    return _in_place("trtri", triangle, b"L", b"N")


def _in_place(routine: str, square: Floats, *flags: bytes) -> Floats:
    square = np.require(square, requirements=["F_CONTIGUOUS", "WRITEABLE", "ALIGNED"])
    size, fault = ctypes.byref(ctypes.c_int(len(square))), ctypes.c_int()
    arguments = *flags, size, square.ctypes.data, size, ctypes.byref(fault)
    name = _PRECISIONS[square.dtype.type] + routine
    address = get_cython_function_address("scipy.linalg.cython_lapack", name)
    ctypes.CFUNCTYPE(None, *[ctypes.c_void_p] * len(arguments))(address)(*arguments)
    if fault.value:
        raise np.linalg.LinAlgError("The matrix is not positive definite.")
    return square
