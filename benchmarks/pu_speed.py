"""A whole PUOTMD fit against the time that pu-toolbox's KM2 needs for the prior alone."""

import time
from typing import Any

import numpy as np
from pu_toolbox.prior.kernel_mean import KernelMeanPriorEstimator

from benchmarks import protocol
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import PUOTMD

MOST_SHARE_OF_KM2 = 0.5
_REPEATS = 2


def run(sets: Sets) -> bool:
    km2 = KernelMeanPriorEstimator(variant="km2", width_selection="mmd_grid")
    models = [km2, PUOTMD.as_published(random_state=0), PUOTMD(random_state=0)]
    header("set", "KM2, CPU s", "PUOTMD as published", "at its defaults")
    totals = np.zeros(len(models))
    for name in sets.at_hand(protocol.PU_SETS):
        split = protocol.pu_split(name, 0.5, 0)
        seconds = [_seconds(model, split) for model in models]
        totals += seconds
        row(name, *seconds)
    row("sum", *totals)
    row("÷ KM2's", *totals / totals[0])
    if sets.absent:  # the goal is a sum over all the sets
        return True
    return bool(totals[1] <= MOST_SHARE_OF_KM2 * totals[0])


def _seconds(model: Any, split: Any) -> float:
    """The faster of two fits, since the first may have to compile or import."""
    times = []
    for _ in range(_REPEATS):
        start = time.process_time()
        model.fit(split.X, split.s)
        times.append(time.process_time() - start)
    return min(times)
