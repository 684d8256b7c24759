"""Linear M3PL against the same algorithm on an off-the-shelf SVM and LP, in one run."""

import time
from statistics import geometric_mean

import numpy as np

from benchmarks import protocol, textbook
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import M3PL
from wsl_core.core.arrays import Floats, Ints

SETS = ("vehicle", "segment", "lost", "MSRCv2", "BirdSong")
C_MAX = 0.1
LEAST_SPEED_UP, LEAST_ON_EACH, MOST_OBJECTIVE_RATIO = 250, 50, 1.05


def run(sets: Sets) -> bool:
    header("set", "textbook, CPU s", "M3PL, CPU s", "speed-up", "objective ÷ textbook's")
    speed_ups, objective_ratios = [], []
    for name in sets.at_hand(SETS):
        fold = next(protocol.pl_folds(name))
        model = M3PL.as_published(C_MAX, random_state=0).fit(fold.X, fold.S)  # compiles and imports
        start = time.process_time()
        model.fit(fold.X, fold.S)
        middle = time.process_time()
        weights, labels = textbook.m3pl(fold.X, fold.S, C_MAX)
        ours, theirs = middle - start, time.process_time() - middle

        our_weights = np.column_stack([model.coef_, model.intercept_])
        ratio = _objective(fold.X, our_weights, model.transduction_) / _objective(
            fold.X, weights, labels
        )
        speed_ups.append(theirs / ours)
        objective_ratios.append(ratio)
        row(name, f"{theirs:.1f}", ours, f"{theirs / ours:.0f}", ratio)
    row(
        "geometric mean",
        "",
        "",
        f"{geometric_mean(speed_ups):.0f}",
        geometric_mean(objective_ratios),
    )
    return (
        (bool(sets.absent) or geometric_mean(speed_ups) >= LEAST_SPEED_UP)  # a mean over all
        and min(speed_ups) >= LEAST_ON_EACH
        and max(objective_ratios) <= MOST_OBJECTIVE_RATIO
    )


def _objective(X: Floats, weights: Floats, labels: Ints) -> float:
    """Written apart from the package's own, so that both sides meet the same judge."""
    scores = X @ weights[:, :-1].T + weights[:, -1]
    own = scores[np.arange(len(X)), labels]
    rival = np.where(np.eye(len(weights), dtype=bool)[labels], -np.inf, scores).max(axis=1)
    return float((weights**2).sum() / 2 + C_MAX * np.maximum(0, 1 - own + rival).sum())
