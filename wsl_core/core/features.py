"""Explicit features for every kernel, so that each solver needs only its linear form."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve_triangular
from scipy.linalg.lapack import dpstrf
from scipy.spatial.distance import cdist
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats
from wsl_core.core.landmarks import FOR_FEATURES

_SINGLE_PRECISION_FROM, _SINGLE_PRECISION_ZERO = 300, 1e-7
# In much larger units, an SVM's small steps would be lost in the rounding of its weights.
_LARGEST_SINGLE_SPREAD, _WIDE = 5.0, 32
_KERNEL_TOLERANCE = 1e-9
_BATCH_ROWS = 1024
# Up to this γ‖x‖², expanding the square costs the kernel an error of about 1e-12.
_LARGEST_EXPANDED_EXPONENT = 1e3

KernelMatrix = Callable[[Floats, Floats], Floats]


class FeatureMap(Protocol):
    """Maps rows to features whose last column is the constant 1 that carries the bias."""

    def __call__(self, X: Floats) -> Floats: ...

    def compact(self, X: Floats) -> NDArray[Any]:
        """`self(X)`, in single precision where that is safe and saves much time."""

    def scores(self, X: Floats, weights: Floats) -> Floats:
        """`self(X) @ weights.T`, by the cheapest route."""


class LinearFeatures:
    def __call__(self, X: Floats) -> Floats:
        return with_constant(X)

    def compact(self, X: Floats) -> NDArray[Any]:
        is_safe = np.einsum("ij,ij->j", X, X).max() <= _LARGEST_SINGLE_SPREAD**2 * len(X)
        return self(X).astype(np.float32) if is_safe and X.shape[1] >= _WIDE else self(X)

    def scores(self, X: Floats, weights: Floats) -> Floats:
        return self(X) @ weights.T


@dataclass(frozen=True)
class KernelFeatures:
    """φ(x) = L⁻¹ k(landmarks, x), where L Lᵀ is the kernel matrix of the landmarks.

    φ(x)·φ(x′) = k(x, x′) whenever x or x′ is a landmark. With every training row on
    offer as a landmark the kernel is exact; with a sample of them it is Nyström's approximation.
    """

    k: KernelMatrix
    landmarks: Floats
    factor: Floats

    @classmethod
    def fit(
        cls,
        X: Floats,
        k: KernelMatrix,
        rng: np.random.RandomState,
        tolerance: float = _KERNEL_TOLERANCE,
    ) -> "KernelFeatures":
        X = X[FOR_FEATURES.among(len(X), rng)]
        kernel = k(X, X)
        # Pivoting drops the rows that the others already span: repeats, and most of a 2-D cloud.
        factor, pivots, rank, _ = dpstrf(kernel, tol=tolerance * kernel.max(), lower=True)
        return cls(k, X[pivots[:rank] - 1], np.tril(factor[:rank, :rank]))

    def __call__(self, X: Floats) -> Floats:
        return self._features(X, np.float64)

    def compact(self, X: Floats) -> NDArray[Any]:
        if len(self.landmarks) < _SINGLE_PRECISION_FROM:
            return self(X)
        return self._features(X, np.float32)

    def _features(self, X: Floats, precision: type) -> NDArray[Any]:
        features: NDArray[Any] = np.ones((len(X), len(self.landmarks) + 1), dtype=precision)
        for rows in gen_batches(len(X), _BATCH_ROWS):
            features[rows, :-1] = solve_triangular(
                self.factor,
                self._kernel(X[rows]).T,
                lower=True,
                overwrite_b=True,
                check_finite=False,
            ).T
            if precision is np.float32:  # a landmark's features end in what should be zeros
                features[rows] *= np.abs(features[rows]) > _SINGLE_PRECISION_ZERO
        return features

    def scores(self, X: Floats, weights: Floats) -> Floats:
        per_landmark = solve_triangular(self.factor, weights[..., :-1].T, lower=True, trans="T")
        batches = [
            self._kernel(X[rows]) @ per_landmark for rows in gen_batches(len(X), _BATCH_ROWS)
        ]
        return np.concatenate(batches) + weights[..., -1]

    def _kernel(self, X: Floats) -> Floats:
        return self.k(X, self.landmarks)


def rbf_kernel(A: Floats, B: Floats, gamma: float) -> Floats:
    """exp(−γ‖a − b‖²), by one matrix product wherever that is accurate."""
    centre = B.mean(axis=0)
    left, right = A - centre, B - centre
    with np.errstate(over="ignore", invalid="ignore"):
        left_sizes, right_sizes = (gamma * np.einsum("ij,ij->i", x, x) for x in (left, right))
        exponents = (2 * gamma * left) @ right.T
        exponents -= left_sizes[:, None]
        exponents -= right_sizes
    # A far row is close only to other far rows, so only its own line needs the slow way.
    far = ~(left_sizes <= _LARGEST_EXPANDED_EXPONENT)
    exponents[far] = -gamma * squared_distances(A[far], B)
    if A is B:
        np.fill_diagonal(exponents, 0)
    return np.exp(np.minimum(exponents, 0, out=exponents), out=exponents)


def with_constant(X: Floats) -> Floats:
    features = np.ones((len(X), X.shape[1] + 1))
    features[:, :-1] = X
    return features


def squared_distances(A: Floats, B: Floats) -> Floats:
    # The faster ‖a‖² − 2 a·b + ‖b‖² cancels badly, and leaves repeated rows a little apart.
    return cdist(A, B, "sqeuclidean")
