"""Reads what some methods take beyond candidate sets: rows with no label, and votes."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wsl_core.core.arrays import Bools, Floats
from wsl_core.partial_label.candidates import as_matrix_or_rows, check_cells, read_named_classes


def read_votes(S: Any, classes: NDArray[Any] | None = None) -> tuple[Floats, NDArray[Any]]:
    """How often each row lists each class, and the classes. A row with no label is all zeros.

    `S` and `classes` are as for `read_candidates`.
    """
    S, columns = as_matrix_or_rows(S, classes)
    return _from_rows(list(S), classes) if columns is None else (_counts(S), columns)


def read_listed(S: Any) -> tuple[Bools, NDArray[Any]]:
    """As `read_candidates`. A class with a vote is a candidate, and a row with no label has all."""
    counts, classes = read_votes(S)
    return (counts > 0) | ~counts.any(axis=1, keepdims=True), classes


def _counts(table: NDArray[Any]) -> Floats:
    counts = pd.to_numeric(table.ravel(), errors="coerce").astype(float).reshape(table.shape)
    if np.isin(counts, (-1, 1)).all():
        return counts.clip(0)
    counts[pd.isna(table).all(axis=1)] = 0
    bad = ~np.isfinite(counts) | (counts < 0)
    check_cells(table, bad, "A matrix of candidates or votes holds numbers from 0 up")
    return counts


def _from_rows(rows: list[Any], known: NDArray[Any] | None) -> tuple[Floats, NDArray[Any]]:
    is_blank = np.array([_is_blank(row) for row in rows], dtype=bool)
    if is_blank.all():
        raise ValueError("No row of S has a label: each is None, NaN or empty.")
    # Blank rows borrow a label while they are read, so that an error names the right row.
    borrowed = rows[is_blank.argmin()]
    filled = [borrowed if blank else row for row, blank in zip(rows, is_blank, strict=True)]
    candidates, classes = read_named_classes(_as_objects(filled), known)
    return (candidates & ~is_blank[:, None]).astype(float), classes


def _is_blank(row: Any) -> bool:
    if isinstance(row, Collection) and not isinstance(row, str):
        return len(row) == 0
    return bool(pd.isna(row))


def _as_objects(rows: list[Any]) -> NDArray[Any]:
    """One entry a row, which can no longer be mistaken for a matrix."""
    return np.fromiter(rows, dtype=object, count=len(rows))
