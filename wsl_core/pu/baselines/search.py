"""Cross-validation on the marks alone, over models that are linear in their features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.model_selection import ParameterGrid

from wsl_core.core.arrays import Bools, Floats, Ints, evenly_spaced
from wsl_core.core.features import FeatureMap, LinearFeatures
from wsl_core.core.folds import dealt
from wsl_core.core.kernels import Kernel
from wsl_core.pu.scale import median_squared_distance

WIDTHS = (0.06, 0.25, 1.0, 4.0)
_CENTRES = 200
_MEDIAN_ROWS = 300
_SEARCH_ROWS_OF_A_KIND = 2000

Setting = dict[str, Any]
Space = tuple[Setting, FeatureMap]
# From features, marks and settings to one row of weights for each setting.
Solver = Callable[[Floats, Bools, Sequence[Setting]], Floats]
# From held-out scores and their marks to a number that should be small.
Criterion = Callable[[Floats, Bools], float]


@dataclass(frozen=True)
class Model:
    feature_map: FeatureMap
    weights: Floats
    params: Setting
    threshold: float = 0.0

    def scores(self, X: Floats) -> Floats:
        return self.feature_map.scores(X, self.weights) - self.threshold

    def cut_at(self, threshold: float) -> "Model":
        return replace(self, threshold=threshold)


class BestSetting(NamedTuple):
    feature_map: FeatureMap
    params: Setting
    held_out: Floats  # scores of the searched rows, each from a fit that did not see it
    labelled: Bools  # their marks
    solve: Solver

    def fitted(self, X: Floats, labelled: Bools) -> Model:
        (weights,) = self.solve(self.feature_map(X), labelled, [self.params])
        return Model(self.feature_map, weights, self.params)


def linear_space() -> list[Space]:
    return [({}, LinearFeatures())]


def gaussian_spaces(X: Floats, rng: np.random.RandomState) -> list[Space]:
    """Gaussians on a sample of the rows. A width means what PUOTMD's `kernel_width` does."""
    median = median_squared_distance(X[evenly_spaced(len(X), _MEDIAN_ROWS)])
    centres = X[rng.permutation(len(X))[:_CENTRES]]
    return [
        ({"kernel_width": width}, Kernel("rbf", 1 / (width * median)).feature_map(centres, rng))
        for width in WIDTHS
    ]


def grid(**values: Sequence[Any]) -> list[Setting]:
    return list(ParameterGrid(values))


def choose(
    X: Floats,
    labelled: Bools,
    spaces: Sequence[Space],
    settings: Sequence[Setting],
    solve: Solver,
    criterion: Criterion,
    rng: np.random.RandomState,
    n_folds: int = 3,
) -> BestSetting:
    """Try every setting in every space. Of equals the first wins, so list the simplest first."""
    rows = sample_of_each_kind(labelled, _SEARCH_ROWS_OF_A_KIND, rng)
    marks = labelled[rows]
    trials = []
    for description, feature_map in spaces:
        held_out = held_out_scores(feature_map(X[rows]), marks, settings, solve, n_folds)
        for setting, scores in zip(settings, held_out, strict=True):
            trials.append((criterion(scores, marks), description, feature_map, setting, scores))
    _, description, feature_map, setting, scores = min(trials, key=lambda trial: trial[0])
    return BestSetting(feature_map, description | setting, scores, marks, solve)


def held_out_scores(
    features: Floats, labelled: Bools, settings: Sequence[Setting], solve: Solver, n_folds: int
) -> Floats:
    """One row for each setting. The rows must come sorted by mark, which stratifies the folds."""
    if min(labelled.sum(), (~labelled).sum()) == 1:  # the only one of its kind cannot be spared
        return solve(features, labelled, settings) @ features.T
    scores = np.empty((len(settings), len(features)))
    for kept, held in dealt(np.arange(len(features)), n_folds):
        scores[:, held] = solve(features[kept], labelled[kept], settings) @ features[held].T
    return scores


def sample_of_each_kind(labelled: Bools, at_most: int, rng: np.random.RandomState) -> Ints:
    """Shuffled unlabelled rows, then shuffled labelled ones."""
    kinds = np.flatnonzero(~labelled), np.flatnonzero(labelled)
    return np.concatenate([rng.permutation(rows)[:at_most] for rows in kinds])


def estimated_error(scores: Floats, labelled: Bools, prior: float) -> float:
    """The unbiased estimate of the error rate on rows like the unlabelled ones."""
    positive = scores > 0
    return float(prior * (1 - 2 * positive[labelled].mean()) + positive[~labelled].mean())


def threshold_passed_by(scores: Floats, share: float) -> float:
    """Halfway between two distinct scores, so that rounding cannot move a row across it."""
    levels, counts = np.unique(scores.round(9), return_counts=True)
    cuts = np.concatenate([[levels[0] - 1e-6], (levels[:-1] + levels[1:]) / 2, [levels[-1] + 1e-6]])
    passing = len(scores) - np.append(0, counts.cumsum())
    return float(cuts[np.argmin(np.abs(passing - share * len(scores)))])
