"""PUOTMDCV's prior and accuracy, and how often its interval holds the true prior."""

import numpy as np

from benchmarks import field, protocol
from benchmarks.protocol import PUSplit
from benchmarks.pu import papers_cases, rare_cases
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import PUOTMDCV

MOST_ERROR, LEAST_ACCURACY, LEAST_WITH_PRIOR, LEAST_HELD = 0.055, 0.87, 0.88, 0.85


def run(sets: Sets) -> bool:
    header(
        "set", "error of the prior", "accuracy", "with the prior given",
        "interval holds the truth", "its width",
    )  # fmt: skip
    means = []
    for name in sets.at_hand(protocol.PU_SETS):
        means.append(np.mean([_figures(*case) for case in papers_cases([name])], axis=0))
        row(name, *means[-1])
    error, unknown, given, held, _ = overall = np.mean(means, axis=0)
    row(f"mean of {len(means)}", *overall)
    rare = sets.at_hand(field.PU_SETS)
    row(f"{len(rare)} rare classes", *np.mean([_figures(*c) for c in rare_cases(rare)], axis=0))
    if sets.absent:  # the goals are means over all the sets
        return True
    is_accurate = unknown >= LEAST_ACCURACY and given >= LEAST_WITH_PRIOR
    return bool(error <= MOST_ERROR and is_accurate and held >= LEAST_HELD)


def _figures(prior: float, split: PUSplit) -> tuple[float, ...]:
    models = [PUOTMDCV(each, random_state=0).fit(split.X, split.s) for each in (None, prior)]
    accuracies = [np.mean(each.predict(split.X_test) == split.y_test) for each in models]
    assert models[0].prior_interval_ is not None
    low, high = models[0].prior_interval_
    return abs(models[0].prior_ - prior), *accuracies, low <= prior <= high, high - low
