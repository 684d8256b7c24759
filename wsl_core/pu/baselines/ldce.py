"""Loss decomposition and centroid estimation."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from wsl_core.core.arrays import Bools, Floats
from wsl_core.pu.baselines.base import GivenPrior
from wsl_core.pu.baselines.descent import Descent, Risk
from wsl_core.pu.baselines.search import Model, Setting, choose, estimated_error, grid, linear_space

_PENALTIES = (1.0, 0.3, 0.1, 0.03, 0.01, 1e-3)
_RADII = (0.0, 0.03)
_GROUPS = 5
_CORNER = 0.05
_COVARIANCE_RIDGE = 0.1
_SMALLEST_DIVISOR = 0.05


class LDCE(GivenPrior):
    """Loss decomposition and centroid estimation (Shi, Pan, Yang and Gong, IJCAI 2018).

    Takes U as negatives with noisy labels. On U the hinge loss is at most an even part, which no
    label affects, plus a part that is linear in U's centroid. That centroid is estimated by a
    median of means, corrected for the noise, and then free to move within an ellipsoid. The model
    is linear.

    Departures: L-BFGS solves the problem with the centroid eliminated and the hinge's corner
    rounded, where the paper alternates. The paper's correction assumes one pooled sample and breaks
    down once half of all rows are hidden positives, so the unbiased centroid for two samples is
    tried too. That choice, the penalty and the ellipsoid's radius are those of the least estimated
    error in three folds. With `prior=None`, π is KM2's estimate.
    """

    def _learn(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> tuple[float, Model]:
        prior = self._prior(X, labelled, rng)
        centroids = ["unbiased"]
        if _divisor(labelled, prior) >= _SMALLEST_DIVISOR:
            centroids.append("published")
        settings = grid(centroid=centroids, penalty=_PENALTIES, radius=_RADII)
        solve = partial(minimise_decomposed_risk, prior=prior, rng=rng)
        error = partial(estimated_error, prior=prior)
        best = choose(X, labelled, linear_space(), settings, solve, error, rng)
        return prior, best.fitted(X, labelled)


def minimise_decomposed_risk(
    features: Floats,
    labelled: Bools,
    settings: Sequence[Setting],
    prior: float,
    rng: np.random.RandomState,
) -> Floats:
    unlabelled = features[~labelled]
    noisy = -median_of_means(unlabelled, rng)
    divisor = max(_divisor(labelled, prior), _SMALLEST_DIVISOR)
    centroids = {
        "published": noisy / divisor,
        "unbiased": 2 * prior * features[labelled].mean(axis=0) - unlabelled.mean(axis=0),
    }
    ellipsoid = _inverse_covariance(unlabelled[:, :-1])
    descent = Descent(features, np.full(len(features), 0.5 / len(features)))
    weights, path = None, []
    for setting in settings:
        reach = setting["radius"] ** 2 * ellipsoid
        risk = decomposed_risk(features, labelled, centroids[setting["centroid"]], reach)
        weights = descent.minimise(risk, setting["penalty"], weights)
        path.append(weights)
    return np.array(path)


def decomposed_risk(features: Floats, labelled: Bools, centroid: Floats, reach: Floats) -> Risk:
    """The risk at the best centroid m with (m − centroid)ᵀ reach⁻¹ (m − centroid) ≤ 1."""
    # On P the hinge; on U its even part, ([1 − f]₊ + [1 + f]₊) / 2.
    below = np.where(labelled, 1, 0.5) / len(labelled)
    above = np.where(labelled, 0, 0.5) / len(labelled)
    share = above.sum()

    def risk(weights: Floats) -> tuple[float, Floats]:
        scores = features @ weights
        low, low_slope = _rounded_hinge(1 - scores)
        high, high_slope = _rounded_hinge(1 + scores)
        shift = reach @ weights[:-1]
        moved = centroid + np.append(shift / np.sqrt(weights[:-1] @ shift + 1e-12), 0)
        value = below @ low + above @ high - share * weights @ moved
        return value, (above * high_slope - below * low_slope) @ features - share * moved

    return risk


def median_of_means(rows: Floats, rng: np.random.RandomState) -> Floats:
    """Of the means of random groups, the one whose median distance to the others is least."""
    groups = np.array_split(rng.permutation(len(rows)), min(_GROUPS, len(rows)))
    means = np.array([rows[group].mean(axis=0) for group in groups])
    return means[np.argmin(np.median(cdist(means, means), axis=1))]


def _divisor(labelled: Bools, prior: float) -> float:
    """1 − 2 P(y = 1) η, where that product is the share of all rows that are hidden positives."""
    return float(1 - 2 * prior * np.mean(~labelled))


def _inverse_covariance(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=0)
    spectrum, axes = np.linalg.eigh(centred.T @ centred / len(rows))
    return axes / (np.maximum(spectrum, 0) + _COVARIANCE_RIDGE) @ axes.T


def _rounded_hinge(excess: Floats) -> tuple[Floats, Floats]:
    """max(0, excess) with a parabola for its corner, and the slope."""
    slope = np.clip(excess / (2 * _CORNER) + 0.5, 0, 1)
    return slope * (excess + _CORNER * (1 - slope)), slope
