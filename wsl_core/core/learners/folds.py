"""Any scikit-learn classifier as a learner: each fold is scored by a copy fitted to the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.pipeline import Pipeline
from sklearn.utils.validation import has_fit_parameter

from wsl_core.core.arrays import Floats, Ints, Rows
from wsl_core.core.folds import dealt
from wsl_core.core.learners.learner import Fit

_FOLDS = 5
# A row is shown to the classifier once for each of its likeliest classes.
_MOST_COPIES, _LEAST_SHARE_OF_BEST = 4, 0.05


@dataclass(frozen=True, eq=False)
class FoldModels:
    """A state is the folds' fitted classifiers. New rows get the mean of their scores."""

    n_classes: int
    gives_probabilities: bool
    columns: Sequence[str] | None  # a pipeline may pick its features by name

    def scores(self, X: Rows, states: Sequence[Sequence[Any]]) -> Floats:
        return np.array([np.mean([self.of(one, X) for one in each], axis=0) for each in states])

    def of(self, fitted: Any, X: Rows) -> Floats:
        """A class that the classifier never met gets a row's lowest score."""
        X = self.named(X)
        if hasattr(fitted, "predict_proba") and self.gives_probabilities:
            given, lowest = np.nan_to_num(fitted.predict_proba(X)), 0.0
        elif hasattr(fitted, "decision_function"):
            given = fitted.decision_function(X)
            given = np.column_stack([-given, given]) if given.ndim == 1 else given
            lowest = given.min(axis=1, keepdims=True)
        else:
            return np.eye(self.n_classes)[np.ravel(fitted.predict(X)).astype(np.intp)]
        scores = np.zeros((X.shape[0], self.n_classes)) + lowest
        scores[:, fitted.classes_] = given
        return scores

    def named(self, X: Rows) -> Any:
        return X if self.columns is None else pd.DataFrame(X, columns=self.columns)


class CrossFitted:
    is_random = True

    def __init__(
        self,
        X: Rows,
        weights: Floats,
        groups: Ints,
        estimator: Any,
        rng: np.random.RandomState,
        columns: Sequence[str] | None = None,
        row_weight: float = 1.0,
    ) -> None:
        self._X, self._weights, self._rng, self._columns = X, weights, rng, columns
        self._groups, self._estimator, self._row_weight = groups, estimator, row_weight
        self._shuffled = rng.permutation(np.flatnonzero(weights))
        self.gives_probabilities = hasattr(estimator, "predict_proba")

    def fit(self, targets: Floats, effort: float) -> Fit:
        model = FoldModels(targets.shape[1], self.gives_probabilities, self._columns)
        by_class = self._shuffled[np.argsort(targets[self._shuffled].argmax(axis=1), kind="stable")]
        held_out, fitted = np.zeros(targets.shape), []
        for kept, rows in dealt(by_class, _FOLDS, self._groups):
            fitted.append(self._fitted(np.sort(kept), targets, model))
            held_out[rows] = model.of(fitted[-1], self._X[rows])
        if (others := self._weights == 0).any():
            held_out[others] = model.scores(self._X[others], [fitted])[0]
        return Fit(held_out, model, fitted)

    def _fitted(self, rows: Ints, targets: Floats, model: FoldModels) -> Any:
        if not len(rows):
            return DummyClassifier().fit([[0]], [0])
        shares, options = targets[rows], {}
        if keyword := _weight_keyword(self._estimator):
            least = np.sort(shares, axis=1)[:, -min(_MOST_COPIES, shares.shape[1])]
            least = np.maximum(least, _LEAST_SHARE_OF_BEST * shares.max(axis=1))
            copies, labels = np.nonzero(shares >= least[:, None])
            rows = rows[copies]
            weights = shares[copies, labels] * self._weights[rows] / self._mean_weight()
            options[keyword] = self._row_weight * weights
        else:
            labels = (shares.cumsum(axis=1)[:, :-1] <= self._rng.rand(len(rows), 1)).sum(axis=1)
        if len(np.unique(labels)) == 1:  # which most classifiers refuse
            return DummyClassifier().fit(labels[:, None], labels)
        estimator = _seeded(self._estimator, self._rng)
        return estimator.fit(model.named(self._X[rows]), labels, **options)

    def _mean_weight(self) -> float:
        return float(self._weights[self._shuffled].mean())


def _weight_keyword(estimator: Any) -> str | None:
    """The argument by which `fit` takes the rows' weights, if it does."""
    if isinstance(estimator, Pipeline):
        name, last = estimator.steps[-1]
        keyword = _weight_keyword(last)
        return keyword and f"{name}__{keyword}"
    return "sample_weight" if has_fit_parameter(estimator, "sample_weight") else None


def _seeded(estimator: Any, rng: np.random.RandomState) -> Any:
    """A copy in which every seed that was left open is drawn from ours."""
    open_seeds = [
        name
        for name, value in estimator.get_params().items()
        if name.split("__")[-1] == "random_state" and value is None
    ]
    return clone(estimator).set_params(**{name: rng.randint(2**31 - 1) for name in open_seeds})
