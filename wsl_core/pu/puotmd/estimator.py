"""The scikit-learn estimator over PUOTMD's two parts."""

from collections.abc import Generator, Iterator
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.utils import check_random_state

from wsl_core.core import validation
from wsl_core.core.arrays import Floats
from wsl_core.core.features import kernel_approximations
from wsl_core.core.steps import LinearModels
from wsl_core.pu.classifier import MarksClassifier
from wsl_core.pu.puotmd import cross_fit, fit_warnings, graph, transport
from wsl_core.pu.puotmd.alternation import (
    MarginProblem,
    Subsolvers,
    alternate,
    fast_subsolvers,
    top_rows,
)
from wsl_core.pu.puotmd.newton import BandLoss
from wsl_core.pu.puotmd.parts import Parts
from wsl_core.pu.puotmd.prior import FAST_PRIOR_SOLVERS, TransportSettings
from wsl_core.pu.puotmd.steps import PriorStep, Step, TransportStep
from wsl_core.pu.scale import Units, scores_in_units
from wsl_core.runtime.cache import Cache

KERNELS = ("linear", "rbf")
PRIOR_ESTIMATES = ("transport", "cross_fitted")
STARTS = ("auto", *PRIOR_ESTIMATES)
_DEFAULT_ALPHA = 0.3


class _Start(NamedTuple):
    """What the first part hands to the second."""

    prior: float
    merit: Floats  # ranks the unlabelled rows
    alpha: float = _DEFAULT_ALPHA
    width: float = 1.0


