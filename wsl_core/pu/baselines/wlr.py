"""Weighted logistic regression."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from wsl_core.core.arrays import Bools, Floats
from wsl_core.pu.baselines.base import GivenPrior
from wsl_core.pu.baselines.descent import logistic_path
from wsl_core.pu.baselines.search import Model, Setting, choose, grid, linear_space

_PENALTIES = grid(penalty=(1.0, 0.3, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4))


class WLR(GivenPrior):
    """Weighted logistic regression (Lee and Liu, ICML 2003).

    A linear logistic regression of labelled against unlabelled. The penalty is that of the highest
    recall² / share predicted positive in five folds, which is the paper's criterion.

    The paper uses no prior: it gives P and U the same total weight, and so predicts a positive
    where its chance is above π. Here P has 2π times U's weight, which moves that level to a half.
    `prior=0.5` is the published weighting. With `prior=None`, π is KM2's estimate.
    """

    def _learn(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> tuple[float, Model]:
        prior = self._prior(X, labelled, rng)
        solve = partial(fit_weighted, prior=prior)
        best = choose(X, labelled, linear_space(), _PENALTIES, solve, lee_liu_loss, rng, 5)
        return prior, best.fitted(X, labelled)


def fit_weighted(
    features: Floats, labelled: Bools, settings: Sequence[Setting], prior: float
) -> Floats:
    weights = np.where(labelled, 2 * prior / labelled.sum(), 1 / np.sum(~labelled))
    return logistic_path(features, weights, (weights * labelled) @ features, settings)


def lee_liu_loss(scores: Floats, labelled: Bools) -> float:
    """Minus recall² / share of U predicted positive. That share counts as one row at least."""
    positive = scores > 0
    share = max(1, positive[~labelled].sum()) / np.sum(~labelled)
    return float(-(positive[labelled].mean() ** 2) / share)
