"""Majority vote, and Dawid and Skene's method (Applied Statistics, 1979). Neither uses features."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import softmax
from sklearn.preprocessing import normalize

from wsl_core.core import validation
from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.learners.answers import read_answers
from wsl_core.core.learners.steps import ResolverStep
from wsl_core.core.words import counted
from wsl_core.partial_label.annotations import Annotations
from wsl_core.partial_label.voting import VotesClassifier, by_sizes

_LEAST_COUNT = 1e-10
Known = tuple[Ints, Ints]  # rows, and the classes that the user is sure of


class MajorityVote(VotesClassifier):
    """Gives each row the class with most votes. A tie goes to the first of those classes.

    It takes `y`, `answers` and `annotations` as `PartialLabelResolver` does, and `X` may be None.
    It has that estimator's `transduction_`, `label_distributions_`, `reliabilities_` and
    `answered_`. It learns nothing from features, so it predicts the commonest class.
    """

    def fit(
        self,
        X: Any,
        y: Any,
        *,
        answers: Mapping[int, Any] | None = None,
        annotations: pd.DataFrame | None = None,
    ) -> Self:
        return self._fit(X, y, answers=answers, annotations=annotations)

    def steps(
        self,
        X: Any,
        y: Any,
        *,
        answers: Mapping[int, Any] | None = None,
        annotations: pd.DataFrame | None = None,
    ) -> Iterator[ResolverStep]:
        counts = self._voted_rows(X, y)[1]
        given = Annotations.read(annotations, len(counts), self.classes_).beside(counts)
        if not len(given.rows):
            raise ValueError("No row of S has a vote, so there is nothing to count.")
        known = read_answers(answers, len(counts), self.classes_)
        self.answered_ = sorted(known[0].tolist())
        return self._run(given, known)

    def _run(self, given: Annotations, known: Known) -> Iterator[ResolverStep]:
        step = _counted(given, known)
        yield step
        self._finish(given, step, "The votes were counted.")
        del self.expected_errors_  # a share of the votes is no chance of being right

    def _finish(self, given: Annotations, last: ResolverStep, stop_reason: str) -> None:
        self._keep(last, given.names)
        self._finish_fit(stop_reason, ())


class DawidSkene(MajorityVote):
    """Fits a confusion table for each annotator, by expectation maximisation from majority vote.

    It stops after `max_iter` rounds, or once no probability moves by more than `tol`. It also has
    `expected_errors_`, and is otherwise like `MajorityVote`. Unnamed votes are one annotator's.
    """

    def __init__(self, max_iter: int = 100, tol: float = 1e-3) -> None:
        self.max_iter = max_iter
        self.tol = tol

    def _run(self, given: Annotations, known: Known) -> Iterator[ResolverStep]:
        validation.check_count("max_iter", self.max_iter)
        validation.check_between("tol", self.tol, 0, 1)
        step, n_classes = _counted(given, known), given.shape[1]
        yield step
        # Only the labels that an annotator has used get a line in their table.
        pairs = np.unique(given.pairs)
        said, owners = given.by_pair[pairs], pairs // n_classes
        for number in range(1, self.max_iter + 1):
            before = step.probabilities
            tables = (said @ before).clip(_LEAST_COUNT)
            tables /= pd.DataFrame(tables).groupby(owners).transform("sum").to_numpy()
            joint = said.T @ np.log(tables) + np.log(before.mean(axis=0).clip(_LEAST_COUNT))
            caption = "Each annotator's confusion table is fitted, and weighs their answers."
            step = _step(
                softmax(joint, axis=1), given, known, kind="label", stage=number, caption=caption
            )
            yield step
            if has_settled := np.abs(step.probabilities - before).max() <= self.tol:
                break
        ending = "It settled after" if has_settled else "It stopped at its limit of"
        self.n_iter_ = number
        self._finish(given, step, f"{ending} {counted(number, 'round')}.")


def _counted(given: Annotations, known: Known) -> ResolverStep:
    tally = given.tally()
    tally[~tally.any(axis=1)] = tally.sum(axis=0)  # a row with no vote goes by all the others
    caption = "Each row is shared among the classes as its votes are."
    return _step(normalize(tally, "l1"), given, known, kind="start", stage=0, caption=caption)


def _step(probabilities: Floats, given: Annotations, known: Known, **fields: Any) -> ResolverStep:
    rows, classes = known
    probabilities[rows] = classes[:, None] == np.arange(probabilities.shape[1])
    fields |= {"scores": probabilities, "scorer": partial(by_sizes, probabilities.sum(axis=0))}
    fields["reliabilities"] = given.shares(probabilities[given.rows, given.labels])
    return ResolverStep(labels=probabilities.argmax(axis=1), probabilities=probabilities, **fields)
