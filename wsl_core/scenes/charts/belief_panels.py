"""The charts of a method that gives each row probabilities."""

from collections.abc import Sequence

import numpy as np

from wsl_core.core import text, words
from wsl_core.core.arrays import evenly_spaced
from wsl_core.runs.beliefs import Beliefs
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import axes, topics
from wsl_core.scenes.charts.palette import GREY, INK, Style
from wsl_core.scenes.charts.series_panels import Series, over_steps
from wsl_core.scenes.player.layers import Bars, Line, Moving, Raster
from wsl_core.scenes.player.scene import Axis, Key, Panel

_MOST_COLUMNS, _LEVELS = 400, 50


def probabilities(run: Run, styles: Sequence[Style]) -> Panel:
    beliefs: Beliefs = run.details
    last, rows = beliefs.probabilities[-1], np.flatnonzero(run.problem.scored_rows[run.shown])
    rows = rows[np.lexsort([-last[rows].max(axis=1), last[rows].argmax(axis=1)])]
    rows = rows[evenly_spaced(len(rows), _MOST_COLUMNS)]
    levels = (np.arange(_LEVELS)[:, None, None] + 0.5) / _LEVELS
    stacks = [
        (each[rows].cumsum(axis=1)[:, :-1] < levels).sum(axis=2) for each in beliefs.probabilities
    ]
    colours = [style.colour for style in styles]
    return Panel(
        "probabilities",
        "Each row's probabilities",
        "Each thin column is a row, shared among the classes by its probabilities. A column of one "
        "colour is a row that is settled. Rows are ordered by where they end; of many, an even "
        "sample is drawn.",
        Axis((0, len(rows)), "rows, by likeliest class", ticks=()),
        Axis((0, 1), percent=True, fixed=True),
        [Raster(Moving(np.array(stacks)), len(rows), (0, len(rows), 0, 1), colours)],
        topic=topics.ASSIGNMENT,
    )


def learners(run: Run) -> Panel | None:
    of_frames = run.details.learner_weights
    names = list(dict.fromkeys(name for weights in of_frames for name in weights))
    if not names:
        return None
    shares = np.array([[weights.get(name, 0) for name in names] for weights in of_frames])
    places = np.arange(len(names))
    return Panel(
        "learners",
        "Which learners are trusted",
        "Each learner scores every row without having seen it. The blend leans on those whose "
        "scores best explain the weak labels.",
        Axis((0, 1.03), "share of the blend", percent=True, grid=True),
        axes.named([text.shortened(name, 24) for name in names]),
        [Bars(np.zeros(len(names)), Moving(shares), places + 0.3, places - 0.3, [GREY])],
        first_frame=next(frame for frame, weights in enumerate(of_frames) if weights),
    )


def errors(run: Run) -> Panel:
    series = [Series("expected", np.round(run.details.expected_errors))]
    known, rows = run.problem.split.truth, run.problem.scored_rows
    if run.training_accuracy is not None and known is not None and known.min() >= 0:
        series.append(Series("real", np.round((1 - run.training_accuracy) * rows.sum()), GREY))
    help = (
        "Expected adds up each label's chance of being wrong, without the truth. Real counts them."
    )
    return over_steps("errors", "How many labels are wrong", help, series)


def calibration(run: Run) -> Panel | None:
    if not run.details.calibration:
        return None
    confidence, accuracy = np.array(run.details.calibration).swapaxes(0, 1)
    low = float(np.floor(10 * min(confidence[-1].min(), accuracy[-1].min(), 0.5)) / 10)
    gaps = [words.percent(gap) for gap in np.abs(confidence - accuracy).mean(axis=1)]
    return Panel(
        "calibration",
        "Is it as right as it is sure?",
        "The rows are sorted into ten equal groups by how sure their likeliest class is. On the "
        "diagonal, a group is right as often as it claims. Below it, the method is too sure.",
        axes.shares(low, "how sure"),
        axes.shares(low, "how often right"),
        [
            Line(np.arange(2), np.arange(2), GREY, "dash"),
            Line(Moving(confidence), Moving(accuracy)),
        ],
        [Key("mean gap", "line", INK, gaps), Key("no gap", "dash", GREY)],
        topic=topics.ACCURACY,
    )


def row_measures(run: Run) -> dict[str, Moving]:
    chances = np.take_along_axis(
        np.array(run.details.probabilities), run.labels[:, :, None], axis=2
    )
    return {"probability of that": Moving(chances[:, :, 0])}
