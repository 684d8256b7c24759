"""What is known about each row before any feature is looked at: its mark, and any answer."""

from typing import Any, NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.learners.answers import read_answers

# An answer of 0 says more than the mere lack of a mark.
_WEIGHT_OF_A_NEGATIVE = 3.0


class Evidence(NamedTuple):
    marked: Bools  # unless an answer took the mark back
    found: Bools  # unmarked, and answered 1
    negative: Bools  # answered 0

    @classmethod
    def of(cls, marked: Bools, answers: Any) -> "Evidence":
        rows, given = read_answers(answers, len(marked), np.array([0, 1]))
        answer = np.full(len(marked), -1)
        answer[rows] = given
        marked = marked & (answer != 0)
        if not marked.any():
            raise ValueError("The answers take back every mark, so no labelled positive is left.")
        return cls(marked, ~marked & (answer == 1), answer == 0)

    @property
    def positive(self) -> Bools:
        return self.marked | self.found

    @property
    def unknown(self) -> Bools:
        return ~(self.positive | self.negative)

    @property
    def answered(self) -> Bools:
        return self.found | self.negative

    def possible_priors(self) -> tuple[float, float]:
        """The least and the most that the answers leave."""
        unlabelled = ~self.marked
        return float(self.found[unlabelled].mean()), float(1 - self.negative[unlabelled].mean())

    def weights(self) -> Floats:
        return np.where(self.negative, _WEIGHT_OF_A_NEGATIVE, 1.0)

    def unanswered(self) -> "Evidence":
        nothing = np.zeros_like(self.marked)
        return Evidence(self.marked, nothing, nothing)

    def among(self, rows: Ints) -> "Evidence":
        return Evidence(*(each[rows] for each in self))

    def probabilities(self, if_unknown: Floats | float) -> Floats:
        """(rows, 2), given the chance that each row of unknown class is positive."""
        positive = np.where(self.unknown, if_unknown, self.positive)
        return np.column_stack([1 - positive, positive])
