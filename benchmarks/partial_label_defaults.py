"""How many training labels M3PL gets right at its defaults, and in the paper's form."""

import numpy as np

from benchmarks import protocol
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import M3PL

SETS = (*protocol.PL_REAL, *protocol.PL_UCI, "page-blocks")
KERNELS = ("linear", "rbf")
GOALS = {("ecoli", "linear"): 0.92, ("page-blocks", "linear"): 0.92, ("lost", "rbf"): 0.80}
MOST_LOSS = 0.01  # against the paper's form
_SEEDS = range(3)


def run(sets: Sets) -> bool:
    header("set", *(f"{kernel}, {form}" for kernel in KERNELS for form in ("paper", "default")))
    met, table = True, []
    for name in sets.at_hand(SETS):
        figures = []
        for kernel in KERNELS:
            published, usual = np.mean([_accuracies(name, kernel, seed) for seed in _SEEDS], axis=0)
            met &= usual >= max(GOALS.get((name, kernel), 0), published - MOST_LOSS)
            figures += [published, usual]
        row(name, *figures)
        table.append(figures)
    row(f"mean of {len(table)}", *np.mean(table, axis=0))
    return met


def _accuracies(name: str, kernel: str, seed: int) -> list[float]:
    """The paper's form is given standardised features, and the default gets them as they are."""
    X, candidates, truth = protocol.pl_data(name, seed=seed)
    fitted = (
        M3PL.as_published(kernel=kernel, random_state=seed).fit(
            protocol.scaled(X, X)[0], candidates
        ),
        M3PL(kernel=kernel, random_state=seed).fit(X, candidates),
    )
    return [np.mean(model.transduction_ == truth) for model in fitted]
