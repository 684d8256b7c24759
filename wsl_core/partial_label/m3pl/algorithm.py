"""M3PL's Algorithm 1: alternate a model step and a label step while C grows.

It solves OP 2. With the labels fixed that is OP 3, a multi-class SVM; with the model fixed it is
OP 7, an assignment. reference.py states both as the paper does, and fast/ solves them quickly.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from wsl_core.core.arrays import Floats, Ints, ReadOnlyArrays
from wsl_core.core.steps import Scorer
from wsl_core.partial_label.m3pl.objective import SVMFit

ModelStep = Callable[[Ints, float], SVMFit]
LabelStep = Callable[[Floats, Ints], Ints]
_ROUNDING = 1e-13


@dataclass(frozen=True, eq=False)
class AnnealingStep(ReadOnlyArrays):
    """The state after one half of the alternation."""

    kind: Literal["model", "labels"]
    stage: int  # counts the values of C from 0; releasing the quotas is one stage more
    C: float
    labels: Ints  # indices into classes_
    scores: Floats  # (m, q), on the training rows
    objective: float
    n_changed: int  # rows that this step gave another label
    quotas_hold: bool
    weights: Floats  # on the solver's own features
    scorer: Scorer


class Stage(NamedTuple):
    C: float
    assign: LabelStep
    quotas_hold: bool


class AnnealingEnd(NamedTuple):
    last: AnnealingStep
    rounds: int
    inexact_model_steps: int
    stages_cut_short: int
    last_stage_ended: Literal["labels", "objective", "limit"]


def schedule(C_start: float, C_max: float, growth: float) -> Iterator[float]:
    """C_start (1 + Δ), C_start (1 + Δ)², … and last C_max itself."""
    C = C_start
    while (C := C * (1 + growth)) < C_max:
        yield C
    yield C_max


def anneal(
    labels: Ints,
    fit_model: ModelStep,
    tie_costs: Callable[[Ints], Floats],
    stages: list[Stage],
    tol: float,
    max_rounds: int,
    scorer_of: Callable[[Floats], Scorer],
) -> Generator[AnnealingStep, None, AnnealingEnd]:
    """Algorithm 1, from the first `labels`. `fit_model` solves OP 3, and a stage's `assign` OP 7.

    Beyond the paper: while most labels are wrong, the best SVM can be W = 0. Every assignment
    then costs the same, and nothing would ever move again, so `tie_costs` decide among them.
    """
    model: SVMFit | None = None
    rounds = inexact = cut_short = 0
    for index, stage in enumerate(stages):
        before = np.inf
        ended: Literal["labels", "objective", "limit"] = "limit"
        for _ in range(max_rounds):
            fit = fit_model(labels, stage.C)
            rounds, inexact = rounds + 1, inexact + (not fit.converged)
            model, value = _cheapest_model(fit, model, labels, stage.C)
            step = AnnealingStep(
                kind="model",
                stage=index,
                C=stage.C,
                labels=labels,
                scores=model.scores,
                objective=value,
                n_changed=0,
                quotas_hold=stage.quotas_hold,
                weights=model.weights,
                scorer=scorer_of(model.weights),
            )
            yield step
            costs = model.costs if model.weights.any() else tie_costs(labels)
            labels = _cheapest_labels(costs, labels, stage.assign)
            n_changed = int(np.count_nonzero(labels != step.labels))
            value = model.objective(labels, stage.C)
            step = replace(step, kind="labels", labels=labels, objective=value, n_changed=n_changed)
            yield step
            if n_changed == 0 or before - value < tol * value:
                ended = "objective" if n_changed else "labels"
                break
            before = value
        cut_short += ended == "limit"
    return AnnealingEnd(step, rounds, inexact, cut_short, ended)


def _cheapest_model(
    fit: SVMFit, previous: SVMFit | None, labels: Ints, C: float
) -> tuple[SVMFit, float]:
    """The SVM is solved only to a tolerance, so the last model, or W = 0, can be the better."""
    value = fit.objective(labels, C)
    if previous is not None and (kept := previous.objective(labels, C)) <= value:
        fit, value = previous, kept
    if value < C * len(labels) * (1 - _ROUNDING):
        return fit, value
    flat = SVMFit(np.zeros_like(fit.weights), np.zeros_like(fit.scores), converged=True)
    return flat, flat.objective(labels, C)


def _cheapest_labels(costs: Floats, labels: Ints, assign: LabelStep) -> Ints:
    proposed = assign(costs, labels)
    moved = np.flatnonzero(proposed != labels)
    before, after = costs[moved, labels[moved]].sum(), costs[moved, proposed[moved]].sum()
    # Equally cheap labels, such as two repeated rows swapped, are no reason to move.
    return proposed if before - after > _ROUNDING * abs(before) else labels
