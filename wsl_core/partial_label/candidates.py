"""Reads candidate sets, in any of their three forms, into one boolean matrix."""

from collections.abc import Mapping
from itertools import compress
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from wsl_core.core.arrays import Bools, Floats

_COLLECTIONS = (set, frozenset, list, tuple, np.ndarray)


def read_candidates(S: Any, classes: NDArray[Any] | None = None) -> tuple[Bools, NDArray[Any]]:
    """The (m, q) candidate matrix, and the class that each column stands for.

    `S` is a 0/1 matrix, one collection of labels a row, or one label a row. `classes` names the
    columns of a matrix that has no names of its own; by default they are 0 to q − 1. A row whose
    label is −1 has none, as in scikit-learn, so every class is its candidate.
    """
    named, classes = read_named_classes(S, classes)
    return named | ~named.any(axis=1, keepdims=True), classes


def read_named_classes(S: Any, classes: NDArray[Any] | None) -> tuple[Bools, NDArray[Any]]:
    """As `read_candidates`, but a row with no label is all False."""
    S, columns = as_matrix_or_rows(S, classes)
    return _from_rows(S, classes) if columns is None else (_from_matrix(S), columns)


def as_matrix_or_rows(S: Any, classes: Any) -> tuple[Any, NDArray[Any] | None]:
    """A matrix and the classes of its columns, or else one entry a row and None."""
    if isinstance(S, str | bytes | set | frozenset | Mapping) or np.isscalar(S):
        raise ValueError(f"S must hold one entry a row; got a {type(S).__name__}.")
    if sparse.issparse(S):
        S = S.toarray()
    if isinstance(S, pd.DataFrame) and not S.columns.equals(pd.RangeIndex(S.shape[1])):
        if S.columns.has_duplicates:
            raise ValueError(f"S has two columns called {S.columns[S.columns.duplicated()][0]!r}.")
        classes = np.array(S.columns.tolist())
    if isinstance(S, pd.Series):
        S = S.tolist()
    if not (hasattr(S, "__array__") or _looks_like_matrix(S := list(S))):
        return S, None
    S = np.asarray(S)
    if S.ndim != 2 or S.shape[1] < 2:
        return column_or_1d(S, warn=True), None
    classes = np.arange(S.shape[1]) if classes is None else classes
    if len(classes) != S.shape[1]:
        raise ValueError(f"S has {S.shape[1]} columns but there are {len(classes)} classes.")
    return S, classes


def _looks_like_matrix(rows: list[Any]) -> bool:
    """Nested lists are a matrix if they hold only 0 and 1, or if no row could be a set."""
    if not rows or not all(isinstance(row, list | tuple | np.ndarray) for row in rows):
        return False
    if len({len(row) for row in rows}) > 1 or len(rows[0]) < 2:
        return False
    values = np.asarray(rows)
    if values.dtype.kind not in "biuf":
        return False
    repeats = (np.diff(np.sort(values.astype(float)), axis=1) == 0).any(axis=1)
    return bool(np.isin(values, (0, 1)).all() or (repeats.all() and values.shape[1] > 2))


def check_cells(S: NDArray[Any], bad: Bools, rule: str) -> None:
    """Names the first cell that breaks the rule."""
    if bad.any():
        row, column = np.argwhere(bad)[0]
        value = "NaN" if pd.isna(S[row, column]) else S[row, column]
        raise ValueError(
            f"{rule}, but S has {value} in row {row}, column {column} (counting from 0). "
            "To list labels instead, give one set a row."
        )


def _from_matrix(S: NDArray[Any]) -> Bools:
    S = np.where(pd.isna(S), np.nan, S) if S.dtype == object else S
    check_cells(S, (S != 0) & (S != 1), "A candidate matrix holds only 0 and 1")
    candidates = np.ascontiguousarray(S == 1)
    _check_none_is_empty(candidates.any(axis=1))
    return candidates


def _from_rows(S: Any, known: NDArray[Any] | None) -> tuple[Bools, NDArray[Any]]:
    sets = [list(row) if isinstance(row, _COLLECTIONS) else [row] for row in S]
    is_blank = np.array([_is_minus_one(row) for row in S], dtype=bool)
    if is_blank.any() and _has_the_class_minus_one(list(compress(sets, ~is_blank)), known):
        is_blank[:] = False
    sets = [[] if blank else labels for labels, blank in zip(sets, is_blank, strict=True)]
    owners = np.repeat(np.arange(len(sets)), [len(labels) for labels in sets])
    listed = [label for labels in sets for label in labels]
    for row, label in zip(owners, listed, strict=True):
        problem = _label_problem(label, listed[0])
        if problem:
            raise ValueError(f"S has {problem} in row {row} (counting from 0).")
    labels = np.array(listed)
    check_classification_targets(labels)
    classes, columns = np.unique(labels, return_inverse=True)
    candidates = np.zeros((len(sets), len(classes)), dtype=bool)
    candidates[owners, columns] = True
    _check_none_is_empty(candidates.any(axis=1) | is_blank)
    return candidates, classes


def _is_minus_one(label: Any) -> bool:
    return isinstance(label, Real) and label == -1


def _has_the_class_minus_one(other_rows: list[list[Any]], known: NDArray[Any] | None) -> bool:
    """So it is if a set lists it, or if it is one of only two labels, such as −1 and +1."""
    if known is not None:
        return any(map(_is_minus_one, known))
    others = [label for labels in other_rows for label in labels]
    return any(map(_is_minus_one, others)) or len(set(map(str, others))) < 2


def _label_problem(label: Any, first: Any) -> str | None:
    if not pd.api.types.is_scalar(label):
        return f"a {type(label).__name__} where a label belongs"
    if pd.isna(label):
        return "a missing label (NaN or None)"
    if label in (np.inf, -np.inf):
        return "infinity as a label"
    if isinstance(label, str) != isinstance(first, str):
        return f"a mix of text and numbers as labels ({first!r}, then {label!r})"
    return None


def _check_none_is_empty(has_a_candidate: Any) -> None:
    empty = np.flatnonzero(~has_a_candidate)
    if len(empty):
        others = f", and in {len(empty) - 1} more" if len(empty) > 1 else ""
        raise ValueError(
            f"S has an empty candidate set in row {empty[0]} (counting from 0){others}. "
            "Every row needs at least one candidate; list all classes if nothing is known."
        )


def candidate_shares(candidates: Bools) -> Floats:
    """Each row's weight of 1, spread evenly over its candidates."""
    return candidates / candidates.sum(axis=1, keepdims=True)
