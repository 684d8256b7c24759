"""Ridge regression as a learner: on a kernel, exactly or by landmarks, or on the columns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats, Ints, Rows
from wsl_core.core.features import KernelMatrix, with_constant
from wsl_core.core.kernels import Kernel
from wsl_core.core.landmarks import FOR_RIDGES
from wsl_core.core.learners.groups import by_size
from wsl_core.core.learners.learner import Fit, Learner
from wsl_core.core.ridge import DualRidge, PrimalRidge

# Builds a learner. Any random draw is already made, so it may run on any thread.
Builder = Callable[[], Learner]

MOST_ROWS = 200_000
_FEWEST_GROUPS = 50  # in a sample, however large they are
_BATCH_ROWS = 1000
# Added to every kernel value, so that the fit has an intercept.
_CONSTANT = 0.1
_JITTER = 1e-4


@dataclass(frozen=True, eq=False)
class KernelBasis:
    kernel: KernelMatrix
    landmarks: Rows

    def __call__(self, X: Rows) -> Floats:
        values = self.kernel(X, self.landmarks)
        values += _CONSTANT
        return values


@dataclass(frozen=True, eq=False)
class RidgeModel:
    """basis(x) · coefficients + the mean target. A state is those last two."""

    basis: Callable[[Rows], Floats]

    def scores(self, X: Rows, states: Sequence[tuple[Floats, Floats]]) -> Floats:
        coefficients, means = (np.hstack(each) for each in zip(*states, strict=True))
        flat = np.empty((X.shape[0], len(means)))
        for rows in _batches(X):
            flat[rows] = self.basis(X[rows]) @ coefficients + means
        return flat.reshape(len(flat), len(states), len(states[0][1])).swapaxes(0, 1)


class Ridge:
    gives_probabilities = is_random = False

    def __init__(
        self,
        X: Rows,
        weights: Floats,
        groups: Ints,
        basis: Callable[[Rows], Floats],
        ridge: float,
        metric: Floats | None = None,
    ) -> None:
        """`metric` measures the coefficients. None says that the basis is the rows' own kernel."""
        self._model, self._teaches = RidgeModel(basis), weights > 0
        self._X = X
        self._weights = weights[self._teaches] / weights[self._teaches].mean()
        values, together = _basis_values(basis, X[self._teaches]), by_size(groups[self._teaches])
        self._solver = (
            DualRidge(values, ridge / self._weights, together)
            if metric is None
            else PrimalRidge(values, _JITTER, together, self._weights, ridge * metric)
        )

    def fit(self, targets: Floats, effort: float) -> Fit:
        taught = targets[self._teaches]
        mean = np.average(taught, axis=0, weights=self._weights)
        taught -= mean  # in place, here and below, since several learners are at work at once
        coefficients, left_out = self._solver.fit(taught)
        left_out += mean
        held_out = np.empty(targets.shape, "float32")
        held_out[self._teaches] = left_out
        others = np.flatnonzero(~self._teaches)
        for rows in (others[batch] for batch in _batches(others)):
            held_out[rows] = self._model.basis(self._X[rows]) @ coefficients + mean
        return Fit(held_out, self._model, (coefficients, mean))


def kernel_ridge(
    X: Rows, weights: Floats, groups: Ints, kernel: Kernel, ridge: float, rng: np.random.RandomState
) -> Builder:
    """Exact where that is affordable, and otherwise Nyström's approximation."""
    teaching = np.flatnonzero(weights)
    basis = KernelBasis(kernel.matrix, X[teaching[FOR_RIDGES.among(len(teaching), rng)]])
    metric = None if FOR_RIDGES.is_exact(len(teaching)) else basis(basis.landmarks)
    return partial(Ridge, X, weights, groups, basis, ridge, metric)


def linear_ridge(X: Floats, weights: Floats, groups: Ints, ridge: float) -> Builder:
    """For standardised columns. `ridge` means what it does with the linear kernel."""
    metric = np.eye(X.shape[1] + 1)
    return partial(Ridge, X, weights, groups, with_constant, ridge * X.shape[1], metric)


def sampled(weights: Floats, groups: Ints, labels: Floats, rng: np.random.RandomState) -> Floats:
    """Weights for about `MOST_ROWS` rows, in whole groups, that stand for all.

    Half of the places are shared evenly among the classes, so that a rare one keeps its rows.
    """
    teaches = weights > 0
    if teaches.sum() <= MOST_ROWS:
        return weights
    rarity = teaches * (labels @ (1 / (teaches @ labels).clip(1)))
    of_rows = MOST_ROWS * (rarity / rarity.sum() + teaches / teaches.sum()) / 2
    sizes = np.bincount(groups, teaches)
    chances = np.bincount(groups, of_rows) / sizes.clip(1)
    chances = np.maximum(chances, _FEWEST_GROUPS / np.count_nonzero(sizes)).clip(max=1)
    return weights * ((rng.random_sample(len(chances)) < chances) / chances)[groups]


def _basis_values(basis: Callable[[Rows], Floats], X: Rows) -> Floats:
    values: Floats = np.empty((X.shape[0], basis(X[:1]).shape[1]), dtype="float32")
    for rows in _batches(X):
        values[rows] = basis(X[rows])
    return values


def _batches(X: Rows) -> list[slice]:
    return list(gen_batches(X.shape[0], _BATCH_ROWS)) if X.shape[0] else []
