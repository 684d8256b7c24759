"""What a fitted model looks like in the plane."""

from typing import NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.margins import class_margins
from wsl_core.runs import truth
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.plane import Grid, Plane

_SIDE = 90
_MOST_POINTS = 1000


class Boundary(NamedTuple):
    grid: Grid
    regions: Ints  # the prediction at each node, as (side, side)
    points: Floats  # of up to `_MOST_POINTS` training rows, like the rest
    labels: Ints
    margins: Floats  # in the model's own units
    is_wrong: Bools


def boundary_of(labelling: Labelling) -> Boundary | None:
    """None unless the data has two features."""
    problem, labels = labelling.problem, labelling.labels
    if problem.X.shape[1] != 2:
        return None
    rows = np.random.default_rng(0).permutation(len(problem.X))[:_MOST_POINTS]
    plane = Plane.of(problem.split, rows)
    if plane.is_projection:
        return None
    grid = Grid(plane.bounds[0], plane.bounds[1], _SIDE)
    regions = labelling.scores_of(grid.nodes).argmax(axis=1).astype(np.int16)
    margins = class_margins(labelling.scores_of(plane.points))[np.arange(len(rows)), labels[rows]]
    is_wrong = truth.mistakes(labels, problem.split.truth)[rows]
    return Boundary(grid, regions.reshape(_SIDE, -1), plane.points, labels[rows], margins, is_wrong)
