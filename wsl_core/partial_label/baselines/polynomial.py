"""Explicit features for the polynomial kernel, so that PL-SVM needs only its linear form."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from wsl_core.core.arrays import Floats
from wsl_core.core.features import KernelFeatures

_LARGEST_KERNEL = 1e150


@dataclass(frozen=True)
class PolynomialFeatures:
    """φ(x)·φ(x′) = (1 + x·x′ / d)^degree. That holds the bias, so φ needs no constant."""

    degree: int
    landmarks: Floats
    factor: Floats

    @classmethod
    def fit(cls, X: Floats, degree: int, rng: np.random.RandomState) -> "PolynomialFeatures":
        fitted = KernelFeatures.fit(X, partial(_kernel, degree=degree), rng, tolerance=1e-12)
        return cls(degree, fitted.landmarks, fitted.factor)

    def __call__(self, X: Floats) -> Floats:
        return np.ascontiguousarray(self._with_constant(X)[:, :-1])

    compact = __call__

    def scores(self, X: Floats, weights: Floats) -> Floats:
        return self._with_constant.scores(X, np.pad(weights, [(0, 0), (0, 1)]))

    @property
    def _with_constant(self) -> KernelFeatures:
        return KernelFeatures(partial(_kernel, degree=self.degree), self.landmarks, self.factor)


def _kernel(A: Floats, B: Floats, degree: int) -> Floats:
    base = 1 + A @ B.T / A.shape[1]
    if np.abs(base).max() > _LARGEST_KERNEL ** (1 / degree):
        raise ValueError(f"X has values too large for a kernel of degree {degree}. Standardise it.")
    kernel = base.copy()
    for _ in range(degree - 1):  # many times as fast as a power
        kernel *= base
    return kernel
