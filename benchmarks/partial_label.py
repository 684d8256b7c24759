"""M3PL's accuracy, as published."""

import numpy as np

from benchmarks import protocol
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import M3PL

# These two sets are run at the C_max that their reference figures use; the rest at the default.
C_MAX = {"lost": 0.01, "dermatology": 0.01}
ACCURACY_GOALS = {"lost": 0.73, "MSRCv2": 0.49, "BirdSong": 0.69, "segment": 0.91}


def run(sets: Sets) -> bool:
    header("set", "C_max", "test accuracy", "goal", "training accuracy")
    met = True
    for name in sets.at_hand(protocol.PL_REAL + protocol.PL_UCI):
        C_max, scores = C_MAX.get(name, 0.1), []
        for fold in protocol.pl_folds(name):
            model = M3PL.as_published(C_max, random_state=0).fit(fold.X, fold.S)
            test = np.mean(model.predict(fold.X_test) == fold.y_test)
            scores.append((test, np.mean(model.transduction_ == fold.y)))
        test, training = np.mean(scores, axis=0)
        row(name, str(C_max), test, str(ACCURACY_GOALS.get(name, "")), training)
        met &= test >= ACCURACY_GOALS.get(name, 0)
    return met
