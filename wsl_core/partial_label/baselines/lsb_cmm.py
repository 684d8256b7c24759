from collections import deque
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import digamma, expit, gammaln

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.features import with_constant
from wsl_core.core.fit_warnings import LimitWarning
from wsl_core.core.pauses import pauses
from wsl_core.core.steps import Step
from wsl_core.partial_label.baselines.base import Baseline, Seed
from wsl_core.partial_label.baselines.search import best_setting

_HEAD_START = 10  # of a component's own class, in the first Dirichlet parameters
_BIAS_PRECISION = 1e-6  # keeps the bias of an empty component finite
_HALVINGS = 20
_MORE_COMPONENTS = (10, 20, 40, 80)


class _Round(NamedTuple):
    weights: Floats
    theta: Floats  # each component's probability of each class
    mixing: Floats  # each row's probability of each component
    bound: float
    is_settled: bool


@dataclass(eq=False, repr=False)
class LSBCMM(Baseline):
    """The logistic stick-breaking conditional multinomial model (Liu and Dietterich, NIPS 2012).

    A row stops at component k with probability expit(w_k·x + b_k), having passed those before
    it, and the last takes the rest. Each component draws the class from its own multinomial θ_k.
    With w_k ~ N(0, σ² I) and θ_k ~ Dirichlet(α), variational EM raises a lower bound on the
    probability that every row's class is among its candidates. Component k starts out leaning
    to class k mod q.

    Departure: an M step is one damped Newton step on each logistic regression, not a full solve.

    Parameters
    ----------
    n_components : None is the number of classes, as in M3PL's paper. Its authors use more, so
        "search" also tries those of 10, 20, 40 and 80 that give a class two to five components,
        and picks by the held-out covering rate. Any form sets `n_components_`.
    sigma2, alpha : σ² and α.
    tol : EM ends when a round raises the bound by less than this share.
    max_iter : the most rounds.
    random_state : unused: the search's folds are always the same.

    Attributes
    ----------
    lower_bounds_ : the bound after each round.
    """

    n_components: int | Literal["search"] | None = None
    _: KW_ONLY
    sigma2: float = 1.0
    alpha: float = 0.05
    tol: float = 1e-4
    max_iter: int = 200
    random_state: Seed = None

    def _check_settings(self) -> None:
        if self.n_components not in (None, "search"):
            validation.check_count("n_components", self.n_components)
        validation.check_between("sigma2", self.sigma2, 1e-9, 1e9)
        validation.check_between("alpha", self.alpha, 0.01, 1e9)
        validation.check_between("tol", self.tol, 0)
        validation.check_count("max_iter", self.max_iter)

    def _learn(self, X: Floats, candidates: Bools, rng: np.random.RandomState) -> Iterator[Step]:
        self.n_components_ = n_components = self._chosen_components(X, candidates)
        shown = pauses(self.max_iter, candidates.size)
        bounds = []
        for state in self._rounds(X, candidates, n_components):
            bounds.append(state.bound)
            if len(bounds) in shown or state.is_settled:
                step = self._step(
                    candidates,
                    state.mixing @ state.theta,
                    kind="EM round",
                    stage="fitting",
                    caption=f"Round {len(bounds)}: the rows are shared among {n_components} "
                    "components, and each component relearns its region and its classes.",
                    objective=state.bound,
                    scorer=partial(_class_probabilities, state.weights, state.theta),
                )
                yield step
        self._weights, self._theta = state.weights, state.theta
        self.lower_bounds_, self.n_iter_ = np.array(bounds), len(bounds)
        if state.is_settled:
            self._finish(step, f"The bound settled after {len(bounds)} rounds.")
        else:
            reason = (
                f"The bound was still rising at the limit of max_iter = {self.max_iter} rounds."
            )
            self._finish(step, reason, [LimitWarning(reason)])

    def _chosen_components(self, X: Floats, candidates: Bools) -> int:
        n_classes = candidates.shape[1]
        if self.n_components != "search":
            return self.n_components or n_classes
        counts = [n_classes, *(each for each in _MORE_COMPONENTS if 2 <= each / n_classes <= 5)]

        def path(X: Floats, candidates: Bools, held_out: Floats) -> Iterator[Floats]:
            for count in counts:
                (last,) = deque(self._rounds(X, candidates, count), maxlen=1)
                yield _class_probabilities(last.weights, last.theta, held_out)

        return best_setting(counts, path, X, candidates, np.random.RandomState(0))

    def _rounds(self, X: Floats, candidates: Bools, n_components: int) -> Iterator[_Round]:
        """Variational EM."""
        features, listed = with_constant(X), candidates.astype(float)
        n_classes = candidates.shape[1]
        precision = np.append(np.full(X.shape[1], 1 / self.sigma2), _BIAS_PRECISION)
        weights = np.zeros((n_components - 1, features.shape[1]))
        dirichlet = 1 + _HEAD_START * np.eye(n_classes)[np.arange(n_components) % n_classes]
        mixing = np.full((len(X), n_components), 1 / n_components)
        theta, bound = np.exp(_expected_log(dirichlet)), -np.inf
        for _ in range(self.max_iter):
            # E step. Row i is in component k with class p in proportion to mixing_ik θ_kp.
            covering = listed @ theta.T
            scaled = mixing / np.sum(mixing * covering, axis=1, keepdims=True)
            dirichlet = self.alpha + theta * (scaled.T @ listed)
            weights = _newton_step(features, scaled * covering, weights, precision)

            mixing, theta = _broken_stick(features @ weights.T), np.exp(_expected_log(dirichlet))
            evidence = np.log(np.sum(mixing * (listed @ theta.T), axis=1)).sum()
            penalty = np.sum(weights**2 * precision) / 2 + _divergence(dirichlet, self.alpha)
            before, bound = bound, float(evidence - penalty)
            is_settled = bound - before <= self.tol * abs(bound)
            mean_theta = dirichlet / dirichlet.sum(axis=1, keepdims=True)
            yield _Round(weights, mean_theta, mixing, bound, is_settled)
            if is_settled:
                return

    def _scores(self, X: Floats) -> Floats:
        return _class_probabilities(self._weights, self._theta, X)


