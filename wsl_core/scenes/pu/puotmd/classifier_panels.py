"""PUOTMD's own charts on its classifier."""

import numpy as np

from wsl_core.core import words
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import margin_panel, topics
from wsl_core.scenes.charts.palette import BAND, GREY, INK
from wsl_core.scenes.charts.series_panels import Series, over_steps
from wsl_core.scenes.player.layers import Band, Moving, Rule
from wsl_core.scenes.player.scene import Axis, Key, Panel


def margins(run: Run) -> Panel:
    histograms = run.details.margin_histograms
    mean, variance = run.details.margin_moments()
    assert run.margins is not None
    low, high = 1 - run.model.theta, 1 + run.model.theta
    free = f"from {low:g} to {high:g}" if low < high else "at 1"
    if not run.model.mu:
        free, high = f"from {low:g} up", max(high, float(histograms.edges[-1]))
    return Panel(
        "margins",
        "Margins",
        "A row's margin is its label, as ±1, times its score. A margin costs nothing in the grey "
        "band, and more the further outside it lies, which keeps the mean high and the variance "
        "low. Drag over bars to light their rows.",
        Axis((histograms.edges[0], histograms.edges[-1]), "margin", fixed=True),
        Axis((0, 1.15 * histograms.total.max()), "rows", grid=True, fixed=True),
        [
            Band(np.array([low, high])),
            *margin_panel.bars(histograms, run.details.step_of_frame),
            margin_panel.cells(histograms, run.margins.of_shown_rows, run.margins.exist),
            Rule(
                Moving(mean[run.details.prior_frame + 1 :, None], run.details.step_of_frame), "mean"
            ),
        ],
        [
            *margin_panel.keys(run.problem.split),
            Key(f"costs nothing {free}", "square", BAND),
            Key("mean", values=[words.number(value) for value in mean]),
            Key("variance", values=[words.number(value) for value in variance]),
        ],
        first_frame=run.details.prior_frame + 1,
        topic=topics.MARGINS,
    )


def terms(run: Run) -> Panel:
    norm, loss, roughness, mismatch = run.details.terms.T
    series = [
        Series("total", run.details.terms.sum(axis=1)),
        Series("loss", loss, GREY),
        Series("weights", norm, INK, "dash"),
        Series("roughness", roughness, INK, "dot"),
        Series("mismatch", mismatch, GREY, "dot"),
    ]
    help = (
        "Loss is the margins' loss; weights is ½‖w‖²; roughness is how much the smoothed labels "
        "differ between neighbours; mismatch is their distance from the labels. "
        "No step raises the total."
    )
    first = run.details.prior_frame + 1
    return over_steps("terms", "The objective's terms", help, series, None, topics.MARGINS, first)
