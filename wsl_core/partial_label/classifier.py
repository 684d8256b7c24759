"""What every partial-label estimator shares: the input it takes, and how it predicts and scores."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.base import SteppedClassifier
from wsl_core.partial_label.candidates import read_candidates, read_named_classes

_LARGEST_FEATURE = 1e100


class CandidateClassifier(SteppedClassifier):
    """Learns from candidate sets, and predicts the class with the highest score."""

    _read: Any = staticmethod(read_named_classes)

    def decision_function(self, X: Any) -> Floats:
        """Class scores, (n, q). For two classes, the second minus the first, (n,)."""
        scores = self._class_scores(X)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def predict(self, X: Any) -> NDArray[Any]:
        best = self._class_scores(X).argmax(axis=1)
        return self.classes_[best]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of labelled rows whose prediction is listed. For plain labels, the accuracy."""
        predicted = self.predict(X)
        candidates, classes = self._read(y, self.classes_)
        validation.check_same_length(predicted, "S", len(candidates))
        covered = ((candidates > 0) & (predicted[:, None] == classes)).any(axis=1)
        weights = candidates.any(axis=1) * np.array(1 if sample_weight is None else sample_weight)
        if not weights.any():
            raise ValueError("No row of S has a label, so there is nothing to score against.")
        return float(np.average(covered, weights=weights))

    def _class_scores(self, X: Any) -> Floats:
        """Check new rows, and score each class for each."""
        raise NotImplementedError

    def _training_rows(self, X: Any, y: Any) -> tuple[Floats, Bools]:
        """Begin a fit: check the rows and their candidates, and set `classes_`."""
        X = self._begin_fit(X, y)
        candidates, self.classes_ = read_candidates(y)
        validation.check_same_length(X, "S", len(candidates))
        if len(self.classes_) < 2:
            raise ValueError("The candidates name only one class; at least two are needed.")
        if np.abs(X).max() > _LARGEST_FEATURE:
            row = np.abs(X).max(axis=1).argmax()
            raise ValueError(f"X has values too large to square in row {row}. Standardise it.")
        return X, candidates
