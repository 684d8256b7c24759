"""The scikit-learn estimator over the resolver's steps."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from scipy.special import expit

from wsl_core.core import validation
from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.learners.committee import Committee, Teaching
from wsl_core.core.learners.groups import read_groups
from wsl_core.core.learners.line_up import LineUp
from wsl_core.core.learners.resolver import Resolver
from wsl_core.pu.classifier import MarksClassifier
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.resolver import fit_warnings
from wsl_core.pu.resolver.algorithm import MarksStep, resolve

NEW_ROWS = ("unlabelled", "population")
_LINE_UP = LineUp(smoothing=4.0, leaf=4)


@dataclass(eq=False, repr=False)
class PUResolver(Resolver, MarksClassifier):
    """Finds the positives among unlabelled rows, and says how many there may be.

    Several learners score each row without having seen it. A row is positive with the chance
    g = sigmoid(Σ_l w_l F_l + b), and marked with the chance c g, where c = p / (p + π u) for p
    marked and u unlabelled rows. For each prior π, w ≥ 0 and b maximise the likelihood of the
    marks; how that varies with π gives the prior and its interval. An unlabelled row is then
    positive with the chance (1 − c) g / (1 − c g). Features need no scaling, and may be sparse.

    Parameters
    ----------
    prior : the share of positives among the unlabelled rows, if you know it.
    estimator : a scikit-learn classifier to use in place of our learners. It gets the features as
        they are.
    new_rows : what the rows to predict are like: the "unlabelled" rows, or the whole "population",
        marked rows included, in which positives are commoner.
    random_state : seeds the trees, the folds and the kernels' landmarks.

    Attributes
    ----------
    classes_ : 0 and 1.
    prior_ : the share of positives among the unlabelled rows.
    prior_interval_ : a 90% interval for that share.
    prior_assumes_random_marks_ : whether the interval's top holds only if the marks are a random
        sample of the positives. It is false where they seem not to be, or the answers deny it.
    prior_is_lower_bound_ : whether nothing sets an upper limit. The interval then reaches as high
        as the answers allow, and `prior_` counts only the rows that resemble the known positives.
    prior_is_upper_bound_ : whether the marks set no lower limit. The interval then starts at what
        the answers confirmed, and `prior_` is only a best guess.
    transduction_ : the label, 0 or 1, given to each training row.
    label_distributions_ : (rows, 2), the probabilities of 0 and of 1.
    marks_, answered_ : whether each row was marked, and the rows that `answers` named.
    expected_errors_ : how many of `transduction_` are expected to be wrong.
    learner_weights_ : each learner's share of the blend, by name.
    left_out_ : the names, or else the positions, of features that gave the marks away.
    groups_ : a number for each row. Rows that share one were held out together.
    approximations_ : a sentence on each short cut that the size of the data called for.
    stop_reason_ : a sentence on why the fit stopped.
    warnings_, warning_categories_ : the text and the class of each warning that the fit gave.
    """

    prior: float | None = None
    _: KW_ONLY
    estimator: Any = None
    new_rows: str = "unlabelled"
    random_state: int | np.random.RandomState | None = None

    def fit(
        self,
        X: Any,
        y: Any,
        *,
        answers: Mapping[int, int] | None = None,
        groups: Any = None,
        feature_names: Sequence[str] | None = None,
    ) -> Self:
        """Run `steps` to the end."""
        return self._fit(X, y, answers=answers, groups=groups, feature_names=feature_names)

    def steps(
        self,
        X: Any,
        y: Any,
        *,
        answers: Mapping[int, int] | None = None,
        groups: Any = None,
        feature_names: Sequence[str] | None = None,
    ) -> Iterator[MarksStep]:
        """Fit one step at a time: the start, the learners' scores, the prior, the labels twice.

        The input is checked before this returns. The estimator is fitted once the steps run out.

        Parameters
        ----------
        y : the marks: 1 for a labelled positive, and 0 or −1 for an unlabelled row.
        answers : the classes, 0 or 1, that you are sure of, by the row's position. Choose the
            rows as you like, but give the negatives too. An answer of 0 takes back a mark.
        groups : what each row belongs to, such as its customer. A group is held out whole.
        feature_names : the column that each feature was made from, if `X` does not name them.
        """
        self._check_estimator()
        validation.check_choice("new_rows", self.new_rows, NEW_ROWS)
        if self.prior is not None:
            validation.check_between("prior", self.prior, 0, 1)
        X, marked = self._training_rows(X, y)
        evidence = Evidence.of(marked, answers)
        self.answered_ = sorted(dict(() if answers is None else answers))
        labels = evidence.unanswered().probabilities(0.0)
        teaching = Teaching(X, evidence.weights(), labels, read_groups(groups, X))
        return self._on_all_cores(self._run(teaching, evidence, self._names(feature_names)))

    def decision_function(self, X: Any) -> Floats:
        """The log-odds that a new row is positive."""
        X = self._new_rows(X)
        return self._scorer(X) + self._offset

    def predict_proba(self, X: Any) -> Floats:
        """The probabilities of 0 and of 1 for new rows."""
        scores = self.decision_function(X)
        return expit(np.column_stack([-scores, scores]))

    def _names(self, given: Sequence[str] | None) -> list[Any]:
        """Features that have no names go by their positions."""
        own = getattr(self, "feature_names_in_", range(self.n_features_in_))
        if len(names := list(own if given is None else given)) != len(own):
            raise ValueError(
                f"X has {len(own)} features, but feature_names has {len(names)} names."
            )
        return names

    def _run(self, teaching: Teaching, evidence: Evidence, names: list[Any]) -> Iterator[MarksStep]:
        def committee(
            rows: Ints | slice, left_out: Ints | None, weights: Floats = teaching.weights
        ) -> Committee:
            return self._committee(
                teaching._replace(weights=weights).among(rows), _LINE_UP, left_out
            )

        known_prior = None if self.prior is None else float(self.prior)
        outcome = yield from resolve(teaching.X, evidence, names, committee, known_prior)
        last, estimate = outcome.last, outcome.estimate
        assert last.scorer is not None
        self._scorer = last.scorer
        self._offset = -np.log(outcome.unmarked_share) if self.new_rows == "population" else 0.0
        self.prior_ = estimate.prior
        estimate.put_on(self)
        self.transduction_ = last.labels.copy()
        self.label_distributions_ = last.probabilities.copy()
        self.expected_errors_ = last.expected_errors
        self.learner_weights_ = dict(last.learner_weights)
        self.left_out_ = outcome.left_out
        self._finish_with(
            outcome.ranking.committee,
            "It finished its two rounds: one on the marks, and one on the probabilities."
            + " A third learnt from the marks and answers alone." * outcome.has_third_round,
            fit_warnings.about(outcome, evidence, prior_is_known=known_prior is not None),
        )
