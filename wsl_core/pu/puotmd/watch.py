"""Runs PUOTMD for the player, and beside it any estimate of the prior that it does not make."""

from collections.abc import Iterator
from itertools import chain, takewhile

import numpy as np
from sklearn.base import clone

from wsl_core.core import steps as protocol
from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.progress import Progress
from wsl_core.pu.problem import PUProblem
from wsl_core.pu.puotmd.coupling import CouplingHistory
from wsl_core.pu.puotmd.details import Details, StepSummary
from wsl_core.pu.puotmd.estimator import PUOTMD
from wsl_core.pu.puotmd.steps import AlternationStep, CheckStep, PUOTMDStep, TransportStep
from wsl_core.runs import metrics, truth
from wsl_core.runs.playable import shown_rows
from wsl_core.runs.reading import Reader
from wsl_core.runs.recorder import Watch
from wsl_core.runtime.cache import Cache


def watch(problem: PUProblem, model: PUOTMD, progress: Progress, cache: Cache) -> Watch:
    def steps_with(**changes: str) -> Iterator[PUOTMDStep]:
        fitted = clone(model).set_params(**changes) if changes else model
        return _reported(fitted._steps(problem.X, problem.y, cache), model, progress)

    def summarise_transport() -> CouplingHistory:
        steps = steps_with(prior="transport", start="auto")
        before_prior = takewhile(lambda step: step.kind != "prior", steps)
        iterations = [step for step in before_prior if isinstance(step, TransportStep)]
        return CouplingHistory.of(iterations, problem.X[problem.labelled], progress)

    coupling = cache.once(
        CouplingHistory, (model._transport_settings(), model.standardise), summarise_transport
    )
    progress(0.5, "Scoring held-out rows")
    # A round's three steps share their arrays, so these hold a few numbers a row and round.
    steps = [step for step in steps_with() if not isinstance(step, TransportStep)]
    alternation = [step for step in steps if isinstance(step, AlternationStep)]
    if isinstance(steps[0], CheckStep):
        held_out = steps[0].held_out
    else:
        held_out = clone(model)._parts(problem.X, problem.y, cache).held_out.at_random
    shown = shown_rows(len(problem.X))
    details = Details(
        problem=problem,
        shown=shown,
        coupling=coupling,
        held_out=held_out,
        is_checked=model.prior == "checked",
        uses_transport=model._uses("transport"),
        starts_from_transport=model._ranked_by == "transport",
        n_positive=int(alternation[0].labels[~problem.labelled].sum()),
        steps=[_summary(step) for step in alternation],
        scores=np.array([step.scores[shown] for step in alternation[::3]]),
        smoothed=np.array([step.smoothed[shown] for step in [alternation[0], *alternation[2::3]]]),
        margin_histograms=_margin_histograms(alternation, problem.split.truth),
        graph=model._graph,
    )
    later = map(Reader(problem, model).step, steps)
    frames = chain(_transport_frames(problem, coupling), later)
    return Watch(frames, shown, details, first_change=details.n_iterations)


def _reported(
    steps: Iterator[PUOTMDStep], model: PUOTMD, progress: Progress
) -> Iterator[PUOTMDStep]:
    for step in steps:
        if isinstance(step, TransportStep):
            share = 0.3 * step.iteration / model.sinkhorn_max_iter
            progress(share, f"Sinkhorn iteration {step.iteration}")
        elif isinstance(step, AlternationStep):
            progress(0.6 + 0.4 * step.round / model.max_iter, f"Alternation: round {step.round}")
        yield step


def _transport_frames(problem: PUProblem, coupling: CouplingHistory) -> Iterator[protocol.Step]:
    """The labels are 1 for the labelled and the candidate positives."""
    for candidates in coupling.candidates:
        labels = problem.y
        labels[~problem.labelled] = candidates
        yield protocol.Step(labels, "transport")


def _margins(step: AlternationStep) -> Floats:
    return (2 * step.labels - 1) * step.scores


def _summary(step: AlternationStep) -> StepSummary:
    margins = _margins(step)
    moments = float(margins.mean()), float(margins.var())
    return StepSummary(step.kind, step.round, step.terms, step.n_changed, *moments)


def _margin_histograms(steps: list[AlternationStep], known: Ints | None) -> metrics.Histograms:
    low, high = np.quantile([_margins(steps[0]), _margins(steps[-1])], [0.002, 0.998])
    limits = min(low, -0.5), max(high, 2)
    counts = [
        metrics.bin_counts(_margins(step), truth.mistakes(step.labels, known), *limits)
        for step in steps
    ]
    return metrics.Histograms.of(counts, *limits)
