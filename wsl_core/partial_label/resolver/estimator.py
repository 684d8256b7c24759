"""The scikit-learn estimator over the resolver's loop."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax

from wsl_core.core import validation
from wsl_core.core.arrays import Floats
from wsl_core.core.learners.committee import Teaching
from wsl_core.core.learners.groups import read_groups
from wsl_core.core.learners.line_up import LineUp
from wsl_core.core.learners.resolver import Resolver
from wsl_core.partial_label.classifier import CandidateClassifier
from wsl_core.partial_label.resolver import fit_warnings
from wsl_core.partial_label.resolver.algorithm import CandidatesStep, resolve
from wsl_core.partial_label.resolver.evidence import Evidence
from wsl_core.partial_label.resolver.weak_labels import read_votes

_LINE_UP = LineUp(smoothing=1.0, leaf=2)


class PartialLabelResolver(Resolver, CandidateClassifier):
    """Picks each row's class from its candidates, and says how sure it is.

    Several learners score each row without having seen it. Their scores F_l are blended as
    P = softmax(Σ_l w_l F_l + b), where w ≥ 0, b and the noise ε maximise

        Σ_i log Σ_y P_iy L_iy

    and L_iy is the chance of row i's weak label if its class is y. With k of q classes listed, that
    is 1 − ε for a candidate and ε k / (q − k) for any other class. The learners are then fitted to
    P · L, for a few rounds. Features need no scaling, and may be sparse.

    Parameters
    ----------
    estimator : a scikit-learn classifier to use in place of our learners. It gets the features as
        they are.
    random_state : seeds the trees, the folds and the kernels' landmarks.

    Attributes
    ----------
    classes_ : the q classes. For a plain matrix, 0 to q − 1.
    transduction_ : a class for each training row: its likeliest candidate, or its answer.
    label_distributions_ : (rows, q), the probability of every class, listed or not.
    expected_errors_ : how many of `transduction_` are expected to be wrong.
    contradicted_ : for each row, whether its features alone point to a class that it does not list.
    noise_rate_ : the expected share of rows whose true class is not listed.
    learner_weights_ : each learner's share of the blend, by name.
    reliabilities_ : each annotator's estimated share of right answers. Empty without annotations.
    groups_ : a number for each row. Rows that share one were held out together.
    approximations_ : a sentence on each short cut that the size of the data called for.
    stop_reason_ : a sentence on why the fit stopped.
    warnings_, warning_categories_ : the text and the class of each warning that the fit gave.
    """

    def __init__(
        self, estimator: Any = None, *, random_state: int | np.random.RandomState | None = None
    ) -> None:
        self.estimator = estimator
        self.random_state = random_state

    def fit(
        self,
        X: Any,
        y: Any,
        *,
        answers: Mapping[int, Any] | None = None,
        annotations: pd.DataFrame | None = None,
        groups: Any = None,
    ) -> Self:
        """Run `steps` to the end."""
        deque(self.steps(X, y, answers=answers, annotations=annotations, groups=groups), maxlen=0)
        return self

    def steps(
        self,
        X: Any,
        y: Any,
        *,
        answers: Mapping[int, Any] | None = None,
        annotations: pd.DataFrame | None = None,
        groups: Any = None,
    ) -> Iterator[CandidatesStep]:
        """Fit one step at a time: the start, rounds of a model and a label step, a calibration.

        The input is checked, and `classes_` is set, before this returns. The estimator is fitted
        once the steps run out.

        Parameters
        ----------
        y : a 0/1 matrix of candidates, a matrix of votes, one set of labels a row, or plain
            labels. A row with no label is None, an empty set, or all zeros.
        answers : the classes that you are sure of, by the row's position.
        annotations : who said what, one line an answer, in the columns "row" (a position in X),
            "annotator" and "label". They replace the votes in `y` of the rows that they cover.
        groups : what each row belongs to, such as its customer. A group is held out whole.
        """
        self._check_estimator()
        X = self._begin_fit(X, y)
        counts, self.classes_ = read_votes(y)
        validation.check_same_length(X, "S", len(counts))
        if len(self.classes_) < 2:
            raise ValueError("The candidates name only one class; at least two are needed.")
        evidence = Evidence.of(counts, self.classes_, answers, annotations)
        if not evidence.weights().any():
            raise ValueError(
                "Every row lists all classes or none, so there is nothing to learn from."
            )
        return self._run(
            Teaching(X, evidence.weights(), evidence.shares, read_groups(groups, X)), evidence
        )

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class for new rows, from their features alone."""
        return softmax(self._class_scores(X), axis=1)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of rows whose prediction is listed, among the rows that have a label."""
        predicted = self.predict(X)
        counts, classes = read_votes(y, self.classes_)
        validation.check_same_length(predicted, "S", len(counts))
        covered = ((counts > 0) & (predicted[:, None] == classes)).any(axis=1)
        weights = counts.any(axis=1) * (1.0 if sample_weight is None else np.array(sample_weight))
        if not weights.any():
            raise ValueError("No row of S has a label, so there is nothing to score against.")
        return float(np.average(covered, weights=weights))

    def _run(self, teaching: Teaching, evidence: Evidence) -> Iterator[CandidatesStep]:
        committee = self._committee(teaching, _LINE_UP)
        outcome = yield from resolve(evidence, committee)
        last = outcome.last
        assert last.scorer is not None and last.scores is not None
        self._scorer = last.scorer
        self.transduction_ = self.classes_[last.labels]
        self.label_distributions_ = last.probabilities.copy()
        self.expected_errors_ = last.expected_errors
        self.contradicted_ = ~evidence.listed[
            np.arange(len(last.scores)), last.scores.argmax(axis=1)
        ]
        self.noise_rate_ = last.noise_rate
        self.learner_weights_ = dict(last.learner_weights)
        self.reliabilities_ = evidence.votes.reliabilities(outcome.untempered)
        self._finish_with(
            committee,
            fit_warnings.stop_reason(outcome),
            fit_warnings.about(outcome, round(committee.counts.sum())),
        )

    def _class_scores(self, X: Any) -> Floats:
        X = self._new_rows(X)
        return self._scorer(X)
