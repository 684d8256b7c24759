"""The learners of one fit, and the scorers that blend their opinions on new rows."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats, Ints, Rows
from wsl_core.core.learners.folds import CrossFitted
from wsl_core.core.learners.groups import independent_shares, with_near_copies
from wsl_core.core.learners.learner import Fit, Learner, SharedModel
from wsl_core.core.learners.line_up import LineUp, approximations, built_in, scaling_for
from wsl_core.core.learners.repeats import Repeats
from wsl_core.core.learners.ridge import sampled
from wsl_core.core.steps import SharedScorer
from wsl_core.core.threads import on_cores

_BATCH_VALUES = 4_000_000

# From each learner's (rows, classes) scores to the scores of a step.
Blend = Callable[[Sequence[Floats]], Floats]


class Opinions(NamedTuple):
    """One fit of every learner."""

    held_out: list[Floats]  # (rows, classes) for each learner
    fits: list[tuple[SharedModel, Any]]  # with the state of each


class _State(NamedTuple):
    fits: list[tuple[SharedModel, Any]]
    blend: Blend


@dataclass(frozen=True, eq=False)
class _NewRows:
    """Scores rows for several steps at once, so that each kernel is computed only once."""

    scaling: Callable[[Rows], Rows] | None
    n_classes: int

    def __call__(self, X: Rows, states: Sequence[_State]) -> Floats:
        per_row = self.n_classes * sum(len(state.fits) for state in states)
        batches = gen_batches(X.shape[0], max(1, min(5000, _BATCH_VALUES // per_row)))
        return np.concatenate([self._batch(X[rows], states) for rows in batches], axis=1)

    def _batch(self, X: Rows, states: Sequence[_State]) -> Floats:
        X = X if self.scaling is None else self.scaling(X)
        wanted: dict[SharedModel, dict[int, Any]] = defaultdict(dict)
        for state in states:
            for model, fitted in state.fits:
                wanted[model][id(fitted)] = fitted
        scores: dict[int, Floats] = {}
        for model, fits in wanted.items():
            scores.update(zip(fits, model.scores(X, list(fits.values())), strict=True))
        return np.array(
            [state.blend([scores[id(fitted)] for _, fitted in state.fits]) for state in states]
        )


@dataclass(frozen=True, eq=False)
class _Without:
    """Sets some features to 0, so that no learner can use them, and then scales the rows."""

    features: Ints
    scaling: Callable[[Rows], Rows] | None = None

    def __call__(self, X: Rows) -> Rows:
        X = X @ sparse.diags(np.isin(np.arange(X.shape[1]), self.features, invert=True) * 1.0)
        return X if self.scaling is None else self.scaling(X)


class Teaching(NamedTuple):
    """What the learners are given, before any targets."""

    X: Rows
    weights: Floats
    labels: Floats  # (rows, classes): the weak labels as shares
    groups: Ints

    def among(self, rows: Ints | slice) -> "Teaching":
        return Teaching(self.X[rows], self.weights[rows], self.labels[rows], self.groups[rows])


class Committee:
    """Our own learners, or the user's `estimator` alone.

    Identical rows are learnt as one. Near copies, and the rows of a group, are held out together.
    """

    def __init__(
        self,
        teaching: Teaching,
        line_up: LineUp,
        rng: np.random.RandomState,
        estimator: Any = None,
        columns: Sequence[str] | None = None,
        left_out: Ints | None = None,
    ) -> None:
        X, weights, labels, groups = teaching
        if left_out is not None:
            X = _Without(left_out)(X)
        # Identical rows in two groups stay apart, or they would chain all groups into one.
        self._repeats = repeats = Repeats.of(X, (groups + 1) * (np.bincount(groups)[groups] > 1))
        X, labels = X[repeats.first], repeats.means(labels, weights)
        scaling = scaling_for(X)
        scaled, teaches = scaling(X), repeats.totals(weights) > 0
        groups = with_near_copies(groups[repeats.first], scaled, labels, teaches)
        self.groups = groups[repeats.group]
        # How much each row counts as evidence: identical rows share one count between them.
        self.counts = (
            repeats.shares(weights) * independent_shares(groups, labels, teaches)[repeats.group]
        )
        self._weights = weights * self.counts
        weights = repeats.totals(self._weights)
        self.approximations: list[str] = []
        self._learners: dict[str, Learner]
        prepare: Callable[[Rows], Rows] | None = None
        if estimator is None:
            of_sample, prepare = sampled(weights, groups, labels, rng), scaling
            self._learners = built_in(scaled, scaling, weights, of_sample, groups, line_up, rng)
            self.approximations = approximations(int(teaches.sum()), int(np.sum(of_sample > 0)))
        else:
            own = CrossFitted(X, weights, groups, estimator, rng, columns)
            self._learners = {_name(estimator): own}
        prepare = prepare if left_out is None else _Without(left_out, prepare)
        self._new_rows = _NewRows(prepare, labels.shape[1])
        self.names = list(self._learners)
        self.give_probabilities = [each.gives_probabilities for each in self._learners.values()]

    def fit(self, targets: Floats, effort: float) -> Opinions:
        targets = self._repeats.means(targets, self._weights)

        def fitted(learner: Learner) -> Fit:
            fit = learner.fit(targets, effort)
            return fit._replace(held_out=fit.held_out.astype("float32")[self._repeats.group])

        together = [each for each in self._learners.values() if not each.is_random]
        done = dict(zip(together, on_cores(fitted, together), strict=True))
        fits = [done.get(each) or fitted(each) for each in self._learners.values()]
        return Opinions([fit.held_out for fit in fits], [(fit.model, fit.state) for fit in fits])

    def scorer(self, opinions: Opinions, blend: Blend) -> SharedScorer:
        return SharedScorer(self._new_rows, _State(opinions.fits, blend))


def _name(estimator: Any) -> str:
    return type(estimator[-1] if hasattr(estimator, "named_steps") else estimator).__name__
