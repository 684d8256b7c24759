"""PUResolver's interval where the marks are biased, or nearly all rows are positive."""

import numpy as np

from benchmarks import field, protocol
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import PUResolver, read_data
from wsl_core.core.arrays import Floats, Ints

LEAST_OF_REAL, LEAST_OF_OBVIOUS, LEAST_OF_COMMON = 4, 5, 8
DRAWS, ANSWERS = 10, 100


def run(sets: Sets) -> bool:
    header(
        "marks", "true prior", "estimate", "interval", "holds",
        f"after {ANSWERS} random answers", "interval", "holds",
    )  # fmt: skip
    real = []
    for name in sets.at_hand(f"marks/{name}" for name in field.MARKS):
        frame, truth = field.marks(name.removeprefix("marks/"))
        data = read_data(frame, "marked")
        real.append(_holds(name.removeprefix("marks/"), data.X, data.y, truth))
    obvious = [
        _holds(f"the obvious of {name}", *field.obvious_case(name, 0)[:3])
        for name in sets.at_hand(field.PU_SETS)
    ]
    common = sum(map(_holds_with_common_positives, range(DRAWS)))
    print(f"\nWith 95% positives, the interval holds the truth in {common} of {DRAWS} draws.")
    is_met = sum(real) >= LEAST_OF_REAL and sum(obvious) >= LEAST_OF_OBVIOUS
    return common >= LEAST_OF_COMMON and (is_met or bool(sets.absent))


def _holds(name: str, X: Floats, s: Ints, truth: Ints) -> bool:
    unlabelled = np.flatnonzero(s == 0)
    asked = np.random.default_rng(0).choice(unlabelled, ANSWERS, replace=False)
    prior, held = truth[unlabelled].mean(), []
    cells: list[str | float] = []
    for answers in (None, {int(each): int(truth[each]) for each in asked}):
        model = PUResolver(random_state=0).fit(X, s, answers=answers)
        low, high = model.prior_interval_
        held.append(bool(low <= prior <= high))
        cells += [model.prior_, f"{low:.3f} to {high:.3f}", "yes" if held[-1] else "no"]
    row(name, prior, *cells)
    return held[0]


def _holds_with_common_positives(seed: int) -> bool:
    X, labels = protocol.table("spambase")
    rng = np.random.default_rng(seed)
    spam, others = (rng.permutation(np.flatnonzero((labels == "spam") == b)) for b in (True, False))
    rows = np.concatenate([spam[: 200 + 760], others[:40]])
    model = PUResolver(random_state=0).fit(X[rows], np.arange(len(rows)) < 200)
    return bool(model.prior_interval_[0] <= 0.95 <= model.prior_interval_[1])
