"""Array types, an even sample of rows, and the guard that keeps a solver's steps immutable."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]
Rows = Any  # floats, in an array or a CSR matrix


class ReadOnlyArrays:
    """Base for frozen dataclasses. Steps share arrays, so one write would corrupt many."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False


def evenly_spaced(n: int, at_most: int) -> Ints:
    """Indices of up to `at_most` out of `n` rows, the same on every call."""
    return np.linspace(0, n - 1, min(n, at_most)).round().astype(np.intp)
