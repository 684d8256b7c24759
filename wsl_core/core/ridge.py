"""Ridge regression, whose scores with a row or a group left out have a closed form.

Each form factors its matrix once, in that matrix's own precision and memory. A fit to new targets
then costs a matrix product or two. `groups` holds, for each size, its rows as (groups, size).
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.lapack import cholesky, inverse_of_lower

_BATCH_ROWS = 1000


class RidgeFit(NamedTuple):
    """Each has a column for each column of the targets."""

    coefficients: Floats
    left_out: Floats  # each row's score by the fit without it, or without its group


class DualRidge:
    """α = G⁻¹ t with G = K + ridge. Without row i, its score is t_i − α_i / (G⁻¹)_ii."""

    def __init__(self, kernel: Floats, ridge: Floats | float, groups: Sequence[Ints] = ()) -> None:
        self._root = inverse_of_lower(ridge_factor(kernel, ridge)).T  # G⁻¹ = root rootᵀ
        self._diagonal = np.einsum("ij,ij->i", self._root, self._root)[:, None]
        self._blocks = _Blocks(self._root.__getitem__, groups, np.reciprocal)

    def fit(self, targets: Floats) -> RidgeFit:
        coefficients = self._root @ (self._root.T @ targets.astype(self._root.dtype))
        left_out = targets - coefficients / self._diagonal
        for rows, misses in self._blocks.times(coefficients):
            left_out[rows] = targets[rows] - misses
        return RidgeFit(coefficients, left_out)


class PrimalRidge:
    """On explicit features. Without row i, of leverage h, its score is t_i − miss_i / (1 − h)."""

    def __init__(
        self,
        features: Floats,
        ridge: float,
        groups: Sequence[Ints] = (),
        weights: Floats | float = 1.0,
        penalty: Floats | float = 0.0,  # a matrix, beside the ridge
    ) -> None:
        self._roots = np.sqrt(weights, dtype=features.dtype).reshape(-1, 1)
        features *= self._roots
        gram = np.zeros((features.shape[1],) * 2) + penalty
        batches = list(gen_batches(len(features), _BATCH_ROWS))
        for rows in batches:
            batch = features[rows].astype(float, copy=False)
            gram += batch.T @ batch
        self._root = inverse_of_lower(ridge_factor(gram, ridge)).T
        for rows in batches:
            features[rows] = features[rows] @ self._root
        self._whitened = features
        self._leverage = np.einsum("ij,ij->i", features, features)[:, None]
        self._blocks = _Blocks(features.__getitem__, groups, lambda h: 1 / (1 - h))

    def fit(self, targets: Floats) -> RidgeFit:
        misses = targets.astype(self._whitened.dtype) * self._roots
        projected = self._whitened.T @ misses
        misses -= self._whitened @ projected
        left_out_misses = misses / (1 - self._leverage)
        for rows, of_group in self._blocks.times(misses):
            left_out_misses[rows] = of_group
        left_out_misses /= self._roots
        return RidgeFit(self._root @ projected, targets - left_out_misses)


def ridge_factor(gram: Floats, ridge: Floats | float) -> Floats:
    """L with L Lᵀ = gram + ridge I. Overwrites `gram`."""
    # The second term keeps huge, collinear features from rounding the ridge away.
    gram[np.diag_indices_from(gram)] += ridge + 1e-10 * gram.diagonal()
    return cholesky(gram)


class _Blocks:
    """f(A Aᵀ) for the rows A of each group, which takes the place of one row's number f(a · a)."""

    def __init__(
        self,
        rows_of: Callable[[Ints], Floats],
        groups: Sequence[Ints],
        f: Callable[[Floats], Floats],
    ) -> None:
        self._blocks = []
        for members in groups:
            directions, sizes, _ = np.linalg.svd(rows_of(members), full_matrices=False)
            self._blocks.append((members, directions, f(sizes[..., None] ** 2) - 1))

    def times(self, values: Floats) -> Iterator[tuple[Ints, Floats]]:
        """The rows that are in groups, and the products for them."""
        for members, directions, excess in self._blocks:
            own = values[members]
            yield members, own + directions @ (excess * (directions.swapaxes(1, 2) @ own))
