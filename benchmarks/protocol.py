"""The papers' protocols, as fixed splits.

A data set is looked for among the bundled ones, and then in the user's data folder.
"""

import os
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import scipy.io
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import StandardScaler

from wsl_core.data.catalogue import DATA_DIR_VARIABLE

PL_REAL = ("lost", "MSRCv2", "BirdSong")
PL_UCI = ("glass", "ecoli", "dermatology", "vehicle", "segment", "satimage")
# Data set -> the label taken as positive.
PU_SETS = {
    "australian": "1",
    "diabetes": "pos",
    "banknote": "1",
    "spambase": "spam",
    "musk": "1",
    "house-votes": "democrat",
    "kr-vs-kp": "won",
    "mushroom": "edible",
}
PRIORS = (0.3, 0.5, 0.7)


class NotMeasured(Exception):
    """A data set is absent, so a figure that needs it is neither met nor missed."""


class PLSplit(NamedTuple):
    X: np.ndarray
    S: np.ndarray  # (m, q) bool, the candidate sets
    y: np.ndarray  # hidden truth, for scoring only
    X_test: np.ndarray
    y_test: np.ndarray


class PUSplit(NamedTuple):
    X: np.ndarray
    s: np.ndarray  # 1 = labelled positive, 0 = unlabelled
    y: np.ndarray  # hidden truth in {0, 1}, for scoring only
    X_test: np.ndarray
    y_test: np.ndarray


def find(name: str, suffix: str) -> Path:
    """`name` may also be the path of a file."""
    if Path(name).is_file():
        return Path(name)
    for folder in filter(None, (str(files("wsl_core.data")), os.environ.get(DATA_DIR_VARIABLE))):
        # A set of marks can share its name with the table that it was made from.
        if found := sorted(Path(folder).rglob(f"{name}{suffix}")):
            return min(found, key=lambda path: path.parent.name == "marks")
    raise NotMeasured(f"{name}{suffix} is not bundled, and no data folder holds it.")


def table(name: str) -> tuple[np.ndarray, np.ndarray]:
    """Features (text columns one-hot) and labels as strings."""
    frame = pd.read_csv(find(name, ".csv.gz"))
    labels = frame.pop("label").astype(str).to_numpy(dtype=str)
    return pd.get_dummies(frame).to_numpy(dtype=float), labels


def scaled(train: np.ndarray, test: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scaler = StandardScaler().fit(train)
    return scaler.transform(train), scaler.transform(test)


def pl_data(
    name: str, p: float = 0.7, r: int = 2, seed: int = 0
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """X, S, y. A UCI table gets r false candidates on a share p of its rows."""
    if name in PL_REAL:
        mat = scipy.io.loadmat(find(name, ".mat"))
        return mat["data"], mat["partial_target"].toarray().T > 0, mat["target"].toarray().argmax(0)
    X, labels = table(name)
    classes, y = np.unique(labels, return_inverse=True)
    rng = np.random.default_rng(seed)
    S = np.eye(len(classes), dtype=bool)[y]
    for i in rng.permutation(len(y))[: round(p * len(y))]:
        S[i, rng.choice(np.flatnonzero(~S[i]), r, replace=False)] = True
    return X, S, y


def pl_folds(name: str, p: float = 0.7, r: int = 2, seed: int = 0) -> Iterator[PLSplit]:
    """Ten shuffled folds, standardised on each training part."""
    X, S, y = pl_data(name, p, r, seed)
    for train, test in KFold(10, shuffle=True, random_state=seed).split(X):
        X_train, X_test = scaled(X[train], X[test])
        yield PLSplit(X_train, S[train], y[train], X_test, y[test])


def _mixture(
    pos: np.ndarray, neg: np.ndarray, prior: float, most: int
) -> tuple[np.ndarray, np.ndarray]:
    size = int(min(most, len(pos) / prior, len(neg) / (1 - prior)))
    n_pos = min(round(prior * size), len(pos))
    n_neg = min(size - n_pos, len(neg))
    return np.vstack([pos[:n_pos], neg[:n_neg]]), np.repeat([1, 0], [n_pos, n_neg])


def pu_split(name: str, prior: float, seed: int, positive: str | None = None) -> PUSplit:
    """A 7:3 split with at most 400 labelled positives and 1,000 unlabelled rows.

    `prior` is the share of positives among the unlabelled rows and in the test set.
    The name "gaussians" gives the two-Gaussian problem, at exactly 400 and 1,000.
    """
    rng = np.random.default_rng(seed)
    if name == "gaussians":
        pos = rng.multivariate_normal([0, 0], np.eye(2), 3000)
        neg = rng.multivariate_normal([3, 3], [[1, -0.8], [-0.8, 1]], 3000)
        X, y = np.vstack([pos, neg]), np.repeat([True, False], 3000)
    else:
        X, labels = table(name)
        y = labels == (positive or PU_SETS[name])
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.3, stratify=y, random_state=seed
    )
    pos, neg = X_train[y_train], X_train[~y_train]
    n_labelled = min(400, len(pos) // 3)
    unlabelled, truth = _mixture(pos[n_labelled:], neg, prior, 1000)
    X_test, y_test = _mixture(X_test[y_test], X_test[~y_test], prior, 2000)
    X_train, X_test = scaled(np.vstack([pos[:n_labelled], unlabelled]), X_test)
    s = np.repeat([1, 0], [n_labelled, len(truth)])
    y_train = np.concatenate([np.ones(n_labelled, dtype=int), truth])
    order = rng.permutation(len(s))
    return PUSplit(X_train[order], s[order], y_train[order], X_test, y_test)
