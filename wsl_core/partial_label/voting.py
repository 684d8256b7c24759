"""What the estimators share that take votes, and can do without features."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.utils.validation import check_is_fitted

from wsl_core.core import validation
from wsl_core.core.arrays import Floats
from wsl_core.core.learners.steps import ResolverStep
from wsl_core.partial_label.classifier import CandidateClassifier
from wsl_core.partial_label.weak_labels import read_votes


def by_sizes(sizes: Floats, X: Floats) -> Floats:
    """With nothing learnt from features, a new row has only the classes' sizes to go by."""
    return np.tile(np.log(sizes + 1), (X.shape[0], 1))


class VotesClassifier(CandidateClassifier):
    _read = staticmethod(read_votes)

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class for new rows, from their features alone."""
        return softmax(self._class_scores(X), axis=1)

    def _voted_rows(self, X: Any, y: Any) -> tuple[Any, Floats]:
        """Begin a fit: check the rows and their votes, and set `classes_`. X may become None."""
        if X is None and y is None:
            raise ValueError(
                "y must hold each row's votes. read_data gives y and annotations from a table of "
                "item, worker and answer."
            )
        if validation.lacks_features(X, y):
            self._forget_fit()
            X, self.n_features_in_ = None, 0
        else:
            X = self._begin_fit(X, y)
        counts, self.classes_ = read_votes(y)
        if X is not None:
            validation.check_same_length(X, "S", len(counts))
        if len(self.classes_) < 2:
            raise ValueError("The candidates name only one class; at least two are needed.")
        return X, counts

    def _keep(self, last: ResolverStep, annotators: pd.Index) -> None:
        self.transduction_ = self.classes_[last.labels]
        self.label_distributions_ = last.probabilities.copy()
        self.expected_errors_ = last.expected_errors
        self.reliabilities_ = pd.Series(
            last.reliabilities, annotators, name="reliability", copy=True
        )

    def _class_scores(self, X: Any) -> Floats:
        check_is_fitted(self)
        if self.n_features_in_:
            X = self._new_rows(X)
        elif np.shape(X)[1:] != (0,):
            raise ValueError(
                f"{type(self).__name__} was fitted without features, so it cannot label new rows. "
                "Its labels are in transduction_."
            )
        return by_sizes(self.label_distributions_.sum(axis=0), X)
