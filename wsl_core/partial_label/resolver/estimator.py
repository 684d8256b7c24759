"""The scikit-learn estimator over the resolver's loop."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd

from wsl_core.core.arrays import Floats
from wsl_core.core.learners.committee import Teaching
from wsl_core.core.learners.groups import read_groups
from wsl_core.core.learners.line_up import LineUp
from wsl_core.core.learners.resolver import Resolver
from wsl_core.core.ranks import ranks_of
from wsl_core.partial_label.resolver import fit_warnings
from wsl_core.partial_label.resolver.algorithm import CandidatesStep, ResolvedCandidates, resolve
from wsl_core.partial_label.resolver.evidence import Evidence
from wsl_core.partial_label.resolver.votes_alone import resolve_crowd
from wsl_core.partial_label.voting import VotesClassifier

_LINE_UP = LineUp(smoothing=1.0, leaf=2)


class PartialLabelResolver(Resolver, VotesClassifier):
    """Picks each row's class from its candidates, and says how sure it is.

    Several learners score each row without having seen it. Their scores F_l are blended as
    P = softmax(Σ_l w_l F_l + b), where w ≥ 0, b and the noise ε maximise

        Σ_i log Σ_y P_iy L_iy

    and L_iy is the chance of row i's weak label if its class is y. With k of q classes listed, that
    is 1 − ε for a candidate and ε k / (q − k) for any other class. The learners are then fitted to
    P · L, for a few rounds. Features need no scaling, and may be sparse. If X is None, the
    annotators are judged by each other alone. Classes that are numbers learn from their
    neighbours, if the weak labels bear that order out.

    Parameters
    ----------
    estimator : a scikit-learn classifier to use in place of our learners. It gets the features as
        they are.
    random_state : seeds the trees, the folds and the kernels' landmarks.

    Attributes
    ----------
    classes_ : the q classes. For a plain matrix, 0 to q − 1.
    transduction_ : a class for each training row: its likeliest candidate, or its answer. A row
        with annotations may get a class that nobody gave it.
    label_distributions_ : (rows, q), the probability of every class, listed or not.
    answered_ : the rows that `answers` named.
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
        return self._fit(X, y, answers=answers, annotations=annotations, groups=groups)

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
        X : the features, or None for a crowd that has none.
        y : a 0/1 matrix of candidates, a matrix of votes, one set of labels a row, or plain
            labels. A row with no label is None, an empty set, or all zeros.
        answers : the classes that you are sure of, by the row's position.
        annotations : who said what, one line an answer, in the columns "row" (a position in X),
            "annotator" and "label". They replace the votes in `y` of the rows that they cover.
        groups : what each row belongs to, such as its customer. A group is held out whole.
        """
        self._check_estimator()
        X, counts = self._voted_rows(X, y)
        evidence = Evidence.of(counts, self.classes_, answers, annotations, X is not None)
        self.answered_ = sorted(dict(() if answers is None else answers))
        if not evidence.weights().any():
            raise ValueError(
                "Every row lists all classes or none, so there is nothing to learn from."
            )
        if X is None:
            return self._run_on_votes(evidence)
        teaching = Teaching(X, evidence.weights(), evidence.shares, read_groups(groups, X))
        return self._on_all_cores(self._run(teaching, evidence))

    def _run(self, teaching: Teaching, evidence: Evidence) -> Iterator[CandidatesStep]:
        committee = self._committee(teaching, _LINE_UP)
        outcome = yield from resolve(evidence, committee, ranks_of(self.classes_))
        last = outcome.last
        assert last.scorer is not None and last.scores is not None
        self._scorer = last.scorer
        self._keep_outcome(outcome, evidence)
        self.contradicted_ = ~evidence.listed[
            np.arange(len(last.scores)), last.scores.argmax(axis=1)
        ]
        self._finish_with(
            committee,
            fit_warnings.stop_reason(outcome),
            fit_warnings.about(outcome, round(committee.counts.sum()))
            + fit_warnings.about_votes(evidence),
        )

    def _run_on_votes(self, evidence: Evidence) -> Iterator[CandidatesStep]:
        outcome = yield from resolve_crowd(evidence)
        self._keep_outcome(outcome, evidence)
        self.contradicted_ = np.zeros(len(evidence.shares), dtype=bool)
        self.approximations_, self.groups_ = [], np.arange(len(evidence.shares))
        self._finish_fit(fit_warnings.stop_reason(outcome), fit_warnings.about_votes(evidence))

    def _keep_outcome(self, outcome: ResolvedCandidates, evidence: Evidence) -> None:
        self._keep(outcome.last, evidence.votes.given.names)
        self.noise_rate_ = outcome.last.noise_rate
        self.learner_weights_ = dict(outcome.last.learner_weights)

    def _class_scores(self, X: Any) -> Floats:
        if getattr(self, "n_features_in_", None) == 0:
            return super()._class_scores(X)
        X = self._new_rows(X)
        return self._scorer(X)
