"""Whether one method beats another by more than the luck of the split."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from wsl_core.core.arrays import Floats
from wsl_core.studies.measures import LOWER_IS_BETTER

LEVEL = 0.05
_ROUNDING = 1e-12


def paired_test(ours: pd.Series, theirs: pd.Series, case: Sequence[str]) -> pd.DataFrame:
    """For each case, our mean `gain` over the repeats that both have, and its t-test's `p`.

    Both hold one measure, and are indexed by the case and the repeat.
    """
    gains = (ours - theirs).dropna() * (-1 if ours.name in LOWER_IS_BETTER else 1)
    cases = gains.groupby(list(case), sort=False).agg(["mean", "sem", "count"])
    cases = cases[cases["count"] > 1]
    t = cases["mean"] / cases["sem"].clip(lower=_ROUNDING)
    # Repeats that all come out alike are one observation, which proves nothing.
    p = np.where(cases["sem"] > _ROUNDING, 2 * stats.t.sf(t.abs(), cases["count"] - 1), 1.0)
    return pd.DataFrame({"gain": cases["mean"], "p": p})


def holm(p: Floats) -> Floats:
    """Corrected so that the chance of any false finding among them all is at most the level."""
    order, corrected = np.argsort(p), np.empty(len(p))
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1)).clip(max=1)
    return corrected


def verdicts(gain: pd.Series, p: pd.Series) -> pd.Series:
    found = np.select([p >= LEVEL, gain > 0], ["tie", "win"], "loss")
    return pd.Series(found, gain.index, dtype=object)
