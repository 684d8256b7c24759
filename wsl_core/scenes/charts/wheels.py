"""The panels in which rows travel to their classes, whatever the number of features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsl_core.core import text
from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.runs.run import Run
from wsl_core.runs.wheel import Wheel
from wsl_core.scenes.charts import axes, points_panel, topics
from wsl_core.scenes.charts.palette import Style
from wsl_core.scenes.player.layers import (
    Homes,
    Labels,
    Layer,
    Line,
    Moving,
    Points,
    Spokes,
)
from wsl_core.scenes.player.scene import Axis, Panel

_RADIUS = 1000  # places go to the browser as whole numbers, which take half the room
_WIDEST_JITTER = 0.2
_LEAST_SEEN = 0.02  # of the radius, by the average row
_MOST_NAMES, _MOST_TICKS = 40, 10
_RIM = "rgba(140, 145, 155, 0.3)"


def wheel(run: Run, styles: Sequence[Style]) -> Panel | None:
    if run.wheel is None:
        return None
    if run.wheel.is_a_line:
        return _in_order(run, run.wheel)
    reach = min(_WIDEST_JITTER, 0.85 * np.sin(np.pi / run.n_classes))
    rng = np.random.default_rng(0)
    angles, shares = rng.uniform(0, 2 * np.pi, len(run.shown)), rng.random(len(run.shown))
    jitter = 0.9 * reach * np.sqrt(shares) * np.array([np.cos(angles), np.sin(angles)])
    x, y = (_moving(run.wheel, axis, jitter[axis]) for axis in (0, 1))
    places = _RADIUS * run.wheel.class_places
    beyond = (1.02 + reach) * places
    circle = _RADIUS * np.exp(2j * np.pi * np.linspace(0, 1, 121))
    rim = Line(circle.real, circle.imag, _RIM, width=1)
    names = run.problem.split.class_names
    longest = min(12, max(map(len, names)))
    across, up = (_RADIUS * (1 + reach + room) for room in (0.06 + 0.045 * longest, 0.17))
    # The end is better summed up by other charts, unless the points say little or it is all.
    shows_the_end = run.plane.is_projection or run.n_frames == 1
    return Panel(
        "wheel",
        "The class wheel",
        "Each class has a place on the circle. A row starts between its candidates, and moves "
        "towards a class as the model favours it. Rows left in the middle are still in doubt. "
        "Colour is the current label. Point at a row to see its candidates.",
        axes.hidden(-across, across),
        axes.hidden(-up, up),
        [
            rim,
            Homes(places[:, 0], places[:, 1], _RADIUS * reach),
            names_around(names, beyond[:, 0], beyond[:, 1], _MOST_NAMES),
            Spokes(x, y, run.candidates, *places.T),
            *_rows(run, x, y, run.labels),
        ],
        has_one_scale=True,
        size="tall",
        topic=topics.WHEEL,
        matters=(_before_rows_move(run.wheel), run.n_frames - (1 if shows_the_end else 2)),
    )


def _in_order(run: Run, wheel: Wheel) -> Panel:
    places, names = _RADIUS * wheel.class_places[:, 0], run.problem.split.class_names
    x = _moving(wheel, 0, np.zeros(len(run.shown)))
    y = np.random.default_rng(0).uniform(0.1, 1, len(run.shown))
    named = np.argsort(places)[:: -(-len(names) // _MOST_TICKS)]
    ticks = places[named].tolist(), [names[each] for each in named]
    return Panel(
        "wheel",
        "Rows along the classes",
        "The classes are numbers, and stand in their order. A row starts amid its candidates, and "
        "moves towards those that the model favours. Its height means nothing. Colour is the "
        "current label. Point at a row to see its candidates.",
        Axis((-1.05 * _RADIUS, 1.05 * _RADIUS), "", *ticks, fixed=True),
        axes.hidden(0, 1.05),
        [Spokes(x, y, run.candidates, places, 0 * places), *_rows(run, x, y, run.labels)],
        size="tall",
        topic=topics.ORDER,
        matters=(_before_rows_move(wheel), run.n_frames),
    )


def line(
    run: Run, row_styles: Ints, ends: Sequence[str], lanes: dict[str, Bools], rest: str
) -> Panel | None:
    """The wheel of two classes. A row is in the first of the `lanes` that has it, or in `rest`."""
    if run.wheel is None or run.n_classes != 2:
        return None
    groups = [*lanes.values(), np.ones(len(run.shown), dtype=bool)]
    used, lane = np.unique(np.argmax(groups, axis=0), return_inverse=True)
    names = [[*lanes, rest][each] for each in used]
    rng = np.random.default_rng(0)
    x = _moving(run.wheel, 0, rng.uniform(-0.03, 0.03, len(lane)))
    y = lane + rng.uniform(-0.36, 0.36, len(lane))
    first, second = (text.shortened(name, 16) for name in ends)
    ticks = [-0.9 * _RADIUS, 0, 0.9 * _RADIUS], [f"← {first}", "in doubt", f"{second} →"]
    return Panel(
        "wheel",
        "Rows along the score",
        "A row that could be either class starts in the middle, and moves to one side as the model "
        "favours it. Colour is the current label. Its height in its lane means nothing.",
        Axis((-1.1 * _RADIUS, 1.1 * _RADIUS), "", *ticks, zero_line=True, fixed=True),
        axes.named(names),
        _rows(run, x, y, row_styles),
        topic=topics.SCORES,
        matters=(_before_rows_move(run.wheel), run.n_frames),
    )


def as_the_points(run: Run, panel: Panel, styles: Sequence[Style]) -> Panel:
    """Either of the two as the large chart, for rows that have no features to place them by."""
    points = next(layer for layer in panel.layers if isinstance(layer, Points))
    return replace(
        panel,
        name="points",
        title="Current labels",
        help=f"{panel.help} Click a point to see its answers.",
        layers=[*panel.layers, points_panel.just_changed(run, points.x, points.y)],
        keys=points_panel.label_keys(run, styles),
        size="large",
    )


def names_around(names: Sequence[str], x: Floats, y: Floats, most: int, gap: float = 0) -> Labels:
    """On the outer side of their places on a circle. More than `most` are not written."""
    across, up = np.array([x, y]) / np.hypot(x, y)
    sides = np.column_stack([np.sign(across) * (abs(across) > 0.2), np.sign(up) * (abs(up) > 0.6)])
    texts = [text.wrapped(name) for name in names]
    return Labels(x, y, texts, sides.tolist() if len(names) <= most else [], gap)


def _before_rows_move(wheel: Wheel) -> int:
    """The last frame at which they seem to be at their start. Small scores move them unseen."""
    start = wheel.places[0].astype(np.float32)
    has_left = [np.hypot(*(each - start).T).mean() > _LEAST_SEEN for each in wheel.places]
    moved = np.flatnonzero(np.array(has_left)[wheel.of_frame])
    return max(0, int(moved[0]) - 1) if len(moved) else len(wheel.of_frame)


def _moving(wheel: Wheel, axis: int, jitter: Floats) -> Moving:
    places = np.array([each[:, axis] for each in wheel.places], dtype=np.float32) + jitter
    return Moving((_RADIUS * places).astype(np.int16), np.array(wheel.of_frame))


def _rows(run: Run, x: Moving, y: Moving | Floats, styles: Ints) -> list[Layer]:
    points = Points(x, y, Moving(styles), np.arange(len(run.shown)), size=0.9)
    return [points, *points_panel.wrong(run, x, y)]
