"""M3PL's algorithm and formulas, with each step's values."""

import numpy as np

from wsl_core.core.words import counted, number
from wsl_core.partial_label.m3pl.watch import StepSummary
from wsl_core.runs.run import Run
from wsl_core.scenes.player.layers import Moving
from wsl_core.scenes.player.maths import Costs, Maths, Working

_LINES = (
    "Give each row $i$ a label $y_i$ from its candidates $S_i$.",
    r"For each $C$, rising to $C_{\max}$, until the labels settle:",
    "    fit the classifier, a support vector machine, to the labels;",
    "    give the rows the labels that cost least in total.",
)
_TERMS = (
    "$w$ holds the classifier's weights. Small weights make smooth regions.",
    "$m_i$ is row $i$'s margin: its label's score minus the best other score.",
    r"$\max(0, 1 - m_i)$ is the row's cost, which ends at a margin of 1.",
    "$C$ is the trust in the labels: what the costs count against the weights.",
    "A class's quota is the number of rows that it must get.",
)
_COSTS = r"\sum_i \max(0, 1 - m_i)"
_START, _, _MODEL, _LABELS = range(len(_LINES))


def maths(run: Run) -> Maths:
    steps = run.details.steps
    listed = run.problem.candidates.sum(axis=1)
    ambiguous = f"Of {counted(len(listed), 'row')}, {np.sum(listed > 1):,} have a choice."
    workings = [Working(_START, _constraints(steps[0]), ambiguous)]
    for before, step in zip([steps[0], *steps], steps, strict=False):
        workings.append(_model(step) if step.kind == "model" else _labels(step, before))
    costs = Costs(
        np.append(0, run.candidates.sum(axis=1).cumsum()),
        np.nonzero(run.candidates)[1],
        Moving(np.array(run.details.candidate_margins), run.details.model_of_frame),
        ["", *map(_if_dearer, steps)],
    )
    return Maths(_LINES, workings, costs, _TERMS)


def _constraints(step: StepSummary) -> str:
    return r"$y_i \in S_i$" + (", within the quotas" if step.quotas_hold else "")


def _model(step: StepSummary) -> Working:
    return Working(
        _MODEL,
        rf"$\min_w \; \tfrac{{1}}{{2}} \|w\|^2 + C {_COSTS}$",
        f"This objective comes to {number(step.norm)} + {number(step.C)} × "
        f"{number(step.loss, 5)} = {number(step.objective)}.",
    )


def _labels(step: StepSummary, before: StepSummary) -> Working:
    outcome = f"No move lowers the total cost, which stays at {number(step.loss, 5)}."
    if step.n_changed:
        outcome = (
            f"Moving {counted(step.n_changed, 'row')} lowers the total cost by "
            f"{number(max(0.0, before.loss - step.loss))}, to {number(step.loss, 5)}."
        )
    return Working(_LABELS, rf"$\min_y \; {_COSTS}$  with {_constraints(step)}", outcome)


def _if_dearer(step: StepSummary) -> str:
    if step.kind == "model":
        return "The next label step may move it."
    return "That class is full, with rows that gain more from it." if step.quotas_hold else ""
