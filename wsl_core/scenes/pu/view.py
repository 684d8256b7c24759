"""The charts that every method for positive and unlabelled data has."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from wsl_core.core import words
from wsl_core.core.arrays import Bools, Ints
from wsl_core.pu.problem import PUProblem
from wsl_core.scenes.charts import axes, label_panels, points_panel, series_panels, topics, wheels
from wsl_core.scenes.charts.margin_panel import margins
from wsl_core.scenes.charts.palette import CLASS_COLOURS, GREY, INK, LABELLED_POSITIVE, Style
from wsl_core.scenes.charts.view import View
from wsl_core.scenes.player.layers import Bars, Labels, Layer
from wsl_core.scenes.player.scene import Axis, Key, Panel

NEGATIVE = Style("negative", CLASS_COLOURS[1], "triangle")
POSITIVE = Style("positive", CLASS_COLOURS[0], "circle")

_ACCURACIES = (
    ("training_accuracy", "unlabelled rows", INK, "line"),
    ("test_accuracy", "test", GREY, "line"),
)
_RANKINGS = (
    ("training_average_precision", "average precision", INK, "line"),
    ("test_average_precision", "on test rows", GREY, "line"),
    ("training_top_precision", "precision in the top k", INK, "dot"),
    ("test_top_precision", "on test rows", GREY, "dot"),
)


class PUView(View):
    @property
    def problem(self) -> PUProblem:
        return cast(PUProblem, self.run.problem)

    @property
    def labelled(self) -> Bools:
        return self.problem.labelled[self.run.shown]

    def panels(self) -> list[Panel | None]:
        return [
            self.points(),
            self.wheel(),
            self.raster(),
            self.accuracy(),
            self.ranking(),
            self.estimates(),
            margins(self.run),
            label_panels.confusion(self.run),
            *self.over_time(),
        ]

    def points(self, under: Sequence[Layer] = (), help: str = "") -> Panel:
        styles = self.styles()
        help = help or "An unlabelled row's colour and shape are its current label."
        in_legend = [*styles[2::-1], *styles[3:]]
        return points_panel.points(self.run, help, under, self.row_styles(), in_legend)

    def wheel(self) -> Panel | None:
        lanes, truth = {"labelled positives": self.labelled}, self.run.truth
        if truth is not None:
            lanes |= {"hidden positives": truth == 1, "true negatives": truth == 0}
        ends = NEGATIVE.name, POSITIVE.name
        return wheels.line(self.run, self.row_styles(), ends, lanes, "unlabelled rows")

    def accuracy(self) -> Panel | None:
        help = (
            "The current labels of the unlabelled rows, and the classifier on held-out rows, if "
            "there are any. The method sees neither. With a rare class, finding nothing scores "
            "well here, so look at the ranking too."
        )
        series, prior = series_panels.measured(self.run, _ACCURACIES), self.problem.true_prior
        levels = {} if prior is None or prior >= 0.5 else {"finding nothing": 1 - prior}
        return series_panels.shares("accuracy", "Accuracy", help, series, levels)

    def ranking(self) -> Panel | None:
        help = (
            "How well the scores put the hidden positives first. With k of them, precision in the "
            "top k is the share of the k best-scoring rows that are positive. Average precision "
            "averages that share over the places of all the positives. Chance is the true prior."
        )
        series, prior = series_panels.measured(self.run, _RANKINGS), self.problem.true_prior
        return series_panels.shares("ranking", "Ranking", help, series, {"chance": prior or 0})

    def priors(self) -> tuple[dict[str, float], str]:
        """By name, and the name of the one that the classifier used."""
        report = self.run.report
        name = "given" if report.prior_was_given else "estimated"
        return ({} if report.prior is None else {name: report.prior}), name

    def estimates(self, help: str = "") -> Panel | None:
        priors, used = self.priors()
        if not priors:
            return None
        if self.problem.true_prior is not None:
            priors["truth"] = self.problem.true_prior
        values, lines = np.array([*priors.values()]), np.arange(len(priors))
        colours = [INK if name == used else GREY for name in priors]
        return Panel(
            "estimates",
            "Final estimates of the prior",
            f"The prior is the share of positives among the unlabelled rows. {help}".strip(),
            Axis((0, 1.3), ticks=[0, 0.5, 1], percent=True, fixed=True),
            axes.named(list(priors)),
            [
                Bars(0 * values, values, lines + 0.28, lines - 0.28, colours),
                Labels(values, lines, list(map(words.percent, values)), [(1, 0)] * len(lines), 4),
            ],
            [Key("used by the classifier", "square")],
            topic=topics.PRIOR,
        )

    @classmethod
    def class_styles(cls, names: tuple[str, ...]) -> Sequence[Style]:
        return NEGATIVE, POSITIVE

    def styles(self) -> Sequence[Style]:
        return NEGATIVE, POSITIVE, LABELLED_POSITIVE

    def row_styles(self) -> Ints:
        return np.where(self.labelled, self.styles().index(LABELLED_POSITIVE), self.run.labels)

    def row_facts(self) -> list[str]:
        return ["labelled" if labelled else "unlabelled" for labelled in self.labelled]
