"""The chart of a crowd: each annotator's confusion table, and how reliable they are."""

from collections.abc import Sequence

import numpy as np

from wsl_core.core import text, words
from wsl_core.core.arrays import Floats
from wsl_core.partial_label.annotations import Annotations
from wsl_core.runs.beliefs import Beliefs
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import axes, topics
from wsl_core.scenes.charts.palette import GREY, INK, Style
from wsl_core.scenes.player.layers import Bars, Layer, Moving
from wsl_core.scenes.player.scene import Axis, Key, Panel

_MOST_ANNOTATORS, _MOST_BLOCKS = 400, 4000
# Of the way from what their habits get right by chance to being always right.
_LEAST_USEFUL = 0.15
_THINNEST = 0.02  # of a block
_BLOCK, _HALF_LINE = 0.92, 0.42
# The tables take the x-axis from 0 to 1, and the reliabilities this stretch of it.
_BAR_START, _BAR_LENGTH = 1.05, 0.45
_END = _BAR_START + _BAR_LENGTH
_PALE = "#E8A0A8"


def annotators(run: Run, crowd: Annotations, styles: Sequence[Style]) -> Panel | None:
    if (
        not isinstance(run.details, Beliefs)
        or (probabilities := run.labelling.probabilities) is None
    ):
        return None
    reliabilities = np.array([step["reliabilities"] for step in run.details.steps])
    last, n_answers = reliabilities[-1], np.bincount(crowd.annotators)
    by_chance = crowd.shares(probabilities.mean(axis=0)[crowd.labels])
    is_idle = last - by_chance < _LEAST_USEFUL * (1 - by_chance)
    most = min(_MOST_ANNOTATORS, _MOST_BLOCKS // run.n_classes)
    by_work = np.argsort(-n_answers, kind="stable")
    drawn = by_work[:most]
    drawn = drawn[np.lexsort([-last[drawn], is_idle[drawn]])]
    lines = np.arange(len(drawn))

    def across(shares: Floats) -> Floats:
        return _BAR_START + _BAR_LENGTH * shares[..., drawn]

    about = [
        f"{crowd.names[n]}: {words.counted(n_answers[n], 'answer')}, {last[n]:.0%} seem right"
        + ("; adds nothing" if is_idle[n] else "")
        for n in drawn
    ]
    ends = lines + _HALF_LINE, lines - _HALF_LINE
    colours = np.where(is_idle[drawn], _PALE, GREY).tolist()
    names = [text.shortened(str(name), 14) for name in crowd.names[drawn]]
    idle = f"add nothing: {is_idle.sum():,} of {len(last):,}"
    if len(lines) > axes.MOST_NAMES and is_idle.any():  # the axis has no room for their names
        busiest = crowd.names[by_work[is_idle[by_work]][:3]]
        idle += f"; the busiest: {', '.join(text.shortened(str(name), 14) for name in busiest)}"
    return Panel(
        "annotators",
        "Each annotator's confusion table",
        "A line is an annotator. Each block holds the items that end in one class, coloured by "
        "what this annotator answered. If the blocks look alike, they did not look at the items. "
        "On the right is the share of their answers that seem right. Point at a line for more.",
        _classes_axis(styles[: run.n_classes]),
        _lines_axis(names, len(last)),
        [
            *_tables(crowd.tables(probabilities, drawn), styles),
            Bars(0 * lines, np.full(len(lines), _END), *ends, ["transparent"], about),
            Bars(np.full(len(lines), _BAR_START), Moving(across(reliabilities)), *ends, colours),
            Bars(across(by_chance), across(by_chance) + 0.012, *ends, [INK]),
        ],
        [
            Key("by chance", "tick"),
            Key(idle, "square", _PALE),
        ],
        size="tall",
        topic=topics.ANNOTATORS,
    )


def _tables(tables: Floats, styles: Sequence[Style]) -> list[Layer]:
    """A layer for each answer. A block stays empty where the annotator met no item of its class."""
    totals = tables.sum(axis=1, keepdims=True)
    shares = tables * (totals >= 0.5) / totals.clip(0.5)
    n_classes = tables.shape[1]
    rights = (np.arange(n_classes) + _BLOCK * shares.cumsum(axis=1)) / n_classes
    lefts = rights - _BLOCK * shares / n_classes
    layers: list[Layer] = []
    for label, style in enumerate(styles[:n_classes]):
        lines, blocks = np.nonzero(shares[:, label] > _THINNEST)
        sides = lefts[lines, label, blocks], rights[lines, label, blocks]
        layers.append(Bars(*sides, lines + _HALF_LINE, lines - _HALF_LINE, [style.colour]))
    return layers


def _classes_axis(styles: Sequence[Style]) -> Axis:
    room = 24 // len(styles)  # in letters
    named = list(enumerate(styles)) if room > 1 else []
    ticks = [(n + _BLOCK / 2) / len(styles) for n, _ in named] + [_BAR_START + _BAR_LENGTH / 2]
    labels = [text.shortened(style.name, room) for _, style in named] + ["reliability"]
    return Axis((0, _END), "answers, by the item's class", ticks, labels, fixed=True)


def _lines_axis(names: list[str], n_in_all: int) -> Axis:
    if len(names) <= axes.MOST_NAMES:
        return axes.named(names)
    some = "" if len(names) == n_in_all else f"the {len(names)} busiest of "
    return Axis((len(names) - 0.5, -0.5), f"{some}{n_in_all:,} annotators", ticks=())
