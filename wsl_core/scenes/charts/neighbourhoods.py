"""A run's neighbourhood map, as the player takes it."""

from typing import Any

from sklearn.preprocessing import minmax_scale

from wsl_core.runs.neighbourhoods import neighbourhood_map
from wsl_core.runs.run import Run
from wsl_core.scenes.charts.panels import view_of


def places_of(run: Run) -> dict[str, Any] | None:
    """Slow. The map fills the same box as the projection, so the two can share their axes."""
    if not run.plane.has_map:
        return None
    low, high = run.plane.points.min(axis=0), run.plane.points.max(axis=0)
    shares = minmax_scale(neighbourhood_map(run.problem.split.X_to_project[run.shown])).round(4)
    x, y = (low + shares * (high - low)).T.tolist()
    return {"view": view_of(run.plane), "x": x, "y": y}
