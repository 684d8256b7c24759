"""The chart of the rows' margins, and the parts that a method's own such chart can use."""

import numpy as np

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.data.split import Split
from wsl_core.runs.metrics import Histograms, bins_of, round_up
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import topics
from wsl_core.scenes.charts.palette import GREY, INK
from wsl_core.scenes.player.layers import Bars, Cells, Layer, Moving, Rule, Ticks
from wsl_core.scenes.player.scene import Axis, Key, Panel

_BLANK = "\u2007" * 4  # holds the room of a label that changes from step to step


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
        Axis((-1.1, 1.1), "margin", across.tolist(), [_BLANK] * 5, zero_line=True, fixed=True),
        Axis((0, 1.12), "rows", up.tolist(), [_BLANK] * 3, grid=True, fixed=True),
        [
            *bars(histograms, shown, tallest),
            cells(histograms, of_rows / units[:, None], exist),
            *rules,
            Ticks("x", across, Moving(units[:, None])),
            Ticks("y", up, Moving(tallest)),
        ],
        keys(run.problem.split),
        first_frame=int(np.argmax(shown >= 0)),
        topic=topics.MARGINS,
    )


def bars(histograms: Histograms, index: Ints, unit: Floats | float = 1) -> list[Layer]:
    """Wrong labels at the bottom, where a few can still be seen."""
    left, right = histograms.edges[:-1], histograms.edges[1:]
    wrong, total = Moving(histograms.wrong / unit, index), Moving(histograms.total / unit, index)
    return [
        Bars(left, right, np.zeros(len(left)), wrong, [INK]),
        Bars(left, right, wrong, total, [GREY]),
    ]


def cells(histograms: Histograms, of_rows: Floats, exist: Bools) -> Cells:
    """From the shown rows' margins at each frame, in the histograms' unit."""
    edges = histograms.edges.tolist()
    frames = np.where(exist, np.arange(len(exist)), -1)
    bins = Moving(bins_of(of_rows, edges[0], edges[-1]), frames)
    return Cells(bins, origin=(edges[0], 0), size=(edges[1] - edges[0], 1))


def keys(split: Split) -> list[Key]:
    if split.truth is None:
        return []
    right = "rightly labelled" if split.truth.min() >= 0 else "right, or truth unknown"
    return [Key(right, "square", GREY), Key("wrongly labelled", "square", INK)]
