"""What a user takes away from a fit: each row's label, and how far to trust it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.progress import Progress, report_step
from wsl_core.core.steps import Scorer
from wsl_core.data.files.sheet import Sheet
from wsl_core.data.files.writing import DETAIL_COLUMNS, RESULT_COLUMNS, Cells
from wsl_core.runs.problem import Problem
from wsl_core.runs.reading import Reader
from wsl_core.runs.report import Report


class Verdicts(NamedTuple):
    """An entry for each row. The probabilities are NaN from a method that gives none."""

    labels: Ints
    runners_up: Ints
    margins: Floats
    likeliest: Ints  # of all classes, listed or not
    confidence: Floats  # the probability of the label
    of_last_class: Floats  # its probability
    review_ranks: Floats  # from 1, for the row that is most worth asking about; NaN for none


@dataclass(frozen=True, eq=False)
class Labelling:
    problem: Problem
    model: Any  # fitted to it
    labels: Ints  # that it gave the training rows
    scores: Floats | None  # that it had for them, if its steps said
    scorer: Scorer | None  # of its last step

    @classmethod
    def fitted(cls, model: Any, problem: Problem, progress: Progress, y: Any = None) -> Self:
        """Fit `model` in place, to the problem's labels or to `y`, and keep only how it ended."""
        labels = scores = None
        progress(0, "Fitting")
        for number, step in enumerate(Reader(problem, model).steps(progress, y), start=1):
            report_step(progress, number)
            labels = labels if step.labels is None else step.labels
            scores = scores if step.scores is None else step.scores
        assert labels is not None
        return cls(problem, model, labels, scores, step.scorer)

    @cached_property
    def report(self) -> Report:
        return Report.of(self.model)

    @property
    def has_probabilities(self) -> bool:
        return self.report.label_distributions is not None

    @property
    def probabilities(self) -> Floats | None:
        """Of the training rows, in the problem's order of classes."""
        return self._in_order(self.report.label_distributions) if self.has_probabilities else None

    def scores_of(self, X: Floats) -> Floats:
        """(rows, the problem's classes), for any rows."""
        return self._reader.scores_of(X)

    @property
    def conclusion(self) -> str:
        return self.problem.conclusion(self.report, self.of_training_rows.labels)

    @cached_property
    def of_training_rows(self) -> Verdicts:
        """The runner-up is the best other candidate, or with no other, the best other class."""
        problem, labels = self.problem, self.labels.copy()
        scores = self.scores_of(problem.X) if self.scores is None else self.scores
        answered = list(problem.answers)
        labels[answered] = list(problem.answers.values())
        probabilities = self.probabilities
        is_open = problem.candidates.sum(axis=1) > 1
        verdicts = _verdicts(scores, labels, problem.candidates | ~is_open[:, None], probabilities)
        # Probabilities allow for a given label's being wrong. Without them, such rows come last.
        order = np.lexsort(
            [verdicts.margins, ~is_open if probabilities is None else verdicts.confidence]
        )
        if self.asks_at_random:
            order = np.lexsort([np.random.default_rng(0).random(len(labels)), ~is_open])
        order = order[~np.isin(order, answered)]
        verdicts.review_ranks[order] = 1 + np.arange(len(order))
        return verdicts

    @property
    def asks_at_random(self) -> bool:
        """Where the marks may be biased, only rows picked at random show what they missed."""
        return not (self.report.prior_assumes_random_marks or self.report.prior_was_given)

    def to_ask(self, count: int) -> Ints:
        """The unanswered rows that are most worth asking about, the best first."""
        ranks = self.of_training_rows.review_ranks
        return np.argsort(ranks)[: min(count, np.count_nonzero(ranks > 0))]

    def of_new_rows(self, features: pd.DataFrame) -> Verdicts:
        X = self.problem.split.preprocessor.transform(features)
        scores, probabilities = self.scores_of(X), None
        if hasattr(self.model, "predict_proba"):
            probabilities = self._in_order(self.model.predict_proba(X))
        return _verdicts(scores, scores.argmax(axis=1), np.ones(scores.shape, bool), probabilities)

    def labelled_input(self, details: bool = False) -> Cells:
        """Every row of the table. Those that the method was not given are predicted."""
        split, verdicts = self.problem.split, self.of_training_rows
        if len(split.rows) < len(split.dataset.sheet):
            verdicts = self.of_new_rows(split.dataset.features)
            for column, of_training in zip(verdicts, self.of_training_rows, strict=True):
                column[split.rows] = of_training
        return split.dataset.cells_beside(self._added(verdicts, details))

    def predicted(self, sheet: Sheet, features: pd.DataFrame, details: bool = False) -> Cells:
        """A second file with the predictions for its `features`."""
        verdicts = self.of_new_rows(features)
        order = np.lexsort([verdicts.margins, verdicts.confidence])
        verdicts.review_ranks[order] = 1 + np.arange(len(order))
        return Cells.beside(sheet, self._added(verdicts, details))

    def added_columns(self, details: bool) -> tuple[str, ...]:
        of_details = DETAIL_COLUMNS if self.problem.seeks_positives else DETAIL_COLUMNS[:-1]
        return RESULT_COLUMNS + of_details if details else RESULT_COLUMNS

    @property
    def _reader(self) -> Reader:
        return Reader(self.problem, self.model, self.scorer)

    def _in_order(self, probabilities: Any) -> Floats:
        ordered = np.zeros((len(probabilities), len(self.problem.classes)))
        ordered[:, self._reader.places] = probabilities
        return ordered

    def _added(self, verdicts: Verdicts, details: bool) -> dict[str, Any]:
        names = np.array(self.problem.split.class_names, dtype=object)
        columns = [
            names[verdicts.labels], verdicts.margins,
            verdicts.confidence, names[verdicts.likeliest], verdicts.review_ranks,
            verdicts.of_last_class,
        ]  # fmt: skip
        return dict(zip(self.added_columns(details), columns, strict=False))


def _verdicts(
    scores: Floats, labels: Ints, rivals: Bools, probabilities: Floats | None
) -> Verdicts:
    rows = np.arange(len(labels))
    of_rivals = np.where(rivals, scores, -np.inf)
    of_rivals[rows, labels] = -np.inf
    likeliest = (scores if probabilities is None else probabilities).argmax(axis=1)
    if probabilities is None:
        probabilities = np.broadcast_to(np.nan, scores.shape)
    return Verdicts(
        labels=labels,
        runners_up=of_rivals.argmax(axis=1),
        margins=scores[rows, labels] - of_rivals.max(axis=1),
        likeliest=likeliest,
        confidence=probabilities[rows, labels],
        of_last_class=probabilities[:, -1].copy(),
        review_ranks=np.full(len(labels), np.nan),
    )
