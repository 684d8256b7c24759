"""The charts that every method for partial labels has."""

from collections.abc import Sequence
from typing import cast

from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.scenes.charts import contents, label_panels, points_panel, series_panels, wheels
from wsl_core.scenes.charts.margin_panel import margins
from wsl_core.scenes.charts.palette import GREY, INK, Style, along_a_ramp
from wsl_core.scenes.charts.view import View
from wsl_core.scenes.partial_label.annotators import annotators
from wsl_core.scenes.player.layers import Rings, Toggle
from wsl_core.scenes.player.scene import Contents, Panel

_MOST_ROWS_WITH_RINGS = 1000
_ACCURACIES = (
    ("training_accuracy", "labels", INK, "line"),
    ("best_candidate_accuracy", "classifier's picks", INK, "dot"),
    ("test_accuracy", "test", GREY, "line"),
)


class PartialLabelView(View):
    @property
    def problem(self) -> PartialLabelProblem:
        return cast(PartialLabelProblem, self.run.problem)

    def panels(self) -> list[Panel | None]:
        run = self.run
        return [
            self.points(),
            self.wheel(),
            self.annotators(),
            self.raster(),
            self.accuracy(),
            margins(run),
            label_panels.flows(run) if run.n_changed.any() else None,
            label_panels.confusion(run),
            label_panels.class_sizes(run, self.styles()),
            *self.over_time(),
        ]

    def styles(self) -> Sequence[Style]:
        styles, wheel = super().styles(), self.run.wheel
        if not (self.is_alone and wheel and wheel.is_a_line):
            return styles
        return along_a_ramp(styles, wheel.class_places[:, 0] + 1)

    def points(self) -> Panel:
        run = self.run
        if not run.plane.n_features and (wheel := self._wheel()):
            return wheels.as_the_points(run, wheel, self.styles())
        x, y = run.plane.points.T
        candidates = Toggle("candidates", "ring", on=len(x) <= _MOST_ROWS_WITH_RINGS)
        rings = Rings(x, y, run.candidates, toggle=candidates)
        help = (
            "A point's colour and shape are its current label. The ring around an ambiguous row "
            "has one arc for each candidate."
        )
        return points_panel.points(run, help, [rings], run.labels, self.styles())

    def wheel(self) -> Panel | None:
        return self._wheel() if self.run.plane.n_features else None

    def annotators(self) -> Panel | None:
        crowd = self.problem.crowd
        return None if crowd is None else annotators(self.run, crowd, self.styles())

    def _wheel(self) -> Panel | None:
        run = self.run
        if run.n_classes > 2:
            return wheels.wheel(run, self.styles())
        lane, rest = ("disputed", "agreed") if self.problem.crowd else ("ambiguous rows", "others")
        lanes = {lane: run.candidates.sum(axis=1) > 1}
        return wheels.line(run, self.row_styles(), run.problem.split.class_names, lanes, rest)

    def accuracy(self) -> Panel | None:
        help = (
            "How many of the current labels are right; how many would be if each row took the "
            "candidate that the classifier scores highest; and, as “test”, how many new rows the "
            "classifier gets right. No labels can pass a dashed line. The method sees none of this."
        )
        series = series_panels.measured(self.run, _ACCURACIES)
        return series_panels.shares("accuracy", "Accuracy", help, series, self.caps())

    def caps(self) -> dict[str, float]:
        n_unlisted, ceiling = self.problem.rows_without_their_truth()
        return {"best possible from the candidates": ceiling} if n_unlisted else {}

    def row_facts(self) -> list[str]:
        kind = "candidates" if self.problem.crowd is None else "answers"
        return [f"{kind} {', '.join(each)}" for each in self.problem.listings(self.run.shown)]

    def contents(self) -> Contents:
        crowd, names = self.problem.crowd, self.problem.split.class_names
        answers = None if crowd is None else crowd.in_words(self.run.shown, names)
        return contents.of(self.run, answers)
