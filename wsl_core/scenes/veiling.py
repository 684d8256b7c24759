"""What may be seen of a run while its outcome is being guessed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsl_core.runs.run import Run
from wsl_core.scenes.charts.palette import GREY, Style
from wsl_core.scenes.player.layers import Homes, Labels, Line, Moving, Points, Rings
from wsl_core.scenes.player.scene import Key, Scene

_OPEN = Style("no label yet", GREY, "diamond")


def up_to(scene: Scene, frame: int) -> Scene:
    """Only the points, since the other charts run on to the end."""
    return replace(
        scene,
        captions=scene.captions[: frame + 1],
        stages=[stage for stage in scene.stages if stage.frame <= frame],
        panels=[panel for panel in scene.panels if panel.size == "large"],
        maths=None,
        opening=frame,
    )


def as_given(scene: Scene, runs: Sequence[Run]) -> Scene:
    """The rows before any step, with only the labels that leave no choice."""
    scene, styles = up_to(scene, 0), [*scene.styles, _OPEN]
    of_rows, panels = scene.rows.styles.values[0].copy(), []
    for panel, run in zip(scene.panels, runs, strict=True):
        points = next(layer for layer in panel.layers if isinstance(layer, Points))
        assert isinstance(points.styles, Moving)
        given = np.where(run.candidates.sum(axis=1) > 1, len(styles) - 1, points.styles.values[0])
        of_rows[np.asarray(points.rows)] = given
        layers = [
            layer for layer in panel.layers if isinstance(layer, Rings | Line | Homes | Labels)
        ]
        keys = [
            Key(name, shape, colour)
            for name, colour, shape in (styles[n] for n in np.unique(given))
        ]
        panels.append(replace(panel, layers=[*layers, replace(points, styles=given)], keys=keys))
    if not runs[0].plane.n_features:
        panels = panels[:1]  # each method then places the rows itself, and a pair shows who wins
    rows = replace(scene.rows, styles=Moving(of_rows[None]), measures={}, other_styles={})
    told = ["These are the rows, as the method gets them."]
    stages = [replace(stage, name="") for stage in scene.stages]
    return replace(scene, captions=told, stages=stages, styles=styles, rows=rows, panels=panels)