def _class_probabilities(weights: Floats, theta: Floats, X: Floats) -> Floats:
    return _broken_stick(with_constant(X) @ weights.T) @ theta


def _broken_stick(logits: Floats) -> Floats:
    """Each row's probability of each component."""
    return with_constant(expit(logits)) * np.cumprod(
        np.column_stack([np.ones(len(logits)), expit(-logits)]), axis=1
    )


def _newton_step(features: Floats, members: Floats, weights: Floats, precision: Floats) -> Floats:
    """Each break is a logistic regression of "stops here" among the rows that get that far."""
    reaching = np.cumsum(members[:, ::-1], axis=1)[:, :0:-1]
    stopping = members[:, :-1]

    def losses(weights: Floats) -> Floats:
        logits = features @ weights.T
        softplus = np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits)))
        return np.sum(reaching * softplus - stopping * logits, axis=0) + weights**2 @ precision / 2

    chance = expit(features @ weights.T)
    gradients = (reaching * chance - stopping).T @ features + weights * precision
    steps = np.empty_like(weights)
    for k, spread in enumerate(np.sqrt(reaching * chance * (1 - chance)).T):
        weighted = features * spread[:, None]
        hessian = weighted.T @ weighted
        # The relative part keeps the matrix regular when huge features swamp the prior.
        np.fill_diagonal(hessian, hessian.diagonal() * (1 + 1e-12) + precision)
        steps[k] = np.linalg.solve(hessian, gradients[k])
    before = losses(weights)
    for _ in range(_HALVINGS):
        too_long = losses(weights - steps) > before + 1e-12 * np.abs(before)
        if not too_long.any():
            break
        steps[too_long] /= 2
    return np.where(too_long[:, None], weights, weights - steps)


def _expected_log(dirichlet: Floats) -> Floats:
    return digamma(dirichlet) - digamma(dirichlet.sum(axis=1, keepdims=True))


def _divergence(dirichlet: Floats, alpha: float) -> float:
    """Kullback–Leibler, from the prior, summed over the components."""
    n_classes = dirichlet.shape[1]
    normalisers = gammaln(dirichlet.sum(axis=1)) - gammaln(n_classes * alpha)
    terms = gammaln(alpha) - gammaln(dirichlet) + (dirichlet - alpha) * _expected_log(dirichlet)
    return float(normalisers.sum() + terms.sum())
