"""A recorded run of any method. A *frame* is one of the steps that the player shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.steps import Scorer
from wsl_core.runs import metrics, truth
from wsl_core.runs.history import LabelHistory
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.plane import Plane, ScoreField
from wsl_core.runs.problem import Problem
from wsl_core.runs.report import Report
from wsl_core.runs.wheel import Wheel


class Frame(NamedTuple):
    """A step without its arrays."""

    kind: str
    stage: int | str | None
    caption: str
    objective: float  # or NaN


class Margins(NamedTuple):
    """A row's margin is its label's score minus the best other. Each has an entry a frame."""

    of_shown_rows: Floats
    # Margins can grow a millionfold in one run, so each frame is binned in a unit of its own.
    histograms: metrics.Histograms
    units: Floats
    exist: Bools  # not before the first scores, nor while all scores are zero


@dataclass(frozen=True, eq=False)
class Run:
    """An array over rows holds the `shown` ones, which the player draws. Every count, share and
    histogram is over all rows. Whatever needs the truth is None without it.
    """

    problem: Problem
    model: Any  # fitted
    frames: list[Frame]
    history: LabelHistory
    shown: Ints
    plane: Plane
    score_field: ScoreField | None  # None for a projection
    margins: Margins | None
    measures: dict[str, Floats]  # against the truth, at each frame; NaN where there is no model
    last_scores: Floats | None  # (all rows, classes)
    last_scorer: Scorer | None
    details: Any  # what the method's own watch kept
    first_change: int  # the frame from which a change of label counts as one
    wheel: Wheel | None = None  # None without scores or probabilities

    @cached_property
    def labelling(self) -> Labelling:
        ending = self.history.last, self.last_scores, self.last_scorer
        return Labelling(self.problem, self.model, *ending)

    @property
    def report(self) -> Report:
        return self.labelling.report

    @property
    def n_frames(self) -> int:
        return len(self.frames)

    @property
    def n_classes(self) -> int:
        return len(self.problem.classes)

    @property
    def is_sampled(self) -> bool:
        return len(self.shown) < len(self.problem.X)

    @property
    def place_of_row(self) -> Ints:
        """Where each training row is among the shown ones, or −1."""
        places = np.full(len(self.problem.X), -1)
        places[self.shown] = np.arange(len(self.shown))
        return places

    @property
    def candidates(self) -> Bools:
        return self.problem.candidates[self.shown]

    @property
    def labels(self) -> Ints:
        """(frames, rows)."""
        return self.history.of_rows(self.shown)

    @property
    def n_changed(self) -> Ints:
        return self.history.n_changed

    @property
    def times_changed(self) -> Ints:
        """For every training row."""
        return self.history.times_changed(self.first_change)

    @property
    def objective(self) -> Floats:
        return np.array([frame.objective for frame in self.frames])

    @property
    def truth(self) -> Ints | None:
        known = self.problem.split.truth
        return None if known is None else known[self.shown]

    @property
    def training_accuracy(self) -> Floats | None:
        return self.measures.get("training_accuracy")

    @property
    def test_accuracy(self) -> Floats | None:
        return self.measures.get("test_accuracy")

    @property
    def mistakes(self) -> Bools:
        return truth.mistakes(self.labels, self.truth)

    @property
    def assigned_counts(self) -> Ints:
        """(labellings, classes)."""
        labellings = self.history.labellings()
        return np.array([np.bincount(now, minlength=self.n_classes) for now in labellings])

    @property
    def confusion(self) -> Ints | None:
        """(labellings, true class, label), over the rows whose truth is one of the classes."""
        if (known := self.problem.split.truth) is None:
            return None
        rows = (known >= 0) & (known < self.n_classes) & self.problem.scored_rows
        return np.array(
            [
                metrics.cross_counts(known[rows], now[rows], self.n_classes)
                for now in self.history.labellings()
            ]
        )

    @property
    def moves(self) -> Ints:
        """(labellings, label before, label after), for the rows that changed on the way to each."""
        counts = [
            metrics.cross_counts(change.before, change.after, self.n_classes)
            for change in self.history.changes
        ]
        return np.array([np.zeros((self.n_classes, self.n_classes), dtype=np.int32), *counts])

    @property
    def raster_groups(self) -> Ints:
        """Each row's true class, and one more group for the rest; or else its last label."""
        if (known := self.truth) is None:
            return self.history.last[self.shown]
        return np.where(known < 0, self.n_classes, np.minimum(known, self.n_classes))

    @property
    def raster_order(self) -> Ints:
        """Rows by group, and within it so that like histories lie together."""
        distinct = np.unique(self.history.labelling_of_frame, return_index=True)[1]
        return np.lexsort([*self.labels[distinct], self.raster_groups])
