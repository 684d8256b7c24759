"""Finds the identifier that several rows share, as a customer's orders share the customer's."""

import numpy as np

from wsl_core.core.arrays import Bools, Ints
from wsl_core.core.learners.groups import GROUPS_A_CLASS, label_correlation
from wsl_core.data.files.column import Column
from wsl_core.data.files.guessing.feature_kinds import is_identifier
from wsl_core.data.files.sheet import Sheet

_LEAST_SHARE_REPEATED = 0.05  # fewer repeats are slips in a column that names each row


def guess_group(sheet: Sheet, unused: list[str], labels: Bools) -> str | None:
    """Of several, the one whose rows most often share their `labels`, which are (rows, classes)."""
    correlations = {}
    for name in unused:
        if name in sheet.unreadable or not is_identifier(name, sheet[name]):
            continue
        if sheet[name].n_values < GROUPS_A_CLASS * labels.shape[1]:
            continue  # a few large groups may be the classes themselves
        groups = group_numbers(sheet[name])
        if len(np.unique(groups)) <= (1 - _LEAST_SHARE_REPEATED) * len(sheet):
            correlations[name] = label_correlation(groups, labels.astype(float))
    return max(correlations, key=correlations.__getitem__, default=None)


def group_numbers(column: Column) -> Ints:
    """A row whose cell is blank is alone in its group."""
    texts, codes = column.distinct
    numbers = np.unique(texts, return_inverse=True)[1][codes]
    return np.where(column.is_filled, numbers, len(texts) + np.arange(len(column)))
