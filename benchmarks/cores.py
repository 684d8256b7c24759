"""A resolver's wait on two cores, against one."""

import time
from typing import Any

import numpy as np
from joblib import cpu_count
from threadpoolctl import threadpool_limits

from benchmarks import generated, protocol
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import PartialLabelResolver, PUResolver

ROWS, ROUNDS, LEAST_SPEED_UP = 50_000, 3, 1.6


def run(sets: Sets) -> bool:
    if cpu_count() < 2:
        raise protocol.NotMeasured("it needs two cores.")
    header("solver", "data", "one core, s", "two cores, s", "speed-up", "same probabilities")
    met = _gains(PartialLabelResolver, f"{ROWS:,} generated rows", generated.partial_labels(ROWS))
    met &= _gains(PUResolver, f"{ROWS:,} generated rows", generated.positive_unlabelled(ROWS))
    for name in sets.at_hand(["BirdSong"]):
        met &= _gains(PartialLabelResolver, name, next(protocol.pl_folds(name)))
    return met


def _gains(resolver: type[Any], name: str, data: Any) -> bool:
    fits = [[_timed(resolver, data[0], data[1], cores) for cores in (1, 2)] for _ in range(ROUNDS)]
    one, two = np.min([[seconds for seconds, _ in pair] for pair in fits], axis=0)
    is_same = all(np.array_equal(first[1], second[1]) for first, second in fits)
    figures = f"{one:.1f}", f"{two:.1f}", f"{one / two:.2f}"
    row(resolver.__name__, name, *figures, "yes" if is_same else "no")
    return is_same and one / two >= LEAST_SPEED_UP


def _timed(resolver: type[Any], X: Any, y: Any, cores: int) -> tuple[float, Any]:
    with threadpool_limits(cores):
        start = time.perf_counter()
        model = resolver(random_state=0).fit(X, y)
        return time.perf_counter() - start, model.label_distributions_
