"""How far to believe each vote: Dawid and Skene's model (Applied Statistics, 1979).

An annotator has a table of how often they give each label to each true class. Few annotators
answer enough to fill one, so it is drawn toward their overall share of right answers, and toward
the confusions of the whole crowd.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.learners.answers import read_classes, read_rows
from wsl_core.partial_label.resolver.careless import are_trusted, sums, without_constant_votes

_COLUMNS = ("row", "annotator", "label")
# Each estimate starts from the next broader one, which counts as this many answers.
_CROWD_WEIGHT, _CONFUSION_WEIGHT, _TABLE_WEIGHT = 5.0, 10.0, 10.0


@dataclass(frozen=True, eq=False)
class Votes:
    """One entry an answer. Votes from a matrix belong to one more annotator, who has no name."""

    rows: Ints
    annotators: Ints
    labels: Ints
    counts: Floats
    trusted: Bools  # the others count only as far as their annotator's table shows them to tell
    names: pd.Index

    @classmethod
    def of(cls, unnamed: Floats, annotations: Any, classes: NDArray[Any]) -> "Votes":
        """A row's annotations replace its `unnamed` votes, which are their tally."""
        rows, annotators, labels, names = _read(annotations, len(unnamed), classes)
        unnamed = unnamed.copy()
        unnamed[rows] = 0
        unnamed = without_constant_votes(unnamed)
        more_rows, more_labels = np.nonzero(unnamed)
        return cls(
            np.append(rows, more_rows),
            np.append(annotators, np.full(len(more_rows), len(names))),
            np.append(labels, more_labels),
            np.append(np.ones(len(rows)), unnamed[more_rows, more_labels]),
            np.append(
                are_trusted(rows, annotators, labels, len(classes)),
                np.ones(len(more_rows), dtype=bool),
            ),
            names,
        )

    def tally(self, shape: tuple[int, ...]) -> Floats:
        """Of the trusted votes."""
        return sparse.coo_matrix(
            (self.counts * self.trusted, (self.rows, self.labels)), shape
        ).toarray()

    def reliabilities(self, probabilities: Floats) -> pd.Series:
        """Each named annotator's expected share of right answers."""
        shares = self._shares_right(probabilities)[: len(self.names)]
        return pd.Series(shares, index=self.names, name="reliability")

    def likelihood(self, probabilities: Floats) -> Floats:
        """(rows, classes): the chance of a row's votes under each class, up to a factor a row.

        `probabilities` stand in for the truth while the annotators are judged.
        """
        truth = probabilities[self.rows] * self.counts[:, None]
        n_classes = truth.shape[1]
        right = self._shares_right(probabilities)[self.annotators, None]
        usual = np.where(
            self.labels[:, None] == np.arange(n_classes),
            right,
            (1 - right) * self._confusions(truth)[self.labels],
        )
        # An answer is left out of the table that judges it.
        pairs = pd.factorize(self.annotators * n_classes + self.labels)[0]
        same_label = (sums(pairs, truth)[pairs] - truth).clip(0)
        any_label = (sums(self.annotators, truth)[self.annotators] - truth).clip(0)
        chances = (same_label + _TABLE_WEIGHT * usual) / (any_label + _TABLE_WEIGHT)
        logs = sums(self.rows, self.counts[:, None] * np.log(chances), len(probabilities))
        return softmax(logs, axis=1)

    def _shares_right(self, probabilities: Floats) -> Floats:
        right = probabilities[self.rows, self.labels] * self.counts
        crowd = (right.sum() + 1) / (self.counts.sum() + 2)
        totals = np.bincount(self.annotators, self.counts) + _CROWD_WEIGHT
        return (np.bincount(self.annotators, right) + _CROWD_WEIGHT * crowd) / totals

    def _confusions(self, truth: Floats) -> Floats:
        """[label, true class]: the label's share of the crowd's wrong answers on that class."""
        n_classes = truth.shape[1]
        wrong = sums(self.labels, truth, n_classes) + _CONFUSION_WEIGHT / (n_classes - 1)
        np.fill_diagonal(wrong, 0)
        return wrong / wrong.sum(axis=0)


def _read(
    annotations: Any, n_rows: int, classes: NDArray[Any]
) -> tuple[Ints, Ints, Ints, pd.Index]:
    if annotations is None:
        annotations = pd.DataFrame(columns=_COLUMNS)
    if not isinstance(annotations, pd.DataFrame) or not set(_COLUMNS) <= set(annotations.columns):
        raise ValueError(
            "annotations must be a DataFrame with the columns 'row', 'annotator' and 'label', "
            "and one line an answer."
        )
    for column in _COLUMNS:
        if (missing := annotations[column].isna().to_numpy()).any():
            raise ValueError(
                f"annotations has no {column} in line {missing.argmax()} (counting from 0)."
            )
    annotators, names = pd.factorize(annotations["annotator"], sort=True)
    return (
        read_rows("annotations", annotations["row"].tolist(), n_rows),
        annotators,
        read_classes("annotations", annotations["label"].tolist(), classes),
        pd.Index(names, name="annotator"),
    )
