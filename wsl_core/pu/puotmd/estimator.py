"""The scikit-learn estimator over PUOTMD's two parts."""

from collections.abc import Generator, Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.utils import check_random_state

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.kernels import Kernel
from wsl_core.core.landmarks import FOR_FEATURES
from wsl_core.core.steps import LinearModels
from wsl_core.pu.classifier import MarksClassifier
from wsl_core.pu.puotmd import check, cross_fit, fit_warnings, graph, transport
from wsl_core.pu.puotmd.alternation import (
    MarginProblem,
    Subsolvers,
    alternate,
    fast_subsolvers,
    top_rows,
)
from wsl_core.pu.puotmd.newton import BandLoss
from wsl_core.pu.puotmd.parts import Parts
from wsl_core.pu.puotmd.prior import FAST_PRIOR_SOLVERS, PriorEstimate, TransportSettings
from wsl_core.pu.puotmd.steps import CheckStep, PriorStep, PUOTMDStep, TransportStep
from wsl_core.pu.scale import Units, scores_in_units
from wsl_core.runtime.cache import Cache

KERNELS = ("linear", "rbf")
PRIOR_ESTIMATES = ("checked", "transport", "cross_fitted")
STARTS = ("auto", "transport", "cross_fitted")
_DEFAULT_ALPHA, _DEFAULT_SINKHORN_MAX_ITER = 0.3, 2000


class _Start(NamedTuple):
    """What the first part hands to the second."""

    prior: float
    merit: Floats  # ranks the unlabelled rows
    alpha: float = _DEFAULT_ALPHA
    width: float = 1.0

    def labels(self, labelled: Bools) -> Ints:
        return top_rows(labelled, self.merit, round(self.prior * len(self.merit)))


