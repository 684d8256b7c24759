"""PUOTMD's own charts on the transport and the prior."""

import numpy as np

from wsl_core.core import words
from wsl_core.core.arrays import Ints
from wsl_core.runs.run import Run
from wsl_core.scenes.charts import axes, topics
from wsl_core.scenes.charts.palette import GREY, INK, ramp
from wsl_core.scenes.player.layers import Cells, Cursor, Levels, Line, Moving, Points, Raster, Rule
from wsl_core.scenes.player.scene import Axis, Key, Panel
from wsl_core.scenes.pu.view import NEGATIVE, POSITIVE

UNDECIDED = 3  # among the styles
_SHADES = 64
_RAMP = ramp("cividis", _SHADES)


def coupling(run: Run) -> Panel:
    history = run.details.coupling
    n_rows, n_candidates = history.peaks.shape[1], int(history.candidates[-1].sum())
    low, high = 0.5, max(2.0, float(np.quantile(history.blocks[-1], 0.999)))
    shades = np.digitize(history.blocks, np.geomspace(low, high, _SHADES - 1))
    spans = [("≥ σ", 0, n_candidates), ("< σ", n_candidates, n_rows)]
    groups = {name: (first + last) / 2 for name, first, last in spans if last > first}
    return Panel(
        "coupling",
        "The coupling: where each row's mass goes",
        "Each line is an unlabelled row, and shows how it shares out its one unit of mass. Columns "
        "are ordered so that near positives are side by side, and rows by their final main target, "
        "those that end at or above σ first. "
        "A bright diagonal is mass going to a few near positives; a flat field is mass spread "
        "evenly. A large matrix is averaged in blocks.",
        Axis((0, history.n_positives), "labelled positives", ticks=()),
        Axis((n_rows, 0), "unlabelled rows", list(groups.values()), list(groups)),
        [
            Raster(
                Moving(shades, run.details.iteration_of_frame),
                shades.shape[2],
                (0, history.n_positives, 0, n_rows),
                _RAMP,
            ),
            Levels(np.array([n_candidates]), "white", "dot"),
            Cells(lines=run.details.lines(), origin=(0, 0)),
        ],
        [Key(f"{low} to {high:.0f} times an even share", "ramp", ",".join(_RAMP[::9]))],
        topic=topics.COUPLING,
        matters=(0, run.details.n_iterations - 1),
    )


def peaks(run: Run, row_styles: Ints) -> Panel:
    history = run.details.coupling
    peaks, truth = run.details.peaks(), run.truth
    rows = np.argsort(-peaks[-1])[: np.count_nonzero(~run.details.labelled)]  # NaN sorts last
    heights = Moving(peaks[:, rows], run.details.iteration_of_frame)
    if truth is None:
        styles, keys = Moving(row_styles[:, rows]), []
    else:
        styles = Moving(
            np.where(truth < 0, UNDECIDED, truth)[None, rows], np.zeros(run.n_frames, int)
        )
        keys = [
            Key(f"truly {style.name}", style.shape, style.colour) for style in (POSITIVE, NEGATIVE)
        ]
    return Panel(
        "peaks",
        f"Each {'sampled ' if run.is_sampled else ''}row's largest share",
        "A hidden positive sends much of its mass to one near positive, and so rises above σ. "
        "Colours are the true classes if they are known, and else the current labels.",
        Axis((-0.02 * len(rows), 1.02 * len(rows)), "unlabelled rows, by final value"),
        axes.log(history.lowest_threshold, 1.1 * max(history.peaks.max(), history.sigma)),
        [
            Points(np.arange(len(rows)), heights, styles, rows, size=1.2),
            Levels(np.array([history.sigma]), INK, "dash"),
        ],
        [*keys, Key(f"σ = {words.number(history.sigma)}", "dash")],
        topic=topics.COUPLING,
        matters=(0, run.details.n_iterations - 1),
    )


def prior_over_iterations(run: Run) -> Panel:
    iterations = run.details.coupling.iterations
    return Panel(
        "prior-iterations",
        "Prior over the iterations",
        "The share of unlabelled rows at or above σ after each Sinkhorn iteration.",
        axes.log(1, max(iterations[-1], 2), "Sinkhorn iteration"),
        axes.shares(),
        [
            Cursor(iterations[run.details.iteration_of_frame]),
            Line(iterations, run.details.coupling.priors, name="prior", holds=True),
            *_reference_levels(run),
        ],
        _prior_keys(run),
        topic=topics.PRIOR,
        matters=(0, run.details.n_iterations - 1),
    )


def prior_over_sigma(run: Run) -> Panel:
    sigmas, priors = run.details.coupling.priors_over_sigma()
    return Panel(
        "prior-sigma",
        "Prior over the threshold",
        "The prior that each σ would give with the current coupling. The threshold decides the "
        "prior: where this curve is steep, the estimate hangs on it.",
        axes.log(sigmas[0], 1, "threshold σ"),
        axes.shares(),
        [
            *_reference_levels(run),
            Line(sigmas, Moving(priors, run.details.iteration_of_frame)),
            Rule(np.array([run.details.coupling.sigma]), "σ"),
        ],
        _prior_keys(run),
        topic=topics.PRIOR,
        matters=(0, run.details.prior_frame),
    )


def _references(run: Run) -> list[tuple[str, float, str, str]]:
    """The name, value, colour and glyph of each prior that the transport's is set against."""
    truth = run.details.problem.true_prior
    known = [] if truth is None else [("truth", truth, GREY, "line")]
    return [*known, ("held-out", run.details.held_out.prior, INK, "dot")]


def _reference_levels(run: Run) -> list[Levels]:
    return [
        Levels(np.array([prior]), colour, glyph) for _, prior, colour, glyph in _references(run)
    ]


def _prior_keys(run: Run) -> list[Key]:
    now = [
        words.percent(prior)
        for prior in run.details.coupling.priors[run.details.iteration_of_frame]
    ]
    return [Key("transport", "line", INK, now)] + [
        Key(f"{name} {words.percent(prior)}", glyph, colour)
        for name, prior, colour, glyph in _references(run)
    ]
