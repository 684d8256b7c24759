"""Time and peak memory on large generated data. Each fit has a process of its own."""

import resource
import sys
import time
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.generated import Generated, partial_labels, positive_unlabelled
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import M3PL, PUOTMD

SIZES = (10_000, 100_000)
MOST_GIB, MOST_GROWTH = 2, 15
MOST_TRANSPORT = 1  # times the cross-fitted prior's seconds, at the smaller size
_BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024  # of ru_maxrss


class Measured(NamedTuple):
    seconds: float
    gib: float
    accuracy: float


def run(sets: Sets) -> bool:
    cases: dict[str, tuple[Any, Callable[[int], Generated]]] = {
        "M3PL, linear": (M3PL.as_published(random_state=0), partial_labels),
        "M3PL, RBF": (M3PL.as_published(kernel="rbf", random_state=0), partial_labels),
        "M3PL, Laplacian": (M3PL.as_published(kernel="laplacian", random_state=0), partial_labels),
        "PUOTMD": (PUOTMD(random_state=0), positive_unlabelled),
        "PUOTMD, transport prior": (PUOTMD.as_published(random_state=0), positive_unlabelled),
        "PUOTMD, cross-fitted prior": (PUOTMD("cross_fitted", random_state=0), positive_unlabelled),
    }
    header("solver", *(f"CPU s, {rows:,} rows" for rows in SIZES), "growth", "GiB", "test accuracy")
    met, seconds = True, {}
    for name, (model, make) in cases.items():
        small, large = (in_a_fresh_process(model, make, rows) for rows in SIZES)
        growth = large.seconds / small.seconds
        figures = (f"{each:.1f}" for each in (small.seconds, large.seconds, growth))
        row(name, *figures, f"{large.gib:.2f}", large.accuracy)
        met &= growth <= MOST_GROWTH and large.gib <= MOST_GIB
        seconds[name] = small.seconds
    ratio = seconds["PUOTMD, transport prior"] / seconds["PUOTMD, cross-fitted prior"]
    print(f"\nAt {SIZES[0]:,} rows, the transport prior ÷ the cross-fitted one: {ratio:.2f}.\n")
    met &= ratio <= MOST_TRANSPORT
    header("200 classes, 20,000 rows", "CPU s", "GiB", "test accuracy")
    for name in ("M3PL, linear", "M3PL, RBF"):
        many = in_a_fresh_process(cases[name][0], _many_classes, 20_000)
        row(name, f"{many.seconds:.1f}", f"{many.gib:.2f}", many.accuracy)
        met &= many.gib <= MOST_GIB
    return met


def _many_classes(rows: int) -> Generated:
    return partial_labels(rows, classes=200, gap=1.0)


def in_a_fresh_process(model: Any, make: Callable[[int], Generated], rows: int) -> Measured:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measure, model, make, rows).result()


def _measure(model: Any, make: Callable[[int], Generated], rows: int) -> Measured:
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=UserWarning):
        model.fit(*make(600)[:2])  # compiles and imports
        data, start = make(rows), time.process_time()
        model.fit(data.X, data.y)
        seconds = time.process_time() - start
        accuracy = float(np.mean(model.predict(data.X_test) == data.y_test))
    return Measured(seconds, peak_gib(), accuracy)


def peak_gib() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_A_UNIT / 2**30
