"""The kernels by name."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import euclidean_distances
from sklearn.utils.extmath import safe_sparse_dot

from wsl_core.core.arrays import Floats, Rows, evenly_spaced
from wsl_core.core.features import (
    FeatureMap,
    KernelFeatures,
    LinearFeatures,
    rbf_kernel,
    squared_distances,
)

KERNELS = ("linear", "rbf", "laplacian")
KERNEL_NAMES = {"linear": "linear", "rbf": "RBF", "laplacian": "Laplacian"}
_ROWS_FOR_WIDTH = 300


class Kernel(NamedTuple):
    """exp(−γ distance), or the linear kernel, which needs no γ. All but "laplacian" take CSR."""

    name: str
    gamma: float = 0.0
    stretch: Any = None  # a matrix that multiplies the rows before their distances are taken

    @classmethod
    def of(cls, name: str, gamma: float | None, X: Floats) -> "Kernel":
        return cls(name) if name == "linear" else cls(name, gamma or 1 / X.shape[1])

    @classmethod
    def relative(cls, name: str, X: Rows, sharpness: float = 1.0, stretch: Any = None) -> "Kernel":
        """γ is `sharpness` over the rows' mean distance, or if linear their mean squared length."""
        plain, rows = cls(name, 1.0, stretch), X[evenly_spaced(X.shape[0], _ROWS_FOR_WIDTH)]
        sizes = (
            plain.matrix(rows, rows).diagonal() if name == "linear" else plain.distances(rows, rows)
        )
        return cls(name, sharpness / (sizes.mean() or 1.0), stretch)

    @property
    def params(self) -> dict[str, Any]:
        """As an estimator's arguments."""
        return {"kernel": self.name, "gamma": self.gamma or None}

    @property
    def length(self) -> float:
        """The distance over which a model's scores can change course."""
        if self.name == "linear":
            return np.inf
        # The Laplacian kernel has a kink at every row, however wide it is.
        return self.gamma**-0.5 if self.name == "rbf" else 0.1 / self.gamma

    def distances(self, A: Rows, B: Rows) -> Floats:
        A, B = self._stretched(A), self._stretched(B)
        if self.name == "laplacian":
            return cdist(A, B, "cityblock")
        if sparse.issparse(A):
            return euclidean_distances(A, B, squared=True)
        return squared_distances(A, B)

    def matrix(self, A: Rows, B: Rows) -> Floats:
        if self.name == "linear":
            return safe_sparse_dot(A, B.T, dense_output=True) * (self.gamma or 1.0)
        if self.name == "rbf" and not sparse.issparse(A):
            return rbf_kernel(self._stretched(A), self._stretched(B), self.gamma)
        exponents = self.distances(A, B)
        exponents *= -self.gamma
        return np.exp(exponents, out=exponents)

    def _stretched(self, X: Rows) -> Rows:
        return X if self.stretch is None else X @ self.stretch

    def feature_map(self, X: Floats, rng: np.random.RandomState) -> FeatureMap:
        return (
            LinearFeatures() if self.name == "linear" else KernelFeatures.fit(X, self.matrix, rng)
        )
