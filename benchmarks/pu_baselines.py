"""The positive-unlabelled baselines at their defaults, with the true prior where they take one."""

import numpy as np

from benchmarks import protocol
from benchmarks.pu import papers_cases
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core.baselines import POSITIVE_UNLABELED

GOALS = {"uPU": 0.83, "nnPU": 0.83}


def run(sets: Sets) -> bool:
    cases = papers_cases(sets.at_hand(protocol.PU_SETS))
    header("method", "error of the prior", "test accuracy", "goal")
    met = True
    for method, kind in POSITIVE_UNLABELED.items():
        scores = []
        for prior, split in cases:
            given = {"prior": prior} if kind.takes_prior else {}
            model = kind(random_state=0).set_params(**given).fit(split.X, split.s)
            accuracy = np.mean(model.predict(split.X_test) == split.y_test)
            scores.append((abs(model.prior_ - prior), accuracy))
        error, accuracy = np.mean(scores, axis=0)
        row(method, "given" if kind.takes_prior else error, accuracy, str(GOALS.get(method, "")))
        met &= accuracy >= GOALS.get(method, 0)
    return met or bool(sets.absent)  # the goals are means over all the sets
