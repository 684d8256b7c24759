"""The interface that every positive-unlabelled baseline shares with PUOTMD."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Protocol

import numpy as np
from sklearn.utils import check_random_state

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.features import FeatureMap
from wsl_core.core.fit_warnings import FitWarning
from wsl_core.core.steps import LinearModels, Step
from wsl_core.pu.baselines.kernel_mean import kernel_mean_prior
from wsl_core.pu.baselines.search import Model, Setting
from wsl_core.pu.classifier import (
    FEW_POSITIVES,
    FewPositivesWarning,
    MarksClassifier,
    OneClassWarning,
)
from wsl_core.pu.copies import without_copies
from wsl_core.pu.scale import Units, scores_in_units


class Scoring(Protocol):
    """A fitted model of rows without units."""

    @property
    def params(self) -> Setting: ...

    def scores(self, X: Floats) -> Floats: ...


class PUBaseline(MarksClassifier):
    """A method that tunes itself on the marks alone.

    Attributes
    ----------
    takes_prior : on the class. True if it has the argument `prior`, False if it estimates one.
    classes_ : 0 and 1.
    prior_ : the share of positives among the unlabelled rows.
    transduction_ : 1 for each labelled row, and the prediction for each unlabelled one.
    best_params_ : the classifier's settings that won the search.
    stop_reason_, warnings_ : as in PUOTMD.
    """

    takes_prior: ClassVar[bool] = False
    _model: Scoring

    def __init__(self, *, random_state: int | np.random.RandomState | None = None) -> None:
        self.random_state = random_state

    def steps(self, X: Any, y: Any) -> Iterator[Step]:
        """`y` holds the marks s: 1 for a labelled positive, 0 for an unlabelled row."""
        self._check_settings()
        X, labelled = self._training_rows(X, y)
        self._units = Units.fit(X)
        return self._follow(self._units(X), labelled, check_random_state(self.random_state))

    def decision_function(self, X: Any) -> Floats:
        """Above 0 for a predicted positive."""
        X = self._new_rows(X)
        return scores_of(self._units, self._model, X)

    def _follow(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> Iterator[Step]:
        # A copy of a held-out row would vouch for its mark, so each is learnt from once.
        kept, of_row = without_copies(X, labelled)
        for step in self._steps(X[kept], labelled[kept], rng):
            labels, scores = (np.asarray(each)[of_row] for each in (step.labels, step.scores))
            yield (step := replace(step, labels=labels, scores=scores))
        self.transduction_, self.best_params_ = np.array(step.labels), self._model.params
        due = _warnings_due(X, labelled, np.asarray(step.scores) > 0)
        self._finish_fit(self._why_it_stopped(step), due)

    def _why_it_stopped(self, last: Step) -> str:
        return "The search tried every setting."

    def _check_settings(self) -> None:
        pass

    def _steps(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> Iterator[Step]:
        """Sets `prior_` and `_model`, from rows without units. Most methods need only `_learn`."""
        self.prior_, self._model = self._learn(X, labelled, rng)
        yield marked_step(
            labelled,
            self._model.scores(X),
            kind="model",
            stage="fitting",
            caption=f"The model is fitted, with {self.prior_:.0%} of the unlabelled rows taken to "
            "be positive.",
            scorer=partial(scores_of, self._units, self._model),
        )

    def _learn(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> tuple[float, Model]:
        """The prior and the classifier."""
        raise NotImplementedError

    def _scorers(self, feature_map: FeatureMap) -> LinearModels:
        return LinearModels(partial(scores_in_units, self._units, feature_map))


class GivenPrior(PUBaseline):
    """Takes `prior`, the share of positives among the unlabelled rows. None takes KM2's."""

    takes_prior = True

    def __init__(
        self, prior: float | None = None, *, random_state: int | np.random.RandomState | None = None
    ) -> None:
        self.prior = prior
        self.random_state = random_state

    def _check_settings(self) -> None:
        if self.prior is not None:
            validation.check_between("prior", self.prior, 0, 1)

    def _prior(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> float:
        return kernel_mean_prior(X, labelled, rng) if self.prior is None else float(self.prior)


def marked_step(labelled: Bools, scores: Floats, **fields: Any) -> Step:
    """A labelled row stays positive, whatever its score."""
    return Step((labelled | (scores > 0)).astype(np.intp), scores=scores, **fields)


def scores_of(units: Units, model: Scoring, X: Floats) -> Floats:
    return model.scores(units(X))


def _warnings_due(X: Floats, labelled: Bools, predicted: Bools) -> list[Warning]:
    due: list[Warning] = []
    if labelled.sum() < FEW_POSITIVES:
        due.append(
            FewPositivesWarning(
                f"Few labelled positives: only {labelled.sum()}. Below {FEW_POSITIVES}, "
                "an estimated prior and the choice of settings are unreliable."
            )
        )
    if not X.any():
        due.append(FitWarning("Every feature is constant, so nothing tells the rows apart."))
    elif predicted.all() or not predicted.any():
        due.append(OneClassWarning("The model predicts one class for every training row."))
    return due
