"""Where rows are drawn, and where a model can be evaluated to draw its regions."""

from dataclasses import dataclass, replace

import numpy as np
from sklearn.decomposition import PCA

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.text import shortened
from wsl_core.data.split import Split

PROJECTION_CLIP = 3
_PADDING = 0.06
_FINEST_GRID, _USUAL_GRID, _COARSEST_GRID = 96, 64, 40
_NODES_A_KERNEL_WIDTH = 8
_GRID_VALUES_BUDGET = 1_500_000


@dataclass(frozen=True, eq=False)
class Plane:
    points: Floats
    axis_names: tuple[str, str]
    n_features: int
    variance_shown: float
    # If so, a place in the plane stands for many rows, and has no one predicted class.
    is_projection: bool

    @classmethod
    def of(cls, split: Split, shown: Ints) -> "Plane":
        plane = cls._of_all_rows(split)
        return replace(plane, points=plane.points[shown])

    @classmethod
    def _of_all_rows(cls, split: Split) -> "Plane":
        n_rows, n_features = split.X.shape
        scale = ", standardised" if split.dataset.is_scaled else ""
        names = [f"{shortened(str(name), 26)}{scale}" for name in split.dataset.features]
        if not n_features:
            return cls(np.zeros((n_rows, 2)), ("", ""), 0, 0.0, is_projection=True)
        if n_features == len(names) == 2:
            return cls(split.X, (names[0], names[1]), 2, 1.0, is_projection=False)
        if n_features == 1 or n_rows < 3 or not np.ptp(split.X, axis=0).any():
            points = np.column_stack([split.X[:, 0], np.linspace(1, -1, n_rows)])
            return cls(points, (names[0], "order of the rows"), 1, 1.0, is_projection=True)
        pca = PCA(2, random_state=0)
        # Unclipped, one row with a rare category takes a whole component for itself.
        points = pca.fit_transform(np.clip(split.X_to_project, -PROJECTION_CLIP, PROJECTION_CLIP))
        axes = ("first principal component", "second principal component")
        return cls(points, axes, n_features, float(pca.explained_variance_ratio_.sum()), True)

    @property
    def has_map(self) -> bool:
        """Whether a neighbourhood map could show more than this plane does."""
        return self.is_projection and self.n_features > 1

    @property
    def bounds(self) -> Floats:
        """The lower and the upper corner of a box around the points."""
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        padding = _PADDING * ((high - low).max() or 1)
        return np.array([low - padding, high + padding])

    def grid(self, kernel_length: float | None, values_per_node: int) -> "Grid":
        """Nodes at which to evaluate a model, so that its scores can be interpolated between."""
        low, high = self.bounds
        centre, reach = (low + high) / 2, (high - low).max() / 2
        if kernel_length == np.inf:  # linear, so interpolation is exact however far apart the nodes
            return Grid(centre - 100 * reach, centre + 100 * reach, 2)
        affordable = int(np.sqrt(_GRID_VALUES_BUDGET / values_per_node))
        needed = (
            2.8 * reach / kernel_length * _NODES_A_KERNEL_WIDTH if kernel_length else _USUAL_GRID
        )
        side = int(np.clip(min(needed, affordable), _COARSEST_GRID, _FINEST_GRID))
        return Grid(centre - 1.4 * reach, centre + 1.4 * reach, side)


@dataclass(frozen=True, eq=False)
class Grid:
    low: Floats
    high: Floats
    side: int

    @property
    def nodes(self) -> Floats:
        """Row by row, from the lower corner."""
        xs, ys = np.linspace(self.low, self.high, self.side).T
        return np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class ScoreField:
    """Each model's class scores at a grid's nodes."""

    grid: Grid
    scores: Floats  # (models, nodes, classes)
    model_of_frame: Ints
