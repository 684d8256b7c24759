"""PUOTMD's accuracy, and the error of its prior."""

from collections.abc import Callable, Iterable
from itertools import product

import numpy as np

from benchmarks import field, protocol
from benchmarks.protocol import PUSplit
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import PUOTMD

# The most error of the prior and the least accuracy.
PU_GOALS = {
    ("gaussians", "default"): (0.05, 0.98),
    ("gaussians", "as published"): (0.05, 0.98),
    ("8 real sets", "default"): (0.06, 0.86),
    ("8 real sets", "as published"): (0.125, 0.82),
    ("6 rare classes", "default"): (0.06, 0),
}
SEEDS, RARE_SEEDS = range(3), range(2)
# Each from the true prior.
_VARIANTS: dict[str, Callable[[float], PUOTMD]] = {
    "default": lambda _: PUOTMD(),
    "as published": lambda _: PUOTMD.as_published(),
    "cross-fitted prior": lambda _: PUOTMD("cross_fitted"),
    "as published, true prior given": PUOTMD.as_published,
    "as published, printed cost": lambda _: PUOTMD.as_published(cost="printed"),
}


def run(sets: Sets) -> bool:
    header("data", "variant", "error of the prior", "test accuracy", "takes the transport's prior")
    real, rare = sets.at_hand(protocol.PU_SETS), sets.at_hand(field.PU_SETS)
    groups = {
        "gaussians": papers_cases(["gaussians"]),
        f"{len(real)} real sets": papers_cases(real),
        f"{len(rare)} rare classes": rare_cases(rare),
    }
    met = True
    for (group, cases), (variant, make) in product(groups.items(), _VARIANTS.items()):
        figures = [_figures(make(prior), prior, split) for prior, split in cases]
        error, accuracy, by_transport = np.mean(figures, axis=0)
        row(group, variant, error, accuracy, by_transport)
        most_error, least_accuracy = PU_GOALS.get((group, variant), (1, 0))
        met &= error <= most_error and accuracy >= least_accuracy
    return met


def papers_cases(names: Iterable[str]) -> list[tuple[float, PUSplit]]:
    """Each with its true prior."""
    return [
        (prior, protocol.pu_split(name, prior, seed))
        for name, prior, seed in product(names, protocol.PRIORS, SEEDS)
    ]


def rare_cases(names: Iterable[str]) -> list[tuple[float, PUSplit]]:
    splits = [field.pu_case(name, seed) for name, seed in product(names, RARE_SEEDS)]
    return [(float(split.y[split.s == 0].mean()), split) for split in splits]


def _figures(model: PUOTMD, prior: float, split: PUSplit) -> tuple[float, ...]:
    model.set_params(random_state=0).fit(split.X, split.s)
    accuracy = np.mean(model.predict(split.X_test) == split.y_test)
    return abs(model.prior_ - prior), accuracy, model.prior_source_ == "transport"
