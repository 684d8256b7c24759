"""The panels that show how a run is going, from step to step."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from wsl_core.core import words
from wsl_core.core.arrays import Floats
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import axes, topics
from wsl_core.scenes.charts.palette import GREY, INK
from wsl_core.scenes.player.layers import Bars, Cursor, Levels, Line
from wsl_core.scenes.player.scene import Axis, Key, Panel, Topic


class Series(NamedTuple):
    name: str
    values: Floats  # one a frame
    colour: str = INK
    glyph: str = "line"


def measured(run: Run, lines: Sequence[tuple[str, str, str, str]]) -> list[Series]:
    """From a measure, a name, a colour and a glyph: those that this run has."""
    return [
        Series(name, run.measures[of], *look) for of, name, *look in lines if of in run.measures
    ]


def over_steps(
    name: str,
    title: str,
    help: str,
    series: Sequence[Series],
    y: Axis | None = None,
    topic: Topic = topics.PROGRESS,
    first_frame: int = 0,
) -> Panel:
    """By default the y axis runs from zero, and holds every series."""
    y = y or axes.spanning([each.values for each in series], from_zero=True)
    steps, write = np.arange(len(series[0].values)), words.percent if y.percent else words.number
    lines, keys = [], []
    for label, values, colour, glyph in series:
        known = ~np.isnan(values)
        lines.append(Line(steps[known], values[known], colour, glyph, name=label, holds=True))
        keys.append(Key(label, glyph, colour, [write(value) for value in values]))
    x, layers = axes.steps(len(steps) - 1, first_frame), [Cursor(steps), *lines]
    return Panel(name, title, help, x, y, layers, keys, first_frame=first_frame, topic=topic)


def shares(
    name: str, title: str, help: str, series: Sequence[Series], caps: dict[str, float]
) -> Panel | None:
    if not series:
        return None
    lowest = np.floor(10 * np.nanmin([each.values for each in series])) / 10
    panel = over_steps(name, title, help, series, axes.shares(min(0.8, lowest)), topics.ACCURACY)
    keys = [Key(f"{label} {words.percent(cap)}", "dash", GREY) for label, cap in caps.items()]
    return replace(
        panel,
        layers=[*panel.layers, Levels(np.array([*caps.values()], float), GREY, "dash")],
        keys=[*panel.keys, *keys],
        matters=None if len(series[0].values) > 1 else (1, 0),  # a curve of one step is a dot
    )


def objective(run: Run) -> Panel | None:
    if np.isnan(run.objective).all():
        return None
    help = "The number that the method is trying to improve, as it reports it at each step."
    series = [Series("objective", run.objective)]
    return over_steps("objective", "Objective", help, series, axes.spanning(run.objective))


def changes(run: Run) -> Panel:
    steps = np.flatnonzero(run.n_changed)
    counts = run.n_changed[steps]
    notes = [f"{count:,} rows at step {step}" for step, count in zip(steps, counts, strict=True)]
    return Panel(
        "changes",
        "Labels changed",
        "How many rows each step moved to another class, on a logarithmic axis.",
        axes.steps(run.n_frames - 1),
        axes.log(0.7, counts.max(initial=10)),
        [
            Cursor(np.arange(run.n_frames)),
            Bars(steps - 0.6, steps + 0.6, np.full(len(steps), 0.1), counts, [INK], notes),
        ],
        [Key("rows in this step", values=[f"{n:,}" for n in run.n_changed])],
        topic=topics.PROGRESS,
    )
