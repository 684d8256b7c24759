"""The large chart: the rows in the plane, or on a map of it."""

import hashlib
from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.preprocessing import minmax_scale

from wsl_core.core import words
from wsl_core.core.arrays import Ints
from wsl_core.runs.metrics import changed_rows
from wsl_core.runs.neighbourhoods import neighbourhood_map
from wsl_core.runs.plane import Plane, ScoreField
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import contents
from wsl_core.scenes.charts.palette import Style
from wsl_core.scenes.player.layers import (
    Layer,
    Marks,
    Moving,
    Points,
    Projection,
    Regions,
    Thumbnails,
    Toggle,
    Track,
)
from wsl_core.scenes.player.scene import Axis, Key, Panel

_MAP_TITLE = "Neighbourhood map: rows that lie together are alike"


def points(
    run: Run, help: str, under: Sequence[Layer], row_styles: Ints, styles: Sequence[Style]
) -> Panel:
    """`under` goes between the regions and the rows."""
    plane, (x, y), moving = run.plane, run.plane.points.T, Moving(row_styles)
    layers = [*_regions(run.score_field), *under, Points(x, y, moving, np.arange(len(x)))]
    layers += [just_changed(run, x, y), *wrong(run, x, y)]
    if pictures := contents.pictures_of(run):
        layers.append(Thumbnails(x, y, moving, *pictures, toggle=Toggle("pictures")))
    about = "A row's card has its features as they were given."
    if plane.has_map:
        layers.append(Projection(view_of(plane), _MAP_TITLE, toggle=Toggle("neighbourhood map")))
        about = (
            "PCA shows the two directions in which the rows differ most. The map, by t-SNE, keeps "
            "like rows together, but its long distances mean little. Neither can show regions."
        )
    return Panel(
        "points",
        "Current labels" + f" of {len(run.shown):,} sampled rows" * run.is_sampled,
        f"{help} {about} Click a point to see its row; drag to zoom, and double-click to zoom out.",
        *_axes(plane),
        layers,
        label_keys(run, styles),
        size="large",
        has_one_scale=not plane.is_projection,
    )


def just_changed(run: Run, x: Track, y: Track) -> Marks:
    where = Moving(changed_rows(run.labels))
    return Marks(x, y, where, "halo", toggle=Toggle("just changed", "halo"))


def wrong(run: Run, x: Track, y: Track) -> list[Marks]:
    """Nothing without the truth."""
    if run.truth is None:
        return []
    return [Marks(x, y, Moving(run.mistakes), "cross", toggle=Toggle("wrong", "cross", on=False))]


def label_keys(run: Run, styles: Sequence[Style]) -> list[Key]:
    keys = [Key(style.name, style.shape, style.colour) for style in styles]
    if (right := run.training_accuracy) is not None:
        keys.insert(0, Key("labels right", values=[words.percent(share) for share in right]))
    return keys


def view_of(plane: Plane) -> str:
    return hashlib.blake2b(plane.points.tobytes(), digest_size=8).hexdigest()


def places_of(run: Run) -> dict[str, Any] | None:
    """Of the neighbourhood map, which is slow. It fills the projection's box, to share its axes."""
    if not run.plane.has_map:
        return None
    low, high = run.plane.points.min(axis=0), run.plane.points.max(axis=0)
    shares = minmax_scale(neighbourhood_map(run.problem.split.X_to_project[run.shown])).round(4)
    x, y = (low + shares * (high - low)).T.tolist()
    return {"view": view_of(run.plane), "x": x, "y": y}


def _axes(plane: Plane) -> tuple[Axis, Axis]:
    (left, bottom), (right, top) = plane.bounds.tolist()
    if not plane.has_map:
        return Axis((left, right), plane.axis_names[0]), Axis((bottom, top), plane.axis_names[1])
    about = (
        f"PCA projection of {plane.n_features} features, "
        f"with {plane.variance_shown:.0%} of the variance"
    )
    return Axis((left, right), about, ticks=()), Axis((bottom, top), ticks=())


def _regions(field: ScoreField | None) -> list[Layer]:
    if field is None:
        return []
    reach = np.abs(field.scores).max(axis=(1, 2))
    scores = field.scores / np.where(reach > 0, reach, 1)[:, None, None]
    if field.grid.side > 2:  # on a fine grid two bytes a score are plenty
        scores = np.round(scores * 32767).astype(np.int16)
    # All-zero weights have no regions.
    shown = np.where(reach[field.model_of_frame] > 0, field.model_of_frame, -1)
    (left, bottom), (right, top) = field.grid.low, field.grid.high
    extent = (left, right, bottom, top)
    return [Regions(Moving(scores, shown), field.grid.side, extent, toggle=Toggle("regions"))]
