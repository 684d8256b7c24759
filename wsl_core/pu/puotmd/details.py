"""What PUOTMD's own charts need.

Its frames are the kept Sinkhorn iterations, any check, the prior, then the alternation's steps.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.pu.held_out.prior import Estimate
from wsl_core.pu.problem import PUProblem
from wsl_core.pu.puotmd.coupling import CouplingHistory
from wsl_core.pu.puotmd.steps import Terms
from wsl_core.runs import metrics


class StepSummary(NamedTuple):
    """A step of the alternation without its arrays."""

    kind: Literal["model", "labels", "smoothing"]
    round: int
    terms: Terms
    n_changed: int
    margin_mean: float
    margin_variance: float

    @property
    def objective(self) -> float:
        return sum(self.terms)


@dataclass(frozen=True, eq=False)
class Details:
    """Each series has one entry a frame, and is NaN before the classifier exists if it needs it.

    An array over rows holds the shown ones.
    """

    problem: PUProblem
    shown: Ints
    coupling: CouplingHistory
    held_out: Estimate
    is_checked: bool  # or that estimate was made only for comparison
    uses_transport: bool
    starts_from_transport: bool
    n_positive: int  # of the unlabelled rows, from the prior on
    steps: list[StepSummary]
    scores: Floats  # (rounds, rows)
    smoothed: Floats  # (rounds + 1, rows), from the first labels on
    margin_histograms: metrics.Histograms  # one for each step of the alternation
    graph: sparse.csr_array

    @property
    def n_frames(self) -> int:
        return self.prior_frame + 1 + len(self.steps)

    @property
    def n_iterations(self) -> int:
        """Also the frame of the check, if there is one."""
        return len(self.coupling.iterations)

    @property
    def prior_frame(self) -> int:
        return self.n_iterations + self.is_checked

    @property
    def labelled(self) -> Bools:
        return self.problem.labelled[self.shown]

    @property
    def iteration_of_frame(self) -> Ints:
        """Indexes `coupling`, which stays at its last iteration once the transport is over."""
        return np.minimum(np.arange(self.n_frames), self.n_iterations - 1)

    @property
    def step_of_frame(self) -> Ints:
        """Indexes `steps`; −1 before the first."""
        return np.maximum(np.arange(self.n_frames) - self.prior_frame - 1, -1)

    @property
    def model_of_frame(self) -> Ints:
        """Indexes `scores`. Every third step brings a new model."""
        return self.step_of_frame // 3

    @property
    def smoothing_of_frame(self) -> Ints:
        """Indexes `smoothed`."""
        return np.where(self.step_of_frame < 0, -1, (self.step_of_frame + 1) // 3)

    @property
    def terms(self) -> Floats:
        return self._from_steps(np.array([step.terms for step in self.steps]))

    def margin_moments(self) -> Floats:
        """The means, and the variances."""
        moments = [(step.margin_mean, step.margin_variance) for step in self.steps]
        return self._from_steps(np.array(moments)).T

    def peaks(self) -> Floats:
        """Each row's largest coefficient at each kept iteration; NaN for a labelled row."""
        peaks = np.full((self.n_iterations, len(self.shown)), np.nan)
        peaks[:, ~self.labelled] = self.coupling.peaks[:, self._places_among_unlabelled]
        return peaks

    def largest_shares(self) -> tuple[Floats, Ints]:
        """(iterations, rows, a few): like `peaks`, and the numbers of the rows that get each."""
        places, shape = self._places_among_unlabelled, self.coupling.shares.shape
        shares = np.full((shape[0], len(self.shown), shape[2]), np.nan)
        shares[:, ~self.labelled] = self.coupling.shares[:, places]
        targets = np.zeros(shares.shape, dtype=np.intp)
        numbers = self.problem.split.row_numbers[self.problem.labelled]
        targets[:, ~self.labelled] = numbers[self.coupling.targets[:, places]]
        return shares, targets

    def links(self, place_of_row: Ints) -> tuple[Ints, Ints]:
        """The unlabelled rows, and at each kept iteration the row that each links to, or −1."""
        places = self._places_among_unlabelled
        targets = np.flatnonzero(self.problem.labelled)[self.coupling.targets[:, places, 0]]
        ends = np.where(self.coupling.candidates[:, places], place_of_row[targets], -1)
        return np.flatnonzero(~self.labelled), ends

    def lines(self) -> Ints:
        """Each row's line of the coupling, or −1."""
        lines = np.full(len(self.shown), -1)
        lines[~self.labelled] = self.coupling.lines[self._places_among_unlabelled]
        return lines

    def edges(self) -> tuple[Ints, Ints]:
        """The two ends of each edge of the neighbour graph."""
        return sparse.triu(self.graph[self.shown][:, self.shown]).nonzero()

    @property
    def _places_among_unlabelled(self) -> Ints:
        return (np.cumsum(~self.problem.labelled) - 1)[self.shown[~self.labelled]]

    def _from_steps(self, values: Floats) -> Floats:
        return np.concatenate([np.full((self.prior_frame + 1, *values.shape[1:]), np.nan), values])
