"""A least-squares stand-in for the SVM, for the averaged start and for breaking ties."""

from functools import cached_property

import numpy as np
from scipy.linalg import cho_solve

from wsl_core.core.arrays import Floats
from wsl_core.core.ridge import ridge_factor

_RIDGE = 1.0


class RidgeCosts:
    def __init__(self, features: Floats) -> None:
        self._features = features

    def __call__(self, targets: Floats) -> Floats:
        """Each row's cost for each class: the higher the fit to `targets`, the lower."""
        # In the features' own precision, or each product would copy them.
        features, precision = self._features, self._features.dtype
        weights = cho_solve(self._factor, features.T @ -targets.astype(precision))
        return (features @ weights.astype(precision)).astype(float)

    @cached_property
    def _factor(self) -> tuple[Floats, bool]:
        gram = self._features.T @ self._features
        # On many rows, single precision's rounding would outweigh the ridge.
        ridge = np.maximum(_RIDGE, 1000 * np.finfo(gram.dtype).eps * gram.diagonal(), dtype=float)
        return ridge_factor(gram.astype(float), ridge), True