class PUOTMD(MarksClassifier):
    """PU learning by optimal transport and margin distribution (Cao et al., IJCAI 2022).

    First estimates the prior π, the share of positives among the u unlabelled rows. Then
    minimises, over the model f, labels y with round(π u) positives among those rows, and their
    smoothed copy q,

        ½‖w‖² + Σ_i α_i ℓ(y_i f(x_i)) + (τ/2) qᵀ L q + (λ/2) ‖y − q‖²
        ℓ(g) = max(0, 1 − θ − g)² + μ max(0, g − 1 − θ)²

    where L is the Laplacian of a neighbour graph. Every width is relative to the data, so scaling
    all features alike changes nothing. Columns are not scaled against each other.

    Parameters
    ----------
    prior : "transport", as published; "cross_fitted"; or a known share from 0 to 1.
    start : what ranks the unlabelled rows for their first labels: "transport", "cross_fitted", or
        "auto", which is the transport unless the prior is cross-fitted.
    kernel : "rbf" or "linear".
    kernel_width : w in exp(−‖x − x′‖² / (w · median squared distance)). None is 1, or with the
        cross-fitted prior the width that did best there.
    eta : η, the weight of the transport's entropy. None picks it from the labelled positives.
        Values below 1e-9 count as 1e-9.
    sigma : σ, the largest coefficient that makes a candidate positive. None is min(1, 10 / p).
    cost : "distance", 1 − similarity; or "printed", the similarity itself, as in the paper.
    sinkhorn_max_iter : the most Sinkhorn iterations.
    theta, mu : θ, half the width of the band; μ, the weight of margins above it.
    alpha_labelled, alpha_unlabelled : α on each kind of row. None is 0.3, or with the
        cross-fitted prior and the RBF kernel 1 / the ridge strength that did best there.
    tau, lam : τ and λ.
    n_neighbors : neighbours of each row in the graph.
    max_iter : the most rounds of the alternation.
    solver : "fast", or "cvxpy" for up to 500 rows.
    random_state : seeds the kernel's landmarks on large data. Nothing else is random.

    Attributes
    ----------
    classes_ : 0 and 1.
    prior_ : the share of positives among the unlabelled rows.
    transduction_ : the label, 0 or 1, given to each training row.
    eta_, sigma_ : the transport's η and σ, or None with the cross-fitted prior.
    coef_, intercept_ : of shapes (1, d) and (1,), for the linear kernel.
    objective_ : the final objective.
    n_iter_ : rounds of the alternation.
    approximations_ : a sentence on each short cut that the size of the data called for.
    stop_reason_ : a sentence on why the fit stopped.
    warnings_, warning_categories_ : the text and the class of each warning that the fit gave.
    """

    def __init__(
        self,
        prior: str | float = "transport",
        *,
        start: str = "auto",
        kernel: str = "rbf",
        kernel_width: float | None = None,
        eta: float | None = None,
        sigma: float | None = None,
        cost: str = "distance",
        sinkhorn_max_iter: int = 2000,
        theta: float = 0.2,
        mu: float = 0.4,
        alpha_labelled: float | None = None,
        alpha_unlabelled: float | None = None,
        tau: float = 0.1,
        lam: float = 0.1,
        n_neighbors: int = 10,
        max_iter: int = 15,
        solver: str = "fast",
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.prior = prior
        self.start = start
        self.kernel = kernel
        self.kernel_width = kernel_width
        self.eta = eta
        self.sigma = sigma
        self.cost = cost
        self.sinkhorn_max_iter = sinkhorn_max_iter
        self.theta = theta
        self.mu = mu
        self.alpha_labelled = alpha_labelled
        self.alpha_unlabelled = alpha_unlabelled
        self.tau = tau
        self.lam = lam
        self.n_neighbors = n_neighbors
        self.max_iter = max_iter
        self.solver = solver
        self.random_state = random_state

    @classmethod
    def as_published(cls, **settings: Any) -> Self:
        """The paper's algorithm. Any setting may follow."""
        return cls(**settings)

    def steps(self, X: Any, y: Any) -> Iterator[Step]:
        """Fit one step at a time: the Sinkhorn iterations, the prior, then the alternation.

        `y` holds the marks s: 1 for a labelled positive, 0 for an unlabelled row.
        The input is checked before this returns. The estimator is fitted once the steps run out.
        """
        return self._steps(X, y, Cache(0))

    def decision_function(self, X: Any) -> Floats:
        """f(x), which is above 0 for a predicted positive."""
        X = self._new_rows(X)
        return self._feature_map.scores(self._units(X), self._weights)

    def _steps(self, X: Any, y: Any, cache: Cache) -> Iterator[Step]:
        """`steps`, which reuses the parts in `cache` and adds those that it finishes."""
        return self._run(self._parts(X, y, cache))

    def _parts(self, X: Any, y: Any, cache: Cache) -> Parts:
        self._check_settings()
        X, labelled = self._training_rows(X, y)
        validation.check_solver_fits(self.solver, len(X))
        self._units = Units.fit(X)
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        return Parts(self._units(X), labelled, seed, cache)

    def _run(self, parts: Parts) -> Iterator[Step]:
        labelled = parts.labelled
        found = fit_warnings.about_data(parts.X, labelled)
        self.approximations_ = kernel_approximations(len(labelled)) if self.kernel == "rbf" else []
        self.eta_: float | None = None
        self.sigma_: float | None = None
        starts = {}
        if self._uses("transport"):
            starts["transport"] = yield from self._transport(parts, found)
        if self._uses("cross_fitted"):
            starts["cross_fitted"] = self._cross_fitted_start(parts)
        start = starts[self._start_route()]
        self.prior_ = starts[self.prior].prior if isinstance(self.prior, str) else float(self.prior)
        labels = top_rows(labelled, start.merit, round(self.prior_ * len(start.merit)))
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

    def _start_route(self) -> str:
        if self.start != "auto":
            return self.start
        return "cross_fitted" if self.prior == "cross_fitted" else "transport"

    def _uses(self, route: str) -> bool:
        """Whether the prior or the first labels come from "transport" or "cross_fitted"."""
        return route in (self.prior, self._start_route())

    def _transport(
        self, parts: Parts, found: list[Warning]
    ) -> Generator[TransportStep, None, _Start]:
        solvers = FAST_PRIOR_SOLVERS
        if self.solver == "cvxpy":
            from wsl_core.pu.puotmd.reference import CVXPY_PRIOR_SOLVERS

            solvers = CVXPY_PRIOR_SOLVERS
        estimate = yield from parts.prior_estimate(self._transport_settings(), solvers)
        last, peaks = estimate.steps[-1], estimate.peaks
        self.eta_, self.sigma_ = last._problem.eta, last._problem.sigma
        self.approximations_ += last._problem.approximations()
        found += fit_warnings.about_transport(last, peaks, last._problem.cost.shape[1])
        if self.prior == "transport":
            found += fit_warnings.about_copies(parts.X, parts.labelled)
        return _Start(estimate.prior, peaks)

    def _transport_settings(self) -> TransportSettings:
        return TransportSettings._make(getattr(self, name) for name in TransportSettings._fields)

    def _cross_fitted_start(self, parts: Parts) -> _Start:
        fit = parts.cross_fit()
        self.approximations_ += cross_fit.approximations(len(parts.X))
        best = fit.regressions[0]
        alpha = 1 / best.ridge if self.kernel == "rbf" else _DEFAULT_ALPHA
        return _Start(fit.prior, fit.scores[~parts.labelled], alpha, best.width)

    def _margin_problem(self, parts: Parts, start: _Start) -> MarginProblem:
        gamma = 1 / ((self.kernel_width or start.width) * parts.median())
        features = parts.features(gamma if self.kernel == "rbf" else None)
        # In X's units, whose square may not fit a float.
        length = self._units.scale / gamma**0.5 if self.kernel == "rbf" else np.inf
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
