"""Reads which rows are labelled positives."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import column_or_1d

from wsl_core.core.arrays import Bools


def read_marks(s: Any) -> Bools:
    """True for a labelled positive, False for an unlabelled row. Both must occur.

    An unlabelled row is 0, or −1 throughout, as in scikit-learn.
    """
    marks = column_or_1d(s, warn=True)
    marks = np.where(pd.isna(marks), np.nan, marks) if marks.dtype == object else marks
    unlabelled = 0 if np.any(marks == 0) else -1
    bad = np.flatnonzero((marks != unlabelled) & (marks != 1))
    if len(bad):
        value = marks.tolist()[bad[0]]
        shown = "NaN" if pd.isna(value) else repr(value)
        if isinstance(value, float) and value % 1 > 0:
            shown = f"the continuous value {value}"
        raise ValueError(
            "Only binary classification is supported. s must be 1 for a labelled positive, and "
            f"either 0 or −1 for every unlabelled row, but row {bad[0]} (counting from 0) has "
            f"{shown}."
        )
    labelled = np.asarray(marks == 1)
    if not labelled.any():
        raise ValueError("s holds only one class: no labelled positive. Mark some rows with 1.")
    if labelled.all():
        raise ValueError("s holds only one class: no unlabelled row. Mark such rows with 0.")
    return labelled
