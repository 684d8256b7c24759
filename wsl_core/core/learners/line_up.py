"""Which of our own learners a table gets. No one of them wins on every table."""

from operator import call
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from wsl_core.core.arrays import Floats, Ints, Rows
from wsl_core.core.kernels import Kernel
from wsl_core.core.landmarks import FOR_RIDGES
from wsl_core.core.learners.folds import CrossFitted
from wsl_core.core.learners.forest import MOST_ROWS_A_TREE, Forest
from wsl_core.core.learners.learner import Learner
from wsl_core.core.learners.ridge import Builder, kernel_ridge, linear_ridge
from wsl_core.core.learners.scaling import ColumnScaling, RowScaling, whitening
from wsl_core.core.threads import on_cores

# Past this many columns, only what rests on dot products is affordable.
WIDE = 1000
_MOST_CELLS_MADE_DENSE = 20_000_000
_LINEAR_RIDGE = 0.3
_FEWEST_DIRECTIONS, _UNEVEN = 10, 0.85


class LineUp(NamedTuple):
    """What a problem asks of the learners. Noisier targets call for smoother fits."""

    smoothing: float  # multiplies every ridge
    leaf: int  # the fewest rows in a tree's leaf


def scaling_for(X: Rows) -> ColumnScaling | RowScaling:
    n_rows, n_columns = X.shape
    if sparse.issparse(X) and (n_columns > WIDE or n_rows * n_columns > _MOST_CELLS_MADE_DENSE):
        return RowScaling.fit(X)
    return ColumnScaling.fit(X)


def built_in(
    X: Rows,
    scaling: ColumnScaling | RowScaling,
    weights: Floats,
    of_sample: Floats,
    groups: Ints,
    line_up: LineUp,
    rng: np.random.RandomState,
) -> dict[str, Learner]:
    """The learners by name, for rows that `scaling` has already scaled.

    The ridges learn under the weights `of_sample`.
    """

    def on_kernel(name: str, sharpness: float, ridge: float, stretch: Any = None) -> Builder:
        kernel = Kernel.relative(name, X, sharpness, stretch)
        return kernel_ridge(X, of_sample, groups, kernel, ridge * line_up.smoothing, rng)

    is_wide = sparse.issparse(X) or X.shape[1] > WIDE
    ridges = {"broad RBF kernel": on_kernel("rbf", sharpness=1, ridge=0.3)}
    if isinstance(scaling, ColumnScaling) and _share_one_scale(scaling.units):
        own_units = sparse.diags(scaling.units)
        ridges["unscaled RBF kernel"] = on_kernel("rbf", sharpness=1, ridge=2, stretch=own_units)
    elif is_wide:
        ridges["smooth RBF kernel"] = on_kernel("rbf", sharpness=1, ridge=2)
    else:
        ridges["narrow RBF kernel"] = on_kernel("rbf", sharpness=4, ridge=0.5)
    if not is_wide:
        ridges["Laplacian kernel"] = on_kernel("laplacian", sharpness=1, ridge=0.5)
        ridges["whitened RBF kernel"] = on_kernel(
            "rbf", sharpness=0.7, ridge=0.2, stretch=whitening(X)
        )
    if is_wide:
        ridges["linear"] = on_kernel("linear", sharpness=1, ridge=_LINEAR_RIDGE)
    else:
        ridges["linear"] = linear_ridge(X, of_sample, groups, _LINEAR_RIDGE * line_up.smoothing)
    learners = dict(zip(ridges, on_cores(call, ridges.values()), strict=True))
    # A few landmarks cannot stand for thousands of columns.
    if is_wide and not FOR_RIDGES.is_exact(int(np.count_nonzero(weights))):
        # The rows' weight stands for C, an argument that scikit-learn 1.10 deprecates.
        logistic, C = LogisticRegression(max_iter=1000), 3.0 if sparse.issparse(X) else 0.1
        learners["logistic regression"] = CrossFitted(
            X, weights, groups, logistic, rng, row_weight=C
        )
    learners["extra trees"] = Forest(X, weights, groups, line_up.leaf, rng)
    return learners


def approximations(n_rows: int, n_sampled: int) -> list[str]:
    """What a fit that learns from so many distinct rows owes its user in `approximations_`."""
    owed = FOR_RIDGES.approximations(n_sampled)
    if n_sampled < n_rows:
        owed.append(f"The kernels and the linear model learn from {n_sampled:,} random rows.")
    if n_rows > 2 * MOST_ROWS_A_TREE:
        owed.append(f"Each tree is grown on {MOST_ROWS_A_TREE:,} random rows.")
    return owed


def _share_one_scale(units: Floats) -> bool:
    """Whether the columns' spreads differ, though no few of them dwarf the rest.

    So it is with principal components and word counts, where a column's spread tells its worth.
    """
    variances = units[units > 0] ** 2
    if len(variances) < _FEWEST_DIRECTIONS:
        return False
    directions = variances.sum() ** 2 / (variances**2).sum()
    return bool(_FEWEST_DIRECTIONS <= directions <= _UNEVEN * len(variances))
