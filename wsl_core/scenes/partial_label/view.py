"""The charts that every method for partial labels has."""

from itertools import compress
from typing import cast

import numpy as np

from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.scenes.charts import label_panels, panels, series_panels, wheels
from wsl_core.scenes.charts.palette import GREY, INK
from wsl_core.scenes.charts.view import View
from wsl_core.scenes.player.layers import Moving, Points, Rings, Toggle
from wsl_core.scenes.player.scene import Panel

_MOST_ROWS_WITH_RINGS = 1000
_ACCURACIES = (
    ("training_accuracy", "labels", INK, "line"),
    ("best_candidate_accuracy", "classifier's picks", INK, "dot"),
    ("test_accuracy", "test", GREY, "line"),
)


class PartialLabelView(View):
    def panels(self) -> list[Panel | None]:
        run = self.run
        return [
            self.points(),
            self.wheel(),
            self.raster(),
            self.accuracy(),
            series_panels.margins(run),
            label_panels.flows(run) if run.n_changed.any() else None,
            label_panels.confusion(run),
            label_panels.class_sizes(run, self.styles()),
            *self.over_time(),
        ]

    def points(self) -> Panel:
        run = self.run
        x, y = run.plane.points.T
        candidates = Toggle("candidates", "ring", on=len(x) <= _MOST_ROWS_WITH_RINGS)
        layers = [
            *panels.region_layers(run.score_field),
            Rings(x, y, run.candidates, toggle=candidates),
            Points(x, y, Moving(run.labels), np.arange(len(x))),
            *panels.row_marks(run),
        ]
        help = (
            "A point's colour and shape are its current label. The ring around an ambiguous row "
            "has one arc for each candidate."
        )
        return panels.points(run, help, layers, self.styles())

    def wheel(self) -> Panel | None:
        run = self.run
        if run.n_classes > 2:
            return wheels.wheel(run, self.styles())
        lanes = {"ambiguous rows": run.candidates.sum(axis=1) > 1}
        return wheels.line(run, self.row_styles(), run.problem.split.class_names, lanes, "others")

    def accuracy(self) -> Panel | None:
        help = (
            "How many of the current labels are right; how many would be if each row took the "
            "candidate that the classifier scores highest; and, as “test”, how many new rows the "
            "classifier gets right. No labels can pass a dashed line. The method sees none of this."
        )
        series = panels.measured(self.run, _ACCURACIES)
        return panels.shares("accuracy", "Accuracy", help, series, self.caps())

    def caps(self) -> dict[str, float]:
        n_unlisted, ceiling = cast(PartialLabelProblem, self.run.problem).rows_without_their_truth()
        return {"best possible from the candidates": ceiling} if n_unlisted else {}

    def row_facts(self) -> list[str]:
        names = self.run.problem.split.class_names
        return [
            f"candidates {', '.join(compress(names, candidates))}"
            for candidates in self.run.candidates.tolist()
        ]
