"""Single numbers and moments of a run, for lessons to quote."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from wsl_core.runs import truth


@dataclass(frozen=True)
class Figures:
    """Of a run whose truth is known. A figure of another method's is an AttributeError."""

    run: Any

    @property
    def frames(self) -> dict[str, int]:
        """The first and the last, and the last of each kind of step, such as "transport"."""
        run = self.run
        of_kinds = {frame.kind: number for number, frame in enumerate(run.frames)}
        first_model = int(run.margins.exist.argmax())
        return of_kinds | {"start": 0, "first model": first_model, "end": run.n_frames - 1}

    @property
    def rows(self) -> int:
        return len(self.run.problem.X)

    @property
    def start(self) -> float:
        return self.run.training_accuracy[0]

    @property
    def labels(self) -> float:
        return self.run.training_accuracy[-1]

    @property
    def test(self) -> float:
        return self.run.test_accuracy[-1]

    @property
    def wrong(self) -> int:
        return int(truth.mistakes(self.run.history.last, self.run.problem.split.truth).sum())

    @property
    def expected_wrong(self) -> float:
        return self.run.model.expected_errors_

    @property
    def ambiguous(self) -> int:
        return int(np.sum(self.run.problem.candidates.sum(axis=1) > 1))

    @property
    def first_test(self) -> float:
        return self.run.test_accuracy[self.frames["first model"]]

    @property
    def largest_class(self) -> float:
        return np.bincount(self.run.history.last).max() / self.rows

    @property
    def cap(self) -> float:
        return self.run.details.accuracy_cap

    @property
    def transport(self) -> float:
        return self.run.training_accuracy[self.frames["transport"]]

    @property
    def prior(self) -> float:
        return self.run.model.prior_

    @property
    def true_prior(self) -> float:
        return self.run.problem.true_prior

    @property
    def eta(self) -> float:
        return self.run.details.coupling.eta

    @property
    def sigma(self) -> float:
        return self.run.details.coupling.sigma

    @property
    def listed(self) -> float:
        """The mean number of candidates."""
        return float(self.run.problem.candidates.sum(axis=1).mean())

    @property
    def lists_the_truth(self) -> bool:
        return bool(self.run.candidates[np.arange(len(self.run.shown)), self.run.truth].all())

    @property
    def lists_the_partner(self) -> float:
        """The share of rows that list the class after their own."""
        run = self.run
        return run.candidates[np.arange(len(run.shown)), (run.truth + 1) % run.n_classes].mean()

    @property
    def lacks_the_truth(self) -> float:
        return self.run.problem.rows_without_their_truth()[0] / self.rows

    @property
    def called_positive(self) -> float:
        """The share of the unlabelled rows."""
        return float(self.run.history.last[~self.run.problem.labelled].mean())

    @property
    def right_margins(self) -> list[float]:
        """The lower and the upper quartile."""
        margins = self.run.margins.of_shown_rows[-1]
        return np.percentile(margins[~self.run.mistakes[-1]], [25, 75]).tolist()

    @property
    def doubted(self) -> int:
        """How many wrong labels have a margin below that lower quartile."""
        margins = self.run.margins.of_shown_rows[-1]
        return int(np.sum(margins[self.run.mistakes[-1]] < self.right_margins[0]))