@dataclass(eq=False, repr=False)
class PUOTMD(MarksClassifier):
    """PU learning by optimal transport and margin distribution (Cao et al., IJCAI 2022).

    First estimates the prior π, the share of positives among the u unlabelled rows. Then
    minimises, over the model f, labels y with round(π u) positives among those rows, and their
    smoothed copy q,

        ½‖w‖² + Σ_i α_i ℓ(y_i f(x_i)) + (τ/2) qᵀ L q + (λ/2) ‖y − q‖²
        ℓ(g) = max(0, 1 − θ − g)² + μ max(0, g − 1 − θ)²

    where L is the Laplacian of a neighbour graph.

    The defaults of `prior` and `standardise` go beyond the paper, since they come nearer to the
    true prior. `PUOTMD.as_published()` is the paper's algorithm.

    Parameters
    ----------
    prior : "checked"; "transport", as published; "cross_fitted"; or a known share from 0 to 1.
        "checked" is the transport's if that lies in the interval of a held-out estimate, or if you
        set `eta` or `sigma`. Otherwise it is the held-out estimate.
    start : what ranks the unlabelled rows for their first labels: "transport", "cross_fitted", or
        "auto", which is the transport, unless the prior is cross-fitted or the check finds
        fault with the transport's prior or with its labels.
    kernel : "rbf" or "linear".
    kernel_width : w in exp(−‖x − x′‖² / (w · median squared distance)). None is 1, or with a
        cross-fitted start the width that did best there.
    eta : η, the weight of the transport's entropy. None picks it from the labelled positives.
        Values below 1e-9 count as 1e-9.
    sigma : σ, the largest coefficient that makes a candidate positive. None is min(1, 10 / p).
    cost : "distance", 1 − similarity; or "printed", the similarity itself, as in the paper.
    sinkhorn_max_iter : the most Sinkhorn iterations.
    theta, mu : θ, half the width of the band; μ, the weight of margins above it.
    alpha_labelled, alpha_unlabelled : α on each kind of row. None is 0.3, or with a
        cross-fitted start and the RBF kernel 1 / the ridge strength that did best there.
    tau, lam : τ and λ.
    n_neighbors : neighbours of each row in the graph.
    max_iter : the most rounds of the alternation.
    standardise : whether to standardise features that are not yet centred and near unit scale.
        If not, they all share one scale, so scaling them alike still changes nothing.
    solver : "fast", or "cvxpy" for up to 500 rows.
    random_state : seeds the kernel's landmarks on large data. Nothing else is random.

    Attributes
    ----------
    classes_ : 0 and 1.
    prior_ : the share of positives among the unlabelled rows.
    prior_source_ : where that came from: "transport", "held_out", "cross_fitted" or "given".
    transport_prior_ : the transport's own estimate, or None if it was not run.
    held_out_prior_ : the held-out estimate, or None unless the prior is "checked".
    prior_interval_, prior_is_upper_bound_, prior_is_lower_bound_, prior_assumes_random_marks_ : as
        in `PUResolver`. Only a prior that passed the check has them.
    transduction_ : the label, 0 or 1, given to each training row.
    eta_, sigma_ : the transport's η and σ, or None if it was not run.
    coef_, intercept_ : of shapes (1, d) and (1,), for the linear kernel.
    objective_ : the final objective.
    n_iter_ : rounds of the alternation.
    approximations_ : a sentence on each short cut that the size of the data called for.
    stop_reason_ : a sentence on why the fit stopped.
    warnings_, warning_categories_ : the text and the class of each warning that the fit gave.
    """

    prior: str | float = "checked"
    _: KW_ONLY
    start: str = "auto"
    kernel: str = "rbf"
    kernel_width: float | None = None
    eta: float | None = None
    sigma: float | None = None
    cost: str = "distance"
    sinkhorn_max_iter: int = _DEFAULT_SINKHORN_MAX_ITER
    theta: float = 0.2
    mu: float = 0.4
    alpha_labelled: float | None = None
    alpha_unlabelled: float | None = None
    tau: float = 0.1
    lam: float = 0.1
    n_neighbors: int = 10
    max_iter: int = 15
    standardise: bool = True
    solver: str = "fast"
    random_state: int | np.random.RandomState | None = None

    @classmethod
    def as_published(cls, prior: str | float = "transport", **settings: Any) -> Self:
        """The paper's algorithm: the transport's prior unchecked, and the features as given."""
        published: dict[str, Any] = {"standardise": False}
        return cls(prior, **published | settings)

    def steps(self, X: Any, y: Any) -> Iterator[PUOTMDStep]:
        """Fit one step at a time: the Sinkhorn iterations, the check, the prior, the alternation.

        `y` holds the marks s: 1 for a labelled positive, 0 or −1 for an unlabelled row.
        The input is checked before this returns. The estimator is fitted once the steps run out.
        """
        return self._steps(X, y, Cache(0))

    def decision_function(self, X: Any) -> Floats:
        """f(x), which is above 0 for a predicted positive."""
        X = self._new_rows(X)
        return self._feature_map.scores(self._units(X), self._weights)

    def _steps(self, X: Any, y: Any, cache: Cache) -> Iterator[PUOTMDStep]:
        """`steps`, which reuses the parts in `cache` and adds those that it finishes."""
        return self._run(self._parts(X, y, cache))

    def _parts(self, X: Any, y: Any, cache: Cache) -> Parts:
        self._check_settings()
        X, labelled = self._training_rows(X, y)
        validation.check_solver_fits(self.solver, len(X))
        self._units = Units.by_column(X) if self.standardise else Units.fit(X)
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        return Parts(self._units(X), labelled, seed, cache.about(self.standardise))

    def _run(self, parts: Parts) -> Iterator[PUOTMDStep]:
        labelled = parts.labelled
        found: list[Warning] = []
        self.approximations_ = (
            FOR_FEATURES.approximations(len(labelled)) if self.kernel == "rbf" else []
        )
        start = yield from self._first_part(parts, found)
        found[:0] = fit_warnings.about_data(parts.X, labelled, self._trusts_transport())
        self.prior_ = start.prior
        labels = start.labels(labelled)
        yield PriorStep(self.prior_, labels)

        self._auto_width, self._auto_alpha = start.width, start.alpha
        problem = self._margin_problem(parts, start)
        outcome = yield from alternate(problem, labels, self._subsolvers(), self.max_iter)

        self._weights = outcome.last.weights
        if self.kernel == "linear":
            self.coef_ = self._weights[None, :-1] / self._units.scale
            self.intercept_ = self._weights[-1] - self.coef_ @ self._units.centre
        self.transduction_ = outcome.last.labels.copy()
        self.objective_ = outcome.last.objective
        self.n_iter_ = outcome.last.round
        self._finish_fit(
            fit_warnings.stop_reason(outcome), found + fit_warnings.about_outcome(outcome, labelled)
        )

    def _first_part(
        self, parts: Parts, found: list[Warning]
    ) -> Generator[PUOTMDStep, None, _Start]:
        """Settles the prior, and what ranks the rows. Adds its warnings to `found`."""
        self.prior_source_ = self.prior if isinstance(self.prior, str) else "given"
        usual = "cross_fitted" if self.prior == "cross_fitted" else "transport"
        self._ranked_by = usual if self.start == "auto" else self.start
        self.eta_: float | None = None
        self.sigma_: float | None = None
        self.transport_prior_: float | None = None
        self.held_out_prior_: float | None = None
        starts = {}
        if self.prior == "checked" or self._uses("transport"):
            estimate = yield from self._transport(parts)
            starts["transport"] = _Start(estimate.prior, estimate.peaks)
        if self.prior == "checked" or self._uses("cross_fitted"):
            starts["cross_fitted"] = self._cross_fitted_start(parts)
        if self.prior == "checked":
            held_out = parts.held_out.at_random
            starts["held_out"] = starts["cross_fitted"]._replace(prior=held_out.prior)
            yield self._check(parts, starts, found)

        if self._minds_convergence():
            found += fit_warnings.about_sinkhorn(estimate.steps[-1])
        if self._trusts_transport():
            found += fit_warnings.about_coupling(estimate.steps[-1], estimate.peaks)
            if self.prior_source_ == "transport":
                found += fit_warnings.about_copies(parts.X, parts.labelled)
        prior = starts[self.prior_source_].prior if isinstance(self.prior, str) else self.prior
        return starts[self._ranked_by]._replace(prior=float(prior))

    def _check(self, parts: Parts, starts: dict[str, _Start], found: list[Warning]) -> CheckStep:
        """Keeps the transport's prior, and then its labels, if the held-out rows bear them out."""
        labelled, (held_out, stated) = parts.labelled, parts.held_out
        ours, theirs = starts["transport"], starts["held_out"]
        self.held_out_prior_ = held_out.prior
        is_supported = check.supports(held_out, ours.prior)
        self.prior_source_ = "transport" if is_supported or self._is_by_hand() else "held_out"
        if is_supported or not self._is_by_hand():
            stated.put_on(self)
            found += fit_warnings.about_marks(stated)
        else:
            found.append(fit_warnings.about_unsupported(ours.prior, held_out))
        if self.start == "auto" and not self._is_by_hand():
            as_many = theirs._replace(prior=ours.prior).labels(labelled)
            if not (is_supported and check.agree(ours.labels(labelled), as_many, labelled)):
                self._ranked_by = "cross_fitted"
        return CheckStep(ours.prior, held_out, theirs.labels(labelled))

    def _uses(self, route: str) -> bool:
        """Whether the prior or the first labels come from "transport" or "cross_fitted"."""
        return route in (self.prior_source_, self._ranked_by)

    def _is_by_hand(self) -> bool:
        """Whoever sets η or σ wants to see what follows, so the check does not overrule them."""
        return self.eta is not None or self.sigma is not None

    def _trusts_transport(self) -> bool:
        """Whether the fit leans on the transport, with no check to stand in the way."""
        return self._uses("transport") and (self.prior != "checked" or self._is_by_hand())

    def _minds_convergence(self) -> bool:
        """A transport that passed the check has gone far enough, unless the user cut it short."""
        is_cut_short = self.sinkhorn_max_iter < _DEFAULT_SINKHORN_MAX_ITER
        return self._trusts_transport() or (self._uses("transport") and is_cut_short)

    def _transport(self, parts: Parts) -> Generator[TransportStep, None, PriorEstimate]:
        solvers = FAST_PRIOR_SOLVERS
        if self.solver == "cvxpy":
            from wsl_core.pu.puotmd.reference import CVXPY_PRIOR_SOLVERS

            solvers = CVXPY_PRIOR_SOLVERS
        estimate = yield from parts.prior_estimate(self._transport_settings(), solvers)
        problem = estimate.steps[-1]._problem
        self.eta_, self.sigma_, self.transport_prior_ = problem.eta, problem.sigma, estimate.prior
        self.approximations_ += problem.approximations()
        return estimate

    def _transport_settings(self) -> TransportSettings:
        return TransportSettings._make(getattr(self, name) for name in TransportSettings._fields)

    def _cross_fitted_start(self, parts: Parts) -> _Start:
        fit = parts.cross_fit
        self.approximations_ += cross_fit.approximations(len(parts.X))
        best = fit.regressions[0]
        alpha = 1 / best.ridge if self.kernel == "rbf" else _DEFAULT_ALPHA
        return _Start(fit.prior, fit.scores[~parts.labelled], alpha, best.width)

    def _margin_problem(self, parts: Parts, start: _Start) -> MarginProblem:
        gamma = 1 / ((self.kernel_width or start.width) * parts.median())
        features = parts.features(Kernel.of(self.kernel, gamma, parts.X))
        # In X's units, whose square may not fit a float.
        length = np.min(self._units.scale) / gamma**0.5 if self.kernel == "rbf" else np.inf
        neighbours, labelled = parts.graph(self.n_neighbors), parts.labelled
        self.approximations_ += graph.approximations(len(labelled))
        self._feature_map, self._graph = features.of, neighbours.weights
        alphas = self.alpha_labelled or start.alpha, self.alpha_unlabelled or start.alpha
        return MarginProblem(
            features=features.rows,
            labelled=labelled,
            alpha=np.where(labelled, *alphas).astype(float),
            loss=BandLoss(self.theta, self.mu),
            laplacian=neighbours.laplacian,
            tau=self.tau,
            lam=self.lam,
            scorer_of=LinearModels(partial(scores_in_units, self._units, features.of), length),
        )

    def _subsolvers(self) -> Subsolvers:
        if self.solver == "cvxpy":
            from wsl_core.pu.puotmd.reference import CVXPY

            return CVXPY
        return fast_subsolvers()

    def _check_settings(self) -> None:
        if isinstance(self.prior, str):
            validation.check_choice("prior, unless a number,", self.prior, PRIOR_ESTIMATES)
        else:
            validation.check_between("prior", self.prior, 0, 1)
        validation.check_choice("start", self.start, STARTS)
        validation.check_choice("kernel", self.kernel, KERNELS)
        validation.check_choice("cost", self.cost, transport.COSTS)
        validation.check_choice("solver", self.solver, validation.SOLVERS)
        for name in ("kernel_width", "eta", "sigma", "alpha_labelled", "alpha_unlabelled"):
            validation.check_positive(name, getattr(self, name), optional=True)
        if self.sigma is not None:
            validation.check_between("sigma", self.sigma, 0, 1)
        validation.check_between("theta", self.theta, 0, 1)
        if self.theta == 1:
            raise ValueError("theta must be below 1, or the all-zero model has no loss.")
        validation.check_between("mu", self.mu, 0)
        validation.check_between("tau", self.tau, 0)
        validation.check_positive("lam", self.lam)
        for name in ("sinkhorn_max_iter", "n_neighbors", "max_iter"):
            validation.check_count(name, getattr(self, name))
