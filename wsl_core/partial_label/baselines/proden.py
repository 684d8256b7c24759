from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from itertools import product

import numpy as np
from scipy.special import log_softmax
from sklearn.utils import gen_batches

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.features import LinearFeatures, with_constant
from wsl_core.core.pauses import pauses
from wsl_core.core.steps import LinearModels, Step
from wsl_core.partial_label.baselines.base import Baseline, Seed
from wsl_core.partial_label.baselines.search import best_setting, given_or

DECAYS = (1e-1, 1e-2, 1e-3)
RATES = (0.01, 0.1)
_BATCH_ROWS = 256
_MOMENTUM = 0.9


@dataclass(eq=False, repr=False)
class PRODEN(Baseline):
    """Progressive identification of true labels (Lv, Xu, Feng, Niu, Geng and Sugiyama, ICML 2020).

    Each row has a confidence w_ip in each candidate, even at first. For every mini-batch, SGD with
    momentum takes one step on the weighted cross-entropy −Σ_p w_ip log g_p(x_i), and the batch's
    confidences become the model's probabilities g, scaled to sum to 1 over the candidates.

    The model is the paper's linear one, not one of its networks.

    Parameters
    ----------
    weight_decay, learning_rate : None picks from 1e-3 to 0.1, and from 0.01 and 0.1, by the
        held-out covering rate. They set `weight_decay_` and `learning_rate_`.
    max_iter : the passes over the rows.
    random_state : seeds the order of the rows, and the search's folds.
    """

    weight_decay: float | None = None
    _: KW_ONLY
    learning_rate: float | None = None
    max_iter: int = 100
    random_state: Seed = None

    def _check_settings(self) -> None:
        for name in ("weight_decay", "learning_rate"):
            if getattr(self, name) is not None:  # larger steps would run away
                validation.check_between(name, getattr(self, name), 1e-12, 1)
        validation.check_count("max_iter", self.max_iter)

    def _learn(self, X: Floats, candidates: Bools, rng: np.random.RandomState) -> Iterator[Step]:
        decays, rates = given_or(self.weight_decay, DECAYS), given_or(self.learning_rate, RATES)
        settings, features = list(product(decays, rates)), with_constant(X)

        def path(features: Floats, candidates: Bools, held_out: Floats) -> Iterator[Floats]:
            for decay, rate in settings:
                *_, weights = train(features, candidates, decay, rate, self.max_iter, rng)
                yield held_out @ weights.T

        decay, rate = best_setting(settings, path, features, candidates, rng)
        scorer = LinearModels(LinearFeatures().scores, np.inf)
        shown = pauses(self.max_iter, candidates.size)
        passes = train(features, candidates, decay, rate, self.max_iter, rng)
        for number, weights in enumerate(passes, start=1):
            if number in shown:
                scores = features @ weights.T
                losses = -np.sum(_softmax(scores, candidates) * log_softmax(scores, axis=1), axis=1)
                step = self._step(
                    candidates,
                    scores,
                    kind="descent",
                    stage="fitting",
                    caption=f"Pass {number}: the model learns from each row's confidence in its "
                    "candidates, and that confidence follows the model.",
                    objective=float(losses.mean() + decay / 2 * np.vdot(weights, weights)),
                    scorer=scorer(weights),
                )
                yield step
        self.coef_, self.intercept_ = weights[:, :-1], weights[:, -1]
        self.weight_decay_, self.learning_rate_, self.n_iter_ = decay, rate, self.max_iter
        self._finish(step, f"SGD made {self.max_iter} passes at a weight decay of {decay:g}.")

    def _scores(self, X: Floats) -> Floats:
        return X @ self.coef_.T + self.intercept_


def train(
    features: Floats,
    candidates: Bools,
    decay: float,
    rate: float,
    n_passes: int,
    rng: np.random.RandomState,
) -> Iterator[Floats]:
    """The weights after each pass."""
    confidence = candidates / candidates.sum(axis=1, keepdims=True)
    weights, velocity = np.zeros((2, candidates.shape[1], features.shape[1]))
    batches = list(gen_batches(len(features), _BATCH_ROWS))
    for _ in range(n_passes):
        order = rng.permutation(len(features))
        for rows in (order[batch] for batch in batches):
            scores = features[rows] @ weights.T
            gradient = (_softmax(scores) - confidence[rows]).T @ features[rows] / len(rows)
            confidence[rows] = _softmax(scores, candidates[rows])
            velocity = _MOMENTUM * velocity + gradient + decay * weights
            weights = weights - rate * velocity
        yield weights


def _softmax(scores: Floats, among: Bools | None = None) -> Floats:
    if among is not None:
        scores = np.where(among, scores, -np.inf)
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)
