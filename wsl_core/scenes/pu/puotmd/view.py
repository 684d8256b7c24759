"""How a run of PUOTMD is shown."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wsl_core.core import words
from wsl_core.core.arrays import Ints
from wsl_core.pu.held_out.statement import LowerBoundWarning
from wsl_core.pu.puotmd.check import supports
from wsl_core.pu.puotmd.details import Details, StepSummary
from wsl_core.runs.run import Run
from wsl_core.scenes.charts.palette import BAND, GREY, INK, Style
from wsl_core.scenes.player.layers import Band, Moving, Segments, Toggle
from wsl_core.scenes.player.maths import Maths
from wsl_core.scenes.player.scene import Key, Panel, StageMark
from wsl_core.scenes.pu.puotmd import classifier_panels, transport_panels
from wsl_core.scenes.pu.puotmd.maths import maths
from wsl_core.scenes.pu.puotmd.transport_panels import UNDECIDED
from wsl_core.scenes.pu.view import PUView

_LINKS = Toggle("links", "line")
_GRAPH = Toggle("neighbour graph", on=False)


class PUOTMDView(PUView):
    @property
    def own(self) -> Details:
        return self.run.details

    def panels(self) -> list[Panel | None]:
        run = self.run
        return [
            self._points_with_links(),
            transport_panels.coupling(run),
            transport_panels.peaks(run, self.row_styles()),
            self._estimates_with_interval(),
            transport_panels.prior_over_iterations(run),
            transport_panels.prior_over_sigma(run),
            self.wheel(),
            classifier_panels.margins(run),
            self.accuracy(),
            self.ranking(),
            classifier_panels.terms(run),
        ]

    def priors(self) -> tuple[dict[str, float], str]:
        model, own = self.run.model, self.own
        used = model.prior_source_.replace("_", "-")
        priors = {"transport": own.coupling.priors[-1], "held-out": own.held_out.prior}
        return priors | {used: model.prior_}, used

    def maths(self) -> Maths:
        return maths(self.run)

    def captions(self) -> list[str]:
        transport = [_transport_caption(self.run, frame) for frame in range(self.own.n_iterations)]
        check = [_check_caption(self.run)] * self.own.is_checked
        return [*transport, *check, _prior_caption(self.run), *map(_step_caption, self.own.steps)]

    def stages(self) -> list[StageMark]:
        rounds = [
            StageMark(frame, f"Round {step.round} of {self.run.model.n_iter_}")
            for frame, step in enumerate(self.own.steps, start=self.own.prior_frame + 1)
            if step.kind == "model"
        ]
        check = [StageMark(self.own.n_iterations, "Check")] * self.own.is_checked
        return [
            StageMark(0, "Transport"),
            *check,
            StageMark(self.own.prior_frame, "Prior"),
            *rounds,
        ]

    def styles(self) -> Sequence[Style]:
        return *super().styles(), Style("undecided", GREY, "diamond")

    def row_styles(self) -> Ints:
        in_transport = np.arange(self.run.n_frames)[:, None] < self.own.n_iterations
        styles = super().row_styles()
        return np.where(in_transport & (styles == 0), UNDECIDED, styles)

    def row_measures(self) -> dict[str, Moving]:
        own = self.own
        return {
            "largest share": Moving(own.peaks(), own.iteration_of_frame),
            "score": Moving(own.scores, own.model_of_frame),
            "smoothed label": Moving(own.smoothed, own.smoothing_of_frame),
        }

    def _estimates_with_interval(self) -> Panel:
        panel = self.estimates(
            "The held-out estimate comes from models of which rows are labelled, and does not use "
            "the transport. The grey band is its 90% interval, if the marks were made at random."
        )
        assert panel is not None
        return replace(
            panel,
            layers=[Band(np.array(self.own.held_out.interval)), *panel.layers],
            keys=[*panel.keys, Key("allowed, if marked at random", "square", BAND)],
            matters=(self.own.n_iterations, self.own.prior_frame),
        )

    def _points_with_links(self) -> Panel:
        plane, own = self.run.plane, self.own
        x, y = plane.points.T
        starts, ends = own.links(self.run.place_of_row)
        opacity = 0.25 if plane.is_projection else 0.9  # projected links are long, and cross
        moving_ends = Moving(ends, own.iteration_of_frame)
        return self.points(
            [
                Segments(x, y, *own.edges(), GREY, 0.45, toggle=_GRAPH),
                Segments(x, y, starts, moving_ends, INK, opacity, toggle=_LINKS),
            ],
            "A link joins an unlabelled row to the labelled positive that takes most of its mass, "
            "if that share reaches the threshold σ.",
        )


def _transport_caption(run: Run, frame: int) -> str:
    coupling = run.details.coupling
    when = f"After pass {coupling.iterations[frame]}"
    if run.model.solver == "cvxpy":
        when = "As cvxpy solves it"
    rows = words.counted(coupling.candidates[frame].sum(), "row")
    return (
        f"Each unlabelled row shares one unit of mass among the labelled positives. {when}, "
        f"the largest share reaches the threshold σ = {words.number(coupling.sigma)} in {rows}. "
        "Such a row counts as positive."
    )


def _check_caption(run: Run) -> str:
    held_out, prior = run.details.held_out, run.details.coupling.priors[-1]
    about, low, high = map(words.percent, (held_out.prior, *held_out.interval))
    verdict = "outside that, so it is set aside"
    if supports(held_out, prior):
        verdict = "inside that, so it stands"
    elif run.model.prior_source_ == "transport":
        verdict = "outside that, but stands because you set η or σ"
    return (
        f"Held-out rows put the share of positives at {about} ({low} to {high}, if the marks were "
        f"made at random). The transport's {words.percent(prior)} is {verdict}."
    )


def _prior_caption(run: Run) -> str:
    model, rows = run.model, words.counted(run.details.n_positive, "row")
    origin = {
        "transport": "is taken from the transport:",
        "held_out": "is taken from the held-out rows:",
        "cross_fitted": "is estimated from which rows look labelled:",
        "given": "is given as",
    }[model.prior_source_]
    ranking = "with the largest shares"
    if not run.details.starts_from_transport:
        ranking = "that look most like labelled ones"
    aside = ""
    if not (run.details.uses_transport or run.details.is_checked):
        aside = " The transport was only for comparison."
    elif model.prior_source_ == "transport" and not run.details.starts_from_transport:
        aside = " The transport gives only their number."
    prior = words.percent(model.prior_)
    if LowerBoundWarning in model.warning_categories_:
        prior += ", though there may be many more"
    return (
        f"The prior, the share of unlabelled rows that are positive, {origin} "
        f"{prior}. The {rows} {ranking} start as positive.{aside}"
    )


def _step_caption(step: StepSummary) -> str:
    if step.kind == "model":
        return "A classifier is fitted to the current labels, and gives each row a score."
    if step.kind == "smoothing":
        return "Each row's label is blended with its neighbours', to guide the next round."
    if not step.n_changed:
        return "The rows are labelled again by their scores, and no label changes."
    return (
        f"The rows are labelled again by their scores, which moves {step.n_changed:,} of them. "
        "The number of positives stays the same."
    )
