"""The numbers that a lesson can quote. Each is read off the step that the beat shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wsl_core.audit.draw import Assessment, Draw
from wsl_core.audit.measuring import Found
from wsl_core.runs import truth

SHARE, COUNT, NUMBER = ".0%", ",.0f", ".3g"
PLAIN = "g"  # of a number that the lesson gives itself


@dataclass(frozen=True)
class Moment:
    run: Any
    frame: int
    n_checked: int = 0  # by an audit, which the truth answers

    @property
    def labels(self) -> Any:
        return self.run.history.of_rows(np.arange(len(self.run.problem.X)))[self.frame]

    @property
    def problem(self) -> Any:
        return self.run.problem

    @cached_property
    def audit(self) -> Found:
        assessment = Assessment.of(self.run.labelling, self.problem)
        draw, known = Draw.of(assessment, "", self.n_checked, 0), self.problem.split.truth
        return Found(draw, {row: int(known[row]) for row in draw.rows[: self.n_checked]})

    @property
    def wrong(self) -> int:
        return int(truth.mistakes(self.labels, self.problem.split.truth).sum())

    @property
    def quartiles(self) -> Any:
        """Of the right labels' margins."""
        margins = self.run.margins.of_shown_rows[self.frame]
        return np.percentile(margins[~self.run.mistakes[self.frame]], [25, 75])

    @property
    def doubted(self) -> int:
        margins = self.run.margins.of_shown_rows[self.frame]
        return int(np.sum(margins[self.run.mistakes[self.frame]] < self.quartiles[0]))

    @property
    def with_partner(self) -> float:
        run = self.run
        return run.candidates[np.arange(len(run.shown)), (run.truth + 1) % run.n_classes].mean()


class Figure(NamedTuple):
    form: str
    of: Callable[[Moment], Any]
    needs_truth: bool = False  # and would come out as 0 without it


FIGURES = {
    "rows": Figure(COUNT, lambda m: len(m.problem.X)),
    "start": Figure(SHARE, lambda m: m.run.training_accuracy[0]),
    "labels": Figure(SHARE, lambda m: m.run.training_accuracy[m.frame]),
    "test": Figure(SHARE, lambda m: m.run.test_accuracy[m.frame]),
    "wrong": Figure(COUNT, lambda m: m.wrong, needs_truth=True),
    "expected_wrong": Figure(COUNT, lambda m: m.run.model.expected_errors_),
    "changed": Figure(COUNT, lambda m: m.run.n_changed[m.frame]),
    "largest_class": Figure(SHARE, lambda m: np.bincount(m.labels).max() / len(m.labels)),
    "low_margin": Figure(".1f", lambda m: m.quartiles[0]),
    "high_margin": Figure(".1f", lambda m: m.quartiles[1]),
    "doubted": Figure(COUNT, lambda m: m.doubted, needs_truth=True),
    "ambiguous": Figure(COUNT, lambda m: np.sum(m.problem.candidates.sum(axis=1) > 1)),
    "listed": Figure(NUMBER, lambda m: m.problem.candidates.sum(axis=1).mean()),
    "with_partner": Figure(SHARE, lambda m: m.with_partner),
    "without_truth": Figure(
        SHARE, lambda m: m.problem.rows_without_their_truth()[0] / len(m.labels), needs_truth=True
    ),
    "cap": Figure(SHARE, lambda m: m.run.details.accuracy_cap),
    "prior": Figure(SHARE, lambda m: m.run.model.prior_),
    "true_prior": Figure(SHARE, lambda m: m.problem.true_prior),
    "called_positive": Figure(SHARE, lambda m: m.labels[~m.problem.labelled].mean()),
    "eta": Figure(NUMBER, lambda m: m.run.details.coupling.eta),
    "sigma": Figure(NUMBER, lambda m: m.run.details.coupling.sigma),
    "audit": Figure(SHARE, lambda m: m.audit.share),
    "audit_low": Figure(SHARE, lambda m: m.audit.interval[0]),
    "audit_high": Figure(SHARE, lambda m: m.audit.interval[1]),
    "audit_width": Figure(SHARE, lambda m: np.ptp(m.audit.interval)),
}


def frames_of(run: Any) -> dict[str, int]:
    """The steps that have names: the last of each kind, such as "transport", and the first."""
    numbered = list(enumerate(run.frames))
    firsts = {f"first {frame.kind}": number for number, frame in reversed(numbered) if frame.kind}
    lasts = {frame.kind: number for number, frame in numbered if frame.kind}
    if run.margins is not None:  # a model whose weights are all 0 has nothing to show
        firsts["first scores"] = int(run.margins.exist.argmax())
    return {"start": 0, "end": run.n_frames - 1} | lasts | firsts
