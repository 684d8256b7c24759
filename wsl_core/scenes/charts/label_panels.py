"""The panels that show which rows have which class."""

from collections.abc import Sequence

import numpy as np

from wsl_core.core import text
from wsl_core.core.arrays import Ints
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import axes, topics
from wsl_core.scenes.charts.palette import Style
from wsl_core.scenes.charts.wheels import names_around
from wsl_core.scenes.player.layers import (
    Bars,
    Cells,
    Cursor,
    Flows,
    Levels,
    Matrix,
    Moving,
    Raster,
    Symbols,
)
from wsl_core.scenes.player.scene import Axis, Key, Panel


def raster(run: Run, styles: Sequence[Style]) -> Panel:
    n_frames, n_rows = run.labels.shape
    order, counts = run.raster_order, np.bincount(run.raster_groups)
    grouping = "final label" if run.problem.split.truth is None else "true class"
    # Labels of small classes would land on each other, so the larger classes go first.
    middles: dict[int, float] = {}
    for label in np.argsort(-counts, kind="stable").tolist():
        middle = float(counts[:label].sum() + counts[label] / 2)
        if counts[label] and all(abs(middle - taken) > n_rows / 12 for taken in middles.values()):
            middles[label] = middle
    names = [[*_names(run), "other"][label] for label in middles]
    colours = [style.colour for style in styles]
    dividers = np.cumsum(counts)[:-1] if run.n_classes <= axes.MOST_NAMES else np.empty(0)
    extent = (-0.5, n_frames - 0.5, 0, n_rows)
    return Panel(
        "raster",
        f"Every {'sampled ' if run.is_sampled else ''}row's label at every step",
        f"One line a row, grouped by {grouping}. A solid band means that the class is resolved. "
        "Click to go to that row and step.",
        axes.steps(n_frames - 1),
        Axis((n_rows, 0), grouping, list(middles.values()), names),
        [
            Raster(run.labels.T[order], n_frames, extent, colours, order),
            Levels(dividers, "white", "line", 1),
            Cursor(np.arange(n_frames)),
        ],
        topic=topics.ASSIGNMENT,
    )


def flows(run: Run) -> Panel:
    angles = np.pi / 2 - 2 * np.pi * (np.arange(run.n_classes) + 0.5) / run.n_classes
    x, y = np.cos(angles), np.sin(angles)
    class_names = run.problem.split.class_names
    names = names_around(class_names, x, y, axes.MOST_NAMES, gap=10)  # clear of the nodes
    longest = min(12, max(map(len, class_names)))
    across, up = 1.15 + 0.08 * longest, 1.2 + 0.02 * longest
    moves, index = run.moves, run.history.labelling_of_frame
    now = Moving(moves, np.where(run.n_changed > 0, index, 0))
    return Panel(
        "flows",
        "Flow between classes",
        "An arrow counts the rows that left one class for another, and has the colour of where "
        "they went. Solid arrows are this step's; pale ones add up all steps so far. "
        "Of each kind, the 30 largest are drawn.",
        axes.hidden(-across, across),
        axes.hidden(-up, up),
        [Flows(x, y, now, Moving(moves.cumsum(axis=0, dtype=np.int32), index)), names],
        [
            Key("moves in this step", values=[f"{n:,}" for n in run.n_changed]),
            Key("so far (pale)", values=[f"{n:,}" for n in run.n_changed.cumsum()]),
        ],
        topic=topics.ASSIGNMENT,
    )


def confusion(run: Run) -> Panel | None:
    if (counts := run.confusion) is None or (truth := run.truth) is None:
        return None
    is_counted = run.problem.scored_rows[run.shown] & (truth < run.n_classes)
    names = short = _names(run)
    if len(names) > axes.MOST_NAMES:
        short = [""] * len(names)
    elif sum(map(len, names)) > max(28, 2 * len(names)):  # too long to stand side by side
        short = [str(number + 1) for number in range(len(names))]
        names = [f"{name} ({number})" for name, number in zip(names, short, strict=True)]
    return Panel(
        "confusion",
        "Confusion matrix",
        "Training rows by true class and current label. The diagonal is right. Point at a cell "
        "for its count, and click or drag to light its rows.",
        axes.named(short, "current label", downward=False),
        axes.named(names, "true class"),
        [
            Matrix(Moving(counts, run.history.labelling_of_frame)),
            Cells(Moving(run.labels), np.where(is_counted, truth, -1)),
        ],
        topic=topics.ACCURACY,
    )


def class_sizes(run: Run, styles: Sequence[Style], quotas: Ints | None = None) -> Panel:
    places, assigned = np.arange(run.n_classes), run.assigned_counts
    size = np.clip(65 / run.n_classes, 3, 10) if run.n_classes <= axes.MOST_NAMES else 1.5
    kinds = [("true count", run.problem.split.class_counts, "diamond"), ("quota", quotas, "tick")]
    targets = [(name, counts, glyph) for name, counts, glyph in kinds if counts is not None]
    most = max([assigned.max(), *(counts.max() for _, counts, _ in targets)])
    radii = {"diamond": max(0.45 * size, min(size, 2.5)), "tick": size}
    colours = [style.colour for style in styles]
    lengths = Moving(assigned, run.history.labelling_of_frame)
    help = "Bars count the rows that have each label."
    if quotas is not None:
        help += (
            " A quota is the number of rows that a class must get, as estimated from the "
            "candidates. Where quotas miss the true counts, some rows must get a wrong label."
        )
    return Panel(
        "quotas",
        "Class sizes",
        help,
        Axis((0, 1.07 * most), "rows assigned", grid=True, fixed=True),
        axes.named(_names(run, at_most=16)),
        [
            Bars(np.zeros(run.n_classes), lengths, places + 0.3, places - 0.3, colours),
            *(
                Symbols(counts, places, glyph, radii[glyph], name)
                for name, counts, glyph in targets
            ),
            Cells(lines=Moving(run.labels)),
        ],
        [Key(name, glyph) for name, _, glyph in targets],
        topic=topics.SIZES,
    )


def _names(run: Run, at_most: int = 24) -> list[str]:
    return [text.shortened(name, at_most) for name in run.problem.split.class_names]
