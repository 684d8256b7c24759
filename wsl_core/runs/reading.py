"""Reads what any estimator says, in the problem's own order of classes."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.progress import Progress
from wsl_core.core.steps import Scorer, Step, steps_of
from wsl_core.runs.problem import Problem


@dataclass(frozen=True, eq=False)
class Reader:
    """An estimator's `classes_` may be in another order than the problem's, or lack some."""

    problem: Problem
    model: Any
    scorer: Scorer | None = None  # of its last step, for a model that scores in no other way

    @property
    def places(self) -> Ints:
        """Where each of the estimator's classes stands among the problem's."""
        ours, theirs = self.problem.classes, self._classes
        places = ours.get_indexer(theirs)
        if places.min(initial=0) >= 0:
            return places
        if theirs.isin(range(len(ours))).all():
            return theirs.to_numpy(dtype=np.intp)
        if len(ours) == 2 and set(theirs) == {-1, 1}:
            return (theirs == 1).astype(np.intp)
        if len(theirs) == len(ours):  # under other names
            return np.arange(len(ours))
        raise self._fault(f"has the classes {theirs.tolist()}, but the data has {ours.tolist()}")

    def step(self, raw: Any) -> Step:
        """Checked, with its labels and scores in the problem's classes. Its scorer is as it was."""
        step, places, n_rows = Step.of(raw), self.places, len(self.problem.X)
        if not hasattr(raw, "labels") and not step.kind:
            raise self._fault(f"yielded a {type(raw).__name__}, which has no attribute `labels`")
        if step.objective is not None and not _is_a_number(step.objective):
            raise self._fault("gave an objective that is not one number")
        if not isinstance(step.stage, Hashable):
            raise self._fault("gave a stage that is not a number or a name")
        if not (step.scorer is None or callable(step.scorer)):
            raise self._fault("gave a scorer that is not a function from rows to their scores")
        if (labels := step.labels) is not None:
            if labels.shape != (n_rows,):
                raise self._fault(f"gave labels of shape {labels.shape} for {n_rows:,} rows")
            if labels.dtype.kind not in "biuf" or not np.isin(labels, range(len(places))).all():
                raise self._fault(f"gave labels that are not indices from 0 to {len(places) - 1}")
            step = replace(step, labels=places[labels.astype(np.intp)])
        if step.probabilities is not None:
            step = replace(step, probabilities=self._probabilities(step.probabilities, places))
        if step.scores is None:
            return step
        return replace(step, scores=self.class_scores(step.scores, n_rows, places))

    def class_scores(self, raw: Any, n_rows: int, places: Ints) -> Floats:
        """(rows, the problem's classes), from scores as the step protocol has them."""
        scores = np.asarray(raw, dtype=float)
        if scores.shape == (n_rows,) and len(places) == 2:
            scores = np.column_stack([-scores / 2, scores / 2])
        if scores.shape != (n_rows, len(places)):
            raise self._fault(
                f"gave scores of shape {scores.shape} for {n_rows:,} rows and {len(places)} classes"
            )
        if np.isnan(scores).any():
            raise self._fault("gave scores that are not numbers (NaN)")
        is_in_order = np.array_equal(places, np.arange(len(self.problem.classes)))
        if is_in_order and np.isfinite(scores).all():
            return scores
        # A class that it lacks, or rules out by −∞, is put just below all others.
        finite = scores[np.isfinite(scores)]
        low, high = finite.min(initial=0) - 1, finite.max(initial=0) + 1
        ordered = np.full((n_rows, len(self.problem.classes)), low)
        ordered[:, places] = scores.clip(low, high)
        return ordered

    def fitted_scores(self, X: Floats) -> Floats:
        """Of the fitted estimator, as a step's scorer gives them. The best is its prediction."""
        predicted = self._indices(self.model.predict(X.copy()), len(X), "predict")
        if (score := self._own_scorer) is not None:
            scores = np.asarray(score(X.copy()), dtype=float)
            best = scores > 0 if scores.ndim == 1 else scores.argmax(axis=-1)
            if np.array_equal(best, predicted):
                return scores
            if scores.ndim == 2 and scores.shape[1] == 2:
                scores = scores[:, 1] - scores[:, 0]
            if scores.ndim == 1:  # it has a threshold of its own, and its ranking still counts
                return (2 * predicted - 1) + scores / (1 + np.abs(scores))
        return np.eye(len(self._classes))[predicted]

    def scores_of(self, X: Floats) -> Floats:
        return self.class_scores(self.fitted_scores(X), len(X), self.places)

    def steps(self, progress: Progress, y: Any = None) -> Iterator[Step]:
        """Fit to the problem's labels, or to `y`. The last step has labels, whatever it lacked."""
        problem, last, places = self.problem, None, None
        y, offered = (problem.y, problem.offered) if y is None else (y, {})
        # A method that changes its input in place must not spoil the rows of other runs.
        for raw in steps_of(self.model, problem.X.copy(), y, progress=progress, **offered):
            if last is not None:
                yield last
            last = self.step(raw)
            if places is None and last.labels is not None:
                places = self.places
        if last is None or places is None:
            yield from filter(None, [last])
            yield self._only_step()
            return
        if not np.array_equal(places, self.places):
            raise self._fault("must set classes_ before its first step")
        if last.scorer is None and hasattr(self.model, "predict"):
            last = replace(last, scorer=self.fitted_scores)
        yield last

    def _probabilities(self, given: Floats, places: Ints) -> Floats:
        if given.ndim == 1 and len(places) == 2:
            given = np.column_stack([1 - given, given])
        if given.shape != (len(self.problem.X), len(places)):
            raise self._fault(
                f"gave probabilities of shape {given.shape} for {len(self.problem.X):,} rows and "
                f"{len(places)} classes"
            )
        if not (np.isfinite(given) & (given >= 0)).all():
            raise self._fault("gave probabilities that are negative, or not numbers")
        if np.array_equal(places, np.arange(len(self.problem.classes))):
            return given.astype(float, copy=False)
        ordered = np.zeros((len(given), len(self.problem.classes)))
        ordered[:, places] = given
        return ordered

    def _only_step(self) -> Step:
        """Of an estimator that has only `fit` and `predict`."""
        if not hasattr(self.model, "predict"):
            raise self._fault("has no `predict`, and gave no step with labels")
        X = self.problem.X
        scores = self.scores_of(X)
        labels = np.where(self.problem.candidates, scores, -np.inf).argmax(axis=1)
        if (own := getattr(self.model, "transduction_", None)) is not None:
            labels = self.places[self._indices(own, len(X), "transduction_")]
        caption = f"{type(self.model).__name__} was fitted in one step."
        shown = scores if self._own_scorer else None
        return Step(labels, caption=caption, scores=shown, scorer=self.fitted_scores)

    @property
    def _classes(self) -> pd.Index:
        classes = pd.Index(getattr(self.model, "classes_", self.problem.classes))
        return classes.astype(int) if classes.dtype == bool else classes

    @property
    def _own_scorer(self) -> Any:
        return getattr(
            self.model, "decision_function", getattr(self.model, "predict_proba", self.scorer)
        )

    def _indices(self, named: Any, n_rows: int, origin: str) -> Ints:
        """Into the estimator's classes."""
        named = np.asarray(named)
        if named.shape != (n_rows,):
            raise self._fault(f"must give one class a row, but {origin} has shape {named.shape}")
        indices = self._classes.get_indexer(named.astype(int) if named.dtype == bool else named)
        if indices.min() >= 0:
            return indices
        if np.isin(named, range(len(self._classes))).all():
            return named.astype(np.intp)
        raise self._fault(
            f"gave {named.tolist()[indices.argmin()]!r} in {origin}, which is no class"
        )

    def _fault(self, what: str) -> ValueError:
        return ValueError(f"{type(self.model).__name__} {what}.")


def _is_a_number(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError):
        return False
    return True
