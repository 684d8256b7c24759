"""M3PL's own charts, on how the annealing is going."""

import numpy as np

from wsl_core.runs.run import Run
from wsl_core.scenes.charts import figures
from wsl_core.scenes.charts.palette import GREY
from wsl_core.scenes.charts.panels import Series
from wsl_core.scenes.charts.series_panels import over_steps
from wsl_core.scenes.player.scene import Panel


def annealing(run: Run) -> Panel:
    series = [Series("C", run.details.C, GREY), Series("objective", run.objective)]
    values = [each.values for each in series]
    return over_steps(
        run,
        "annealing",
        "Annealing: C and the objective",
        "C is the trust in the labels; raising it slowly is called annealing. The objective is "
        "what each step lowers. It rises with C, and "
        "never rises while C stays the same.",
        figures.log_axis(float(np.nanmin(values)), float(np.nanmax(values))),
        [each.trace() for each in series],
        [each.key() for each in series],
    )


def relative_objective(run: Run) -> Panel:
    series = Series("objective ÷ (C × rows)", run.details.relative_objective)
    return over_steps(
        run,
        "relative-objective",
        "Progress",
        "The objective without the growth of C. All-zero weights score 1, and no step raises it.",
        {},
        [series.trace()],
        [series.key()],
    )
