"""PU learning with a selection bias."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from wsl_core.core.arrays import Bools, Floats
from wsl_core.pu.baselines.base import GivenPrior
from wsl_core.pu.baselines.descent import logistic_path
from wsl_core.pu.baselines.search import (
    Model,
    Setting,
    choose,
    estimated_error,
    gaussian_spaces,
    grid,
    threshold_passed_by,
)

_PENALTIES = grid(penalty=(0.03, 0.01, 3e-3, 1e-3, 3e-4))


class PUSB(GivenPrior):
    """Learning from PU data with a selection bias (Kato, Teshima and Honda, ICLR 2019).

    Minimises −π mean_P f + mean_U log(1 + exp f) + (λ/2) ‖w‖² over a sum of Gaussians f. If the
    clearer positives are labelled more often, only the order of f can be trusted, so the threshold
    is the one that a share π of the rows passes.

    That share is taken of the unlabelled training rows, not of the test rows, so that a prediction
    does not depend on the other rows asked about. The width and λ are those of the least estimated
    error of that rule in three folds. The penalty is the kernel's norm of f. With `prior=None`, π
    is KM2's estimate.
    """

    def _learn(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> tuple[float, Model]:
        prior = self._prior(X, labelled, rng)

        def error(scores: Floats, marks: Bools) -> float:
            return estimated_error(
                scores - threshold_passed_by(scores[~marks], prior), marks, prior
            )

        solve = partial(minimise_logistic_risk, prior=prior)
        best = choose(X, labelled, gaussian_spaces(X, rng), _PENALTIES, solve, error, rng)
        model = best.fitted(X, labelled)
        return prior, model.cut_at(threshold_passed_by(model.scores(X[~labelled]), prior))


def minimise_logistic_risk(
    features: Floats, labelled: Bools, settings: Sequence[Setting], prior: float
) -> Floats:
    unlabelled = features[~labelled]
    shares = np.full(len(unlabelled), 1 / len(unlabelled))
    return logistic_path(unlabelled, shares, prior * features[labelled].mean(axis=0), settings)
