"""A prior from leave-one-out scores of "labelled or not". This is not part of the paper."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpstrf
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.features import rbf_kernel
from wsl_core.core.ridge import DualRidge
from wsl_core.pu.copies import without_copies
from wsl_core.pu.held_out.best_bin import best_bin_prior
from wsl_core.pu.scale import median_squared_distance

WIDTHS = (0.06, 0.25, 1.0, 4.0)  # in median squared distances, as PUOTMD's kernel_width is
RIDGES = (0.3, 1.0, 3.0, 10.0, 30.0)
SETTINGS_AVERAGED = 5
MOST_ROWS = 2500
# Added to the kernel, it keeps single precision clear of subnormal numbers, which are slow.
_FLOOR = 1e-6
# In the plane, a few rows span the kernel to within what single precision would lose anyway.
_MOST_COLUMNS_OF_LOW_RANK, _RANK_TOLERANCE = 2, 1e-6
_BATCH_ROWS = 1024


class Regression(NamedTuple):
    """One kernel ridge setting."""

    width: float
    ridge: float
    error: float  # the mean squared leave-one-out error, over the variance of the targets
    scores: Floats  # leave-one-out, of the rows that it was fitted to
    coefficients: Floats


@dataclass(frozen=True, eq=False)
class CrossFit:
    rows: Ints  # that the regressions were fitted to
    regressions: list[Regression]  # best first
    scores: Floats  # the best settings' mean, for each row from models that did not see it
    distinct: Ints  # the rows, without copies
    prior: float


def cross_fit(X: Floats, labelled: Bools, rng: np.random.RandomState) -> CrossFit:
    """Average the five kernel ridge settings with the least leave-one-out error."""
    # A copy of a row would vouch for its mark, so each is fitted once and shares its scores.
    distinct, place_of_row = without_copies(X, labelled)
    X, labelled = X[distinct], labelled[distinct]
    rows, median = sample_of_both_kinds(labelled, MOST_ROWS, rng), median_squared_distance(X)
    targets = 2 * (labelled[rows] - labelled[rows].mean())
    regressions = [
        Regression(width, ridge, np.mean((scores - targets) ** 2) / targets.var(), scores, dual)
        for width in WIDTHS
        for ridge, scores, dual in _regressions(X[rows], 1 / (width * median), targets)
    ]
    regressions.sort(key=lambda each: each.error)
    best = regressions[:SETTINGS_AVERAGED]
    scores = np.empty((len(best), len(X)))
    scores[:, rows] = [each.scores for each in best]
    others = np.setdiff1d(np.arange(len(X)), rows)
    for width in {each.width for each in best} if len(others) else ():
        places = [place for place, each in enumerate(best) if each.width == width]
        coefficients = np.array([best[place].coefficients for place in places])
        for batch in gen_batches(len(others), _BATCH_ROWS):
            kernel = _kernel(X[others[batch]], X[rows], 1 / (width * median))
            scores[np.ix_(places, others[batch])] = coefficients @ kernel.T
    prior = float(np.mean([best_bin_prior(each, labelled) for each in scores]))
    return CrossFit(distinct[rows], regressions, scores.mean(axis=0)[place_of_row], distinct, prior)


def approximations(n_rows: int) -> list[str]:
    if n_rows <= MOST_ROWS:
        return []
    return [f"Cross-fitting learns from {MOST_ROWS:,} random rows, and scores all."]


def sample_of_both_kinds(labelled: Bools, at_most: int, rng: np.random.RandomState) -> Ints:
    """In proportion, except that the rarer kind gets a third of the places if it can fill them."""
    if len(labelled) <= at_most:
        return np.arange(len(labelled))
    rare, common = sorted([np.flatnonzero(labelled), np.flatnonzero(~labelled)], key=len)
    rare = rng.permutation(rare)[: max(at_most // 3, at_most * len(rare) // len(labelled))]
    return np.sort(np.append(rare, rng.permutation(common)[: at_most - len(rare)]))


def _regressions(
    X: Floats, gamma: float, targets: Floats
) -> Iterator[tuple[float, Floats, Floats]]:
    """For each ridge strength: the leave-one-out scores, and a coefficient for each row."""
    if X.shape[1] <= _MOST_COLUMNS_OF_LOW_RANK:
        yield from _of_low_rank(rbf_kernel(X, X, gamma) + _FLOOR, targets)
        return
    kernel = _kernel(X, X, gamma)
    for ridge in RIDGES:
        dual, scores = DualRidge(kernel.copy(), ridge).fit(targets[:, None])
        yield ridge, scores[:, 0], dual[:, 0]


def _of_low_rank(kernel: Floats, targets: Floats) -> Iterator[tuple[float, Floats, Floats]]:
    """K = BBᵀ with orthogonal columns serves every ridge. `PrimalRidge` would factor for each."""
    factor, pivots, rank, _ = dpstrf(kernel.T, tol=_RANK_TOLERANCE, lower=True)
    root = np.tril(factor[:, :rank])[np.argsort(pivots)]
    sizes, rotation = np.linalg.eigh(root.T @ root)
    basis = root @ rotation
    along, squares = targets @ basis, basis**2
    for ridge in RIDGES:
        residuals = targets - basis @ (along / (sizes + ridge))
        leverage = squares @ (1 / (sizes + ridge))
        yield ridge, targets - residuals / (1 - leverage), residuals / ridge


def _kernel(A: Floats, B: Floats, gamma: float) -> Floats:
    # These ridges keep G well conditioned, so single precision is enough, and twice as fast.
    return (rbf_kernel(A, B, gamma) + _FLOOR).astype("float32")
