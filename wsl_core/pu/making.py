"""Makes a positive-unlabelled problem, by hiding all of a table's labels but some of one class."""

from dataclasses import replace
from typing import Any

import numpy as np

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.dataset import Dataset
from wsl_core.data.sources import Source, Synthetic, class_names, dataset_of, full_labels, source_of
from wsl_core.data.split import TEST_SHARE, Fold, Split, hold_out, in_folds
from wsl_core.pu.problem import PUProblem


def make_positive_unlabelled(
    data: Any,
    y: Any = None,
    *,
    positive: Any = None,
    prior: float = 0.5,
    labelled: int = 100,
    unlabelled: int = 400,
    noticed: float | None = None,
    rows: int = 3000,
    bias: float = 0,
    classes: int = 2,
    overlap: float = 0.3,
    imbalance: float = 1,
    fold: Fold | None = None,
    seed: int = 0,
) -> PUProblem:
    """Draw labelled rows of class `positive`, and unlabelled and test rows at the given `prior`.

    With `noticed`, the rows are instead one population of up to `rows`, in which the class is as
    rare as in the table, and that share of it is labelled.

    Where a table is too small, the prior is kept and the numbers of rows give way. A `bias` above 0
    draws the labelled rows ever more from one end of the class. `positive` may be left out where
    the classes are 0 and 1, and for our own sets. The other arguments, and the result, are as for
    `make_partial_labels`.
    """
    validation.check_between("prior", prior, 0, 1)
    validation.check_between("bias", bias, 0, 1)
    validation.check_count("labelled", labelled)
    validation.check_count("unlabelled", unlabelled)
    validation.check_count("rows", rows)
    if noticed is not None:
        validation.check_between("noticed", noticed, 0, 1)
    source = source_of(data, y, classes, overlap, imbalance)
    for_table, for_split = np.random.default_rng(seed).spawn(2)
    n_rows = round(rows / (1 - TEST_SHARE))
    if isinstance(source, Synthetic) and noticed is None:
        share = source.shares[_place_of(positive, source)]
        n_rows = round((labelled + unlabelled) / min(share, 1 - share) / (1 - TEST_SHARE)) + 100
    dataset = dataset_of(source, n_rows, for_table)
    if dataset.marks is not None and fold is not None:
        train, test = in_folds(dataset, fold, for_split)
        split = Split.of(dataset, train, test[~dataset.marks[test]])
        return PUProblem(split, dataset.marks[split.rows])
    if dataset.marks is not None:
        return PUProblem(Split.whole(dataset), dataset.marks)

    truth, place = full_labels(dataset, "positive and unlabelled data"), _place_of(positive, source)
    is_positive, name = truth == place, dataset.class_names[place]
    classes_of_rows = is_positive.astype(np.intp)
    train, test = (
        in_folds(dataset, fold, for_split)
        if fold is not None
        else hold_out(classes_of_rows, for_split)
    )
    train = train if noticed is None else train[:rows]
    positives = train[is_positive[train]]
    if noticed is None:
        # Half the positives at least stay hidden, if the unlabelled rows have use for them.
        n_hidden = min(round(prior * unlabelled), len(positives) // 2)
        marked = positives[: min(labelled, len(positives) - n_hidden)]
        unmarked, test = (
            _mixture(part, is_positive, prior, unlabelled)
            for part in (train[~np.isin(train, marked)], test)
        )
        spare, train = positives[~np.isin(positives, unmarked)], unmarked
    else:
        marked, spare = positives[: round(noticed * len(positives))], positives
    if not (len(marked) and len(train) and len(test)):
        raise ValueError(f"Class {name!r} has too few rows for these settings.")
    if bias:
        marked = _from_one_end(dataset.X[spare], spare, bias)[: len(marked)]

    others = [other for other in dataset.class_names if other != name]
    names = (others[0] if len(others) == 1 else f"not {name}", name)
    binary = replace(dataset, true_labels=classes_of_rows, class_names=names, classes=None)
    split = Split.of(binary, np.union1d(marked, train), test)
    asked_for = (labelled, unlabelled) if noticed is None else (0, 0)
    return PUProblem(split, np.isin(split.rows, marked), asked_for)


def usual_positive(source: Source) -> str:
    return BUNDLED[source].positive if isinstance(source, str) else class_names(source)[0]


def _place_of(positive: Any, source: Source) -> int:
    classes = (isinstance(source, Dataset) and source.classes) or class_names(source)
    if positive is None and isinstance(source, str | Synthetic):
        positive = usual_positive(source)
    elif positive is None and classes in ((0, 1), (-1, 1), ("0", "1")):
        positive = classes[1]
    elif positive is None:
        raise ValueError(f"Say which class is `positive`; there are {classes}.")
    if positive not in classes:
        raise ValueError(f"There is no class {positive!r}; there are {classes}.")
    return classes.index(positive)


def _mixture(rows: Ints, is_positive: Bools, prior: float, at_most: int) -> Ints:
    positives, negatives = rows[is_positive[rows]], rows[~is_positive[rows]]
    groups = ((positives, prior), (negatives, 1 - prior))
    size = int(min(at_most, *(len(group) / share for group, share in groups if share > 0)))
    n_positives = round(prior * size)
    return np.concatenate([positives[:n_positives], negatives[: size - n_positives]])


def _from_one_end(X: Floats, shuffled: Ints, bias: float) -> Ints:
    """The rows by a blend of their place along X's first principal axis and their random order."""
    centred = X - X.mean(axis=0)
    axis = np.linalg.eigh(centred.T @ centred)[1][:, -1]
    places = np.argsort(np.argsort(centred @ axis * np.sign(axis[np.abs(axis).argmax()])))
    return shuffled[np.argsort(bias * places + (1 - bias) * np.arange(len(X)), kind="stable")]
