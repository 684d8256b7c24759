"""Records the home page's runs. Run this module after a change to a solver or a generator."""

import json
from string import digits
from typing import Any

import numpy as np

from wsl_core.core.arrays import Ints
from wsl_core.scenes.charts.view import View
from wsl_core.scenes.result import Result
from wsl_core.setups import SETUPS
from wsl_core.ui.home.trailers import TRAILERS, Trailer

_MOST_FRAMES = 24


def result_of(trailer: Trailer) -> Result:
    (kind,) = (kind for kind in SETUPS.values() if kind.page == trailer.page)
    return Result.of(kind(trailer.values))


def recording(view: View) -> dict[str, Any]:
    """The first frame, the last, and those between at which the most labels change."""
    run, styles = view.run, view.row_styles()
    assert run.training_accuracy is not None
    moved = np.r_[0, (styles[1:] != styles[:-1]).sum(axis=1)]
    busiest = np.argsort(-moved, kind="stable")[: _MOST_FRAMES - 2]
    frames = sorted({0, *busiest[moved[busiest] > 0].tolist(), run.n_frames - 1})
    low, high = run.plane.bounds
    return {
        "points": ((run.plane.points - (low + high) / 2) / (high - low).max()).round(3).tolist(),
        "styles": [style._asdict() for style in view.styles()],
        "given": np.flatnonzero(run.candidates.sum(axis=1) == 1).tolist(),
        "frames": [
            {
                "step": frame,
                "right": round(float(run.training_accuracy[frame]), 4),
                "styles": _as_text(styles[frame]),
            }
            for frame in frames
        ],
    }


def _as_text(styles: Ints) -> str:
    return "".join(digits[style] for style in styles)


if __name__ == "__main__":
    for each in TRAILERS:
        recorded = recording(result_of(each).view)
        each.file.write_text(json.dumps(recorded, separators=(",", ":")) + "\n", "utf-8")
