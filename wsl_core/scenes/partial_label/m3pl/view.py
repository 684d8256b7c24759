"""How a run of M3PL is shown."""

import numpy as np

from wsl_core.core import words
from wsl_core.partial_label.m3pl.watch import StepSummary
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import axes, label_panels, series_panels
from wsl_core.scenes.charts.margin_panel import margins
from wsl_core.scenes.charts.palette import GREY
from wsl_core.scenes.charts.series_panels import Series, over_steps
from wsl_core.scenes.partial_label.m3pl.maths import maths
from wsl_core.scenes.partial_label.view import PartialLabelView
from wsl_core.scenes.player.maths import Maths
from wsl_core.scenes.player.scene import Panel, StageMark


class M3PLView(PartialLabelView):
    def panels(self) -> list[Panel | None]:
        run = self.run
        return [
            self.points(),
            self.wheel(),
            self.raster(),
            self.accuracy(),
            margins(run, loss_ends_at_1=True),
            label_panels.flows(run),
            label_panels.confusion(run),
            label_panels.class_sizes(run, self.styles(), run.model.quotas_),
            _annealing(run),
            _progress(run),
            series_panels.changes(run),
        ]

    def caps(self) -> dict[str, float]:
        cap = self.run.details.accuracy_cap
        own = {} if cap is None or cap == 1 else {"best possible while quotas hold": cap}
        return own | super().caps()

    def maths(self) -> Maths:
        return maths(self.run)

    def captions(self) -> list[str]:
        steps, is_random = self.run.details.steps, self.run.model.start == "random"
        pick = "at random" if is_random else "by a rough fit to all candidates"
        start = f"Each row starts with one of its candidates as its label, picked {pick}."
        if steps[0].quotas_hold:
            start += " Each class gets as many rows as it is thought to have, which is its quota."
        return [start, *map(_caption, steps, [None, *steps])]

    def stages(self) -> list[StageMark]:
        _, *stages = super().stages()
        released = [stages.pop()] if self.run.model.quotas == "released" else []
        return [
            StageMark(0, "Start"),
            *(
                StageMark(each.frame, f"Stage {n} of {len(stages)}")
                for n, each in enumerate(stages, 1)
            ),
            *(StageMark(each.frame, "Quotas released") for each in released),
        ]


def _annealing(run: Run) -> Panel:
    series = [Series("C", run.details.C, GREY), Series("objective", run.objective)]
    values = [each.values for each in series]
    help = (
        "C is the trust in the labels; raising it slowly is called annealing. The objective is "
        "what each step lowers. It rises with C, and never rises while C stays the same."
    )
    y = axes.log(float(np.nanmin(values)), float(np.nanmax(values)))
    return over_steps("annealing", "Annealing: C and the objective", help, series, y)


def _progress(run: Run) -> Panel:
    series = Series("objective ÷ (C × rows)", run.details.relative_objective)
    help = "The objective without the growth of C. All-zero weights score 1, and no step raises it."
    return over_steps(
        "relative-objective", "Progress", help, [series], axes.spanning(series.values)
    )


def _caption(step: StepSummary, previous: StepSummary | None) -> str:
    trust = f"C = {words.number(step.C)}"
    if step.kind == "labels":
        return f"With trust in the labels at {trust}, {_moves(step)}"
    if step.norm == 0:
        return (
            f"With trust in the labels at {trust}, they are too mixed to learn from: a classifier "
            "that scores every class 0 is within 0.1% of the best."
        )
    if previous is None:
        return f"A classifier is fitted to those labels. Its trust in them starts at {trust}."
    opening = f"With trust in the labels at {trust},"
    if step.C > previous.C:
        opening = f"Trust in the labels rises to {trust}, and"
    if step.model == previous.model:
        return f"{opening} no better classifier is found, so the last one stays."
    return f"{opening} the classifier is fitted again."


def _moves(step: StepSummary) -> str:
    if not step.n_changed:
        return "no change of label would suit the classifier better."
    rows = words.counted(step.n_changed, "row")
    if step.norm == 0:
        return f"the classifier scores all classes alike, so a rough fit relabels {rows}."
    return f"relabelling {rows} suits the classifier better."
