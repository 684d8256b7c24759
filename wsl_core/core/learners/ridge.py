"""Ridge regression, whose scores with a row or a group left out have a closed form.

Each learner factors its matrix once. A fit to new targets then costs a matrix product or two.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.linalg.lapack import strtri
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.features import with_constant
from wsl_core.core.learners.groups import by_size
from wsl_core.core.learners.learner import Fit, Learner, Rows

Kernel = Callable[[Rows, Rows], Floats]

EXACT_MAX_ROWS = 5000
_MOST_LANDMARKS, _FEWEST_LANDMARKS, _BASIS_VALUES = 1500, 100, 20_000_000
_BATCH_ROWS = 1000
# Added to every kernel value, so that the fit has an intercept.
_CONSTANT = 0.1
_JITTER = 1e-4


@dataclass(frozen=True, eq=False)
class KernelBasis:
    kernel: Kernel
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


class _Blocks:
    """f(A Aᵀ) for the rows A of each group, which takes the place of one row's number f(a · a)."""

    def __init__(
        self, rows_of: Callable[[Ints], Floats], groups: Ints, f: Callable[[Floats], Floats]
    ) -> None:
        self._blocks = []
        for members in by_size(groups):
            directions, sizes, _ = np.linalg.svd(rows_of(members), full_matrices=False)
            self._blocks.append((members, directions, f(sizes[..., None] ** 2) - 1))

    def times(self, values: Floats) -> Iterator[tuple[Ints, Floats]]:
        """The rows that are in groups, and the products for them."""
        for members, directions, excess in self._blocks:
            own = values[members]
            yield members, own + directions @ (excess * (directions.swapaxes(1, 2) @ own))


class _Ridge:
    gives_probabilities = False
    _model: RidgeModel

    def __init__(self, X: Rows, weights: Floats) -> None:
        self._teaches = weights > 0
        self._others = X[~self._teaches]
        self._weights = weights[self._teaches] / weights[self._teaches].mean()

    def fit(self, targets: Floats, effort: float) -> Fit:
        taught = targets[self._teaches]
        mean = np.average(taught, axis=0, weights=self._weights)
        coefficients, left_out = self._solve((taught - mean).astype(np.float32))
        held_out = np.empty(targets.shape)
        held_out[self._teaches] = left_out + mean
        held_out[~self._teaches] = self._model.scores(self._others, [(coefficients, mean)])[0]
        return Fit(held_out, self._model, (coefficients, mean))

    def _solve(self, centred: Floats) -> tuple[Floats, Floats]:
        """The coefficients, and each row's score without its group."""
        raise NotImplementedError


class ExactRidge(_Ridge):
    """α = G⁻¹ t with G = K + ridge / weights. Without row i, its score is t_i − α_i / (G⁻¹)_ii."""

    def __init__(
        self, X: Rows, weights: Floats, groups: Ints, kernel: Kernel, ridge: float
    ) -> None:
        super().__init__(X, weights)
        X = X[self._teaches]
        self._model = RidgeModel(KernelBasis(kernel, X))
        matrix = _basis_values(self._model, X)
        matrix[np.diag_indices_from(matrix)] += ridge / self._weights
        factor = cholesky(matrix.T, overwrite_a=True, check_finite=False)
        self._root = strtri(factor, overwrite_c=True)[0]  # G⁻¹ = root rootᵀ
        self._diagonal = np.einsum("ij,ij->i", self._root, self._root)[:, None]
        self._blocks = _Blocks(self._root.__getitem__, groups[self._teaches], np.reciprocal)

    def _solve(self, centred: Floats) -> tuple[Floats, Floats]:
        coefficients = self._root @ (self._root.T @ centred)
        left_out = centred - coefficients / self._diagonal
        for rows, misses in self._blocks.times(coefficients):
            left_out[rows] = centred[rows] - misses
        return coefficients, left_out


class BasisRidge(_Ridge):
    """On explicit features. Without row i, of leverage h, its score is (f_i − h t_i) / (1 − h)."""

    def __init__(
        self,
        X: Rows,
        weights: Floats,
        groups: Ints,
        basis: Callable[[Rows], Floats],
        penalty: Floats,
    ) -> None:
        super().__init__(X, weights)
        self._model = RidgeModel(basis)
        values = _basis_values(self._model, X[self._teaches])
        gram = penalty + _JITTER * np.eye(len(penalty))
        for rows in _batches(values):
            weighted = values[rows] * np.sqrt(self._weights[rows, None])
            gram += weighted.T @ weighted
        self._factor = cholesky(gram, lower=True)
        for rows in _batches(values):
            values[rows] = solve_triangular(self._factor, values[rows].T, lower=True).T
        self._whitened = values
        self._leverage = (np.einsum("ij,ij->i", values, values) * self._weights)[:, None]
        self._roots = np.sqrt(self._weights[:, None], dtype=np.float32)
        self._blocks = _Blocks(
            lambda rows: values[rows] * self._roots[rows],
            groups[self._teaches],
            lambda h: 1 / (1 - h),
        )

    def _solve(self, centred: Floats) -> tuple[Floats, Floats]:
        projected = self._whitened.T @ (centred * self._weights[:, None].astype(np.float32))
        fitted = self._whitened @ projected
        left_out = (fitted - self._leverage * centred) / (1 - self._leverage)
        for rows, misses in self._blocks.times((centred - fitted) * self._roots):
            left_out[rows] = centred[rows] - misses / self._roots[rows]
        return solve_triangular(self._factor, projected, lower=True, trans="T"), left_out


def kernel_ridge(
    X: Rows, weights: Floats, groups: Ints, kernel: Kernel, ridge: float, rng: np.random.RandomState
) -> Learner:
    """Exact where that is affordable, and otherwise Nyström's approximation."""
    teaching = np.flatnonzero(weights)
    if len(teaching) <= EXACT_MAX_ROWS:
        return ExactRidge(X, weights, groups, kernel, ridge)
    basis = KernelBasis(kernel, X[rng.choice(teaching, n_landmarks(len(teaching)), replace=False)])
    return BasisRidge(X, weights, groups, basis, ridge * basis(basis.landmarks))


def linear_ridge(X: Floats, weights: Floats, groups: Ints, ridge: float) -> Learner:
    """For standardised columns. `ridge` means what it does with the linear kernel."""
    return BasisRidge(
        X, weights, groups, with_constant, ridge * X.shape[1] * np.eye(X.shape[1] + 1)
    )


def n_landmarks(n_rows: int) -> int:
    """Fewer on larger data, since every row keeps a value for each."""
    return int(np.clip(round(_BASIS_VALUES / n_rows, -1), _FEWEST_LANDMARKS, _MOST_LANDMARKS))


def _basis_values(model: RidgeModel, X: Rows) -> Floats:
    values: Floats = np.empty((X.shape[0], model.basis(X[:1]).shape[1]), dtype="float32")
    for rows in _batches(X):
        values[rows] = model.basis(X[rows])
    return values


def _batches(X: Rows) -> list[slice]:
    return list(gen_batches(X.shape[0], _BATCH_ROWS)) if X.shape[0] else []
