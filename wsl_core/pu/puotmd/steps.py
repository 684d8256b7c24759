"""The kinds of step that a PUOTMD fit goes through, in this order."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from wsl_core.core.arrays import Floats, Ints, ReadOnlyArrays
from wsl_core.core.steps import Scorer
from wsl_core.pu.held_out.prior import Estimate
from wsl_core.pu.puotmd.transport import TransportProblem


@dataclass(frozen=True, eq=False)
class TransportStep(ReadOnlyArrays):
    """One Sinkhorn iteration. It holds p numbers, and builds the coupling only when asked."""

    iteration: int  # from 1
    marginal_error: float  # the share of the mass that is in the wrong columns
    _problem: TransportProblem = field(repr=False)
    _log_scaling: Floats = field(repr=False)
    kind: Literal["transport"] = "transport"
    stage: str = "Transport"

    @property
    def coupling(self) -> Floats:
        """T, of shape (u, p): unlabelled rows by labelled positives, each in the order of X.

        On large data it is over the sample that `approximations_` tells of.
        """
        return self._problem.coefficients(self._log_scaling) / len(self._problem.cost)


@dataclass(frozen=True, eq=False)
class CheckStep(ReadOnlyArrays):
    """The transport's prior meets the held-out estimate. The paper has no such step."""

    transport_prior: float
    held_out: Estimate  # its `prior`, and its 90% `interval` if the marks were made at random
    labels: Ints  # 0 or 1, for all rows, as the held-out estimate would have them
    kind: Literal["check"] = "check"
    stage: str = "Check"


@dataclass(frozen=True, eq=False)
class PriorStep(ReadOnlyArrays):
    """The prior is settled, and with it the labels that the alternation starts from."""

    prior: float
    labels: Ints  # 0 or 1, for all rows
    kind: Literal["prior"] = "prior"
    stage: str = "Prior"


class Terms(NamedTuple):
    norm: float  # ½‖w‖²
    loss: float  # Σ α_i ℓ(y_i f(x_i))
    roughness: float  # (τ/2) qᵀ L q
    mismatch: float  # (λ/2) ‖y − q‖²


@dataclass(frozen=True, eq=False)
class AlternationStep(ReadOnlyArrays):
    """The state after one of the three updates of a round."""

    kind: Literal["model", "labels", "smoothing"]
    round: int  # from 1
    labels: Ints  # 0 or 1, for all rows
    smoothed: Floats  # q
    scores: Floats  # f on the training rows
    terms: Terms
    n_changed: int  # rows that this step gave another label
    weights: Floats  # on the solver's own features
    scorer: Scorer

    @property
    def stage(self) -> int:
        return self.round

    @property
    def objective(self) -> float:
        return sum(self.terms)


PUOTMDStep = TransportStep | CheckStep | PriorStep | AlternationStep
