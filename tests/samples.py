"""Small seeded problems, made without the package's own generators."""

import numpy as np
import pytest
from hypothesis import strategies as st

seeds = st.integers(0, 2**31 - 1)
# For tests on random data, where one of our own warnings may or may not be due.
ignoring_fit_warnings = pytest.mark.filterwarnings("ignore::wsl_core.core.fit_warnings.FitWarning")


def partial_labels(seed=0, rows=60, classes=3, features=3, ambiguity=0.3, spread=3.0):
    """X, the candidate matrix, and the truth."""
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.arange(rows) % classes)
    X = spread * rng.normal(size=(classes, features))[truth] + rng.normal(size=(rows, features))
    candidates = rng.random((rows, classes)) < ambiguity
    candidates[np.arange(rows), truth] = True
    return (X - X.mean(axis=0)) / X.std(axis=0), candidates, truth


def positive_unlabelled(seed=0, labelled=40, unlabelled=80, prior=0.5, features=2, gap=4.0):
    """X, the marks s, and the truth."""
    rng = np.random.default_rng(seed)
    order = rng.permutation(labelled + unlabelled)
    marks, truth = order < labelled, order < labelled + round(prior * unlabelled)
    X = rng.normal(size=(len(order), features)) + gap * ~truth[:, None]
    return X, marks.astype(int), truth.astype(int)
