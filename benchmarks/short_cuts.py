"""What the short cuts for large data cost, at a size where the exact fit is still possible."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.neighbors import NearestNeighbors

from benchmarks import generated
from benchmarks.generated import Generated
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import M3PL, PUOTMD, make_partial_labels, make_positive_unlabelled
from wsl_core.pu.puotmd.neighbours import nearest_neighbours

ROWS = 7000
MOST_LOSS = 0.01  # of accuracy
# Of the ten true neighbours, by the number of rows.
LEAST_RECALL = {30_000: 0.9, 100_000: 0.7}
_CHECKED_ROWS = 2000
_LIMITS = (
    "core.landmarks.FOR_FEATURES.most_exact",
    "pu.puotmd.cross_fit.MOST_ROWS",
    "pu.puotmd.transport.MOST_PAIRS",
)


def run(sets: Sets) -> bool:
    header("solver", "data", "rows", "exact accuracy", "with short cuts", "speed-up")
    met = True
    for solver, model, name, data in _cases():
        short, short_seconds = _fit(model, data)
        with ExitStack() as lifted:
            for limit in _LIMITS:
                lifted.enter_context(patch(f"wsl_core.{limit}", 10**9))
            exact, exact_seconds = _fit(model, data)
        row(solver, name, f"{len(data.X):,}", exact, short, f"{exact_seconds / short_seconds:.1f}")
        met &= short >= exact - MOST_LOSS
    print()
    return _neighbours() and met


def _neighbours() -> bool:
    header("rows", "share of the true neighbours found", "speed-up")
    met = True
    for n_rows, least in LEAST_RECALL.items():
        X, start = generated.positive_unlabelled(n_rows).X, time.process_time()
        found, middle = nearest_neighbours(X, 10)[0], time.process_time()
        true = NearestNeighbors().fit(X).kneighbors(X[:_CHECKED_ROWS], 11)[1][:, 1:]
        exact_seconds = (time.process_time() - middle) * n_rows / _CHECKED_ROWS
        recall = float(np.mean((found[:_CHECKED_ROWS, None] == true[:, :, None]).any(axis=2)))
        row(f"{n_rows:,}", recall, f"{exact_seconds / (middle - start):.1f}")
        met &= recall >= least
    return met


def _cases() -> Iterator[tuple[str, Any, str, Any]]:
    partial = {
        "generated": generated.partial_labels(ROWS),
        "satimage": make_partial_labels("satimage"),
    }
    for name, data in partial.items():
        yield "M3PL, RBF", M3PL.as_published(kernel="rbf", random_state=0), name, data
        yield "M3PL, Laplacian", M3PL.as_published(kernel="laplacian", random_state=0), name, data
    sizes: dict[str, Any] = {"positive": "A", "labelled": 2000, "unlabelled": ROWS - 2000}
    pu = {name: make_positive_unlabelled(name, **sizes) for name in ("gaussians", "moons")}
    for prior in ("transport", "cross_fitted"):
        for name, data in ({"generated": generated.positive_unlabelled(ROWS)} | pu).items():
            yield f"PUOTMD, {prior.replace('_', '-')}", PUOTMD(prior, random_state=0), name, data


def _fit(model: Any, data: Generated) -> tuple[float, float]:
    start = time.process_time()
    accuracy = np.mean(model.fit(data.X, data.y).predict(data.X_test) == data.y_test)
    return float(accuracy), time.process_time() - start
