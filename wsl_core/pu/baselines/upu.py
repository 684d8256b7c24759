"""Unbiased PU learning."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from wsl_core.core.arrays import Bools, Floats
from wsl_core.pu.baselines.base import GivenPrior
from wsl_core.pu.baselines.ratio import PENALTIES, solve_quadratic
from wsl_core.pu.baselines.search import Model, Setting, choose, estimated_error, gaussian_spaces


class UPU(GivenPrior):
    """Unbiased PU learning (du Plessis, Niu and Sugiyama, ICML 2015).

    Minimises −π mean_P f + mean_U ℓ(−f) + (λ/4) ‖w‖² over a sum of Gaussians f. The width and λ
    are those of the least estimated error in five folds.

    Of the paper's convex losses this is the squared one, ℓ(z) = (z − 1)² / 4, which has a closed
    form; the paper favours the double hinge. The penalty is the kernel's norm of f, not the norm
    of its coefficients. With `prior=None`, π is KM2's estimate.
    """

    def _learn(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> tuple[float, Model]:
        prior = self._prior(X, labelled, rng)
        return prior, unbiased_classifier(X, labelled, prior, rng)


def unbiased_classifier(
    X: Floats, labelled: Bools, prior: float, rng: np.random.RandomState
) -> Model:
    solve = partial(minimise_unbiased_risk, prior=prior)
    error = partial(estimated_error, prior=prior)
    best = choose(X, labelled, gaussian_spaces(X, rng), PENALTIES, solve, error, rng, 5)
    return best.fitted(X, labelled)


def minimise_unbiased_risk(
    features: Floats, labelled: Bools, settings: Sequence[Setting], prior: float
) -> Floats:
    unlabelled = features[~labelled]
    pull = 2 * prior * features[labelled].mean(axis=0) - unlabelled.mean(axis=0)
    return solve_quadratic(unlabelled, pull, settings)
