"""PartialLabelResolver on candidate sets and votes that nobody simulated."""

from typing import Any, NamedTuple

import numpy as np
from scipy.stats import gmean

from benchmarks import field, protocol
from benchmarks.calibration import calibration_error
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import PartialLabelResolver
from wsl_core.core.arrays import Floats, Ints

MOST_CALIBRATION_ERROR = 0.08
LEAST_FROM_VOTES, LEAST_FROM_ANNOTATIONS = 0.79, 0.80
REVIEWED, LEAST_FOUND = 50, 25
_CROWD_FILES = ("music-answers", "music-songs", "music-test", "labelme/answers")
MOST_MISCOUNT = 1.5


class Figures(NamedTuple):
    right: float
    calibration_error: float
    found: int  # wrong labels, among the least confident rows
    miscount: float  # the larger of the expected and the real count, over the smaller


def run(sets: Sets) -> bool:
    header(
        "set", "labels right", "calibration error", "expected errors", "real errors",
        f"wrong among the {REVIEWED} least sure",
    )  # fmt: skip
    real = [_measured(name, *protocol.pl_data(name)) for name in sets.at_hand(protocol.PL_REAL)]
    if len(sets.at_hand(_CROWD_FILES)) < len(_CROWD_FILES):
        return True
    songs, votes = field.music()
    _measured("music, as sets", songs.X, songs.S, songs.y)
    voted = _measured("music, as votes", songs.X, votes, songs.y)
    named = _measured("music, with annotators", songs.X, votes, songs.y, field.music_annotations())
    scenes = _measured("labelme, with annotators", *field.crowd("labelme"))
    mean_error = np.mean([each.calibration_error for each in (*real, voted)])
    print(f"\nMean calibration error of {len(real) + 1} sets, music as votes: {mean_error:.3f}")
    miscount = gmean([each.miscount for each in (*real, named, scenes)])
    print(f"With annotators where they are known, the count is off by a factor of {miscount:.2f}.")
    return bool(
        voted.right >= LEAST_FROM_VOTES
        and named.right >= LEAST_FROM_ANNOTATIONS
        and named.found >= LEAST_FOUND
        and (sets.absent or (mean_error <= MOST_CALIBRATION_ERROR and miscount <= MOST_MISCOUNT))
    )


def _measured(name: str, X: Floats, S: Any, truth: Ints, annotations: Any = None) -> Figures:
    model = PartialLabelResolver(random_state=0).fit(X, S, annotations=annotations)
    is_wrong = model.transduction_ != truth
    confidence = model.label_distributions_[np.arange(len(X)), model.transduction_]
    figures = Figures(
        1 - is_wrong.mean(),
        calibration_error(model.label_distributions_, truth),
        is_wrong[np.argsort(confidence)[:REVIEWED]].sum(),
        np.exp(abs(np.log(model.expected_errors_ / is_wrong.sum()))),
    )
    counts = model.expected_errors_, is_wrong.sum(), figures.found
    row(name, figures.right, figures.calibration_error, *(f"{count:.0f}" for count in counts))
    return figures
