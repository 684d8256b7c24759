"""The panels that show how a run is going."""

import numpy as np

from wsl_core.core.arrays import Floats
from wsl_core.runs.metrics import round_up
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import figures, panels, topics
from wsl_core.scenes.charts.palette import INK
from wsl_core.scenes.charts.panels import Series
from wsl_core.scenes.player.layers import Cursor, Moving, Rule, Ticks
from wsl_core.scenes.player.scene import Key, Panel


def margins(run: Run, loss_ends_at_1: bool = False) -> Panel | None:
    if run.margins is None:
        return None
    of_rows, histograms, units, exist = run.margins
    shown = np.where(exist, np.arange(len(units)), -1)
    tallest = round_up(histograms.total.max(axis=1)[:, None].clip(min=4))
    rules = [Rule(Moving(1 / units[:, None], shown), "no loss from 1")] if loss_ends_at_1 else []
    across, up = np.linspace(-1, 1, 5), np.linspace(0, 1, 3)
    return Panel(
        "margins",
        "Margins",
        "A row's margin is its label's score minus the best other score. Below 0 the model doubts "
        "the label. Both axes follow the step, and the outer bars take the rows beyond. "
        "Drag over bars to light their rows.",
        figures.figure(
            _blank_axis("margin", across, [-1.1, 1.1]) | {"zeroline": True},
            _blank_axis("rows", up, [0, 1.12]),
        ),
        [
            *panels.margin_bars(histograms, shown, tallest),
            panels.margin_cells(histograms, of_rows / units[:, None], exist),
            *rules,
            Ticks("x", across, Moving(units[:, None])),
            Ticks("y", up, Moving(tallest)),
        ],
        panels.margin_keys(run.problem.split),
        first_frame=int(np.argmax(shown >= 0)),
        topic=topics.MARGINS,
    )


def _blank_axis(title: str, ticks: Floats, limits: list[float]) -> figures.Axis:
    """The player writes the tick labels, so blank ones only hold their room."""
    blanks = ["\u2007" * 4] * len(ticks)
    return figures.titled(title, range=limits, tickvals=ticks, ticktext=blanks, fixedrange=True)


def objective(run: Run) -> Panel | None:
    if np.isnan(run.objective).all():
        return None
    series = Series("objective", run.objective)
    help = "The number that the method is trying to improve, as it reports it at each step."
    return over_steps(run, "objective", "Objective", help, {}, [series.trace()], [series.key()])


def changes(run: Run) -> Panel:
    steps = np.flatnonzero(run.n_changed)
    bars = figures.trace(
        "bar",
        x=steps.tolist(),
        y=run.n_changed[steps].tolist(),
        width=1.2,
        marker={"color": INK},
        hover="{y} rows at step {x}",
    )
    return over_steps(
        run,
        "changes",
        "Labels changed",
        "How many rows each step moved to another class, on a logarithmic axis.",
        figures.log_axis(0.7, max(run.n_changed.max(), 10)),
        [bars],
        [Key("rows in this step", values=[f"{n:,}" for n in run.n_changed])],
    )


def over_steps(
    run: Run,
    name: str,
    title: str,
    help: str,
    y: figures.Axis,
    traces: list[figures.Trace],
    keys: list[Key],
) -> Panel:
    figure = figures.figure(figures.steps_axis(run.n_frames - 1), y, traces)
    cursor = Cursor(np.arange(run.n_frames))
    return Panel(name, title, help, figure, [cursor], keys, topic=topics.PROGRESS)
