"""The rows that a solver is given, and those that are held out to score it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.random import Generator
from sklearn.model_selection import GroupKFold
from sklearn.preprocessing import StandardScaler

from wsl_core.core.arrays import Floats, Ints
from wsl_core.data.dataset import Dataset
from wsl_core.data.preprocessing import Preprocessor

TEST_SHARE = 0.3
Fold = tuple[int, int]  # its number from 0, and how many there are


@dataclass(frozen=True, eq=False)
class Split:
    """Preprocessing is fitted on the training rows alone."""

    dataset: Dataset
    preprocessor: Preprocessor
    rows: Ints  # the training rows, in the table's order
    X: Floats
    truth: Ints | None  # −1 where it is unknown
    X_test: Floats | None = None
    test_truth: Ints | None = None

    @classmethod
    def whole(cls, dataset: Dataset) -> "Split":
        """A user's own weak labels are all wanted, so no row is held out."""
        rows = np.arange(len(dataset.features))
        return cls(dataset, dataset.preprocessor, rows, dataset.X, dataset.true_labels)

    @classmethod
    def of(cls, dataset: Dataset, train: Ints, test: Ints) -> "Split":
        if dataset.true_labels is None or dataset.true_labels.min() < 0:
            raise ValueError("To hold rows out for testing, every row needs its true class.")
        if not len(test):
            raise ValueError("There are too few rows in each class to hold any out for testing.")
        train, preprocessor = np.sort(train), dataset.new_preprocessor()
        X = preprocessor.fit_transform(dataset.features.iloc[train])
        X_test = preprocessor.transform(dataset.features.iloc[test])
        return cls(
            dataset,
            preprocessor,
            train,
            X,
            dataset.true_labels[train],
            X_test,
            dataset.true_labels[test],
        )

    @property
    def X_to_project(self) -> Floats:
        """A picture of many features needs them on one scale, even if the method does not."""
        return self.X if self.dataset.is_scaled else StandardScaler().fit_transform(self.X)

    @property
    def class_names(self) -> tuple[str, ...]:
        return self.dataset.class_names

    @property
    def annotations(self) -> pd.DataFrame | None:
        """Those of the training rows, by their places in `X`."""
        if (given := self.dataset.annotations) is None:
            return None
        places = pd.Index(self.rows).get_indexer(given["row"])
        return given.assign(row=places)[places >= 0]

    @property
    def row_numbers(self) -> Ints:
        return self.dataset.sheet.row_numbers[self.rows]

    @property
    def truth_names(self) -> list[str]:
        """Each row's true class, or "" where it is unknown."""
        names = [*self.class_names, *self.dataset.other_true_classes, ""]
        return [""] * len(self.rows) if self.truth is None else [names[t] for t in self.truth]

    @property
    def class_counts(self) -> Ints | None:
        """None unless every row's truth is known."""
        if self.truth is None or self.truth.min() < 0:
            return None
        return np.bincount(self.truth, minlength=len(self.class_names))[: len(self.class_names)]


def in_folds(dataset: Dataset, fold: Fold, rng: Generator) -> tuple[Ints, Ints]:
    """Shuffled training and test rows. A group of rows stays in one fold."""
    groups = np.arange(len(dataset.features)) if dataset.groups is None else dataset.groups
    is_pair = np.shape(fold) == (2,) and np.asarray(fold).dtype.kind in "iu"
    number, n_folds = fold if is_pair else (0, 0)
    if n_folds < 2 or number not in range(n_folds):
        raise ValueError(f"fold must be like (0, 5), the first of five folds; got {fold!r}.")
    if (most := len(np.unique(groups))) < n_folds:
        noun = "rows" if dataset.groups is None else "groups of rows"
        raise ValueError(f"There are only {most} {noun}, which is too few for {n_folds} folds.")
    folds = GroupKFold(n_folds, shuffle=True, random_state=int(rng.integers(2**31)))
    train, test = list(folds.split(groups, groups=groups))[number]
    return rng.permutation(train), rng.permutation(test)


def hold_out(labels: Ints, rng: Generator) -> tuple[Ints, Ints]:
    """Shuffled training and test rows. Each class is split alike, and keeps a training row."""
    order = rng.permutation(len(labels))
    held_out = np.zeros(len(labels), dtype=bool)
    for label in np.unique(labels):
        members = np.flatnonzero(labels[order] == label)
        held_out[members[: round(TEST_SHARE * len(members))]] = True
    return order[~held_out], order[held_out]
